//! Dijkstra's search with 4 moves on a binary heap, for costs too widely spread for buckets.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridwave_bfs::{Cell, Grid, UNREACHED};

use super::terrain::Terrain;

pub(crate) struct Heap {
    terrain: Terrain<u32>,
    /// A cell's cost until it is reached, and then 0.
    unpaid: Vec<u32>,
    distances: Vec<u32>,
    /// The distance above the index, so that one comparison orders them.
    heap: BinaryHeap<Reverse<u64>>,
}

impl Heap {
    pub(crate) fn new(grid: &Grid) -> Self {
        let terrain = Terrain::new(grid);
        let len = terrain.costs.len();
        Self { terrain, unpaid: vec![0; len], distances: vec![0; len], heap: BinaryHeap::new() }
    }

    /// Every step into a cell costs the same, so the first offer is the best and none goes stale.
    pub(crate) fn distances(&mut self, source: Cell) -> &Self {
        let width = self.terrain.width;
        let source = self.terrain.index(source);
        self.distances.fill(UNREACHED);
        self.unpaid.copy_from_slice(&self.terrain.costs);
        self.unpaid[source] = 0;
        self.heap.push(Reverse(source as u64));
        while let Some(Reverse(entry)) = self.heap.pop() {
            let distance = entry >> 32;
            let here = entry as u32 as usize;
            self.distances[here] = distance as u32;
            for next in [here - width, here - 1, here + 1, here + width] {
                let cost = std::mem::take(&mut self.unpaid[next]);
                if cost != 0 {
                    self.heap.push(Reverse((distance + u64::from(cost)) << 32 | next as u64));
                }
            }
        }
        self
    }

    /// The last distances without their border, to check them.
    pub(crate) fn values(&self) -> Vec<u32> {
        self.terrain.inside(&self.distances)
    }
}
