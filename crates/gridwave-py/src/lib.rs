//! The Python package: arguments in, one call with the GIL released, arrays out.

#![forbid(unsafe_code)]
// Python's keyword arguments are a function's parameters.
#![allow(clippy::too_many_arguments)]
// The macro behind `multiple-pymethods` names a system that this compiler does not know.
#![allow(unexpected_cfgs)]

mod arguments;
mod arrays;
mod files;
mod fleet;
mod flow;
mod frame;
mod generate;
mod grid;
mod layered;
mod live;
mod out;
mod picture;
mod race;
mod regions;
mod surface;
mod table;
mod threads;
mod tile_map;

use gridwave_bfs::Error;
use pyo3::exceptions::{PyIndexError, PyMemoryError, PyValueError};
use pyo3::prelude::*;

#[pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        arguments::cells_in,
        files::read_map,
        fleet::Fleet,
        flow::Flow,
        frame::Frame,
        generate::generate,
        grid::Grid,
        layered::{Layered, Rules},
        live::LiveMap,
        picture::save,
        race::Escape,
        regions::{Regions, label},
        surface::{Surface, SurfaceEscape, SurfaceFlow},
        table::Table,
        tile_map::TileMap,
    };

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        gridwave_bfs::raw::set_interrupt(crate::threads::wants_to_stop);
        module.add("UNREACHED", gridwave_bfs::UNREACHED)?;
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}

/// Any Python value.
type Any<'py> = Bound<'py, PyAny>;

/// An argument that may be None.
type Optional<'a, 'py> = Option<&'a Any<'py>>;

/// What work without the GIL may end with.
trait Failure: Send {
    fn raise(self) -> PyErr;
}

impl Failure for Error {
    fn raise(self) -> PyErr {
        raise(self)
    }
}

impl Failure for PyErr {
    fn raise(self) -> PyErr {
        self
    }
}

/// The exception with a Rust error's words.
fn raise(error: Error) -> PyErr {
    match error {
        Error::Outside { .. } => PyIndexError::new_err(error.to_string()),
        Error::OutOfMemory { .. } => PyMemoryError::new_err(error.to_string()),
        _ => PyValueError::new_err(error.to_string()),
    }
}
