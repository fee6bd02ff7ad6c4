//! Maps from files and from the generators. They are a module of their own, so that a program
//! which only searches does not download them. `js/native_maps.d.ts` declares what is exported.

// What JavaScript calls must be `pub`, though no Rust code can reach it.
#![allow(unreachable_pub, missing_debug_implementations, missing_docs)]

#[path = "../src/allocator.rs"]
mod allocator;
#[path = "../src/arrays.rs"]
#[allow(dead_code)]
mod arrays;
#[path = "../src/cells.rs"]
#[allow(dead_code)]
mod cells;

use gridwave_grid::{Cell, Grid, generate};
use gridwave_io::Map;
use wasm_bindgen::prelude::*;

use crate::arrays::{Uint8Array, with_room_to_spare};
use crate::cells::{mask, pack};

type Result<T> = std::result::Result<T, JsError>;

/// The call that reads a map frees it.
#[wasm_bindgen]
pub struct Reader(gridwave_io::Reader);

#[wasm_bindgen]
impl Reader {
    #[wasm_bindgen(constructor)]
    pub fn new(open: &str, wall: Option<String>, max_cells: Option<usize>, pad: bool) -> Self {
        let mut reader = gridwave_io::Reader::new().open_chars(open);
        if let Some(wall) = wall {
            reader = reader.wall_chars(&wall);
        }
        if let Some(limit) = max_cells {
            reader = reader.max_cells(limit);
        }
        Self(if pad { reader.pad() } else { reader })
    }

    pub fn parse(self, utf8: &Uint8Array) -> Result<Site> {
        let map = self.0.parse(str::from_utf8(&utf8.to_vec()?)?)?;
        let shape = map.grid.shape();
        if shape.is_3d() {
            return Err(JsError::new(&format!(
                "the map is {shape}, but here a grid has one layer"
            )));
        }
        with_room_to_spare(Site(map))
    }

    pub fn read_pixels(self, rows: usize, cols: usize, bytes: &Uint8Array) -> Result<Site> {
        with_room_to_spare(Site(self.0.read_pixels((rows, cols), &bytes.to_vec()?)?))
    }
}

#[wasm_bindgen]
pub struct Site(Map);

#[wasm_bindgen]
impl Site {
    pub fn rows(&self) -> usize {
        self.0.grid.shape().rows()
    }

    pub fn cols(&self) -> usize {
        self.0.grid.shape().cols()
    }

    pub fn open(&self) -> Result<Vec<u8>> {
        open(&self.0.grid)
    }

    pub fn thin_walls(&self) -> Result<Vec<u32>> {
        pack(self.0.grid.thin_walls().flat_map(<[Cell; 2]>::from))
    }

    pub fn sources(&self) -> Result<Vec<u32>> {
        pack(self.0.sources.iter().copied())
    }

    pub fn goals(&self) -> Result<Vec<u32>> {
        pack(self.0.goals.iter().copied())
    }

    pub fn hazards(&self) -> Result<Vec<u32>> {
        pack(self.0.hazards.iter().copied())
    }

    pub fn warnings(&self) -> Vec<String> {
        self.0.warnings.clone()
    }
}

fn open(grid: &Grid) -> Result<Vec<u8>> {
    mask(grid.shape(), grid.open_cells())
}

#[wasm_bindgen]
pub fn generate(
    kind: &str,
    rows: usize,
    cols: usize,
    width: Option<usize>,
    walls: Option<u32>,
    seed: u32,
) -> Result<Vec<u8>> {
    open(&generate::named(kind, (rows, cols).into(), width, walls, seed.into())?)
}
