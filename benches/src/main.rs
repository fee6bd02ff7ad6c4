//! gridwave against the searches that one would write by hand. `docs/performance.md` has the
//! method.

mod baselines;
mod bench;
mod jobs;
mod maps;
mod process;
mod table;

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Parser;

use crate::bench::{Bench, Row};

/// Times gridwave and its baselines, and prints one table.
#[derive(Parser)]
#[command(bin_name = "cargo xtask bench")]
struct Arguments {
    /// Run only the rows whose JOB/MAP holds one of these
    filters: Vec<String>,
    /// Use the .map files in this folder, not generated maps
    #[arg(long, value_name = "DIR")]
    maps: Option<PathBuf>,
    /// Add the slow rows: other libraries, each back end, odd shapes and whole processes
    #[arg(long)]
    all: bool,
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

fn main() -> Result<()> {
    if process::is_meter() {
        return process::meter();
    }
    let arguments = Arguments::parse();
    let read =
        |path: &PathBuf| -> Result<Vec<Row>> { Ok(serde_json::from_slice(&fs::read(path)?)?) };
    let saved = arguments.against.as_ref().map(read).transpose().context("--against")?;
    let maps = arguments.maps.as_deref().map_or_else(maps::generated, maps::in_folder)?;

    let mut bench = Bench::new(arguments.filters);
    for _ in 0..arguments.passes {
        jobs::run(&mut bench, &maps)?;
        if arguments.all {
            jobs::run_slow(&mut bench, &maps)?;
        }
    }
    let mut rows = bench.into_rows();
    ensure!(!rows.is_empty(), "no benchmark matches the filter; some need --all");

    let json = serde_json::to_string_pretty(&rows)?;
    rows.iter_mut().for_each(|row| row.compare(saved.as_deref().unwrap_or_default()));
    println!("\n{}", table::render(&rows));
    arguments.save.map_or(Ok(()), |path| fs::write(path, json)).context("--save")
}
