//! How a search writes its results.

use std::ops::Range;

use super::memory;
use crate::{Cell, CellSet, DistanceMap, Error, Grid, Shape, UNREACHED};

/// Ranges of row-major indices, rising and apart, that hold every reached cell.
pub type DirtyRanges = Vec<Range<usize>>;

#[doc(hidden)]
impl DistanceMap {
    /// Takes any row-major values. Panics unless there is one for each cell, which the searches'
    /// unchecked loops rely on.
    pub fn from_values(shape: Shape, values: Vec<u32>) -> Self {
        assert_eq!(values.len(), shape.cell_count());
        Self { shape, dirty: std::iter::once(0..values.len()).collect(), values }
    }

    /// The values, any of which may be written.
    pub fn values_mut(&mut self) -> &mut [u32] {
        self.dirty.clear();
        self.dirty.push(0..self.values.len());
        &mut self.values
    }

    /// Gives the map a shape, and leaves any values inside its dirty ranges. The caller must clear or
    /// replace those, and cover whatever it writes with the dirty ranges.
    #[inline]
    pub fn fit(&mut self, shape: Shape) -> Result<(&mut [u32], &mut DirtyRanges), Error> {
        if self.shape != shape {
            let len = shape.cell_count();
            if self.values.capacity() < len {
                self.values = memory::zeroed(len)?;
            }
            self.values.resize(len, UNREACHED);
            self.shape = shape;
            self.values_mut();
        }
        Ok((&mut self.values, &mut self.dirty))
    }
}

#[doc(hidden)]
impl CellSet {
    /// `new`, which fails if the system has no room.
    pub fn empty(grid: &Grid) -> Result<Self, Error> {
        memory::require_room(grid.words().len(), size_of::<usize>())?;
        Ok(Self::new(grid))
    }

    /// `insert` for a cell known to lie inside.
    #[inline]
    pub fn mark(&mut self, cell: Cell) -> bool {
        !self.bits.put(self.bit(cell))
    }

    /// The members' bits, laid out as the grid's.
    #[inline]
    pub fn words(&self) -> &[usize] {
        self.bits.as_slice()
    }

    /// Empties the set and fits it to `grid`. The words are laid out as the grid's.
    pub fn reset(&mut self, grid: &Grid) -> Result<&mut [usize], Error> {
        if self.shape == grid.shape() {
            self.bits.clear();
        } else {
            *self = Self::empty(grid)?;
        }
        Ok(self.bits.as_mut_slice())
    }
}
