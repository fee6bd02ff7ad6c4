//! Lazy constraints addition search (Okumura, 2023): a depth-first search over configurations,
//! which are the places of all units at once.
//!
//! PIBT proposes one successor at a time. When the search comes back to a configuration, it fixes
//! the moves of the first few units in a new way and asks again. In the end it has fixed every
//! move of every unit, so it misses no successor, and finds a plan whenever there is one.

use std::collections::HashMap;
use std::ops::Range;

use gridwave_grid::raw::memory;

use crate::Error;
use crate::deadline::Deadline;
use crate::graph::Vertex;
use crate::pibt::Pibt;

/// One in so many returns to a known configuration goes back to the start, to get out of a rut.
const RESTART: u32 = 1000;

struct Node {
    /// Its part of [`Lacam::places`].
    places: Range<usize>,
    parent: usize,
    /// An older node with the same hash.
    twin: Option<usize>,
    /// How many sets of constraints have been tried.
    tries: u64,
}

enum Successor {
    Found,
    Collision,
    Exhausted,
}

struct Lacam<'a> {
    pibt: &'a mut Pibt,
    nodes: Vec<Node>,
    /// For each node, the units that are away from their goals, in order of priority.
    places: Vec<(u32, Vertex)>,
    /// The newest node with each hash.
    explored: HashMap<u64, usize>,
    moves: Vec<Vertex>,
}

/// Each unit's path, up to the tick from which it stays on its goal. Goals must differ.
pub(crate) fn solve(
    pibt: &mut Pibt,
    deadline: &mut Deadline<'_>,
) -> Result<Option<Vec<Vec<Vertex>>>, Error> {
    pibt.reserve(0)?;
    let (nodes, places, moves) = (Vec::new(), Vec::new(), Vec::new());
    let mut search = Lacam { pibt, nodes, places, explored: HashMap::new(), moves };
    search.find_or_add(0)?;
    let mut open = vec![0];
    // The node at which the units stand.
    let mut placed = Some(0);
    while let Some(&node) = open.last() {
        let places = &search.places[search.nodes[node].places.clone()];
        if places.is_empty() {
            return search.paths(node).map(Some);
        }
        deadline.spend(places.len())?;
        if placed.replace(node) != Some(node) {
            search.pibt.place(places.iter().map(|&(unit, at)| (unit as usize, at)));
        }
        match search.next_successor(node) {
            Successor::Collision => search.pibt.discard(),
            Successor::Exhausted => drop(open.pop()),
            Successor::Found => {
                search.pibt.commit();
                let (next, is_new) = search.find_or_add(node)?;
                placed = is_new.then_some(next);
                let restarts = !is_new && search.pibt.random.rand_range(0..RESTART) == 0;
                let next = if restarts { 0 } else { next };
                if next != node {
                    memory::push(&mut open, next)?;
                }
            }
        }
    }
    Ok(None)
}

impl Lacam<'_> {
    /// Lets the units choose under the node's next set of constraints.
    ///
    /// The count of tries is the set, as a number with one digit for each constrained unit and no
    /// zero. So the sets come in order of size, and none has to be stored.
    fn next_successor(&mut self, node: usize) -> Successor {
        let mut digits = self.nodes[node].tries;
        self.nodes[node].tries += 1;
        let (away, mut resting, mut is_free) = (self.pibt.order().len(), 0..self.pibt.len(), true);
        for rank in 0.. {
            let Some(rest) = digits.checked_sub(1) else { break };
            let unit = match rank < away {
                true => Some(self.pibt.order()[rank]),
                false => resting.find(|&unit| !self.pibt.is_away(unit)),
            };
            let Some(unit) = unit else {
                self.pibt.discard();
                return Successor::Exhausted;
            };
            let at = self.pibt.at(unit);
            self.moves.clear();
            self.moves.extend(self.pibt.world.moves(unit, at));
            let count = self.moves.len() as u64;
            // Each node starts at another move, so that no direction is favoured.
            let digit = (rest % count + mix(node as u64, at) % count) % count;
            is_free = is_free && self.pibt.constrain(unit, self.moves[digit as usize]);
            digits = rest / count;
        }
        if is_free && self.pibt.choose_all() { Successor::Found } else { Successor::Collision }
    }

    /// The node at which the units stand, and whether it is new.
    fn find_or_add(&mut self, parent: usize) -> Result<(usize, bool), Error> {
        let pibt = &*self.pibt;
        let places = pibt.order().iter().map(|&unit| (unit as u32, pibt.at(unit)));
        let hash = places.clone().fold(0, |hash, (unit, at)| hash ^ mix(unit.into(), at));
        let twin = self.explored.get(&hash).copied();
        let is_same = |&node: &usize| {
            let theirs = &self.places[self.nodes[node].places.clone()];
            theirs.len() == places.len()
                && theirs.iter().all(|&(unit, at)| pibt.at(unit as usize) == at)
        };
        if let Some(known) =
            std::iter::successors(twin, |&node| self.nodes[node].twin).find(is_same)
        {
            return Ok((known, false));
        }
        let (node, first) = (self.nodes.len(), self.places.len());
        memory::extend(&mut self.places, places)?;
        let places = first..self.places.len();
        memory::push(&mut self.nodes, Node { places, parent, twin, tries: 0 })?;
        memory::reserve_entries(&mut self.explored, 1)?;
        self.explored.insert(hash, node);
        Ok((node, true))
    }

    fn paths(&self, last: usize) -> Result<Vec<Vec<Vertex>>, Error> {
        let back =
            std::iter::successors(Some(last), |&node| (node != 0).then(|| self.nodes[node].parent));
        let chain = memory::collect(back)?;
        let mut paths = Vec::new();
        for goal in self.pibt.world.goals() {
            memory::push(&mut paths, memory::filled(1, goal)?)?;
        }
        // From the last tick to the first, so that each path is given its whole length at once.
        for (tick, &node) in chain.iter().rev().enumerate().rev() {
            for &(unit, at) in &self.places[self.nodes[node].places.clone()] {
                let path = &mut paths[unit as usize];
                memory::grow(path, tick + 2, self.pibt.world.goal(unit as usize))?;
                path[tick] = at;
            }
        }
        Ok(paths)
    }
}

/// A hash of a number and a vertex that is the same on every processor.
#[inline]
fn mix(number: u64, Vertex { row, col }: Vertex) -> u64 {
    let scramble = |bits: u64| (bits ^ bits >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let bits = scramble(scramble(number + 1) ^ (u64::from(row) << 32 | u64::from(col)));
    scramble(bits).rotate_left(32)
}
