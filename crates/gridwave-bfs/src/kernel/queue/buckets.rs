//! The bucket queue: Dijkstra's search without the heap, for any grid and any costs.
//!
//! Cells wait in a ring of buckets, by distance. A bucket is as wide as the cheapest step, so no
//! cell in it can shorten another's way, and they may come out in any order. What lies beyond the
//! ring waits in a heap, so huge costs take no huge memory.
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

use crate::base::{Canvas, Distance, Gate, Heap, Pace, Targets};
use crate::kernel::graph::Graph;
use crate::layout::ways::MOST_HOPS;

/// The buckets in the ring. Which of them hold a cell is one word.
const RING: usize = u128::BITS as usize;

#[derive(Default)]
pub(crate) struct Buckets {
    ring: Ring,
    due: Vec<u32>,
    /// The cells that a bucket brought nearer, each with the hop that did.
    nearer: Vec<(u32, u32)>,
}

#[derive(Default)]
struct Ring {
    buckets: Vec<Vec<u32>>,
    occupied: u128,
    /// The number of the bucket that is being emptied.
    current: u64,
    /// Buckets for each unit of distance.
    density: f64,
    /// Each cell with the number of its bucket.
    far: Heap<(u64, u32)>,
}

impl Ring {
    fn start(&mut self, cheapest: f64) {
        self.buckets.resize_with(RING, Vec::new);
        self.buckets.iter_mut().for_each(Vec::clear);
        self.far.clear();
        self.occupied = 0;
        self.current = 0;
        self.density = cheapest.recip();
    }

    /// Whole numbers end where a real number's precision does, and its bits carry on from there.
    #[inline(always)]
    fn number<D: Distance>(&self, distance: D) -> u64 {
        let number = distance.into() * self.density;
        if number < 1e15 { number as i64 as u64 } else { distance.rank() | 1 << 63 }
    }

    #[inline(always)]
    fn push(&mut self, number: u64, index: usize) -> Result<(), Error> {
        if number - self.current >= RING as u64 {
            return self.far.push((number, index as u32));
        }
        self.occupied |= 1 << (number as usize % RING);
        memory::push(&mut self.buckets[number as usize % RING], index as u32)
    }

    /// The number of the first bucket that holds a cell.
    #[inline(always)]
    fn next(&self) -> Option<u64> {
        let ahead = self.occupied.rotate_right(self.current as u32 % RING as u32).trailing_zeros();
        let near = (self.occupied != 0).then(|| self.current + u64::from(ahead));
        let far = self.far.peek().map(|(number, _)| number);
        near.zip(far).map(|(near, far)| near.min(far)).or(near).or(far)
    }

    /// Moves on to a bucket, and takes its cells out.
    #[inline(always)]
    fn take(&mut self, number: u64, due: &mut Vec<u32>) -> Result<(), Error> {
        self.current = number;
        self.occupied &= !(1 << (number as usize % RING));
        due.clear();
        std::mem::swap(due, &mut self.buckets[number as usize % RING]);
        while let Some((_, index)) = self.far.peek().filter(|entry| entry.0 == number) {
            self.far.pop();
            memory::push(due, index)?;
        }
        Ok(())
    }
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
        // No whole distances lie closer than 1, even where a step costs nothing.
        ring.start(graph.step_bounds.0.max(D::default().next().into()));
        for &seed in seeds {
            ring.push(ring.number(canvas.values[seed as usize]), seed as usize)?;
        }
        let shape = graph.grid.shape();
        let stop = stop(graph);
        let is_simple = graph.ways.hops().len() <= 8
            && matches!(graph.gate, Gate::Open)
            && graph.ways.linked().is_none();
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
            if is_simple && canvas.is_all_touched() {
                hops.leave::<true>(due, stop, canvas, nearer, ring)?;
            } else {
                hops.leave::<false>(due, stop, canvas, nearer, ring)?;
            }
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
                result = ring.push(ring.number(canvas.values[to]), to);
            }
        });
    }
    result
}

/// The index at which a run must stop. `None` if the goals are too many to run at all.
fn stop<D>(graph: &Graph<'_, D>) -> Option<usize> {
    match graph.goals {
        Targets::None => Some(usize::MAX),
        Targets::Listed([goal]) => Some(graph.grid.shape().index(*goal)),
        _ => None,
    }
}

/// A graph's hops, in the form that is quickest to look up. Its methods are `SIMPLE` with at most
/// eight hops, and with no gate, link or footprint to mind.
struct Hops<'a, D> {
    graph: &'a Graph<'a, D>,
    masks: &'a [u8],
    offsets: [isize; MOST_HOPS],
    onward: [u32; MOST_HOPS],
}

impl<'a, D: Distance> Hops<'a, D> {
    fn new(graph: &'a Graph<'a, D>) -> Self {
        let mut hops = Self { graph, masks: graph.ways.bytes(0), offsets: [0; _], onward: [0; _] };
        for (number, hop) in graph.ways.hops().iter().enumerate() {
            hops.offsets[number] = hop.offset;
            hops.onward[number] = hop.onward;
        }
        hops
    }

    #[inline(always)]
    fn mask<const SIMPLE: bool>(&self, index: usize) -> u32 {
        if SIMPLE { self.masks[index].into() } else { self.graph.ways.mask(index) }
    }

    /// Where the first hop of a mask lands, its number, and the distance that it offers there.
    #[inline(always)]
    fn take<const SIMPLE: bool>(&self, mask: u32, from: usize, distance: D) -> (usize, usize, D) {
        let hop = mask.trailing_zeros() as usize % MOST_HOPS;
        let to = from.wrapping_add_signed(self.offsets[hop]);
        let offer = self.graph.after(distance, hop, from, to);
        (to, hop, if SIMPLE { offer } else { self.graph.gate.admit(to, offer) })
    }

    /// Takes every hop from `cells`, and queues what that brings nearer. Whether one helps is a
    /// coin toss that a processor cannot predict, so those that do are listed first, with no branch.
    #[inline(never)]
    fn leave<const SIMPLE: bool>(
        &self,
        cells: &[u32],
        stop: Option<usize>,
        canvas: &mut Canvas<'_, D>,
        nearer: &mut [(u32, u32)],
        ring: &mut Ring,
    ) -> Result<(), Error> {
        let max = self.graph.max;
        let values = &mut *canvas.values;
        let mut count = 0;
        for from in cells.iter().map(|&index| index as usize) {
            let distance = values[from];
            let mut mask = self.mask::<SIMPLE>(from);
            while mask != 0 {
                let (to, hop, offer) = self.take::<SIMPLE>(mask, from, distance);
                mask &= mask - 1;
                let helps = (offer < values[to]) & (offer <= max);
                values[to] = select_unpredictable(helps, offer, values[to]);
                nearer[count] = (to as u32, hop as u32);
                count += usize::from(helps);
            }
        }
        canvas.touch_each(nearer[..count].iter().map(|&(index, _)| index));
        for &(index, hop) in &nearer[..count] {
            let index = index as usize;
            let end = stop
                .map_or(Some(index), |stop| self.run::<SIMPLE>(canvas, index, hop as usize, stop));
            if let Some(end) = end {
                ring.push(ring.number(canvas.values[end]), end)?;
            }
        }
        Ok(())
    }

    /// Goes on from a cell that `hop` has lowered while there is one way on. Returns the cell to
    /// queue, unless the run came to nothing.
    #[inline(always)]
    fn run<const SIMPLE: bool>(
        &self,
        canvas: &mut Canvas<'_, D>,
        mut here: usize,
        mut hop: usize,
        stop: usize,
    ) -> Option<usize> {
        let mut distance = canvas.values[here];
        loop {
            let mask = self.mask::<SIMPLE>(here) & self.onward[hop % MOST_HOPS];
            if mask & mask.wrapping_sub(1) != 0
                || here == stop
                || !SIMPLE && self.graph.ways.is_linked(here)
            {
                return Some(here);
            } else if mask == 0 {
                return None;
            }
            (here, hop, distance) = self.take::<SIMPLE>(mask, here, distance);
            if distance >= canvas.values[here] || distance > self.graph.max {
                return None;
            }
            canvas.values[here] = distance;
            if !SIMPLE {
                canvas.touch(here..here + 1);
            }
        }
    }
}
