//! The race against a raster of arrival times.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use gridwave_bfs::{Cell, Error, Path, Safety, Shape, SurfaceRace, UNREACHED};
use gridwave_grid::raw::memory;
use gridwave_io::{Array, Element, Map};
use serde::Serialize;

use super::study::{crowd_in_words, safety_in_words, table};
use super::{CrowdJson, Escape, Outcome};
use crate::distance::Distance;
use crate::ground::Ground;
use crate::output::Report;
use crate::place::name;
use crate::{json, map, terminal};

#[derive(clap::Args)]
pub(super) struct Forecast {
    /// A raster of the times at which the hazard gets to each cell; no data or an empty cell means never
    #[arg(long, value_name = "FILE", conflicts_with_all = ["fire", "Speeds", "agent"], help_heading = "Time")]
    pub(super) arrival: Option<PathBuf>,
    /// Be off each cell this long before its --arrival
    #[arg(
        long,
        value_name = "N",
        default_value_t = 0.0,
        requires = "arrival",
        help_heading = "Time"
    )]
    margin: f64,
}

#[derive(Serialize)]
struct Json<P, C, S> {
    time: Option<Distance>,
    path: Option<P>,
    #[serde(flatten)]
    crowd: Option<C>,
    #[serde(skip_serializing_if = "Option::is_none")]
    safety: Option<S>,
}

impl Escape {
    pub(super) fn run_against(&self, arrival: &std::path::Path) -> Result<Outcome> {
        let rules = &self.map.rules;
        let mut map = self.map.load(self.octile, self.sources.markers_with(&self.goals))?;
        let mut arrival = rules.load_beside(&mut map, arrival).context("--arrival")?;
        // That is how `dist` writes never in a `.npy` file of whole numbers.
        arrival.iter_mut().filter(|at| **at == f64::from(UNREACHED)).for_each(|at| *at = f64::NAN);
        warn_of_negative_times(&map, &arrival);
        let walkers = self.walkers(&mut map)?;
        self.goals.mark_open(&mut map, rules)?;
        ensure!(!map.goals.is_empty(), "no exit: give --to ROW,COL, or mark one with E on the map");
        memory::require_room(walkers.len() + map.goals.len(), 8 * size_of::<Cell>())?;

        let surface = Ground { map: &map, rules }.surface()?;
        let race = || SurfaceRace::new(&arrival, &map.goals).margin(self.forecast.margin);
        let escape =
            |cells: &[Cell], leave: u32| race().leave(leave.into()).escape(&surface, cells);
        let first = first_out(&walkers, escape)?;
        let safety = self.safety.then(|| race().safety(&surface)).transpose()?;
        let own = |&(cell, leave): &(Cell, u32)| Ok(escape(&[cell], leave)?.as_ref().map(time));
        let each = self.each.then(|| walkers.iter().map(own).collect::<Result<Vec<_>>>());
        let each = each.transpose()?;

        let shape = map.grid.shape();
        let fates = walkers.iter().zip(each.iter().flatten());
        let trapped: Vec<_> = fates.filter(|fate| fate.1.is_none()).map(|fate| fate.0.0).collect();
        let cells = first.as_ref().map(Path::cells);
        let safety_words = safety.as_ref().map(|safety| {
            let count = |from: f64| safety.iter().filter(|&&time| time >= from).count();
            safety_in_words(map.grid.open_count(), count(0.0), count(f64::INFINITY))
        });
        let last = walkers.iter().zip(each.iter().flatten());
        let last = last.filter_map(|(&walker, &time)| Some((walker, time?)));
        let last = last.max_by(|a, b| a.1.number().total_cmp(&b.1.number()));
        let words = match (&each, &safety_words, &first) {
            (Some(each), ..) => {
                let is_listed = self.output.detail(()).is_some();
                crowd_in_words(
                    shape,
                    &walkers,
                    each.iter().copied(),
                    last.map(|last| last.1),
                    is_listed,
                )
            }
            (None, Some(words), _) if walkers.is_empty() => words.clone(),
            (None, _, Some(way)) => format!("Out at time {}.", time(way)),
            (None, _, None) => "No way out.".into(),
        };
        let title = safety_words.unwrap_or_else(|| words.lines().take(1).collect());
        // Without the hazard, a picture would not say why the route goes where it does.
        let drawn = match safety {
            Some(_) => None,
            None => self.output.for_colour(|| race().safety(&surface))?,
        };
        let scene = map::scene(&map).goals(&map.goals).sources(&map.sources).trapped(&trapped);
        // A crowd is drawn by the last one out.
        let route = match last {
            _ if self.safety => None,
            Some(((cell, leave), _)) => escape(&[cell], leave)?,
            None => first.clone(),
        };
        let scene = scene.path(route.as_ref().map(Path::cells).unwrap_or_default());
        let scene =
            safety.iter().chain(&drawn).fold(scene, |scene, times| scene.real_safety(times));
        let report = Report {
            json: Json {
                time: first.as_ref().map(time),
                path: cells.map(|cells| json::cells(shape, cells)),
                crowd: each.as_ref().map(|each| CrowdJson {
                    walkers: json::cells(shape, &map.sources),
                    each,
                    trapped: trapped.len(),
                }),
                safety: safety.as_deref().and_then(|times| {
                    self.output.detail(json::map(shape, move |index| last_moment(times[index])))
                }),
            },
            array: match (&safety, &each) {
                (Some(times), _) => last_moments(shape, times),
                (None, Some(each)) => {
                    table(shape, &walkers, Element::Real, |i| each[i].map(Distance::number))
                }
                (None, None) => Array::of_path(shape, cells.unwrap_or_default()),
            },
            words,
            map: Some(&map),
            scene: Some(scene),
        };
        self.output.print_titled(&title, report)?;
        Ok((walkers.is_empty() || first.is_some() && trapped.is_empty()).into())
    }
}

/// Many programs write -1 or -9999 for never, and so does `dist` in a `.txt` file.
fn warn_of_negative_times(map: &Map, arrival: &[f64]) {
    let shape = map.grid.shape();
    let mut times = shape.cells().zip(arrival);
    if let Some((cell, time)) = times.find(|&(cell, &time)| time < 0.0 && map.grid.is_open(cell)) {
        let doubt = "so it is lost from the start; for never, leave it empty or give it no data";
        let cell = name(shape, cell);
        terminal::say("warning", format_args!("--arrival: cell {cell} holds {time}, {doubt}"));
    }
}

/// The way of the first one out. Those who leave at the same time share a search.
fn first_out(
    walkers: &[(Cell, u32)],
    escape: impl Fn(&[Cell], u32) -> Result<Option<Path<f64>>, Error>,
) -> Result<Option<Path<f64>>, Error> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    walkers.iter().for_each(|&(cell, leave)| groups.entry(leave).or_default().push(cell));
    let ways: Vec<_> =
        groups.iter().map(|(&leave, cells)| escape(cells, leave)).collect::<Result<_, _>>()?;
    Ok(ways.into_iter().flatten().min_by(|a, b| a.distance().total_cmp(&b.distance())))
}

fn time(way: &Path<f64>) -> Distance {
    Distance::Decimal(way.distance())
}

/// JSON and rasters have no infinity, so always is the number that it is in a race of ticks.
fn last_moment(time: f64) -> Option<Distance> {
    match time {
        f64::INFINITY => Some(Distance::Whole(Safety::ALWAYS.into())),
        f64::NEG_INFINITY => None,
        time => Some(Distance::Decimal(time)),
    }
}

fn last_moments(shape: Shape, times: &[f64]) -> Array<'_> {
    Array::of_cells(shape, Element::Real, |index| last_moment(times[index]).map(Distance::number))
}
