//! Many units, each with its own goal.

use std::time::Duration;

use gridwave_bfs::{Cell, Shape};
use gridwave_fleet::{Error, Planner};
use gridwave_grid::raw::memory;
use pyo3::exceptions::{PyIndexError, PyTimeoutError, PyValueError};
use pyo3::prelude::*;

use crate::arguments::{self, cells, require_room_for, seed_of};
use crate::grid::Grid;
use crate::threads::{Shared, released};
use crate::{Any, Failure, arrays, raise};

impl Failure for Error {
    fn raise(self) -> PyErr {
        match self {
            Self::Search(error) => raise(error),
            Self::TimedOut => PyTimeoutError::new_err(self.to_string()),
            Self::NoSuchUnit { .. } => PyIndexError::new_err(self.to_string()),
            _ => PyValueError::new_err(self.to_string()),
        }
    }
}

#[pymethods]
impl Grid {
    /// A plan that takes each unit from its start to its goal with no collision, as an array of
    /// the shape (ticks + 1, units, 2); None if there is none.
    ///
    /// It raises TimeoutError if it cannot tell within `seconds`. It gives its first plan, which is
    /// the same for the same `seed`, or with `improve` the best that it finds in that time.
    #[pyo3(signature = (starts, goals, seconds=10.0, improve=false, seed=0))]
    #[pyo3(text_signature = "($self, starts, goals, seconds=10, improve=False, seed=0)")]
    fn plan<'py>(
        &self,
        starts: &Any<'py>,
        goals: &Any<'py>,
        seconds: f64,
        improve: bool,
        #[pyo3(from_py_with = seed_of)] seed: u64,
    ) -> PyResult<Option<Any<'py>>> {
        let (py, grid) = (starts.py(), self.now());
        let (starts, goals) = (cells(starts, grid.shape())?, cells(goals, grid.shape())?);
        require_room_for(starts.len() + goals.len())?;
        if seconds.is_nan() || seconds < 0.0 {
            return Err(PyValueError::new_err(format!("seconds must be 0 or more, not {seconds}")));
        }
        let limit = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
        let planner = Planner::new(starts, goals).time_limit(limit).improve(improve).seed(seed);
        let Some(plan) = released(py, || planner.plan(&grid))? else { return Ok(None) };
        let cells = (0..=plan.ticks()).flat_map(|tick| plan.cells(tick));
        let numbers = cells.flat_map(|cell| [cell.row as i64, cell.col as i64]);
        arrays::gathered(py, numbers, &[plan.ticks() + 1, plan.units(), 2]).map(Some)
    }

    /// Units that move a tick at a time, each towards its own goal, on their own copy of the grid.
    #[pyo3(signature = (starts, goals, seed=0))]
    fn fleet(
        &self,
        starts: &Any<'_>,
        goals: &Any<'_>,
        #[pyo3(from_py_with = seed_of)] seed: u64,
    ) -> PyResult<Fleet> {
        let (py, grid) = (starts.py(), self.now());
        let (starts, goals) = (cells(starts, grid.shape())?, cells(goals, grid.shape())?);
        let fleet = released(py, || gridwave_fleet::Fleet::new(&grid, starts, goals))?;
        Ok(Fleet { fleet: Shared::new(fleet.with_seed(seed)), shape: grid.shape() })
    }
}

/// Units that move a tick at a time. No two share a cell, swap cells or cross on two diagonals.
/// A unit is named by its number, `i`. After an error nothing has changed.
#[pyclass(frozen, module = "gridwave")]
pub(crate) struct Fleet {
    fleet: Shared<gridwave_fleet::Fleet>,
    shape: Shape,
}

impl Fleet {
    /// Ctrl-C waits for this, since no Python code may run while the fleet is locked.
    fn edit<T: Send>(
        &self,
        py: Python<'_>,
        edit: impl FnOnce(&mut gridwave_fleet::Fleet) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        py.detach(|| edit(&mut self.fleet.write())).map_err(Error::raise)
    }

    fn array<'py>(
        &self,
        py: Python<'py>,
        list: impl FnOnce(&gridwave_fleet::Fleet) -> &[Cell],
    ) -> PyResult<Any<'py>> {
        let cells = memory::collect(list(&self.fleet.read(py)).iter().copied()).map_err(raise)?;
        arrays::cells(py, cells, self.shape)
    }

    fn unit(&self, i: &Any<'_>) -> PyResult<usize> {
        arguments::index(i, "unit", self.__len__(i.py()))
    }
}

#[pymethods]
impl Fleet {
    /// Runs one tick, and gives every unit's cell.
    fn step<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        let cells = self.edit(py, |fleet| Ok(memory::collect(fleet.step()?.iter().copied())?))?;
        arrays::cells(py, cells, self.shape)
    }

    /// Every unit's cell, a row for each.
    #[getter]
    fn cells<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        self.array(py, gridwave_fleet::Fleet::cells)
    }

    /// Every unit's goal, a row for each.
    #[getter]
    fn goals<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        self.array(py, gridwave_fleet::Fleet::goals)
    }

    /// A copy of the grid as it is now.
    #[getter]
    fn grid(&self, py: Python<'_>) -> PyResult<Grid> {
        self.fleet.read(py).grid().try_clone().map(Grid::of).map_err(raise)
    }

    /// The memory that the ways to the goals take.
    #[getter]
    fn nbytes(&self, py: Python<'_>) -> usize {
        self.fleet.read(py).table_bytes()
    }

    /// Sends a unit to another goal, which it may share with others.
    fn set_goal(&self, i: &Any<'_>, cell: &Any<'_>) -> PyResult<()> {
        let (unit, goal) = (self.unit(i)?, arguments::cell(cell, self.shape)?);
        self.edit(i.py(), |fleet| fleet.set_goal(unit, goal))
    }

    /// Adds a unit after the others, and gives its number.
    fn add(&self, py: Python<'_>, start: &Any<'_>, goal: &Any<'_>) -> PyResult<usize> {
        let (start, goal) =
            (arguments::cell(start, self.shape)?, arguments::cell(goal, self.shape)?);
        self.edit(py, |fleet| fleet.add(start, goal))
    }

    /// Removes a unit. As in a list, the number of each later unit falls by one.
    fn remove(&self, i: &Any<'_>) -> PyResult<()> {
        let unit = self.unit(i)?;
        self.edit(i.py(), |fleet| fleet.remove(unit))
    }

    /// Opens cells, or makes them walls. A cell that a unit stands on or heads for cannot be shut.
    /// A unit that is cut off from its goal waits until there is a way.
    fn set_open(&self, cell: &Any<'_>, open: &Any<'_>) -> PyResult<()> {
        let (cells, open) = (cells(cell, self.shape)?, open.is_truthy()?);
        self.edit(cell.py(), |fleet| fleet.set_open(cells, open))
    }

    fn __len__(&self, py: Python<'_>) -> usize {
        self.fleet.read(py).len()
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        format!("<Fleet {}, {} units>", self.shape, self.__len__(py))
    }
}
