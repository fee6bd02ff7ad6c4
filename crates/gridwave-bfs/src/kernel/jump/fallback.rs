//! Tells, from the jump points found so far, whether another kernel suits the map better.
//! It counts nodes and not time, so every processor gives the same path.

use gridwave_grid::Shape;

use super::open_list::Node;

/// A kind of map on which jumps are short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MapKind {
    /// Passages so narrow that no diagonal step has been possible.
    Corridors,
    /// So many ends of walls that it is quicker to sweep every cell.
    Clutter,
}

/// The kinds of map for which there is another kernel to fall back on.
#[derive(Clone, Copy, Default)]
pub(crate) struct Fallbacks {
    pub(crate) corridors: bool,
    pub(crate) clutter: bool,
}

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
    fallbacks: Fallbacks,
    /// The number of nodes at which the next check is due.
    due: usize,
    pub(super) has_diagonals: bool,
}

impl Monitor {
    pub(super) fn new(fallbacks: Fallbacks, shape: Shape, seeds: usize) -> Self {
        let due = seeds + FIRST_CHECK + shape.cell_count() / CELLS_PER_NODE;
        Self { fallbacks, due, has_diagonals: false }
    }

    #[inline(always)]
    pub(super) fn check_if_due(&mut self, nodes: &[Node]) -> Option<MapKind> {
        if nodes.len() < self.due { None } else { self.check(nodes) }
    }

    #[cold]
    fn check(&mut self, nodes: &[Node]) -> Option<MapKind> {
        self.due = nodes.len().saturating_mul(3);
        if self.has_diagonals {
            (self.fallbacks.clutter && is_crowded(nodes)).then_some(MapKind::Clutter)
        } else {
            self.fallbacks.corridors.then_some(MapKind::Corridors)
        }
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
