//! Flags that add or remove single steps.

use std::str::FromStr;

use anyhow::{Context, Result, bail};
use gridwave_bfs::{Cell, Grid};
use gridwave_grid::raw::memory;
use gridwave_io::{Map, Values};

use crate::place::{Place, name};

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Steps {
    /// Put a thin wall between two neighbours, as in 0,0:0,1. Repeats
    #[arg(long, value_name = "CELL:CELL", allow_hyphen_values = true, help_heading = "Steps")]
    thin_wall: Vec<Pair>,
    /// Keep the step from the first cell to its neighbour, and remove the step back. Repeats
    #[arg(long, value_name = "CELL:CELL", allow_hyphen_values = true, help_heading = "Steps")]
    one_way: Vec<Pair>,
    /// Take the map's numbers for heights; a step may rise by UP, and fall by DOWN or any amount
    #[arg(long, value_name = "UP[,DOWN]", help_heading = "Steps")]
    pub(crate) climb: Option<Climb>,
    /// Add a step from the first cell to the second, at a cost of N or 1. Repeats
    #[arg(long, value_name = "CELL:CELL[=N]", allow_hyphen_values = true, help_heading = "Steps")]
    portal: Vec<Portal>,
}

impl Steps {
    /// The moves and the wrapping must be set already.
    pub(crate) fn apply(&self, mut map: Map) -> Result<Map> {
        for pair in &self.thin_wall {
            let put = |map: &mut Map, (a, b)| Ok(map.grid.set_thin_wall(a, b, true)?);
            pair.on(&map).and_then(|cells| put(&mut map, cells)).context("--thin-wall")?;
        }
        for pair in &self.one_way {
            let remove = |map: &mut Map, (from, to)| Ok(map.grid.set_step(to, from, false)?);
            pair.on(&map).and_then(|cells| remove(&mut map, cells)).context("--one-way")?;
        }
        if let (Some(climb), Some(values)) = (self.climb, &map.values) {
            map.grid = climb.apply(map.grid, values).context("--climb")?;
        }
        let portal = |Portal { ends, cost }: &Portal| {
            let (from, to) = ends.on(&map)?;
            Ok((from, to, map.grid.from_cells((*cost).into())?))
        };
        let portals: Vec<_> =
            self.portal.iter().map(portal).collect::<Result<_>>().context("--portal")?;
        map.grid = map.grid.with_portals(portals).context("--portal")?;
        Ok(map)
    }
}

#[derive(Clone)]
struct Pair(Place, Place);

impl Pair {
    fn on(&self, map: &Map) -> Result<(Cell, Cell)> {
        Ok((self.0.on(map)?, self.1.on(map)?))
    }
}

impl FromStr for Pair {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (first, second) = text.split_once(':').ok_or("expected two cells, as in 0,0:0,1")?;
        Ok(Self(first.parse()?, second.parse()?))
    }
}

#[derive(Clone)]
struct Portal {
    ends: Pair,
    cost: u32,
}

impl FromStr for Portal {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match (text.parse(), text.rsplit_once('=')) {
            (Ok(ends), _) => Ok(Self { ends, cost: 1 }),
            (Err(error), None) => Err(error),
            (Err(_), Some((ends, cost))) => Ok(Self {
                ends: ends.parse()?,
                cost: cost.trim().parse().or(Err("a portal's cost is a whole number from 0"))?,
            }),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Climb {
    up: f64,
    down: f64,
}

impl Climb {
    fn apply(self, grid: Grid, values: &Values) -> Result<Grid> {
        let mut cells = grid.shape().cells().zip(values.iter());
        if let Some((cell, value)) =
            cells.find(|&(cell, value)| value.number().is_none() && grid.is_open(cell))
        {
            let cell = name(grid.shape(), cell);
            bail!("cell {cell} holds {:?}, which is no height", value.to_string());
        }
        drop(cells);
        let heights = memory::collect(values.iter().map(|v| v.number().unwrap_or(f64::NAN)))?;
        // As binary fractions, 0.4 is a little more than 0.3 above 0.1.
        let open = grid.open_cells().map(|cell| heights[grid.shape().index(cell)].abs());
        let highest = open.filter(|height| height.is_finite()).fold(0.0, f64::max);
        let slack = (4.0 * f64::EPSILON * highest).min(1e-9);
        Ok(grid.with_heights(&heights, Some(self.up + slack), Some(self.down + slack))?)
    }
}

impl FromStr for Climb {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (up, down) = text.split_once(',').unwrap_or((text, "inf"));
        let limit = |text: &str| text.trim().parse().ok().filter(|&limit: &f64| limit >= 0.0);
        let (up, down) =
            limit(up).zip(limit(down)).ok_or("expected numbers from 0, as in 1 or 1,3")?;
        Ok(Self { up, down })
    }
}
