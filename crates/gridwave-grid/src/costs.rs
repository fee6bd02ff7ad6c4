//! The cost of entering each cell. What lies under a wall is kept, but does not count.

use std::sync::Arc;

use crate::pack::WORD;
use crate::raw::memory;
use crate::{Error, Grid};

#[derive(Clone)]
pub(crate) struct Costs {
    values: Arc<Vec<u32>>,
    /// No open cell's cost lies outside these. Edits only ever widen them.
    least: u32,
    most: u32,
    /// The number of open cells that cost anything but 1.
    uneven: usize,
}

impl Costs {
    /// There is a value for each cell of `grid`.
    pub(crate) fn new(grid: &Grid, values: Arc<Vec<u32>>) -> Self {
        let mut costs = Self { values: Arc::clone(&values), least: u32::MAX, most: 0, uneven: 0 };
        let stretches = values.chunks(grid.shape().cols()).flat_map(|row| row.chunks(WORD));
        for (stretch, &open) in stretches.zip(grid.words()) {
            for (bit, &cost) in stretch.iter().enumerate() {
                let is_open = open >> bit & 1 != 0;
                costs.least = costs.least.min(if is_open { cost } else { u32::MAX });
                costs.most = costs.most.max(if is_open { cost } else { 0 });
                costs.uneven += usize::from(is_open & (cost != 1));
            }
        }
        costs
    }

    /// A cost of 1 on every cell.
    pub(crate) fn even(cells: usize) -> Result<Self, Error> {
        Ok(Self { values: Arc::new(memory::filled(cells, 1)?), least: 1, most: 1, uneven: 0 })
    }

    /// The same values under the open cells of `grid`.
    pub(crate) fn under(self, grid: &Grid) -> Self {
        Self::new(grid, self.values)
    }

    #[inline]
    pub(crate) fn values(&self) -> &[u32] {
        &self.values
    }

    #[inline]
    pub(crate) fn matter(&self) -> bool {
        self.uneven > 0
    }

    #[inline]
    pub(crate) fn bounds(&self) -> (u32, u32) {
        if self.matter() { (self.least, self.most) } else { (1, 1) }
    }

    /// Notes that a cell has just been opened, or closed.
    pub(crate) fn count(&mut self, index: usize, is_open: bool) {
        let cost = self.values[index];
        if is_open {
            self.least = self.least.min(cost);
            self.most = self.most.max(cost);
            self.uneven += usize::from(cost != 1);
        } else {
            self.uneven -= usize::from(cost != 1);
        }
    }

    pub(crate) fn unshare(&mut self) -> Result<(), Error> {
        if Arc::get_mut(&mut self.values).is_none() {
            self.values = Arc::new(memory::collect(self.values.iter().copied())?);
        }
        Ok(())
    }

    /// The values are not shared.
    pub(crate) fn set(&mut self, index: usize, cost: u32, is_open: bool) {
        if is_open {
            self.count(index, false);
        }
        Arc::make_mut(&mut self.values)[index] = cost;
        if is_open {
            self.count(index, true);
        }
    }
}
