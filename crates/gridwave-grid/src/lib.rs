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

mod cell;
mod cell_set;
mod clearance;
mod distance_map;
mod error;
#[cfg(feature = "generate")]
pub mod generate;
mod grid;
mod moves;
mod pack;
mod padded;
mod picture;
mod shape;
mod steps;
mod strips;
mod text;
mod wrap;

pub use cell::{Cell, IntoCells};
pub use cell_set::CellSet;
pub use distance_map::{DistanceMap, UNREACHED};
pub use error::Error;
pub use grid::Grid;
pub use moves::{Corners, Move, Moves};
pub use shape::{MAX_CELLS, Shape};
pub use wrap::Wrap;

/// What gridwave's other crates need beyond the public API. Not covered by any promise.
#[doc(hidden)]
pub mod raw {
    pub use crate::distance_map::Footprint;
    pub use crate::pack::WORD;
    pub use crate::padded::{Hop, Node, Padded};
    pub use crate::picture::framed;
    pub use crate::steps::Step;
    pub use crate::strips::{HALO, Layer, Strips, TILE, Tiling, WINDOW};
}
