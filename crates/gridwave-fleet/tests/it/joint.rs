//! A breadth-first search of all joint positions.

use std::collections::HashSet;

use gridwave_bfs::{Cell, Grid};

use crate::replay::fault;

/// The fewest ticks of any plan.
pub(crate) fn fewest_ticks(grid: &Grid, starts: &[Cell], goals: &[Cell]) -> Option<usize> {
    let (mut seen, mut level) = (HashSet::from([starts.to_vec()]), vec![starts.to_vec()]);
    for ticks in 0.. {
        if seen.contains(goals) {
            return Some(ticks);
        }
        for before in std::mem::take(&mut level) {
            for after in successors(grid, &before) {
                if !seen.contains(&after) && fault(grid, &before, &after).is_none() {
                    seen.insert(after.clone());
                    level.push(after);
                }
            }
        }
        if level.is_empty() {
            break;
        }
    }
    None
}

/// Every choice of one step or wait for each unit that ends on different cells.
fn successors(grid: &Grid, cells: &[Cell]) -> Vec<Vec<Cell>> {
    let Some((&last, others)) = cells.split_last() else { return vec![Vec::new()] };
    let mut all = Vec::new();
    for chosen in successors(grid, others) {
        let free = grid.neighbours(last).chain([last]).filter(|cell| !chosen.contains(cell));
        all.extend(free.map(|cell| [&chosen[..], &[cell]].concat()));
    }
    all
}
