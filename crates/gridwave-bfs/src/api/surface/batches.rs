//! A search from each source alone. With the feature `rayon`, they run in parallel.

use std::ops::ControlFlow;

use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, Error, IntoCells};

use super::{Surface, SurfaceSearch};
use crate::api::batch;
use crate::base::Source;
use crate::{Matrix, Path};

impl SurfaceSearch {
    /// The distance from each source to each of `goals`, as [`Search::matrix`](crate::Search::matrix)
    /// gives it on a grid.
    ///
    /// ```
    /// use gridwave_bfs::{Surface, SurfaceSearch};
    ///
    /// let (road, stops) = (Surface::new((1, 3), [0.5; 3])?, [(0, 0), (0, 2)]);
    /// assert_eq!(SurfaceSearch::new(stops).matrix(&road, stops)?.as_slice(), [0.0, 1.0, 1.0, 0.0]);
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn matrix(&self, surface: &Surface, goals: impl IntoCells) -> Result<Matrix<f64>, Error> {
        self.matrix_with_progress(surface, goals, |_| ControlFlow::Continue(()))
    }

    /// [`matrix`](Self::matrix), which tells `progress` how many rows are done. That may be called
    /// from any thread, and may break to get [`Error::Cancelled`].
    pub fn matrix_with_progress(
        &self,
        surface: &Surface,
        goals: impl IntoCells,
        progress: impl Fn(usize) -> ControlFlow<()> + Sync,
    ) -> Result<Matrix<f64>, Error> {
        let goals = memory::collect(goals.into_cells())?;
        self.check(surface, &goals)?;
        Matrix::<f64>::require_room(self.sources.len(), goals.len())?;
        let rows = batch::run(&self.sources, progress, |&source, scratch| {
            let mut map = std::mem::take(&mut scratch.real);
            self.alone(source).distances_into(surface, scratch, &mut map)?;
            let row =
                memory::collect(goals.iter().map(|&goal| map.get(goal).unwrap_or(f64::INFINITY)));
            scratch.real = map;
            row
        })?;
        Matrix::from_rows(goals.len(), rows)
    }

    /// A cheapest path, or `None`, from each source to the goal at the same place in `goals`.
    pub fn paths(
        &self,
        surface: &Surface,
        goals: impl IntoCells,
    ) -> Result<Vec<Option<Path<f64>>>, Error> {
        self.paths_with_progress(surface, goals, |_| ControlFlow::Continue(()))
    }

    /// [`paths`](Self::paths), which tells `progress` how many are done. That may be called from
    /// any thread, and may break to get [`Error::Cancelled`].
    pub fn paths_with_progress(
        &self,
        surface: &Surface,
        goals: impl IntoCells,
        progress: impl Fn(usize) -> ControlFlow<()> + Sync,
    ) -> Result<Vec<Option<Path<f64>>>, Error> {
        let goals = memory::collect(goals.into_cells())?;
        let pairs = batch::pair(&self.sources, &goals)?;
        self.check(surface, &goals)?;
        batch::run(&pairs, progress, |&(source, goal), scratch| {
            self.alone(source).path_with(surface, goal, scratch)
        })
    }

    /// Checks the cells first, so that an error does not depend on which thread is first.
    fn check(&self, surface: &Surface, goals: &[Cell]) -> Result<(), Error> {
        self.query(surface)?;
        goals.iter().try_for_each(|&goal| surface.grid.require_open(goal))
    }

    fn alone(&self, source: Source<f64>) -> Self {
        Self { sources: vec![source], ..*self }
    }
}
