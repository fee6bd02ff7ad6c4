//! Making a grid, looking at it, and editing it.

use gridwave_bfs::{Cell, Moves};
use gridwave_grid::raw::memory;
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::cells::{cell, pack, unpack, unpack_pairs};

#[wasm_bindgen]
pub struct Grid(pub(crate) gridwave_bfs::Grid);

#[wasm_bindgen]
impl Grid {
    #[wasm_bindgen(constructor)]
    pub fn new(open: &[u8], rows: usize, cols: usize) -> Result<Self> {
        Ok(Self(gridwave_bfs::Grid::from_slice((rows, cols), open, |&byte| byte != 0)?))
    }

    /// The moves are `offsets` if there are any, and otherwise those called `name`.
    pub fn with_moves(self, name: &str, offsets: Option<Vec<i32>>, octile: bool) -> Result<Self> {
        let moves = match offsets {
            Some(offsets) => Moves::custom(offsets.chunks_exact(2).map(|pair| (pair[0], pair[1]))),
            None => name.parse()?,
        };
        Ok(Self(self.0.with_moves(if octile { moves.octile()? } else { moves })?))
    }

    pub fn with_wrap(self, name: &str) -> Result<Self> {
        Ok(Self(self.0.with_wrap(name.parse()?)?))
    }

    pub fn with_costs(self, costs: Vec<u32>) -> Result<Self> {
        Ok(Self(self.0.with_costs(costs)?))
    }

    pub fn with_clearance(&self, radius: f64) -> Result<Self> {
        Ok(Self(self.0.clone().with_clearance(radius)?))
    }

    pub fn with_agent(&self, side: usize) -> Result<Self> {
        Ok(Self(self.0.clone().with_agent(side)?))
    }

    pub fn with_thin_walls(&self, pairs: &[u32]) -> Result<Self> {
        Ok(Self(self.0.clone().with_thin_walls(unpack_pairs(pairs))?))
    }

    pub fn without_steps(&self, pairs: &[u32]) -> Result<Self> {
        Ok(Self(self.0.clone().without_steps(unpack_pairs(pairs))?))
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
        self.0.moves().unit()
    }

    pub fn is_open(&self, row: u32, col: u32) -> bool {
        self.0.is_open(cell(row, col))
    }

    pub fn cost(&self, row: u32, col: u32) -> Option<u32> {
        self.0.cost(cell(row, col))
    }

    pub fn to_array(&self) -> Result<Vec<u8>> {
        self.mask(self.0.open_cells())
    }

    pub fn set_open(&mut self, cells: &[u32], open: bool) -> Result<()> {
        for cell in self.inside(cells)? {
            self.0.set_open(cell, open)?;
        }
        Ok(())
    }

    pub fn set_thin_wall(&mut self, ends: &[u32], is_wall: bool) -> Result<()> {
        Ok(unpack_pairs(ends).try_for_each(|(a, b)| self.0.set_thin_wall(a, b, is_wall))?)
    }

    pub fn set_cost(&mut self, cells: &[u32], cost: u32) -> Result<()> {
        for cell in self.inside(cells)? {
            self.0.set_cost(cell, cost)?;
        }
        Ok(())
    }
}

impl Grid {
    /// A byte for each cell, which is 1 on `cells`.
    pub(crate) fn mask(&self, cells: impl Iterator<Item = Cell>) -> Result<Vec<u8>> {
        let shape = self.0.shape();
        let mut mask = memory::zeroed(shape.cell_count())?;
        cells.for_each(|cell| mask[cell.row * shape.cols() + cell.col] = 1);
        Ok(mask)
    }

    /// Checks all the cells before any is edited, so that a failed edit changes nothing.
    fn inside(&self, cells: &[u32]) -> Result<Vec<Cell>> {
        let cells = unpack(cells)?;
        for &cell in &cells {
            self.0.shape().require(cell)?;
        }
        Ok(cells)
    }
}
