//! The search through a few walls. It is the queue over states, for the one rule that is common
//! enough to have a loop of its own: a byte for each cell holds the fewest walls broken to get
//! there, and a cell is queued again only if it is reached with fewer.
//!
//! ```text
//!   S # .      At distance 2 the top right cell is reached with 1 wall broken,
//!   . . .      and at distance 4 again, with none.
//! ```

use gridwave_grid::{Cell, Grid};

use crate::base::Query;
use crate::layout::Prepared;
use crate::layout::padded::Node;

/// The query's grid has no walls; `maze` has.
pub(crate) fn distance(query: Query<'_>, maze: &Grid, most: usize, goal: Cell) -> Option<u32> {
    let (shape, ground, is_floor) =
        (query.grid.shape(), query.grid.padded(), maze.padded().bytes());
    let offsets: [u64; 4] =
        std::array::from_fn(|i| ground.hops().map_or(0, |hops| hops[0][i].offset));
    // Nothing is fewer than the margin's 0.
    let mut fewest: Vec<u8> =
        ground.bytes().iter().map(|&is_inside| is_inside * (most as u8 + 1)).collect();
    let mut level: Vec<(Node, u8)> =
        query.sources.iter().map(|source| (ground.node(shape, source.cell), 0)).collect();
    level.iter().for_each(|(node, _)| fewest[node.place()] = 0);
    let (goal, mut next, mut len) = (ground.node(shape, goal).place(), Vec::new(), level.len());
    for distance in query.sources[0].start..=query.max {
        if usize::from(fewest[goal]) <= most && ground.bytes()[goal] != 0 {
            return Some(distance);
        } else if len == 0 {
            break;
        }
        next.resize(next.len().max(4 * len + 1), Default::default());
        let (queue, fewest, mut end) = (&mut next[..], &mut fewest[..], 0);
        for &(node, broken) in &level[..len] {
            for near in offsets.map(|offset| node.plus(offset)) {
                let (offer, known) = (broken + 1 - is_floor[near.place()], fewest[near.place()]);
                (fewest[near.place()], queue[end]) = (offer.min(known), (near, offer));
                end += usize::from(offer < known);
            }
        }
        // Of a cell's entries in one level, only the best goes on.
        len = 0;
        for i in 0..end {
            let (node, broken) = queue[i];
            queue[len] = (node, broken);
            len += usize::from(broken == fewest[node.place()]);
        }
        std::mem::swap(&mut level, &mut next);
    }
    None
}
