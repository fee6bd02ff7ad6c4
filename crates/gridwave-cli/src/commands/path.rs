use anyhow::{Context, Result, anyhow, ensure};
use gridwave_bfs::Cell;
use gridwave_io::{Array, Map};
use serde::Serialize;

use super::Outcome;
use crate::distance::Distance;
use crate::ground::{Ground, Preferences, Query};
use crate::json;
use crate::map::{self, MapFile, Octile};
use crate::marks::{Goals, Limit, Sources, WallError};
use crate::output::{Output, Report, count};
use crate::place::name;

/// A shortest path from any source to any goal
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridwave path maze.txt --from 0,0 --to 4,7 --octile")]
pub(crate) struct Path {
    #[command(flatten)]
    sources: Sources,
    #[command(flatten)]
    goals: Goals,
    #[command(flatten)]
    limit: Limit,
    #[command(flatten)]
    preferences: Preferences,
    /// Add waypoints with straight lines between them, for a unit that can walk at any angle
    #[arg(long)]
    smooth: bool,
    #[command(flatten)]
    map: MapFile,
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
        let rules = &self.map.rules;
        let mut map = self.map.load(self.octile, self.sources.markers_with(&self.goals))?;
        let starts = self.sources.starts(&mut map, rules)?;
        let query = self.limit.query(&starts)?;
        self.mark_goals(&mut map)?;
        let ground = Ground { map: &map, rules };
        let (distance, path) = ground.path(query, self.preferences)?.unzip();
        let path = path.as_deref();
        let waypoints = path.filter(|_| self.smooth).map(|path| ground.smooth(path));
        let waypoints = waypoints.transpose().context("--smooth")?;
        let waypoints = waypoints.as_deref();

        let cells = path.unwrap_or_default();
        let line = self.output.for_json(|| ground.trace(cells))?.flatten();
        let has_arrived = cells.last().is_some_and(|end| map.goals.contains(end));
        let searched = Query { max: distance.map(Distance::number).or(query.max), ..query };
        let wave = self.output.for_colour(|| ground.distances(searched))?;
        let scene = map::scene(&map).path(cells).smoothed(waypoints.unwrap_or_default());
        let scene = wave.iter().fold(scene, |scene, wave| wave.lay_on(scene));
        let mut words = distance.map_or("No route.".into(), |distance| {
            path_in_words(&map, cells, distance, has_arrived)
        });
        words.extend(waypoints.map(|waypoints| waypoints_in_words(&map, waypoints)));
        self.output.print(Report {
            json: self.json(&map, distance, path, line, waypoints),
            array: Array::of_path(map.grid.shape(), waypoints.unwrap_or(cells)),
            words,
            map: Some(&map),
            scene: Some(scene.sources(&map.sources).goals(&map.goals)),
        })?;
        Ok(has_arrived.into())
    }

    fn mark_goals(&self, map: &mut Map) -> Result<()> {
        let with_hint = |error: anyhow::Error| match error.is::<WallError>() {
            true => anyhow!("{error:#}; --closest gets as near as it can"),
            false => error,
        };
        match self.preferences.closest {
            true => self.goals.mark(map)?,
            false => self.goals.mark_open(map, &self.map.rules).map_err(with_hint)?,
        }
        ensure!(!map.goals.is_empty(), "no goal: give --to ROW,COL, or mark one with E on the map");
        Ok(())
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
        let smooth_length = waypoints.map(|waypoints| map.grid.path_length(waypoints));
        Json {
            distance,
            length,
            path: path.map(|cells| json::cells(shape, cells)),
            line: self.map.rules.is_any_angle().then_some(line),
            world: map.frame.map(|frame| InMetres {
                length_m: path.and_then(|cells| metres(map, cells)),
                path: json::centres("path", frame, path),
            }),
            smoothed: self.smooth.then(|| Smoothed {
                waypoints: waypoints.map(|cells| json::cells(shape, cells)),
                smooth_length,
                world: map.frame.map(|frame| SmoothedInMetres {
                    waypoints: json::centres("waypoints", frame, waypoints),
                    smooth_length_m: waypoints.and_then(|cells| metres(map, cells)),
                }),
            }),
        }
    }
}

fn path_in_words(map: &Map, path: &[Cell], distance: Distance, has_arrived: bool) -> String {
    let start = if has_arrived { "Distance" } else { "No route. The closest cell is at distance" };
    let steps = count(path.len() - 1, "step");
    let [first, last] = [0, path.len() - 1].map(|index| name(map.grid.shape(), path[index]));
    format!("{start} {distance}: {steps} from {first} to {last}{}.", in_metres(map, path))
}

fn waypoints_in_words(map: &Map, waypoints: &[Cell]) -> String {
    let number = count(waypoints.len(), "waypoint");
    let length = map.grid.path_length(waypoints);
    format!("\nSmoothed to {number}: {length:.2} cells{}.", in_metres(map, waypoints))
}

fn in_metres(map: &Map, cells: &[Cell]) -> String {
    metres(map, cells).map(|metres| format!(", {metres:.2} m")).unwrap_or_default()
}

fn metres(map: &Map, cells: &[Cell]) -> Option<f64> {
    map.frame.map(|frame| json::tidy(frame.path_length(&map.grid, cells)))
}
