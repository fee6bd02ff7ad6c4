//! Judges' problems, as whole processes.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use gridwave_benches::maps::Map;
use gridwave_grid::generate;
use gridwave_problems::{Problem, Size};
use xshell::{Shell, cmd};

use super::process::{self, Run};
use crate::bench::{Contest, OURS};

/// The slowest of a problem's largest inputs, and the most memory that any of them takes.
pub(super) fn largest(contest: &mut Contest, problem: &Problem) -> Result<usize> {
    let (gridwave, folder) = (process::gridwave()?, tempfile::tempdir()?);
    let (mut runs, mut peak) = (Vec::new(), 0);
    for seed in 0..10 {
        let sample =
            problem.sample(if seed < 5 { Size::Adversarial } else { Size::Largest }, 1, seed)?;
        let (input, file) = (sample.to_string(), folder.path().join(seed.to_string()));
        std::fs::write(&file, &input)?;
        let run = Run::new(&gridwave, &["solve", problem.name()], &file);
        ensure!(sample.fault(&run.output()?)?.is_none());
        peak = peak.max(run.peak_bytes()?);
        let time = |_| (Instant::now(), run.output()).0.elapsed();
        runs.push(((0..3).map(time).min().unwrap_or(Duration::ZERO), input.len(), run));
    }
    runs.sort_by_key(|(time, ..)| *time);
    let (_, bytes, slowest) = &runs[runs.len() - 1];
    contest.time(OURS, &[slowest], |run| run.output());
    contest.note(process::mebibytes(peak));
    Ok(*bytes)
}

/// The walker starts in the middle and the fire in a corner, so that each race lasts.
pub(super) fn boj_5427(contest: &mut Contest) -> Result<usize> {
    let (cases, side) = (30, 1000);
    let mut input = format!("{cases}\n").into_bytes();
    for case in 0..cases {
        let map =
            Map::new("", generate::random((side, side), [0, 10, 25][case % 3], case as u64)?)?;
        let walker =
            map.region[map.region.partition_point(|&cell| cell < (side / 2, side / 2).into())];
        let mut rows = map.grid.to_string().into_bytes();
        for (cell, mark) in [(walker, b'@'), (map.region[0], b'*')] {
            rows[cell.row * (side + 1) + cell.col] = mark;
        }
        input.extend(format!("{side} {side}\n").bytes().chain(rows));
    }
    let (shell, folder) = (Shell::new()?, tempfile::tempdir()?);
    let [file, source, binary] =
        ["input.txt", "usual.cpp", "usual"].map(|name| folder.path().join(name));
    shell.write_file(&file, input)?;
    shell.write_file(&source, include_str!("../../baselines/boj_5427.cpp"))?;
    cmd!(shell, "c++ -O2 -std=c++17 -o {binary} {source}").run()?;

    let (ours, usual) = (
        Run::new(&process::gridwave()?, &["solve", "boj-5427"], &file),
        Run::new(&binary, &[], &file),
    );
    ensure!(ours.output()? == usual.output()?);
    contest.time(OURS, &[&ours], |run| run.output());
    contest.time("C++", &[&usual], |run| run.output());
    contest.note(process::mebibytes(ours.peak_bytes()?));
    Ok(cases * side * side)
}
