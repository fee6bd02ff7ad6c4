//! A vector in two registers of 128 bits, of whatever kind every processor of the target has:
//! SSE2, NEON, WebAssembly's vectors, or plain bytes.
//!
//! Each target's file gives the type `Register`, the functions `slide`, `shl_32`, `shr_32` and
//! `is_zero`, and a table of the other operations.

/// Implements [`Vector`] from a table of operations on the registers `a` and `b`.
macro_rules! portable {
    ($($name:ident: |$a:ident, $b:ident| $body:expr,)*) => {
        impl Vector for Portable {
            $(
                #[inline(always)]
                #[allow(unused_unsafe, clippy::macro_metavars_in_unsafe)]
                fn $name(self, other: Self) -> Self {
                    #[inline(always)]
                    fn each($a: Register, $b: Register) -> Register {
                        // SAFETY: every processor of the target has the instructions.
                        unsafe { $body }
                    }
                    Self(each(self.0, other.0), each(self.1, other.1))
                }
            )*

            #[inline(always)]
            fn splat(word: u64) -> Self {
                cast([word; 4])
            }

            #[inline(always)]
            fn from_halves(low: &Half, high: &Half) -> Self {
                Self(cast(*low), cast(*high))
            }

            #[inline(always)]
            fn half<const HALF: usize>(self) -> Half {
                cast(if HALF == 0 { self.0 } else { self.1 })
            }

            #[inline(always)]
            fn join<const OWN: usize, const OTHER: usize>(self, other: Self) -> Self {
                let own = if OWN == 0 { self.0 } else { self.1 };
                Self(own, if OTHER == 0 { other.0 } else { other.1 })
            }

            #[inline(always)]
            fn slide<const DROPPED: i32, const KEPT: i32>(self, next: Self) -> Self {
                Self(slide::<DROPPED, KEPT>(self.0, next.0), slide::<DROPPED, KEPT>(self.1, next.1))
            }

            #[inline(always)]
            fn shl_32(self, bits: u32) -> Self {
                Self(shl_32(self.0, bits), shl_32(self.1, bits))
            }

            #[inline(always)]
            fn shr_32(self, bits: u32) -> Self {
                Self(shr_32(self.0, bits), shr_32(self.1, bits))
            }

            #[inline(always)]
            fn is_zero(self) -> bool {
                is_zero(self.or(Self(self.1, self.0)).0)
            }
        }
    };
}

#[cfg_attr(target_arch = "x86_64", path = "sse2.rs")]
#[cfg_attr(all(target_arch = "aarch64", target_feature = "neon"), path = "neon.rs")]
#[cfg_attr(all(target_arch = "wasm32", target_feature = "simd128"), path = "wasm.rs")]
#[cfg_attr(
    not(any(
        target_arch = "x86_64",
        all(target_arch = "aarch64", target_feature = "neon"),
        all(target_arch = "wasm32", target_feature = "simd128"),
    )),
    path = "plain.rs"
)]
mod target;

use bytemuck::{Pod, Zeroable};

use super::Task;

/// Like the other back end, it is compiled once for a task, however many callers that has.
#[inline(never)]
pub(super) fn run<T: Task>(task: T) -> T::Output {
    task.run::<Portable>()
}

#[derive(Clone, Copy)]
#[repr(C)]
struct Portable(target::Register, target::Register);

// SAFETY: on every target it is 32 bytes, of which any values are valid.
unsafe impl Zeroable for Portable {}
// SAFETY: as above.
unsafe impl Pod for Portable {}
