//! The Python package: arguments in, one call with the GIL released, arrays out.

#![forbid(unsafe_code)]
// Python's keyword arguments are a function's parameters.
#![allow(clippy::too_many_arguments)]
// The macro behind `multiple-pymethods` names a system that this compiler does not know.
#![allow(unexpected_cfgs)]

mod arguments;
mod arrays;
mod grid;
mod live;
mod results;
mod searches;
mod table;
mod threads;

use gridwave_bfs::Error;
use pyo3::exceptions::{PyIndexError, PyMemoryError, PyValueError};
use pyo3::prelude::*;

#[pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        grid::{Grid, load},
        live::LiveMap,
        results::{Escape, Flow, Regions},
        table::Table,
    };

    #[pymodule_init]
    fn constants(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.add("UNREACHED", gridwave_bfs::UNREACHED)?;
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}

/// Any Python value.
type Any<'py> = Bound<'py, PyAny>;

/// The exception with a Rust error's words.
fn raise(error: Error) -> PyErr {
    match error {
        Error::Outside { .. } => PyIndexError::new_err(error.to_string()),
        Error::OutOfMemory { .. } => PyMemoryError::new_err(error.to_string()),
        _ => PyValueError::new_err(error.to_string()),
    }
}
