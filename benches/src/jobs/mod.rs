//! The jobs. Each checks every contender's answer, then times them, and returns the number of
//! cells that its queries work through.

mod costs;
mod crowd;
mod derived;
mod distances;
mod fleets;
mod layers;
mod main_jobs;
mod preparation;
mod shapes;
#[cfg(feature = "slow")]
pub(crate) mod slow;
mod steps;
mod tables;

use anyhow::Result;
use gridwave_benches::costs::Costs;
use gridwave_benches::maps::Map;
use gridwave_bfs::Moves;

use crate::bench::{Bench, Contest};

/// The queries in one run.
const QUERIES: usize = 4;

type Job = fn(&mut Contest, &Map) -> Result<usize>;

const JOBS: &[(&str, Job)] = &[
    ("distances", |contest, map| distances::run(contest, map, 1)),
    ("16 sources", |contest, map| distances::run(contest, map, 16)),
    ("1000 sources", |contest, map| distances::run(contest, map, 1000)),
    ("8 moves", |contest, map| distances::run(contest, &map.with_moves(Moves::EIGHT)?, 1)),
    ("8-no-cut", |contest, map| distances::run(contest, &map.with_moves(Moves::EIGHT_NO_CUT)?, 1)),
    ("removed steps", steps::removed),
    ("16 portals", steps::portals),
    ("wrapping", steps::wrapping),
    ("fill", main_jobs::fill),
    ("escape", main_jobs::escape),
    ("path/4", main_jobs::path),
    ("path/octile", |contest, map| costs::path(contest, &map.octile()?)),
    ("path/octile-patches", |contest, map| {
        costs::path(contest, &map.octile()?.with_costs(Costs::Patches)?)
    }),
    ("preparation/map", preparation::distances),
    ("preparation/map-patches", |contest, map| {
        preparation::distances(contest, &map.with_costs(Costs::Patches)?)
    }),
    ("preparation/path", preparation::path),
    ("preparation/path-octile", |contest, map| preparation::path(contest, &map.octile()?)),
    ("table", |contest, map| tables::build(contest, map, 40)),
    ("live edit", tables::live),
    ("costs/4-patches", |contest, map| costs::distances(contest, map, Costs::Patches)),
    ("costs/4-noise", |contest, map| costs::distances(contest, map, Costs::Noise(9))),
    ("costs/octile", |contest, map| costs::distances(contest, &map.octile()?, Costs::None)),
    ("costs/octile-patches", |contest, map| {
        costs::distances(contest, &map.octile()?, Costs::Patches)
    }),
    ("costs/octile-noise", |contest, map| {
        costs::distances(contest, &map.octile()?, Costs::Noise(9))
    }),
    ("costs/wide", costs::wide),
    ("costs/real", costs::surface),
    ("costs/live edit", |contest, map| {
        tables::live(contest, &map.octile()?.with_costs(Costs::Patches)?)
    }),
    ("flow", derived::flow),
    ("nearest", derived::nearest),
    ("flee", derived::flee),
];

pub(crate) fn run(bench: &mut Bench, maps: &[Map]) -> Result<()> {
    for (name, job) in JOBS {
        for map in maps {
            bench.row(name, &map.name, |contest| job(contest, map))?;
        }
    }
    // A folder's own warehouse if it has one, or else the first map.
    if let Some(map) = maps.iter().find(|map| map.name.contains("warehouse")).or(maps.first()) {
        bench.row("1000 goals", &map.name, |contest| tables::build(contest, map, 1000))?;
        bench.row("next step", &map.name, |contest| tables::look_up(contest, map, false))?;
        bench.row("exact distance", &map.name, |contest| tables::look_up(contest, map, true))?;
    }
    for side in [8, 16, 32, 64] {
        bench.row("boards", &format!("{side}x{side}"), |contest| shapes::boards(contest, side))?;
    }
    for (name, costs) in
        [("256x256 rooms, patches", Costs::Patches), ("256x256 rooms, noise", Costs::Noise(9))]
    {
        bench.row("200 units", name, |contest| crowd::turn(contest, costs))?;
    }
    bench.row("20 steps", "4096x4096", shapes::limited)?;
    layers::run(bench)?;
    fleets::run(bench)?;
    for (ground, walls, costs) in
        [("open", 0, Costs::None), ("scattered", 20, Costs::None), ("patches", 5, Costs::Patches)]
    {
        bench.row("short path", &format!("4096x4096, {ground}"), |contest| {
            shapes::short_paths(contest, walls, costs)
        })?;
    }
    #[cfg(feature = "slow")]
    slow::run(bench, maps)?;
    Ok(())
}
