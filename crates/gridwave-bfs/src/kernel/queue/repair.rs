//! Mends a distance map after an edit, in time for the cells that change.
//!
//! ```text
//!   0 1 2 3      0 # 2 3      0 # . .      0 # 4 5     First forget each cell that has no nearer
//!   1 2 3 4      1 2 3 4      1 2 3 4      1 2 3 4     neighbour left. Then search from the rim.
//! ```

use std::collections::VecDeque;

use gridwave_grid::{Cell, CellSet, Grid, UNREACHED};

use crate::layout::Prepared;
use crate::layout::padded::Node;

#[derive(Clone, Default)]
pub(crate) struct Repair {
    /// The index and the old value of each write, in order.
    pub(crate) log: Vec<(usize, u32)>,
    doubtful: Vec<Node>,
    rim: Vec<Node>,
    offers: Vec<(u32, Node)>,
    queue: VecDeque<(u32, Node)>,
}

impl Repair {
    /// The moves are reversible and cost 1. Gives up after `budget` writes, and tells whether it
    /// came to the end.
    pub(crate) fn run(
        &mut self,
        grid: &Grid,
        sources: &CellSet,
        edited: &[Cell],
        values: &mut [u32],
        budget: usize,
    ) -> bool {
        let (Self { log, doubtful, rim, offers, queue }, shape, padded) =
            (self, grid.shape(), grid.padded());
        log.clear();
        doubtful.clear();
        rim.clear();
        offers.clear();
        queue.clear();
        for &cell in edited {
            // An edit can also make or break a diagonal between two cells beside it.
            let near = grid.moves().as_slice().iter().filter_map(|&step| grid.landing(cell, step));
            rim.extend(near.chain([cell]).map(|cell| padded.node(shape, cell)));
        }
        // What a cell's distance should be, going by its neighbours.
        let due = |node: Node, values: &[u32]| {
            let mut least = UNREACHED;
            if padded.bytes()[node.place()] != 0 {
                padded.for_each_step(grid, node, |near, _, _| {
                    least = least.min(values[near.index()])
                });
            }
            if sources.contains(shape.cell(node.index())) { 0 } else { least.saturating_add(1) }
        };

        doubtful.extend(&*rim);
        while let Some(node) = doubtful.pop() {
            let old = values[node.index()];
            if old < due(node, values) {
                log.push((node.index(), std::mem::replace(&mut values[node.index()], UNREACHED)));
                rim.push(node);
                padded.for_each_step(grid, node, |near, _, _| {
                    doubtful.extend((values[near.index()] == old + 1).then_some(near))
                });
            }
            // Each will be written again.
            if 2 * log.len() > budget {
                return false;
            }
        }

        offers.extend(
            rim.iter()
                .map(|&node| (due(node, values), node))
                .filter(|&(due, node)| due < values[node.index()]),
        );
        offers.sort_unstable_by(|a, b| b.cmp(a));
        // The rim's offers and the queue's are both in order, so the next is the lesser of two.
        while let Some((distance, node)) = offers
            .pop_if(|offer| queue.front().is_none_or(|next| offer.0 <= next.0))
            .or_else(|| queue.pop_front())
        {
            if distance < values[node.index()] {
                log.push((node.index(), std::mem::replace(&mut values[node.index()], distance)));
                padded.for_each_step(grid, node, |near, _, _| {
                    queue.extend(
                        (distance + 1 < values[near.index()]).then_some((distance + 1, near)),
                    )
                });
            }
            if log.len() > budget {
                return false;
            }
        }
        true
    }
}
