//! The arguments that searches from sources share.

use anyhow::{Context, Result, ensure};
use gridwave_bfs::Cell;
use gridwave_io::Map;

use crate::ground::{Ground, Query};
use crate::map::{MapFile, Octile, Rules};
use crate::marks::{self, Markers, Sources};
use crate::place::Place;

#[derive(clap::Args)]
pub(crate) struct Search {
    #[command(flatten)]
    sources: Sources,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    map: MapFile,
}

impl Search {
    /// The map with its sources marked, and the query. The reader must know of the `goals`.
    pub(crate) fn load(&self, octile: Octile, goals: &[Place]) -> Result<(Map, Query)> {
        let markers = Markers { from: &self.sources.from, ..self.limits.markers(goals) };
        let mut map = self.map.load(octile, markers)?;
        let starts = self.sources.starts(&mut map, self.rules())?;
        let query = self.limits.query(&map, starts)?;
        Ok((map, query))
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.map.rules
    }

    pub(crate) fn ground<'a>(&'a self, map: &'a Map) -> Ground<'a> {
        Ground { map, rules: self.rules() }
    }
}

/// Where a search may not go.
#[derive(clap::Args)]
pub(crate) struct Limits {
    /// Reach no cell farther than N
    #[arg(long, value_name = "N")]
    max: Option<f64>,
    /// A cell that is taken, as by another unit: one may leave it, but not enter it. A cell, a character or a colour. Repeats
    #[arg(long, value_name = "CELL", allow_hyphen_values = true)]
    blocked: Vec<Place>,
}

impl Limits {
    pub(crate) fn markers<'a>(&'a self, to: &'a [Place]) -> Markers<'a> {
        Markers { to, blocked: &self.blocked, ..Markers::default() }
    }

    pub(crate) fn query(&self, map: &Map, starts: Vec<(Cell, u32)>) -> Result<Query> {
        ensure!(self.max.is_none_or(|max| max >= 0.0), "--max must be a number from 0");
        let blocked = marks::cells(map, &self.blocked).context("--blocked")?;
        Ok(Query { starts, blocked, max: self.max, is_reversed: false })
    }
}
