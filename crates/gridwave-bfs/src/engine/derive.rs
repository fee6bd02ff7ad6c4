//! Runs the searches whose answer is read from a whole distance map.

use gridwave_grid::raw::memory;
use gridwave_grid::{DistanceMap, Error, UNREACHED};

use super::Engine;
use super::plan::{Facts, Job, Kernel};
use crate::base::{Distance, FARTHEST, Output, Query, Source};
use crate::kernel::derive::flow::{Descend, cross_plateaus};
use crate::kernel::derive::gradient::Gradient;
use crate::kernel::derive::nearest::Split;
use crate::kernel::derive::residues::{Code, Residues};
use crate::kernel::edges::Edges;
use crate::kernel::graph::Graph;

impl Engine {
    /// Gives each reached cell the index of its next on a shortest walk to a source, or its own
    /// where that ends. The graph goes the way of the walks.
    pub(crate) fn flow<D: Distance>(
        &mut self,
        graph: Graph<'_, D>,
        values: &[D],
        sources: &[Source<D>],
        next: &mut Vec<u32>,
    ) -> Result<(), Error> {
        let ends = self.ends(graph, values, next)?;
        ends.iter().for_each(|&end| next[end as usize] = UNREACHED);
        for source in sources {
            let index = graph.grid.shape().index(source.cell);
            if next[index] == UNREACHED && values[index] == source.start {
                next[index] = index as u32;
            }
        }
        if ends.iter().all(|&end| next[end as usize] != UNREACHED) {
            return Ok(());
        }
        cross_plateaus(&Edges::new(graph.reversed())?, values, next)
    }

    /// [`flow`](Self::flow) on a surface, which may be at any angle.
    pub(crate) fn surface_flow(
        &mut self,
        graph: Graph<'_, f64>,
        values: &[f64],
        sources: &[Source<f64>],
        next: &mut Vec<u32>,
    ) -> Result<(), Error> {
        if !graph.is_any_angle() {
            return self.flow(graph, values, sources, next);
        }
        // Any way down comes first, since a cell on a plateau has no gradient.
        self.flow(graph.free(), values, sources, next)?;
        Gradient { graph: &graph.reversed(), values }.steer(next)?;
        for source in sources {
            let index = graph.grid.shape().index(source.cell);
            next[index] = if values[index] == source.start { index as u32 } else { next[index] };
        }
        Ok(())
    }

    /// [`claim`](Self::claim) on a surface, which may be at any angle.
    pub(crate) fn surface_claim(
        &mut self,
        graph: Graph<'_, f64>,
        sources: &[Source<f64>],
        values: &[f64],
        owners: &mut Vec<u32>,
    ) -> Result<(), Error> {
        if !graph.is_any_angle() {
            return self.claim(graph, sources, values, owners);
        }
        let mut next = Vec::new();
        self.flow(graph.free(), values, sources, &mut next)?;
        Gradient { graph: &graph, values }.claim(sources, &next, owners)
    }

    /// The indices of the reached cells from which no step leads down as far as it costs.
    pub(crate) fn ends<D: Distance>(
        &mut self,
        graph: Graph<'_, D>,
        values: &[D],
        next: &mut Vec<u32>,
    ) -> Result<&[u32], Error> {
        let ends = &mut self.buffers.seeds;
        self.backend.run(Descend { edges: &Edges::new(graph)?, values, next, ends })?;
        Ok(ends)
    }

    /// The query's distances, packed. It has a source, and `map` is working memory.
    pub(crate) fn residues(
        &mut self,
        query: Query<'_>,
        code: &Code,
        map: &mut DistanceMap,
    ) -> Result<Residues, Error> {
        let (graph, mut output) = (Graph::new(query), Output::of(map, query.grid)?);
        let plan = self.plan(Facts::new(Job::Map, &graph, query.sources))?;
        let mut pages = None;
        if plan.kernel == Kernel::Sweep && code.fits_byte() && !query.may_overflow() {
            let is_swept = self.solve(plan, &graph, query.sources, &mut output)?.is_swept;
            pages = self.buffers.sweep.pages(query.grid.shape()).filter(|_| is_swept);
        } else {
            self.search_by(plan, query, &graph, &mut output)?;
            query.check_overflow(output.values)?;
        }
        code.pack(self.backend, pages, output.values, query.sources[0].cell)
    }

    /// Writes distances, and the number of the source that each comes from.
    pub(crate) fn nearest(
        &mut self,
        query: Query<'_>,
        map: &mut DistanceMap,
        owners: &mut Vec<u32>,
    ) -> Result<(), Error> {
        if self.takes_tags() && self.nearest_by_tags(query, map, owners)? {
            return Ok(());
        }
        self.search(query, Output::of(map, query.grid)?)?;
        query.check_overflow(map.as_slice())?;
        self.claim(Graph::new(query), query.sources, map.as_slice(), owners)
    }

    /// Writes the number of the source that each of a search's distances comes from.
    pub(crate) fn claim<D: Distance>(
        &mut self,
        graph: Graph<'_, D>,
        sources: &[Source<D>],
        values: &[D],
        owners: &mut Vec<u32>,
    ) -> Result<(), Error> {
        self.buffers.claims.run(self.backend, &Edges::new(graph)?, sources, values, owners)
    }

    /// With a source's number as the tag, the least value is the nearest source that was given
    /// first. Tells whether the values fitted.
    fn nearest_by_tags(
        &mut self,
        query: Query<'_>,
        map: &mut DistanceMap,
        owners: &mut Vec<u32>,
    ) -> Result<bool, Error> {
        let bits = query.sources.len().next_power_of_two().ilog2();
        let latest = query.sources.iter().map(|source| source.start).max().unwrap_or(0);
        let graph = Graph::new(query);
        // Where a way straight across the grid may not fit, the search would most likely be in vain.
        let (shape, room) = (query.grid.shape(), FARTHEST >> bits.min(31));
        let across =
            (shape.layers() + shape.rows() + shape.cols()) as f64 * graph.step_bounds.1 / 4.0;
        if f64::from(latest) + across.max(4.0 * graph.step_bounds.1) >= f64::from(room) {
            return Ok(false);
        }
        let graph = graph.tagged(bits);
        let mut sources = std::mem::take(&mut self.buffers.tagged);
        sources.clear();
        let tagged = |(number, source): (u32, &Source)| Source {
            start: source.start << bits | number,
            ..*source
        };
        memory::extend(&mut sources, (0..).zip(query.sources).map(tagged))?;
        let mut output = Output::of(map, query.grid)?;
        self.search_graph(&graph, &sources, &mut output)?;
        self.buffers.tagged = sources;
        owners.clear();
        memory::reserve(owners, shape.cell_count())?;
        let most = self.backend.run(Split { bits, values: output.values, owners });
        Ok(f64::from(most) + 2.0 * graph.step_bounds.1 <= f64::from(FARTHEST))
    }
}
