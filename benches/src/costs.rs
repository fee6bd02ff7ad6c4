//! Seeded costs to lay over a map.

use gridwave_bfs::{Cell, Shape};
use oorandom::Rand32;

/// The mean distance between the centres of neighbouring patches.
const PATCH: usize = 30;

/// How the cost of entering a cell varies over a map.
#[derive(Clone, Copy, Debug)]
pub enum Costs {
    /// Every cell costs 1.
    None,
    /// From 1 to 9, in uneven patches some tens of cells wide.
    Patches,
    /// From 1 to this, drawn anew for every cell.
    Noise(u32),
}

impl Costs {
    pub(crate) fn draw(self, shape: Shape) -> Option<Vec<u32>> {
        let mut random = Rand32::new(1);
        match self {
            Self::None => None,
            Self::Patches => Some(patches(shape, &mut random)),
            Self::Noise(most) => {
                Some(shape.cells().map(|_| 1 + random.rand_range(0..most)).collect())
            }
        }
    }
}

/// A cell takes the cost of the nearest centre, so that no patch lines up with a kernel's tiles.
fn patches(shape: Shape, random: &mut Rand32) -> Vec<u32> {
    // One centre lies in each square of a lattice, which reaches a square past the map all round.
    let across = shape.cols() / PATCH + 3;
    let down = shape.rows() / PATCH + 3;
    let centre = |square: usize| {
        let row = square / across * PATCH + random.rand_range(0..PATCH as u32) as usize;
        let col = square % across * PATCH + random.rand_range(0..PATCH as u32) as usize;
        (Cell::new(row, col), random.rand_range(1..10))
    };
    let centres: Vec<(Cell, u32)> = (0..down * across).map(centre).collect();
    let cost = |cell: Cell| {
        let corner = cell.row / PATCH * across + cell.col / PATCH;
        let near = (0..3).flat_map(|row| &centres[corner + row * across..][..3]);
        let nearest = near.min_by_key(|(centre, _)| {
            centre.row.abs_diff(cell.row + PATCH).pow(2)
                + centre.col.abs_diff(cell.col + PATCH).pow(2)
        });
        nearest.map_or(1, |&(_, cost)| cost)
    };
    shape.cells().map(cost).collect()
}
