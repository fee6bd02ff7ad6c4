//! A window as four vectors of 8 rows.

use std::arch::x86_64::*;

use super::{Bits, PLANES, Patch, Rows, Task, Window, bit_operators, paint};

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
    const VISIT_COST: usize = 16;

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
        let zero = Self::splat(0);
        let ([a, b, c, _], seams, z) = (self.0, self.seams(zero, zero), zero.0[0]);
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
        let zero = Self::splat(0);
        let ([_, b, c, d], seams, z) = (self.0, self.seams(zero, zero), zero.0[0]);
        match ROWS {
            1 => self.up(),
            2 => each!(i => _mm256_alignr_epi8::<8>(seams[i + 1], self.0[i])),
            4 => Self([seams[1], seams[2], seams[3], seams[4]]),
            8 => Self([b, c, d, z]),
            _ => Self([c, d, z, z]),
        }
    }

    #[target_feature(enable = "avx2")]
    #[inline(never)]
    unsafe fn paint<const COLS: usize>(planes: &[Self; PLANES], cells: Self, patch: Patch<'_>) {
        // Byte `b` of a row of plane `k` belongs to column `8 * b + k`, so a row's words, one from
        // each plane, hold eight columns in each of their bytes.
        let (bits, mut out) =
            (paint::transposed(planes, cells), patch.values.as_mut_ptr().cast::<i32>());
        let base = _mm256_set1_epi32(patch.base as i32);
        for block in patch.rows.start / 8..patch.rows.end.div_ceil(8) {
            let rows = by_rows(std::array::from_fn(|k| bits[k].0[block]));
            for (row, words) in (8 * block..).zip(rows) {
                if !patch.rows.contains(&row) {
                    continue;
                }
                for byte in 0..COLS / 8 {
                    let top = _mm256_sllv_epi32(words, _mm256_set1_epi32(24 - 8 * byte as i32));
                    let values = _mm256_add_epi32(_mm256_srai_epi32::<24>(top), base);
                    let place = out.wrapping_add(8 * byte);
                    if place.wrapping_add(8) <= patch.values.as_mut_ptr_range().end.cast() {
                        // SAFETY: these eight values lie inside the output.
                        unsafe {
                            let (old, new) =
                                (_mm256_loadu_ps(place.cast()), _mm256_castsi256_ps(values));
                            _mm256_storeu_ps(
                                place.cast(),
                                _mm256_blendv_ps(new, old, _mm256_castsi256_ps(top)),
                            );
                        }
                    } else {
                        // SAFETY: a masked store touches only `cells`, for which the caller answers.
                        unsafe {
                            _mm256_maskstore_epi32(
                                place,
                                _mm256_xor_si256(top, _mm256_set1_epi32(-1)),
                                values,
                            )
                        };
                    }
                }
                out = out.wrapping_add(patch.stride);
            }
        }
    }
}

/// Transposes 8x8 words.
#[target_feature(enable = "avx2")]
#[inline]
fn by_rows(mut vectors: [__m256i; 8]) -> [__m256i; 8] {
    for _ in 0..2 {
        let old = vectors;
        for i in 0..4 {
            let (half, pair) = (i / 2 * 4, i % 2);
            vectors[half + 2 * pair] =
                _mm256_unpacklo_epi32(old[half + pair], old[half + pair + 2]);
            vectors[half + 2 * pair + 1] =
                _mm256_unpackhi_epi32(old[half + pair], old[half + pair + 2]);
        }
    }
    let old = vectors;
    for i in 0..4 {
        vectors[i] = _mm256_permute2x128_si256::<0x20>(old[i], old[i + 4]);
        vectors[i + 4] = _mm256_permute2x128_si256::<0x31>(old[i], old[i + 4]);
    }
    vectors
}
