//! The exact Euclidean distance transform, in time linear in the cells.
//!
//! A squared distance is a sum over the axes, so the axes can be taken one by one (Felzenszwalb
//! and Huttenlocher, 2012). Two scans find the nearest wall in each column. Along each further
//! axis, every cell offers a parabola to the others, and each takes the lowest.

use crate::pack::WORD;
use crate::raw::memory;
use crate::{Error, Grid};

impl Grid {
    /// The straight-line distance from each cell's centre to the nearest wall's, in cells and in
    /// row-major order. It is 0 on a wall, and infinite if the grid has none.
    ///
    /// The grid's edge is no wall, and nor is a thin wall. Hexagons lie one cell apart, and a wall
    /// reaches across a joined edge.
    ///
    /// ```
    /// let grid: gridwave_grid::Grid = "#..\n...".parse()?;
    /// assert_eq!(grid.wall_distance()?[..5], [0.0, 1.0, 2.0, 1.0, 2_f64.sqrt()]);
    /// # Ok::<(), gridwave_grid::Error>(())
    /// ```
    pub fn wall_distance(&self) -> Result<Vec<f64>, Error> {
        let mut distances = self.squared_wall_distance()?;
        distances.iter_mut().for_each(|distance| *distance = distance.sqrt());
        Ok(distances)
    }

    pub(crate) fn squared_wall_distance(&self) -> Result<Vec<f64>, Error> {
        let mut squares = self.squares_to_walls(0)?;
        if self.moves.is_hex() {
            for (square, other) in squares.iter_mut().zip(self.squares_to_walls(1)?) {
                *square = square.min(other);
            }
        }
        Ok(squares)
    }

    /// Hexagons' odd rows are shifted, so with them only the walls in rows of one `parity` count.
    fn squares_to_walls(&self, parity: usize) -> Result<Vec<f64>, Error> {
        let is_hex = self.moves.is_hex();
        let cols = self.shape.cols();
        let area = self.shape.rows() * cols;
        let mut squares = self.rows_to_a_wall(|row| !is_hex || row % 2 == parity)?;
        let squared_pitch = if is_hex { 0.75 } else { 1.0 };
        squares.iter_mut().for_each(|rows| *rows = rows.powi(2) * squared_pitch);

        let mut envelope = Envelope::default();
        for start in (0..area).filter(|_| self.shape.layers() > 1) {
            envelope.lower(&mut squares[start..], area, self.wrap.joins_layers(), 0.0)?;
        }
        for (line, row) in squares.chunks_mut(cols).enumerate() {
            let shift = if is_hex { ((line % 2) as f64 - parity as f64) / 2.0 } else { 0.0 };
            envelope.lower(row, 1, self.wrap.joins_cols(), shift)?;
        }
        Ok(squares)
    }

    /// How far each cell is from the nearest wall of its column in a row that `counts`.
    fn rows_to_a_wall(&self, counts: impl Fn(usize) -> bool) -> Result<Vec<f64>, Error> {
        let rows = self.shape.rows();
        let cols = self.shape.cols();
        let mut gaps = Vec::new();
        memory::reserve(&mut gaps, self.shape.cell_count())?;
        for (line, words) in self.words().chunks(self.stride()).enumerate() {
            let gap = [if counts(line % rows) { 0.0 } else { f64::INFINITY }, f64::INFINITY];
            gaps.extend((0..cols).map(|col| gap[words[col / WORD] >> (col % WORD) & 1]));
        }
        let steps = if self.wrap.joins_rows() && rows > 1 { 2 * (rows - 1) } else { rows - 1 };
        let down = (0..steps).map(|row| [row % rows, (row + 1) % rows]);
        let up = down.clone().map(|pair| pair.map(|row| rows - 1 - row));
        for layer in gaps.chunks_mut(rows * cols) {
            for pair in down.clone().chain(up.clone()) {
                let ranges = pair.map(|row| row * cols..(row + 1) * cols);
                let [from, to] = layer.get_disjoint_mut(ranges).expect("the rows differ");
                for (gap, near) in to.iter_mut().zip(from) {
                    *gap = if *near + 1.0 < *gap { *near + 1.0 } else { *gap };
                }
            }
        }
        Ok(gaps)
    }
}

/// `height + (x - centre)²`.
#[derive(Clone, Copy)]
struct Parabola {
    centre: f64,
    height: f64,
    /// From here on it is lower than the one before it.
    start: f64,
}

/// The parabolas that are the lowest somewhere, from left to right.
#[derive(Default)]
struct Envelope(Vec<Parabola>);

impl Envelope {
    /// Replaces every `stride`th value with the lowest parabola, read `shift` to its right.
    fn lower(
        &mut self,
        values: &mut [f64],
        stride: usize,
        wraps: bool,
        shift: f64,
    ) -> Result<(), Error> {
        let len = values.len().div_ceil(stride) as f64;
        let origins: &[f64] = if wraps { &[-len, 0.0, len] } else { &[0.0] };
        self.0.clear();
        for &origin in origins {
            let mut centre = origin;
            for &height in values.iter().step_by(stride) {
                if height < f64::INFINITY {
                    self.add(centre, height)?;
                }
                centre += 1.0;
            }
        }
        let Some((mut lowest, mut rest)) = self.0.split_first() else { return Ok(()) };
        let mut x = shift;
        for value in values.iter_mut().step_by(stride) {
            while let Some((next, later)) = rest.split_first()
                && next.start <= x
            {
                (lowest, rest) = (next, later);
            }
            *value = lowest.height + (x - lowest.centre) * (x - lowest.centre);
            x += 1.0;
        }
        Ok(())
    }

    #[inline]
    fn add(&mut self, centre: f64, height: f64) -> Result<(), Error> {
        let mut start = f64::NEG_INFINITY;
        while let Some(last) = self.0.last() {
            start = ((height - last.height) / (centre - last.centre) + centre + last.centre) / 2.0;
            if start > last.start {
                break;
            }
            self.0.pop();
        }
        memory::push(&mut self.0, Parabola { centre, height, start })
    }
}
