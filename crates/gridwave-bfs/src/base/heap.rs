use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridwave_grid::Error;

/// A heap that gives its least entry first, and reports a lack of memory.
pub(crate) struct Heap<T>(BinaryHeap<Reverse<T>>);

impl<T: Copy + Ord> Heap<T> {
    #[inline]
    pub(crate) fn push(&mut self, entry: T) -> Result<(), Error> {
        let reserved = self.0.try_reserve(1);
        reserved.map_err(|_| Error::out_of_memory(2 * self.0.len() * size_of::<T>()))?;
        self.0.push(Reverse(entry));
        Ok(())
    }

    #[inline]
    pub(crate) fn peek(&self) -> Option<T> {
        self.0.peek().map(|entry| entry.0)
    }

    #[inline]
    pub(crate) fn pop(&mut self) -> Option<T> {
        self.0.pop().map(|entry| entry.0)
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }
}

impl<T: Ord> Default for Heap<T> {
    fn default() -> Self {
        Self(BinaryHeap::new())
    }
}
