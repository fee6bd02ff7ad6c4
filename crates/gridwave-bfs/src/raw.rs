//! What gridwave's bindings and benchmarks need beyond the public API. Not covered by any promise.

use gridwave_grid::{Error, Grid};

pub use crate::base::pace::set_interrupt;
use crate::layout::Prepared;

/// Derives from `grid` what its first search with unit steps would.
pub fn prepare(grid: &Grid) -> Result<(), Error> {
    grid.strips().map(drop)
}
