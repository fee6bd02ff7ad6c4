//! One visit of the sweep: a pane's distances are lowered until no step inside it helps.

use super::pass::Pass;
use super::terms::Terms;
use crate::base::{Distance, Gate};
use crate::kernel::graph::Charge;
use crate::layout::panes::{PANE, Pane};
use crate::layout::tolls::Toll;
use crate::simd::lanes::{Lanes, Line, Square};
use crate::simd::{Task, Window};

/// A kind of distance that has vectors on every back end.
pub(crate) trait Swept: Distance {
    type Lanes<W: Window>: Lanes<Self>;
}

impl Swept for u32 {
    type Lanes<W: Window> = W::Whole;
}

impl Swept for f64 {
    type Lanes<W: Window> = W::Real;
}

/// A pane's values in cache. Each pair holds them by rows and by columns.
pub(super) struct Desk<D> {
    /// The distances before the visit, by rows.
    old: Square<D>,
    distances: [Square<D>; 2],
    straight: [Square<D>; 2],
    diagonal: [Square<D>; 2],
    gates: [Square<D>; 2],
    zeros: Square<D>,
}

impl<D: Swept> Desk<D> {
    /// Without costs, every pane's steps cost the same.
    pub(super) fn new(terms: &Terms<'_, D>) -> Self {
        let even = |weight| Square([[weight; PANE]; PANE]);
        let zeros = Square::default();
        Self {
            old: zeros,
            distances: [zeros; 2],
            straight: [even(terms.weights[0]), even(terms.weights[1])],
            diagonal: [even(terms.weights[2]); 2],
            gates: [zeros; 2],
            zeros,
        }
    }
}

pub(super) struct Visit<'a, D> {
    pub(super) terms: &'a Terms<'a, D>,
    pub(super) desk: &'a mut Desk<D>,
    pub(super) pane: &'a Pane,
    /// The pane's costs, if they have been prepared.
    pub(super) tolls: Option<&'a Toll>,
    pub(super) values: &'a mut [D],
    /// The row and column of the pane's first cell.
    pub(super) corner: [usize; 2],
    /// A bit for each axis along which a step may help.
    pub(super) axes: u8,
    /// Whether to count the cells gained.
    pub(super) wants_count: bool,
    pub(super) outcome: &'a mut Outcome,
}

#[derive(Default)]
pub(super) struct Outcome {
    pub(super) passes: usize,
    /// The cells that were reached for the first time.
    pub(super) gained: usize,
    /// Whether any visit so far has left a distance on the brink.
    pub(super) is_on_brink: bool,
    /// For the top, bottom, left and right, the least key among the exits that fell.
    pub(super) sides: [u32; 4],
    /// The same for the two ends of the top, and of the bottom.
    pub(super) corners: [u32; 4],
}

impl<D: Swept> Task for Visit<'_, D> {
    /// Whether any distance fell.
    type Output = bool;

    #[inline(always)]
    fn run<W: Window>(mut self) -> bool {
        self.load::<D::Lanes<W>>();
        let has_fallen = self.settle::<D::Lanes<W>>();
        if has_fallen {
            self.store::<D::Lanes<W>>();
        }
        has_fallen
    }
}

impl<D: Swept> Visit<'_, D> {
    #[inline(always)]
    fn first(&self) -> usize {
        self.corner[0] * self.terms.stride + self.corner[1]
    }

    #[cfg_attr(optimised, inline(always))]
    fn load<L: Lanes<D>>(&mut self) {
        let first = self.first();
        let Self { terms, desk, .. } = self;
        let cap = L::splat(terms.cap);
        for row in 0..PANE {
            let line = L::load(line_at(self.values, first + row * terms.stride)).least(cap).line();
            desk.old.0[row] = line;
            desk.distances[0].0[row] = line;
        }
        if let Gate::Before(gates) | Gate::NotBefore(gates) = terms.gate {
            copy::<D, L>(&gates[first..], terms.stride, &mut desk.gates[0]);
            turn::<D, L>(&mut desk.gates, 1);
        }
        let Some(costs) = terms.costs else { return };
        if let Some(toll) = self.tolls.filter(|_| !D::IS_REAL) {
            for (square, bytes) in desk.straight.iter_mut().zip(&toll.0) {
                for (line, bytes) in square.0.iter_mut().zip(bytes) {
                    *line = L::widen(bytes).line();
                }
            }
        } else {
            copy::<D, L>(&costs[first..], terms.stride, &mut desk.straight[0]);
            turn::<D, L>(&mut desk.straight, 1);
        }
        for axis in 0..2 {
            let (straight, diagonal) = (L::splat(terms.weights[axis]), L::splat(terms.weights[2]));
            if terms.has_diagonals || terms.weights[axis] != 1.into() {
                for (line, slanted) in
                    desk.straight[axis].0.iter_mut().zip(&mut desk.diagonal[axis].0)
                {
                    *slanted = L::load(line).times(diagonal).line();
                    *line = L::load(line).times(straight).line();
                }
            }
        }
    }

    /// Takes passes along each axis in turn. If anything fell, the last of them changed nothing,
    /// so the distances end up the same by rows and by columns.
    #[inline(always)]
    fn settle<L: Lanes<D>>(&mut self) -> bool {
        let mut has_fallen = false;
        let mut axis = 0;
        self.outcome.passes = 0;
        self.outcome.gained = 0;
        loop {
            if self.axes >> axis & 1 != 0 {
                self.axes ^= 1 << axis;
                self.outcome.passes += 1;
                if self.pass::<L>(axis) {
                    has_fallen = true;
                    self.axes |= if self.terms.must_repeat { 3 } else { 2 >> axis };
                }
            }
            if self.axes == 0 {
                return has_fallen;
            }
            axis ^= 1;
            turn::<D, L>(&mut self.desk.distances, axis);
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn pass<L: Lanes<D>>(&mut self, axis: usize) -> bool {
        let Terms { charge, gate, has_diagonals, costs, .. } = *self.terms;
        let Desk { distances, straight, diagonal, gates, zeros, .. } = &mut *self.desk;
        let charge = if costs.is_some() { charge } else { Charge::Entered };
        let charged = [&straight[axis], &diagonal[axis]];
        let pass = Pass {
            pane: self.pane,
            cap: self.terms.cap,
            axis,
            left: if charge == Charge::Entered { [zeros; 2] } else { charged },
            entered: if charge == Charge::Left { [zeros; 2] } else { charged },
            gate,
            gates: &gates[axis],
        };
        let lines = &mut distances[axis];
        // The rarer searches share a loop that does everything, with zeros for what is free.
        match (has_diagonals, charge) {
            _ if D::IS_REAL => pass.run::<L, true, true, true, false>(lines),
            _ if !matches!(gate, Gate::Open) => pass.run::<L, true, true, true, true>(lines),
            (false, Charge::Left) => pass.run::<L, false, true, false, false>(lines),
            (false, _) => pass.run::<L, false, false, true, false>(lines),
            (true, Charge::Entered) => pass.run::<L, true, false, true, false>(lines),
            (true, _) => pass.run::<L, true, true, false, false>(lines),
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn store<L: Lanes<D>>(&mut self) {
        let first = self.first();
        let Self { terms, desk, pane, corner, outcome, .. } = self;
        let cap = L::splat(terms.cap);
        for (row, line) in desk.distances[0].0.iter().enumerate() {
            let line = L::load(line).kept_below(cap).line();
            self.values[first + row * terms.stride..][..PANE].copy_from_slice(&line);
        }
        let new = desk.distances[0].0.as_flattened();
        if self.wants_count {
            let pairs = desk.old.0.as_flattened().iter().zip(new);
            let gained: u32 =
                pairs.map(|(&old, &new)| u32::from((old == terms.cap) & (new < old))).sum();
            outcome.gained = gained as usize;
        }
        if !D::IS_REAL
            && let Some(brink) = terms.brink
        {
            outcome.is_on_brink |=
                new.iter().fold(false, |is, &new| is | (brink <= new) & (new < terms.cap));
        }
        for side in 0..4 {
            let (axis, end) = (side / 2, side % 2 * (PANE - 1));
            let mut old = desk.old.0[end];
            if axis == 1 {
                old.iter_mut().zip(&desk.old.0).for_each(|(old, row)| *old = row[end]);
            }
            let fallen = L::load(&desk.distances[axis].0[end]).kept_below(L::load(&old));
            let exits = fallen.only(pane.exits[side], L::splat(D::UNREACHED)).line();
            let mut keys = [0; PANE];
            keys.iter_mut().zip(&exits).for_each(|(key, exit)| *key = exit.key());
            if let Some(aim) = &terms.aim {
                aim.add_to(&exits, axis, corner[axis] + end, corner[1 - axis], &mut keys);
            }
            outcome.sides[side] = keys.iter().fold(u32::MAX, |least, &key| least.min(key));
            if axis == 0 {
                outcome.corners[2 * side] = keys[0];
                outcome.corners[2 * side + 1] = keys[PANE - 1];
            }
        }
    }
}

#[inline(always)]
fn line_at<D>(values: &[D], first: usize) -> &Line<D> {
    values[first..].first_chunk().expect("a pane lies inside the grid")
}

#[inline(always)]
fn copy<D: Distance, L: Lanes<D>>(values: &[D], stride: usize, square: &mut Square<D>) {
    for (row, line) in square.0.iter_mut().enumerate() {
        *line = L::load(line_at(values, row * stride)).line();
    }
}

/// Makes one of a pair the transpose of the other.
#[cfg_attr(optimised, inline(always))]
fn turn<D, L: Lanes<D>>([rows, cols]: &mut [Square<D>; 2], axis: usize) {
    let (from, to) = if axis == 1 { (rows, cols) } else { (cols, rows) };
    L::transpose(from, to);
}
