//! Small costs, a byte for each cell, so that a visit reads those of its tile in one piece.

use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, Error};

use super::{TILE, Tiling, fold};
use crate::simd::Bytes;

/// A tile's folded rows, and then its first and last column.
type Tile = [Bytes; 9];

/// A cost that does not fit a byte is cut short, so the sweep may use them only if all do.
pub(crate) struct TileCosts {
    tiling: Tiling,
    pub(crate) tiles: Vec<Tile>,
}

impl TileCosts {
    pub(crate) fn new(tiling: Tiling, costs: &[u32]) -> Result<Self, Error> {
        let mut tiles: Vec<Tile> = memory::zeroed(tiling.len())?;
        for (row, costs) in costs.chunks(tiling.shape.cols()).enumerate() {
            let (pair, half) = fold(row);
            let band = &mut tiles[tiling.tile_of(Cell::new(row, 0))..];
            for (tile, costs) in band.iter_mut().zip(costs.chunks(TILE)) {
                let mut line = [0; TILE];
                match costs.as_array::<TILE>() {
                    Some(whole) => line = whole.map(|cost| cost as u8),
                    None => line.iter_mut().zip(costs).for_each(|(byte, &cost)| *byte = cost as u8),
                }
                tile[pair].0[half] = line;
                tile[8].0[0][row % TILE] = line[0];
                tile[8].0[1][row % TILE] = line[TILE - 1];
            }
        }
        Ok(Self { tiling, tiles })
    }

    pub(crate) fn set(&mut self, cell: Cell, cost: u32) {
        let tile = &mut self.tiles[self.tiling.tile_of(cell)];
        let ((pair, half), (from_side, side)) = (fold(cell.row), fold(cell.col));
        tile[pair].0[half][cell.col % TILE] = cost as u8;
        if from_side == 0 {
            tile[8].0[side][cell.row % TILE] = cost as u8;
        }
    }
}
