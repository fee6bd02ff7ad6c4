//! From bit planes to `u32` distances.

use std::ops::Range;

use super::{Plane, Window};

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

/// Swaps bits between the planes until each holds whole bytes: then byte `b` of a row of plane `k`
/// belongs to column `8 * b + k`. The eighth plane sets the sign of the bytes to skip.
#[inline(always)]
pub(super) fn transposed<W: Window>(planes: &[W; PLANES], cells: W) -> [W; 8] {
    let mut bits = [W::splat(!0).and_not(cells); 8];
    bits[..PLANES].copy_from_slice(planes);
    for (gap, mask) in [(4, 0x0f0f_0f0f), (2, 0x3333_3333), (1, 0x5555_5555)] {
        for low in 0..8 {
            if low & gap == 0 {
                let differ = (bits[low].left(gap as u32) ^ bits[low + gap]) & W::splat(mask);
                bits[low] = bits[low] ^ differ.right(gap as u32);
                bits[low + gap] = bits[low + gap] ^ differ;
            }
        }
    }
    bits
}

#[inline(always)]
pub(super) fn by_transposing<W: Window, const COLS: usize>(
    planes: &[W; PLANES],
    cells: W,
    patch: Patch<'_>,
) {
    let mut bytes = [Plane::default(); 8];
    for (bits, bytes) in transposed(planes, cells).iter().zip(&mut bytes) {
        bits.store(&mut bytes.0);
    }

    for (line, row) in patch.rows.enumerate() {
        let Some(out) = patch.values.get_mut(line * patch.stride..) else { return };
        let words: [u32; 8] = std::array::from_fn(|k| bytes[k].0[row]);
        match out.first_chunk_mut::<COLS>() {
            Some(out) => write_row(out, words, patch.base),
            None => write_row(out, words, patch.base),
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
