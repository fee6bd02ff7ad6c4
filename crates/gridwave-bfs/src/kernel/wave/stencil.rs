//! One level of the wave, for each kind of moves.

use crate::simd::Bits;

pub(super) trait Stencil {
    /// Whether a move can cross a corner of a tile.
    const IS_DIAGONAL: bool = true;
    /// About how long the flat queue takes for a cell, against one with 4 moves.
    const CELL_COST: usize = 2;

    /// `cells`, and the open cells one move away from them.
    fn grow<B: Bits>(cells: B, open: B) -> B;

    /// `cells`, and the same after each level of a round.
    #[inline(always)]
    fn round<B: Bits>(cells: B, open: B) -> [B; 5] {
        let one = Self::grow(cells, open);
        let two = Self::grow(one, open);
        let three = Self::grow(two, open);
        [cells, one, two, three, Self::grow(three, open)]
    }
}

pub(super) struct Four;
pub(super) struct Eight;
pub(super) struct NoSqueeze;
pub(super) struct NoCut;
pub(super) struct Hex;

#[inline(always)]
fn sideways<B: Bits>(cells: B) -> B {
    cells.left(1) | cells.right(1)
}

#[inline(always)]
fn vertically<B: Bits>(cells: B) -> B {
    cells.up() | cells.down()
}

impl Stencil for Four {
    const IS_DIAGONAL: bool = false;
    const CELL_COST: usize = 1;

    #[inline(always)]
    fn grow<B: Bits>(cells: B, open: B) -> B {
        cells | (sideways(cells) | vertically(cells)) & open
    }
}

impl Stencil for Eight {
    #[inline(always)]
    fn grow<B: Bits>(cells: B, open: B) -> B {
        let wide = cells | sideways(cells);
        cells | (wide | vertically(wide)) & open
    }
}

/// A diagonal is two straight moves round an open corner.
impl Stencil for NoSqueeze {
    const CELL_COST: usize = 4;

    #[inline(always)]
    fn grow<B: Bits>(cells: B, open: B) -> B {
        let (wide, tall) = (sideways(cells) & open, vertically(cells) & open);
        cells | wide | tall | (vertically(wide) | sideways(tall)) & open
    }
}

/// A diagonal stays within an open 2x2 block, so a cell reaches all of each block that holds it.
impl Stencil for NoCut {
    const CELL_COST: usize = 4;

    #[inline(always)]
    fn grow<B: Bits>(cells: B, open: B) -> B {
        let (pairs, wide) = (open & open.left(1), cells | cells.left(1));
        let blocks = (wide | wide.up()) & pairs & pairs.up();
        let blocks = blocks | blocks.down();
        Four::grow(cells, open) | blocks | blocks.right(1)
    }
}

/// An even row touches the rows beside it at its own column and the one to the left; an odd row,
/// the one to the right.
impl Stencil for Hex {
    #[inline(always)]
    fn grow<B: Bits>(cells: B, open: B) -> B {
        let slanted =
            cells | cells.left(1) & B::stripes(!0, 0) | cells.right(1) & B::stripes(0, !0);
        cells | (sideways(cells) | vertically(slanted)) & open
    }
}

/// A round of one level, for a head start.
pub(super) struct Once<S>(std::marker::PhantomData<S>);

impl<S: Stencil> Stencil for Once<S> {
    const IS_DIAGONAL: bool = S::IS_DIAGONAL;

    #[inline(always)]
    fn grow<B: Bits>(cells: B, open: B) -> B {
        S::grow(cells, open)
    }

    #[inline(always)]
    fn round<B: Bits>(cells: B, open: B) -> [B; 5] {
        [cells, cells, cells, cells, S::grow(cells, open)]
    }
}
