//! The fewest turns among shortest paths: a breadth-first search back from the goals, in which one
//! step is a whole straight leg of tight steps.

use gridwave_grid::{Cell, DistanceMap};

use super::Path;
use super::trace::{origins, tight_step};
use crate::kernel::Query;

/// The `ends` all have the same distance.
pub(super) fn straightest(query: Query<'_>, map: &DistanceMap, ends: &[Cell]) -> Option<Path> {
    let (grid, shape, origins) = (query.grid, query.grid.shape(), origins(query, map));
    // For each cell, 1 more than its legs to an end (0 until it is found), and its first move.
    let mut legs = vec![(0_u32, 0_u32); shape.cell_count()];
    ends.iter().for_each(|&end| legs[shape.index(end)].0 = 1);
    let (mut level, mut count) = (ends.to_vec(), 1);
    let mut cell = loop {
        if let Some(&origin) = level.iter().find(|cell| origins.contains(cell)) {
            break origin;
        } else if level.is_empty() {
            return None;
        }
        count += 1;
        for corner in std::mem::take(&mut level) {
            for number in 0..grid.moves().as_slice().len() {
                let mut cell = corner;
                while let Some(step) = tight_step(grid, map, cell, number) {
                    cell = step.cell;
                    let known = &mut legs[shape.index(cell)];
                    if known.0 == 0 {
                        *known = (count, number as u32);
                        level.push(cell);
                    } else if known.0 < count {
                        // That cell has a leg of its own this way.
                        break;
                    }
                }
            }
        }
    };
    let mut cells = vec![cell];
    while let (count @ 2.., number) = legs[shape.index(cell)] {
        while legs[shape.index(cell)].0 == count {
            cell = grid.step_from(cell, number as usize)?.cell;
            cells.push(cell);
        }
    }
    Some(Path { cells, distance: map.get(cell)? })
}
