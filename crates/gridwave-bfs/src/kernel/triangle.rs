//! The geometry of a search at any angle, which solves the eikonal equation.
//!
//! A front comes to a cell from somewhere between the cell straight behind it and one behind and
//! aside. Between those two, distances are taken to change evenly.
//!
//! ```text
//!   aside --+-- straight
//!            \     |  along
//!             \    |
//!               cell
//! ```

use super::graph::{Charge, Graph};
use crate::base::Distance;

#[derive(Clone, Copy)]
pub(crate) struct Triangle {
    pub(crate) along: f64,
    pub(crate) diagonal: f64,
    /// 1 over the length of the side behind the cell.
    pub(crate) per_across: f64,
    /// Of the angle at the cell.
    pub(crate) sine: f64,
}

impl Triangle {
    #[inline(always)]
    pub(crate) fn new(along: f64, across: f64) -> Self {
        let diagonal = (along * along + across * across).sqrt();
        Self { along, diagonal, per_across: 1.0 / across, sine: across / diagonal }
    }

    /// The cell's distance, from those behind it. Also how fast distances fall aside, and straight back.
    #[inline(always)]
    pub(crate) fn cross(self, straight: f64, aside: f64, cost: f64) -> (f64, [f64; 2]) {
        let lead = (straight - aside) * self.per_across;
        let lead = if lead > 0.0 { lead } else { 0.0 }.least(cost * self.sine);
        let rest = (cost * cost - lead * lead).sqrt();
        (straight + self.along * rest, [lead, rest])
    }
}

/// The height and the width of the cells in a row.
#[inline(always)]
pub(crate) fn sides<D: Distance>(graph: &Graph<'_, D>, row: usize) -> [f64; 2] {
    let first = if graph.has_row_lengths() { row * graph.grid.moves().as_slice().len() } else { 0 };
    [graph.length(first), graph.length(first + 1)]
}

/// How much of a step's cost is that of the cell that the search enters, and of the one it leaves.
#[inline(always)]
pub(crate) fn shares<D>(graph: &Graph<'_, D>) -> [f64; 2] {
    match graph.charge {
        Charge::Entered => [1.0, 0.0],
        Charge::Left => [0.0, 1.0],
        Charge::Both => [0.5, 0.5],
    }
}

/// Whether two cells cost so nearly the same that a way over them hardly bends. No wall's does.
pub(crate) fn is_alike(cost: f64, other: f64) -> bool {
    (cost - other).abs() <= 0.01 * other
}
