//! Cells as the user writes them.

use std::str::FromStr;

use gridwave_bfs::Cell;

/// `ROW,COL` or `x=COL,y=ROW`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place(pub(crate) Cell);

/// A place, perhaps followed by `=N`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Start {
    pub(crate) place: Place,
    pub(crate) value: u32,
}

impl FromStr for Place {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts: Vec<&str> = text.split(',').map(str::trim).collect();
        let named = |name| parts.iter().find_map(|part| part.strip_prefix(name)?.parse().ok());
        let plain: Option<Vec<usize>> = parts.iter().map(|part| part.parse().ok()).collect();
        match (plain.as_deref(), named("y=").zip(named("x="))) {
            (Some(&[row, col]), _) => Ok(Self(Cell::new(row, col))),
            (_, Some((row, col))) if parts.len() == 2 => Ok(Self(Cell::new(row, col))),
            _ => Err("a cell is ROW,COL or x=COL,y=ROW, counted from 0"),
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
                    .map_err(|_| "a start value is a whole number from 0")?,
            }),
        }
    }
}
