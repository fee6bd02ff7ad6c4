//! The rules of a tick, written apart from the planners and from the grid's public steps alone.

use std::collections::HashSet;

use gridwave_bfs::{Cell, Grid};
use gridwave_fleet::Plan;

/// The rule that a tick breaks, if any.
pub(crate) fn fault(grid: &Grid, before: &[Cell], after: &[Cell]) -> Option<&'static str> {
    let steps = HashSet::<(Cell, Cell)>::from_iter(before.iter().copied().zip(after.to_vec()));
    let moves = || steps.iter().copied().filter(|(from, to)| from != to);
    let crosses = |(from, to): (Cell, Cell)| {
        let (a, b) = (Cell::new(from.row, to.col), Cell::new(to.row, from.col));
        (from.row.abs_diff(to.row), from.col.abs_diff(to.col)) == (1, 1)
            && (steps.contains(&(a, b)) || steps.contains(&(b, a)))
    };
    if before.len() != after.len() {
        Some("a unit is lost")
    } else if moves().any(|(from, to)| !grid.neighbours(from).any(|near| near == to)) {
        Some("an illegal step")
    } else if HashSet::<&Cell>::from_iter(after).len() < after.len() {
        Some("a shared cell")
    } else if moves().any(|(from, to)| steps.contains(&(to, from))) {
        Some("a swap")
    } else if grid.moves().corners().is_some() && moves().any(crosses) {
        Some("a crossing")
    } else {
        None
    }
}

/// Replays a plan, and works out its figures anew.
pub(crate) fn check(grid: &Grid, starts: &[Cell], goals: &[Cell], plan: &Plan) {
    let ticks = Vec::from_iter((0..=plan.ticks()).map(|tick| Vec::from_iter(plan.cells(tick))));
    assert_eq!((&ticks[0][..], &ticks[plan.ticks()][..]), (starts, goals));
    for pair in ticks.windows(2) {
        assert_eq!(fault(grid, &pair[0], &pair[1]), None, "{pair:?} on {grid:?}");
    }
    let cost = |unit: usize| {
        ticks.iter().rposition(|cells| cells[unit] != goals[unit]).map_or(0, |tick| tick + 1)
    };
    let costs = Vec::from_iter((0..starts.len()).map(cost));
    assert_eq!(plan.sum_of_costs(), costs.iter().sum::<usize>() as u64);
    assert_eq!(plan.ticks(), costs.iter().copied().max().unwrap_or(0));
    assert_eq!(Vec::from_iter(plan.paths().map(|path| path.len() - 1)), costs);
    let alone = starts.iter().zip(goals).map(|(&start, &goal)| fewest_steps(grid, start, goal));
    assert_eq!(Some(plan.lower_bound()), alone.sum());
}

pub(crate) fn fewest_steps(grid: &Grid, start: Cell, goal: Cell) -> Option<u64> {
    let (mut seen, mut level, mut steps) = (HashSet::from([start]), vec![start], 0);
    while !seen.contains(&goal) {
        let next = level.iter().flat_map(|&cell| grid.neighbours(cell));
        level = Some(Vec::from_iter(next.filter(|&near| seen.insert(near))))
            .filter(|it| !it.is_empty())?;
        steps += 1;
    }
    Some(steps)
}

#[test]
fn each_rule_is_enforced() {
    let grid = Grid::open((2, 3)).unwrap().with_moves("8".parse().unwrap()).unwrap();
    let tick = |before: [(usize, usize); 2], after: [(usize, usize); 2]| {
        fault(&grid, &before.map(Cell::from), &after.map(Cell::from))
    };
    assert_eq!(tick([(0, 0), (0, 1)], [(0, 1), (0, 2)]), None);
    assert_eq!(tick([(0, 0), (1, 1)], [(0, 2), (1, 1)]), Some("an illegal step"));
    assert_eq!(tick([(0, 0), (0, 1)], [(0, 1), (0, 1)]), Some("a shared cell"));
    assert_eq!(tick([(0, 0), (0, 1)], [(0, 1), (0, 0)]), Some("a swap"));
    assert_eq!(tick([(0, 0), (0, 1)], [(1, 1), (1, 0)]), Some("a crossing"));
}
