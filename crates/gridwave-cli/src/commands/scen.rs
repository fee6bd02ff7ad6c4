use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use gridwave_bfs::{Cell, Grid, Scratch, Search};
use gridwave_io::{Array, Error, Map, ScenarioRow, read_scenario, run_scenario};
use indicatif::ProgressBar;
use rayon::prelude::*;
use serde::Serialize;

use super::Outcome;
use crate::distance::Distance;
use crate::input;
use crate::map::{Octile, Rules};
use crate::marks::Markers;
use crate::output::{Output, Report, count};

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

        if self.map.is_some() {
            rows.iter_mut().for_each(|row| row.map.clear());
        }

        let bar = crate::terminal::progress("Searching", rows.len());
        let mut unit = 1;
        let load = |row: &ScenarioRow| {
            self.rules.load(
                &self.find_map(row).context(name.clone())?,
                self.octile,
                Markers::default(),
            )
        };
        let search = |map: &Map, pairs: &[(Cell, Cell)]| {
            unit = map.grid.moves().unit();
            distances(&map.grid, pairs, &bar)
        };
        let found =
            run_scenario(&rows, load, search).map_err(|error| match error.downcast_ref() {
                Some(Error::Line { .. }) if error.chain().count() == 1 => {
                    error.context(name.clone())
                }
                _ => error,
            })?;
        drop(bar);
        let lengths: Vec<_> =
            found.iter().map(|found| found.map(|value| Distance::new(value, unit))).collect();
        let mut mismatches = 0;
        for (row, length) in rows.iter().zip(&lengths) {
            if row.agrees_with(length.map(Distance::in_cells))
                || length.is_some() && !self.octile.is_on
            {
                continue;
            }
            let fault = match length {
                None => format!("no route from {} to {}", row.start, row.goal),
                Some(length) => format!("the length is {length}, not {}", row.length),
            };
            crate::terminal::say("warning", format_args!("line {}: {fault}", row.line));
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
        let found = self.map.clone().or_else(|| row.find_map(folder));
        found.with_context(|| {
            format!("line {}: cannot find the map {}; give it with --map", row.line, row.map)
        })
    }
}

fn distances(grid: &Grid, pairs: &[(Cell, Cell)], bar: &ProgressBar) -> Result<Vec<Option<u32>>> {
    let distance = |scratch: &mut Scratch, &(start, goal): &(Cell, Cell)| {
        bar.inc(1);
        Ok(Search::new(start).path_with(grid, goal, scratch)?.map(|path| path.distance()))
    };
    pairs.par_iter().with_min_len(16).map_init(Scratch::new, distance).collect()
}
