use gridwave_grid::{CellSet, Error, Grid};

use crate::kernel::Canvas;
use crate::{Scratch, Search};

impl Search {
    /// The cells that the search reaches.
    pub fn fill(&self, grid: &Grid) -> Result<CellSet, Error> {
        let mut cells = CellSet::default();
        self.fill_into(grid, &mut Scratch::new(), &mut cells)?;
        Ok(cells)
    }

    /// [`fill`](Self::fill) into a set that is used again.
    pub fn fill_into(
        &self,
        grid: &Grid,
        scratch: &mut Scratch,
        cells: &mut CellSet,
    ) -> Result<(), Error> {
        let Scratch { kernels, map, overlay, .. } = scratch;
        let query = self.query(grid, overlay)?;
        if query.is_limited || kernels.fills_by_distance(query) {
            kernels.distances(query, Canvas::of(map, grid));
            cells.reset(grid);
            map.reached().for_each(|(cell, _)| _ = cells.mark(cell));
        } else {
            kernels.fill(query, cells);
        }
        Ok(())
    }
}
