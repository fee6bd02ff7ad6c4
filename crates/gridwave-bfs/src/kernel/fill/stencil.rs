//! One step from all cells of a window at once: move their bits one cell each way, OR them
//! together, and AND with the open cells.
//!
//! ```text
//!   reached     moved each way    AND open
//!   . . . .        . o . .         . # . .
//!   . o . .        o o o .         o o o .
//!   . . . .        . o . .         . o . .
//! ```

use gridwave_grid::raw::Family;
use gridwave_grid::{Corners, Grid};

use crate::simd::{Vector, Window};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stencil {
    /// Also eight moves that cut no corner or squeeze through none, since each such diagonal can
    /// be replaced by two straight steps.
    Four,
    Eight,
    Hex,
    /// Four moves, of which some steps are missing.
    MaskedFour,
    /// Any steps to the eight cells around, which covers hexagons too.
    MaskedEight,
}

impl Stencil {
    /// The grid has 4, 8 or hex moves.
    pub(super) fn new(grid: &Grid, has_masks: bool) -> Self {
        match (grid.moves().family(), has_masks) {
            (Family::Four, true) => Self::MaskedFour,
            (_, true) => Self::MaskedEight,
            (Family::Hex, false) => Self::Hex,
            (Family::Eight(Corners::Any), false) => Self::Eight,
            (_, false) => Self::Four,
        }
    }

    /// Whether there is a plane for each direction.
    #[inline(always)]
    pub(super) fn is_masked(self) -> bool {
        matches!(self, Self::MaskedFour | Self::MaskedEight)
    }

    /// Whether a move can cross a corner of a tile.
    #[inline(always)]
    pub(super) fn is_diagonal(self) -> bool {
        !matches!(self, Self::Four | Self::MaskedFour)
    }

    /// `cells`, and the cells one step away from them. `plane` loads a plane of the strips.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn grow<V: Vector>(
        self,
        cells: Window<V>,
        plane: impl Fn(usize) -> Window<V>,
    ) -> Window<V> {
        let (left, right) = (cells.left(1), cells.right(1));
        if self.is_masked() {
            let (below, above) = (cells.down::<1>(), cells.up::<1>());
            let straight =
                cells | below & plane(0) | right & plane(1) | above & plane(2) | left & plane(3);
            if self == Self::MaskedFour {
                return straight;
            }
            let rightwards = below.right(1) & plane(4) | above.right(1) & plane(5);
            return straight | rightwards | above.left(1) & plane(6) | below.left(1) & plane(7);
        }
        // These are the columns that a step to the next row can enter.
        let wide = match self {
            Self::Four => cells,
            // An even row of hexagons also touches the column to its left, and an odd one that to its right.
            Self::Hex => cells | left & Window::stripes(!0, 0) | right & Window::stripes(0, !0),
            _ => cells | left | right,
        };
        cells | (left | right | wide.up::<1>() | wide.down::<1>()) & plane(0)
    }
}
