use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, Error, Grid};

use crate::base::Source;

/// A private copy of a shared grid, in which one query's blocked cells are walls. It is copied
/// again only when the grid has changed, so a query pays for its blocked cells alone.
#[derive(Default)]
pub(crate) struct Overlay {
    /// The revision of the original, and the copy.
    copy: Option<(u64, Grid)>,
    closed: Vec<Cell>,
}

impl Overlay {
    pub(crate) fn apply(
        &mut self,
        grid: &Grid,
        blocked: &[Cell],
        sources: &[Source],
    ) -> Result<&Grid, Error> {
        if self.copy.take_if(|(revision, _)| *revision != grid.revision()).is_some() {
            self.closed.clear();
        }
        let (_, copy) = match &mut self.copy {
            Some(copy) => copy,
            none => none.insert((grid.revision(), grid.try_clone()?)),
        };
        for cell in self.closed.drain(..) {
            copy.set_open(cell, true)?;
        }
        for &cell in blocked {
            if grid.is_open(grid.shape().require(cell)?) {
                memory::push(&mut self.closed, cell)?;
                copy.set_open(cell, false)?;
            }
        }
        for source in sources {
            grid.require_open(source.cell)?;
            copy.set_open(source.cell, true)?;
        }
        Ok(copy)
    }
}
