//! The tuned buckets: Dial's search for costs from 1 to 9, with no bounds checks.
//!
//! Each round empties one bucket of a ring. The branchless form first gathers the cells that the
//! round improves, and then files them.

#![allow(unsafe_code)]

use gridwave_bfs::{Cell, Grid, Moves, UNREACHED};

use super::terrain::{LENGTHS, STRAIGHT, Terrain};
use super::tuned::Form;

/// More buckets than the dearest step spans.
const RING: usize = 16;

pub(crate) struct Buckets {
    terrain: Terrain<u8>,
    /// Only octile moves need these.
    legal_steps: Option<Vec<u8>>,
    /// With 4 moves, a cell's cost until it is reached, and then 0.
    unpaid: Vec<u8>,
    /// The buckets, end to end. Each could hold a whole search; unused pages cost nothing.
    ring: Vec<u32>,
    improved: Vec<u32>,
    distances: Vec<u32>,
}

/// The ring during a search.
struct Ring {
    starts: [*mut u32; RING],
    lens: [usize; RING],
}

impl Ring {
    fn new(buckets: &mut [u32]) -> Self {
        let room = buckets.len() / RING;
        let first = buckets.as_mut_ptr();
        Self { starts: std::array::from_fn(|i| first.wrapping_add(i * room)), lens: [0; RING] }
    }

    /// # Safety
    /// The bucket must have room.
    #[inline(always)]
    unsafe fn push(&mut self, round: usize, index: u32) {
        let bucket = round % RING;
        // SAFETY: the caller's promise.
        unsafe { *self.starts[bucket].add(self.lens[bucket]) = index };
        self.lens[bucket] += 1;
    }

    /// # Safety
    /// Nothing may be pushed to this bucket while the slice is in use.
    #[inline(always)]
    unsafe fn take<'a>(&mut self, round: usize) -> &'a mut [u32] {
        let bucket = round % RING;
        let len = std::mem::take(&mut self.lens[bucket]);
        // SAFETY: that many were pushed.
        unsafe { std::slice::from_raw_parts_mut(self.starts[bucket], len) }
    }
}

impl Buckets {
    /// For 4 moves, or for octile moves that cut no corner.
    pub(crate) fn new(grid: &Grid) -> Self {
        let terrain = Terrain::<u8>::new(grid);
        let len = terrain.costs.len();
        assert!(terrain.costs.iter().all(|&cost| cost <= 9) && len < 1 << 28);
        let legal_steps = (*grid.moves() != Moves::FOUR).then(|| terrain.legal_steps());
        // Each octile step may improve a cell once. The odd extra spreads buckets over the cache.
        let room = if legal_steps.is_some() { 8 * len } else { len } + 272;
        Self {
            terrain,
            legal_steps,
            unpaid: vec![0; len],
            ring: vec![0; RING * room],
            improved: vec![0; room],
            distances: vec![UNREACHED; len],
        }
    }

    pub(crate) fn distances(&mut self, form: Form, source: Cell) -> &Self {
        let source = self.terrain.index(source);
        assert!(self.terrain.costs[source] != 0);
        self.distances.fill(UNREACHED);
        match (self.legal_steps.is_some(), form) {
            (false, Form::Branching) => self.four::<false>(source),
            (false, Form::Branchless) => self.four::<true>(source),
            (true, Form::Branching) => self.octile::<false>(source),
            (true, Form::Branchless) => self.octile::<true>(source),
        }
        self
    }

    /// The last distances without their border, to check them.
    pub(crate) fn values(&self) -> Vec<u32> {
        self.terrain.inside(&self.distances)
    }

    /// Every step into a cell costs the same, so the first offer is the best.
    #[inline(never)]
    fn four<const BRANCHLESS: bool>(&mut self, source: usize) {
        self.unpaid.copy_from_slice(&self.terrain.costs);
        self.unpaid[source] = 0;
        let width = self.terrain.width;
        let unpaid = &mut self.unpaid[..];
        let improved = &mut self.improved[..];
        let distances = &mut self.distances[..];
        let mut ring = Ring::new(&mut self.ring);
        let mut waiting = 1;
        let mut round = 0;
        // SAFETY: each open cell is queued once, from 1 to 9 rounds ahead, and the border keeps its
        // neighbours inside.
        unsafe {
            ring.push(0, source as u32);
            while waiting > 0 {
                let due = ring.take(round);
                let mut count = 0;
                for &here in &*due {
                    let here = here as usize;
                    *distances.get_unchecked_mut(here) = round as u32;
                    for next in [here - width, here - 1, here + 1, here + width] {
                        let cost = *unpaid.get_unchecked(next);
                        if BRANCHLESS {
                            *unpaid.get_unchecked_mut(next) = 0;
                            *improved.get_unchecked_mut(count) = (next as u32) << 4 | cost as u32;
                            count += usize::from(cost != 0);
                        } else if cost != 0 {
                            *unpaid.get_unchecked_mut(next) = 0;
                            ring.push(round + usize::from(cost), next as u32);
                            count += 1;
                        }
                    }
                }
                if BRANCHLESS {
                    for &entry in improved.get_unchecked(..count) {
                        ring.push(round + (entry & 15) as usize, entry >> 4);
                    }
                }
                waiting = waiting + count - due.len();
                round += 1;
            }
        }
    }

    /// A bucket spans the cheapest step, so its cells cannot improve each other and need no order.
    #[inline(never)]
    fn octile<const BRANCHLESS: bool>(&mut self, source: usize) {
        self.distances[source] = 0;
        let steps = self.terrain.steps();
        let costs = &self.terrain.costs[..];
        let legal_steps = self.legal_steps.as_deref().unwrap_or_default();
        let improved = &mut self.improved[..];
        let distances = &mut self.distances[..];
        let mut ring = Ring::new(&mut self.ring);
        let mut waiting = 1;
        let mut round = 0;
        // SAFETY: each step queues an open cell at most once, after the round's bucket is read, and
        // the border keeps its neighbours inside.
        unsafe {
            ring.push(0, source as u32);
            while waiting > 0 {
                let due = ring.take(round);
                // A cell that has since moved to an earlier bucket is done.
                let mut kept = 0;
                for i in 0..due.len() {
                    let here = due[i];
                    *due.get_unchecked_mut(kept) = here;
                    let distance = *distances.get_unchecked(here as usize);
                    kept += usize::from(distance >= round as u32 * STRAIGHT);
                }
                let mut count = 0;
                for &here in due.get_unchecked(..kept) {
                    let here = here as usize;
                    let distance = *distances.get_unchecked(here);
                    let legal = u32::from(*legal_steps.get_unchecked(here));
                    for i in 0..8 {
                        let next = here.wrapping_add_signed(steps[i]);
                        let cost = u32::from(*costs.get_unchecked(next)) * LENGTHS[i];
                        // All ones for a step that is not legal.
                        let veto = (legal >> i & 1).wrapping_sub(1);
                        let offer = (distance + cost) | veto;
                        let best = distances.get_unchecked_mut(next);
                        let is_better = offer < *best;
                        if BRANCHLESS || is_better {
                            *best = offer.min(*best);
                            *improved.get_unchecked_mut(count) = next as u32;
                            count += usize::from(is_better);
                        }
                    }
                }
                waiting = waiting + count - due.len();
                for &next in improved.get_unchecked(..count) {
                    ring.push((*distances.get_unchecked(next as usize) / STRAIGHT) as usize, next);
                }
                round += 1;
            }
        }
    }
}
