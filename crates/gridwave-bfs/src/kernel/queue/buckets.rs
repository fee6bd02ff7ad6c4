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

use super::ring::Ring;
use crate::base::{Canvas, Distance, Gate, Pace, Targets};
use crate::kernel::graph::{Charge, Graph};
use crate::layout::ways::MOST_HOPS;

#[derive(Default)]
pub(crate) struct Buckets {
    ring: Option<Ring>,
    due: Vec<u32>,
    /// The cells that a bucket brought nearer, each with the hop that did.
    nearer: Vec<(u32, u32)>,
}

impl Buckets {
    /// Goes on from `seeds`, the only cells on the canvas that may still lower a neighbour. Returns
    /// the nearest goal, the first if several tie; cells beyond it may be left too far.
    pub(crate) fn search<D: Distance>(
        &mut self,
        graph: &Graph<'_, D>,
        canvas: &mut Canvas<'_, D>,
        seeds: &[u32],
    ) -> Result<Option<usize>, Error> {
        let Self { ring, due, nearer } = self;
        let ring = ring.get_or_insert_with(Ring::new);
        // No whole distances lie closer than 1, even where a step costs nothing.
        ring.start(graph.step_bounds.0.max(D::default().next().into()));
        for &seed in seeds {
            ring.push(canvas.values[seed as usize], seed as usize)?;
        }
        let shape = graph.grid.shape();
        let hops = Hops::new(graph);
        let mut found: Option<(D, usize)> = None;
        let mut pace = Pace::default();
        while let Some(number) =
            ring.next().filter(|&number| found.is_none() || number == ring.current)
        {
            ring.take(number, due)?;
            // A cell that has since moved to an earlier bucket is done.
            let mut kept = 0;
            for i in 0..due.len() {
                due[kept] = due[i];
                kept += usize::from(ring.number(canvas.values[due[i] as usize]) == number);
            }
            let due = &due[..kept];
            pace.spend(kept)?;
            if !matches!(graph.goals, Targets::None) {
                let indices = due.iter().map(|&index| index as usize);
                for index in indices.filter(|&index| graph.goals.contains(shape.cell(index))) {
                    let goal = (canvas.values[index], index);
                    found = found.filter(|&best| best < goal).or(Some(goal));
                }
            }
            memory::grow(
                nearer,
                kept.saturating_mul(graph.ways.hops().len()).saturating_add(1),
                (0, 0),
            )?;
            hops.leave(due, canvas, nearer, ring)?;
            if graph.ways.linked().is_some() {
                follow_links(graph, canvas, due, ring)?;
            }
        }
        Ok(found.map(|(_, index)| index))
    }
}

fn follow_links<D: Distance>(
    graph: &Graph<'_, D>,
    canvas: &mut Canvas<'_, D>,
    cells: &[u32],
    ring: &mut Ring,
) -> Result<(), Error> {
    let mut result = Ok(());
    for from in
        cells.iter().map(|&index| index as usize).filter(|&index| graph.ways.is_linked(index))
    {
        graph.for_each_link(from, canvas.values[from], &mut |to, offer| {
            if result.is_ok() && graph.offer(canvas, to, offer) {
                result = ring.push(canvas.values[to], to);
            }
        });
    }
    result
}

/// A graph's hops, in the form that is quickest to look up.
struct Hops<'a, D> {
    graph: &'a Graph<'a, D>,
    offsets: [isize; MOST_HOPS],
    weights: [D; MOST_HOPS],
    onward: [u32; MOST_HOPS],
    /// The index at which a run must stop. `None` if links or several goals rule runs out.
    stop: Option<usize>,
}

impl<'a, D: Distance> Hops<'a, D> {
    fn new(graph: &'a Graph<'a, D>) -> Self {
        let stop = match graph.goals {
            _ if graph.ways.linked().is_some() || graph.ways.hops().len() > 8 => None,
            Targets::None => Some(usize::MAX),
            Targets::Listed([goal]) => Some(graph.grid.shape().index(*goal)),
            _ => None,
        };
        let weights = graph.weights;
        let mut hops = Self { graph, offsets: [0; _], weights, onward: [0; _], stop };
        for (number, hop) in graph.ways.hops().iter().enumerate() {
            hops.offsets[number] = hop.offset;
            hops.onward[number] = hop.onward;
        }
        hops
    }

    /// Takes every hop from `cells`, and queues what that brings nearer.
    #[inline(always)]
    fn leave(
        &self,
        cells: &[u32],
        canvas: &mut Canvas<'_, D>,
        nearer: &mut [(u32, u32)],
        ring: &mut Ring,
    ) -> Result<(), Error> {
        let Self { graph, weights, .. } = self;
        // The commonest prices get loops of their own, which need not ask what to charge.
        match (graph.costs, graph.charge, graph.gate) {
            (Some(costs), Charge::Entered, Gate::Open) if !D::IS_REAL => {
                let offer = move |here: D, hop: usize, _, to| here.plus(weights[hop], costs[to]);
                self.leave_by(cells, canvas, nearer, ring, offer)
            }
            (Some(costs), Charge::Both, Gate::Open) if D::IS_REAL && graph.lines == 0 => {
                let offer = move |here: D, hop: usize, from, to| {
                    here.plus(weights[hop], costs[from]).plus(weights[hop], costs[to])
                };
                self.leave_by(cells, canvas, nearer, ring, offer)
            }
            _ => {
                let offer =
                    |here, hop, from, to| graph.gate.admit(to, graph.after(here, hop, from, to));
                self.leave_by(cells, canvas, nearer, ring, offer)
            }
        }
    }

    /// Whether a hop helps is a coin toss that a processor cannot predict, so those that do are
    /// listed first, with no branch. `offer` takes a distance, a hop and its two ends.
    #[inline(never)]
    fn leave_by(
        &self,
        cells: &[u32],
        canvas: &mut Canvas<'_, D>,
        nearer: &mut [(u32, u32)],
        ring: &mut Ring,
        offer: impl Fn(D, usize, usize, usize) -> D + Copy,
    ) -> Result<(), Error> {
        let ways = self.graph.ways;
        let values = &mut *canvas.values;
        let mut count = 0;
        for from in cells.iter().map(|&index| index as usize) {
            let distance = values[from];
            let mut mask = ways.mask(from);
            while mask != 0 {
                let hop = mask.trailing_zeros() as usize;
                mask &= mask - 1;
                let to = from.wrapping_add_signed(self.offsets[hop]);
                let offered = offer(distance, hop, from, to);
                let helps = offered < values[to];
                values[to] = select_unpredictable(helps, offered, values[to]);
                nearer[count] = (to as u32, hop as u32);
                count += usize::from(helps);
            }
        }
        let nearer = &nearer[..count];
        canvas.touch_each(nearer.iter().map(|&(index, _)| index));

        // A run does not note the cells that it writes.
        let stop = self.stop.filter(|_| canvas.is_all_touched());
        let values = &mut *canvas.values;
        for &(index, hop) in nearer {
            let mut end = Some(index as usize);
            if values[index as usize] > self.graph.max {
                values[index as usize] = D::UNREACHED;
                continue;
            } else if let Some(stop) = stop {
                end = self.run(values, index as usize, hop as usize, stop, offer);
            }
            if let Some(end) = end {
                ring.push(values[end], end)?;
            }
        }
        Ok(())
    }

    /// Goes on from a cell that `hop` has lowered while there is one way on. Returns the cell to
    /// queue, unless the run came to nothing.
    #[inline(always)]
    fn run(
        &self,
        values: &mut [D],
        mut here: usize,
        mut hop: usize,
        stop: usize,
        offer: impl Fn(D, usize, usize, usize) -> D,
    ) -> Option<usize> {
        let masks = self.graph.ways.bytes(0);
        let max = self.graph.max;
        let mut distance = values[here];
        loop {
            let mask = u32::from(masks[here]) & self.onward[hop % MOST_HOPS];
            if mask & mask.wrapping_sub(1) != 0 || here == stop {
                return Some(here);
            } else if mask == 0 {
                return None;
            }
            hop = mask.trailing_zeros() as usize;
            let from = here;
            here = from.wrapping_add_signed(self.offsets[hop]);
            distance = offer(distance, hop, from, here);
            if distance >= values[here] || distance > max {
                return None;
            }
            values[here] = distance;
        }
    }
}
