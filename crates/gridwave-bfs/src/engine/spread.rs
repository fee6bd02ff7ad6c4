//! Runs the kernels that take a [`Graph`], and hands over from one to the next.

use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, Error};

use super::plan::{Choice, Facts, Job, Kernel};
use super::{Buffers, Engine};
use crate::base::{Canvas, Distance, Query, Targets};
use crate::kernel::graph::Graph;
use crate::kernel::sweep::{Rival, Swept};

impl Engine {
    pub(super) fn search_graph(
        &mut self,
        kernel: Kernel,
        query: Query<'_>,
        canvas: &mut Canvas<'_>,
    ) -> Result<Option<(Cell, u32)>, Error> {
        let shape = query.grid.shape();
        let graph = Graph::new(query)?;
        let sources = query.sources.iter().map(|source| (shape.index(source.cell), source.start));
        self.sow(&graph, sources.clone(), canvas)?;
        let Buffers { sweep, flat, dial, seeds, .. } = &mut self.buffers;
        let facts = Facts::new(Job::Map, query);
        let has_dial = facts.allow(Kernel::Dial) && facts.favour(Kernel::Dial);
        let mut kernel = kernel;
        if kernel == Kernel::Sweep && has_dial && self.choice == Choice::Auto {
            let rival = sweep.search(self.backend, &graph, Some(Rival::Dial), canvas, seeds)?;
            kernel = match rival {
                None => return Ok(None),
                Some(Rival::Dial) => Kernel::Dial,
                Some(Rival::Buckets) => Kernel::Buckets,
            };
        }
        let goal = match kernel {
            Kernel::Flat => flat.search(&graph, canvas, seeds)?,
            Kernel::Dial => {
                self.ran |= 1 << Kernel::Dial as u32;
                let start = query.sources.first().map_or(0, |source| source.start);
                dial.search(&graph, canvas, sources.map(|(index, _)| index), start)?;
                None
            }
            _ => self.spread(kernel, &graph, canvas)?,
        };
        Ok(goal.map(|index| (shape.cell(index), canvas.values[index])))
    }

    /// As [`search`](Self::search), with real distances. The query is the graph's, with no sources.
    pub(crate) fn search_surface(
        &mut self,
        query: Query<'_>,
        graph: &Graph<'_, f64>,
        sources: &[(Cell, f64)],
        mut canvas: Canvas<'_, f64>,
    ) -> Result<Option<Cell>, Error> {
        let shape = query.grid.shape();
        let kernel = match graph.row_lengths {
            [] => self.plan(Facts::new(Job::Surface, query))?,
            _ => Kernel::Buckets,
        };
        self.sow(
            graph,
            sources.iter().map(|&(cell, start)| (shape.index(cell), start)),
            &mut canvas,
        )?;
        let goal = self.spread(kernel, graph, &mut canvas).inspect_err(|_| canvas.touch_all());
        Ok(self.guard(goal)?.map(|index| shape.cell(index)))
    }

    /// Goes on from the last level of a kernel that gave up in corridors.
    #[inline(never)]
    pub(super) fn finish(
        &mut self,
        query: Query<'_>,
        canvas: &mut Canvas<'_>,
    ) -> Result<Option<usize>, Error> {
        let Buffers { flat, seeds, unfinished, .. } = &mut self.buffers;
        seeds.clear();
        let indices =
            unfinished.drain(..).map(|source| query.grid.shape().index(source.cell) as u32);
        memory::extend(seeds, indices)?;
        self.ran |= 1 << Kernel::Flat as u32;
        flat.search(&Graph::new(query)?, canvas, seeds)
    }

    /// Writes the sources, each an index and a start value, and makes them the seeds.
    pub(super) fn sow<D: Distance>(
        &mut self,
        graph: &Graph<'_, D>,
        sources: impl Iterator<Item = (usize, D)>,
        canvas: &mut Canvas<'_, D>,
    ) -> Result<(), Error> {
        self.buffers.seeds.clear();
        let written = sources.filter(|&(index, start)| graph.offer(canvas, index, start));
        memory::extend(&mut self.buffers.seeds, written.map(|(index, _)| index as u32))
    }

    /// Goes on from the seeds with the sweep or the buckets, and returns the nearest goal's index.
    pub(super) fn spread<D: Swept>(
        &mut self,
        kernel: Kernel,
        graph: &Graph<'_, D>,
        canvas: &mut Canvas<'_, D>,
    ) -> Result<Option<usize>, Error> {
        let Buffers { sweep, buckets, seeds, .. } = &mut self.buffers;
        if kernel == Kernel::Sweep {
            let rival = (self.choice == Choice::Auto).then_some(Rival::Buckets);
            let rival = sweep.search(self.backend, graph, rival, canvas, seeds)?;
            let goals = if let Targets::Listed(goals) = graph.goals { goals } else { &[] };
            let goals = goals.iter().map(|&goal| graph.grid.shape().index(goal));
            let reached = goals.filter(|&index| canvas.values[index] < D::UNREACHED);
            if rival.is_none() {
                return Ok(reached.min_by_key(|&index| canvas.values[index].rank()));
            }
            // The buckets notice a goal only when it comes out of one.
            memory::extend(seeds, reached.map(|index| index as u32))?;
        }
        self.ran |= 1 << Kernel::Buckets as u32;
        buckets.search(graph, canvas, seeds)
    }
}
