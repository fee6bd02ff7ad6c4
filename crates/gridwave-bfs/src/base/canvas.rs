use std::ops::Range;

use gridwave_grid::raw::{Footprint, memory};
use gridwave_grid::{DistanceMap, Error, Grid};

use super::Distance;

/// Row-major distances for a kernel to fill in, all unreached at first.
pub(crate) struct Canvas<'a, D = u32> {
    pub(crate) values: &'a mut [D],
    /// Where a reusable map learns what was written; `None` once that is "anywhere".
    footprint: Option<&'a mut Footprint>,
}

impl<'a> Canvas<'a> {
    #[inline(always)]
    pub(crate) fn of(map: &'a mut DistanceMap, grid: &Grid) -> Result<Self, Error> {
        let (values, footprint) = map.reset(grid.shape())?;
        Ok(Self::new(values, Some(footprint)))
    }

    #[inline]
    pub(crate) fn over(values: &'a mut [u32]) -> Self {
        memory::set_all_bits(values);
        Self::new(values, None)
    }
}

impl<'a, D: Distance> Canvas<'a, D> {
    /// The values are unreached, and the footprint is empty.
    #[inline(always)]
    pub(crate) fn new(values: &'a mut [D], footprint: Option<&'a mut Footprint>) -> Self {
        Self { values, footprint }
    }

    /// Writes one cell and notes it.
    #[inline]
    pub(crate) fn set(&mut self, index: usize, distance: D) {
        self.values[index] = distance;
        self.touch(index..index + 1);
    }

    /// Notes cells that were written.
    #[inline]
    pub(crate) fn touch_each(&mut self, indices: impl Iterator<Item = u32>) {
        if !self.is_all_touched() {
            indices.for_each(|index| self.touch(index as usize..index as usize + 1));
        }
    }

    /// Notes that values in `range` may have been written.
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

    /// Replaces each value that may have been written, once.
    pub(crate) fn change(&mut self, new: impl Fn(D) -> D) {
        self.tidy();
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

impl<D> Canvas<'_, D> {
    /// Sorts the footprint, and joins the ranges that meet.
    fn tidy(&mut self) {
        if let Some(footprint) = &mut self.footprint {
            footprint.sort_unstable_by_key(|range| range.start);
            footprint.dedup_by(|later, earlier| {
                let meets = later.start <= earlier.end;
                earlier.end = if meets { earlier.end.max(later.end) } else { earlier.end };
                meets
            });
        }
    }
}

impl<D> Drop for Canvas<'_, D> {
    #[inline]
    fn drop(&mut self) {
        if self.footprint.is_some() {
            self.tidy();
        }
    }
}
