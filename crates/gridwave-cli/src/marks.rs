//! The sources, goals and hazards that the user names, in place of the map's own markers.

use anyhow::{Context, Result, bail, ensure};
use gridwave_bfs::{Cell, Error, Search};
use gridwave_io::Map;

use crate::map::Rules;
use crate::place::{Place, Start};

#[derive(clap::Args)]
pub(crate) struct Sources {
    /// A source: ROW,COL or x=COL,y=ROW or 1.5m,-2m; with =N it starts at N. Repeats [default: each S or @]
    #[arg(long, value_name = "CELL", allow_hyphen_values = true)]
    from: Vec<Start>,
}

impl Sources {
    /// Marks the sources on the map, and returns them with their start values.
    pub(crate) fn starts(&self, map: &mut Map, rules: &Rules) -> Result<Vec<(Cell, u32)>> {
        let starts = starts(map, &self.from, &map.sources).context("--from")?;
        ensure!(
            !starts.is_empty(),
            "no source: give --from ROW,COL, or mark one with S on the map"
        );
        map.sources = starts.iter().map(|start| start.0).collect();
        require_open(map, &map.sources, rules).context("source")?;
        Ok(starts)
    }

    pub(crate) fn search(&self, map: &mut Map, rules: &Rules) -> Result<Search> {
        let unit = map.grid.moves().unit();
        self.starts(map, rules)?.into_iter().try_fold(Search::default(), |search, (cell, start)| {
            Ok(search.source(cell, start.checked_mul(unit).ok_or(Error::Overflow)?))
        })
    }
}

#[derive(clap::Args)]
pub(crate) struct Limit {
    /// Reach no cell farther than N
    #[arg(long, value_name = "N")]
    max: Option<f64>,
}

impl Limit {
    pub(crate) fn apply(&self, search: Search, map: &Map) -> Result<Search> {
        let Some(max) = self.max else { return Ok(search) };
        ensure!(max >= 0.0, "--max must be a number from 0");
        // The nudge lets a distance that was printed, and so rounded, be given back as the limit.
        Ok(search.max((max * f64::from(map.grid.moves().unit()) + 1e-3) as u32))
    }
}

#[derive(clap::Args)]
pub(crate) struct Goals {
    /// A goal. Repeats [default: each E or G]
    #[arg(long, value_name = "CELL", allow_hyphen_values = true)]
    to: Vec<Place>,
}

impl Goals {
    /// Marks the goals on the map. They may be walls.
    pub(crate) fn mark(&self, map: &mut Map) -> Result<()> {
        if !self.to.is_empty() {
            map.goals =
                self.to.iter().map(|place| place.on(map)).collect::<Result<_>>().context("--to")?;
        }
        Ok(())
    }

    pub(crate) fn mark_open(&self, map: &mut Map, rules: &Rules) -> Result<()> {
        self.mark(map)?;
        require_open(map, &map.goals, rules).context("goal")
    }
}

/// What the user named, or else the markers, each at 0.
pub(crate) fn starts(map: &Map, named: &[Start], markers: &[Cell]) -> Result<Vec<(Cell, u32)>> {
    if named.is_empty() {
        return Ok(markers.iter().map(|&cell| (cell, 0)).collect());
    }
    named.iter().map(|start| Ok((start.place.on(map)?, start.value))).collect()
}

fn require_open(map: &Map, cells: &[Cell], rules: &Rules) -> Result<()> {
    match cells.iter().try_for_each(|&cell| map.grid.require_open(cell)) {
        Ok(()) => Ok(()),
        Err(error) => bail!("{error}{}", rules.wall_hint(map)),
    }
}
