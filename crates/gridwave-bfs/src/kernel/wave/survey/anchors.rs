//! One open cell near the middle of each tile, whose distance a survey keeps whole.

use gridwave_grid::raw::{HALO, TILE, Tiling, WINDOW};
use gridwave_grid::{Cell, Grid};

use crate::kernel::wave::{INSIDE, window};

const MIDDLE: usize = WINDOW / 2;

#[derive(Clone)]
pub(crate) struct Anchors {
    pub(super) tiling: Tiling,
    /// For each tile, a row and a column of its window; a corner of the halo if it has no anchor.
    places: Vec<(u8, u8)>,
}

impl Anchors {
    pub(crate) fn new(grid: &Grid) -> Self {
        let (words, tiling) = (grid.strips().words(), grid.strips().tiling());
        // With 4 moves they are dark, so that the chequer wave can spread from them.
        let colour = if grid.moves().is_four() { 0x5555_5555 } else { u32::MAX };
        let nearest_in = |tile: usize, row: usize| {
            let open = window(words, tile)[row] & INSIDE.0[row] & colour.rotate_left(row as u32);
            let right = (open >> MIDDLE).trailing_zeros() as usize;
            let left = (open << MIDDLE).leading_zeros() as usize + 1;
            (open != 0).then(|| {
                let col = if right <= left { MIDDLE + right } else { MIDDLE - left };
                (row.abs_diff(MIDDLE) + right.min(left), (row as u8, col as u8))
            })
        };
        let place = |tile: usize| {
            let rows = (HALO..HALO + TILE).filter(|_| tiling.is_inner(tile));
            rows.filter_map(|row| nearest_in(tile, row)).min().unwrap_or_default().1
        };
        Self { tiling, places: (0..tiling.tiles).map(place).collect() }
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.places[..])
    }

    pub(crate) fn cells(&self) -> Vec<Cell> {
        let cell = |tile: usize| {
            let (corner, (row, col)) = (self.tiling.corner_of(tile), self.place(tile));
            Cell::new(corner.row + row - HALO, corner.col + col - HALO)
        };
        (0..self.tiling.tiles).filter(|&tile| self.places[tile] != (0, 0)).map(cell).collect()
    }

    /// The tile whose anchor `cell` is.
    pub(crate) fn tile_of(&self, cell: Cell) -> Option<usize> {
        Some(self.tiling.tile_of(cell)).filter(|&tile| self.place(tile) == Tiling::place_of(cell))
    }

    #[inline(always)]
    pub(super) fn place(&self, tile: usize) -> (usize, usize) {
        let (row, col) = self.places[tile];
        (row.into(), col.into())
    }
}
