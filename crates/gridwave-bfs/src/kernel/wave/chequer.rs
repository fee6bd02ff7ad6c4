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

use bytemuck::{must_cast, must_cast_mut, must_cast_slice, must_cast_slice_mut};
use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, Error, Grid, Wrap};

use super::Ground;
use super::sheet::{Layout, Sheet};
use super::stencil::{Levels, Stencil};
use crate::layout::strips::{Aligned, HALO, TILE, Tiling, WINDOW};
use crate::simd::{Bits, Block, HalfRows, Plane, Quarter, Quartered, Window};

const HALF_TILE: usize = TILE / 2;
const HALF_HALO: usize = HALO / 2;
const HALF_WINDOW: usize = WINDOW / 2;
const DARK_QUARTERS: [usize; 2] = [0, 3];

/// The tile's own cells in each quarter.
const INSIDE: HalfRows = {
    let mut rows = [0; _];
    let mut row = HALF_HALO;
    while row < HALF_HALO + HALF_TILE {
        rows[row] = ((1 << HALF_TILE) - 1) << HALF_HALO;
        row += 1;
    }
    rows
};

/// For each set of sides, the cells just outside the tile on all the other sides.
static BORDERS: [HalfRows; 16] = {
    const BEFORE: usize = HALF_HALO - 1;
    const AFTER: usize = HALF_HALO + HALF_TILE;
    let mut borders = [[0; _]; 16];
    let mut i = 0;
    while i < 16 * HALF_WINDOW {
        let sides = i / HALF_WINDOW;
        let row = i % HALF_WINDOW;
        if row == BEFORE && sides & 1 == 0 || row == AFTER && sides & 2 == 0 {
            borders[sides][row] = INSIDE[HALF_HALO];
        } else if INSIDE[row] != 0 {
            borders[sides][row] =
                (!sides as u16 >> 2 & 1) << BEFORE | (!sides as u16 >> 3 & 1) << AFTER;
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

/// Whether the steps of a grid are just the four moves between open cells.
#[inline]
pub(super) fn fits(grid: &Grid) -> bool {
    Stencil::of(grid) == Stencil::Four && grid.wrap() == Wrap::None && !grid.features().has_portals
}

/// The steps from the sources to the first dark cells, if this wave can spread from them.
#[inline]
pub(super) fn head_start(grid: &Grid, mut sources: impl Iterator<Item = Cell>) -> Option<u32> {
    let first = is_light(sources.next()?);
    (fits(grid) && sources.all(|cell| is_light(cell) == first)).then_some(first.into())
}

/// Tells `seed` of the cells that count as reached before the first round, each with its distance.
#[inline]
pub(super) fn for_each_seed(grid: &Grid, source: Cell, mut seed: impl FnMut(Cell, u32)) {
    if is_light(source) {
        grid.neighbours(source).for_each(|cell| seed(cell, 1));
    }
    seed(source, 0);
}

/// The words hold first the light quarters, as each tile last saw them: old news in a halo only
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
        1 | 2 => tile * WINDOW + quarter / 2 * HALF_WINDOW,
        _ => tiling.tiles * (WINDOW + quarter / 2 * HALF_TILE) + tile * HALF_TILE,
    }
}

// SAFETY: each tile has a window of open cells, and two whole light quarters. The dark quarters
// are strips, in which an inner tile has a whole window on each side.
unsafe impl Layout for Squares {
    type Sheet<W: Window> = Quartered<W>;

    const WORDS: usize = HALF_WINDOW + HALF_TILE;
    const THIRDS: usize = 2;

    fn new(tiling: Tiling) -> Result<Self, Error> {
        let open = Aligned::new(tiling.tiles * WINDOW)?;
        Ok(Self { open, revisions: memory::zeroed(tiling.tiles)? })
    }

    #[inline(always)]
    fn open<'a>(&'a self, _: &Ground<'a>) -> &'a [u32] {
        &self.open
    }

    #[inline]
    fn locate(tiling: Tiling, cell: Cell) -> (usize, u32) {
        let (row, col) = Tiling::place_of(cell);
        let half = first_row(tiling, tiling.tile_of(cell), row % 2 * 2 + col % 2) + row / 2;
        let mut halves = [0_u16; 2];
        halves[half % 2] = 1 << (col / 2);
        (half / 2, must_cast(halves))
    }

    #[inline]
    fn clear(words: &mut [u32], tiling: Tiling, tile: usize) {
        let rows: &mut [u16] = must_cast_slice_mut(words);
        rows[first_row(tiling, tile, 1)..][..WINDOW].fill(0);
        for dark in DARK_QUARTERS {
            rows[first_row(tiling, tile, dark) + HALF_HALO..][..HALF_TILE].fill(0);
        }
    }

    #[inline]
    fn copy(from: &[u32], to: &mut [u32], tiling: Tiling, tile: usize) {
        let from: &[u16] = must_cast_slice(from);
        let to: &mut [u16] = must_cast_slice_mut(to);
        let light = first_row(tiling, tile, 1);
        to[light..][..WINDOW].copy_from_slice(&from[light..][..WINDOW]);
        for dark in DARK_QUARTERS {
            let first = first_row(tiling, tile, dark) + HALF_HALO;
            to[first..][..HALF_TILE].copy_from_slice(&from[first..][..HALF_TILE]);
        }
    }
}

impl<W: Window> Sheet for Quartered<W> {
    type Layout = Squares;
    type Window = W;

    #[inline(always)]
    fn prepare(squares: &mut Squares, ground: &Ground<'_>, tile: usize) {
        let revision = ground.grid.revision();
        if std::mem::replace(&mut squares.revisions[tile], revision) != revision {
            Self::deal(ground.open(0, tile)).store(&mut squares.open.as_chunks_mut().0[tile]);
        }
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
        let strip = tiling.across * HALF_TILE;
        // SAFETY: an inner tile has a window on both sides.
        unsafe {
            let Self(mut quarters) = Self::own(words, tiling, tile);
            for dark in DARK_QUARTERS {
                let first = first_row(tiling, tile, dark);
                quarters[dark] = quarters[dark]
                    | W::Quarter::load(rows_from(words, first - strip)).left(HALF_TILE as u32)
                    | W::Quarter::load(rows_from(words, first + strip)).right(HALF_TILE as u32);
            }
            Self(quarters)
        }
    }

    #[inline(always)]
    unsafe fn round(self, _: Stencil, open: &[u32], _: Tiling, tile: usize) -> Levels<Self> {
        // SAFETY: each tile has a window.
        let open = Self::load(unsafe { open.as_chunks().0.get_unchecked(tile) });
        let zero = self & dark();
        let one = other_colour(zero, open);
        let two = other_colour(one, open);
        let three = other_colour(two, open);
        [self, zero | one, one | two, two | three, three | other_colour(three, open)]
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
    fn spill(self, _: Stencil, awake_sides: u8, spill: &mut Plane) -> bool {
        let [a, b, c, d] = self.0;
        let spilt = (a | b | c | d) & Quarter::load(&BORDERS[usize::from(awake_sides % 16)]);
        spilt.store(&mut must_cast_mut::<_, [HalfRows; 4]>(&mut spill.0)[0]);
        !spilt.is_empty()
    }

    #[inline(always)]
    fn sides_of(spill: &Plane, _: Stencil) -> u8 {
        let spilt = Self::load(&spill.0).0[0];
        let mut sides = 0;
        for side in 0..4 {
            let border = Quarter::load(&BORDERS[15 ^ 1 << side]);
            sides |= u8::from(!(spilt & border).is_empty()) << side;
        }
        sides
    }

    #[inline(always)]
    fn in_rows(self) -> W {
        W::load(&Quarter::weave(self.0))
    }
}

/// The open neighbours of cells of one colour. The next level reaches `cells` again.
#[cfg_attr(optimised, inline(always))]
fn other_colour<B: Bits>(cells: B, open: B) -> B {
    (cells.left(1) | cells.right(1) | cells.up() | cells.down()) & open
}

/// # Safety
/// The rows must lie inside the words.
#[inline(always)]
unsafe fn rows_from(words: &[u32], first: usize) -> &HalfRows {
    debug_assert!(first + HALF_WINDOW <= 2 * words.len());
    // SAFETY: the caller answers for it.
    unsafe { &*words.as_ptr().cast::<u16>().add(first).cast() }
}
