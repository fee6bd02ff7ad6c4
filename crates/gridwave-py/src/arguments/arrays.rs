//! Arrays, from whichever library they come, with their masks.

use gridwave_bfs::{Grid, MAX_CELLS, Shape};
use numpy::{
    Element, PyArrayDescrMethods, PyReadonlyArrayDyn, PyUntypedArray, PyUntypedArrayMethods,
};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList, PyTuple};

use crate::{Any, raise};

pub(crate) type Array<'py> = Bound<'py, PyUntypedArray>;

pub(crate) fn numpy(py: Python<'_>) -> PyResult<Bound<'_, PyModule>> {
    py.import("numpy")
}

/// A NumPy array, which is a masked one if the value has a mask. A lazy array is computed here, so
/// callers go on with the result and not with the value.
pub(crate) fn array<'py>(value: &Any<'py>) -> PyResult<Array<'py>> {
    let py = value.py();
    let mut value = value.clone();
    if is_list_of_arrays(&value)? {
        let parts = PyList::empty(py);
        value.try_iter()?.try_for_each(|part| parts.append(array(&part?)?))?;
        value = py.import("numpy.ma")?.call_method1("stack", (parts,))?;
    } else if value.hasattr("__dask_graph__")? {
        // Dask drops the mask when NumPy asks it for an array.
        value = value.call_method0("compute")?;
    }
    let array = numpy(py)?.call_method1("asanyarray", (value,))?.cast_into()?;
    if hidden(&array)?.is_some() { Ok(array) } else { bare(&array) }
}

/// NumPy would stack such rows or layers without their masks.
fn is_list_of_arrays(value: &Any<'_>) -> PyResult<bool> {
    let is_list =
        |value: &Any<'_>| value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>();
    if is_list(value) {
        for part in value.try_iter()? {
            let part = part?;
            let is_plain = is_list(&part) || part.is_instance_of::<PyInt>();
            if !is_plain && (part.hasattr("fill_value")? || part.hasattr("__dask_graph__")?) {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// The values, whether they are masked or not.
fn bare<'py>(array: &Array<'py>) -> PyResult<Array<'py>> {
    Ok(numpy(array.py())?.call_method1("asarray", (array,))?.cast_into()?)
}

/// The mask of a masked array, if it hides any value.
pub(crate) fn hidden<'py>(array: &Array<'py>) -> PyResult<Option<Any<'py>>> {
    // NumPy loads its `ma` late and slowly, and most arrays have no need of it.
    if !array.hasattr("fill_value")? {
        return Ok(None);
    }
    let masked = array.py().import("numpy.ma")?;
    let hides_any = masked.call_method1("is_masked", (array,))?.is_truthy()?;
    hides_any.then(|| masked.call_method1("getmaskarray", (array,))).transpose()
}

/// Refuses a masked value, where it could stand for nothing.
pub(crate) fn unmasked<'py>(array: Array<'py>, name: &str) -> PyResult<Array<'py>> {
    match hidden(&array)? {
        Some(_) => Err(PyValueError::new_err(format!("{name} must have no masked value"))),
        None => Ok(array),
    }
}

/// An array whose kind of number is one of NumPy's letters in `kinds`.
pub(crate) fn numbers<'py>(value: &Any<'py>, name: &str, kinds: &[u8]) -> PyResult<Array<'py>> {
    let array = array(value)?;
    if kinds.contains(&array.dtype().kind()) {
        return Ok(array);
    }
    let wanted = if kinds.contains(&b'f') { "numbers" } else { "integers" };
    Err(PyTypeError::new_err(format!("{name} must be {wanted}, not {}", array.dtype())))
}

/// The values in row-major order, copied only if they must be.
pub(crate) fn contiguous<'py, T: Element>(
    array: &Any<'py>,
) -> PyResult<PyReadonlyArrayDyn<'py, T>> {
    let dtype = numpy::dtype::<T>(array.py());
    numpy(array.py())?.call_method1("require", (array, dtype, "CAE"))?.extract()
}

pub(crate) fn shape_of(array: &Array<'_>) -> PyResult<Shape> {
    shape_with(array.shape())?.within_limit(MAX_CELLS).map_err(raise)
}

pub(crate) fn shape_with(sides: &[usize]) -> PyResult<Shape> {
    match *sides {
        [rows, cols] => Ok(Shape::new(rows, cols)),
        [layers, rows, cols] => Ok(Shape::new_3d(layers, rows, cols)),
        _ => {
            Err(PyValueError::new_err(format!("a grid has 2 or 3 dimensions, not {}", sides.len())))
        }
    }
}

pub(crate) fn require_sides(array: &Array<'_>, name: &str, sides: &[usize]) -> PyResult<()> {
    if array.shape() == sides || sides == [1] && array.ndim() == 0 {
        return Ok(());
    }
    let found = array.shape();
    Err(PyValueError::new_err(format!("{name} must have the shape {sides:?}, not {found:?}")))
}

/// A byte for each value, which is 0 for zero, NaN, an infinity and a masked value.
pub(crate) fn flags<'py>(value: &Any<'py>) -> PyResult<(Shape, PyReadonlyArrayDyn<'py, u8>)> {
    let array = numbers(value, "a grid's cells", b"biufc")?;
    let shape = shape_of(&array)?;
    let hidden = hidden(&array)?;
    let array = bare(&array)?;
    let mut flags = array.as_any().clone();
    if array.dtype().itemsize() > 1 || hidden.is_some() {
        flags = array.call_method1("__ne__", (0,))?;
    }
    if b"fc".contains(&array.dtype().kind()) {
        flags = flags.bitand(numpy(value.py())?.call_method1("isfinite", (&array,))?)?;
    }
    if let Some(hidden) = hidden {
        flags = flags.bitand(hidden.bitnot()?)?;
    }
    Ok((shape, contiguous(&flags.call_method1("view", ("uint8",))?)?))
}

/// The grid in which each value that [`flags`] marks is open.
pub(crate) fn nonzero(value: &Any<'_>) -> PyResult<Grid> {
    let (shape, flags) = flags(value)?;
    let flags = flags.as_slice()?;
    value.py().detach(|| Grid::from_slice(shape, flags, |&flag| flag != 0)).map_err(raise)
}
