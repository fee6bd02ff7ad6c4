//! The types in which a vector holds distances.

use std::ops::IndexMut;

use bytemuck::Pod;
use gridwave_grid::UNREACHED;

use super::Vector;
use crate::base::Distance;

/// A distance less some *base*. The narrower the lane, the more cells a vector holds, and the
/// shorter the range of distances. Real distances need no base, and ignore it.
pub(crate) trait Lane: Pod + PartialOrd {
    type Distance: Distance;
    /// As many vectors as hold 32 lanes.
    type Vectors<V: Vector>: Pod + IndexMut<usize, Output = V>;

    /// The value of a cell that is not reached, and the cost of a step that is not legal.
    const FULL: Self;

    fn vectors<V: Vector>(nth: impl Fn(usize) -> V) -> Self::Vectors<V>;
    fn nth<V: Vector>(vectors: &Self::Vectors<V>, place: usize) -> V;
    fn fold<V: Vector>(vectors: Self::Vectors<V>, combine: impl Fn(V, V) -> V) -> V;

    /// A distance below the base becomes 0, and one out of range [`FULL`](Self::FULL).
    fn narrow(distance: Self::Distance, base: u32) -> Self;
    /// The distance, unless the lane is `cap` or more.
    fn widen(self, base: u32, cap: Self) -> Self::Distance;
    /// XORs the lane with a full one.
    fn flipped(self) -> Self;
    /// Copies of the lane that fill a word.
    fn repeated(self) -> u64;

    /// A sum that is out of range is at least [`FULL`](Self::FULL).
    fn add<V: Vector>(a: V, b: V) -> V;
    /// A difference that would be negative is 0.
    fn sub<V: Vector>(a: V, b: V) -> V;
    fn min<V: Vector>(a: V, b: V) -> V;
    fn equal<V: Vector>(a: V, b: V) -> V;
    fn zip<V: Vector>(a: V, b: V) -> [V; 2];
    /// The last lane of each half of `before`, and then all but the last of `own`.
    fn shift_up<V: Vector>(before: V, own: V) -> V;
    /// All but the first lane of each half of `own`, and then the first of `after`.
    fn shift_down<V: Vector>(own: V, after: V) -> V;
}

/// Implements the methods that only name a vector's operations.
macro_rules! operations {
    ($bytes:literal, [$($later:literal)*], $add:ident, $min:ident, $eq:ident, $zip_low:ident, $zip_high:ident) => {
        type Vectors<V: Vector> = [V; $bytes];

        #[inline(always)]
        fn vectors<V: Vector>(nth: impl Fn(usize) -> V) -> [V; $bytes] {
            [nth(0), $(nth($later)),*]
        }

        #[inline(always)]
        fn nth<V: Vector>(vectors: &[V; $bytes], place: usize) -> V {
            vectors[place]
        }

        #[inline(always)]
        #[allow(unused_variables, clippy::let_and_return)]
        fn fold<V: Vector>(vectors: [V; $bytes], combine: impl Fn(V, V) -> V) -> V {
            let all = vectors[0];
            $(let all = combine(all, vectors[$later]);)*
            all
        }

        #[inline(always)]
        fn add<V: Vector>(a: V, b: V) -> V {
            a.$add(b)
        }

        #[inline(always)]
        fn min<V: Vector>(a: V, b: V) -> V {
            a.$min(b)
        }

        #[inline(always)]
        fn equal<V: Vector>(a: V, b: V) -> V {
            a.$eq(b)
        }

        #[inline(always)]
        fn zip<V: Vector>(a: V, b: V) -> [V; 2] {
            [a.$zip_low(b), a.$zip_high(b)]
        }

        #[inline(always)]
        fn shift_up<V: Vector>(before: V, own: V) -> V {
            before.slide::<{ 16 - $bytes }, $bytes>(own)
        }

        #[inline(always)]
        fn shift_down<V: Vector>(own: V, after: V) -> V {
            own.slide::<$bytes, { 16 - $bytes }>(after)
        }
    };
}

/// Implements the methods that all lanes of whole numbers share.
macro_rules! whole {
    (|$a:ident, $b:ident| $sub:expr) => {
        type Distance = u32;

        #[inline(always)]
        fn narrow(distance: u32, base: u32) -> Self {
            let lane = Ord::min(distance.saturating_sub(base), Self::FULL.into());
            if distance == UNREACHED { Self::FULL } else { lane as Self }
        }

        #[inline(always)]
        fn widen(self, base: u32, cap: Self) -> u32 {
            // A signed comparison is the one that every back end has.
            let is_full = self as i32 >= cap as i32;
            base.wrapping_add(self.into()) | u32::from(is_full).wrapping_neg()
        }

        #[inline(always)]
        fn flipped(self) -> Self {
            self ^ Self::FULL
        }

        #[inline(always)]
        fn repeated(self) -> u64 {
            u64::from(self) * (u64::MAX / u64::from(Self::MAX))
        }

        #[inline(always)]
        fn sub<V: Vector>($a: V, $b: V) -> V {
            $sub
        }
    };
}

impl Lane for u8 {
    const FULL: Self = Self::MAX;

    operations!(1, [], add_8, min_8, eq_8, zip_low_8, zip_high_8);
    whole!(|a, b| a.sub_8(b));
}

impl Lane for u16 {
    const FULL: Self = Self::MAX;

    operations!(2, [1], add_16, min_16, eq_16, zip_low_16, zip_high_16);
    whole!(|a, b| a.sub_16(b));
}

impl Lane for u32 {
    /// No back end has a saturating sum of this width, so this leaves room for a plain one.
    const FULL: Self = Self::MAX >> 2;

    operations!(4, [1 2 3], add_32, min_32, eq_32, zip_low_32, zip_high_32);
    whole!(|a, b| a.sub_32(a.min_32(b)));
}

impl Lane for f64 {
    type Distance = Self;

    const FULL: Self = Self::INFINITY;

    operations!(8, [1 2 3 4 5 6 7], add_64, min_64, eq_64, zip_low_64, zip_high_64);

    #[inline(always)]
    fn narrow(distance: Self, _: u32) -> Self {
        distance
    }

    #[inline(always)]
    fn widen(self, _: u32, cap: Self) -> Self {
        if self < cap { self } else { Self::INFINITY }
    }

    #[inline(always)]
    fn flipped(self) -> Self {
        Self::from_bits(self.to_bits() ^ Self::FULL.to_bits())
    }

    #[inline(always)]
    fn repeated(self) -> u64 {
        self.to_bits()
    }

    #[inline(always)]
    fn sub<V: Vector>(_: V, _: V) -> V {
        unreachable!("real distances have no base to change")
    }
}
