//! From values to bits, and from runs of bits back to a value for each cell.

use std::mem::MaybeUninit;

use gridwave_grid::Error;
use gridwave_grid::raw::{WORD, memory};

use super::{Backend, Instructions};

/// The cells that are written at a time.
pub(crate) const GROUP: usize = 8;

/// One word of a row of runs. Runs are numbered from 1, through all rows.
#[derive(Clone, Copy, Default)]
pub(crate) struct RunWord {
    /// The cells that belong to a run.
    pub(crate) open: usize,
    /// The cells that start one.
    pub(crate) starts: usize,
    /// The number of runs that start in earlier words.
    pub(crate) before: u32,
}

/// A bit for each place at which `test` holds. The compiler makes vector comparisons of it.
#[inline(always)]
pub(crate) fn bits_where(test: impl Fn(usize) -> bool) -> usize {
    let mut flags = [0; WORD];
    for (place, flag) in flags.iter_mut().enumerate() {
        *flag = u8::from(test(place)).wrapping_neg();
    }
    let mut bits = 0;
    for (i, &sixteen) in flags.as_chunks::<16>().0.iter().enumerate() {
        bits |= top_bits(sixteen) << (16 * i);
    }
    bits
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn top_bits(bytes: [u8; 16]) -> usize {
    // SAFETY: every x86-64 processor has SSE2.
    unsafe { std::arch::x86_64::_mm_movemask_epi8(bytemuck::cast(bytes)) as usize }
}

#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
fn top_bits(bytes: [u8; 16]) -> usize {
    // The product gathers the top bits of eight bytes in its own top byte.
    let gather =
        |eight: u64| (eight & 0x8080_8080_8080_8080).wrapping_mul(0x0002_0408_1020_4081) >> 56;
    let both = u128::from_le_bytes(bytes);
    (gather(both as u64) | gather((both >> 64) as u64) << 8) as usize
}

impl Backend {
    /// Replaces `out` with the value of each cell's run, or 0 where there is none. `words` are
    /// whole rows of `cols` cells, and `values` goes on for a [`GROUP`] after the last run.
    pub(crate) fn spread_runs(
        self,
        words: &[RunWord],
        cols: usize,
        values: &[u32],
        out: &mut Vec<u32>,
    ) -> Result<(), Error> {
        let len = words.len() / cols.div_ceil(WORD) * cols;
        out.clear();
        memory::reserve(out, len + WORD)?;
        let room = out.spare_capacity_mut();
        match self.0 {
            Instructions::Portable => spread(words, cols, values, room, pick),
            // SAFETY: both other back ends have checked for AVX2 and POPCNT.
            #[cfg(target_arch = "x86_64")]
            _ => unsafe { avx2::spread(words, cols, values, room) },
        }
        // SAFETY: `spread` has written each cell of each whole row.
        unsafe { out.set_len(len) };
        Ok(())
    }
}

/// A row's last group may reach into the next row, which then writes over it.
#[inline(always)]
fn spread(
    words: &[RunWord],
    cols: usize,
    values: &[u32],
    out: &mut [MaybeUninit<u32>],
    pick: impl Fn(&[u32; GROUP], u8, u8) -> [u32; GROUP],
) {
    for (line, row) in words.chunks_exact(cols.div_ceil(WORD)).enumerate() {
        for (i, &RunWord { mut open, mut starts, before }) in row.iter().enumerate() {
            let cells = &mut out[line * cols + i * WORD..][..WORD];
            let mut run = before as usize;
            if starts == 0 && (open == 0 || open == usize::MAX) {
                cells.fill(MaybeUninit::new(values[run] & open as u32));
                continue;
            }
            let groups = (cols - i * WORD).div_ceil(GROUP);
            for group in cells.as_chunks_mut::<GROUP>().0.iter_mut().take(groups) {
                let near = values[run + (starts & 1)..].first_chunk().expect("values are padded");
                *group = pick(near, starts as u8 >> 1, open as u8).map(MaybeUninit::new);
                run += (starts as u8).count_ones() as usize;
                starts >>= GROUP;
                open >>= GROUP;
            }
        }
    }
}

/// For the starts among a group's cells after the first: how many lie at or before each cell.
static RANKS: [[u8; GROUP]; 128] = {
    let mut ranks = [[0; GROUP]; 128];
    let mut i = 0;
    while i < 128 * GROUP {
        ranks[i / GROUP][i % GROUP] = ((i / GROUP) & ((1 << (i % GROUP)) - 1)).count_ones() as u8;
        i += 1;
    }
    ranks
};

/// The values of a group's cells, from those of its first cell's run and the runs after that.
#[inline(always)]
fn pick(near: &[u32; GROUP], later_starts: u8, open: u8) -> [u32; GROUP] {
    let ranks = &RANKS[usize::from(later_starts)];
    std::array::from_fn(|cell| {
        near[usize::from(ranks[cell]) % GROUP] & u32::from(open >> cell & 1).wrapping_neg()
    })
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;
    use std::mem::MaybeUninit;

    use bytemuck::cast;

    use super::{RANKS, RunWord};

    #[target_feature(enable = "avx2,popcnt")]
    pub(super) fn spread(
        words: &[RunWord],
        cols: usize,
        values: &[u32],
        out: &mut [MaybeUninit<u32>],
    ) {
        let bits = _mm256_setr_epi32(1, 2, 4, 8, 16, 32, 64, 128);
        super::spread(words, cols, values, out, |near, later_starts, open| {
            let ranks = _mm_cvtsi64_si128(cast(RANKS[usize::from(later_starts)]));
            let picked = _mm256_permutevar8x32_epi32(cast(*near), _mm256_cvtepu8_epi32(ranks));
            let own_bit = _mm256_and_si256(_mm256_set1_epi32(open.into()), bits);
            cast(_mm256_and_si256(picked, _mm256_cmpeq_epi32(own_bit, bits)))
        });
    }
}
