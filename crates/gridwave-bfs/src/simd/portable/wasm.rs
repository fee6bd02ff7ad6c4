//! The vectors of WebAssembly.

use std::arch::wasm32::*;

use bytemuck::must_cast as cast;

use super::Portable;
use crate::simd::{Half, Vector};

pub(super) type Register = v128;

portable! {
    and: |a, b| v128_and(a, b),
    or: |a, b| v128_or(a, b),
    xor: |a, b| v128_xor(a, b),
    and_not: |a, b| v128_andnot(a, b),
    add_8: |a, b| u8x16_add_sat(a, b),
    wrapping_add_8: |a, b| u8x16_add(a, b),
    sub_8: |a, b| u8x16_sub_sat(a, b),
    min_8: |a, b| u8x16_min(a, b),
    eq_8: |a, b| u8x16_eq(a, b),
    add_16: |a, b| u16x8_add_sat(a, b),
    sub_16: |a, b| u16x8_sub_sat(a, b),
    min_16: |a, b| u16x8_min(a, b),
    eq_16: |a, b| u16x8_eq(a, b),
    add_32: |a, b| i32x4_add(a, b),
    sub_32: |a, b| i32x4_sub(a, b),
    min_32: |a, b| i32x4_min(a, b),
    eq_32: |a, b| i32x4_eq(a, b),
    min_unsigned_32: |a, b| u32x4_min(a, b),
    // Rust 1.95 wrongly drops an unsigned minimum that comes before a `narrow` instruction.
    pack_16: |a, b| {
        u8x16_shuffle::<0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30>(a, b)
    },
    pack_32: |a, b| u16x8_shuffle::<0, 2, 4, 6, 8, 10, 12, 14>(a, b),
    mul_16: |a, b| u16x8_mul(a, b),
    mul_32: |a, b| u32x4_mul(a, b),
    mul_64: |a, b| f64x2_mul(a, b),
    add_64: |a, b| f64x2_add(a, b),
    min_64: |a, b| f64x2_pmin(a, b),
    eq_64: |a, b| f64x2_eq(a, b),
    zip_low_8: |a, b| u8x16_shuffle::<0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23>(a, b),
    zip_low_16: |a, b| u16x8_shuffle::<0, 8, 1, 9, 2, 10, 3, 11>(a, b),
    zip_low_32: |a, b| u32x4_shuffle::<0, 4, 1, 5>(a, b),
    zip_low_64: |a, b| u64x2_shuffle::<0, 2>(a, b),
    zip_high_8: |a, b| {
        u8x16_shuffle::<8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31>(a, b)
    },
    zip_high_16: |a, b| u16x8_shuffle::<4, 12, 5, 13, 6, 14, 7, 15>(a, b),
    zip_high_32: |a, b| u32x4_shuffle::<2, 6, 3, 7>(a, b),
    zip_high_64: |a, b| u64x2_shuffle::<1, 3>(a, b),
}

#[inline(always)]
fn slide<const DROPPED: i32, const KEPT: i32>(a: Register, next: Register) -> Register {
    // A shuffle's places must be literals, so each count that is used has a line.
    macro_rules! from {
        ($($count:literal)*) => {
            match DROPPED {
                $($count => from!(@ $count; 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15),)*
                _ => unreachable!("no lane is that wide"),
            }
        };
        (@ $count:literal; $($place:literal)*) => {
            u8x16_shuffle::<$({ $count + $place }),*>(a, next)
        };
    }
    from!(1 2 4 8 12 14 15)
}

#[inline(always)]
fn shl_32(a: Register, bits: u32) -> Register {
    u32x4_shl(a, bits)
}

#[inline(always)]
fn shr_32(a: Register, bits: u32) -> Register {
    u32x4_shr(a, bits)
}

#[inline(always)]
fn is_zero(a: Register) -> bool {
    !v128_any_true(a)
}
