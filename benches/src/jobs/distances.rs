use anyhow::{Result, ensure};
use gridwave_bfs::{Backend, Cell, Choice, DistanceMap, Grid, Moves, Scratch, Search};

use super::QUERIES;
use crate::baselines::textbook::Textbook;
use crate::baselines::tuned::{FORMS, Tuned};
use crate::bench::{Contest, OURS, TEXTBOOK, TUNED};
use crate::maps::Map;

/// A whole distance map, from this many sources.
pub(super) fn run(contest: &mut Contest<'_>, map: &Map, sources: usize) -> Result<usize> {
    let (grid, queries) = (&map.grid, map.picks(QUERIES, sources));
    against_tuned(contest, grid, &queries, Scratch::new())?;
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

pub(super) fn on_backend(contest: &mut Contest<'_>, map: &Map, backend: Backend) -> Result<usize> {
    let (grid, queries) = (&map.grid, map.picks(QUERIES, 1));
    against_tuned(contest, grid, &queries, Scratch::forcing(Choice::Auto, backend))?;
    if Some(backend) == Backend::available().last() {
        let (mut plain, mut found) = (Scratch::forcing(Choice::Plain, backend), DistanceMap::new());
        contest.time("plain queue", &queries, |sources| {
            Search::new(sources).distances_into(grid, &mut plain, &mut found)
        });
    }
    Ok(QUERIES * map.region.len())
}

pub(super) fn against_tuned(
    contest: &mut Contest<'_>,
    grid: &Grid,
    queries: &[Vec<Cell>],
    mut scratch: Scratch,
) -> Result<()> {
    let (mut found, mut tuned) = (DistanceMap::new(), Tuned::new(grid));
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
