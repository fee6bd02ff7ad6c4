//! Grids that a folder of maps lacks: tiny ones and huge ones.

use anyhow::{Result, ensure};
use gridwave_benches::maps::Map;
use gridwave_bfs::{Cell, DistanceMap, Error, Search};
use gridwave_grid::generate;

use crate::baselines::tuned::{FORMS, Tuned};
use crate::bench::{Contest, OURS, TUNED};

/// Many boards with 20% walls, so that no processor learns their branches by heart.
pub(super) fn boards(contest: &mut Contest, side: usize) -> Result<usize> {
    let boards = (0..256).map(|seed| Map::new("", generate::random((side, side), 20, seed)?));
    let boards: Vec<Map> = boards.collect::<Result<_>>()?;
    let queries: Vec<(usize, Cell)> =
        boards.iter().map(|board| board.picks(1, 1)[0][0]).enumerate().collect();
    let (mut scratch, mut found) = (contest.scratch(), DistanceMap::new());
    let mut tuned = Tuned::new(&boards[0].grid);
    let walls: Vec<Vec<u8>> =
        boards.iter().map(|board| Tuned::new(&board.grid).into_open()).collect();
    for &(i, source) in &queries {
        Search::new(source).distances_into(&boards[i].grid, &mut scratch, &mut found)?;
        ensure!(
            FORMS
                .iter()
                .all(|&form| tuned.distances_on(form, &walls[i], source).values()
                    == found.as_slice())
        );
    }
    contest.time(OURS, &queries, |&(i, source)| {
        Search::new(source).distances_into(&boards[i].grid, &mut scratch, &mut found)
    });
    for form in FORMS {
        contest.time(TUNED, &queries, |&(i, source)| {
            std::ptr::from_ref(tuned.distances_on(form, &walls[i], source))
        });
    }
    Ok(boards.iter().map(|board| board.region.len()).sum())
}

/// A short-range search, read through its reached cells, on a large grid and on a small one.
pub(super) fn limited(contest: &mut Contest) -> Result<usize> {
    let mut cells = Vec::new();
    for (name, side) in [(OURS, 4096), ("itself on 256x256", 256)] {
        let map = Map::new("", generate::random((side, side), 20, 1)?)?;
        let (sources, mut scratch, mut found) =
            (map.picks(64, 1).concat(), contest.scratch(), DistanceMap::new());
        let mut reached = |&source: &Cell| {
            Search::new(source).max(20).distances_into(&map.grid, &mut scratch, &mut found)?;
            Ok::<_, Error>(found.reached().map(std::hint::black_box).count())
        };
        let mut tuned = Tuned::new(&map.grid);
        let near = tuned
            .distances(FORMS[0], &sources[..1])
            .values()
            .into_iter()
            .filter(|&distance| distance <= 20);
        ensure!(reached(&sources[0])? == near.count());
        cells.push(sources.iter().map(&mut reached).sum::<Result<usize, _>>()?);
        contest.time(name, &sources, reached);
    }
    Ok(cells[0])
}
