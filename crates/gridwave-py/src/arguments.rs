//! Python values to Rust ones.

use gridwave_bfs::{Cell, Error, Grid, MAX_CELLS, Search, Shape};
use numpy::{
    Element, PyArrayDescrMethods, PyReadonlyArrayDyn, PyUntypedArray, PyUntypedArrayMethods,
};
use pyo3::exceptions::{PyIndexError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use crate::arrays::sides;
use crate::{Any, raise};

type Array<'py> = Bound<'py, PyUntypedArray>;

fn array<'py>(value: &Any<'py>) -> PyResult<Array<'py>> {
    Ok(value.py().import("numpy")?.call_method1("asarray", (value,))?.cast_into()?)
}

/// The values in row-major order, copied only if they must be.
fn contiguous<'py, T: Element>(array: &Any<'py>) -> PyResult<PyReadonlyArrayDyn<'py, T>> {
    let (numpy, dtype) = (array.py().import("numpy")?, numpy::dtype::<T>(array.py()));
    numpy.call_method1("require", (array, dtype, "CAE"))?.extract()
}

fn shape_of(array: &Array<'_>) -> PyResult<Shape> {
    let shape = match *array.shape() {
        [rows, cols] => Shape::new(rows, cols),
        [layers, rows, cols] => Shape::new_3d(layers, rows, cols),
        _ => {
            return Err(PyValueError::new_err(format!(
                "a grid has 2 or 3 dimensions, not {}",
                array.ndim()
            )));
        }
    };
    shape.within_limit(MAX_CELLS).map_err(raise)
}

/// The grid in which each nonzero value is open.
pub(crate) fn nonzero(value: &Any<'_>) -> PyResult<Grid> {
    let array = array(value)?;
    if !b"biufc".contains(&array.dtype().kind()) {
        return Err(PyTypeError::new_err(format!(
            "expected an array of numbers, not of {}",
            array.dtype()
        )));
    }
    let shape = shape_of(&array)?;
    let bytes = if array.dtype().itemsize() == 1 {
        array.into_any()
    } else {
        array.call_method1("__ne__", (0,))?
    };
    let bytes = contiguous::<u8>(&bytes.call_method1("view", ("uint8",))?)?;
    let bytes = bytes.as_slice()?;
    value.py().detach(|| Grid::from_slice(shape, bytes, |&byte| byte != 0)).map_err(raise)
}

/// A whole number from 0 that fits 32 bits.
pub(crate) fn whole(value: &Any<'_>, name: &str) -> PyResult<u32> {
    value.extract().map_err(|_| {
        let message = format!("{name} must be a whole number from 0 to {}, not {value}", u32::MAX);
        if value.hasattr("__index__").unwrap_or(false) {
            PyValueError::new_err(message)
        } else {
            PyTypeError::new_err(message)
        }
    })
}

/// An array with these sides, of numbers that [`whole`] would take.
pub(crate) fn wholes(value: &Any<'_>, name: &str, sides: &[usize]) -> PyResult<Vec<u32>> {
    let array = array(value)?;
    if !b"biuf".contains(&array.dtype().kind()) {
        return Err(PyTypeError::new_err(format!("{name} must be numbers, not {}", array.dtype())));
    } else if array.shape() != sides && !(sides == [1] && array.ndim() == 0) {
        return Err(PyValueError::new_err(format!(
            "{name} must have the shape {sides:?}, not {:?}",
            array.shape()
        )));
    }
    let exact = |&number: &f64| {
        let bad = || {
            PyValueError::new_err(format!(
                "{name} must be whole numbers from 0 to {}, not {number}",
                u32::MAX
            ))
        };
        Some(number as u32).filter(|&whole| f64::from(whole) == number).ok_or_else(bad)
    };
    contiguous::<f64>(&array)?.as_slice()?.iter().map(exact).collect()
}

/// One cell, many, or a mask. All lie inside the shape.
pub(crate) fn cells(value: &Any<'_>, shape: Shape) -> PyResult<Vec<Cell>> {
    let inside = |cell: Cell| shape.require(cell).map_err(raise);
    // Tuples are the usual case, and NumPy would take longer over them than a short search does.
    if !shape.is_3d() && (value.is_instance_of::<PyTuple>() || value.is_instance_of::<PyList>()) {
        let pair = |value: &Any<'_>| value.cast::<PyTuple>().ok()?.extract::<(usize, usize)>().ok();
        let first = value.get_item(0).ok().filter(|first| first.is_instance_of::<PyTuple>());
        let pairs = if first.is_some() {
            value.try_iter()?.map(|item| pair(&item.ok()?)).collect()
        } else {
            pair(value).map(|pair| vec![pair])
        };
        if let Some::<Vec<_>>(pairs) = pairs {
            return pairs.into_iter().map(|pair| inside(pair.into())).collect();
        }
    }

    let mut array = array(value)?;
    if let (0, Ok(items)) = (array.ndim(), value.try_iter()) {
        array =
            self::array(PyList::new(value.py(), items.collect::<PyResult<Vec<_>>>()?)?.as_any())?;
    }
    let (sides, kind) = (sides(shape), array.dtype().kind());
    if array.shape() == sides && (kind == b'b' || array.ndim() == 3 || shape.cols() != 2)
        || kind == b'b' && array.ndim() > 1
    {
        let mask = nonzero(&array)?;
        shape.require_same(mask.shape()).map_err(raise)?;
        return Ok(mask.open_cells().collect());
    } else if array.is_empty() {
        return Ok(Vec::new());
    } else if !b"iu".contains(&kind) {
        return Err(PyTypeError::new_err(format!(
            "a cell is made of integers, not of {}",
            array.dtype()
        )));
    } else if array.ndim() > 2 || array.shape().last() != Some(&sides.len()) {
        let (axes, found) = (sides.len(), array.shape());
        return Err(PyValueError::new_err(format!(
            "expected cells of {axes} integers or a {shape} mask, not the shape {found:?}"
        )));
    }
    let cell = |place: &[i64]| match place
        .iter()
        .map(|&at| at.try_into().ok())
        .collect::<Option<Vec<usize>>>()
        .as_deref()
    {
        Some(&[row, col]) => inside(Cell::new(row, col)),
        Some(&[layer, row, col]) => inside(Cell::new_3d(layer, row, col)),
        _ => Err(PyIndexError::new_err(format!("cell {place:?} is outside the {shape} grid"))),
    };
    contiguous::<i64>(&array)?.as_slice()?.chunks(sides.len()).map(cell).collect()
}

pub(crate) fn cell(value: &Any<'_>, shape: Shape) -> PyResult<Cell> {
    match cells(value, shape)?[..] {
        [cell] => Ok(cell),
        ref many => Err(PyValueError::new_err(format!("expected one cell, not {}", many.len()))),
    }
}

/// Cells, each with its value or else 0.
pub(crate) fn valued(
    value: &Any<'_>,
    shape: Shape,
    values: Option<&Any<'_>>,
    name: &str,
) -> PyResult<impl Iterator<Item = (Cell, u32)> + use<>> {
    let cells = cells(value, shape)?;
    let values =
        values.map(|values| wholes(values, name, &[cells.len()])).transpose()?.unwrap_or_default();
    Ok(cells.into_iter().zip(values.into_iter().chain(std::iter::repeat(0))))
}

pub(crate) fn search(
    shape: Shape,
    sources: &Any<'_>,
    max: Option<&Any<'_>>,
    starts: Option<&Any<'_>>,
    blocked: Option<&Any<'_>>,
) -> PyResult<Search> {
    let mut search = valued(sources, shape, starts, "starts")?
        .fold(Search::default(), |search, (cell, start)| search.source(cell, start));
    if let Some(max) = max {
        search = search.max(whole(max, "max")?);
    }
    Ok(if let Some(blocked) = blocked { search.blocked(cells(blocked, shape)?) } else { search })
}

/// Runs a search with the GIL released, and raises its error.
pub(crate) fn released<T: Send>(
    py: Python<'_>,
    search: impl FnOnce() -> Result<T, Error> + Send,
) -> PyResult<T> {
    py.detach(search).map_err(raise)
}
