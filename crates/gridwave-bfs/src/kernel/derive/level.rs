//! Takes needless diagonals out of a path on which they cost no more than straight steps.
//!
//! ```text
//!   . . o o . . .        . . . . . . .      Where a path leaves a row or a column and comes
//!   . o . . o . .   to   . . . . . . .      back to it, and the line between is as short and
//!   S . . . . o E        S o o o o o E      free, it takes the line.
//! ```

use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, Error, Grid};

#[derive(Default)]
pub(crate) struct Leveller {
    /// For each place in the path, the next one in the same line, or 0.
    returns: Vec<u32>,
    /// For each line, the first place in it so far, going backwards.
    firsts: Vec<u32>,
}

impl Leveller {
    /// The path is a shortest one, by eight moves that all cost the same.
    pub(crate) fn level(&mut self, grid: &Grid, cells: &mut [Cell]) -> Result<(), Error> {
        self.along(grid, cells, |cell| cell)?;
        self.along(grid, cells, |cell| Cell::new(cell.col, cell.row))
    }

    /// Levels the rows that `turn` shows. It is its own inverse.
    fn along(
        &mut self,
        grid: &Grid,
        cells: &mut [Cell],
        turn: impl Fn(Cell) -> Cell,
    ) -> Result<(), Error> {
        self.find_returns(cells, |cell| turn(cell).row)?;
        let has_masks = grid.features().has_step_masks;
        // What stopped the last line is likely to stop the next, so it is tried first.
        let mut stop = 0;
        let mut place = 0;
        while place < cells.len() {
            let from = turn(cells[place]);
            let back = self.returns[place] as usize;
            let to = turn(cells[back]);
            if back > place + 1 && from.col.abs_diff(to.col) == back - place {
                let on_line = |at: usize| {
                    let steps = at - place;
                    let col = if from.col < to.col { from.col + steps } else { from.col - steps };
                    turn(Cell { col, ..from })
                };
                let is_shut = |&at: &usize| {
                    !grid.is_open(on_line(at))
                        || has_masks && !grid.neighbours(on_line(at - 1)).any(|n| n == on_line(at))
                };
                let line = place + 1..back + 1;
                let likely = Some(stop).filter(|stop| line.contains(stop));
                match likely.filter(is_shut).or_else(|| line.clone().find(is_shut)) {
                    Some(at) => stop = at,
                    None => {
                        line.for_each(|at| cells[at] = on_line(at));
                        place = back - 1;
                    }
                }
            }
            place += 1;
        }
        Ok(())
    }

    fn find_returns(&mut self, cells: &[Cell], line: impl Fn(Cell) -> usize) -> Result<(), Error> {
        // A path has no more lines than cells. Only across a joined edge can two share an entry.
        let mask = cells.len().next_power_of_two() - 1;
        self.firsts.clear();
        memory::grow(&mut self.firsts, mask + 1, 0)?;
        memory::grow(&mut self.returns, cells.len(), 0)?;
        for (place, &cell) in cells.iter().enumerate().rev() {
            let next = std::mem::replace(&mut self.firsts[line(cell) & mask], place as u32);
            self.returns[place] = if line(cells[next as usize]) == line(cell) { next } else { 0 };
        }
        Ok(())
    }
}
