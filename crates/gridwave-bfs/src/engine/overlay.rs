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
    /// Blocks cells of the map. Those on which a source stands stay open.
    pub(crate) fn apply(
        &mut self,
        grid: &Grid,
        blocked: &[Cell],
        sources: &[Source],
    ) -> Result<&Grid, Error> {
        if grid.agent() == 1 {
            return self.close(grid, blocked, sources);
        }
        sources.iter().try_for_each(|source| grid.require_open(source.cell))?;
        let mut own =
            memory::collect(sources.iter().flat_map(|source| grid.cells_at(source.cell)))?;
        own.sort_unstable();
        let others = blocked.iter().copied().filter(|cell| own.binary_search(cell).is_err());
        self.close(grid, &Self::places_over(grid, others)?, &[])
    }

    /// The places at which the grid's unit would stand on one of `cells`.
    pub(crate) fn places_over(
        grid: &Grid,
        cells: impl Iterator<Item = Cell>,
    ) -> Result<Vec<Cell>, Error> {
        let mut places = Vec::new();
        for cell in cells {
            memory::extend(&mut places, grid.places_over(grid.shape().require(cell)?))?;
        }
        Ok(places)
    }

    /// Closes places, other than those of the sources.
    pub(crate) fn close(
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
            none => none.insert((grid.revision(), grid.places_alone()?)),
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
