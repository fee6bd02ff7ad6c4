//! gridwave against the searches that one would write by hand. `docs/performance.md` has the
//! method.

mod baselines;
mod bench;
mod jobs;
mod table;

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use gridwave_benches::maps;
use gridwave_bfs::Backend;

use crate::bench::{Bench, Row};

/// Times gridwave and its baselines, and prints one table.
#[derive(Parser)]
#[command(
    bin_name = "cargo xtask bench",
    after_help = "\
--all adds the slow rows: other libraries, odd shapes and whole processes.
--python times the Python package instead, and --web the npm package."
)]
struct Arguments {
    /// Run only the rows whose JOB/MAP holds one of these
    filters: Vec<String>,
    /// Use the .map files in this folder, not generated maps
    #[arg(long, value_name = "DIR")]
    maps: Option<PathBuf>,
    /// Use this back end, not the best that the processor has
    #[arg(long, value_name = "NAME", value_parser = backend)]
    backend: Option<Backend>,
    /// Print each job's mean and worst, but not its maps
    #[arg(long)]
    summary: bool,
    /// Go through the rows this often, and keep each contender's best
    #[arg(long, value_name = "N", default_value_t = 2)]
    passes: u32,
    /// Write the times to a file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Compare with the times that --save wrote
    #[arg(long, value_name = "FILE")]
    against: Option<PathBuf>,
}

fn backend(name: &str) -> Result<Backend> {
    let names = Vec::from_iter(Backend::available().map(Backend::name)).join(", ");
    let found = Backend::available().find(|backend| backend.name().eq_ignore_ascii_case(name));
    found.with_context(|| format!("this processor has {names}"))
}

fn main() -> Result<()> {
    #[cfg(feature = "slow")]
    if jobs::slow::process::is_meter() {
        return jobs::slow::process::meter();
    }
    let arguments = Arguments::parse();
    let read =
        |path: &PathBuf| -> Result<Vec<Row>> { Ok(serde_json::from_slice(&fs::read(path)?)?) };
    let saved = arguments.against.as_ref().map(read).transpose().context("--against")?;
    let maps = arguments.maps.as_deref().map_or_else(maps::generated, maps::in_folder)?;

    let mut bench = Bench::new(arguments.filters, arguments.backend);
    for _ in 0..arguments.passes {
        jobs::run(&mut bench, &maps)?;
    }
    let mut rows = bench.into_rows();
    ensure!(!rows.is_empty(), "no benchmark matches the filter; some need --all");

    let json = serde_json::to_string_pretty(&rows)?;
    rows.iter_mut().for_each(|row| row.compare(saved.as_deref().unwrap_or_default()));
    println!("{}", table::render(&rows, arguments.summary));
    arguments.save.map_or(Ok(()), |path| fs::write(path, json)).context("--save")
}
