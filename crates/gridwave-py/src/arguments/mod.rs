//! Python values to Rust ones.

mod arrays;
mod cells;
mod numbers;

use gridwave_bfs::{Cell, Error, Grid, Move, Moves, Search, UNREACHED};
use gridwave_grid::raw::memory;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyString;

pub(crate) use self::arrays::{
    Array, array, contiguous, flags, hidden, nonzero, numbers, numpy, require_sides, shape_of,
    shape_with, unmasked,
};
pub(crate) use self::cells::{Given, cell, cells, cells_in, given, is_mask, open_cells, pairs};
pub(crate) use self::numbers::{costs_for, index, reals, seed_of, whole, wholes, with_costs};
use crate::arrays::name_of;
use crate::{Any, Optional, raise};

pub(crate) fn moves(value: &Any<'_>) -> PyResult<Moves> {
    if value.is_instance_of::<PyString>() || value.extract::<i64>().is_ok() {
        return value.str()?.to_cow()?.parse().map_err(raise);
    }
    let step = |offset: &Vec<i32>| match offset[..] {
        [rows, cols] => Some(Move::new(rows, cols)),
        [layers, rows, cols] => Some(Move::new_3d(layers, rows, cols)),
        _ => None,
    };
    let offsets = value.extract::<Vec<Vec<i32>>>().ok();
    let steps: Option<Vec<Move>> = offsets.and_then(|offsets| offsets.iter().map(step).collect());
    steps.map(Moves::custom).ok_or_else(|| {
        PyTypeError::new_err("moves is a name, or a list of offsets of 2 or 3 integers")
    })
}

/// Each cell with its value, or else with 0.
pub(crate) fn valued(
    cells: Vec<Cell>,
    values: Optional<'_, '_>,
    name: &str,
) -> PyResult<Vec<(Cell, u32)>> {
    let values = values.map(|values| wholes(values, name, &[cells.len()])).transpose()?;
    let values = values.into_iter().flatten().chain(std::iter::repeat(0));
    memory::collect(cells.into_iter().zip(values)).map_err(raise)
}

/// Leaves out the sources on walls. If all are, their mask is most likely upside down, so they stay
/// for the search to refuse.
pub(crate) fn without_walls<T>(sources: &mut Vec<(Cell, T)>, grid: &Grid) {
    if sources.iter().any(|&(cell, _)| grid.is_open(cell)) {
        sources.retain(|&(cell, _)| grid.is_open(cell));
    }
}

/// The arguments that most searches share.
pub(crate) struct Question {
    pub(crate) sources: Vec<(Cell, u32)>,
    pub(crate) max: Option<u32>,
    pub(crate) blocked: Vec<Cell>,
}

impl Question {
    /// Leaves the walls out of a mask of sources.
    pub(crate) fn new(
        grid: &Grid,
        sources: &Any<'_>,
        max: Optional<'_, '_>,
        starts: Optional<'_, '_>,
        blocked: Optional<'_, '_>,
    ) -> PyResult<Self> {
        let Given { cells, is_mask } = given(sources, grid.shape())?;
        let mut question = Self::numbered(grid, cells, max, starts, blocked)?;
        if is_mask {
            without_walls(&mut question.sources, grid);
        }
        Ok(question)
    }

    /// Keeps every source, for a result that names them by number.
    pub(crate) fn numbered(
        grid: &Grid,
        sources: Vec<Cell>,
        max: Optional<'_, '_>,
        starts: Optional<'_, '_>,
        blocked: Optional<'_, '_>,
    ) -> PyResult<Self> {
        Ok(Self {
            sources: valued(sources, starts, "starts")?,
            max: max.map(|max| whole(max, "max")).transpose()?,
            blocked: blocked.map_or(Ok(Vec::new()), |blocked| cells(blocked, grid.shape()))?,
        })
    }

    pub(crate) fn search(&self) -> PyResult<Search> {
        require_room_for(self.sources.len() + self.blocked.len())?;
        let add = |search: Search, &(cell, start): &(Cell, u32)| search.source(cell, start);
        let search = self.sources.iter().fold(Search::default(), add).blocked(&self.blocked);
        Ok(self.max.into_iter().fold(search, Search::max))
    }
}

/// Fails now where a builder, which cannot fail, would run out of memory on so many cells.
pub(crate) fn require_room_for(cells: usize) -> PyResult<()> {
    // A growing list doubles, and holds its old self while it does.
    memory::require_room(cells, 3 * size_of::<(Cell, u32)>()).map_err(raise)
}

/// The error of a search from its sources. If it overflowed, it names the first cell that did.
pub(crate) fn explain(error: Error, search: &Search, grid: &Grid) -> PyErr {
    let cell = matches!(error, Error::Overflow).then(|| search.first_overflow(grid)).flatten();
    let Some(cell) = cell else { return raise(error) };
    PyValueError::new_err(format!(
        "overflow: the distance of cell {} would pass the limit of {}; a Surface has no such limit",
        name_of(cell, grid.shape()),
        UNREACHED - 1
    ))
}
