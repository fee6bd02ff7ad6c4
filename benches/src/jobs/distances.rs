use anyhow::{Result, ensure};
use gridwave_benches::maps::Map;
use gridwave_bfs::{Cell, DistanceMap, Grid, Moves, Search};

use super::QUERIES;
use crate::baselines::textbook::Textbook;
use crate::baselines::tuned::{FORMS, Tuned};
use crate::bench::{Contest, OURS, TEXTBOOK, TUNED};

/// A whole distance map, from this many sources.
pub(super) fn run(contest: &mut Contest, map: &Map, sources: usize) -> Result<usize> {
    let (grid, queries) = (&map.grid, map.picks(QUERIES, sources));
    against_tuned(contest, grid, &queries)?;
    if *grid.moves() == Moves::FOUR {
        let mut textbook = Textbook::new(grid);
        for sources in &queries {
            ensure!(
                textbook.distances(sources) == Search::new(sources).distances(grid)?.as_slice()
            );
        }
        contest.time(TEXTBOOK, &queries, |sources| textbook.distances(sources).as_ptr());
    }
    Ok(QUERIES * map.region.len())
}

pub(super) fn against_tuned(
    contest: &mut Contest,
    grid: &Grid,
    queries: &[Vec<Cell>],
) -> Result<()> {
    let mut scratch = contest.scratch();
    let mut found = DistanceMap::new();
    let mut tuned = Tuned::new(grid);
    for sources in queries {
        Search::new(sources).distances_into(grid, &mut scratch, &mut found)?;
        ensure!(
            FORMS.iter().all(|&form| tuned.distances(form, sources).values() == found.as_slice())
        );
    }
    contest.time(OURS, queries, |sources| {
        Search::new(sources).distances_into(grid, &mut scratch, &mut found)
    });
    for form in FORMS {
        contest.time(TUNED, queries, |sources| std::ptr::from_ref(tuned.distances(form, sources)));
    }
    Ok(())
}
