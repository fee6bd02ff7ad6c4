//! Making a grid, looking at it, and editing it.

use gridwave_bfs::{Cell, Error, Moves};
use gridwave_grid::raw::memory;
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::arrays::{Uint8Array, Uint32Array, with_room_to_spare};
use crate::cells::{cell, mask, pack, unpack, unpack_pairs};

#[wasm_bindgen]
pub struct Grid(pub(crate) gridwave_bfs::Grid);

#[wasm_bindgen]
impl Grid {
    #[wasm_bindgen(constructor)]
    pub fn new(open: &Uint8Array, rows: usize, cols: usize) -> Result<Self> {
        Self::of(gridwave_bfs::Grid::from_slice((rows, cols), &open.to_vec()?, |&byte| byte != 0)?)
    }

    /// The moves are `offsets` if there are any, or those called `name`, or else the usual ones.
    pub fn with_moves(
        self,
        name: Option<String>,
        offsets: Option<Vec<i32>>,
        octile: bool,
    ) -> Result<Self> {
        let moves = match offsets {
            Some(offsets) => {
                Some(Moves::custom(offsets.chunks_exact(2).map(|pair| (pair[0], pair[1]))))
            }
            None => name.map(|name| name.parse()).transpose()?,
        };
        Ok(Self(self.0.with_chosen_moves(moves, octile)?))
    }

    pub fn with_wrap(self, name: &str) -> Result<Self> {
        Ok(Self(self.0.with_wrap(name.parse()?)?))
    }

    pub fn with_costs(self, costs: &Uint32Array) -> Result<Self> {
        Self::of(self.0.with_costs(costs.to_vec()?)?)
    }

    pub fn with_clearance(&self, radius: f64) -> Result<Self> {
        self.derive(|grid| grid.with_clearance(radius))
    }

    pub fn with_agent(&self, side: usize) -> Result<Self> {
        self.derive(|grid| grid.with_agent(side))
    }

    pub fn with_thin_walls(&self, pairs: &Uint32Array) -> Result<Self> {
        let pairs = unpack_pairs(pairs)?;
        self.derive(|grid| grid.with_thin_walls(pairs))
    }

    pub fn without_steps(&self, pairs: &Uint32Array) -> Result<Self> {
        let pairs = unpack_pairs(pairs)?;
        self.derive(|grid| grid.without_steps(pairs))
    }

    pub fn copy(&self) -> Result<Self> {
        self.derive(Ok)
    }

    /// Five numbers for each portal: its two ends, and its cost.
    pub fn portals(&self) -> Result<Vec<u32>> {
        Ok(memory::collect(self.0.portals().iter().flat_map(|portal| {
            let (from, to) = (portal.from(), portal.to());
            [from.row as u32, from.col as u32, to.row as u32, to.col as u32, portal.cost()]
        }))?)
    }

    pub fn set_portal(&mut self, ends: &Uint32Array, cost: Option<u32>) -> Result<()> {
        Ok(unpack_pairs(ends)?.into_iter().try_for_each(|(a, b)| self.0.set_portal(a, b, cost))?)
    }

    pub fn thin_walls(&self) -> Result<Vec<u32>> {
        pack(self.0.thin_walls().flat_map(<[Cell; 2]>::from))
    }

    pub fn rows(&self) -> usize {
        self.0.shape().rows()
    }

    pub fn cols(&self) -> usize {
        self.0.shape().cols()
    }

    pub fn unit(&self) -> u32 {
        self.0.unit()
    }

    pub fn parts(&self) -> u32 {
        self.0.parts()
    }

    #[wasm_bindgen(js_name = from_cells)]
    pub fn distance_of(&self, cells: f64) -> Result<u32> {
        Ok(self.0.from_cells(cells)?)
    }

    pub fn is_open(&self, row: u32, col: u32) -> bool {
        self.0.is_open(cell(row, col))
    }

    pub fn cost(&self, row: u32, col: u32) -> Option<u32> {
        self.0.cost(cell(row, col))
    }

    pub fn to_array(&self) -> Result<Vec<u8>> {
        mask(self.0.shape(), self.0.open_cells())
    }

    pub fn set_open(&mut self, cells: &Uint32Array, open: bool) -> Result<()> {
        for cell in self.inside(cells)? {
            self.0.set_open(cell, open)?;
        }
        Ok(())
    }

    pub fn set_thin_wall(&mut self, ends: &Uint32Array, is_wall: bool) -> Result<()> {
        Ok(unpack_pairs(ends)?
            .into_iter()
            .try_for_each(|(a, b)| self.0.set_thin_wall(a, b, is_wall))?)
    }

    pub fn set_cost(&mut self, cells: &Uint32Array, cost: u32) -> Result<()> {
        for cell in self.inside(cells)? {
            self.0.set_cost(cell, cost)?;
        }
        Ok(())
    }
}

impl Grid {
    pub(crate) fn of(grid: gridwave_bfs::Grid) -> Result<Self> {
        with_room_to_spare(Self(grid))
    }

    /// A new grid, made from a copy of this one.
    fn derive(
        &self,
        make: impl FnOnce(gridwave_bfs::Grid) -> std::result::Result<gridwave_bfs::Grid, Error>,
    ) -> Result<Self> {
        Self::of(make(self.0.try_clone()?)?)
    }

    /// Checks all the cells before any is edited, so that a failed edit changes nothing.
    fn inside(&self, cells: &Uint32Array) -> Result<Vec<Cell>> {
        let cells = unpack(cells)?;
        for &cell in &cells {
            self.0.shape().require(cell)?;
        }
        Ok(cells)
    }
}
