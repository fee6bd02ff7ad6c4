//! A window as four vectors of 8 rows.

use std::arch::x86_64::*;

use super::{Rows, Task, Window, bit_operators};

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

bit_operators!(Avx2, _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256);

impl Avx2 {
    /// The window moved down by half a vector, and the half that falls out.
    #[inline(always)]
    fn seams(self) -> [__m256i; 5] {
        let [a, b, c, d] = self.0;
        // SAFETY: the instructions exist.
        unsafe {
            [
                _mm256_permute2x128_si256::<0x08>(a, a),
                _mm256_permute2x128_si256::<0x21>(a, b),
                _mm256_permute2x128_si256::<0x21>(b, c),
                _mm256_permute2x128_si256::<0x21>(c, d),
                _mm256_permute2x128_si256::<0x81>(d, d),
            ]
        }
    }
}

impl Window for Avx2 {
    #[inline(always)]
    fn splat(row: u32) -> Self {
        each!(_i => _mm256_set1_epi32(row as i32))
    }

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
    fn and_not(self, other: Self) -> Self {
        each!(i => _mm256_andnot_si256(other.0[i], self.0[i]))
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
        let seams = self.seams();
        each!(i => _mm256_alignr_epi8::<12>(self.0[i], seams[i]))
    }

    #[inline(always)]
    fn up(self) -> Self {
        let seams = self.seams();
        each!(i => _mm256_alignr_epi8::<4>(seams[i + 1], self.0[i]))
    }

    #[inline(always)]
    fn rows_with(self, cols: u32) -> u32 {
        let kept = self & Self::splat(cols);
        let [a, b, c, d] = kept.0;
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
    fn any(self, cols: u32) -> bool {
        let [a, b, c, d] = self.0;
        // SAFETY: the instructions exist.
        unsafe {
            let all = _mm256_or_si256(_mm256_or_si256(a, b), _mm256_or_si256(c, d));
            _mm256_testz_si256(all, _mm256_set1_epi32(cols as i32)) == 0
        }
    }
}
