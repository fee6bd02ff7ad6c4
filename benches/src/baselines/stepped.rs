//! The tuned queue with 4 moves, for a grid with missing steps, portals or joined edges. A byte for
//! each cell has a bit for each legal move, and one more that sends it to a list of other steps.
//! Only a grid with missing steps pays for the first four.

#![allow(unsafe_code)]

use gridwave_bfs::{Cell, Grid, Shape, UNREACHED};

use super::tuned::Form;

const HAS_LINKS: u8 = 1 << 4;

pub(crate) struct Stepped {
    shape: Shape,
    has_masks: bool,
    has_links: bool,
    ways: Vec<u8>,
    /// Where each cell's links start in `links`.
    first_links: Vec<u32>,
    links: Vec<u32>,
    open: Vec<u8>,
    free: Vec<u8>,
    queue: Vec<u32>,
    distances: Vec<u32>,
}

fn index(shape: Shape, cell: Cell) -> usize {
    (cell.row + 1) * (shape.cols() + 1) + cell.col + 1
}

impl Stepped {
    pub(crate) fn new(grid: &Grid) -> Self {
        let shape = grid.shape();
        let width = shape.cols() + 1;
        let len = (shape.rows() + 2) * width + 2;
        let mut open = vec![0; len];
        let mut ways = vec![0; len];
        let mut first_links = Vec::new();
        let mut links = Vec::new();
        for cell in grid.open_cells() {
            let here = index(shape, cell);
            open[here] = 1;
            first_links.resize(here + 1, links.len() as u32);
            for next in grid.neighbours(cell).map(|next| index(shape, next)) {
                let beside = [here + width, here + 1, here - width, here - 1];
                match beside.iter().position(|&near| near == next) {
                    Some(number) => ways[here] |= 1 << number,
                    None => {
                        ways[here] |= HAS_LINKS;
                        links.push(next as u32);
                    }
                }
            }
        }
        first_links.resize(len + 1, links.len() as u32);
        Self {
            shape,
            has_masks: grid.features().has_step_masks,
            has_links: !links.is_empty(),
            ways,
            first_links,
            links,
            free: open.clone(),
            open,
            queue: vec![0; len],
            distances: vec![UNREACHED; len],
        }
    }

    pub(crate) fn distances(&mut self, form: Form, source: Cell) -> &Self {
        match form {
            Form::Branching => self.in_form::<false>(source),
            Form::Branchless => self.in_form::<true>(source),
        }
        self
    }

    /// The last distances without their border, to check them.
    pub(crate) fn values(&self) -> Vec<u32> {
        self.shape.cells().map(|cell| self.distances[index(self.shape, cell)]).collect()
    }

    fn in_form<const BRANCHLESS: bool>(&mut self, source: Cell) {
        match (self.has_masks, self.has_links) {
            (false, false) => self.spread::<BRANCHLESS, false, false>(source),
            (false, true) => self.spread::<BRANCHLESS, false, true>(source),
            (true, false) => self.spread::<BRANCHLESS, true, false>(source),
            (true, true) => self.spread::<BRANCHLESS, true, true>(source),
        }
    }

    fn spread<const BRANCHLESS: bool, const MASKS: bool, const LINKS: bool>(
        &mut self,
        source: Cell,
    ) {
        self.free.copy_from_slice(&self.open);
        self.distances.fill(UNREACHED);
        let width = self.shape.cols() + 1;
        let free = &mut self.free[..];
        let queue = &mut self.queue[..];
        let distances = &mut self.distances[..];
        let all_ways = &self.ways[..];
        queue[0] = index(self.shape, source) as u32;
        free[queue[0] as usize] = 0;
        let mut level = 0..1;
        let mut distance = 0;
        while !level.is_empty() {
            let mut tail = level.end;
            for head in level.clone() {
                // SAFETY: each open cell is queued once, and the border keeps its neighbours inside.
                unsafe {
                    let here = *queue.get_unchecked(head) as usize;
                    *distances.get_unchecked_mut(here) = distance;
                    let mut offer = |next: usize, is_allowed: u8| {
                        let is_free = *free.get_unchecked(next);
                        let is_new = if MASKS { is_free & is_allowed } else { is_free };
                        if BRANCHLESS || is_new != 0 {
                            *queue.get_unchecked_mut(tail) = next as u32;
                            *free.get_unchecked_mut(next) =
                                if BRANCHLESS && MASKS { is_free ^ is_new } else { 0 };
                            tail += if BRANCHLESS { usize::from(is_new) } else { 1 };
                        }
                    };
                    let ways = *all_ways.get_unchecked(here);
                    offer(here + width, ways);
                    offer(here + 1, ways >> 1);
                    offer(here - width, ways >> 2);
                    offer(here - 1, ways >> 3);
                    if LINKS && ways & HAS_LINKS != 0 {
                        for link in self.first_links[here]..self.first_links[here + 1] {
                            offer(self.links[link as usize] as usize, 1);
                        }
                    }
                }
            }
            level = level.end..tail;
            distance += 1;
        }
    }
}
