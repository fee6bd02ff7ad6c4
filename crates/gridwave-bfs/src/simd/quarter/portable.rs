//! A quarter as two vectors of 8 rows.

use wide::u16x8;

use super::{HalfRows, Quarter};
use crate::layout::strips::{HALO, TILE};
use crate::simd::bit_operators;

#[derive(Clone, Copy)]
pub(in crate::simd) struct Portable([u16x8; 2]);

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

bit_operators!(impl[] Portable);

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
}
