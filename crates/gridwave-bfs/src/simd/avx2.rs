//! A window as four vectors of 8 rows.

use std::arch::x86_64::*;

use bytemuck::must_cast;

use super::{Bits, Block, PLANES, Patch, Rows, Task, Window, bit_operators, paint, quarter};
use crate::simd::WINDOW;

pub(super) fn is_available() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt")
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
pub(super) fn run<T: Task>(task: T) -> T::Output {
    task.run::<Avx2>()
}

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Avx2([__m256i; 4]);

/// Builds a window from an expression for its `i`th vector.
macro_rules! each {
    ($i:ident => $vector:expr) => {
        // SAFETY: only `run` names this type, so the instructions exist.
        unsafe {
            Avx2([
                {
                    let $i = 0;
                    $vector
                },
                {
                    let $i = 1;
                    $vector
                },
                {
                    let $i = 2;
                    $vector
                },
                {
                    let $i = 3;
                    $vector
                },
            ])
        }
    };
}

bit_operators!(impl[] Avx2, _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256);

impl Avx2 {
    /// The vectors that straddle this window's, half a vector higher, and one more below.
    #[inline(always)]
    fn seams(self, above: Self, below: Self) -> [__m256i; 5] {
        let [a, b, c, d] = self.0;
        // SAFETY: the instructions exist.
        unsafe {
            [
                _mm256_permute2x128_si256::<0x21>(above.0[3], a),
                _mm256_permute2x128_si256::<0x21>(a, b),
                _mm256_permute2x128_si256::<0x21>(b, c),
                _mm256_permute2x128_si256::<0x21>(c, d),
                _mm256_permute2x128_si256::<0x21>(d, below.0[0]),
            ]
        }
    }
}

impl Bits for Avx2 {
    #[inline(always)]
    fn stripes(even: u32, odd: u32) -> Self {
        each!(_i => _mm256_set1_epi64x(i64::from(odd) << 32 | i64::from(even)))
    }

    #[inline(always)]
    fn right(self, cols: u32) -> Self {
        each!(i => _mm256_sllv_epi32(self.0[i], _mm256_set1_epi32(cols as i32)))
    }

    #[inline(always)]
    fn left(self, cols: u32) -> Self {
        each!(i => _mm256_srlv_epi32(self.0[i], _mm256_set1_epi32(cols as i32)))
    }

    #[inline(always)]
    fn down(self) -> Self {
        self.down_from(Self::splat(0))
    }

    #[inline(always)]
    fn up(self) -> Self {
        self.up_from(Self::splat(0))
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        let [a, b, c, d] = self.0;
        // SAFETY: the instructions exist.
        unsafe {
            let all = _mm256_or_si256(_mm256_or_si256(a, b), _mm256_or_si256(c, d));
            _mm256_testz_si256(all, all) != 0
        }
    }
}

impl Block for Avx2 {
    #[inline(always)]
    fn load(rows: &Rows) -> Self {
        each!(i => _mm256_loadu_si256(rows[8 * i..][..8].as_ptr().cast()))
    }

    #[inline(always)]
    fn store(self, rows: &mut Rows) {
        for (rows, vector) in rows.as_chunks_mut::<8>().0.iter_mut().zip(self.0) {
            // SAFETY: the instruction exists, and 8 rows hold one vector.
            unsafe { _mm256_storeu_si256(rows.as_mut_ptr().cast(), vector) };
        }
    }
}

impl Window for Avx2 {
    type Whole = super::lanes::avx2::Whole;
    type Real = super::lanes::avx2::Real;
    type Quarter = quarter::avx2::Avx2;

    const VISIT_COST: usize = 16;

    #[inline(always)]
    fn store_tile(self, rows: &mut Rows) {
        let rows = rows.as_mut_ptr();
        // SAFETY: the instructions exist, and the stores cover rows 4 to 27.
        unsafe {
            _mm_storeu_si128(rows.add(4).cast(), _mm256_extracti128_si256::<1>(self.0[0]));
            _mm256_storeu_si256(rows.add(8).cast(), self.0[1]);
            _mm256_storeu_si256(rows.add(16).cast(), self.0[2]);
            _mm_storeu_si128(rows.add(24).cast(), _mm256_castsi256_si128(self.0[3]));
        }
    }

    #[inline(always)]
    fn occupied_rows(self) -> u32 {
        let [a, b, c, d] = self.0;
        // SAFETY: the instructions exist.
        unsafe {
            // Saturation keeps a row nonzero as it is narrowed to a byte.
            let bytes = _mm256_packs_epi16(_mm256_packs_epi32(a, b), _mm256_packs_epi32(c, d));
            let bytes =
                _mm256_permutevar8x32_epi32(bytes, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
            !_mm256_movemask_epi8(_mm256_cmpeq_epi8(bytes, _mm256_setzero_si256())) as u32
        }
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        each!(i => _mm256_add_epi32(self.0[i], other.0[i]))
    }

    #[inline(always)]
    fn down_from(self, above: Self) -> Self {
        let seams = self.seams(above, self);
        each!(i => _mm256_alignr_epi8::<12>(self.0[i], seams[i]))
    }

    #[inline(always)]
    fn up_from(self, below: Self) -> Self {
        let seams = self.seams(self, below);
        each!(i => _mm256_alignr_epi8::<4>(seams[i + 1], self.0[i]))
    }

    #[inline(always)]
    fn down_by<const ROWS: usize>(self) -> Self {
        let [a, b, c, _] = self.0;
        let seams = self.seams(Self::splat(0), Self::splat(0));
        let [z, ..] = Self::splat(0).0;
        match ROWS {
            1 => self.down(),
            2 => each!(i => _mm256_alignr_epi8::<8>(self.0[i], seams[i])),
            4 => Self([seams[0], seams[1], seams[2], seams[3]]),
            8 => Self([z, a, b, c]),
            _ => Self([z, z, a, b]),
        }
    }

    #[inline(always)]
    fn up_by<const ROWS: usize>(self) -> Self {
        let [_, b, c, d] = self.0;
        let seams = self.seams(Self::splat(0), Self::splat(0));
        let [z, ..] = Self::splat(0).0;
        match ROWS {
            1 => self.up(),
            2 => each!(i => _mm256_alignr_epi8::<8>(seams[i + 1], self.0[i])),
            4 => Self([seams[1], seams[2], seams[3], seams[4]]),
            8 => Self([b, c, d, z]),
            _ => Self([c, d, z, z]),
        }
    }

    #[inline(always)]
    fn paint<const COLS: usize>(planes: &[Self; PLANES], cells: Self, patch: Patch<'_>) {
        // SAFETY: the instructions exist.
        unsafe { paint::<COLS>(planes, cells, patch) }
    }
}

/// Masked stores are slow on some processors, so this writes over the cells that it skips.
#[target_feature(enable = "avx2")]
fn paint<const COLS: usize>(planes: &[Avx2; PLANES], cells: Avx2, patch: Patch<'_>) {
    let Patch { values, stride, rows, base } = patch;
    let cells = cells.rows();
    // SAFETY: a window is its rows.
    let planes = unsafe { &*std::ptr::from_ref(planes).cast::<[Rows; PLANES]>() };
    let mut levels = [[0; WINDOW]; WINDOW];
    for top in rows.clone().step_by(8).map(|top| top.min(WINDOW - 8)) {
        let eight =
            |rows: &Rows| must_cast(*rows[top..].first_chunk::<8>().expect("8 rows are left"));
        // SAFETY: the instructions exist.
        let bytes = unsafe { to_bytes(std::array::from_fn(|k| eight(&planes[k])), eight(&cells)) };
        levels[top..][..8].copy_from_slice(&bytes);
    }
    let bases = _mm256_set1_epi32(base as i32);
    let mut first = 0;
    let whole = values.len().saturating_sub(COLS - 1);
    let mut rows = levels[rows].iter();
    while first < whole
        && let Some(levels) = rows.next()
    {
        for (i, levels) in levels[..COLS].as_chunks::<8>().0.iter().enumerate() {
            let levels = _mm256_cvtepi8_epi32(_mm_cvtsi64_si128(must_cast(*levels)));
            let new = _mm256_max_epu32(_mm256_add_epi32(levels, bases), levels);
            // SAFETY: `COLS` values from `first` on lie inside the output.
            unsafe {
                let out = values.as_mut_ptr().add(first + 8 * i).cast();
                _mm256_storeu_si256(out, _mm256_and_si256(_mm256_loadu_si256(out), new));
            }
        }
        first += stride;
    }
    for levels in rows {
        for (out, &level) in values.iter_mut().skip(first).zip(levels) {
            paint::write(out, level.into(), base);
        }
        first += stride;
    }
}

/// A byte for each cell of 8 rows: its bits from the planes, or -1 if it is not one of `cells`.
#[inline(always)]
unsafe fn to_bytes(planes: [__m256i; PLANES], cells: __m256i) -> [[i8; WINDOW]; 8] {
    // SAFETY: the caller has checked that the instructions exist.
    unsafe {
        let skipped = _mm256_xor_si256(cells, _mm256_set1_epi8(-1));
        let mut bits = [skipped; 8];
        for (bits, plane) in bits.iter_mut().zip(planes) {
            *bits = _mm256_or_si256(plane, skipped);
        }
        // As in `paint::transposed`.
        for (gap, mask) in [(4, 0x0f), (2, 0x33), (1, 0x55)] {
            let shift = _mm256_set1_epi32(gap as i32);
            let mask = _mm256_set1_epi8(mask);
            for low in 0..8 {
                if low & gap == 0 {
                    let moved = _mm256_srlv_epi32(bits[low], shift);
                    let differ = _mm256_and_si256(_mm256_xor_si256(moved, bits[low + gap]), mask);
                    bits[low] = _mm256_xor_si256(bits[low], _mm256_sllv_epi32(differ, shift));
                    bits[low + gap] = _mm256_xor_si256(bits[low + gap], differ);
                }
            }
        }
        // Three perfect shuffles bring a row's bytes together, and leave rows 4 apart in one vector.
        for _ in 0..3 {
            let old = bits;
            for i in 0..4 {
                bits[2 * i] = _mm256_unpacklo_epi8(old[i], old[i + 4]);
                bits[2 * i + 1] = _mm256_unpackhi_epi8(old[i], old[i + 4]);
            }
        }
        let old = bits;
        for i in 0..4 {
            bits[i] = _mm256_permute2x128_si256::<0x20>(old[2 * i], old[2 * i + 1]);
            bits[i + 4] = _mm256_permute2x128_si256::<0x31>(old[2 * i], old[2 * i + 1]);
        }
        must_cast(bits)
    }
}
