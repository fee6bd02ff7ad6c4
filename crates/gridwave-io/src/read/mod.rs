//! Files to maps. A format is known by its content, never by the file's name.

#[cfg(feature = "pictures")]
mod codecs;
mod decode;
mod frame;
mod legend;
mod lists;
mod moving_ai;
mod npy;
mod picture;
mod pnm;
#[cfg(feature = "ros")]
mod ros;
mod scenario;
mod text;

use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, Read};
use std::path::Path;

use gridwave_grid::{Cell, Grid, MAX_CELLS};

pub use self::frame::Frame;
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
    /// Where a ROS map lies in the world.
    pub frame: Option<Frame>,
    /// What the user should know about how the file was read. The words may change.
    pub warnings: Vec<String>,
}

impl From<Grid> for Map {
    fn from(grid: Grid) -> Self {
        Self {
            grid,
            sources: Vec::new(),
            goals: Vec::new(),
            hazards: Vec::new(),
            frame: None,
            warnings: Vec::new(),
        }
    }
}

/// Options for reading a map. One that does not apply to the file's format is an error.
#[derive(Clone, Debug)]
#[must_use]
pub struct Reader {
    legend: Legend,
    max_cells: usize,
    is_unknown_open: bool,
}

impl Reader {
    /// Reads the usual characters, and up to 2^28 cells.
    pub fn new() -> Self {
        Self { legend: Legend::default(), max_cells: 1 << 28, is_unknown_open: false }
    }

    /// Makes these characters open cells, whatever they would stand for otherwise.
    pub fn open_chars(mut self, characters: &str) -> Self {
        self.legend.open.extend(characters.chars());
        self
    }

    /// Makes exactly these characters walls. Any other that is no marker is then open.
    pub fn wall_chars(mut self, characters: &str) -> Self {
        self.legend.walls.get_or_insert_default().extend(characters.chars());
        self
    }

    /// Makes a character an open cell that costs `cost` to enter. A marker stays a marker.
    pub fn cost(mut self, character: char, cost: u32) -> Self {
        self.legend.costs.insert(character, cost);
        self
    }

    /// Makes the unknown cells of a ROS map open. Otherwise they are walls.
    pub fn unknown_open(self) -> Self {
        Self { is_unknown_open: true, ..self }
    }

    /// Refuses a map with more cells than this, before allocating for it.
    pub fn max_cells(self, limit: usize) -> Self {
        Self { max_cells: limit.min(MAX_CELLS), ..self }
    }

    /// Reads the map in a file.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Map, Error> {
        self.read_in(&mut File::open(&path)?, path.as_ref().parent().unwrap_or(Path::new("")))
    }

    /// Reads a map from a stream. A ROS map's picture is looked for from the working folder.
    pub fn read(&self, mut input: impl Read) -> Result<Map, Error> {
        self.read_in(&mut input, Path::new(""))
    }

    fn read_in(&self, input: &mut dyn Read, folder: &Path) -> Result<Map, Error> {
        let (start, mut input) = peek(input)?;
        let (map, has_characters) = if npy::is_known(&start) {
            (npy::read(&mut input, self.max_cells)?.into(), false)
        } else if let Some(grid) =
            picture::read(&start, &mut input, self.max_cells, &mut picture::Pixel::is_light)?
        {
            (grid.into(), false)
        } else {
            self.read_text(&decode::text(&mut input, self.max_cells)?, folder)?
        };
        if !has_characters && self.legend != Legend::default() {
            return Err(Error::of(
                "options",
                "walls, open cells and costs are set by character, and this is no text map",
            ));
        } else if self.is_unknown_open && map.frame.is_none() {
            return Err(Error::of("options", "only a ROS map has unknown cells"));
        }
        Ok(map)
    }

    /// The map, and whether its cells were characters.
    fn read_text(&self, text: &str, folder: &Path) -> Result<(Map, bool), Error> {
        let has_key = |key| {
            text.lines().take(1000).any(|line| {
                line.split_once(':')
                    .is_some_and(|(name, _)| name.trim_matches([' ', '{', '"', '\'']) == key)
            })
        };
        if moving_ai::is_known(text) {
            Ok((moving_ai::read(text, self)?, true))
        } else if scenario::is_known(text) {
            Err(Error::of("Moving AI", "this is a scenario, not a map"))
        } else if has_key("image") || has_key("resolution") || has_key("free_thresh") {
            #[cfg(feature = "ros")]
            return Ok((ros::read(text, folder, self)?, false));
            #[cfg(not(feature = "ros"))]
            return Err(Error::of(
                "ROS map",
                format_args!("reading one from {folder:?} needs the feature `ros`"),
            ));
        } else if lists::is_known(text, &self.legend) {
            Ok((lists::read(text, self)?, true))
        } else {
            Ok((text::read(text, self)?, true))
        }
    }
}

impl Default for Reader {
    fn default() -> Self {
        Self::new()
    }
}

/// The first bytes, and the whole stream.
fn peek(mut input: impl Read) -> Result<(Vec<u8>, impl BufRead), Error> {
    let mut start = Vec::new();
    input.by_ref().take(32).read_to_end(&mut start)?;
    Ok((start.clone(), BufReader::with_capacity(1 << 16, Cursor::new(start).chain(input))))
}
