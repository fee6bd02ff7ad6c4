//! A bucket queue: entries wait in a ring of buckets, by distance. What lies beyond the ring waits
//! in a heap, so huge costs take no huge memory.

use gridwave_grid::Error;
use gridwave_grid::raw::memory;

use super::{Distance, Heap};

/// The buckets in the ring. Which of them hold an entry is one word.
const RING: usize = u64::BITS as usize;

#[derive(Default)]
pub(crate) struct Ring {
    /// Empty until the first search.
    buckets: Vec<Vec<u32>>,
    occupied: u64,
    /// The number of the bucket that was taken last.
    current: u64,
    /// A bucket's width is 2 to this power.
    scale: i32,
    /// The number of the bucket that starts at 0.
    zero: u64,
    /// Each entry with the number of its bucket.
    far: Heap<(u64, u32)>,
}

impl Ring {
    /// Empties the ring, and makes the buckets as wide as they can be within `widest`. No whole
    /// distances lie closer than 1, so for them it must be at least that. Real ones may be
    /// negative, if `is_signed`.
    pub(crate) fn start(&mut self, widest: f64, is_signed: bool) {
        self.buckets.resize_with(RING, Vec::new);
        if std::mem::take(&mut self.occupied) != 0 {
            self.buckets.iter_mut().for_each(Vec::clear);
        }
        self.far.clear();
        (self.current, self.zero) = (0, u64::from(is_signed) << 62);
        self.scale = (widest.to_bits() >> 52) as i32 - 1023;
    }

    /// The number of the bucket for a distance.
    #[inline(always)]
    pub(crate) fn number<D: Distance>(&self, distance: D) -> u64 {
        if !D::IS_REAL {
            return distance.rank() >> (self.scale & 63);
        }
        let number = distance.into() * f64::from_bits(((1023 - self.scale) as u64) << 52);
        // Whole numbers end where a real number's precision does, and its bits carry on from there.
        match number {
            0.0..1e15 => self.zero + number as i64 as u64,
            -1e15..0.0 => self.zero.wrapping_add_signed(number as i64 - 1),
            ..0.0 => !distance.rank() >> 2,
            _ => distance.rank() | 1 << 63,
        }
    }

    #[inline(always)]
    pub(crate) fn current(&self) -> u64 {
        self.current
    }

    /// No distance in the current bucket is less than this, unless they are signed.
    #[inline(always)]
    pub(crate) fn now(&self) -> f64 {
        self.current.cast_signed().max(0) as f64
            * f64::from_bits(((1023 + self.scale) as u64) << 52)
    }

    /// Adds an entry to a bucket, which must not lie before the current one.
    #[inline(always)]
    pub(crate) fn push(&mut self, number: u64, entry: u32) -> Result<(), Error> {
        if number - self.current >= RING as u64 {
            return self.push_far(number, entry);
        }
        self.occupied |= 1 << (number as usize % RING);
        memory::push(&mut self.buckets[number as usize % RING], entry)
    }

    #[inline(never)]
    fn push_far(&mut self, number: u64, entry: u32) -> Result<(), Error> {
        self.far.push((number, entry))
    }

    /// The number of the first bucket that holds an entry.
    #[inline(always)]
    pub(crate) fn next(&self) -> Option<u64> {
        let ahead = self.occupied.rotate_right(self.current as u32).trailing_zeros();
        let near = (self.occupied != 0).then(|| self.current + u64::from(ahead));
        match self.far.peek() {
            None => near,
            Some((far, _)) => Some(near.map_or(far, |near| near.min(far))),
        }
    }

    /// Moves on to a bucket, and takes its entries out.
    #[inline(always)]
    pub(crate) fn take(&mut self, number: u64, due: &mut Vec<u32>) -> Result<(), Error> {
        self.current = number;
        self.occupied &= !(1 << (number as usize % RING));
        due.clear();
        // A swap would be quicker, but would leave a repeated search with buckets that must grow.
        let bucket = &mut self.buckets[number as usize % RING];
        memory::reserve(due, bucket.len())?;
        due.append(bucket);
        while let Some((_, entry)) = self.far.peek().filter(|entry| entry.0 == number) {
            self.far.pop();
            memory::push(due, entry)?;
        }
        Ok(())
    }
}
