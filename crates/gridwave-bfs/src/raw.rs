//! What gridwave's bindings and benchmarks need beyond the public API. Not covered by any promise.

pub use gridwave_grid::raw::set_interrupt;
use gridwave_grid::{Error, Grid};

pub use crate::api::race::clock::Clock;
pub use crate::base::{Factor, Field};
use crate::layout::Prepared;

/// Derives from `grid` what its first search with unit steps would.
pub fn prepare(grid: &Grid) -> Result<(), Error> {
    grid.tile_masks(false).map(drop)
}
