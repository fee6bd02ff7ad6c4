//! Grids for something larger than a point.

use crate::raw::memory;
use crate::{Error, Grid};

/// Keeps a radius such as 0.3 / 0.05, which rounds to just under 6, from missing a cell.
const TOLERANCE: f64 = 1e-9;

impl Grid {
    /// Closes every cell whose centre is within `radius` cells of a wall's centre, in a straight
    /// line. The grid's edge is no wall, and nor is a thin wall. Set the moves and the wrapping
    /// first: hexagons lie differently, and a wall reaches across a joined edge.
    ///
    /// ```
    /// let grid: gridwave_grid::Grid = "...#...".parse()?;
    /// assert_eq!(grid.with_clearance(2.0)?.to_string(), ".#####.\n");
    /// # Ok::<(), gridwave_grid::Error>(())
    /// ```
    pub fn with_clearance(self, radius: f64) -> Result<Self, Error> {
        if !(0.0..f64::INFINITY).contains(&radius) {
            return Err(Error::Unsupported { reason: "a clearance is a finite number from 0" });
        }
        let reach = (radius.min(1e10) + TOLERANCE).powi(2);
        let squares = self.squared_wall_distance()?;
        let cleared = Self::from_slice(self.shape, &squares, |&square| square > reach)?;
        Ok(self.with_open_cells_of(cleared))
    }

    /// Keeps open only the cells where the top left corner of a square, `side` cells wide, can
    /// stand. In 3-D it is a cube. Set the wrapping first: the square may lie across a joined edge.
    ///
    /// ```
    /// let grid: gridwave_grid::Grid = "....\n...#".parse()?;
    /// assert_eq!(grid.with_agent(2)?.to_string(), "..##\n####\n");
    /// # Ok::<(), gridwave_grid::Error>(())
    /// ```
    pub fn with_agent(self, side: usize) -> Result<Self, Error> {
        let mut open = memory::filled(self.shape.cell_count(), false)?;
        self.open_cells().for_each(|cell| open[self.shape.index(cell)] = true);
        self.least_under_agent(side, &mut open, false)?;
        self.with_open(&open)
    }

    /// Gives each cell the least of the row-major `values` under an agent that stands there.
    #[doc(hidden)]
    pub fn least_under_agent<T: Copy + Ord>(
        &self,
        side: usize,
        values: &mut [T],
        outside: T,
    ) -> Result<(), Error> {
        if side == 0 {
            return Err(Error::Unsupported { reason: "an agent is at least 1 cell wide" });
        } else if side > 1 && self.moves().is_hex() {
            return Err(Error::Unsupported {
                reason: "a square agent does not fit hexagons; use a clearance",
            });
        } else if side > 1 && self.masks.any() {
            return Err(Error::unsupported(
                "an agent wider than a cell cannot be combined with thin walls or removed steps, \
                 since it would stand across them",
            ));
        }
        let (shape, wrap) = (self.shape(), self.wrap());
        let axes = [
            (shape.cols(), 1, wrap.joins_cols()),
            (shape.rows(), shape.cols(), wrap.joins_rows()),
            (shape.layers(), shape.rows() * shape.cols(), wrap.joins_layers()),
        ];
        for (len, stride, wraps) in axes.into_iter().take(2 + usize::from(shape.is_3d())) {
            // Each pass doubles the length that a value covers.
            let (side, mut covered) = (side.min(len + 1), 1);
            while covered < side {
                let shift = covered.min(side - covered);
                for block in values.chunks_mut(len * stride) {
                    let mut ahead = memory::collect(block.iter().copied())?;
                    ahead.rotate_left(shift * stride);
                    if !wraps {
                        ahead[(len - shift) * stride..].fill(outside);
                    }
                    block
                        .iter_mut()
                        .zip(ahead)
                        .for_each(|(value, ahead)| *value = ahead.min(*value));
                }
                covered += shift;
            }
        }
        Ok(())
    }
}
