//! How two units pass in a corridor (Okumura, 2023).
//!
//! To push a unit into a dead end gets neither anywhere. So the pusher backs away and pulls the
//! other after it, as far as a junction at which they can change places.
//!
//! ```text
//!   # . # # # #      # . # # # #      # A # # # #      # . # # # #
//!   . . A B . #      . A B . . #      . B . . . #      B A . . . #
//! ```

use super::Pibt;
use crate::graph::Vertex;

/// What lies ahead in a corridor.
enum Ahead {
    DeadEnd,
    Corridor(Vertex),
    Junction,
}

impl Ahead {
    fn of(mut ways: impl Iterator<Item = Vertex>) -> Self {
        match (ways.next(), ways.next()) {
            (None, _) => Self::DeadEnd,
            (Some(next), None) => Self::Corridor(next),
            _ => Self::Junction,
        }
    }
}

impl Pibt {
    /// The unit that must get past this one, whose best step is to `best`.
    pub(super) fn swap_partner(&self, unit: usize, best: Vertex) -> Option<usize> {
        let at = self.at(unit);
        if best == at {
            return None;
        }
        let in_front =
            self.undecided_at(best).filter(|&other| self.must_swap(unit, other, at, best));
        // One that follows this unit into the corridor would have to get past it there.
        let behind = || {
            let others = self.world.graph.neighbours(at).filter(|&near| near != best);
            others
                .filter_map(|near| self.standing.get(near))
                .find(|&other| self.must_swap(other, unit, at, best))
        };
        in_front.or_else(behind).filter(|_| self.leads_to_junction(best, at))
    }

    /// Whether pushing ends with `pushed` still on the wrong side of `pusher`, with no room to
    /// step aside on the way. They start on `back` and `front`.
    fn must_swap(&self, pusher: usize, pushed: usize, mut back: Vertex, mut front: Vertex) -> bool {
        let is_same_way = self.world.goal(pusher) == self.world.goal(pushed);
        if is_same_way || self.units[pusher].is_cut_off || self.units[pushed].is_cut_off {
            return false;
        }
        let is_nearer = |unit, from, to| self.world.is_nearer(unit, from, to);
        while is_nearer(pusher, back, front) {
            match self.ahead(back, front) {
                Ahead::Junction => return false,
                Ahead::DeadEnd => return is_nearer(pushed, front, back),
                Ahead::Corridor(next) => (back, front) = (front, next),
            }
        }
        back == self.world.goal(pusher) && is_nearer(pushed, front, back)
    }

    /// Whether the corridor that goes from `back` through `front` has a junction.
    fn leads_to_junction(&self, mut back: Vertex, mut front: Vertex) -> bool {
        // A ring has no end, so the walk looks out for a mark, which it moves ever more rarely.
        let mut mark = back;
        for walked in 1_u64.. {
            match self.ahead(back, front) {
                Ahead::Junction => return true,
                Ahead::Corridor(next) if next != mark => (back, front) = (front, next),
                _ => break,
            }
            if walked.is_power_of_two() {
                mark = front;
            }
        }
        false
    }

    fn ahead(&self, back: Vertex, front: Vertex) -> Ahead {
        let ways = self.world.graph.neighbours(front);
        Ahead::of(ways.filter(|&near| near != back && !self.is_full(front, near)))
    }

    /// Whether a branch is a dead end that is full of units that have arrived, so that there is no
    /// room to step aside.
    fn is_full(&self, mut back: Vertex, mut front: Vertex) -> bool {
        for _ in 0..self.len() {
            if self.standing.get(front).is_none_or(|unit| self.is_away(unit)) {
                break;
            }
            match Ahead::of(self.world.graph.neighbours(front).filter(|&near| near != back)) {
                Ahead::DeadEnd => return true,
                Ahead::Corridor(next) => (back, front) = (front, next),
                Ahead::Junction => break,
            }
        }
        false
    }
}
