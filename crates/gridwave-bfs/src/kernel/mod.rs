//! The search loops, and the choice between them.

pub(crate) mod breaks;
mod buckets;
mod canvas;
mod flat;
pub(crate) mod plain;
mod query;
pub(crate) mod repair;
mod runs;
pub(crate) mod simd;
pub(crate) mod states;
mod wave;

use gridwave_grid::{Cell, CellSet, Error, Grid};

pub(crate) use self::canvas::Canvas;
pub(crate) use self::query::{FARTHEST, Query, Source};
use self::simd::Backend;
pub(crate) use self::wave::{Anchors, Exits, Survey};
use crate::{Path, Regions};

/// Which kernel to use where more than one applies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(not(feature = "_force"), allow(dead_code, unreachable_pub))]
pub enum Choice {
    /// The fastest.
    #[default]
    Auto,
    /// The plain queue, which defines every result.
    Plain,
    /// The fastest that is not the wave.
    Queue,
    /// The wave, with no giving up.
    Wave,
}

/// Every kernel's buffers.
#[derive(Default)]
pub(crate) struct Kernels {
    pub(crate) choice: Choice,
    pub(crate) backend: Backend,
    plain: plain::Queue,
    buckets: buckets::Buckets,
    flat: flat::Flat,
    runs: runs::Runs,
    wave: wave::Wave,
    unfinished: Vec<Source>,
}

impl Kernels {
    #[inline]
    fn may_wave(&self, grid: &Grid) -> bool {
        matches!(self.choice, Choice::Auto | Choice::Wave) && wave::pays(grid)
    }

    /// Whether [`path`](Self::path) and [`escape`](Self::escape) can run this search.
    #[inline]
    pub(crate) fn can_wave(&self, query: Query<'_>) -> bool {
        self.may_wave(query.grid) && query.grid.has_unit_steps() && query.starts_together()
    }

    #[inline]
    pub(crate) fn distances(&mut self, query: Query<'_>, mut canvas: Canvas<'_>) {
        if !self.can_wave(query) {
            self.search(query, canvas, |_, _| true, |_| false);
            return;
        }
        // A grid this large has no room for margins, so no flat queue to hand over to.
        let may_give_up = self.choice == Choice::Auto && query.grid.shape().cell_count() < 1 << 30;
        self.wave.distances(
            self.backend,
            query,
            &mut canvas,
            may_give_up.then_some(&mut self.unfinished),
        );
        if !self.unfinished.is_empty() {
            self.flat.resume(query, &self.unfinished, &mut canvas);
            self.unfinished.clear();
        }
    }

    /// A shortest path to any of `goals`, which are sorted.
    pub(crate) fn path(&mut self, query: Query<'_>, goals: &[Cell]) -> Option<Path> {
        self.wave.path(self.backend, query, goals)
    }

    /// A quickest way to an exit, in a race against `hazards` that start when the sources do.
    pub(crate) fn escape(
        &mut self,
        query: Query<'_>,
        exits: Exits<'_>,
        hazards: &[Source],
    ) -> Option<Path> {
        self.wave.escape(self.backend, query, exits, hazards)
    }

    pub(crate) fn can_survey(grid: &Grid) -> bool {
        wave::fits(grid) && grid.has_unit_steps()
    }

    pub(crate) fn survey(
        &mut self,
        backend: Backend,
        grid: &Grid,
        sources: &[Cell],
        anchors: &Anchors,
    ) -> Result<Survey, Error> {
        self.wave.survey(backend, grid, sources, anchors)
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
        if self.choice == Choice::Plain || !buckets::fits(query) {
            self.plain.search(query, canvas, may_enter, is_goal)
        } else if flat::fits(query) {
            self.flat.search(query, canvas, may_enter, is_goal)
        } else {
            self.buckets.search(query, canvas, may_enter, is_goal)
        }
    }

    /// Whether a distance map is the quickest way to the reachable cells.
    pub(crate) fn fills_by_distance(&self, query: Query<'_>) -> bool {
        self.choice != Choice::Plain
            && !self.may_wave(query.grid)
            && flat::fits(query)
            && !query.may_overflow()
    }

    pub(crate) fn fill(&mut self, query: Query<'_>, cells: &mut CellSet) {
        let words = cells.reset(query.grid);
        if self.may_wave(query.grid) {
            self.wave.fill(self.backend, query, words);
        } else {
            let seeds = query.sources.iter().map(|source| source.cell);
            self.plain.flood(query.grid, seeds, |cell| cells.mark(cell));
        }
    }

    /// The regions' areas and boxes must be empty.
    pub(crate) fn regions(&mut self, grid: &Grid, regions: &mut Regions) {
        if self.choice != Choice::Plain && runs::fits(grid) {
            self.backend.run(runs::Label { runs: &mut self.runs, grid, regions });
        } else {
            self.plain.regions(grid, regions);
        }
    }
}
