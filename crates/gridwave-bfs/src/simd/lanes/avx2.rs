//! A line as two vectors of whole distances, or four of real ones.

use std::arch::x86_64::*;

use bytemuck::must_cast;

use super::{LANES, Lanes, Line, Square};

/// Uses the back end's instructions.
macro_rules! vector {
    ($($code:tt)*) => {
        // SAFETY: only a back end that has these instructions names the types of this module.
        unsafe { $($code)* }
    };
}

/// For each mask of eight lanes, all ones in the lanes that it leaves out.
static VETOES: [__m256i; 256] = {
    let mut vetoes = [must_cast([0_u32; 8]); 256];
    let mut mask = 0;
    while mask < 256 {
        let mut lanes = [0_u32; 8];
        let mut lane = 0;
        while lane < 8 {
            lanes[lane] = (mask as u32 >> lane & 1).wrapping_sub(1);
            lane += 1;
        }
        vetoes[mask] = must_cast(lanes);
        mask += 1;
    }
    vetoes
};

#[derive(Clone, Copy)]
pub(crate) struct Whole([__m256i; 2]);

impl Lanes<u32> for Whole {
    #[inline(always)]
    fn splat(value: u32) -> Self {
        Self::load(&[value; LANES])
    }

    #[inline(always)]
    fn load(line: &Line<u32>) -> Self {
        Self(must_cast(*line))
    }

    #[inline(always)]
    fn line(self) -> Line<u32> {
        must_cast(self.0)
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self(vector!([
            _mm256_add_epi32(self.0[0], other.0[0]),
            _mm256_add_epi32(self.0[1], other.0[1])
        ]))
    }

    #[inline(always)]
    fn times(self, other: Self) -> Self {
        Self(vector!([
            _mm256_mullo_epi32(self.0[0], other.0[0]),
            _mm256_mullo_epi32(self.0[1], other.0[1])
        ]))
    }

    #[inline(always)]
    fn least(self, other: Self) -> Self {
        Self(vector!([
            _mm256_min_epu32(self.0[0], other.0[0]),
            _mm256_min_epu32(self.0[1], other.0[1])
        ]))
    }

    #[inline(always)]
    fn most(self, other: Self) -> Self {
        Self(vector!([
            _mm256_max_epu32(self.0[0], other.0[0]),
            _mm256_max_epu32(self.0[1], other.0[1])
        ]))
    }

    #[inline(always)]
    fn only(self, mask: u16, _: Self) -> Self {
        let vetoes = [VETOES[usize::from(mask & 255)], VETOES[usize::from(mask >> 8)]];
        Self(vector!([
            _mm256_or_si256(self.0[0], vetoes[0]),
            _mm256_or_si256(self.0[1], vetoes[1])
        ]))
    }

    #[inline(always)]
    fn widen(bytes: &Line<u8>) -> Self {
        let [low, high]: [i64; 2] = must_cast(*bytes);
        Self(vector!([
            _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(low)),
            _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(high))
        ]))
    }

    #[inline(always)]
    fn kept_below(self, limit: Self) -> Self {
        let most = self.most(limit);
        self.most(Self(vector!([
            _mm256_cmpeq_epi32(most.0[0], self.0[0]),
            _mm256_cmpeq_epi32(most.0[1], self.0[1])
        ])))
    }

    #[inline(always)]
    fn shifted_on(self) -> Self {
        let [low, high] = self.0;
        let seam = vector!(_mm256_permute2x128_si256::<0x21>(low, high));
        let first = vector!(_mm256_permutevar8x32_epi32(low, must_cast([0, 0, 1, 2, 3, 4, 5, 6])));
        Self([first, vector!(_mm256_alignr_epi8::<12>(high, seam))])
    }

    #[inline(always)]
    fn shifted_back(self) -> Self {
        let [low, high] = self.0;
        let seam = vector!(_mm256_permute2x128_si256::<0x21>(low, high));
        let last = vector!(_mm256_permutevar8x32_epi32(high, must_cast([1, 2, 3, 4, 5, 6, 7, 7])));
        Self([vector!(_mm256_alignr_epi8::<4>(seam, low)), last])
    }

    #[inline(always)]
    fn with_changes(self, old: Self, new: Self) -> Self {
        Self(vector!([
            _mm256_or_si256(self.0[0], _mm256_xor_si256(old.0[0], new.0[0])),
            _mm256_or_si256(self.0[1], _mm256_xor_si256(old.0[1], new.0[1]))
        ]))
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        let both = vector!(_mm256_or_si256(self.0[0], self.0[1]));
        vector!(_mm256_testz_si256(both, both) != 0)
    }

    #[inline(always)]
    fn transpose(from: &Square<u32>, to: &mut Square<u32>) {
        // The loads put blocks of 4x4 in their places, and two perfect shuffles turn each.
        let blocks: &[[__m128i; 4]; LANES] = bytemuck::cast_ref(&from.0);
        for part in 0..8 {
            let (down, across) = (part / 4, part % 4);
            let mut lines = [Self::splat(0).0[0]; 4];
            for (line, loaded) in (8 * down..).zip(&mut lines) {
                *loaded = vector!(_mm256_set_m128i(blocks[line + 4][across], blocks[line][across]));
            }
            for _ in 0..2 {
                let [a, b, c, d] = lines;
                lines = vector!([
                    _mm256_unpacklo_epi32(a, c),
                    _mm256_unpackhi_epi32(a, c),
                    _mm256_unpacklo_epi32(b, d),
                    _mm256_unpackhi_epi32(b, d),
                ]);
            }
            for (out, line) in to.0[4 * across..].iter_mut().zip(lines) {
                out.as_chunks_mut::<8>().0[down] = must_cast(line);
            }
        }
    }
}

/// For each mask of four lanes, infinity in the lanes that it leaves out.
static FLOORS: [__m256d; 16] = {
    let mut floors = [must_cast([0.0; 4]); 16];
    let mut mask = 0;
    while mask < 16 {
        let mut lanes = [0.0; 4];
        let mut lane = 0;
        while lane < 4 {
            lanes[lane] = if mask >> lane & 1 == 0 { f64::INFINITY } else { 0.0 };
            lane += 1;
        }
        floors[mask] = must_cast(lanes);
        mask += 1;
    }
    floors
};

#[derive(Clone, Copy)]
pub(crate) struct Real([__m256d; 4]);

/// Makes a line from an expression for each of its vectors. A closure would not be inlined.
macro_rules! real {
    (|$i:ident| $vector:expr) => {{
        let mut vectors = Real::splat(0.0).0;
        for ($i, vector) in vectors.iter_mut().enumerate() {
            *vector = vector!($vector);
        }
        Real(vectors)
    }};
}

impl Lanes<f64> for Real {
    #[inline(always)]
    fn splat(value: f64) -> Self {
        Self::load(&[value; LANES])
    }

    #[inline(always)]
    fn load(line: &Line<f64>) -> Self {
        Self(must_cast(*line))
    }

    #[inline(always)]
    fn line(self) -> Line<f64> {
        must_cast(self.0)
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        real!(|i| _mm256_add_pd(self.0[i], other.0[i]))
    }

    #[inline(always)]
    fn times(self, other: Self) -> Self {
        real!(|i| _mm256_mul_pd(self.0[i], other.0[i]))
    }

    #[inline(always)]
    fn least(self, other: Self) -> Self {
        real!(|i| _mm256_min_pd(self.0[i], other.0[i]))
    }

    #[inline(always)]
    fn most(self, other: Self) -> Self {
        real!(|i| _mm256_max_pd(self.0[i], other.0[i]))
    }

    #[inline(always)]
    fn only(self, mask: u16, _: Self) -> Self {
        // Of a NaN and a floor, the instruction takes the floor.
        real!(|i| _mm256_max_pd(self.0[i], FLOORS[usize::from(mask >> (4 * i) & 15)]))
    }

    #[inline(always)]
    fn widen(bytes: &Line<u8>) -> Self {
        Self::load(&bytes.map(f64::from))
    }

    #[inline(always)]
    fn kept_below(self, limit: Self) -> Self {
        let is_below = real!(|i| _mm256_cmp_pd::<_CMP_LT_OQ>(self.0[i], limit.0[i]));
        real!(|i| _mm256_blendv_pd(FLOORS[0], self.0[i], is_below.0[i]))
    }

    #[inline(always)]
    fn shifted_on(self) -> Self {
        let seams = real!(|i| _mm256_permute2f128_pd::<0x21>(self.0[(i + 3) % 4], self.0[i]));
        real!(|i| _mm256_shuffle_pd::<0b0101>(seams.0[i], self.0[i]))
    }

    #[inline(always)]
    fn shifted_back(self) -> Self {
        let seams = real!(|i| _mm256_permute2f128_pd::<0x21>(self.0[i], self.0[(i + 1) % 4]));
        real!(|i| _mm256_shuffle_pd::<0b0101>(self.0[i], seams.0[i]))
    }

    #[inline(always)]
    fn with_changes(self, old: Self, new: Self) -> Self {
        // One vector gathers them all, which spares three of the few registers.
        let mut marks = self;
        for (old, new) in old.0.into_iter().zip(new.0) {
            marks.0[0] = vector!(_mm256_or_pd(marks.0[0], _mm256_xor_pd(old, new)));
        }
        marks
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        let [low, high]: [[__m256i; 2]; 2] = must_cast(self.0);
        Whole(low).is_zero() && Whole(high).is_zero()
    }

    #[inline(always)]
    fn transpose(from: &Square<f64>, to: &mut Square<f64>) {
        // The loads put blocks of 2x2 in their places, and one shuffle turns each.
        let blocks: &[[__m128d; 8]; LANES] = bytemuck::cast_ref(&from.0);
        for (across, [first, second]) in to.0.as_chunks_mut::<2>().0.iter_mut().enumerate() {
            let even =
                real!(|i| _mm256_set_m128d(blocks[4 * i + 2][across], blocks[4 * i][across]));
            let odd =
                real!(|i| _mm256_set_m128d(blocks[4 * i + 3][across], blocks[4 * i + 1][across]));
            *first = real!(|i| _mm256_unpacklo_pd(even.0[i], odd.0[i])).line();
            *second = real!(|i| _mm256_unpackhi_pd(even.0[i], odd.0[i])).line();
        }
    }
}
