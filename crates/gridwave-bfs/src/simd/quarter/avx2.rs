//! A quarter as one vector, for AVX2 and AVX-512.

use std::arch::x86_64::*;

use super::{HalfRows, Quarter};
use crate::simd::{Rows, bit_operators};

#[derive(Clone, Copy)]
pub(in crate::simd) struct Avx2([__m256i; 1]);

/// Builds a quarter from an expression for its vector.
macro_rules! each {
    ($i:ident => $vector:expr) => {{
        let $i = 0;
        // SAFETY: only windows that have these instructions name this type.
        unsafe { Avx2([$vector]) }
    }};
}

bit_operators!(impl[] Avx2, _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256);

impl Quarter for Avx2 {
    #[inline(always)]
    fn load(rows: &HalfRows) -> Self {
        Self([bytemuck::must_cast(*rows)])
    }

    #[inline(always)]
    fn store(self, rows: &mut HalfRows) {
        *rows = bytemuck::must_cast(self.0);
    }

    #[inline(always)]
    fn store_tile(self, rows: &mut HalfRows) {
        // SAFETY: the instructions exist, and the stores cover rows 2 to 13.
        unsafe {
            let low = _mm256_castsi256_si128(self.0[0]);
            let high = _mm256_extracti128_si256::<1>(self.0[0]);
            _mm_storeu_si128(rows.as_mut_ptr().add(2).cast(), _mm_alignr_epi8::<4>(high, low));
            _mm_storeu_si128(rows.as_mut_ptr().add(6).cast(), _mm_alignr_epi8::<12>(high, low));
        }
    }

    #[inline(always)]
    fn right(self, cols: u32) -> Self {
        each!(i => _mm256_sll_epi16(self.0[i], _mm_cvtsi32_si128(cols as i32)))
    }

    #[inline(always)]
    fn left(self, cols: u32) -> Self {
        each!(i => _mm256_srl_epi16(self.0[i], _mm_cvtsi32_si128(cols as i32)))
    }

    #[inline(always)]
    fn down(self) -> Self {
        each!(i => _mm256_alignr_epi8::<14>(self.0[i], _mm256_permute2x128_si256::<0x08>(self.0[i], self.0[i])))
    }

    #[inline(always)]
    fn up(self) -> Self {
        each!(i => _mm256_alignr_epi8::<2>(_mm256_permute2x128_si256::<0x81>(self.0[i], self.0[i]), self.0[i]))
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        // SAFETY: the instruction exists.
        unsafe { _mm256_testz_si256(self.0[0], self.0[0]) != 0 }
    }

    #[inline(always)]
    fn halves(rows: &Rows) -> [Self; 4] {
        let [a, b, c, d]: [__m256i; 4] = bytemuck::must_cast(*rows);
        // SAFETY: the instructions exist.
        unsafe {
            let mut halves = [
                _mm256_permute2x128_si256::<0x20>(a, c),
                _mm256_permute2x128_si256::<0x31>(a, c),
                _mm256_permute2x128_si256::<0x20>(b, d),
                _mm256_permute2x128_si256::<0x31>(b, d),
            ];
            // Three perfect shuffles of 32 things bring every fourth together.
            for _ in 0..3 {
                let [a, b, c, d] = halves;
                halves = [
                    _mm256_unpacklo_epi16(a, c),
                    _mm256_unpackhi_epi16(a, c),
                    _mm256_unpacklo_epi16(b, d),
                    _mm256_unpackhi_epi16(b, d),
                ];
            }
            halves.map(|half| Self([half]))
        }
    }

    #[inline(always)]
    fn weave([a, b, c, d]: [Self; 4]) -> Rows {
        // SAFETY: the instructions exist.
        unsafe {
            let even = zip(a.0[0], b.0[0]);
            let odd = zip(c.0[0], d.0[0]);
            let [first, second, third, fourth] = [
                _mm256_unpacklo_epi32(even[0], odd[0]),
                _mm256_unpackhi_epi32(even[0], odd[0]),
                _mm256_unpacklo_epi32(even[1], odd[1]),
                _mm256_unpackhi_epi32(even[1], odd[1]),
            ];
            bytemuck::must_cast([
                _mm256_permute2x128_si256::<0x20>(first, second),
                _mm256_permute2x128_si256::<0x20>(third, fourth),
                _mm256_permute2x128_si256::<0x31>(first, second),
                _mm256_permute2x128_si256::<0x31>(third, fourth),
            ])
        }
    }
}

/// Takes bits from each in turn. A table spreads four of them at a time.
#[inline(always)]
unsafe fn zip(even: __m256i, odd: __m256i) -> [__m256i; 2] {
    // SAFETY: the caller has checked that the instructions exist.
    unsafe {
        let low = 0x1514_1110_0504_0100;
        let high = 0x5554_5150_4544_4140;
        let table = _mm256_setr_epi64x(low, high, low, high);
        let four = _mm256_set1_epi8(15);
        let mut bytes = [even; 2];
        for (bytes, (even, odd)) in bytes
            .iter_mut()
            .zip([(even, odd), (_mm256_srli_epi16::<4>(even), _mm256_srli_epi16::<4>(odd))])
        {
            *bytes = _mm256_or_si256(
                _mm256_shuffle_epi8(table, _mm256_and_si256(even, four)),
                _mm256_shuffle_epi8(_mm256_add_epi8(table, table), _mm256_and_si256(odd, four)),
            );
        }
        [_mm256_unpacklo_epi8(bytes[0], bytes[1]), _mm256_unpackhi_epi8(bytes[0], bytes[1])]
    }
}
