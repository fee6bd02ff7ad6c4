//! The sources, goals and hazards that the user names, in place of the map's own markers.

use anyhow::{Context, Result, anyhow, bail, ensure};
use gridwave_bfs::Cell;
use gridwave_grid::raw::memory;
use gridwave_io::{Map, Reader, Value};

use crate::map::Rules;
use crate::place::{Place, Start};
use crate::terminal;

/// The places on the command line. The reader must know those that are characters or colours.
#[derive(Clone, Copy, Default)]
pub(crate) struct Markers<'a> {
    pub(crate) from: &'a [Start],
    pub(crate) to: &'a [Place],
    pub(crate) fire: &'a [Start],
    pub(crate) blocked: &'a [Place],
}

impl Markers<'_> {
    pub(crate) fn tell(self, reader: Reader) -> Reader {
        let reader =
            self.from.iter().filter_map(|start| start.place.name()).fold(reader, Reader::source);
        let reader = self.to.iter().filter_map(Place::name).fold(reader, Reader::goal);
        // No command has both, so blocked cells can be found as hazards are.
        let reader = self.blocked.iter().filter_map(Place::name).fold(reader, Reader::hazard);
        self.fire.iter().filter_map(|start| start.place.name()).fold(reader, Reader::hazard)
    }
}

#[derive(clap::Args)]
pub(crate) struct Sources {
    /// A source: ROW,COL or x=COL,y=ROW or 1.5m,-2m or 10.5deg,59.9deg, or a character or colour; with =N it starts at N. Repeats [default: each S or @]
    #[arg(long, value_name = "CELL", allow_hyphen_values = true)]
    pub(crate) from: Vec<Start>,
}

impl Sources {
    pub(crate) fn markers_with<'a>(&'a self, goals: &'a Goals) -> Markers<'a> {
        Markers { from: &self.from, to: &goals.to, ..Markers::default() }
    }

    /// Marks the sources on the map, and returns them with their start values.
    pub(crate) fn starts(&self, map: &mut Map, rules: &Rules) -> Result<Vec<(Cell, u32)>> {
        let starts = starts(map, &self.from, &map.sources).context("--from")?;
        ensure!(
            !starts.is_empty(),
            "no source: give --from ROW,COL, or mark one with S on the map"
        );
        map.sources = memory::collect(starts.iter().map(|start| start.0))?;
        require_open(map, &map.sources, rules).context("source")?;
        if !rules.names_walls() {
            warn_if_shut_in(map);
        }
        Ok(starts)
    }
}

#[derive(clap::Args)]
pub(crate) struct Goals {
    /// A goal: a cell, a character or a colour. Repeats [default: each E or G]
    #[arg(long, value_name = "CELL", allow_hyphen_values = true, display_order = 0)]
    pub(crate) to: Vec<Place>,
}

impl Goals {
    /// Marks the goals on the map. They may be walls.
    pub(crate) fn mark(&self, map: &mut Map) -> Result<()> {
        if !self.to.is_empty() {
            map.goals = cells(map, &self.to).context("--to")?;
        }
        Ok(())
    }

    pub(crate) fn mark_open(&self, map: &mut Map, rules: &Rules) -> Result<()> {
        self.mark(map)?;
        require_open(map, &map.goals, rules).context("goal")
    }
}

pub(crate) fn require_goal(map: &Map) -> Result<()> {
    ensure!(!map.goals.is_empty(), "no goal: give --to ROW,COL, or mark one with E on the map");
    Ok(())
}

/// Adds advice to the error that a goal is a wall.
pub(crate) fn advising(advice: &str) -> impl Fn(anyhow::Error) -> anyhow::Error {
    move |error| if error.is::<WallError>() { anyhow!("{error:#}; {advice}") } else { error }
}

pub(crate) fn cells(map: &Map, places: &[Place]) -> Result<Vec<Cell>> {
    let mut cells = Vec::new();
    for place in places {
        memory::extend(&mut cells, place.cells(map)?.iter().copied())?;
    }
    Ok(cells)
}

/// What the user named, or else the markers, each at 0.
pub(crate) fn starts(map: &Map, named: &[Start], markers: &[Cell]) -> Result<Vec<(Cell, u32)>> {
    if named.is_empty() {
        return Ok(memory::collect(markers.iter().map(|&cell| (cell, 0)))?);
    }
    let mut starts = Vec::new();
    for Start { place, value } in named {
        memory::extend(&mut starts, place.cells(map)?.iter().map(|&cell| (cell, *value)))?;
    }
    Ok(starts)
}

/// Many maps have 0 for floor, and then a search gets nowhere.
fn warn_if_shut_in(map: &Map) {
    let Some(values) = &map.values else { return };
    let is_by_a_zero = |&Cell { layer, row, col }: &Cell| {
        let sides = [
            (row.wrapping_sub(1), col),
            (row + 1, col),
            (row, col.wrapping_sub(1)),
            (row, col + 1),
        ];
        sides.into_iter().any(|(row, col)| {
            let side = Cell::new_3d(layer, row, col);
            !map.grid.is_open(side) && values.get(side) == Some(Value::Number(0.0))
        })
    };
    let is_stuck = |&cell: &Cell| map.grid.neighbours(cell).next().is_none();
    if map.sources.iter().all(is_stuck)
        && let Some(source) = map.sources.iter().find(|source| is_by_a_zero(source))
    {
        let advice = "if 0 is floor, name the walls, as in --wall 1";
        terminal::say("warning", format_args!("the source {source} is shut in by 0; {advice}"));
    }
}

/// A source or goal is a wall.
#[derive(Debug)]
struct WallError(String);

impl std::fmt::Display for WallError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

fn require_open(map: &Map, cells: &[Cell], rules: &Rules) -> Result<()> {
    cells.iter().try_for_each(|&cell| match map.grid.require_open(cell) {
        Ok(()) => Ok(()),
        Err(error) => bail!(WallError(format!("{error}{}", rules.wall_hint(map, cell)))),
    })
}
