//! Rust values to Python ones. An array takes over its vector, with no copy.

use gridwave_bfs::{Cell, Shape};
use numpy::{Element, IntoPyArray, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::Any;

pub(crate) fn sides(shape: Shape) -> Vec<usize> {
    [shape.layers(), shape.rows(), shape.cols()][usize::from(!shape.is_3d())..].into()
}

pub(crate) fn coordinates(shape: Shape, cell: Cell) -> impl ExactSizeIterator<Item = i64> {
    [cell.layer, cell.row, cell.col]
        .map(|at| at as i64)
        .into_iter()
        .skip(usize::from(!shape.is_3d()))
}

pub(crate) fn shaped<'py, T: Element>(
    py: Python<'py>,
    values: Vec<T>,
    sides: &[usize],
) -> PyResult<Any<'py>> {
    Ok(values.into_pyarray(py).reshape(sides)?.into_any())
}

/// A value for each cell.
pub(crate) fn map<T: Element>(py: Python<'_>, values: Vec<T>, shape: Shape) -> PyResult<Any<'_>> {
    shaped(py, values, &sides(shape))
}

/// A row for each cell.
pub(crate) fn cells(
    py: Python<'_>,
    cells: impl IntoIterator<Item = Cell>,
    shape: Shape,
) -> PyResult<Any<'_>> {
    let (values, axes): (Vec<i64>, _) =
        (cells.into_iter().flat_map(|cell| coordinates(shape, cell)).collect(), sides(shape).len());
    let rows = values.len() / axes;
    shaped(py, values, &[rows, axes])
}

pub(crate) fn tuple(
    py: Python<'_>,
    cell: Option<Cell>,
    shape: Shape,
) -> PyResult<Option<Bound<'_, PyTuple>>> {
    cell.map(|cell| PyTuple::new(py, coordinates(shape, cell))).transpose()
}

/// True on each of `cells`.
pub(crate) fn mask(cells: impl Iterator<Item = Cell>, shape: Shape) -> Vec<bool> {
    let mut mask = vec![false; shape.cell_count()];
    cells.for_each(|cell| mask[shape.index(cell)] = true);
    mask
}
