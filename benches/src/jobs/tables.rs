//! Distance tables and live maps.

use std::hint::black_box;
use std::time::Instant;

use anyhow::{Result, ensure};
use gridwave_benches::maps::Map;
use gridwave_bfs::{Cell, DistanceMap, LiveMap, Search, Table, distances};
use oorandom::Rand32;
use rayon::ThreadPoolBuilder;

use crate::baselines::tuned::{FORMS, Tuned};
use crate::bench::{Contest, OURS, TUNED, best_time};

/// On one thread, and on two. The tuned queue only searches, and keeps nothing.
pub(super) fn build(contest: &mut Contest, map: &Map, goals: usize) -> Result<usize> {
    let (grid, goals) = (&map.grid, map.picks(goals, 1).concat());
    let (table, mut tuned) = (Table::new(grid, &goals)?, Tuned::new(grid));
    let expected = tuned.distances(FORMS[0], &goals[..1]).values();
    ensure!(
        goals
            .iter()
            .all(|&cell| table.distance(0, cell) == Some(expected[grid.shape().index(cell)]))
    );
    for (name, threads) in [(OURS, 1), ("itself on two threads", 2)] {
        let pool = ThreadPoolBuilder::new().num_threads(threads).build()?;
        contest.time(name, &[&goals], |goals| pool.install(|| Table::new(grid, *goals)));
    }
    // A few goals tell its time for all.
    for form in FORMS {
        let one =
            best_time(&goals[..8], |&goal| std::ptr::from_ref(tuned.distances(form, &[goal])));
        contest.enter(TUNED, one * goals.len() as f64);
    }
    contest.note(format!(
        "{:.2} bits",
        8.0 * table.bytes() as f64 / (goals.len() * grid.shape().cell_count()) as f64
    ));
    Ok(goals.len() * map.region.len())
}

/// Random questions to a table of 200 goals, and to plain `u32` maps. `ns/cell` is for one question.
pub(super) fn look_up(contest: &mut Contest, map: &Map, wants_distance: bool) -> Result<usize> {
    let (grid, goals) = (&map.grid, map.picks(200, 1).concat());
    let table = Table::new(grid, &goals)?;
    let plain = goals.iter().map(|&goal| distances(grid, goal)).collect::<Result<Vec<_>, _>>()?;
    let questions: Vec<(usize, Cell)> =
        (0..goals.len()).cycle().zip(map.picks(1, 100_000).concat()).collect();
    let plain_step = |&(goal, cell @ Cell { row, col, .. }): &(usize, Cell)| {
        let lower = plain[goal].get(cell)?.checked_sub(1);
        let near = [
            (row + 1, col),
            (row, col + 1),
            (row.wrapping_sub(1), col),
            (row, col.wrapping_sub(1)),
        ];
        near.into_iter()
            .map(Cell::from)
            .find(|&near| lower.is_some() && plain[goal].get(near) == lower)
    };
    ensure!(questions.iter().all(|asked @ &(goal, cell)| (
        table.next_step(goal, cell),
        table.distance(goal, cell)
    ) == (
        plain_step(asked),
        plain[goal].get(cell)
    )));
    if wants_distance {
        contest.time(OURS, &questions, |&(goal, cell)| table.distance(goal, cell));
        contest.time("u32 table", &questions, |&(goal, cell)| plain[goal].get(cell));
    } else {
        contest.time(OURS, &questions, |&(goal, cell)| table.next_step(goal, cell));
        contest.time("u32 table", &questions, plain_step);
    }
    Ok(questions.len())
}

/// Random cells are flipped and flipped back. An edit's time is its best of three.
pub(super) fn live(contest: &mut Contest, map: &Map) -> Result<usize> {
    let (grid, source, mut random) = (&map.grid, map.picks(1, 1)[0][0], Rand32::new(1));
    let (mut live, mut times) = (LiveMap::new(grid.clone(), source)?, Vec::new());
    let cells = std::iter::repeat_with(|| {
        grid.shape().cell(random.rand_range(0..grid.shape().cell_count() as u32) as usize)
    });
    // An edit that touches no reached cell would be free.
    let is_near = |cell: &Cell| {
        grid.moves()
            .as_slice()
            .iter()
            .filter_map(|&step| grid.landing(*cell, step))
            .any(|near| map.region.binary_search(&near).is_ok())
    };
    for (number, cell) in cells.filter(is_near).filter(|&cell| cell != source).take(300).enumerate()
    {
        let mut best = [f64::MAX; 2];
        for flip in 0..6 {
            let (open, start) = (!live.grid().is_open(cell), Instant::now());
            black_box(live.set_open(cell, open))?;
            best[flip % 2] = best[flip % 2].min(start.elapsed().as_nanos() as f64);
            ensure!(number % 30 + flip > 0 || *live.distances() == distances(live.grid(), source)?);
        }
        times.extend(best);
    }
    times.sort_by(f64::total_cmp);
    let (mut scratch, mut found) = (contest.scratch(), DistanceMap::new());
    let fresh = contest.time("fresh search", &[source], |&source| {
        Search::new(source).distances_into(grid, &mut scratch, &mut found)
    });
    contest.enter(OURS, times[times.len() / 2]);
    contest.note(format!("worst edit {:.1} fresh searches", times[times.len() - 1] / fresh));
    Ok(map.region.len())
}
