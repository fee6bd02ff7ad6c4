//! The plain queue: breadth-first search as the textbooks have it, and the definition of every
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

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use gridwave_grid::{Cell, Grid, UNREACHED};

use super::{Canvas, Query};
use crate::{Bounds, Regions};

#[derive(Default)]
pub(crate) struct Queue {
    /// The cells at `distance`.
    level: Vec<Cell>,
    previous: Vec<Cell>,
    distance: u64,
    /// Cells by the distance at which they are due, then by the order in which they came.
    waiting: BinaryHeap<Reverse<(u64, usize, Cell)>>,
    arrivals: usize,
    flooded: VecDeque<Cell>,
}

impl Queue {
    pub(crate) fn start(&mut self, query: Query<'_>) {
        self.level.clear();
        self.waiting.clear();
        for source in query.sources {
            self.wait(source.cell, source.start.into());
        }
    }

    fn wait(&mut self, cell: Cell, distance: u64) {
        self.arrivals += 1;
        self.waiting.push(Reverse((distance, self.arrivals, cell)));
    }

    /// Finds the next level and returns its distance and cells. `claim(cell, distance)` marks a
    /// cell and says whether it may be entered: at least, that it was not marked before.
    pub(crate) fn advance(
        &mut self,
        query: Query<'_>,
        mut claim: impl FnMut(Cell, u32) -> bool,
    ) -> Option<(u32, &[Cell])> {
        let has_unit_steps = query.grid.has_unit_steps();
        loop {
            // When the queue has run dry, time skips to whatever is due next.
            self.distance =
                if self.level.is_empty() { self.waiting.peek()?.0.0 } else { self.distance + 1 };
            let distance = u32::try_from(self.distance).ok().filter(|&d| d <= query.max)?;
            std::mem::swap(&mut self.level, &mut self.previous);
            self.level.clear();

            for &cell in self.previous.iter().filter(|_| has_unit_steps) {
                for step in query.steps(cell) {
                    if claim(step.cell, distance) {
                        self.level.push(step.cell);
                    }
                }
            }
            while let Some(&Reverse((due, _, cell))) = self.waiting.peek()
                && due == self.distance
            {
                self.waiting.pop();
                if claim(cell, distance) {
                    self.level.push(cell);
                    for step in query.steps(cell).filter(|_| !has_unit_steps) {
                        self.wait(step.cell, due + step.cost);
                    }
                }
            }
            if !self.level.is_empty() {
                return Some((distance, &self.level));
            }
        }
    }

    /// Writes distances up to the first level that holds a goal, and returns the first goal of
    /// that level in row-major order.
    pub(crate) fn search(
        &mut self,
        query: Query<'_>,
        mut canvas: Canvas<'_>,
        may_enter: impl Fn(Cell, u32) -> bool,
        is_goal: impl Fn(Cell) -> bool,
    ) -> Option<(Cell, u32)> {
        let shape = query.grid.shape();
        let mut claim = |cell, distance| {
            let is_new = canvas.values[shape.index(cell)] == UNREACHED && may_enter(cell, distance);
            if is_new {
                canvas.set(shape.index(cell), distance);
            }
            is_new
        };
        self.start(query);
        while let Some((distance, cells)) = self.advance(query, &mut claim) {
            if let Some(goal) = cells.iter().copied().filter(|&cell| is_goal(cell)).min() {
                return Some((goal, distance));
            }
        }
        None
    }

    /// Offers `claim` every cell that can be reached from `seeds`.
    pub(crate) fn flood(
        &mut self,
        grid: &Grid,
        seeds: impl IntoIterator<Item = Cell>,
        mut claim: impl FnMut(Cell) -> bool,
    ) {
        self.flooded.extend(seeds.into_iter().filter(|&cell| claim(cell)));
        while let Some(cell) = self.flooded.pop_front() {
            self.flooded
                .extend(grid.steps_from(cell).map(|step| step.cell).filter(|&next| claim(next)));
        }
    }

    /// Floods from each open cell that has no label yet.
    pub(crate) fn regions(&mut self, grid: &Grid, regions: &mut Regions) {
        let Regions { shape, labels, areas, boxes } = regions;
        labels.clear();
        labels.resize(shape.cell_count(), 0);
        for seed in grid.open_cells() {
            if labels[shape.index(seed)] != 0 {
                continue;
            }
            let (label, mut area, mut bounds) =
                (areas.len() as u32 + 1, 0, Bounds { min: seed, max: seed });
            self.flood(grid, [seed], |cell| {
                let is_new = std::mem::replace(&mut labels[shape.index(cell)], label) == 0;
                area += usize::from(is_new);
                bounds.include(cell);
                is_new
            });
            areas.push(area);
            boxes.push(bounds);
        }
    }
}
