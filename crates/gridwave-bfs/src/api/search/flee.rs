use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, DistanceMap, Error, Grid};

use crate::base::{Output, Query, Source};
use crate::engine::Overlay;
use crate::kernel::derive::score::Score;
use crate::kernel::graph::Graph;
use crate::{Flow, Scratch, Search};

impl Search {
    /// The flow that leads away from the sources, and past dead ends.
    ///
    /// Every cell that the sources reach is a place to hide, and each 5 steps farther from them
    /// are worth walking 6 for. So the flow gives up a near corner for a far hall, even if the way
    /// there first leads closer. A [`max`](Self::max) is how far the threat counts: there is no
    /// flow beyond it. No step enters a source or a [`blocked`](Self::blocked) cell, though the
    /// threat is taken to pass those.
    ///
    /// ```
    /// use gridwave_bfs::{Grid, Search};
    ///
    /// let flee = Search::new((0, 1)).flee(&Grid::open((1, 5))?)?;
    /// assert_eq!(flee.walk((0, 2)).last().unwrap(), (0, 4));
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn flee(&self, grid: &Grid) -> Result<Flow, Error> {
        let mut flow = Flow::default();
        self.flee_into(grid, &mut Scratch::new(), &mut flow)?;
        Ok(flow)
    }

    /// [`flee`](Self::flee) into a flow that is used again. A failure leaves it empty.
    pub fn flee_into(
        &self,
        grid: &Grid,
        scratch: &mut Scratch,
        flow: &mut Flow,
    ) -> Result<(), Error> {
        let mut new = std::mem::take(flow);
        let Scratch { engine, overlay, sources: refuges, .. } = scratch;
        // The scores stand where the flow's distances will.
        let scores = &mut new.distances;
        let threat = Query::new(grid, &self.sources, grid.require_limit(self.max)?)?;
        engine.search(threat, Output::of(scores, grid)?)?;
        threat.check_overflow(scores.as_slice())?;
        engine.backend.run(Score(scores.values_mut()))?;

        let mut closed = Overlay::places_over(grid, self.blocked.iter().copied())?;
        memory::extend(&mut closed, self.sources.iter().map(|source| source.cell))?;
        let is_in_range = |cell: &&Cell| {
            grid.is_open(*cell) && (self.max.is_none() || scores.get(*cell).is_some())
        };
        let occupied = memory::collect(
            closed.iter().filter(is_in_range).map(|&cell| (cell, scores.get(cell))),
        )?;
        if self.max.is_some() {
            fence(grid, scores, &mut closed)?;
        }
        let floor = overlay.close(grid, closed, &[])?;

        // A cell with a step to a better place to hide need not be searched from.
        let graph = Graph::new(Query::new(floor, &[], None)?);
        let ends = engine.ends(graph, scores.as_slice(), &mut new.next)?;
        let source = |&index: &u32| Source {
            cell: grid.shape().cell(index as usize),
            start: scores.as_slice()[index as usize],
        };
        refuges.clear();
        memory::extend(
            refuges,
            ends.iter().map(source).filter(|source| floor.is_open(source.cell)),
        )?;

        let query = Query::new(floor, refuges, None)?;
        new.follow(query, engine)?;
        new.step_off(query, occupied.into_iter())?;
        *flow = new;
        Ok(())
    }
}

/// Adds the open cells just beyond those with a score.
fn fence(grid: &Grid, scores: &DistanceMap, closed: &mut Vec<Cell>) -> Result<(), Error> {
    for (cell, _) in scores.reached() {
        let near = grid.steps_into(cell).chain(grid.steps_from(cell)).map(|step| step.cell);
        memory::extend(closed, near.filter(|&near| scores.get(near).is_none()))?;
    }
    Ok(())
}
