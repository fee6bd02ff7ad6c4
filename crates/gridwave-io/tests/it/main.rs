//! The tests of `gridwave-io`.

mod moving_ai;
mod text;

use gridwave_io::{Map, Reader};

fn read(bytes: impl AsRef<[u8]>) -> Map {
    Reader::new().read(bytes.as_ref()).unwrap()
}

fn error(bytes: impl AsRef<[u8]>) -> String {
    Reader::new().read(bytes.as_ref()).unwrap_err().to_string()
}
