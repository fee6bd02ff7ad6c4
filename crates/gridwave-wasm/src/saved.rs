//! The library's stored form of a grid, which `js/saved.ts` turns into JSON and back.

use gridwave_grid::raw::{self, memory};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::arrays::{Uint8Array, Uint32Array, with_room_to_spare};
use crate::grid::Grid;

#[wasm_bindgen]
pub struct SavedMoves(raw::SavedMoves);

#[wasm_bindgen]
impl SavedMoves {
    #[wasm_bindgen(constructor)]
    pub fn new(name: String, offsets: &[i32], costs: Vec<u32>, unit: u32) -> Self {
        Self(raw::SavedMoves { name, offsets: offsets.as_chunks().0.into(), costs, unit })
    }

    pub fn name(&self) -> String {
        self.0.name.clone()
    }

    pub fn offsets(&self) -> Vec<i32> {
        self.0.offsets.as_flattened().into()
    }

    pub fn costs(&self) -> Vec<u32> {
        self.0.costs.clone()
    }

    pub fn unit(&self) -> u32 {
        self.0.unit
    }
}

/// Lines of text come and go joined by line feeds, and lists of pairs or triples flat.
#[wasm_bindgen]
pub struct SavedGrid(raw::SavedGrid);

#[wasm_bindgen]
impl SavedGrid {
    #[wasm_bindgen(constructor)]
    #[allow(clippy::too_many_arguments, reason = "they are the fields")]
    pub fn new(
        shape: Vec<usize>,
        rows: &Uint8Array,
        uncleared: &Uint8Array,
        moves: SavedMoves,
        wrap: String,
        costs: &Uint32Array,
        parts: u32,
        size: usize,
        thin_walls: &Uint32Array,
        ledges: &Uint32Array,
        steep_steps: &Uint32Array,
        portals: &Uint32Array,
    ) -> Result<Self> {
        with_room_to_spare(Self(raw::SavedGrid {
            version: raw::saved::VERSION,
            shape,
            rows: lines(rows)?,
            uncleared: lines(uncleared)?,
            moves: moves.0,
            wrap,
            costs: costs.to_vec()?,
            parts,
            size,
            thin_walls: chunks(thin_walls)?,
            ledges: chunks(ledges)?,
            steep_steps: chunks(steep_steps)?,
            portals: chunks(portals)?,
        }))
    }

    pub fn restore(self) -> Result<Grid> {
        Grid::of(self.0.restore()?)
    }

    pub fn text(&self, is_uncleared: bool) -> Result<String> {
        let lines = if is_uncleared { &self.0.uncleared } else { &self.0.rows };
        memory::require_room(lines.iter().map(|line| line.len() + 1).sum(), 1)?;
        Ok(lines.join("\n"))
    }

    pub fn numbers(&self, field: &str) -> Result<Vec<u32>> {
        let numbers = match field {
            "thin_walls" => self.0.thin_walls.as_flattened(),
            "ledges" => self.0.ledges.as_flattened(),
            "steep_steps" => self.0.steep_steps.as_flattened(),
            "portals" => self.0.portals.as_flattened(),
            _ => &self.0.costs,
        };
        Ok(memory::collect(numbers.iter().copied())?)
    }
}

#[wasm_bindgen]
impl Grid {
    pub fn save(&self) -> Result<SavedGrid> {
        with_room_to_spare(SavedGrid(raw::SavedGrid::of(&self.0)?))
    }

    pub fn saved_moves(&self) -> SavedMoves {
        SavedMoves(raw::SavedMoves::of(self.0.moves()))
    }

    pub fn with_saved_moves(self, moves: SavedMoves) -> Result<Self> {
        Ok(Self(self.0.with_moves(moves.0.restore()?)?))
    }

    pub fn wrap(&self) -> String {
        self.0.wrap().to_string()
    }

    pub fn size(&self) -> usize {
        self.0.agent()
    }
}

fn lines(utf8: &Uint8Array) -> Result<Vec<String>> {
    let bytes = utf8.to_vec()?;
    let text = str::from_utf8(&bytes)?;
    memory::require_room(text.len() + 32 * text.split_terminator('\n').count(), 2)?;
    Ok(text.split_terminator('\n').map(String::from).collect())
}

fn chunks<const N: usize>(numbers: &Uint32Array) -> Result<Vec<[u32; N]>> {
    Ok(memory::collect(numbers.to_vec()?.as_chunks().0.iter().copied())?)
}
