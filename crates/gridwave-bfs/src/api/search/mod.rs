mod advance;
mod fill;
mod flee;
pub(crate) mod flow;
mod levels;
pub(crate) mod matrix;
pub(crate) mod nearest;
mod path;
mod paths;
pub(crate) mod states;
pub(crate) mod within;

use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, DistanceMap, Error, Grid, IntoCells};
use smallvec::SmallVec;

use crate::Scratch;
use crate::base::{FARTHEST, Output, Query, Source};
use crate::engine::Overlay;

/// Where a search starts, and its options. It borrows no grid, so it can be kept and run again.
///
/// Every method that runs it fails if a source is a wall or lies outside the grid, or if a distance
/// that it needs would pass `u32::MAX - 1`.
///
/// ```
/// use gridwave_bfs::{Grid, Search};
///
/// let grid = Grid::open((1, 5))?;
/// let map = Search::new((0, 0)).source((0, 4), 1).distances(&grid)?;
/// assert_eq!(map.as_slice(), [0, 1, 2, 2, 1]);
/// # Ok::<(), gridwave_bfs::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Search {
    pub(crate) sources: SmallVec<[Source; 1]>,
    pub(crate) max: Option<u32>,
    pub(crate) blocked: Vec<Cell>,
}

impl Search {
    /// A search from one cell or many, each at distance 0.
    /// [`Search::default`] has no source yet.
    #[inline]
    pub fn new(sources: impl IntoCells) -> Self {
        let sources = sources.into_cells().map(|cell| Source { cell, start: 0 }).collect();
        Self { sources, ..Self::default() }
    }

    /// [`new`](Self::new), which fails if the system has no room.
    pub(crate) fn try_new(sources: impl IntoCells) -> Result<Self, Error> {
        let sources = memory::collect(sources.into_cells().map(|cell| Source { cell, start: 0 }))?;
        Ok(Self { sources: sources.into(), ..Self::default() })
    }

    /// Adds a source whose distance starts at `start`. If another source gets there sooner, the
    /// smaller distance counts.
    ///
    /// ```
    /// use gridwave_bfs::{Grid, Search};
    ///
    /// let map = Search::new((0, 0)).source((0, 4), 2).distances(&Grid::open((1, 5))?)?;
    /// assert_eq!(map.as_slice(), [0, 1, 2, 3, 2]);
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn source(mut self, cell: impl Into<Cell>, start: u32) -> Self {
        self.sources.push(Source { cell: cell.into(), start });
        self
    }

    /// Reaches no cell farther than `max`. The search then takes time for that range alone. It is a
    /// distance, so with octile moves get it from [`Grid::from_cells`]: a search then fails if it
    /// is more than 0 and less than one step.
    ///
    /// ```
    /// use gridwave_bfs::{Grid, Search};
    ///
    /// let range = Search::new((50, 50)).max(2).distances(&Grid::open((100, 100))?)?;
    /// assert_eq!(range.reached().count(), 13);
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn max(self, max: u32) -> Self {
        Self { max: Some(max), ..self }
    }

    /// Treats `cells` as walls, for this search alone: other units, say. A source is never
    /// blocked, so one list of all units serves each of them. A blocked goal is not reached.
    /// For a [wide unit](Grid::with_agent), they are cells of the map under it.
    ///
    /// ```
    /// use gridwave_bfs::{Grid, Search};
    ///
    /// let units = [(0, 0), (0, 1)];
    /// let map = Search::new(units[0]).blocked(units).distances(&Grid::open((2, 3))?)?;
    /// assert_eq!(map.get((0, 2)), Some(4));
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn blocked(mut self, cells: impl IntoCells) -> Self {
        self.blocked.extend(cells.into_cells());
        self
    }

    /// The distance from the nearest source to every cell.
    pub fn distances(&self, grid: &Grid) -> Result<DistanceMap, Error> {
        let mut map = DistanceMap::new();
        self.distances_into(grid, &mut Scratch::new(), &mut map)?;
        Ok(map)
    }

    /// [`distances`](Self::distances) into a map that is used again. Only the part of it that the
    /// last search wrote is cleared.
    ///
    /// ```
    /// use gridwave_bfs::{DistanceMap, Grid, Scratch, Search};
    ///
    /// let grid = Grid::open((100, 100))?;
    /// let (mut scratch, mut map) = (Scratch::new(), DistanceMap::new());
    /// for col in 0..100 {
    ///     Search::new((0, col)).distances_into(&grid, &mut scratch, &mut map)?;
    ///     assert_eq!(map.get((0, 0)), Some(col as u32));
    /// }
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn distances_into(
        &self,
        grid: &Grid,
        scratch: &mut Scratch,
        map: &mut DistanceMap,
    ) -> Result<(), Error> {
        let query = self.query(grid, &mut scratch.overlay)?;
        scratch.engine.search(query, Output::of(map, grid)?)?;
        query.check_overflow(map.as_slice())
    }

    /// [`distances`](Self::distances) into a row-major slice with one value for each cell.
    /// A cell that is not reached gets [`UNREACHED`](crate::UNREACHED).
    pub fn distances_into_slice(
        &self,
        grid: &Grid,
        scratch: &mut Scratch,
        values: &mut [u32],
    ) -> Result<(), Error> {
        grid.shape().require_len(values.len())?;
        let query = self.query(grid, &mut scratch.overlay)?;
        scratch.engine.search(query, Output::over(values))?;
        query.check_overflow(values)
    }

    /// After [`Error::Overflow`], a cell whose distance does not fit, for a message to name.
    #[doc(hidden)]
    pub fn first_overflow(&self, grid: &Grid) -> Option<Cell> {
        let mut overlay = Overlay::default();
        let query = self.query(grid, &mut overlay).ok()?;
        let map = self.clone().max(FARTHEST).distances(grid).ok()?;
        query.first_left_out(map.as_slice())
    }

    /// The checked form that kernels take.
    #[inline(always)]
    pub(crate) fn query<'a>(
        &'a self,
        grid: &'a Grid,
        overlay: &'a mut Overlay,
    ) -> Result<Query<'a>, Error> {
        let grid = if self.blocked.is_empty() {
            grid
        } else {
            overlay.apply(grid, &self.blocked, &self.sources, self.max)?
        };
        Query::new(grid, &self.sources, grid.require_limit(self.max)?)
    }
}
