//! A window dealt into four *quarters* of 16x16 cells, by whether the row and the column are odd.
//!
//! ```text
//!   0 1 0 1      A shift by one cell turns each quarter into another, so only two of them
//!   2 3 2 3      really move. And one colour of a chequerboard is just quarters 0 and 3, so
//!   0 1 0 1      after a mask of that colour the compiler drops all work on the others.
//! ```

#[cfg(target_arch = "x86_64")]
pub(super) mod avx2;
pub(super) mod portable;

use std::ops::{BitAnd, BitOr, BitXor};

use super::{Bits, Block, Rows, Window, bit_operators};
use crate::simd::WINDOW;

/// A quarter in memory, like [`Rows`].
pub(crate) type HalfRows = [u16; WINDOW / 2];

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

    /// The left and right halves of the even rows, and of the odd ones.
    #[inline(always)]
    fn halves(rows: &Rows) -> [Self; 4] {
        let mut halves = [HalfRows::default(); 4];
        for (row, &[even, odd]) in rows.as_chunks().0.iter().enumerate() {
            for (half, bits) in halves.iter_mut().zip([even, even >> 16, odd, odd >> 16]) {
                half[row] = bits as u16;
            }
        }
        [
            Self::load(&halves[0]),
            Self::load(&halves[1]),
            Self::load(&halves[2]),
            Self::load(&halves[3]),
        ]
    }

    /// Puts the window together again.
    #[inline(always)]
    fn weave([a, b, c, d]: [Self; 4]) -> Rows {
        let [a, b] = swap_bits(a, b, [0, 1, 2, 3]);
        let [c, d] = swap_bits(c, d, [0, 1, 2, 3]);
        let mut halves = [HalfRows::default(); 4];
        for (half, rows) in [a, b, c, d].into_iter().zip(&mut halves) {
            half.store(rows);
        }
        let mut rows = Rows::default();
        for (row, pair) in rows.as_chunks_mut::<2>().0.iter_mut().enumerate() {
            for (bits, [low, high]) in pair.iter_mut().zip(halves.as_chunks::<2>().0) {
                *bits = u32::from(low[row]) | u32::from(high[row]) << 16;
            }
        }
        rows
    }
}

/// Trades bits between two halves of rows. Steps 0 to 3 turn the even and odd columns into the left
/// and right ones, and the same steps backwards undo that.
#[inline(always)]
fn swap_bits<Q: Quarter>(mut low: Q, mut high: Q, steps: [usize; 4]) -> [Q; 2] {
    for step in steps {
        let gap = 1 << step;
        let mask = [0x5555, 0x3333, 0x0f0f, 0x00ff][step];
        let differ = (low.left(gap) ^ high) & Q::load(&[mask; _]);
        low = low ^ differ.right(gap);
        high = high ^ differ;
    }
    [low, high]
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

bit_operators!(impl[W: Window] Quartered<W>);

impl<W: Window> Quartered<W> {
    #[inline(always)]
    pub(crate) fn deal(rows: &Rows) -> Self {
        let [a, b, c, d] = W::Quarter::halves(rows);
        let [a, b] = swap_bits(a, b, [3, 2, 1, 0]);
        let [c, d] = swap_bits(c, d, [3, 2, 1, 0]);
        Self([a, b, c, d])
    }
}

impl<W: Window> Bits for Quartered<W> {
    const IS_CHEQUERED: bool = true;

    #[inline(always)]
    fn stripes(even: u32, odd: u32) -> Self {
        let every_other =
            |bits: u32| (0..16).fold(0, |half, i| half | (bits >> (2 * i) & 1) << i) as u16;
        each!(i => Quarter::load(&[every_other([even, odd][i / 2] >> (i % 2)); _]))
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
