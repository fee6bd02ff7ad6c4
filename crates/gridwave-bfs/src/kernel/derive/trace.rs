//! From distances back to a path. A step is *tight* if it lies on a shortest path: the distance
//! before it plus its cost is the distance after it.

use std::collections::{HashMap, HashSet, VecDeque};

use gridwave_grid::raw::Step;
use gridwave_grid::{Cell, DistanceMap, Error, Grid};

use crate::base::Path;
use crate::base::Query;

pub(crate) fn trace(
    query: Query<'_>,
    map: &DistanceMap,
    goal: Cell,
) -> Result<Option<Path>, Error> {
    let Some(distance) = map.get(goal) else { return Ok(None) };
    let (mut cells, mut here, mut origins) = (vec![goal], goal, None);
    let is_origin = |cell| {
        query
            .sources
            .iter()
            .any(|source| source.cell == cell && map.get(cell) == Some(source.start))
    };
    loop {
        if let Some(step) = paid_step(query.grid, map, here) {
            here = step.cell;
            cells.push(here);
        } else if origins.is_none() && is_origin(here) {
            break;
        } else {
            let origins = origins.get_or_insert_with(|| self::origins(query, map));
            if origins.contains(&here) {
                break;
            }
            let is_end =
                |cell| origins.contains(&cell) || paid_step(query.grid, map, cell).is_some();
            let stray = Error::unsupported("these distances are not from this search on this grid");
            cells.extend(across_plateau(query.grid, map, here, is_end).ok_or(stray)?);
            here = cells[cells.len() - 1];
        }
    }
    cells.reverse();
    Ok(Some(Path { cells, distance }))
}

/// The sources that no other one reaches sooner.
pub(crate) fn origins(query: Query<'_>, map: &DistanceMap) -> HashSet<Cell> {
    let kept = query.sources.iter().filter(|source| map.get(source.cell) == Some(source.start));
    kept.map(|source| source.cell).collect()
}

/// The step into `cell` by move `number`, if there is one and it is tight.
#[inline]
pub(crate) fn tight_step(
    grid: &Grid,
    map: &DistanceMap,
    cell: Cell,
    number: usize,
) -> Option<Step> {
    let step = grid.step_into(cell, number)?;
    (u64::from(map.get(step.cell)?) + step.cost == u64::from(map.get(cell)?)).then_some(step)
}

fn tight_steps(grid: &Grid, map: &DistanceMap, cell: Cell) -> impl Iterator<Item = Step> {
    grid.step_numbers_into(cell).filter_map(move |number| tight_step(grid, map, cell, number))
}

fn paid_step(grid: &Grid, map: &DistanceMap, cell: Cell) -> Option<Step> {
    tight_steps(grid, map, cell).find(|step| step.cost > 0)
}

/// Free steps can go round in circles, so they are searched: returns the cells after `start`.
fn across_plateau(
    grid: &Grid,
    map: &DistanceMap,
    start: Cell,
    is_end: impl Fn(Cell) -> bool,
) -> Option<Vec<Cell>> {
    let (mut came_from, mut queue) = (HashMap::from([(start, start)]), VecDeque::from([start]));
    while let Some(cell) = queue.pop_front() {
        if is_end(cell) {
            let back = std::iter::successors(Some(cell), |cell| Some(came_from[cell]));
            let mut cells: Vec<Cell> = back.take_while(|&cell| cell != start).collect();
            cells.reverse();
            return Some(cells);
        }
        for step in tight_steps(grid, map, cell) {
            came_from.entry(step.cell).or_insert_with(|| {
                queue.push_back(step.cell);
                cell
            });
        }
    }
    None
}
