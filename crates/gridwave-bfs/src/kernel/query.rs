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
}

impl<'a> Query<'a> {
    #[inline]
    pub(crate) fn new(grid: &'a Grid, sources: &'a [Source], max: u32) -> Result<Self, Error> {
        for source in sources {
            grid.require_open(source.cell)?;
            if source.start > FARTHEST {
                return Err(Error::Overflow);
            }
        }
        Ok(Self { grid, sources, max: max.min(FARTHEST) })
    }

    /// The start value that all sources share, if they do and it is in range.
    #[inline]
    pub(crate) fn common_start(self) -> Option<u32> {
        let start = self.sources.first()?.start;
        (start <= self.max && self.sources.iter().all(|source| source.start == start))
            .then_some(start)
    }

    #[inline]
    pub(crate) fn may_overflow(self) -> bool {
        let latest = self.sources.iter().map(|source| source.start).max().unwrap_or(0);
        let dearest = if self.grid.has_unit_steps() { 1 } else { self.grid.step_cost_bounds().1 };
        dearest.saturating_mul(self.grid.shape().cell_count() as u64) > u64::from(FARTHEST - latest)
    }
}
