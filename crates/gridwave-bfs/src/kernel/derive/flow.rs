//! From distances to goals, to each cell's next step: the first that leads down as far as it costs.
//!
//! For each hop, a stretch of cells is compared with the stretch at that hop's offset, which the
//! compiler does with vectors.

use std::collections::VecDeque;
use std::hint::select_unpredictable;

use gridwave_grid::raw::memory;
use gridwave_grid::{Error, UNREACHED};

use crate::base::{Distance, Pace};
use crate::kernel::graph::{Charge, Graph};
use crate::simd::{Task, Window};

/// The cells of a stretch stay in cache from one hop to the next.
const STRETCH: usize = 1024;

/// Gives each reached cell the index of its next, or its own if no step leads down, and lists
/// those. Any other cell gets [`UNREACHED`].
pub(crate) struct Descend<'a, D> {
    /// In the direction of the walks.
    pub(crate) graph: &'a Graph<'a, D>,
    pub(crate) values: &'a [D],
    pub(crate) next: &'a mut Vec<u32>,
    pub(crate) ends: &'a mut Vec<u32>,
}

impl<D: Distance> Task for Descend<'_, D> {
    type Output = Result<(), Error>;

    #[inline(always)]
    fn run<W: Window>(self) -> Self::Output {
        let Self { graph, values, next, ends } = self;
        next.clear();
        ends.clear();
        memory::reserve(next, values.len())?;
        let is_scalar = graph.ways.linked().is_some() || must_ask_all(graph);
        let mut stretches = [[0; STRETCH]; 2];
        let mut pace = Pace::default();
        for (first, here) in (0..).step_by(STRETCH).zip(values.chunks(STRETCH)) {
            let [stretch, spare] = &mut stretches;
            let mut stretch = &mut stretch[..here.len()];
            let mut spare = &mut spare[..here.len()];
            // Plain loops with 32-bit indices are what the compiler turns into the best vectors.
            let own = |i: usize| (first as u32).wrapping_add(i as u32);
            for (i, next) in stretch.iter_mut().enumerate() {
                *next = own(i);
            }
            for hop in (0..graph.ways.hops().len()).rev() {
                take_hop(graph, values, hop, first, stretch, spare);
                std::mem::swap(&mut stretch, &mut spare);
            }
            if is_scalar {
                ask_the_grid(graph, values, first, stretch);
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
            pace.spend(STRETCH)?;
        }
        Ok(())
    }
}

/// Copies `before` to `after`, with the hop wherever it leads down. In place, that would compile
/// to masked stores, which some processors are slow at.
#[inline(always)]
fn take_hop<D: Distance>(
    graph: &Graph<'_, D>,
    values: &[D],
    hop: usize,
    first: usize,
    before: &[u32],
    after: &mut [u32],
) {
    let offset = graph.ways.hops()[hop].offset;
    // Only these cells land inside the grid.
    let start = first.max(0_usize.saturating_sub_signed(offset));
    let end = (first + before.len()).min(values.len().saturating_sub_signed(offset));
    let len = end.saturating_sub(start);
    if len < before.len() {
        after.copy_from_slice(before);
    }
    if len == 0 {
        return;
    }
    let landing = start.wrapping_add_signed(offset);
    let before = &before[start - first..][..len];
    let after = &mut after[start - first..][..len];
    let masks = &graph.ways.bytes(hop)[start..][..len];
    let here = &values[start..][..len];
    let there = &values[landing..][..len];
    let weight = graph.weights[hop];
    // Without costs the distances stand in for them, and are not used.
    let costs = graph.costs.unwrap_or(values);
    let entered = &costs[landing..][..len];
    let left = &costs[start..][..len];
    let bit = 1 << (hop % 8);
    for i in 0..len {
        // The order is that of the search, which came the other way.
        let cost = if graph.costs.is_some() { weight.wrapping_times(entered[i]) } else { weight };
        let mut offer = there[i].wrapping_plus(cost);
        if D::IS_REAL && graph.charge == Charge::Both {
            offer = offer.wrapping_plus(weight.wrapping_times(left[i]));
        }
        // A whole offer may have wrapped round, but the drop between two distances has not.
        let drop = here[i].key().wrapping_sub(there[i].key());
        let pays = if D::IS_REAL { offer <= here[i] } else { cost.key() <= drop };
        let is_down = (masks[i] & bit != 0) & (there[i] < here[i]) & pays;
        after[i] =
            select_unpredictable(is_down, (landing as u32).wrapping_add(i as u32), before[i]);
    }
}

/// Whether a step's cost may not fit, or depends on more than its two ends.
fn must_ask_all<D: Distance>(graph: &Graph<'_, D>) -> bool {
    graph.step_bounds.1 >= D::UNREACHED.into() || graph.lines != 0
}

/// Decides the cells that the hops alone cannot.
#[inline(never)]
fn ask_the_grid<D: Distance>(
    graph: &Graph<'_, D>,
    values: &[D],
    first: usize,
    stretch: &mut [u32],
) {
    let asks_all = must_ask_all(graph);
    let shape = graph.grid.shape();
    for (from, next) in (first..).zip(stretch) {
        if values[from] < D::UNREACHED && (asks_all || graph.ways.is_linked(from)) {
            let cell = shape.cell(from);
            let down =
                graph.grid.steps_from(cell).filter(|_| graph.grid.is_open(cell)).find(|&step| {
                    let to = shape.index(step.cell);
                    values[to] < values[from]
                        && graph.against(values[to], step, from, to) <= values[from]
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
    backward: &Graph<'_, D>,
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
