//! Grids for something that keeps its distance from walls.

use crate::grid::next_revision;
use crate::{Error, Grid};

/// Keeps a radius such as 0.3 / 0.05, which rounds to just under 6, from missing a cell.
const TOLERANCE: f64 = 1e-9;

impl Grid {
    /// Closes every cell whose [`wall_distance`](Self::wall_distance) is at most `radius` cells.
    /// Set the moves, the wrapping and the thin walls first: hexagons lie differently, and a wall
    /// reaches across a joined edge.
    ///
    /// The clearance is the walker's. In a race, the hazard spreads over the closed cells too.
    ///
    /// ```
    /// let grid: gridwave_grid::Grid = "...#...".parse()?;
    /// assert_eq!(grid.with_clearance(2.0)?.to_string(), ".#####.\n");
    /// # Ok::<(), gridwave_grid::Error>(())
    /// ```
    pub fn with_clearance(mut self, radius: f64) -> Result<Self, Error> {
        if !(0.0..f64::INFINITY).contains(&radius) {
            return Err(Error::Unsupported { reason: "a clearance is a finite number from 0" });
        } else if self.agent.is_some() {
            return self.with_map_under(|map| map.with_clearance(radius));
        }
        let reach = (radius.min(1e10) + TOLERANCE).powi(2);
        let squares = self.squared_wall_distance()?;
        let cleared = Self::from_slice(self.shape, &squares, |&square| square > reach)?;
        let uncleared = self.uncleared.take().map_or_else(|| self.cells_alone(), |map| Ok(*map))?;
        self.with_open_cells_of(cleared).with_uncleared(uncleared)
    }
}

#[doc(hidden)]
impl Grid {
    /// The cells that would be open without the clearance, if there is one.
    pub fn uncleared(&self) -> Option<&Self> {
        self.cells_under().uncleared.as_deref()
    }

    /// Takes this grid, which is for a unit of one cell, as what a clearance left of `cells`.
    pub fn with_uncleared(self, cells: Self) -> Result<Self, Error> {
        self.shape.require_same(cells.shape)?;
        let uncleared = (cells.words() != self.words()).then(|| Box::new(cells));
        Ok(Self { uncleared, revision: next_revision(), ..self })
    }

    /// The same rules on the cells that would be open without the clearance.
    pub fn without_clearance(self) -> Result<Self, Error> {
        let Some(cells) = self.uncleared().map(Self::cells_alone) else { return Ok(self) };
        Ok(self.with_open_cells_of(cells?))
    }
}
