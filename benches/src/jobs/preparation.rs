//! A new grid and its first search. A search builds what it needs of the grid's layouts as it goes,
//! so only timing the two together takes in all of the preparation.

use anyhow::{Result, ensure};
use gridwave_benches::maps::Map;
use gridwave_bfs::{Cell, DistanceMap, Error, Grid, Path, Search};

use crate::bench::{Contest, OURS, PREPARED};

pub(super) fn distances(contest: &mut Contest, map: &Map) -> Result<usize> {
    let (mut scratch, mut found) = (contest.scratch(), DistanceMap::new());
    run(contest, map, |grid, ends| {
        Search::new(ends[0]).distances_into(grid, &mut scratch, &mut found)?;
        Ok(found.get(ends[1]))
    })
}

pub(super) fn path(contest: &mut Contest, map: &Map) -> Result<usize> {
    let mut scratch = contest.scratch();
    run(contest, map, |grid, ends| {
        Ok(Search::new(ends[0])
            .path_with(grid, ends[1], &mut scratch)?
            .as_ref()
            .map(Path::distance))
    })
}

/// Starts each query from a byte for each cell, and the costs if there are any.
fn run(
    contest: &mut Contest,
    map: &Map,
    mut search: impl FnMut(&Grid, &[Cell]) -> Result<Option<u32>, Error>,
) -> Result<usize> {
    let (shape, pairs) = (map.grid.shape(), map.picks(super::QUERIES, 2));
    let bytes: Vec<u8> = shape.cells().map(|cell| map.grid.is_open(cell).into()).collect();
    let new_grid = || {
        let mut grid = Grid::from_slice(shape, &bytes, |&byte| byte != 0)?;
        if let Some(costs) = map.grid.costs() {
            grid = grid.with_costs(costs)?;
        }
        grid.with_moves(map.grid.moves().clone())
    };
    ensure!(new_grid()? == map.grid);
    for ends in &pairs {
        let distance = Search::new(ends[0]).distances(&map.grid)?.get(ends[1]);
        ensure!(search(&new_grid()?, ends)? == distance && search(&map.grid, ends)? == distance);
    }
    let first = contest.time(OURS, &pairs, |ends| search(&new_grid()?, ends));
    let later = contest.time(PREPARED, &pairs, |ends| search(&map.grid, ends));
    let per_cell = (first - later) / shape.cell_count() as f64;
    contest.note(format!("preparing takes {per_cell:.2} ns a cell"));
    Ok(pairs.len() * shape.cell_count())
}
