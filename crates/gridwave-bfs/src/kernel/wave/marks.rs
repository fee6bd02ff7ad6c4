//! A few cells that a job watches for, kept as a window for each tile that has any.

use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, Error, Shape};

use crate::layout::strips::{TILE, Tiling};
use crate::simd::Rows;

#[derive(Default)]
pub(super) struct Marks {
    tiling: Tiling,
    /// For each tile, 0 or its place in `windows` plus 1.
    places: Vec<u32>,
    windows: Vec<(usize, Rows)>,
}

impl Marks {
    /// Forgets every mark.
    pub(super) fn reset(&mut self, tiling: Tiling) {
        self.windows.drain(..).for_each(|(tile, _)| self.places[tile] = 0);
        self.tiling = tiling;
    }

    pub(super) fn add(&mut self, cell: Cell) -> Result<(), Error> {
        self.add_block(cell, 1, 1)
    }

    /// Marks the first and the last row.
    pub(super) fn add_top_and_bottom(&mut self, shape: Shape) -> Result<(), Error> {
        for col in (0..shape.cols()).step_by(TILE) {
            self.add_block(Cell::new(0, col), 1, TILE)?;
            self.add_block(Cell::new(shape.rows() - 1, col), 1, TILE)?;
        }
        Ok(())
    }

    /// Marks the first and the last column.
    pub(super) fn add_sides(&mut self, shape: Shape) -> Result<(), Error> {
        for row in (0..shape.rows()).step_by(TILE) {
            self.add_block(Cell::new(row, 0), TILE, 1)?;
            self.add_block(Cell::new(row, shape.cols() - 1), TILE, 1)?;
        }
        Ok(())
    }

    /// The block must lie within one tile.
    fn add_block(&mut self, corner: Cell, height: usize, width: usize) -> Result<(), Error> {
        memory::grow(&mut self.places, self.tiling.tiles, 0)?;
        let tile = self.tiling.tile_of(corner);
        if self.places[tile] == 0 {
            memory::push(&mut self.windows, (tile, Rows::default()))?;
            self.places[tile] = self.windows.len() as u32;
        }
        let (row, bit) = Tiling::place_of(corner);
        let (_, rows) = &mut self.windows[self.places[tile] as usize - 1];
        rows[row..row + height].iter_mut().for_each(|bits| *bits |= ((1 << width) - 1) << bit);
        Ok(())
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.windows.is_empty()
    }

    #[inline]
    pub(super) fn in_tile(&self, tile: usize) -> Option<&Rows> {
        let place = self.places.get(tile)?.checked_sub(1)?;
        Some(&self.windows[place as usize].1)
    }

    #[inline]
    pub(super) fn in_tile_mut(&mut self, tile: usize) -> Option<&mut Rows> {
        let place = self.places.get(tile)?.checked_sub(1)?;
        Some(&mut self.windows[place as usize].1)
    }

    #[inline]
    pub(super) fn contains(&self, cell: Cell) -> bool {
        let (row, bit) = Tiling::place_of(cell);
        self.in_tile(self.tiling.tile_of(cell)).is_some_and(|rows| rows[row] >> bit & 1 != 0)
    }
}
