//! The search under a table of rules. Each state that the walker gets into has a layer of tiles,
//! which holds the cells reached in that state. A level spreads each tile that is awake, and hands
//! the part that falls on each kind of cell to the layer that the rules name.
//!
//! ```text
//!   layer of state 0   o o k .      The spread onto the key goes to state 1,
//!                          |        where the door is open.
//!   layer of state 1   . . o D
//! ```
//!
//! StateLayers are thin, so most tiles sleep. Before each round of a few levels, a front wakes the
//! neighbouring tiles that it is near. A cell that comes from
//! another layer wakes tiles in the same way.

mod history;
mod kinds;
mod spread;
mod stack;

use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, Error};

use self::history::History;
use self::kinds::SIDE;
pub(crate) use self::kinds::Tiles;
use self::spread::{FindFronts, Pattern, Spread, pattern_of};
use self::stack::Stack;
use crate::base::{Budget, Cancellation, Node, Query, Ruled, Source, sort_by_key};
use crate::kernel::Attempt;
use crate::simd::{Backend, Plane};

/// The levels in a round.
const ROUND: u32 = 4;
/// No step may cost more.
pub(crate) const DEAREST: u32 = 32;
/// Once in so many rounds, the fronts' cells are counted and idle tiles are put to sleep.
const SAMPLING: usize = 4;

/// Cells that are due in a slot.
#[derive(Clone, Copy)]
struct Arrival {
    slot: u32,
    cells: [u32; SIDE],
}

/// What is due at each of the coming distances, by its remainder.
type Arrivals = [Vec<Arrival>; DEAREST as usize];

/// What a search does not change.
#[derive(Clone, Copy)]
pub(crate) struct Problem<'a> {
    pub(crate) query: Query<'a>,
    pub(crate) ruled: Ruled<'a>,
    pub(crate) tiles: &'a Tiles,
    pub(crate) goals: &'a [Cell],
    pub(crate) keeps_route: bool,
}

/// The kernel's buffers.
#[derive(Default)]
pub(crate) struct StateLayers {
    stack: Stack,
    arrivals: Arrivals,
    /// The slots with a front at the end of a round.
    live: Vec<(u32, Pattern)>,
    /// By start and then by cell; the first `started` have started.
    sources: Vec<Source>,
    started: usize,
    /// The goals by tile; for each tile, where its goals begin; and the slots that are awake on
    /// goals, in a state in which the walker may end.
    goals: Vec<Cell>,
    first_goals: Vec<u32>,
    watched: Vec<u32>,
    history: History,
}

impl StateLayers {
    /// The route to the nearest goal or, if it is not kept, its end alone. Every step costs from
    /// 1 to [`DEAREST`], whichever cell it enters.
    pub(crate) fn search(
        &mut self,
        backend: Backend,
        problem: Problem<'_>,
        mut budget: Budget,
    ) -> Result<Attempt<Option<Vec<Node>>>, Error> {
        let Problem { query, ruled, tiles, .. } = problem;
        self.reset(problem)?;
        let mut distance = 0;
        let mut cancellation = Cancellation::default();
        for round in 0_usize.. {
            if self.stack.awake.is_empty() && self.arrivals.iter().all(Vec::is_empty) {
                let Some(source) = self.sources.get(self.started) else { break };
                distance = source.start;
            }
            let first = distance;
            let mut end = None;
            while end.is_none() && distance - first < ROUND {
                if distance > query.max {
                    // Only the queue can tell whether anything new lies beyond, and so an overflow.
                    return Ok(if query.is_limited {
                        Attempt::Done(None)
                    } else {
                        Attempt::GaveUp
                    });
                }
                self.advance(backend, problem, distance)?;
                end = self.find_goal(tiles, distance);
                distance += 1;
            }
            if problem.keeps_route {
                self.history.remember(&self.stack, first)?;
            }
            if let Some(end) = end {
                let route =
                    if problem.keeps_route { self.retrace(problem, end)? } else { vec![end] };
                return Ok(Attempt::Done(Some(route)));
            }

            let visits = (self.stack.awake.len() + 2) * ROUND as usize;
            let cells = self.begin_round(backend, problem, round % SAMPLING == 0)?;
            // Where lower states are better, a queue comes to a cell in only a few of them.
            let spared =
                if ruled.is_lower_better { (self.stack.states.len() / 3).max(1) } else { 1 };
            // A queue takes a cell in about the time of one visit.
            budget.record(visits, cells * SAMPLING * ROUND as usize / spared);
            if budget.is_spent() {
                return Ok(Attempt::GaveUp);
            }
            cancellation.check(8 * visits)?;
        }
        Ok(Attempt::Done(None))
    }

    fn reset(&mut self, problem: Problem<'_>) -> Result<(), Error> {
        let Problem { query, tiles, goals, .. } = problem;
        self.stack.reset(problem)?;
        self.arrivals.iter_mut().for_each(Vec::clear);
        self.history.clear();
        self.sources.clear();
        memory::extend(&mut self.sources, query.sources.iter().copied())?;
        sort_by_key(&mut self.sources, |source| (source.start, source.cell));
        self.started = 0;

        self.watched.clear();
        self.goals.clear();
        memory::extend(&mut self.goals, goals.iter().copied())?;
        sort_by_key(&mut self.goals, |&goal| tiles.place(goal));
        self.first_goals.clear();
        let first_goal = |tile| self.goals.partition_point(|&goal| tiles.place(goal) < tile) as u32;
        memory::extend(&mut self.first_goals, (0..tiles.len() + 1).map(first_goal))
    }

    /// Reaches all that lies at `distance`.
    fn advance(
        &mut self,
        backend: Backend,
        problem: Problem<'_>,
        distance: u32,
    ) -> Result<(), Error> {
        let Self { stack, arrivals, sources, started, .. } = self;
        backend.run(Spread { stack, arrivals, tiles: problem.tiles, distance })?;
        let due = &mut arrivals[(distance % DEAREST) as usize];
        for source in sources[*started..].iter().take_while(|source| source.start == distance) {
            let slot = stack.slot(
                problem.tiles,
                problem.ruled.first_state,
                problem.tiles.place(source.cell),
            )?;
            let mut cells = [0; SIDE];
            cells[source.cell.row % SIDE] = 1 << (source.cell.col % SIDE);
            arrive(stack, &Arrival { slot, cells });
            *started += 1;
        }
        due.iter().for_each(|arrival| arrive(stack, arrival));
        due.clear();
        std::mem::swap(&mut stack.reached, &mut stack.next);
        self.enlist(problem)
    }

    /// Wakes the slots that the next round needs. At a sample it puts the others to sleep, and gives
    /// the cells of all fronts.
    fn begin_round(
        &mut self,
        backend: Backend,
        problem: Problem<'_>,
        is_sample: bool,
    ) -> Result<usize, Error> {
        let Self { stack, live, watched, .. } = self;
        memory::reserve(live, stack.awake.len())?;
        let cells = backend.run(FindFronts { stack, live, takes_all: is_sample });
        if is_sample {
            stack.put_to_sleep();
            watched.clear();
        }
        live.drain(..).for_each(|(slot, pattern)| stack.wake(slot, pattern));
        self.enlist(problem).map(|()| cells)
    }

    /// Takes on the slots that have just woken.
    fn enlist(&mut self, problem: Problem<'_>) -> Result<(), Error> {
        let len = problem.tiles.len() as u32;
        for i in self.stack.enlist(problem)? {
            let slot = self.stack.awake[i];
            let tile = (slot % len) as usize;
            if self.first_goals[tile] < self.first_goals[tile + 1]
                && problem.ruled.may_end_in(self.stack.states[(slot / len) as usize] as usize)
            {
                memory::push(&mut self.watched, slot)?;
            }
        }
        Ok(())
    }

    fn find_goal(&self, tiles: &Tiles, distance: u32) -> Option<Node> {
        self.watched.iter().find_map(|&slot| {
            let (layer, tile) = (slot as usize / tiles.len(), slot as usize % tiles.len());
            let goals =
                &self.goals[self.first_goals[tile] as usize..self.first_goals[tile + 1] as usize];
            let &cell =
                goals.iter().find(|&&goal| holds(&self.stack.reached[slot as usize], goal))?;
            Some(Node { cell, state: self.stack.states[layer] as usize, distance })
        })
    }
}

/// Adds cells to the level that is being written.
fn arrive(stack: &mut Stack, Arrival { slot, cells }: &Arrival) {
    let next = &mut stack.next[*slot as usize].0;
    next.iter_mut().zip(cells).for_each(|(next, cells)| *next |= cells);
    stack.wake(*slot, pattern_of(cells));
}

/// Whether the tile of `cell` holds it.
#[inline]
fn holds(tile: &Plane, cell: Cell) -> bool {
    tile.0[cell.row % SIDE] >> (cell.col % SIDE) & 1 != 0
}
