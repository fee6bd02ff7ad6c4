use anyhow::{Result, ensure};
use gridwave_bfs::Cell;
use gridwave_grid::raw::memory;
use gridwave_io::{Array, Element};
use serde::Serialize;

use super::Outcome;
use crate::distance::{Distance, Distances};
use crate::ground::Ground;
use crate::json;
use crate::map::{self, MapFile, Octile};
use crate::marks::{self, Goals, Sources};
use crate::output::{Output, Report};

/// For every cell, the cheapest way from a source to a goal that passes it
///
/// A picture shows how much dearer that way is than the cheapest of all.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  gridwave corridor dem.tif --slope tobler --from 9,2 --to 4,70 -o corridor.tif"
)]
pub(crate) struct Corridor {
    #[command(flatten)]
    sources: Sources,
    #[command(flatten)]
    goals: Goals,
    #[command(flatten)]
    map: MapFile,
    #[command(flatten)]
    octile: Octile,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Json<C> {
    distance: Option<Distance>,
    #[serde(skip_serializing_if = "Option::is_none")]
    corridor: Option<C>,
}

impl Corridor {
    pub(super) fn run(self) -> Result<Outcome> {
        let rules = &self.map.rules;
        let mut map = self.map.load(self.octile, self.sources.markers_with(&self.goals))?;
        let starts = self.sources.starts(&mut map, rules)?;
        ensure!(starts.iter().all(|start| start.1 == 0), "--from: a corridor takes no =N");
        self.goals.mark_open(&mut map, rules)?;
        marks::require_goal(&map)?;
        memory::require_room(map.sources.len() + map.goals.len(), 3 * size_of::<(Cell, f64)>())?;
        let surface = Ground { map: &map, rules }.surface()?;
        let ways = surface.corridor(&map.sources, &map.goals)?.into_vec();

        let least = ways.iter().copied().fold(f64::INFINITY, f64::min);
        let detours = memory::collect(ways.iter().map(|way| way - least))?;
        let distance = least.is_finite().then_some(Distance::Decimal(least));
        let (shape, ways) = (map.grid.shape(), Distances::Surface(ways));
        let words = distance.map_or("No route.".into(), |least| format!("Distance {least}."));
        let title = distance.map(|least| format!("The detour through each cell, beyond {least}."));
        let scene = map::scene(&map).real_distances(&detours);
        let report = Report {
            json: Json {
                distance,
                corridor: self.output.detail(json::map(shape, |i| ways.get(i))),
            },
            array: Array::of_cells(shape, Element::Real, |i| ways.number(i)),
            words: words.clone(),
            map: Some(&map),
            scene: Some(scene.sources(&map.sources).goals(&map.goals)),
        };
        self.output.print_titled(&title.unwrap_or(words), report)?;
        Ok(distance.is_some().into())
    }
}
