//! The jobs that `--all` adds: other libraries, odd shapes and whole processes.

mod judge;
mod odd_shapes;
mod peers;
pub(crate) mod process;
mod scale;

use anyhow::Result;
use gridwave_benches::maps::Map;

use super::Job;
use crate::bench::Bench;

const PEERS: &[(&str, Job)] = &[
    ("peers/distances", peers::distances),
    ("peers/path", peers::path),
    ("peers/regions", peers::regions),
];

pub(super) fn run(bench: &mut Bench, maps: &[Map]) -> Result<()> {
    for (name, job) in PEERS {
        for map in maps {
            bench.row(name, &map.name, |contest| job(contest, map))?;
        }
    }
    for (name, grid) in odd_shapes::ALL {
        bench.row("shapes", name, |contest| odd_shapes::distances(contest, grid()?))?;
    }
    for problem in gridwave_problems::all() {
        bench.row("judges", problem.name(), |contest| judge::largest(contest, problem))?;
    }
    bench.row("scale", "6325x6325 .npy", scale::dist)?;
    bench.row("boj-5427", "30 of 1000x1000", judge::boj_5427)
}
