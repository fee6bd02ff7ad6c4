//! Runs the searches whose answer is read from a whole distance map.

use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, DistanceMap, Error, UNREACHED};

use super::Engine;
use super::plan::{Facts, Job, Kernel};
use crate::base::{Canvas, Distance, FARTHEST, Query};
use crate::kernel::derive::flow::{Descend, cross_plateaus};
use crate::kernel::derive::nearest::{Split, claim};
use crate::kernel::graph::Graph;

/// Distances to some sources, and the graphs that they were found on.
pub(crate) struct Field<'a, D> {
    pub(crate) forward: &'a Graph<'a, D>,
    pub(crate) backward: &'a Graph<'a, D>,
    pub(crate) values: &'a [D],
}

impl Engine {
    /// Gives each reached cell the index of its next on a shortest walk, or its own where that ends.
    pub(crate) fn flow<D: Distance>(
        &mut self,
        field: Field<'_, D>,
        sources: impl Iterator<Item = (Cell, D)>,
        next: &mut Vec<u32>,
    ) -> Result<(), Error> {
        let Field { forward, backward, values } = field;
        let ends = self.ends(forward, values, next)?;
        ends.iter().for_each(|&end| next[end as usize] = UNREACHED);
        for (cell, start) in sources {
            let index = forward.grid.shape().index(cell);
            if next[index] == UNREACHED && values[index] == start {
                next[index] = index as u32;
            }
        }
        let is_complete = ends.iter().all(|&end| next[end as usize] != UNREACHED);
        if is_complete { Ok(()) } else { cross_plateaus(backward, values, next) }
    }

    /// The indices of the reached cells from which no step leads down as far as it costs.
    pub(crate) fn ends<D: Distance>(
        &mut self,
        graph: &Graph<'_, D>,
        values: &[D],
        next: &mut Vec<u32>,
    ) -> Result<&[u32], Error> {
        let ends = &mut self.buffers.seeds;
        self.backend.run(Descend { graph, values, next, ends })?;
        Ok(ends)
    }

    /// Writes distances, and the number of the source that each comes from.
    pub(crate) fn nearest(
        &mut self,
        query: Query<'_>,
        map: &mut DistanceMap,
        owners: &mut Vec<u32>,
    ) -> Result<(), Error> {
        let kernel = self.plan(Facts::new(Job::Nearest, query))?;
        if kernel != Kernel::Plain {
            let is_done = self.nearest_in_one(kernel, query, map, owners);
            if self.guard(is_done)? {
                return Ok(());
            }
        }
        self.search(query, Canvas::of(map, query.grid)?)?;
        query.check_overflow(map.as_slice())?;
        let shape = query.grid.shape();
        let sources = query.sources.iter().map(|source| (shape.index(source.cell), source.start));
        claim(&Graph::new(query)?, sources, map.as_slice(), owners)
    }

    /// With a source's number below the bits of its distance, the least value is the nearest source
    /// that was given first. Tells whether the values fitted.
    fn nearest_in_one(
        &mut self,
        kernel: Kernel,
        query: Query<'_>,
        map: &mut DistanceMap,
        owners: &mut Vec<u32>,
    ) -> Result<bool, Error> {
        let bits = query.sources.len().next_power_of_two().ilog2();
        let latest = query.sources.iter().map(|source| source.start).max().unwrap_or(0);
        if bits > 20 || latest >= FARTHEST >> bits {
            return Ok(false);
        }
        let max = ((u64::from(query.max) + 1) << bits) - 1;
        let graph =
            Graph { max: max.min(FARTHEST.into()) as u32, ..Graph::new(query)?.scaled(1 << bits) };
        if graph.step_bounds.1 > f64::from(FARTHEST / 4) {
            return Ok(false);
        }
        let shape = query.grid.shape();
        let mut canvas = Canvas::of(map, query.grid)?;
        let numbered = (0..).zip(query.sources);
        let sources = numbered
            .map(|(number, source)| (shape.index(source.cell), source.start << bits | number));
        self.sow(&graph, sources, &mut canvas)?;
        self.spread(kernel, &graph, &mut canvas).inspect_err(|_| canvas.touch_all())?;
        owners.clear();
        memory::reserve(owners, shape.cell_count())?;
        let most = self.backend.run(Split { bits, values: canvas.values, owners });
        Ok(f64::from(most) + graph.step_bounds.1 <= f64::from(FARTHEST))
    }
}
