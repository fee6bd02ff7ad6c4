//! From bit planes to `u32` distances.

use std::ops::Range;

use super::native::Native;

/// The bits of a distance above its base.
pub(crate) const PLANES: usize = 6;

/// Where a window's distances go. Plane `k` holds bit `k` of each cell's distance above `base`.
/// Only the chosen cells are written, and they must be unreached so far.
pub(crate) struct Patch<'a> {
    /// The output, from the first column of the first of `rows` on.
    pub(crate) values: &'a mut [u32],
    /// The length of the output's rows.
    pub(crate) stride: usize,
    /// The window's rows to write. The first is even.
    pub(crate) rows: Range<usize>,
    pub(crate) base: u32,
}

/// Paints four rows at a time, which fit in the registers. `planes_of(i)` gives the `i`th vector of
/// each plane, and then twice that of the cells to skip, which becomes the sign of their bytes.
#[inline(always)]
pub(super) fn by_transposing<const COLS: usize>(
    planes_of: impl Fn(usize) -> [Native; 8],
    patch: Patch<'_>,
) {
    let Range { start, end } = patch.rows;
    for group in start / 4..end.div_ceil(4) {
        let bytes: [[u32; 4]; 8] = bytemuck::must_cast(transposed(planes_of(group)));
        for row in start.max(4 * group)..end.min(4 * group + 4) {
            let Some(out) = patch.values.get_mut((row - start) * patch.stride..) else { return };
            let words: [u32; 8] = std::array::from_fn(|k| bytes[k][row % 4]);
            match out.first_chunk_mut::<COLS>() {
                Some(out) => write_row(out, words, patch.base),
                None => write_row(out, words, patch.base),
            }
        }
    }
}

/// Swaps bits between the planes until each holds whole bytes: then byte `b` of a row of plane `k`
/// belongs to column `8 * b + k`.
#[inline(always)]
fn transposed(mut bits: [Native; 8]) -> [Native; 8] {
    swap::<4>(&mut bits, 0x0f0f_0f0f);
    swap::<2>(&mut bits, 0x3333_3333);
    swap::<1>(&mut bits, 0x5555_5555);
    bits
}

#[inline(always)]
fn swap<const GAP: usize>(bits: &mut [Native; 8], mask: u32) {
    let mask = Native::from_words([mask; 4]);
    for low in 0..8 {
        if low & GAP == 0 {
            let differ = bits[low].shr_32(GAP as u32).xor(bits[low + GAP]).and(mask);
            bits[low] = bits[low].xor(differ.shl_32(GAP as u32));
            bits[low + GAP] = bits[low + GAP].xor(differ);
        }
    }
}

#[inline(always)]
fn write_row(out: &mut [u32], words: [u32; 8], base: u32) {
    for (b, out) in out.chunks_mut(8).enumerate() {
        for (out, word) in out.iter_mut().zip(words) {
            write(out, (word << (24 - 8 * b)) as i32 >> 24, base);
        }
    }
}

/// A negative level skips the cell.
#[inline(always)]
pub(super) fn write(out: &mut u32, level: i32, base: u32) {
    // A cell is written once, over all ones, so an AND can stand in for a masked store.
    *out &= base.wrapping_add(level as u32) | (level >> 31) as u32;
}
