//! When to stop.

use gridwave_grid::raw::Cancellation;

use crate::Error;

/// The work between two looks at the clock. One unit of work is about one unit's move.
const STRIDE: usize = 1 << 12;

/// A search visits about so many cells in the time of one unit of work.
pub(crate) const CELLS_PER_WORK: usize = 16;

/// Counts work, and now and then asks whether time is up or the program wants to stop.
pub(crate) struct Deadline<'a> {
    is_over: &'a mut dyn FnMut() -> bool,
    work: usize,
    cancellation: Cancellation,
}

impl<'a> Deadline<'a> {
    pub(crate) fn new(is_over: &'a mut dyn FnMut() -> bool) -> Self {
        Self { is_over, work: 0, cancellation: Cancellation::default() }
    }

    #[inline]
    pub(crate) fn spend(&mut self, work: usize) -> Result<(), Error> {
        self.work += work;
        if self.work < STRIDE {
            return Ok(());
        }
        self.cancellation.check(std::mem::take(&mut self.work) * CELLS_PER_WORK)?;
        if (self.is_over)() { Err(Error::TimedOut) } else { Ok(()) }
    }
}
