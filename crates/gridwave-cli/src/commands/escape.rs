use anyhow::Result;
use gridwave_bfs::Race;
use gridwave_io::Scene;
use serde::Serialize;

use super::Outcome;
use crate::json;
use crate::map::{Goals, MapOptions, Sources, locate};
use crate::output::{Output, Report, count};
use crate::place::Place;

/// The quickest way out ahead of a spreading hazard
///
/// The walker heads for a goal or, if there is none, off the edge of the map, which costs a tick.
/// It may enter a cell only if the hazard gets there later.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridwave escape floor.txt --from 3,4 --fire 1,1")]
pub(crate) struct Escape {
    #[command(flatten)]
    sources: Sources,
    #[command(flatten)]
    goals: Goals,
    /// Where a hazard starts. Repeats [default: each * or F]
    #[arg(long, value_name = "CELL")]
    fire: Vec<Place>,
    #[command(flatten)]
    map: MapOptions,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Json<P> {
    ticks: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<Option<P>>,
}

impl Escape {
    pub(super) fn run(self) -> Result<Outcome> {
        let mut map = self.map.load()?;
        let _ = self.sources.search(&mut map)?;
        self.goals.apply(&mut map)?;
        if !self.fire.is_empty() {
            map.hazards = locate(&map, "--fire", self.fire.iter().copied())?;
        }
        let mut race = Race::new(&map.sources).hazards(&map.hazards);
        if !map.goals.is_empty() {
            race = race.exits(&map.goals);
        }
        let escape = race.escape(&map.grid)?;
        let ticks = escape.as_ref().map(|escape| escape.ticks());
        let cells = escape.as_ref().map(|escape| escape.cells());
        let scene = Scene::new(&map.grid).route(cells.unwrap_or_default());
        self.output.print(Report {
            json: Json {
                ticks,
                path: self.output.detail(cells.map(|cells| json::cells(map.grid.shape(), cells))),
            },
            words: ticks.map_or("No way out.".into(), |ticks| {
                format!("Out in {}.", count(ticks as usize, "tick"))
            }),
            scene: scene.sources(&map.sources).goals(&map.goals).hazards(&map.hazards),
        })?;
        Ok(escape.is_some().into())
    }
}
