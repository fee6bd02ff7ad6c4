use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use gridwave_bfs::Cell;
use gridwave_fleet::{Error, Plan, Planner};
use gridwave_grid::raw::memory;
use gridwave_io::{Array, Element, Map, ScenarioRow};
use serde::Serialize;

use super::Outcome;
use crate::output::{Output, Report, count};
use crate::place::positive;
use crate::scenario::Scenario;
use crate::{json, map};

/// A plan that moves many units at once, with no collision
///
/// Each row of a Moving AI scenario is a unit; they are numbered from 0. A unit's cost is the tick from which it stays on its goal.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  gridwave fleet warehouse.scen --units 500 --improve -o plan.gif"
)]
pub(crate) struct Fleet {
    /// Take only the first N rows
    #[arg(long, value_name = "N")]
    units: Option<usize>,
    /// Stop after so many seconds
    #[arg(long, value_name = "N", default_value_t = 10.0, value_parser = positive)]
    seconds: f64,
    /// Spend those seconds on lowering the first plan's sum of costs
    #[arg(long)]
    improve: bool,
    /// The same seed gives the same first plan
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    scenario: Scenario,
    #[command(flatten)]
    output: Output,
}

/// With no plan, each is null.
#[derive(Serialize)]
struct Json<P> {
    ticks: Option<usize>,
    sum_of_costs: Option<u64>,
    lower_bound: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    paths: Option<Option<P>>,
}

impl Fleet {
    pub(super) fn run(self) -> Result<Outcome> {
        let name = self.scenario.name();
        ensure!(
            !self.scenario.rules.has_terrain(),
            "a fleet moves in ticks, so it takes no --slope or --wind, nor the moves 16 or any"
        );
        let rows = self.units(self.scenario.rows()?).context(name.clone())?;
        let map = self.scenario.load_map(&rows[0])?;
        let plan = self.plan(&map, &rows).context(name)?;

        let shape = map.grid.shape();
        let is_needed = !self.output.is_brief();
        let paths = plan.as_ref().filter(|_| is_needed).map(paths).transpose()?.unwrap_or_default();
        let listed = json::array(paths.iter().map(|path| json::cells(shape, path)));
        let sides = [paths.first().map_or(0, Vec::len), paths.len(), 2];
        let coordinate = |index: usize| {
            let cell = paths[index / 2 % paths.len()][index / 2 / paths.len()];
            Some([cell.row, cell.col][index % 2] as f64)
        };
        self.output.print(Report {
            json: Json {
                ticks: plan.as_ref().map(Plan::ticks),
                sum_of_costs: plan.as_ref().map(Plan::sum_of_costs),
                lower_bound: plan.as_ref().map(Plan::lower_bound),
                paths: self.output.detail(plan.is_some().then_some(listed)),
            },
            words: plan.as_ref().map_or_else(|| "There is no plan.".into(), words),
            map: None,
            scene: self.output.for_colour(|| anyhow::Ok(map::scene(&map).fleet(&paths)))?,
            array: Array::new(&sides, Element::I64, coordinate),
        })?;
        Ok(plan.is_some().into())
    }

    /// The rows that are planned for, of which there is at least one.
    fn units(&self, mut rows: Vec<ScenarioRow>) -> Result<Vec<ScenarioRow>> {
        let units = self.units.unwrap_or(rows.len());
        ensure!(units <= rows.len(), "--units is {units}, but it has {}", count(rows.len(), "row"));
        ensure!(units > 0, "there is no unit to plan for");
        rows.truncate(units);
        if let Some(row) = rows.iter().find(|row| row.map != rows[0].map) {
            bail!("line {}: all units must be on one map, not also on {}", row.line, row.map);
        }
        Ok(rows)
    }

    fn plan(&self, map: &Map, rows: &[ScenarioRow]) -> Result<Option<Plan>> {
        rows.iter().try_for_each(|row| row.require_fit(map.grid.shape()))?;
        let (starts, goals): (Vec<_>, Vec<_>) =
            rows.iter().map(|row| (row.start, row.goal)).unzip();
        let limit = Duration::try_from_secs_f64(self.seconds).unwrap_or(Duration::MAX);
        let planner = Planner::new(starts, goals).time_limit(limit).improve(self.improve);
        planner.seed(self.seed).plan(&map.grid).map_err(|error| match error {
            Error::TimedOut => anyhow!("{error}; --seconds gives it more"),
            Error::BadStart { unit, .. }
            | Error::BadGoal { unit, .. }
            | Error::SharedStart { units: [_, unit], .. }
            | Error::SharedGoal { units: [_, unit], .. }
            | Error::OutOfReach { unit, .. } => anyhow!("line {}: {error}", rows[unit].line),
            _ => error.into(),
        })
    }
}

/// Each unit's cell at every tick of the plan.
fn paths(plan: &Plan) -> Result<Vec<Vec<Cell>>> {
    let ticks = plan.ticks();
    let padded = plan.paths().map(|mut path| {
        let mut last = Cell::default();
        memory::collect((0..=ticks).map(|_| {
            last = path.next().unwrap_or(last);
            last
        }))
    });
    Ok(padded.collect::<Result<_, _>>()?)
}

fn words(plan: &Plan) -> String {
    format!(
        "{} in {}. The sum of costs is {}, and its lower bound {}.",
        count(plan.units(), "unit"),
        count(plan.ticks(), "tick"),
        plan.sum_of_costs(),
        plan.lower_bound()
    )
}
