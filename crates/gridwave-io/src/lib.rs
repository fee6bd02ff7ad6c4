//! Reads maps from files, and draws the results of searches.
//!
//! ```
//! let map = gridwave_io::Reader::new().read("S.#\n..E".as_bytes())?;
//! assert!(!map.grid.is_open((0, 2)));
//! assert_eq!(map.goals, [(1, 2)]);
//! # Ok::<(), gridwave_io::Error>(())
//! ```

#![forbid(unsafe_code)]

mod error;
mod read;
mod write;

pub use crate::error::Error;
pub use crate::read::{Map, Reader, ScenarioRow, load, read_scenario};
pub use crate::write::Scene;
