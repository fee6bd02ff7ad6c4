//! A path for each of many units.

use std::ops::ControlFlow;

use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, Error, Grid, IntoCells};

use crate::api::batch;
use crate::base::Source;
use crate::{Path, Scratch, Search};

impl Search {
    /// A shortest path from each source alone to the goal at the same place in `goals`, or `None`
    /// where there is none. With the feature `rayon`, they are found in parallel.
    ///
    /// Fails if there are more or fewer goals than sources, or one of either is a wall or lies
    /// outside the grid.
    ///
    /// ```
    /// use gridwave_bfs::{Grid, Search};
    ///
    /// let units = [(0, 0), (0, 1)];
    /// let search = Search::new(units).blocked(units);
    /// let paths = search.paths(&Grid::open((1, 4))?, [(0, 2), (0, 3)])?;
    /// assert_eq!(paths[0], None, "the second unit is in the way");
    /// assert_eq!(paths[1].as_ref().unwrap().distance(), 2);
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn paths(&self, grid: &Grid, goals: impl IntoCells) -> Result<Vec<Option<Path>>, Error> {
        self.paths_with_progress(grid, goals, |_| ControlFlow::Continue(()))
    }

    /// [`paths`](Self::paths), which tells `progress` how many are done. That may be called from
    /// any thread, and may break to get [`Error::Cancelled`].
    pub fn paths_with_progress(
        &self,
        grid: &Grid,
        goals: impl IntoCells,
        progress: impl Fn(usize) -> ControlFlow<()> + Sync,
    ) -> Result<Vec<Option<Path>>, Error> {
        let pairs = self.pair_with(grid, &memory::collect(goals.into_cells())?)?;
        self.paths_between(grid, &pairs, &progress)
    }

    /// [`paths`](Self::paths) on this thread alone, with working memory that is used again.
    pub fn paths_with(
        &self,
        grid: &Grid,
        goals: impl IntoCells,
        scratch: &mut Scratch,
    ) -> Result<Vec<Option<Path>>, Error> {
        let pairs = self.pair_with(grid, &memory::collect(goals.into_cells())?)?;
        batch::run_here(&pairs, scratch, |&(source, goal), scratch| {
            self.alone(source)?.path_with(grid, goal, scratch)
        })
    }

    fn paths_between(
        &self,
        grid: &Grid,
        pairs: &[(Source, Cell)],
        progress: &(dyn Fn(usize) -> ControlFlow<()> + Sync),
    ) -> Result<Vec<Option<Path>>, Error> {
        batch::run(pairs, progress, |&(source, goal), scratch| {
            self.alone(source)?.path_with(grid, goal, scratch)
        })
    }

    /// Checks the pairs in order, so that an error does not depend on which thread is first.
    fn pair_with(&self, grid: &Grid, goals: &[Cell]) -> Result<Vec<(Source, Cell)>, Error> {
        let pairs = batch::pair(&self.sources, goals)?;
        for &(source, goal) in &pairs {
            grid.require_open(source.cell)?;
            grid.require_open(goal)?;
        }
        Ok(pairs)
    }

    /// The same search from one source.
    pub(super) fn alone(&self, source: Source) -> Result<Self, Error> {
        let blocked = memory::collect(self.blocked.iter().copied())?;
        Ok(Self { sources: [source].into(), max: self.max, blocked })
    }
}
