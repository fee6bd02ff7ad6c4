use std::fmt;

use gridwave_bfs::Grid;
use gridwave_io::Element;
use serde::{Serialize, Serializer};

/// A distance as the user sees it: whole steps, or with `--octile` cells as a decimal.
#[derive(Clone, Copy)]
pub(crate) struct Distance {
    value: u64,
    unit: u32,
}

impl Distance {
    pub(crate) fn on(grid: &Grid, value: impl Into<u64>) -> Self {
        Self::new(value, grid.moves().unit())
    }

    pub(crate) fn new(value: impl Into<u64>, unit: u32) -> Self {
        Self { value: value.into(), unit }
    }

    pub(crate) fn element(unit: u32) -> Element {
        if unit == 1 { Element::U32 } else { Element::F64 }
    }

    /// To six decimals, which is as far as the cost of a diagonal is right.
    pub(crate) fn in_cells(self) -> f64 {
        (self.value as f64 / f64::from(self.unit) * 1e6).round() / 1e6
    }
}

impl Serialize for Distance {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.unit == 1 {
            self.value.serialize(serializer)
        } else {
            self.in_cells().serialize(serializer)
        }
    }
}

impl fmt::Display for Distance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.unit == 1 { self.value.fmt(f) } else { write!(f, "{:.2}", self.in_cells()) }
    }
}
