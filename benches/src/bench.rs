//! Drives Criterion, and keeps each contender's best time for the table.

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use criterion::{Criterion, SamplingMode};
use serde::{Deserialize, Serialize};

pub(crate) const OURS: &str = "gridwave";
pub(crate) const TEXTBOOK: &str = "textbook";
pub(crate) const TUNED: &str = "tuned queue";

const SAMPLES: usize = 10;

pub(crate) struct Bench {
    criterion: Criterion,
    filters: Vec<String>,
    rows: Vec<Row>,
}

/// One job on one map.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Row {
    pub(crate) job: String,
    pub(crate) map: String,
    /// The cells that one run works through.
    pub(crate) cells: usize,
    /// Each contender's nanoseconds for one run.
    pub(crate) times: Vec<(String, f64)>,
    /// Anything else that was measured.
    pub(crate) note: String,
}

/// A row that is being measured.
pub(crate) struct Contest<'a> {
    criterion: &'a mut Criterion,
    row: Row,
}

impl Bench {
    pub(crate) fn new(filters: Vec<String>) -> Self {
        let criterion = Criterion::default()
            .warm_up_time(Duration::from_millis(20))
            .measurement_time(Duration::from_millis(80))
            .sample_size(SAMPLES)
            .nresamples(1001)
            .without_plots();
        Self { criterion, filters, rows: Vec::new() }
    }

    /// Runs `contest` unless the filters leave it out. It returns the cells of one run.
    pub(crate) fn row(
        &mut self,
        job: &str,
        map: &str,
        contest: impl FnOnce(&mut Contest<'_>) -> Result<usize>,
    ) -> Result<()> {
        let name = format!("{job}/{map}");
        if self.filters.is_empty() || self.filters.iter().any(|filter| name.contains(filter)) {
            let row = Row { job: job.into(), map: map.into(), ..Row::default() };
            let mut running = Contest { criterion: &mut self.criterion, row };
            let cells = contest(&mut running).context(name)?;
            match self.rows.iter_mut().find(|row| row.job == job && row.map == map) {
                Some(earlier) => earlier.times.extend(running.row.times),
                None => self.rows.push(Row { cells, ..running.row }),
            }
        }
        Ok(())
    }

    pub(crate) fn into_rows(self) -> Vec<Row> {
        self.rows
    }
}

impl Contest<'_> {
    pub(crate) fn note(&mut self, note: String) {
        self.row.note = note;
    }

    /// Times `run` on each of `inputs`. A contender that enters in several forms keeps its best.
    pub(crate) fn time<I, T>(
        &mut self,
        contender: &str,
        inputs: &[I],
        run: impl FnMut(&I) -> T,
    ) -> f64 {
        self.time_part(contender, inputs, inputs.len(), run)
    }

    /// [`time`](Self::time), scaled up from `inputs` to `all` of them.
    pub(crate) fn time_part<I, T>(
        &mut self,
        contender: &str,
        inputs: &[I],
        all: usize,
        mut run: impl FnMut(&I) -> T,
    ) -> f64 {
        let forms = self.row.times.iter().filter(|(name, _)| *name == contender).count();
        let id = if forms == 0 { contender.into() } else { format!("{contender} {}", forms + 1) };
        let mut samples = Vec::new();
        let mut group =
            self.criterion.benchmark_group(format!("{}/{}", self.row.job, self.row.map));
        group.sampling_mode(SamplingMode::Flat).bench_function(id, |bencher| {
            bencher.iter_custom(|runs| {
                let start = Instant::now();
                for input in (0..runs).flat_map(|_| inputs) {
                    black_box(run(black_box(input)));
                }
                let elapsed = start.elapsed();
                samples.push(elapsed.as_nanos() as f64 / runs as f64);
                elapsed
            });
        });
        group.finish();
        // Whatever else the machine does can only add time.
        let time = samples.into_iter().fold(f64::MAX, f64::min) * all as f64 / inputs.len() as f64;
        self.enter(contender, time);
        time
    }

    /// Enters nanoseconds that were measured some other way.
    pub(crate) fn enter(&mut self, contender: &str, time: f64) {
        self.row.times.push((contender.into(), time));
    }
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
