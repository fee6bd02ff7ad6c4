//! Steps that are no shift of a window: through a portal, or across a joined edge.
//!
//! A round first runs without them. Then a small search by hand starts from the ends of links that
//! the round gained, and corrects the cells that a link reaches sooner. It stops at the round's
//! last level, from which the wave goes on by itself.
//!
//! ```text
//!   0 1 2 A . . B . . . .      The round reaches A at level 2, counted from 0.
//!   0 1 2 A 3 . 3 . . . .      B is set by hand, and the next round spreads from it.
//! ```

use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, Error, Move};

use super::front::{Front, Record};
use super::marks::Marks;
use super::residues::{level_in, set_level};
use super::visit::Reach;
use super::{Ground, ROUND, cells_of};
use crate::base::Query;
use crate::simd::Plane;

const LAST: usize = ROUND as usize - 1;

/// Marks the cells from which the search may take a link.
pub(super) fn mark_ends(
    ends: &mut Marks,
    ground: &Ground<'_>,
    query: Query<'_>,
) -> Result<(), Error> {
    let grid = ground.grid;
    ends.reset(ground.tiling);
    if grid.wrap().joins_rows() {
        ends.add_top_and_bottom(grid.shape())?;
    }
    if grid.wrap().joins_cols() {
        ends.add_sides(grid.shape())?;
    }
    let mut portals = grid.portals().iter();
    portals.try_for_each(|portal| {
        ends.add(if query.is_backward { portal.to() } else { portal.from() })
    })
}

/// The search by hand. Every link must cost 1.
#[derive(Default)]
pub(super) struct Links {
    /// The cells to try at each level of this round, and at the first of the next.
    due: [Vec<Cell>; ROUND as usize + 1],
}

impl Links {
    pub(super) fn start(
        &mut self,
        ends: &Marks,
        query: Query<'_>,
        sources: impl Iterator<Item = Cell>,
    ) -> Result<(), Error> {
        self.due.iter_mut().for_each(Vec::clear);
        if ends.is_empty() {
            return Ok(());
        }
        for source in sources.filter(|&source| ends.contains(source)) {
            memory::extend(&mut self.due[0], query.steps(source).map(|step| step.cell))?;
        }
        Ok(())
    }

    /// Completes a round, between its advance and its commit.
    #[inline]
    pub(super) fn follow(
        &mut self,
        front: &mut Front,
        ends: &Marks,
        ground: &Ground<'_>,
        query: Query<'_>,
    ) -> Result<(), Error> {
        if ends.is_empty() { Ok(()) } else { self.correct(front, ends, ground, query) }
    }

    fn correct(
        &mut self,
        front: &mut Front,
        ends: &Marks,
        ground: &Ground<'_>,
        query: Query<'_>,
    ) -> Result<(), Error> {
        for place in 0..front.awake_count {
            let tile = front.awake[place].tile as usize;
            let Some(gained) = ends.in_tile(tile).and_then(|ends| front.gained(tile, ends)) else {
                continue;
            };
            for cell in cells_of(front.tiling, tile, gained) {
                let level = level_in(front.levels_mut(place), cell);
                self.offer_steps(front, query, cell, level as usize, true)?;
            }
        }
        for level in 0..=LAST {
            while let Some(cell) = self.due[level].pop() {
                if front.lower(ground, cell, level)? && (level < LAST || ends.contains(cell)) {
                    self.offer_steps(front, query, cell, level, false)?;
                }
            }
        }
        // These are due because of a cell on the last level, which keeps the front alive for them.
        self.due.swap(0, LAST + 1);
        Ok(())
    }

    /// Offers the steps from a cell that was reached at `level`. If the wave reached it, the wave
    /// also takes its shifts.
    #[inline]
    fn offer_steps(
        &mut self,
        front: &Front,
        query: Query<'_>,
        cell: Cell,
        level: usize,
        is_by_wave: bool,
    ) -> Result<(), Error> {
        let Query { grid, is_backward, .. } = query;
        let sign = if is_backward { -1 } else { 1 };
        let is_shift = |step: &Move| {
            let row = cell.row.wrapping_add_signed(sign * step.rows() as isize);
            let col = cell.col.wrapping_add_signed(sign * step.cols() as isize);
            !grid.moves().is_hex() && grid.shape().contains(Cell::new(row, col))
        };
        for number in grid.step_numbers(cell, is_backward) {
            if is_by_wave && grid.moves().as_slice().get(number).is_some_and(is_shift) {
                continue;
            }
            let step = if is_backward {
                grid.step_into(cell, number)
            } else {
                grid.step_from(cell, number)
            };
            if let Some(step) = step
                && !front.tiling.has(&front.reached[0], step.cell)
            {
                memory::push(&mut self.due[level + 1], step.cell)?;
            }
        }
        Ok(())
    }
}

impl Front {
    /// The two planes that hold the levels of the awake tile at `place`.
    #[inline]
    fn levels_mut(&mut self, place: usize) -> &mut [Plane; 2] {
        let awake = self.awake[place];
        match self.record {
            Record::Episodes => &mut self.episodes[awake.slot as usize].level,
            _ => &mut self.residues[awake.tile as usize],
        }
    }

    /// Reaches a cell at a level of this round, unless it was reached as soon. Returns whether not.
    #[inline]
    fn lower(&mut self, ground: &Ground<'_>, cell: Cell, level: usize) -> Result<bool, Error> {
        let tiling = self.tiling;
        let (word, bit) = tiling.locate(cell);
        if self.reached[0][word] >> bit & 1 != 0 {
            return Ok(false);
        }
        let tile = tiling.tile_of(cell);
        let place = self.place_of(tile).unwrap_or(self.awake_count);
        if place == self.awake_count {
            self.wake(tile);
            self.advance(ground, Reach::Full)?;
        }
        let is_gained = self.reached[1][word] >> bit & 1 != 0;
        let levels = self.levels_mut(place);
        if is_gained && level_in(levels, cell) <= level as u32 {
            return Ok(false);
        }
        set_level(levels, cell, level as u32);
        self.reached[1][word] |= 1 << bit;
        self.awake[place].has_front |= level == LAST;
        Ok(true)
    }
}
