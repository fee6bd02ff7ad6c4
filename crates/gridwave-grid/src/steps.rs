//! Which steps a grid allows. This is the one definition of moves, corners, wrapping and costs;
//! every kernel is tested against searches built on it.

use crate::{Cell, Corners, Grid, Move};

/// A legal step between two open cells, seen from one of its ends.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Step {
    /// The other end.
    pub cell: Cell,
    /// The move's cost times the cost of the cell that it enters.
    pub cost: u64,
    /// The move's place in the grid's list.
    pub number: usize,
}

impl Grid {
    /// The open cells one move away from `cell`, in the order of the moves.
    /// A wall, or a cell outside the grid, has none.
    pub fn neighbours(&self, cell: impl Into<Cell>) -> impl Iterator<Item = Cell> {
        let cell = cell.into();
        let moves = if self.is_open(cell) { self.moves().as_slice().len() } else { 0 };
        (0..moves).filter_map(move |number| Some(self.step_from(cell, number)?.cell))
    }
}

#[doc(hidden)]
impl Grid {
    /// The steps that leave an open cell.
    #[inline(always)]
    pub fn steps_from(&self, cell: Cell) -> impl Iterator<Item = Step> {
        (0..self.moves().as_slice().len()).filter_map(move |number| self.step_from(cell, number))
    }

    /// The steps that enter an open cell.
    #[inline(always)]
    pub fn steps_into(&self, cell: Cell) -> impl Iterator<Item = Step> {
        (0..self.moves().as_slice().len()).filter_map(move |number| self.step_into(cell, number))
    }

    #[inline(always)]
    pub fn step_from(&self, from: Cell, number: usize) -> Option<Step> {
        let step = self.moves().as_slice()[number];
        let to = self.landing(from, step)?;
        (self.is_open_inside(to) && self.clears_corners(from, to, step)).then(|| Step {
            cell: to,
            cost: self.step_cost(step, to),
            number,
        })
    }

    #[inline(always)]
    pub fn step_into(&self, to: Cell, number: usize) -> Option<Step> {
        let step = self.moves().as_slice()[number];
        // The row that a slanted hex move came from has the other parity.
        let from = self.shifted(to, self.offset_from(to.row ^ 1, step).map(|change| -change))?;
        (self.is_open_inside(from) && self.clears_corners(from, to, step)).then(|| Step {
            cell: from,
            cost: self.step_cost(step, to),
            number,
        })
    }

    /// Where a move ends, wall or not; `None` if it leaves the grid.
    #[inline(always)]
    pub fn landing(&self, from: Cell, step: Move) -> Option<Cell> {
        self.shifted(from, self.offset_from(from.row, step))
    }

    /// The change of layer, row and column when a move starts in `row`.
    #[inline(always)]
    pub(crate) fn offset_from(&self, row: usize, step: Move) -> [i64; 3] {
        let stagger = self.moves().is_hex() && step.rows() != 0 && row % 2 == 1;
        [step.layers().into(), step.rows().into(), i64::from(step.cols()) + i64::from(stagger)]
    }

    #[inline(always)]
    fn shifted(&self, cell: Cell, [layers, rows, cols]: [i64; 3]) -> Option<Cell> {
        let (shape, wrap) = (self.shape(), self.wrap());
        Some(Cell {
            layer: along(cell.layer, layers, shape.layers(), false)?,
            row: along(cell.row, rows, shape.rows(), wrap.joins_rows())?,
            col: along(cell.col, cols, shape.cols(), wrap.joins_cols())?,
        })
    }

    #[inline(always)]
    fn clears_corners(&self, from: Cell, to: Cell, step: Move) -> bool {
        let side = |row: usize, col: usize| self.is_open_inside(Cell::new(row, col));
        match self.moves().corners() {
            None | Some(Corners::Any) => true,
            Some(_) if !step.is_diagonal() => true,
            Some(Corners::NoSqueeze) => side(from.row, to.col) || side(to.row, from.col),
            Some(Corners::NoCut) => side(from.row, to.col) && side(to.row, from.col),
        }
    }

    #[inline(always)]
    fn step_cost(&self, step: Move, to: Cell) -> u64 {
        let entry = self.costs().map_or(1, |costs| costs[self.shape().index(to)]);
        u64::from(step.cost()) * u64::from(entry)
    }
}

#[inline(always)]
fn along(at: usize, change: i64, len: usize, wraps: bool) -> Option<usize> {
    let moved = at as i64 + change;
    if (moved as u64) < len as u64 {
        Some(moved as usize)
    } else {
        wraps.then(|| moved.rem_euclid(len as i64) as usize)
    }
}
