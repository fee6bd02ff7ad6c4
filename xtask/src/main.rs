//! The project's chores: `cargo xtask --help`.

#![forbid(unsafe_code)]

mod ci;
mod fuzz;
mod pictures;
mod sanitize;
mod snapshots;

use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;
use clap::Parser;
use xshell::{Shell, cmd};

/// The project's chores.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Check formatting and lints, and run every test
    Ci,
    /// Run the kernels' tests under AddressSanitizer
    Sanitize,
    /// Run the tests, and review each snapshot that changed
    Snapshots,
    /// Fuzz the readers; needs a C++ compiler
    Fuzz {
        /// Folders of fuzz/seeds [default: all]
        targets: Vec<String>,
        /// The time for each
        #[arg(long, default_value_t = 120)]
        seconds: u32,
    },
    /// Draw the README's pictures again
    Pictures,
    /// Run the benchmarks; --help lists their options
    #[command(disable_help_flag = true)]
    Bench {
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<OsString>,
    },
}

fn main() -> Result<()> {
    let task = Task::parse();
    let shell = Shell::new()?;
    // Benchmarks stay in the caller's folder, since their arguments may be relative paths.
    if !matches!(task, Task::Bench { .. }) {
        shell.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(".."));
    }
    match task {
        Task::Ci => ci::run(&shell),
        Task::Sanitize => sanitize::run(&shell),
        Task::Fuzz { targets, seconds } => fuzz::run(&shell, &targets, seconds),
        Task::Pictures => pictures::run(&shell),
        Task::Snapshots => snapshots::review(&shell),
        Task::Bench { arguments } => {
            Ok(cmd!(shell, "cargo run --release --package gridwave-benches -- {arguments...}")
                .run()?)
        }
    }
}
