//! What each slot held at the end of each round in which it was awake, and the route from that.

use gridwave_grid::Error;
use gridwave_grid::raw::memory;

use super::stack::{Stack, index};
use super::{Problem, StateLayers, holds};
use crate::base::{Node, sort_by_key};
use crate::kernel::layers::retrace::{Past, retrace};
use crate::layout::Prepared;
use crate::layout::shifts::Shifts;
use crate::simd::Plane;

/// Ends a list.
const NONE: u32 = u32::MAX;

/// Each slot's snapshots are a list that is linked both ways.
#[derive(Default)]
pub(super) struct History {
    links: Vec<Link>,
    planes: Vec<Plane>,
    /// For each slot, the snapshot that was last added or looked at.
    cursors: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Link {
    /// The round's first distance.
    first: u32,
    earlier: u32,
    later: u32,
}

impl History {
    pub(super) fn clear(&mut self) {
        self.links.clear();
        self.planes.clear();
        self.cursors.clear();
    }

    /// Keeps the end of the round that began at distance `first`.
    pub(super) fn remember(&mut self, stack: &Stack, first: u32) -> Result<(), Error> {
        let Self { links, planes, cursors } = self;
        index(links.len() + stack.awake.len())?;
        memory::resize(cursors, stack.reached.len(), NONE)?;
        memory::reserve(links, stack.awake.len())?;
        memory::reserve(planes, stack.awake.len())?;
        for &slot in &stack.awake {
            let newest = links.len() as u32;
            let earlier = std::mem::replace(&mut cursors[slot as usize], newest);
            if let Some(earlier) = links.get_mut(earlier as usize) {
                earlier.later = newest;
            }
            links.push(Link { first, earlier, later: NONE });
            planes.push(stack.reached[slot as usize]);
        }
        Ok(())
    }

    /// A slot at the end of the round that `distance` belongs to, unless it was still empty.
    fn at(&mut self, slot: usize, distance: u32) -> Option<&Plane> {
        let links = &self.links;
        let cursor = &mut self.cursors[slot];
        let mut link = *links.get(*cursor as usize)?;
        while let Some(&later) =
            links.get(link.later as usize).filter(|later| later.first <= distance)
        {
            (*cursor, link) = (link.later, later);
        }
        while link.first > distance {
            (*cursor, link) = (link.earlier, *links.get(link.earlier as usize)?);
        }
        Some(&self.planes[*cursor as usize])
    }
}

impl StateLayers {
    pub(super) fn retrace(&mut self, problem: Problem<'_>, end: Node) -> Result<Vec<Node>, Error> {
        let Problem { query, ruled, .. } = problem;
        let mut causes = Vec::new();
        let moves = ruled.rules.move_count().unwrap_or(1);
        for (&state, number) in
            self.stack.states.iter().flat_map(|state| (0..moves).map(move |number| (state, number)))
        {
            let row = ruled.rules.row(state as usize, number).iter().enumerate();
            let allowed = row.filter(|(_, outcome)| outcome.is_allowed());
            memory::extend(
                &mut causes,
                allowed.map(|(kind, outcome)| (outcome.after, kind as u8, state)),
            )?;
        }
        sort_by_key(&mut causes, |&cause| cause);
        causes.dedup();
        retrace(
            &mut Predecessors { problem, shifts: query.grid.shifts()?, fronts: self, causes },
            end,
        )
    }
}

struct Predecessors<'a> {
    problem: Problem<'a>,
    shifts: &'a Shifts,
    fronts: &'a mut StateLayers,
    /// Sorted: a state, a kind, and a state from which some move onto that kind leads to it.
    causes: Vec<(u32, u8, u32)>,
}

impl Past for Predecessors<'_> {
    fn is_start(&self, node: Node) -> bool {
        let sources = &self.fronts.sources;
        node.state == self.problem.ruled.first_state
            && sources
                .binary_search_by_key(&(node.distance, node.cell), |source| {
                    (source.start, source.cell)
                })
                .is_ok()
    }

    fn add_before(&mut self, node: Node, nodes: &mut Vec<Node>) -> Result<(), Error> {
        let Problem { query, ruled, tiles, .. } = self.problem;
        let kind = ruled.kind(query.grid.shape().index(node.cell));
        let effect = (node.state as u32, kind as u8);
        let first = self.causes.partition_point(|&(after, kind, _)| (after, kind) < effect);
        let causes =
            self.causes[first..].iter().take_while(|&&(after, kind, _)| (after, kind) == effect);
        for (cell, number) in self.shifts.before(query.grid, node.cell) {
            let cost = query.grid.moves().as_slice()[number].cost();
            for state in causes.clone().map(|&(_, _, state)| state as usize) {
                let outcome = ruled.rules.row(state, number)[kind];
                if outcome.after == effect.0
                    && let Some(distance) = node.distance.checked_sub(cost + outcome.cost)
                    && let Some(slot) = self.fronts.stack.find(tiles, state, tiles.place(cell))
                    && self.fronts.history.at(slot, distance).is_some_and(|tile| holds(tile, cell))
                {
                    memory::push(nodes, Node { cell, state, distance })?;
                }
            }
        }
        Ok(())
    }
}
