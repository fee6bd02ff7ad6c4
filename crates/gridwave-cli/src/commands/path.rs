use anyhow::{Result, ensure};
use gridwave_io::Scene;
use serde::Serialize;

use super::Outcome;
use crate::json;
use crate::map::{Goals, MapOptions, Sources};
use crate::output::{Output, Report, count};

/// A shortest path from any source to any goal
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridwave path maze.txt --from 0,0 --to 4,7")]
pub(crate) struct Path {
    #[command(flatten)]
    sources: Sources,
    #[command(flatten)]
    goals: Goals,
    #[command(flatten)]
    map: MapOptions,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Json<P> {
    distance: Option<u32>,
    length: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<Option<P>>,
}

impl Path {
    pub(super) fn run(self) -> Result<Outcome> {
        let mut map = self.map.load()?;
        let search = self.sources.search(&mut map)?;
        self.goals.apply(&mut map)?;
        ensure!(!map.goals.is_empty(), "no goal: give --to ROW,COL, or mark one with E on the map");
        let path = search.path(&map.grid, &map.goals)?;
        let cells = path.as_ref().map(|path| path.cells());
        self.output.print(Report {
            json: Json {
                distance: path.as_ref().map(|path| path.distance()),
                length: cells.map(|cells| cells.len() - 1),
                path: self.output.detail(cells.map(|cells| json::cells(map.grid.shape(), cells))),
            },
            words: path.as_ref().map_or("No route.".into(), |path| {
                let (cells, steps) = (path.cells(), path.cells().len() - 1);
                let (first, last, distance) = (cells[0], cells[steps], path.distance());
                format!("Distance {distance}: {} from {first} to {last}.", count(steps, "step"))
            }),
            scene: Scene::new(&map.grid)
                .route(cells.unwrap_or_default())
                .sources(&map.sources)
                .goals(&map.goals),
        })?;
        Ok(path.is_some().into())
    }
}
