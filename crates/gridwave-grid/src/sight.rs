//! Lines of sight. A segment between two centres is followed from border to border, in integers,
//! so that a line through a corner is told from one that just misses it.

use crate::{Cell, Error, Grid, Move};

impl Grid {
    /// Whether the straight line between the centres of two cells meets no wall. A wall's edges
    /// and corners count as wall, and so do the ends of a thin wall. The line never wraps.
    ///
    /// Fails if a cell lies outside the grid, or the cells are hexagons.
    ///
    /// ```
    /// use gridwave_grid::Grid;
    ///
    /// let grid: Grid = ".#.\n...\n...".parse()?;
    /// assert!(grid.line_of_sight((0, 0), (2, 1))?);
    /// assert!(!grid.line_of_sight((0, 0), (1, 1))?, "it touches the wall's corner");
    /// # Ok::<(), gridwave_grid::Error>(())
    /// ```
    pub fn line_of_sight(&self, a: impl Into<Cell>, b: impl Into<Cell>) -> Result<bool, Error> {
        self.require_squares()?;
        let a = self.shape.require(a.into())?;
        let b = self.shape.require(b.into())?;
        Ok(self.sees(a, b))
    }

    /// The mean of `cost` along the line of a move, which stays on the grid. `None` if the line
    /// crosses a wall, a thin wall or a ledge, or squeezes between two of them at a corner.
    #[doc(hidden)]
    pub fn mean_along(&self, from: Cell, step: Move, cost: impl Fn(Cell) -> f64) -> Option<f64> {
        // The line is followed in a box of its own, since it may cross a joined edge.
        let change = [step.layers(), step.rows(), step.cols()];
        let [layers, rows, cols] = change.map(|by| by.unsigned_abs() as usize);
        let signs = change.map(|by| i64::from(by.signum()));
        let on_grid = |cell: Cell| {
            let by = [cell.layer, cell.row, cell.col];
            self.shifted(from, [0, 1, 2].map(|axis| by[axis] as i64 * signs[axis]), self.wrap)
        };
        let is_free = |a, b| {
            on_grid(a).zip(on_grid(b)).is_some_and(|(a, b)| {
                self.is_open_inside(b)
                    && !(self.masks.any_fence()
                        && (self.has_thin_wall(a, b) || self.is_marked(&self.masks.ledges, a, b)))
            })
        };
        let (mut mean, mut share) = (0.0, 0.0);
        let end = Cell::new_3d(layers, rows, cols);
        for crossing in crossings(Cell::default(), end) {
            if !crossing.has_way(0, &is_free) {
                return None;
            }
            mean += cost(on_grid(crossing.from)?) * (crossing.share - share);
            share = crossing.share;
        }
        Some(mean + cost(on_grid(end)?) * (1.0 - share))
    }

    pub(crate) fn require_squares(&self) -> Result<(), Error> {
        if self.moves.is_hex() {
            return Err(Error::unsupported("sight and smoothing need square cells, not hexagons"));
        }
        Ok(())
    }

    pub(crate) fn sees(&self, a: Cell, b: Cell) -> bool {
        self.is_open_inside(a) && crossings(a, b).all(|crossing| self.sees_through(crossing))
    }

    pub(crate) fn sees_through(&self, crossing: Crossing) -> bool {
        let is_parted = |(from, to)| self.has_thin_wall(from, to);
        crossing.touched().all(|cell| self.is_open_inside(cell))
            && !(self.masks.thin.any() && crossing.sides().any(is_parted))
    }
}

/// Where a segment passes from one cell to the next, through a side, an edge or a corner.
#[derive(Clone, Copy)]
pub(crate) struct Crossing {
    pub(crate) from: Cell,
    pub(crate) to: Cell,
    /// How much of the segment lies before it, from 0 to 1.
    pub(crate) share: f64,
    /// A bit for each of layer, row and column that changes.
    axes: u8,
}

impl Crossing {
    /// The cells that meet here, other than `from`.
    fn touched(self) -> impl Iterator<Item = Cell> {
        self.parts().map(move |axes| self.moved(axes))
    }

    /// The pairs of cells whose common sides meet here, in the direction of travel.
    pub(crate) fn sides(self) -> impl Iterator<Item = (Cell, Cell)> {
        self.parts().flat_map(move |axes| {
            let last = [1, 2, 4].into_iter().filter(move |axis| axes & axis != 0);
            last.map(move |axis| (self.moved(axes ^ axis), self.moved(axes)))
        })
    }

    /// Whether straight steps that `is_free` accepts lead on to `to`, once the axes in `done` have
    /// been taken.
    fn has_way(self, done: u8, is_free: &impl Fn(Cell, Cell) -> bool) -> bool {
        let mut left = [1, 2, 4].into_iter().filter(|axis| self.axes & !done & axis != 0);
        done == self.axes
            || left.any(|axis| {
                is_free(self.moved(done), self.moved(done | axis))
                    && self.has_way(done | axis, is_free)
            })
    }

    /// The subsets of the axes that are not empty.
    fn parts(self) -> impl Iterator<Item = u8> {
        let smaller = move |&axes: &u8| Some((axes - 1) & self.axes).filter(|&axes| axes != 0);
        std::iter::successors(Some(self.axes), smaller)
    }

    fn moved(self, axes: u8) -> Cell {
        let end = |axis: u8| if axes & axis == 0 { self.from } else { self.to };
        Cell::new_3d(end(1).layer, end(2).row, end(4).col)
    }
}

/// The crossings on the way from `a` to `b`, which lie in one grid.
pub(crate) fn crossings(a: Cell, b: Cell) -> impl Iterator<Item = Crossing> {
    let mut at = [a.layer, a.row, a.col];
    let end = [b.layer, b.row, b.col];
    let spans = [0, 1, 2].map(|axis| at[axis].abs_diff(end[axis]).max(1) as u64);
    // On a clock that shows `2 * volume` at the end, every border is reached at a whole tick.
    let volume: u64 = spans.iter().product();
    let half_cell = spans.map(|span| volume / span);
    let mut due =
        [0, 1, 2].map(|axis| if at[axis] == end[axis] { u64::MAX } else { half_cell[axis] });
    std::iter::from_fn(move || {
        let tick = due.into_iter().min().filter(|&tick| tick < 2 * volume)?;
        let from = Cell::new_3d(at[0], at[1], at[2]);
        let mut axes = 0;
        for axis in 0..3 {
            if due[axis] == tick {
                due[axis] += 2 * half_cell[axis];
                at[axis] = if at[axis] < end[axis] { at[axis] + 1 } else { at[axis] - 1 };
                axes |= 1 << axis;
            }
        }
        let to = Cell::new_3d(at[0], at[1], at[2]);
        Some(Crossing { from, to, share: tick as f64 / (2 * volume) as f64, axes })
    })
}
