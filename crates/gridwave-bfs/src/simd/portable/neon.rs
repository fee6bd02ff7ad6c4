//! The registers of 64-bit ARM processors.

use std::arch::aarch64::*;

use bytemuck::must_cast as cast;

use super::Portable;
use crate::simd::{Half, Vector};

pub(super) type Register = uint8x16_t;

portable! {
    and: |a, b| vandq_u8(a, b),
    or: |a, b| vorrq_u8(a, b),
    xor: |a, b| veorq_u8(a, b),
    and_not: |a, b| vbicq_u8(a, b),
    add_8: |a, b| vqaddq_u8(a, b),
    wrapping_add_8: |a, b| vaddq_u8(a, b),
    sub_8: |a, b| vqsubq_u8(a, b),
    min_8: |a, b| vminq_u8(a, b),
    eq_8: |a, b| vceqq_u8(a, b),
    add_16: |a, b| cast(vqaddq_u16(cast(a), cast(b))),
    sub_16: |a, b| cast(vqsubq_u16(cast(a), cast(b))),
    min_16: |a, b| cast(vminq_u16(cast(a), cast(b))),
    eq_16: |a, b| cast(vceqq_u16(cast(a), cast(b))),
    add_32: |a, b| cast(vaddq_s32(cast(a), cast(b))),
    sub_32: |a, b| cast(vsubq_s32(cast(a), cast(b))),
    min_32: |a, b| cast(vminq_s32(cast(a), cast(b))),
    eq_32: |a, b| cast(vceqq_s32(cast(a), cast(b))),
    min_unsigned_32: |a, b| cast(vminq_u32(cast(a), cast(b))),
    pack_16: |a, b| vuzp1q_u8(a, b),
    pack_32: |a, b| cast(vuzp1q_u16(cast(a), cast(b))),
    mul_16: |a, b| cast(vmulq_u16(cast(a), cast(b))),
    mul_32: |a, b| cast(vmulq_u32(cast(a), cast(b))),
    mul_64: |a, b| cast(vmulq_f64(cast(a), cast(b))),
    add_64: |a, b| cast(vaddq_f64(cast(a), cast(b))),
    min_64: |a, b| cast(vminq_f64(cast(a), cast(b))),
    eq_64: |a, b| cast(vceqq_u64(cast(a), cast(b))),
    zip_low_8: |a, b| vzip1q_u8(a, b),
    zip_low_16: |a, b| cast(vzip1q_u16(cast(a), cast(b))),
    zip_low_32: |a, b| cast(vzip1q_u32(cast(a), cast(b))),
    zip_low_64: |a, b| cast(vzip1q_u64(cast(a), cast(b))),
    zip_high_8: |a, b| vzip2q_u8(a, b),
    zip_high_16: |a, b| cast(vzip2q_u16(cast(a), cast(b))),
    zip_high_32: |a, b| cast(vzip2q_u32(cast(a), cast(b))),
    zip_high_64: |a, b| cast(vzip2q_u64(cast(a), cast(b))),
}

#[inline(always)]
fn slide<const DROPPED: i32, const KEPT: i32>(a: Register, next: Register) -> Register {
    // SAFETY: this file is compiled only for targets with NEON.
    unsafe { vextq_u8::<DROPPED>(a, next) }
}

#[inline(always)]
fn shl_32(a: Register, bits: u32) -> Register {
    // SAFETY: this file is compiled only for targets with NEON.
    cast(unsafe { vshlq_u32(cast(a), vdupq_n_s32(bits.cast_signed())) })
}

#[inline(always)]
fn shr_32(a: Register, bits: u32) -> Register {
    // SAFETY: this file is compiled only for targets with NEON.
    cast(unsafe { vshlq_u32(cast(a), vdupq_n_s32(-bits.cast_signed())) })
}

#[inline(always)]
fn is_zero(a: Register) -> bool {
    // SAFETY: this file is compiled only for targets with NEON.
    unsafe { vmaxvq_u32(cast(a)) == 0 }
}
