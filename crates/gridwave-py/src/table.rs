use gridwave_bfs::{Cell, Grid, Shape};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arguments::{self, cells, released};
use crate::threads::interruptible;
use crate::{Any, arrays};

/// The way from every cell to each of many goals, in 1 or 2 bits for each cell and goal.
/// A goal is named by its number, `i`. An answer is None where the goal cannot be reached.
#[pyclass(module = "gridwave")]
pub(crate) struct Table {
    table: gridwave_bfs::Table,
    shape: Shape,
}

impl Table {
    pub(crate) fn empty(py: Python<'_>, grid: &Grid) -> PyResult<Self> {
        Ok(Self {
            table: released(py, || gridwave_bfs::Table::new(grid, Vec::<Cell>::new()))?,
            shape: grid.shape(),
        })
    }

    fn question(&self, i: &Any<'_>, cell: &Any<'_>) -> PyResult<(usize, Cell)> {
        let (count, number) =
            (self.__len__(), i.py().import("operator")?.call_method1("index", (i,))?);
        let goal = number.extract().ok().filter(|&goal| goal < count);
        Ok((
            goal.ok_or_else(|| {
                PyIndexError::new_err(format!("there is no goal {i} among {count}"))
            })?,
            arguments::cell(cell, self.shape)?,
        ))
    }
}

#[pymethods]
impl Table {
    /// Adds goals after those that there are. After an error or Ctrl-C, the table is as it was.
    #[pyo3(signature = (goals, threads=None))]
    pub(crate) fn add_goals(
        &mut self,
        py: Python<'_>,
        goals: &Any<'_>,
        threads: Option<&Any<'_>>,
    ) -> PyResult<()> {
        let goals = cells(goals, self.shape)?;
        interruptible(py, threads, |progress| self.table.add_goals_with_progress(goals, progress))
    }

    /// The goals, a row for each.
    #[getter]
    fn goals<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        arrays::cells(py, self.table.goals().iter().copied(), self.shape)
    }

    /// The memory that the table holds.
    #[getter]
    fn nbytes(&self) -> usize {
        self.table.bytes()
    }

    /// The first neighbour that is nearer to the goal; None on the goal itself.
    fn next_step<'py>(
        &self,
        py: Python<'py>,
        i: &Any<'py>,
        cell: &Any<'py>,
    ) -> PyResult<Option<Bound<'py, PyTuple>>> {
        let (goal, cell) = self.question(i, cell)?;
        arrays::tuple(py, self.table.next_step(goal, cell), self.shape)
    }

    /// -1 if the neighbour is nearer to the goal, 0 if as near, and 1 if farther.
    fn compare(&self, i: &Any<'_>, cell: &Any<'_>, neighbour: &Any<'_>) -> PyResult<Option<i8>> {
        let (goal, cell) = self.question(i, cell)?;
        Ok(self
            .table
            .compare(goal, cell, arguments::cell(neighbour, self.shape)?)
            .map(|order| order as i8))
    }

    /// The exact distance to the goal.
    fn distance(&self, i: &Any<'_>, cell: &Any<'_>) -> PyResult<Option<u32>> {
        self.question(i, cell).map(|(goal, cell)| self.table.distance(goal, cell))
    }

    /// A shortest path to the goal, with both ends.
    fn path<'py>(
        &self,
        py: Python<'py>,
        i: &Any<'py>,
        cell: &Any<'py>,
    ) -> PyResult<Option<Any<'py>>> {
        let (goal, cell) = self.question(i, cell)?;
        self.table
            .path(goal, cell)
            .map(|path| arrays::cells(py, path.into_cells(), self.shape))
            .transpose()
    }

    fn __len__(&self) -> usize {
        self.table.goals().len()
    }

    fn __repr__(&self) -> String {
        format!("<Table {}, {} goals, {} bytes>", self.shape, self.__len__(), self.nbytes())
    }
}
