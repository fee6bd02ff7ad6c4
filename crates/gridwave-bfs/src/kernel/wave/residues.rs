//! Routes from the wave, with no distance map.
//!
//! Neighbours' distances differ by at most 1, so a distance modulo 4 tells which neighbour is
//! nearer. That is a cell's level within its round, and takes two bits.
//!
//! ```text
//!   distances   3 4 5 6 7
//!   kept        2 3 0 1 2     From a cell that has 0, the way back is a cell that has 3.
//! ```

use gridwave_grid::{Cell, Error, Grid, Wrap};

use super::front::Front;
use super::{ROUND, chequer};
use crate::layout::strips::Tiling;
use crate::simd::Plane;

/// A cell's level within its round, from the two planes of its tile.
#[inline(always)]
pub(super) fn level_in([low, high]: &[Plane; 2], cell: Cell) -> u32 {
    let (row, bit) = Tiling::place_of(cell);
    (low.0[row] >> bit & 1) + 2 * (high.0[row] >> bit & 1)
}

#[inline(always)]
pub(super) fn set_level(planes: &mut [Plane; 2], cell: Cell, level: u32) {
    let (row, bit) = Tiling::place_of(cell);
    for (digit, plane) in planes.iter_mut().enumerate() {
        plane.0[row] = plane.0[row] & !(1 << bit) | (level >> digit & 1) << bit;
    }
}

/// For a front that records residues.
impl Front {
    /// A source counts as the last level of the round before the first.
    pub(super) fn seed_residue(&mut self, source: Cell) {
        self.seed(source);
        set_level(&mut self.residues[self.tiling.tile_of(source)], source, ROUND - 1);
    }

    /// A reached cell's level within its round, from 0 to 3.
    #[inline(always)]
    pub(super) fn residue(&self, cell: Cell) -> u32 {
        level_in(&self.residues[self.tiling.tile_of(cell)], cell)
    }

    /// Fills `cells` with a walk from `end` towards the sources, once the last round is committed.
    /// It goes straight on while it can, which a processor predicts well.
    pub(super) fn trace(&self, grid: &Grid, end: Cell, cells: &mut [Cell]) -> Result<(), Error> {
        let shape = grid.shape();
        let moves = grid.moves().as_slice();
        let is_simple = chequer::fits(grid);
        let has_offsets = grid.wrap() == Wrap::None && !grid.moves().is_hex();
        let reached = &self.reached[0][..];
        let mut here = end;
        let mut residue = self.residue(end);
        let mut number = 0;
        for cell in cells {
            residue = (residue + ROUND - 1) % ROUND;
            let first_tried = number;
            here = loop {
                let near = if has_offsets {
                    let row = here.row.wrapping_add_signed(moves[number].rows() as isize);
                    let col = here.col.wrapping_add_signed(moves[number].cols() as isize);
                    Some(Cell::new(row, col)).filter(|&near| shape.contains(near))
                } else {
                    grid.step_from(here, number).map(|step| step.cell)
                };
                if let Some(near) = near
                    && self.tiling.has(reached, near) & (self.residue(near) == residue)
                    && (is_simple || !has_offsets || grid.step_from(here, number).is_some())
                {
                    break near;
                }
                number = if number + 1 == moves.len() { 0 } else { number + 1 };
                if number == first_tried {
                    return Err(Error::unsupported(
                        "a route broke off, which is a bug in gridwave",
                    ));
                }
            };
            *cell = here;
        }
        Ok(())
    }
}
