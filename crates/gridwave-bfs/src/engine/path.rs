//! Runs the searches for one path, and answers "no route" quickly where that keeps happening.

use gridwave_grid::raw::memory;
use gridwave_grid::{DistanceMap, Error, Grid};

use super::Engine;
use super::distances::Solution;
use super::plan::{Choice, Facts, Job, Kernel, Plan};
use crate::base::{FARTHEST, Lengths, Output, Path, Query, Source, Targets};
use crate::kernel::Attempt;
use crate::kernel::derive::trace::{trace, trace_values};
use crate::kernel::graph::Graph;
use crate::kernel::label::classes::Single;
use crate::kernel::sweep::Swept;
use crate::layout::Prepared;

impl Engine {
    /// A shortest path to any of the query's goals. `map` is working memory.
    pub(crate) fn path(
        &mut self,
        query: Query<'_>,
        map: &mut DistanceMap,
    ) -> Result<Option<Path>, Error> {
        let graph = Graph::new(query);
        let mut plan = self.plan(Facts::new(Job::Path, &graph, query.sources))?;
        if let (Kernel::Jump, Targets::Listed(goals)) = (plan.kernel, query.goals) {
            let lengths = Lengths::of(query.grid.moves()).expect("the plan asks for such moves");
            let attempt = self.buffers.jump.path(
                self.backend,
                query,
                goals,
                lengths,
                plan.fallback.is_some(),
            );
            if let Attempt::Done(path) = self.guard(attempt)? {
                return Ok(path);
            }
            // The fallback has a fallback of its own.
            plan = self.plan_by(Facts::new(Job::Map, &graph, query.sources), Choice::Auto)?;
        }
        let mut output = Output::of(map, query.grid)?;
        if !matches!(plan.kernel, Kernel::Volume | Kernel::Reference) && !query.may_overflow() {
            return self.path_by(plan, &graph, query.sources, &mut output);
        }
        match self.search_by(plan, query, &graph, &mut output)? {
            None => query.check_overflow(output.values).map(|()| None),
            Some(goal) => trace_values(&graph, query.sources, goal, output.values).map(Some),
        }
    }

    /// [`path`](Self::path), with real distances or with tags.
    pub(crate) fn path_in_graph<D: Swept>(
        &mut self,
        graph: &Graph<'_, D>,
        sources: &[Source<D>],
        output: &mut Output<'_, D>,
    ) -> Result<Option<Path<D>>, Error> {
        let plan = self.plan(Facts::new(Job::Map, graph, sources))?;
        self.path_by(plan, graph, sources, output)
    }

    fn path_by<D: Swept>(
        &mut self,
        plan: Plan,
        graph: &Graph<'_, D>,
        sources: &[Source<D>],
        output: &mut Output<'_, D>,
    ) -> Result<Option<Path<D>>, Error> {
        let Solution { goal: Some(goal), is_swept } = self.solve(plan, graph, sources, output)?
        else {
            return Ok(None);
        };
        let has_free_steps = graph.step_bounds.0 == 0.0;
        if is_swept && has_free_steps {
            self.buffers.sweep.write(self.backend, graph, output)?;
        }
        let path = match self.buffers.sweep.pages(graph.grid.shape()) {
            Some(pages) if !D::IS_REAL && is_swept => {
                trace(graph, sources, goal, output.values, |cell| pages.get(cell).into())
            }
            _ => trace_values(graph, sources, goal, output.values),
        };
        path.map(Some)
    }

    /// A quickest way to a goal, ahead of `hazards` that move as the walker does.
    ///
    /// The walker gets out by a goal just if it is nearer to that than any hazard, and then every
    /// shortest path is safe. So this is one search from both, in which a tag tells who came, and
    /// the hazard's wins a tie. It gives up if there is no room for the tag.
    pub(crate) fn race(
        &mut self,
        query: Query<'_>,
        hazards: &[Source],
        map: &mut DistanceMap,
    ) -> Result<Attempt<Option<Path>>, Error> {
        let graph = Graph::new(query);
        let latest =
            query.sources.iter().chain(hazards).map(|source| source.start).max().unwrap_or(0);
        let longest = graph.step_bounds.1 * query.grid.shape().cell_count() as f64;
        if !self.takes_tags() || f64::from(latest) + longest >= f64::from(FARTHEST / 2) {
            return Ok(Attempt::GaveUp);
        }
        let mut sources = std::mem::take(&mut self.buffers.tagged);
        sources.clear();
        for (tag, side) in [(0, hazards), (1, query.sources)] {
            let tagged = |source: &Source| Source { start: 2 * source.start + tag, ..*source };
            memory::extend(&mut sources, side.iter().map(tagged))?;
        }
        let graph = Graph { is_race: true, ..graph.tagged(1) };
        let path = self.path_in_graph(&graph, &sources, &mut Output::of(map, query.grid)?)?;
        self.buffers.tagged = sources;
        Ok(Attempt::Done(path.map(|path| Path { distance: path.distance / 2, ..path })))
    }

    /// [`path`](Self::path), unless earlier failures have shown that there is none. The query's
    /// grid is `original`, perhaps with more walls.
    pub(crate) fn route(
        &mut self,
        original: &Grid,
        query: Query<'_>,
        map: &mut DistanceMap,
    ) -> Result<Option<Path>, Error> {
        let (Targets::Listed(goals), Choice::Auto) = (query.goals, self.choice) else {
            return self.path(query, map);
        };
        let sources = query.sources.iter().map(|source| source.cell);
        if original.layouts().components.keep_apart(original.shape(), sources, goals) {
            return Ok(None);
        }
        let path = self.path(query, map)?;
        if path.is_none() && !query.is_limited {
            self.note_failure(original)?;
        }
        Ok(path)
    }

    /// Counts a search that found no route, and labels the grid's regions if that keeps happening.
    #[cold]
    pub(crate) fn note_failure(&mut self, grid: &Grid) -> Result<(), Error> {
        let components = &grid.layouts().components;
        if !components.note_failure(grid.shape()) {
            return Ok(());
        }
        let mut labels = Vec::new();
        match grid.require_two_way().and_then(|()| self.regions(grid, Single, &mut labels)) {
            Ok(_) => components.keep(labels),
            Err(Error::Cancelled) => return Err(Error::Cancelled),
            // With one-way steps, or with no memory for labels, searches go on without them.
            Err(_) => {}
        }
        Ok(())
    }
}
