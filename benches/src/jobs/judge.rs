//! Judges' problems, as whole processes.

use anyhow::{Result, ensure};
use gridwave_grid::generate;
use xshell::{Shell, cmd};

use crate::bench::{Contest, OURS};
use crate::maps::Map;
use crate::process::{self, Run};

/// The walker starts in the middle and the fire in a corner, so that each race lasts.
pub(super) fn boj_5427(contest: &mut Contest<'_>) -> Result<usize> {
    let (cases, side) = (30, 1000);
    let mut input = format!("{cases}\n").into_bytes();
    for case in 0..cases {
        let map =
            Map::new("", generate::scattered((side, side), [0, 10, 25][case % 3], case as u64)?)?;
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
    shell.write_file(&source, include_str!("../baselines/boj_5427.cpp"))?;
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
