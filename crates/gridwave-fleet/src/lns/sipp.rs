//! Safe-interval path planning (Phillips and Likhachev, 2011): A* through time, for one unit among
//! others whose paths are fixed.
//!
//! A state is a vertex and a gap between two stays on it, so a long wait is one state. The table
//! gives the exact distance as the heuristic, and the search keeps close to the shortest paths.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridwave_bfs::Shape;
use gridwave_grid::raw::memory;

use super::reservations::{FOREVER, Reservations};
use crate::Error;
use crate::deadline::Deadline;
use crate::graph::{Vertex, VertexMap};
use crate::world::World;

#[derive(Clone, Copy)]
struct State {
    at: Vertex,
    arrival: u32,
    /// The tick at which the next unit comes, which names the gap.
    until: u32,
    /// The price so far, less that of a wait in each tick. It is 0 on a grid without costs.
    surcharge: u64,
    /// The distance to the goal.
    distance: u32,
    parent: u32,
    /// An older state on the same vertex.
    sibling: Option<u32>,
    is_dominated: bool,
}

/// A unit to find a path for.
pub(super) struct Request {
    pub(super) unit: usize,
    pub(super) start: Vertex,
    pub(super) distance: u32,
    /// The highest price that is of use.
    pub(super) limit: u64,
}

pub(super) struct Sipp {
    /// The price of a wait, which no step undercuts.
    wait: u64,
    states: Vec<State>,
    /// The newest state on each vertex.
    newest: VertexMap,
    /// By the least price of a whole path, then by distance, then the newest.
    open: BinaryHeap<(Reverse<u64>, Reverse<u32>, u32)>,
}

impl Sipp {
    pub(super) fn new(shape: Shape, wait: u64) -> Result<Self, Error> {
        let newest = VertexMap::new(shape)?;
        Ok(Self { wait, states: Vec::new(), newest, open: BinaryHeap::new() })
    }

    /// The cheapest path that ends on the goal for good, and its price.
    pub(super) fn route(
        &mut self,
        world: &World,
        reserved: &Reservations,
        &Request { unit, start, distance, limit }: &Request,
        deadline: &mut Deadline<'_>,
    ) -> Result<Option<(Vec<Vertex>, u64)>, Error> {
        self.states.drain(..).for_each(|state| self.newest.remove(state.at));
        self.open.clear();
        // The unit cannot settle before the last of the others has passed its goal.
        let floor = reserved.on(world.goal(unit)).last().map_or(0, |stay| stay.until);
        let floor = u64::from(floor) * self.wait;
        let first = State {
            at: start,
            arrival: 0,
            until: reserved.on(start).first().map_or(FOREVER, |stay| stay.from),
            surcharge: 0,
            distance,
            parent: 0,
            sibling: None,
            is_dominated: false,
        };
        self.offer(first, floor, limit)?;

        while let Some((Reverse(price), _, parent)) = self.open.pop() {
            let state = self.states[parent as usize];
            if state.is_dominated {
                continue;
            } else if state.distance == 0 && state.until == FOREVER {
                return Ok(Some((self.path(state)?, price)));
            }
            deadline.spend(1)?;
            for (to, cost) in world.graph.steps(state.at) {
                let Some(rise) = world.rise(unit, state.at, to) else { continue };
                let distance = (i64::from(state.distance) + rise) as u32;
                let surcharge = state.surcharge.saturating_add(cost - self.wait);
                let next = State { at: to, surcharge, distance, parent, ..state };
                if self.price(&State { arrival: state.arrival + 1, ..next }, floor) > limit {
                    continue;
                }
                for (arrival, until) in arrivals(world, reserved, &state, to) {
                    self.offer(State { arrival, until, ..next }, floor, limit)?;
                }
            }
        }
        Ok(None)
    }

    /// The least price of a whole path through a state.
    #[inline]
    fn price(&self, state: &State, floor: u64) -> u64 {
        let ticks = u64::from(state.arrival) * self.wait + u64::from(state.distance);
        state.surcharge.saturating_add(ticks.max(floor))
    }

    /// Opens a state, unless it is too dear or another in the same gap is as early and as cheap.
    #[inline]
    fn offer(&mut self, state: State, floor: u64, limit: u64) -> Result<(), Error> {
        let price = self.price(&state, floor);
        if price > limit {
            return Ok(());
        }
        let sibling = self.newest.get(state.at).map(|number| number as u32);
        let mut older = sibling;
        while let Some(other) = older.map(|number| &mut self.states[number as usize]) {
            if other.until == state.until {
                if other.arrival <= state.arrival && other.surcharge <= state.surcharge {
                    return Ok(());
                }
                other.is_dominated |=
                    state.arrival <= other.arrival && state.surcharge <= other.surcharge;
            }
            older = other.sibling;
        }
        let number = self.states.len();
        let no_room = |_| gridwave_bfs::Error::out_of_memory(number * size_of::<State>());
        self.open.try_reserve(1).map_err(no_room)?;
        memory::push(&mut self.states, State { sibling, ..state })?;
        self.newest.insert(state.at, number);
        self.open.push((Reverse(price), Reverse(state.distance), number as u32));
        Ok(())
    }

    fn path(&self, mut state: State) -> Result<Vec<Vertex>, Error> {
        let mut path = memory::filled(state.arrival as usize + 1, state.at)?;
        while state.arrival > 0 {
            let parent = self.states[state.parent as usize];
            path[parent.arrival as usize..state.arrival as usize].fill(parent.at);
            state = parent;
        }
        Ok(path)
    }
}

/// For each gap on a neighbour that a unit can step into, its earliest arrival and the gap's end.
#[inline]
fn arrivals(
    world: &World,
    reserved: &Reservations,
    state: &State,
    to: Vertex,
) -> impl Iterator<Item = (u32, u32)> {
    let (from, earliest, latest) = (state.at, state.arrival + 1, state.until);
    let sides = world.graph.crossed(from, to);
    let collides = move |tick| {
        // Only the unit that ends this gap can come the other way.
        tick == latest && reserved.has_step(to, from, tick)
            || sides.is_some_and(|[a, b]| {
                reserved.has_step(a, b, tick) || reserved.has_step(b, a, tick)
            })
    };
    let stays = reserved.since(to, earliest);
    let opens = std::iter::once(earliest).chain(stays.iter().map(|stay| stay.until));
    let shuts = stays.iter().map(|stay| stay.from).chain([FOREVER]);
    opens.zip(shuts).take_while(move |&(opens, _)| opens <= latest).filter_map(
        move |(opens, shuts)| {
            let mut ticks = opens..shuts.min(latest.saturating_add(1));
            Some((ticks.find(|&tick| !collides(tick))?, shuts))
        },
    )
}
