//! One small trait over vectors, its back ends, and the choice among them at run time.
//!
//! Kernels are written once, over [`Vector`]. A back end's type is named only in [`Backend::run`],
//! behind the check that the processor has its instructions; that is what makes its methods safe.
//! Everything between there and the intrinsics is `#[inline(always)]`, so that it is compiled
//! with those instructions too.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
mod lane;
mod lines;
mod portable;
mod prefetch;
pub(crate) mod runs;
mod window;

use bytemuck::{Pod, Zeroable};

pub(crate) use self::lane::Lane;
pub(crate) use self::lines::{Lines, Square, transpose, unrolled};
pub(crate) use self::prefetch::prefetch;
pub(crate) use self::window::{Plane, Rows, WINDOW, Window};

/// Half of a [`Vector`].
pub(crate) type Half = [u8; 16];

/// A [`Vector`] in memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(32))]
pub(crate) struct Bytes(pub(crate) [Half; 2]);

// SAFETY: it is 32 bytes with no padding, of which any values are valid.
unsafe impl Zeroable for Bytes {}
// SAFETY: as above.
unsafe impl Pod for Bytes {}

/// Declares operations on two vectors.
macro_rules! operations {
    ($($name:ident),*) => {$(
        fn $name(self, other: Self) -> Self;
    )*};
}

/// Two halves of 128 bits: one AVX2 register, or two of any other back end. Only
/// [`join`](Self::join) moves anything from one half to the other, so the rest is cheap everywhere.
///
/// The number in a name is the width of a lane. A comparison sets all bits of a lane, or none.
pub(crate) trait Vector: Pod {
    operations!(and, or, xor, and_not);
    // These lanes are unsigned, and saturate.
    operations!(add_8, sub_8, min_8, eq_8, add_16, sub_16, min_16, eq_16);
    // These lanes are signed, and wrap round.
    operations!(add_32, sub_32, mul_32, min_32, eq_32);
    // These wrap round.
    operations!(wrapping_add_8, mul_16);
    // This one is unsigned, and so slower on SSE2.
    operations!(min_unsigned_32);
    // These halve the width of the lanes of both vectors, whose values must fit.
    operations!(pack_16, pack_32);
    // These lanes are real numbers, but never NaN.
    operations!(add_64, mul_64, min_64, eq_64);
    // These take lanes from both vectors in turn, out of the first or last 8 bytes of each half.
    operations!(zip_low_8, zip_low_16, zip_low_32, zip_low_64);
    operations!(zip_high_8, zip_high_16, zip_high_32, zip_high_64);

    fn splat(word: u64) -> Self;
    fn from_halves(low: &Half, high: &Half) -> Self;
    fn half<const HALF: usize>(self) -> Half;
    /// Half `OWN` of this vector, and then half `OTHER` of the other.
    fn join<const OWN: usize, const OTHER: usize>(self, other: Self) -> Self;
    /// Drops `DROPPED` bytes from the start of each half, and fills it up from `next`. `KEPT` is
    /// the rest of the 16.
    fn slide<const DROPPED: i32, const KEPT: i32>(self, next: Self) -> Self;
    fn shl_32(self, bits: u32) -> Self;
    fn shr_32(self, bits: u32) -> Self;
    fn is_zero(self) -> bool;

    #[inline(always)]
    fn load(bytes: &Bytes) -> Self {
        bytemuck::must_cast(*bytes)
    }

    /// Widens each byte to 32 bits, in order.
    #[inline(always)]
    fn widen(bytes: &Half) -> [Self; 2] {
        let (bytes, zero) = (Self::from_halves(bytes, bytes), Self::zeroed());
        let pairs = bytes.zip_low_8(zero).join::<0, 1>(bytes.zip_high_8(zero));
        let (low, high) = (pairs.zip_low_16(zero), pairs.zip_high_16(zero));
        [low.join::<0, 0>(high), low.join::<1, 1>(high)]
    }
}

/// Work that can run on any back end.
pub(crate) trait Task {
    type Output;

    /// Implementations must be `#[inline(always)]`.
    fn run<V: Vector>(self) -> Self::Output;
}

/// A set of vector instructions that this processor has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "_force"), allow(unreachable_pub))]
pub struct Backend(Instructions);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Instructions {
    #[cfg(target_arch = "x86_64")]
    Avx2,
    Portable,
}

#[cfg_attr(not(feature = "_force"), allow(dead_code, unreachable_pub))]
impl Backend {
    /// The back ends that can run here, the fastest first.
    #[inline]
    pub fn available() -> impl Iterator<Item = Self> {
        let levels = [
            #[cfg(target_arch = "x86_64")]
            (Instructions::Avx2, avx2::is_available()),
            (Instructions::Portable, true),
        ];
        levels.into_iter().filter_map(|(level, is_available)| is_available.then_some(Self(level)))
    }

    /// A name for reports.
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => "AVX2",
            Instructions::Portable => "portable",
        }
    }

    /// The registers that one vector takes.
    #[inline]
    pub(crate) fn registers(self) -> u32 {
        if self.0 == Instructions::Portable { 2 } else { 1 }
    }

    #[inline]
    pub(crate) fn run<T: Task>(self, task: T) -> T::Output {
        match self.0 {
            // SAFETY: a `Backend` comes only from `available`, which checked the processor.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => unsafe { avx2::run(task) },
            Instructions::Portable => portable::run(task),
        }
    }
}

impl Default for Backend {
    #[inline]
    fn default() -> Self {
        Self::available().next().unwrap_or(Self(Instructions::Portable))
    }
}
