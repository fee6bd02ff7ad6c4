//! The fewest turns among shortest paths: a breadth-first search back from the goals, in which one
//! step is a whole straight leg of tight steps.

use std::collections::HashSet;

use gridwave_grid::raw::{Step, memory};
use gridwave_grid::{Cell, DistanceMap, Error, Grid};

use crate::base::{Path, Query};

/// The `ends` all have the same distance.
pub(crate) fn straightest(
    query: Query<'_>,
    map: &DistanceMap,
    ends: &[Cell],
) -> Result<Option<Path>, Error> {
    let (grid, shape) = (query.grid, query.grid.shape());
    let kept = query.sources.iter().filter(|source| map.get(source.cell) == Some(source.start));
    let origins: HashSet<Cell> = kept.map(|source| source.cell).collect();
    // For each cell, 1 more than its legs to an end (0 until it is found), and its first move.
    let mut legs = memory::filled(shape.cell_count(), (0_u32, 0_u32))?;
    ends.iter().for_each(|&end| legs[shape.index(end)].0 = 1);
    let (mut level, mut count) = (ends.to_vec(), 1);
    let origin = loop {
        if let Some(&origin) = level.iter().find(|cell| origins.contains(cell)) {
            break origin;
        } else if level.is_empty() {
            return Ok(None);
        }
        count += 1;
        for corner in std::mem::take(&mut level) {
            for number in grid.step_numbers_into(corner) {
                let mut cell = corner;
                while let Some(step) = tight_step(grid, map, cell, number) {
                    cell = step.cell;
                    let known = &mut legs[shape.index(cell)];
                    if known.0 == 0 {
                        *known = (count, number as u32);
                        memory::push(&mut level, cell)?;
                    } else if known.0 < count {
                        // That cell has a leg of its own this way.
                        break;
                    }
                }
            }
        }
    };
    let mut cells = vec![origin];
    let mut cell = origin;
    while let (count @ 2.., number) = legs[shape.index(cell)] {
        while legs[shape.index(cell)].0 == count {
            let Some(step) = grid.step_from(cell, number as usize) else { return Ok(None) };
            cell = step.cell;
            memory::push(&mut cells, cell)?;
        }
    }
    Ok(map.get(cell).map(|distance| Path { cells, distance }))
}

/// The step into `cell` by move `number`, if there is one and it lies on a shortest path.
#[inline]
fn tight_step(grid: &Grid, map: &DistanceMap, cell: Cell, number: usize) -> Option<Step> {
    let step = grid.step_into(cell, number)?;
    (u64::from(map.get(step.cell)?) + step.cost == u64::from(map.get(cell)?)).then_some(step)
}
