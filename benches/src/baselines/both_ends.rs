//! One path with 4 moves, by a tuned queue from each end. The end with the smaller level goes next.

#![allow(unsafe_code)]

use std::ops::Range;

use gridwave_bfs::{Cell, Grid};

use super::tuned::{FOUR, Form, Tuned, advance};

pub(crate) struct BothEnds {
    width: usize,
    open: Vec<u8>,
    ends: [End; 2],
}

/// The search from one end.
struct End {
    free: Vec<u8>,
    queue: Vec<u32>,
    /// Only those of visited cells are read, so they need no clearing.
    distances: Vec<u32>,
    level: Range<usize>,
    distance: u32,
}

impl BothEnds {
    pub(crate) fn new(grid: &Grid) -> Self {
        let open = Tuned::new(grid).into_open();
        let end = |_| End {
            free: open.clone(),
            queue: vec![0; open.len()],
            distances: vec![0; open.len()],
            level: 0..0,
            distance: 0,
        };
        Self { width: grid.shape().cols() + 1, ends: [0, 1].map(end), open }
    }

    /// The cells of a shortest path between two open cells.
    pub(crate) fn path(&mut self, form: Form, ends: [Cell; 2]) -> Option<Vec<u32>> {
        for (end, cell) in self.ends.iter_mut().zip(ends) {
            end.start(&self.open, (cell.row + 1) * self.width + cell.col + 1);
        }
        let middle = match form {
            Form::Branching => self.meet::<false>(),
            Form::Branchless => self.meet::<true>(),
        }?;
        let [first, last] = &self.ends;
        let mut cells = Vec::with_capacity((first.distance + last.distance) as usize + 1);
        first.descend(middle, &self.open, self.width, &mut cells);
        cells.reverse();
        cells.push(middle as u32);
        last.descend(middle, &self.open, self.width, &mut cells);
        Some(cells)
    }

    /// The cells of a path, to check them.
    pub(crate) fn cells(&self, path: &[u32]) -> Vec<Cell> {
        let cell = |index: usize| Cell::new(index / self.width - 1, index % self.width - 1);
        path.iter().map(|&index| cell(index as usize)).collect()
    }

    /// A cell of a shortest path that both ends have reached.
    fn meet<const BRANCHLESS: bool>(&mut self) -> Option<usize> {
        let [own, other] = &mut self.ends;
        let (mut own, mut other) = (own, other);
        loop {
            if other.level.len() < own.level.len() {
                (own, other) = (other, own);
            }
            let End { free, queue, distances, level, distance } = own;
            let (visited, now, mut is_apart) = (level.clone(), *distance, 1);
            let (layout, distances) = ((&self.open[..], self.width, 0), &mut distances[..]);
            let others = &other.free[..];
            *level = advance::<BRANCHLESS, FOUR>(free, queue, layout, level.clone(), |index| {
                // SAFETY: the queue holds only cells of the grid.
                unsafe {
                    *distances.get_unchecked_mut(index) = now;
                    is_apart &= *others.get_unchecked(index);
                }
            });
            *distance += 1;
            if is_apart == 0 {
                own.write_level();
                other.write_level();
                let cells = own.queue[visited].iter().map(|&index| index as usize);
                let shared = cells.filter(|&index| other.free[index] == 0);
                return shared.min_by_key(|&index| other.distances[index]);
            } else if own.level.is_empty() {
                return None;
            }
        }
    }
}

impl End {
    fn start(&mut self, open: &[u8], index: usize) {
        // After a short search, undoing its marks is quicker than copying them all.
        if self.level.end < open.len() / 32 {
            self.queue[..self.level.end].iter().for_each(|&index| self.free[index as usize] = 1);
        } else {
            self.free.copy_from_slice(open);
        }
        assert_eq!(std::mem::take(&mut self.free[index]), 1, "an end is an open cell");
        (self.queue[0], self.level, self.distance) = (index as u32, 0..1, 0);
    }

    /// Writes the distances of the cells that are queued but not yet visited.
    fn write_level(&mut self) {
        let level = &self.queue[self.level.clone()];
        level.iter().for_each(|&index| self.distances[index as usize] = self.distance);
    }

    /// Appends the cells after `here` on the way back to this end.
    fn descend(&self, mut here: usize, open: &[u8], width: usize, cells: &mut Vec<u32>) {
        for before in (0..self.distances[here]).rev() {
            let is_before =
                |&next: &usize| self.distances[next] == before && open[next] > self.free[next];
            let sides = [here + width, here + 1, here - width, here - 1];
            here = sides.into_iter().find(is_before).expect("a neighbour queued this cell");
            cells.push(here as u32);
        }
    }
}
