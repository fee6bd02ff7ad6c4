//! Cells as the user writes them.

use std::str::FromStr;

use anyhow::{Context, Result, bail};
use gridwave_bfs::Cell;
use gridwave_io::{Frame, Map};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Place {
    /// `ROW,COL` or `x=COL,y=ROW`.
    Flat(Cell),
    /// `LAYER,ROW,COL`.
    Layered(Cell),
    /// `1.5m,-2m`: x and y in the world.
    World(f64, f64),
}

/// A place, perhaps followed by `=N`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Start {
    pub(crate) place: Place,
    pub(crate) value: u32,
}

impl Place {
    pub(crate) fn on(self, map: &Map) -> Result<Cell> {
        let shape = map.grid.shape();
        match (self, shape.is_3d()) {
            (Self::World(x, y), _) => {
                frame(map)?.cell_at(x, y).with_context(|| format!("{x}m,{y}m is outside the map"))
            }
            (Self::Flat(cell), false) | (Self::Layered(cell), true) => Ok(shape.require(cell)?),
            (Self::Flat(cell), true) => bail!("the map is 3-D, so {cell} must be LAYER,ROW,COL"),
            (Self::Layered(cell), false) => bail!("the map is 2-D, so {cell:#} must be ROW,COL"),
        }
    }
}

impl FromStr for Place {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts: Vec<&str> = text.split(',').map(str::trim).collect();
        if let [Some(x), Some(y)] = parts.iter().map(|part| metres(part)).collect::<Vec<_>>()[..] {
            return Ok(Self::World(x, y));
        }
        let named = |name| parts.iter().find_map(|part| part.strip_prefix(name)?.parse().ok());
        let plain: Option<Vec<usize>> = parts.iter().map(|part| part.parse().ok()).collect();
        match (plain.as_deref(), named("y=").zip(named("x="))) {
            (Some(&[row, col]), _) => Ok(Self::Flat(Cell::new(row, col))),
            (Some(&[layer, row, col]), _) => Ok(Self::Layered(Cell::new_3d(layer, row, col))),
            (_, Some((row, col))) if parts.len() == 2 => Ok(Self::Flat(Cell::new(row, col))),
            _ => Err(
                "a cell is ROW,COL or x=COL,y=ROW or LAYER,ROW,COL, counted from 0; on a ROS map also 1.5m,-2m",
            ),
        }
    }
}

impl FromStr for Start {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match (text.parse(), text.rsplit_once('=')) {
            (Ok(place), _) => Ok(Self { place, value: 0 }),
            (Err(error), None) => Err(error),
            (Err(_), Some((place, value))) => Ok(Self {
                place: place.parse()?,
                value: value
                    .trim()
                    .parse()
                    .map_err(|_| "the N of CELL=N is a whole number from 0 to 4294967294")?,
            }),
        }
    }
}

/// A number of cells, or of metres.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Length {
    Cells(f64),
    Metres(f64),
}

impl Length {
    pub(crate) fn in_cells(self, map: &Map) -> Result<f64> {
        Ok(match self {
            Self::Cells(cells) => cells,
            Self::Metres(metres) => metres / frame(map)?.resolution(),
        })
    }
}

impl FromStr for Length {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        metres(text)
            .map(Self::Metres)
            .or(text.parse().ok().map(Self::Cells))
            .ok_or("expected cells or metres, as in 2 or 0.3m")
    }
}

fn metres(text: &str) -> Option<f64> {
    text.strip_suffix('m')?.parse().ok()
}

fn frame(map: &Map) -> Result<Frame> {
    map.frame.context("metres need a ROS map")
}
