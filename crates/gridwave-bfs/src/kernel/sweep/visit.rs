//! One visit of the sweep: a tile's distances are lowered until no step into it or inside it helps.

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};
use gridwave_grid::raw::memory;
use gridwave_grid::{Corners, Error};

use super::pass::{Gates, Passes};
use super::steps::{Form, OUTSIDE, Steps, is_open};
use super::store::{Head, Store};
use super::terms::{PARTS, Terms};
use super::{Width, rows};
use crate::base::{Distance, Gate};
use crate::kernel::graph::Charge;
use crate::layout::tiles::TILE;
use crate::simd::{Bytes, Lane, Lines, Square, Vector, transpose};

pub(super) struct Findings<D> {
    /// The least offer that would help above, to the left, below and to the right.
    pub(super) offers: [D; 4],
    pub(super) passes: u16,
    /// A bit for each corner, in row-major order, from which a diagonal out of the tile may help.
    pub(super) crossings: u8,
    pub(super) has_changed: bool,
    pub(super) is_nearly_full: bool,
    pub(super) has_odd_offer: bool,
}

/// The room for a visit's work. Each pair holds a tile by rows and by columns.
#[derive(Clone, Copy)]
#[repr(C)]
struct Buffer<V: Vector, L: Lane> {
    distances: [Square<V, L>; 2],
    steps: [Steps<V, L>; 2],
    gates: [Square<V, L>; 2],
}

/// The pairs of lines in a [`Buffer`].
const PAIRS: usize = 2 * (8 + 4 * 9 + 8);

#[allow(unsafe_code)]
// SAFETY: it is nothing but `Lines`, which are `Pod`.
unsafe impl<V: Vector, L: Lane> Zeroable for Buffer<V, L> {}
#[allow(unsafe_code)]
// SAFETY: as above.
unsafe impl<V: Vector, L: Lane> Pod for Buffer<V, L> {}

/// Makes room for the visits of a search.
pub(super) fn make_room(buffer: &mut Vec<Bytes>, lane: Width) -> Result<(), Error> {
    memory::grow(buffer, PAIRS * lane.bytes(), Bytes::default())
}

/// Visits a tile. If `COMMON` is a place in [`Form::COMMON`], that is the form, and no cell has a gate.
#[cfg_attr(optimised, inline(always))]
pub(super) fn visit<V: Vector, L: Lane, const COMMON: usize>(
    terms: &Terms<'_, L::Distance>,
    store: &mut Store,
    buffer: &mut [Bytes],
    values: &mut [L::Distance],
    tile: usize,
) -> Findings<L::Distance> {
    let buffer: &mut Buffer<V, L> = &mut cast_slice_mut(&mut buffer[..PAIRS * size_of::<L>()])[0];
    let Terms { graph, tiling, .. } = *terms;
    let full = Lines::<V, L>::splat(L::FULL);
    let head = store.heads[tile];
    let mut watch = Watch::new(terms.repeated_limit);
    let [heads_0, heads_1] = tiling.neighbours(&store.heads, tile);
    let [edges_0, edges_1] = tiling.neighbours::<[Lines<V, L>; 2]>(
        cast_slice(&store.edges[..2 * size_of::<L>() * store.len]),
        tile,
    );
    let inflow = [
        inflow(heads_0, edges_0[0][0].join::<1, 0>(edges_0[1][0]), head.base, &mut watch),
        inflow(heads_1, edges_1[0][1].join::<1, 0>(edges_1[1][1]), head.base, &mut watch),
    ];

    let Buffer { distances, steps, gates } = buffer;
    if let Some(costs) = graph.costs {
        Steps::load_costs(steps, terms, costs, tile);
    }
    let known =
        const { if COMMON < Form::COMMON.len() { Some(Form::COMMON[COMMON]) } else { None } };
    let mut form = known.unwrap_or(terms.form);
    let is_open = L::Distance::IS_REAL
        && form.charge != Charge::Left
        && is_open::<V>(terms.masks, tiling, tile);
    for (axis, steps) in steps.iter_mut().enumerate() {
        steps.price(terms, form, tile, axis, is_open);
    }
    if is_open {
        form.corners = form.corners.and(Some(Corners::Any));
    }

    // Starting along the way that the front comes in saves a pass.
    let axis = usize::from(head.axis & u8::from(!head.is_begun));
    let quiet_passes = if COMMON < Form::COMMON.len() { 1 } else { terms.quiet_passes };
    let mut passes =
        Passes { form, quiet_passes, inflow: &inflow, steps, axis, count: 0, has_fallen: false };
    let rows: &mut Square<V, L>;
    let first_columns;
    if COMMON < Form::COMMON.len() {
        let start = cast_slice(store.page(tile))[0];
        rows = &mut cast_slice_mut(&mut store.pages[tile])[0];
        first_columns = passes.settle_in_registers(start, rows);
    } else {
        if size_of::<L>() == 1 {
            distances[axis] = cast_slice(store.page(tile))[0];
        } else if head.is_begun {
            rows::load(tiling, values, tile, head.base, &mut distances[0]);
        } else {
            distances[axis] = [full; 8];
        }
        let gates = match graph.gate {
            Gate::Before(times) | Gate::NotBefore(times) if !L::Distance::IS_REAL => {
                let [by_rows, by_cols] = &mut *gates;
                rows::load(tiling, times, tile, head.base, by_rows);
                transpose(by_rows, by_cols);
                if let Gate::Before(_) = graph.gate {
                    Gates::Before(gates)
                } else {
                    Gates::NotBefore(gates)
                }
            }
            _ => Gates::Open,
        };
        passes.settle(distances, gates);
        first_columns = distances[1][0];
        rows = &mut distances[0];
        if size_of::<L>() == 1 {
            store.pages[tile] = cast_slice(&*rows)[0];
        } else if passes.has_fallen {
            let cap = L::narrow(graph.max.next(), head.base);
            rows::merge(tiling, values, tile, (head.base, cap), rows);
        }
    }

    let edges = [rows[0], first_columns];
    let stored = [edges[0].xor(full), edges[1].xor(full)];
    cast_slice_mut(&mut store.edges[2 * tile * size_of::<L>()..][..2 * size_of::<L>()])[0] = stored;
    for lines in rows {
        watch.see(*lines, lines.equal(full));
    }
    let (mut offers, mut helpful) = (inflow, V::zeroed());
    for axis in 0..2 {
        let least = steps[axis].relax(form, (0, OUTSIDE), inflow[axis], edges[axis]);
        let is_useless = least.equal(inflow[axis]);
        offers[axis] = least.filled(is_useless);
        helpful = helpful.or(least.and_not(is_useless).fold(V::or));
    }
    Findings {
        offers: offers[0].least_of_each(offers[1]).map(|lane| lane.widen(head.base, L::FULL)),
        passes: passes.count,
        crossings: if form.corners.is_some() { crossings::<L>(terms, store, tile) } else { 0 },
        has_changed: passes.has_fallen,
        is_nearly_full: !watch.excess.is_zero(),
        has_odd_offer: graph.is_race && !helpful.and(V::splat(ones::<L>())).is_zero(),
    }
}

/// The edges that two tiles turn to the one between them, as they are stored, counted from its base.
#[inline(always)]
fn inflow<V: Vector, L: Lane>(
    [before, after]: [&Head; 2],
    stored: Lines<V, L>,
    base: u32,
    watch: &mut Watch<V, L>,
) -> Lines<V, L> {
    let full = Lines::splat(L::FULL);
    let edge = stored.xor(full);
    if L::Distance::IS_REAL {
        return edge;
    }
    let (before, after) = (shift::<L>(before.base, base), shift::<L>(after.base, base));
    let down = Lines::repeating(V::from_halves(&before.0[0], &after.0[0]));
    let up = Lines::repeating(V::from_halves(&before.0[1], &after.0[1]));
    let (is_blank, mut moved) = (edge.equal(full), edge.sub(down).add(up));
    if size_of::<L>() == 4 {
        moved = moved.min(full);
    }
    watch.see(moved, is_blank);
    moved.filled(is_blank)
}

/// A word with the lowest bit of each lane.
const fn ones<L>() -> u64 {
    u64::MAX / (u64::MAX >> (64 - 8 * size_of::<L>()))
}

/// What to take from lanes, and what to add, to count them from another base. Each fills a half.
#[inline(always)]
fn shift<L: Lane>(from: u32, to: u32) -> &'static Bytes {
    const SIDE: i64 = PARTS as i64;
    let (table, bits) = &const {
        let range = 1_i64 << if size_of::<L>() < 4 { 8 * size_of::<L>() } else { 30 };
        let mut table = [Bytes([[0; 16]; 2]); 2 * SIDE as usize + 1];
        let mut parts = 1;
        while parts <= SIDE {
            let word = (range / SIDE * parts - parts / SIDE) as u64 * ones::<L>();
            let half = ((word as u128) << 64 | word as u128).to_ne_bytes();
            table[(SIDE - parts) as usize].0[0] = half;
            table[(SIDE + parts) as usize].0[1] = half;
            parts += 1;
        }
        (table, (range / SIDE).ilog2())
    };
    &table[(((i64::from(from) - i64::from(to)) >> bits).clamp(-SIDE, SIDE) + SIDE) as usize]
}

/// [`Findings::crossings`], once the tile's edges are stored.
#[inline(always)]
fn crossings<L: Lane>(terms: &Terms<'_, L::Distance>, store: &Store, tile: usize) -> u8 {
    let lanes: &[L] = cast_slice(&store.edges);
    // In memory, the halves of a pair's vectors take turns.
    let per_half = 16 / size_of::<L>();
    let lane = |tile: usize, below: usize, right: usize| {
        lanes[4 * TILE * tile + below * per_half + right * (2 * TILE - per_half - 1)].flipped()
    };
    let own = &store.heads[tile];
    let mut crossings = 0;
    for corner in 0..4 {
        let (below, right) = (corner / 2, corner % 2);
        let near = terms.tiling.beside(terms.tiling.beside(tile, 0)[below], 1)[right];
        let mask = &terms.masks.open[near][0];
        let is_open = mask.0[1 - below][(1 - right) * (TILE - 1)] >> (7 * (1 - below)) & 1 != 0;
        let from = lane(tile, below, right).widen(own.base, L::FULL);
        let other = &store.heads[near];
        let to = lane(near, 1 - below, 1 - right).widen(other.base, L::FULL);
        crossings |= u8::from(is_open & (from.plus(terms.least_diagonal, 1.into()) < to)) << corner;
    }
    crossings
}

/// Watches for nearly full lanes.
struct Watch<V: Vector, L: Lane> {
    limit: Lines<V, L>,
    /// Not zero, once a lane has passed the limit.
    excess: V,
}

impl<V: Vector, L: Lane> Watch<V, L> {
    #[inline(always)]
    fn new(limit: u64) -> Self {
        Self { limit: Lines::repeating(V::splat(limit)), excess: V::zeroed() }
    }

    #[inline(always)]
    fn see(&mut self, lines: Lines<V, L>, is_blank: Lines<V, L>) {
        if !L::Distance::IS_REAL {
            self.excess = self.excess.or(lines.sub(self.limit).and_not(is_blank).fold(V::or));
        }
    }
}
