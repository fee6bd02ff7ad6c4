//! Races against a spreading fire.

use std::sync::Arc;

use gridwave_bfs::{Cell, CellSet, Race, Shape};
use gridwave_grid::raw::memory;
use gridwave_io::Scene;
use numpy::prelude::*;
use numpy::{PyReadonlyArrayDyn, PyUntypedArray};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::arguments::{
    cells, contiguous, flags, is_mask, open_cells, require_room_for, valued, wholes,
};
use crate::grid::Grid;
use crate::picture::{Look, draw};
use crate::threads::{released, with_scratch};
use crate::{Any, Optional, arrays, raise};

/// All of a race but its walkers and obstacles.
struct Stage {
    grid: Arc<gridwave_bfs::Grid>,
    fires: Vec<(Cell, u32)>,
    exits: Option<Vec<Cell>>,
    /// So many steps of the fire take so many ticks.
    pace: Option<(u32, u32)>,
    fire_grid: Option<Arc<gridwave_bfs::Grid>>,
}

impl Stage {
    fn new(
        grid: &Grid,
        fires: &Any<'_>,
        exits: Optional<'_, '_>,
        ticks: Optional<'_, '_>,
        every: Optional<'_, '_>,
        fire_grid: Option<&Grid>,
    ) -> PyResult<Self> {
        let grid = grid.now();
        Ok(Self {
            fires: valued(cells(fires, grid.shape())?, ticks, "fire_ticks")?,
            exits: exits.map(|exits| open_cells(exits, &grid)).transpose()?,
            pace: every.map(pace).transpose()?,
            fire_grid: fire_grid.map(Grid::now),
            grid,
        })
    }

    fn race(&self, walkers: &[Cell]) -> PyResult<Race> {
        require_room_for(
            walkers.len() + self.fires.len() + self.exits.as_ref().map_or(0, Vec::len),
        )?;
        let race = Race::new(walkers);
        let race = self.fires.iter().fold(race, |race, &(cell, tick)| race.hazard(cell, tick));
        let race = self.exits.iter().fold(race, Race::exits);
        let race =
            self.pace.iter().fold(race, |race, &(steps, ticks)| race.hazard_pace(steps, ticks));
        Ok(self.fire_grid.iter().cloned().fold(race, Race::hazard_grid))
    }
}

/// The steps and the ticks of a fire that takes `every` ticks for a step.
fn pace(every: &Any<'_>) -> PyResult<(u32, u32)> {
    Race::pace_of(every.extract()?)
        .map_err(|error| PyValueError::new_err(format!("fire_every is {every}: {error}")))
}

/// The bytes of a plain `bool` array with a mask for each phase, which can be read where it lies.
fn stacked_masks<'py>(
    obstacles: &Any<'py>,
    shape: Shape,
) -> Option<PyResult<PyReadonlyArrayDyn<'py, u8>>> {
    let array = obstacles.cast::<PyUntypedArray>().ok()?;
    let is_plain = array.get_type().is(array.py().get_type::<PyUntypedArray>());
    let is_stack = array.shape().get(1..) == Some(&arrays::sides(shape));
    (is_plain && is_stack && array.dtype().kind() == b'b' && array.is_c_contiguous())
        .then(|| contiguous(&array.call_method1("view", ("uint8",))?))
}

/// The cells that are blocked at each tick. Too many phases are refused before they are converted.
fn phases(obstacles: &Any<'_>, grid: &gridwave_bfs::Grid) -> PyResult<Vec<CellSet>> {
    let shape = grid.shape();
    shape.require_layers(obstacles.len().unwrap_or(0).max(1)).map_err(raise)?;
    let mut phases = Vec::new();
    for blocked in obstacles.try_iter()? {
        shape.require_layers(phases.len() + 1).map_err(raise)?;
        let blocked = blocked?;
        let set = if blocked.cast::<PyUntypedArray>().is_ok_and(|array| is_mask(array, shape)) {
            let (found, flags) = flags(&blocked)?;
            shape.require_same(found).map_err(raise)?;
            CellSet::from_slice(grid, flags.as_slice()?, |&flag| flag != 0)
        } else {
            CellSet::from_cells(grid, cells(&blocked, shape)?)
        };
        set.and_then(|set| memory::push(&mut phases, set)).map_err(raise)?;
    }
    Ok(phases)
}

/// As int64, with -1 for none.
fn ticks_or_never<'py>(
    py: Python<'py>,
    ticks: impl IntoIterator<Item = Option<u32>>,
    sides: &[usize],
) -> PyResult<Any<'py>> {
    arrays::gathered(py, ticks.into_iter().map(|tick| tick.map_or(-1, i64::from)), sides)
}

#[pymethods]
impl Grid {
    /// The quickest way out ahead of spreading fires, or None. The walker loses a tie.
    ///
    /// It heads for `exits`, or else off the edge. Each fire ignites at its tick of `fire_ticks`,
    /// takes `fire_every` ticks for a step, which may be a fraction, and ignores this grid's costs.
    /// With `fire_grid` it spreads there instead, and pays that grid's costs. Ticks are counted like
    /// this grid's distances. `obstacles` lists the cells that are blocked at each tick, over and over.
    /// One `bool` array of masks is the quickest, as only the ticks that the search needs are read.
    #[pyo3(signature = (start, fires, *, exits=None, fire_ticks=None, fire_every=None, fire_grid=None, obstacles=None))]
    fn escape(
        &self,
        py: Python<'_>,
        start: &Any<'_>,
        fires: &Any<'_>,
        exits: Optional<'_, '_>,
        fire_ticks: Optional<'_, '_>,
        fire_every: Optional<'_, '_>,
        fire_grid: Option<&Self>,
        obstacles: Optional<'_, '_>,
    ) -> PyResult<Option<Escape>> {
        let stage = Stage::new(self, fires, exits, fire_ticks, fire_every, fire_grid)?;
        let mut race = stage.race(&cells(start, self.size())?)?;
        let stack = obstacles.and_then(|value| stacked_masks(value, self.size())).transpose()?;
        if let (Some(obstacles), None) = (obstacles, &stack) {
            race = race.obstacles(phases(obstacles, &stage.grid)?);
        }
        let masks = stack.as_ref().map(|stack| stack.as_slice()).transpose()?;
        let found = with_scratch(py, |scratch| match masks {
            Some(masks) => race.escape_among(&stage.grid, masks, scratch),
            None => race.escape_with(&stage.grid, scratch),
        })?;
        let Some(escape) = found else { return Ok(None) };
        Ok(Some(Escape {
            ticks: escape.ticks(),
            arrivals: arrays::gathered(py, escape.arrivals(), &[escape.cells().len()])?.unbind(),
            path: arrays::cells(py, escape.into_cells(), self.size())?.unbind(),
            stage,
        }))
    }

    /// The tick at which each walker is out, as int64, with -1 for one who is trapped. The options
    /// are those of `escape`.
    #[pyo3(signature = (starts, fires, *, exits=None, fire_ticks=None, fire_every=None, fire_grid=None))]
    fn escape_each<'py>(
        &self,
        py: Python<'py>,
        starts: &Any<'py>,
        fires: &Any<'py>,
        exits: Optional<'_, 'py>,
        fire_ticks: Optional<'_, 'py>,
        fire_every: Optional<'_, 'py>,
        fire_grid: Option<&Self>,
    ) -> PyResult<Any<'py>> {
        let stage = Stage::new(self, fires, exits, fire_ticks, fire_every, fire_grid)?;
        let walkers = cells(starts, self.size())?;
        let race = stage.race(&walkers)?;
        let each = with_scratch(py, |scratch| race.each_with(&stage.grid, scratch))?;
        ticks_or_never(py, each, &[walkers.len()])
    }

    /// Each cell's last tick at which one may stand there and still escape, as int64: -1 for never,
    /// and 2**32 - 1 for always.
    #[pyo3(signature = (fires, *, exits=None, fire_ticks=None, fire_every=None, fire_grid=None))]
    fn safety<'py>(
        &self,
        py: Python<'py>,
        fires: &Any<'py>,
        exits: Optional<'_, 'py>,
        fire_ticks: Optional<'_, 'py>,
        fire_every: Optional<'_, 'py>,
        fire_grid: Option<&Self>,
    ) -> PyResult<Any<'py>> {
        let stage = Stage::new(self, fires, exits, fire_ticks, fire_every, fire_grid)?;
        let race = stage.race(&[])?;
        let safety = with_scratch(py, |scratch| race.safety_with(&stage.grid, scratch))?;
        ticks_or_never(py, safety.iter(), &arrays::sides(self.size()))
    }

    /// The tick at which the fire reaches each cell, as uint32, with `UNREACHED` for never. The
    /// options are those of `escape`.
    #[pyo3(signature = (fires, *, fire_ticks=None, fire_every=None, fire_grid=None))]
    fn hazard_ticks<'py>(
        &self,
        py: Python<'py>,
        fires: &Any<'py>,
        fire_ticks: Optional<'_, 'py>,
        fire_every: Optional<'_, 'py>,
        fire_grid: Option<&Self>,
    ) -> PyResult<Any<'py>> {
        let stage = Stage::new(self, fires, None, fire_ticks, fire_every, fire_grid)?;
        let race = stage.race(&[])?;
        let ticks = with_scratch(py, |scratch| race.hazard_ticks_with(&stage.grid, scratch))?;
        arrays::map(py, ticks.into_vec(), self.size())
    }

    /// The first tick at which the walker can stand on each cell unharmed, as uint32, with
    /// `UNREACHED` for never. The options are those of `escape`.
    #[pyo3(signature = (start, fires, *, fire_ticks=None, fire_every=None, fire_grid=None, obstacles=None))]
    fn walker_ticks<'py>(
        &self,
        py: Python<'py>,
        start: &Any<'py>,
        fires: &Any<'py>,
        fire_ticks: Optional<'_, 'py>,
        fire_every: Optional<'_, 'py>,
        fire_grid: Option<&Self>,
        obstacles: Optional<'_, 'py>,
    ) -> PyResult<Any<'py>> {
        let stage = Stage::new(self, fires, None, fire_ticks, fire_every, fire_grid)?;
        let mut race = stage.race(&cells(start, self.size())?)?;
        if let Some(obstacles) = obstacles {
            race = race.obstacles(phases(obstacles, &stage.grid)?);
        }
        let ticks = with_scratch(py, |scratch| race.walker_ticks_with(&stage.grid, scratch))?;
        arrays::map(py, ticks.into_vec(), self.size())
    }
}

/// A quickest way out.
#[pyclass(frozen, module = "gridwave")]
pub(crate) struct Escape {
    /// The tick at which the walker is out.
    #[pyo3(get)]
    ticks: u32,
    /// Where it stands after each step or wait.
    #[pyo3(get)]
    path: Py<PyAny>,
    /// The tick at which it stands on each cell of the path.
    #[pyo3(get)]
    arrivals: Py<PyAny>,
    stage: Stage,
}

impl Escape {
    fn size(&self) -> Shape {
        self.stage.grid.shape()
    }
}

#[pymethods]
impl Escape {
    /// A picture of the path and the fire. The options are those of `Grid.picture`.
    #[pyo3(signature = (*, title="", cell_size=None, bare=false, animated=false))]
    fn picture<'py>(
        &self,
        py: Python<'py>,
        title: &str,
        cell_size: Option<f64>,
        bare: bool,
        animated: bool,
    ) -> PyResult<Any<'py>> {
        let Stage { grid, fires, exits, .. } = &self.stage;
        let path = cells(self.path.bind(py), self.size())?;
        let arrivals = wholes(self.arrivals.bind(py), "arrivals", &[path.len()])?;
        let origins = memory::collect(fires.iter().map(|&(cell, _)| cell)).map_err(raise)?;
        let race = self.stage.race(&[])?;
        let fire = released(py, || race.hazard_ticks(grid))?;
        let scene = Scene::new(grid)
            .race(fire.as_slice(), 0)
            .path(&path)
            .path_ticks(&arrivals)
            .sources(path.get(..1).unwrap_or_default())
            .goals(exits.as_deref().unwrap_or_default())
            .hazards(&origins);
        draw(py, scene, Look { title, cell_size, bare, animated })
    }

    fn _repr_png_<'py>(slf: &Bound<'py, Self>) -> PyResult<Any<'py>> {
        slf.call_method0("picture")
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        let Stage { grid, fires, exits, pace, fire_grid } = &self.stage;
        let (fires, fire_ticks) = arrays::unzipped(py, fires, self.size())?;
        let exits =
            exits.as_ref().map(|exits| arrays::cells(py, exits.iter().copied(), self.size()));
        let state = (
            self.ticks,
            &self.path,
            &self.arrivals,
            Grid::of(Arc::clone(grid)),
            fires,
            exits.transpose()?,
            fire_ticks,
            pace,
            fire_grid.clone().map(Grid::of),
        );
        Ok((py.get_type::<Self>().getattr("_restore")?, state).into_pyobject(py)?.into_any())
    }

    #[classmethod]
    fn _restore(
        _class: &Bound<'_, PyType>,
        ticks: u32,
        path: Py<PyAny>,
        arrivals: Py<PyAny>,
        grid: &Grid,
        fires: &Any<'_>,
        exits: Optional<'_, '_>,
        fire_ticks: &Any<'_>,
        pace: Option<(u32, u32)>,
        fire_grid: Option<&Grid>,
    ) -> PyResult<Self> {
        let stage = Stage::new(grid, fires, exits, Some(fire_ticks), None, fire_grid)?;
        Ok(Self { ticks, path, arrivals, stage: Stage { pace, ..stage } })
    }

    fn __repr__(&self) -> String {
        format!("<Escape ticks={}>", self.ticks)
    }
}
