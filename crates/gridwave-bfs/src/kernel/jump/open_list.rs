//! The open list: the jump points that have been found, and the order in which to expand them.
//!
//! Nothing here has the size of the map. The best distance to each point is in a hash table, which
//! is cleared point by point. The order is a ring of buckets by estimate, each a stack, so a tie
//! goes to the newest point. A bucket is not sorted: an improved point is expanded again.

use gridwave_grid::raw::memory;
use gridwave_grid::{Error, UNREACHED};

use super::point::Point;

/// The number of no node.
pub(super) const NONE: u32 = u32::MAX;

const RING: usize = 512;
/// How many buckets ahead a node can be filed. The ring's far end never shares a word of `filled`
/// with its near end.
const REACH: u32 = RING as u32 - 65;

/// The table has at least this many slots for each node, so that a probe seldom goes on.
const SLOTS_EACH: usize = 4;
/// The nodes that may be added between two calls of [`OpenList::make_room`].
const SPARE: usize = 256;
/// A search starts with the table of the last one, clamped to these sizes so that it fits the cache.
const FIRST_SLOTS: [usize; 2] = [1 << 11, 1 << 13];

/// One path to a point.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) point: Point,
    pub(super) distance: u32,
    /// The distance plus the heuristic: a lower bound on the length of the whole path.
    pub(super) estimate: u32,
    /// The node before, from which some diagonal steps and then some straight ones lead here.
    pub(super) parent: u32,
    /// The last move.
    pub(super) last_move: u32,
    slot: u32,
    /// The node below it in its bucket.
    below: u32,
}

#[derive(Clone, Copy)]
struct Slot {
    point: Point,
    distance: u32,
}

const FREE: Slot = Slot { point: Point::NOWHERE, distance: UNREACHED };

#[derive(Default)]
pub(super) struct OpenList {
    nodes: Vec<Node>,
    slots: Vec<Slot>,
    /// Turns a hash into a slot. The table may be smaller than `slots`.
    hash_shift: u32,
    /// With more nodes than this, the table has to grow.
    room: usize,
    /// The top node of each bucket.
    tops: Vec<u32>,
    /// A bit for each bucket that holds a node.
    filled: [u64; RING / 64],
    /// The current bucket, counted from an estimate of 0.
    now: u32,
    /// Turns an estimate into a bucket.
    bucket_shift: u32,
}

impl OpenList {
    /// Forgets all nodes. No estimate will be below `lower_bound`, and a bucket is at most `width` wide.
    pub(super) fn start(&mut self, lower_bound: u32, width: u32) -> Result<(), Error> {
        self.nodes.drain(..).for_each(|node| self.slots[node.slot as usize] = FREE);
        self.tops.clear();
        self.tops.resize(RING, NONE);
        self.filled.fill(0);
        // With a shift of at least 1, the count of buckets cannot overflow.
        self.bucket_shift = width.max(2).ilog2();
        self.now = lower_bound >> self.bucket_shift;
        self.resize(self.slots.len().clamp(FIRST_SLOTS[0], FIRST_SLOTS[1]))
    }

    #[inline(always)]
    pub(super) fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// Makes sure that [`SPARE`] more nodes fit.
    #[inline(always)]
    pub(super) fn make_room(&mut self) -> Result<(), Error> {
        if self.nodes.len() <= self.room {
            return Ok(());
        }
        self.resize((2 * SLOTS_EACH * self.nodes.len()).next_power_of_two())
    }

    #[cold]
    fn resize(&mut self, slots: usize) -> Result<(), Error> {
        let bits = slots.ilog2();
        self.hash_shift = u32::BITS.checked_sub(bits).ok_or(Error::out_of_memory(slots))?;
        self.room = slots / SLOTS_EACH;
        let more = self.room + SPARE - self.nodes.len();
        memory::reserve(&mut self.nodes, more)?;
        self.nodes.iter().for_each(|node| self.slots[node.slot as usize] = FREE);
        memory::grow(&mut self.slots, slots, FREE)?;
        // A later node for the same point is a better one.
        for number in 0..self.nodes.len() {
            let Node { point, distance, .. } = self.nodes[number];
            let slot = self.slot_of(point);
            self.slots[slot as usize] = Slot { point, distance };
            self.nodes[number].slot = slot;
        }
        Ok(())
    }

    #[inline(always)]
    fn slot_of(&self, point: Point) -> u32 {
        let mut slot = point.0.wrapping_mul(0x9E37_79B1) >> self.hash_shift;
        loop {
            let held = self.slots[slot as usize].point;
            // One branch tests for both "this point" and "free", as which it is cannot be predicted.
            if (held.0 ^ point.0).min(held.0 ^ Point::NOWHERE.0) == 0 {
                return slot;
            }
            slot = slot.wrapping_add(1) & u32::MAX >> self.hash_shift;
        }
    }

    /// Adds a node, unless its point has been reached as cheaply.
    #[inline(always)]
    pub(super) fn offer(
        &mut self,
        point: Point,
        distance: u32,
        estimate: u32,
        parent: u32,
        last_move: u32,
    ) {
        let slot = self.slot_of(point);
        let held = &mut self.slots[slot as usize];
        if distance < held.distance {
            *held = Slot { point, distance };
            let below = self.file(self.nodes.len() as u32, estimate);
            self.nodes.push(Node { point, distance, estimate, parent, last_move, slot, below });
        }
    }

    /// Puts a node on its bucket, or on the last one in reach. Returns the node below it.
    #[inline(always)]
    fn file(&mut self, number: u32, estimate: u32) -> u32 {
        let bucket = (estimate >> self.bucket_shift).min(self.now + REACH) as usize % RING;
        self.filled[bucket / 64] |= 1 << (bucket % 64);
        std::mem::replace(&mut self.tops[bucket], number)
    }

    /// The next node whose estimate is at most `max`, and its number.
    #[inline(always)]
    pub(super) fn next(&mut self, max: u32) -> Option<(u32, Node)> {
        loop {
            let bucket = self.first_filled().filter(|_| self.now <= max >> self.bucket_shift)?;
            let number = self.tops[bucket];
            let node = self.nodes[number as usize];
            self.tops[bucket] = node.below;
            self.filled[bucket / 64] ^= u64::from(node.below == NONE) << (bucket % 64);
            let is_best = node.distance == self.slots[node.slot as usize].distance;
            if node.estimate >> self.bucket_shift > self.now {
                self.nodes[number as usize].below = self.file(number, node.estimate);
            } else if is_best & (node.estimate <= max) {
                return Some((number, node));
            }
        }
    }

    /// Moves on to the first bucket that holds a node.
    #[inline(always)]
    fn first_filled(&mut self) -> Option<usize> {
        let end = self.now + REACH;
        let mut ahead = self.filled[self.now as usize % RING / 64] >> (self.now % 64);
        while ahead == 0 {
            self.now = (self.now | 63) + 1;
            if self.now > end {
                return None;
            }
            ahead = self.filled[self.now as usize % RING / 64];
        }
        self.now += ahead.trailing_zeros();
        Some(self.now as usize % RING)
    }
}
