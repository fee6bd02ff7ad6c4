//! The project's chores: `cargo xtask --help`.

#![forbid(unsafe_code)]

mod chart;
mod ci;
mod cross;
mod dist;
mod fuzz;
mod kernels;
mod pictures;
mod python;
mod semver;
mod snapshots;
mod tools;
mod web;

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
    /// Run the kernels' tests on an emulated ARM processor
    Arm,
    /// Check that the libraries keep the release's API
    Semver,
    /// Build the npm package and the page into target/web
    Web(web::Options),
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
    /// Build the crates, the wheel and the sdist, and test or install each outside the checkout
    Dist,
    /// Draw the manual's pictures and its chart again
    Pictures,
    /// Run the benchmarks; --help lists their options, and --python or --web runs a package's
    #[command(disable_help_flag = true)]
    Bench {
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<OsString>,
    },
}

fn main() -> Result<()> {
    let task = Task::parse();
    let shell = Shell::new()?;
    let caller = shell.current_dir();
    shell.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap_or(&caller));
    match task {
        Task::Ci => ci::run(&shell),
        Task::Sanitize => kernels::sanitize(&shell),
        Task::Arm => kernels::on_arm(&shell),
        Task::Semver => semver::run(&shell),
        Task::Web(options) => web::run(&shell, &options),
        Task::Fuzz { targets, seconds } => fuzz::run(&shell, &targets, seconds),
        Task::Dist => dist::run(&shell),
        Task::Pictures => pictures::run(&shell),
        Task::Snapshots => snapshots::review(&shell),
        Task::Bench { mut arguments } => {
            let mut take = |flag| arguments.extract_if(.., |argument| argument == flag).count() > 0;
            if take("--python") {
                return python::bench(&shell, &arguments, &caller);
            }
            if take("--web") {
                return web::bench(&shell, &arguments, &caller);
            }
            let features = take("--all").then_some("--features=slow");
            // The arguments may be relative paths.
            shell.change_dir(caller);
            Ok(cmd!(
                shell,
                "cargo run --release --package gridwave-benches {features...} -- {arguments...}"
            )
            .run()?)
        }
    }
}
