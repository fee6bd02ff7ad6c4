//! The jobs. Each checks every contender's answer, then times them, and returns the number of
//! cells that its queries work through.

mod main_jobs;

use anyhow::Result;

use crate::bench::{Bench, Contest};
use crate::maps::Map;

type Job = fn(&mut Contest<'_>, &Map) -> Result<usize>;

const JOBS: &[(&str, Job)] = &[
    ("distances", main_jobs::distances),
    ("fill", main_jobs::fill),
    ("escape", main_jobs::escape),
    ("preparation", main_jobs::preparation),
];

pub(crate) fn run(bench: &mut Bench, maps: &[Map]) -> Result<()> {
    for (name, job) in JOBS {
        for map in maps {
            bench.row(name, &map.name, |contest| job(contest, map))?;
        }
    }
    Ok(())
}
