//! Joined faces. A reached cell on such a face has a *ghost* just outside the opposite one. The
//! ghost counts as reached, so the ordinary shifts take the steps across the joint.
//!
//! ```text
//!   o | . . . . o |      The cell at the right end has its ghost on the left.
//! ```

use gridwave_grid::Grid;
use gridwave_grid::raw::WORD;

use super::{Volume, margin};
use crate::layout::bricks::{Brick, Bricks, FIRST_ROW, SIDE};

/// For the layers, the rows and the columns: their number, if the last is joined to the first.
#[derive(Clone, Copy)]
pub(super) struct Joints([Option<usize>; 3]);

impl Joints {
    pub(super) fn of(grid: &Grid) -> Option<Self> {
        let shape = grid.shape();
        let wrap = grid.wrap();
        let sides = [
            wrap.joins_layers().then_some(shape.layers()),
            wrap.joins_rows().then_some(shape.rows()),
            wrap.joins_cols().then_some(shape.cols()),
        ];
        sides.iter().any(Option::is_some).then_some(Self(sides))
    }
}

/// Some cells of one brick.
#[derive(Clone, Copy)]
struct Patch {
    cells: Brick,
    place: usize,
    /// The first layer, row and column of the brick whose gain they stand for.
    corner: [usize; 3],
}

impl Volume {
    /// Takes the ghosts of the latest gains as reached.
    #[inline(never)]
    pub(super) fn add_ghosts(&mut self, bricks: &Bricks, joints: Joints) {
        for i in 0..self.found {
            let place = self.places[i] as usize;
            let corner = bricks.corner(place);
            let corner = [corner.layer, corner.row, corner.col];
            self.mirror(bricks, joints, 0, &Patch { cells: self.gains[i], place, corner });
        }
    }

    /// Adds ghosts along each axis from `first_axis` on, and their own ghosts for the diagonals.
    fn mirror(&mut self, bricks: &Bricks, joints: Joints, first_axis: usize, patch: &Patch) {
        for axis in first_axis..3 {
            let Some(side) = joints.0[axis] else { continue };
            let step = [1, bricks.row_step, bricks.col_step][axis];
            let corner = patch.corner[axis];
            let mut add = |from: usize, to: usize, place: usize| {
                let cells = slice_moved(&patch.cells, axis, from, to);
                if !cells.is_empty() {
                    self.reached[place].add(&cells);
                    self.gained[margin(bricks) + place / WORD] |= 1 << (place % WORD);
                    self.mirror(bricks, joints, axis + 1, &Patch { cells, place, ..*patch });
                }
            };
            if corner == 0 {
                add(0, side % SIDE, patch.place + side / SIDE * step);
            }
            if side - corner <= SIDE {
                add(side - corner - 1, SIDE - 1, patch.place - (corner / SIDE + 1) * step);
            }
        }
    }
}

/// One layer, row or column of a brick, moved to another place along its axis.
fn slice_moved(Brick(words): &Brick, axis: usize, from: usize, to: usize) -> Brick {
    Brick(match axis {
        0 => std::array::from_fn(|layer| if layer == to { words[from] } else { 0 }),
        1 => words.map(|word| (word >> from & FIRST_ROW) << to),
        _ => words.map(|word| (word >> (from * SIDE) & 0xff) << (to * SIDE)),
    })
}
