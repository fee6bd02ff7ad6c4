//! Distances are whole numbers, and a grid's *unit* is the distance that stands for one cell.

use crate::raw::{Change, memory};
use crate::{Error, Grid, Moves, Shape, UNREACHED};

/// Lets a length that was printed, and so rounded, stand for the distance that it came from.
const ROUNDING: f64 = 5e-3;

/// Finer parts would leave an octile grid too few distances for a large map.
const MOST_PARTS: u32 = 100;

impl Grid {
    /// The distance that stands for one cell: 1, unless the moves are [`octile`](Moves::octile).
    #[inline]
    pub fn unit(&self) -> u32 {
        self.moves.unit() * self.parts
    }

    /// A distance in cells. [`UNREACHED`] becomes infinity.
    ///
    /// ```
    /// use gridwave_grid::{Grid, Moves, UNREACHED};
    ///
    /// let grid = Grid::open((9, 9))?.with_moves(Moves::EIGHT_NO_CUT.octile()?)?;
    /// assert_eq!(grid.to_cells(1970), 2.0);
    /// assert_eq!(grid.to_cells(UNREACHED), f64::INFINITY);
    /// # Ok::<(), gridwave_grid::Error>(())
    /// ```
    #[inline]
    pub fn to_cells(&self, distance: u32) -> f64 {
        match distance {
            UNREACHED => f64::INFINITY,
            _ => f64::from(distance) / f64::from(self.unit()),
        }
    }

    /// A length in cells as a distance, rounded down: a search's maximum or a start value, say.
    /// Infinity becomes [`UNREACHED`], which as a maximum is no limit.
    ///
    /// Fails if the length is negative or NaN, or the distance would not fit.
    ///
    /// ```
    /// use gridwave_grid::{Grid, Moves};
    ///
    /// let grid = Grid::open((9, 9))?.with_moves(Moves::EIGHT_NO_CUT.octile()?)?;
    /// assert_eq!(grid.from_cells(2.0)?, 1970);
    /// assert_eq!(grid.from_cells(2_f64.sqrt())?, 1393);
    /// # Ok::<(), gridwave_grid::Error>(())
    /// ```
    #[allow(clippy::wrong_self_convention, reason = "it is the inverse of `to_cells`")]
    pub fn from_cells(&self, cells: f64) -> Result<u32, Error> {
        match self.saturating_distance(cells)? {
            UNREACHED if cells.is_finite() => Err(Error::Overflow),
            distance => Ok(distance),
        }
    }

    fn saturating_distance(&self, cells: f64) -> Result<u32, Error> {
        if cells.is_nan() || cells < 0.0 {
            return Err(Error::unsupported("a length in cells is a number from 0"));
        }
        Ok((cells * f64::from(self.unit()) + ROUNDING) as u32)
    }

    fn is_short_of_a_step(&self, max: u32) -> bool {
        (1..self.moves.unit()).contains(&max)
            && self.moves.as_slice().iter().all(|step| max < step.cost())
    }
}

#[doc(hidden)]
impl Grid {
    /// The maximum for a search that reaches any number of cells, however small or large.
    pub fn limit(&self, cells: f64) -> Result<u32, Error> {
        let max = self.saturating_distance(cells)?;
        Ok(if self.is_short_of_a_step(max) { 0 } else { max })
    }

    /// Refuses a search's maximum that can only have been meant in cells.
    #[inline]
    pub fn require_limit(&self, max: Option<u32>) -> Result<Option<u32>, Error> {
        if max.is_some_and(|max| self.is_short_of_a_step(max)) {
            return Err(Error::unsupported(
                "max is less than one step: on an octile grid a cell counts as the grid's unit, \
                 which is 985, or 4109 in 3-D; convert a number of cells with from_cells",
            ));
        }
        Ok(max)
    }

    /// Sets the moves that a user chose, if any.
    pub fn with_chosen_moves(self, moves: Option<Moves>, is_octile: bool) -> Result<Self, Error> {
        Moves::chosen(moves, is_octile, self.shape)?.into_iter().try_fold(self, Self::with_moves)
    }

    /// Gives each cell a cost with up to two decimals. A cost of 1 is cut into as few parts as
    /// make them all whole, and the unit and the portals' costs are multiplied by that.
    pub fn with_decimal_costs(self, costs: &[f64]) -> Result<Self, Error> {
        let shape = self.shape;
        shape.require_len(costs.len())?;
        let is_open = |index| self.cells_under().is_open(shape.cell(index));
        let parts = least_parts(costs, &is_open).map_err(|index| Error::InexactCost {
            cell: shape.cell(index),
            cost: costs[index].to_string(),
            shape,
        })?;
        let whole = costs.iter().map(|&cost| in_parts(cost, parts).unwrap_or(parts));
        self.with_parts(parts)?.with_costs(memory::collect(whole)?)
    }

    /// The cost of a cell of plain floor: 1, unless the costs were given with decimals.
    #[inline]
    pub fn parts(&self) -> u32 {
        self.parts
    }

    /// Each portal keeps its length in cells.
    pub fn with_parts(mut self, parts: u32) -> Result<Self, Error> {
        if !MOST_PARTS.is_multiple_of(parts) {
            return Err(Error::unsupported("the parts of a cost divide 100"));
        }
        let old = std::mem::replace(&mut self.parts, parts);
        if old != parts {
            self.reprice_portals(|cost| {
                let cost = (u64::from(cost) * u64::from(parts)).div_ceil(old.into());
                u32::try_from(cost).or(Err(Error::Overflow))
            })?;
            self.announce(Change::Rules);
        }
        Ok(self)
    }
}

#[doc(hidden)]
impl Moves {
    /// The moves that a user chose, if any. Octile moves cut no corner unless they say so.
    pub fn chosen(
        moves: Option<Self>,
        is_octile: bool,
        shape: Shape,
    ) -> Result<Option<Self>, Error> {
        let usual = if shape.is_3d() { Self::TWENTY_SIX_NO_CUT } else { Self::EIGHT_NO_CUT };
        if is_octile { moves.unwrap_or(usual).octile().map(Some) } else { Ok(moves) }
    }
}

/// The fewest parts that make whole all the costs that count, or else the index of one that no
/// parts do.
pub fn least_parts(costs: &[f64], counts: &dyn Fn(usize) -> bool) -> Result<u32, usize> {
    let first_misfit = |parts| {
        (0..costs.len()).find(|&index| in_parts(costs[index], parts).is_none() && counts(index))
    };
    let mut divisors = (1..=MOST_PARTS).filter(|&parts| MOST_PARTS.is_multiple_of(parts));
    let parts = divisors.find(|&parts| first_misfit(parts).is_none());
    parts.ok_or_else(|| first_misfit(MOST_PARTS).unwrap_or(0))
}

/// A cost as a whole number of parts. A raster of 32-bit floats holds a decimal only roughly.
pub fn in_parts(cost: f64, parts: u32) -> Option<u32> {
    let exact = cost * f64::from(parts);
    let whole = exact.round() as u32;
    ((exact - f64::from(whole)).abs() <= (exact * 1e-7).min(1e-3)).then_some(whole)
}
