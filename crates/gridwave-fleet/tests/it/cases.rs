//! Seeded grids with options in combination, and units on them.

use gridwave_bfs::{Cell, Grid, Moves, Portal};
use oorandom::Rand32;

use crate::replay::fewest_steps;

pub(crate) fn below(random: &mut Rand32, count: usize) -> usize {
    random.rand_range(0..count as u32) as usize
}

pub(crate) fn any_cell(random: &mut Rand32, grid: &Grid) -> Cell {
    grid.shape().cell_at(below(random, grid.shape().cell_count())).unwrap()
}

pub(crate) fn grid(random: &mut Rand32, side: usize) -> Grid {
    let shape = (1 + below(random, side), 2 + below(random, side - 1));
    let moves = ["4", "4", "4", "8", "8-no-squeeze", "8-no-cut", "hex"][below(random, 7)];
    let walls = below(random, 4);
    let grid = Grid::from_fn(shape, |_| below(random, 10) >= walls).unwrap();
    let mut moves: Moves = moves.parse().unwrap();
    if moves.corners().is_some() && below(random, 3) == 0 {
        moves = moves.octile().unwrap();
    }
    let mut grid = grid.with_moves(moves).unwrap();
    let [thin_walls, one_way, portals] = [3, 3, 6].map(|odds| below(random, odds) == 0);
    for _ in 0..side {
        let from = any_cell(random, &grid);
        let Some(to) = grid.neighbours(from).take(4).max_by_key(|_| random.rand_u32()) else {
            continue;
        };
        let is_straight = from.row == to.row || from.col == to.col;
        if thin_walls && is_straight && below(random, 2) == 0 {
            grid.set_thin_wall(from, to, true).unwrap();
        } else if one_way {
            grid.set_step(from, to, false).unwrap();
        }
    }
    let ends = Vec::from_iter(shuffled(random, &grid).into_iter().take(4));
    if portals {
        let portal = |pair: &[Cell]| Portal::new(pair[0], pair[1], 1 + random.rand_range(0..2));
        grid = grid.with_portals(ends.chunks_exact(2).map(portal)).unwrap();
    }
    if below(random, 4) == 0 {
        let dearest = [2, 9, 200][below(random, 3)];
        let costs = Vec::from_iter(grid.shape().cells().map(|_| 1 + random.rand_range(0..dearest)));
        grid = grid.with_costs(costs).unwrap();
    }
    grid
}

fn shuffled(random: &mut Rand32, grid: &Grid) -> Vec<Cell> {
    let mut cells = Vec::from_iter(grid.open_cells());
    cells.sort_by_cached_key(|_| random.rand_u32());
    cells
}

/// Up to `count` starts and goals, each within reach of its start.
pub(crate) fn units(random: &mut Rand32, grid: &Grid, count: usize) -> (Vec<Cell>, Vec<Cell>) {
    let pairs = shuffled(random, grid).into_iter().zip(shuffled(random, grid));
    pairs.filter(|&(start, goal)| fewest_steps(grid, start, goal).is_some()).take(count).unzip()
}

/// A clock that runs out after so many looks, the same on every machine.
pub(crate) fn looks(mut count: usize) -> impl FnMut() -> bool {
    move || {
        count = count.saturating_sub(1);
        count == 0
    }
}
