//! 128 bits in whatever every processor of the target has: SSE2, NEON, WebAssembly's vectors, or
//! plain words. The wave needs only eight operations, and a crate that offers them all would take
//! longer to compile than the wave does.

use std::mem::transmute;

/// Defines `Native` and its operations. Each is a function of the vectors `a` and `b`, or of `a`
/// and a count `n`.
macro_rules! native {
    ($vector:ty, $($name:ident: |$a:ident, $b:ident| $body:expr,)*) => {
        #[derive(Clone, Copy)]
        #[repr(transparent)]
        pub(super) struct Native($vector);

        impl Native {$(
            native!(@ $name, $a, $b, $b, $body);
        )*}
    };
    (@ $name:ident, $a:ident, n, $n:ident, $body:expr) => {
        #[inline(always)]
        #[allow(unused_unsafe)]
        pub(super) fn $name(self, $n: u32) -> Self {
            let Self($a) = self;
            // SAFETY: every processor of the target has the instruction.
            Self(unsafe { $body })
        }
    };
    (@ $name:ident, $a:ident, b, $b:ident, $body:expr) => {
        #[inline(always)]
        #[allow(unused_unsafe)]
        pub(super) fn $name(self, Self($b): Self) -> Self {
            let Self($a) = self;
            // SAFETY: every processor of the target has the instruction.
            Self(unsafe { $body })
        }
    };
}

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;
#[cfg(target_arch = "x86_64")]
native! {
    __m128i,
    and: |a, b| _mm_and_si128(a, b),
    or: |a, b| _mm_or_si128(a, b),
    xor: |a, b| _mm_xor_si128(a, b),
    add_32: |a, b| _mm_add_epi32(a, b),
    shl_32: |a, n| _mm_sll_epi32(a, _mm_cvtsi32_si128(n as i32)),
    shr_32: |a, n| _mm_srl_epi32(a, _mm_cvtsi32_si128(n as i32)),
    shl_16: |a, n| _mm_sll_epi16(a, _mm_cvtsi32_si128(n as i32)),
    shr_16: |a, n| _mm_srl_epi16(a, _mm_cvtsi32_si128(n as i32)),
}

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
use std::arch::aarch64::*;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
native! {
    uint32x4_t,
    and: |a, b| vandq_u32(a, b),
    or: |a, b| vorrq_u32(a, b),
    xor: |a, b| veorq_u32(a, b),
    add_32: |a, b| vaddq_u32(a, b),
    shl_32: |a, n| vshlq_u32(a, vdupq_n_s32(n as i32)),
    shr_32: |a, n| vshlq_u32(a, vdupq_n_s32(-(n as i32))),
    shl_16: |a, n| vreinterpretq_u32_u16(vshlq_u16(vreinterpretq_u16_u32(a), vdupq_n_s16(n as i16))),
    shr_16: |a, n| vreinterpretq_u32_u16(vshlq_u16(vreinterpretq_u16_u32(a), vdupq_n_s16(-(n as i16)))),
}

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
use std::arch::wasm32::*;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
native! {
    v128,
    and: |a, b| v128_and(a, b),
    or: |a, b| v128_or(a, b),
    xor: |a, b| v128_xor(a, b),
    add_32: |a, b| u32x4_add(a, b),
    shl_32: |a, n| u32x4_shl(a, n),
    shr_32: |a, n| u32x4_shr(a, n),
    shl_16: |a, n| u16x8_shl(a, n),
    shr_16: |a, n| u16x8_shr(a, n),
}

#[cfg(not(any(
    target_arch = "x86_64",
    all(target_arch = "aarch64", target_feature = "neon"),
    all(target_arch = "wasm32", target_feature = "simd128"),
)))]
native! {
    [u32; 4],
    and: |a, b| std::array::from_fn(|i| a[i] & b[i]),
    or: |a, b| std::array::from_fn(|i| a[i] | b[i]),
    xor: |a, b| std::array::from_fn(|i| a[i] ^ b[i]),
    add_32: |a, b| std::array::from_fn(|i| a[i].wrapping_add(b[i])),
    shl_32: |a, n| a.map(|word| word << n),
    shr_32: |a, n| a.map(|word| word >> n),
    shl_16: |a, n| a.map(|word| (word & (0xffff >> n) * 0x1_0001) << n),
    shr_16: |a, n| a.map(|word| word >> n & (0xffff >> n) * 0x1_0001),
}

// SAFETY: on every target it is 16 plain bytes, of which any values are valid.
unsafe impl bytemuck::Zeroable for Native {}
// SAFETY: as above.
unsafe impl bytemuck::Pod for Native {}

impl Native {
    #[inline(always)]
    pub(super) fn from_words(words: [u32; 4]) -> Self {
        // SAFETY: any 16 bytes are valid as either type.
        unsafe { transmute(words) }
    }

    #[inline(always)]
    pub(super) fn words(self) -> [u32; 4] {
        // SAFETY: any 16 bytes are valid as either type.
        unsafe { transmute(self) }
    }

    #[inline(always)]
    pub(super) fn from_half_words(halves: [u16; 8]) -> Self {
        // SAFETY: any 16 bytes are valid as either type.
        unsafe { transmute(halves) }
    }

    #[inline(always)]
    pub(super) fn half_words(self) -> [u16; 8] {
        // SAFETY: any 16 bytes are valid as either type.
        unsafe { transmute(self) }
    }

    #[inline(always)]
    pub(super) fn is_zero(self) -> bool {
        bytemuck::must_cast::<_, u128>(self) == 0
    }
}
