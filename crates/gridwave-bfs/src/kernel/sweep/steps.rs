//! The steps from one pair of lines to the next: which are legal, and what they cost.
//!
//! A wall costs a full lane, and so stays unreached with no other rule. The corner rules also
//! follow from the walls. Only hexagons and missing steps need a mask for each direction.

use bytemuck::cast_slice;
use gridwave_grid::Corners;

use super::rows;
use super::terms::Terms;
use crate::base::Distance;
use crate::kernel::graph::Charge;
use crate::layout::tiles::{TileMasks, Tiling};
use crate::simd::{Bytes, Lane, Lines, Square, Vector, transpose};

/// The place of the two lines outside a tile, after those of its own eight pairs.
pub(super) const OUTSIDE: usize = 8;

/// Something for each cell of a folded tile, and of the lines outside it.
pub(super) type Pairs<V, L> = [Lines<V, L>; 9];

/// A tile along one axis.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Steps<V: Vector, L: Lane> {
    /// What a straight step and a diagonal pay for each cell.
    pub(super) straight: Pairs<V, L>,
    diagonal: Pairs<V, L>,
    /// A full lane for a wall, and 0 for an open cell.
    walls: Pairs<V, L>,
    /// The masks of the steps inward, outward and out of the tile, for each kind of step.
    masks: [[Lines<V, L>; 3]; 3],
}

/// The rule of a step. The commonest forms get loops that are compiled with it known.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Form {
    /// `None` if there are no diagonals.
    pub(super) corners: Option<Corners>,
    /// Whether a diagonal weighs other than a straight step.
    pub(super) has_lengths: bool,
    pub(super) has_masks: bool,
    pub(super) charge: Charge,
}

impl Form {
    pub(super) const FOUR: Self =
        Self { corners: None, has_lengths: false, has_masks: false, charge: Charge::Entered };
    pub(super) const EIGHT: Self = Self { corners: Some(Corners::Any), ..Self::FOUR };
    pub(super) const NO_CUT: Self = Self { corners: Some(Corners::NoCut), ..Self::FOUR };
    pub(super) const OCTILE: Self = Self { has_lengths: true, ..Self::NO_CUT };

    pub(super) const MEAN: Self = Self { charge: Charge::Both, has_lengths: true, ..Self::EIGHT };
    pub(super) const MEAN_NO_SQUEEZE: Self =
        Self { corners: Some(Corners::NoSqueeze), ..Self::MEAN };
    pub(super) const ENTER: Self = Self { has_lengths: true, ..Self::EIGHT };

    /// The forms that tiles of bytes have their own visits for.
    pub(super) const COMMON: [Self; 3] = [Self::FOUR, Self::EIGHT, Self::NO_CUT];
}

/// For each pair of lines, its bit in each half of a mask.
static BITS: [Bytes; 9] = {
    let mut bits = [Bytes([[1 << 7; 16], [1; 16]]); 9];
    let mut pair = 0;
    while pair < 8 {
        bits[pair].0 = [[1 << pair; 16], [1 << (7 - pair); 16]];
        pair += 1;
    }
    bits
};

impl<V: Vector, L: Lane> Steps<V, L> {
    /// The least of `known` and what `front` offers by a step from one pair to another.
    #[inline(always)]
    pub(super) fn relax(
        &self,
        form: Form,
        (from, to): (usize, usize),
        known: Lines<V, L>,
        mut front: Lines<V, L>,
    ) -> Lines<V, L> {
        let way = if to == OUTSIDE { 2 } else { usize::from(from != OUTSIDE && to <= from) };
        // In the middle, each line of the pair steps to the other.
        macro_rules! behind {
            ($pairs:expr) => {
                if from == to { $pairs[from].join::<1, 0>($pairs[from]) } else { $pairs[from] }
            };
        }
        macro_rules! masked {
            ($offer:expr, $kind:literal) => {
                $offer.blocked(Lines::full_where(self.masks[way][$kind].lacks(V::load(&BITS[to]))))
            };
        }
        let (pays_left, pays_entered) =
            (form.charge != Charge::Entered, form.charge != Charge::Left);
        let mut aside = front;
        if pays_left {
            front = front.add(behind!(self.straight));
            aside = if form.has_lengths { aside.add(behind!(self.diagonal)) } else { front };
        }
        if form.has_masks {
            front = masked!(front, 0);
        }
        let mut diagonal = None;
        if let Some(corners) = form.corners {
            let least = if form.has_masks {
                masked!(aside.shifted_up(), 1).min(masked!(aside.shifted_down(), 2))
            } else if corners == Corners::Any {
                aside.least_beside()
            } else if corners == Corners::NoCut {
                aside.blocked(self.walls[to]).least_beside().blocked(behind!(self.walls))
            } else {
                let round_behind = aside.least_beside().blocked(behind!(self.walls));
                round_behind.min(aside.blocked(self.walls[to]).least_beside())
            };
            if form.has_lengths && pays_entered {
                diagonal = Some(least.add(self.diagonal[to]));
            } else {
                front = front.min(least);
            }
        }
        front =
            if pays_entered { front.add(self.straight[to]) } else { front.blocked(self.walls[to]) };
        let least = known.min(front);
        if let Some(diagonal) = diagonal { least.min(diagonal) } else { least }
    }

    /// Reads a tile's costs along both axes, as those of its straight steps.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn load_costs(
        [by_rows, by_cols]: &mut [Self; 2],
        terms: &Terms<'_, L::Distance>,
        costs: &[L::Distance],
        tile: usize,
    ) {
        let tiling = terms.tiling;
        let ([rows @ .., beyond_rows], [cols @ .., beyond_cols]) =
            (&mut by_rows.straight, &mut by_cols.straight);
        let Some(costs) = terms.byte_costs.filter(|_| !L::Distance::IS_REAL) else {
            if size_of::<L>() > 1 {
                rows::load(tiling, costs, tile, 0, rows);
                [*beyond_rows, *beyond_cols] = rows::load_beyond(tiling, costs, tile);
                transpose(rows, cols);
            }
            return;
        };
        let [[above, below], [left, right]] = tiling.neighbours(&costs.tiles, tile);
        let own: &Square<V, u8> = &cast_slice(&costs.tiles[tile][..8])[0];
        let mut turned = *own;
        transpose(own, &mut turned);
        for pair in 0..8 {
            (rows[pair], cols[pair]) = (own[pair].widened(), turned[pair].widened());
        }
        *beyond_rows = Lines::of_halves(&above[0].0[1], &below[0].0[0]).widened();
        *beyond_cols = Lines::of_halves(&left[8].0[1], &right[8].0[0]).widened();
    }

    /// Fills in the steps along an axis, after any costs have been loaded. `is_open` spares the work
    /// on walls, if the tile and the lines outside it have none.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn price(
        &mut self,
        terms: &Terms<'_, L::Distance>,
        form: Form,
        tile: usize,
        axis: usize,
        is_open: bool,
    ) {
        let masks = terms.masks;
        let [before, after] = terms.tiling.beside(tile, axis);
        let [own, outside] = open_cells::<V>(masks, terms.tiling, tile, axis);
        let lanes = [Lines::<V, L>::from_bytes(own), Lines::from_bytes(outside)];
        macro_rules! for_each_pair {
            (|$pair:ident, $is_wall:ident| $body:expr) => {
                for $pair in 0..9 {
                    let $is_wall = lanes[$pair / OUTSIDE].lacks(V::load(&BITS[$pair]));
                    $body;
                }
            };
        }

        let weight = |length: usize| V::splat(terms.repeated_weights[length]);
        let (straight, diagonal) = (weight(axis), weight(2));
        let needs_walls =
            form.charge == Charge::Left || form.corners.is_some_and(|rule| rule != Corners::Any);
        let has_costs = terms.graph.costs.is_some();
        if is_open {
            for pair in 0..9 {
                self.diagonal[pair] = self.straight[pair].scaled(diagonal);
                self.straight[pair] = self.straight[pair].scaled(straight);
            }
        } else if size_of::<L>() > 1
            || form.has_lengths
            || needs_walls
            || terms.weights[axis] != 1.into() && has_costs
        {
            for_each_pair!(|pair, is_wall| {
                self.walls[pair] = Lines::full_where(is_wall);
                if has_costs {
                    if form.has_lengths {
                        self.diagonal[pair] = self.straight[pair].times(diagonal, is_wall);
                    }
                    self.straight[pair] = self.straight[pair].times(straight, is_wall);
                } else {
                    self.diagonal[pair] = Lines::repeating(diagonal).filled(is_wall);
                    self.straight[pair] = Lines::repeating(straight).filled(is_wall);
                }
            });
        } else if has_costs {
            for_each_pair!(
                |pair, is_wall| self.straight[pair] = self.straight[pair].filled(is_wall)
            );
        } else {
            for_each_pair!(
                |pair, is_wall| self.straight[pair] = Lines::repeating(straight).filled(is_wall)
            );
        }

        for kind in 0..if form.has_masks { masks.kinds() } else { 0 } {
            let mask = |tile, is_back| V::load(masks.entered(tile, axis, kind, is_back));
            let (forth, back) = (mask(tile, false), mask(tile, true));
            let exit = mask(before, true).join::<1, 0>(mask(after, false));
            self.masks[0][kind] = Lines::from_bytes(forth.join::<0, 1>(back));
            self.masks[1][kind] = Lines::from_bytes(back.join::<0, 1>(forth));
            self.masks[2][kind] = Lines::from_bytes(exit);
        }
    }
}

/// The masks of a tile's open cells along an axis, and of those outside it.
#[inline(always)]
fn open_cells<V: Vector>(masks: &TileMasks, tiling: Tiling, tile: usize, axis: usize) -> [V; 2] {
    let [before, after] = tiling.neighbours(&masks.open, tile)[axis];
    [V::load(&masks.open[tile][axis]), V::from_halves(&before[axis].0[1], &after[axis].0[0])]
}

/// Whether a tile and the lines outside it have no wall.
#[inline(always)]
pub(super) fn is_open<V: Vector>(masks: &TileMasks, tiling: Tiling, tile: usize) -> bool {
    let ([own, by_rows], [_, by_cols]) =
        (open_cells::<V>(masks, tiling, tile, 0), open_cells::<V>(masks, tiling, tile, 1));
    V::splat(u64::MAX)
        .and_not(own)
        .or(V::load(&BITS[OUTSIDE]).and_not(by_rows.and(by_cols)))
        .is_zero()
}
