//! The map that a command works on: how it is read, and how one moves on it.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use gridwave_bfs::{Cell, Grid, Moves, Wrap};
use gridwave_grid::raw::memory;
use gridwave_io::{Error, Map, Reader, Scene};

use crate::marks::Markers;
use crate::place::{self, Length};
use crate::steps::Steps;
use crate::terrain::{Movement, Terrain};
use crate::{input, terminal};

#[derive(clap::Args)]
pub(crate) struct MapFile {
    /// The map: text, a Moving AI .map, a picture, a ROS map's YAML, a GeoTIFF, an Esri .asc or a .npy file; - for standard input
    #[arg(default_value = "-", value_name = "MAP")]
    pub(crate) path: PathBuf,
    #[command(flatten)]
    pub(crate) rules: Rules,
}

impl MapFile {
    pub(crate) fn load(&self, octile: Octile, markers: Markers<'_>) -> Result<Map> {
        self.rules.load(&self.path, octile, markers)
    }
}

#[derive(clap::Args, Clone, Copy, Default)]
pub(crate) struct Octile {
    /// Give a diagonal its true length, and a cell its true shape; the moves are 8-no-cut, or 26-no-cut in 3-D, unless --moves says
    #[arg(long = "octile", help_heading = "Moves")]
    pub(crate) is_on: bool,
}

#[derive(clap::Args)]
pub(crate) struct Rules {
    /// Make these characters, numbers (12,13) or colours open
    #[arg(long, value_name = "CHARS", help_heading = "Map", allow_hyphen_values = true)]
    open: Option<String>,
    /// Make exactly these characters, numbers or colours walls
    #[arg(long, value_name = "CHARS", help_heading = "Map", allow_hyphen_values = true)]
    wall: Option<String>,
    /// Make a character, number or colour open, at a cost of N to enter, such as 5 or 0.5. With `values`, each cell's number is its cost. Repeats
    #[arg(long, value_name = "CHAR=N", value_parser = cost, help_heading = "Map", allow_hyphen_values = true)]
    cost: Vec<Cost>,
    /// Let a step cost the mean of its two cells, in place of the one that it enters
    #[arg(long, help_heading = "Map")]
    pub(crate) mean_cost: bool,
    /// Make every step's length metres, so that a cost is for each metre
    #[arg(long, alias = "meters", help_heading = "Map")]
    pub(crate) metres: bool,
    /// Read this band of a TIFF, counted from 1
    #[arg(long, value_name = "N", help_heading = "Map")]
    band: Option<usize>,
    /// Fill up short rows with walls
    #[arg(long, help_heading = "Map")]
    pad: bool,
    /// What the unknown cells of a ROS map or a raster are
    #[arg(long, value_name = "KIND", default_value = "wall", value_parser = ["wall", "open"], help_heading = "Map")]
    unknown: String,
    /// Refuse a map with more cells
    #[arg(long, value_name = "N", default_value_t = 1 << 28, help_heading = "Map")]
    max_cells: usize,
    /// 4, 8, 8-no-squeeze, 8-no-cut, 16, knight, hex, or any for any angle; in 3-D, 6, 18 or 26, the last two also with -no-squeeze or -no-cut [default: 4 or 6]
    #[arg(long, help_heading = "Moves")]
    moves: Option<Movement>,
    /// Join opposite edges: horizontal, vertical, both, or in 3-D all
    #[arg(long, value_name = "EDGES", help_heading = "Moves")]
    wrap: Option<Wrap>,
    /// Keep more than this far from every wall and thin wall: cells, or metres as in 0.3m
    #[arg(long, value_name = "N", help_heading = "Moves")]
    clearance: Option<Length>,
    /// Move an N by N square, placed by its top left cell; it pays for the dearest cell under it
    #[arg(long, value_name = "N", help_heading = "Moves")]
    pub(crate) agent: Option<usize>,
    #[command(flatten)]
    steps: Steps,
    #[command(flatten)]
    pub(crate) terrain: Terrain,
    /// Whether only what `--wall` names is a wall, even without that flag.
    #[arg(skip)]
    pub(crate) is_all_open: bool,
}

#[derive(Clone, PartialEq)]
enum Cost {
    Of(String, f64),
    Values,
}

impl Rules {
    pub(crate) fn load(&self, path: &Path, octile: Octile, markers: Markers<'_>) -> Result<Map> {
        let mut map = self.load_for_a_point(path, octile, markers)?;
        map.grid = self.with_agent(self.with_clearance(&map)?)?;
        // The water would not be narrowed as the land is.
        map.water.take_if(|_| self.is_narrowed());
        Ok(map)
    }

    /// The map before a clearance or an agent narrows it.
    pub(crate) fn load_for_a_point(
        &self,
        path: &Path,
        octile: Octile,
        markers: Markers<'_>,
    ) -> Result<Map> {
        let read = read(&markers.tell(self.reader()), path);
        let mut map = read.map_err(with_hint).with_context(|| input::name_of(path))?;
        self.terrain.load(&mut map, self)?;
        ensure!(!self.metres || map.frame.is_some(), "--metres: {}", place::NO_METRES);
        let wrap = self.wrap.unwrap_or_default();
        ensure!(
            map.gaps.is_none() || wrap == Wrap::None,
            "--wrap would lead through the outer wall of a drawn maze; join its gaps with --portal"
        );
        map.grid = self.with_moves(map.grid, octile)?.with_wrap(wrap)?;
        self.steps.apply(map)
    }

    fn with_moves(&self, grid: Grid, octile: Octile) -> Result<Grid> {
        Ok(match &self.moves {
            Some(Movement::AnyAngle) => grid.with_moves(Moves::EIGHT_NO_SQUEEZE),
            // A surface measures its steps itself.
            Some(Movement::By(moves)) => {
                grid.with_chosen_moves(Some(moves.clone()), octile.is_on && !self.has_terrain())
            }
            None if self.has_terrain() && !octile.is_on => grid.with_moves(Moves::EIGHT_NO_SQUEEZE),
            None => grid.with_chosen_moves(None, octile.is_on),
        }?)
    }

    /// The numbers of another raster, which must lie on the map's cells. NaN stands for no data.
    pub(crate) fn load_beside(&self, map: &mut Map, path: &Path) -> Result<Vec<f64>> {
        let reader = Reader::new().max_cells(self.max_cells).numbers_for(map.grid.shape());
        let other = read(&reader, path).map_err(|error| match error {
            Error::UnknownCell { line, column, text, .. } => {
                anyhow!(
                    "line {line}, column {column}: {text:?} is no number; an empty cell has no data"
                )
            }
            error => error.into(),
        });
        let mut other = other.with_context(|| input::name_of(path))?;
        map.require_aligned(&other).with_context(|| input::name_of(path))?;
        if map.frame.is_none() {
            (map.frame, map.crs) = (other.frame, other.crs.take());
        }
        numbers(&other).with_context(|| input::name_of(path))
    }

    fn reader(&self) -> Reader {
        let mut reader = Reader::new().max_cells(self.max_cells).keep_values();
        reader = self.open.iter().fold(reader, |reader, names| reader.open_chars(names));
        reader = self.wall.iter().fold(reader, |reader, names| reader.wall_chars(names));
        reader = self.cost.iter().fold(reader, |reader, cost| match cost {
            Cost::Of(name, cost) => reader.cost_of(name, *cost),
            Cost::Values => reader.costs_from_values(),
        });
        reader = self.band.into_iter().fold(reader, Reader::band);
        if self.is_all_open {
            reader = reader.wall_chars("");
        }
        if self.steps.climb.is_some() || self.terrain.takes_map_for_heights() {
            reader = reader.numbers_open();
        }
        if self.unknown == "open" {
            reader = reader.unknown_open();
        }
        if self.pad { reader.pad() } else { reader }
    }

    pub(crate) fn has_costs_from_values(&self) -> bool {
        self.cost.contains(&Cost::Values)
    }

    pub(crate) fn is_any_angle(&self) -> bool {
        self.moves == Some(Movement::AnyAngle)
    }

    /// Whether a flag asks for a surface with its own defaults: true lengths, and the mean of costs.
    pub(crate) fn has_terrain(&self) -> bool {
        let has_sixteen = self.moves == Some(Movement::By(Moves::SIXTEEN));
        has_sixteen || self.is_any_angle() || self.terrain.has_factors()
    }

    /// Heights are in metres, so a slope needs lengths that are too.
    pub(crate) fn is_in_metres(&self) -> bool {
        self.metres || self.terrain.slope.is_some()
    }

    pub(crate) fn names_walls(&self) -> bool {
        self.wall.is_some()
    }

    pub(crate) fn with_clearance(&self, map: &Map) -> Result<Grid> {
        let grid = map.grid.try_clone()?;
        let Some(radius) = self.clearance else { return Ok(grid) };
        radius
            .in_cells(map)
            .and_then(|cells| Ok(grid.with_clearance(cells)?))
            .context("--clearance")
    }

    pub(crate) fn with_agent(&self, grid: Grid) -> Result<Grid> {
        let Some(side) = self.agent else { return Ok(grid) };
        grid.with_agent(side).context("--agent")
    }

    fn is_narrowed(&self) -> bool {
        self.clearance.is_some() || self.agent.is_some()
    }

    /// The likely reason why a cell that the user named is a wall.
    pub(crate) fn wall_hint(&self, map: &Map, cell: Cell) -> &'static str {
        if map.unknown.as_ref().is_some_and(|unknown| unknown.contains(cell)) {
            ", as it is unknown; --unknown open makes such cells open"
        } else if self.terrain.lacks_height(map, cell) {
            ", as it has no height"
        } else if self.is_narrowed() {
            ", or too near one for --clearance or --agent"
        } else {
            "; if the map marks walls another way, say how, as in --wall 1"
        }
    }
}

fn read(reader: &Reader, path: &Path) -> Result<Map, Error> {
    input::protect(path);
    let map = if path == "-" { reader.read(io::stdin().lock()) } else { reader.load(path) }?;
    map.picture.iter().for_each(|picture| input::protect(picture));
    map.warnings.iter().for_each(|warning| warn(warning));
    Ok(map)
}

/// Each cell's number, with NaN where there is no data or a wall's character.
pub(crate) fn numbers(map: &Map) -> Result<Vec<f64>> {
    let shape = map.grid.shape();
    let values = map.values.as_ref().context("the file holds no numbers")?;
    if !values.are_numbers() {
        for (cell, value) in shape.cells().zip(values.iter()) {
            let is_fine = value.number().is_some() || !map.grid.is_open(cell);
            let name = || place::name(shape, cell);
            ensure!(is_fine, "cell {} holds {:?}, which is no number", name(), value.to_string());
        }
    }
    let mut numbers = memory::zeroed(shape.cell_count())?;
    values.copy_numbers_to(&mut numbers);
    Ok(numbers)
}

/// The map's walls and floor, with its scale if it has metres.
pub(crate) fn scene(map: &Map) -> Scene<'_> {
    // The ruler lies along a row.
    let width = map.frame.map(|frame| frame.width(map.grid.shape().rows() / 2));
    width.into_iter().fold(Scene::new(&map.grid), Scene::cell_size)
}

/// Adds the flag that settles a warning.
fn warn(warning: &str) {
    let hints = [
        ("the picture has colours", "; name markers as in --to green, or walls with --wall"),
        ("cells with * are open", "; if they are walls, give --wall '*'"),
        ("cells with 0 are open", "; if they are walls, give --wall 0"),
    ];
    let hint = hints.into_iter().find(|(words, _)| warning.contains(words)).unwrap_or_default().1;
    terminal::say("warning", format_args!("{warning}{hint}"));
}

/// Adds the flag that settles an error.
fn with_hint(error: Error) -> anyhow::Error {
    let hint = match &error {
        Error::UnknownCell { text, .. } if text.is_empty() => {
            "if empty cells are floor, give --open ' '"
        }
        Error::UnknownCell { .. } => "say what it is with --open, --wall or --cost",
        Error::Grid(gridwave_bfs::Error::Ragged { .. }) => "--pad fills up short rows with walls",
        Error::Line { reason, .. } if reason.contains("may be a header") => {
            "if not, say what it is with --open, --wall or --cost"
        }
        Error::Bands { .. } => "choose one with --band, as in --band 1",
        Error::File { format: "maze", .. } => "with --wall, each character is a cell",
        Error::Grid(gridwave_bfs::Error::TooLarge { limit, .. })
            if *limit < gridwave_bfs::MAX_CELLS =>
        {
            "--max-cells raises it"
        }
        _ => return error.into(),
    };
    anyhow!("{error}; {hint}")
}

fn cost(text: &str) -> Result<Cost, &'static str> {
    if text == "values" {
        return Ok(Cost::Values);
    }
    let named = text.rsplit_once('=').filter(|(name, _)| !name.is_empty());
    let cost = named.and_then(|(name, cost)| Some((name, cost.parse::<f64>().ok()?)));
    match cost {
        Some((name, cost)) if cost.is_finite() && cost >= 0.0 => Ok(Cost::Of(name.into(), cost)),
        _ => {
            Err("expected a character, number or colour and a cost from 0, as in ~=5; or `values`")
        }
    }
}
