use std::ops::Range;

use gridwave_grid::raw::DirtyRanges;
use gridwave_grid::{DistanceMap, Error, Grid};

use super::{Distance, sort_by_key};

/// Row-major distances for a kernel to fill in.
///
/// At first they may be *stale*, from an earlier search. A kernel either [clears](Self::clear)
/// them, or [writes them all](Self::overwrite).
pub(crate) struct Output<'a, D = u32> {
    pub(crate) values: &'a mut [D],
    /// Where a reusable map learns what was written; `None` once that is "anywhere".
    dirty: Option<&'a mut DirtyRanges>,
    is_stale: bool,
}

impl<'a> Output<'a> {
    #[inline(always)]
    pub(crate) fn of(map: &'a mut DistanceMap, grid: &Grid) -> Result<Self, Error> {
        let (values, dirty) = map.fit(grid.shape())?;
        Ok(Self::new(values, Some(dirty)))
    }
}

impl<'a, D: Distance> Output<'a, D> {
    /// The values outside the dirty ranges are unreached.
    #[inline(always)]
    pub(crate) fn new(values: &'a mut [D], dirty: Option<&'a mut DirtyRanges>) -> Self {
        Self { values, dirty, is_stale: true }
    }

    #[inline]
    pub(crate) fn over(values: &'a mut [D]) -> Self {
        Self::new(values, None)
    }

    /// Makes stale values unreached.
    #[inline]
    pub(crate) fn clear(&mut self) {
        match &mut self.dirty {
            _ if !std::mem::take(&mut self.is_stale) => {}
            Some(ranges) => ranges.drain(..).for_each(|range| D::clear(&mut self.values[range])),
            None => D::clear(self.values),
        }
    }

    /// The values, all of which the caller must write.
    pub(crate) fn overwrite(&mut self) -> &mut [D] {
        self.is_stale = false;
        self.touch_all();
        self.values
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
        match &mut self.dirty {
            // Past this, sorting the ranges would cost more than a pass over the whole map.
            Some(dirty) if dirty.len() >= self.values.len() / 128 => self.touch_all(),
            Some(dirty) => dirty.push(range),
            None => {}
        }
    }

    #[inline]
    pub(crate) fn touch_all(&mut self) {
        if let Some(dirty) = self.dirty.take() {
            dirty.clear();
            dirty.push(0..self.values.len());
        }
    }

    #[inline]
    pub(crate) fn is_all_touched(&self) -> bool {
        self.dirty.is_none()
    }
}

/// Sorts some ranges, and joins those that meet.
fn tidy(ranges: &mut DirtyRanges) {
    sort_by_key(ranges, |range| range.start);
    ranges.dedup_by(|later, earlier| {
        let meets = later.start <= earlier.end;
        earlier.end = if meets { earlier.end.max(later.end) } else { earlier.end };
        meets
    });
}

impl<D> Drop for Output<'_, D> {
    #[inline]
    fn drop(&mut self) {
        if let Some(dirty) = self.dirty.as_mut().filter(|_| !self.is_stale) {
            tidy(dirty);
        }
    }
}
