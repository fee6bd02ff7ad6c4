//! One module for each command: its options, its call and its report.

mod check;
mod completions;
mod corridor;
mod dist;
mod escape;
mod fill;
mod fleet;
mod flow;
mod generate;
mod matrix;
mod path;
mod regions;
mod scen;
mod solve;

use anyhow::{Result, anyhow};
use gridwave_problems::Problem;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Dist(dist::Dist),
    Path(path::Path),
    Flow(flow::Flow),
    Fill(fill::Fill),
    Regions(regions::Regions),
    Escape(escape::Escape),
    Matrix(matrix::Matrix),
    Corridor(corridor::Corridor),
    Scen(scen::Scen),
    Fleet(fleet::Fleet),
    Solve(solve::Solve),
    Check(check::Check),
    Gen(generate::Generate),
    Completions(completions::Completions),
}

/// Whether a command found what it was asked for.
pub(crate) enum Outcome {
    Yes,
    No,
}

impl From<bool> for Outcome {
    fn from(is_found: bool) -> Self {
        if is_found { Self::Yes } else { Self::No }
    }
}

impl Command {
    pub(crate) fn run(self) -> Result<Outcome> {
        match self {
            Self::Dist(command) => command.run(),
            Self::Path(command) => command.run(),
            Self::Flow(command) => command.run(),
            Self::Fill(command) => command.run(),
            Self::Regions(command) => command.run(),
            Self::Escape(command) => command.run(),
            Self::Matrix(command) => command.run(),
            Self::Corridor(command) => command.run(),
            Self::Scen(command) => command.run(),
            Self::Fleet(command) => command.run(),
            Self::Solve(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::Gen(command) => command.run(),
            Self::Completions(command) => command.run(),
        }
    }
}

fn find_problem(name: &str) -> Result<&'static Problem> {
    gridwave_problems::find(name)
        .map_err(|error| anyhow!("{error}, and `gridwave solve --list` gives them all"))
}
