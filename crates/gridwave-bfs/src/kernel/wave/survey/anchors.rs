//! One open cell near the middle of each tile, whose distance a survey keeps whole.

use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, Error, Grid};

use crate::kernel::wave::chequer::{self, Squares};
use crate::kernel::wave::sheet::{InRows, Layout};
use crate::kernel::wave::{INSIDE, window};
use crate::layout::Prepared;
use crate::layout::strips::{HALO, Strips, TILE, Tiling, WINDOW};

const MIDDLE: usize = WINDOW / 2;

#[derive(Clone)]
pub(crate) struct Anchors {
    tiling: Tiling,
    locate: fn(Tiling, Cell) -> (usize, u32),
    /// For each tile, the word and the mask of its anchor in a front's words; zeros if it has none.
    pub(super) bits: Vec<(usize, u32)>,
}

impl Anchors {
    /// The anchors, and their cells.
    pub(crate) fn new(grid: &Grid) -> Result<(Self, Vec<Cell>), Error> {
        let strips = grid.strips()?;
        let tiling = strips.tiling();
        let is_chequered = chequer::fits(grid);
        let locate = if is_chequered { Squares::locate } else { InRows::locate };
        // The chequer wave can spread from them if they are all dark.
        let colour = if is_chequered { 0x5555_5555 } else { u32::MAX };
        let tiles = (0..tiling.tiles).filter(|&tile| tiling.is_inner(tile));
        let cells = memory::collect(tiles.filter_map(|tile| middle(strips, tile, colour)))?;
        let mut bits = memory::filled(tiling.tiles, (0, 0))?;
        for &cell in &cells {
            bits[tiling.tile_of(cell)] = locate(tiling, cell);
        }
        Ok((Self { tiling, locate, bits }, cells))
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.bits[..])
    }

    /// The tile whose anchor `cell` is.
    pub(crate) fn tile_of(&self, cell: Cell) -> Option<usize> {
        let bit = (self.locate)(self.tiling, cell);
        Some(self.tiling.tile_of(cell)).filter(|&tile| self.bits[tile] == bit)
    }
}

/// The open cell nearest to a tile's middle. `colour` masks the even rows, and turned, the odd ones.
fn middle(strips: &Strips, tile: usize, colour: u32) -> Option<Cell> {
    let nearest_in = |row: usize| {
        let open =
            window(strips.words(), tile)[row] & INSIDE.0[row] & colour.rotate_left(row as u32);
        let right = (open >> MIDDLE).trailing_zeros() as usize;
        let left = (open << MIDDLE).leading_zeros() as usize + 1;
        (open != 0).then(|| {
            let col = if right <= left { MIDDLE + right } else { MIDDLE - left };
            (row.abs_diff(MIDDLE) + right.min(left), row, col)
        })
    };
    let (_, row, col) = (HALO..HALO + TILE).filter_map(nearest_in).min()?;
    let corner = strips.tiling().corner_of(tile);
    Some(Cell::new(corner.row + row - HALO, corner.col + col - HALO))
}
