//! A distance map that mends itself.

use std::sync::Arc;

use gridwave_bfs::{Cell, Edit, Error, Search, Shape};
use gridwave_grid::raw::memory;
use pyo3::prelude::*;

use crate::arguments::{self, Question, cell, cells, costs_for};
use crate::grid::Grid;
use crate::picture::{Look, draw};
use crate::threads::{Shared, released};
use crate::tile_map::Link;
use crate::{Any, Optional, arrays, raise};

/// A distance map that mends itself when cells open or close, costs change, or sources come or go.
/// A thread that reads it waits for another's edit to end.
#[pyclass(frozen, module = "gridwave")]
pub(crate) struct LiveMap {
    live: Arc<Shared<gridwave_bfs::LiveMap>>,
    link: Option<Link>,
    shape: Shape,
}

#[pymethods]
impl Grid {
    /// A distance map that mends itself as its own copy of the grid is edited. That of a tile
    /// map's mover also follows the tiles.
    fn live(&self, py: Python<'_>, sources: &Any<'_>) -> PyResult<LiveMap> {
        let grid = self.now();
        let sources = Question::new(&grid, sources, None, None, None)?.sources;
        let sources = memory::collect(sources.into_iter().map(|(cell, _)| cell)).map_err(raise)?;
        let make = || {
            let live = gridwave_bfs::LiveMap::new(self.now().try_clone()?, sources)?;
            Ok(Arc::new(Shared::new(live)))
        };
        let link = self.link.as_ref().map(|link| link.copy(py));
        let live = match &link {
            Some(link) => link.lead(py, make)?,
            None => released(py, make)?,
        };
        Ok(LiveMap { live, link, shape: grid.shape() })
    }
}

impl LiveMap {
    /// Ctrl-C waits for this, so that the distances always fit the grid.
    fn make(&self, py: Python<'_>, edits: Vec<Edit>) -> PyResult<()> {
        py.detach(|| self.live.write().apply(edits)).map_err(raise)
    }

    fn ask<T: Send>(
        &self,
        py: Python<'_>,
        question: impl FnOnce(&gridwave_bfs::LiveMap) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        py.detach(|| question(&self.live.read_released())).map_err(raise)
    }
}

#[pymethods]
impl LiveMap {
    /// Opens cells, or makes them walls. A source cannot be closed.
    fn set_open(&self, py: Python<'_>, cell: &Any<'_>, open: &Any<'_>) -> PyResult<()> {
        let open = open.is_truthy()?;
        self.apply(py, open.then_some(cell), (!open).then_some(cell), None, None)
    }

    /// Makes cells sources, or no longer so.
    fn set_source(&self, py: Python<'_>, cell: &Any<'_>, source: &Any<'_>) -> PyResult<()> {
        let source = source.is_truthy()?;
        self.apply(py, None, None, source.then_some(cell), (!source).then_some(cell))
    }

    /// Sets the cost of entering cells: one cost for all, or one for each.
    fn set_cost(&self, py: Python<'_>, cell: &Any<'_>, cost: &Any<'_>) -> PyResult<()> {
        let costs = costs_for(cells(cell, self.shape)?, cost, self.shape)?;
        let edits = costs.into_iter().map(|(cell, cost)| Edit::SetCost(cell, cost));
        self.make(py, memory::collect(edits).map_err(raise)?)
    }

    /// Puts up or takes down the thin wall between two neighbours.
    fn set_thin_wall(&self, a: &Any<'_>, b: &Any<'_>, present: &Any<'_>) -> PyResult<()> {
        let edit =
            Edit::SetThinWall(cell(a, self.shape)?, cell(b, self.shape)?, present.is_truthy()?);
        self.make(a.py(), vec![edit])
    }

    /// Allows or removes the step from `a` to its neighbour `b`.
    fn set_step(&self, a: &Any<'_>, b: &Any<'_>, allowed: &Any<'_>) -> PyResult<()> {
        let edit = Edit::SetStep(cell(a, self.shape)?, cell(b, self.shape)?, allowed.is_truthy()?);
        self.make(a.py(), vec![edit])
    }

    /// Makes many edits, and mends the distances once. After an error nothing has changed.
    #[pyo3(signature = (*, open=None, close=None, add_sources=None, remove_sources=None))]
    fn apply(
        &self,
        py: Python<'_>,
        open: Optional<'_, '_>,
        close: Optional<'_, '_>,
        add_sources: Optional<'_, '_>,
        remove_sources: Optional<'_, '_>,
    ) -> PyResult<()> {
        let kinds: [fn(Cell) -> Edit; 4] =
            [Edit::RemoveSource, Edit::Close, Edit::Open, Edit::AddSource];
        let mut edits = Vec::new();
        for (kind, given) in kinds.into_iter().zip([remove_sources, close, open, add_sources]) {
            let cells = given.map_or(Ok(Vec::new()), |given| cells(given, self.shape))?;
            memory::extend(&mut edits, cells.into_iter().map(kind)).map_err(raise)?;
        }
        self.make(py, edits)
    }

    /// A copy of the grid as it is now.
    #[getter]
    fn grid(&self, py: Python<'_>) -> PyResult<Grid> {
        self.ask(py, |live| live.grid().try_clone()).map(Grid::of)
    }

    /// A copy of the distances as they are now.
    fn distances<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        let copy =
            self.ask(py, |live| memory::collect(live.distances().as_slice().iter().copied()))?;
        arrays::map(py, copy, self.shape)
    }

    /// One cell's distance, or None.
    fn distance(&self, py: Python<'_>, cell: &Any<'_>) -> PyResult<Option<u32>> {
        let cell = arguments::cell(cell, self.shape)?;
        Ok(self.live.read(py).distances().get(cell))
    }

    /// A shortest path from a source to the cell, with both ends, or None. It takes no search.
    fn path<'py>(&self, py: Python<'py>, cell: &Any<'py>) -> PyResult<Option<Any<'py>>> {
        let cell = arguments::cell(cell, self.shape)?;
        let path = self.ask(py, |live| {
            Search::new(live.sources()).trace(live.grid(), live.distances(), cell)
        })?;
        path.map(|path| arrays::cells(py, path.into_cells(), self.shape)).transpose()
    }

    /// The cells whose distance the last edit changed, a row for each.
    fn changed<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        arrays::cells(py, self.ask(py, |live| memory::collect(live.changed()))?, self.shape)
    }

    /// Whether closing the cell would put any target that is reached now out of reach.
    fn would_cut_off(&self, py: Python<'_>, cell: &Any<'_>, targets: &Any<'_>) -> PyResult<bool> {
        let cell = arguments::cell(cell, self.shape)?;
        let targets = cells(targets, self.shape)?;
        self.ask(py, |live| live.would_cut_off(cell, targets))
    }

    /// A picture of the distances as they are now. The options are those of `Grid.picture`.
    #[pyo3(signature = (*, title="", cell_size=None, bare=false, animated=false))]
    fn picture<'py>(
        &self,
        py: Python<'py>,
        title: &str,
        cell_size: Option<f64>,
        bare: bool,
        animated: bool,
    ) -> PyResult<Any<'py>> {
        let (grid, distances, sources) = self.ask(py, |live| {
            let distances = memory::collect(live.distances().as_slice().iter().copied())?;
            Ok((live.grid().try_clone()?, distances, memory::collect(live.sources().iter())?))
        })?;
        let scene = gridwave_io::Scene::new(&grid).distances(&distances).sources(&sources);
        draw(py, scene, Look { title, cell_size, bare, animated })
    }

    fn _repr_png_<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        self.picture(py, "", None, false, false)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        let (grid, sources) = self.ask(py, |live| {
            Ok((live.grid().try_clone()?, memory::collect(live.sources().iter())?))
        })?;
        let grid = Grid { link: self.link.as_ref().map(|link| link.copy(py)), ..Grid::of(grid) };
        let make = py.get_type::<Grid>().getattr("live")?;
        Ok((make, (grid, arrays::cells(py, sources, self.shape)?)).into_pyobject(py)?.into_any())
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        let live = self.live.read(py);
        let reached = live.distances().reached_count();
        format!("<LiveMap {}, {} sources, {reached} reached>", self.shape, live.sources().len())
    }
}
