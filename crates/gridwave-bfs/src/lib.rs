//! Breadth-first search on grids: what is connected, how far it is, and whether one can get out
//! ahead of something that spreads.
//!
//! ```
//! use gridwave_bfs::{Grid, distances, path};
//!
//! let grid: Grid = "
//!     ..#.
//!     .##.
//!     ....".parse()?;
//! assert_eq!(distances(&grid, (0, 0))?.get((0, 3)), Some(7));
//! assert_eq!(path(&grid, (0, 0), (2, 0))?.unwrap().cells(), [(0, 0), (1, 0), (2, 0)]);
//! # Ok::<(), gridwave_bfs::Error>(())
//! ```
//!
//! There are three levels:
//!
//! 1. One call for the common job: [`distances`], [`path`], [`fill`], [`regions`], [`escape`].
//! 2. A query with options: a [`Search`] or a [`Race`].
//! 3. A [`Scratch`] and an output that are used again, which spares most allocations, and
//!    for a distance map all of them.
//!
//! A [`Surface`] has real-valued costs, and a [`Layered`] grid gives the walker a state, such as its
//! keys. A [`Table`] holds the way to thousands of goals, and a [`LiveMap`] follows a grid that
//! changes. A [`TileMap`] keeps a grid for each kind of unit in a game.
//!
//! The feature `rayon` finds tables, matrices and lists of paths on all cores. `serde` saves grids,
//! tile maps and results, and `mint` and `ndarray` convert to and from those crates' types. Without
//! the default feature `layers`, a program is smaller, and searches volumes, moving obstacles and
//! rules on queues.
//!
//! Each job runs on the fastest kernel that fits the grid and the processor. All kernels give the
//! same distances, and a search gives the same path on every processor.

// The floors, from the top. Each imports only from those below it.
mod api;

mod engine;

mod kernel;

mod layout;

mod simd;

mod base;

#[doc(hidden)]
pub mod raw;

pub use gridwave_grid::{
    Cell, CellSet, Corners, DistanceMap, Error, Grid, IntoCells, MAX_CELLS, Move, Moves, Origin,
    Portal, Shape, UNREACHED, View, Wrap,
};

pub use crate::api::goals::{Goals, SendGoals};
pub use crate::api::layered::{Layered, LayeredSearch};
pub use crate::api::live::{Edit, LiveMap};
pub use crate::api::mover::Mover;
pub use crate::api::race::{Escape, Race, Safety};
pub use crate::api::regions::{label, regions, regions_by_value};
pub use crate::api::scratch::Scratch;
pub use crate::api::search::Search;
pub use crate::api::search::flow::Flow;
pub use crate::api::search::matrix::Matrix;
pub use crate::api::search::nearest::Nearest;
pub use crate::api::search::states::{StatePath, StateSearch};
pub use crate::api::search::within::way_out;
pub use crate::api::surface::{StepCost, Surface, SurfaceMap, SurfaceRace, SurfaceSearch};
pub use crate::api::table::Table;
pub use crate::api::tile_map::{MoverId, TileMap};
pub use crate::base::{Bounds, Path, Regions, Rules, Slope};
#[cfg(feature = "_force")]
#[doc(hidden)]
pub use crate::{engine::plan::Kernel, kernel::sweep::Width, simd::Backend};

/// The distance from the nearest of `sources` to every cell.
///
/// Fails if a source is a wall or lies outside the grid.
///
/// ```
/// let grid = "..#.".parse()?;
/// let map = gridwave_bfs::distances(&grid, (0, 0))?;
/// assert_eq!((map.get((0, 1)), map.get((0, 3))), (Some(1), None));
/// # Ok::<(), gridwave_bfs::Error>(())
/// ```
pub fn distances(grid: &Grid, sources: impl IntoCells) -> Result<DistanceMap, Error> {
    Search::new(sources).distances(grid)
}

/// A shortest path from any of `sources` to any of `goals`, or `None` if there is none.
///
/// Fails if a source or goal is a wall or lies outside the grid.
///
/// ```
/// let grid = ".....".parse()?;
/// let path = gridwave_bfs::path(&grid, (0, 3), [(0, 0), (0, 4)])?.unwrap();
/// assert_eq!(path.cells(), [(0, 3), (0, 4)]);
/// # Ok::<(), gridwave_bfs::Error>(())
/// ```
pub fn path<'g>(
    grid: &Grid,
    sources: impl IntoCells,
    goals: impl Into<Goals<'g>>,
) -> Result<Option<Path>, Error> {
    Search::new(sources).path(grid, goals)
}

/// A shortest path, or `None`, from each of `starts` to the goal at the same place in `goals`.
/// [`Search::paths`] has the options.
///
/// ```
/// let grid = "..#.".parse()?;
/// let paths = gridwave_bfs::paths(&grid, [(0, 0), (0, 1)], [(0, 1), (0, 3)])?;
/// assert!(paths[0].is_some() && paths[1].is_none());
/// # Ok::<(), gridwave_bfs::Error>(())
/// ```
pub fn paths(
    grid: &Grid,
    starts: impl IntoCells,
    goals: impl IntoCells,
) -> Result<Vec<Option<Path>>, Error> {
    Search::new(starts).paths(grid, goals)
}

/// The cells that can be reached from `sources`, themselves included.
///
/// Fails if a source is a wall or lies outside the grid.
///
/// ```
/// let grid = "..#.".parse()?;
/// assert_eq!(gridwave_bfs::fill(&grid, (0, 0))?.len(), 2);
/// # Ok::<(), gridwave_bfs::Error>(())
/// ```
pub fn fill(grid: &Grid, sources: impl IntoCells) -> Result<CellSet, Error> {
    Search::new(sources).fill(grid)
}

/// The quickest way off the edge of the grid, ahead of `hazards` that spread as fast as the
/// walker moves; `None` if there is none. [`Race`] has the rule and the options.
///
/// ```
/// let grid = "#####\n#*@..\n#####".parse()?;
/// assert_eq!(gridwave_bfs::escape(&grid, (1, 2), (1, 1))?.unwrap().ticks(), 3);
/// # Ok::<(), gridwave_bfs::Error>(())
/// ```
pub fn escape(
    grid: &Grid,
    starts: impl IntoCells,
    hazards: impl IntoCells,
) -> Result<Option<Escape>, Error> {
    Race::new(starts).hazards(hazards).escape(grid)
}
