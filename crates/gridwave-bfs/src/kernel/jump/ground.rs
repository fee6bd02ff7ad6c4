//! Tells, from the jump points found so far, whether another kernel suits the ground better.
//! It counts only what is the same on every processor, so the path is too.

use gridwave_grid::Shape;

use super::agenda::Node;

/// Ground on which jumps are short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ground {
    /// Passages so narrow that no diagonal step has been possible.
    Corridors,
    /// So many ends of walls that it is quicker to sweep every cell.
    Clutter,
}

/// The ground for which another kernel stands ready.
#[derive(Clone, Copy, Default)]
pub(crate) struct Rivals {
    pub(crate) corridors: bool,
    pub(crate) clutter: bool,
}

/// The nodes at the first look. With fewer, starting again would not pay.
const FIRST_LOOK: usize = 384;
/// A rival needs memory for the whole map, so the first look waits one node for so many cells.
const CELLS_PER_NODE: usize = 1 << 13;
/// The side of the squares in which nodes are counted.
const SQUARE: usize = 16;
/// The nodes in a square that take as long as sweeping it.
const CROWD: usize = 24;
/// The squares that can be told apart.
const SQUARES: usize = 1 << 13;

pub(super) struct Watch {
    rivals: Rivals,
    /// The number of nodes at which to look next.
    due: usize,
    pub(super) has_diagonals: bool,
}

impl Watch {
    pub(super) fn new(rivals: Rivals, shape: Shape, seeds: usize) -> Self {
        let due = seeds + FIRST_LOOK + shape.cell_count() / CELLS_PER_NODE;
        Self { rivals, due, has_diagonals: false }
    }

    #[inline(always)]
    pub(super) fn assess(&mut self, nodes: &[Node]) -> Option<Ground> {
        if nodes.len() < self.due { None } else { self.look(nodes) }
    }

    #[cold]
    fn look(&mut self, nodes: &[Node]) -> Option<Ground> {
        self.due = nodes.len().saturating_mul(3);
        if self.has_diagonals {
            (self.rivals.clutter && is_crowded(nodes)).then_some(Ground::Clutter)
        } else {
            self.rivals.corridors.then_some(Ground::Corridors)
        }
    }
}

fn is_crowded(nodes: &[Node]) -> bool {
    let most = (nodes.len() / CROWD).min(SQUARES / 2);
    let mut seen = [0_u64; SQUARES / 64];
    let mut squares = 0;
    // The newest nodes are the most scattered, so open ground is told after a few.
    nodes.iter().rev().all(|node| {
        // Squares that share a bit lie far apart.
        let square = (node.point.row() / SQUARE * 91 + node.point.col() / SQUARE) % SQUARES;
        squares += (!seen[square / 64] >> (square % 64) & 1) as usize;
        seen[square / 64] |= 1 << (square % 64);
        squares <= most
    })
}
