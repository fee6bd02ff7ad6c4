//! The way from every cell to each of many goals.

use gridwave_bfs::{Cell, Shape};
use gridwave_grid::raw::memory;
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arguments::{self, cells, require_room_for};
use crate::grid::Grid;
use crate::threads::{Shared, on_pool};
use crate::{Any, Optional, arrays, raise};

/// The way from every cell to each of many goals, in far less memory than a distance map for each.
/// A goal is named by its number, `i`. An answer is None where the goal cannot be reached.
#[pyclass(frozen, module = "gridwave")]
pub(crate) struct Table {
    table: Shared<gridwave_bfs::Table>,
    shape: Shape,
}

#[pymethods]
impl Grid {
    /// The way to each of many goals, built on `threads` threads or on all cores.
    #[pyo3(signature = (goals, threads=None))]
    fn table(&self, py: Python<'_>, goals: &Any<'_>, threads: Optional<'_, '_>) -> PyResult<Table> {
        let grid = self.now();
        let goals = cells(goals, grid.shape())?;
        require_room_for(goals.len())?;
        let table = on_pool(py, threads, |progress| {
            let mut table = gridwave_bfs::Table::new(&grid, Vec::<Cell>::new())?;
            table.add_goals_with_progress(goals, progress).map(|()| table)
        })?;
        Ok(Table { table: Shared::new(table), shape: grid.shape() })
    }
}

impl Table {
    /// Goals are only ever added, so a number that is valid stays so.
    fn question(&self, i: &Any<'_>, cell: &Any<'_>) -> PyResult<(usize, Cell)> {
        let count = self.__len__(i.py());
        let number = i.py().import("operator")?.call_method1("index", (i,))?;
        let Some(goal) = number.extract().ok().filter(|&goal| goal < count) else {
            return Err(PyIndexError::new_err(format!("there is no goal {i} among {count}")));
        };
        Ok((goal, arguments::cell(cell, self.shape)?))
    }
}

#[pymethods]
impl Table {
    /// Adds goals after those that there are. After an error or Ctrl-C, the table is as it was.
    #[pyo3(signature = (goals, threads=None))]
    fn add_goals(
        &self,
        py: Python<'_>,
        goals: &Any<'_>,
        threads: Optional<'_, '_>,
    ) -> PyResult<()> {
        let goals = cells(goals, self.shape)?;
        require_room_for(goals.len())?;
        on_pool(py, threads, |progress| self.table.write().add_goals_with_progress(goals, progress))
    }

    /// The goals, a row for each.
    #[getter]
    fn goals<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        let goals = memory::collect(self.table.read(py).goals().iter().copied()).map_err(raise)?;
        arrays::cells(py, goals, self.shape)
    }

    /// The memory that the table holds.
    #[getter]
    fn nbytes(&self, py: Python<'_>) -> usize {
        self.table.read(py).bytes()
    }

    /// The first neighbour that is nearer to the goal; None on the goal itself.
    fn next_step<'py>(
        &self,
        py: Python<'py>,
        i: &Any<'py>,
        cell: &Any<'py>,
    ) -> PyResult<Option<Bound<'py, PyTuple>>> {
        let (goal, cell) = self.question(i, cell)?;
        let next = self.table.read(py).next_step(goal, cell);
        arrays::tuple(py, next, self.shape)
    }

    /// -1 if the neighbour is nearer to the goal, 0 if as near, and 1 if farther.
    fn compare(&self, i: &Any<'_>, cell: &Any<'_>, neighbour: &Any<'_>) -> PyResult<Option<i8>> {
        let (goal, cell) = self.question(i, cell)?;
        let neighbour = arguments::cell(neighbour, self.shape)?;
        Ok(self.table.read(i.py()).compare(goal, cell, neighbour).map(|order| order as i8))
    }

    /// The exact distance to the goal.
    fn distance(&self, i: &Any<'_>, cell: &Any<'_>) -> PyResult<Option<u32>> {
        self.question(i, cell).map(|(goal, cell)| self.table.read(i.py()).distance(goal, cell))
    }

    /// A shortest path to the goal, with both ends.
    fn path<'py>(
        &self,
        py: Python<'py>,
        i: &Any<'py>,
        cell: &Any<'py>,
    ) -> PyResult<Option<Any<'py>>> {
        let (goal, cell) = self.question(i, cell)?;
        let path = self.table.read(py).path(goal, cell);
        path.map(|path| arrays::cells(py, path.into_cells(), self.shape)).transpose()
    }

    fn __len__(&self, py: Python<'_>) -> usize {
        self.table.read(py).goals().len()
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        format!("<Table {}, {} goals, {} bytes>", self.shape, self.__len__(py), self.nbytes(py))
    }
}
