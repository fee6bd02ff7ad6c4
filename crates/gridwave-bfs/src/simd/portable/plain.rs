//! Plain bytes, for a target that has no vectors of its own.

use bytemuck::{Pod, cast_slice, cast_slice_mut, must_cast as cast};

use super::Portable;
use crate::simd::{Half, Vector};

pub(super) type Register = [u64; 2];

portable! {
    and: |a, b| lanes(a, b, |a: u64, b| a & b),
    or: |a, b| lanes(a, b, |a: u64, b| a | b),
    xor: |a, b| lanes(a, b, |a: u64, b| a ^ b),
    and_not: |a, b| lanes(a, b, |a: u64, b| a & !b),
    add_8: |a, b| lanes(a, b, u8::saturating_add),
    wrapping_add_8: |a, b| lanes(a, b, u8::wrapping_add),
    sub_8: |a, b| lanes(a, b, u8::saturating_sub),
    min_8: |a, b| lanes(a, b, u8::min),
    eq_8: |a, b| lanes(a, b, |a: i8, b| -i8::from(a == b)),
    add_16: |a, b| lanes(a, b, u16::saturating_add),
    sub_16: |a, b| lanes(a, b, u16::saturating_sub),
    min_16: |a, b| lanes(a, b, u16::min),
    eq_16: |a, b| lanes(a, b, |a: i16, b| -i16::from(a == b)),
    add_32: |a, b| lanes(a, b, i32::wrapping_add),
    sub_32: |a, b| lanes(a, b, i32::wrapping_sub),
    min_32: |a, b| lanes(a, b, i32::min),
    eq_32: |a, b| lanes(a, b, |a: i32, b| -i32::from(a == b)),
    min_unsigned_32: |a, b| lanes(a, b, u32::min),
    pack_16: |a, b| cast(cast::<_, [u16; 16]>([a, b]).map(|lane| lane as u8)),
    pack_32: |a, b| cast(cast::<_, [u32; 8]>([a, b]).map(|lane| lane as u16)),
    mul_16: |a, b| lanes(a, b, u16::wrapping_mul),
    mul_32: |a, b| lanes(a, b, u32::wrapping_mul),
    mul_64: |a, b| lanes(a, b, |a: f64, b| a * b),
    add_64: |a, b| lanes(a, b, |a: f64, b| a + b),
    min_64: |a, b| lanes(a, b, f64::min),
    eq_64: |a, b| lanes(a, b, |a: i64, b| -i64::from(a == b)),
    zip_low_8: |a, b| zip::<u8>(a[0], b[0]),
    zip_low_16: |a, b| zip::<u16>(a[0], b[0]),
    zip_low_32: |a, b| zip::<u32>(a[0], b[0]),
    zip_low_64: |a, b| [a[0], b[0]],
    zip_high_8: |a, b| zip::<u8>(a[1], b[1]),
    zip_high_16: |a, b| zip::<u16>(a[1], b[1]),
    zip_high_32: |a, b| zip::<u32>(a[1], b[1]),
    zip_high_64: |a, b| [a[1], b[1]],
}

#[inline(always)]
fn lanes<T: Pod>(mut a: Register, b: Register, each: impl Fn(T, T) -> T) -> Register {
    let pairs = cast_slice_mut::<u64, T>(&mut a).iter_mut().zip(cast_slice(&b));
    pairs.for_each(|(a, &b)| *a = each(*a, b));
    a
}

#[inline(always)]
fn zip<T: Pod>(a: u64, b: u64) -> Register {
    let (both, mut zipped) = ([[a], [b]], [0; 2]);
    for (place, lane) in cast_slice_mut::<u64, T>(&mut zipped).iter_mut().enumerate() {
        *lane = cast_slice(&both[place % 2])[place / 2];
    }
    zipped
}

#[inline(always)]
fn slide<const DROPPED: i32, const KEPT: i32>(a: Register, next: Register) -> Register {
    let both: [u8; 32] = cast([a, next]);
    bytemuck::pod_read_unaligned(&both[DROPPED as usize..][..16])
}

#[inline(always)]
fn shl_32(a: Register, bits: u32) -> Register {
    lanes(a, a, |a: u32, _| a << bits)
}

#[inline(always)]
fn shr_32(a: Register, bits: u32) -> Register {
    lanes(a, a, |a: u32, _| a >> bits)
}

#[inline(always)]
fn is_zero(a: Register) -> bool {
    a == [0; 2]
}
