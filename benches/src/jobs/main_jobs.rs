use std::cmp::Reverse;

use anyhow::{Result, ensure};
use gridwave_benches::maps::Map;
use gridwave_bfs::{Cell, CellSet, DistanceMap, Grid, Race, Search};

use super::QUERIES;
use crate::baselines::textbook::Textbook;
use crate::baselines::tuned::{FORMS, Tuned};
use crate::bench::{Contest, OURS, TEXTBOOK, TUNED};

pub(super) fn fill(contest: &mut Contest, map: &Map) -> Result<usize> {
    let (grid, queries) = (&map.grid, map.picks(QUERIES, 1));
    let (mut scratch, mut found) = (contest.scratch(), CellSet::default());
    let (mut textbook, mut tuned) = (Textbook::new(grid), Tuned::new(grid));
    for sources in &queries {
        Search::new(sources).fill_into(grid, &mut scratch, &mut found)?;
        ensure!(found.iter().eq(map.region.iter().copied()));
        ensure!(
            textbook.distances(sources).iter().filter(|&&value| value != u32::MAX).count()
                == found.len()
        );
        ensure!(FORMS.iter().all(|&form| tuned.fill(form, sources) == found.len()));
    }
    contest.time(OURS, &queries, |sources| {
        Search::new(sources).fill_into(grid, &mut scratch, &mut found)
    });
    contest.time(TEXTBOOK, &queries, |sources| textbook.distances(sources).as_ptr());
    for form in FORMS {
        contest.time(TUNED, &queries, |sources| tuned.fill(form, sources));
    }
    Ok(QUERIES * map.region.len())
}

/// Most random races end at once, so this takes the longest of many.
pub(super) fn escape(contest: &mut Contest, map: &Map) -> Result<usize> {
    let (grid, mut scratch) = (&map.grid, contest.scratch());
    let (mut textbook, mut tuned) = (Textbook::new(grid), Tuned::new(grid));
    let mut races = map.picks(8 * QUERIES, 2);
    races.sort_by_cached_key(|cells| Reverse(tuned.escape(FORMS[0], cells[0], &cells[1..]).1));
    races.truncate(QUERIES);
    let mut ours =
        |cells: &Vec<_>| Race::new(cells[0]).hazards(cells[1]).escape_with(grid, &mut scratch);
    for cells in &races {
        let ticks = ours(cells)?.map(|escape| escape.ticks());
        ensure!(textbook.escape(cells[0], &cells[1..]) == ticks);
        ensure!(FORMS.iter().all(|&form| tuned.escape(form, cells[0], &cells[1..]).0 == ticks));
    }
    contest.time(OURS, &races, ours);
    contest.time(TEXTBOOK, &races, |cells| textbook.escape(cells[0], &cells[1..]));
    for form in FORMS {
        contest.time(TUNED, &races, |cells| tuned.escape(form, cells[0], &cells[1..]));
    }
    Ok(races.iter().map(|cells| tuned.escape(FORMS[0], cells[0], &cells[1..]).1).sum())
}

/// Between random cells. The cells counted are those that the queue visits.
pub(super) fn path(contest: &mut Contest, map: &Map) -> Result<usize> {
    let (grid, pairs) = (&map.grid, map.picks(4 * QUERIES, 2));
    let (mut scratch, mut tuned) = (contest.scratch(), Tuned::new(grid));
    let mut ours = |ends: &Vec<Cell>| Search::new(ends[0]).path_with(grid, ends[1], &mut scratch);
    for ends in &pairs {
        let len = ours(ends)?.map(|path| path.cells().len());
        ensure!(FORMS.iter().all(|&form| Some(tuned.path(form, ends[0], ends[1]).0.len()) == len));
    }
    contest.time(OURS, &pairs, ours);
    for form in FORMS {
        contest.time(TUNED, &pairs, |ends| tuned.path(form, ends[0], ends[1]));
    }
    Ok(pairs.iter().map(|ends| tuned.path(FORMS[0], ends[0], ends[1]).1).sum())
}

/// From a byte for each cell to a grid with everything that a search derives from it.
pub(super) fn preparation(contest: &mut Contest, map: &Map) -> Result<usize> {
    let shape = map.grid.shape();
    let bytes: Vec<u8> = shape.cells().map(|cell| map.grid.is_open(cell).into()).collect();
    let prepare = |bytes: &&[u8]| {
        Grid::from_slice(shape, bytes, |&byte| byte != 0)
            .inspect(|grid| _ = gridwave_bfs::raw::prepare(grid))
    };
    ensure!(prepare(&&bytes[..])? == map.grid);
    contest.time(OURS, &[&bytes[..]], prepare);
    let (mut scratch, mut found) = (contest.scratch(), DistanceMap::new());
    contest.time("one search", &map.picks(1, 1), |sources| {
        Search::new(sources).distances_into(&map.grid, &mut scratch, &mut found)
    });
    Ok(shape.cell_count())
}
