//! Files to maps. A format is known by its content, never by the file's name.

mod legend;
mod moving_ai;
mod scenario;
mod text;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use gridwave_grid::{Cell, Grid, MAX_CELLS};

use self::legend::Legend;
pub use self::scenario::{ScenarioRow, read_scenario};
use crate::Error;

/// Reads the map in a file, with the default options of a [`Reader`].
pub fn load(path: impl AsRef<Path>) -> Result<Map, Error> {
    Reader::new().load(path)
}

/// A grid, and what else its file holds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Map {
    /// The open cells and walls.
    pub grid: Grid,
    /// The cells marked `S` or `@` in a text map, in row-major order.
    pub sources: Vec<Cell>,
    /// The cells marked `E` or `G`.
    pub goals: Vec<Cell>,
    /// The cells marked `*` or `F`.
    pub hazards: Vec<Cell>,
}

impl From<Grid> for Map {
    fn from(grid: Grid) -> Self {
        Self { grid, sources: Vec::new(), goals: Vec::new(), hazards: Vec::new() }
    }
}

/// Options for reading a map.
#[derive(Clone, Debug)]
#[must_use]
pub struct Reader {
    legend: Legend,
    max_cells: usize,
}

impl Reader {
    /// Reads the usual characters, and up to 2^28 cells.
    pub fn new() -> Self {
        Self { legend: Legend::default(), max_cells: 1 << 28 }
    }

    /// Makes these characters open cells, whatever they would stand for otherwise.
    pub fn open(mut self, characters: &str) -> Self {
        self.legend.open.extend(characters.chars());
        self
    }

    /// Makes exactly these characters walls. Any other that is no marker is then open.
    pub fn walls(mut self, characters: &str) -> Self {
        self.legend.walls.get_or_insert_default().extend(characters.chars());
        self
    }

    /// Makes a character an open cell that costs `cost` to enter. A marker stays a marker.
    pub fn cost(mut self, character: char, cost: u32) -> Self {
        self.legend.costs.insert(character, cost);
        self
    }

    /// Refuses a map with more cells than this, before allocating for it.
    pub fn max_cells(self, limit: usize) -> Self {
        Self { max_cells: limit.min(MAX_CELLS), ..self }
    }

    /// Reads the map in a file.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Map, Error> {
        self.read(File::open(path)?)
    }

    /// Reads a map from a stream.
    pub fn read(&self, mut input: impl Read) -> Result<Map, Error> {
        let mut bytes = Vec::new();
        input.read_to_end(&mut bytes)?;
        let text = String::from_utf8_lossy(&bytes);
        let text = text.trim_start_matches('\u{feff}');
        if moving_ai::is_known(text) { moving_ai::read(text, self) } else { text::read(text, self) }
    }
}

impl Default for Reader {
    fn default() -> Self {
        Self::new()
    }
}
