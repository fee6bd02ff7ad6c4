//! One window, or a square of four between which the shifts carry their bits.

use crate::simd::{Bits, Plane, Window, bit_operators};

#[derive(Clone, Copy)]
pub(super) struct Group<W, const N: usize>(pub(super) [W; N]);

/// Builds a group from an expression for its `i`th window.
macro_rules! each {
    ($i:ident => $window:expr) => {{
        let mut windows = [W::splat(0); N];
        for ($i, window) in windows.iter_mut().enumerate() {
            *window = $window;
        }
        Group(windows)
    }};
}

bit_operators!(impl[W: Window, const N: usize] Group<W, N>);

impl<W: Window, const N: usize> Group<W, N> {
    #[inline(always)]
    pub(super) fn load(planes: &[Plane; N]) -> Self {
        each!(i => W::load(&planes[i].0))
    }

    /// The window across the seam `bit` from `i`, if `i` is on the side given.
    #[inline(always)]
    fn across(self, i: usize, bit: usize, side: usize) -> W {
        if N == 4 && i & bit == side { self.0[(i ^ bit) % N] } else { W::splat(0) }
    }
}

impl<W: Window, const N: usize> Bits for Group<W, N> {
    #[inline(always)]
    fn stripes(even: u32, odd: u32) -> Self {
        Self([W::stripes(even, odd); N])
    }

    #[inline(always)]
    fn right(self, cols: u32) -> Self {
        each!(i => self.0[i].right(cols) | self.across(i, 1, 1).left(32 - cols))
    }

    #[inline(always)]
    fn left(self, cols: u32) -> Self {
        each!(i => self.0[i].left(cols) | self.across(i, 1, 0).right(32 - cols))
    }

    #[inline(always)]
    fn down(self) -> Self {
        each!(i => self.0[i].down_from(self.across(i, 2, 2)))
    }

    #[inline(always)]
    fn up(self) -> Self {
        each!(i => self.0[i].up_from(self.across(i, 2, 0)))
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        let mut all = W::splat(0);
        for window in self.0 {
            all = all | window;
        }
        all.is_empty()
    }
}
