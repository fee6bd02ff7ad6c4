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

use gridwave_grid::{Cell, Grid, UNREACHED};

use super::{Canvas, FARTHEST, Query, Source};
use crate::{Bounds, Regions};

#[derive(Default)]
pub(crate) struct Queue {
    /// The cells at `distance`.
    level: Vec<Cell>,
    previous: Vec<Cell>,
    distance: u32,
    max: u32,
    /// Sources that have not started yet, the earliest last.
    waiting: Vec<(usize, Source)>,
}

impl Queue {
    pub(crate) fn start(&mut self, query: Query<'_>) {
        self.start_from(query.sources.iter().copied(), query.max);
    }

    fn start_from(&mut self, sources: impl Iterator<Item = Source>, max: u32) {
        self.max = max;
        self.level.clear();
        self.waiting.clear();
        self.waiting.extend(sources.enumerate());
        self.waiting
            .sort_unstable_by_key(|&(listed, source)| std::cmp::Reverse((source.start, listed)));
    }

    /// Finds the next level and returns its distance and cells. `claim(cell, distance)` marks a
    /// cell and says whether it may be entered: at least, that it was not marked before.
    #[inline]
    pub(crate) fn advance(
        &mut self,
        grid: &Grid,
        mut claim: impl FnMut(Cell, u32) -> bool,
    ) -> Option<(u32, &[Cell])> {
        loop {
            // When the queue has run dry, time skips to the next source.
            let distance = if self.level.is_empty() {
                self.waiting.last()?.1.start
            } else {
                self.distance + 1
            };
            if distance > self.max {
                return None;
            }
            self.distance = distance;
            std::mem::swap(&mut self.level, &mut self.previous);
            self.level.clear();

            for &cell in &self.previous {
                for step in grid.steps_from(cell) {
                    if claim(step.cell, distance) {
                        self.level.push(step.cell);
                    }
                }
            }
            while let Some((_, source)) =
                self.waiting.pop_if(|(_, source)| source.start == distance)
            {
                if claim(source.cell, distance) {
                    self.level.push(source.cell);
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
        mut is_goal: impl FnMut(Cell) -> bool,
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
        while let Some((distance, cells)) = self.advance(query.grid, &mut claim) {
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
        self.start_from(seeds.into_iter().map(|cell| Source { cell, start: 0 }), FARTHEST);
        while self.advance(grid, |cell, _| claim(cell)).is_some() {}
    }

    /// Floods from each open cell that has no label yet.
    pub(crate) fn regions(&mut self, grid: &Grid, regions: &mut Regions) {
        let Regions { shape, labels, areas, boxes } = regions;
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
