//! A quarter as two vectors of 8 rows.

use gridwave_grid::raw::{HALO, HalfRows, TILE};
use wide::u16x8;

use super::Quarter;
use crate::kernel::simd::{Rows, bit_operators};

#[derive(Clone, Copy)]
pub(in crate::kernel::simd) struct Portable([u16x8; 2]);

/// Builds a quarter from an expression for its `i`th vector.
macro_rules! each {
    ($i:ident => $vector:expr) => {
        Portable([
            {
                let $i = 0;
                $vector
            },
            {
                let $i = 1;
                $vector
            },
        ])
    };
}

bit_operators!(
    Portable,
    std::ops::BitAnd::bitand,
    std::ops::BitOr::bitor,
    std::ops::BitXor::bitxor
);

impl Quarter for Portable {
    #[inline(always)]
    fn load(rows: &HalfRows) -> Self {
        Self(bytemuck::must_cast(*rows))
    }

    #[inline(always)]
    fn store(self, rows: &mut HalfRows) {
        *rows = bytemuck::must_cast(self.0);
    }

    #[inline(always)]
    fn store_tile(self, rows: &mut HalfRows) {
        let all: HalfRows = bytemuck::must_cast(self.0);
        rows[HALO / 2..][..TILE / 2].copy_from_slice(&all[HALO / 2..][..TILE / 2]);
    }

    #[inline(always)]
    fn right(self, cols: u32) -> Self {
        each!(i => self.0[i] << cols)
    }

    #[inline(always)]
    fn left(self, cols: u32) -> Self {
        each!(i => self.0[i] >> cols)
    }

    #[inline(always)]
    fn down(self) -> Self {
        let ([a, b, c, d, e, f, g, h], [i, j, k, l, m, n, o, _]) =
            (self.0[0].to_array(), self.0[1].to_array());
        Self([
            u16x8::from_array([0, a, b, c, d, e, f, g]),
            u16x8::from_array([h, i, j, k, l, m, n, o]),
        ])
    }

    #[inline(always)]
    fn up(self) -> Self {
        let ([_, b, c, d, e, f, g, h], [i, j, k, l, m, n, o, p]) =
            (self.0[0].to_array(), self.0[1].to_array());
        Self([
            u16x8::from_array([b, c, d, e, f, g, h, i]),
            u16x8::from_array([j, k, l, m, n, o, p, 0]),
        ])
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.0[0] | self.0[1] == u16x8::splat(0)
    }

    #[inline(always)]
    fn weave([a, b, c, d]: [Self; 4]) -> Rows {
        let ([even_low, even_high], [odd_low, odd_high]) = (zip(a, b), zip(c, d));
        let halves: [HalfRows; 4] =
            bytemuck::must_cast([even_low.0, even_high.0, odd_low.0, odd_high.0]);
        let mut rows = Rows::default();
        for (row, pair) in rows.as_chunks_mut::<2>().0.iter_mut().enumerate() {
            for (bits, halves) in pair.iter_mut().zip(halves.as_chunks::<2>().0) {
                *bits = u32::from(halves[0][row]) | u32::from(halves[1][row]) << 16;
            }
        }
        rows
    }
}

/// Takes bits from each in turn: the low halves of the rows, and the high halves.
#[inline(always)]
fn zip(mut low: Portable, mut high: Portable) -> [Portable; 2] {
    for (gap, mask) in [(1, 0x5555), (2, 0x3333), (4, 0x0f0f), (8, 0x00ff)] {
        let differ = (low.left(gap) ^ high) & Portable::load(&[mask; _]);
        (low, high) = (low ^ differ.right(gap), high ^ differ);
    }
    [low, high]
}
