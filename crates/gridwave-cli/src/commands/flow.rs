use anyhow::Result;
use gridwave_grid::raw::memory;
use gridwave_io::{Array, Element};
use serde::Serialize;

use super::Outcome;
use crate::distance::Overview;
use crate::ground::{Ground, Reach};
use crate::json;
use crate::map::{self, MapFile, Octile};
use crate::marks::{self, Goals};
use crate::output::{Output, Report, count};
use crate::search::Limits;

/// The next step from every cell towards its nearest goal
///
/// A cell at which the walk ends is its own next step, and one with no way has none.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridwave flow level.txt --to 4,7 --within 1 --blocked M")]
pub(crate) struct Flow {
    #[command(flatten)]
    goals: Goals,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    reach: Reach,
    #[command(flatten)]
    map: MapFile,
    #[command(flatten)]
    octile: Octile,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Json<D, N> {
    #[serde(flatten)]
    overview: Overview,
    #[serde(skip_serializing_if = "Option::is_none")]
    distances: Option<D>,
    #[serde(skip_serializing_if = "Option::is_none")]
    next_steps: Option<N>,
}

impl Flow {
    pub(super) fn run(self) -> Result<Outcome> {
        let rules = &self.map.rules;
        let mut map = self.map.load(self.octile, self.limits.markers(&self.goals.to))?;
        let advice = marks::advising("--within 1 ends beside it");
        match self.reach.within {
            Some(_) => self.goals.mark(&mut map)?,
            None => self.goals.mark_open(&mut map, rules).map_err(advice)?,
        }
        marks::require_goal(&map)?;
        let starts = memory::collect(map.goals.iter().map(|&goal| (goal, 0)))?;
        let query = self.limits.query(&map, starts)?;
        let (found, next) = Ground { map: &map, rules }.flow(&query, self.reach)?;

        let shape = map.grid.shape();
        let overview = found.overview(shape);
        let step = |index: usize| {
            json::reached(next[index]).map(|to| json::coordinates(shape, shape.cell(to as usize)))
        };
        let axes = 2 + usize::from(shape.is_3d());
        let sides = [shape.layers(), shape.rows(), shape.cols(), axes];
        let scene = found.lay_on(map::scene(&map)).flow(&next);
        self.output.print(Report {
            json: Json {
                overview,
                distances: self.output.detail(json::map(shape, |i| found.get(i))),
                next_steps: self.output.detail(json::map(shape, |i| step(i).map(json::array))),
            },
            array: Array::new(&sides[3 - axes..], Element::U32, |i| {
                Some(step(i / axes)?.nth(i % axes)? as f64)
            }),
            words: format!(
                "There is a way from {} of {}{}.",
                overview.reached,
                count(map.grid.open_count(), "open cell"),
                overview.farthest()
            ),
            map: Some(&map),
            scene: Some(scene.goals(&map.goals).blocked(&query.blocked)),
        })?;
        Ok(Outcome::Yes)
    }
}
