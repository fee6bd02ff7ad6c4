//! Cells that wait in a ring of buckets, by distance. What lies beyond the ring waits in a heap,
//! so huge costs take no huge memory.

use gridwave_grid::Error;
use gridwave_grid::raw::memory;

use crate::base::{Distance, Heap};

/// The buckets in the ring. Which of them hold a cell is one word.
const RING: usize = u128::BITS as usize;

pub(super) struct Ring {
    buckets: Box<[Vec<u32>; RING]>,
    occupied: u128,
    /// The number of the bucket that is being emptied.
    pub(super) current: u64,
    /// A bucket's width is 2 to this power.
    scale: i32,
    /// Each cell with the number of its bucket.
    far: Heap<(u64, u32)>,
}

impl Ring {
    pub(super) fn new() -> Self {
        let buckets = Box::new([const { Vec::new() }; RING]);
        Self { buckets, occupied: 0, current: 0, scale: 0, far: Heap::default() }
    }

    /// Empties the ring, and makes no bucket wider than `cheapest`.
    pub(super) fn start(&mut self, cheapest: f64) {
        self.buckets.iter_mut().for_each(Vec::clear);
        self.far.clear();
        self.occupied = 0;
        self.current = 0;
        self.scale = (cheapest.to_bits() >> 52) as i32 - 1023;
    }

    /// The number of the bucket for a distance.
    #[inline(always)]
    pub(super) fn number<D: Distance>(&self, distance: D) -> u64 {
        if !D::IS_REAL {
            return distance.rank() >> self.scale.min(31);
        }
        let number = distance.into() * f64::from_bits(((1023 - self.scale) as u64) << 52);
        // Whole numbers end where a real number's precision does, and its bits carry on from there.
        if number < 1e15 { number as i64 as u64 } else { distance.rank() | 1 << 63 }
    }

    #[inline(always)]
    pub(super) fn push<D: Distance>(&mut self, distance: D, index: usize) -> Result<(), Error> {
        let number = self.number(distance);
        if number - self.current >= RING as u64 {
            return self.far.push((number, index as u32));
        }
        let bucket = &mut self.buckets[number as usize % RING];
        self.occupied |= 1 << (number as usize % RING);
        memory::push(bucket, index as u32)
    }

    /// The number of the first bucket that holds a cell.
    #[inline(always)]
    pub(super) fn next(&self) -> Option<u64> {
        let ahead = self.occupied.rotate_right(self.current as u32 % RING as u32).trailing_zeros();
        let near = (self.occupied != 0).then(|| self.current + u64::from(ahead));
        let far = self.far.peek().map(|(number, _)| number);
        near.zip(far).map(|(near, far)| near.min(far)).or(near).or(far)
    }

    /// Moves on to a bucket, and takes its cells out.
    #[inline(always)]
    pub(super) fn take(&mut self, number: u64, due: &mut Vec<u32>) -> Result<(), Error> {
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
