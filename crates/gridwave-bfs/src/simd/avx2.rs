//! A vector in one AVX2 register.

use std::arch::x86_64::*;

use bytemuck::{Pod, Zeroable, must_cast as cast};

use super::{Half, Task, Vector};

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
#[repr(transparent)]
struct Avx2(__m256i);

// SAFETY: it is 32 bytes, of which any values are valid.
unsafe impl Zeroable for Avx2 {}
// SAFETY: as above.
unsafe impl Pod for Avx2 {}

macro_rules! avx2 {
    ($intrinsics:expr) => {
        // SAFETY: only `run` names this type, and its caller has checked for the instructions.
        unsafe { $intrinsics }
    };
}

macro_rules! operations {
    ($($name:ident: $intrinsic:ident,)*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            Self(avx2!($intrinsic(self.0, other.0)))
        }
    )*};
}

impl Vector for Avx2 {
    operations! {
        and: _mm256_and_si256,
        or: _mm256_or_si256,
        xor: _mm256_xor_si256,
        add_8: _mm256_adds_epu8,
        wrapping_add_8: _mm256_add_epi8,
        sub_8: _mm256_subs_epu8,
        min_8: _mm256_min_epu8,
        eq_8: _mm256_cmpeq_epi8,
        add_16: _mm256_adds_epu16,
        sub_16: _mm256_subs_epu16,
        min_16: _mm256_min_epu16,
        eq_16: _mm256_cmpeq_epi16,
        add_32: _mm256_add_epi32,
        sub_32: _mm256_sub_epi32,
        min_32: _mm256_min_epi32,
        eq_32: _mm256_cmpeq_epi32,
        min_unsigned_32: _mm256_min_epu32,
        pack_16: _mm256_packus_epi16,
        pack_32: _mm256_packus_epi32,
        mul_16: _mm256_mullo_epi16,
        mul_32: _mm256_mullo_epi32,
        eq_64: _mm256_cmpeq_epi64,
        zip_low_8: _mm256_unpacklo_epi8,
        zip_low_16: _mm256_unpacklo_epi16,
        zip_low_32: _mm256_unpacklo_epi32,
        zip_low_64: _mm256_unpacklo_epi64,
        zip_high_8: _mm256_unpackhi_epi8,
        zip_high_16: _mm256_unpackhi_epi16,
        zip_high_32: _mm256_unpackhi_epi32,
        zip_high_64: _mm256_unpackhi_epi64,
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        Self(avx2!(_mm256_andnot_si256(other.0, self.0)))
    }

    #[inline(always)]
    fn add_64(self, other: Self) -> Self {
        cast(avx2!(_mm256_add_pd(cast(self), cast(other))))
    }

    #[inline(always)]
    fn mul_64(self, other: Self) -> Self {
        cast(avx2!(_mm256_mul_pd(cast(self), cast(other))))
    }

    #[inline(always)]
    fn min_64(self, other: Self) -> Self {
        cast(avx2!(_mm256_min_pd(cast(self), cast(other))))
    }

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self(avx2!(_mm256_set1_epi64x(word.cast_signed())))
    }

    #[inline(always)]
    fn from_halves(low: &Half, high: &Half) -> Self {
        Self(avx2!(_mm256_set_m128i(cast(*high), cast(*low))))
    }

    #[inline(always)]
    fn half<const HALF: usize>(self) -> Half {
        cast(avx2!(match HALF {
            0 => _mm256_castsi256_si128(self.0),
            _ => _mm256_extracti128_si256::<1>(self.0),
        }))
    }

    #[inline(always)]
    fn join<const OWN: usize, const OTHER: usize>(self, other: Self) -> Self {
        Self(avx2!(match (OWN, OTHER) {
            (0, 0) => _mm256_permute2x128_si256::<0x20>(self.0, other.0),
            (0, _) => _mm256_blend_epi32::<0xf0>(self.0, other.0),
            (_, 0) => _mm256_permute2x128_si256::<0x21>(self.0, other.0),
            (_, _) => _mm256_permute2x128_si256::<0x31>(self.0, other.0),
        }))
    }

    #[inline(always)]
    fn slide<const DROPPED: i32, const KEPT: i32>(self, next: Self) -> Self {
        Self(avx2!(_mm256_alignr_epi8::<DROPPED>(next.0, self.0)))
    }

    #[inline(always)]
    fn shl_32(self, bits: u32) -> Self {
        Self(avx2!(_mm256_sll_epi32(self.0, _mm_cvtsi32_si128(bits.cast_signed()))))
    }

    #[inline(always)]
    fn shr_32(self, bits: u32) -> Self {
        Self(avx2!(_mm256_srl_epi32(self.0, _mm_cvtsi32_si128(bits.cast_signed()))))
    }

    #[inline(always)]
    fn widen(bytes: &Half) -> [Self; 2] {
        let [low, high]: [i64; 2] = cast(*bytes);
        let (low, high) = avx2!((_mm_cvtsi64_si128(low), _mm_cvtsi64_si128(high)));
        avx2!([Self(_mm256_cvtepu8_epi32(low)), Self(_mm256_cvtepu8_epi32(high))])
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        avx2!(_mm256_testz_si256(self.0, self.0)) != 0
    }
}
