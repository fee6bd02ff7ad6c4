//! What is read from a distance map. The yardstick is one search of the tuned queue, which gives
//! the distances alone.

use anyhow::{Result, ensure};
use gridwave_benches::maps::Map;
use gridwave_bfs::{Cell, Error, Flow, Grid, Scratch, Search, UNREACHED};

use super::QUERIES;
use crate::baselines::tuned::{FORMS, Tuned};
use crate::bench::{Contest, OURS, TUNED};

const SOURCES: usize = 8;

pub(super) fn flow(contest: &mut Contest, map: &Map) -> Result<usize> {
    let queries = time_tuned(contest, map, |sources, tuned| {
        let flow = Search::new(sources).flow(&map.grid)?;
        ensure!(flow.distances().as_slice() == tuned.distances(FORMS[0], sources).values());
        check_steps(&flow, map, |cell| sources.contains(&cell))
    })?;
    time_ours(contest, map, &queries, Search::flow_into);
    Ok(QUERIES * map.region.len())
}

pub(super) fn nearest(contest: &mut Contest, map: &Map) -> Result<usize> {
    let queries = time_tuned(contest, map, |sources, tuned| {
        let mut least = vec![UNREACHED; map.grid.shape().cell_count()];
        let mut owners = least.clone();
        for (number, &source) in (0..).zip(sources) {
            let distances = tuned.distances(FORMS[0], &[source]).values();
            for (index, distance) in distances.into_iter().enumerate() {
                if distance < least[index] {
                    least[index] = distance;
                    owners[index] = number;
                }
            }
        }
        let nearest = Search::new(sources).nearest(&map.grid)?;
        ensure!(nearest.distances().as_slice() == least && nearest.sources() == owners);
        Ok(())
    })?;
    time_ours(contest, map, &queries, Search::nearest_into);
    Ok(QUERIES * map.region.len())
}

pub(super) fn flee(contest: &mut Contest, map: &Map) -> Result<usize> {
    let shape = map.grid.shape();
    let queries = time_tuned(contest, map, |sources, tuned| {
        let threat = tuned.distances(FORMS[0], sources).values();
        let farthest =
            threat.iter().copied().filter(|&value| value != UNREACHED).max().unwrap_or(0);
        let stay = |cell| (farthest - threat[shape.index(cell)]) * 6 / 5;
        let flow = Search::new(sources).flee(&map.grid)?;
        let score = |cell| flow.distances().get(cell);
        // Only the right scores are each the better of staying and of the best step.
        for &cell in &map.region {
            let steps = map.grid.neighbours(cell).filter(|near| !sources.contains(near));
            let best = steps.filter_map(score).map(|score| score + 1).fold(stay(cell), u32::min);
            ensure!(score(cell) == Some(best), "the score of {cell} differs");
        }
        check_steps(&flow, map, |cell| score(cell) == Some(stay(cell)))
    })?;
    time_ours(contest, map, &queries, Search::flee_into);
    Ok(QUERIES * map.region.len())
}

fn time_ours<T: Default>(
    contest: &mut Contest,
    map: &Map,
    queries: &[Vec<Cell>],
    search_into: fn(&Search, &Grid, &mut Scratch, &mut T) -> Result<(), Error>,
) {
    let mut scratch = contest.scratch();
    let mut found = T::default();
    contest.time(OURS, queries, |sources| {
        search_into(&Search::new(sources), &map.grid, &mut scratch, &mut found)
    });
}

/// Draws the queries, has each checked, and times the tuned queue on them.
fn time_tuned(
    contest: &mut Contest,
    map: &Map,
    check: impl Fn(&Vec<Cell>, &mut Tuned) -> Result<()>,
) -> Result<Vec<Vec<Cell>>> {
    let queries = map.picks(QUERIES, SOURCES);
    let mut tuned = Tuned::new(&map.grid);
    queries.iter().try_for_each(|sources| check(sources, &mut tuned))?;
    for form in FORMS {
        contest.time(TUNED, &queries, |sources| std::ptr::from_ref(tuned.distances(form, sources)));
    }
    Ok(queries)
}

/// Every step must lead to a neighbour that is one lower, and a walk may only end where it should.
fn check_steps(flow: &Flow, map: &Map, may_end: impl Fn(Cell) -> bool) -> Result<()> {
    let value = |cell| flow.distances().get(cell);
    for &cell in &map.region {
        let is_right = match flow.next_step(cell) {
            None => may_end(cell),
            Some(next) => {
                cell.row.abs_diff(next.row) + cell.col.abs_diff(next.col) == 1
                    && value(next).map(|value| value + 1) == value(cell)
            }
        };
        ensure!(is_right, "the step from {cell} is wrong");
    }
    Ok(())
}
