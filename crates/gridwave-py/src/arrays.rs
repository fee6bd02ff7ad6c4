//! Rust values to Python ones. An array takes over its vector, with no copy.

use gridwave_bfs::{Cell, Moves, Shape};
use gridwave_grid::raw::{WORD, memory};
use numpy::ndarray::ArrayD;
use numpy::{Element, IntoPyArray};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use crate::{Any, raise};

pub(crate) fn axes(shape: Shape) -> usize {
    2 + usize::from(shape.is_3d())
}

pub(crate) fn sides(shape: Shape) -> Vec<usize> {
    [shape.layers(), shape.rows(), shape.cols()][3 - axes(shape)..].into()
}

pub(crate) fn coordinates(shape: Shape, cell: Cell) -> impl ExactSizeIterator<Item = i64> {
    [cell.layer, cell.row, cell.col].map(|at| at as i64).into_iter().skip(3 - axes(shape))
}

/// A cell as messages write it.
pub(crate) fn name_of(cell: Cell, shape: Shape) -> String {
    if shape.is_3d() { format!("{cell:#}") } else { cell.to_string() }
}

pub(crate) fn shaped<'py, T: Element>(
    py: Python<'py>,
    values: Vec<T>,
    sides: &[usize],
) -> PyResult<Any<'py>> {
    let array = ArrayD::from_shape_vec(sides, values);
    Ok(array.map_err(|error| PyValueError::new_err(error.to_string()))?.into_pyarray(py).into_any())
}

/// As [`shaped`], for values that are yet to be gathered.
pub(crate) fn gathered<'py, T: Element>(
    py: Python<'py>,
    values: impl IntoIterator<Item = T>,
    sides: &[usize],
) -> PyResult<Any<'py>> {
    let mut all = Vec::new();
    memory::reserve(&mut all, sides.iter().product()).map_err(raise)?;
    values.into_iter().for_each(|value| all.push(value));
    shaped(py, all, sides)
}

/// A value for each cell.
pub(crate) fn map<T: Element>(py: Python<'_>, values: Vec<T>, shape: Shape) -> PyResult<Any<'_>> {
    shaped(py, values, &sides(shape))
}

/// As [`map`], for values that stay where they are.
pub(crate) fn copy<'py, T: Element + Copy>(
    py: Python<'py>,
    values: &[T],
    shape: Shape,
) -> PyResult<Any<'py>> {
    map(py, memory::collect(values.iter().copied()).map_err(raise)?, shape)
}

/// A row for each cell.
pub(crate) fn cells(
    py: Python<'_>,
    cells: impl IntoIterator<Item = Cell>,
    shape: Shape,
) -> PyResult<Any<'_>> {
    let cells = cells.into_iter();
    let values = if shape.is_3d() {
        let rows = cells.map(|cell| [cell.layer as i64, cell.row as i64, cell.col as i64]);
        memory::collect(rows).map(Vec::into_flattened)
    } else {
        memory::collect(cells.map(|cell| [cell.row as i64, cell.col as i64]))
            .map(Vec::into_flattened)
    };
    let values = values.map_err(raise)?;
    let rows = values.len() / axes(shape);
    shaped(py, values, &[rows, axes(shape)])
}

/// An array of the shape (n, 2, axes).
pub(crate) fn pairs(
    py: Python<'_>,
    pairs: impl Iterator<Item = (Cell, Cell)>,
    shape: Shape,
) -> PyResult<Any<'_>> {
    cells(py, pairs.flat_map(|(a, b)| [a, b]), shape)?.call_method1("reshape", (-1, 2, axes(shape)))
}

/// The cells of a list in which each has a value, and those values.
pub(crate) fn unzipped<'py, T: Element + Copy>(
    py: Python<'py>,
    valued: &[(Cell, T)],
    shape: Shape,
) -> PyResult<(Any<'py>, Any<'py>)> {
    Ok((
        cells(py, valued.iter().map(|&(cell, _)| cell), shape)?,
        gathered(py, valued.iter().map(|&(_, value)| value), &[valued.len()])?,
    ))
}

pub(crate) fn tuple(
    py: Python<'_>,
    cell: Option<Cell>,
    shape: Shape,
) -> PyResult<Option<Bound<'_, PyTuple>>> {
    cell.map(|cell| PyTuple::new(py, coordinates(shape, cell))).transpose()
}

/// True for each bit of a grid's or a set's words.
pub(crate) fn mask<'py>(py: Python<'py>, words: &[usize], shape: Shape) -> PyResult<Any<'py>> {
    let mut mask = memory::zeroed::<bool>(shape.cell_count()).map_err(raise)?;
    let stretches = mask.chunks_mut(shape.cols()).flat_map(|row| row.chunks_mut(WORD));
    for (stretch, &word) in stretches.zip(words).filter(|(_, word)| **word != 0) {
        stretch.iter_mut().enumerate().for_each(|(bit, cell)| *cell = word >> bit & 1 != 0);
    }
    map(py, mask, shape)
}

/// A row for each move.
pub(crate) fn offsets<'py>(py: Python<'py>, moves: &Moves, shape: Shape) -> PyResult<Any<'py>> {
    let moves = moves.as_slice();
    let offsets = moves.iter().flat_map(|step| {
        [step.layers(), step.rows(), step.cols()].map(i64::from).into_iter().skip(3 - axes(shape))
    });
    gathered(py, offsets, &[moves.len(), axes(shape)])
}

/// The argument that stands for these moves: their name, or else a list of offsets.
pub(crate) fn moves<'py>(py: Python<'py>, moves: &Moves, shape: Shape) -> PyResult<Any<'py>> {
    match moves.to_string().as_str() {
        "custom" => offsets(py, moves, shape)?.call_method0("tolist"),
        name => Ok(PyString::new(py, name).into_any()),
    }
}

/// The next cell for every cell, along one more axis. A cell with no step holds itself.
pub(crate) fn next_steps(
    py: Python<'_>,
    shape: Shape,
    next_step: impl Fn(Cell) -> Option<Cell>,
) -> PyResult<Any<'_>> {
    let next = shape.cells().flat_map(|cell| coordinates(shape, next_step(cell).unwrap_or(cell)));
    gathered(py, next, &[sides(shape), vec![axes(shape)]].concat())
}
