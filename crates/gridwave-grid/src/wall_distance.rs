//! The exact Euclidean distance transform, in time linear in the cells.
//!
//! A squared distance is a sum over the axes, so the axes can be taken one by one (Felzenszwalb
//! and Huttenlocher, 2012). Two scans find the nearest wall in each column. Along each further
//! axis, every cell offers a parabola to the others, and each takes the lowest.
//!
//! The point of a thin wall that is nearest to a cell's centre is its middle or one of its ends.
//! So thin walls are a few more sets of points, each at a fixed offset from some cells.

use crate::pack::{self, WORD};
use crate::raw::{Cancellation, memory};
use crate::{Error, Grid, Move};

impl Grid {
    /// The straight-line distance from each cell's centre to the nearest wall's, in cells and in
    /// row-major order. It is 0 on a wall, and infinite if the grid has none.
    ///
    /// A thin wall counts as the whole side that its two cells share, so it is 0.5 from both. The
    /// grid's edge is no wall. Hexagons lie one cell apart, and a wall reaches across a joined edge.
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
        let mut lower_to = |others: Vec<f64>| {
            squares.iter_mut().zip(others).for_each(|(square, other)| *square = square.min(other));
        };
        if self.moves.is_hex() {
            lower_to(self.squares_to_walls(1)?);
        }
        for (number, &step) in self.moves.as_slice().iter().enumerate() {
            // A thin wall is marked from both sides, and one is enough.
            let is_first = self.moves.back(number).is_none_or(|back| back > number);
            let Some(cells) = self.masks.thin.plane(number).filter(|_| is_first) else { continue };
            for offset in self.points_of_side(step) {
                for parity in 0..=usize::from(self.moves.is_hex()) {
                    lower_to(self.squares_to_points(cells, offset, parity)?);
                }
            }
        }
        Ok(squares)
    }

    /// The middle and the corners of the side that a move crosses, and in 3-D the middles of its
    /// edges, in layers, rows and columns from the cell's centre. A diagonal or a jump has none.
    fn points_of_side(&self, step: Move) -> Vec<[f64; 3]> {
        let change = [step.layers(), step.rows(), step.cols()].map(f64::from);
        if self.moves.is_hex() {
            let (rows, cols) = (change[1], change[2] + change[1].abs() / 2.0);
            let point =
                |end: f64| [0.0, rows / 2.0 + end * cols / 3.0, cols / 2.0 - end * rows / 4.0];
            return [-1.0, 0.0, 1.0].map(point).into();
        } else if step.axes() != 1 || step.is_long() {
            return Vec::new();
        }
        let points =
            (0..27).map(|i| [i / 9, i / 3 % 3, i % 3].map(|third| f64::from(third - 1) / 2.0));
        let is_on_side = |point: &[f64; 3]| {
            (self.shape.is_3d() || point[0] == 0.0)
                && (0..3).all(|axis| change[axis] == 0.0 || point[axis] == change[axis] / 2.0)
        };
        points.filter(is_on_side).collect()
    }

    /// The squared distances to the points at an offset from some cells, which are given as bits.
    /// Of hexagons, only those in rows of one `parity` count.
    fn squares_to_points(
        &self,
        cells: &[usize],
        offset: [f64; 3],
        parity: usize,
    ) -> Result<Vec<f64>, Error> {
        let cols = self.shape.cols();
        let mut squares = memory::filled(self.shape.cell_count(), f64::INFINITY)?;
        let counts = |row: usize| !self.moves.is_hex() || row % 2 == parity;
        for cell in pack::cells(self.shape, cells).filter(|cell| counts(cell.row)) {
            squares[self.shape.index(cell)] = 0.0;
        }
        let mut envelope = Envelope::default();
        for layer in squares.chunks_mut(self.shape.rows() * cols) {
            for col in 0..cols {
                envelope.lower(&mut layer[col..], cols, self.wrap.joins_rows(), -offset[1])?;
            }
        }
        self.add_other_axes(squares, offset, parity)
    }

    /// Hexagons' odd rows are shifted, so with them only the walls in rows of one `parity` count.
    fn squares_to_walls(&self, parity: usize) -> Result<Vec<f64>, Error> {
        let is_hex = self.moves.is_hex();
        let mut gaps = self.rows_to_a_wall(|row| !is_hex || row % 2 == parity)?;
        gaps.iter_mut().for_each(|rows| *rows = rows.powi(2));
        self.add_other_axes(gaps, [0.0; 3], parity)
    }

    /// Turns squared numbers of rows, each to the nearest point of a column, into squared distances.
    fn add_other_axes(
        &self,
        mut squares: Vec<f64>,
        offset: [f64; 3],
        parity: usize,
    ) -> Result<Vec<f64>, Error> {
        let is_hex = self.moves.is_hex();
        let cols = self.shape.cols();
        let area = self.shape.rows() * cols;
        if is_hex {
            squares.iter_mut().for_each(|square| *square *= 0.75);
        }
        let mut envelope = Envelope::default();
        for start in (0..area).filter(|_| self.shape.layers() > 1 || offset[0] != 0.0) {
            envelope.lower(&mut squares[start..], area, self.wrap.joins_layers(), -offset[0])?;
        }
        for (line, row) in squares.chunks_mut(cols).enumerate() {
            let shift = if is_hex { ((line % 2) as f64 - parity as f64) / 2.0 } else { 0.0 };
            envelope.lower(row, 1, self.wrap.joins_cols(), shift - offset[2])?;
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
struct Envelope(Vec<Parabola>, Cancellation);

impl Envelope {
    /// Replaces every `stride`th value with the lowest parabola, read `shift` to its right.
    fn lower(
        &mut self,
        values: &mut [f64],
        stride: usize,
        wraps: bool,
        shift: f64,
    ) -> Result<(), Error> {
        let len = values.len().div_ceil(stride);
        self.1.check(len)?;
        let len = len as f64;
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
