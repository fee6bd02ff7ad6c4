//! The bucket queue: Dijkstra's search without the heap, for any grid and any costs.
//!
//! Cells wait in a ring of buckets, by distance. A bucket is no wider than the cheapest step, so
//! no cell in it can shorten another's way, and they may come out in any order.
//!
//! ```text
//!   steps cost 2 or 3      distances   0-1   2-3   4-5   6-7
//!                          buckets     [ ]  [a b]  [c]   [ ]     a's and b's steps land in 4-6
//! ```
//!
//! A cell with only one way on is never queued: the search runs along the corridor at once. If
//! the other end turns out to be nearer, a second run corrects the first.

use std::hint::select_unpredictable;

use gridwave_grid::Error;
use gridwave_grid::raw::memory;

use crate::base::{Cancellation, Distance, Gate, Output, Ring, Targets};
use crate::kernel::edges::Edges;
use crate::kernel::graph::Charge;
use crate::layout::successors::MOST_OFFSETS;

#[derive(Default)]
pub(crate) struct BucketQueue {
    ring: Ring,
    due: Vec<u32>,
    /// The cells that a bucket brought nearer, each with the offset that did.
    nearer: Vec<(u32, u32)>,
}

impl BucketQueue {
    /// Goes on from `seeds`, the only cells in the output that may still lower a neighbour. Returns
    /// the nearest goal, the first if several tie; cells beyond it may be left too far.
    pub(crate) fn search<D: Distance>(
        &mut self,
        edges: &Edges<'_, D>,
        output: &mut Output<'_, D>,
        seeds: &[u32],
    ) -> Result<Option<usize>, Error> {
        let (Self { ring, due, nearer }, graph) = (self, &edges.graph);
        ring.start(
            graph.step_bounds.0.clamp(if D::IS_REAL { f64::MIN_POSITIVE } else { 1.0 }, 1e300),
            graph.is_signed(),
        );
        for &seed in seeds {
            ring.push(ring.number(output.values[seed as usize]), seed)?;
        }
        let shape = graph.grid.shape();
        let expander = Expander::new(edges);
        let mut found: Option<(D, usize)> = None;
        let mut cancellation = Cancellation::default();
        while let Some(number) =
            ring.next().filter(|&number| found.is_none() || number == ring.current())
        {
            ring.take(number, due)?;
            // A cell that has since moved to an earlier bucket is done.
            let mut kept = 0;
            for i in 0..due.len() {
                due[kept] = due[i];
                kept += usize::from(ring.number(output.values[due[i] as usize]) == number);
            }
            let due = &due[..kept];
            cancellation.check(kept)?;
            if !matches!(graph.goals, Targets::None) {
                let indices = due.iter().map(|&index| index as usize);
                let indices = indices.filter(|&index| graph.counts(output.values[index]));
                for index in indices.filter(|&index| graph.goals.contains(shape.cell(index))) {
                    let goal = (output.values[index], index);
                    found = found.filter(|&best| best < goal).or(Some(goal));
                }
            }
            memory::grow(
                nearer,
                kept.saturating_mul(edges.successors.offsets().len()).saturating_add(1),
                (0, 0),
            )?;
            expander.leave(due, output, nearer, ring)?;
            if edges.successors.linked().is_some() {
                follow_links(edges, output, due, ring)?;
            }
        }
        Ok(found.map(|(_, index)| index))
    }
}

fn follow_links<D: Distance>(
    edges: &Edges<'_, D>,
    output: &mut Output<'_, D>,
    cells: &[u32],
    ring: &mut Ring,
) -> Result<(), Error> {
    let mut result = Ok(());
    for from in
        cells.iter().map(|&index| index as usize).filter(|&index| edges.successors.is_linked(index))
    {
        edges.ask_grid(from, output.values[from], &mut |to, offer| {
            if result.is_ok() && edges.graph.offer(output, to, offer) {
                result = ring.push(ring.number(output.values[to]), to as u32);
            }
        });
    }
    result
}

/// A graph's offsets, in the form that is quickest to look up.
struct Expander<'a, D> {
    edges: &'a Edges<'a, D>,
    deltas: [isize; MOST_OFFSETS],
    onward: [u32; MOST_OFFSETS],
    /// The index at which a run must stop. `None` if links or several goals rule runs out.
    stop: Option<usize>,
}

impl<'a, D: Distance> Expander<'a, D> {
    fn new(edges: &'a Edges<'a, D>) -> Self {
        let graph = &edges.graph;
        let stop = match graph.goals {
            _ if edges.successors.linked().is_some() || edges.successors.offsets().len() > 8 => {
                None
            }
            Targets::None => Some(usize::MAX),
            Targets::Listed([goal]) => Some(graph.grid.shape().index(*goal)),
            _ => None,
        };
        let mut expander = Self { edges, deltas: [0; _], onward: [0; _], stop };
        for (number, offset) in edges.successors.offsets().iter().enumerate() {
            expander.deltas[number] = offset.delta;
            expander.onward[number] = offset.onward;
        }
        expander
    }

    /// Takes every offset from `cells`, and queues what that brings nearer.
    #[inline(always)]
    fn leave(
        &self,
        cells: &[u32],
        output: &mut Output<'_, D>,
        nearer: &mut [(u32, u32)],
        ring: &mut Ring,
    ) -> Result<(), Error> {
        let edges @ Edges { graph, weights, .. } = self.edges;
        // The commonest prices get loops of their own, which need not ask what to charge.
        match (graph.costs, graph.charge, graph.gate) {
            (Some(costs), Charge::Entered, Gate::Open) if !D::IS_REAL => {
                let offer =
                    move |here: D, offset: usize, _, to| here.plus(weights[offset], costs[to]);
                self.leave_by(cells, output, nearer, ring, offer)
            }
            (Some(costs), Charge::Both, Gate::Open) if D::IS_REAL && !graph.is_irregular => {
                let offer = move |here: D, offset: usize, from, to| {
                    here.plus(weights[offset], costs[from]).plus(weights[offset], costs[to])
                };
                self.leave_by(cells, output, nearer, ring, offer)
            }
            _ => {
                let offer = |here, offset, from, to| {
                    graph.gate.admit(to, edges.after(here, offset, from, to))
                };
                self.leave_by(cells, output, nearer, ring, offer)
            }
        }
    }

    /// Whether an offset helps is a coin toss that a processor cannot predict, so those that do are
    /// listed first, with no branch. `offer` takes a distance, an offset and its two ends.
    #[inline(never)]
    fn leave_by(
        &self,
        cells: &[u32],
        output: &mut Output<'_, D>,
        nearer: &mut [(u32, u32)],
        ring: &mut Ring,
        offer: impl Fn(D, usize, usize, usize) -> D + Copy,
    ) -> Result<(), Error> {
        let successors = self.edges.successors;
        let values = &mut *output.values;
        let mut count = 0;
        for from in cells.iter().map(|&index| index as usize) {
            let distance = values[from];
            let mut mask = successors.mask(from);
            while mask != 0 {
                let offset = mask.trailing_zeros() as usize;
                mask &= mask - 1;
                let to = from.wrapping_add_signed(self.deltas[offset]);
                let offered = offer(distance, offset, from, to);
                let helps = offered < values[to];
                values[to] = select_unpredictable(helps, offered, values[to]);
                nearer[count] = (to as u32, offset as u32);
                count += usize::from(helps);
            }
        }
        let nearer = &nearer[..count];
        output.touch_each(nearer.iter().map(|&(index, _)| index));

        // A run does not note the cells that it writes.
        let stop = self.stop.filter(|_| output.is_all_touched());
        let values = &mut *output.values;
        for &(index, offset) in nearer {
            let mut end = Some(index as usize);
            if values[index as usize] > self.edges.graph.max {
                values[index as usize] = D::UNREACHED;
                continue;
            } else if let Some(stop) = stop {
                end = self.run(values, index as usize, offset as usize, stop, offer);
            }
            if let Some(end) = end {
                ring.push(ring.number(values[end]), end as u32)?;
            }
        }
        Ok(())
    }

    /// Goes on from a cell that `offset` has lowered while there is one way on. Returns the cell to
    /// queue, unless the run came to nothing.
    #[inline(always)]
    fn run(
        &self,
        values: &mut [D],
        mut here: usize,
        mut offset: usize,
        stop: usize,
        offer: impl Fn(D, usize, usize, usize) -> D,
    ) -> Option<usize> {
        let masks = self.edges.successors.bytes(0);
        let max = self.edges.graph.max;
        let mut distance = values[here];
        loop {
            let mask = u32::from(masks[here]) & self.onward[offset % MOST_OFFSETS];
            if mask & mask.wrapping_sub(1) != 0 || here == stop {
                return Some(here);
            } else if mask == 0 {
                return None;
            }
            offset = mask.trailing_zeros() as usize;
            let from = here;
            here = from.wrapping_add_signed(self.deltas[offset]);
            distance = offer(distance, offset, from, here);
            if distance >= values[here] || distance > max {
                return None;
            }
            values[here] = distance;
        }
    }
}
