//! Fleets. The yardstick is the tuned queue: a search for each unit of a plan, which is what other
//! planners begin with, and one search for a tick.

use std::collections::HashSet;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use gridwave_benches::maps::Map;
use gridwave_bfs::{Cell, Grid};
use gridwave_fleet::{Fleet, Plan, Planner};
use gridwave_grid::generate;

use crate::baselines::tuned::{FORMS, Tuned};
use crate::bench::{Bench, Contest, OURS, TUNED, best_time};

/// The ticks of a running fleet that are timed, after as many in which its orders spread out.
const TICKS: usize = 300;

pub(super) fn run(bench: &mut Bench) -> Result<()> {
    let warehouse = Map::new("warehouse", warehouse()?)?;
    let scattered = Map::new("32x32 scattered", generate::random((32, 32), 10, 1)?)?;
    let maze = Map::new("127x127 maze", generate::maze((127, 127), 1, 1)?)?;
    for (map, units) in [(&warehouse, 1000), (&scattered, 400), (&maze, 200)] {
        let name = format!("{units} units, {}", map.name);
        bench.row("fleet/plan", &name, |contest| plan(contest, map, units, false))?;
    }
    for (job, counts_orders) in [("fleet/tick", false), ("fleet/tick and orders", true)] {
        bench.row(job, "1000 units, warehouse", |contest| {
            tick(contest, &warehouse, counts_orders)
        })?;
    }
    if cfg!(feature = "slow") {
        for (job, units, improves) in [("fleet/plan", 10_000, false), ("fleet/improve", 1000, true)]
        {
            let name = format!("{units} units, warehouse");
            bench.row(job, &name, |contest| plan(contest, &warehouse, units, improves))?;
        }
    }
    Ok(())
}

/// Shelves of 2x10 cells between aisles two cells wide, with a hall at each end.
fn warehouse() -> Result<Grid> {
    let is_shelf =
        |at: Cell| at.row % 4 >= 2 && (50..288).contains(&at.col) && (at.col - 50) % 12 < 10;
    Ok(Grid::from_fn((162, 338), |cell| !is_shelf(cell))?)
}

/// Different starts, and different goals.
fn ends(map: &Map, units: usize) -> [Vec<Cell>; 2] {
    let picks = map.picks(2, 4 * units);
    [0, 1].map(|end| {
        let mut seen = HashSet::new();
        picks[end].iter().copied().filter(|&cell| seen.insert(cell)).take(units).collect()
    })
}

fn enter_searches(contest: &mut Contest, map: &Map, count: usize) {
    let (mut tuned, sources) = (Tuned::new(&map.grid), map.picks(8, 1));
    for form in FORMS {
        let one = best_time(&sources, |source| std::ptr::from_ref(tuned.distances(form, source)));
        contest.enter(TUNED, one * count as f64);
    }
}

fn plan(contest: &mut Contest, map: &Map, units: usize, improves: bool) -> Result<usize> {
    let [starts, goals] = ends(map, units);
    let planner = Planner::new(&starts, &goals).improve(improves);
    let start = Instant::now();
    let plan = planner.plan(&map.grid)?.context("there is no plan")?;
    contest.enter(OURS, start.elapsed().as_nanos() as f64);
    replay(&map.grid, &plan, [&starts, &goals])?;
    if !improves {
        contest.time(OURS, &[&planner], |planner| planner.plan(&map.grid));
        enter_searches(contest, map, units);
    }
    let ratio = plan.sum_of_costs() as f64 / plan.lower_bound() as f64;
    contest.note(format!("sum of costs {ratio:.3} times its bound"));
    Ok(units * map.region.len())
}

/// A unit that arrives gets a new goal at once, which takes a search.
fn tick(contest: &mut Contest, map: &Map, counts_orders: bool) -> Result<usize> {
    let [starts, goals] = ends(map, 1000);
    let mut fleet = Fleet::new(&map.grid, starts, goals)?;
    let mut orders = map.picks(1, 100_000).concat().into_iter().cycle();
    let (mut nanoseconds, mut arrivals) = (0, 0);
    let mut history = vec![fleet.cells().to_vec()];
    for is_timed in (0..2 * TICKS).map(|tick| tick >= TICKS) {
        let start = Instant::now();
        fleet.step()?;
        let step = start.elapsed();
        for unit in 0..fleet.len() {
            if fleet.cells()[unit] == fleet.goals()[unit] {
                fleet.set_goal(unit, orders.next().context("the orders go round")?)?;
                arrivals += usize::from(is_timed);
            }
        }
        let time = if counts_orders { start.elapsed() } else { step };
        nanoseconds += u128::from(is_timed) * time.as_nanos();
        history.push(fleet.cells().to_vec());
    }
    history.windows(2).try_for_each(|pair| check_tick(&map.grid, &pair[0], &pair[1]))?;
    contest.enter(OURS, nanoseconds as f64 / TICKS as f64);
    enter_searches(contest, map, 1);
    contest.note(format!("{:.1} new goals a tick", arrivals as f64 / TICKS as f64));
    Ok(map.region.len())
}

fn replay(grid: &Grid, plan: &Plan, [starts, goals]: [&[Cell]; 2]) -> Result<()> {
    let cells = |tick| Vec::from_iter(plan.cells(tick));
    ensure!(cells(0) == starts && cells(plan.ticks()) == goals, "the plan has other ends");
    (0..plan.ticks()).try_for_each(|tick| check_tick(grid, &cells(tick), &cells(tick + 1)))
}

fn check_tick(grid: &Grid, before: &[Cell], after: &[Cell]) -> Result<()> {
    ensure!(HashSet::<&Cell>::from_iter(after).len() == after.len(), "two units share a cell");
    let steps: HashSet<_> = before.iter().zip(after).filter(|(from, to)| from != to).collect();
    for &(from, to) in &steps {
        ensure!(grid.neighbours(from).any(|near| near == *to), "no step from {from} to {to}");
        ensure!(!steps.contains(&(to, from)), "two units swap {from} and {to}");
    }
    Ok(())
}
