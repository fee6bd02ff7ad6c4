//! Distances that follow edits.

use gridwave_bfs::{Cell, Edit, Search, UNREACHED};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::arrays::{Uint32Array, with_room_to_spare};
use crate::cells::{cell, pack, unpack, unpack_pairs};
use crate::grid::Grid;

#[wasm_bindgen]
pub struct LiveMap(pub(crate) gridwave_bfs::LiveMap);

#[wasm_bindgen]
impl LiveMap {
    #[wasm_bindgen(constructor)]
    pub fn new(grid: &Grid, sources: &Uint32Array) -> Result<Self> {
        with_room_to_spare(Self(gridwave_bfs::LiveMap::new(grid.0.try_clone()?, unpack(sources)?)?))
    }

    pub fn distance(&self, row: u32, col: u32) -> Result<u32> {
        let map = self.0.distances();
        Ok(map.get(map.shape().require(cell(row, col))?).unwrap_or(UNREACHED))
    }

    pub fn distances(&self, out: &Uint32Array) {
        out.set(self.0.distances().as_slice());
    }

    pub fn changed(&self) -> Result<Vec<u32>> {
        pack(self.0.changed())
    }

    pub fn path(&self, row: u32, col: u32) -> Result<Option<Vec<u32>>> {
        let path = Search::new(self.0.sources()).trace(
            self.0.grid(),
            self.0.distances(),
            cell(row, col),
        )?;
        path.map(|path| pack(path.into_cells())).transpose()
    }

    pub fn would_cut_off(&self, row: u32, col: u32, targets: &Uint32Array) -> Result<bool> {
        Ok(self.0.would_cut_off(cell(row, col), unpack(targets)?)?)
    }

    pub fn set_open(&mut self, cells: &Uint32Array, open: bool) -> Result<()> {
        self.edit_each(cells, &if open { Edit::Open } else { Edit::Close })
    }

    pub fn set_cost(&mut self, cells: &Uint32Array, cost: u32) -> Result<()> {
        self.edit_each(cells, &|cell| Edit::SetCost(cell, cost))
    }

    pub fn set_source(&mut self, cells: &Uint32Array, is_source: bool) -> Result<()> {
        self.edit_each(cells, &if is_source { Edit::AddSource } else { Edit::RemoveSource })
    }

    pub fn set_thin_wall(&mut self, ends: &Uint32Array, is_wall: bool) -> Result<()> {
        let edit = |(a, b)| Edit::SetThinWall(a, b, is_wall);
        self.apply(&mut unpack_pairs(ends)?.into_iter().map(edit))
    }
}

impl LiveMap {
    /// One copy of the library's generic method serves every edit.
    pub(crate) fn apply(&mut self, edits: &mut dyn Iterator<Item = Edit>) -> Result<()> {
        Ok(self.0.apply(edits)?)
    }

    fn edit_each(&mut self, cells: &Uint32Array, edit: &dyn Fn(Cell) -> Edit) -> Result<()> {
        self.apply(&mut unpack(cells)?.into_iter().map(edit))
    }
}
