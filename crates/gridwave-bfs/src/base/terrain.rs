//! The geometry of a surface's steps, and the factors that multiply their costs.

use std::sync::Arc;

use super::{Slope, stretch_at};

/// A value for each cell, or one for all.
pub type Field = Arc<Vec<f64>>;

/// One way to give each step a factor.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "each is as the method of `Surface` that makes it says")]
pub enum Factor {
    /// For each move, or one for all.
    Given(Vec<Field>),
    Slope {
        heights: Field,
        slope: Slope,
    },
    Wind {
        towards: Field,
        ratio: Field,
        /// The factor across the wind, and what a step down the map and a step to the right add.
        terms: [Field; 3],
    },
}

#[derive(Clone, Default)]
pub(crate) struct Terrain {
    /// The length of each move. Where rows differ in width, those from row 0 come first, then those
    /// from row 1, and so on.
    pub(crate) lengths: Vec<f64>,
    /// In the same order, each move's unit vector on the map: down, and to the right.
    pub(crate) headings: Vec<[f64; 2]>,
    pub(crate) factors: Vec<Factor>,
    /// For each of those, the least that it is.
    pub(crate) least_factors: Vec<f64>,
    pub(crate) is_any_angle: bool,
}

/// Steps by one move, from cells side by side. They go the walker's way, whichever the search's is.
#[derive(Clone, Copy)]
pub(crate) struct Strides {
    pub(crate) number: usize,
    /// The move's place in the [`Terrain::lengths`].
    pub(crate) place: usize,
    /// The indices of the first step's ends.
    pub(crate) from: usize,
    pub(crate) to: usize,
}

impl Terrain {
    /// The costs of `N` steps over ground that costs `means`. That of a forbidden step is infinite.
    ///
    /// One step and a vector of them come from this one function, so they agree to the last bit.
    #[inline(always)]
    pub(crate) fn prices<const N: usize>(&self, strides: Strides, means: [f64; N]) -> [f64; N] {
        let (Strides { number, place, from, to }, mut prices) = (strides, means);
        let length = self.lengths[place];
        for factor in &self.factors {
            let mut factors = [0.0; N];
            match factor {
                Factor::Given(fields) => {
                    factors = window(&fields[number.min(fields.len() - 1)], from)
                }
                Factor::Slope { heights, slope } => {
                    let (low, high) = (window::<N>(heights, from), window::<N>(heights, to));
                    for i in 0..N {
                        factors[i] = (high[i] - low[i]) / length;
                    }
                    factors = slope.factors(factors);
                }
                Factor::Wind { terms: [across, down, right], .. } => {
                    let (down, right) = (window::<N>(down, from), window::<N>(right, from));
                    let heading = self.headings[place];
                    factors = window(across, from);
                    for i in 0..N {
                        let factor = factors[i] + down[i] * heading[0] + right[i] * heading[1];
                        // Rounding may take it just below.
                        factors[i] = if factor < 1.0 { 1.0 } else { factor };
                    }
                }
            }
            for i in 0..N {
                prices[i] *= factors[i];
            }
        }
        for price in &mut prices {
            *price *= length;
            *price = if *price < f64::INFINITY { *price } else { f64::INFINITY };
        }
        prices
    }
}

/// The values of a [`Field`] from `start` on. Outside the grid, they may be anything.
#[inline(always)]
pub(crate) fn window<const N: usize>(field: &[f64], start: usize) -> [f64; N] {
    match (field, field.get(start..).and_then(<[f64]>::first_chunk)) {
        (_, Some(window)) => *window,
        ([all], None) => [*all; N],
        _ => {
            let mut padded = [0.0; N];
            stretch_at(field, start, &mut padded);
            padded
        }
    }
}
