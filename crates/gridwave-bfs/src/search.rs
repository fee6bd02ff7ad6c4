use gridwave_grid::{Cell, DistanceMap, Error, Grid, IntoCells, UNREACHED};
use smallvec::SmallVec;

use crate::Scratch;
use crate::kernel::{Canvas, FARTHEST, Query, Source};

/// Where a search starts, and its options. It borrows no grid, so it can be kept and run again.
///
/// Every method that runs it fails if a source is a wall or lies outside the grid.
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
}

impl Search {
    /// A search from one cell or many, each at distance 0.
    /// [`Search::default`] has no source yet.
    #[inline]
    pub fn new(sources: impl IntoCells) -> Self {
        let sources = sources.into_cells().map(|cell| Source { cell, start: 0 }).collect();
        Self { sources, ..Self::default() }
    }

    /// Adds a source whose distance starts at `start`. If another source gets there sooner, the
    /// smaller distance counts.
    pub fn source(mut self, cell: impl Into<Cell>, start: u32) -> Self {
        self.sources.push(Source { cell: cell.into(), start });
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
        let query = self.query(grid)?;
        scratch.kernels.distances(query, Canvas::of(map, grid));
        self.check_overflow(query, map.as_slice())
    }

    /// [`distances`](Self::distances) into a row-major slice with one value for each cell.
    /// A cell that is not reached gets [`UNREACHED`].
    pub fn distances_into_slice(
        &self,
        grid: &Grid,
        scratch: &mut Scratch,
        values: &mut [u32],
    ) -> Result<(), Error> {
        grid.shape().require_len(values.len())?;
        let query = self.query(grid)?;
        scratch.kernels.distances(query, Canvas::over(values));
        self.check_overflow(query, values)
    }

    /// The checked form that kernels take.
    #[inline]
    pub(crate) fn query<'a>(&'a self, grid: &'a Grid) -> Result<Query<'a>, Error> {
        Query::new(grid, &self.sources, self.max.unwrap_or(FARTHEST))
    }

    /// Kernels stop at the largest distance; it is an error if that left a cell out.
    #[inline]
    pub(crate) fn check_overflow(&self, query: Query<'_>, values: &[u32]) -> Result<(), Error> {
        if self.max.is_some_and(|max| max <= FARTHEST) || !query.may_overflow() {
            return Ok(());
        }
        let (grid, shape) = (query.grid, query.grid.shape());
        let is_reached = |cell: Cell| values[shape.index(cell)] != UNREACHED;
        let mut reached = grid.open_cells().filter(|&cell| is_reached(cell));
        if reached.all(|cell| grid.neighbours(cell).all(is_reached)) {
            Ok(())
        } else {
            Err(Error::Overflow)
        }
    }
}
