//! The textbook search: a `VecDeque` of cells, bounds checks, and a `bool` and a `u32` a cell.

use std::collections::VecDeque;

use gridwave_bfs::{Cell, Grid, UNREACHED};

pub(crate) struct Textbook {
    rows: usize,
    cols: usize,
    open: Vec<bool>,
    visited: Vec<bool>,
    distances: Vec<u32>,
    fire: Vec<u32>,
    queue: VecDeque<(usize, usize)>,
}

impl Textbook {
    pub(crate) fn new(grid: &Grid) -> Self {
        let shape = grid.shape();
        Self {
            rows: shape.rows(),
            cols: shape.cols(),
            open: shape.cells().map(|cell| grid.is_open(cell)).collect(),
            visited: vec![false; shape.cell_count()],
            distances: vec![UNREACHED; shape.cell_count()],
            fire: vec![UNREACHED; shape.cell_count()],
            queue: VecDeque::new(),
        }
    }

    pub(crate) fn distances(&mut self, sources: &[Cell]) -> &[u32] {
        self.search(sources, |_, _| true, |_, _| false);
        &self.distances
    }

    /// The ticks to step off the edge.
    pub(crate) fn escape(&mut self, walker: Cell, fires: &[Cell]) -> Option<u32> {
        self.distances(fires);
        let fire = std::mem::replace(&mut self.distances, std::mem::take(&mut self.fire));
        let (bottom, right) = (self.rows - 1, self.cols - 1);
        let is_edge = |row, col| row == 0 || col == 0 || row == bottom || col == right;
        let tick = self.search(&[walker], |index, tick| tick < fire[index], is_edge);
        self.fire = fire;
        tick.map(|tick| tick + 1)
    }

    fn search(
        &mut self,
        sources: &[Cell],
        may_enter: impl Fn(usize, u32) -> bool,
        is_goal: impl Fn(usize, usize) -> bool,
    ) -> Option<u32> {
        self.visited.fill(false);
        self.distances.fill(UNREACHED);
        self.queue.clear();
        for &Cell { row, col, .. } in sources {
            let index = row * self.cols + col;
            if may_enter(index, 0) {
                (self.visited[index], self.distances[index]) = (true, 0);
                self.queue.push_back((row, col));
            }
        }
        while let Some((row, col)) = self.queue.pop_front() {
            let distance = self.distances[row * self.cols + col];
            if is_goal(row, col) {
                return Some(distance);
            }
            for (down, right) in [(1, 0), (0, 1), (-1, 0), (0, -1)] {
                let (row, col) = (row.wrapping_add_signed(down), col.wrapping_add_signed(right));
                if row >= self.rows || col >= self.cols {
                    continue;
                }
                let index = row * self.cols + col;
                if self.open[index] && !self.visited[index] && may_enter(index, distance + 1) {
                    (self.visited[index], self.distances[index]) = (true, distance + 1);
                    self.queue.push_back((row, col));
                }
            }
        }
        None
    }
}
