//! Priority inheritance with backtracking (Okumura and others, 2022): one tick for all units.
//!
//! Units choose in order of priority, each its best neighbour that nobody has claimed. A unit that
//! stands there must then choose at once. If it finds no room, it stays, and the first one tries
//! its next best.
//!
//! ```text
//!   A -> B -> C ->      A claims B's cell, B claims C's, and C finds a free one: all three move.
//! ```
//!
//! The unit that has been away from its goal for longest chooses first. One on its goal chooses
//! only when it is pushed, so a tick costs nothing for those who have arrived.

mod edits;
mod jams;
mod preference;
mod swap;

use std::cmp::Reverse;

use gridwave_bfs::{Cell, Grid, Scratch};
use gridwave_grid::raw::memory;
use oorandom::Rand32;

use self::jams::Progress;
use self::preference::Choice;
use crate::Error;
use crate::deadline::Deadline;
use crate::graph::{Vertex, VertexMap, VertexSet, check_grid};
use crate::world::{World, check_goal, check_start};

#[derive(Clone, Copy)]
struct Unit {
    at: Vertex,
    /// Where it will be after this tick, once it has chosen.
    next: Option<Vertex>,
    /// A new wall keeps it from its goal, so it moves only to make room.
    is_cut_off: bool,
    progress: Progress,
}

impl Unit {
    fn new(at: Vertex) -> Self {
        Self { at, next: None, is_cut_off: false, progress: Progress::default() }
    }
}

/// A unit that is choosing. The stack is explicit because one push can pass through every unit.
#[derive(Clone, Copy)]
struct Frame {
    unit: usize,
    /// Where its untried choices begin in the list of all choices. The best comes last.
    base: usize,
    /// Who is to follow it, if its first choice works.
    pulled: Option<usize>,
}

#[derive(Clone)]
pub(crate) struct Pibt {
    pub(crate) world: World,
    units: Vec<Unit>,
    /// The units that are not on their goals, in order of priority.
    order: Vec<usize>,
    standing: VertexMap,
    claimed: VertexSet,
    /// The units that have chosen in this tick.
    chosen: Vec<usize>,
    stack: Vec<Frame>,
    choices: Vec<Choice>,
    pub(crate) random: Rand32,
}

impl Pibt {
    /// Checks the units, and searches from their goals. Those with farthest to go come first.
    pub(crate) fn new(
        grid: &Grid,
        (starts, goals): (&[Cell], &[Cell]),
        seed: u64,
        scratch: &mut Scratch,
        deadline: &mut Deadline<'_>,
    ) -> Result<Self, Error> {
        check_grid(grid)?;
        if starts.len() != goals.len() {
            return Err(Error::WrongLength { starts: starts.len(), goals: goals.len() });
        }
        let (mut units, mut standing) = (Vec::new(), VertexMap::new(grid.shape())?);
        for (unit, (&cell, &goal)) in starts.iter().zip(goals).enumerate() {
            let at = check_start(grid, unit, cell)?;
            check_goal(grid, unit, goal)?;
            if let Some(other) = standing.get(at) {
                return Err(Error::SharedStart { units: [other, unit], cell });
            }
            standing.insert(at, unit);
            memory::push(&mut units, Unit::new(at))?;
        }
        let world = World::new(grid, goals.iter().copied().map(Vertex::of), scratch, deadline)?;
        let mut ranks = Vec::new();
        for (unit, &Unit { at, .. }) in units.iter().enumerate() {
            memory::push(&mut ranks, (Reverse(world.distance(unit, at)?), unit))?;
        }
        ranks.sort_unstable();
        let away = ranks.into_iter().filter(|(distance, _)| distance.0 > 0);
        Ok(Self {
            world,
            units,
            order: memory::collect(away.map(|(_, unit)| unit))?,
            standing,
            claimed: VertexSet::new(grid.shape())?,
            chosen: Vec::new(),
            stack: Vec::new(),
            choices: Vec::new(),
            random: Rand32::new(seed),
        })
    }

    /// Makes all the room that a tick can need, with `more` units, so that none fails halfway.
    pub(crate) fn reserve(&mut self, more: usize) -> Result<(), Error> {
        let (grid, units) = (self.world.graph.grid(), self.len() + more);
        let choices = units.saturating_mul(grid.moves().as_slice().len() + 1);
        let away = self.order.len();
        memory::reserve(&mut self.units, more)?;
        memory::reserve(&mut self.order, units - away)?;
        // These are empty between ticks.
        memory::reserve(&mut self.chosen, units)?;
        memory::reserve(&mut self.stack, units)?;
        Ok(memory::reserve(&mut self.choices, choices.saturating_add(grid.portals().len()))?)
    }

    pub(crate) fn len(&self) -> usize {
        self.units.len()
    }

    #[inline]
    pub(crate) fn at(&self, unit: usize) -> Vertex {
        self.units[unit].at
    }

    #[inline]
    pub(crate) fn is_away(&self, unit: usize) -> bool {
        self.at(unit) != self.world.goal(unit)
    }

    pub(crate) fn unit_at(&self, vertex: Vertex) -> Option<usize> {
        self.standing.get(vertex)
    }

    /// The units that are not on their goals, in order of priority.
    pub(crate) fn order(&self) -> &[usize] {
        &self.order
    }

    /// Puts these units where they say, in this order of priority, and all others on their goals.
    pub(crate) fn place(&mut self, away: impl Iterator<Item = (usize, Vertex)> + Clone) {
        let moved = self.order.iter().copied().chain(away.clone().map(|(unit, _)| unit));
        moved.clone().for_each(|unit| self.standing.remove(self.units[unit].at));
        self.order.iter().for_each(|&unit| self.units[unit].at = self.world.goal(unit));
        away.clone().for_each(|(unit, at)| self.units[unit].at = at);
        moved.for_each(|unit| self.standing.insert(self.units[unit].at, unit));
        self.order.clear();
        self.order.extend(away.map(|(unit, _)| unit));
    }

    /// Fixes a unit's next vertex before the others choose. False if that collides.
    #[inline]
    pub(crate) fn constrain(&mut self, unit: usize, to: Vertex) -> bool {
        let is_free = self.is_free(self.at(unit), to);
        if is_free {
            self.chosen.push(unit);
            self.claim(unit, to);
        }
        is_free
    }

    /// Lets the remaining units choose. False if one cannot get out of a constrained unit's way.
    pub(crate) fn choose_all(&mut self) -> bool {
        for nth in 0..self.chosen.len() {
            let target = self.units[self.chosen[nth]].next;
            if let Some(unit) = target.and_then(|to| self.undecided_at(to))
                && !self.choose(unit)
            {
                return false;
            }
        }
        for rank in 0..self.order.len() {
            let unit = self.order[rank];
            if self.units[unit].next.is_none() && !self.units[unit].is_cut_off {
                let went = self.step_if_alone(unit).is_some_and(|to| self.constrain(unit, to));
                if !went {
                    self.choose(unit);
                }
            }
        }
        true
    }

    /// Makes the chosen moves. Whoever is pushed off its goal joins the end of the order.
    pub(crate) fn commit(&mut self) {
        for &unit in &self.chosen {
            let at = self.units[unit].at;
            self.standing.remove(at);
            if at == self.world.goal(unit) {
                self.order.push(unit);
            }
        }
        for unit in self.chosen.drain(..) {
            let Unit { at, next, .. } = &mut self.units[unit];
            *at = next.take().unwrap_or(*at);
            self.claimed.remove(*at);
            self.standing.insert(*at, unit);
        }
        self.order.retain(|&unit| self.units[unit].at != self.world.goal(unit));
    }

    /// Forgets the chosen moves.
    pub(crate) fn discard(&mut self) {
        for unit in self.chosen.drain(..) {
            if let Some(next) = self.units[unit].next.take() {
                self.claimed.remove(next);
            }
        }
    }

    /// Finds a unit its next vertex, and one for each unit that it pushes. False if there is none,
    /// which cannot happen while it is free to wait.
    fn choose(&mut self, first: usize) -> bool {
        self.begin(first);
        while let Some(&Frame { unit, base, .. }) = self.stack.last() {
            let at = self.at(unit);
            if self.choices.len() == base {
                // It stays, which takes the vertex back from the unit that pushed.
                self.claim(unit, at);
                self.stack.pop();
            } else if let Some(Choice { to, .. }) = self.choices.pop()
                && self.is_free(at, to)
            {
                self.claim(unit, to);
                let Some(pushed) = self.undecided_at(to) else {
                    self.finish();
                    return true;
                };
                self.begin(pushed);
                continue;
            }
            if let Some(failed) = self.stack.last_mut() {
                failed.pulled = None;
            }
        }
        false
    }

    fn begin(&mut self, unit: usize) {
        let base = self.choices.len();
        let pulled = self.list_choices(unit);
        self.chosen.push(unit);
        self.stack.push(Frame { unit, base, pulled });
    }

    /// Every unit on the stack has its vertex. Those that back away take their partners along.
    fn finish(&mut self) {
        self.choices.clear();
        while let Some(Frame { unit, pulled, .. }) = self.stack.pop() {
            let Some(partner) = pulled else { continue };
            let (from, to) = (self.at(partner), self.at(unit));
            if self.units[partner].next.is_none()
                && self.world.graph.neighbours(from).any(|near| near == to)
                && self.world.rise(partner, from, to).is_some()
            {
                self.constrain(partner, to);
            }
        }
    }

    #[inline]
    fn claim(&mut self, unit: usize, to: Vertex) {
        self.units[unit].next = Some(to);
        self.claimed.insert(to);
    }

    #[inline]
    fn undecided_at(&self, vertex: Vertex) -> Option<usize> {
        self.standing.get(vertex).filter(|&unit| self.units[unit].next.is_none())
    }

    /// Whether a step or a wait collides with none of the moves that are chosen so far.
    #[inline(always)]
    fn is_free(&self, from: Vertex, to: Vertex) -> bool {
        let is_taken = |from, to| {
            self.standing.get(from).is_some_and(|unit| self.units[unit].next == Some(to))
        };
        !self.claimed.contains(to)
            && !is_taken(to, from)
            && self
                .world
                .graph
                .crossed(from, to)
                .is_none_or(|[a, b]| !is_taken(a, b) && !is_taken(b, a))
    }
}
