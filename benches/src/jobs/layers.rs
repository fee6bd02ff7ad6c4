//! Time, state and volumes. Searches through time and state go from corner to corner.

use anyhow::{Result, ensure};
use gridwave_benches::maps::Map;
use gridwave_bfs::{CellSet, Grid, Layered, Race, Rules, Search};
use gridwave_grid::generate;
use oorandom::Rand32;

use super::distances;
use crate::baselines::bit_rows::BitRows;
use crate::baselines::layered::Layers;
use crate::baselines::tuned::FORMS;
use crate::bench::{BIT_ROWS, Bench, Contest, OURS, TUNED};

/// Of the maps with states.
const SIDE: usize = 256;
const KEYS: usize = 6;

pub(super) fn run(bench: &mut Bench) -> Result<()> {
    for (side, period) in [(64, 48), (120, 600), (500, 48)] {
        let name = format!("{side}x{side}, period {period}");
        bench.row("obstacles", &name, |contest| obstacles(contest, side, period, 3))?;
    }
    for side in [100, 400, 1600] {
        let name = format!("{side}x{side}, period 8");
        bench.row("few obstacles", &name, |contest| obstacles(contest, side, 8, 100))?;
    }
    bench.row("states", "256x256, 8 breaks", |contest| {
        ruled(contest, &Layered::through_walls(&generate::random((SIDE, SIDE), 35, 1)?, 8)?)
    })?;
    bench.row("states", "256x256, 6 keys", |contest| ruled(contest, &dungeon()?))?;
    for (side, walls) in [(64, 10), (64, 40), (200, 10), (200, 40)] {
        bench.row("3-D", &format!("{side}x{side}x{side}, {walls}% walls"), |contest| {
            distances::run(
                contest,
                &Map::new("", generate::random((side, side, side), walls, 1)?)?,
                1,
            )
        })?;
    }
    Ok(())
}

/// One cell in `rarity` is blocked in each phase. Only ours gives a route.
fn obstacles(contest: &mut Contest, side: usize, period: usize, rarity: u32) -> Result<usize> {
    let mut random = Rand32::new(1);
    let grid = Grid::open((side, side))?;
    let mut phase = || {
        Vec::from_iter((0..side * side).map(|index| index > 0 && random.rand_range(0..rarity) == 0))
    };
    let is_blocked: Vec<Vec<bool>> = (0..period).map(|_| phase()).collect();
    let phases =
        is_blocked.iter().map(|phase| CellSet::from_slice(&grid, phase, |&is_blocked| is_blocked));
    let race = Race::new((0, 0))
        .exits((side - 1, side - 1))
        .obstacles(phases.collect::<Result<Vec<_>, _>>()?);
    let is_free = |phase: usize, index: usize| !is_blocked[phase][index];
    let mut tuned = Layers::new(side, period, is_free);
    let mut rows = BitRows::new(side, period, is_free);
    let mut scratch = contest.scratch();
    let ticks = race.escape_with(&grid, &mut scratch)?.map(|escape| escape.ticks());
    ensure!(ticks.is_some() && FORMS.iter().all(|&form| tuned.in_time(form).0 == ticks));
    ensure!(rows.ticks() == ticks);
    contest.time(OURS, &[()], |()| race.escape_with(&grid, &mut scratch));
    contest.time(BIT_ROWS, &[()], |()| rows.ticks());
    for form in FORMS {
        contest.time(TUNED, &[()], |()| tuned.in_time(form));
    }
    Ok(tuned.in_time(FORMS[0]).1)
}

/// Scattered walls and keys, and a band of doors for each key that cuts off the far corner.
fn dungeon() -> Result<Layered> {
    let mut random = Rand32::new(1);
    let mut grid = generate::random((SIDE, SIDE), 20, 1)?;
    let mut kinds = vec![0; SIDE * SIDE];
    for key in 0..KEYS {
        let line = SIDE - 8 * (key + 1);
        for along in line..SIDE {
            kinds[line * SIDE + along] = (1 + KEYS + key) as u8;
            kinds[along * SIDE + line] = (1 + KEYS + key) as u8;
        }
        let [row, col] = [(); 2].map(|()| random.rand_range(0..(SIDE - 8 * KEYS) as u32) as usize);
        kinds[row * SIDE + col] = 1 + key as u8;
        grid.set_open((row, col), true)?;
    }
    for along in 0..4 {
        grid.set_open((0, along), true)?;
        grid.set_open((SIDE - 1, SIDE - 1 - along), true)?;
    }
    Ok(Layered::new(grid, Rules::keys_and_doors(KEYS)?, Some(&kinds))?)
}

fn ruled(contest: &mut Contest, layered: &Layered) -> Result<usize> {
    let is_open = |_, index| layered.grid().is_open((index / SIDE, index % SIDE));
    let mut tuned = Layers::new(SIDE, layered.rules().state_count(), is_open);
    let table = tuned.table(layered.rules(), layered.kinds().unwrap_or_default());
    let (search, goal) = (Search::new((0, 0)).in_state(0), (SIDE - 1, SIDE - 1));
    let mut scratch = contest.scratch();
    let distance = search.distance_with(layered, goal, &mut scratch)?;
    ensure!(
        distance.is_some() && FORMS.iter().all(|&form| tuned.by_rules(form, &table).0 == distance)
    );
    ensure!(
        search.path_with(layered, goal, &mut scratch)?.map(|found| found.path().distance())
            == distance
    );
    contest.time(OURS, &[()], |()| search.distance_with(layered, goal, &mut scratch));
    contest.time("itself with the path", &[()], |()| search.path_with(layered, goal, &mut scratch));
    for form in FORMS {
        contest.time(TUNED, &[()], |()| tuned.by_rules(form, &table));
    }
    Ok(tuned.by_rules(FORMS[0], &table).1)
}
