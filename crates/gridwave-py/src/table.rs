//! The way from every cell to each of many goals.

use gridwave_bfs::{Cell, Shape, UNREACHED};
use gridwave_grid::raw::memory;
use numpy::PyUntypedArrayMethods;
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arguments::{self, Array, cells, contiguous, numbers, require_room_for, unmasked};
use crate::grid::Grid;
use crate::threads::{Shared, defer_signals, on_pool, with_scratch};
use crate::{Any, Optional, arrays, raise};

/// A pickle holds the grid and the goals, and a state with nothing but this version. The searches
/// run again when it is opened, so the table's packing may change.
const VERSION: u32 = 1;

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
    /// Goals are never removed, so a number that is valid stays so.
    fn question(&self, i: &Any<'_>, cell: &Any<'_>) -> PyResult<(usize, Cell)> {
        Ok((arguments::index(i, "goal", self.__len__(i.py()))?, arguments::cell(cell, self.shape)?))
    }

    /// The answer for each goal and cell, and the sides to which NumPy broadcasts the two.
    fn answers<T: Send>(
        &self,
        ids: &Any<'_>,
        cells: &Any<'_>,
        answer: impl Fn(&gridwave_bfs::Table, usize, Cell) -> T + Sync,
    ) -> PyResult<(Vec<T>, Vec<usize>)> {
        let (py, numpy) = (ids.py(), arguments::numpy(ids.py())?);
        let (ids, cells) = (integers(ids, "ids")?, self.coordinates(cells)?);
        let rows = &cells.shape()[..cells.ndim() - 1];
        let sides: Vec<usize> =
            numpy.call_method1("broadcast_shapes", (ids.shape(), rows))?.extract()?;
        // Copies, since another thread may write to the arrays once the GIL is released.
        let spread = |array: &Array<'_>, sides: &[usize]| {
            let array = contiguous::<i64>(&numpy.call_method1("broadcast_to", (array, sides))?)?;
            memory::collect(array.as_slice()?.iter().copied()).map_err(raise)
        };
        let (ids, cells) = (spread(&ids, &sides)?, spread(&cells, &[&sides[..], &[2]].concat())?);

        let count = self.__len__(py);
        if let Some(id) = ids.iter().find(|&&id| !(0..count as i64).contains(&id)) {
            return Err(PyIndexError::new_err(format!("there is no goal {id} among {count}")));
        }
        let answers = py.detach(|| {
            let (table, mut answers) = (self.table.read_released(), Vec::new());
            memory::reserve(&mut answers, ids.len())?;
            for (&id, &[row, col]) in ids.iter().zip(cells.as_chunks().0) {
                let cell = self.shape.require(Cell::new(row as usize, col as usize))?;
                answers.push(answer(&table, id as usize, cell));
            }
            Ok(answers)
        });
        Ok((answers.map_err(raise)?, sides))
    }

    /// An array with a row and a column along its last axis. It may have any other axes.
    fn coordinates<'py>(&self, value: &Any<'py>) -> PyResult<Array<'py>> {
        let is_index =
            value.is_instance_of::<PyTuple>() && arguments::cell(value, self.shape).is_err();
        match integers(value, "cells") {
            Ok(array) if !is_index && array.shape().last() == Some(&2) => Ok(array),
            _ => {
                arguments::array(&arrays::cells(value.py(), cells(value, self.shape)?, self.shape)?)
            }
        }
    }
}

/// An empty list has no kind of number of its own.
fn integers<'py>(value: &Any<'py>, name: &str) -> PyResult<Array<'py>> {
    let array = unmasked(arguments::array(value)?, name)?;
    if array.is_empty() { Ok(array) } else { numbers(&array, name, b"iu") }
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

    /// Replaces a goal. After an error the table is as it was.
    fn set_goal(&self, i: &Any<'_>, cell: &Any<'_>) -> PyResult<()> {
        let (goal, cell) = self.question(i, cell)?;
        with_scratch(i.py(), |scratch| {
            // A signal's handler could wait for the lock for ever.
            defer_signals();
            self.table.write().set_goal_with(goal, cell, scratch)
        })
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

    /// The distance from each of `cells` to the goal with the number in `ids`, as uint32, with
    /// UNREACHED where there is none. The two are broadcast, so one goal may serve many cells.
    fn distances<'py>(&self, ids: &Any<'py>, cells: &Any<'py>) -> PyResult<Any<'py>> {
        let (distances, sides) = self.answers(ids, cells, |table, goal, cell| {
            table.distance(goal, cell).unwrap_or(UNREACHED)
        })?;
        arrays::shaped(ids.py(), distances, &sides)
    }

    /// The next cell from each of `cells`, which are taken as by `distances`. A cell with no step
    /// gives itself.
    fn next_steps<'py>(&self, ids: &Any<'py>, cells: &Any<'py>) -> PyResult<Any<'py>> {
        let (steps, sides) = self.answers(ids, cells, |table, goal, cell| {
            let next = table.next_step(goal, cell).unwrap_or(cell);
            [next.row as i64, next.col as i64]
        })?;
        arrays::shaped(ids.py(), steps.into_flattened(), &[sides, vec![2]].concat())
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

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        let grid = self.table.read(py).grid().try_clone().map_err(raise)?;
        let make = Bound::new(py, Grid::of(grid))?.getattr("table")?;
        Ok((make, (self.goals(py)?,), (VERSION,)).into_pyobject(py)?.into_any())
    }

    fn __setstate__(&self, state: &Any<'_>) -> PyResult<()> {
        match state.get_item(0)?.extract()? {
            VERSION => Ok(()),
            _ => Err(PyValueError::new_err("this Table was pickled by a later gridwave")),
        }
    }

    fn __len__(&self, py: Python<'_>) -> usize {
        self.table.read(py).goals().len()
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        format!("<Table {}, {} goals, {} bytes>", self.shape, self.__len__(py), self.nbytes(py))
    }
}
