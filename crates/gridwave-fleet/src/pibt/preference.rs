//! The order in which a unit tries its steps.

use std::cmp::Reverse;

use super::Pibt;
use crate::graph::Vertex;

/// A step or a wait. The least is the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Choice {
    /// What it adds to the cost of the unit's way: 0 for a step on a shortest path.
    detour: u32,
    /// The hindrance in the high bits, and chance in the rest.
    tie: u32,
    pub(super) to: Vertex,
}

const HINDRANCE: u32 = 1 << 24;

impl Pibt {
    /// Any best step of a unit that has no other beside it. Most units need no more than this.
    #[inline]
    pub(super) fn step_if_alone(&mut self, unit: usize) -> Option<Vertex> {
        let (at, mut chance) = (self.at(unit), self.random.rand_u32());
        let mut best = (0, at);
        for (to, cost) in self.world.graph.steps(at) {
            if self.standing.contains(to) {
                return None;
            }
            chance = chance.rotate_left(7);
            let is_direct = self.world.rise(unit, at, to) == Some(-cost.cast_signed());
            let rank = u32::from(is_direct) * (chance | 1);
            best = std::hint::select_unpredictable(rank > best.0, (rank, to), best);
        }
        (best.0 > 0).then_some(best.1)
    }

    /// Appends a unit's choices, with the best last, and gives the unit that it is to pull.
    pub(super) fn list_choices(&mut self, unit: usize) -> Option<usize> {
        let (at, base) = (self.at(unit), self.choices.len());
        let is_cut_off = self.units[unit].is_cut_off;
        // A wait loses as much as the step that it puts off.
        let (mut wait, mut has_company) = (0, false);
        for (to, cost) in self.world.graph.steps(at) {
            has_company |= self.standing.contains(to);
            let rise = if is_cut_off { Some(0) } else { self.world.rise(unit, at, to) };
            let Some(rise) = rise else { continue };
            let detour = cost.saturating_add_signed(rise).try_into().unwrap_or(u32::MAX);
            wait = if detour == 0 { cost as u32 } else { wait };
            self.choices.push(Choice { detour, tie: self.random.rand_u32() % HINDRANCE, to });
        }
        self.choices.push(Choice { detour: wait, tie: self.random.rand_u32() % HINDRANCE, to: at });
        if has_company {
            self.add_hindrance(at, base);
        }
        self.choices[base..].sort_unstable_by_key(|&choice| Reverse(choice));

        let best = self.choices[self.choices.len() - 1].to;
        let pulled = (has_company && !is_cut_off).then(|| self.swap_partner(unit, best))??;
        // It backs away, and still keeps out of the others' ways.
        self.choices[base..].sort_unstable_by_key(|choice| (choice.detour, Reverse(choice.tie)));
        Some(pulled)
    }

    /// Among equal choices, a unit avoids the way that a neighbour wants to go (Okumura and
    /// Nagai, 2025), where it would be pushed again. It also leaves alone those who have arrived.
    fn add_hindrance(&mut self, at: Vertex, base: usize) {
        for near in self.world.graph.neighbours(at) {
            let Some(other) = self.standing.get(near) else { continue };
            let comes_here = self.world.is_nearer(other, near, at);
            for choice in self.choices[base..].iter_mut().filter(|choice| choice.to != at) {
                let hinders = if choice.to == near {
                    near == self.world.goal(other)
                } else {
                    comes_here && self.world.is_nearer(other, at, choice.to)
                };
                choice.tie = choice.tie.saturating_add(u32::from(hinders) * HINDRANCE);
            }
        }
    }
}
