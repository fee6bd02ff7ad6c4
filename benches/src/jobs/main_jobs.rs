use std::cmp::Reverse;

use anyhow::{Context, Result, ensure};
use gridwave_benches::maps::Map;
use gridwave_bfs::{Cell, CellSet, Race, Search};

use super::QUERIES;
use crate::baselines::both_ends::BothEnds;
use crate::baselines::scanline::{Bits, Bytes, Scanline};
use crate::baselines::textbook::Textbook;
use crate::baselines::tuned::{FORMS, Tuned};
use crate::bench::{BOTH_ENDS, Contest, OURS, SCANLINE, TEXTBOOK, TUNED};

pub(super) fn fill(contest: &mut Contest, map: &Map) -> Result<usize> {
    let (grid, queries) = (&map.grid, map.picks(QUERIES, 1));
    let (mut scratch, mut found) = (contest.scratch(), CellSet::default());
    let (mut textbook, mut tuned) = (Textbook::new(grid), Tuned::new(grid));
    let (mut bytes, mut bits) = (Scanline::<Bytes>::new(grid), Scanline::<Bits>::new(grid));
    for sources in &queries {
        Search::new(sources).fill_into(grid, &mut scratch, &mut found)?;
        ensure!(found.iter().eq(map.region.iter().copied()));
        ensure!(
            textbook.distances(sources).iter().filter(|&&value| value != u32::MAX).count()
                == found.len()
        );
        ensure!(FORMS.iter().all(|&form| tuned.fill(form, sources) == found.len()));
        ensure!([bytes.fill(sources[0]), bits.fill(sources[0])] == [found.len(); 2]);
    }
    contest.time(OURS, &queries, |sources| {
        Search::new(sources).fill_into(grid, &mut scratch, &mut found)
    });
    contest.time(SCANLINE, &queries, |sources| bytes.fill(sources[0]));
    contest.time(SCANLINE, &queries, |sources| bits.fill(sources[0]));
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

/// Between random cells. The cells counted are those that a single queue visits.
pub(super) fn path(contest: &mut Contest, map: &Map) -> Result<usize> {
    let (grid, pairs) = (&map.grid, map.picks(4 * QUERIES, 2));
    let (mut scratch, mut tuned) = (contest.scratch(), Tuned::new(grid));
    let mut both = BothEnds::new(grid);
    let mut ours = |ends: &Vec<Cell>| Search::new(ends[0]).path_with(grid, ends[1], &mut scratch);
    for ends in &pairs {
        let len = ours(ends)?.map(|path| path.cells().len());
        for form in FORMS {
            ensure!(Some(tuned.path(form, ends[0], ends[1]).0.len()) == len);
            let path = both.path(form, [ends[0], ends[1]]).context("the two ends did not meet")?;
            let cells = both.cells(&path);
            ensure!(Some(cells.len()) == len && [cells[0], cells[cells.len() - 1]] == ends[..]);
            ensure!(grid.path_cost(&cells)? as usize + 1 == cells.len());
        }
    }
    contest.time(OURS, &pairs, ours);
    for form in FORMS {
        contest.time(BOTH_ENDS, &pairs, |ends| both.path(form, [ends[0], ends[1]]));
        contest.time(TUNED, &pairs, |ends| tuned.path(form, ends[0], ends[1]));
    }
    Ok(pairs.iter().map(|ends| tuned.path(FORMS[0], ends[0], ends[1]).1).sum())
}
