//! A* on a binary heap, for octile moves that cut no corner. It clears only the cells that it
//! touched, and gives the distance but no route.

#![allow(unsafe_code)]

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

use gridwave_bfs::{Cell, Grid, UNREACHED};

use super::terrain::{DIAGONAL, LENGTHS, STRAIGHT, Terrain};

pub(crate) struct AStar {
    terrain: Terrain<u8>,
    legal_steps: Vec<u8>,
    distances: Vec<u32>,
    touched: Vec<u32>,
    heap: BinaryHeap<Entry>,
}

struct Entry {
    /// The estimate above the distance's complement, so that a tie goes to the deeper cell.
    key: Reverse<u64>,
    index: u32,
}

impl AStar {
    pub(crate) fn new(grid: &Grid) -> Self {
        let terrain = Terrain::new(grid);
        Self {
            legal_steps: terrain.legal_steps(),
            distances: vec![UNREACHED; terrain.costs.len()],
            terrain,
            touched: Vec::new(),
            heap: BinaryHeap::new(),
        }
    }

    /// How often the last search improved a cell.
    pub(crate) fn visits(&self) -> usize {
        self.touched.len()
    }

    pub(crate) fn distance(&mut self, source: Cell, goal: Cell) -> Option<u32> {
        let Self { terrain, legal_steps, distances, touched, heap } = self;
        let distances = &mut distances[..];
        touched.drain(..).for_each(|index| distances[index as usize] = UNREACHED);
        heap.clear();

        let steps = terrain.steps();
        let width = terrain.width as u32;
        let source = terrain.index(source);
        let goal = terrain.index(goal) as u32;
        let entry = |index: u32, distance: u32| {
            let rows = (index / width).abs_diff(goal / width);
            let cols = (index % width).abs_diff(goal % width);
            let rest = rows.max(cols) * STRAIGHT + rows.min(cols) * (DIAGONAL - STRAIGHT);
            Entry { key: Reverse(u64::from(distance + rest) << 32 | u64::from(!distance)), index }
        };
        distances[source] = 0;
        touched.push(source as u32);
        heap.push(entry(source as u32, 0));
        while let Some(Entry { key: Reverse(key), index }) = heap.pop() {
            let distance = !(key as u32);
            if index == goal {
                return Some(distance);
            }
            let here = index as usize;
            if distance > distances[here] {
                continue;
            }
            let mut legal = legal_steps[here];
            while legal != 0 {
                let step = legal.trailing_zeros() as usize;
                legal &= legal - 1;
                let next = here.wrapping_add_signed(steps[step]);
                // SAFETY: a legal step ends on a cell of the grid.
                let cost = unsafe { *terrain.costs.get_unchecked(next) };
                // SAFETY: likewise.
                let best = unsafe { distances.get_unchecked_mut(next) };
                let offer = distance + u32::from(cost) * LENGTHS[step];
                if offer < *best {
                    *best = offer;
                    touched.push(next as u32);
                    heap.push(entry(next as u32, offer));
                }
            }
        }
        None
    }
}

impl Ord for Entry {
    fn cmp(&self, other: &Self) -> Ordering {
        self.key.cmp(&other.key)
    }
}

impl PartialOrd for Entry {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Eq for Entry {}
