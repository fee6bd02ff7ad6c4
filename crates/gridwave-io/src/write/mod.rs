//! Results to pictures and arrays.

mod array;
mod esri;
mod file;
#[cfg(feature = "pictures")]
mod geotiff;
mod legend;
mod palette;
#[cfg(feature = "pictures")]
mod picture;
mod raster;
mod scale;
mod scene;
mod strokes;
mod terminal;
mod text;
mod units;

pub use self::array::{Array, Element};
pub use self::file::{abandon_files, replace_file};
pub use self::scene::Scene;
pub use self::terminal::Colours;
