//! How the command's time and memory grow with a map.

use anyhow::{Result, ensure};
use gridwave_grid::generate;
use gridwave_io::{Array, Element, replace_file};

use super::process::{self, Run};
use crate::bench::{Contest, OURS};

/// `dist --summary` on a `.npy` file with ten times the cells of another.
pub(super) fn dist(contest: &mut Contest) -> Result<usize> {
    let (gridwave, folder, sides) = (process::gridwave()?, tempfile::tempdir()?, [6325, 2000]);
    for (name, side) in [OURS, "itself on 2000x2000"].into_iter().zip(sides) {
        let (grid, file) = (generate::random((side, side), 20, 1)?, folder.path().join("map.npy"));
        let is_open = |i| Some(u8::from(grid.is_open(grid.shape().cell(i))).into());
        replace_file(&file, |out| {
            Array::of_cells(grid.shape(), Element::Bool, is_open).write_npy(out)
        })?;
        let source = grid.open_cells().nth(side * side / 3).unwrap_or_default();
        let run = Run::new(&gridwave, &["dist", "--summary", "--from", &source.to_string()], &file);
        let reached = gridwave_bfs::fill(&grid, source)?.len();
        ensure!(
            reached > side * side / 2 && run.output()?.starts_with(&format!("Reached {reached} "))
        );
        contest.time(name, &[&run], |run| run.output());
        if name == OURS {
            contest.note(format!(
                "peak {:.1} bytes a cell",
                run.peak_bytes()? as f64 / (side * side) as f64
            ));
        }
    }
    Ok(sides[0] * sides[0])
}
