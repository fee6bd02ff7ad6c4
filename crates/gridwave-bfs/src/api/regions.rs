use gridwave_grid::{Error, Grid};

use crate::{Regions, Scratch};

/// The connected regions of the open cells.
///
/// Fails if some move or step cannot be undone, since "connected" then has no one meaning.
///
/// ```
/// let grid = "..#.\n###.".parse()?;
/// let regions = gridwave_bfs::regions(&grid)?;
/// assert_eq!(regions.areas(), [2, 2]);
/// assert_eq!(regions.label((1, 3)), Some(2));
/// # Ok::<(), gridwave_bfs::Error>(())
/// ```
pub fn regions(grid: &Grid) -> Result<Regions, Error> {
    let mut regions = Regions::default();
    regions.relabel(grid, &mut Scratch::new())?;
    Ok(regions)
}

impl Regions {
    /// Finds the [`regions`] of `grid`, using this value's memory again.
    pub fn relabel(&mut self, grid: &Grid, scratch: &mut Scratch) -> Result<(), Error> {
        grid.require_two_way()?;
        self.shape = grid.shape();
        self.areas.clear();
        self.boxes.clear();
        scratch.engine.regions(grid, self).inspect_err(|_| *self = Self::default())
    }
}
