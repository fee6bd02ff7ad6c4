use std::borrow::Cow;

use gridwave_grid::{Cell, CellSet, Error, Grid};

use crate::Search;
use crate::base::Query;
use crate::engine::Overlay;
use crate::kernel::plain::Queue;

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
        let (mut overlay, mut queue, mut visited) =
            (Overlay::default(), Queue::default(), CellSet::empty(grid)?);
        let query = self.query(grid, &mut overlay)?;
        // An iterator has no way to fail later.
        if query.may_overflow() {
            self.distances(grid)?;
        }
        queue.start(query)?;
        let grid = if self.blocked.is_empty() {
            Cow::Borrowed(grid)
        } else {
            Cow::Owned(query.grid.clone())
        };
        let max = self.max;
        Ok(std::iter::from_fn(move || {
            let level =
                queue.advance(Query::new(&grid, &[], max).ok()?, |cell, _| visited.mark(cell));
            level
                .expect("an iterator has no way to report a lack of memory")
                .map(|(distance, cells)| (distance, cells.to_vec()))
        }))
    }
}
