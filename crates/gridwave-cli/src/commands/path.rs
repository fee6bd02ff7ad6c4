use anyhow::{Context, Result};
use gridwave_bfs::Cell;
use gridwave_io::{Array, Map};
use serde::Serialize;

use super::Outcome;
use crate::distance::Distance;
use crate::ground::{Ground, Preferences, Query};
use crate::json;
use crate::map::{self, Octile};
use crate::marks::{self, Goals};
use crate::output::{Output, Report, count};
use crate::place::name;
use crate::search::Search;

/// A shortest path from any source to any goal
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridwave path maze.txt --from 0,0 --to 4,7 --octile")]
pub(crate) struct Path {
    #[command(flatten)]
    search: Search,
    #[command(flatten)]
    goals: Goals,
    #[command(flatten)]
    preferences: Preferences,
    /// Add waypoints with straight lines between them, for a unit that can walk at any angle
    #[arg(long, conflicts_with = "blocked")]
    smooth: bool,
    #[command(flatten)]
    octile: Octile,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Json<P, M> {
    distance: Option<Distance>,
    length: Option<f64>,
    path: Option<P>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<Option<Vec<[f64; 2]>>>,
    #[serde(flatten)]
    world: Option<InMetres<M>>,
    #[serde(flatten)]
    smoothed: Option<Smoothed<P, M>>,
}

#[derive(Serialize)]
struct InMetres<M> {
    length_m: Option<f64>,
    #[serde(flatten)]
    path: M,
}

#[derive(Serialize)]
struct Smoothed<P, M> {
    waypoints: Option<P>,
    smooth_length: Option<f64>,
    #[serde(flatten)]
    world: Option<SmoothedInMetres<M>>,
}

#[derive(Serialize)]
struct SmoothedInMetres<M> {
    #[serde(flatten)]
    waypoints: M,
    smooth_length_m: Option<f64>,
}

impl Path {
    pub(super) fn run(self) -> Result<Outcome> {
        let (mut map, mut query) = self.search.load(self.octile, &self.goals.to)?;
        self.mark_goals(&mut map)?;
        let ground = self.search.ground(&map);
        let (distance, path) = ground.path(&query, self.preferences)?.unzip();
        let path = path.as_deref();
        let waypoints = path.filter(|_| self.smooth).map(|path| ground.smooth(path));
        let waypoints = waypoints.transpose().context("--smooth")?;
        let waypoints = waypoints.as_deref();

        let cells = path.unwrap_or_default();
        let line = ground.trace(cells)?;
        let has_arrived = self.has_arrived(ground, &query, cells)?;
        query.max = distance.map(Distance::number).or(query.max);
        let wave = self.output.for_colour(|| ground.distances(&query))?;
        let scene = map::scene(&map).path(cells).smoothed(waypoints.unwrap_or_default());
        let scene = wave.iter().fold(scene, |scene, wave| wave.lay_on(scene));
        let mut words = distance.map_or("No route.".into(), |distance| {
            path_in_words(&map, cells, line.as_deref(), distance, has_arrived)
        });
        words.extend(waypoints.map(|waypoints| waypoints_in_words(&map, waypoints)));
        self.output.print(Report {
            json: self.json(&map, distance, path, line, waypoints),
            array: Array::of_path(map.grid.shape(), waypoints.unwrap_or(cells)),
            words,
            map: Some(&map),
            scene: Some(scene.sources(&map.sources).goals(&map.goals).blocked(&query.blocked)),
        })?;
        Ok(has_arrived.into())
    }

    fn mark_goals(&self, map: &mut Map) -> Result<()> {
        let advice = "--closest gets as near as it can, and --within 1 ends beside it";
        match self.preferences.closest || self.preferences.reach.within.is_some() {
            true => self.goals.mark(map)?,
            false => {
                self.goals.mark_open(map, self.search.rules()).map_err(marks::advising(advice))?
            }
        }
        marks::require_goal(map)
    }

    /// Only a search can tell whether the closest cell is within reach.
    fn has_arrived(&self, ground: Ground<'_>, query: &Query, path: &[Cell]) -> Result<bool> {
        let mut exact = self.preferences;
        exact.closest = false;
        Ok(match (self.preferences.closest, exact.reach.within) {
            (false, _) => !path.is_empty(),
            (true, None) => path.last().is_some_and(|end| ground.map.goals.contains(end)),
            (true, Some(_)) => ground.path(query, exact)?.is_some(),
        })
    }

    fn json<'a>(
        &self,
        map: &Map,
        distance: Option<Distance>,
        path: Option<&'a [Cell]>,
        line: Option<Vec<[f64; 2]>>,
        waypoints: Option<&'a [Cell]>,
    ) -> impl Serialize {
        let shape = map.grid.shape();
        let length = path.map(|path| map.grid.path_length(path));
        let length = line.as_deref().map(line_length).or(length);
        let length_m = path.and_then(|cells| metres(map, cells, line.as_deref()));
        let smooth_length = waypoints.map(|waypoints| map.grid.path_length(waypoints));
        Json {
            distance,
            length,
            path: path.map(|cells| json::cells(shape, cells)),
            line: self.search.rules().is_any_angle().then_some(line),
            world: map
                .frame
                .map(|frame| InMetres { length_m, path: json::centres("path", frame, path) }),
            smoothed: self.smooth.then(|| Smoothed {
                waypoints: waypoints.map(|cells| json::cells(shape, cells)),
                smooth_length,
                world: map.frame.map(|frame| SmoothedInMetres {
                    waypoints: json::centres("waypoints", frame, waypoints),
                    smooth_length_m: waypoints.and_then(|cells| metres(map, cells, None)),
                }),
            }),
        }
    }
}

/// With `--moves any`, the way itself, which is shorter than the path through its cells.
type Line<'a> = Option<&'a [[f64; 2]]>;

fn line_length(line: &[[f64; 2]]) -> f64 {
    let legs = line.windows(2).map(|leg| (leg[1][0] - leg[0][0]).hypot(leg[1][1] - leg[0][1]));
    json::tidy(legs.fold(0.0, |sum, length| sum + length))
}

fn path_in_words(
    map: &Map,
    path: &[Cell],
    line: Line<'_>,
    distance: Distance,
    has_arrived: bool,
) -> String {
    let start = if has_arrived { "Distance" } else { "No route. The closest cell is at distance" };
    let steps = count(path.len() - 1, "step");
    let [first, last] = [0, path.len() - 1].map(|index| name(map.grid.shape(), path[index]));
    format!("{start} {distance}: {steps} from {first} to {last}{}.", in_metres(map, path, line))
}

fn waypoints_in_words(map: &Map, waypoints: &[Cell]) -> String {
    let number = count(waypoints.len(), "waypoint");
    let length = map.grid.path_length(waypoints);
    format!("\nSmoothed to {number}: {length:.2} cells{}.", in_metres(map, waypoints, None))
}

fn in_metres(map: &Map, cells: &[Cell], line: Line<'_>) -> String {
    metres(map, cells, line).map(|metres| format!(", {metres:.2} m")).unwrap_or_default()
}

fn metres(map: &Map, cells: &[Cell], line: Line<'_>) -> Option<f64> {
    let frame = map.frame?;
    Some(json::tidy(match line {
        Some(line) => frame.line_length(line),
        None => frame.path_length(&map.grid, cells),
    }))
}
