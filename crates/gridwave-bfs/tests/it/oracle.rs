//! Answers by brute force. Nothing here calls a search or a step of the library.

use std::collections::{BTreeMap, BTreeSet};

use gridwave_bfs::{Cell, Corners, Grid, Move, Wrap};

/// Where each move from `from` lands, wall or not; `None` off the grid.
pub(crate) fn landings(grid: &Grid, from: Cell) -> Vec<Option<Cell>> {
    let (shape, wrap) = (grid.shape(), grid.wrap());
    let along = |at: usize, change: i32, len: usize, wraps: bool| {
        let moved = at as i64 + i64::from(change);
        usize::try_from(if wraps { moved.rem_euclid(len as i64) } else { moved })
            .ok()
            .filter(|&at| at < len)
    };
    let is_shifted = from.row % 2 == 1 && grid.moves().to_string() == "hex";
    let land = |step: &Move| {
        let cols = step.cols() + i32::from(is_shifted && step.rows() != 0);
        Some(Cell::new_3d(
            along(from.layer, step.layers(), shape.layers(), wrap == Wrap::All)?,
            along(
                from.row,
                step.rows(),
                shape.rows(),
                matches!(wrap, Wrap::Vertical | Wrap::Both | Wrap::All),
            )?,
            along(
                from.col,
                cols,
                shape.cols(),
                matches!(wrap, Wrap::Horizontal | Wrap::Both | Wrap::All),
            )?,
        ))
    };
    grid.moves().as_slice().iter().map(land).collect()
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub(crate) from: Cell,
    pub(crate) to: Cell,
    pub(crate) cost: u64,
    pub(crate) number: usize,
}

/// Every legal step, by cell and then by move, with the portals after the moves.
pub(crate) fn edges(grid: &Grid) -> Vec<Edge> {
    let moves = grid.moves().as_slice();
    let thin = BTreeSet::from_iter(grid.thin_walls().flat_map(|(a, b)| [(a, b), (b, a)]));
    let removed = BTreeSet::from_iter(grid.removed_steps());
    let steep = BTreeSet::from_iter(grid.steep_steps());
    let fences = &thin | &(&removed - &steep);
    let mut edges = Vec::new();
    for from in grid.open_cells() {
        for (number, (to, step)) in landings(grid, from).into_iter().zip(moves).enumerate() {
            let Some(to) = to.filter(|&to| grid.is_open(to)) else { continue };
            let is_barred = thin.contains(&(from, to)) || removed.contains(&(from, to));
            if !is_barred && gets_round(grid, &fences, from, to, *step) {
                let cost = u64::from(step.cost()) * u64::from(grid.cost(to).unwrap());
                edges.push(Edge { from, to, cost, number });
            }
        }
        for (number, portal) in (moves.len()..).zip(grid.portals()) {
            if portal.from() == from && grid.is_open(portal.to()) {
                edges.push(Edge { from, to: portal.to(), cost: portal.cost().into(), number });
            }
        }
    }
    edges
}

pub(crate) const ORDERS: [[usize; 3]; 6] =
    [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// Tries a diagonal's axes in every order.
fn gets_round(
    grid: &Grid,
    fences: &BTreeSet<(Cell, Cell)>,
    from: Cell,
    to: Cell,
    step: Move,
) -> bool {
    let corners = grid.moves().corners();
    if corners.is_none()
        && !(grid.shape().is_3d() && ["18", "26"].contains(&&*grid.moves().to_string()))
    {
        return true;
    }
    if step.rows().abs().max(step.cols().abs()) == 2 {
        // A knight's line is sampled in the middle of each quarter.
        let shape = grid.shape();
        let cells = [1, 3, 5, 7].map(|eighths| {
            let along = |at: usize, by: i32, len: usize| {
                (at as i64 + (f64::from(by * eighths) / 8.0).round() as i64).rem_euclid(len as i64)
                    as usize
            };
            Cell::new(
                along(from.row, step.rows(), shape.rows()),
                along(from.col, step.cols(), shape.cols()),
            )
        });
        return cells
            .windows(2)
            .all(|pair| grid.is_open(pair[1]) && !fences.contains(&(pair[0], pair[1])));
    }
    let changes = [step.layers(), step.rows(), step.cols()];
    let is_clear = |order: [usize; 3]| {
        let mut here = from;
        order.into_iter().filter(|&axis| changes[axis] != 0).all(|axis| {
            let before = here;
            here = [
                Cell { layer: to.layer, ..here },
                Cell { row: to.row, ..here },
                Cell { col: to.col, ..here },
            ][axis];
            let may_pass = matches!(corners, None | Some(Corners::Any)) || grid.is_open(here);
            may_pass && !fences.contains(&(before, here))
        })
    };
    let mut orders = ORDERS.into_iter();
    if corners == Some(Corners::NoCut) { orders.all(is_clear) } else { orders.any(is_clear) }
}

/// Whether every move and every legal step can be undone.
pub(crate) fn is_two_way(grid: &Grid) -> bool {
    let pairs = BTreeSet::from_iter(edges(grid).iter().map(|edge| (edge.from, edge.to)));
    grid.moves().is_reversible() && pairs.iter().all(|&(from, to)| pairs.contains(&(to, from)))
}

pub(crate) fn reversed(edges: &[Edge]) -> Vec<Edge> {
    edges.iter().map(|&edge| Edge { from: edge.to, to: edge.from, ..edge }).collect()
}

/// Lowers values until nothing changes.
pub(crate) fn relax<K: Ord + Copy, V: Ord + Copy>(
    mut offers: Vec<(K, V)>,
    next: impl Fn(K, V) -> Vec<(K, V)>,
) -> BTreeMap<K, V> {
    let mut best = BTreeMap::new();
    while !offers.is_empty() {
        for (key, value) in std::mem::take(&mut offers) {
            if best.get(&key).is_none_or(|&known| value < known) {
                best.insert(key, value);
                offers.extend(next(key, value));
            }
        }
    }
    best
}

pub(crate) fn leaving(edges: &[Edge], cell: Cell) -> impl Iterator<Item = &Edge> {
    edges.iter().filter(move |edge| edge.from == cell)
}

pub(crate) fn distances(edges: &[Edge], sources: &[(Cell, u32)]) -> BTreeMap<Cell, u64> {
    let offers = sources.iter().map(|&(cell, start)| (cell, u64::from(start))).collect();
    relax(offers, |cell, distance| {
        leaving(edges, cell).map(|edge| (edge.to, distance + edge.cost)).collect()
    })
}

/// The cost of a walk, or `None` if it has a step that is not legal.
pub(crate) fn cost(edges: &[Edge], cells: &[Cell]) -> Option<u64> {
    let step = |pair: &[Cell]| {
        leaving(edges, pair[0]).filter(|edge| edge.to == pair[1]).map(|edge| edge.cost).min()
    };
    cells.windows(2).map(step).sum()
}

/// Plays a race tick by tick, keeping every cell on which the walker could be standing, and
/// returns the first tick at which it stands on a way out.
pub(crate) fn play(
    edges: &[Edge],
    starts: &[(Cell, u32)],
    is_safe: impl Fn(Cell, u32) -> bool,
    is_way_out: impl Fn(Cell) -> bool,
    last_tick: u32,
) -> Option<u32> {
    let mut alive = BTreeSet::new();
    (0..=last_tick).find(|&tick| {
        let moved: Vec<_> =
            edges.iter().filter(|edge| alive.contains(&edge.from)).map(|edge| edge.to).collect();
        alive.extend(moved);
        alive.extend(starts.iter().filter(|start| start.1 == tick).map(|start| start.0));
        alive.retain(|&cell| is_safe(cell, tick));
        alive.iter().any(|&cell| is_way_out(cell))
    })
}
