//! Flow fields.

use std::sync::Arc;

use gridwave_bfs::Shape;
use gridwave_grid::raw::memory;
use gridwave_io::Scene;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyTuple, PyType};

use crate::arguments::{self, Question};
use crate::grid::Grid;
use crate::picture::{Look, draw};
use crate::threads::{released, with_scratch};
use crate::{Any, Optional, arrays, raise};

/// A flow field: from every cell, the next step.
#[pyclass(frozen, module = "gridwave")]
pub(crate) struct Flow {
    flow: gridwave_bfs::Flow,
    grid: Arc<gridwave_bfs::Grid>,
    question: Question,
    flees: bool,
    within: Option<u32>,
}

#[pymethods]
impl Grid {
    /// The flow that leads every cell to its nearest goal.
    ///
    /// With `within` it ends at most so many moves from a goal, walls aside, and a goal may be a
    /// wall or blocked.
    #[pyo3(signature = (goals, max=None, *, starts=None, blocked=None, within=None))]
    fn flow(
        &self,
        goals: &Any<'_>,
        max: Optional<'_, '_>,
        starts: Optional<'_, '_>,
        blocked: Optional<'_, '_>,
        within: Optional<'_, '_>,
    ) -> PyResult<Flow> {
        let within = within.map(|moves| arguments::whole(moves, "within")).transpose()?;
        Flow::new(self, goals, max, starts, blocked, false, within)
    }

    /// The flow that leads away from the threats, and past dead ends.
    #[pyo3(signature = (threats, max=None, *, blocked=None))]
    fn flee(
        &self,
        threats: &Any<'_>,
        max: Optional<'_, '_>,
        blocked: Optional<'_, '_>,
    ) -> PyResult<Flow> {
        Flow::new(self, threats, max, None, blocked, true, None)
    }
}

impl Flow {
    fn new(
        grid: &Grid,
        sources: &Any<'_>,
        max: Optional<'_, '_>,
        starts: Optional<'_, '_>,
        blocked: Optional<'_, '_>,
        flees: bool,
        within: Option<u32>,
    ) -> PyResult<Self> {
        let grid = grid.now();
        let question = if within.is_some() {
            let goals = arguments::cells(sources, grid.shape())?;
            Question::numbered(&grid, goals, max, starts, blocked)?
        } else {
            Question::new(&grid, sources, max, starts, blocked)?
        };
        let search = question.search()?;
        let mut flow = gridwave_bfs::Flow::default();
        with_scratch(sources.py(), |scratch| match within {
            Some(moves) => search.flow_within_into(&grid, moves, scratch, &mut flow),
            None if flees => search.flee_into(&grid, scratch, &mut flow),
            None => search.flow_into(&grid, scratch, &mut flow),
        })?;
        Ok(Self { flow, grid, question, flees, within })
    }

    fn size(&self) -> Shape {
        self.grid.shape()
    }
}

/// The methods that do not depend on the type of the distances, for a class with a `flow` and a `size`.
macro_rules! walking_methods {
    ($Class:ident) => {
        #[pymethods]
        impl $Class {
            /// Where to step from a cell; None at the end of the walk, or where there is none.
            fn next_step<'py>(&self, cell: &Any<'py>) -> PyResult<Option<Bound<'py, PyTuple>>> {
                let next = self.flow.next_step(arguments::cell(cell, self.size())?);
                arrays::tuple(cell.py(), next, self.size())
            }

            /// The walk from a cell on, with both ends; empty if there is none.
            fn walk<'py>(&self, py: Python<'py>, cell: &Any<'py>) -> PyResult<Any<'py>> {
                arrays::cells(py, self.flow.walk(arguments::cell(cell, self.size())?), self.size())
            }

            /// Where a crowd stands one tick later, a row for each unit in the order given. The
            /// nearest moves first, and no two share a cell.
            fn advance<'py>(&self, py: Python<'py>, cells: &Any<'py>) -> PyResult<Any<'py>> {
                let mut units = arguments::cells(cells, self.size())?;
                released(py, || self.flow.advance(&mut units))?;
                arrays::cells(py, units, self.size())
            }

            /// The next cell for every cell, along one more axis. A cell with no step holds itself.
            fn next_steps<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
                arrays::next_steps(py, self.size(), |cell| self.flow.next_step(cell))
            }

            fn _repr_png_<'py>(slf: &Bound<'py, Self>) -> PyResult<Any<'py>> {
                slf.call_method0("picture")
            }
        }
    };
}
pub(crate) use walking_methods;

walking_methods!(Flow);

#[pymethods]
impl Flow {
    /// Each cell's distance to the end of its walk, start value included. When fleeing, a score:
    /// the lower, the safer.
    fn distances<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        arrays::copy(py, self.flow.distances().as_slice(), self.size())
    }

    /// A picture of the distances. The options are those of `Grid.picture`.
    #[pyo3(signature = (*, title="", cell_size=None, bare=false, animated=false))]
    fn picture<'py>(
        &self,
        py: Python<'py>,
        title: &str,
        cell_size: Option<f64>,
        bare: bool,
        animated: bool,
    ) -> PyResult<Any<'py>> {
        let marks = self.question.sources.iter().map(|&(cell, _)| cell);
        let marks = memory::collect(marks).map_err(raise)?;
        let scene = Scene::new(&self.grid).distances(self.flow.distances().as_slice());
        let scene = if self.flees { scene.hazards(&marks) } else { scene.goals(&marks) };
        draw(py, scene, Look { title, cell_size, bare, animated })
    }

    /// The question is far smaller than the answer, and about as quick to ask as that is to send.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        let Question { sources, max, blocked } = &self.question;
        let (sources, starts) = arrays::unzipped(py, sources, self.size())?;
        let blocked = arrays::cells(py, blocked.iter().copied(), self.size())?;
        let state = (
            Grid::of(Arc::clone(&self.grid)),
            sources,
            max,
            starts,
            blocked,
            self.flees,
            self.within,
        );
        Ok((py.get_type::<Self>().getattr("_restore")?, state).into_pyobject(py)?.into_any())
    }

    #[classmethod]
    #[pyo3(signature = (grid, sources, max, starts, blocked, flees, within=None))]
    fn _restore(
        _class: &Bound<'_, PyType>,
        grid: &Grid,
        sources: &Any<'_>,
        max: Option<u32>,
        starts: &Any<'_>,
        blocked: &Any<'_>,
        flees: bool,
        within: Option<u32>,
    ) -> PyResult<Self> {
        // A stored flow may have a limit below one step, which a new one may not.
        let max = max.map(|max| if max < grid.now().moves().unit() { 0 } else { max });
        let max = max.map(|max| PyInt::new(sources.py(), max).into_any());
        Self::new(grid, sources, max.as_ref(), Some(starts), Some(blocked), flees, within)
    }

    fn __repr__(&self) -> String {
        format!("<Flow {}, {} reached>", self.size(), self.flow.distances().reached_count())
    }
}
