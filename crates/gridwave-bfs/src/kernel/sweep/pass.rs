//! The passes over a tile.
//!
//! In a pass along one axis, the front comes in over two opposite edges, goes inward to the middle,
//! crosses it, and goes outward again. The tile is folded, so both directions are one chain of
//! vector operations.
//!
//! ```text
//!   step   0   1  ..  7   8  ..  15   16
//!   pair   0   1  ..  7   7  ..   0   the neighbours' edges
//! ```

use super::steps::{Form, OUTSIDE, Steps};
use crate::base::Distance;
use crate::simd::{Lane, Lines, Square, Vector, transpose, unrolled};

/// For each cell, by rows and by columns, when it may be entered.
#[derive(Clone, Copy)]
pub(super) enum Gates<'a, V: Vector, L: Lane> {
    Open,
    Before(&'a [Square<V, L>; 2]),
    NotBefore(&'a [Square<V, L>; 2]),
}

/// Passes along each axis in turn, until nothing is left to lower.
pub(super) struct Passes<'a, V: Vector, L: Lane> {
    pub(super) form: Form,
    /// The passes in a row that must change nothing.
    pub(super) quiet_passes: u16,
    /// For each axis, the neighbours' edges. An array in here would keep all the fields in memory,
    /// and the compiler would lose track of a known form.
    pub(super) inflow: &'a [Lines<V, L>; 2],
    pub(super) steps: &'a [Steps<V, L>; 2],
    /// The axis of the next pass. If the first is along 1, the tile must be blank.
    pub(super) axis: usize,
    pub(super) count: u16,
    pub(super) has_fallen: bool,
}

impl<V: Vector, L: Lane> Passes<'_, V, L> {
    /// Counts a pass, and tells whether it was the last. `quiet` are those since one that lowered.
    #[inline(always)]
    fn is_last(&mut self, has_fallen: bool, quiet: &mut u16) -> bool {
        self.has_fallen |= has_fallen;
        self.count += 1;
        *quiet = if has_fallen { 0 } else { *quiet + 1 };
        (*quiet >= self.quiet_passes) & (self.count > 1)
    }

    /// Settles a tile that fits in the registers. Puts it in `rows`, and gives its first pair of
    /// columns.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn settle_in_registers(
        &mut self,
        mut lines: Square<V, L>,
        rows: &mut Square<V, L>,
    ) -> Lines<V, L> {
        let (mut first_columns, mut quiet) = (lines[0], 0);
        loop {
            let has_fallen = self.unrolled_pass(&mut lines);
            if self.axis == 0 {
                *rows = lines;
            } else {
                first_columns = lines[0];
            }
            if self.is_last(has_fallen, &mut quiet) {
                return first_columns;
            }
            transpose(&{ lines }, &mut lines);
            self.axis ^= 1;
        }
    }

    /// Tells whether any distance fell.
    #[cfg_attr(optimised, inline(always))]
    fn unrolled_pass(&self, lines: &mut Square<V, L>) -> bool {
        let steps = &self.steps[self.axis % 2];
        let (mut front, mut inward) = (self.inflow[self.axis % 2], *lines);
        unrolled!(pair in ..8, {
            let from = pair.checked_sub(1).unwrap_or(OUTSIDE);
            front = steps.relax(self.form, (from, pair), lines[pair], front);
            inward[pair] = front;
        });
        front = front.join::<1, 0>(front);
        let mut changes = V::zeroed();
        unrolled!(step in ..8, {
            let pair = 7 - step;
            front = steps.relax(self.form, (7.min(pair + 1), pair), inward[pair], front);
            changes = changes.or(front.xor(lines[pair]).fold(V::or));
            lines[pair] = front;
        });
        !changes.is_zero()
    }

    /// Settles any tile. It starts in the square of the first axis, and ends in both.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn settle(&mut self, [rows, cols]: &mut [Square<V, L>; 2], gates: Gates<'_, V, L>) {
        let is_whole = size_of::<L>() > 1 && !L::Distance::IS_REAL && matches!(gates, Gates::Open);
        let is_real = L::Distance::IS_REAL;
        let mut quiet = 0;
        loop {
            let (lines, other) =
                if self.axis == 0 { (&mut *rows, &mut *cols) } else { (&mut *cols, &mut *rows) };
            // The commonest forms get loops that are compiled with the form known.
            let has_fallen = match self.form {
                Form::OCTILE if is_whole => self.pass(Form::OCTILE, lines, Gates::Open),
                Form::FOUR if is_whole => self.pass(Form::FOUR, lines, Gates::Open),
                Form::MEAN if is_real => self.pass(Form::MEAN, lines, Gates::Open),
                Form::MEAN_NO_SQUEEZE if is_real => {
                    self.pass(Form::MEAN_NO_SQUEEZE, lines, Gates::Open)
                }
                Form::ENTER if is_real => self.pass(Form::ENTER, lines, Gates::Open),
                form => self.pass(form, lines, gates),
            };
            if self.is_last(has_fallen, &mut quiet) {
                return;
            }
            transpose(lines, other);
            self.axis ^= 1;
        }
    }

    /// Tells whether any distance fell.
    #[cfg_attr(optimised, inline(always))]
    fn pass(&self, form: Form, lines: &mut Square<V, L>, gates: Gates<'_, V, L>) -> bool {
        let axis = self.axis % 2;
        let (mut front, mut changes) = (self.inflow[axis], V::zeroed());
        let mut from = OUTSIDE;
        for step in 0..16 {
            let pair = step.min(15 - step) % 8;
            if from == pair {
                front = front.join::<1, 0>(front);
            }
            let known = lines[pair];
            front = self.steps[axis].relax(form, (from, pair), known, front);
            from = pair;
            front = match gates {
                Gates::Open => front,
                Gates::Before(ends) => known.min(front.filled(front.at_least(ends[axis][pair]))),
                Gates::NotBefore(floors) => known.min(front.add(floors[axis][pair].sub(front))),
            };
            changes = changes.or(front.xor(known).fold(V::or));
            lines[pair] = front;
        }
        !changes.is_zero()
    }
}
