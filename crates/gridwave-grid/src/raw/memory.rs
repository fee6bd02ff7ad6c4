//! Allocations that give [`Error::OutOfMemory`] where those of `Vec` would abort.

use std::collections::HashMap;
use std::hash::Hash;

use bytemuck::Zeroable;

use crate::Error;

fn no_room<T>(len: usize) -> Error {
    Error::out_of_memory(len.saturating_mul(size_of::<T>()))
}

/// `len` copies of `value`.
pub fn filled<T: Clone>(len: usize, value: T) -> Result<Vec<T>, Error> {
    let mut values = Vec::new();
    resize(&mut values, len, value)?;
    Ok(values)
}

/// `len` zeros. A page of them costs nothing until it is touched.
pub fn zeroed<T: Zeroable>(len: usize) -> Result<Vec<T>, Error> {
    bytemuck::allocation::try_zeroed_vec(len).map_err(|()| no_room::<T>(len))
}

/// Makes room for `more` values.
#[inline]
pub fn reserve<T>(values: &mut Vec<T>, more: usize) -> Result<(), Error> {
    values.try_reserve(more).map_err(|_| no_room::<T>(values.len().saturating_add(more)))
}

/// Makes room for `more` entries.
pub fn reserve_entries<K: Eq + Hash, V>(map: &mut HashMap<K, V>, more: usize) -> Result<(), Error> {
    map.try_reserve(more).map_err(|_| no_room::<(K, V)>(map.len().saturating_add(more)))
}

/// As [`Vec::resize`].
#[inline]
pub fn resize<T: Clone>(values: &mut Vec<T>, len: usize, value: T) -> Result<(), Error> {
    reserve(values, len.saturating_sub(values.len()))?;
    values.resize(len, value);
    Ok(())
}

/// As [`Vec::resize`], but never shortens.
#[inline]
pub fn grow<T: Clone>(values: &mut Vec<T>, len: usize, value: T) -> Result<(), Error> {
    if len > values.len() { resize(values, len, value) } else { Ok(()) }
}

/// As [`Vec::push`].
#[inline]
pub fn push<T>(values: &mut Vec<T>, value: T) -> Result<(), Error> {
    reserve(values, 1)?;
    values.push(value);
    Ok(())
}

/// As [`Vec::extend`].
pub fn extend<T>(values: &mut Vec<T>, more: impl IntoIterator<Item = T>) -> Result<(), Error> {
    let mut more = more.into_iter();
    let (least, most) = more.size_hint();
    reserve(values, least)?;
    if most == Some(least) {
        values.extend(more);
        return Ok(());
    }
    more.try_for_each(|value| push(values, value))
}

/// As [`Iterator::collect`].
pub fn collect<T>(items: impl IntoIterator<Item = T>) -> Result<Vec<T>, Error> {
    let mut values = Vec::new();
    extend(&mut values, items)?;
    Ok(values)
}

/// Fails if the system has no room for `count` values, so that a container that cannot report
/// that need not abort.
pub fn require_room(count: usize, bytes_each: usize) -> Result<(), Error> {
    let mut probe = Vec::<u8>::new();
    let reserved = reserve(&mut probe, count.saturating_mul(bytes_each));
    // An allocation that is never used may be optimised away.
    std::hint::black_box(&probe);
    reserved
}

/// Filling bytes is one call to the system's routine even in a build that is not optimised.
#[inline]
pub fn set_all_bits(values: &mut [u32]) {
    bytemuck::cast_slice_mut::<u32, u8>(values).fill(u8::MAX);
}
