//! What a search keeps of its fronts, and the steps back that this allows.

use std::ops::Range;

use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, Error};

use super::Front;
use crate::base::{Phases, Query, Source, Stand};
use crate::kernel::layers::retrace::Past;
use crate::layout::shifts::{Bit, Shifts};

/// The fronts of some ticks. The larger a front, the longer the wait for the next one that is
/// kept: this balances the time to copy it against the time to retrace the ticks between.
#[derive(Default)]
pub(super) struct Album {
    pages: Vec<Page>,
    words: Vec<usize>,
}

struct Page {
    tick: u32,
    span: Range<usize>,
    /// Where its words begin in the album.
    first: usize,
}

impl Album {
    pub(super) fn clear(&mut self) {
        self.pages.clear();
        self.words.clear();
    }

    pub(super) fn offer(&mut self, tick: u32, front: &Front) -> Result<(), Error> {
        let gap = (front.span.len() / 96).isqrt().min(16) as u32;
        // The ticks with no front are those after an empty page.
        if self.pages.last().is_some_and(|last| !last.span.is_empty() && tick - last.tick < gap) {
            return Ok(());
        }
        memory::push(
            &mut self.pages,
            Page { tick, span: front.span.clone(), first: self.words.len() },
        )?;
        memory::reserve(&mut self.words, front.span.len())?;
        self.words.extend_from_slice(front.words());
        Ok(())
    }

    /// The last page that is not after `tick`.
    fn page(&self, tick: u32) -> Option<&Page> {
        self.pages[..self.pages.partition_point(|page| page.tick <= tick)].last()
    }

    fn shows(&self, page: &Page, bit: Bit) -> bool {
        page.span.contains(&bit.word)
            && self.words[page.first + bit.word - page.span.start] & bit.mask != 0
    }
}

pub(super) struct Memory<'a> {
    pub(super) query: Query<'a>,
    pub(super) shifts: &'a Shifts,
    pub(super) phases: &'a dyn Phases,
    pub(super) walkers: &'a [Source],
    pub(super) album: &'a Album,
}

impl Past for Memory<'_> {
    fn is_start(&self, stand: Stand) -> bool {
        let key = |walker: &Source| (walker.start, walker.cell);
        self.walkers.binary_search_by_key(&(stand.distance, stand.cell), key).is_ok()
    }

    fn add_before(&mut self, stand: Stand, stands: &mut Vec<Stand>) -> Result<(), Error> {
        let Query { grid, gate, .. } = self.query;
        let Some(tick) = stand.distance.checked_sub(1) else { return Ok(()) };
        let Some(page) = self.album.page(tick).filter(|page| !page.span.is_empty()) else {
            return Ok(());
        };
        let blocked = if page.tick == tick { None } else { Some(self.phases.at(tick)?) };
        let mut offer = |cell: Cell| {
            let is_possible = blocked.map_or_else(
                || self.album.shows(page, Bit::of(grid, cell)),
                |blocked| {
                    !blocked.contains(cell) && gate.admit(grid.shape().index(cell), tick) == tick
                },
            );
            if is_possible {
                memory::push(stands, Stand { cell, state: 0, distance: tick })
            } else {
                Ok(())
            }
        };
        if self.shifts.links.is_empty() {
            self.shifts.before(grid, stand.cell).try_for_each(|(cell, _)| offer(cell))?;
        } else {
            grid.steps_into(stand.cell).try_for_each(|step| offer(step.cell))?;
        }
        // Staying put is tried first, so that a walker does not pace about where it could wait.
        offer(stand.cell)?;
        Ok(())
    }
}
