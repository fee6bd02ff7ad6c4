//! Real-valued costs and distances.

use gridwave_bfs::{Cell, Nearest, Shape, SurfaceMap, SurfaceSearch};
use gridwave_grid::raw::memory;
use gridwave_io::Scene;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple, PyType};

use crate::arguments::{
    self, Given, cells, given, numbers, open_cells, reals, require_room_for, shape_of,
    without_walls,
};
use crate::grid::Grid;
use crate::out::written;
use crate::picture::{Look, draw, scaled};
use crate::threads::{released, with_scratch};
use crate::{Any, Optional, arrays, raise};

/// Ground with a real-valued cost in each cell, in 2-D or 3-D. Its distances are float64.
///
/// A step costs its length times the mean of its two cells' costs, or with `step="enter"` times the
/// cost of the cell that it enters. `spacing` is the distance between cells: one number, or one for
/// each axis. The second of two may be an array with each row's own width, as in a raster in degrees.
/// `moves` is as for `Grid`, but the default is "8-no-squeeze", or "26-no-squeeze" in 3-D;
/// scikit-image's are 8 and 26. With the mean, a longer move pays for each cell that it crosses. A
/// cost that is NaN, infinite, negative or masked is a wall. A surface never changes, so threads can
/// share it.
#[pyclass(frozen, module = "gridwave")]
pub(crate) struct Surface(gridwave_bfs::Surface);

impl Surface {
    fn size(&self) -> Shape {
        self.0.grid().shape()
    }

    /// Each source with its start value. A mask's walls are left out, as on a grid.
    fn sources(&self, sources: &Any<'_>, starts: Optional<'_, '_>) -> PyResult<Vec<(Cell, f64)>> {
        let Given { cells, is_mask } = given(sources, self.size())?;
        let mut sources = with_starts(cells, starts)?;
        if is_mask {
            without_walls(&mut sources, self.0.grid());
        }
        Ok(sources)
    }
}

fn with_starts(cells: Vec<Cell>, starts: Optional<'_, '_>) -> PyResult<Vec<(Cell, f64)>> {
    let starts = starts.map(|starts| reals(starts, "starts", &[cells.len()])).transpose()?;
    let starts = starts.as_ref().map_or(Ok(&[][..]), |starts| starts.as_slice())?;
    let starts = starts.iter().copied().chain(std::iter::repeat(0.0));
    memory::collect(cells.into_iter().zip(starts)).map_err(raise)
}

fn search(sources: &[(Cell, f64)], max: Option<f64>) -> PyResult<SurfaceSearch> {
    require_room_for(sources.len())?;
    let search = max.into_iter().fold(SurfaceSearch::default(), SurfaceSearch::max);
    Ok(sources.iter().fold(search, |search, &(cell, start)| search.source(cell, start)))
}

#[pymethods]
impl Surface {
    #[new]
    #[pyo3(signature = (costs, moves=None, spacing=None, step="mean"))]
    fn new(
        costs: &Any<'_>,
        moves: Optional<'_, '_>,
        spacing: Optional<'_, '_>,
        step: &str,
    ) -> PyResult<Self> {
        let costs = &numbers(costs, "costs", b"biuf")?;
        let shape = shape_of(costs)?;
        let axes = arrays::axes(shape);
        let moves = moves.map(arguments::moves).transpose()?;
        let mut widths = None;
        let spacing = match spacing {
            Some(pair)
                if pair.len().is_ok_and(|len| len == 2)
                    && pair.get_item(1).is_ok_and(|last| last.len().is_ok()) =>
            {
                widths = Some(reals(&pair.get_item(1)?, "the widths in spacing", &[shape.rows()])?);
                vec![pair.get_item(0)?.extract()?; axes]
            }
            Some(lengths) if lengths.len().is_ok() => {
                reals(lengths, "spacing", &[axes])?.as_slice()?.to_vec()
            }
            Some(length) => vec![length.extract()?; axes],
            None => vec![1.0; axes],
        };
        let values = reals(costs, "costs", &arrays::sides(shape))?;
        let values = values.as_slice()?;
        let widths = widths.as_ref().map(|widths| widths.as_slice()).transpose()?;
        let make = || {
            let surface =
                gridwave_bfs::Surface::new(shape, memory::collect(values.iter().copied())?)?;
            let surface = moves.into_iter().try_fold(surface, gridwave_bfs::Surface::with_moves)?;
            let surface = surface.with_spacing(spacing)?.with_step(step.parse()?);
            widths.into_iter().try_fold(surface, gridwave_bfs::Surface::with_widths)
        };
        released(costs.py(), make).map(Self)
    }

    /// The sides, as NumPy gives them.
    #[getter]
    fn shape<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, arrays::sides(self.size()))
    }

    /// The offset of each move, a row for each.
    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        arrays::offsets(py, self.0.grid().moves(), self.size())
    }

    /// A copy of the costs, with NaN for each wall.
    #[getter]
    fn costs<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        arrays::copy(py, self.0.costs(), self.size())
    }

    /// The grid that has this surface's walls and moves, and no costs.
    #[getter]
    fn grid(&self) -> PyResult<Grid> {
        self.0.grid().try_clone().map(Grid::of).map_err(raise)
    }

    /// Each cell's distance from the nearest source, with inf where there is none.
    ///
    /// No cell beyond `max` is reached. `starts` has a start value for each source. The result is
    /// written to `out` if that is given.
    #[pyo3(signature = (sources, max=None, out=None, *, starts=None))]
    fn distances<'py>(
        &self,
        sources: &Any<'py>,
        max: Option<f64>,
        out: Optional<'_, 'py>,
        starts: Optional<'_, 'py>,
    ) -> PyResult<Any<'py>> {
        let search = search(&self.sources(sources, starts)?, max)?;
        written(sources.py(), out, self.size(), |scratch, values| {
            search.distances_into_slice(&self.0, scratch, values)
        })
    }

    /// A cheapest path from any start to any goal, a row for each cell with both ends, or None.
    #[pyo3(signature = (start, goal, *, max=None, starts=None))]
    fn path<'py>(
        &self,
        py: Python<'py>,
        start: &Any<'py>,
        goal: &Any<'py>,
        max: Option<f64>,
        starts: Optional<'_, 'py>,
    ) -> PyResult<Option<Any<'py>>> {
        let search = search(&self.sources(start, starts)?, max)?;
        let goals = open_cells(goal, self.0.grid())?;
        let path = with_scratch(py, |scratch| search.path_with(&self.0, goals, scratch))?;
        path.map(|path| arrays::cells(py, path.into_cells(), self.size())).transpose()
    }

    /// The sum of a path's steps. A step that is not legal is an error.
    fn path_cost(&self, path: &Any<'_>) -> PyResult<f64> {
        self.0.path_cost(&cells(path, self.size())?).map_err(raise)
    }

    /// Some of a path's cells, each in sight of the next. The straight lines are never dearer.
    fn smooth<'py>(&self, py: Python<'py>, path: &Any<'py>) -> PyResult<Any<'py>> {
        let path = cells(path, self.size())?;
        arrays::cells(py, released(py, || self.0.smooth(&path))?, self.size())
    }

    /// The distances, and the number of each cell's nearest source. A tie goes to the first.
    #[pyo3(signature = (sources, max=None, *, starts=None))]
    fn nearest<'py>(
        &self,
        py: Python<'py>,
        sources: &Any<'py>,
        max: Option<f64>,
        starts: Optional<'_, 'py>,
    ) -> PyResult<(Any<'py>, Any<'py>)> {
        let search = search(&with_starts(cells(sources, self.size())?, starts)?, max)?;
        let mut nearest = Nearest::default();
        with_scratch(py, |scratch| search.nearest_into(&self.0, scratch, &mut nearest))?;
        let (distances, sources) = nearest.into_parts();
        Ok((
            arrays::map(py, distances.into_vec(), self.size())?,
            arrays::map(py, sources, self.size())?,
        ))
    }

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

    /// A picture of the walls and of a result. The options are those of `Grid.picture`.
    #[pyo3(signature = (distances=None, **options))]
    fn picture<'py>(
        &self,
        py: Python<'py>,
        distances: Optional<'_, 'py>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Any<'py>> {
        Bound::new(py, self.grid()?)?.call_method("picture", (distances,), options)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        let moves = arrays::moves(py, self.0.grid().moves(), self.size())?;
        let spacing = match self.0.widths() {
            Some(widths) => (self.0.spacing()[0], widths).into_pyobject(py)?.into_any(),
            None => self.0.spacing().into_pyobject(py)?,
        };
        let arguments = (self.costs(py)?, moves, spacing, self.0.step().to_string());
        Ok((py.get_type::<Self>(), arguments).into_pyobject(py)?.into_any())
    }

    fn __repr__(&self) -> String {
        let grid = self.0.grid();
        format!(
            "<Surface {}, {} open, moves {}, spacing {:?}, step {}>",
            grid.shape(),
            grid.open_count(),
            grid.moves(),
            self.0.spacing(),
            self.0.step()
        )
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
}

#[pymethods]
impl SurfaceFlow {
    /// Where to step from a cell; None at the end of the walk, or where there is none.
    fn next_step<'py>(
        &self,
        py: Python<'py>,
        cell: &Any<'py>,
    ) -> PyResult<Option<Bound<'py, PyTuple>>> {
        arrays::tuple(py, self.flow.next_step(arguments::cell(cell, self.size())?), self.size())
    }

    /// The walk from a cell on, with both ends; empty if there is none.
    fn walk<'py>(&self, py: Python<'py>, cell: &Any<'py>) -> PyResult<Any<'py>> {
        arrays::cells(py, self.flow.walk(arguments::cell(cell, self.size())?), self.size())
    }

    /// Where a crowd stands one tick later, as for `Flow.advance`.
    fn advance<'py>(&self, py: Python<'py>, cells: &Any<'py>) -> PyResult<Any<'py>> {
        let mut units = arguments::cells(cells, self.size())?;
        released(py, || self.flow.advance(&mut units))?;
        arrays::cells(py, units, self.size())
    }

    /// The next cell for every cell, along one more axis. A cell with no step holds itself.
    fn next_steps<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        arrays::next_steps(py, self.size(), |cell| self.flow.next_step(cell))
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

    fn _repr_png_<'py>(slf: &Bound<'py, Self>) -> PyResult<Any<'py>> {
        slf.call_method0("picture")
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
