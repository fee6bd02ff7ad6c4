//! The bucket queue: Dijkstra's search without the heap, for costs and mixed start values.
//!
//! Cells wait in a ring of buckets, by distance. A bucket is no wider than the cheapest step, so no
//! cell in it can shorten another's way, and they may come out in any order.
//!
//! ```text
//!   steps cost 2 or 3      distances   0-1   2-3   4-5   6-7
//!                          buckets     [ ]  [a b]  [c]   [ ]     a's and b's steps land in 4-6
//! ```
//!
//! With costs of 0 and 1 this is the usual deque. What lies beyond the ring waits in a heap, so
//! huge costs take no huge memory.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::select_unpredictable;

use gridwave_grid::{Cell, UNREACHED};

use crate::base::{Canvas, Query};
use crate::layout::Prepared;
use crate::layout::padded::Node;

const MOST_BUCKETS: u64 = 512;

#[derive(Default)]
pub(crate) struct Buckets {
    ring: Vec<Vec<(Node, u32)>>,
    /// The cells that a bucket brought nearer: each with its new distance and its old one.
    nearer: Vec<(Node, u32, u32)>,
    far: BinaryHeap<Reverse<(u32, Node)>>,
}

impl Buckets {
    /// As the plain queue's `search`. When it stops at a goal, cells beyond that may be left with
    /// too large a distance.
    pub(crate) fn search(
        &mut self,
        query: Query<'_>,
        canvas: &mut Canvas<'_>,
        may_enter: impl Fn(Cell, u32) -> bool,
        is_goal: impl Fn(Cell) -> bool,
    ) -> Option<(Cell, u32)> {
        let (grid, shape, padded, costs) =
            (query.grid, query.grid.shape(), query.grid.padded(), query.grid.entry_costs());
        let (cheapest, dearest) = grid.step_cost_bounds();
        let shift = cheapest.clamp(1, u32::MAX.into()).ilog2();
        let mask = ((dearest >> shift) + 2).min(MOST_BUCKETS).next_power_of_two() as u32 - 1;
        let Self { ring, nearer, far } = self;
        ring.iter_mut().for_each(Vec::clear);
        ring.resize_with(ring.len().max(mask as usize + 1), Vec::new);
        far.clear();

        for source in query.sources {
            let node = padded.node(shape, source.cell);
            if source.start < canvas.values[node.index()]
                && source.start <= query.max
                && may_enter(source.cell, source.start)
            {
                canvas.set(node.index(), source.start);
                far.push(Reverse((source.start, node)));
            }
        }

        let (mut bucket, mut found) = (far.peek()?.0.0 >> shift, None::<(u32, Cell)>);
        loop {
            let slot = (bucket & mask) as usize;
            while let Some(&Reverse((distance, node))) = far.peek()
                && distance >> shift == bucket
            {
                far.pop();
                ring[slot].push((node, distance));
            }
            // Steps that cost nothing fill the bucket again.
            while !ring[slot].is_empty() {
                let (values, mut count) = (&mut *canvas.values, 0);
                let room = ring[slot].len() * grid.moves().as_slice().len() + 1;
                nearer.resize(nearer.len().max(room), Default::default());
                // Whether a step helps is a coin toss, so this loop has no branch on it. A cell
                // that was queued twice offers nothing new the second time.
                for &(node, distance) in &ring[slot] {
                    let cell = shape.cell(node.index());
                    if is_goal(cell) && found.is_none_or(|best| (distance, cell) < best) {
                        found = Some((distance, cell));
                    }
                    padded.for_each_move(grid, node, |next, _, cost, _| {
                        let entered = if query.is_backward { node } else { next };
                        let entry = costs.map_or(1, |costs| costs[entered.index()]);
                        let offer = u64::from(distance) + u64::from(cost) * u64::from(entry);
                        let known = values[next.index()];
                        let helps = (offer < known.min(query.max + 1).into())
                            & may_enter(shape.cell(next.index()), offer as u32);
                        values[next.index()] = select_unpredictable(helps, offer as u32, known);
                        nearer[count] = (next, offer as u32, known);
                        count += usize::from(helps);
                    });
                }
                ring[slot].clear();
                for &(node, distance, old) in &nearer[..count] {
                    if !canvas.is_all_touched() && old == UNREACHED {
                        canvas.touch(node.index()..node.index() + 1);
                    }
                    if (distance >> shift) - bucket <= mask {
                        ring[(distance >> shift & mask) as usize].push((node, distance));
                    } else {
                        far.push(Reverse((distance, node)));
                    }
                }
            }
            if let Some((distance, cell)) = found {
                return Some((cell, distance));
            }
            let near =
                (1..=mask).find(|ahead| !ring[(slot + *ahead as usize) & mask as usize].is_empty());
            let later = far.peek().map(|entry| entry.0.0 >> shift);
            bucket = near.map(|ahead| bucket + ahead).into_iter().chain(later).min()?;
        }
    }
}
