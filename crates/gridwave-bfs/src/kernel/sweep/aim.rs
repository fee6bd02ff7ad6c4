//! The heuristic that steers a sweep towards its goals: what the rest of the way would cost with
//! no walls, on the cheapest ground, to the box that holds them.

use crate::base::{Distance, Targets};
use crate::kernel::graph::{Charge, Graph};
use crate::simd::lanes::Line;

/// With more portals, one is always near the goals, and looking for it would slow a short search.
const MOST_PORTALS: usize = 256;

pub(super) struct Aim<D> {
    /// The box's rows, and its columns.
    spans: [Span; 2],
    /// The least cost of a step along each axis, and of a step along both.
    costs: [D; 3],
    /// The least cost from the entrance of a portal on. No estimate is larger, since a portal may
    /// be near.
    ceiling: D,
}

#[derive(Clone, Copy)]
struct Span {
    first: i32,
    last: i32,
    /// The steps from `last` across a joined edge to `first`.
    round: i32,
}

impl Span {
    fn new(places: impl Iterator<Item = usize> + Clone, len: usize, is_joined: bool) -> Self {
        let first = places.clone().min().unwrap_or(0) as i32;
        let last = places.max().unwrap_or(0) as i32;
        Self { first, last, round: if is_joined { len as i32 - (last - first) } else { i32::MAX } }
    }

    #[inline(always)]
    fn gap(self, at: i32) -> u32 {
        let outside = (self.first - at).max(at - self.last).max(0);
        outside.min(self.round - outside).cast_unsigned()
    }
}

impl<D: Distance> Aim<D> {
    /// Takes the weights of the graph's steps.
    pub(super) fn new(graph: &Graph<'_, D>, straight: [D; 2], diagonal: Option<D>) -> Option<Self> {
        let Targets::Listed(goals) = graph.goals else { return None };
        let grid = graph.grid;
        let shape = grid.shape();
        if grid.portals().len() > MOST_PORTALS {
            return None;
        }
        let rows = goals.iter().map(|goal| goal.row);
        let cols = goals.iter().map(|goal| goal.col);
        let spans = [
            Span::new(rows, shape.rows(), grid.wrap().joins_rows()),
            Span::new(cols, shape.cols(), grid.wrap().joins_cols()),
        ];
        let diagonal = diagonal.map_or(f64::INFINITY, Into::into);
        let [down, across] = straight.map(|weight| diagonal.min(weight.into()));
        let least = graph.least_cost * if graph.charge == Charge::Both { 2.0 } else { 1.0 };
        let costs = [down, across, diagonal.min(down + across)];
        let mut aim = Self {
            spans,
            costs: costs.map(|weight| D::from_real(weight * least)),
            ceiling: D::UNREACHED,
        };
        for portal in grid.portals() {
            let exit = if graph.is_backward { portal.from() } else { portal.to() };
            let rest = aim.rest(0, exit.row as i32, exit.col as i32);
            aim.ceiling = aim.ceiling.least(rest.plus(portal.cost().into(), 1.into()));
        }
        Some(aim)
    }

    /// The estimate for the cell at `line` on `axis` and at `place` on the other. A whole number
    /// that wraps round is only the smaller for it, and so still a bound.
    #[inline(always)]
    fn rest(&self, axis: usize, line: i32, place: i32) -> D {
        let lines = self.spans[axis].gap(line);
        let places = self.spans[1 - axis].gap(place);
        let both = lines.min(places);
        let cost = |steps: u32, kind: usize| self.costs[kind].wrapping_times(steps.into());
        let straight = cost(lines - both, axis).wrapping_plus(cost(places - both, 1 - axis));
        straight.wrapping_plus(cost(both, 2)).least(self.ceiling)
    }

    /// Adds to the keys of a line, which is at `line` on `axis` and starts at `first` on the other.
    #[inline(always)]
    pub(super) fn add_to(
        &self,
        distances: &Line<D>,
        axis: usize,
        line: usize,
        first: usize,
        keys: &mut Line<u32>,
    ) {
        for (place, (key, &distance)) in keys.iter_mut().zip(distances).enumerate() {
            let rest = self.rest(axis, line as i32, (first + place) as i32);
            // A cell that was reached stays so, even if its estimate is out of range.
            *key = distance.wrapping_plus(rest).key().min(D::UNREACHED.key() - 1).max(*key);
        }
    }
}
