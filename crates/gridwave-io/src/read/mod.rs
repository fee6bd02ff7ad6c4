//! Files to maps. A format is known by its content, never by the file's name.
//!
//! Each format's module yields the value of every cell, and the legend says what those mean.

#[cfg(feature = "pictures")]
mod codecs;
mod colour;
mod convention;
pub(crate) mod crs;
mod decimals;
mod decode;
mod doubts;
mod esri;
mod frame;
mod legend;
mod lists;
mod map;
mod maze;
mod moving_ai;
mod names;
mod no_data;
mod npy;
mod picture;
mod pnm;
#[cfg(feature = "ros")]
mod ros;
mod scenario;
mod sheet;
mod sidecars;
mod text;
#[cfg(feature = "pictures")]
pub(crate) mod tiff;
mod titles;
mod values;
mod voxels;

use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, Read};
use std::path::Path;

use gridwave_grid::raw::memory;
use gridwave_grid::{MAX_CELLS, Shape};

use self::convention::Role;
pub use self::crs::Crs;
pub use self::frame::Frame;
use self::legend::Legend;
pub use self::map::Map;
use self::names::{Purpose, Words};
use self::picture::Picture;
pub use self::scenario::{ScenarioRow, read_scenario, run_scenario};
use self::sidecars::Sidecars;
pub use self::values::{Keys, Value, Values};
use crate::Error;

/// Reads the map in a file, with the default options of a [`Reader`].
pub fn load(path: impl AsRef<Path>) -> Result<Map, Error> {
    Reader::new().load(path)
}

/// Options for reading a map. One that does not apply to the file's format is an error.
///
/// Values are named by text: characters as in `"#X"`, numbers as in `"255"` or `"12,13"`, and on
/// a picture colours as in `"green"` or `"#ff0000"`, which take the shades near them. Where a
/// text map holds only single digits, `"12"` names 1 and 2. NaN and the infinities are walls.
///
/// ```
/// let reader = gridwave_io::Reader::new().wall_chars("255").cost_of("20", 5.0);
/// let map = reader.read("0,255,0\n0,20,0".as_bytes())?;
/// assert!(!map.grid.is_open((0, 1)));
/// assert_eq!(map.grid.cost((1, 1)), Some(5));
/// # Ok::<(), gridwave_io::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Reader {
    words: Words,
    max_cells: usize,
    band: Option<usize>,
    pads: bool,
    keeps_values: bool,
    /// That of the map which the numbers are for.
    expected: Option<Shape>,
}

impl Reader {
    /// Reads the usual characters, and up to 2^28 cells.
    pub fn new() -> Self {
        Self {
            words: Words::default(),
            max_cells: 1 << 28,
            band: None,
            pads: false,
            keeps_values: false,
            expected: None,
        }
    }

    fn say(mut self, word: &str, purpose: Purpose) -> Self {
        self.words.said.push((word.to_owned(), purpose));
        self
    }

    /// Makes these values open cells, whatever they would stand for otherwise.
    pub fn open_chars(self, characters: &str) -> Self {
        if characters.is_empty() { self } else { self.say(characters, Purpose::Open) }
    }

    /// Makes exactly these values walls. Any other that is no marker is then open.
    ///
    /// ```
    /// let map = gridwave_io::Reader::new().wall_chars("1").parse("010")?;
    /// assert_eq!(map.grid.to_string(), ".#.\n");
    /// # Ok::<(), gridwave_io::Error>(())
    /// ```
    pub fn wall_chars(self, characters: &str) -> Self {
        self.say(characters, Purpose::Wall)
    }

    /// Makes a character an open cell that costs `cost` to enter. A marker stays a marker.
    pub fn cost(self, character: char, cost: u32) -> Self {
        self.cost_of(&character.to_string(), cost.into())
    }

    /// As [`cost`](Self::cost), for any value and any cost from 0. If a cost is no `u32`, the
    /// costs are in [`Map::real_costs`].
    ///
    /// ```
    /// let map = gridwave_io::Reader::new().cost_of("=", 0.5).parse(".==")?;
    /// assert_eq!(map.real_costs.unwrap(), [1.0, 0.5, 0.5]);
    /// # Ok::<(), gridwave_io::Error>(())
    /// ```
    pub fn cost_of(self, name: &str, cost: f64) -> Self {
        self.say(name, Purpose::Cost(cost))
    }

    /// Makes each cell's number its cost. A negative number is a wall, and 0 is not.
    ///
    /// ```
    /// let map = gridwave_io::Reader::new().costs_from_values().read("191".as_bytes())?;
    /// assert_eq!(map.grid.cost((0, 1)), Some(9));
    /// # Ok::<(), gridwave_io::Error>(())
    /// ```
    pub fn costs_from_values(mut self) -> Self {
        self.words.are_numbers_costs = true;
        self.numbers_open()
    }

    /// Makes every finite number open, 0 too, unless it is named as a wall. This suits heights.
    ///
    /// ```
    /// let map = gridwave_io::Reader::new().numbers_open().parse("0,250,nan")?;
    /// assert_eq!(map.grid.to_string(), "..#\n");
    /// # Ok::<(), gridwave_io::Error>(())
    /// ```
    pub fn numbers_open(mut self) -> Self {
        self.words.are_numbers_open = true;
        self
    }

    /// Makes the cells with this character or colour the sources, in place of `S` and `@`. They
    /// are open, and lose their usual meaning. Reading fails if there is none.
    ///
    /// ```
    /// let map = gridwave_io::Reader::new().source("#").parse("S.#")?;
    /// assert_eq!(map.sources, [(0, 2)]);
    /// # Ok::<(), gridwave_io::Error>(())
    /// ```
    pub fn source(self, name: &str) -> Self {
        self.say(name, Purpose::Marker(Role::Source))
    }

    /// As [`source`](Self::source), for the goals.
    pub fn goal(self, name: &str) -> Self {
        self.say(name, Purpose::Marker(Role::Goal))
    }

    /// As [`source`](Self::source), for the hazards.
    pub fn hazard(self, name: &str) -> Self {
        self.say(name, Purpose::Marker(Role::Hazard))
    }

    /// Makes the unknown cells of a ROS map or a raster open. Otherwise they are walls.
    pub fn unknown_open(mut self) -> Self {
        self.words.is_unknown_open = true;
        self
    }

    /// Reads this band of a TIFF, counted from 1. A raster with several bands that are not colours
    /// needs one.
    pub fn band(self, number: usize) -> Self {
        Self { band: Some(number), ..self }
    }

    /// Fills up the short rows of a text map with walls.
    ///
    /// ```
    /// let map = gridwave_io::Reader::new().pad().parse("...\n.")?;
    /// assert_eq!(map.grid.to_string(), "...\n.##\n");
    /// # Ok::<(), gridwave_io::Error>(())
    /// ```
    pub fn pad(self) -> Self {
        Self { pads: true, ..self }
    }

    /// Keeps what each cell holds, in [`Map::values`].
    pub fn keep_values(self) -> Self {
        Self { keeps_values: true, ..self }
    }

    /// Reads a number for each cell of a map of this shape, such as its heights. An empty cell has
    /// no data. The caller must still check the shape.
    #[doc(hidden)]
    pub fn numbers_for(self, shape: Shape) -> Self {
        Self { expected: Some(shape), ..self.keep_values().numbers_open() }
    }

    /// Refuses a map with more cells than this, before allocating for it.
    pub fn max_cells(self, limit: usize) -> Self {
        Self { max_cells: limit.min(MAX_CELLS), ..self }
    }

    /// Reads the map in a file, with those beside it that belong to it, such as a raster's `.prj`.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Map, Error> {
        self.read_in(&mut File::open(&path)?, Sidecars(Some(path.as_ref())))
    }

    /// Reads a map from a stream. A ROS map's picture is looked for from the working folder.
    pub fn read(&self, mut input: impl Read) -> Result<Map, Error> {
        self.read_in(&mut input, Sidecars(None))
    }

    /// Reads a map in one of the text formats. A program that calls only this and
    /// [`read_pixels`](Self::read_pixels) links no decoder of text or pictures.
    ///
    /// ```
    /// let maze = gridwave_io::Reader::new().parse("+--+--+\n|S |E |\n+--+--+")?;
    /// assert!(maze.grid.has_thin_wall((0, 0), (0, 1)));
    /// # Ok::<(), gridwave_io::Error>(())
    /// ```
    pub fn parse(&self, text: &str) -> Result<Map, Error> {
        memory::require_room(text.len(), 1)?;
        self.require_no_band()?;
        self.read_text(&decode::tidied(text.to_owned())?, Sidecars(None))
    }

    /// Reads a picture that is already decoded: four bytes for each cell, in row-major order, for
    /// red, green, blue and opacity.
    ///
    /// ```
    /// let black_and_green = [0, 0, 0, 255, 0, 200, 0, 255];
    /// let map = gridwave_io::Reader::new().goal("green").read_pixels((1, 2), &black_and_green)?;
    /// assert_eq!(map.grid.to_string(), "#.\n");
    /// assert_eq!(map.goals, [(0, 1)]);
    /// # Ok::<(), gridwave_io::Error>(())
    /// ```
    pub fn read_pixels(&self, shape: impl Into<Shape>, bytes: &[u8]) -> Result<Map, Error> {
        self.require_no_band()?;
        self.read_picture(picture::of_pixels(shape.into().within_limit(self.max_cells)?, bytes)?)
    }

    fn read_picture(&self, picture: Picture) -> Result<Map, Error> {
        let Picture { values, convention, frame, crs, warnings } = picture;
        Ok(Map { frame, crs, ..Legend::read(self, values, convention)? }.warned(warnings))
    }

    /// Any file but a TIFF has one band.
    fn require_no_band(&self) -> Result<(), Error> {
        match self.band {
            None | Some(1) => Ok(()),
            Some(band) => Err(Error::of(
                "options",
                format!("there is no band {band}; only a TIFF has several"),
            )),
        }
    }

    fn read_in(&self, input: &mut dyn Read, sidecars: Sidecars<'_>) -> Result<Map, Error> {
        let (start, mut input) = peek(input)?;
        if !picture::is_tiff(&start) {
            self.require_no_band()?;
        }
        if npy::is_known(&start) {
            npy::read(&mut input, self)
        } else if let Some(picture) =
            picture::read(&start, &mut input, sidecars, self.band, self.max_cells)?
        {
            let endings = if picture::is_tiff(&start) { &["prj", ".aux.xml"][..] } else { &[] };
            Ok(self.read_picture(picture)?.warned(sidecars.warnings(endings)))
        } else {
            self.read_text(&decode::text(&mut input, self.max_cells)?, sidecars)
        }
    }

    fn read_text(&self, text: &str, sidecars: Sidecars<'_>) -> Result<Map, Error> {
        if moving_ai::is_known(text) {
            moving_ai::read(text, self)
        } else if voxels::is_known(text) {
            voxels::read(text, self)
        } else if scenario::is_known(text) {
            Err(Error::of("Moving AI", "this is a scenario, not a map"))
        } else if esri::is_known(text) {
            esri::read(text, sidecars, self)
        } else if is_from_a_spreadsheet(text) {
            Err(Error::at(1, NEEDS_BLANKS))
        } else if is_ldtk(text) {
            Err(Error::of(
                "LDtk project",
                "it is not read; in LDtk, turn on the super simple export, and give an IntGrid layer's CSV",
            ))
        } else if is_tiled(text) {
            Err(Error::of("Tiled map", "it is not read; in Tiled, export a layer as CSV"))
        } else if is_ros(text) {
            let folder = sidecars.folder();
            #[cfg(feature = "ros")]
            return ros::read(text, folder, self);
            #[cfg(not(feature = "ros"))]
            return Err(Error::of(
                "ROS map",
                format_args!("reading one from {folder:?} needs the feature `ros`"),
            ));
        } else if lists::is_known(text, &self.words) {
            lists::read(text, self)
        } else if maze::is_known(text, &self.words) {
            maze::read(text, self)
        } else {
            text::read(text, self)
        }
    }
}

impl Default for Reader {
    fn default() -> Self {
        Self::new()
    }
}

const NEEDS_BLANKS: &str =
    "this format has blanks between its fields, not commas or semicolons; save it with tabs";

/// An Esri raster or a map of voxels that was saved as CSV.
fn is_from_a_spreadsheet(text: &str) -> bool {
    let mut fields = text.trim_start().lines().next().unwrap_or_default().split([',', ';']);
    let first = fields.next().unwrap_or_default();
    ["ncols", "voxel"].iter().any(|word| first.eq_ignore_ascii_case(word))
        && fields.next().is_some_and(|second| second.parse::<usize>().is_ok())
}

/// A project, or a level that is saved by itself.
fn is_ldtk(text: &str) -> bool {
    let marks = ["\"LDtk", "\"layerInstances\"", "\"defaultGridSize\""];
    text.trim_start().starts_with('{') && marks.into_iter().any(|mark| text.contains(mark))
}

/// Its XML, JSON or Lua.
fn is_tiled(text: &str) -> bool {
    let text = text.trim_start();
    let is_xml = text.starts_with('<') && text.contains("<map") && text.contains("orientation=");
    is_xml || (text.starts_with('{') || text.starts_with("return")) && text.contains("tilewidth")
}

fn is_ros(text: &str) -> bool {
    let keys = text.lines().take(1000).filter_map(|line| line.split_once(':'));
    keys.map(|(key, _)| key.trim_matches([' ', '{', '"', '\'']))
        .any(|key| ["image", "resolution", "free_thresh"].contains(&key))
}

/// The first bytes, and the whole stream.
fn peek(mut input: impl Read) -> Result<(Vec<u8>, impl BufRead), Error> {
    let mut start = Vec::new();
    input.by_ref().take(32).read_to_end(&mut start)?;
    Ok((start.clone(), BufReader::with_capacity(1 << 16, Cursor::new(start).chain(input))))
}
