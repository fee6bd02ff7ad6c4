//! The wave's form of a grid with thin walls or removed steps: for each direction, the cells that a
//! search can enter by going that way. Steps across a joined edge, and portals, are left out.

use gridwave_grid::{Cell, Error, Grid};

use super::strips::Strips;

/// The change of row and column for each plane. A grid with 4 moves has only the first four.
const DIRECTIONS: [(i64, i64); 8] =
    [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

pub(crate) struct Entries {
    strips: Strips,
    /// Whether the search goes against the steps.
    is_backward: bool,
}

impl Entries {
    /// The grid must have 4, 8 or hex moves.
    pub(crate) fn new(grid: &Grid, is_backward: bool) -> Result<Self, Error> {
        let mut strips = Strips::blank(grid.shape(), planes(grid))?;
        for (number, &step) in grid.moves().as_slice().iter().enumerate() {
            let legal = grid.legal_steps(number)?;
            for (row, words) in legal.chunks_exact(grid.stride()).enumerate() {
                let [_, rows, cols] = grid.offset_from(row, step);
                if is_backward {
                    strips.add_row(plane_of(-rows, -cols), row, words, 0);
                } else if let Some(landing) = row.checked_add_signed(rows as isize) {
                    strips.add_row(plane_of(rows, cols), landing, words, cols as isize);
                }
            }
        }
        Ok(Self { strips, is_backward })
    }

    #[inline]
    pub(crate) fn strips(&self) -> &Strips {
        &self.strips
    }

    /// Catches up with an edit that bears only on the steps into `centre` and the cells round it.
    pub(crate) fn refresh(&mut self, grid: &Grid, centre: Cell) {
        for row in centre.row.saturating_sub(1)..grid.shape().rows().min(centre.row + 2) {
            for col in centre.col.saturating_sub(1)..grid.shape().cols().min(centre.col + 2) {
                self.refresh_cell(grid, Cell::new(row, col));
            }
        }
    }

    fn refresh_cell(&mut self, grid: &Grid, cell: Cell) {
        (0..planes(grid)).for_each(|plane| self.strips.set(plane, cell, false));
        for number in (0..grid.moves().as_slice().len()).filter(|_| grid.is_open(cell)) {
            let step = match self.is_backward {
                true => grid.step_from(cell, number),
                false => grid.step_into(cell, number),
            };
            let Some(from) = step.map(|step| step.cell) else { continue };
            let direction = (cell.row as i64 - from.row as i64, cell.col as i64 - from.col as i64);
            if let Some(plane) = DIRECTIONS.iter().position(|&known| known == direction) {
                self.strips.set(plane, cell, true);
            }
        }
    }
}

fn planes(grid: &Grid) -> usize {
    if grid.moves().is_four() { 4 } else { 8 }
}

fn plane_of(rows: i64, cols: i64) -> usize {
    let found = DIRECTIONS.iter().position(|&known| known == (rows, cols));
    found.expect("each of these moves goes to one of the eight cells around")
}
