//! Which steps a grid allows. This is the one definition of moves, corners, wrapping, thin
//! walls, portals and costs; every kernel is tested against searches built on it.

use crate::masks::Masks;
use crate::{Cell, Corners, Grid, Move, Wrap, pack};

/// A legal step between two open cells, seen from one of its ends.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    /// The other end.
    pub cell: Cell,
    /// The move's cost times the cost of the cell that it enters, or the portal's cost.
    pub cost: u64,
    /// The move's place in the grid's list. The portals are numbered on from the last move.
    pub number: usize,
}

/// What a grid's steps cost.
#[derive(Clone, Copy, Debug)]
pub struct StepCosts<'a>(Option<&'a [u32]>);

impl StepCosts<'_> {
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
        self.step_numbers_from(cell).filter_map(move |number| self.step_from(cell, number))
    }

    /// The steps that enter an open cell.
    #[inline(always)]
    pub fn steps_into(&self, cell: Cell) -> impl Iterator<Item = Step> {
        self.step_numbers_into(cell).filter_map(move |number| self.step_into(cell, number))
    }

    /// The numbers of all moves, then those of the portals that leave a cell.
    #[inline(always)]
    pub fn step_numbers_from(&self, cell: Cell) -> impl Iterator<Item = usize> {
        self.step_numbers(cell, false)
    }

    /// The numbers of all moves, then those of the portals that enter a cell.
    #[inline(always)]
    pub fn step_numbers_into(&self, cell: Cell) -> impl Iterator<Item = usize> {
        self.step_numbers(cell, true)
    }

    #[inline(always)]
    pub fn step_numbers(&self, cell: Cell, is_backward: bool) -> impl Iterator<Item = usize> {
        let moves = self.moves.as_slice().len();
        let (leaving, entering) = match self.sorted_portals() {
            None => (0..0, &[][..]),
            Some(portals) if is_backward => (0..0, portals.entering(cell)),
            Some(portals) => (portals.leaving(cell), &[][..]),
        };
        (0..moves + leaving.len() + entering.len()).map(move |i| match i.checked_sub(moves) {
            None => i,
            Some(nth) if is_backward => moves + entering[nth],
            Some(nth) => moves + leaving.start + nth,
        })
    }

    #[inline]
    pub fn step_from(&self, from: Cell, number: usize) -> Option<Step> {
        let Some(&step) = self.moves.as_slice().get(number) else {
            return self.portal_step(number, from, false);
        };
        let to = self.landing(from, step)?;
        (self.is_open_inside(to) && self.lets_pass(from, to, step, number)).then(|| Step {
            cell: to,
            cost: self.step_cost(step, to),
            number,
        })
    }

    #[inline]
    pub fn step_into(&self, to: Cell, number: usize) -> Option<Step> {
        let Some(&step) = self.moves.as_slice().get(number) else {
            return self.portal_step(number, to, true);
        };
        let from = self.take_off(to, step)?;
        (self.is_open_inside(from) && self.lets_pass(from, to, step, number)).then(|| Step {
            cell: from,
            cost: self.step_cost(step, to),
            number,
        })
    }

    fn portal_step(&self, number: usize, end: Cell, is_backward: bool) -> Option<Step> {
        let portal = self.portals()[number - self.moves.as_slice().len()];
        let (near, far) =
            if is_backward { (portal.to(), portal.from()) } else { (portal.from(), portal.to()) };
        let step = Step { cell: far, cost: portal.cost().into(), number };
        (near == end && self.is_open_inside(far)).then_some(step)
    }

    /// Whether the step between two neighbours was removed. A thin wall does not count.
    pub fn is_step_removed(&self, from: Cell, to: Cell) -> bool {
        self.is_marked(&self.masks.removed, from, to)
    }

    /// The numbers of the moves that lead from one cell to another, legal or not.
    pub fn moves_between(&self, from: Cell, to: Cell) -> impl Iterator<Item = usize> {
        let moves = self.moves.as_slice();
        (0..moves.len()).filter(move |&number| self.landing(from, moves[number]) == Some(to))
    }

    /// Where a move ends, wall or not; `None` if it leaves the grid.
    #[inline(always)]
    pub fn landing(&self, from: Cell, step: Move) -> Option<Cell> {
        self.shifted(from, self.offset_from(from.row, step), self.wrap)
    }

    /// Where a move to a cell starts, wall or not; `None` if that is off the grid.
    #[inline(always)]
    pub(crate) fn take_off(&self, to: Cell, step: Move) -> Option<Cell> {
        // The row that a slanted hex move came from has the other parity.
        self.shifted(to, self.offset_from(to.row ^ 1, step).map(|change| -change), self.wrap)
    }

    /// The change of layer, row and column when a move starts in `row`.
    #[inline(always)]
    pub fn offset_from(&self, row: usize, step: Move) -> [i64; 3] {
        let stagger = self.moves().is_hex() && step.rows() != 0 && row % 2 == 1;
        [step.layers().into(), step.rows().into(), i64::from(step.cols()) + i64::from(stagger)]
    }

    #[inline(always)]
    pub(crate) fn shifted(
        &self,
        cell: Cell,
        [layers, rows, cols]: [i64; 3],
        wrap: Wrap,
    ) -> Option<Cell> {
        let shape = self.shape;
        Some(Cell {
            layer: along(cell.layer, layers, shape.layers(), wrap.joins_layers())?,
            row: along(cell.row, rows, shape.rows(), wrap.joins_rows())?,
            col: along(cell.col, cols, shape.cols(), wrap.joins_cols())?,
        })
    }

    /// How many of the ways round a move must lead over open cells: none, one, or 2 for all.
    #[inline(always)]
    pub fn sides_needed(&self, step: Move) -> u8 {
        match self.moves.corner_rule().filter(|_| step.axes() > 1) {
            None | Some(Corners::Any) => 0,
            Some(Corners::NoSqueeze) => 1,
            Some(Corners::NoCut) => 2,
        }
    }

    /// Whether a move is a diagonal that stands for straight moves, not a jump.
    #[inline]
    pub(crate) fn has_ways_round(&self, step: Move) -> bool {
        self.moves.corner_rule().is_some() && step.axes() > 1
    }

    /// Whether nothing between its two ends bars a move.
    #[inline(always)]
    fn lets_pass(&self, from: Cell, to: Cell, step: Move, number: usize) -> bool {
        let needed = self.sides_needed(step);
        if self.masks.any() || needed > 0 && (self.shape.is_3d() || step.is_long()) {
            return self.lets_pass_slowly(from, step, number);
        }
        let side = |row: usize, col: usize| u8::from(self.is_open_inside(Cell::new(row, col)));
        needed == 0 || side(from.row, to.col) + side(to.row, from.col) >= needed
    }

    fn lets_pass_slowly(&self, from: Cell, step: Move, number: usize) -> bool {
        let place = pack::locate(self.shape, from);
        let Masks { thin, removed, .. } = &self.masks;
        !thin.get(number, place)
            && !removed.get(number, place)
            && (!self.masks.any_fence() && self.sides_needed(step) == 0
                || self.clears_corner(from, step, &|_| false))
    }

    /// Whether the corner rule lets a move pass, if the open cells that `is_shut` names count as
    /// walls too. The move's two ends play no part.
    pub fn clears_corner(&self, from: Cell, step: Move, is_shut: &impl Fn(Cell) -> bool) -> bool {
        self.clears_corner_over(from, step, &|side| self.is_open_inside(side) && !is_shut(side))
    }

    /// Whether the corner rule would let a move pass, if these were the open cells.
    pub(crate) fn clears_corner_over(
        &self,
        from: Cell,
        step: Move,
        is_open: &impl Fn(Cell) -> bool,
    ) -> bool {
        if !self.has_ways_round(step) {
            return true;
        }
        let is_free = |from, part: Move| match part.straight_number() {
            Some(number) => !self.masks.is_fenced(number, pack::locate(self.shape, from)),
            None => self.clears_corner_over(from, part, is_open),
        };
        if step.is_long() {
            let ([first, second], legs) =
                (step.crossed().map(|by| self.landing(from, by)), step.legs());
            let is_clear = |(side, leg): (Option<Cell>, _)| {
                side.is_some_and(|side| is_open(side) && is_free(side, leg))
            };
            return is_free(from, legs[0])
                && [(first, legs[1]), (second, legs[2])].into_iter().all(is_clear);
        }
        let is_clear = |(first, rest)| {
            self.landing(from, first).is_some_and(|side| {
                (self.sides_needed(step) == 0 || is_open(side))
                    && is_free(from, first)
                    && is_free(side, rest)
            })
        };
        match self.moves.corner_rule() {
            Some(Corners::NoCut) => step.splits().all(is_clear),
            _ => step.splits().any(is_clear),
        }
    }

    /// What steps cost, in a form that a loop can keep at hand.
    #[inline(always)]
    pub fn step_costs(&self) -> StepCosts<'_> {
        StepCosts(self.entry_costs())
    }

    #[inline(always)]
    fn step_cost(&self, step: Move, to: Cell) -> u64 {
        self.step_costs().step(step.cost(), self.shape().index(to))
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
