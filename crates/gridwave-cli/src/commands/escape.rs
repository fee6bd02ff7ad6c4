use anyhow::{Context, Result};
use gridwave_bfs::Race;
use gridwave_io::{Array, Element, Scene};
use serde::Serialize;

use super::Outcome;
use crate::json;
use crate::map::{MapFile, Octile};
use crate::marks::{self, Goals, Markers, Sources};
use crate::output::{Output, Report, count};
use crate::place::Start;

/// The quickest way out ahead of a spreading hazard
///
/// The walker heads for a goal or, if there is none, off the edge of the map, which costs a tick.
/// It may enter a cell only if the hazard gets there later.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  gridwave escape floor.txt --from 3,4 --fire 1,1 --fire-every 2"
)]
pub(crate) struct Escape {
    #[command(flatten)]
    sources: Sources,
    #[command(flatten)]
    goals: Goals,
    /// Where a hazard starts; with =TICK, when. Repeats [default: each * or F]
    #[arg(long, value_name = "CELL", allow_hyphen_values = true)]
    fire: Vec<Start>,
    /// The ticks that the hazard takes for a step
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    fire_every: u32,
    /// Add each cell's last tick at which one may stand there and still get out
    #[arg(long)]
    safety: bool,
    #[command(flatten)]
    map: MapFile,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Json<P, S> {
    ticks: Option<u32>,
    path: Option<P>,
    #[serde(skip_serializing_if = "Option::is_none")]
    safety: Option<S>,
}

impl Escape {
    pub(super) fn run(self) -> Result<Outcome> {
        // The hazard needs no clearance, so it keeps the map as it is.
        let rules = &self.map.rules;
        let markers = Markers { fire: &self.fire, ..self.sources.markers_with(&self.goals) };
        let mut map = rules.load_for_a_point(&self.map.path, Octile::default(), markers)?;
        let (whole, floor) = (map.grid.clone(), rules.with_clearance(&map)?);
        map.grid = rules.with_agent(floor.clone())?;

        let walkers = self.sources.starts(&mut map, rules)?;
        self.goals.mark_open(&mut map, rules)?;
        let hazards = marks::starts(&map, &self.fire, &map.hazards).context("--fire")?;
        map.hazards = hazards.iter().map(|hazard| hazard.0).collect();

        let mut race =
            Race::default().hazard_pace(1, self.fire_every).agent(rules.agent.unwrap_or(1));
        race = walkers.into_iter().fold(race, |race, (cell, tick)| race.walker(cell, tick));
        race = hazards.into_iter().fold(race, |race, (cell, tick)| race.hazard(cell, tick));
        if whole != floor {
            race = race.hazard_grid(whole.clone());
        }
        if !map.goals.is_empty() {
            race = race.exits(&map.goals);
        }
        let escape = race.escape(&floor)?;
        let safety = self.safety.then(|| race.safety(&floor)).transpose()?;

        let (shape, ticks) = (floor.shape(), escape.as_ref().map(|escape| escape.ticks()));
        let cells = escape.as_ref().map(|escape| escape.cells());
        let last_ticks = safety.map(|safety| safety.to_vec());
        let scene = Scene::new(&whole).goals(&map.goals).hazards(&map.hazards);
        let path = scene.path(cells.unwrap_or_default()).sources(&map.sources);
        let start = escape.as_ref().map_or(0, |escape| escape.start());
        let hazard = self.output.for_colour(|| race.hazard_ticks(&floor))?;
        self.output.print(Report {
            json: Json {
                ticks,
                path: cells.map(|cells| json::cells(shape, cells)),
                safety: last_ticks
                    .as_deref()
                    .and_then(|ticks| self.output.detail(json::map(shape, move |i| ticks[i]))),
            },
            array: match &last_ticks {
                // As `u32`, never and always would be the same number.
                Some(ticks) => Array::of_cells(shape, Element::I64, |i| ticks[i].map(f64::from)),
                None => Array::of_path(shape, cells.unwrap_or_default()),
            },
            words: ticks.map_or("No way out.".into(), |ticks| {
                format!("Out in {}.", count(ticks as usize, "tick"))
            }),
            scene: Some(match &last_ticks {
                Some(last_ticks) => scene.safety(last_ticks),
                None => hazard.as_ref().map_or(path, |hazard| path.race(hazard.as_slice(), start)),
            }),
        })?;
        Ok(escape.is_some().into())
    }
}
