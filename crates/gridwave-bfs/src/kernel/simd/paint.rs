//! From bit planes to `u32` distances.

use gridwave_grid::raw::{HALO, TILE};

use super::{Plane, Window};

/// Where a tile's distances go. Plane `k` holds bit `k` of each cell's distance above `base`, and
/// only the chosen cells are written.
pub(crate) struct Patch<'a> {
    /// The output from the tile's top left cell on.
    pub(crate) values: &'a mut [u32],
    /// The length of the output's rows.
    pub(crate) stride: usize,
    pub(crate) base: u32,
}

impl Patch<'_> {
    /// Whether the output goes on to the end of the tile. A tile may stick out on the right all
    /// the same, but no cell there is ever chosen.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub(super) fn is_whole(&self) -> bool {
        self.stride.saturating_mul(TILE - 1).saturating_add(TILE) <= self.values.len()
    }
}

/// Swaps bits between the planes until each holds whole bytes: then byte `b` of a row of plane `k`
/// belongs to column `8 * b + k`. The eighth plane sets the sign of the bytes to skip.
#[inline(always)]
pub(super) fn by_transposing<W: Window>(planes: &[W; 7], cells: W, patch: Patch<'_>) {
    let mut bits = [W::splat(!0).and_not(cells).left(HALO as u32); 8];
    for (bits, plane) in bits.iter_mut().zip(planes) {
        *bits = plane.left(HALO as u32);
    }
    for (gap, mask) in [(4, 0x0f0f_0f0f), (2, 0x3333_3333), (1, 0x5555_5555)] {
        for low in 0..8 {
            if low & gap == 0 {
                let differ = (bits[low].left(gap as u32) ^ bits[low + gap]) & W::splat(mask);
                bits[low] = bits[low] ^ differ.right(gap as u32);
                bits[low + gap] = bits[low + gap] ^ differ;
            }
        }
    }
    let mut bytes = [Plane::default(); 8];
    for (bits, bytes) in bits.iter().zip(&mut bytes) {
        bits.store(&mut bytes.0);
    }

    for row in 0..TILE {
        let Some(out) = patch.values.get_mut(row * patch.stride..) else { return };
        let words: [u32; 8] = std::array::from_fn(|k| bytes[k].0[HALO + row]);
        match out.first_chunk_mut::<TILE>() {
            Some(out) => write_row(out, words, patch.base),
            None => write_row(out, words, patch.base),
        }
    }
}

#[inline(always)]
fn write_row(out: &mut [u32], words: [u32; 8], base: u32) {
    for (b, out) in out.chunks_mut(8).enumerate() {
        for (out, word) in out.iter_mut().zip(words) {
            let byte = (word << (24 - 8 * b)) as i32 >> 24;
            // A cell is written once, over all ones, so an AND can stand in for a masked store.
            *out &= base.wrapping_add(byte as u32) | (byte >> 31) as u32;
        }
    }
}
