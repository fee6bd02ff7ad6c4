//! One level of the wave, for each kind of moves.

use crate::kernel::simd::Window;

pub(super) trait Stencil {
    /// The open cells one move away from `cells`.
    fn spread<W: Window>(cells: W, open: W) -> W;
}

pub(super) struct Four;

impl Stencil for Four {
    #[inline(always)]
    fn spread<W: Window>(cells: W, open: W) -> W {
        (cells.left(1) | cells.right(1) | cells.up() | cells.down()) & open
    }
}
