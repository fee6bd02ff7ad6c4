//! Cells as the user writes them.

use std::borrow::Cow;
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use gridwave_bfs::{Cell, Shape};
use gridwave_io::{Frame, Map};

use crate::json;

pub(crate) const NO_METRES: &str = "metres need a ROS map, an Esri raster or a GeoTIFF";

#[derive(Clone, Debug)]
pub(crate) enum Place {
    /// `ROW,COL` or `x=COL,y=ROW`.
    Flat(Cell),
    /// `LAYER,ROW,COL`.
    Layered(Cell),
    /// `1.5m,-2m`: x and y in the world, and their unit.
    World(f64, f64, &'static str),
    /// `A` or `green`: every cell that holds it.
    Named(String),
}

/// A place, perhaps followed by `=N`.
#[derive(Clone, Debug)]
pub(crate) struct Start {
    pub(crate) place: Place,
    pub(crate) value: u32,
}

impl Place {
    pub(crate) fn name(&self) -> Option<&str> {
        if let Self::Named(name) = self { Some(name) } else { None }
    }

    pub(crate) fn cells<'a>(&self, map: &'a Map) -> Result<Cow<'a, [Cell]>> {
        Ok(match self.name() {
            Some(name) => map.cells_named(name).into(),
            None => vec![self.on(map)?].into(),
        })
    }

    pub(crate) fn on(&self, map: &Map) -> Result<Cell> {
        let shape = map.grid.shape();
        match (self.clone(), shape.is_3d()) {
            (Self::Named(name), _) => bail!("expected one cell, as in 0,1, not {name}"),
            (Self::World(x, y, unit), _) => cell_at(frame(map)?, x, y, unit),
            (Self::Flat(cell), false) | (Self::Layered(cell), true) => Ok(shape.require(cell)?),
            (Self::Flat(cell), true) => bail!("the map is 3-D, so {cell} must be LAYER,ROW,COL"),
            (Self::Layered(cell), false) => bail!("the map is 2-D, so {cell:#} must be ROW,COL"),
        }
    }
}

impl FromStr for Place {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if is_name(text) {
            return Ok(Self::Named(text.into()));
        }
        let parts: Vec<&str> = text.split(',').map(str::trim).collect();
        for unit in Frame::UNITS {
            let numbers = parts.iter().map(|part| part.strip_suffix(unit)?.parse().ok());
            if let [Some(x), Some(y)] = numbers.collect::<Vec<_>>()[..] {
                return Ok(Self::World(x, y, unit));
            }
        }
        let named = |name| parts.iter().find_map(|part| part.strip_prefix(name)?.parse().ok());
        let plain: Option<Vec<usize>> = parts.iter().map(|part| part.parse().ok()).collect();
        match (plain.as_deref(), named("y=").zip(named("x="))) {
            (Some(&[row, col]), _) => Ok(Self::Flat(Cell::new(row, col))),
            (Some(&[layer, row, col]), _) => Ok(Self::Layered(Cell::new_3d(layer, row, col))),
            (_, Some((row, col))) if parts.len() == 2 => Ok(Self::Flat(Cell::new(row, col))),
            _ => Err(
                "a cell is ROW,COL or x=COL,y=ROW or LAYER,ROW,COL, counted from 0; on a ROS map or a raster also X,Y as in 1.5m,-2m, in m, ft or deg; or a character or colour that marks it",
            ),
        }
    }
}

/// A cell as the user would write it.
pub(crate) fn name(shape: Shape, cell: Cell) -> String {
    if shape.is_3d() { format!("{cell:#}") } else { cell.to_string() }
}

/// One symbol, or what may be a colour. The reader has the last word.
fn is_name(text: &str) -> bool {
    let is_hex = |hex: &str| hex.chars().all(|c| c.is_ascii_hexdigit());
    text.chars().count() == 1
        || text.strip_prefix('#').is_some_and(is_hex)
        || !text.is_empty() && text.chars().all(|c| c.is_alphabetic() || !c.is_ascii())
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
            Self::Metres(metres) => {
                let frame = frame(map)?;
                ensure!(
                    frame.has_square_cells(),
                    "the map's cells are not square; give it in cells"
                );
                metres / frame.resolution()
            }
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

pub(crate) fn positive(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok().filter(|&number: &f64| number > 0.0 && number.is_finite());
    number.ok_or("expected a number above 0")
}

fn metres(text: &str) -> Option<f64> {
    text.strip_suffix('m')?.parse().ok()
}

fn frame(map: &Map) -> Result<Frame> {
    map.frame.context(NO_METRES)
}

fn cell_at(frame: Frame, x: f64, y: f64, unit: &str) -> Result<Cell> {
    let (own, size) = frame.unit();
    let [(west, east), (south, north)] =
        frame.bounds().map(|(least, most)| (json::tidy(least * size), json::tidy(most * size)));
    let extent =
        format!("the map, which lies from {west}{own},{south}{own} to {east}{own},{north}{own}");
    let size =
        frame.size_in(unit).with_context(|| format!("{unit} is not the unit of {extent}"))?;
    let cell = frame.cell_at(x / size, y / size);
    cell.with_context(|| format!("{x}{unit},{y}{unit} is outside {extent}"))
}
