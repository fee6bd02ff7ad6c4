#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::mem::MaybeUninit;
use std::ops::{Deref, DerefMut};

use bytemuck::Zeroable;
use gridwave_grid::Error;
use gridwave_grid::raw::memory;

const CACHE_LINE: usize = 64;

/// A list that starts on a cache line, as zeros that cost nothing until they are touched. So a
/// short search on a large grid stays cheap. A `Vec` of an aligned type would write them all.
pub(crate) struct Zeroed<T> {
    bytes: Vec<MaybeUninit<u8>>,
    start: usize,
    len: usize,
    items: PhantomData<T>,
}

impl<T: Zeroable + Copy> Zeroed<T> {
    pub(crate) fn new(len: usize) -> Result<Self, Error> {
        const { assert!(align_of::<T>() <= CACHE_LINE) };
        let bytes: Vec<MaybeUninit<u8>> =
            memory::zeroed(len.saturating_mul(size_of::<T>()).saturating_add(CACHE_LINE))?;
        let start = bytes.as_ptr().addr().wrapping_neg() % CACHE_LINE;
        Ok(Self { bytes, start, len, items: PhantomData })
    }

    /// Replaces a list that is too short with zeros.
    #[inline]
    pub(crate) fn make_room(&mut self, len: usize) -> Result<(), Error> {
        if self.len < len {
            *self = Self::default();
            *self = Self::new(len)?;
        }
        Ok(())
    }
}

impl<T> Default for Zeroed<T> {
    fn default() -> Self {
        let bytes = Vec::<MaybeUninit<u8>>::new();
        let start = bytes.as_ptr().addr().wrapping_neg() % CACHE_LINE;
        Self { bytes, start, len: 0, items: PhantomData }
    }
}

impl<T> Deref for Zeroed<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        let first = self.bytes.as_ptr().wrapping_add(self.start);
        // SAFETY: `first` is aligned, and `new` made room for `len` items after it. Their bytes are
        // zeros, which it requires to be valid, or were written as items.
        unsafe { std::slice::from_raw_parts(first.cast(), self.len) }
    }
}

impl<T> DerefMut for Zeroed<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        let first = self.bytes.as_mut_ptr().wrapping_add(self.start);
        // SAFETY: as in `deref`.
        unsafe { std::slice::from_raw_parts_mut(first.cast(), self.len) }
    }
}
