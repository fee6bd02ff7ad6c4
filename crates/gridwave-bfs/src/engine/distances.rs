//! Runs the searches for distances, and hands over from a kernel to its fallback.

use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, Error};

use super::plan::{Facts, HAS_LAYERS, Job, Kernel, Plan};
use super::{Buffers, Engine};
use crate::base::{Output, Query, Source};
use crate::kernel::Attempt;
use crate::kernel::edges::Edges;
use crate::kernel::graph::Graph;
use crate::kernel::sweep::{Setting, Swept};

/// How a search for distances has ended.
pub(super) struct Solution {
    pub(super) goal: Option<Cell>,
    /// Whether the distances are still with the sweep, and perhaps not in the output.
    pub(super) is_swept: bool,
}

impl Engine {
    /// Writes distances, and returns the nearest goal: the first in row-major order, if several
    /// tie. With goals, only the cells on shortest paths to those that tie need be exact.
    pub(crate) fn search(
        &mut self,
        query: Query<'_>,
        mut output: Output<'_>,
    ) -> Result<Option<(Cell, u32)>, Error> {
        let graph = Graph::new(query);
        let plan = self.plan(Facts::new(Job::Map, &graph, query.sources))?;
        let goal = self.search_by(plan, query, &graph, &mut output)?;
        Ok(goal.map(|goal| (goal, output.values[query.grid.shape().index(goal)])))
    }

    /// [`search`](Self::search) by a plan. The graph is the query's.
    #[inline]
    pub(super) fn search_by(
        &mut self,
        plan: Plan,
        query: Query<'_>,
        graph: &Graph<'_, u32>,
        output: &mut Output<'_>,
    ) -> Result<Option<Cell>, Error> {
        let goal = match plan.kernel {
            Kernel::Volume if HAS_LAYERS => self.search_volume(plan, query, output),
            // The plan itself picks it only for fills and regions.
            Kernel::Reference if cfg!(feature = "_force") => {
                self.buffers.reference.search(query, output)
            }
            _ => return self.write_graph(plan, graph, query.sources, output),
        };
        self.guard(goal).inspect_err(|_| output.touch_all())
    }

    /// [`search`](Self::search), with real distances or with tags.
    pub(crate) fn search_graph<D: Swept>(
        &mut self,
        graph: &Graph<'_, D>,
        sources: &[Source<D>],
        output: &mut Output<'_, D>,
    ) -> Result<Option<Cell>, Error> {
        let plan = self.plan(Facts::new(Job::Map, graph, sources))?;
        self.write_graph(plan, graph, sources, output)
    }

    #[inline]
    fn write_graph<D: Swept>(
        &mut self,
        plan: Plan,
        graph: &Graph<'_, D>,
        sources: &[Source<D>],
        output: &mut Output<'_, D>,
    ) -> Result<Option<Cell>, Error> {
        let Solution { goal, is_swept } = self.solve(plan, graph, sources, output)?;
        if is_swept {
            self.buffers
                .sweep
                .write(self.backend, graph, output)
                .inspect_err(|_| output.touch_all())?;
        }
        Ok(goal)
    }

    /// Runs a plan whose kernels all take a graph.
    pub(super) fn solve<D: Swept>(
        &mut self,
        plan: Plan,
        graph: &Graph<'_, D>,
        sources: &[Source<D>],
        output: &mut Output<'_, D>,
    ) -> Result<Solution, Error> {
        let mut solve = || {
            let Buffers { sweep, seeds, .. } = &mut self.buffers;
            seeds.clear();
            let mut kernel = plan.kernel;
            if kernel == Kernel::Sweep {
                let setting =
                    Setting { backend: self.backend, lane: plan.lane, budget: plan.budget() };
                if let Attempt::Done(goal) = sweep.search(setting, graph, sources, output)? {
                    return Ok(Solution { goal, is_swept: true });
                }
                sweep.hand_over(self.backend, graph, output, seeds)?;
                kernel = self.fall_back(plan);
            }
            output.clear();
            for source in sources {
                let index = graph.grid.shape().index(source.cell);
                if graph.offer(output, index, source.start) {
                    memory::push(&mut self.buffers.seeds, index as u32)?;
                }
            }
            Ok(Solution { goal: self.queue(kernel, graph, output)?, is_swept: false })
        };
        let solution = solve();
        self.guard(solution).inspect_err(|_| output.touch_all())
    }

    fn search_volume(
        &mut self,
        plan: Plan,
        query: Query<'_>,
        output: &mut Output<'_>,
    ) -> Result<Option<Cell>, Error> {
        let Buffers { volume, seeds, .. } = &mut self.buffers;
        output.clear();
        seeds.clear();
        match volume.search(self.backend, query, output, plan.budget(), seeds)? {
            Attempt::Done(goal) => Ok(goal),
            Attempt::GaveUp => {
                let kernel = self.fall_back(plan);
                self.queue(kernel, &Graph::new(query), output)
            }
        }
    }

    /// Goes on from the seeds with one of the two queues, and returns the nearest goal.
    fn queue<D: Swept>(
        &mut self,
        kernel: Kernel,
        graph: &Graph<'_, D>,
        output: &mut Output<'_, D>,
    ) -> Result<Option<Cell>, Error> {
        let Buffers { unit_queue, bucket_queue, seeds, .. } = &mut self.buffers;
        let goal = match kernel {
            Kernel::UnitQueue if !D::IS_REAL => unit_queue.search(graph, output, seeds),
            _ => bucket_queue.search(&Edges::new(*graph)?, output, seeds),
        };
        Ok(goal?.map(|index| graph.grid.shape().cell(index)))
    }
}
