//! The rules that the queue over states can follow.

use gridwave_grid::{Cell, Error, Grid};

use crate::base::{Outcome, Ruled};

/// What a step does to the walker's state. Cells are row-major indices.
pub(crate) trait Rule {
    /// Whether staying on a cell is a step, at a cost of 1.
    const MAY_WAIT: bool = false;

    fn count(&self) -> usize;

    /// Whether a visit in one state makes later visits in all higher states needless.
    fn is_lower_better(&self) -> bool;

    /// The state in which a source starts at `distance`, if it may.
    fn begin(&mut self, cell: usize, distance: u32) -> Result<Option<usize>, Error>;

    /// Comes before the steps that leave cells at `distance`.
    fn prepare(&mut self, _distance: u32) -> Result<(), Error> {
        Ok(())
    }

    /// Whether it is known that no outcome has a cost.
    fn is_free(&self) -> bool {
        true
    }

    /// The outcome of a step. `number` is its move's; for a portal or a wait it is past the last.
    fn step(&self, state: usize, from: usize, to: usize, number: usize) -> Outcome;

    /// Whether [`shuts_corner`](Self::shuts_corner) must be asked.
    fn may_shut_corners(&self) -> bool {
        false
    }

    /// Whether an open cell is a wall to the corner rule, for a walker in `state`.
    fn shuts_corner(&self, _state: usize, _cell: Cell, _grid: &Grid) -> bool {
        false
    }
}

impl Rule for Ruled<'_> {
    fn count(&self) -> usize {
        self.rules.state_count()
    }

    fn is_lower_better(&self) -> bool {
        self.is_lower_better
    }

    fn is_free(&self) -> bool {
        self.dearest == 0
    }

    fn begin(&mut self, _: usize, _: u32) -> Result<Option<usize>, Error> {
        Ok(Some(self.first_state))
    }

    #[inline(always)]
    fn step(&self, state: usize, _: usize, to: usize, number: usize) -> Outcome {
        self.rules.row(state, number)[self.kind(to)]
    }

    fn may_shut_corners(&self) -> bool {
        self.shut.is_some()
    }

    #[inline]
    fn shuts_corner(&self, state: usize, cell: Cell, grid: &Grid) -> bool {
        let kind = self.kind(grid.shape().index(cell));
        self.shut.is_some_and(|shut| shut[state * self.rules.kind_count() + kind])
    }
}
