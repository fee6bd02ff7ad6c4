use gridwave_grid::{Cell, CellSet, Error, Grid};

use crate::Search;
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
        let mut queue = Queue::default();
        queue.start(self.query(grid)?);
        let mut visited = CellSet::new(grid);
        let levels = std::iter::from_fn(move || {
            queue.advance(grid, |cell, _| visited.mark(cell)).map(|(_, cells)| cells.to_vec())
        });
        Ok(levels.flatten())
    }
}
