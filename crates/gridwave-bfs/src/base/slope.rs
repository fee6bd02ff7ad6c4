//! What a slope does to the cost of a step.

use std::str::FromStr;
use std::sync::Arc;

use gridwave_grid::Error;

/// A rule that gives a factor for each slope: a step's rise over its length on the map. A way down
/// has a negative slope.
///
/// ```
/// use gridwave_bfs::{Slope, Surface};
///
/// // A cart is twice as slow at a slope of a tenth, and takes nothing steeper.
/// let cart = Slope::table(&[-0.1, 0.0, 0.1], &[1.0, 1.0, 2.0])?;
/// let hill = Surface::new((1, 3), [1.0; 3])?.with_spacing([10.0; 2])?;
/// let hill = hill.with_slope([0.0, 0.5, 5.0], cart)?;
/// assert_eq!(hill.distances((0, 0))?.as_slice(), [0.0, 15.0, f64::INFINITY]);
/// # Ok::<(), gridwave_bfs::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Slope(Option<Arc<[Vec<f64>; 2]>>);

impl Slope {
    /// Tobler's rule for walking: `0.6 * exp(3.5 * |slope + 0.05|)` seconds a metre. It parses from
    /// `tobler`.
    pub const TOBLER: Self = Self(None);

    /// The factor at each of some rising slopes, joined by straight lines. A slope outside them is
    /// forbidden, and so is one whose factor is infinite or NaN.
    pub fn table(slopes: &[f64], factors: &[f64]) -> Result<Self, Error> {
        let reason = if slopes.len() != factors.len() || slopes.len() < 2 {
            "a slope table needs two slopes or more, and a factor for each"
        } else if !slopes.iter().all(|slope| slope.is_finite())
            || !slopes.is_sorted_by(|a, b| a < b)
        {
            "the slopes of a slope table must be finite, and each above the one before"
        } else if factors.iter().any(|&factor| factor < 0.0) {
            "the factors of a slope table must not be negative"
        } else {
            return Ok(Self(Some(Arc::new([slopes.to_vec(), factors.to_vec()]))));
        };
        Err(Error::unsupported(reason))
    }

    /// The slopes and the factors, if it is a table.
    pub fn points(&self) -> Option<(&[f64], &[f64])> {
        self.0.as_deref().map(|[slopes, factors]| (&slopes[..], &factors[..]))
    }

    /// No factor is less.
    pub(crate) fn least(&self) -> f64 {
        self.points().map_or(0.6, |(_, factors)| factors.iter().copied().fold(f64::MAX, f64::min))
    }

    /// The factor for each of some slopes.
    #[inline(always)]
    pub(crate) fn factors<const N: usize>(&self, mut slopes: [f64; N]) -> [f64; N] {
        if let Some((known, factors)) = self.points() {
            return interpolate(known, factors, slopes);
        }
        for slope in &mut slopes {
            *slope = 0.6 * exp(3.5 * (*slope + 0.05).abs());
        }
        slopes
    }
}

/// Each part of the table is tried on all the slopes at once, which the compiler does with vectors.
#[inline(always)]
fn interpolate<const N: usize>(known: &[f64], factors: &[f64], slopes: [f64; N]) -> [f64; N] {
    let mut parts = 0..known.len();
    // Slopes side by side are alike, so most of a long table can be left out.
    if known.len() > 8 {
        let place = |slope: f64| known.partition_point(|&known| known <= slope);
        let (low, high) = (
            slopes.iter().fold(f64::MAX, |a, &b| a.min(b)),
            slopes.iter().fold(f64::MIN, |a, &b| a.max(b)),
        );
        parts = place(low).saturating_sub(1)..place(high);
    }
    let mut found = [f64::INFINITY; N];
    for part in parts {
        let (start, factor) = (known[part], factors[part]);
        let rise = known
            .get(part + 1)
            .map_or(f64::NAN, |end| (factors[part + 1] - factor) / (end - start));
        for i in 0..N {
            let between = (factor + (slopes[i] - start) * rise).abs();
            let own = if slopes[i] == start { factor } else { between };
            found[i] = if slopes[i] >= start { own } else { found[i] };
        }
    }
    found
}

/// `e` to a power from 0. Unlike the system's, it runs on vectors and is the same on every machine.
#[inline(always)]
fn exp(power: f64) -> f64 {
    // A sum with this has the nearest whole number in its lowest bits.
    const ROUNDER: f64 = (3_u64 << 51) as f64;
    let rounded = power * std::f64::consts::LOG2_E + ROUNDER;
    let rest = power - (rounded - ROUNDER) * std::f64::consts::LN_2;
    // Taylor's series, in three parts that need not wait for each other.
    let square = rest * rest;
    let part =
        |[a, b, c, d]: [f64; 4]| (1.0 / a + 1.0 / b * rest) + (1.0 / c + 1.0 / d * rest) * square;
    let (low, middle) = (part([1.0, 1.0, 2.0, 6.0]), part([24.0, 120.0, 720.0, 5040.0]));
    let high = part([40_320.0, 362_880.0, 3_628_800.0, 39_916_800.0]);
    let series = low + (middle + high * (square * square)) * (square * square);
    let doublings = f64::from_bits(rounded.to_bits().wrapping_add(1023) << 52);
    if power < 700.0 { series * doublings } else { f64::INFINITY }
}

impl FromStr for Slope {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        gridwave_grid::raw::look_up(name, &[("tobler", Self::TOBLER)])
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn exp_agrees_with_the_systems() {
        for power in (0..70_000).map(|hundredths| f64::from(hundredths) / 100.0) {
            let error = super::exp(power) / power.exp() - 1.0;
            assert!(error.abs() < 2e-14 + 2e-16 * power, "{power} {error}");
        }
    }
}
