//! The wave with 4 moves, from sources of one colour.
//!
//! Every such move changes a cell's colour on a chequerboard, so the levels are light and dark in
//! turn. With the window dealt into [quarters](Quartered), a level then works on half of the bits.
//!
//! ```text
//!     2 1 2
//!   2 1 0 1 2      A round starts from the dark cells alone, so only those are shared
//!     2 1 2        between tiles. Light sources take their first step by hand.
//! ```

#![allow(unsafe_code)]

use bytemuck::{must_cast, must_cast_mut, must_cast_slice_mut};
use gridwave_grid::{Cell, Grid};

use super::sheet::{Layout, Sheet};
use super::stencil::Stencil;
use super::window;
use crate::layout::Prepared;
use crate::layout::strips::{Aligned, HALO, TILE, Tiling, WINDOW};
use crate::simd::{Bits, Block, HalfRows, Plane, Quarter, Quartered, Window};

/// A tile's side, and its halo's, in a quarter.
const SIDE: usize = TILE / 2;
const RIM: usize = HALO / 2;

/// The tile's own cells in each quarter.
const INSIDE: HalfRows = {
    let (mut rows, mut row) = ([0; _], RIM);
    while row < RIM + SIDE {
        rows[row] = ((1 << SIDE) - 1) << RIM;
        row += 1;
    }
    rows
};

/// For each set of sides, the cells just outside the tile on all the other sides.
const BORDERS: [HalfRows; 16] = {
    let (mut borders, mut i) = ([[0; _]; 16], 0);
    while i < 16 * WINDOW / 2 {
        let (sides, row) = (i / (WINDOW / 2), i % (WINDOW / 2));
        if row == RIM - 1 && sides & 1 == 0 || row == RIM + SIDE && sides & 2 == 0 {
            borders[sides][row] = INSIDE[RIM];
        } else if INSIDE[row] != 0 {
            borders[sides][row] =
                (!sides as u16 >> 2 & 1) << (RIM - 1) | (!sides as u16 >> 3 & 1) << (RIM + SIDE);
        }
        i += 1;
    }
    borders
};

#[inline(always)]
pub(super) fn dark<B: Bits>() -> B {
    B::stripes(0x5555_5555, 0xaaaa_aaaa)
}

#[inline]
pub(super) fn is_light(cell: Cell) -> bool {
    (cell.row ^ cell.col) & 1 == 1
}

/// The steps from the sources to the first dark cells, if this wave can spread from them.
#[inline]
pub(super) fn head_start(grid: &Grid, mut sources: impl Iterator<Item = Cell>) -> Option<u32> {
    let first = is_light(sources.next()?);
    (grid.moves().is_four() && sources.all(|cell| is_light(cell) == first)).then_some(first.into())
}

/// The cells that count as reached before the first round, each with its distance.
#[inline]
pub(super) fn seeds(grid: &Grid, source: Cell) -> impl Iterator<Item = (Cell, u32)> {
    let near = is_light(source).then(|| grid.neighbours(source)).into_iter().flatten();
    near.map(|cell| (cell, 1)).chain([(source, 0)])
}

/// The moves, on a front whose last level was dark.
pub(super) struct Chequer;

impl Stencil for Chequer {
    const IS_DIAGONAL: bool = false;
    const CELL_COST: usize = 1;

    /// Without `cells` themselves, which the next level reaches again.
    #[inline(always)]
    fn grow<B: Bits>(cells: B, open: B) -> B {
        (cells.left(1) | cells.right(1) | cells.up() | cells.down()) & open
    }

    #[inline(always)]
    fn round<B: Bits>(cells: B, open: B) -> [B; 5] {
        let dark = dark::<B>();
        let one = Self::grow(cells & dark, open);
        let two = Self::grow(one, open);
        let three = Self::grow(two, open);
        [cells, cells & dark | one, one | two, two | three, three | Self::grow(three, open)]
    }
}

/// A layer has first the light quarters, as each tile last saw them: old news in a halo only
/// wakes a tile in vain. Then comes each dark quarter, in strips whose windows overlap.
#[derive(Default)]
pub(super) struct Squares {
    /// Each tile's window of open cells, dealt when the tile first wakes.
    open: Aligned,
    /// The grid that each window stands for; 0 if none.
    revisions: Vec<u64>,
}

/// The first of a quarter's rows, in half words.
#[inline(always)]
fn first_row(tiling: Tiling, tile: usize, quarter: usize) -> usize {
    match quarter {
        1 | 2 => tile * WINDOW + quarter / 2 * WINDOW / 2,
        _ => tiling.tiles * (WINDOW + quarter / 2 * SIDE) + tile * SIDE,
    }
}

impl Layout for Squares {
    const WORDS: usize = WINDOW / 2 + SIDE;

    fn new(tiling: Tiling) -> Self {
        Self { open: Aligned::new(tiling.tiles * WINDOW), revisions: vec![0; tiling.tiles] }
    }

    #[inline(always)]
    fn open<'a>(&'a self, _: &'a Grid) -> &'a [u32] {
        &self.open
    }

    #[inline]
    fn locate(tiling: Tiling, cell: Cell) -> (usize, u32) {
        let ((row, col), mut halves) = (Tiling::place_of(cell), [0_u16; 2]);
        let half = first_row(tiling, tiling.tile_of(cell), row % 2 * 2 + col % 2) + row / 2;
        halves[half % 2] = 1 << (col / 2);
        (half / 2, must_cast(halves))
    }

    #[inline]
    fn clear(words: &mut [u32], tiling: Tiling, tile: usize) {
        let rows: &mut [u16] = must_cast_slice_mut(words);
        rows[first_row(tiling, tile, 1)..][..WINDOW].fill(0);
        for dark in [0, 3] {
            rows[first_row(tiling, tile, dark) + RIM..][..SIDE].fill(0);
        }
    }
}

impl<W: Window> Sheet for Quartered<W> {
    type Layout = Squares;
    type Window = W;

    const VISIT_COST: usize = <W as Window>::VISIT_COST * 2 / 3;

    #[inline(always)]
    fn prepare(squares: &mut Squares, grid: &Grid, tile: usize) {
        if std::mem::replace(&mut squares.revisions[tile], grid.revision()) != grid.revision() {
            let dealt = Self::deal(window(grid.strips().words(), tile));
            dealt.store(&mut squares.open.as_chunks_mut().0[tile]);
        }
    }

    #[inline(always)]
    unsafe fn open(open: &[u32], tile: usize) -> Self {
        // SAFETY: each tile has a window.
        Self::load(unsafe { open.as_chunks().0.get_unchecked(tile) })
    }

    #[inline(always)]
    unsafe fn own(words: &[u32], tiling: Tiling, tile: usize) -> Self {
        // SAFETY: the window of an inner tile lies inside the words.
        let rows = |quarter| unsafe { rows_from(words, first_row(tiling, tile, quarter)) };
        let load = Quarter::load;
        Self([load(rows(0)), load(rows(1)), load(rows(2)), load(rows(3))])
    }

    #[inline(always)]
    unsafe fn joined(words: &[u32], tiling: Tiling, tile: usize) -> Self {
        // SAFETY: an inner tile has a window on both sides.
        unsafe {
            let (Self(mut quarters), strip) =
                (Self::own(words, tiling, tile), tiling.across * SIDE);
            for dark in [0, 3] {
                let first = first_row(tiling, tile, dark);
                quarters[dark] = quarters[dark]
                    | W::Quarter::load(rows_from(words, first - strip)).left(SIDE as u32)
                    | W::Quarter::load(rows_from(words, first + strip)).right(SIDE as u32);
            }
            Self(quarters)
        }
    }

    #[inline(always)]
    unsafe fn keep(self, words: &mut [u32], tiling: Tiling, tile: usize) {
        let words = words.as_mut_ptr().cast::<u16>();
        // SAFETY: the window of an inner tile lies inside the words.
        let rows = |quarter| unsafe { &mut *words.add(first_row(tiling, tile, quarter)).cast() };
        self.0[0].store_tile(rows(0));
        self.0[1].store(rows(1));
        self.0[2].store(rows(2));
        self.0[3].store_tile(rows(3));
    }

    #[inline(always)]
    fn inside() -> Self {
        Self([Quarter::load(&INSIDE); 4])
    }

    /// The quarters are laid on each other, since only the side matters.
    #[inline(always)]
    fn spill<S: Stencil>(self, awake_sides: usize, spill: &mut Plane) -> bool {
        let [a, b, c, d] = self.0;
        let spilt = (a | b | c | d) & Quarter::load(&BORDERS[awake_sides]);
        spilt.store(&mut must_cast_mut::<_, [HalfRows; 4]>(&mut spill.0)[0]);
        !spilt.is_empty()
    }

    #[inline(always)]
    fn has_spilt<S: Stencil>(spill: &Plane, side: usize) -> bool {
        !(Self::load(&spill.0).0[0] & Quarter::load(&BORDERS[15 ^ 1 << side])).is_empty()
    }

    #[inline(always)]
    fn in_rows(self) -> W {
        W::load(&Quarter::weave(self.0))
    }
}

/// # Safety
/// The rows must lie inside the words.
#[inline(always)]
unsafe fn rows_from(words: &[u32], first: usize) -> &HalfRows {
    // SAFETY: the caller answers for it.
    unsafe { &*words.as_ptr().cast::<u16>().add(first).cast() }
}
