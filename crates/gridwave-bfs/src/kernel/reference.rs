//! The reference: breadth-first search as the textbooks have it, and the definition of every
//! result. Start reading at [`Queue::advance`].
//!
//! The queue is kept a level at a time. All cells at distance `d` are taken out, and their
//! neighbours that nobody has claimed yet are the cells at distance `d + 1`:
//!
//! ```text
//!   0 . #      0 1 #      0 1 #      0 1 #
//!   . . .      1 . .      1 2 .      1 2 3
//! ```
//!
//! A cell is claimed when it is queued, not when it is taken out. Otherwise the `2` above would be
//! queued by both `1`s, and on open ground the copies would double with each level.
//!
//! Whatever is due later than the next level waits in a heap: a source with a start value, or the
//! end of a step with a cost. With costs, that makes this Dijkstra's search.

use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, Error, Grid, UNREACHED};

use crate::base::{Cancellation, Gate, Heap, Output, Query};

#[derive(Default)]
pub(crate) struct Queue {
    /// The cells at `distance`.
    level: Vec<Cell>,
    previous: Vec<Cell>,
    distance: u64,
    /// Cells by the distance at which they are due, then by the order in which they came.
    waiting: Heap<(u64, usize, Cell)>,
    arrivals: usize,
}

impl Queue {
    pub(crate) fn start(&mut self, query: Query<'_>) -> Result<(), Error> {
        self.level.clear();
        self.waiting.clear();
        query
            .sources
            .iter()
            .try_for_each(|source| self.wait(query, source.cell, source.start.into()))
    }

    fn wait(&mut self, query: Query<'_>, cell: Cell, offer: u64) -> Result<(), Error> {
        let offer = u32::try_from(offer).unwrap_or(UNREACHED);
        let due = query.gate.admit(query.grid.shape().index(cell), offer);
        self.arrivals += 1;
        self.waiting.push((due.into(), self.arrivals, cell))
    }

    /// Finds the next level and returns its distance and cells. `claim(cell, distance)` marks a
    /// cell and says whether it is new.
    pub(crate) fn advance(
        &mut self,
        query: Query<'_>,
        mut claim: impl FnMut(Cell, u32) -> bool,
    ) -> Result<Option<(u32, &[Cell])>, Error> {
        let goes_by_levels = query.grid.has_unit_steps() && matches!(query.gate, Gate::Open);
        loop {
            // When the queue has run dry, time skips to whatever is due next.
            let next_due = self.waiting.peek().map_or(u64::MAX, |entry| entry.0);
            self.distance = if self.level.is_empty() { next_due } else { self.distance + 1 };
            if self.distance > query.max.into() {
                return Ok(None);
            }
            let distance = self.distance as u32;
            std::mem::swap(&mut self.level, &mut self.previous);
            self.level.clear();

            for &cell in self.previous.iter().filter(|_| goes_by_levels) {
                for step in query.steps(cell) {
                    if claim(step.cell, distance) {
                        memory::push(&mut self.level, step.cell)?;
                    }
                }
            }
            while let Some((due, _, cell)) = self.waiting.peek()
                && due == self.distance
            {
                self.waiting.pop();
                if claim(cell, distance) {
                    memory::push(&mut self.level, cell)?;
                    for step in query.steps(cell).filter(|_| !goes_by_levels) {
                        self.wait(query, step.cell, due + step.cost)?;
                    }
                }
            }
            if !self.level.is_empty() {
                return Ok(Some((distance, &self.level)));
            }
        }
    }

    /// Writes distances up to the first level that holds a goal, and returns the first goal of
    /// that level in row-major order.
    pub(crate) fn search(
        &mut self,
        query: Query<'_>,
        output: &mut Output<'_>,
    ) -> Result<Option<Cell>, Error> {
        let shape = query.grid.shape();
        output.clear();
        let mut claim = |cell, distance| {
            let is_new = output.values[shape.index(cell)] == UNREACHED;
            if is_new {
                output.set(shape.index(cell), distance);
            }
            is_new
        };
        let mut cancellation = Cancellation::default();
        self.start(query)?;
        while let Some((_, cells)) = self.advance(query, &mut claim)? {
            if let Some(goal) =
                cells.iter().copied().filter(|&cell| query.goals.contains(cell)).min()
            {
                return Ok(Some(goal));
            }
            cancellation.check(cells.len())?;
        }
        Ok(None)
    }

    /// Offers `claim` every cell that can be reached from `seeds`.
    pub(crate) fn flood(
        &mut self,
        grid: &Grid,
        seeds: impl IntoIterator<Item = Cell>,
        mut claim: impl FnMut(Cell) -> bool,
    ) -> Result<(), Error> {
        let mut cancellation = Cancellation::default();
        self.level.clear();
        memory::extend(&mut self.level, seeds.into_iter().filter(|&cell| claim(cell)))?;
        while !self.level.is_empty() {
            cancellation.check(self.level.len())?;
            std::mem::swap(&mut self.level, &mut self.previous);
            self.level.clear();
            for &cell in &self.previous {
                let near = grid.steps_from(cell).map(|step| step.cell);
                memory::extend(&mut self.level, near.filter(|&next| claim(next)))?;
            }
        }
        Ok(())
    }

    /// Floods from each open cell that has no label yet.
    pub(crate) fn regions(&mut self, grid: &Grid, labels: &mut Vec<u32>) -> Result<usize, Error> {
        let shape = grid.shape();
        labels.clear();
        memory::resize(labels, shape.cell_count(), 0)?;
        let mut count = 0;
        for seed in grid.open_cells() {
            if labels[shape.index(seed)] == 0 {
                count += 1;
                self.flood(grid, [seed], |cell| {
                    std::mem::replace(&mut labels[shape.index(cell)], count) == 0
                })?;
            }
        }
        Ok(count as usize)
    }
}
