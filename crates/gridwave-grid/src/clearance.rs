//! Grids for something larger than a point.

use crate::{Cell, Error, Grid, Shape};

/// Keeps a radius such as 0.3 / 0.05, which rounds to just under 6, from missing a cell.
const TOLERANCE: f64 = 1e-9;

impl Grid {
    /// Closes every cell whose centre is within `radius` cells of a wall's centre, in a straight
    /// line. The grid's edge is no wall. Set the moves and the wrapping first: hexagons lie
    /// differently, and a wall reaches across a joined edge.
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
        let (shape, radius) = (self.shape(), radius.min(1e10) + TOLERANCE);
        let mut open = vec![true; shape.cell_count()];
        // Hexagons' odd rows are shifted, so their walls are taken apart from the even rows'.
        let (kinds, pitch) = if self.moves().is_hex() { (2, 0.75_f64.sqrt()) } else { (1, 1.0) };
        for kind in 0..kinds {
            let gaps = self.rows_to_a_wall(|cell| cell.row % kinds == kind);
            for (line, open) in open.chunks_mut(shape.cols()).enumerate() {
                let Cell { layer, row, .. } = shape.cell_in_line(line, 0);
                let shift = (kind as f64 - (row % kinds) as f64) / 2.0;
                let mut cover = Cover::new(shape.cols(), self.wrap().joins_cols());
                let reach = radius as usize;
                for other in
                    layer.saturating_sub(reach)..shape.layers().min(layer.saturating_add(reach) + 1)
                {
                    let gaps = &gaps[shape.index(Cell::new_3d(other, row, 0))..][..shape.cols()];
                    for (col, &gap) in gaps.iter().enumerate().filter(|(_, gap)| **gap != u32::MAX)
                    {
                        let away = (f64::from(gap) * pitch).powi(2)
                            + (other.abs_diff(layer) as f64).powi(2);
                        if away <= radius * radius {
                            cover.add(col as f64 + shift, (radius * radius - away).sqrt());
                        }
                    }
                }
                cover.close(open);
            }
        }
        self.with_open(&open)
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
        let mut open: Vec<bool> = self.shape().cells().map(|cell| self.is_open(cell)).collect();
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
        }
        let (shape, wrap) = (self.shape(), self.wrap());
        let axes = [
            (shape.cols(), 1, wrap.joins_cols()),
            (shape.rows(), shape.cols(), wrap.joins_rows()),
            (shape.layers(), shape.rows() * shape.cols(), false),
        ];
        for (len, stride, wraps) in axes.into_iter().take(2 + usize::from(shape.is_3d())) {
            // Each pass doubles the length that a value covers.
            let (side, mut covered) = (side.min(len + 1), 1);
            while covered < side {
                let shift = covered.min(side - covered);
                for block in values.chunks_mut(len * stride) {
                    let mut ahead = block.to_vec();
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

    /// How far each cell is from the nearest wall in its column that `counts`.
    fn rows_to_a_wall(&self, counts: impl Fn(Cell) -> bool) -> Vec<u32> {
        let shape: Shape = self.shape();
        let (rows, cols) = (shape.rows(), shape.cols());
        let gap = |cell| if !self.is_open(cell) && counts(cell) { 0 } else { u32::MAX };
        let mut gaps: Vec<u32> = shape.cells().map(gap).collect();
        let steps = if self.wrap().joins_rows() { 2 * rows } else { rows - 1 };
        let down = (0..steps).map(|row| (row % rows, (row + 1) % rows));
        for layer in gaps.chunks_mut(rows * cols) {
            for (from, to) in down.clone().chain(down.clone().rev().map(|(from, to)| (to, from))) {
                for col in 0..cols {
                    let offer = layer[from * cols + col].saturating_add(1);
                    layer[to * cols + col] = layer[to * cols + col].min(offer);
                }
            }
        }
        gaps
    }
}

/// A union of spans along a row.
struct Cover {
    /// For each column, the end of the longest span that starts there.
    ends: Vec<i64>,
    wraps: bool,
}

impl Cover {
    fn new(cols: usize, wraps: bool) -> Self {
        Self { ends: vec![0; cols], wraps }
    }

    fn add(&mut self, centre: f64, half: f64) {
        let cols = self.ends.len() as i64;
        let (start, end) = ((centre - half).ceil() as i64, (centre + half).floor() as i64 + 1);
        let first = if self.wraps { start.rem_euclid(cols) } else { start.max(0) };
        let end = if self.wraps { end + first - start } else { end.min(cols) };
        for (first, end) in [(first, end), (0, end - cols)] {
            if let Some(known) = self.ends.get_mut(first as usize) {
                *known = end.max(*known);
            }
        }
    }

    fn close(&self, open: &mut [bool]) {
        let mut end = 0;
        for ((col, open), &next) in (0..).zip(open).zip(&self.ends) {
            end = next.max(end);
            *open &= col >= end;
        }
    }
}
