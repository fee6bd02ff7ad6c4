//! What the values of each kind of file mean, unless the user says otherwise.

use gridwave_grid::raw::alphabet::{FLOORS, GOALS, HAZARDS, SOURCES, WALLS};

use super::colour;
use super::values::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    Open,
    Wall,
    Marker(Role),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Source,
    Goal,
    Hazard,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Convention {
    Text,
    MovingAi,
    /// All but 0 is open.
    Array,
    /// All data is open, but for 0 where there is no value for no data.
    Raster {
        no_data: Option<f64>,
    },
    /// Light is open. A grey picture holds numbers, from 0 to `white`.
    Picture {
        white: u16,
        /// Whether cells may hold no data.
        is_masked: bool,
    },
    /// Percentages, of which only 100 is a wall.
    #[cfg_attr(not(feature = "ros"), allow(dead_code))]
    Occupancy,
}

impl Convention {
    pub(super) fn meaning(self, value: Value) -> Option<Meaning> {
        let open_if = |is_open| Some(if is_open { Meaning::Open } else { Meaning::Wall });
        match (self, value) {
            (Self::Text, Value::Character(character)) => in_text(character),
            (Self::Text, Value::Number(digit)) if value.is_single() => {
                in_text(char::from_digit(digit as u32, 10)?)
            }
            (Self::MovingAi, Value::Character('.' | 'G' | 'S' | 'E')) => Some(Meaning::Open),
            (Self::MovingAi, Value::Character('@' | 'O' | 'T' | 'W')) => Some(Meaning::Wall),
            (Self::Array | Self::Raster { no_data: None }, Value::Number(number)) => {
                open_if(number != 0.0)
            }
            (Self::Raster { .. }, _) => Some(Meaning::Open),
            (Self::Picture { white, .. }, Value::Number(grey)) => {
                open_if(2.0 * grey >= white.into())
            }
            (Self::Picture { .. }, Value::Colour(pixel)) => {
                open_if(colour::lightness(pixel) >= 0.5)
            }
            (Self::Occupancy, Value::Number(percent)) => open_if(percent < 100.0),
            _ => None,
        }
    }

    pub(super) fn is_text(self) -> bool {
        matches!(self, Self::Text | Self::MovingAi)
    }

    pub(super) fn has_unknown_cells(self) -> bool {
        matches!(
            self,
            Self::Occupancy | Self::Raster { .. } | Self::Picture { is_masked: true, .. }
        )
    }

    /// How a cell of a picture looks.
    pub(super) fn pixel(self, value: Value) -> Option<[u8; 4]> {
        match (self, value) {
            (_, Value::Colour(pixel)) => Some(pixel),
            (Self::Picture { white, .. }, Value::Number(grey)) if !grey.is_nan() => {
                let grey = (grey * 255.0 / f64::from(white)).round() as u8;
                Some([grey, grey, grey, 255])
            }
            _ => None,
        }
    }
}

pub(super) fn in_text(character: char) -> Option<Meaning> {
    let meanings = [
        (FLOORS, Meaning::Open),
        (&[' '], Meaning::Open),
        (WALLS, Meaning::Wall),
        (SOURCES, Meaning::Marker(Role::Source)),
        (GOALS, Meaning::Marker(Role::Goal)),
        (HAZARDS, Meaning::Marker(Role::Hazard)),
    ];
    meanings.into_iter().find(|(set, _)| set.contains(&character)).map(|(_, meaning)| meaning)
}
