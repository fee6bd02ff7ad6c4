//! A square of 32x32 bits in vectors.

use std::ops::{BitAnd, BitOr, BitXor};

use bytemuck::must_cast;

use super::Vector;

/// A window's side.
pub(crate) const WINDOW: usize = 32;

/// A window in memory: one word a row, with the leftmost cell in the lowest bit.
pub(crate) type Rows = [u32; WINDOW];

/// [`Rows`] on cache lines of their own.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(crate) struct Plane(pub(crate) Rows);

/// 32x32 cells, one bit each, with 8 rows in a vector. In a shift, zeros come in.
#[derive(Clone, Copy)]
pub(crate) struct Window<V>([V; 4]);

/// Builds a window from an expression for its `i`th vector.
macro_rules! each {
    ($i:ident => $vector:expr) => {
        each!($i => $vector; 0 1 2 3)
    };
    ($i:ident => $vector:expr; $($index:literal)*) => {
        Window([$({ let $i: usize = $index; $vector }),*])
    };
}

macro_rules! operators {
    ($($operator:ident, $method:ident, $operation:ident;)*) => {$(
        impl<V: Vector> $operator for Window<V> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                each!(i => self.0[i].$operation(other.0[i]))
            }
        }
    )*};
}

operators! {
    BitAnd, bitand, and;
    BitOr, bitor, or;
    BitXor, bitxor, xor;
}

impl<V: Vector> Window<V> {
    #[inline(always)]
    pub(crate) fn load(rows: &Rows) -> Self {
        Self(must_cast(*rows))
    }

    #[inline(always)]
    pub(crate) fn rows(self) -> Rows {
        must_cast(self.0)
    }

    /// One word in the even rows, and another in the odd ones.
    #[inline(always)]
    pub(crate) fn stripes(even: u32, odd: u32) -> Self {
        Self([V::splat(must_cast([even, odd])); 4])
    }

    #[inline(always)]
    pub(crate) fn splat(row: u32) -> Self {
        Self::stripes(row, row)
    }

    #[inline(always)]
    pub(crate) fn and_not(self, other: Self) -> Self {
        each!(i => self.0[i].and_not(other.0[i]))
    }

    /// Adds each row to the same row of `other`, as numbers.
    #[inline(always)]
    pub(crate) fn plus(self, other: Self) -> Self {
        each!(i => self.0[i].add_32(other.0[i]))
    }

    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        let [a, b, c, d] = self.0;
        a.or(b).or(c.or(d)).is_zero()
    }

    /// The OR of the first four rows, of all rows, and of the last four.
    #[inline(always)]
    pub(crate) fn summary(self) -> [u32; 3] {
        let [a, b, c, d] = self.0;
        let (ends, all) = (a.join::<0, 1>(d), a.or(b).or(c.or(d)));
        let pairs = ends.zip_low_64(all).or(ends.zip_high_64(all));
        let words: [u32; 8] = must_cast(pairs.or(pairs.slide::<4, 12>(V::zeroed())));
        [words[0], words[2] | words[6], words[4]]
    }

    /// Moves every bit `cols` cells to the right.
    #[inline(always)]
    pub(crate) fn right(self, cols: u32) -> Self {
        each!(i => self.0[i].shl_32(cols))
    }

    #[inline(always)]
    pub(crate) fn left(self, cols: u32) -> Self {
        each!(i => self.0[i].shr_32(cols))
    }

    /// Moves down by 1, 2, 4, 8 or 16 rows.
    #[inline(always)]
    pub(crate) fn down<const ROWS: usize>(self) -> Self {
        self.down_from::<ROWS>(Self::splat(0))
    }

    #[inline(always)]
    pub(crate) fn up<const ROWS: usize>(self) -> Self {
        self.up_from::<ROWS>(Self::splat(0))
    }

    /// Moves down, so that the last rows of `above` come in.
    #[inline(always)]
    pub(crate) fn down_from<const ROWS: usize>(self, above: Self) -> Self {
        let [a, b, c, _] = self.0;
        let by_8 = [above.0[3], a, b, c];
        let by_4 = each!(i => by_8[i].join::<1, 0>(self.0[i]));
        match ROWS {
            1 => each!(i => by_4.0[i].slide::<12, 4>(self.0[i])),
            2 => each!(i => by_4.0[i].slide::<8, 8>(self.0[i])),
            4 => by_4,
            8 => Self(by_8),
            _ => Self([above.0[2], above.0[3], a, b]),
        }
    }

    /// Moves up, so that the first rows of `below` come in.
    #[inline(always)]
    pub(crate) fn up_from<const ROWS: usize>(self, below: Self) -> Self {
        let [_, b, c, d] = self.0;
        let by_8 = [b, c, d, below.0[0]];
        let by_4 = each!(i => self.0[i].join::<1, 0>(by_8[i]));
        match ROWS {
            1 => each!(i => self.0[i].slide::<4, 12>(by_4.0[i])),
            2 => each!(i => self.0[i].slide::<8, 8>(by_4.0[i])),
            4 => by_4,
            8 => Self(by_8),
            _ => Self([c, d, below.0[0], below.0[1]]),
        }
    }
}
