//! A window as four vectors of 8 rows.

use std::arch::x86_64::*;

use super::{Bits, Rows, Task, Window, bit_operators};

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

impl Window for Avx2 {
    const VISIT_COST: usize = 11;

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
    fn down_by(self, rows: usize) -> Self {
        let zero = Self::splat(0);
        let ([a, b, c, _], seams, z) = (self.0, self.seams(zero, zero), zero.0[0]);
        match rows {
            1 => self.down(),
            2 => each!(i => _mm256_alignr_epi8::<8>(self.0[i], seams[i])),
            4 => Self([seams[0], seams[1], seams[2], seams[3]]),
            8 => Self([z, a, b, c]),
            _ => Self([z, z, a, b]),
        }
    }

    #[inline(always)]
    fn up_by(self, rows: usize) -> Self {
        let zero = Self::splat(0);
        let ([_, b, c, d], seams, z) = (self.0, self.seams(zero, zero), zero.0[0]);
        match rows {
            1 => self.up(),
            2 => each!(i => _mm256_alignr_epi8::<8>(seams[i + 1], self.0[i])),
            4 => Self([seams[1], seams[2], seams[3], seams[4]]),
            8 => Self([b, c, d, z]),
            _ => Self([c, d, z, z]),
        }
    }
}
