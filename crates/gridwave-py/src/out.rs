//! The array that a search fills.
//!
//! Kernels read back what they wrote, some without bounds checks. Another thread can write to the
//! user's `out` at any time, so a search only ever gets an array that no Python code has seen.

use std::cell::Cell;

use gridwave_bfs::{Scratch, Shape};
use numpy::{Element, PyArrayDyn, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

use crate::arguments::{numpy, require_sides};
use crate::arrays::sides;
use crate::threads::with_scratch;
use crate::{Any, Failure, Optional};

thread_local! {
    /// The array behind this thread's last `out`. Using it again spares the page faults of a new one.
    static SPARE: Cell<Option<Py<PyAny>>> = Cell::default();
}

/// A value for each cell, in `out` or in a new array. After an error, `out` is as it was.
pub(crate) fn written<'py, T: Element, E: Failure>(
    py: Python<'py>,
    out: Optional<'_, 'py>,
    shape: Shape,
    search: impl FnOnce(&mut Scratch, &mut [T]) -> Result<(), E> + Send,
) -> PyResult<Any<'py>> {
    let sides = sides(shape);
    let mut spare: Option<Bound<'py, PyArrayDyn<T>>> = None;
    if let Some(out) = out {
        require_fit::<T>(out, &sides)?;
        spare = SPARE.take().and_then(|spare| spare.into_bound(py).cast_into().ok());
    }
    let own = match spare {
        Some(spare) if spare.shape() == sides => spare,
        // NumPy asks the system for huge pages, so its arrays are quicker to fill than a vector.
        _ => numpy(py)?.call_method1("empty", (&sides, numpy::dtype::<T>(py)))?.cast_into()?,
    };
    {
        let mut writer = own.try_readwrite()?;
        let values = writer.as_slice_mut()?;
        with_scratch(py, |scratch| search(scratch, values))?;
    }
    let Some(out) = out else { return Ok(own.into_any()) };
    // A subclass's own methods could keep the array that they are given.
    numpy(py)?.call_method1("asarray", (out,))?.set_item(py.Ellipsis(), &own)?;
    SPARE.set(Some(own.into_any().unbind()));
    Ok(out.clone())
}

pub(crate) fn require_fit<'py, T: Element>(
    out: &Any<'py>,
    sides: &[usize],
) -> PyResult<Bound<'py, PyArrayDyn<T>>> {
    let array = out.cast::<PyArrayDyn<T>>().map_err(|_| {
        PyTypeError::new_err(format!("out must be an array of {}", numpy::dtype::<T>(out.py())))
    })?;
    require_sides(array.as_untyped(), "out", sides)?;
    match out.getattr("flags")?.getattr("writeable")?.is_truthy()? {
        true => Ok(array.clone()),
        false => Err(PyValueError::new_err("out is read-only")),
    }
}
