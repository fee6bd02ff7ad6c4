//! The map that a command works on: how it is read, and how one moves on it.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use gridwave_bfs::{Grid, Moves, Wrap};
use gridwave_io::{Error, Map, Reader};

use crate::marks::Markers;
use crate::place::Length;
use crate::{input, terminal};

#[derive(clap::Args)]
pub(crate) struct MapFile {
    /// The map: text, a Moving AI .map, a picture, a ROS map's YAML, an Esri .asc or a .npy file; - for standard input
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
    /// Make a diagonal cost the root of 2; the moves are 8-no-cut unless --moves names another 8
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
    /// Make a character, number or colour open, at a cost of N to enter. Repeats
    #[arg(long, value_name = "CHAR=N", value_parser = cost, help_heading = "Map", allow_hyphen_values = true)]
    cost: Vec<(String, u32)>,
    /// Fill up short rows with walls
    #[arg(long, help_heading = "Map")]
    pad: bool,
    /// What the unknown cells of a ROS map or an Esri raster are
    #[arg(long, value_name = "KIND", default_value = "wall", value_parser = ["wall", "open"], help_heading = "Map")]
    unknown: String,
    /// Refuse a map with more cells
    #[arg(long, value_name = "N", default_value_t = 1 << 28, help_heading = "Map")]
    max_cells: usize,
    /// 4, 8, 8-no-squeeze, 8-no-cut, knight or hex; in 3-D, 6 or 26 [default: 4 or 6]
    #[arg(long, help_heading = "Moves")]
    moves: Option<Moves>,
    /// Join opposite edges: horizontal, vertical or both
    #[arg(long, value_name = "EDGES", help_heading = "Moves")]
    wrap: Option<Wrap>,
    /// Keep more than this far from every wall: cells, or metres as in 0.3m
    #[arg(long, value_name = "N", help_heading = "Moves")]
    clearance: Option<Length>,
    /// Move an N by N square, placed by its top left cell
    #[arg(long, value_name = "N", help_heading = "Moves")]
    pub(crate) agent: Option<usize>,
}

impl Rules {
    pub(crate) fn load(&self, path: &Path, octile: Octile, markers: Markers<'_>) -> Result<Map> {
        let mut map = self.load_for_a_point(path, octile, markers)?;
        map.grid = self.with_agent(self.with_clearance(&map)?)?;
        Ok(map)
    }

    /// The map before a clearance or an agent narrows it.
    pub(crate) fn load_for_a_point(
        &self,
        path: &Path,
        octile: Octile,
        markers: Markers<'_>,
    ) -> Result<Map> {
        let reader = markers.tell(self.reader());
        input::protect(path);
        let read = if path == "-" { reader.read(io::stdin().lock()) } else { reader.load(path) };
        let mut map = read.map_err(with_hint).with_context(|| input::name_of(path))?;
        map.picture.iter().for_each(|picture| input::protect(picture));
        map.warnings.iter().for_each(|warning| warn(warning));

        let moves = match (self.moves.clone(), octile.is_on) {
            (moves, true) => moves.unwrap_or(Moves::EIGHT_NO_CUT).octile()?,
            (moves, false) => moves.unwrap_or_else(|| map.grid.moves().clone()),
        };
        map.grid = map.grid.with_moves(moves)?.with_wrap(self.wrap.unwrap_or_default())?;
        Ok(map)
    }

    fn reader(&self) -> Reader {
        let mut reader = Reader::new().max_cells(self.max_cells).keep_values();
        reader = self.open.iter().fold(reader, |reader, names| reader.open_chars(names));
        reader = self.wall.iter().fold(reader, |reader, names| reader.wall_chars(names));
        reader = self
            .cost
            .iter()
            .fold(reader, |reader, (name, cost)| reader.cost_of(name, (*cost).into()));
        if self.unknown == "open" {
            reader = reader.unknown_open();
        }
        if self.pad { reader.pad() } else { reader }
    }

    pub(crate) fn names_walls(&self) -> bool {
        self.wall.is_some()
    }

    pub(crate) fn with_clearance(&self, map: &Map) -> Result<Grid> {
        let Some(radius) = self.clearance else { return Ok(map.grid.clone()) };
        map.grid
            .clone()
            .with_clearance(radius.in_cells(map).context("--clearance")?)
            .context("--clearance")
    }

    pub(crate) fn with_agent(&self, grid: Grid) -> Result<Grid> {
        let Some(side) = self.agent else { return Ok(grid) };
        grid.with_agent(side).context("--agent")
    }

    /// The likely reason why a cell that the user named is a wall.
    pub(crate) fn wall_hint(&self, map: &Map) -> &'static str {
        if self.clearance.is_some() || self.agent.is_some() {
            ", or too near one for --clearance or --agent"
        } else if map.frame.is_some() {
            ", or unknown; --unknown open makes those open"
        } else {
            "; if a text map marks walls another way, say how, as in --wall 1"
        }
    }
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

fn cost(text: &str) -> Result<(String, u32), &'static str> {
    let parsed = text.rsplit_once('=').and_then(|(name, cost)| {
        Some((Some(name).filter(|name| !name.is_empty())?.into(), cost.parse().ok()?))
    });
    parsed.ok_or("expected a character, number or colour, and a whole number, as in ~=5")
}
