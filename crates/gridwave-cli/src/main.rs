//! The `gridwave` command: arguments, one call, printing.

#![forbid(unsafe_code)]

mod commands;
mod distance;
mod input;
mod json;
mod map;
mod marks;
mod output;
mod place;
mod solution;
mod terminal;

use std::io;
use std::process::ExitCode;

use clap::Parser;

use crate::commands::{Command, Outcome};

/// Breadth-first search on grids: what is connected, how far it is, and how to get out.
#[derive(Parser)]
#[command(name = "gridwave", version, after_help = AFTER_HELP)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str =
    "Exit status: 0 if answered, 1 if there is no route or a mismatch, 2 for bad input.";

fn main() -> ExitCode {
    match Arguments::parse().command.run() {
        Ok(Outcome::Yes) => ExitCode::SUCCESS,
        Ok(Outcome::No) => ExitCode::from(1),
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            terminal::say("error", format_args!("{error:#}"));
            ExitCode::from(2)
        }
    }
}

/// A reader that has seen enough, such as `head`, is no failure.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
