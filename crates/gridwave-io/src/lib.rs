//! Reads maps from files, and writes the results of searches as pictures and arrays.
//!
//! ```
//! let map = gridwave_io::Reader::new().read("S.#\n..E".as_bytes())?;
//! assert!(!map.grid.is_open((0, 2)));
//! assert_eq!(map.goals, [(1, 2)]);
//! # Ok::<(), gridwave_io::Error>(())
//! ```
//!
//! A [`Reader`] knows text, drawn mazes, Moving AI maps, Esri rasters, PBM, PGM, PPM and NumPy's
//! `.npy` by their content. The feature `pictures` adds PNG, JPEG, TIFF, GeoTIFF, WebP, BMP and
//! GIF, and `ros` adds ROS maps; both are on by default.
//! A [`Scene`] draws a result, an [`Array`] writes its numbers, and [`replace_file`] stores either.

#![forbid(unsafe_code)]

mod error;
mod read;
mod write;

pub use gridwave_grid::{Cell, CellSet, DistanceMap, Grid, Shape};

pub use crate::error::Error;
#[doc(hidden)]
pub use crate::read::Keys;
pub use crate::read::{
    Crs, Frame, Map, Reader, ScenarioRow, Value, Values, load, read_scenario, run_scenario,
};
#[doc(hidden)]
pub use crate::write::abandon_files;
pub use crate::write::{Array, Colours, Element, Scene, replace_file};
