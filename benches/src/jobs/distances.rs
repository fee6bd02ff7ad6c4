use anyhow::{Result, ensure};
use gridwave_bfs::{DistanceMap, Moves, Scratch, Search};

use super::QUERIES;
use crate::baselines::textbook::Textbook;
use crate::baselines::tuned::{FORMS, Tuned};
use crate::bench::{Contest, OURS, TEXTBOOK, TUNED};
use crate::maps::Map;

/// A whole distance map, from this many sources.
pub(super) fn run(contest: &mut Contest<'_>, map: &Map, sources: usize) -> Result<usize> {
    let (grid, queries) = (&map.grid, map.picks(QUERIES, sources));
    let (mut scratch, mut found, mut tuned) =
        (Scratch::new(), DistanceMap::new(), Tuned::new(grid));
    let mut textbook = (*grid.moves() == Moves::FOUR).then(|| Textbook::new(grid));
    for sources in &queries {
        Search::new(sources).distances_into(grid, &mut scratch, &mut found)?;
        ensure!(
            textbook.iter_mut().all(|textbook| textbook.distances(sources) == found.as_slice())
        );
        ensure!(
            FORMS.iter().all(|&form| tuned.distances(form, sources).values() == found.as_slice())
        );
    }
    contest.time(OURS, &queries, |sources| {
        Search::new(sources).distances_into(grid, &mut scratch, &mut found)
    });
    if let Some(textbook) = &mut textbook {
        contest.time(TEXTBOOK, &queries, |sources| textbook.distances(sources).as_ptr());
    }
    for form in FORMS {
        contest.time(TUNED, &queries, |sources| std::ptr::from_ref(tuned.distances(form, sources)));
    }
    Ok(QUERIES * map.region.len())
}
