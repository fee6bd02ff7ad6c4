use std::ffi::OsString;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use gridwave_problems::Sample;
use serde::Serialize;

use super::Outcome;
use crate::solution::{End, Reply, Solution};
use crate::terminal::{harmless, progress};

/// How long a failure is shrunk for. A time-out gets a few time limits, if that is longer.
const SHRINKING: Duration = Duration::from_secs(6);
/// The most lines, and characters in a line, that are shown to a person.
const SHOWN: usize = 80;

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

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Verdict {
    Passed,
    WrongAnswer,
    Crash,
    TimeOut,
    OutputLimit,
}

struct Failure {
    verdict: Verdict,
    reason: String,
    reply: Reply,
}

#[derive(Serialize)]
struct Json<'a> {
    passed: bool,
    verdict: Verdict,
    reason: Option<&'a str>,
    input: Option<String>,
    expected: Option<String>,
    got: Option<&'a str>,
}

impl Check {
    pub(super) fn run(self) -> Result<Outcome> {
        let problem = gridwave_problems::find(&self.problem)?;
        ensure!(self.timeout > 0.0, "--timeout must be more than 0");
        let timeout = Duration::from_secs_f64(self.timeout.min(1e6));
        let solution = Solution::new(self.command.clone(), timeout)?;

        let (count, trials) = problem.trials(self.runs as usize, self.seed);
        let (bar, mut found) = (progress("Checking", count), None);
        for sample in bar.wrap_iter(trials) {
            let sample = sample?;
            if let Some(failure) = self.judge(&solution, &sample)? {
                bar.set_message("Shrinking");
                found = Some(self.shrink(&solution, sample, failure, timeout)?);
                break;
            }
        }
        drop(bar);

        let mut out = io::stdout().lock();
        match &found {
            _ if self.json => writeln!(out, "{}", serde_json::to_string(&json(found.as_ref())?)?)?,
            Some((sample, failure)) => write!(out, "{}", words(sample, failure)?)?,
            None => writeln!(out, "Passed all {count} inputs.")?,
        }
        Ok(found.is_none().into())
    }

    fn judge(&self, solution: &Solution, sample: &Sample<'_>) -> Result<Option<Failure>> {
        let reply = solution.run(&sample.to_string())?;
        let fault = match reply.end {
            End::Exited(status) if status.success() => {
                sample.fault(&reply.stdout)?.map(|fault| (Verdict::WrongAnswer, fault))
            }
            End::Exited(status) => Some((Verdict::Crash, format!("it ended with {status}"))),
            End::TimedOut => {
                Some((Verdict::TimeOut, format!("it had not ended after {} s", self.timeout)))
            }
            End::Flooded => Some((Verdict::OutputLimit, "it printed without end".into())),
        };
        Ok(fault.map(|(verdict, reason)| Failure { verdict, reason, reply }))
    }

    /// A smaller input that fails in the same way.
    fn shrink<'a>(
        &self,
        solution: &Solution,
        sample: Sample<'a>,
        failure: Failure,
        timeout: Duration,
    ) -> Result<(Sample<'a>, Failure)> {
        let (verdict, start, mut last) = (failure.verdict, Instant::now(), Ok(failure));
        let budget =
            if verdict == Verdict::TimeOut { SHRINKING.max(2 * timeout) } else { SHRINKING };
        let smallest = sample.shrink(|smaller| {
            if start.elapsed() > budget || last.is_err() {
                return ControlFlow::Break(());
            }
            let again = self
                .judge(solution, smaller)
                .map(|failure| failure.filter(|failure| failure.verdict == verdict));
            ControlFlow::Continue(again.transpose().map(|again| last = again).is_some())
        });
        Ok((smallest, last?))
    }
}

fn json<'a>(found: Option<&'a (Sample<'_>, Failure)>) -> Result<Json<'a>> {
    let (sample, failure) = (found.map(|found| &found.0), found.map(|found| &found.1));
    Ok(Json {
        passed: found.is_none(),
        verdict: failure.map_or(Verdict::Passed, |failure| failure.verdict),
        reason: failure.map(|failure| failure.reason.as_str()),
        input: sample.map(Sample::to_string),
        expected: sample.map(Sample::expected).transpose()?,
        got: failure.map(|failure| failure.reply.stdout.as_str()),
    })
}

fn words(sample: &Sample<'_>, Failure { verdict, reason, reply }: &Failure) -> Result<String> {
    let title = match verdict {
        Verdict::Crash => "Crash",
        Verdict::TimeOut => "Time-out",
        Verdict::OutputLimit => "Too much output",
        Verdict::WrongAnswer | Verdict::Passed => "Wrong answer",
    };
    let mut text = format!("{title}: {}.\n", harmless(reason));
    text += &section("Input", &sample.to_string());
    text += &section("Expected", &sample.expected()?);
    text += &section("Got", &reply.stdout);
    if !reply.stderr.is_empty() {
        text += &section("Standard error", &reply.stderr);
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
