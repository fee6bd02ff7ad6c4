//! Time and state.

use anyhow::{Result, ensure};
use gridwave_bfs::{Cell, CellSet, Grid, Race, Search};
use gridwave_grid::generate;
use oorandom::Rand32;

use crate::baselines::layered;
use crate::bench::{Contest, OURS, TEXTBOOK};

const STEPS_AND_WAIT: [(isize, isize); 5] = [(1, 0), (0, 1), (-1, 0), (0, -1), (0, 0)];

/// From corner to corner, with a third of the cells blocked in each phase. Only ours gives a route.
pub(super) fn obstacles(contest: &mut Contest) -> Result<usize> {
    let (side, period, mut random) = (64, 48, Rand32::new(1));
    let grid = Grid::open((side, side))?;
    let is_blocked: Vec<bool> = (0..period * side * side)
        .map(|i| i % (side * side) > 0 && random.rand_range(0..3) == 0)
        .collect();
    let mut phases = vec![CellSet::new(&grid); period];
    for i in (0..is_blocked.len()).filter(|&i| is_blocked[i]) {
        phases[i / (side * side)].insert((i / side % side, i % side))?;
    }
    let race = Race::new((0, 0)).exits((side - 1, side - 1)).obstacles(phases);
    let textbook = |(): &()| {
        layered::across(side, period, &STEPS_AND_WAIT, |phase, index| {
            Some(if phase + 1 == period { 0 } else { phase + 1 })
                .filter(|phase| !is_blocked[phase * side * side + index])
        })
    };
    let (ticks, visits) = textbook(&());
    ensure!(ticks.is_some() && race.escape(&grid)?.map(|escape| escape.ticks()) == ticks);
    contest.time(OURS, &[()], |()| race.escape(&grid));
    contest.time(TEXTBOOK, &[()], textbook);
    Ok(visits)
}

/// From corner to corner, breaking walls.
pub(super) fn states(contest: &mut Contest) -> Result<usize> {
    let (side, breaks) = (256, 8);
    let (walls, open) = (generate::random((side, side), 35, 1)?, Grid::open((side, side))?);
    let is_wall: Vec<bool> = open.open_cells().map(|cell| !walls.is_open(cell)).collect();
    let rule = |broken, index: usize| {
        Some(broken + usize::from(is_wall[index])).filter(|&broken| broken <= breaks)
    };
    let search = Search::new((0, 0))
        .with_states(breaks + 1, |broken, _, to: Cell| rule(broken, to.row * side + to.col));
    let search = search.lower_is_better();
    let ours = |(): &()| search.distance(&open, |cell, _| cell == (side - 1, side - 1));
    let textbook = |(): &()| layered::across(side, breaks + 1, &STEPS_AND_WAIT[..4], rule);
    let (distance, visits) = textbook(&());
    ensure!(distance.is_some() && ours(&())? == distance);
    contest.time(OURS, &[()], ours);
    contest.time(TEXTBOOK, &[()], textbook);
    Ok(visits)
}
