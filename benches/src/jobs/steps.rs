//! Distance maps on grids with missing steps, portals or joined edges.

use anyhow::{Result, ensure};
use gridwave_benches::maps::Map;
use gridwave_bfs::{Cell, DistanceMap, Grid, Search, Wrap};
use oorandom::Rand32;

use super::QUERIES;
use crate::baselines::stepped::Stepped;
use crate::baselines::tuned::FORMS;
use crate::bench::{Contest, OURS, TUNED};

/// A twentieth of the steps are gone.
pub(super) fn removed(contest: &mut Contest, map: &Map) -> Result<usize> {
    let mut random = Rand32::new(1);
    let steps_from = |from: Cell| map.grid.neighbours(from).map(move |to| (from, to));
    let steps = map.grid.open_cells().flat_map(steps_from);
    let gone = steps.filter(|_| random.rand_range(0..20) == 0);
    run(contest, map, &map.grid.clone().without_steps(gone)?)
}

pub(super) fn portals(contest: &mut Contest, map: &Map) -> Result<usize> {
    let portals = map.picks(16, 2).into_iter().map(|ends| (ends[0], ends[1]));
    run(contest, map, &map.grid.clone().with_portals(portals)?)
}

pub(super) fn wrapping(contest: &mut Contest, map: &Map) -> Result<usize> {
    run(contest, map, &map.grid.clone().with_wrap(Wrap::Both)?)
}

fn run(contest: &mut Contest, map: &Map, grid: &Grid) -> Result<usize> {
    let sources = map.picks(QUERIES, 1).concat();
    let mut scratch = contest.scratch();
    let mut found = DistanceMap::new();
    let mut tuned = Stepped::new(grid);
    let mut cells = 0;
    for &source in &sources {
        Search::new(source).distances_into(grid, &mut scratch, &mut found)?;
        ensure!(
            FORMS.iter().all(|&form| tuned.distances(form, source).values() == found.as_slice())
        );
        cells += found.reached_count();
    }
    contest.time(OURS, &sources, |&source| {
        Search::new(source).distances_into(grid, &mut scratch, &mut found)
    });
    for form in FORMS {
        contest.time(TUNED, &sources, |&source| std::ptr::from_ref(tuned.distances(form, source)));
    }
    Ok(cells)
}
