//! Tile maps. In JavaScript a mover's grid is an object of its own, so `js/tiles.ts` holds those.

use gridwave_grid::raw::memory;
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::arrays::{Uint32Array, with_room_to_spare};
use crate::cells::{cell, unpack};
use crate::grid::Grid;
use crate::live::LiveMap;

#[wasm_bindgen]
pub struct TileMap(gridwave_bfs::TileMap);

#[wasm_bindgen]
impl TileMap {
    #[wasm_bindgen(constructor)]
    pub fn new(ids: &Uint32Array, rows: usize, cols: usize) -> Result<Self> {
        with_room_to_spare(Self(gridwave_bfs::TileMap::from_slice((rows, cols), &ids.to_vec()?)?))
    }

    pub fn tile(&self, row: u32, col: u32) -> Option<u16> {
        self.0.tile(cell(row, col))
    }

    pub fn to_array(&self) -> Result<Vec<u16>> {
        Ok(memory::collect(self.0.as_slice().iter().copied())?)
    }

    pub fn set_tile(&mut self, cells: &Uint32Array, tile: u16) -> Result<()> {
        Ok(self.0.set_tile(unpack(cells)?, tile)?)
    }
}

/// What the tiles cost a kind of unit.
#[wasm_bindgen]
pub struct Mover(gridwave_bfs::Mover);

#[wasm_bindgen]
impl Mover {
    #[wasm_bindgen(constructor)]
    pub fn new(tiles: &[u16], costs: &[f64]) -> Result<Self> {
        Ok(Self(gridwave_bfs::Mover::new(tiles.iter().copied().zip(costs.iter().copied()))?))
    }

    /// The grid of a unit of one cell, with the usual moves.
    pub fn grid(&self, tiles: &TileMap) -> Result<Grid> {
        Grid::of(self.0.grid(&tiles.0)?)
    }

    /// Whether `grid` has been changed by anything but the tiles.
    pub fn is_edited(&self, tiles: &TileMap, Grid(grid): &Grid) -> Result<bool> {
        let mover = self.0.clone().with_moves(grid.moves().clone()).with_wrap(grid.wrap());
        Ok(*grid != mover.with_size(grid.agent()).grid(&tiles.0)?)
    }

    /// Fails if `follow` would.
    pub fn prepare(&self, tiles: &TileMap, grid: &mut Grid) -> Result<()> {
        Ok(self.0.prepare(&mut grid.0, tiles.0.shape())?)
    }

    pub fn follow(&self, grid: &mut Grid, cells: &Uint32Array, tile: u16) -> Result<()> {
        Ok(self.0.follow(&mut grid.0, unpack(cells)?, tile)?)
    }

    pub fn follow_live(&self, live: &mut LiveMap, cells: &Uint32Array, tile: u16) -> Result<()> {
        live.apply(&mut self.0.edits(unpack(cells)?, tile))
    }
}
