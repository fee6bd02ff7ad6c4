//! A line as one vector of whole distances, or two of real ones.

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

#[derive(Clone, Copy)]
pub(crate) struct Whole(__m512i);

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
        Self(vector!(_mm512_add_epi32(self.0, other.0)))
    }

    #[inline(always)]
    fn times(self, other: Self) -> Self {
        Self(vector!(_mm512_mullo_epi32(self.0, other.0)))
    }

    #[inline(always)]
    fn least(self, other: Self) -> Self {
        Self(vector!(_mm512_min_epu32(self.0, other.0)))
    }

    #[inline(always)]
    fn most(self, other: Self) -> Self {
        Self(vector!(_mm512_max_epu32(self.0, other.0)))
    }

    #[inline(always)]
    fn only(self, mask: u16, far: Self) -> Self {
        Self(vector!(_mm512_mask_mov_epi32(far.0, mask, self.0)))
    }

    #[inline(always)]
    fn widen(bytes: &Line<u8>) -> Self {
        Self(vector!(_mm512_cvtepu8_epi32(must_cast(*bytes))))
    }

    #[inline(always)]
    fn kept_below(self, limit: Self) -> Self {
        let is_below = vector!(_mm512_cmplt_epu32_mask(self.0, limit.0));
        self.only(is_below, Self::splat(u32::MAX))
    }

    #[inline(always)]
    fn shifted_on(self) -> Self {
        Self(vector!(_mm512_alignr_epi32::<15>(self.0, self.0)))
    }

    #[inline(always)]
    fn shifted_back(self) -> Self {
        Self(vector!(_mm512_alignr_epi32::<1>(self.0, self.0)))
    }

    #[inline(always)]
    fn with_changes(self, old: Self, new: Self) -> Self {
        Self(vector!(_mm512_or_si512(self.0, _mm512_xor_si512(old.0, new.0))))
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        vector!(_mm512_test_epi32_mask(self.0, self.0) == 0)
    }

    #[inline(always)]
    fn transpose(from: &Square<u32>, to: &mut Square<u32>) {
        // Lines trade halves, then blocks of four lanes; two perfect shuffles turn each block.
        let mut lines: [__m512i; LANES] = must_cast(from.0);
        trade_halves::<_, 8>(&mut lines);
        trade_blocks::<_, 4>(&mut lines);
        for four in lines.as_chunks_mut::<4>().0 {
            *four = shuffled(shuffled(*four));
        }
        to.0 = must_cast(lines);
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Real([__m512d; 2]);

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
        Self(vector!([_mm512_add_pd(self.0[0], other.0[0]), _mm512_add_pd(self.0[1], other.0[1])]))
    }

    #[inline(always)]
    fn times(self, other: Self) -> Self {
        Self(vector!([_mm512_mul_pd(self.0[0], other.0[0]), _mm512_mul_pd(self.0[1], other.0[1])]))
    }

    #[inline(always)]
    fn least(self, other: Self) -> Self {
        Self(vector!([_mm512_min_pd(self.0[0], other.0[0]), _mm512_min_pd(self.0[1], other.0[1])]))
    }

    #[inline(always)]
    fn most(self, other: Self) -> Self {
        Self(vector!([_mm512_max_pd(self.0[0], other.0[0]), _mm512_max_pd(self.0[1], other.0[1])]))
    }

    #[inline(always)]
    fn only(self, mask: u16, far: Self) -> Self {
        let masks = mask.to_le_bytes();
        Self(vector!([
            _mm512_mask_mov_pd(far.0[0], masks[0], self.0[0]),
            _mm512_mask_mov_pd(far.0[1], masks[1], self.0[1])
        ]))
    }

    #[inline(always)]
    fn widen(bytes: &Line<u8>) -> Self {
        Self::load(&bytes.map(f64::from))
    }

    #[inline(always)]
    fn kept_below(self, limit: Self) -> Self {
        let masks = vector!([
            _mm512_cmplt_pd_mask(self.0[0], limit.0[0]),
            _mm512_cmplt_pd_mask(self.0[1], limit.0[1])
        ]);
        self.only(u16::from_le_bytes(masks), Self::splat(f64::INFINITY))
    }

    #[inline(always)]
    fn shifted_on(self) -> Self {
        let [low, high]: [__m512i; 2] = must_cast(self.0);
        Self(must_cast(vector!([
            _mm512_alignr_epi64::<7>(low, low),
            _mm512_alignr_epi64::<7>(high, low)
        ])))
    }

    #[inline(always)]
    fn shifted_back(self) -> Self {
        let [low, high]: [__m512i; 2] = must_cast(self.0);
        Self(must_cast(vector!([
            _mm512_alignr_epi64::<1>(high, low),
            _mm512_alignr_epi64::<1>(high, high)
        ])))
    }

    #[inline(always)]
    fn with_changes(self, old: Self, new: Self) -> Self {
        Self(vector!([
            _mm512_or_pd(self.0[0], _mm512_xor_pd(old.0[0], new.0[0])),
            _mm512_or_pd(self.0[1], _mm512_xor_pd(old.0[1], new.0[1]))
        ]))
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        Whole(must_cast(vector!(_mm512_or_pd(self.0[0], self.0[1])))).is_zero()
    }

    #[inline(always)]
    fn transpose(from: &Square<f64>, to: &mut Square<f64>) {
        // Each block of 8x8 is turned by trading its off-diagonal parts, in sizes that halve.
        for block in 0..4 {
            let (down, across) = (block / 2, block % 2);
            let mut lines = [Self::splat(0.0).0[0]; 8];
            for (loaded, line) in lines.iter_mut().zip(&from.0[8 * down..]) {
                *loaded = Self::load(line).0[across];
            }
            let mut lines: [__m512i; 8] = must_cast(lines);
            trade_halves::<_, 4>(&mut lines);
            trade_blocks::<_, 2>(&mut lines);
            for [a, b] in lines.as_chunks_mut::<2>().0 {
                (*a, *b) = vector!((_mm512_unpacklo_epi64(*a, *b), _mm512_unpackhi_epi64(*a, *b)));
            }
            for (out, line) in to.0[8 * across..].iter_mut().zip(lines) {
                out.as_chunks_mut::<8>().0[down] = must_cast(line);
            }
        }
    }
}

/// Trades the upper half of each of the first lines for the lower half of the one `GAP` after it.
#[inline(always)]
fn trade_halves<const N: usize, const GAP: usize>(lines: &mut [__m512i; N]) {
    for low in 0..GAP {
        let (a, b) = (lines[low], lines[low + GAP]);
        lines[low] = vector!(_mm512_shuffle_i32x4::<0x44>(a, b));
        lines[low + GAP] = vector!(_mm512_shuffle_i32x4::<0xee>(a, b));
    }
}

/// The same with the odd and even blocks of 128 bits, in each half of the lines.
#[inline(always)]
fn trade_blocks<const N: usize, const GAP: usize>(lines: &mut [__m512i; N]) {
    let even = must_cast([0_i64, 1, 8, 9, 4, 5, 12, 13]);
    let odd = must_cast([2_i64, 3, 10, 11, 6, 7, 14, 15]);
    for pair in 0..N / 2 {
        let low = pair / GAP * 2 * GAP + pair % GAP;
        let (a, b) = (lines[low], lines[low + GAP]);
        lines[low] = vector!(_mm512_permutex2var_epi64(a, even, b));
        lines[low + GAP] = vector!(_mm512_permutex2var_epi64(a, odd, b));
    }
}

#[inline(always)]
fn shuffled([a, b, c, d]: [__m512i; 4]) -> [__m512i; 4] {
    vector!([
        _mm512_unpacklo_epi32(a, c),
        _mm512_unpackhi_epi32(a, c),
        _mm512_unpacklo_epi32(b, d),
        _mm512_unpackhi_epi32(b, d)
    ])
}
