//! The `gridwave` command: arguments, one call, printing.

#![forbid(unsafe_code)]

mod commands;
mod distance;
mod ground;
mod input;
mod json;
mod map;
mod marks;
mod output;
mod place;
mod scenario;
mod search;
mod signals;
mod solution;
mod steps;
mod terminal;
mod terrain;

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
    match arguments().command.run() {
        Ok(Outcome::Yes) => ExitCode::SUCCESS,
        Ok(Outcome::No) => ExitCode::from(1),
        Err(error) if error.downcast_ref().is_some_and(terminal::is_closed_pipe) => {
            ExitCode::SUCCESS
        }
        Err(error) => {
            terminal::say("error", format_args!("{error:#}"));
            ExitCode::from(2)
        }
    }
}

/// clap quotes a bad argument as it is, so its message is made from harmless copies.
fn arguments() -> Arguments {
    Arguments::try_parse().unwrap_or_else(|error| {
        let words = std::env::args_os().map(|word| terminal::harmless(&word.to_string_lossy()));
        // If the copies are fine, the fault is one of encoding, and that message quotes nothing.
        Arguments::try_parse_from(words).err().unwrap_or(error).exit()
    })
}
