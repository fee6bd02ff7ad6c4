//! How a front keeps its cells. The usual way is in rows, like the grid's own strips.

#![allow(unsafe_code)]

use gridwave_grid::{Cell, Grid};

use super::INSIDE;
use super::stencil::Stencil;
use crate::layout::Prepared;
use crate::layout::strips::{HALO, TILE, Tiling, WINDOW};
use crate::simd::{Block, Plane, Rows, Window};

/// Where each cell's bit lies in a layer of words.
pub(super) trait Layout: Default {
    /// The words for each tile.
    const WORDS: usize;

    fn new(tiling: Tiling) -> Self;
    /// The open cells, of the tiles that have been [prepared](Sheet::prepare).
    fn open<'a>(&'a self, grid: &'a Grid) -> &'a [u32];
    /// The word that holds a cell for its own tile, and its mask.
    fn locate(tiling: Tiling, cell: Cell) -> (usize, u32);
    fn clear(words: &mut [u32], tiling: Tiling, tile: usize);
}

/// A tile's window in registers.
///
/// The unsafe methods need an [inner](Tiling::is_inner) tile, and words for all of the tiling.
pub(super) trait Sheet: Block {
    type Layout: Layout;
    type Window: Window;

    /// About how many cells a queue works through in the time of one visit.
    const VISIT_COST: usize;

    /// Gets the open cells of a tile ready, before it is visited.
    #[inline(always)]
    fn prepare(_: &mut Self::Layout, _: &Grid, _tile: usize) {}
    unsafe fn open(open: &[u32], tile: usize) -> Self;
    /// A window that is exact in its tile.
    unsafe fn own(words: &[u32], tiling: Tiling, tile: usize) -> Self;
    /// A window that is exact in its halo too.
    unsafe fn joined(words: &[u32], tiling: Tiling, tile: usize) -> Self;
    unsafe fn keep(self, words: &mut [u32], tiling: Tiling, tile: usize);

    /// The tile's own cells.
    fn inside() -> Self;
    /// Saves those of these cells that lie just outside the tile, but for a set of its sides.
    /// Returns whether there are any.
    fn spill<S: Stencil>(self, awake_sides: usize, spill: &mut Plane) -> bool;
    /// Whether a spill has a cell on this side.
    fn has_spilt<S: Stencil>(spill: &Plane, side: usize) -> bool;
    fn in_rows(self) -> Self::Window;
}

/// For each set of sides, the cells just outside the tile on all the other sides.
pub(super) const fn borders(is_diagonal: bool) -> [Plane; 16] {
    let (mut planes, mut i) = ([Plane([0; WINDOW]); 16], 0);
    while i < 16 * WINDOW {
        let (sides, row) = (i / WINDOW, i % WINDOW);
        let (is_above, is_below) = (row == HALO - 1, row == HALO + TILE);
        if is_above && sides & 1 == 0 || is_below && sides & 2 == 0 {
            planes[sides].0[row] = INSIDE.0[HALO];
        }
        // A corner wakes the tile to its side, which sees it and wakes the one that owns it.
        if INSIDE.0[row] != 0 || is_diagonal && (is_above || is_below) {
            planes[sides].0[row] |=
                (!sides as u32 >> 2 & 1) << (HALO - 1) | (!sides as u32 >> 3 & 1) << (HALO + TILE);
        }
        i += 1;
    }
    planes
}

/// A window with what the strips on each side know of its halo.
#[inline(always)]
pub(super) fn join<W: Window>(left: &Rows, own: &Rows, right: &Rows) -> W {
    W::load(own) | W::load(left).left(TILE as u32) | W::load(right).right(TILE as u32)
}

#[derive(Default)]
pub(super) struct InRows;

impl Layout for InRows {
    const WORDS: usize = TILE;

    fn new(_: Tiling) -> Self {
        Self
    }

    #[inline(always)]
    fn open<'a>(&'a self, grid: &'a Grid) -> &'a [u32] {
        grid.strips().words()
    }

    #[inline]
    fn locate(tiling: Tiling, cell: Cell) -> (usize, u32) {
        let (word, bit) = tiling.locate(cell);
        (word, 1 << bit)
    }

    #[inline]
    fn clear(words: &mut [u32], _: Tiling, tile: usize) {
        words[tile * TILE + HALO..][..TILE].fill(0);
    }
}

impl<W: Window> Sheet for W {
    type Layout = InRows;
    type Window = W;

    const VISIT_COST: usize = <W as Window>::VISIT_COST;

    #[inline(always)]
    unsafe fn open(words: &[u32], tile: usize) -> W {
        // SAFETY: the window of an inner tile lies inside the words.
        W::load(unsafe { &*words.as_ptr().add(tile * TILE).cast() })
    }

    #[inline(always)]
    unsafe fn own(words: &[u32], _: Tiling, tile: usize) -> W {
        // SAFETY: they are laid out as the open cells are.
        unsafe { W::open(words, tile) }
    }

    #[inline(always)]
    unsafe fn joined(words: &[u32], tiling: Tiling, tile: usize) -> W {
        // SAFETY: an inner tile has a window on both sides.
        let rows = |first: usize| unsafe { &*words.as_ptr().add(first).cast::<Rows>() };
        let (first, strip) = (tile * TILE, tiling.across * TILE);
        join(rows(first - strip), rows(first), rows(first + strip))
    }

    #[inline(always)]
    unsafe fn keep(self, words: &mut [u32], _: Tiling, tile: usize) {
        // SAFETY: the window of an inner tile lies inside the words.
        self.store_tile(unsafe { &mut *words.as_mut_ptr().add(tile * TILE).cast() });
    }

    #[inline(always)]
    fn inside() -> W {
        W::load(&INSIDE.0)
    }

    #[inline(always)]
    fn spill<S: Stencil>(self, awake_sides: usize, spill: &mut Plane) -> bool {
        let spilt = self & W::load(&const { &borders(S::IS_DIAGONAL) }[awake_sides].0);
        spilt.store(&mut spill.0);
        !spilt.is_empty()
    }

    #[inline(always)]
    fn has_spilt<S: Stencil>(spill: &Plane, side: usize) -> bool {
        let border = &const { &borders(S::IS_DIAGONAL) }[15 ^ 1 << side];
        !(W::load(&spill.0) & W::load(&border.0)).is_empty()
    }

    #[inline(always)]
    fn in_rows(self) -> W {
        self
    }
}
