//! The prepared form of a 2-D grid: its open bits laid out for the wave kernel.
//!
//! The grid is cut into tiles of 24x24 cells. A tile's *window* adds a halo of 4 cells on each
//! side, which makes 32 rows of one `u32` each. A column of tiles is a *strip*, stored top to
//! bottom, so a window is 32 consecutive words and overlaps the windows above and below it.
//! Strips overlap too: a cell near a strip's side is stored twice.

use std::ops::{Deref, DerefMut};

use gridwave_grid::raw::{WORD, memory};
use gridwave_grid::{Cell, Error, Grid, Shape};

pub(crate) use crate::simd::{HALO, TILE, WINDOW};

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

    /// The words in a plane of bits. Tile `t`'s window starts at word `t * TILE`.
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
        // A division of 32 bits is the quicker.
        let tile = tile as u32;
        let across = self.across as u32;
        Cell::new((tile % across) as usize * TILE, (tile / across - 1) as usize * TILE)
    }

    /// The row and column of `cell` in the window of its tile.
    #[inline]
    pub(crate) fn place_of(cell: Cell) -> (usize, usize) {
        (cell.row % TILE + HALO, cell.col % TILE + HALO)
    }

    /// Whether the bit of `cell` is set in a plane.
    #[inline]
    pub(crate) fn has(self, words: &[u32], cell: Cell) -> bool {
        let (word, bit) = self.locate(cell);
        words[word] >> bit & 1 != 0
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
    pub(crate) fn new(len: usize) -> Result<Self, Error> {
        let words: Vec<u32> = memory::zeroed(len + 15)?;
        Ok(Self { start: words.as_ptr().align_offset(64).min(15), words })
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

/// One or more planes of a bit for each cell, each strip by strip.
#[derive(Debug)]
pub(crate) struct Strips {
    tiling: Tiling,
    words: Aligned,
}

impl Strips {
    /// One plane, of the open cells.
    pub(crate) fn new(grid: &Grid) -> Result<Self, Error> {
        let mut strips = Self::blank(grid.shape(), 1)?;
        let each = strips.words.chunks_mut(strips.tiling.across * TILE).skip(1);
        for (strip, left) in each.zip((0..grid.shape().cols()).step_by(TILE)) {
            let rows = strip[HALO..].iter_mut().zip(grid.words().chunks_exact(grid.stride()));
            match left.checked_sub(HALO) {
                None => rows.for_each(|(word, row)| *word = (row[0] as u32) << HALO),
                Some(col) => rows.for_each(|(word, row)| *word = bits_from(row, col)),
            }
        }
        Ok(strips)
    }

    pub(super) fn blank(shape: Shape, planes: usize) -> Result<Self, Error> {
        let tiling = Tiling::new(shape);
        Ok(Self { tiling, words: Aligned::new(planes.saturating_mul(tiling.words()))? })
    }

    /// Adds a row of bits in the grid's layout to a plane, moved at most one cell to the right or
    /// left. None of them may leave the grid.
    pub(super) fn add_row(&mut self, plane: usize, row: usize, bits: &[usize], right: isize) {
        let strip = self.tiling.across * TILE;
        let words =
            &mut self.words[plane * self.tiling.words()..][strip..self.tiling.words() - strip];
        for (i, strip) in words.chunks_exact_mut(strip).enumerate() {
            let col = (i * TILE) as isize - HALO as isize - right;
            strip[HALO + row] |= match usize::try_from(col) {
                Ok(col) => bits_from(bits, col),
                Err(_) => (bits[0] as u32) << -col,
            };
        }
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

    pub(super) fn set(&mut self, plane: usize, cell: Cell, value: bool) {
        let (word, bit) = self.tiling.locate(cell);
        let word = plane * self.tiling.words() + word;
        let strip = self.tiling.across * TILE;
        let copies =
            [(word, bit), (word - strip, bit + TILE), (word + strip, bit.wrapping_sub(TILE))];
        for (word, bit) in copies.into_iter().filter(|&(_, bit)| bit < WINDOW) {
            self.words[word] = self.words[word] & !(1 << bit) | u32::from(value) << bit;
        }
    }
}

/// The 32 cells of `row` that start at `col`.
#[inline]
fn bits_from(row: &[usize], col: usize) -> u32 {
    let word = col / WORD;
    let bit = col % WORD;
    let next = row.get(word + 1).copied().unwrap_or(0);
    (row[word] >> bit | next << 1 << (WORD - 1 - bit)) as u32
}
