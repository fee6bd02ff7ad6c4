//! Numbers, alone and in arrays.

use std::fmt::Display;

use gridwave_bfs::{Cell, Grid, Shape};
use gridwave_grid::raw::memory;
use numpy::{Element, PyArrayDescrMethods, PyReadonlyArrayDyn, PyUntypedArrayMethods};
use pyo3::exceptions::{PyIndexError, PyTypeError, PyValueError};
use pyo3::prelude::*;

use super::{Array, contiguous, hidden, numbers, numpy, require_sides};
use crate::arrays::{name_of, sides};
use crate::threads::released;
use crate::{Any, raise};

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

/// A seed, which may take 64 bits.
pub(crate) fn seed_of(value: &Any<'_>) -> PyResult<u64> {
    value.extract().or_else(|_| whole(value, "seed").map(u64::from))
}

/// The number of one of `count` things. A negative one does not wrap round.
pub(crate) fn index(value: &Any<'_>, noun: &str, count: usize) -> PyResult<usize> {
    match value.extract() {
        Ok(index) if index < count => Ok(index),
        Err(error) if error.is_instance_of::<PyTypeError>(value.py()) => Err(error),
        _ => Err(PyIndexError::new_err(format!("there is no {noun} {value} among {count}"))),
    }
}

fn exact(number: f64) -> Option<u32> {
    Some(number as u32).filter(|&whole| f64::from(whole) == number)
}

/// An array with these sides, with NaN for each masked value.
pub(crate) fn reals<'py>(
    value: &Any<'py>,
    name: &str,
    sides: &[usize],
) -> PyResult<PyReadonlyArrayDyn<'py, f64>> {
    let array = numbers(value, name, b"biuf")?;
    require_sides(&array, name, sides)?;
    let reals = contiguous::<f64>(&array)?;
    let Some(hidden) = hidden(&array)? else { return Ok(reals) };
    contiguous(&numpy(value.py())?.call_method1("where", (hidden, f64::NAN, reals.as_any()))?)
}

/// An array with these sides, of numbers that [`whole`] would take.
pub(crate) fn wholes(value: &Any<'_>, name: &str, sides: &[usize]) -> PyResult<Vec<u32>> {
    let reals = reals(value, name, sides)?;
    let reals = reals.as_slice()?;
    if let Some(bad) = reals.iter().find(|&&number| exact(number).is_none()) {
        let message = format!("{name} must be whole numbers from 0 to {}, not {bad}", u32::MAX);
        return Err(PyValueError::new_err(message));
    }
    memory::collect(reals.iter().map(|&number| number as u32)).map_err(raise)
}

/// The grid with a cost for each cell. A masked cost makes a wall, and a wall's cost may be anything.
pub(crate) fn with_costs(mut grid: Grid, value: &Any<'_>) -> PyResult<Grid> {
    let shape = grid.shape();
    let array = numbers(value, "costs", b"biuf")?;
    require_sides(&array, "costs", &sides(shape))?;
    if let Some(hidden) = hidden(&array)? {
        let walls = super::nonzero(&hidden)?;
        walls.open_cells().try_for_each(|cell| grid.set_open(cell, false)).map_err(raise)?;
    }
    // A wide unit pays for cells on which its top left corner cannot stand.
    let under = (grid.agent() > 1).then(|| grid.map_under()).transpose().map_err(raise)?;
    let map = under.as_ref().unwrap_or(&grid);
    // The usual types are read where they lie: a copy as floats would take as long as a search.
    let (costs, first_bad) = match (array.dtype().kind(), array.dtype().itemsize()) {
        (b'u', 1) => costs_of(map, &array, |cost: u8| Some(cost.into()))?,
        (b'u', 2 | 4) => costs_of(map, &array, |cost: u32| Some(cost))?,
        (b'i', 1..=4) => costs_of(map, &array, |cost: i32| cost.try_into().ok())?,
        (b'i', _) => costs_of(map, &array, |cost: i64| cost.try_into().ok())?,
        _ => costs_of(map, &array, exact)?,
    };
    if let Some(index) = first_bad {
        return Err(bad_cost(shape.cell(index), shape, array.call_method1("item", (index,))?));
    }
    released(value.py(), || grid.with_costs(costs))
}

/// The costs, with 1 for each that is not valid, and the index of the first open cell with such a cost.
fn costs_of<T: Element + Copy>(
    grid: &Grid,
    array: &Array<'_>,
    valid: impl Fn(T) -> Option<u32>,
) -> PyResult<(Vec<u32>, Option<usize>)> {
    let values = contiguous::<T>(array)?;
    let values = values.as_slice()?;
    let mut are_all_valid = true;
    let costs = values.iter().map(|&value| {
        are_all_valid &= valid(value).is_some();
        valid(value).unwrap_or(1)
    });
    let costs = memory::collect(costs).map_err(raise)?;
    let mut open = grid.open_cells().map(|cell| grid.shape().index(cell));
    let first_bad = if are_all_valid { None } else { open.find(|&at| valid(values[at]).is_none()) };
    Ok((costs, first_bad))
}

/// Each cell with its cost, from one cost for all or one for each.
pub(crate) fn costs_for(
    cells: Vec<Cell>,
    value: &Any<'_>,
    shape: Shape,
) -> PyResult<Vec<(Cell, u32)>> {
    let costs = match value.extract::<f64>() {
        Ok(cost) => memory::filled(cells.len(), cost),
        Err(_) => {
            memory::collect(reals(value, "cost", &[cells.len()])?.as_slice()?.iter().copied())
        }
    };
    let costs = costs.map_err(raise)?;
    let pairs = cells.iter().copied().zip(costs.iter().copied());
    if let Some((cell, cost)) = pairs.clone().find(|&(_, cost)| exact(cost).is_none()) {
        return Err(bad_cost(cell, shape, cost));
    }
    memory::collect(pairs.map(|(cell, cost)| (cell, cost as u32))).map_err(raise)
}

fn bad_cost(cell: Cell, shape: Shape, cost: impl Display) -> PyErr {
    PyValueError::new_err(format!(
        "the cost of cell {} must be a whole number from 0 to {}, not {cost}; a Surface takes \
         real-valued costs, and has walls where they are negative or not finite",
        name_of(cell, shape),
        u32::MAX,
    ))
}
