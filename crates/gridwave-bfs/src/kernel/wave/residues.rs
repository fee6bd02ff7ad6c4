//! Routes from the wave, with no distance map.
//!
//! Neighbours' distances differ by at most 1, so a distance modulo 4 tells which neighbour is
//! nearer. That is a cell's level within its round, and takes two bits.
//!
//! ```text
//!   distances   3 4 5 6 7
//!   kept        2 3 0 1 2     From a cell that has 0, the way back is a cell that has 3.
//! ```

use gridwave_grid::{Cell, Grid};

use super::ROUND;
use super::episode::note_levels;
use super::front::{Awake, Front, Recorder};
use crate::layout::strips::Tiling;
use crate::simd::{Plane, Window};

#[derive(Default)]
pub(super) struct Residues {
    tiling: Tiling,
    /// For each tile, the two bits of its cells.
    planes: Vec<[Plane; 2]>,
    /// The tiles that hold any.
    used: Vec<u32>,
}

impl Residues {
    /// Starts `front` from `sources`.
    pub(super) fn start(
        &mut self,
        front: &mut Front,
        tiling: Tiling,
        sources: impl Iterator<Item = Cell>,
    ) {
        self.used.drain(..).for_each(|tile| self.planes[tile as usize] = Default::default());
        self.planes.resize(self.planes.len().max(tiling.tiles), Default::default());
        self.tiling = tiling;
        let note = |&cell: &Cell| {
            // Level 0 is the last of the round before the first.
            let (row, bit) = Tiling::place_of(cell);
            self.planes[tiling.tile_of(cell)].iter_mut().for_each(|plane| plane.0[row] |= 1 << bit);
        };
        front.start(tiling, sources.inspect(note));
    }

    /// Notes what to clear, once `front` has stopped.
    pub(super) fn finish(&mut self, front: &Front) {
        self.used.clone_from(&front.touched);
    }

    pub(super) fn planes(&self, tile: usize) -> &[Plane; 2] {
        &self.planes[tile]
    }

    /// A reached cell's level within its round, from 0 to 3.
    #[inline(always)]
    pub(super) fn get(&self, cell: Cell) -> u32 {
        let ((row, bit), [low, high]) =
            (Tiling::place_of(cell), &self.planes[self.tiling.tile_of(cell)]);
        (low.0[row] >> bit & 1) + 2 * (high.0[row] >> bit & 1)
    }

    /// Fills `cells` with a walk from `end` towards the sources. It goes straight on while it can,
    /// which a processor predicts well.
    pub(super) fn trace<'a>(
        &self,
        grid: &Grid,
        reached: &[u32],
        end: Cell,
        cells: impl Iterator<Item = &'a mut Cell>,
    ) {
        let (shape, moves) = (grid.shape(), grid.moves().as_slice());
        let (mut here, mut residue, mut number) = (end, self.get(end), 0);
        for cell in cells {
            residue = (residue + ROUND - 1) % ROUND;
            here = loop {
                let near = if grid.moves().is_four() {
                    let along = |at: usize, change: i32| at.wrapping_add_signed(change as isize);
                    Some(Cell::new(
                        along(here.row, moves[number].rows()),
                        along(here.col, moves[number].cols()),
                    ))
                    .filter(|&near| shape.contains(near))
                } else {
                    grid.step_from(here, number).map(|step| step.cell)
                };
                match near {
                    Some(near) if self.tiling.has(reached, near) & (self.get(near) == residue) => {
                        break near;
                    }
                    _ => number = if number + 1 == moves.len() { 0 } else { number + 1 },
                }
            };
            *cell = here;
        }
    }
}

impl<W: Window> Recorder<W> for Residues {
    #[inline(always)]
    fn visit(&mut self, awake: Awake, _: u32, levels: &[W; 5]) {
        note_levels(&mut self.planes[awake.tile as usize], levels);
    }
}
