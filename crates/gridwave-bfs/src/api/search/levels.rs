use std::borrow::Cow;

use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, CellSet, Error, Grid};

use crate::Search;
use crate::base::Query;
use crate::engine::Overlay;
use crate::kernel::reference::Queue;

/// A distance and its cells.
type Level = (u32, Vec<Cell>);

impl Search {
    /// The cells in the order that a queue visits them, found as they are asked for. The
    /// neighbours of a cell are tried in the order of the moves: down, right, up, left.
    ///
    /// ```
    /// use gridwave_bfs::{Grid, Search};
    ///
    /// let grid = Grid::open((1000, 1000))?;
    /// let first: Vec<_> = Search::new((5, 5)).order(&grid)?.take(5).collect();
    /// assert_eq!(first, [(5, 5), (6, 5), (5, 6), (4, 5), (5, 4)]);
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn order<'g>(&self, grid: &'g Grid) -> Result<impl Iterator<Item = Cell> + use<'g>, Error> {
        Ok(self.levels(grid)?.flat_map(|(_, cells)| cells))
    }

    /// Each distance that occurs, rising, with all its cells. A level is found when it is asked
    /// for.
    ///
    /// If memory runs out midway, this iterator and that of [`order`](Self::order) can only panic.
    /// [`try_levels`](Self::try_levels) gives an error instead.
    ///
    /// ```
    /// use gridwave_bfs::{Grid, Search};
    ///
    /// let grid = Grid::open((9, 9))?;
    /// let sizes: Vec<_> = Search::new((4, 4)).levels(&grid)?.map(|(_, ring)| ring.len()).collect();
    /// assert_eq!(sizes[..4], [1, 4, 8, 12]);
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn levels<'g>(
        &self,
        grid: &'g Grid,
    ) -> Result<impl Iterator<Item = (u32, Vec<Cell>)> + use<'g>, Error> {
        Ok(self.try_levels(grid)?.map(|level| level.unwrap_or_else(|error| panic!("{error}"))))
    }

    /// As [`levels`](Self::levels), but a level that does not fit in memory is an error, after
    /// which the iterator ends.
    ///
    /// ```
    /// use gridwave_bfs::{Grid, Search};
    ///
    /// for level in Search::new((0, 0)).try_levels(&Grid::open((1, 3))?)? {
    ///     let (distance, cells) = level?;
    ///     assert_eq!(cells, [(0, distance as usize)]);
    /// }
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn try_levels<'g>(
        &self,
        grid: &'g Grid,
    ) -> Result<impl Iterator<Item = Result<Level, Error>> + use<'g>, Error> {
        let mut overlay = Overlay::default();
        let query = self.query(grid, &mut overlay)?;
        // An overflow is found now, since `levels` could not report it later.
        if query.may_overflow() {
            self.distances(grid)?;
        }
        let mut queue = Queue::default();
        queue.start(query)?;
        let mut visited = CellSet::empty(grid)?;
        let grid = if self.blocked.is_empty() {
            Cow::Borrowed(grid)
        } else {
            Cow::Owned(query.grid.try_clone()?)
        };
        let max = self.max;
        let mut advance = move || {
            let query = Query::new(&grid, &[], max)?;
            let Some((distance, cells)) = queue.advance(query, |cell, _| visited.mark(cell))?
            else {
                return Ok(None);
            };
            Ok(Some((distance, memory::collect(cells.iter().copied())?)))
        };
        let mut has_failed = false;
        Ok(std::iter::from_fn(move || {
            let level = if has_failed { None } else { advance().transpose() }?;
            has_failed = level.is_err();
            Some(level)
        }))
    }
}
