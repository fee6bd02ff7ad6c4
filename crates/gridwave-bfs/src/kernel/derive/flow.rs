//! From distances to goals, to each cell's next step: the first that leads down as far as it costs.
//!
//! A stretch of cells is compared with the stretches at four offsets at a time, which the compiler
//! does with vectors.

use std::collections::VecDeque;
use std::hint::select_unpredictable;

use gridwave_grid::raw::{Step, memory};
use gridwave_grid::{Error, UNREACHED};

use crate::base::{Cancellation, Distance, STRETCH, ones, stretch_at};
use crate::kernel::edges::Edges;
use crate::kernel::graph::Charge;
use crate::simd::{Task, Vector};

/// Gives each reached cell the index of its next, or its own if no step leads down, and lists
/// those. Any other cell gets [`UNREACHED`].
pub(crate) struct Descend<'a, D> {
    /// In the direction of the walks.
    pub(crate) edges: &'a Edges<'a, D>,
    pub(crate) values: &'a [D],
    pub(crate) next: &'a mut Vec<u32>,
    pub(crate) ends: &'a mut Vec<u32>,
}

impl<D: Distance> Task for Descend<'_, D> {
    type Output = Result<(), Error>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let Self { edges, values, next, ends } = self;
        next.clear();
        ends.clear();
        memory::reserve(next, values.len())?;
        let is_scalar = edges.successors.linked().is_some() || !edges.has_plain_costs();
        let mut stretches = [[0; STRETCH]; 2];
        let mut padded = [[D::default(); STRETCH]; 8];
        let mut cancellation = Cancellation::default();
        for (first, here) in (0..).step_by(STRETCH).zip(values.chunks(STRETCH)) {
            if here.iter().fold(true, |all, &value| all & (value == D::UNREACHED)) {
                next.resize(first + here.len(), UNREACHED);
                continue;
            }
            let [stretch, spare] = &mut stretches;
            let mut stretch = &mut stretch[..here.len()];
            let mut spare = &mut spare[..here.len()];
            // Plain loops with 32-bit indices are what the compiler turns into the best vectors.
            let own = |i: usize| (first as u32).wrapping_add(i as u32);
            for (i, next) in stretch.iter_mut().enumerate() {
                *next = own(i);
            }
            let offsets =
                if edges.has_plain_costs() { edges.successors.offsets().len() } else { 0 };
            for group in (0..offsets).step_by(4).rev() {
                let pass = Pass { edges, values, group, first };
                match edges.graph.costs {
                    None if !D::IS_REAL => pass.run(None, stretch, spare, &mut padded),
                    costs => pass.run(Some(costs.unwrap_or(values)), stretch, spare, &mut padded),
                }
                std::mem::swap(&mut stretch, &mut spare);
            }
            if is_scalar {
                ask_grid(edges, values, first, stretch);
            }
            let mut has_ends = false;
            for i in 0..here.len() {
                spare[i] = stretch[i] | if here[i] < D::UNREACHED { 0 } else { UNREACHED };
                has_ends |= spare[i] == own(i);
            }
            if has_ends {
                list_ends(first, spare, ends)?;
            }
            next.extend_from_slice(spare);
            cancellation.check(STRETCH)?;
        }
        Ok(())
    }
}

/// One stretch, and the four offsets from `group` on.
struct Pass<'a, D> {
    edges: &'a Edges<'a, D>,
    values: &'a [D],
    group: usize,
    first: usize,
}

impl<D: Distance> Pass<'_, D> {
    /// Copies `before` to `after`, with the first offset that leads down. In place, that would
    /// compile to masked stores, which some processors are slow at.
    #[inline(always)]
    fn run(
        self,
        costs: Option<&[D]>,
        before: &[u32],
        after: &mut [u32],
        padded: &mut [[D; STRETCH]; 8],
    ) {
        let Self { edges, values, group, first } = self;
        let (len, successors) = (before.len(), edges.successors);
        let deltas: [isize; 4] = std::array::from_fn(|bit| {
            successors.offsets().get(group + bit).map_or(0, |offset| offset.delta)
        });
        let weights: [D; 4] = std::array::from_fn(|bit| edges.weights[group + bit]);
        // Without costs the distances stand in for them, and are not used.
        let (mut there, mut entered) = ([values; 4], [values; 4]);
        for (bit, [for_values, for_costs]) in padded.as_chunks_mut().0.iter_mut().enumerate() {
            let start = first.wrapping_add_signed(deltas[bit]);
            there[bit] = stretch_at(values, start, &mut for_values[..len]);
            entered[bit] =
                costs.map_or(there[bit], |costs| stretch_at(costs, start, &mut for_costs[..len]));
        }
        let (there, entered) =
            (there.map(|stretch| &stretch[..len]), entered.map(|stretch| &stretch[..len]));
        let (here, left) = (&values[first..][..len], &costs.unwrap_or(values)[first..][..len]);
        let (masks, after) = (&successors.bytes(group)[first..][..len], &mut after[..len]);
        let pays_left = D::IS_REAL && edges.graph.charge == Charge::Both;
        for i in 0..len {
            let (mut next, mask) = (before[i], u32::from(masks[i]) >> (group % 8));
            for bit in (0..4).rev() {
                // The order is that of the search, which came the other way.
                let cost = if costs.is_some() {
                    weights[bit].wrapping_times(entered[bit][i])
                } else {
                    weights[bit]
                };
                let mut offer = there[bit][i].wrapping_plus(cost);
                if pays_left {
                    offer = offer.wrapping_plus(weights[bit].wrapping_times(left[i]));
                }
                // A whole offer may have wrapped round, but the drop between two distances has not.
                let drop = here[i].key().wrapping_sub(there[bit][i].least(here[i]).key());
                let pays = match D::IS_REAL {
                    true => (there[bit][i] < here[i]) & (offer <= here[i]),
                    false => cost.key().max(1) <= drop,
                };
                let end = (first as u32).wrapping_add(i as u32).wrapping_add(deltas[bit] as u32);
                next = select_unpredictable(pays & (mask >> bit & 1 != 0), end, next);
            }
            after[i] = next;
        }
    }
}

/// Decides the cells that the offsets alone cannot.
#[inline(never)]
fn ask_grid<D: Distance>(edges: &Edges<'_, D>, values: &[D], first: usize, stretch: &mut [u32]) {
    let (asks_all, backward) = (!edges.has_plain_costs(), edges.graph.reversed());
    let (grid, shape) = (backward.grid, backward.grid.shape());
    for (from, next) in (first..).zip(stretch) {
        if values[from] == D::UNREACHED {
            continue;
        } else if D::IS_REAL && edges.graph.is_irregular && !edges.successors.is_linked(from) {
            let mut ends = ones(edges.successors.mask(from))
                .map(|bit| (bit, from.wrapping_add_signed(edges.successors.offsets()[bit].delta)));
            // A price is the same whichever way the search went.
            let down = ends.find(|&(bit, to)| {
                values[to] < values[from] && edges.after(values[to], bit, from, to) <= values[from]
            });
            *next = down.map_or(from, |(_, to)| to) as u32;
        } else if asks_all || edges.successors.is_linked(from) {
            let cell = shape.cell(from);
            let down = grid.steps_from(cell).filter(|_| grid.is_open(cell)).find(|&step| {
                let rest = values[shape.index(step.cell)];
                rest < values[from]
                    && backward.along(rest, step.cell, Step { cell, ..step }) <= values[from]
            });
            *next = down.map_or(from, |step| shape.index(step.cell)) as u32;
        }
    }
}

#[inline(always)]
fn list_ends(first: usize, stretch: &[u32], ends: &mut Vec<u32>) -> Result<(), Error> {
    for (first, part) in (first as u32..).step_by(32).zip(stretch.chunks(32)) {
        let mut bits = 0_u32;
        for (i, &next) in part.iter().enumerate() {
            bits |= u32::from(next == first.wrapping_add(i as u32)) << i;
        }
        while bits != 0 {
            memory::push(ends, first + bits.trailing_zeros())?;
            bits &= bits - 1;
        }
    }
    Ok(())
}

/// Gives a way to the reached cells whose `next` is [`UNREACHED`], over steps that cost nothing.
/// Those could go round in circles, so they are handed out from the cells that have a way.
pub(crate) fn cross_plateaus<D: Distance>(
    backward: &Edges<'_, D>,
    values: &[D],
    next: &mut [u32],
) -> Result<(), Error> {
    let mut queue = VecDeque::new();
    queue.try_reserve(next.len()).map_err(|_| Error::out_of_memory(size_of_val(next)))?;
    queue.extend((0..next.len() as u32).filter(|&index| next[index as usize] != UNREACHED));
    while let Some(to) = queue.pop_front() {
        let value = values[to as usize];
        backward.for_each_step(to as usize, value, |from, offer| {
            if next[from] == UNREACHED && offer == value && values[from] == value {
                next[from] = to;
                queue.push_back(from as u32);
            }
        });
    }
    Ok(())
}
