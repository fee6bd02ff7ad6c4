//! Mends a distance map after an edit, in time for the cells that change.
//!
//! ```text
//!   0 1 2 3      0 # 2 3      0 # . .      0 # 4 5     First forget each cell that has no nearer
//!   1 2 3 4      1 2 3 4      1 2 3 4      1 2 3 4     neighbour left. Then search from the fringe.
//! ```

use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, CellSet, Error, UNREACHED};

use crate::base::Heap;
use crate::kernel::edges::Edges;

/// A map that was right before some cells were edited.
pub(crate) struct Damage<'a> {
    pub(crate) forward: &'a Edges<'a, u32>,
    pub(crate) backward: &'a Edges<'a, u32>,
    pub(crate) sources: &'a CellSet,
    pub(crate) values: &'a mut [u32],
    /// The most writes that are worth making.
    pub(crate) budget: usize,
}

#[derive(Default)]
pub(crate) struct Repair {
    /// The index and the old value of each write, in order.
    pub(crate) log: Vec<(usize, u32)>,
    doubtful: Vec<usize>,
    fringe: Vec<usize>,
    /// A distance above an index.
    offers: Heap<u64>,
}

impl Repair {
    /// A copy without the working memory.
    pub(crate) fn with_log_alone(&self) -> Self {
        Self { log: self.log.clone(), ..Self::default() }
    }

    /// Tells whether it came to the end within its budget, and with no distance out of range.
    pub(crate) fn run(&mut self, mut damage: Damage<'_>, edited: &[Cell]) -> Result<bool, Error> {
        let grid = damage.forward.graph.grid;
        self.log.clear();
        self.fringe.clear();
        for &cell in edited {
            // An edit can also make or break a diagonal between two cells beside it.
            let near = grid.moves().as_slice().iter().filter_map(|&step| grid.landing(cell, step));
            let portals = grid.step_numbers_from(cell).skip(grid.moves().as_slice().len());
            let far = portals.filter_map(|number| Some(grid.step_from(cell, number)?.cell));
            let cells = near.chain(far).chain([cell]);
            memory::extend(&mut self.fringe, cells.map(|cell| grid.shape().index(cell)))?;
        }
        Ok(self.forget(&mut damage)? && self.search(&mut damage)?)
    }

    fn forget(&mut self, damage: &mut Damage<'_>) -> Result<bool, Error> {
        self.doubtful.clear();
        memory::extend(&mut self.doubtful, self.fringe.iter().copied())?;
        while let Some(index) = self.doubtful.pop() {
            let old = damage.values[index];
            // Free steps could hold each other up in a circle, so they do not count.
            if old == UNREACHED || damage.due(index, 1) <= old.into() {
                continue;
            }
            memory::push(&mut self.log, (index, old))?;
            memory::push(&mut self.fringe, index)?;
            damage.values[index] = UNREACHED;
            let mut has_room = true;
            damage.forward.for_each_step(index, old, |near, offer| {
                has_room &=
                    offer > damage.values[near] || memory::push(&mut self.doubtful, near).is_ok();
            });
            // Each will be written again.
            if !has_room || 2 * self.log.len() > damage.budget {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn search(&mut self, damage: &mut Damage<'_>) -> Result<bool, Error> {
        self.offers.clear();
        for &index in &self.fringe {
            let due = damage.due(index, 0);
            if due < damage.values[index].into() {
                self.offers.push(due << 32 | index as u64)?;
            } else if due != u64::MAX && damage.values[index] == UNREACHED {
                return Ok(false);
            }
        }
        let mut is_sound = true;
        while let Some(entry) = self.offers.pop().filter(|_| is_sound) {
            let distance = (entry >> 32) as u32;
            let index = entry as u32 as usize;
            if distance < damage.values[index] {
                memory::push(&mut self.log, (index, damage.values[index]))?;
                damage.values[index] = distance;
                damage.forward.for_each_step(index, distance, |near, offer| {
                    is_sound &= offer != UNREACHED;
                    if offer < damage.values[near] {
                        is_sound &= self.offers.push(u64::from(offer) << 32 | near as u64).is_ok();
                    }
                });
                is_sound &= self.log.len() <= damage.budget;
            }
        }
        Ok(is_sound)
    }
}

impl Damage<'_> {
    /// What a cell's distance should be, going by the steps into it that cost at least `least`.
    fn due(&self, index: usize, least: u32) -> u64 {
        if self.sources.contains(self.forward.graph.grid.shape().cell(index)) {
            return 0;
        }
        let mut due = u64::MAX;
        self.backward.for_each_step(index, 0, |near, cost| {
            let counts = (self.values[near] != UNREACHED) & (cost >= least);
            due = due.min(if counts {
                u64::from(self.values[near]) + u64::from(cost)
            } else {
                u64::MAX
            });
        });
        due
    }
}
