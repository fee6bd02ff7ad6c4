//! The ways to give each step of a surface a factor. Factors multiply a step's cost, and each other.

use std::sync::Arc;

use gridwave_grid::raw::memory;
use gridwave_grid::{Error, Grid};

use super::Surface;
use crate::Slope;
use crate::base::{Factor, Field};

/// Past this, rounding would swamp the factor of a step down the wind.
const LONGEST_ELLIPSE: f64 = 1e4;

impl Surface {
    /// Multiplies the cost of each step by a factor of your own. A factor that is infinite or NaN
    /// forbids its step.
    ///
    /// There is a list for each move, in the order of the [grid's](Self::grid), or one for all. A
    /// list has a factor for each cell that the step leaves, in row-major order, or one for all.
    ///
    /// ```
    /// use gridwave_bfs::{Moves, Surface};
    ///
    /// // The moves are down, right, up and left, and the river flows to the right.
    /// let river = Surface::new((1, 3), [1.0; 3])?.with_moves(Moves::FOUR)?;
    /// let river = river.with_step_factors(&[[1.0], [0.5], [1.0], [4.0]])?;
    /// assert_eq!(river.distances((0, 1))?.as_slice(), [4.0, 0.0, 0.5]);
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn with_step_factors(self, factors: &[impl AsRef<[f64]>]) -> Result<Self, Error> {
        self.with_given(&memory::collect(factors.iter().map(AsRef::as_ref))?)
    }

    fn with_given(self, factors: &[&[f64]]) -> Result<Self, Error> {
        if factors.len() != 1 && factors.len() != self.grid.moves().as_slice().len() {
            return Err(Error::unsupported(
                "factors must have a list for each move, or one for all",
            ));
        }
        let (mut fields, mut least) = (Vec::new(), f64::MAX);
        for list in factors {
            fields.push(
                self.field(
                    list,
                    "each list of factors must have one for each cell, or one for all",
                )?,
            );
            least = list.iter().copied().fold(least, f64::min);
        }
        if least < 0.0 {
            return Err(Error::unsupported("factors must not be negative"));
        }
        self.with_factor(Factor::Given(fields), least)
    }

    /// Multiplies the cost of each step by the factor for its slope. `heights` has one for each
    /// cell, in the unit of the [spacing](Self::with_spacing). One that is NaN or infinite is a wall.
    ///
    /// ```
    /// use gridwave_bfs::{Slope, Surface};
    ///
    /// let hill = Surface::new((1, 2), [1.0; 2])?.with_spacing([100.0; 2])?;
    /// let hill = hill.with_slope([0.0, 20.0], Slope::TOBLER)?;
    /// let seconds = |from, to| hill.distances(from).unwrap().get(to).unwrap().round();
    /// assert_eq!([seconds((0, 0), (0, 1)), seconds((0, 1), (0, 0))], [144.0, 101.0]);
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn with_slope(self, heights: impl Into<Vec<f64>>, slope: Slope) -> Result<Self, Error> {
        let (heights, shape): (Vec<f64>, _) = (heights.into(), self.grid.shape());
        if shape.is_3d() || heights.len() != shape.cell_count() {
            return Err(Error::unsupported(
                "heights need a 2-D surface, and one for each of its cells",
            ));
        }
        let known = Grid::from_slice(shape, &heights, |height| height.is_finite())?;
        let surface =
            Self { grid: self.grid.with_walls_of(&known)?, ..self }.with_walls_in_costs()?;
        let least = slope.least();
        surface.with_factor(Factor::Slope { heights: Arc::new(heights), slope }, least)
    }

    /// Makes what spreads in a wind fill an ellipse, as a fire does. The wind blows `towards` so
    /// many degrees clockwise from up, and `ratio` is the ellipse's length over its breadth. Each
    /// has a value for every cell that a step leaves, or one for all.
    ///
    /// A step at an angle to the wind has the factor `(1 - e * cos(angle)) / (1 - e)`, where
    /// `e = sqrt(1 - 1 / ratio²)`. So a cell's cost is the pace down the wind. No step leaves a cell
    /// whose wind is NaN.
    ///
    /// ```
    /// let heath = gridwave_bfs::Surface::new((1, 3), [1.0; 3])?.with_wind([90.0], [1.25])?;
    /// assert_eq!(format!("{:.1?}", heath.distances((0, 1))?.as_slice()), "[4.0, 0.0, 1.0]");
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn with_wind(
        self,
        towards: impl AsRef<[f64]>,
        ratio: impl AsRef<[f64]>,
    ) -> Result<Self, Error> {
        let towards = self
            .field(towards.as_ref(), "towards must have a value for each cell, or one for all")?;
        let ratio =
            self.field(ratio.as_ref(), "ratio must have a value for each cell, or one for all")?;
        self.with_ellipses(towards, ratio)
    }

    fn with_ellipses(self, towards: Field, ratio: Field) -> Result<Self, Error> {
        // Only an array can have gaps. One number that is NaN is a mistake.
        let is_gap = |field: &Field, value: f64| value.is_nan() && field.len() > 1;
        if self.grid.shape().is_3d() {
            return Err(Error::unsupported("a wind needs a 2-D surface"));
        } else if !ratio
            .iter()
            .all(|&value| (1.0..=LONGEST_ELLIPSE).contains(&value) || is_gap(&ratio, value))
        {
            return Err(Error::unsupported("a wind's ratio must be from 1 to 10,000"));
        } else if !towards.iter().all(|&value| value.is_finite() || is_gap(&towards, value)) {
            return Err(Error::unsupported("towards must be a finite number of degrees"));
        }
        let len = towards.len().max(ratio.len());
        let mut terms = [memory::zeroed(len)?, memory::zeroed(len)?, memory::zeroed(len)?];
        let winds = towards.iter().cycle().zip(ratio.iter().cycle()).take(len);
        for (index, (degrees, ratio)) in winds.enumerate() {
            let eccentricity = (1.0 - ratio.powi(-2)).sqrt();
            // This is 1 / (1 - e), with no loss of digits.
            let across = (1.0 + eccentricity) * ratio.powi(2);
            let (right, up) = degrees.to_radians().sin_cos();
            [terms[0][index], terms[1][index], terms[2][index]] =
                [across, across * eccentricity * up, -across * eccentricity * right];
        }
        self.with_factor(Factor::Wind { towards, ratio, terms: terms.map(Arc::new) }, 1.0)
    }

    /// The factors, in the order in which they were given.
    #[doc(hidden)]
    pub fn factors(&self) -> &[Factor] {
        &self.terrain.factors
    }

    fn field(&self, values: &[f64], if_wrong: &'static str) -> Result<Field, Error> {
        if values.len() != 1 && values.len() != self.grid.shape().cell_count() {
            return Err(Error::unsupported(if_wrong));
        }
        // The sum turns a negative zero into the other.
        memory::collect(values.iter().map(|value| value + 0.0)).map(Arc::new)
    }

    fn with_factor(mut self, factor: Factor, least: f64) -> Result<Self, Error> {
        let terrain = Arc::make_mut(&mut self.terrain);
        terrain.factors.push(factor);
        terrain.least_factors.push(least);
        self.require_plain_for_any_angle().map(|()| self)
    }
}
