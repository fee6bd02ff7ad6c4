//! Tells, from the jump points found so far, whether another kernel suits the map better.
//! It counts nodes and not time, so every processor gives the same path.

use gridwave_grid::Shape;

use super::open_list::Node;

/// The number of nodes at the first check. With fewer, starting again would not pay.
const FIRST_CHECK: usize = 384;
/// A fallback sets up the whole map, so the first check comes one node later for this many cells.
const CELLS_PER_NODE: usize = 1 << 13;
/// The side of the squares in which nodes are counted.
const SQUARE: usize = 16;
/// This many nodes in a square take as long as sweeping it.
const CROWD: usize = 24;
/// The number of bits into which the squares are hashed.
const SQUARES: usize = 1 << 13;

pub(super) struct Monitor {
    /// The number of nodes at which the next check is due.
    due: usize,
    pub(super) has_diagonals: bool,
}

impl Monitor {
    pub(super) fn new(may_give_up: bool, shape: Shape, seeds: usize) -> Self {
        let due = seeds + FIRST_CHECK + shape.cell_count() / CELLS_PER_NODE;
        Self { due: if may_give_up { due } else { usize::MAX }, has_diagonals: false }
    }

    #[inline(always)]
    pub(super) fn gives_up(&mut self, nodes: &[Node]) -> bool {
        nodes.len() >= self.due && self.would_sweep_win(nodes)
    }

    /// Jumps are short among many ends of walls. They are short in passages too narrow for a
    /// diagonal step too, but there a sweep is slower still.
    #[cold]
    fn would_sweep_win(&mut self, nodes: &[Node]) -> bool {
        self.due = nodes.len().saturating_mul(3);
        self.has_diagonals && is_crowded(nodes)
    }
}

fn is_crowded(nodes: &[Node]) -> bool {
    let max = (nodes.len() / CROWD).min(SQUARES / 2);
    let mut seen = [0_u64; SQUARES / 64];
    let mut squares = 0;
    // The newest nodes are the most scattered, so an open map is recognised after a few.
    nodes.iter().rev().all(|node| {
        // Squares that share a bit lie far apart.
        let square = (node.point.row() / SQUARE * 91 + node.point.col() / SQUARE) % SQUARES;
        squares += (!seen[square / 64] >> (square % 64) & 1) as usize;
        seen[square / 64] |= 1 << (square % 64);
        squares <= max
    })
}
