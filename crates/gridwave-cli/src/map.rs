//! The map that a command works on, and the cells that the user names on it.

use std::io;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use gridwave_bfs::{Cell, Error, Search};
use gridwave_io::{Map, Reader};

use crate::place::{Place, Start};

#[derive(clap::Args)]
pub(crate) struct MapOptions {
    /// The map: text or a Moving AI .map file; - for standard input
    #[arg(default_value = "-")]
    map: PathBuf,
    /// Make these characters open
    #[arg(long, value_name = "CHARS", help_heading = "Map")]
    open: Option<String>,
    /// Make exactly these characters walls
    #[arg(long, value_name = "CHARS", help_heading = "Map")]
    wall: Option<String>,
}

impl MapOptions {
    pub(crate) fn load(&self) -> Result<Map> {
        let mut reader = Reader::new().open(self.open.as_deref().unwrap_or(""));
        if let Some(walls) = &self.wall {
            reader = reader.walls(walls);
        }
        if self.map.as_os_str() == "-" {
            reader.read(io::stdin().lock()).context("standard input")
        } else {
            reader.load(&self.map).with_context(|| self.map.display().to_string())
        }
    }
}

#[derive(clap::Args)]
pub(crate) struct Sources {
    /// A source: ROW,COL or x=COL,y=ROW; with =N it starts at N. Repeats [default: each S or @]
    #[arg(long, value_name = "CELL")]
    from: Vec<Start>,
}

impl Sources {
    /// Puts the user's sources in place of the map's, and returns the search from them.
    pub(crate) fn search(&self, map: &mut Map) -> Result<Search> {
        if self.from.is_empty() && map.sources.is_empty() {
            bail!("no source: give --from ROW,COL, or mark one with S on the map");
        } else if self.from.is_empty() {
            return Ok(Search::new(&map.sources));
        }
        map.sources = locate(map, "--from", self.from.iter().map(|start| start.place))?;
        let starts = map.sources.iter().zip(&self.from);
        Ok(starts
            .fold(Search::default(), |search, (&cell, start)| search.source(cell, start.value)))
    }
}

#[derive(clap::Args)]
pub(crate) struct Goals {
    /// A goal. Repeats [default: each E or G]
    #[arg(long, value_name = "CELL")]
    to: Vec<Place>,
}

impl Goals {
    /// Puts the user's goals in place of the map's.
    pub(crate) fn apply(&self, map: &mut Map) -> Result<()> {
        if !self.to.is_empty() {
            map.goals = locate(map, "--to", self.to.iter().copied())?;
        }
        Ok(())
    }
}

/// The open cells that `flag` names.
pub(crate) fn locate(
    map: &Map,
    flag: &str,
    places: impl Iterator<Item = Place>,
) -> Result<Vec<Cell>> {
    let open = |Place(cell)| match map.grid.require_open(cell) {
        Ok(()) => Ok(cell),
        Err(error @ Error::OnWall { .. }) => {
            bail!("{flag}: {error}; if the map marks walls another way, say how, as in --wall 1")
        }
        Err(error) => bail!("{flag}: {error}"),
    };
    places.map(open).collect()
}
