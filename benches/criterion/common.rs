//! What the targets share: the maps, and one Criterion group for each job.

use std::env;
use std::hint::black_box;
use std::path::Path;
use std::time::Duration;

use criterion::{Bencher, Criterion, SamplingMode};
use gridwave_benches::maps::{self, Map};
use gridwave_bfs::{Cell, Error};

/// The queries in one iteration.
const QUERIES: usize = 4;

/// Runs a target's jobs on the generated maps, or on those in the folder `GRIDWAVE_MAPS`.
pub(crate) fn run(jobs: impl FnOnce(&mut Jobs)) {
    let maps = match env::var_os("GRIDWAVE_MAPS") {
        Some(folder) => maps::in_folder(Path::new(&folder)),
        None => maps::generated(),
    };
    let criterion = Criterion::default()
        .sample_size(30)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(2))
        .configure_from_args();
    let mut all = Jobs { criterion, maps: maps.expect("the maps should load") };
    jobs(&mut all);
    all.criterion.final_summary();
}

pub(crate) struct Jobs {
    criterion: Criterion,
    maps: Vec<Map>,
}

impl Jobs {
    /// Adds the benchmark `job/MAP` for each map.
    pub(crate) fn add(&mut self, job: &str, mut bench: impl FnMut(&mut Bencher, &Map)) {
        let mut group = self.criterion.benchmark_group(job);
        // An iteration takes milliseconds, which is too long for samples of growing size.
        group.sampling_mode(SamplingMode::Flat);
        for map in &self.maps {
            group.bench_with_input(map.name.as_str(), map, &mut bench);
        }
        group.finish();
    }
}

/// Times `query` on seeded lists of `len` cells, after one run that prepares the grid.
pub(crate) fn time<T>(
    bencher: &mut Bencher,
    map: &Map,
    len: usize,
    mut query: impl FnMut(&[Cell]) -> Result<T, Error>,
) {
    let picks = map.picks(QUERIES, len);
    let mut run_all = || {
        for cells in &picks {
            black_box(query(black_box(cells)).expect("the query should be valid"));
        }
    };
    run_all();
    bencher.iter(run_all);
}
