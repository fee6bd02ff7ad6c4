//! The prepared form of a 2-D grid for flood fills.
//!
//! The grid is cut into tiles of 24x24 cells. A tile's *window* adds a halo of 4 cells on each
//! side, which makes 32 rows of one `u32` each. A column of tiles is a *strip*, stored top to
//! bottom, so a window is 32 consecutive words and overlaps the windows above and below it.
//! Strips overlap too: a cell near a strip's side is stored twice.
//!
//! One plane of bits holds the open cells. If steps are missing, there is instead a plane for each
//! direction, of the cells that a search can enter by going that way.

use gridwave_grid::raw::{WORD, memory};
use gridwave_grid::{Cell, Error, Grid, Shape};

use super::links::Links;
use super::{Masks, for_each_step_near};
use crate::simd::WINDOW;

/// A tile's side.
pub(crate) const TILE: usize = WINDOW - 2 * HALO;
pub(crate) const HALO: usize = 4;

/// The change of row and column for each plane. A grid with 4 moves has only the first four.
const DIRECTIONS: [[i64; 2]; 8] =
    [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];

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

    /// A real tile's top left cell.
    #[inline]
    pub(crate) fn corner_of(self, tile: usize) -> Cell {
        // A division of 32 bits is the quicker.
        let tile = tile as u32;
        let across = self.across as u32;
        Cell::new((tile % across) as usize * TILE, (tile / across - 1) as usize * TILE)
    }

    /// The word and bit of `cell`, in the strip that owns it.
    #[inline]
    pub(crate) fn locate(self, cell: Cell) -> (usize, usize) {
        ((cell.col / TILE + 1) * self.across * TILE + cell.row + HALO, cell.col % TILE + HALO)
    }
}

pub(crate) struct Strips {
    pub(crate) tiling: Tiling,
    pub(crate) links: Links,
    /// Whether the search goes against the steps.
    is_backward: bool,
    /// Plane by plane, and in each strip by strip.
    pub(crate) words: Vec<u32>,
}

impl Strips {
    /// The grid has 4, 8 or hex moves.
    pub(super) fn new(grid: &Grid, is_backward: bool) -> Result<Self, Error> {
        let tiling = Tiling::new(grid.shape());
        let has_masks = grid.features().has_step_masks;
        let planes = if !has_masks {
            1
        } else if grid.moves().is_four() {
            4
        } else {
            8
        };
        let words = memory::zeroed(tiling.words().saturating_mul(planes))?;
        let links = Links::new(grid, tiling.tiles, |cell| tiling.tile_of(cell))?;
        let mut strips = Self { tiling, links, is_backward, words };
        if has_masks {
            strips.add_steps(grid)?;
        } else {
            strips.add_open_cells(grid);
        }
        Ok(strips)
    }

    fn add_open_cells(&mut self, grid: &Grid) {
        let strips = self.words.chunks_mut(self.tiling.across * TILE).skip(1);
        for (strip, left) in strips.zip((0..grid.shape().cols()).step_by(TILE)) {
            let rows = strip[HALO..].iter_mut().zip(grid.words().chunks_exact(grid.stride()));
            match left.checked_sub(HALO) {
                None => rows.for_each(|(word, row)| *word = (row[0] as u32) << HALO),
                Some(col) => rows.for_each(|(word, row)| *word = bits_from(row, col)),
            }
        }
    }

    fn add_steps(&mut self, grid: &Grid) -> Result<(), Error> {
        for (number, &step) in grid.moves().as_slice().iter().enumerate() {
            let legal = grid.legal_steps(number)?;
            for (row, words) in legal.chunks_exact(grid.stride()).enumerate() {
                let [_, rows, cols] = grid.offset_from(row, step);
                if self.is_backward {
                    self.add_row(plane_of([-rows, -cols]), row, words, 0);
                } else if let Some(landing) = row.checked_add_signed(rows as isize) {
                    self.add_row(plane_of([rows, cols]), landing, words, cols as isize);
                }
            }
        }
        Ok(())
    }

    /// Adds a row of bits in the grid's layout to a plane, moved at most one cell to the right or
    /// left. None of them may leave the grid.
    fn add_row(&mut self, plane: usize, row: usize, bits: &[usize], right: isize) {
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

    /// Whether there is a plane for each direction.
    #[inline]
    pub(crate) fn has_masks(&self) -> bool {
        self.words.len() > self.tiling.words()
    }

    fn set(&mut self, plane: usize, cell: Cell, value: bool) {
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

impl Masks for Strips {
    fn follow_cell(&mut self, grid: &Grid, cell: Cell) {
        if !self.follow_steps(grid, cell) {
            self.set(0, cell, grid.is_open(cell));
        }
    }

    fn follow_steps(&mut self, grid: &Grid, cell: Cell) -> bool {
        if self.has_masks() {
            for_each_step_near(grid, cell, self.is_backward, |change, to, is_legal| {
                self.set(plane_of(change), to, is_legal)
            });
        }
        self.has_masks()
    }
}

fn plane_of(change: [i64; 2]) -> usize {
    let found = DIRECTIONS.iter().position(|&known| known == change);
    found.expect("each of these moves goes to one of the eight cells around")
}

/// The 32 cells of `row` that start at `col`.
#[inline]
fn bits_from(row: &[usize], col: usize) -> u32 {
    let word = col / WORD;
    let bit = col % WORD;
    let next = row.get(word + 1).copied().unwrap_or(0);
    (row[word] >> bit | next << 1 << (WORD - 1 - bit)) as u32
}
