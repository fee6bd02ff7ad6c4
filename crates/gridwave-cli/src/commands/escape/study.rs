//! A race as the user set it up, and its results in pictures, tables and words.

use std::fmt::Display;

use gridwave_bfs::{Cell, DistanceMap, Error, Escape, Grid, Race, Scratch, Shape};
use gridwave_grid::raw::memory;
use gridwave_io::{Array, Element, Map, Scene};

use super::clock::Clock;
use crate::json;
use crate::output::{Output, count};
use crate::place::name;

/// The most walkers that are listed in words.
const LISTED: usize = 40;

pub(super) struct Study {
    /// Its grid has no clearance.
    pub(super) map: Map,
    pub(super) floor: Grid,
    pub(super) clock: Clock,
    /// It has no walker yet.
    pub(super) race: Race,
    pub(super) walkers: Vec<(Cell, u32)>,
}

pub(super) struct Found {
    /// Of the first one out.
    pub(super) escape: Option<Escape>,
    pub(super) each: Option<Vec<Option<u32>>>,
    pub(super) safety: Option<Vec<Option<u32>>>,
}

/// What only a scene needs.
#[derive(Default)]
pub(super) struct Drawing {
    route: Vec<Cell>,
    arrivals: Vec<u32>,
    trapped: Vec<Cell>,
    /// How far those get who have no way out.
    reach: Option<DistanceMap>,
    hazard: Option<DistanceMap>,
}

impl Study {
    pub(super) fn run(&self, wants_each: bool, wants_safety: bool) -> Result<Found, Error> {
        let floor = &self.floor;
        let scratch = &mut Scratch::new();
        let race = self.with(self.walkers.iter());
        let escape = race.escape_with(floor, scratch)?;
        let each = wants_each.then(|| race.each_with(floor, scratch)).transpose()?;
        let safety =
            wants_safety.then(|| memory::collect(race.safety_with(floor, scratch)?.iter()));
        Ok(Found { escape, each, safety: safety.transpose()? })
    }

    /// Those whose own time was asked for, and who have none.
    pub(super) fn trapped(&self, found: &Found) -> impl Iterator<Item = &(Cell, u32)> {
        let fates = self.walkers.iter().zip(found.each.iter().flatten());
        fates.filter(|(_, tick)| tick.is_none()).map(|(walker, _)| walker)
    }

    /// A crowd is drawn by those who fare worst: the last one out, and all who are trapped.
    pub(super) fn drawing(&self, found: &Found, output: &Output) -> Result<Drawing, Error> {
        if found.safety.is_some() {
            return Ok(Drawing::default());
        }
        let floor = &self.floor;
        let scratch = &mut Scratch::new();
        let fates = self.walkers.iter().zip(found.each.iter().flatten());
        let route = match fates.filter(|(_, tick)| tick.is_some()).max_by_key(|fate| fate.1) {
            Some((last, _)) => self.with([last].into_iter()).escape_with(floor, scratch)?,
            None => found.escape.clone(),
        };
        let trapped = memory::collect(self.trapped(found).map(|walker| walker.0))?;
        let losers = match found.escape {
            Some(_) => (!trapped.is_empty()).then(|| self.with(self.trapped(found))),
            None => Some(self.with(self.walkers.iter())),
        };
        let reach = losers.map(|race| {
            output.for_picture(floor.shape(), || race.walker_ticks_with(floor, scratch))
        });
        Ok(Drawing {
            arrivals: memory::collect(route.iter().flat_map(Escape::arrivals))?,
            route: route.map(Escape::into_cells).unwrap_or_default(),
            trapped,
            reach: reach.transpose()?.flatten(),
            hazard: output
                .for_picture(floor.shape(), || self.race.hazard_ticks_with(floor, scratch))?,
        })
    }

    pub(super) fn scene<'a>(&'a self, found: &'a Found, drawing: &'a Drawing) -> Scene<'a> {
        let map = &self.map;
        let scene = self.clock.label(Scene::new(&map.grid)).goals(&map.goals).hazards(&map.hazards);
        if let Some(safety) = &found.safety {
            return scene.safety(safety);
        }
        let scene = scene.sources(&map.sources).trapped(&drawing.trapped);
        let scene = scene.path(&drawing.route).path_ticks(&drawing.arrivals);
        let scene =
            drawing.hazard.iter().fold(scene, |scene, ticks| scene.race(ticks.as_slice(), 0));
        drawing.reach.iter().fold(scene, |scene, ticks| scene.reach(ticks.as_slice()))
    }

    fn with<'a>(&self, walkers: impl Iterator<Item = &'a (Cell, u32)>) -> Race {
        walkers.fold(self.race.clone(), |race, &(cell, tick)| race.walker(cell, tick))
    }

    pub(super) fn table<'a>(&'a self, each: &'a [Option<u32>]) -> Array<'a> {
        let time = |index: usize| each[index].map(|tick| self.clock.time(tick).number());
        table(self.floor.shape(), &self.walkers, self.clock.element(), time)
    }

    pub(super) fn crowd_in_words(&self, each: &[Option<u32>], is_listed: bool) -> String {
        let time = |&tick: &u32| self.clock.time(tick);
        let last = each.iter().flatten().max().map(time);
        let times = each.iter().map(|tick| tick.as_ref().map(time));
        crowd_in_words(self.floor.shape(), &self.walkers, times, last, is_listed)
    }

    pub(super) fn safety_in_words(&self, safety: &[Option<u32>]) -> String {
        let safe = safety.iter().filter(|&&tick| tick == Some(u32::MAX)).count();
        safety_in_words(self.floor.open_count(), safety.iter().flatten().count(), safe)
    }
}

/// A row for each walker: its cell, and its time.
pub(super) fn table<'a>(
    shape: Shape,
    walkers: &'a [(Cell, u32)],
    element: Element,
    time: impl Fn(usize) -> Option<f64> + 'a,
) -> Array<'a> {
    let width = 3 + usize::from(shape.is_3d());
    Array::new(&[walkers.len(), width], element, move |index| {
        let (cell, _) = walkers[index / width];
        let coordinate = json::coordinates(shape, cell).nth(index % width);
        coordinate.map(|at| at as f64).or_else(|| time(index / width))
    })
}

pub(super) fn crowd_in_words<T: Display>(
    shape: Shape,
    walkers: &[(Cell, u32)],
    times: impl Iterator<Item = Option<T>> + Clone,
    last: Option<T>,
    is_listed: bool,
) -> String {
    let out = times.clone().flatten().count();
    let last = last.map(|time| format!(", the last in {time}")).unwrap_or_default();
    let all = count(walkers.len(), "walker");
    let mut words = format!("{out} of {all} out{last}; {} trapped.", walkers.len() - out);
    if is_listed && walkers.len() <= LISTED {
        for (&(cell, _), time) in walkers.iter().zip(times) {
            let time = time.map_or("trapped".into(), |time| time.to_string());
            words += &format!("\n  {}: {time}", name(shape, cell));
        }
    } else if is_listed {
        words += "\n  --json or -o FILE.csv lists them.";
    }
    words
}

pub(super) fn safety_in_words(open: usize, with_a_way: usize, safe: usize) -> String {
    let doomed = open - with_a_way;
    format!("{}: {doomed} with no way out, {safe} always safe.", count(open, "open cell"))
}
