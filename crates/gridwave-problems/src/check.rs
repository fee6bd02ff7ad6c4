//! Judging another solution, and finding a small input that it gets wrong.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use crate::{Error, Problem, Sample};

/// How long a failure is shrunk for. A time-out gets a few time limits, if that is longer.
const SHRINKING: Duration = Duration::from_secs(6);

/// How a solution failed.
///
/// ```
/// use gridwave_problems::{Error, Reply, Verdict, find};
///
/// let slow = |_: &str| Ok::<_, Error>(Reply::new("").failed(Verdict::TimeOut, "it took 10 s"));
/// assert_eq!(find("cses-1192")?.check(0, 0, slow)?.unwrap().verdict, Verdict::TimeOut);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It ended well, with an output that the judge would refuse.
    WrongAnswer,
    /// It ended badly.
    Crash,
    /// It did not end in time.
    TimeOut,
    /// It printed without end.
    OutputLimit,
}

/// What a solution made of one input.
///
/// ```
/// use gridwave_problems::{Reply, Verdict};
///
/// let answered = Reply::new("3\n");
/// let crashed = Reply::new("").with_log("IndexError").failed(Verdict::Crash, "it ended with 1");
/// ```
#[derive(Clone, Debug)]
pub struct Reply {
    output: String,
    log: String,
    fault: Option<(Verdict, String)>,
}

impl Reply {
    /// The reply of a solution that printed `output`, and ended well.
    pub fn new(output: impl Into<String>) -> Self {
        Self { output: output.into(), log: String::new(), fault: None }
    }

    /// Says that the solution failed, whatever its output is.
    #[must_use]
    pub fn failed(self, verdict: Verdict, reason: impl Into<String>) -> Self {
        Self { fault: Some((verdict, reason.into())), ..self }
    }

    /// Adds what the solution wrote to standard error.
    #[must_use]
    pub fn with_log(self, log: impl Into<String>) -> Self {
        Self { log: log.into(), ..self }
    }

    fn judged<'a>(self, sample: &Sample<'a>) -> Result<Option<Failure<'a>>, Error> {
        let Self { output, log, fault } = self;
        let fault = match fault {
            None => sample.fault(&output)?.map(|reason| (Verdict::WrongAnswer, reason)),
            fault => fault,
        };
        Ok(fault.map(|(verdict, reason)| Failure {
            sample: sample.clone(),
            verdict,
            reason,
            output,
            log,
        }))
    }
}

/// An input that a solution gets wrong.
///
/// ```
/// use gridwave_problems::{Error, Reply, find};
///
/// let failure = find("cses-1192")?.check(0, 0, |_| Ok::<_, Error>(Reply::new("-1")))?.unwrap();
/// println!("{} on this input:\n{}", failure.reason, failure.sample);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Failure<'a> {
    /// The input.
    pub sample: Sample<'a>,
    /// The kind of failure.
    pub verdict: Verdict,
    /// What is wrong. The words may change.
    pub reason: String,
    /// What the solution printed.
    pub output: String,
    /// What it wrote to standard error.
    pub log: String,
}

impl Problem {
    /// Gives a solution each of the [`trials`](Self::trials), up to the first that it fails.
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// use gridwave_problems::{Error, Reply, Verdict, find};
    ///
    /// let one_room = |_input: &str| Ok::<_, Error>(Reply::new("1"));
    /// let failure = find("cses-1192")?.check(10, 0, one_room)?.unwrap();
    /// let failure = failure.shrink(Duration::from_secs(1), one_room)?;
    /// assert_eq!(failure.verdict, Verdict::WrongAnswer);
    /// assert_ne!(failure.sample.expected()?, "1\n");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn check<E: From<Error>>(
        &self,
        runs: usize,
        seed: u64,
        mut solution: impl FnMut(&str) -> Result<Reply, E>,
    ) -> Result<Option<Failure<'_>>, E> {
        for sample in self.trials(runs, seed).1 {
            let sample = sample?;
            if let Some(failure) = solution(&sample.to_string())?.judged(&sample)? {
                return Ok(Some(failure));
            }
        }
        Ok(None)
    }
}

impl Failure<'_> {
    /// Looks for some seconds for a smaller input that fails in the same way. `timeout` is what
    /// the solution may take for one input.
    pub fn shrink<E: From<Error>>(
        self,
        timeout: Duration,
        mut solution: impl FnMut(&str) -> Result<Reply, E>,
    ) -> Result<Self, E> {
        let verdict = self.verdict;
        let budget = match verdict {
            Verdict::TimeOut => SHRINKING.max(timeout.saturating_mul(2)),
            _ => SHRINKING,
        };
        let start = Instant::now();
        let sample = self.sample.clone();
        let mut last: Result<Self, E> = Ok(self);
        sample.shrink(|smaller| {
            if start.elapsed() > budget || last.is_err() {
                return ControlFlow::Break(());
            }
            let again = solution(&smaller.to_string()).and_then(|reply| {
                Ok(reply.judged(smaller)?.filter(|failure| failure.verdict == verdict))
            });
            ControlFlow::Continue(again.transpose().map(|again| last = again).is_some())
        });
        last
    }
}
