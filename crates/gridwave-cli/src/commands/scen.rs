use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use gridwave_bfs::{Grid, Scratch, Search};
use gridwave_io::{Array, ScenarioRow, read_scenario};
use indicatif::ProgressBar;
use rayon::prelude::*;
use serde::Serialize;

use super::Outcome;
use crate::distance::Distance;
use crate::input;
use crate::map::{Octile, Rules};
use crate::output::{Output, Report, count};

/// How far a length may be from the published one.
const TOLERANCE: f64 = 0.01;

/// The distance of each row of a Moving AI scenario
///
/// With --octile, the lengths are held against the published ones.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridwave scen arena.map.scen --octile --summary")]
pub(crate) struct Scen {
    /// The scenario; - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Answer only the first N rows
    #[arg(long, value_name = "N")]
    first: Option<usize>,
    /// The map [default: the one that the rows name, looked for beside FILE]
    #[arg(long)]
    map: Option<PathBuf>,
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    octile: Octile,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Json<'a> {
    count: usize,
    sum: Distance,
    max: Option<Distance>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lengths: Option<&'a [Option<Distance>]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mismatches: Option<usize>,
}

impl Scen {
    pub(super) fn run(self) -> Result<Outcome> {
        let name = input::name_of(&self.file);
        let mut rows = read_scenario(input::open(&self.file)?).context(name.clone())?;
        rows.truncate(self.first.unwrap_or(usize::MAX));

        let bar = crate::terminal::progress("Searching", rows.len());
        let (mut found, mut unit) = (Vec::new(), 1);
        for rows in rows.chunk_by(|a, b| self.map.is_some() || a.map == b.map) {
            let path = self
                .map
                .clone()
                .map_or_else(|| self.find_map(&rows[0]).context(name.clone()), Ok)?;
            let grid = self.rules.load(&path, self.octile)?.grid;
            unit = grid.moves().unit();
            found.extend(distances(&grid, rows, &bar).context(name.clone())?);
        }

        drop(bar);
        let lengths: Vec<_> =
            found.iter().map(|found| found.map(|value| Distance::new(value, unit))).collect();
        let mut mismatches = 0;
        for (row, length) in rows.iter().zip(&lengths) {
            let (line, published) = (row.line, row.length);
            match length {
                None => crate::terminal::say(
                    "warning",
                    format_args!("line {line}: no route from {} to {}", row.start, row.goal),
                ),
                Some(length)
                    if self.octile.is_on && (length.in_cells() - published).abs() > TOLERANCE =>
                {
                    crate::terminal::say(
                        "warning",
                        format_args!("line {line}: the length is {length}, not {published}"),
                    );
                }
                Some(_) => continue,
            }
            mismatches += 1;
        }

        let sum =
            Distance::new(found.iter().flatten().map(|&value| u64::from(value)).sum::<u64>(), unit);
        let max = found.iter().flatten().max().map(|&max| Distance::new(max, unit));
        let mismatches = self.octile.is_on.then_some(mismatches);
        let listed = self.output.detail(&lengths[..]);
        let each = listed
            .into_iter()
            .flatten()
            .map(|length| length.map_or("none\n".into(), |length| format!("{length}\n")));
        let mut words =
            each.collect::<String>() + &format!("{}, {sum} in all", count(rows.len(), "row"));
        words.extend(max.map(|max| format!("; the longest is {max}")));
        words.extend(mismatches.map(|n| format!("; {n} off the published length")));
        self.output.print(Report {
            json: Json { count: rows.len(), sum, max, lengths: listed, mismatches },
            array: Array::new(&[rows.len()], Distance::element(unit), |i| {
                lengths[i].map(Distance::in_cells)
            }),
            words: words + ".",
            scene: None,
        })?;
        Ok((mismatches.unwrap_or(0) == 0).into())
    }

    fn find_map(&self, row: &ScenarioRow) -> Result<PathBuf> {
        let folder = self.file.parent().unwrap_or(Path::new(""));
        let base = row.map.rsplit(['/', '\\']).next().unwrap_or_default();
        let places = [folder.join(&row.map), folder.join(base), PathBuf::from(&row.map)];
        let found = places.into_iter().find(|path| path.is_file());
        found.with_context(|| {
            format!("line {}: cannot find the map {}; give it with --map", row.line, row.map)
        })
    }
}

/// A row that starts or ends on a wall has no route: some published ones do.
fn distances(grid: &Grid, rows: &[ScenarioRow], bar: &ProgressBar) -> Result<Vec<Option<u32>>> {
    let shape = grid.shape();
    let distance = |scratch: &mut Scratch, row: &ScenarioRow| {
        bar.inc(1);
        ensure!(row.shape == shape, "the row is for a {} map, but the map is {shape}", row.shape);
        let ends = [shape.require(row.start)?, shape.require(row.goal)?];
        if !ends.iter().all(|&end| grid.is_open(end)) {
            return Ok(None);
        }
        Ok(Search::new(row.start).path_with(grid, row.goal, scratch)?.map(|path| path.distance()))
    };
    // Gathered first, so that the error that is reported is always the first row's.
    let found: Vec<Result<_>> =
        rows.par_iter().with_min_len(16).map_init(Scratch::new, distance).collect();
    found
        .into_iter()
        .zip(rows)
        .map(|(found, row)| found.with_context(|| format!("line {}", row.line)))
        .collect()
}
