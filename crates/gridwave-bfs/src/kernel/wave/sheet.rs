//! How a front keeps its cells. The usual way is in rows, like the grid's own strips.

#![allow(unsafe_code)]

use gridwave_grid::{Cell, Error};

use super::stencil::{Levels, Stencil};
use super::{Ground, INSIDE};
use crate::layout::strips::{HALO, TILE, Tiling, WINDOW};
use crate::simd::{Block, Plane, Rows, Window};

/// Where each cell's bit lies in a front's words.
///
/// # Safety
/// For an [inner](Tiling::is_inner) tile, the sheet must touch no more than `WORDS` words for each
/// tile of the tiling, and no open cells but those that [`open`](Self::open) gives.
pub(super) unsafe trait Layout: Default {
    type Sheet<W: Window>: Sheet<Layout = Self, Window = W>;

    const WORDS: usize;
    /// How long a visit takes, in thirds of one in rows.
    const THIRDS: usize;

    fn new(tiling: Tiling) -> Result<Self, Error>;
    /// The open cells, of the tiles that have been [prepared](Sheet::prepare).
    fn open<'a>(&'a self, ground: &Ground<'a>) -> &'a [u32];
    /// The word that holds a cell for its own tile, and its mask.
    fn locate(tiling: Tiling, cell: Cell) -> (usize, u32);
    fn clear(words: &mut [u32], tiling: Tiling, tile: usize);
    fn copy(from: &[u32], to: &mut [u32], tiling: Tiling, tile: usize);
}

/// A tile's window in registers.
///
/// The unsafe methods need an [inner](Tiling::is_inner) tile, and words for all of the tiling.
pub(super) trait Sheet: Block {
    type Layout: Layout;
    type Window: Window;

    /// Gets the open cells of a tile ready, before it is visited.
    #[inline(always)]
    fn prepare(_: &mut Self::Layout, _: &Ground<'_>, _tile: usize) {}
    /// A window that is exact in its tile.
    unsafe fn own(words: &[u32], tiling: Tiling, tile: usize) -> Self;
    /// A window that is exact in its halo too.
    unsafe fn joined(words: &[u32], tiling: Tiling, tile: usize) -> Self;
    unsafe fn round(
        self,
        stencil: Stencil,
        open: &[u32],
        tiling: Tiling,
        tile: usize,
    ) -> Levels<Self>;
    unsafe fn keep(self, words: &mut [u32], tiling: Tiling, tile: usize);

    /// The tile's own cells.
    fn inside() -> Self;
    /// Saves those of these cells that lie just outside the tile, but for a set of its sides.
    /// Returns whether there are any.
    fn spill(self, stencil: Stencil, awake_sides: u8, spill: &mut Plane) -> bool;
    /// The set of sides on which a spill has a cell.
    fn sides_of(spill: &Plane, stencil: Stencil) -> u8;
    fn in_rows(self) -> Self::Window;

    /// The tile's own cells among `words`, with the checks that [`own`](Self::own) leaves out.
    #[inline(always)]
    fn of_tile(words: &[u32], tiling: Tiling, tile: usize) -> Self {
        assert!(tiling.is_inner(tile) && words.len() >= tiling.tiles * Self::Layout::WORDS);
        // SAFETY: that was just checked.
        unsafe { Self::own(words, tiling, tile) & Self::inside() }
    }
}

/// The cells just outside a tile, on all sides but a set of them.
#[inline(always)]
pub(super) fn border(stencil: Stencil, but_sides: u8) -> &'static Rows {
    static BORDERS: [[Plane; 16]; 2] = [borders(false), borders(true)];
    &BORDERS[usize::from(stencil.is_diagonal())][usize::from(but_sides % 16)].0
}

const fn borders(is_diagonal: bool) -> [Plane; 16] {
    let mut planes = [Plane([0; WINDOW]); 16];
    let mut i = 0;
    while i < 16 * WINDOW {
        let sides = i / WINDOW;
        let row = i % WINDOW;
        let is_above = row == HALO - 1;
        let is_below = row == HALO + TILE;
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

/// The set of sides on which any of `cells` lie just outside the tile.
#[inline(always)]
pub(super) fn sides_of<W: Window>(cells: W, stencil: Stencil) -> u8 {
    let mut sides = 0;
    for side in 0..4 {
        let border = W::load(border(stencil, !(1 << side)));
        sides |= u8::from(!(cells & border).is_empty()) << side;
    }
    sides
}

/// A window with what the strips on each side know of its halo.
#[inline(always)]
pub(super) fn join<W: Window>(left: &Rows, own: &Rows, right: &Rows) -> W {
    W::load(own) | W::load(left).left(TILE as u32) | W::load(right).right(TILE as u32)
}

/// # Safety
/// The window must lie inside the words.
#[inline(always)]
unsafe fn window(words: &[u32], tile: usize) -> &Rows {
    debug_assert!(tile * TILE + WINDOW <= words.len());
    // SAFETY: the caller answers for it.
    unsafe { &*words.as_ptr().add(tile * TILE).cast() }
}

#[derive(Default)]
pub(super) struct InRows;

// SAFETY: an inner tile has a whole window on each side, and the open cells are laid out alike.
unsafe impl Layout for InRows {
    type Sheet<W: Window> = W;

    const WORDS: usize = TILE;
    const THIRDS: usize = 3;

    fn new(_: Tiling) -> Result<Self, Error> {
        Ok(Self)
    }

    #[inline(always)]
    fn open<'a>(&'a self, ground: &Ground<'a>) -> &'a [u32] {
        ground.open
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

    #[inline]
    fn copy(from: &[u32], to: &mut [u32], _: Tiling, tile: usize) {
        let first = tile * TILE + HALO;
        to[first..][..TILE].copy_from_slice(&from[first..][..TILE]);
    }
}

impl<W: Window> Sheet for W {
    type Layout = InRows;
    type Window = W;

    #[inline(always)]
    unsafe fn own(words: &[u32], _: Tiling, tile: usize) -> W {
        // SAFETY: the window of an inner tile lies inside the words.
        W::load(unsafe { window(words, tile) })
    }

    #[inline(always)]
    unsafe fn joined(words: &[u32], tiling: Tiling, tile: usize) -> W {
        // SAFETY: an inner tile has a window on both sides.
        let rows = |tile| unsafe { window(words, tile) };
        join(rows(tile - tiling.across), rows(tile), rows(tile + tiling.across))
    }

    #[inline(always)]
    unsafe fn round(
        self,
        stencil: Stencil,
        open: &[u32],
        tiling: Tiling,
        tile: usize,
    ) -> Levels<W> {
        stencil.round(
            self,
            // SAFETY: each of the stencil's planes has words for the tiling.
            #[inline(always)]
            |plane| W::load(unsafe { window(open, plane * tiling.tiles + tile) }),
        )
    }

    /// The halo is left out, since it may hold cells that their own tile did not keep.
    #[inline(always)]
    unsafe fn keep(self, words: &mut [u32], _: Tiling, tile: usize) {
        debug_assert!(tile * TILE + WINDOW <= words.len());
        let cells = self & W::splat(INSIDE.0[HALO]);
        // SAFETY: the window of an inner tile lies inside the words.
        cells.store_tile(unsafe { &mut *words.as_mut_ptr().add(tile * TILE).cast() });
    }

    #[inline(always)]
    fn inside() -> W {
        W::load(&INSIDE.0)
    }

    #[inline(always)]
    fn spill(self, stencil: Stencil, awake_sides: u8, spill: &mut Plane) -> bool {
        let spilt = self & W::load(border(stencil, awake_sides));
        spilt.store(&mut spill.0);
        !spilt.is_empty()
    }

    #[inline(always)]
    fn sides_of(spill: &Plane, stencil: Stencil) -> u8 {
        sides_of(W::load(&spill.0), stencil)
    }

    #[inline(always)]
    fn in_rows(self) -> W {
        self
    }
}
