use std::borrow::Cow;
use std::fmt;

use gridwave_bfs::{Error, Shape};
use gridwave_grid::raw::memory;
use gridwave_io::{Element, Scene};
use serde::{Serialize, Serializer};

/// A distance as the user sees it.
#[derive(Clone, Copy)]
pub(crate) enum Distance {
    Whole(u64),
    Decimal(f64),
}

impl Distance {
    /// A grid's distance, of which `unit` make a cell.
    pub(crate) fn new(value: impl Into<u64>, unit: u32) -> Self {
        match unit {
            1 => Self::Whole(value.into()),
            _ => Self::Decimal(rounded(value.into() as f64 / f64::from(unit))),
        }
    }

    pub(crate) fn number(self) -> f64 {
        match self {
            Self::Whole(value) => value as f64,
            Self::Decimal(value) => value,
        }
    }
}

/// To six decimals, which is as far as a grid's diagonal is right. A tiny number keeps six digits.
fn rounded(value: f64) -> f64 {
    match value {
        ..0.0 => -rounded(-value),
        ..1e-3 => format!("{value:.5e}").parse().unwrap_or(value),
        ..1e15 => (value * 1e6).round() / 1e6,
        _ => value,
    }
}

impl Serialize for Distance {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Whole(value) => value.serialize(serializer),
            Self::Decimal(value) => rounded(value).serialize(serializer),
        }
    }
}

impl fmt::Display for Distance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Whole(value) => value.fmt(f),
            Self::Decimal(value) if value > 0.0 && value < 0.01 => write!(f, "{value:.2e}"),
            Self::Decimal(value) => write!(f, "{value:.2}"),
        }
    }
}

/// The distances of a grid or of a surface. What is not reached has the largest number.
pub(crate) enum Distances {
    Grid { values: Vec<u32>, unit: u32 },
    Surface(Vec<f64>),
}

impl Distances {
    pub(crate) fn get(&self, index: usize) -> Option<Distance> {
        match self {
            Self::Grid { values, unit } => {
                crate::json::reached(values[index]).map(|value| Distance::new(value, *unit))
            }
            Self::Surface(values) => {
                values[index].is_finite().then_some(Distance::Decimal(values[index]))
            }
        }
    }

    pub(crate) fn number(&self, index: usize) -> Option<f64> {
        self.get(index).map(Distance::number)
    }

    pub(crate) fn totals(&self) -> Totals {
        match self {
            Self::Grid { values, unit } => {
                let reached = values.iter().copied().filter_map(crate::json::reached);
                Totals {
                    count: reached.clone().count(),
                    max: reached.clone().max().map(|max| Distance::new(max, *unit)),
                    sum: Distance::new(reached.map(u64::from).sum::<u64>(), *unit),
                }
            }
            Self::Surface(values) => {
                let reached = values.iter().copied().filter(|value| value.is_finite());
                Totals {
                    count: reached.clone().count(),
                    max: reached.clone().reduce(f64::max).map(Distance::Decimal),
                    sum: Distance::Decimal(reached.fold(0.0, |sum, value| sum + value)),
                }
            }
        }
    }

    /// What JSON says of a map of these, apart from the values.
    pub(crate) fn overview(&self, shape: Shape) -> Overview {
        let Totals { count: reached, max, sum } = self.totals();
        let layers = shape.is_3d().then_some(shape.layers());
        Overview { layers, rows: shape.rows(), cols: shape.cols(), reached, max, sum }
    }

    pub(crate) fn element(&self) -> Element {
        match self {
            Self::Grid { unit: 1, .. } => Element::U32,
            _ => Element::Real,
        }
    }

    /// Shows these as a scene's field.
    pub(crate) fn lay_on<'a>(&'a self, scene: Scene<'a>) -> Scene<'a> {
        match self {
            Self::Grid { values, .. } => scene.distances(values),
            Self::Surface(values) => scene.real_distances(values),
        }
    }

    pub(crate) fn times(&self) -> Result<Times<'_>, Error> {
        let values = match self {
            Self::Grid { values, .. } => return Ok(Times { ticks: values.into(), tick: None }),
            Self::Surface(values) => values,
        };
        let tick = self.totals().max.map_or(0.0, |max| max.number() / 1e6).max(f64::MIN_POSITIVE);
        // An infinity saturates, and so stays unreached.
        let ticks = memory::collect(values.iter().map(|value| (value / tick) as u32))?;
        Ok(Times { ticks: ticks.into(), tick: Some(tick) })
    }
}

/// Distances as whole numbers, by which an animation reveals the cells.
pub(crate) struct Times<'a> {
    ticks: Cow<'a, [u32]>,
    /// The distance that 1 stands for, unless that is the grid's own unit.
    tick: Option<f64>,
}

impl Times<'_> {
    pub(crate) fn lay_on<'a>(&'a self, scene: Scene<'a>) -> Scene<'a> {
        self.tick.into_iter().fold(scene.spreading(&self.ticks), |scene, tick| scene.unit(tick, ""))
    }
}

/// Of the distances that are reached.
pub(crate) struct Totals {
    pub(crate) count: usize,
    pub(crate) max: Option<Distance>,
    pub(crate) sum: Distance,
}

#[derive(Clone, Copy, Serialize)]
pub(crate) struct Overview {
    #[serde(skip_serializing_if = "Option::is_none")]
    layers: Option<usize>,
    rows: usize,
    cols: usize,
    pub(crate) reached: usize,
    max: Option<Distance>,
    sum: Distance,
}

impl Overview {
    /// The end of a sentence.
    pub(crate) fn farthest(self) -> String {
        self.max.map(|max| format!("; the farthest is at {max}")).unwrap_or_default()
    }
}
