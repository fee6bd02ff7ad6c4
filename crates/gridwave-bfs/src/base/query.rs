use gridwave_grid::raw::Step;
use gridwave_grid::{Cell, Error, Grid, Shape, UNREACHED};

use super::Distance;

/// The largest distance.
pub(crate) const FARTHEST: u32 = UNREACHED - 1;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Source<D = u32> {
    pub(crate) cell: Cell,
    pub(crate) start: D,
}

/// Where a search may stop.
#[derive(Clone, Copy)]
pub(crate) enum Targets<'a> {
    None,
    /// Sorted cells of the grid.
    Listed(&'a [Cell]),
    /// The first and last rows and columns of a 2-D grid.
    Border(Shape),
    Matching(&'a dyn Fn(Cell) -> bool),
}

impl Targets<'_> {
    #[inline]
    pub(crate) fn contains(self, cell: Cell) -> bool {
        match self {
            Self::None => false,
            Self::Listed([only]) => *only == cell,
            Self::Listed(cells) => cells.binary_search(&cell).is_ok(),
            Self::Border(shape) => {
                cell.row.min(cell.col) == 0
                    || cell.row + 1 == shape.rows()
                    || cell.col + 1 == shape.cols()
            }
            Self::Matching(is_goal) => is_goal(cell),
        }
    }
}

/// When each cell, in row-major order, may be entered.
#[derive(Clone, Copy)]
pub(crate) enum Gate<'a, D = u32> {
    Open,
    /// Only at a distance below its deadline.
    Before(&'a [D]),
    /// At any distance, but one below its floor counts as the floor.
    NotBefore(&'a [D]),
}

impl<D: Distance> Gate<'_, D> {
    /// The distance that a cell gets for an offer; [`UNREACHED`] if it is refused.
    #[inline(always)]
    pub(crate) fn admit(self, index: usize, offer: D) -> D {
        match self {
            Self::Open => offer,
            Self::Before(deadlines) if offer < deadlines[index] => offer,
            Self::Before(_) => D::UNREACHED,
            Self::NotBefore(floors) if offer < floors[index] => floors[index],
            Self::NotBefore(_) => offer,
        }
    }
}

/// A search as kernels see it. Its sources are open cells of its grid.
#[derive(Clone, Copy)]
pub(crate) struct Query<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) sources: &'a [Source],
    /// No cell gets a larger distance.
    pub(crate) max: u32,
    /// Whether the user chose `max`. If not, a cell beyond it is an overflow.
    pub(crate) is_limited: bool,
    /// Whether distances are those of walks to the sources.
    pub(crate) is_backward: bool,
    pub(crate) goals: Targets<'a>,
    pub(crate) gate: Gate<'a>,
}

impl<'a> Query<'a> {
    #[inline]
    pub(crate) fn new(
        grid: &'a Grid,
        sources: &'a [Source],
        max: Option<u32>,
    ) -> Result<Self, Error> {
        for source in sources {
            grid.require_open(source.cell)?;
            if source.start > FARTHEST {
                return Err(Error::Overflow);
            }
        }
        let max = max.filter(|&max| max <= FARTHEST);
        Ok(Self {
            grid,
            sources,
            max: max.unwrap_or(FARTHEST),
            is_limited: max.is_some(),
            is_backward: false,
            goals: Targets::None,
            gate: Gate::Open,
        })
    }

    /// Measures walks to the sources. Where the direction makes no difference, any kernel will do.
    pub(crate) fn backward(self) -> Self {
        Self {
            is_backward: self.grid.entry_costs().is_some()
                || !self.grid.moves().is_symmetric()
                || self.grid.features().has_one_way_steps,
            ..self
        }
    }

    /// The steps by which the search spreads from `cell`.
    #[inline(always)]
    pub(crate) fn steps(self, cell: Cell) -> impl Iterator<Item = Step> {
        self.grid.step_numbers(cell, self.is_backward).filter_map(move |number| {
            if self.is_backward {
                self.grid.step_into(cell, number)
            } else {
                self.grid.step_from(cell, number)
            }
        })
    }

    #[inline]
    pub(crate) fn may_overflow(self) -> bool {
        let latest = self.sources.iter().map(|source| source.start).max().unwrap_or(0);
        let dearest = if self.grid.has_unit_steps() { 1 } else { self.grid.step_cost_bounds().1 };
        let longest = dearest.saturating_mul(self.grid.shape().cell_count() as u64);
        !self.is_limited && longest > u64::from(FARTHEST - latest)
    }

    /// Kernels stop at the largest distance; it is an error if that left a cell out.
    #[inline]
    pub(crate) fn check_overflow(self, values: &[u32]) -> Result<(), Error> {
        if self.may_overflow() && self.first_left_out(values).is_some() {
            Err(Error::Overflow)
        } else {
            Ok(())
        }
    }

    /// A cell that would have been reached, but for its distance.
    pub(crate) fn first_left_out(self, values: &[u32]) -> Option<Cell> {
        let shape = self.grid.shape();
        // Only a cell within a step of the limit can have one beside it.
        let threshold = u64::from(FARTHEST).saturating_sub(self.grid.step_cost_bounds().1) as u32;
        let mut near_limit =
            values.iter().enumerate().filter(|(_, value)| (threshold..UNREACHED).contains(value));
        near_limit.find_map(|(index, &value)| {
            let is_left_out = |step: &Step| {
                let next = shape.index(step.cell);
                u64::from(value) + step.cost > u64::from(FARTHEST)
                    && values[next] == UNREACHED
                    && self.gate.admit(next, FARTHEST) != UNREACHED
            };
            self.steps(shape.cell(index)).find(is_left_out).map(|step| step.cell)
        })
    }
}
