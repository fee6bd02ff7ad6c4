//! Cells, in all the ways that they may be written.

use gridwave_bfs::{Cell, Grid, Shape};
use gridwave_grid::raw::memory;
use numpy::{PyArrayDescrMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::{PyIndexError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use super::{Array, array, contiguous, nonzero, numpy, shape_with, unmasked};
use crate::arrays::{self, axes, sides};
use crate::{Any, raise};

/// Cells that all lie inside the grid.
pub(crate) struct Given {
    pub(crate) cells: Vec<Cell>,
    pub(crate) is_mask: bool,
}

/// One cell, many, a tuple with an array for each axis, or a mask.
pub(crate) fn given(value: &Any<'_>, shape: Shape) -> PyResult<Given> {
    let listed = |cells| Given { cells, is_mask: false };
    if let Some(cells) = plain_cells(value, shape)? {
        return Ok(listed(cells));
    } else if let Some(rows) = stacked_axes(value, shape)? {
        return cells_of_rows(&rows, shape).map(listed);
    }
    let mut rows = array(value)?;
    if let (0, Ok(items)) = (rows.ndim(), value.try_iter()) {
        rows = array(&value.py().get_type::<PyList>().call1((items,))?)?;
    }
    if is_mask(&rows, shape) {
        let mask = nonzero(&rows)?;
        shape.require_same(mask.shape()).map_err(raise)?;
        let mut cells = Vec::new();
        memory::reserve(&mut cells, mask.open_count()).map_err(raise)?;
        cells.extend(mask.open_cells());
        return Ok(Given { cells, is_mask: true });
    }
    cells_of_rows(&rows, shape).map(listed)
}

/// On a grid two cells wide, integers in the grid's shape are a list of cells.
pub(crate) fn is_mask(array: &Array<'_>, shape: Shape) -> bool {
    match array.dtype().kind() {
        b'b' => array.ndim() > 1,
        _ => array.shape() == sides(shape) && (shape.is_3d() || shape.cols() != 2),
    }
}

/// Tuples of integers are the usual case, and NumPy would take longer over them than a short search.
fn plain_cells(value: &Any<'_>, shape: Shape) -> PyResult<Option<Vec<Cell>>> {
    let plain = |value: &Any<'_>| {
        let tuple = value.cast::<PyTuple>().ok().filter(|tuple| tuple.len() == axes(shape))?;
        let mut place = [0; 3];
        for (at, item) in place[3 - axes(shape)..].iter_mut().zip(tuple) {
            // An array of one element might pass for an integer.
            let is_scalar =
                !item.is_instance_of::<PyTuple>() && item.cast::<PyUntypedArray>().is_err();
            *at = is_scalar.then(|| item.extract().ok())??;
        }
        Some(Cell::new_3d(place[0], place[1], place[2]))
    };
    let mut cells = Vec::new();
    if let Some(cell) = plain(value) {
        cells.push(cell);
    } else if value.is_instance_of::<PyTuple>() || value.is_instance_of::<PyList>() {
        for item in value.try_iter()? {
            let Some(cell) = plain(&item?) else { return Ok(None) };
            look_for_signals(value.py(), &cells)?;
            memory::push(&mut cells, cell).map_err(raise)?;
        }
    } else {
        return Ok(None);
    }
    cells.iter().try_for_each(|&cell| shape.require(cell).map(drop)).map_err(raise)?;
    Ok(Some(cells))
}

/// A tuple with an array for each axis, as `np.where` gives, becomes a row for each cell.
fn stacked_axes<'py>(value: &Any<'py>, shape: Shape) -> PyResult<Option<Array<'py>>> {
    let Ok(tuple) = value.cast::<PyTuple>() else { return Ok(None) };
    let is_array = |item: &Any<'_>| item.hasattr("__array__").unwrap_or(false);
    let is_index = |item: Any<'_>| is_array(&item) || item.extract::<i64>().is_ok();
    let has_axis = |item: Any<'_>| is_array(&item) && item.len().is_ok();
    if tuple.len() != axes(shape) || !tuple.iter().all(is_index) || !tuple.iter().any(has_axis) {
        return Ok(None);
    }
    let numpy = numpy(value.py())?;
    let indices = tuple.iter().map(|indices| unmasked(array(&indices)?, "cells"));
    let indices = PyTuple::new(value.py(), indices.collect::<PyResult<Vec<_>>>()?)?;
    let stacked =
        numpy.call_method1("stack", (numpy.call_method1("broadcast_arrays", indices)?, -1))?;
    array(&stacked.call_method1("reshape", (-1, tuple.len()))?).map(Some)
}

fn cells_of_rows(rows: &Array<'_>, shape: Shape) -> PyResult<Vec<Cell>> {
    let axes = axes(shape);
    let rows = &unmasked(rows.clone(), "cells")?;
    if rows.is_empty() {
        return Ok(Vec::new());
    } else if !b"iu".contains(&rows.dtype().kind()) {
        let found = rows.dtype();
        return Err(PyTypeError::new_err(format!("a cell is made of integers, not of {found}")));
    } else if rows.ndim() > 2 || rows.shape().last() != Some(&axes) {
        return Err(PyValueError::new_err(format!(
            "expected cells of {axes} integers or a {shape} mask, not the shape {:?}",
            rows.shape()
        )));
    }
    let mut cells = Vec::new();
    memory::reserve(&mut cells, rows.len() / axes).map_err(raise)?;
    for place in contiguous::<i64>(rows)?.as_slice()?.chunks(axes) {
        look_for_signals(rows.py(), &cells)?;
        if place.iter().any(|&at| usize::try_from(at).is_err()) {
            let message = format!("cell {place:?} is outside the {shape} grid");
            return Err(PyIndexError::new_err(message));
        }
        let layer = if shape.is_3d() { place[0] } else { 0 };
        let cell = Cell::new_3d(layer as usize, place[axes - 2] as usize, place[axes - 1] as usize);
        cells.push(shape.require(cell).map_err(raise)?);
    }
    Ok(cells)
}

/// Millions of cells take long enough to convert that Ctrl-C should not wait for them.
fn look_for_signals(py: Python<'_>, converted: &[Cell]) -> PyResult<()> {
    if (converted.len() + 1).is_multiple_of(1 << 16) { py.check_signals() } else { Ok(()) }
}

pub(crate) fn cells(value: &Any<'_>, shape: Shape) -> PyResult<Vec<Cell>> {
    Ok(given(value, shape)?.cells)
}

/// As [`cells`], but a mask's walls are left out.
pub(crate) fn open_cells(value: &Any<'_>, grid: &Grid) -> PyResult<Vec<Cell>> {
    let Given { mut cells, is_mask } = given(value, grid.shape())?;
    cells.retain(|&cell| !is_mask || grid.is_open(cell));
    Ok(cells)
}

pub(crate) fn cell(value: &Any<'_>, shape: Shape) -> PyResult<Cell> {
    match cells(value, shape)?[..] {
        [cell] => Ok(cell),
        ref many => Err(PyValueError::new_err(format!("expected one cell, not {}", many.len()))),
    }
}

/// A list of pairs of cells, or an array of the shape (n, 2, axes).
pub(crate) fn pairs(value: &Any<'_>, shape: Shape) -> PyResult<Vec<(Cell, Cell)>> {
    let is_array = value.cast::<PyUntypedArray>().is_ok();
    let list =
        if is_array { value.clone() } else { value.py().get_type::<PyList>().call1((value,))? };
    let ends = array(&list)?;
    if !ends.is_empty() && ends.shape().get(1..) != Some(&[2, axes(shape)]) {
        return Err(PyValueError::new_err(format!(
            "expected a list of pairs of cells, not the shape {:?}",
            ends.shape()
        )));
    }
    let ends = cells_of_rows(&array(&ends.call_method1("reshape", (-1, axes(shape)))?)?, shape)?;
    memory::collect(ends.chunks_exact(2).map(|pair| (pair[0], pair[1]))).map_err(raise)
}

/// The cells of an array with these sides, a row for each. It may be larger than any grid.
#[pyfunction]
pub(crate) fn cells_in<'py>(sides: Vec<usize>, value: &Any<'py>) -> PyResult<Any<'py>> {
    let shape = shape_with(&sides)?;
    arrays::cells(value.py(), cells(value, shape)?, shape)
}
