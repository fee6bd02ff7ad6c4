//! The distance through at most so many walls. It is the queue over states for the one rule that
//! takes millions of visits in a maze: a cell is queued again only if it is reached through fewer.
//!
//! ```text
//!   S # .      At distance 2 the top right cell is reached through 1 wall,
//!   . . .      and at distance 4 again, through none.
//! ```

use std::hint::select_unpredictable;

use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, Error};

use crate::base::{Pace, Query, Ruled, Stand};
use crate::layout::Prepared;

/// A count of walls then fits a byte, even with one too many.
pub(crate) const MOST_STATES: usize = u8::MAX as usize;

/// All that a step needs of a cell, so that it waits for memory only once.
#[derive(Clone, Copy)]
struct Spot {
    /// The walls on the best walk so far, or one more than is allowed.
    fewest: u8,
    is_wall: u8,
    hops: u8,
}

#[derive(Clone, Copy, Default)]
struct Visit {
    cell: u32,
    walls: u8,
}

#[derive(Default)]
pub(crate) struct Breaks {
    spots: Vec<Spot>,
    level: Vec<Visit>,
    next: Vec<Visit>,
}

impl Breaks {
    /// Where a shortest walk to `goal` ends. The rules only count walls, the sources start together,
    /// and every step is one of at most eight hops that cost 1.
    pub(crate) fn search(
        &mut self,
        query: Query<'_>,
        ruled: Ruled<'_>,
        goal: Cell,
    ) -> Result<Option<Stand>, Error> {
        let shape = query.grid.shape();
        let ways = query.grid.ways(false)?;
        let mut offsets = [0; 8];
        offsets.iter_mut().zip(ways.hops()).for_each(|(offset, hop)| *offset = hop.offset);
        let too_many = ruled.rules.state_count() as u8;
        let spot = |(cell, &hops)| Spot { fewest: too_many, is_wall: ruled.kind(cell) as u8, hops };
        self.spots.clear();
        memory::extend(&mut self.spots, ways.bytes(0).iter().enumerate().map(spot))?;
        self.level.clear();
        for cell in query.sources.iter().map(|source| shape.index(source.cell)) {
            let walls = ruled.first_state as u8;
            self.spots[cell].fewest = walls;
            memory::push(&mut self.level, Visit { cell: cell as u32, walls })?;
        }

        let mut pace = Pace::default();
        for distance in query.sources[0].start..=query.max {
            let walls = self.spots[shape.index(goal)].fewest;
            if walls < too_many {
                return Ok(Some(Stand { cell: goal, state: walls.into(), distance }));
            } else if self.level.is_empty() {
                break;
            }
            pace.spend(self.level.len())?;
            if ways.hops().len() <= 4 {
                self.advance(&offsets[..4])?;
            } else {
                self.advance(&offsets)?;
            }
        }
        Ok(None)
    }

    #[inline(always)]
    fn advance(&mut self, offsets: &[isize]) -> Result<(), Error> {
        let room = self.level.len().saturating_mul(offsets.len());
        memory::grow(&mut self.next, room, Visit::default())?;
        let spots = &mut self.spots[..];
        let next = &mut self.next[..];
        let mut len = 0;
        for &Visit { cell, walls } in &self.level {
            let hops = spots[cell as usize].hops;
            for (_, &offset) in offsets.iter().enumerate().filter(|(hop, _)| hops >> hop & 1 != 0) {
                let to = (cell as usize).wrapping_add_signed(offset);
                let Spot { fewest, is_wall, .. } = &mut spots[to];
                let walls = walls + *is_wall;
                let is_fewer = walls < *fewest;
                *fewest = select_unpredictable(is_fewer, walls, *fewest);
                next[len] = Visit { cell: to as u32, walls };
                len += usize::from(is_fewer);
            }
        }

        // Of a cell's visits in one level, only that with the fewest walls goes on.
        let mut kept = 0;
        for place in 0..len {
            let visit = next[place];
            next[kept] = visit;
            kept += usize::from(spots[visit.cell as usize].fewest == visit.walls);
        }
        self.level.clear();
        memory::extend(&mut self.level, next[..kept].iter().copied())
    }
}
