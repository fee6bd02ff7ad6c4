//! A window dealt into quarters, as in [`Quarters`](gridwave_grid::raw::Quarters).
//!
//! A shift by one cell turns each quarter into another, so only two of the four really move. And a
//! mask of one colour keeps two quarters and clears two, so the compiler drops all work on those.

#[cfg(target_arch = "x86_64")]
pub(super) mod avx2;
pub(super) mod portable;

use std::ops::{BitAnd, BitOr, BitXor};

use gridwave_grid::raw::{Dealt, HalfRows, unzip};

use super::{Bits, Block, Rows, Window};

/// 16x16 cells. Its methods are those of a [`Window`].
pub(crate) trait Quarter:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    fn load(rows: &HalfRows) -> Self;
    fn store(self, rows: &mut HalfRows);
    fn store_tile(self, rows: &mut HalfRows);
    fn right(self, cols: u32) -> Self;
    fn left(self, cols: u32) -> Self;
    fn down(self) -> Self;
    fn up(self) -> Self;
    fn is_empty(self) -> bool;
    /// Puts the window together again.
    fn weave(quarters: [Self; 4]) -> Rows;
}

#[derive(Clone, Copy)]
pub(crate) struct Quartered<W: Window>(pub(crate) [W::Quarter; 4]);

/// Builds a window from an expression for its `i`th quarter.
macro_rules! each {
    ($i:ident => $quarter:expr) => {
        each!($i => $quarter; 0 1 2 3)
    };
    ($i:ident => $quarter:expr; $($index:literal)*) => {
        Quartered([$({ let $i: usize = $index; $quarter }),*])
    };
}

macro_rules! operator {
    ($operator:ident, $method:ident) => {
        impl<W: Window> $operator for Quartered<W> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                each!(i => self.0[i].$method(other.0[i]))
            }
        }
    };
}

operator!(BitAnd, bitand);
operator!(BitOr, bitor);
operator!(BitXor, bitxor);

impl<W: Window> Quartered<W> {
    #[inline(always)]
    pub(crate) fn of(dealt: &Dealt) -> Self {
        each!(i => Quarter::load(&dealt.0[i]))
    }
}

impl<W: Window> Bits for Quartered<W> {
    const IS_CHEQUERED: bool = true;

    #[inline(always)]
    fn stripes(even: u32, odd: u32) -> Self {
        each!(i => Quarter::load(&[(unzip([even, odd][i / 2]) >> (i % 2 * 16)) as u16; _]))
    }

    #[inline(always)]
    fn right(self, cols: u32) -> Self {
        each!(i => self.0[i ^ cols as usize & 1].right((cols + 1 - i as u32 % 2) / 2))
    }

    #[inline(always)]
    fn left(self, cols: u32) -> Self {
        each!(i => self.0[i ^ cols as usize & 1].left((cols + i as u32 % 2) / 2))
    }

    #[inline(always)]
    fn down(self) -> Self {
        let [a, b, c, d] = self.0;
        Self([c.down(), d.down(), a, b])
    }

    #[inline(always)]
    fn up(self) -> Self {
        let [a, b, c, d] = self.0;
        Self([c, d, a.up(), b.up()])
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        let [a, b, c, d] = self.0;
        (a | b | c | d).is_empty()
    }
}

/// The words hold quarters, not rows.
impl<W: Window> Block for Quartered<W> {
    #[inline(always)]
    fn load(words: &Rows) -> Self {
        each!(i => Quarter::load(&bytemuck::must_cast_ref::<_, [HalfRows; 4]>(words)[i]))
    }

    #[inline(always)]
    fn store(self, words: &mut Rows) {
        for (quarter, rows) in
            self.0.into_iter().zip(bytemuck::must_cast_mut::<_, [HalfRows; 4]>(words))
        {
            quarter.store(rows);
        }
    }
}
