use gridwave_grid::raw::Step;
use gridwave_grid::{Cell, Error, Grid, UNREACHED};

/// The largest distance.
pub(crate) const FARTHEST: u32 = UNREACHED - 1;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Source {
    pub(crate) cell: Cell,
    pub(crate) start: u32,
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
        })
    }

    /// Measures walks to the sources. Where the direction makes no difference, any kernel will do.
    pub(crate) fn backward(self) -> Self {
        Self {
            is_backward: self.grid.costs().is_some() || !self.grid.moves().is_symmetric(),
            ..self
        }
    }

    /// The steps by which the search spreads from `cell`.
    #[inline(always)]
    pub(crate) fn steps(self, cell: Cell) -> impl Iterator<Item = Step> {
        (0..self.grid.moves().as_slice().len()).filter_map(move |number| {
            if self.is_backward {
                self.grid.step_into(cell, number)
            } else {
                self.grid.step_from(cell, number)
            }
        })
    }

    /// Whether there are sources, all with the same start value, which is in range and far from
    /// an overflow.
    #[inline]
    pub(crate) fn starts_together(self) -> bool {
        self.sources.first().is_some_and(|&Source { start, .. }| {
            start <= self.max.min(1 << 30)
                && self.sources.iter().all(|source| source.start == start)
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
        let value = |cell: Cell| values[self.grid.shape().index(cell)];
        let leaves_out = |cell| {
            let is_too_far = |step: &Step| u64::from(value(cell)) + step.cost > u64::from(FARTHEST);
            value(cell) != UNREACHED
                && self.steps(cell).any(|step| is_too_far(&step) && value(step.cell) == UNREACHED)
        };
        if self.may_overflow() && self.grid.open_cells().any(leaves_out) {
            Err(Error::Overflow)
        } else {
            Ok(())
        }
    }
}
