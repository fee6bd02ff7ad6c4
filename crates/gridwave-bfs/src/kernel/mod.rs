//! The search loops, and the choice between them.

mod buckets;
mod canvas;
pub(crate) mod plain;
mod query;
pub(crate) mod simd;
pub(crate) mod states;
mod wave;

use gridwave_grid::{Cell, CellSet, Grid};

pub(crate) use self::canvas::Canvas;
pub(crate) use self::query::{FARTHEST, Query, Source};
use self::simd::Backend;
use crate::Regions;

/// Which kernel to use where more than one applies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(not(feature = "_force"), allow(dead_code, unreachable_pub))]
pub enum Choice {
    /// The fastest.
    #[default]
    Auto,
    /// The plain queue, which defines every result.
    Plain,
}

/// Every kernel's buffers.
#[derive(Default)]
pub(crate) struct Kernels {
    pub(crate) choice: Choice,
    pub(crate) backend: Backend,
    plain: plain::Queue,
    buckets: buckets::Buckets,
    wave: wave::Wave,
    episodes: wave::Episodes,
}

impl Kernels {
    pub(crate) fn distances(&mut self, query: Query<'_>, canvas: Canvas<'_>) {
        if self.choice != Choice::Plain && wave::fits(query) {
            wave::distances(self.backend, &mut self.wave, &mut self.episodes, query, canvas);
        } else {
            self.search(query, canvas, |_, _| true, |_| false);
        }
    }

    /// The nearest goal, the first in row-major order if there are several. The canvas is exact up
    /// to its distance.
    pub(crate) fn search(
        &mut self,
        query: Query<'_>,
        canvas: Canvas<'_>,
        may_enter: impl Fn(Cell, u32) -> bool,
        is_goal: impl Fn(Cell) -> bool,
    ) -> Option<(Cell, u32)> {
        if self.choice != Choice::Plain && buckets::fits(query) {
            self.buckets.search(query, canvas, may_enter, is_goal)
        } else {
            self.plain.search(query, canvas, may_enter, is_goal)
        }
    }

    pub(crate) fn fill(&mut self, query: Query<'_>, cells: &mut CellSet) {
        cells.reset(query.grid);
        self.plain.flood(query.grid, query.sources.iter().map(|source| source.cell), |cell| {
            cells.mark(cell)
        });
    }

    pub(crate) fn regions(&mut self, grid: &Grid, regions: &mut Regions) {
        self.plain.regions(grid, regions);
    }
}
