//! Dijkstra's search with a binary heap, on flat arrays with a border.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridwave_bfs::{Cell, Grid, Shape, UNREACHED};

pub(crate) struct Dijkstra {
    shape: Shape,
    /// 0 for a wall.
    costs: Vec<u32>,
    distances: Vec<u32>,
    /// The distance above the index, so that one comparison orders them.
    heap: BinaryHeap<Reverse<u64>>,
}

fn index(shape: Shape, cell: Cell) -> usize {
    (cell.row + 1) * (shape.cols() + 1) + cell.col
}

impl Dijkstra {
    pub(crate) fn new(grid: &Grid) -> Self {
        let shape = grid.shape();
        let mut costs = vec![0; (shape.rows() + 2) * (shape.cols() + 1)];
        for cell in grid.open_cells() {
            costs[index(shape, cell)] = grid.cost(cell).unwrap_or(0);
        }
        Self { shape, distances: costs.clone(), costs, heap: BinaryHeap::new() }
    }

    pub(crate) fn distances(&mut self, source: Cell) -> &Self {
        let (width, source) = (self.shape.cols() + 1, index(self.shape, source));
        self.distances.fill(UNREACHED);
        self.distances[source] = 0;
        self.heap.push(Reverse(source as u64));
        while let Some(Reverse(entry)) = self.heap.pop() {
            let (distance, here) = ((entry >> 32) as u32, entry as u32 as usize);
            if distance > self.distances[here] {
                continue;
            }
            for next in [here + width, here + 1, here - width, here - 1] {
                let offer = distance + self.costs[next];
                if offer > distance && offer < self.distances[next] {
                    self.distances[next] = offer;
                    self.heap.push(Reverse(u64::from(offer) << 32 | next as u64));
                }
            }
        }
        self
    }

    pub(crate) fn values(&self) -> Vec<u32> {
        self.shape.cells().map(|cell| self.distances[index(self.shape, cell)]).collect()
    }
}
