//! What steers a sweep towards its goals: the cost of the rest of the way with no walls, on the
//! cheapest ground, to the box that holds them.

use std::ops::RangeInclusive;

use gridwave_grid::Cell;

use crate::base::{Distance, Targets};
use crate::kernel::graph::{Charge, Graph};
use crate::layout::tiles::TILE;

/// With more portals, one is always near the goals, and looking for it would slow a short search.
const MOST_PORTALS: usize = 256;

/// A race has none, since the hazard's way to the exits matters as much as the walker's. Nor
/// has an irregular graph, whose ways may be shorter than the estimate.
pub(super) fn is_used<D>(graph: &Graph<'_, D>) -> bool {
    matches!(graph.goals, Targets::Listed([_, ..]))
        && !graph.is_race
        && !graph.is_irregular
        && graph.grid.portals().len() <= MOST_PORTALS
}

pub(super) struct Heuristic {
    /// The box's rows, and its columns.
    spans: [Span; 2],
    /// The least cost of a step along each axis, and of a step along both.
    costs: [f64; 3],
    /// The least cost from the entrance of a portal on. No estimate is larger, since a portal may
    /// be near.
    ceiling: f64,
}

#[derive(Clone, Copy)]
struct Span {
    first: i64,
    last: i64,
    /// The steps from `last` across a joined edge to `first`.
    round: i64,
}

impl Span {
    fn new(places: impl Iterator<Item = usize> + Clone, len: usize, is_joined: bool) -> Self {
        let first = places.clone().min().unwrap_or(0) as i64;
        let last = places.max().unwrap_or(0) as i64;
        Self { first, last, round: if is_joined { len as i64 - (last - first) } else { i64::MAX } }
    }

    /// The fewest steps from any of `places` to the span.
    #[inline]
    fn gap(self, places: RangeInclusive<usize>) -> f64 {
        let (low, high) = (*places.start() as i64, *places.end() as i64);
        let nearest = (self.first - high).max(low - self.last);
        let farthest = (self.first - low).max(high - self.last).max(0);
        nearest.min(self.round - farthest).max(0) as f64
    }
}

/// The least cost of a step along each axis, and of a step along both.
fn least_costs<D: Distance>(graph: &Graph<'_, D>) -> [f64; 3] {
    let (straight, diagonal) = graph.planar_weights();
    let diagonal = diagonal.map_or(f64::INFINITY, Into::into);
    let [down, across] = straight.map(|weight| diagonal.min(weight.into()));
    let least = graph.least_cost * if graph.charge == Charge::Both { 2.0 } else { 1.0 };
    [down, across, diagonal.min(down + across)].map(|weight| weight * least)
}

/// How far the estimates in a tile and round it can lie above the least in it.
pub(super) fn slack<D: Distance>(graph: &Graph<'_, D>) -> f64 {
    if is_used(graph) { least_costs(graph)[2] * TILE as f64 } else { 0.0 }
}

impl Heuristic {
    pub(super) fn new<D: Distance>(graph: &Graph<'_, D>) -> Option<Self> {
        let (Targets::Listed(goals), true) = (graph.goals, is_used(graph)) else { return None };
        let (grid, shape) = (graph.grid, graph.grid.shape());
        let spans = [
            Span::new(goals.iter().map(|goal| goal.row), shape.rows(), grid.wrap().joins_rows()),
            Span::new(goals.iter().map(|goal| goal.col), shape.cols(), grid.wrap().joins_cols()),
        ];
        let mut heuristic = Self { spans, costs: least_costs(graph), ceiling: f64::INFINITY };
        for portal in grid.portals() {
            let exit = if graph.is_backward { portal.from() } else { portal.to() };
            let cost: f64 = graph.portal_cost(portal.cost().into()).into();
            heuristic.ceiling = heuristic.ceiling.min(cost + heuristic.estimate([exit; 2]));
        }
        Some(heuristic)
    }

    /// The least estimate in the box with these corners.
    #[inline(never)]
    pub(super) fn estimate(&self, [first, last]: [Cell; 2]) -> f64 {
        let rows = self.spans[0].gap(first.row..=last.row);
        let cols = self.spans[1].gap(first.col..=last.col);
        let both = if rows < cols { rows } else { cols };
        let [down, across, diagonal] = self.costs;
        let direct = (rows - both) * down + (cols - both) * across + both * diagonal;
        if direct < self.ceiling { direct } else { self.ceiling }
    }
}
