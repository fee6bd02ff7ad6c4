//! Runs the kernel that the [`plan`] picks, on buffers that are used again.

mod corridors;
mod derive;
mod layers;
mod overlay;
pub(crate) mod plan;
mod route;
mod spread;

use gridwave_grid::{Cell, CellSet, DistanceMap, Error, Grid};

pub(crate) use self::derive::Field;
pub(crate) use self::overlay::Overlay;
use self::plan::{Choice, Facts, Job, Kernel};
use crate::base::{Canvas, Query, Source};
use crate::kernel::derive::level::Leveller;
use crate::kernel::jump::Jump;
use crate::kernel::label::classes::Classes;
use crate::kernel::label::runs::Runs;
use crate::kernel::layers::bricks::Mason;
use crate::kernel::layers::states::Fronts;
use crate::kernel::layers::ticks::Ticks;
use crate::kernel::plain::Queue;
use crate::kernel::queue::breaks::Breaks;
use crate::kernel::queue::buckets::Buckets;
use crate::kernel::queue::dial::Dial;
use crate::kernel::queue::doors::Corridors;
use crate::kernel::queue::flat::Flat;
use crate::kernel::queue::states::Room;
use crate::kernel::sweep::Sweep;
use crate::kernel::wave::{Anchors, Survey, Wave};
use crate::simd::Backend;

#[derive(Default)]
pub(crate) struct Engine {
    pub(crate) choice: Choice,
    pub(crate) backend: Backend,
    /// Lets a test run the plan that an unoptimised build gets.
    pub(crate) plans_unoptimised: bool,
    /// A bit for each kernel that has run, for tests.
    pub(crate) ran: u32,
    buffers: Buffers,
}

#[derive(Default)]
struct Buffers {
    plain: Queue,
    breaks: Breaks,
    buckets: Buckets,
    dial: Dial,
    flat: Flat,
    corridors: Corridors,
    states: Room,
    jump: Jump,
    leveller: Leveller,
    runs: Runs,
    sweep: Sweep,
    /// The indices from which a search on a graph goes on.
    seeds: Vec<u32>,
    wave: Wave,
    mason: Mason,
    fronts: Fronts,
    ticks: Ticks,
    /// Where a kernel that gave up has left off.
    unfinished: Vec<Source>,
}

impl Engine {
    /// The kernel for a job, which counts as having run.
    #[inline(always)]
    pub(crate) fn plan(&mut self, mut facts: Facts) -> Result<Kernel, Error> {
        facts.is_optimised &= !self.plans_unoptimised;
        let kernel = plan::plan(facts, self.choice)?;
        self.ran |= 1 << kernel as u32;
        Ok(kernel)
    }

    /// A kernel that fails may leave its buffers in any state, so they are dropped.
    #[inline(always)]
    fn guard<T>(&mut self, result: Result<T, Error>) -> Result<T, Error> {
        result.inspect_err(|_| self.drop_buffers())
    }

    #[cold]
    fn drop_buffers(&mut self) {
        self.buffers = Buffers::default();
    }

    /// Writes distances, and returns the nearest goal: the first in row-major order, if several
    /// tie. With goals, only the cells on shortest paths to those that tie need be exact.
    #[inline]
    pub(crate) fn search(
        &mut self,
        query: Query<'_>,
        canvas: Canvas<'_>,
    ) -> Result<Option<(Cell, u32)>, Error> {
        let kernel = self.plan(Facts::new(Job::Map, query))?;
        self.search_on(kernel, query, canvas)
    }

    #[inline]
    fn search_on(
        &mut self,
        kernel: Kernel,
        query: Query<'_>,
        mut canvas: Canvas<'_>,
    ) -> Result<Option<(Cell, u32)>, Error> {
        let found = match kernel {
            Kernel::Wave => self.wave_distances(query, &mut canvas).map(|()| None),
            Kernel::Sweep | Kernel::Flat | Kernel::Dial | Kernel::Buckets => {
                self.search_graph(kernel, query, &mut canvas)
            }
            Kernel::Bricks => self.brick_distances(query, &mut canvas),
            _ => self.buffers.plain.search(query, &mut canvas),
        };
        if found.is_err() {
            canvas.touch_all();
        }
        self.guard(found)
    }

    /// Whether a table can be built on this grid.
    pub(crate) fn can_survey(grid: &Grid) -> bool {
        Facts::of_grid(Job::Survey, grid).is_ok_and(|facts| plan::plan(facts, Choice::Auto).is_ok())
    }

    pub(crate) fn survey(
        &mut self,
        backend: Backend,
        grid: &Grid,
        sources: &[Cell],
        anchors: &Anchors,
    ) -> Result<Survey, Error> {
        let survey = self.buffers.wave.survey(backend, grid, sources, anchors);
        self.guard(survey)
    }

    /// The cells that the query reaches. `map` is working memory.
    pub(crate) fn fill(
        &mut self,
        query: Query<'_>,
        map: &mut DistanceMap,
        cells: &mut CellSet,
    ) -> Result<(), Error> {
        let grid = query.grid;
        let words = cells.reset(grid)?;
        let job = if query.is_limited { Job::Map } else { Job::Fill };
        let kernel = self.plan(Facts::new(job, query))?;
        if job == Job::Fill && kernel == Kernel::Wave {
            let filled = self.buffers.wave.fill(self.backend, query, words);
            self.guard(filled)?;
        } else if job == Job::Fill && (kernel == Kernel::Plain || query.may_overflow()) {
            let seeds = query.sources.iter().map(|source| source.cell);
            self.buffers.plain.flood(grid, seeds, |cell| cells.mark(cell))?;
        } else {
            self.search_on(kernel, query, Canvas::of(map, grid)?)?;
            map.reached().for_each(|(cell, _)| _ = cells.mark(cell));
        }
        Ok(())
    }

    /// Writes the regions' labels, and returns their number.
    pub(crate) fn regions(
        &mut self,
        grid: &Grid,
        classes: impl Classes,
        labels: &mut Vec<u32>,
    ) -> Result<usize, Error> {
        let count = match self.plan(Facts::of_grid(Job::Regions, grid)?)? {
            Kernel::Runs => self.buffers.runs.label(self.backend, grid, classes, labels),
            _ => self
                .buffers
                .plain
                .regions(classes.imposed_on(grid)?.as_ref().unwrap_or(grid), labels),
        };
        self.guard(count)
    }
}
