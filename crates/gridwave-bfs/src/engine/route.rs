//! One path: jump points with their hand-overs, and a quick "no route".

use gridwave_grid::raw::Family;
use gridwave_grid::{Cell, DistanceMap, Error, Grid};

use super::Engine;
use super::plan::{Choice, Facts, Job, Kernel};
use crate::base::{Canvas, Lengths, Path, Query, Targets};
use crate::kernel::derive::trace::{trace, trace_graph};
use crate::kernel::graph::Graph;
use crate::kernel::jump::{Fallbacks, JumpResult, MapKind};
use crate::kernel::label::classes::Single;
use crate::layout::Prepared;

impl Engine {
    /// A shortest path to any of the query's goals. `map` is working memory.
    pub(crate) fn path(
        &mut self,
        query: Query<'_>,
        map: &mut DistanceMap,
    ) -> Result<Option<Path>, Error> {
        match (self.plan(Facts::new(Job::Path, query))?, query.goals) {
            (Kernel::Jump, Targets::Listed(goals)) => self.path_by_jumps(query, goals, map),
            (Kernel::Wave, Targets::Listed(goals)) => self.path_by_wave(query, goals),
            (kernel, _) => self.path_by_distances(kernel, query, map),
        }
    }

    /// [`path`](Self::path), unless earlier failures have shown that there is none. The query's
    /// grid is `original`, perhaps with more walls.
    #[inline]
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
        if original.layouts().islands.keep_apart(original.shape(), sources, goals) {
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
        let islands = &grid.layouts().islands;
        if !islands.note_failure(grid.shape()) {
            return Ok(());
        }
        let mut labels = Vec::new();
        match grid.require_two_way().and_then(|()| self.regions(grid, Single, &mut labels)) {
            Ok(_) => islands.keep(labels),
            Err(Error::Cancelled) => return Err(Error::Cancelled),
            // With one-way steps, or with no memory for labels, searches go on without them.
            Err(_) => {}
        }
        Ok(())
    }

    fn path_by_distances(
        &mut self,
        kernel: Kernel,
        query: Query<'_>,
        map: &mut DistanceMap,
    ) -> Result<Option<Path>, Error> {
        let found = self.search_on(kernel, query, Canvas::of(map, query.grid)?)?;
        match found {
            None => query.check_overflow(map.as_slice()).map(|()| None),
            Some((goal, _)) if kernel == Kernel::Plain => trace(query, map, goal),
            Some((goal, _)) => {
                let sources = query.sources.iter().map(|source| (source.cell, source.start));
                trace_graph(&Graph::new(query)?, map.as_slice(), sources, goal).map(Some)
            }
        }
    }

    fn path_by_wave(&mut self, query: Query<'_>, goals: &[Cell]) -> Result<Option<Path>, Error> {
        let path = self.buffers.wave.path(self.backend, query, goals);
        let Some(mut path) = self.guard(path)? else { return Ok(None) };
        if matches!(query.grid.moves().family(), Family::Eight(_)) {
            self.buffers.leveller.level(query.grid, &mut path.cells)?;
        }
        Ok(Some(path))
    }

    fn path_by_jumps(
        &mut self,
        query: Query<'_>,
        goals: &[Cell],
        map: &mut DistanceMap,
    ) -> Result<Option<Path>, Error> {
        let lengths = Lengths::of(query.grid.moves()).expect("the plan asks for such moves");
        let by_distances = Facts::new(Job::Map, query);
        let is_free = self.choice == Choice::Auto;
        let mut fallbacks = Fallbacks {
            corridors: is_free && query.starts_together(),
            clutter: is_free && by_distances.allow(Kernel::Sweep),
        };
        loop {
            let outcome = self.buffers.jump.path(self.backend, query, goals, lengths, fallbacks);
            match self.guard(outcome)? {
                JumpResult::Settled(path) => return Ok(path),
                JumpResult::GaveUp(MapKind::Corridors) => {
                    if let Some(path) = self.path_by_fewest_steps(query, goals, lengths)? {
                        return Ok(path);
                    }
                    fallbacks.corridors = false;
                }
                JumpResult::GaveUp(MapKind::Clutter) | JumpResult::Overflowed => break,
            }
        }
        let kernel = super::plan::plan(by_distances, Choice::Auto)?;
        self.ran |= 1 << kernel as u32;
        self.path_by_distances(kernel, query, map)
    }

    /// The wave finds a path with the fewest steps. If none of them is diagonal, no path is
    /// shorter; otherwise nothing is settled, and the result is `None`.
    fn path_by_fewest_steps(
        &mut self,
        query: Query<'_>,
        goals: &[Cell],
        lengths: Lengths,
    ) -> Result<Option<Option<Path>>, Error> {
        let start = query.sources[0].start;
        let in_steps = Query { max: start + (query.max - start) / lengths.straight, ..query };
        self.ran |= 1 << Kernel::Wave as u32;
        let path = self.buffers.wave.path(self.backend, in_steps, goals);
        let Some(Path { cells, distance }) = self.guard(path)? else {
            return Ok((!query.may_overflow()).then_some(None));
        };
        let is_straight = |pair: &[Cell]| pair[0].row == pair[1].row || pair[0].col == pair[1].col;
        let distance = start + (distance - start) * lengths.straight;
        Ok(cells.windows(2).all(is_straight).then_some(Some(Path { cells, distance })))
    }
}
