//! The search among moving obstacles. The front is every cell on which the walker can stand at
//! this tick. A walker that may wait has a thick front, so it is kept as bits.
//!
//! ```text
//!   front     spread    obstacles   next front
//!   . o .     o o o       . . x       o o .
//!   . . .     . o .       . x .       . . .
//! ```
//!
//! A hazard only grows, so a second visit to a cell in the same phase is of no use. Such visits are
//! dropped in one phase of each period. That ends a hopeless search, and it leaves a front that is
//! only a few periods thick, so the time grows with the cells and not with the cells times the ticks.

mod checkpoints;
mod expiry;
mod front;
mod strips;

use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, Error};

use self::checkpoints::{Checkpoints, History};
use self::expiry::ExpiryBuckets;
use self::front::Front;
use self::strips::Strips;
use super::retrace::retrace;
use crate::base::{Budget, Cancellation, Gate, Node, Output, Phases, Query, Source, sort_by_key};
use crate::kernel::Attempt;
use crate::layout::Prepared;
use crate::layout::shifts::Bit;

/// About how many words are spread in the time that a queue takes for one cell.
const WORDS_PER_CELL: usize = 8;
/// The budget is kept from one tick in this many, as counting the front's cells is slow.
const COUNT_EVERY: usize = 16;

/// What a search is for.
pub(crate) enum Wanted<'a, 'c> {
    /// A quickest route to one of these cells.
    Route(&'a [Cell]),
    /// The first tick on each cell.
    FirstTicks(&'a mut Output<'c>),
}

/// The kernel's buffers.
#[derive(Default)]
pub(crate) struct Ticks {
    strips: Strips,
    front: Front,
    /// The open cells that the hazard has not yet reached.
    open: Vec<usize>,
    /// The cells that the front has held in the first tick's phase.
    seen: Vec<usize>,
    /// The exits, or else the cells that have their first tick.
    marked: Vec<usize>,
    expiry: ExpiryBuckets,
    /// The walkers, by start and then by cell.
    walkers: Vec<Source>,
    /// Both ends of each step that is no shift.
    links: Vec<[Bit; 2]>,
    checkpoints: Checkpoints,
}

impl Ticks {
    /// The route, if one was asked for and there is one. The grid has unit steps, and the gate
    /// is open or has deadlines.
    pub(crate) fn search(
        &mut self,
        query: Query<'_>,
        phases: &dyn Phases,
        mut wanted: Wanted<'_, '_>,
        mut budget: Budget,
    ) -> Result<Attempt<Option<Vec<Node>>>, Error> {
        self.reset(query, &wanted)?;
        let Self { strips, front, open, seen, marked, expiry, walkers, links, checkpoints } = self;
        let (grid, mut waiting) = (query.grid, &walkers[..]);
        let first = walkers.first().map_or(0, |walker| walker.start);
        let (mut tick, mut cancellation) = (first, Cancellation::default());
        loop {
            if front.runs.is_empty() {
                let Some(walker) = waiting.first() else { return Ok(Attempt::Done(None)) };
                tick = walker.start;
            }
            // Only the queue can tell whether a front this late is new, and so an overflow.
            if tick > query.max || budget.is_spent() {
                return Ok(Attempt::GaveUp);
            }
            if let Gate::Before(deadlines) = query.gate {
                expiry.expire(deadlines, tick, |index| {
                    let Bit { word, mask } = strips.bit(grid.shape().cell(index));
                    open[word] &= !mask;
                })?;
            }
            let blocked = phases.at(tick)?;
            front.spread(strips, open, blocked.words());
            let is_free = |&bit: &Bit| bit.is_in(open) && !blocked.contains(strips.cell(bit));
            for &[from, to] in &*links {
                if from.is_in(&front.last) && is_free(&to) {
                    front.insert(to)?;
                }
            }
            let count = waiting.partition_point(|walker| walker.start == tick);
            let starts = waiting[..count].iter().map(|walker| strips.bit(walker.cell));
            starts.filter(is_free).try_for_each(|bit| front.insert(bit))?;
            waiting = &waiting[count..];
            front.renew(strips)?;
            if (tick - first).is_multiple_of(phases.period() as u32) {
                front.drop_seen(seen);
            }

            match &mut wanted {
                Wanted::FirstTicks(output) => {
                    output.touch_all();
                    front.mark_new(marked, |bit| {
                        output.values[grid.shape().index(strips.cell(bit))] = tick;
                    });
                }
                Wanted::Route(exits) => {
                    let is_held = |exit: &&Cell| strips.bit(**exit).is_in(&front.words);
                    // Looking up a few exits is quicker than a pass over the front.
                    if (exits.len() <= 4 || front.meets(marked))
                        && let Some(&cell) = exits.iter().find(is_held)
                    {
                        let shifts = grid.shifts()?;
                        let mut history =
                            History { query, shifts, strips, phases, walkers, checkpoints };
                        let end = Node { cell, state: 0, distance: tick };
                        return Ok(Attempt::Done(Some(retrace(&mut history, end)?)));
                    }
                    checkpoints.offer(tick, front)?;
                }
            }

            let work = front.active_words() + links.len() + 1;
            if (tick - first).is_multiple_of(COUNT_EVERY as u32) {
                let cells = front.cell_count().min(work);
                budget.record(work * COUNT_EVERY / WORDS_PER_CELL, cells * COUNT_EVERY);
            }
            cancellation.check(work)?;
            tick += 1;
        }
    }

    fn reset(&mut self, query: Query<'_>, wanted: &Wanted<'_, '_>) -> Result<(), Error> {
        let Self { strips, open, walkers, links, .. } = self;
        let shifts = query.grid.shifts()?;
        strips.follow(query.grid, shifts)?;
        self.front.reset(strips.open.len())?;
        for plane in [&mut *open, &mut self.seen, &mut self.marked] {
            plane.clear();
            memory::resize(plane, strips.open.len(), 0)?;
        }
        open.copy_from_slice(&strips.open);
        if let Wanted::Route(exits) = wanted {
            exits
                .iter()
                .map(|&exit| strips.bit(exit))
                .for_each(|bit| self.marked[bit.word] |= bit.mask);
        }
        self.expiry.clear();
        self.checkpoints.clear();
        links.clear();
        memory::extend(links, shifts.links.iter().map(|ends| ends.map(|cell| strips.bit(cell))))?;
        walkers.clear();
        memory::extend(walkers, query.sources.iter().copied())?;
        sort_by_key(walkers, |walker| (walker.start, walker.cell));
        Ok(())
    }
}
