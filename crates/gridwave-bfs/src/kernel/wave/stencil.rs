//! One level of the wave, for each kind of moves.
//!
//! Where the build is not optimised nothing here is inlined, since each copy would get stack
//! space of its own.

use gridwave_grid::raw::Family;
use gridwave_grid::{Corners, Grid};

use crate::simd::Bits;

/// The reached cells before a round, and after each of its levels.
pub(super) type Levels<B> = [B; 5];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stencil {
    Four,
    Eight,
    NoSqueeze,
    NoCut,
    Hex,
    /// Four moves, of which some steps are missing.
    MaskedFour,
    /// Any steps to the eight cells around, which covers hexagons too.
    MaskedEight,
}

/// Evaluates `$body` with `$grow!(cells)` as one level of the stencil, so that the stencil is
/// matched once for all the levels in it. `$plane` loads one of the stencil's planes.
macro_rules! with_stencil {
    ($stencil:expr, $plane:ident, |$grow:ident| $body:expr) => {
        with_stencil!(@ $stencil, $grow, $body;
            Four => four($plane(0)),
            Eight => eight($plane(0)),
            NoSqueeze => no_squeeze($plane(0)),
            NoCut => no_cut($plane(0)),
            Hex => hex($plane(0)),
            MaskedFour => masked_four(&[$plane(0), $plane(1), $plane(2), $plane(3)]),
            MaskedEight => masked_eight(&[
                $plane(0), $plane(1), $plane(2), $plane(3), $plane(4), $plane(5), $plane(6), $plane(7),
            ]),
        )
    };
    (@ $stencil:expr, $grow:ident, $body:expr; $($name:ident => $level:ident($open:expr),)*) => {
        match $stencil {$(
            Stencil::$name => {
                let open = $open;
                macro_rules! $grow {
                    ($cells:expr) => { $level($cells, open) };
                }
                $body
            }
        )*}
    };
}

impl Stencil {
    /// The grid must have 4, 8 or hex moves.
    #[inline]
    pub(super) fn of(grid: &Grid) -> Self {
        match Self::unmasked(grid) {
            stencil if !grid.features().has_step_masks => stencil,
            Self::Four => Self::MaskedFour,
            _ => Self::MaskedEight,
        }
    }

    /// The stencil of a grid's moves, whatever steps are missing.
    #[inline(always)]
    pub(super) fn unmasked(grid: &Grid) -> Self {
        match grid.moves().family() {
            Family::Four => Self::Four,
            Family::Hex => Self::Hex,
            Family::Eight(Corners::NoCut) => Self::NoCut,
            Family::Eight(Corners::NoSqueeze) => Self::NoSqueeze,
            _ => Self::Eight,
        }
    }

    #[inline(always)]
    pub(super) fn is_masked(self) -> bool {
        self.planes() > 1
    }

    /// How many planes it reads: one of open cells, or one of
    /// [entries](crate::layout::entries) for each direction.
    #[inline(always)]
    pub(super) fn planes(self) -> usize {
        match self {
            Self::MaskedFour => 4,
            Self::MaskedEight => 8,
            _ => 1,
        }
    }

    /// Whether a move can cross a corner of a tile.
    #[inline(always)]
    pub(super) fn is_diagonal(self) -> bool {
        !matches!(self, Self::Four | Self::MaskedFour)
    }

    /// `cells`, and the cells one step away from them.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn grow<B: Bits>(self, cells: B, plane: impl Fn(usize) -> B) -> B {
        with_stencil!(self, plane, |grow| grow!(cells))
    }

    #[cfg_attr(optimised, inline(always))]
    pub(super) fn round<B: Bits>(self, cells: B, plane: impl Fn(usize) -> B) -> Levels<B> {
        with_stencil!(self, plane, |grow| {
            let mut levels = [cells; 5];
            let mut level = 1;
            while level < 5 {
                levels[level] = grow!(levels[level - 1]);
                level += 1;
            }
            levels
        })
    }
}

#[inline(always)]
fn sideways<B: Bits>(cells: B) -> B {
    cells.left(1) | cells.right(1)
}

#[inline(always)]
fn vertically<B: Bits>(cells: B) -> B {
    cells.up() | cells.down()
}

#[cfg_attr(optimised, inline(always))]
fn four<B: Bits>(cells: B, open: B) -> B {
    cells | (sideways(cells) | vertically(cells)) & open
}

#[cfg_attr(optimised, inline(always))]
fn eight<B: Bits>(cells: B, open: B) -> B {
    let wide = cells | sideways(cells);
    cells | (wide | vertically(wide)) & open
}

/// A diagonal is two straight moves round an open corner.
#[cfg_attr(optimised, inline(always))]
fn no_squeeze<B: Bits>(cells: B, open: B) -> B {
    let wide = sideways(cells) & open;
    let tall = vertically(cells) & open;
    cells | wide | tall | (vertically(wide) | sideways(tall)) & open
}

/// A diagonal stays within an open 2x2 block, so a cell reaches all of each block that holds it.
#[cfg_attr(optimised, inline(always))]
fn no_cut<B: Bits>(cells: B, open: B) -> B {
    let pairs = open & open.left(1);
    let wide = cells | cells.left(1);
    let top_lefts = (wide | wide.up()) & pairs & pairs.up();
    let lefts = top_lefts | top_lefts.down();
    four(cells, open) | lefts | lefts.right(1)
}

/// An even row touches the rows beside it at its own column and the one to the left; an odd row,
/// the one to the right.
#[cfg_attr(optimised, inline(always))]
fn hex<B: Bits>(cells: B, open: B) -> B {
    let slanted = cells | cells.left(1) & B::stripes(!0, 0) | cells.right(1) & B::stripes(0, !0);
    cells | (sideways(cells) | vertically(slanted)) & open
}

#[cfg_attr(optimised, inline(always))]
fn masked_four<B: Bits, const N: usize>(cells: B, entries: &[B; N]) -> B {
    cells
        | cells.down() & entries[0]
        | cells.right(1) & entries[1]
        | cells.up() & entries[2]
        | cells.left(1) & entries[3]
}

#[cfg_attr(optimised, inline(always))]
fn masked_eight<B: Bits>(cells: B, entries: &[B; 8]) -> B {
    let below = cells.down();
    let above = cells.up();
    masked_four(cells, entries)
        | below.right(1) & entries[4]
        | above.right(1) & entries[5]
        | above.left(1) & entries[6]
        | below.left(1) & entries[7]
}
