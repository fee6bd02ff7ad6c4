//! The scan of a quadrant that has thin walls, which are segments that cast shadows of their own.
//!
//! A wall's shadow leaves its corners free. So where a thin wall ends on such a corner, a *joint*
//! from there to the wall's centre closes the gap, or one could see round a shut door.
//!
//! Points are in half cells: a centre has an even depth and offset, and a corner odd ones.

use super::View;
use super::quadrant::Quadrant;
use super::sector::{Sector, Slope};
use crate::raw::{Cancellation, memory};
use crate::{Error, pack};

/// The rays between two slopes.
type Shadow = (Slope, Slope);

fn shadow(a: (i64, i64), b: (i64, i64)) -> Shadow {
    let (a, b) = (Slope::through(a.0, a.1), Slope::through(b.0, b.1));
    if a.is_below(b) { (a, b) } else { (b, a) }
}

/// The parts of a sector that no shadow covers. The shadows are sorted by their first slopes.
fn lit_parts(sector: Sector, shadows: &[Shadow]) -> impl Iterator<Item = Sector> {
    let (mut start, last) = (sector.start.slope, sector.end.slope);
    shadows.iter().copied().chain([(last, last)]).filter_map(move |(from, to)| {
        let end = if from.is_below(last) { from } else { last };
        let part = start.is_below(end).then(|| Sector::new(sector.depth, start, end));
        start = if start.is_below(to) { to } else { start };
        part
    })
}

/// Adds a shadow in its place, which is near the end. A segment that is seen end on has none.
fn insert(shadows: &mut Vec<Shadow>, new: Shadow) -> Result<(), Error> {
    if new.0.is_below(new.1) {
        memory::reserve(shadows, 1)?;
        let later = shadows.iter().rev().take_while(|old| new.0.is_below(old.0)).count();
        shadows.insert(shadows.len() - later, new);
    }
    Ok(())
}

impl<const IS_VERTICAL: bool> Quadrant<'_, IS_VERTICAL> {
    pub(super) fn scan_with_thin_walls(&self, view: &mut View) -> Result<(), Error> {
        // What hides a row's walls, what hides its open cells, and what hides the next row.
        let mut shadows: [Vec<Shadow>; 3] = Default::default();
        let mut cancellation = Cancellation::default();
        let sides = [self.side(1, 0), self.side(0, 1)];
        memory::push(&mut view.pending, Sector::WHOLE)?;
        while let Some(sector) = view.pending.pop() {
            let Some((first, last)) = self.offsets(sector) else { continue };
            cancellation.check(16 * (last - first + 1) as usize)?;
            let depth = sector.depth;
            shadows.iter_mut().for_each(Vec::clear);
            // A ray enters and leaves a row up to half a cell from where it crosses the middle.
            for offset in first - 1..=last + 1 {
                self.cast(&sides, depth, offset, &mut shadows)?;
            }
            for (shadows, is_clear) in shadows.iter().zip([false, true]) {
                for part in lit_parts(sector, shadows) {
                    let Some((first, last)) = self.offsets(part) else { continue };
                    let (least, most) = part.centres();
                    for offset in first..=last {
                        if self.is_clear(depth, offset) == is_clear
                            && (!is_clear || (least..=most).contains(&offset))
                        {
                            view.cover(self.cell(depth, offset));
                            view.cells.mark(self.cell(depth, offset));
                        }
                    }
                }
            }
            memory::extend(&mut view.pending, lit_parts(sector.onward(), &shadows[2]))?;
        }
        Ok(())
    }

    /// Adds the shadows of a cell, of its near side, and of its side towards the next offset.
    fn cast(
        &self,
        [ahead, beside]: &[impl Fn(i64, i64) -> bool; 2],
        depth: i64,
        offset: i64,
        shadows: &mut [Vec<Shadow>; 3],
    ) -> Result<(), Error> {
        let cell = self.cell(depth, offset);
        if !self.grid.shape.contains(cell) {
            return Ok(());
        }
        let (y, x) = (2 * depth, 2 * offset);
        let mut add = |first_list: usize, a, b| {
            shadows[first_list..].iter_mut().try_for_each(|list| insert(list, shadow(a, b)))
        };
        if ahead(depth - 1, offset) {
            add(0, (y - 1, x - 1), (y - 1, x + 1))?;
        }
        if beside(depth, offset) {
            add(0, (y - 1, x + 1), (y, x + 1))?;
            add(2, (y, x + 1), (y + 1, x + 1))?;
        }
        if !self.is_clear(depth, offset) {
            add(2, (y, x - 1), (y, x + 1))?;
            for (rows, cols) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                // The first of the four cells round the corner.
                let (row, col) = (depth - 1 + rows, offset - 1 + cols);
                if ahead(row, col)
                    || ahead(row, col + 1)
                    || beside(row, col)
                    || beside(row + 1, col)
                {
                    add(1 + rows as usize, (y, x), (y - 1 + 2 * rows, x - 1 + 2 * cols))?;
                }
            }
        }
        Ok(())
    }

    /// Tells whether a thin wall parts a cell from the one so much deeper and so far aside.
    fn side(&self, deeper: i64, aside: i64) -> impl Fn(i64, i64) -> bool {
        let (grid, from, to) = (self.grid, self.cell(0, 0), self.cell(deeper, aside));
        let change = [to.row.wrapping_sub(from.row), to.col.wrapping_sub(from.col)];
        let [rows, cols] = change.map(|by| by as i32);
        let number = |rows, cols| {
            grid.moves.as_slice().iter().position(|step| (step.rows(), step.cols()) == (rows, cols))
        };
        // A list of moves may cross the wall one way only.
        let (there, back) = (number(rows, cols), number(-rows, -cols));
        let plane = there.or(back).and_then(|number| grid.masks.thin.plane(number));
        move |depth, offset| {
            let (a, b) = (self.cell(depth, offset), self.cell(depth + deeper, offset + aside));
            plane.filter(|_| grid.shape.contains(a) && grid.shape.contains(b)).is_some_and(
                |plane| {
                    let (word, bit) = pack::locate(grid.shape, if there.is_some() { a } else { b });
                    plane[word] >> bit & 1 != 0
                },
            )
        }
    }
}
