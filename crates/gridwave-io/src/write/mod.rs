//! Results to pictures and arrays.

mod array;
mod file;
mod palette;
#[cfg(feature = "pictures")]
mod pictures;
mod raster;
mod scene;
mod text;

pub use self::array::{Array, Element};
pub use self::file::replace_file;
pub use self::scene::Scene;
pub use self::text::Colours;
