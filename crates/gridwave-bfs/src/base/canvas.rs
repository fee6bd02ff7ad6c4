use std::ops::Range;

use gridwave_grid::raw::{Footprint, memory};
use gridwave_grid::{DistanceMap, Error, Grid, UNREACHED};

/// Row-major distances for a kernel to fill in, all unreached at first.
pub(crate) struct Canvas<'a> {
    pub(crate) values: &'a mut [u32],
    /// Where a reusable map learns what was written; `None` once that is "anywhere".
    footprint: Option<&'a mut Footprint>,
}

impl<'a> Canvas<'a> {
    #[inline(always)]
    pub(crate) fn of(map: &'a mut DistanceMap, grid: &Grid) -> Result<Self, Error> {
        let (values, footprint) = map.reset(grid.shape())?;
        Ok(Self { values, footprint: Some(footprint) })
    }

    #[inline]
    pub(crate) fn over(values: &'a mut [u32]) -> Self {
        memory::set_all_bits(values);
        Self { values, footprint: None }
    }

    /// Writes one cell and notes it.
    #[inline]
    pub(crate) fn set(&mut self, index: usize, distance: u32) {
        if std::mem::replace(&mut self.values[index], distance) == UNREACHED {
            self.touch(index..index + 1);
        }
    }

    /// Notes that values in `range` may have been written. Ranges must not overlap.
    #[inline]
    pub(crate) fn touch(&mut self, range: Range<usize>) {
        match &mut self.footprint {
            // Past this, sorting the ranges would cost more than a pass over the whole map.
            Some(footprint) if footprint.len() >= self.values.len() / 128 => self.touch_all(),
            Some(footprint) => footprint.push(range),
            None => {}
        }
    }

    #[inline]
    pub(crate) fn touch_all(&mut self) {
        if let Some(footprint) = self.footprint.take() {
            footprint.clear();
            footprint.push(0..self.values.len());
        }
    }

    /// Replaces each value that may have been written.
    pub(crate) fn change(&mut self, new: impl Fn(u32) -> u32) {
        let whole = 0..self.values.len();
        for range in self.footprint.as_deref().map_or(std::slice::from_ref(&whole), Vec::as_slice) {
            self.values[range.clone()].iter_mut().for_each(|value| *value = new(*value));
        }
    }

    #[inline]
    pub(crate) fn is_all_touched(&self) -> bool {
        self.footprint.is_none()
    }
}

impl Drop for Canvas<'_> {
    #[inline]
    fn drop(&mut self) {
        if let Some(footprint) = &mut self.footprint {
            footprint.sort_unstable_by_key(|range| range.start);
        }
    }
}
