//! Answers by brute force. Nothing here calls a search or a step of the library.

use std::collections::BTreeSet;

use gridwave_bfs::{Cell, Grid};

fn beside(grid: &Grid, Cell { row, col, .. }: Cell) -> impl Iterator<Item = Cell> {
    let near =
        [(row + 1, col), (row, col + 1), (row.wrapping_sub(1), col), (row, col.wrapping_sub(1))];
    near.into_iter().map(Cell::from).filter(|&cell| grid.is_open(cell))
}

/// Lowers distances until nothing changes.
pub(crate) fn distances(grid: &Grid, sources: &[(Cell, u32)]) -> Vec<u32> {
    let index = |cell| grid.shape().index_of(cell).unwrap();
    let mut best = vec![u32::MAX; grid.shape().cell_count()];
    let mut offers = sources.to_vec();
    while !offers.is_empty() {
        for (cell, distance) in std::mem::take(&mut offers) {
            if distance < best[index(cell)] {
                best[index(cell)] = distance;
                offers.extend(beside(grid, cell).map(|next| (next, distance + 1)));
            }
        }
    }
    best
}

/// Plays the race tick by tick, keeping every cell on which the walker could be standing.
pub(crate) fn escape(grid: &Grid, walkers: &[Cell], hazards: &[Cell]) -> Option<u32> {
    let grown = |cells: &BTreeSet<Cell>| -> BTreeSet<Cell> {
        cells.iter().flat_map(|&cell| beside(grid, cell).chain([cell])).collect()
    };
    let (rows, cols) = (grid.shape().rows(), grid.shape().cols());
    let mut burning = BTreeSet::from_iter(hazards.iter().copied());
    let mut alive = &BTreeSet::from_iter(walkers.iter().copied()) - &burning;
    for tick in 1..=grid.open_count() as u32 {
        if alive.iter().any(|c| c.row == 0 || c.col == 0 || c.row == rows - 1 || c.col == cols - 1)
        {
            return Some(tick);
        }
        burning = grown(&burning);
        let next = &grown(&alive) - &burning;
        if next.is_subset(&alive) {
            break;
        }
        alive = next;
    }
    None
}
