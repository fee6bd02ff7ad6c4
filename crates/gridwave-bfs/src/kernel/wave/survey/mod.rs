//! A whole search in a bit or two a cell: the [residues](super::residues), packed tight. With 4
//! moves a cell's colour is the low bit of its residue, so only the high one is kept.
//!
//! Each tile also notes the round in which its anchor was reached, which with that cell's residue
//! is its exact distance.

mod anchors;
mod build;

use gridwave_grid::{Cell, Grid};

pub(crate) use self::anchors::Anchors;
use super::{ROUND, chequer, ones};
use crate::layout::strips::{HALO, TILE, Tiling};
use crate::simd::Rows;

/// The bytes for one bit of one row of one tile.
const ROW: usize = TILE / 8;

#[derive(Clone)]
pub(crate) struct Survey {
    rows: usize,
    /// The bits kept for each cell.
    planes: usize,
    /// The distance of the level before the first round.
    head_start: u32,
    /// Strip by strip, and in each row the high bits first. A cell that was not reached has zeros.
    bits: Vec<u8>,
    /// For each tile, the rounds up to and with the one that reached its anchor.
    rounds: Vec<u32>,
}

impl Survey {
    fn planes(grid: &Grid) -> usize {
        if chequer::fits(grid) { 1 } else { 2 }
    }

    fn bits_len(grid: &Grid) -> usize {
        let shape = grid.shape();
        shape.cols().div_ceil(TILE) * shape.rows() * Self::planes(grid) * ROW
    }

    pub(crate) fn bytes(grid: &Grid) -> usize {
        size_of::<Self>()
            + Self::bits_len(grid)
            + size_of::<u32>() * Tiling::new(grid.shape()).tiles
    }

    /// Whether an open cell was reached. The sources have high bits, and a walk down from any
    /// other cell meets one within two steps.
    pub(crate) fn reaches(&self, grid: &Grid, cell: Cell) -> bool {
        self.residue(cell) >= 2 || self.next_step(grid, cell).is_some()
    }

    /// The first neighbour of an open cell that is nearer to a source.
    #[inline(always)]
    pub(crate) fn next_step(&self, grid: &Grid, cell: Cell) -> Option<Cell> {
        if self.planes == 2 {
            return self.descend(grid, cell);
        }
        // By its colour alone, a dark cell that was not reached has a step down.
        let (next, has_high_bit) = self.look_round(grid, cell);
        next.filter(|&next| has_high_bit || self.descend(grid, next).is_some())
    }

    /// The same for a cell that was reached.
    #[inline(always)]
    pub(crate) fn descend(&self, grid: &Grid, cell: Cell) -> Option<Cell> {
        if self.planes == 1 {
            return self.look_round(grid, cell).0;
        }
        let lower = (self.residue(cell) + 3) % 4;
        grid.steps_from(cell).map(|step| step.cell).find(|&near| self.residue(near) == lower)
    }

    /// With 4 moves, the first step down, and whether the cell or a neighbour has a high bit.
    #[inline(always)]
    fn look_round(&self, grid: &Grid, cell @ Cell { row, col, .. }: Cell) -> (Option<Cell>, bool) {
        let here = self.place(cell, 0);
        // What a step into the next strip skips.
        let seam = (self.rows - 1) * TILE;
        let bit = |place: usize| self.bits.get(place / 8).map_or(0, |byte| byte >> (place % 8) & 1);
        let right = here + 1 + usize::from(col % TILE == TILE - 1) * seam;
        let left = here.wrapping_sub(1 + usize::from(col % TILE == 0) * seam);
        let high = bit(here + TILE) & u8::from(row + 1 < self.rows)
            | bit(right) << 1
            | (bit(here.wrapping_sub(TILE)) & u8::from(row > 0)) << 2
            | bit(left) << 3;
        // A step down flips the high bit of a light cell, and keeps that of a dark one.
        let wanted = bit(here) ^ u8::from(chequer::is_light(cell));
        let step = |number: usize| {
            let (rows, cols) = [(1, 0), (0, 1), (-1, 0), (0, -1)][number % 4];
            Cell::new(row.wrapping_add_signed(rows), col.wrapping_add_signed(cols))
        };
        let mut lower = ones((high ^ (15 * (1 - wanted))).into()).map(step);
        (lower.find(|&near| grid.is_open(near)), high | bit(here) != 0)
    }

    /// How much farther a neighbour is: -1, 0 or 1.
    pub(crate) fn rise(&self, cell: Cell, neighbour: Cell) -> i32 {
        ((self.residue(neighbour) + 5 - self.residue(cell)) % 4) as i32 - 1
    }

    /// The distance of a tile's anchor, which must have been reached.
    pub(crate) fn distance(&self, tile: usize, anchor: Cell) -> u32 {
        self.head_start + self.rounds[tile] * ROUND + self.residue(anchor) + 1 - ROUND
    }

    /// A cell's level within its round, from 0 to 3.
    #[inline(always)]
    fn residue(&self, cell: Cell) -> u32 {
        let low =
            if self.planes == 1 { u32::from(!chequer::is_light(cell)) } else { self.bit(cell, 1) };
        2 * self.bit(cell, 0) + low
    }

    #[inline(always)]
    fn bit(&self, cell: Cell, plane: usize) -> u32 {
        u32::from(self.bits[self.place(cell, plane) / 8] >> (cell.col % 8) & 1)
    }

    /// The place of a cell's bit among all.
    #[inline(always)]
    fn place(&self, cell: Cell, plane: usize) -> usize {
        ((cell.col / TILE * self.rows + cell.row) * self.planes + plane) * TILE + cell.col % TILE
    }

    /// Keeps the planes of the tile with this corner, the high one first.
    #[inline(always)]
    fn keep<const N: usize>(&mut self, corner: Cell, planes: [&Rows; N]) {
        let first = self.place(corner, 0) / 8;
        let out = self.bits[first..].as_chunks_mut::<ROW>().0;
        let rows = TILE.min(self.rows - corner.row);
        for (row, out) in (HALO..HALO + rows).zip(out.as_chunks_mut::<N>().0) {
            for (out, plane) in out.iter_mut().zip(planes) {
                out.copy_from_slice(&(plane[row] >> HALO).to_le_bytes()[..ROW]);
            }
        }
    }
}
