//! The tests of `gridwave-io`.

mod esri;
mod legend;
mod limits;
mod mazes;
mod moving_ai;
mod npy;
#[cfg(feature = "pictures")]
mod pictures;
#[cfg(feature = "pictures")]
mod rasters;
#[cfg(feature = "ros")]
mod ros;
mod round_trips;
mod scenes;
mod text;
mod writing;

use gridwave_io::{Map, Reader};

fn read(bytes: impl AsRef<[u8]>) -> Map {
    Reader::new().read(bytes.as_ref()).unwrap()
}

fn error(bytes: impl AsRef<[u8]>) -> String {
    Reader::new().read(bytes.as_ref()).unwrap_err().to_string()
}
