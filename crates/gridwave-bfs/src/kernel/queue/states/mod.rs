//! The queue over cells and states: keys held, walls broken, or the phase of moving obstacles.
//!
//! Think of a copy of the grid for each state, with a [`Rule`] that says in which copy a step
//! lands. A bit for each cell and state marks what was visited.
//!
//! ```text
//!   state 0   @ . k        Stepping on the key leads to state 1,
//!                 |        where the door is open.
//!   state 1   . . k D E
//! ```
//!
//! For a route the queue is kept whole, and each visit names the one that it came from.

mod marks;
mod rule;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use gridwave_grid::raw::{WORD, memory};
use gridwave_grid::{Cell, Error};

use self::marks::{Marks, blank};
pub(crate) use self::rule::Rule;
use crate::base::{Cancellation, Node, Output, Query, ones};
use crate::layout::Prepared;
use crate::layout::successors::Successors;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Visit {
    cell: u32,
    state: u32,
    /// The place in the queue of the visit before, or [`NO_PARENT`].
    parent: u32,
}

const NO_PARENT: u32 = u32::MAX;
const BAD_STATE: &str = "the rule gave a state that is not below the number of states";

/// The visit that a step leaves.
#[derive(Clone, Copy)]
struct Origin {
    cell: usize,
    state: usize,
    /// Its place in the queue.
    place: u32,
    distance: u64,
}

/// The queue's buffers.
#[derive(Default)]
pub(crate) struct StateBuffers {
    each: Vec<usize>,
    lowest: Vec<u32>,
    queue: Vec<Visit>,
    later: BinaryHeap<Reverse<(u64, Visit)>>,
    levels: Vec<(usize, u32)>,
}

/// One search.
pub(crate) struct States<'a, R> {
    query: Query<'a>,
    successors: &'a Successors,
    /// A step that is free may yet beat one of cost 1, which must then wait its turn too.
    has_free_steps: bool,
    rule: R,
    marks: Marks<'a>,
    /// The first `len` are visits, by rising distance.
    queue: &'a mut Vec<Visit>,
    len: usize,
    /// The steps that cost more or less than 1, by the distance at which they end.
    later: &'a mut BinaryHeap<Reverse<(u64, Visit)>>,
    /// If a route is wanted: where each level begins in the queue, and its distance.
    levels: Option<&'a mut Vec<(usize, u32)>>,
}

impl<'a, R: Rule> States<'a, R> {
    /// Unless lower states are better, cells times states must be within the limit.
    pub(crate) fn new(
        query: Query<'a>,
        mut rule: R,
        keeps_route: bool,
        buffers: &'a mut StateBuffers,
    ) -> Result<Self, Error> {
        let shape = query.grid.shape();
        let cells = shape.cell_count();
        let StateBuffers { each, lowest, queue, later, levels } = buffers;
        let marks = if rule.is_lower_better() {
            Marks::Lowest(blank(lowest, cells)?)
        } else {
            Marks::Each(blank(each, (cells * rule.count()).div_ceil(WORD))?, cells)
        };
        levels.clear();
        let mut starts = std::mem::take(later).into_vec();
        starts.clear();
        for source in query.sources {
            let cell = shape.index(source.cell);
            if let Some(state) = rule.begin(cell, source.start)? {
                let visit = Visit { cell: cell as u32, state: state as u32, parent: NO_PARENT };
                memory::push(&mut starts, Reverse((source.start.into(), visit)))?;
            }
        }
        *later = starts.into();
        Ok(Self {
            query,
            successors: query.grid.successors(false)?,
            has_free_steps: query.grid.step_cost_bounds().0 == 0,
            marks,
            rule,
            queue,
            len: 0,
            later,
            levels: keeps_route.then_some(levels),
        })
    }

    /// The route to the nearest cell and state that `is_goal` accepts or, if it is not kept, its
    /// end alone.
    pub(crate) fn route(
        mut self,
        is_goal: impl Fn(usize, usize) -> bool,
    ) -> Result<Option<Vec<Node>>, Error> {
        let Some((last, distance)) = self.search(|cell, state, _| is_goal(cell, state))? else {
            return Ok(None);
        };
        let shape = self.query.grid.shape();
        let node = |place: usize, distance| {
            let Visit { cell, state, .. } = self.queue[place];
            Node { cell: shape.cell(cell as usize), state: state as usize, distance }
        };
        let Some(levels) = &self.levels else { return Ok(Some(vec![node(last, distance)])) };
        let parent = |&place: &usize| {
            Some(self.queue[place].parent)
                .filter(|&parent| parent != NO_PARENT)
                .map(|parent| parent as usize)
        };
        let level = |place| levels[levels.partition_point(|&(first, _)| first <= place) - 1];
        let mut route = memory::collect(
            std::iter::successors(Some(last), parent).map(|place| node(place, level(place).1)),
        )?;
        route.reverse();
        Ok(Some(route))
    }

    /// Writes each cell's least distance, in any state.
    pub(crate) fn distances(mut self, output: &mut Output<'_>) -> Result<(), Error> {
        output.clear();
        output.touch_all();
        let write = |cell: usize, _, distance: u32| {
            output.values[cell] = distance.min(output.values[cell]);
            false
        };
        self.search(write).map(drop)
    }

    /// Shows `is_goal` each visit by rising distance, and stops at the first that it accepts.
    /// Returns its place in the queue, and its distance.
    fn search(
        &mut self,
        mut is_goal: impl FnMut(usize, usize, u32) -> bool,
    ) -> Result<Option<(usize, u32)>, Error> {
        let mut cancellation = Cancellation::default();
        let mut first = 0;
        let mut due = 0;
        loop {
            if first == self.len {
                let Some(&Reverse((earliest, _))) = self.later.peek() else { return Ok(None) };
                due = earliest;
            }
            self.take_later(due)?;
            if first == self.len {
                continue;
            } else if due > self.query.max.into() {
                return if self.query.is_limited { Ok(None) } else { Err(Error::Overflow) };
            }
            let (level, distance) = (first..self.len, due as u32);
            if let Some(levels) = &mut self.levels {
                memory::push(levels, (first, distance))?;
            }
            let mut visits = self.queue[level.clone()].iter();
            if let Some(found) = visits
                .position(|visit| is_goal(visit.cell as usize, visit.state as usize, distance))
            {
                return Ok(Some((first + found, distance)));
            }
            self.rule.prepare(distance)?;
            self.expand(level.clone(), due)?;
            self.drop_beaten(level.end);
            cancellation.check(level.len())?;
            if self.levels.is_some() {
                first = level.end;
            } else {
                self.queue.copy_within(level.end..self.len, 0);
                self.len -= level.end;
            }
            due += 1;
        }
    }

    /// Queues the steps and sources that end at `due`.
    fn take_later(&mut self, due: u64) -> Result<(), Error> {
        while let Some(&Reverse((at, visit))) = self.later.peek()
            && at == due
        {
            self.later.pop();
            self.offer(visit)?;
        }
        Ok(())
    }

    /// Takes every step from a level's visits.
    fn expand(&mut self, level: Range<usize>, distance: u64) -> Result<(), Error> {
        let grid = self.query.grid;
        let (successors, offsets, step_costs) =
            (self.successors, self.successors.offsets(), grid.step_costs());
        let moves = grid.moves().as_slice();
        let asks_corners = self.rule.may_shut_corners() && grid.moves().mind_corners();
        if grid.has_unit_steps()
            && self.rule.is_free()
            && !asks_corners
            && !R::MAY_WAIT
            && successors.linked().is_none()
        {
            return self.expand_plainly(level);
        }
        for place in level {
            let Visit { cell, state, .. } = self.queue[place];
            let from = Origin {
                cell: cell as usize,
                state: state as usize,
                place: place as u32,
                distance,
            };
            if successors.is_linked(from.cell) {
                self.take_linked(from)?;
            } else {
                let mut mask = successors.mask(from.cell);
                if asks_corners {
                    mask = self.without_shut_corners(from, mask);
                }
                while mask != 0 {
                    let offset = &offsets[mask.trailing_zeros() as usize];
                    let to = from.cell.wrapping_add_signed(offset.delta);
                    self.take(
                        from,
                        to,
                        offset.number,
                        step_costs.step(moves[offset.number].cost(), to),
                    )?;
                    mask &= mask - 1;
                }
            }
            if R::MAY_WAIT {
                self.take(from, from.cell, usize::MAX, 1)?;
            }
        }
        Ok(())
    }

    /// [`expand`](Self::expand), where every step is an offset and costs 1. The steps are
    /// listed first and marked later, which keeps both loops small.
    fn expand_plainly(&mut self, level: Range<usize>) -> Result<(), Error> {
        let Self { successors, rule, marks, queue, len, .. } = self;
        let (count, mut is_valid) = (rule.count() as u32, true);
        for first in level.clone().step_by(256) {
            let places = first..level.end.min(first + 256);
            memory::grow(
                queue,
                *len + places.len() * successors.offsets().len(),
                Visit::default(),
            )?;
            let (visits, next) = queue.split_at_mut(*len);
            let mut end = 0;
            // A visit's steps stay together, so that neighbours in the queue are near in memory.
            for (parent, &Visit { cell, state, .. }) in (first as u32..).zip(&visits[places]) {
                for bit in ones(successors.mask(cell as usize)) {
                    let offset = &successors.offsets()[bit];
                    let to = (cell as usize).wrapping_add_signed(offset.delta);
                    let outcome = rule.step(state as usize, cell as usize, to, offset.number);
                    is_valid &= !outcome.is_allowed() | (outcome.after < count);
                    next[end] = Visit { cell: to as u32, state: outcome.after, parent };
                    end += usize::from(outcome.after < count);
                }
            }
            *len += marks.keep_new(&mut next[..end]);
        }
        if is_valid { Ok(()) } else { Err(Error::unsupported(BAD_STATE)) }
    }

    /// Takes the steps of a cell that has more than its offsets.
    #[inline(never)]
    fn take_linked(&mut self, from: Origin) -> Result<(), Error> {
        let grid = self.query.grid;
        let cell = grid.shape().cell(from.cell);
        for step in grid.steps_from(cell) {
            if self.clears_corner(cell, from.state, step.number) {
                self.take(from, grid.shape().index(step.cell), step.number, step.cost)?;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn without_shut_corners(&self, from: Origin, mask: u32) -> u32 {
        let cell = self.query.grid.shape().cell(from.cell);
        let offsets =
            self.successors.offsets().iter().enumerate().filter(|(bit, _)| mask >> bit & 1 != 0);
        let clear =
            offsets.filter(|(_, offset)| self.clears_corner(cell, from.state, offset.number));
        clear.map(|(bit, _)| 1 << bit).sum()
    }

    /// Whether a step that the grid allows also gets past the cells that the rule shuts.
    fn clears_corner(&self, from: Cell, state: usize, number: usize) -> bool {
        let grid = self.query.grid;
        let is_shut = |cell| self.rule.shuts_corner(state, cell, grid);
        grid.moves().as_slice().get(number).is_none_or(|&step| {
            !self.rule.may_shut_corners()
                || grid.sides_needed(step) == 0
                || grid.clears_corner(from, step, &is_shut)
        })
    }

    /// Takes one step, for which the grid asks `cost`, if the rule allows it.
    #[inline(always)]
    fn take(&mut self, from: Origin, to: usize, number: usize, cost: u64) -> Result<(), Error> {
        let outcome = self.rule.step(from.state, from.cell, to, number);
        if outcome.after as usize >= self.rule.count() {
            return if outcome.is_allowed() { Err(Error::unsupported(BAD_STATE)) } else { Ok(()) };
        }
        let visit = Visit { cell: to as u32, state: outcome.after, parent: from.place };
        let cost = cost + u64::from(outcome.cost);
        if cost == 1 && !self.has_free_steps {
            return self.offer(visit);
        }
        self.later
            .try_reserve(1)
            .map_err(|_| Error::out_of_memory(size_of_val(self.later.as_slice())))?;
        self.later.push(Reverse((from.distance.saturating_add(cost), visit)));
        Ok(())
    }

    /// Queues a visit if it is new, which takes no branch.
    #[inline(always)]
    fn offer(&mut self, visit: Visit) -> Result<(), Error> {
        if self.len == self.queue.len() {
            memory::resize(self.queue, self.len + 256, Visit::default())?;
        }
        self.queue[self.len] = visit;
        self.len += usize::from(self.marks.claim(visit));
        Ok(())
    }

    /// Of a cell's visits from `first` on, only that in the lowest state need go on.
    fn drop_beaten(&mut self, first: usize) {
        let Marks::Lowest(lowest) = &self.marks else { return };
        let end = std::mem::replace(&mut self.len, first);
        for place in first..end {
            let visit = self.queue[place];
            self.queue[self.len] = visit;
            self.len += usize::from(lowest[visit.cell as usize] == !visit.state);
        }
    }
}
