//! Making a grid, and what it tells of itself. Its other methods are in the modules below.

mod edits;
mod pickle;
mod searches;
mod steps;
mod units;
mod views;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use gridwave_bfs::{Error, Shape};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple};

use crate::arguments::{self, nonzero, whole, with_costs};
use crate::threads::released;
use crate::tile_map::Link;
use crate::{Any, Optional, arrays, raise};

/// Open cells and walls, and how one moves between them. Threads can share it: a search sees the
/// grid as it was when the search began.
///
/// A nonzero value of `array` is open; NaN, an infinity and a masked cell are walls. `moves` is "4",
/// "8", "knight", "hex", in 3-D "6", "18" or "26", or a list of offsets; the default is "4", or "6"
/// in 3-D. "8", "18" and "26" may end in "-no-squeeze" or "-no-cut", which keep diagonals from the
/// corners of walls. `wrap` is "horizontal", "vertical", "both" or "all". `costs` has a whole number
/// for entering each open cell. With `octile` a diagonal costs its true length, the default moves are
/// "8-no-cut" or "26-no-cut", and distances count `unit` to a cell: see `to_cells`.
#[pyclass(frozen, module = "gridwave")]
pub(crate) struct Grid {
    pub(crate) current: Arc<Current>,
    /// The tile map that a mover follows.
    pub(crate) link: Option<Link>,
}

/// A grid as it is now. Searches and results hold on to it as it was.
pub(crate) struct Current(Mutex<Arc<gridwave_bfs::Grid>>);

impl Current {
    fn lock(&self) -> MutexGuard<'_, Arc<gridwave_bfs::Grid>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Copies the grid first if a search or a result still holds it.
    pub(crate) fn edit(
        &self,
        change: impl FnOnce(&mut gridwave_bfs::Grid) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut grid = self.lock();
        if Arc::get_mut(&mut grid).is_none() {
            *grid = Arc::new(grid.try_clone()?);
        }
        change(Arc::make_mut(&mut grid))
    }
}

impl Grid {
    pub(crate) fn of(grid: impl Into<Arc<gridwave_bfs::Grid>>) -> Self {
        Self { current: Arc::new(Current(Mutex::new(grid.into()))), link: None }
    }

    pub(crate) fn with_rules(
        grid: gridwave_bfs::Grid,
        moves: Optional<'_, '_>,
        wrap: Option<&str>,
        octile: bool,
    ) -> PyResult<Self> {
        let moves = moves.map(arguments::moves).transpose()?;
        let ruled =
            || grid.with_chosen_moves(moves, octile)?.with_wrap(wrap.unwrap_or("none").parse()?);
        ruled().map(Self::of).map_err(raise)
    }

    fn lock(&self) -> MutexGuard<'_, Arc<gridwave_bfs::Grid>> {
        self.current.lock()
    }

    /// The grid as it is now. Later edits leave this one alone.
    pub(crate) fn now(&self) -> Arc<gridwave_bfs::Grid> {
        Arc::clone(&self.lock())
    }

    pub(crate) fn size(&self) -> Shape {
        self.lock().shape()
    }

    /// A new grid, made from a copy of this one.
    fn derive(
        &self,
        py: Python<'_>,
        make: impl FnOnce(gridwave_bfs::Grid) -> Result<gridwave_bfs::Grid, Error> + Send,
    ) -> PyResult<Self> {
        let grid = self.now();
        released(py, || make(grid.try_clone()?)).map(Self::of)
    }
}

#[pymethods]
impl Grid {
    #[new]
    #[pyo3(signature = (array, moves=None, wrap=None, costs=None, octile=false))]
    fn new(
        array: &Any<'_>,
        moves: Optional<'_, '_>,
        wrap: Option<&str>,
        costs: Optional<'_, '_>,
        octile: bool,
    ) -> PyResult<Self> {
        if array.is_instance_of::<PyString>() {
            let advice = "expected an array of numbers; Grid.parse reads text, and load a file";
            return Err(PyTypeError::new_err(advice));
        }
        let grid = costs.into_iter().try_fold(nonzero(array)?, with_costs)?;
        Self::with_rules(grid, moves, wrap, octile)
    }

    /// Reads a grid from text, such as "..#\n...", which may be indented. It takes `load`'s options.
    #[staticmethod]
    #[pyo3(signature = (text, moves=None, wrap=None, octile=false, **options))]
    fn parse<'py>(
        py: Python<'py>,
        text: &Bound<'py, PyString>,
        moves: Optional<'_, 'py>,
        wrap: Option<&str>,
        octile: bool,
        options: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Any<'py>> {
        let text = py.import("textwrap")?.call_method1("dedent", (text,))?;
        let file = py.import("io")?.call_method1("StringIO", (text,))?;
        py.import("gridwave")?.call_method("load", (file, moves, wrap, octile), options)
    }

    /// The sides, as NumPy gives them.
    #[getter]
    fn shape<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, arrays::sides(self.size()))
    }

    /// The offset of each move, a row for each, in the order in which `Rules` number them.
    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        arrays::offsets(py, self.now().moves(), self.size())
    }

    /// A copy of the cost of entering each cell, or None if the grid was given none.
    #[getter]
    fn costs<'py>(&self, py: Python<'py>) -> PyResult<Option<Any<'py>>> {
        self.now().costs().map(|costs| arrays::copy(py, costs, self.size())).transpose()
    }

    /// Whether a cell is open.
    fn is_open(&self, cell: &Any<'_>) -> PyResult<bool> {
        let cell = arguments::cell(cell, self.size())?;
        Ok(self.now().is_open(cell))
    }

    /// True for each open cell.
    fn to_array<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        arrays::mask(py, self.now().words(), self.size())
    }

    /// Each cell's straight-line distance to the nearest wall's centre or thin wall, in cells, as
    /// float64. It is 0 on a wall, and inf if there are no walls.
    fn wall_distance<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        let grid = self.now();
        arrays::map(py, released(py, || grid.wall_distance())?, grid.shape())
    }

    /// The grid without the cells whose centre is within `radius` cells of a wall's, or of a
    /// thin wall.
    fn with_clearance(&self, py: Python<'_>, radius: f64) -> PyResult<Self> {
        self.derive(py, |grid| grid.with_clearance(radius))
    }

    /// The grid for a square `side` cells wide, placed by its top left cell.
    ///
    /// A step costs the dearest cell under the square. Later edits, and `blocked` cells, are those of
    /// the map under it.
    fn with_agent(&self, py: Python<'_>, side: &Any<'_>) -> PyResult<Self> {
        let side = whole(side, "side")? as usize;
        self.derive(py, |grid| grid.with_agent(side))
    }

    /// The grid with these costs for entering its cells.
    fn with_costs(&self, costs: &Any<'_>) -> PyResult<Self> {
        with_costs(self.now().try_clone().map_err(raise)?, costs).map(Self::of)
    }

    /// A grid that is equal now, and is edited apart from this one and from any tile map.
    fn copy(&self) -> Self {
        Self::of(self.now())
    }

    fn __repr__(&self) -> String {
        let grid = self.now();
        let features = grid.features();
        let wide = format!(", for a unit {} wide", grid.agent());
        let mention = |is_so: bool, words| if is_so { words } else { "" };
        format!(
            "<Grid {}, {} open, moves {}{}, wrap {}{}{}{}{}>",
            grid.shape(),
            grid.open_count(),
            grid.moves(),
            mention(grid.moves().unit() > 1, ", octile"),
            grid.wrap(),
            mention(grid.costs().is_some(), ", with costs"),
            mention(features.has_step_masks, ", with steps removed"),
            mention(features.has_portals, ", with portals"),
            mention(grid.agent() > 1, &wide),
        )
    }
}
