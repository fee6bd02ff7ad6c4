use gridwave_grid::{CellSet, Error, Grid};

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
        let Scratch { engine, map, overlay, .. } = scratch;
        engine.fill(self.query(grid, overlay)?, map, cells)
    }
}
