//! Lets a program stop a long search, as Python does on Ctrl-C.

use std::sync::OnceLock;

use crate::Error;

/// The cells between two questions.
const STRIDE: usize = 1 << 20;

static INTERRUPT: OnceLock<fn() -> bool> = OnceLock::new();

/// From now on, every search asks `wants_to_stop` once in about a million cells, on its own
/// thread, and ends with [`Error::Cancelled`] if it does. Only the first call counts.
pub fn set_interrupt(wants_to_stop: fn() -> bool) {
    INTERRUPT.get_or_init(|| wants_to_stop);
}

/// The work that a search has done since it last asked.
#[derive(Debug, Default)]
pub struct Cancellation(usize);

impl Cancellation {
    /// Counts work on so many cells, and asks if it is time to.
    #[inline(always)]
    pub fn check(&mut self, cells: usize) -> Result<(), Error> {
        self.0 += cells;
        if self.0 < STRIDE { Ok(()) } else { self.ask() }
    }

    #[cold]
    fn ask(&mut self) -> Result<(), Error> {
        self.0 = 0;
        let must_stop = INTERRUPT.get().is_some_and(|wants_to_stop| wants_to_stop());
        if must_stop { Err(Error::Cancelled) } else { Ok(()) }
    }
}
