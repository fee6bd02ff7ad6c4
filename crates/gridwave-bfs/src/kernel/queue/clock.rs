//! Moving obstacles as a rule for the queue over states.

use gridwave_grid::Error;
use gridwave_grid::raw::WORD;

use super::states::Rule;
use crate::base::{FARTHEST, Gate, Outcome, Phases, Query};

/// The state is the phase of moving obstacles. A hazard only grows, so of two visits to a cell in
/// the same phase the later is of no use, and a hopeless search ends.
pub(crate) struct Clock<'a> {
    gate: Gate<'a>,
    /// 2⁶³ over the number of columns, rounded up, and the spare bits at the end of each row.
    reciprocal: u64,
    spare: usize,
    phases: &'a dyn Phases,
    /// The tick at which steps end, its phase, and the cells that are blocked then.
    tick: u32,
    phase: u32,
    blocked: &'a [usize],
}

impl<'a> Clock<'a> {
    pub(crate) fn new(query: Query<'a>, phases: &'a dyn Phases) -> Self {
        let cols = query.grid.shape().cols();
        let reciprocal = (1_u64 << 63).div_ceil(cols as u64);
        let spare = query.grid.stride() * WORD - cols;
        Self { gate: query.gate, reciprocal, spare, phases, tick: 0, phase: 0, blocked: &[] }
    }

    fn set(&mut self, tick: u32) -> Result<(), Error> {
        // A cell with no deadline is safe at any tick, even one that will be an overflow.
        self.tick = tick.min(FARTHEST);
        self.phase = (tick as usize % self.phases.period()) as u32;
        self.blocked = self.phases.at(tick)?.words();
        Ok(())
    }

    #[inline(always)]
    fn admits(&self, cell: usize) -> bool {
        // This divides by the number of columns, and is exact for any index below 2³¹.
        let line = ((2 * cell as u128 * u128::from(self.reciprocal)) >> 64) as u64;
        let bit = cell as u64 + line * self.spare as u64;
        let is_blocked = self.blocked[(bit / WORD as u64) as usize] >> (bit % WORD as u64) & 1 != 0;
        !is_blocked & !matches!(self.gate, Gate::Before(deadlines) if deadlines[cell] <= self.tick)
    }
}

impl Rule for Clock<'_> {
    const MAY_WAIT: bool = true;

    fn count(&self) -> usize {
        self.phases.period()
    }

    fn is_lower_better(&self) -> bool {
        false
    }

    fn begin(&mut self, cell: usize, tick: u32) -> Result<Option<usize>, Error> {
        self.set(tick)?;
        Ok(self.admits(cell).then_some(self.phase as usize))
    }

    fn prepare(&mut self, tick: u32) -> Result<(), Error> {
        self.set(tick + 1)
    }

    #[inline(always)]
    fn step(&self, _: usize, _: usize, to: usize, _: usize) -> Outcome {
        if self.admits(to) { Outcome { after: self.phase, cost: 0 } } else { Outcome::FORBIDDEN }
    }
}
