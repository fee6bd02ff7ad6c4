//! A window as two vectors of 16 rows. Needs nothing newer than Skylake.

use std::arch::x86_64::*;

use gridwave_grid::raw::{HALO, TILE};

use super::{Patch, Plane, Rows, Task, Window, bit_operators};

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

bit_operators!(Avx512, _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512);

impl Window for Avx512 {
    #[inline(always)]
    fn splat(row: u32) -> Self {
        each!(_i => _mm512_set1_epi32(row as i32))
    }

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

    #[inline(always)]
    fn store_tile(self, rows: &mut Rows) {
        // SAFETY: the instructions exist, and each half of `rows` holds one vector.
        unsafe {
            _mm512_mask_storeu_epi32(rows.as_mut_ptr().cast(), !0 << HALO, self.0[0]);
            _mm512_mask_storeu_epi32(rows[16..].as_mut_ptr().cast(), !0 >> HALO, self.0[1]);
        }
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        each!(i => _mm512_andnot_si512(other.0[i], self.0[i]))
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
        let above = [Self::splat(0).0[0], self.0[0]];
        each!(i => _mm512_alignr_epi32::<15>(self.0[i], above[i]))
    }

    #[inline(always)]
    fn up(self) -> Self {
        let below = [self.0[1], Self::splat(0).0[0]];
        each!(i => _mm512_alignr_epi32::<1>(below[i], self.0[i]))
    }

    #[inline(always)]
    fn rows_with(self, cols: u32) -> u32 {
        let cols = Self::splat(cols).0[0];
        // SAFETY: the instructions exist.
        unsafe {
            u32::from(_mm512_test_epi32_mask(self.0[0], cols))
                | u32::from(_mm512_test_epi32_mask(self.0[1], cols)) << 16
        }
    }

    #[inline(always)]
    fn any(self, cols: u32) -> bool {
        let cols = Self::splat(cols).0[0];
        // SAFETY: the instructions exist.
        unsafe { _mm512_test_epi32_mask(_mm512_or_si512(self.0[0], self.0[1]), cols) != 0 }
    }

    /// Two rows of a plane are a mask over 64 bytes, so a masked add applies that plane to both.
    #[inline(always)]
    fn paint(planes: &[Self; 7], cells: Self, patch: Patch<'_>) {
        if !patch.is_whole() {
            return super::paint::by_transposing(planes, cells, patch);
        }
        let mut stored = [Plane::default(); 8];
        for (plane, stored) in planes.iter().chain([&cells]).zip(&mut stored) {
            plane.left(HALO as u32).store(&mut stored.0);
        }
        let stored = std::hint::black_box(&stored);
        // SAFETY: the instructions exist; rows `row` and `row + 1` lie inside a plane; and the
        // patch is whole, so `TILE` values from the start of each of its rows lie inside it.
        unsafe {
            let base = _mm512_set1_epi32(patch.base as i32);
            for row in (0..TILE).step_by(2) {
                let mut bytes = _mm512_setzero_si512();
                for (bit, plane) in stored[..7].iter().enumerate() {
                    let mask = plane.0.as_ptr().add(HALO + row).cast::<u64>().read();
                    bytes = _mm512_mask_add_epi8(bytes, mask, bytes, _mm512_set1_epi8(1 << bit));
                }
                let halves = [_mm512_castsi512_si256(bytes), _mm512_extracti64x4_epi64::<1>(bytes)];
                for (row, bytes) in [(row, halves[0]), (row + 1, halves[1])] {
                    let cells = stored[7].0[HALO + row];
                    let out = patch.values.as_mut_ptr().add(row * patch.stride).cast::<i32>();
                    let first = _mm512_cvtepu8_epi32(_mm256_castsi256_si128(bytes));
                    let last = _mm256_cvtepu8_epi32(_mm256_extracti128_si256::<1>(bytes));
                    _mm512_mask_storeu_epi32(out, cells as u16, _mm512_add_epi32(first, base));
                    let last = _mm256_add_epi32(last, _mm512_castsi512_si256(base));
                    _mm256_mask_storeu_epi32(out.add(16), (cells >> 16) as u8, last);
                }
            }
        }
    }
}
