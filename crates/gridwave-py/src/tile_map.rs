//! A tile map, and the grids and live maps that follow it.
//!
//! Python owns the followers, so the map only knows of those that are still in use. Its lock is
//! only ever waited for without the GIL.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use gridwave_bfs::{Cell, Error, Mover, Shape};
use gridwave_grid::raw::memory;
use numpy::PyUntypedArrayMethods;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyMapping, PyTuple, PyType};

use crate::arguments::{self, numbers, reals, shape_of, whole};
use crate::grid::{Current, Grid};
use crate::threads::Shared;
use crate::{Any, Optional, arrays, raise};

type Live = Shared<gridwave_bfs::LiveMap>;

/// A tile id from 0 to 65535 for each cell, under the grids of many kinds of unit.
#[pyclass(frozen, module = "gridwave")]
pub(crate) struct TileMap {
    state: Mutex<State>,
    shape: Shape,
}

struct State {
    tiles: gridwave_bfs::TileMap,
    grids: Vec<(Arc<Mover>, Weak<Current>)>,
    lives: Vec<(Arc<Mover>, Weak<Live>)>,
}

/// What a follower knows of its tile map.
pub(crate) struct Link {
    tiles: Py<TileMap>,
    mover: Arc<Mover>,
}

impl Link {
    pub(crate) fn copy(&self, py: Python<'_>) -> Self {
        Self { tiles: self.tiles.clone_ref(py), mover: Arc::clone(&self.mover) }
    }

    /// Makes a live map, and has it follow. No tile changes in between.
    pub(crate) fn lead(
        &self,
        py: Python<'_>,
        make: impl FnOnce() -> Result<Arc<Live>, Error> + Send,
    ) -> PyResult<Arc<Live>> {
        self.tiles.get().with(py, |state| {
            let live = make()?;
            state.lives.push((Arc::clone(&self.mover), Arc::downgrade(&live)));
            Ok(live)
        })
    }

    /// The pickle of a follower that is now `grid`. What is pickled together stays together.
    pub(crate) fn reduce<'py>(&self, py: Python<'py>, grid: Grid) -> PyResult<Any<'py>> {
        let arguments = (&self.tiles, grid, Vec::from_iter(self.mover.costs()));
        let adopt = py.get_type::<TileMap>().getattr("_adopt")?;
        Ok((adopt, arguments).into_pyobject(py)?.into_any())
    }
}

impl State {
    fn set_tiles(&mut self, new: &[(Cell, u16)]) -> Result<(), Error> {
        let (grids, lives) = (in_use(&self.grids), in_use(&self.lives));
        for (mover, grid) in &grids {
            grid.edit(|grid| mover.prepare(grid, self.tiles.shape()))?;
        }
        let apply = |(mover, live): &(Arc<Mover>, Arc<Live>), tiles: &[(Cell, u16)]| {
            live.write().apply(tiles.iter().flat_map(|&(cell, tile)| mover.edits(cell, tile)))
        };
        // A live map may refuse, so those go first.
        for (done, live) in lives.iter().enumerate() {
            if let Err(error) = apply(live, new) {
                let old = new.iter().filter_map(|&(cell, _)| Some((cell, self.tiles.tile(cell)?)));
                let old = memory::collect(old)?;
                return lives[..done].iter().try_for_each(|live| apply(live, &old)).and(Err(error));
            }
        }
        for (mover, grid) in &grids {
            grid.edit(|grid| new.iter().try_for_each(|&(at, tile)| mover.follow(grid, at, tile)))?;
        }
        new.iter().try_for_each(|&(cell, tile)| self.tiles.set_tile(cell, tile))
    }
}

fn in_use<T>(followers: &[(Arc<Mover>, Weak<T>)]) -> Vec<(Arc<Mover>, Arc<T>)> {
    followers.iter().filter_map(|(mover, it)| Some((Arc::clone(mover), it.upgrade()?))).collect()
}

impl TileMap {
    fn lock(&self) -> MutexGuard<'_, State> {
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        state.grids.retain(|(_, grid)| grid.strong_count() > 0);
        state.lives.retain(|(_, live)| live.strong_count() > 0);
        state
    }

    /// Ctrl-C waits for this, so that the followers always fit the tiles.
    fn with<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut State) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        py.detach(|| work(&mut self.lock())).map_err(raise)
    }

    /// Makes a grid, and has it follow. No tile changes in between.
    fn lead(
        slf: &Bound<'_, Self>,
        mover: Mover,
        make: impl FnOnce(&Mover, &gridwave_bfs::TileMap) -> Result<Grid, Error> + Send,
    ) -> PyResult<Grid> {
        let mover = Arc::new(mover);
        let grid = slf.get().with(slf.py(), |state| {
            let grid = make(&mover, &state.tiles)?;
            state.grids.push((Arc::clone(&mover), Arc::downgrade(&grid.current)));
            Ok(grid)
        })?;
        Ok(Grid { link: Some(Link { tiles: slf.clone().unbind(), mover }), ..grid })
    }
}

fn exact(id: f64) -> Option<u16> {
    Some(id as u16).filter(|&whole| f64::from(whole) == id)
}

/// NumPy would refuse such rows too, but not say which.
fn require_even_rows(ids: &Any<'_>) -> PyResult<()> {
    let Ok(rows) = ids.cast::<PyList>() else { return Ok(()) };
    let lens = Vec::from_iter(rows.iter().map_while(|row| row.len().ok()));
    match lens.iter().position(|&len| len != lens[0]) {
        Some(row) => Err(raise(gridwave_bfs::TileMap::ragged(row, lens[row], lens[0]))),
        None => Ok(()),
    }
}

#[pymethods]
impl TileMap {
    #[new]
    fn new(ids: &Any<'_>) -> PyResult<Self> {
        require_even_rows(ids)?;
        let array = numbers(ids, "ids", b"biuf")?;
        let (shape, ids) = (shape_of(&array)?, reals(&array, "ids", array.shape())?);
        let ids = ids.as_slice()?;
        if let Some(index) = ids.iter().position(|&id| exact(id).is_none()) {
            return Err(raise(gridwave_bfs::TileMap::bad_id(shape, index, &ids[index])));
        }
        let ids = memory::collect(ids.iter().map(|&id| id as u16)).map_err(raise)?;
        let tiles = gridwave_bfs::TileMap::from_slice(shape, &ids).map_err(raise)?;
        Ok(Self { state: Mutex::new(State { tiles, grids: Vec::new(), lives: Vec::new() }), shape })
    }

    /// The grid for a kind of unit. It follows `set_tile`, and so do its live maps.
    ///
    /// `costs` maps a tile to the cost of entering it, and a tile that is not listed is a wall. A
    /// cost may have two decimals; distances then count `unit` to a cell. `size` is the side of a
    /// square unit, as in `Grid.with_agent`. The other options are those of `Grid`.
    #[pyo3(signature = (costs, moves=None, octile=false, size=1, *, wrap=None))]
    fn mover(
        slf: &Bound<'_, Self>,
        costs: &Any<'_>,
        moves: Optional<'_, '_>,
        octile: bool,
        #[pyo3(from_py_with = size_of_unit)] size: usize,
        wrap: Option<&str>,
    ) -> PyResult<Grid> {
        let no_mapping = |_| PyTypeError::new_err("costs maps each tile to its cost: {0: 1, 2: 5}");
        let mut listed = Vec::new();
        for item in costs.cast::<PyMapping>().map_err(no_mapping)?.items()? {
            let tile = whole(&item.get_item(0)?, "a tile")?;
            let too_large = |_| PyValueError::new_err(format!("tile {tile} is over {}", u16::MAX));
            listed.push((tile.try_into().map_err(too_large)?, item.get_item(1)?.extract::<f64>()?));
        }
        let moves = moves.map(arguments::moves).transpose()?;
        let mover = || {
            let mover = Mover::new(listed)?.with_wrap(wrap.unwrap_or("none").parse()?);
            let mover = mover.with_size(size);
            mover.with_chosen_moves(moves, octile, slf.get().shape)
        };
        Self::lead(slf, mover().map_err(raise)?, |mover, tiles| mover.grid(tiles).map(Grid::of))
    }

    /// Changes the tile of cells: one id for all, or one for each. Every mover follows.
    ///
    /// After an error nothing has changed. It is one to wall in the source of a mover's live map.
    fn set_tile(&self, py: Python<'_>, cells: &Any<'_>, tile: &Any<'_>) -> PyResult<()> {
        let cells = arguments::cells(cells, self.shape)?;
        let ids = match tile.extract::<f64>() {
            Ok(id) => memory::filled(cells.len(), id),
            Err(_) => {
                memory::collect(reals(tile, "tile", &[cells.len()])?.as_slice()?.iter().copied())
            }
        };
        let mut new = Vec::new();
        for (cell, id) in cells.into_iter().zip(ids.map_err(raise)?) {
            let bad = || gridwave_bfs::TileMap::bad_id(self.shape, self.shape.index(cell), &id);
            let tile = exact(id).ok_or_else(bad);
            tile.and_then(|tile| memory::push(&mut new, (cell, tile))).map_err(raise)?;
        }
        self.with(py, |state| state.set_tiles(&new))
    }

    /// One cell's tile.
    fn tile(&self, py: Python<'_>, cell: &Any<'_>) -> PyResult<Option<u16>> {
        let cell = arguments::cell(cell, self.shape)?;
        self.with(py, |state| Ok(state.tiles.tile(cell)))
    }

    /// A copy of every cell's tile, as uint16.
    fn to_array<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        let ids = self.with(py, |state| memory::collect(state.tiles.as_slice().iter().copied()))?;
        arrays::map(py, ids, self.shape)
    }

    /// The sides, as NumPy gives them.
    #[getter]
    fn shape<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, arrays::sides(self.shape))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        Ok((py.get_type::<Self>(), (self.to_array(py)?,)).into_pyobject(py)?.into_any())
    }

    /// Restores a mover. Pickles name this method.
    #[classmethod]
    fn _adopt(
        _class: &Bound<'_, PyType>,
        tiles: &Bound<'_, Self>,
        grid: &Grid,
        costs: Vec<(u16, f64)>,
    ) -> PyResult<Grid> {
        Self::lead(tiles, Mover::new(costs).map_err(raise)?, |mover, tiles| {
            let grid = Grid::of(grid.now());
            grid.current.edit(|grid| mover.prepare(grid, tiles.shape())).map(|()| grid)
        })
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        format!("<TileMap {}, {} movers>", self.shape, py.detach(|| self.lock().grids.len()))
    }
}

fn size_of_unit(value: &Any<'_>) -> PyResult<usize> {
    whole(value, "size").map(|size| size as usize)
}
