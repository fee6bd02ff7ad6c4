use std::ops::ControlFlow;

use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, Error, Grid, IntoCells, UNREACHED};

use crate::api::batch;
use crate::base::Source;
use crate::{Scratch, Search};

/// The distance from each source of a search, a row, to each of some goals.
///
/// ```
/// use gridwave_bfs::{Grid, Search};
///
/// let vans = Search::new([(0, 0), (0, 4)]);
/// let matrix = vans.matrix(&"..#..".parse::<Grid>()?, [(0, 1), (0, 3)])?;
/// assert_eq!((matrix.get(0, 0), matrix.get(0, 1)), (Some(1), None));
/// # Ok::<(), gridwave_bfs::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Matrix<D = u32> {
    goals: usize,
    values: Vec<D>,
}

impl Matrix {
    /// The distance from a source to a goal, both counted from 0; `None` if there is no route.
    pub fn get(&self, source: usize, goal: usize) -> Option<u32> {
        self.entry(source, goal).filter(|&value| value != UNREACHED)
    }
}

impl Matrix<f64> {
    /// The distance from a source to a goal, both counted from 0; `None` if there is no route.
    pub fn get(&self, source: usize, goal: usize) -> Option<f64> {
        self.entry(source, goal).filter(|value| value.is_finite())
    }
}

impl<D: Copy> Matrix<D> {
    /// The rows one after another. Where there is no route, a grid's has [`UNREACHED`] and a
    /// surface's infinity.
    pub fn as_slice(&self) -> &[D] {
        &self.values
    }

    /// The values of [`as_slice`](Self::as_slice), without a copy.
    pub fn into_vec(self) -> Vec<D> {
        self.values
    }

    fn entry(&self, source: usize, goal: usize) -> Option<D> {
        self.values.chunks(self.goals.max(1)).nth(source)?.get(goal).copied()
    }

    /// Fails before any search if there is no room for the rows and their copy in one piece.
    pub(crate) fn require_room(sources: usize, goals: usize) -> Result<(), Error> {
        memory::require_room(sources, goals.saturating_mul(2 * size_of::<D>()))
    }

    pub(crate) fn from_rows(goals: usize, rows: Vec<Vec<D>>) -> Result<Self, Error> {
        let mut values = Vec::new();
        memory::reserve(&mut values, goals * rows.len())?;
        rows.into_iter().for_each(|row| values.extend(row));
        Ok(Self { goals, values })
    }
}

impl Search {
    /// Searches from each source alone. With the feature `rayon`, that is done in parallel.
    ///
    /// Fails if a goal is a wall or lies outside the grid, or the system has no room for the matrix.
    ///
    /// ```
    /// use gridwave_bfs::{Grid, Search};
    ///
    /// let stops = [(0, 0), (0, 1), (0, 4)];
    /// let matrix = Search::new(stops).matrix(&Grid::open((1, 5))?, stops)?;
    /// assert_eq!(matrix.as_slice(), [0, 1, 4, 1, 0, 3, 4, 3, 0]);
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn matrix(&self, grid: &Grid, goals: impl IntoCells) -> Result<Matrix, Error> {
        self.matrix_with_progress(grid, goals, |_| ControlFlow::Continue(()))
    }

    /// [`matrix`](Self::matrix), which tells `progress` how many rows are done. That may be called
    /// from any thread, and may break to get [`Error::Cancelled`].
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// use gridwave_bfs::{Error, Grid, Search};
    ///
    /// let stops = [(0, 0), (0, 4)];
    /// let stop_at_once = |_done| ControlFlow::Break(());
    /// let matrix = Search::new(stops).matrix_with_progress(&Grid::open((1, 5))?, stops, stop_at_once);
    /// assert_eq!(matrix, Err(Error::Cancelled));
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn matrix_with_progress(
        &self,
        grid: &Grid,
        goals: impl IntoCells,
        progress: impl Fn(usize) -> ControlFlow<()> + Sync,
    ) -> Result<Matrix, Error> {
        let goals = memory::collect(goals.into_cells())?;
        self.check_matrix(grid, &goals)?;
        let row = |&source: &Source, scratch: &mut Scratch| self.row(grid, source, &goals, scratch);
        let rows = batch::run(&self.sources, progress, row)?;
        Matrix::from_rows(goals.len(), rows)
    }

    /// [`matrix`](Self::matrix) on this thread alone, with working memory that is used again.
    pub fn matrix_with(
        &self,
        grid: &Grid,
        goals: impl IntoCells,
        scratch: &mut Scratch,
    ) -> Result<Matrix, Error> {
        let goals = memory::collect(goals.into_cells())?;
        self.check_matrix(grid, &goals)?;
        let row = |&source: &Source, scratch: &mut Scratch| self.row(grid, source, &goals, scratch);
        let rows = batch::run_here(&self.sources, scratch, row)?;
        Matrix::from_rows(goals.len(), rows)
    }

    fn check_matrix(&self, grid: &Grid, goals: &[Cell]) -> Result<(), Error> {
        let sources = self.sources.iter().map(|source| source.cell);
        sources.chain(goals.iter().copied()).try_for_each(|cell| grid.require_open(cell))?;
        Matrix::<u32>::require_room(self.sources.len(), goals.len())
    }

    fn row(
        &self,
        grid: &Grid,
        source: Source,
        goals: &[Cell],
        scratch: &mut Scratch,
    ) -> Result<Vec<u32>, Error> {
        let search = self.alone(source)?;
        if let [goal] = *goals {
            let path = search.path_with(grid, goal, scratch)?;
            return Ok(vec![path.map_or(UNREACHED, |path| path.distance)]);
        }
        let mut map = std::mem::take(&mut scratch.map);
        search.distances_into(grid, scratch, &mut map)?;
        let row = memory::collect(goals.iter().map(|&goal| map.get(goal).unwrap_or(UNREACHED)));
        scratch.map = map;
        row
    }
}
