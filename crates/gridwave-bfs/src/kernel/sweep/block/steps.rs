//! Settles a block whose steps each have a price of their own.
//!
//! It is scanned down and up in turn. A row takes the steps along itself, and then those to the
//! rows ahead, so a path takes one scan for each time that it turns up or down.

use super::{Block, FAR, HALO, Lanes, Place, SIDE, Tile};
use crate::base::{Distance, Gate, ones};
use crate::kernel::graph::Graph;
use crate::kernel::prices::Prices;
use crate::layout::successors::Successors;
use crate::layout::tiles::TILE;
use crate::simd::Vector;

/// Gives a bit for each line that fell.
#[cfg_attr(optimised, inline(always))]
pub(super) fn settle<V: Vector>(
    graph: &Graph<'_, f64>,
    successors: &Successors,
    place: &Place,
    prices: &mut [Tile],
    block: &mut Block,
) -> u32 {
    let offsets = successors.offsets();
    // An offset is priced once it may help, which one against the front seldom does. Rounding may
    // take a price just below its bound.
    let (mut priced, least) = (0_u32, 0.999 * graph.step_bounds.0);
    // The offsets that go two rows up, one row up, along a row, and so on.
    let mut groups = [0_u32; 2 * HALO + 1];
    for (bit, offset) in offsets.iter().enumerate() {
        groups[(offset.change[1] + HALO as i64) as usize] |= 1 << bit;
    }
    let times;
    let gates = match graph.gate {
        Gate::Open => &[][..],
        Gate::Before(all) | Gate::NotBefore(all) => {
            times = place.load(all);
            &times[..]
        }
    };
    let gate = |line: usize| match graph.gate {
        Gate::Open => Gate::Open,
        Gate::Before(_) => Gate::Before(&gates[line].aside(0)[..]),
        Gate::NotBefore(_) => Gate::NotBefore(&gates[line].aside(0)[..]),
    };

    let own: u32 = (1 << place.rows.end.min(HALO + TILE)) - (1 << HALO);
    // A bit for each line that has steps still to take: down, up, and along itself.
    let (mut due, mut fallen) = ([own; 3], 0);
    let mut way = 0;
    while due[0] | due[1] != 0 {
        if due[way] == 0 {
            way ^= 1;
        }
        let line = if way == 0 { due[0].trailing_zeros() } else { due[1].ilog2() } as usize;
        let row = (line - HALO) % TILE;
        let is_due_along = due[2] >> line & 1 != 0;
        for ahead in usize::from(!is_due_along)..=HALO {
            let group = if way == 0 { HALO + ahead } else { HALO - ahead };
            if groups[group] == 0 {
                continue;
            }
            let (to, mut offers) = (line + group - HALO, [FAR; SIDE]);
            for bit in ones(groups[group] & !priced) {
                let ends = &block[to].aside(offsets[bit].change[2] as isize)[HALO..][..TILE];
                let steps = block[line].aside(HALO as isize).iter().zip(ends);
                if steps.fold(false, |may_help, (start, &end)| may_help | (start + least < end)) {
                    price(graph, successors, place, bit, &mut prices[bit]);
                    priced |= 1 << bit;
                }
            }
            for bit in ones(groups[group] & priced) {
                let (from, prices) =
                    (block[line].aside(-offsets[bit].change[2] as isize), &prices[bit][row]);
                for i in 0..SIDE {
                    offers[i] = offers[i].least(from[i] + prices[i]);
                }
            }
            admit(gate(to), &mut offers);
            let Some(lanes) = block[to].lowered::<V>(&offers) else { continue };
            *block[to].lanes() = lanes;
            fallen |= 1 << to;
            due = due.map(|lines| lines | own & 1 << to);
            for bit in ones(if ahead == 0 { groups[group] & priced } else { 0 }) {
                scan(block[to].lanes(), &prices[bit][row], gate(to), offsets[bit].change[2] > 0);
            }
        }
        due[way] &= !(1 << line);
        due[2] &= !(1 << line);
    }
    fallen
}

#[inline(always)]
fn admit(gate: Gate<'_, f64>, offers: &mut Lanes) {
    if !matches!(gate, Gate::Open) {
        offers.iter_mut().enumerate().for_each(|(i, offer)| *offer = gate.admit(i, *offer));
    }
}

/// Takes the steps along a row, one way. Each depends on the one before.
#[inline(always)]
fn scan(lanes: &mut Lanes, prices: &Lanes, gate: Gate<'_, f64>, goes_right: bool) {
    let (mut at, by) = if goes_right { (HALO, 1) } else { (HALO + TILE - 1, -1) };
    let mut distance = lanes[at];
    for _ in 0..TILE {
        at = at.wrapping_add_signed(by);
        distance = lanes[at].least(gate.admit(at, distance + prices[at]));
        lanes[at] = distance;
    }
}

/// Prices the steps by an offset that leave the tile's cells, each in the lane where it ends.
#[inline(always)]
fn price(
    graph: &Graph<'_, f64>,
    successors: &Successors,
    place: &Place,
    bit: usize,
    prices: &mut Tile,
) {
    let (corner, stride, all) = (place.corner, place.stride, Prices::of(graph));
    let (offset, first) = (&successors.offsets()[bit], corner.row * stride + corner.col);
    let [rows, cols] = [place.rows.end, place.cols.end].map(|end| end.min(HALO + TILE) - HALO);
    let mut masks = [[0; TILE]; TILE];
    for (row, masks) in masks[..rows].iter_mut().enumerate() {
        let bytes = &successors.bytes(bit)[first + row * stride..][..cols];
        match bytes.first_chunk() {
            Some(whole) => *masks = *whole,
            None => masks[..cols].copy_from_slice(bytes),
        }
    }
    // A search that goes backwards comes from the end of a step.
    let (back, rows_back) =
        if graph.is_backward { (offset.delta, offset.change[1]) } else { (0, 0) };
    let from = first.wrapping_add_signed(back);
    let step = graph.grid.moves().as_slice()[offset.number];
    let [near, far] =
        step.crossed().map(|by| by.rows() as isize * stride as isize + by.cols() as isize);
    let cells = [0, near, far, offset.delta - 2 * back].map(|by| from.wrapping_add_signed(by));
    for (row, lanes) in prices[..rows].iter_mut().enumerate() {
        let start = (corner.row + row).wrapping_add_signed(rows_back as isize);
        let mut costs = all.of_steps::<TILE>(
            offset.number,
            start,
            cells.map(|index| index.wrapping_add(row * stride)),
        );
        for i in 0..TILE {
            costs[i] = if u64::from(masks[row][i]) & 1 << (bit % 8) == 0 { FAR } else { costs[i] };
        }
        *lanes = [FAR; SIDE];
        lanes[(HALO as i64 + offset.change[2]) as usize..][..TILE].copy_from_slice(&costs);
    }
}
