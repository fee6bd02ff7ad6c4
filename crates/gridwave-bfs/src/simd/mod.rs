//! A 32x32 block of bits in vector registers, and the choice of back end at run time.
//!
//! Kernels are written once, over [`Window`]. A back end's type is named only in [`Backend::run`],
//! behind the check that the processor has its instructions; that is what makes its methods safe.
//! Everything between there and the intrinsics is `#[inline(always)]`, so that it is compiled
//! with those instructions too.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
pub(crate) mod lanes;
mod native;
mod paint;
mod portable;
mod prefetch;
mod quarter;
pub(crate) mod runs;

use std::ops::{BitAnd, BitOr, BitXor};

pub(crate) use self::paint::{PLANES, Patch};
pub(crate) use self::prefetch::prefetch;
pub(crate) use self::quarter::{HalfRows, Quarter, Quartered};

/// A tile's side.
pub(crate) const TILE: usize = 24;
/// How far a window reaches past its tile.
pub(crate) const HALO: usize = 4;
/// A window's side.
pub(crate) const WINDOW: usize = TILE + 2 * HALO;

/// A window in memory: one word a row, with the leftmost cell in the lowest bit.
pub(crate) type Rows = [u32; WINDOW];

/// [`Rows`] on cache lines of their own.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(crate) struct Plane(pub(crate) Rows);

impl Plane {
    #[inline(always)]
    pub(crate) fn flip<B: Block>(&mut self, cells: B) {
        (B::load(&self.0) ^ cells).store(&mut self.0);
    }

    /// The cells, which are cleared.
    #[inline(always)]
    pub(crate) fn take<B: Block>(&mut self) -> B {
        let cells = B::load(&self.0);
        B::splat(0).store(&mut self.0);
        cells
    }
}

/// A block of cells, one bit each. In a shift, zeros come in.
pub(crate) trait Bits:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    /// Whether it is only searched from dark cells, so that a cell's colour tells if its level is odd.
    const IS_CHEQUERED: bool = false;

    /// One word in the even rows, and another in the odd ones.
    fn stripes(even: u32, odd: u32) -> Self;
    /// Moves every bit `cols` cells to the right.
    fn right(self, cols: u32) -> Self;
    fn left(self, cols: u32) -> Self;
    fn down(self) -> Self;
    fn up(self) -> Self;
    fn is_empty(self) -> bool;

    /// The same word in every row.
    #[inline(always)]
    fn splat(row: u32) -> Self {
        Self::stripes(row, row)
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        self & (other ^ Self::splat(!0))
    }
}

/// 32x32 cells, in any order.
pub(crate) trait Block: Bits {
    fn load(rows: &Rows) -> Self;
    fn store(self, rows: &mut Rows);
}

/// 32x32 cells, row by row.
pub(crate) trait Window: Block {
    type Quarter: Quarter;
    /// The same back end's lines of distances.
    type Whole: lanes::Lanes<u32>;
    type Real: lanes::Lanes<f64>;

    /// About how many cells a queue works through in the time of one visit of the wave.
    const VISIT_COST: usize;

    /// Stores the tile's rows, and leaves those of the halo as they are.
    fn store_tile(self, rows: &mut Rows);
    /// A bit for each row that holds a cell.
    fn occupied_rows(self) -> u32;
    /// Adds each row to the same row of `other`, as numbers.
    fn plus(self, other: Self) -> Self;
    /// Moves down a row; the last row of `above` comes in.
    fn down_from(self, above: Self) -> Self;
    /// Moves up a row; the first row of `below` comes in.
    fn up_from(self, below: Self) -> Self;
    /// Moves down by 1, 2, 4, 8 or 16 rows.
    fn down_by<const ROWS: usize>(self) -> Self;
    fn up_by<const ROWS: usize>(self) -> Self;

    /// Turns bit planes into distances: see [`Patch`].
    fn paint<const COLS: usize>(planes: &[Self; PLANES], cells: Self, patch: Patch<'_>);

    #[inline(always)]
    fn rows(self) -> Rows {
        let mut rows = [0; WINDOW];
        self.store(&mut rows);
        rows
    }
}

/// Work that can run on any back end.
pub(crate) trait Task {
    type Output;

    /// Implementations must be `#[inline(always)]`.
    fn run<W: Window>(self) -> Self::Output;
}

/// A set of vector instructions that this processor has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "_force"), allow(unreachable_pub))]
pub struct Backend(Level);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Level {
    #[cfg(target_arch = "x86_64")]
    Avx512,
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
            (Level::Avx512, avx512::is_available()),
            #[cfg(target_arch = "x86_64")]
            (Level::Avx2, avx2::is_available()),
            (Level::Portable, true),
        ];
        levels.into_iter().filter_map(|(level, is_available)| is_available.then_some(Self(level)))
    }

    /// A name for reports.
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => "AVX-512",
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => "AVX2",
            Level::Portable => "portable",
        }
    }

    /// Whether a window takes so few vectors that a chequer's saving would not pay for weaving
    /// every plane of a distance map.
    #[inline]
    pub(crate) fn is_wide(self) -> bool {
        #[cfg(target_arch = "x86_64")]
        return self.0 == Level::Avx512;
        #[cfg(not(target_arch = "x86_64"))]
        false
    }

    /// About how many hops the buckets take in the time of one pass of the sweep.
    #[inline]
    pub(crate) fn pass_cost(self) -> usize {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => 56,
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => 72,
            Level::Portable => 280,
        }
    }

    #[inline]
    pub(crate) fn run<T: Task>(self, task: T) -> T::Output {
        match self.0 {
            // SAFETY: a `Backend` comes only from `available`, which checked the processor.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { avx512::run(task) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { avx2::run(task) },
            Level::Portable => portable::run(task),
        }
    }
}

impl Default for Backend {
    #[inline]
    fn default() -> Self {
        Self::available().next().unwrap_or(Self(Level::Portable))
    }
}

/// Implements `&`, `|` and `^` part by part, with the `each` macro of the caller. Parts with no
/// operators of their own name a function for each.
macro_rules! bit_operators {
    (impl $generics:tt $bits:ty) => {
        bit_operators!(impl $generics $bits, std::ops::BitAnd::bitand, std::ops::BitOr::bitor, std::ops::BitXor::bitxor);
    };
    (impl $generics:tt $bits:ty, $and:expr, $or:expr, $xor:expr) => {
        bit_operators!(@ $generics $bits, BitAnd, bitand, $and);
        bit_operators!(@ $generics $bits, BitOr, bitor, $or);
        bit_operators!(@ $generics $bits, BitXor, bitxor, $xor);
    };
    (@ [$($generics:tt)*] $bits:ty, $operator:ident, $method:ident, $apply:expr) => {
        impl<$($generics)*> std::ops::$operator for $bits {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                each!(i => $apply(self.0[i], other.0[i]))
            }
        }
    };
}
pub(crate) use bit_operators;
