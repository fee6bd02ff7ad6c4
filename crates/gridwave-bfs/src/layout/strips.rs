//! The prepared form of a 2-D grid: its open bits laid out for the wave kernel.
//!
//! The grid is cut into tiles of 24x24 cells. A tile's *window* adds a halo of 4 cells on each
//! side, which makes 32 rows of one `u32` each. A column of tiles is a *strip*, stored top to
//! bottom, so a window is 32 consecutive words and overlaps the windows above and below it.
//! Strips overlap too: a cell near a strip's side is stored twice.

use std::ops::{Deref, DerefMut};

use gridwave_grid::raw::{WORD, memory};
use gridwave_grid::{Cell, Error, Grid, Shape};

/// A tile's side.
pub(crate) const TILE: usize = 24;
/// How far a window reaches past its tile.
pub(crate) const HALO: usize = 4;
/// A window's side.
pub(crate) const WINDOW: usize = TILE + 2 * HALO;

/// How tiles are numbered: down each strip, then strip by strip. A spare strip on each side and a
/// spare tile below each strip give every real tile four neighbours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tiling {
    /// The difference between the numbers of two tiles side by side.
    pub(crate) across: usize,
    /// The number of tiles, spares included.
    pub(crate) tiles: usize,
}

impl Tiling {
    /// The tiling of a 2-D shape.
    #[inline]
    pub(crate) fn new(shape: Shape) -> Self {
        let across = shape.rows().div_ceil(TILE) + 1;
        Self { across, tiles: across * (shape.cols().div_ceil(TILE) + 2) }
    }

    /// The words in a layer of bits. Tile `t`'s window starts at word `t * TILE`.
    #[inline]
    pub(crate) fn words(self) -> usize {
        self.tiles * TILE
    }

    /// The tile that owns `cell`.
    #[inline]
    pub(crate) fn tile_of(self, cell: Cell) -> usize {
        (cell.col / TILE + 1) * self.across + cell.row / TILE
    }

    /// Whether a tile has a whole window on each side, as all do that hold a cell.
    #[inline]
    pub(crate) fn is_inner(self, tile: usize) -> bool {
        tile >= self.across && tile + self.across + 1 < self.tiles
    }

    /// A real tile's top left cell.
    #[inline]
    pub(crate) fn corner_of(self, tile: usize) -> Cell {
        let (tile, across) = (tile as u32, self.across as u32);
        Cell::new((tile % across) as usize * TILE, (tile / across - 1) as usize * TILE)
    }

    /// The cell at a row and column of a real tile's window, inside the halo.
    #[inline]
    pub(crate) fn cell_at(self, tile: usize, row: usize, col: usize) -> Cell {
        let corner = self.corner_of(tile);
        Cell::new(corner.row + row - HALO, corner.col + col - HALO)
    }

    /// The row and column of `cell` in the window of its tile.
    #[inline]
    pub(crate) fn place_of(cell: Cell) -> (usize, usize) {
        (cell.row % TILE + HALO, cell.col % TILE + HALO)
    }

    /// Whether the bit of `cell` is set in a layer.
    #[inline]
    pub(crate) fn has(self, layer: &[u32], cell: Cell) -> bool {
        let (word, bit) = self.locate(cell);
        layer[word] >> bit & 1 != 0
    }

    /// The word and bit of `cell`, in the strip that owns it.
    #[inline]
    pub(crate) fn locate(self, cell: Cell) -> (usize, usize) {
        ((cell.col / TILE + 1) * self.across * TILE + cell.row + HALO, cell.col % TILE + HALO)
    }
}

/// Words that start on a cache line, so that half of all windows do too.
#[derive(Debug, Default)]
pub(crate) struct Aligned {
    words: Vec<u32>,
    start: usize,
}

impl Aligned {
    /// At least `len` zeros.
    pub(crate) fn try_new(len: usize) -> Result<Self, Error> {
        let words: Vec<u32> = memory::zeroed(len + 15)?;
        Ok(Self { start: words.as_ptr().align_offset(64).min(15), words })
    }

    pub(crate) fn new(len: usize) -> Self {
        let words = vec![0; len + 15];
        Self { start: words.as_ptr().align_offset(64).min(15), words }
    }
}

impl Deref for Aligned {
    type Target = [u32];

    #[inline(always)]
    fn deref(&self) -> &[u32] {
        &self.words[self.start..]
    }
}

impl DerefMut for Aligned {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u32] {
        &mut self.words[self.start..]
    }
}

/// A grid's open bits, strip by strip.
#[derive(Debug)]
pub(crate) struct Strips {
    tiling: Tiling,
    words: Aligned,
}

impl Strips {
    pub(crate) fn new(grid: &Grid) -> Result<Self, Error> {
        let tiling = Tiling::new(grid.shape());
        let mut words = Aligned::try_new(tiling.words())?;
        let strips = words.chunks_mut(tiling.across * TILE).skip(1);
        for (strip, left) in strips.zip((0..grid.shape().cols()).step_by(TILE)) {
            let rows = strip[HALO..].iter_mut().zip(grid.words().chunks_exact(grid.stride()));
            match left.checked_sub(HALO) {
                None => rows.for_each(|(word, row)| *word = (row[0] as u32) << HALO),
                Some(col) => rows.for_each(|(word, row)| *word = bits_from(row, col)),
            }
        }
        Ok(Self { tiling, words })
    }

    /// How the tiles are numbered.
    #[inline]
    pub(crate) fn tiling(&self) -> Tiling {
        self.tiling
    }

    /// All the strips.
    #[inline]
    pub(crate) fn words(&self) -> &[u32] {
        &self.words
    }

    pub(crate) fn set(&mut self, cell: Cell, open: bool) {
        let (word, bit) = self.tiling.locate(cell);
        let strip = self.tiling.across * TILE;
        let copies =
            [(word, bit), (word - strip, bit + TILE), (word + strip, bit.wrapping_sub(TILE))];
        for (word, bit) in copies.into_iter().filter(|&(_, bit)| bit < WINDOW) {
            self.words[word] = self.words[word] & !(1 << bit) | u32::from(open) << bit;
        }
    }
}

/// The 32 cells of `row` that start at `col`.
#[inline]
fn bits_from(row: &[usize], col: usize) -> u32 {
    let (word, bit) = (col / WORD, col % WORD);
    let next = row.get(word + 1).copied().unwrap_or(0);
    (row[word] >> bit | next << 1 << (WORD - 1 - bit)) as u32
}
