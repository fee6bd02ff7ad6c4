//! The model that gridwave's searches work on: a [`Grid`] of open cells and walls with its
//! [`Moves`], a [`CellSet`], and a [`DistanceMap`].
//!
//! The searches are in `gridwave-bfs`, which re-exports these types.
//!
//! ```
//! use gridwave_grid::Grid;
//!
//! let mut grid: Grid = "..#\n.#.".parse()?;
//! assert!(!grid.is_open((0, 2)));
//!
//! grid.set_open((0, 2), true)?;
//! assert_eq!(grid.to_string(), "...\n.#.\n");
//! # Ok::<(), gridwave_grid::Error>(())
//! ```

#![forbid(unsafe_code)]

mod agent;
mod cell;
mod cell_set;
mod clearance;
mod costs;
mod distance_map;
mod error;
#[cfg(feature = "generate")]
pub mod generate;
mod grid;
mod interop;
mod masks;
mod moves;
mod origin;
mod pack;
mod paths;
mod planes;
mod portals;
#[doc(hidden)]
pub mod raw;
mod reach;
mod set_operations;
mod shape;
mod sight;
mod text;
mod units;
mod view;
mod wall_distance;
mod wrap;

pub use cell::{Cell, IntoCells};
pub use cell_set::CellSet;
pub use distance_map::{DistanceMap, UNREACHED};
pub use error::Error;
pub use grid::Grid;
pub use moves::{Corners, Move, Moves};
pub use origin::Origin;
pub use portals::Portal;
pub use shape::{MAX_CELLS, Shape};
pub use view::View;
pub use wrap::Wrap;
