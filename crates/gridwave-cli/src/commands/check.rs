use std::ffi::OsString;
use std::io::Write;
use std::time::Duration;

use anyhow::{Result, ensure};
use gridwave_problems::{Failure, Verdict};
use serde::Serialize;

use super::Outcome;
use crate::solution::Solution;
use crate::terminal::{self, harmless};

/// The most lines, and characters in a line, that are shown to a person.
const SHOWN: usize = 80;

const LATE_MARKS: &str = "\
The usual cause is marking a cell when it leaves the queue. Mark it when it goes in,
or else each of its neighbours queues it again.
";

/// Find a small input that a solution gets wrong
///
/// The command runs, with no shell between, on corner cases, then on random inputs, then on the
/// largest. Each input keeps the judge's bounds and promises.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridwave check boj-5427 -- python3 fire.py")]
pub(crate) struct Check {
    /// The problem, such as boj-5427
    problem: String,
    /// The program that reads the judge's input, and its arguments
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
    /// The seed of the random inputs
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The number of random inputs
    #[arg(long, value_name = "N", default_value_t = 200)]
    runs: u32,
    /// The time allowed for one input
    #[arg(long, value_name = "SECONDS", default_value_t = 10.0)]
    timeout: f64,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Json<'a> {
    passed: bool,
    verdict: &'static str,
    reason: Option<&'a str>,
    input: Option<String>,
    expected: Option<String>,
    got: Option<&'a str>,
}

impl Check {
    pub(super) fn run(self) -> Result<Outcome> {
        let problem = super::find_problem(&self.problem)?;
        ensure!(self.timeout > 0.0, "--timeout must be more than 0");
        let timeout = Duration::from_secs_f64(self.timeout.min(1e6));
        let solution = Solution::new(self.command.clone(), timeout)?;

        let runs = self.runs as usize;
        let count = problem.trials(runs, self.seed).0;
        let bar = terminal::progress("Checking", count);
        let found = problem.check(runs, self.seed, |input| {
            bar.inc(1);
            solution.run(input)
        })?;
        bar.set_message("Shrinking");
        let found = found
            .map(|failure| failure.shrink(timeout, |input| solution.run(input)))
            .transpose()?;
        drop(bar);

        let text = match &found {
            _ if self.json => serde_json::to_string(&json(found.as_ref())?)? + "\n",
            Some(failure) => words(failure)?,
            None => format!("Passed all {count} inputs.\n"),
        };
        terminal::answer(|out| out.write_all(text.as_bytes()))?;
        Ok(found.is_none().into())
    }
}

/// For a program, and for a person.
fn names(verdict: Verdict) -> (&'static str, &'static str) {
    match verdict {
        Verdict::Crash => ("crash", "Crash"),
        Verdict::TimeOut => ("time-out", "Time-out"),
        Verdict::OutputLimit => ("output-limit", "Too much output"),
        _ => ("wrong-answer", "Wrong answer"),
    }
}

fn json<'a>(found: Option<&'a Failure<'_>>) -> Result<Json<'a>> {
    Ok(Json {
        passed: found.is_none(),
        verdict: found.map_or("passed", |failure| names(failure.verdict).0),
        reason: found.map(|failure| failure.reason.as_str()),
        input: found.map(|failure| failure.sample.to_string()),
        expected: found.map(|failure| failure.sample.expected()).transpose()?,
        got: found.map(|failure| failure.output.as_str()),
    })
}

fn words(Failure { sample, verdict, reason, output, log, .. }: &Failure<'_>) -> Result<String> {
    let mut text = format!("{}: {}.\n", names(*verdict).1, harmless(reason));
    if *verdict == Verdict::TimeOut {
        text += LATE_MARKS;
    }
    text += &section("Input", &sample.to_string());
    text += &section("Expected", &sample.expected()?);
    text += &section("Got", output);
    if !log.is_empty() {
        text += &section("Standard error", log);
    }
    Ok(text + "\n" + &sample.drawing()?)
}

fn section(title: &str, text: &str) -> String {
    let is_cut = text.lines().count() > SHOWN || text.lines().any(|line| line.len() > 2 * SHOWN);
    let lines = text.lines().take(if is_cut { 8 } else { SHOWN });
    let shown: String =
        lines.map(|line| harmless(&format!("{line:.0$}", 2 * SHOWN)) + "\n").collect();
    format!(
        "\n{title}:\n{shown}{}",
        if is_cut { "... (cut short; --json gives more)\n" } else { "" }
    )
}
