//! Runs the kernels that the [`plan`] picks, on buffers that are used again.

mod derive;
mod distances;
mod layers;
mod overlay;
mod path;
pub(crate) mod plan;

use gridwave_grid::{CellSet, DistanceMap, Error, Grid};

pub(crate) use self::overlay::Overlay;
use self::plan::{Choice, Facts, Job, Kernel, Plan};
use crate::base::{Output, Query, Source};
use crate::kernel::derive::nearest::Claims;
use crate::kernel::fill::Fill;
use crate::kernel::graph::Graph;
use crate::kernel::jump::Jump;
use crate::kernel::label::classes::Classes;
use crate::kernel::label::runs::Runs;
use crate::kernel::layers::states::StateLayers;
use crate::kernel::layers::time::Ticks;
use crate::kernel::layers::volume::Volume;
use crate::kernel::queue::buckets::BucketQueue;
use crate::kernel::queue::states::StateBuffers;
use crate::kernel::queue::unit::UnitQueue;
use crate::kernel::reference::Queue;
use crate::kernel::sweep::{Sweep, Width};
use crate::simd::Backend;

#[derive(Default)]
pub(crate) struct Engine {
    pub(crate) choice: Choice,
    pub(crate) backend: Backend,
    /// Lets a test keep the sweep to lanes that are at least so wide.
    pub(crate) least_lane: Width,
    /// Lets a test run the plan that an unoptimised build gets.
    pub(crate) plans_unoptimised: bool,
    /// For tests, a bit for each kernel that has run, and the lane of the latest sweep.
    pub(crate) ran: u32,
    pub(crate) lane: Width,
    buffers: Buffers,
}

#[derive(Default)]
struct Buffers {
    runs: Runs,
    jump: Jump,
    fill: Fill,
    sweep: Sweep,
    volume: Volume,
    ticks: Ticks,
    state_layers: StateLayers,
    unit_queue: UnitQueue,
    bucket_queue: BucketQueue,
    state_queue: StateBuffers,
    reference: Queue,
    claims: Claims,
    /// The indices from which a queue goes on.
    seeds: Vec<u32>,
    /// Sources whose start values have tags.
    tagged: Vec<Source>,
}

impl Engine {
    /// The plan for a job. Its kernel counts as having run.
    #[inline(always)]
    fn plan(&mut self, facts: Facts) -> Result<Plan, Error> {
        self.plan_by(facts, self.choice)
    }

    #[inline(always)]
    fn plan_by(&mut self, mut facts: Facts, choice: Choice) -> Result<Plan, Error> {
        facts.is_optimised &= !self.plans_unoptimised;
        let mut plan = plan::plan(facts, choice)?;
        plan.lane = plan.lane.max(self.least_lane);
        self.ran |= 1 << plan.kernel as u32;
        self.lane = plan.lane;
        Ok(plan)
    }

    /// The fallback of a kernel that has given up. It counts as having run.
    fn fall_back(&mut self, plan: Plan) -> Kernel {
        let kernel = plan.fallback.expect("a kernel with no fallback has an unlimited budget");
        self.ran |= 1 << kernel as u32;
        kernel
    }

    /// Whether a job may be run as one search with tags. The reference has none.
    fn takes_tags(&self) -> bool {
        !matches!(self.choice, Choice::Prefer(Kernel::Reference) | Choice::Force(Kernel::Reference))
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

    /// The cells that the query reaches. `map` is working memory.
    pub(crate) fn fill(
        &mut self,
        query: Query<'_>,
        map: &mut DistanceMap,
        cells: &mut CellSet,
    ) -> Result<(), Error> {
        let (grid, graph) = (query.grid, Graph::new(query));
        let words = cells.reset(grid)?;
        let job = if query.is_limited { Job::Map } else { Job::Fill };
        let plan = self.plan(Facts::new(job, &graph, query.sources))?;
        if plan.kernel == Kernel::Fill {
            let filled = self.buffers.fill.run(self.backend, &graph, query.sources, words);
            self.guard(filled)?;
        } else if job == Job::Fill && (plan.kernel == Kernel::Reference || query.may_overflow()) {
            let seeds = query.sources.iter().map(|source| source.cell);
            self.buffers.reference.flood(grid, seeds, |cell| cells.mark(cell))?;
        } else {
            self.search_by(plan, query, &graph, &mut Output::of(map, grid)?)?;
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
        let facts = Facts::of_query(Job::Regions, Query::new(grid, &[], None)?);
        let count = match self.plan(facts)?.kernel {
            Kernel::Label => self.buffers.runs.label(self.backend, grid, classes, labels),
            _ => {
                let divided = classes.imposed_on(grid)?;
                self.buffers.reference.regions(divided.as_ref().unwrap_or(grid), labels)
            }
        };
        self.guard(count)
    }
}
