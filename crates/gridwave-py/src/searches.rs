//! A grid's searches.

use std::cell::RefCell;

use gridwave_bfs::{CellSet, Goals, Race, Scratch, Search};
use numpy::{PyArrayDyn, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

use crate::arguments::{cells, released, search, valued, whole};
use crate::grid::Grid;
use crate::live::LiveMap;
use crate::results::{Escape, Flow, Regions};
use crate::table::Table;
use crate::threads::interruptible;
use crate::{Any, arrays, raise};

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

type Optional<'a, 'py> = Option<&'a Any<'py>>;

#[pymethods]
impl Grid {
    /// Each cell's distance from the nearest source, as uint32, with UNREACHED where there is none.
    ///
    /// No cell beyond `max` is reached. `starts` has a start value for each source, and `blocked`
    /// cells are walls for this search alone. The result is written to `out` if that is given.
    #[pyo3(signature = (sources, max=None, out=None, *, starts=None, blocked=None))]
    fn distances<'py>(
        &self,
        py: Python<'py>,
        sources: &Any<'py>,
        max: Optional<'_, 'py>,
        out: Optional<'_, 'py>,
        starts: Optional<'_, 'py>,
        blocked: Optional<'_, 'py>,
    ) -> PyResult<Any<'py>> {
        let (search, sides) =
            (search(self.size(), sources, max, starts, blocked)?, arrays::sides(self.size()));
        let out = match out {
            None => py.import("numpy")?.call_method1("empty", (&sides, "uint32"))?,
            Some(out) => out.clone(),
        };
        let array = out
            .cast::<PyArrayDyn<u32>>()
            .map_err(|_| PyTypeError::new_err("out must be an array of uint32"))?;
        if array.shape() != sides {
            return Err(PyValueError::new_err(format!(
                "out must have the shape {sides:?}, not {:?}",
                array.shape()
            )));
        }
        let mut writer = array
            .try_readwrite()
            .map_err(|_| PyValueError::new_err("out is read-only, or in use by another thread"))?;
        if let Some(values) = writer.as_slice_mut().ok().filter(|_| array.is_c_contiguous()) {
            released(py, || {
                SCRATCH.with_borrow_mut(|scratch| {
                    search.distances_into_slice(&self.0, scratch, values)
                })
            })?;
        } else {
            let map = released(py, || search.distances(&self.0))?;
            out.set_item(py.Ellipsis(), arrays::map(py, map.into_vec(), self.size())?)?;
        }
        Ok(out)
    }

    /// The distances, and the number of each cell's nearest source. A tie goes to the first.
    #[pyo3(signature = (sources, max=None, *, starts=None, blocked=None))]
    fn nearest<'py>(
        &self,
        py: Python<'py>,
        sources: &Any<'py>,
        max: Optional<'_, 'py>,
        starts: Optional<'_, 'py>,
        blocked: Optional<'_, 'py>,
    ) -> PyResult<(Any<'py>, Any<'py>)> {
        let search = search(self.size(), sources, max, starts, blocked)?;
        let (distances, sources) = released(py, || search.nearest(&self.0))?.into_parts();
        Ok((
            arrays::map(py, distances.into_vec(), self.size())?,
            arrays::map(py, sources, self.size())?,
        ))
    }

    /// A shortest path from any start to any goal, a row for each cell with both ends, or None.
    ///
    /// With `closest` it ends as near a goal as it can. With `straight` it has the fewest turns.
    #[pyo3(signature = (start, goal, *, max=None, starts=None, blocked=None, closest=false, straight=false))]
    fn path<'py>(
        &self,
        py: Python<'py>,
        start: &Any<'py>,
        goal: &Any<'py>,
        max: Optional<'_, 'py>,
        starts: Optional<'_, 'py>,
        blocked: Optional<'_, 'py>,
        closest: bool,
        straight: bool,
    ) -> PyResult<Option<Any<'py>>> {
        let (search, goals) =
            (search(self.size(), start, max, starts, blocked)?, cells(goal, self.size())?);
        let path = released(py, || {
            let goals = if closest { Goals::new(goals).or_closest() } else { Goals::new(goals) };
            SCRATCH.with_borrow_mut(|scratch| {
                search.path_with(&self.0, if straight { goals.straight() } else { goals }, scratch)
            })
        })?;
        path.map(|path| arrays::cells(py, path.into_cells(), self.size())).transpose()
    }

    /// True for each cell that the sources reach.
    #[pyo3(signature = (sources, max=None, *, blocked=None))]
    fn fill<'py>(
        &self,
        py: Python<'py>,
        sources: &Any<'py>,
        max: Optional<'_, 'py>,
        blocked: Optional<'_, 'py>,
    ) -> PyResult<Any<'py>> {
        let search = search(self.size(), sources, max, None, blocked)?;
        let mask = released(py, || Ok(arrays::mask(search.fill(&self.0)?.iter(), self.size())))?;
        arrays::map(py, mask, self.size())
    }

    /// The flow that leads every cell to its nearest goal.
    #[pyo3(signature = (goals, max=None, *, starts=None, blocked=None))]
    fn flow(
        &self,
        py: Python<'_>,
        goals: &Any<'_>,
        max: Optional<'_, '_>,
        starts: Optional<'_, '_>,
        blocked: Optional<'_, '_>,
    ) -> PyResult<Flow> {
        let search = search(self.size(), goals, max, starts, blocked)?;
        released(py, || search.flow(&self.0)).map(Flow)
    }

    /// The flow that leads away from the threats, and past dead ends.
    #[pyo3(signature = (threats, max=None, *, blocked=None))]
    fn flee(
        &self,
        py: Python<'_>,
        threats: &Any<'_>,
        max: Optional<'_, '_>,
        blocked: Optional<'_, '_>,
    ) -> PyResult<Flow> {
        let search = search(self.size(), threats, max, None, blocked)?;
        released(py, || search.flee(&self.0)).map(Flow)
    }

    /// The connected regions of the open cells.
    fn regions(&self, py: Python<'_>) -> PyResult<Regions> {
        let mut regions = gridwave_bfs::Regions::default();
        released(py, || SCRATCH.with_borrow_mut(|scratch| regions.relabel(&self.0, scratch)))?;
        Regions::new(py, regions)
    }

    /// The quickest way out ahead of spreading fires, or None. The walker loses a tie.
    ///
    /// It heads for `exits`, or else off the edge. Each fire ignites at its tick of `fire_ticks`,
    /// takes `fire_every` ticks for a step, and spreads on `fire_grid` if that is given.
    /// `obstacles` lists the cells that are blocked at each tick, over and over.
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
        let mut race = self.race(
            Race::new(cells(start, self.size())?),
            fires,
            exits,
            fire_ticks,
            fire_every,
            fire_grid,
        )?;
        if let Some(obstacles) = obstacles {
            let phase = |blocked: PyResult<Any<'_>>| {
                CellSet::from_cells(&self.0, cells(&blocked?, self.size())?).map_err(raise)
            };
            race = race.obstacles(obstacles.try_iter()?.map(phase).collect::<PyResult<Vec<_>>>()?);
        }
        let escape =
            released(py, || SCRATCH.with_borrow_mut(|scratch| race.escape_with(&self.0, scratch)))?;
        escape.map(|escape| Escape::new(py, &escape, self.size())).transpose()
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
        let race = self.race(Race::default(), fires, exits, fire_ticks, fire_every, fire_grid)?;
        let safety = released(py, || race.safety(&self.0))?;
        arrays::map(
            py,
            self.size().cells().map(|cell| safety.get(cell).map_or(-1, i64::from)).collect(),
            self.size(),
        )
    }

    /// The distance from each source, a row, to each goal; with no goals, between the sources.
    #[pyo3(signature = (sources, goals=None, threads=None))]
    fn matrix<'py>(
        &self,
        py: Python<'py>,
        sources: &Any<'py>,
        goals: Optional<'_, 'py>,
        threads: Optional<'_, 'py>,
    ) -> PyResult<Any<'py>> {
        let sources = cells(sources, self.size())?;
        let goals = goals.map_or_else(|| Ok(sources.clone()), |goals| cells(goals, self.size()))?;
        let matrix = interruptible(py, threads, |progress| {
            Search::new(&sources).matrix_with_progress(&self.0, &goals, progress)
        })?;
        arrays::shaped(py, matrix.into_vec(), &[sources.len(), goals.len()])
    }

    /// The way to each of many goals, built on `threads` threads or on all cores.
    #[pyo3(signature = (goals, threads=None))]
    fn table(&self, py: Python<'_>, goals: &Any<'_>, threads: Optional<'_, '_>) -> PyResult<Table> {
        let mut table = Table::empty(py, &self.0)?;
        table.add_goals(py, goals, threads)?;
        Ok(table)
    }

    /// A distance map that mends itself as its own copy of the grid is edited.
    fn live(&self, py: Python<'_>, sources: &Any<'_>) -> PyResult<LiveMap> {
        let sources = cells(sources, self.size())?;
        released(py, || gridwave_bfs::LiveMap::new(self.0.clone(), sources)).map(LiveMap)
    }
}

impl Grid {
    fn race(
        &self,
        race: Race,
        fires: &Any<'_>,
        exits: Optional<'_, '_>,
        ticks: Optional<'_, '_>,
        every: Optional<'_, '_>,
        grid: Option<&Self>,
    ) -> PyResult<Race> {
        let mut race = valued(fires, self.size(), ticks, "fire_ticks")?
            .fold(race, |race, (cell, tick)| race.hazard(cell, tick));
        if let Some(exits) = exits {
            race = race.exits(cells(exits, self.size())?);
        }
        if let Some(every) = every {
            race = race.hazard_pace(1, whole(every, "fire_every")?);
        }
        Ok(grid.into_iter().fold(race, |race, grid| race.hazard_grid(grid.0.clone())))
    }
}
