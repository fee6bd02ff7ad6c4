//! What kernels are given, and the plain results that they give.

mod budget;
mod distance;
mod heap;
mod layers;
mod lengths;
mod output;
mod path;
mod query;
mod regions;
mod ring;
mod rules;
mod slope;
mod stretch;
mod terrain;
mod zeroed;

use gridwave_grid::Cell;
pub(crate) use gridwave_grid::raw::{Cancellation, sort_by_key};

pub(crate) use self::budget::Budget;
pub(crate) use self::distance::Distance;
pub(crate) use self::heap::Heap;
pub(crate) use self::layers::{Node, Phases, Ruled};
pub(crate) use self::lengths::Lengths;
pub(crate) use self::output::Output;
pub use self::path::Path;
pub(crate) use self::query::{FARTHEST, Gate, Query, Source, Targets};
pub use self::regions::{Bounds, Regions};
pub(crate) use self::ring::Ring;
pub(crate) use self::rules::Outcome;
pub use self::rules::Rules;
pub use self::slope::Slope;
pub(crate) use self::stretch::{STRETCH, stretch_at};
pub use self::terrain::{Factor, Field};
pub(crate) use self::terrain::{Strides, Terrain, window};
pub(crate) use self::zeroed::Zeroed;

/// The places of the set bits, rising.
#[inline(always)]
pub(crate) fn ones(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(place)
    })
}

/// A cell after a change of layer, row and column. Before the first of any, it lies outside every grid.
#[inline(always)]
pub(crate) fn moved(cell: Cell, [layers, rows, cols]: [i64; 3]) -> Cell {
    let along = |at: usize, by: i64| usize::try_from(at as i64 + by).unwrap_or(usize::MAX);
    Cell::new_3d(along(cell.layer, layers), along(cell.row, rows), along(cell.col, cols))
}
