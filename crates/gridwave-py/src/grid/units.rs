//! A grid's distances in cells, and back.

use gridwave_bfs::UNREACHED;
use gridwave_grid::raw::memory;
use numpy::{PyArrayDescrMethods, PyUntypedArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::Grid;
use crate::arguments::{contiguous, hidden, numbers, reals};
use crate::{Any, Optional, arrays, raise};

#[pymethods]
impl Grid {
    /// The distance that stands for one cell: with `octile` 985, or 4109 in 3-D; else 1. A
    /// mover's costs with decimals multiply it.
    #[getter]
    pub(super) fn unit(&self) -> u32 {
        self.now().unit()
    }

    /// A distance or a tick in cells, as a float; or an array of them, as float64.
    ///
    /// UNREACHED and None become inf. The -1 of `safety` and `escape_each` stays -1, and a masked
    /// value becomes NaN.
    #[pyo3(signature = (distances))]
    fn to_cells<'py>(&self, py: Python<'py>, distances: Optional<'_, 'py>) -> PyResult<Any<'py>> {
        let grid = self.now();
        let Some(distances) = distances else {
            return Ok(grid.to_cells(UNREACHED).into_pyobject(py)?.into_any());
        };
        let array = numbers(distances, "distances", b"iu")?;
        let mut cells = Vec::new();
        memory::reserve(&mut cells, array.len()).map_err(raise)?;
        if array.dtype().is_equiv_to(&numpy::dtype::<u32>(py)) && hidden(&array)?.is_none() {
            let distances = contiguous::<u32>(&array)?;
            cells.extend(distances.as_slice()?.iter().map(|&distance| grid.to_cells(distance)));
        } else {
            for &value in reals(&array, "distances", array.shape())?.as_slice()? {
                if value < -1.0 || value > UNREACHED.into() {
                    return Err(PyValueError::new_err(format!("{value} is not a grid's distance")));
                }
                cells.push(if value >= 0.0 { grid.to_cells(value as u32) } else { value });
            }
        }
        number_or_array(arrays::shaped(py, cells, array.shape())?)
    }

    /// The distance that stands for a length in cells, rounded down; or an array of them, as uint32.
    /// Use it for `max`, `starts`, a fire's ticks, and the cost of a portal or a rule.
    #[pyo3(name = "from_cells")]
    fn distances_of<'py>(&self, cells: &Any<'py>) -> PyResult<Any<'py>> {
        let grid = self.now();
        let array = numbers(cells, "cells", b"iuf")?;
        let mut distances = Vec::new();
        memory::reserve(&mut distances, array.len()).map_err(raise)?;
        for &length in reals(&array, "cells", array.shape())?.as_slice()? {
            distances.push(grid.from_cells(length).map_err(raise)?);
        }
        number_or_array(arrays::shaped(cells.py(), distances, array.shape())?)
    }
}

fn number_or_array(array: Any<'_>) -> PyResult<Any<'_>> {
    if array.getattr("ndim")?.eq(0)? { array.call_method0("item") } else { Ok(array) }
}
