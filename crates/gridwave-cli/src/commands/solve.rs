use std::io::{self, BufReader, BufWriter, Write};
use std::path::PathBuf;

use anyhow::Result;
use gridwave_problems::Error;

use super::Outcome;

/// Answer a judge's input with the judge's output
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridwave solve boj-5427 input.txt --explain")]
pub(crate) struct Solve {
    /// The problem, such as boj-5427
    #[arg(required_unless_present = "list")]
    problem: Option<String>,
    /// The judge's input; - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Draw the distances or the route behind each answer, on standard error
    #[arg(long)]
    explain: bool,
    /// List the problems
    #[arg(long, conflicts_with_all = ["problem", "explain"])]
    list: bool,
}

impl Solve {
    pub(super) fn run(self) -> Result<Outcome> {
        let mut out = BufWriter::new(io::stdout().lock());
        if let Some(name) = &self.problem {
            let problem = super::find_problem(name)?;
            let input = BufReader::with_capacity(1 << 16, crate::input::open(&self.file)?);
            let result = if self.explain {
                problem.explain(input, &mut out, io::stderr())
            } else {
                problem.solve(input, &mut out)
            };
            match result {
                Err(Error::Io(error)) => return Err(error.into()),
                other => other?,
            }
        } else {
            for problem in gridwave_problems::all() {
                let aliases: String =
                    problem.aliases().iter().map(|name| format!(" (also {name})")).collect();
                writeln!(out, "{:<12} {}{aliases}", problem.name(), problem.rule())?;
            }
        }
        out.flush()?;
        Ok(Outcome::Yes)
    }
}
