//! gridwave against the searches that one would write by hand. `docs/performance.md` has the
//! method.

mod baselines;
mod bench;
mod jobs;
mod maps;
mod table;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Parser;

use crate::bench::Bench;

/// Times gridwave and its baselines, and prints one table.
#[derive(Parser)]
#[command(bin_name = "cargo xtask bench")]
struct Arguments {
    /// Run only the rows whose JOB/MAP holds one of these
    filters: Vec<String>,
    /// Use the .map files in this folder, not generated maps
    #[arg(long, value_name = "DIR")]
    maps: Option<PathBuf>,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let maps = arguments.maps.as_deref().map_or_else(maps::generated, maps::in_folder)?;
    let mut bench = Bench::new(arguments.filters);
    jobs::run(&mut bench, &maps)?;
    let rows = bench.into_rows();
    ensure!(!rows.is_empty(), "no benchmark matches the filter");
    println!("\n{}", table::render(&rows));
    Ok(())
}
