//! A window as two vectors of 16 rows. Needs nothing newer than Skylake.

use std::arch::x86_64::*;
use std::hint::black_box;

use super::{Bits, Block, PLANES, Patch, Plane, Rows, Task, Window, bit_operators, quarter};
use crate::simd::{HALO, WINDOW};

pub(super) fn is_available() -> bool {
    super::avx2::is_available()
        && is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512dq")
        && is_x86_feature_detected!("avx512vl")
}

#[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,avx2,bmi1,bmi2,lzcnt,popcnt")]
pub(super) fn run<T: Task>(task: T) -> T::Output {
    task.run::<Avx512>()
}

#[derive(Clone, Copy)]
struct Avx512([__m512i; 2]);

/// Builds a window from an expression for its `i`th vector.
macro_rules! each {
    ($i:ident => $vector:expr) => {
        // SAFETY: only `run` names this type, so the instructions exist.
        unsafe {
            Avx512([
                {
                    let $i = 0;
                    $vector
                },
                {
                    let $i = 1;
                    $vector
                },
            ])
        }
    };
}

bit_operators!(impl[] Avx512, _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512);

impl Bits for Avx512 {
    #[inline(always)]
    fn stripes(even: u32, odd: u32) -> Self {
        each!(_i => _mm512_set1_epi64(i64::from(odd) << 32 | i64::from(even)))
    }

    #[inline(always)]
    fn right(self, cols: u32) -> Self {
        each!(i => _mm512_sllv_epi32(self.0[i], _mm512_set1_epi32(cols as i32)))
    }

    #[inline(always)]
    fn left(self, cols: u32) -> Self {
        each!(i => _mm512_srlv_epi32(self.0[i], _mm512_set1_epi32(cols as i32)))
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
        // SAFETY: the instructions exist.
        unsafe {
            let both = _mm512_or_si512(self.0[0], self.0[1]);
            _mm512_test_epi32_mask(both, both) == 0
        }
    }
}

impl Block for Avx512 {
    #[inline(always)]
    fn load(rows: &Rows) -> Self {
        each!(i => _mm512_loadu_si512(rows[16 * i..][..16].as_ptr().cast()))
    }

    #[inline(always)]
    fn store(self, rows: &mut Rows) {
        // SAFETY: the instructions exist, and each half of `rows` holds one vector.
        unsafe {
            _mm512_storeu_si512(rows.as_mut_ptr().cast(), self.0[0]);
            _mm512_storeu_si512(rows[16..].as_mut_ptr().cast(), self.0[1]);
        }
    }
}

impl Window for Avx512 {
    type Whole = super::lanes::avx512::Whole;
    type Real = super::lanes::avx512::Real;
    type Quarter = quarter::avx2::Avx2;

    const VISIT_COST: usize = 10;

    #[inline(always)]
    fn store_tile(self, rows: &mut Rows) {
        // SAFETY: the instructions exist, and each half of `rows` holds one vector.
        unsafe {
            _mm512_mask_storeu_epi32(rows.as_mut_ptr().cast(), !0 << HALO, self.0[0]);
            _mm512_mask_storeu_epi32(rows[16..].as_mut_ptr().cast(), !0 >> HALO, self.0[1]);
        }
    }

    #[inline(always)]
    fn occupied_rows(self) -> u32 {
        let [top, bottom] = self.0;
        // SAFETY: the instructions exist.
        unsafe {
            u32::from(_mm512_test_epi32_mask(top, top))
                | u32::from(_mm512_test_epi32_mask(bottom, bottom)) << 16
        }
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        each!(i => _mm512_add_epi32(self.0[i], other.0[i]))
    }

    #[inline(always)]
    fn down_from(self, above: Self) -> Self {
        let above = [above.0[1], self.0[0]];
        each!(i => _mm512_alignr_epi32::<15>(self.0[i], above[i]))
    }

    #[inline(always)]
    fn up_from(self, below: Self) -> Self {
        let below = [self.0[1], below.0[0]];
        each!(i => _mm512_alignr_epi32::<1>(below[i], self.0[i]))
    }

    #[inline(always)]
    fn down_by<const ROWS: usize>(self) -> Self {
        let above = [Self::splat(0).0[0], self.0[0]];
        each!(i => lanes_from(above[i], self.0[i], 16 - ROWS))
    }

    #[inline(always)]
    fn up_by<const ROWS: usize>(self) -> Self {
        let below = [self.0[1], Self::splat(0).0[0]];
        each!(i => lanes_from(self.0[i], below[i], ROWS))
    }

    /// Two rows of a plane are a mask over 64 bytes, so a masked add applies that plane to both.
    #[inline(always)]
    fn paint<const COLS: usize>(planes: &[Self; PLANES], cells: Self, patch: Patch<'_>) {
        let pairs = patch.rows.start / 2..patch.rows.end.div_ceil(2).min(WINDOW / 2);
        // SAFETY: the instructions exist.
        let cols = unsafe { _mm512_reduce_or_epi32(_mm512_or_si512(cells.0[0], cells.0[1])) };
        let Some(last_col) = (cols as u32).checked_ilog2() else { return };
        let last_line = (cells.occupied_rows().ilog2() as usize).saturating_sub(2 * pairs.start);
        assert!(last_line * patch.stride + (last_col as usize) < patch.values.len());

        let mut stored = [Plane::default(); PLANES + 1];
        for (plane, stored) in planes.iter().zip(&mut stored) {
            plane.store(&mut stored.0);
        }
        cells.store(&mut stored[PLANES].0);
        // Left to itself, the compiler takes masks out of registers and splits each add in two.
        let stored = black_box(&stored);
        let weights = &{ *black_box(&[1, 2, 4, 8, 16, 32]) };
        let mut out = patch.values.as_mut_ptr().cast::<i32>();
        // SAFETY: the instructions exist; a pair of rows from an even one lies inside a plane; and
        // a masked store touches only `cells`, which were checked above.
        unsafe {
            let base = _mm512_set1_epi32(patch.base as i32);
            for pair in pairs {
                let mut bytes = _mm512_setzero_si512();
                for (plane, &weight) in stored.iter().zip(weights) {
                    let weight = _mm512_set1_epi8(weight);
                    let mask = plane.0.as_ptr().cast::<u64>().add(pair).read();
                    bytes = _mm512_mask_add_epi8(bytes, mask, bytes, weight);
                }
                let masks = stored[PLANES].0.as_ptr().cast::<[u16; 4]>().add(pair).read();
                let quarters = [
                    _mm512_castsi512_si128(bytes),
                    _mm512_extracti32x4_epi32::<1>(bytes),
                    _mm512_extracti32x4_epi32::<2>(bytes),
                    _mm512_extracti32x4_epi32::<3>(bytes),
                ];
                for i in [0, 2] {
                    let first = _mm512_add_epi32(_mm512_cvtepu8_epi32(quarters[i]), base);
                    _mm512_mask_storeu_epi32(out, masks[i], first);
                    if COLS > 24 {
                        let last = _mm512_add_epi32(_mm512_cvtepu8_epi32(quarters[i + 1]), base);
                        _mm512_mask_storeu_epi32(out.wrapping_add(16), masks[i + 1], last);
                    } else if COLS > 16 {
                        let last = _mm256_add_epi32(
                            _mm256_cvtepu8_epi32(quarters[i + 1]),
                            _mm512_castsi512_si256(base),
                        );
                        _mm256_mask_storeu_epi32(out.wrapping_add(16), masks[i + 1] as u8, last);
                    }
                    out = out.wrapping_add(patch.stride);
                }
            }
        }
    }
}

/// Sixteen of the lanes of `low` and then `high`, from `first` on.
#[inline(always)]
unsafe fn lanes_from(low: __m512i, high: __m512i, first: usize) -> __m512i {
    // SAFETY: the caller has checked that the instructions exist.
    unsafe {
        let lanes = _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
        _mm512_permutex2var_epi32(
            low,
            _mm512_add_epi32(lanes, _mm512_set1_epi32(first as i32)),
            high,
        )
    }
}
