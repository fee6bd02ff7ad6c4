//! The search among moving obstacles. The front is every cell on which the walker can stand at
//! this tick. A walker that may wait has a thick front, so plain words over whole rows serve best.
//!
//! ```text
//!   front     spread    obstacles   next front
//!   . o .     o o o       . . x       o o .
//!   . . .     . o .       . x .       . . .
//! ```
//!
//! A hazard only grows, so a second visit to a cell in the same phase is of no use. Dropping such
//! visits in one phase of the period is enough to end a hopeless search, and takes one plane.

mod album;
mod fuse;

use std::ops::Range;

use gridwave_grid::raw::{WORD, memory};
use gridwave_grid::{Cell, Error, Grid};

use self::album::{Album, Memory};
use self::fuse::Fuse;
use super::retrace::retrace;
use crate::base::{Canvas, Gate, Pace, Phases, Query, Source, Stand};
use crate::kernel::Attempt;
use crate::layout::Prepared;
use crate::layout::shifts::{Bit, Shifts, shifted};
use crate::simd::{Backend, Task, Vector};

/// About how many words are spread in the time that a queue takes for one cell.
const WORDS_PER_CELL: u64 = 8;
/// The words that a search may waste before it gives up.
const PATIENCE: u64 = 1 << 15;
/// The front's cells are counted once in so many ticks.
const CENSUS: u32 = 16;

/// What a search is for.
pub(crate) enum Aim<'a, 'c> {
    /// A quickest route to one of these cells.
    Route(&'a [Cell]),
    /// The first tick on each cell.
    FirstTicks(&'a mut Canvas<'c>),
}

/// The cells at one tick.
#[derive(Default)]
struct Front {
    /// The grid's words, with a margin on both sides for the shifts.
    padded: Vec<usize>,
    margin: usize,
    /// All other words are 0.
    span: Range<usize>,
}

impl Front {
    fn reset(&mut self, len: usize, margin: usize) -> Result<(), Error> {
        self.margin = margin;
        self.span = 0..0;
        self.padded.clear();
        memory::resize(&mut self.padded, len + 2 * margin, 0)
    }

    #[inline(always)]
    fn words(&self) -> &[usize] {
        &self.padded[self.margin..][self.span.clone()]
    }

    #[inline(always)]
    fn words_mut(&mut self) -> &mut [usize] {
        &mut self.padded[self.margin..][self.span.clone()]
    }

    #[inline(always)]
    fn contains(&self, bit: Bit) -> bool {
        bit.is_in(&self.padded[self.margin..])
    }

    #[inline(always)]
    fn insert(&mut self, Bit { word, mask }: Bit) {
        self.padded[self.margin + word] |= mask;
        let Range { start, end } =
            if self.span.is_empty() { word..word } else { self.span.clone() };
        self.span = start.min(word)..end.max(word + 1);
    }

    /// Takes another span, all of whose words the caller must write.
    #[inline(always)]
    fn cover(&mut self, span: Range<usize>) -> &mut [usize] {
        let old = std::mem::replace(&mut self.span, span.clone());
        let words = &mut self.padded[self.margin..];
        for left_out in [old.start..old.end.min(span.start), old.start.max(span.end)..old.end] {
            if !left_out.is_empty() {
                words[left_out].fill(0);
            }
        }
        &mut words[span]
    }

    fn meets(&self, other: &Self) -> bool {
        let start = self.span.start.max(other.span.start);
        let span = start..self.span.end.min(other.span.end).max(start);
        let pairs = self.padded[self.margin..][span.clone()]
            .iter()
            .zip(&other.padded[other.margin..][span]);
        pairs.fold(0, |any, (own, other)| any | own & other) != 0
    }

    fn trim(&mut self) {
        let words = self.words();
        let first = words.iter().position(|&word| word != 0).unwrap_or(0);
        let end = words.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1);
        self.span = self.span.start + first..self.span.start + end;
    }
}

/// The kernel's buffers.
#[derive(Default)]
pub(crate) struct Ticks {
    front: Front,
    next: Front,
    /// The open cells that the hazard has spared so far.
    ground: Vec<usize>,
    /// The fronts so far in the first tick's phase.
    seen: Vec<usize>,
    /// The fronts so far, for first ticks.
    ever: Vec<usize>,
    fuse: Fuse,
    /// The walkers, by start and then by cell.
    walkers: Vec<Source>,
    exits: Front,
    album: Album,
}

impl Ticks {
    /// The route, if one was asked for and there is one. The grid has unit steps, and the gate
    /// is open or has deadlines.
    pub(crate) fn search(
        &mut self,
        backend: Backend,
        query: Query<'_>,
        phases: &dyn Phases,
        mut aim: Aim<'_, '_>,
        may_give_up: bool,
    ) -> Result<Attempt<Option<Vec<Stand>>>, Error> {
        let grid = query.grid;
        let shifts = grid.shifts()?;
        self.reset(query, shifts.reach, &aim)?;
        let Some(&Source { start: first, .. }) = self.walkers.first() else {
            return Ok(Attempt::Done(None));
        };
        let period = phases.period() as u32;
        let mut tick = first;
        let mut started = 0;
        let mut credit = PATIENCE;
        let mut pace = Pace::default();
        loop {
            if self.front.span.is_empty() {
                let Some(walker) = self.walkers.get(started) else {
                    return Ok(Attempt::Done(None));
                };
                tick = walker.start;
            }
            // Only the queue can tell whether a front this late is new, and so an overflow.
            if tick > query.max {
                return Ok(Attempt::GaveUp);
            }
            let starting =
                self.walkers[started..].iter().take_while(|walker| walker.start == tick).count();
            self.advance(backend, query, shifts, phases, tick, started..started + starting)?;
            started += starting;
            let work = self.front.span.len() + shifts.links.len() + 1;
            if (tick - first).is_multiple_of(period) {
                self.drop_seen();
            }
            self.front.trim();

            match &mut aim {
                Aim::FirstTicks(canvas) => self.write_first_ticks(grid, tick, canvas),
                Aim::Route(exits) => {
                    let is_held = |exit: &&Cell| self.front.contains(Bit::of(grid, **exit));
                    if self.front.meets(&self.exits)
                        && let Some(&cell) = exits.iter().find(is_held)
                    {
                        let end = Stand { cell, state: 0, distance: tick };
                        let mut past = Memory {
                            query,
                            shifts,
                            phases,
                            walkers: &self.walkers,
                            album: &self.album,
                        };
                        return Ok(Attempt::Done(Some(retrace(&mut past, end)?)));
                    }
                    self.album.offer(tick, &self.front)?;
                }
            }

            if (tick - first).is_multiple_of(CENSUS) {
                let cells: u64 =
                    self.front.words().iter().map(|word| u64::from(word.count_ones())).sum();
                credit += cells * u64::from(CENSUS) * WORDS_PER_CELL;
            }
            credit = credit.saturating_sub(work as u64);
            if credit == 0 && may_give_up {
                return Ok(Attempt::GaveUp);
            }
            pace.spend(work)?;
            tick += 1;
        }
    }

    fn reset(&mut self, query: Query<'_>, margin: usize, aim: &Aim<'_, '_>) -> Result<(), Error> {
        let grid = query.grid;
        let len = grid.words().len();
        self.front.reset(len, margin)?;
        self.next.reset(len, margin)?;
        self.ground.clear();
        memory::extend(&mut self.ground, grid.words().iter().copied())?;
        self.seen.clear();
        memory::resize(&mut self.seen, len, 0)?;
        self.fuse.clear();
        self.walkers.clear();
        memory::extend(&mut self.walkers, query.sources.iter().copied())?;
        self.walkers.sort_unstable_by_key(|walker| (walker.start, walker.cell));
        self.album.clear();
        self.exits.reset(len, 0)?;
        self.ever.clear();
        match aim {
            Aim::Route(exits) => {
                exits.iter().for_each(|&exit| self.exits.insert(Bit::of(grid, exit)))
            }
            Aim::FirstTicks(_) => memory::resize(&mut self.ever, len, 0)?,
        }
        Ok(())
    }

    /// Moves the front on to `tick`, at which the `starting` walkers join it.
    fn advance(
        &mut self,
        backend: Backend,
        query: Query<'_>,
        shifts: &Shifts,
        phases: &dyn Phases,
        tick: u32,
        starting: Range<usize>,
    ) -> Result<(), Error> {
        let Self { front, next, ground, fuse, walkers, .. } = self;
        let grid = query.grid;
        if let Gate::Before(deadlines) = query.gate {
            fuse.burn(grid, deadlines, tick, ground)?;
        }
        let blocked = phases.at(tick)?.words();
        backend.run(Spread { shifts, stride: grid.stride(), front, next, ground, blocked });
        let linked =
            shifts.links.iter().filter(|(from, _)| front.contains(*from)).map(|&(_, to)| to);
        let starts = walkers[starting].iter().map(|walker| Bit::of(grid, walker.cell));
        linked
            .chain(starts)
            .filter(|bit| bit.is_in(ground) && !bit.is_in(blocked))
            .for_each(|bit| next.insert(bit));
        std::mem::swap(front, next);
        Ok(())
    }

    fn drop_seen(&mut self) {
        let seen = &mut self.seen[self.front.span.clone()];
        for (word, seen) in self.front.words_mut().iter_mut().zip(seen) {
            *word &= !*seen;
            *seen |= *word;
        }
    }

    fn write_first_ticks(&mut self, grid: &Grid, tick: u32, canvas: &mut Canvas<'_>) {
        canvas.touch_all();
        let ever = &mut self.ever[self.front.span.clone()];
        for ((i, &word), ever) in self.front.span.clone().zip(self.front.words()).zip(ever) {
            let mut fresh = word & !*ever;
            *ever |= word;
            while fresh != 0 {
                let first = i / grid.stride() * grid.shape().cols() + i % grid.stride() * WORD;
                canvas.values[first + fresh.trailing_zeros() as usize] = tick;
                fresh &= fresh - 1;
            }
        }
    }
}

/// One tick of waiting, and of every move that is a shift.
struct Spread<'a> {
    shifts: &'a Shifts,
    stride: usize,
    front: &'a Front,
    next: &'a mut Front,
    ground: &'a [usize],
    blocked: &'a [usize],
}

impl Task for Spread<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { shifts, stride, front, next, ground, blocked } = self;
        // Whole vectors are quicker than the words left over.
        let start = front.span.start.saturating_sub(shifts.reach) / 8 * 8;
        let end = (front.span.end + shifts.reach).next_multiple_of(8).min(ground.len());
        let words = next.cover(start..end);
        let (first, len) = (front.margin + start, words.len());
        let (ground, blocked) = (&ground[start..][..len], &blocked[start..][..len]);
        let from = |first: usize| &front.padded[first..][..len];
        if let Some(seams) = &shifts.seams {
            let seams = &seams[start..][..len];
            let (own, before, after) = (from(first), from(first - 1), from(first + 1));
            let (above, below) = (from(first - stride), from(first + stride));
            for i in 0..len {
                let carried = (before[i] >> (WORD - 1) | after[i] << (WORD - 1)) & seams[i];
                let spread = own[i] | own[i] << 1 | own[i] >> 1 | carried | above[i] | below[i];
                words[i] = spread & ground[i] & !blocked[i];
            }
            return;
        }
        words.copy_from_slice(from(first));
        for shift in &shifts.shifts {
            let moved = shifted(&front.padded, first, len, shift.bits);
            for ((word, moved), entered) in words.iter_mut().zip(moved).zip(&shift.entered[start..])
            {
                *word |= moved & entered;
            }
        }
        for i in 0..len {
            words[i] &= ground[i] & !blocked[i];
        }
    }
}
