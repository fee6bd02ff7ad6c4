//! The queue that takes over from the wave in corridors.
//!
//! Each cell has a byte of *doors*: a bit for each hop by which it can be entered. A visit shuts
//! them all, so that one byte tells both whether a step is legal and whether its end is new.
//! Copying the doors takes a pass over the grid, which the flat queue spares a short search.

#![allow(unsafe_code)]

use std::ops::Range;

use gridwave_grid::raw::{Family, WORD, memory};
use gridwave_grid::{Cell, Error, Grid, UNREACHED, Wrap};

use super::crawl::crawl;
use crate::base::{Pace, Path, Query, Source};
use crate::layout::Prepared;

/// Whether a grid's hops fit a byte.
pub(crate) fn fit(grid: &Grid) -> bool {
    matches!(grid.moves().family(), Family::Four | Family::Eight(_))
}

/// Whether they are also all of its steps.
pub(crate) fn suffice(grid: &Grid) -> bool {
    fit(grid) && grid.wrap() == Wrap::None && grid.portals().is_empty()
}

/// The kernel's buffers.
#[derive(Default)]
pub(crate) struct Corridors {
    doors: Doors,
    walker: Line,
    hazard: Line,
    /// Where each of the walker's levels begins.
    firsts: Vec<u32>,
    /// A bit for each cell.
    exits: Vec<usize>,
}

impl Corridors {
    /// Goes on from `front`, which is the last level in `values`. The doors must [`fit`].
    pub(crate) fn distances(
        &mut self,
        query: Query<'_>,
        front: &[Source],
        values: &mut [u32],
    ) -> Result<(), Error> {
        let Self { doors, walker, .. } = self;
        let shape = query.grid.shape();
        let ways = query.grid.ways(query.is_backward)?;
        let at_first = doors.open(query)?;
        for (door, &value) in doors.bytes[doors.margin..].iter_mut().zip(&*values) {
            *door = if value == UNREACHED { *door } else { 0 };
        }
        walker.start(doors, front.iter().map(|source| shape.index(source.cell)))?;
        let mut pace = Pace::default();
        let mut distance = front[0].start;
        while distance <= query.max {
            let level = (&walker.cells[walker.level.clone()], distance);
            if let Some(reach) = crawl(ways, values, level, query.max, |to| _ = doors.shut(to)) {
                walker.start(doors, reach.cells().iter().map(|&index| index as usize))?;
                pace.spend((reach.distance - distance) as usize)?;
                distance = reach.distance;
            }
            let level = walker.advance(doors, |index| values[index] = distance)?;
            pace.spend(level.len())?;
            let takes_links = ways.linked().is_some() && distance < query.max;
            for place in level.take_while(|_| takes_links) {
                let from = walker.cells[place] as usize;
                if !ways.is_linked(from) {
                    continue;
                }
                for to in query.steps(shape.cell(from)).map(|step| shape.index(step.cell)) {
                    // A cell that only links lead to has no door to shut.
                    if doors.shut(to) || at_first[to] == 0 && values[to] == UNREACHED {
                        values[to] = distance + 1;
                        walker.push(to)?;
                    }
                }
            }
            if !walker.forget_past() {
                break;
            }
            distance += 1;
        }
        Ok(())
    }

    /// A shortest path to the first of the nearest `exits` that the walker reaches before any of
    /// `hazards`. All start together, and no walker starts safely on an exit. The doors must
    /// [`suffice`], and every step can be undone.
    ///
    /// Both share the doors, since a hazard cannot catch up through a cell that the walker has had.
    pub(crate) fn escape(
        &mut self,
        query: Query<'_>,
        exits: &mut dyn Iterator<Item = Cell>,
        hazards: &[Source],
    ) -> Result<Option<Path>, Error> {
        let Self { doors, walker, hazard, firsts, exits: is_exit } = self;
        let shape = query.grid.shape();
        let index = |source: &Source| shape.index(source.cell);
        is_exit.clear();
        memory::resize(is_exit, shape.cell_count().div_ceil(WORD), 0)?;
        for exit in exits.map(|exit| shape.index(exit)) {
            is_exit[exit / WORD] |= 1 << (exit % WORD);
        }
        let at_first = doors.open(query)?;
        hazard.start(doors, hazards.iter().map(index))?;
        walker.start(doors, std::iter::empty())?;
        let mut unharmed = query.sources.iter().map(index).filter(|&start| doors.shut(start));
        unharmed.try_for_each(|start| walker.push(start))?;
        firsts.clear();

        let mut pace = Pace::default();
        for distance in query.sources[0].start..=query.max {
            let burning = hazard.advance(doors, |_| {})?;
            hazard.forget_past();
            let mut exit = usize::MAX;
            let level = walker.advance(doors, |index| {
                if is_exit[index / WORD] >> (index % WORD) & 1 != 0 {
                    exit = exit.min(index);
                }
            })?;
            memory::push(firsts, level.start as u32)?;
            if exit != usize::MAX {
                let mut cells = memory::filled(firsts.len(), shape.cell(exit))?;
                let mut here = exit;
                for (cell, ends) in cells.iter_mut().zip(firsts.windows(2)).rev() {
                    let level = &walker.cells[ends[0] as usize..ends[1] as usize];
                    here = doors.step_back(here, at_first[here], level);
                    *cell = shape.cell(here);
                }
                return Ok(Some(Path { cells, distance }));
            } else if level.is_empty() {
                break;
            }
            pace.spend(level.len() + burning.len())?;
        }
        Ok(None)
    }
}

#[derive(Default)]
struct Doors {
    /// With a `margin` at both ends, which no hop can jump.
    bytes: Vec<u8>,
    margin: usize,
    /// The change of index on entering by each door.
    hops: Vec<isize>,
}

impl Doors {
    /// Opens the doors of every legal step, and returns them.
    fn open<'a>(&mut self, query: Query<'a>) -> Result<&'a [u8], Error> {
        let ways_back = query.grid.ways(!query.is_backward)?;
        let doors = ways_back.bytes(0);
        self.hops.clear();
        self.hops.extend(ways_back.hops().iter().map(|hop| -hop.offset));
        self.margin = self.hops.iter().map(|hop| hop.unsigned_abs()).max().unwrap_or(0);
        self.bytes.clear();
        memory::reserve(&mut self.bytes, doors.len() + 2 * self.margin)?;
        self.bytes.resize(self.margin, 0);
        self.bytes.extend_from_slice(doors);
        self.bytes.resize(doors.len() + 2 * self.margin, 0);
        Ok(doors)
    }

    /// Shuts a cell's doors, and tells whether any was open.
    fn shut(&mut self, index: usize) -> bool {
        std::mem::take(&mut self.bytes[self.margin + index]) != 0
    }

    /// The cell of `level` from which one of its `doors` leads into `here`.
    fn step_back(&self, here: usize, doors: u8, level: &[u32]) -> usize {
        let leads_here = |from: &usize| {
            let mut hops = self.hops.iter().enumerate();
            from.abs_diff(here) <= self.margin
                && hops.any(|(door, &hop)| {
                    doors >> door & 1 != 0 && from.wrapping_add_signed(hop) == here
                })
        };
        let before = level.iter().map(|&from| from as usize).find(leads_here);
        before.expect("a cell is entered from the level before it")
    }
}

/// A queue of row-major indices.
#[derive(Default)]
struct Line {
    cells: Vec<u32>,
    /// The part that is next to spread. Room to spare follows it.
    level: Range<usize>,
}

impl Line {
    fn start(
        &mut self,
        doors: &mut Doors,
        cells: impl Iterator<Item = usize>,
    ) -> Result<(), Error> {
        self.level = 0..0;
        for index in cells {
            doors.shut(index);
            self.push(index)?;
        }
        Ok(())
    }

    fn push(&mut self, index: usize) -> Result<(), Error> {
        memory::grow(&mut self.cells, self.level.end + 1, 0)?;
        self.cells[self.level.end] = index as u32;
        self.level.end += 1;
        Ok(())
    }

    /// Lets earlier levels be written over, and tells whether any cell is left.
    #[inline]
    fn forget_past(&mut self) -> bool {
        if self.level.start > 1024 {
            self.cells.copy_within(self.level.clone(), 0);
            self.level = 0..self.level.len();
        }
        !self.level.is_empty()
    }

    /// Shows `visit` each cell of the level, and queues the next. Returns the level that is done.
    #[inline(always)]
    fn advance(
        &mut self,
        doors: &mut Doors,
        visit: impl FnMut(usize),
    ) -> Result<Range<usize>, Error> {
        let level = self.level.clone();
        let most = level.len().saturating_mul(8).min(doors.bytes.len());
        memory::grow(&mut self.cells, level.end + most + 1, 0)?;
        let (past, next) = self.cells.split_at_mut(level.end);
        let cells = &past[level.start..];
        let len = if doors.hops.len() == 4 {
            spread::<4>(doors, cells, next, visit)
        } else {
            spread::<8>(doors, cells, next, visit)
        };
        self.level = level.end..level.end + len;
        Ok(level)
    }
}

/// Takes every hop from `cells` with no branch, lists the new cells, and returns their number.
#[inline(always)]
fn spread<const HOPS: usize>(
    doors: &mut Doors,
    cells: &[u32],
    next: &mut [u32],
    mut visit: impl FnMut(usize),
) -> usize {
    let hops: [isize; HOPS] = doors.hops[..].try_into().expect("the doors fit the grid");
    let cell_count = doors.bytes.len() - 2 * doors.margin;
    assert!(next.len() > cells.len().saturating_mul(HOPS).min(cell_count));
    let first = doors.bytes.as_mut_ptr().wrapping_add(doors.margin);
    let mut len = 0;
    for from in cells.iter().map(|&index| index as usize) {
        assert!(from < cell_count);
        visit(from);
        for (door, hop) in hops.into_iter().enumerate() {
            let to = from as isize + hop;
            // SAFETY: a hop from a cell ends within the margins. Only a cell has a door, and it is
            // new only once, so `next` has room.
            unsafe {
                let doors = first.offset(to);
                let is_new = *doors >> door & 1;
                *doors &= is_new.wrapping_sub(1);
                *next.get_unchecked_mut(len) = to as u32;
                len += usize::from(is_new);
            }
        }
    }
    len
}
