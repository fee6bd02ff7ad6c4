use anyhow::Result;
use gridwave_bfs::Cell;
use gridwave_grid::raw::memory;
use gridwave_io::{Array, Error, Map, ScenarioRow, run_scenario};
use serde::Serialize;

use super::Outcome;
use crate::distance::{Distance, Distances, Totals};
use crate::ground::Ground;
use crate::output::{Output, Report, count};
use crate::scenario::Scenario;
use crate::{json, terminal};

/// The distance of each row of a Moving AI scenario
///
/// With --octile, the lengths are held against the published ones.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridwave scen arena.map.scen --octile --summary")]
pub(crate) struct Scen {
    /// Answer only the first N rows
    #[arg(long, value_name = "N")]
    first: Option<usize>,
    #[command(flatten)]
    scenario: Scenario,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Json<L> {
    count: usize,
    sum: Distance,
    max: Option<Distance>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lengths: Option<L>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mismatches: Option<usize>,
}

impl Scen {
    pub(super) fn run(self) -> Result<Outcome> {
        let mut rows = self.scenario.rows()?;
        rows.truncate(self.first.unwrap_or(usize::MAX));
        let lengths = self.lengths(&rows)?;
        let mismatches = self.warn_of_mismatches(&rows, &lengths);
        let mismatches = self.scenario.octile.is_on.then_some(mismatches);

        let Totals { sum, max, .. } = lengths.totals();
        let listed = self.output.detail((0..rows.len()).map(|index| lengths.get(index)));
        let line =
            |length: Option<_>| length.map_or("none\n".into(), |length| format!("{length}\n"));
        let mut words: String = listed.clone().into_iter().flatten().map(line).collect();
        words += &format!("{}, {sum} in all", count(rows.len(), "row"));
        words.extend(max.map(|max| format!("; the longest is {max}")));
        words.extend(mismatches.map(|n| format!("; {n} off the published length")));
        self.output.print(Report {
            json: Json {
                count: rows.len(),
                sum,
                max,
                lengths: listed.map(json::array),
                mismatches,
            },
            array: Array::new(&[rows.len()], lengths.element(), |index| lengths.number(index)),
            words: words + ".",
            map: None,
            scene: None,
        })?;
        Ok((mismatches.unwrap_or(0) == 0).into())
    }

    fn lengths(&self, rows: &[ScenarioRow]) -> Result<Distances> {
        let bar = terminal::progress("Searching", rows.len());
        let load = |row: &ScenarioRow| self.scenario.load_map(row);
        // The unit of the grids, unless some map was searched as a surface.
        let mut grid_unit = Some(1);
        let search = |map: &Map, pairs: &[(Cell, Cell)]| {
            let found = Ground { map, rules: &self.scenario.rules }.between(pairs, &bar)?;
            grid_unit = match found {
                Distances::Grid { unit, .. } => grid_unit.and(Some(unit)),
                Distances::Surface(_) => None,
            };
            Ok(memory::collect((0..pairs.len()).map(|index| found.number(index)))?)
        };
        let found = run_scenario(rows, load, search).map_err(|error: anyhow::Error| {
            let is_about_a_row = matches!(error.downcast_ref(), Some(Error::Line { .. }));
            if is_about_a_row && error.chain().count() == 1 {
                error.context(self.scenario.name())
            } else {
                error
            }
        })?;
        let lengths = found.into_iter().map(|length| length.unwrap_or(f64::INFINITY));
        Ok(match grid_unit {
            Some(unit) => {
                // An infinity saturates, and so stays unreached.
                let values = lengths.map(|length| (length * f64::from(unit)).round() as u32);
                Distances::Grid { values: memory::collect(values)?, unit }
            }
            None => Distances::Surface(memory::collect(lengths)?),
        })
    }

    /// Returns their number. Without `--octile`, only a missing route is one.
    fn warn_of_mismatches(&self, rows: &[ScenarioRow], lengths: &Distances) -> usize {
        let mut mismatches = 0;
        for (index, row) in rows.iter().enumerate() {
            let fault = match lengths.get(index) {
                _ if row.agrees_with(lengths.number(index)) => continue,
                Some(_) if !self.scenario.octile.is_on => continue,
                Some(length) => format!("the length is {length}, not {}", row.length),
                None => format!("no route from {} to {}", row.start, row.goal),
            };
            terminal::say("warning", format_args!("line {}: {fault}", row.line));
            mismatches += 1;
        }
        mismatches
    }
}
