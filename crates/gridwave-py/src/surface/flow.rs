//! The flow of a surface.

use gridwave_bfs::{Cell, Shape, SurfaceMap};
use gridwave_grid::raw::memory;
use gridwave_io::Scene;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};

use super::Surface;
use super::searches::search;
use crate::flow::walking_methods;
use crate::picture::{Look, draw, scaled};
use crate::threads::{released, with_scratch};
use crate::{Any, Optional, arguments, arrays, raise};

#[pymethods]
impl Surface {
    /// The flow that leads every cell to its nearest goal.
    #[pyo3(signature = (goals, max=None, *, starts=None))]
    fn flow(
        slf: &Bound<'_, Self>,
        goals: &Any<'_>,
        max: Option<f64>,
        starts: Optional<'_, '_>,
    ) -> PyResult<SurfaceFlow> {
        let surface = slf.get();
        let goals = surface.sources(goals, starts)?;
        let search = search(&goals, max)?;
        let mut flow = gridwave_bfs::Flow::default();
        with_scratch(slf.py(), |scratch| search.flow_into(&surface.0, scratch, &mut flow))?;
        Ok(SurfaceFlow { flow, surface: slf.clone().unbind(), goals, max })
    }
}

/// What a `Flow` is to a grid, for a surface: its distances are float64.
#[pyclass(frozen, module = "gridwave")]
pub(crate) struct SurfaceFlow {
    flow: gridwave_bfs::Flow<SurfaceMap>,
    surface: Py<Surface>,
    goals: Vec<(Cell, f64)>,
    max: Option<f64>,
}

impl SurfaceFlow {
    fn size(&self) -> Shape {
        self.surface.get().size()
    }

    fn flat_size(&self) -> PyResult<Shape> {
        let shape = Some(self.size()).filter(|shape| !shape.is_3d());
        shape.ok_or_else(|| PyValueError::new_err("a direction needs a 2-D surface; use next_step"))
    }
}

walking_methods!(SurfaceFlow);

#[pymethods]
impl SurfaceFlow {
    /// The way to head from a cell of a 2-D surface, as a unit vector (row, col) on the map; None at
    /// the end of the walk, or where there is none. With the moves "any", it may have any angle.
    fn direction(&self, cell: &Any<'_>) -> PyResult<Option<(f64, f64)>> {
        let cell = arguments::cell(cell, self.flat_size()?)?;
        Ok(self.surface.get().0.direction(&self.flow, cell).map(Into::into))
    }

    /// The direction of every cell, along one more axis. A cell with none holds NaN.
    fn directions<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        let (shape, surface) = (self.flat_size()?, &self.surface.get().0);
        let direction = |cell| surface.direction(&self.flow, cell).unwrap_or([f64::NAN; 2]);
        let directions = released(py, || memory::collect(shape.cells().map(direction)))?;
        arrays::shaped(py, directions.into_flattened(), &[shape.rows(), shape.cols(), 2])
    }

    /// Each cell's distance to the end of its walk, with inf where there is none.
    fn distances<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        arrays::copy(py, self.flow.distances().as_slice(), self.size())
    }

    /// A picture of the distances. The options are those of `Grid.picture`.
    #[pyo3(signature = (*, title="", cell_size=None, bare=false, animated=false, top=None, contours=None))]
    fn picture<'py>(
        &self,
        py: Python<'py>,
        title: &str,
        cell_size: Option<f64>,
        bare: bool,
        animated: bool,
        top: Option<f64>,
        contours: Option<f64>,
    ) -> PyResult<Any<'py>> {
        let goals = memory::collect(self.goals.iter().map(|&(cell, _)| cell)).map_err(raise)?;
        let scene = Scene::new(self.surface.get().0.grid()).goals(&goals);
        let scene = scene.real_distances(self.flow.distances().as_slice());
        draw(py, scaled(scene, top, contours)?, Look { title, cell_size, bare, animated })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        let (goals, starts) = arrays::unzipped(py, &self.goals, self.size())?;
        let state = (&self.surface, goals, self.max, starts);
        Ok((py.get_type::<Self>().getattr("_restore")?, state).into_pyobject(py)?.into_any())
    }

    #[classmethod]
    fn _restore(
        _class: &Bound<'_, PyType>,
        surface: &Bound<'_, Surface>,
        goals: &Any<'_>,
        max: Option<f64>,
        starts: &Any<'_>,
    ) -> PyResult<Self> {
        Surface::flow(surface, goals, max, Some(starts))
    }

    fn __repr__(&self) -> String {
        format!("<SurfaceFlow {}, {} goals>", self.size(), self.goals.len())
    }
}
