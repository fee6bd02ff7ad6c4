//! Which steps a grid allows. This is the one definition of moves, corners, wrapping and costs;
//! every kernel is tested against searches built on it.

use crate::{Cell, Corners, Grid, Move};

/// A legal step between two open cells, seen from one of its ends.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    /// The other end.
    pub cell: Cell,
    /// The move's cost times the cost of the cell that it enters.
    pub cost: u64,
    /// The move's place in the grid's list.
    pub number: usize,
}

/// What a grid's steps cost.
#[derive(Clone, Copy, Debug)]
pub struct Tariff<'a>(Option<&'a [u32]>);

impl Tariff<'_> {
    /// The cost of a move into the cell with this row-major index.
    #[inline(always)]
    pub fn step(self, move_cost: u32, entered: usize) -> u64 {
        u64::from(move_cost) * u64::from(self.0.map_or(1, |costs| costs[entered]))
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
    pub fn offset_from(&self, row: usize, step: Move) -> [i64; 3] {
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

    /// How many of the two cells beside a move must be open.
    #[inline(always)]
    pub fn sides_needed(&self, step: Move) -> u8 {
        match self.moves().corners().filter(|_| step.is_diagonal()) {
            None | Some(Corners::Any) => 0,
            Some(Corners::NoSqueeze) => 1,
            Some(Corners::NoCut) => 2,
        }
    }

    #[inline(always)]
    fn clears_corners(&self, from: Cell, to: Cell, step: Move) -> bool {
        let side = |row: usize, col: usize| u8::from(self.is_open_inside(Cell::new(row, col)));
        let needed = self.sides_needed(step);
        needed == 0 || side(from.row, to.col) + side(to.row, from.col) >= needed
    }

    /// What steps cost, in a form that a loop can keep at hand.
    #[inline(always)]
    pub fn tariff(&self) -> Tariff<'_> {
        Tariff(self.entry_costs())
    }

    #[inline(always)]
    fn step_cost(&self, step: Move, to: Cell) -> u64 {
        self.tariff().step(step.cost(), self.shape().index(to))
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
