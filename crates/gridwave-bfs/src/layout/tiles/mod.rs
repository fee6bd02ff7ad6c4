//! The prepared form of a 2-D grid for the sweep, in tiles of 16x16 cells.
//!
//! A tile's *lines* are its rows along axis 0, and its columns along axis 1.

mod costs;
mod masks;

use gridwave_grid::{Cell, Shape};

pub(crate) use self::costs::TileCosts;
pub(crate) use self::masks::TileMasks;

/// A tile's side.
pub(crate) const TILE: usize = 16;

/// How tiles are numbered: row by row, with spare ones that give every real tile eight neighbours.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tiling {
    pub(crate) shape: Shape,
    /// From a tile to the one below it.
    pub(crate) across: usize,
}

impl Tiling {
    #[inline]
    pub(crate) fn new(shape: Shape) -> Self {
        Self { shape, across: shape.cols().div_ceil(TILE) + 1 }
    }

    /// The number of tiles, spares included.
    #[inline]
    pub(crate) fn len(self) -> usize {
        (self.shape.rows().div_ceil(TILE) + 2) * self.across + 1
    }

    #[inline(always)]
    pub(crate) fn tile_of(self, cell: Cell) -> usize {
        (cell.row / TILE + 1) * self.across + cell.col / TILE + 1
    }

    /// A real tile's top left cell.
    #[inline(always)]
    pub(crate) fn corner_of(self, tile: usize) -> Cell {
        // A division of 32 bits is the quicker.
        let (place, across) = (tile as u32 - 1, self.across as u32);
        Cell::new((place / across - 1) as usize * TILE, (place % across) as usize * TILE)
    }

    /// The tiles before and after one along an axis.
    #[inline(always)]
    pub(crate) fn beside(self, tile: usize, axis: usize) -> [usize; 2] {
        let gap = if axis == 0 { self.across } else { 1 };
        [tile - gap, tile + gap]
    }

    /// From a list with an entry for each tile: those before and after a real tile, along each axis.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub(crate) fn neighbours<T>(self, all: &[T], tile: usize) -> [[&T; 2]; 2] {
        // One check takes the place of four.
        assert!(self.across.wrapping_sub(1) < tile && tile < all.len().saturating_sub(self.across));
        // SAFETY: `across` is at least 1, and the assertion keeps that many entries on each side.
        [self.across, 1]
            .map(|gap| unsafe { [all.get_unchecked(tile - gap), all.get_unchecked(tile + gap)] })
    }

    /// The rows and columns of the tile at `corner` that lie inside the grid.
    #[inline(always)]
    pub(crate) fn size_at(self, corner: Cell) -> (usize, usize) {
        (TILE.min(self.shape.rows() - corner.row), TILE.min(self.shape.cols() - corner.col))
    }

    /// The cells of a real tile, in row-major order.
    pub(crate) fn cells(self, tile: usize) -> impl Iterator<Item = Cell> {
        let corner = self.corner_of(tile);
        let (rows, cols) = self.size_at(corner);
        (corner.row..corner.row + rows).flat_map(move |row| {
            (corner.col..corner.col + cols).map(move |col| Cell::new(row, col))
        })
    }

    /// The top left cell of each real tile.
    fn corners(self) -> impl Iterator<Item = Cell> {
        let cols = (0..self.shape.cols()).step_by(TILE);
        let rows = (0..self.shape.rows()).step_by(TILE);
        rows.flat_map(move |row| cols.clone().map(move |col| Cell::new(row, col)))
    }
}

/// The pair that holds a line of a [folded](crate::simd::Square) tile, and its half.
#[inline(always)]
pub(crate) fn fold(line: usize) -> (usize, usize) {
    let half = line % TILE / 8;
    ((line ^ (7 * half)) % 8, half)
}
