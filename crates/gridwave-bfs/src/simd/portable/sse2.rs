//! The registers of every x86-64 processor.

use std::arch::x86_64::*;

use bytemuck::must_cast as cast;

use super::Portable;
use crate::simd::{Half, Vector};

pub(super) type Register = __m128i;

portable! {
    and: |a, b| _mm_and_si128(a, b),
    or: |a, b| _mm_or_si128(a, b),
    xor: |a, b| _mm_xor_si128(a, b),
    and_not: |a, b| _mm_andnot_si128(b, a),
    add_8: |a, b| _mm_adds_epu8(a, b),
    wrapping_add_8: |a, b| _mm_add_epi8(a, b),
    sub_8: |a, b| _mm_subs_epu8(a, b),
    min_8: |a, b| _mm_min_epu8(a, b),
    eq_8: |a, b| _mm_cmpeq_epi8(a, b),
    add_16: |a, b| _mm_adds_epu16(a, b),
    sub_16: |a, b| _mm_subs_epu16(a, b),
    min_16: |a, b| _mm_sub_epi16(a, _mm_subs_epu16(a, b)),
    eq_16: |a, b| _mm_cmpeq_epi16(a, b),
    add_32: |a, b| _mm_add_epi32(a, b),
    sub_32: |a, b| _mm_sub_epi32(a, b),
    min_32: |a, b| _mm_xor_si128(a, _mm_and_si128(_mm_xor_si128(a, b), _mm_cmpgt_epi32(a, b))),
    eq_32: |a, b| _mm_cmpeq_epi32(a, b),
    min_unsigned_32: |a, b| {
        let top = _mm_set1_epi32(i32::MIN);
        let is_more = _mm_cmpgt_epi32(_mm_xor_si128(a, top), _mm_xor_si128(b, top));
        _mm_xor_si128(a, _mm_and_si128(_mm_xor_si128(a, b), is_more))
    },
    pack_16: |a, b| _mm_packus_epi16(a, b),
    pack_32: |a, b| {
        let (a, b) = (_mm_slli_epi32::<16>(a), _mm_slli_epi32::<16>(b));
        _mm_packs_epi32(_mm_srai_epi32::<16>(a), _mm_srai_epi32::<16>(b))
    },
    mul_16: |a, b| _mm_mullo_epi16(a, b),
    mul_32: |a, b| {
        let odd = _mm_mul_epu32(_mm_srli_epi64::<32>(a), _mm_srli_epi64::<32>(b));
        let even = _mm_and_si128(_mm_mul_epu32(a, b), _mm_set1_epi64x(u32::MAX.into()));
        _mm_or_si128(even, _mm_slli_epi64::<32>(odd))
    },
    mul_64: |a, b| cast(_mm_mul_pd(cast(a), cast(b))),
    add_64: |a, b| cast(_mm_add_pd(cast(a), cast(b))),
    min_64: |a, b| cast(_mm_min_pd(cast(a), cast(b))),
    eq_64: |a, b| cast(_mm_cmpeq_pd(cast(a), cast(b))),
    zip_low_8: |a, b| _mm_unpacklo_epi8(a, b),
    zip_low_16: |a, b| _mm_unpacklo_epi16(a, b),
    zip_low_32: |a, b| _mm_unpacklo_epi32(a, b),
    zip_low_64: |a, b| _mm_unpacklo_epi64(a, b),
    zip_high_8: |a, b| _mm_unpackhi_epi8(a, b),
    zip_high_16: |a, b| _mm_unpackhi_epi16(a, b),
    zip_high_32: |a, b| _mm_unpackhi_epi32(a, b),
    zip_high_64: |a, b| _mm_unpackhi_epi64(a, b),
}

#[inline(always)]
fn slide<const DROPPED: i32, const KEPT: i32>(a: Register, next: Register) -> Register {
    // SAFETY: every x86-64 processor has SSE2.
    unsafe { _mm_or_si128(_mm_srli_si128::<DROPPED>(a), _mm_slli_si128::<KEPT>(next)) }
}

#[inline(always)]
fn shl_32(a: Register, bits: u32) -> Register {
    // SAFETY: every x86-64 processor has SSE2.
    unsafe { _mm_sll_epi32(a, _mm_cvtsi32_si128(bits.cast_signed())) }
}

#[inline(always)]
fn shr_32(a: Register, bits: u32) -> Register {
    // SAFETY: every x86-64 processor has SSE2.
    unsafe { _mm_srl_epi32(a, _mm_cvtsi32_si128(bits.cast_signed())) }
}

#[inline(always)]
fn is_zero(a: Register) -> bool {
    // SAFETY: every x86-64 processor has SSE2.
    unsafe { _mm_movemask_epi8(_mm_cmpeq_epi8(a, _mm_setzero_si128())) == 0xffff }
}
