//! Times the contenders, and keeps each one's best for the table.

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use gridwave_bfs::{Backend, Scratch};
use serde::{Deserialize, Serialize};

pub(crate) const OURS: &str = "gridwave";
pub(crate) const TEXTBOOK: &str = "textbook";
pub(crate) const TUNED: &str = "tuned queue";
pub(crate) const BUCKETS: &str = "tuned buckets";
pub(crate) const HEAP: &str = "heap";
pub(crate) const A_STAR: &str = "A*";
pub(crate) const SCANLINE: &str = "scanline fill";
pub(crate) const BOTH_ENDS: &str = "queues from both ends";
pub(crate) const BIT_ROWS: &str = "rows of bits";
pub(crate) const PREPARED: &str = "itself on a prepared grid";

/// How long a contender is run again and again, in one pass over one row.
const TURN: Duration = Duration::from_millis(25);

pub(crate) struct Bench {
    filters: Vec<String>,
    backend: Option<Backend>,
    rows: Vec<Row>,
}

/// One job on one map.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Row {
    pub(crate) job: String,
    pub(crate) map: String,
    /// The cells that a query works through, on average.
    pub(crate) cells: usize,
    /// Each contender's nanoseconds for a query.
    pub(crate) times: Vec<(String, f64)>,
    /// Anything else that was measured.
    pub(crate) note: String,
}

/// A row that is being measured.
pub(crate) struct Contest {
    backend: Option<Backend>,
    /// How many queries gridwave was timed on.
    queries: usize,
    row: Row,
}

impl Bench {
    pub(crate) fn new(filters: Vec<String>, backend: Option<Backend>) -> Self {
        Self { filters, backend, rows: Vec::new() }
    }

    /// Runs `job` unless the filters leave it out. It returns the cells of all its queries.
    pub(crate) fn row(
        &mut self,
        job: &str,
        map: &str,
        run: impl FnOnce(&mut Contest) -> Result<usize>,
    ) -> Result<()> {
        let name = format!("{job}/{map}");
        if self.filters.is_empty() || self.filters.iter().any(|filter| name.contains(filter)) {
            let row = Row { job: job.into(), map: map.into(), ..Row::default() };
            let mut contest = Contest { backend: self.backend, queries: 1, row };
            let cells = run(&mut contest).context(name)? / contest.queries;
            match self.rows.iter_mut().find(|row| row.job == job && row.map == map) {
                Some(earlier) => earlier.times.extend(contest.row.times),
                None => self.rows.push(Row { cells, ..contest.row }),
            }
        }
        Ok(())
    }

    pub(crate) fn into_rows(self) -> Vec<Row> {
        self.rows
    }
}

impl Contest {
    /// Scratch for gridwave, on the back end that was asked for.
    pub(crate) fn scratch(&self) -> Scratch {
        self.backend.map_or_else(Scratch::new, |backend| Scratch::forcing(None, backend))
    }

    pub(crate) fn note(&mut self, note: String) {
        self.row.note = note;
    }

    /// Enters the [`best_time`]. A contender that enters in several forms keeps its best.
    pub(crate) fn time<I, T>(
        &mut self,
        contender: &str,
        queries: &[I],
        run: impl FnMut(&I) -> T,
    ) -> f64 {
        if contender == OURS {
            self.queries = queries.len();
        }
        let time = best_time(queries, run);
        self.enter(contender, time);
        time
    }

    /// Enters nanoseconds that were measured some other way.
    pub(crate) fn enter(&mut self, contender: &str, time: f64) {
        self.row.times.push((contender.into(), time));
    }
}

/// The nanoseconds for a query, in the quickest of several runs through all of `queries`.
/// Whatever else the machine does can only add time.
pub(crate) fn best_time<I, T>(queries: &[I], mut run: impl FnMut(&I) -> T) -> f64 {
    let turn = Instant::now();
    let mut best = Duration::MAX;
    while best == Duration::MAX || turn.elapsed() < TURN {
        let start = Instant::now();
        for query in queries {
            black_box(run(black_box(query)));
        }
        best = best.min(start.elapsed());
    }
    best.as_nanos() as f64 / queries.len() as f64
}

impl Row {
    /// Enters gridwave's time in an earlier run as a contender.
    pub(crate) fn compare(&mut self, saved: &[Row]) {
        let same = saved
            .iter()
            .find(|row| (&row.job, &row.map, row.cells) == (&self.job, &self.map, self.cells));
        self.times
            .extend(same.and_then(|row| row.time_of(OURS)).map(|time| ("saved run".into(), time)));
    }

    pub(crate) fn time_of(&self, contender: &str) -> Option<f64> {
        let forms = self.times.iter().filter(|(name, _)| *name == contender);
        forms.map(|&(_, time)| time).min_by(f64::total_cmp)
    }

    /// How many times faster gridwave is than `contender`.
    pub(crate) fn ratio(&self, contender: &str) -> Option<f64> {
        Some(self.time_of(contender)? / self.time_of(OURS)?)
    }
}
