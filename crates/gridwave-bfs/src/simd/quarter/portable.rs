//! A quarter as two vectors of 8 rows.

use super::{HalfRows, Quarter};
use crate::simd::bit_operators;
use crate::simd::native::Native;
use crate::simd::{HALO, TILE};

#[derive(Clone, Copy)]
pub(in crate::simd) struct Portable([Native; 2]);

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

bit_operators!(impl[] Portable, Native::and, Native::or, Native::xor);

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
        each!(i => self.0[i].shl_16(cols))
    }

    #[inline(always)]
    fn left(self, cols: u32) -> Self {
        each!(i => self.0[i].shr_16(cols))
    }

    #[inline(always)]
    fn down(self) -> Self {
        let [a, b, c, d, e, f, g, h] = self.0[0].half_words();
        let [i, j, k, l, m, n, o, _] = self.0[1].half_words();
        Self([
            Native::from_half_words([0, a, b, c, d, e, f, g]),
            Native::from_half_words([h, i, j, k, l, m, n, o]),
        ])
    }

    #[inline(always)]
    fn up(self) -> Self {
        let [_, b, c, d, e, f, g, h] = self.0[0].half_words();
        let [i, j, k, l, m, n, o, p] = self.0[1].half_words();
        Self([
            Native::from_half_words([b, c, d, e, f, g, h, i]),
            Native::from_half_words([j, k, l, m, n, o, p, 0]),
        ])
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.0[0].or(self.0[1]).is_zero()
    }
}
