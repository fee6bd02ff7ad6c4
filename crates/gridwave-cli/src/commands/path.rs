use anyhow::{Result, anyhow, ensure};
use gridwave_io::{Array, Scene};
use serde::Serialize;

use super::Outcome;
use crate::distance::Distance;
use crate::json;
use crate::map::{MapFile, Octile};
use crate::marks::{Goals, Limit, Sources, WallError};
use crate::output::{Output, Report, count};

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
    /// If no goal can be reached, end as near to one as possible; the exit status is still 1
    #[arg(long)]
    closest: bool,
    /// Of the shortest paths, take one with the fewest turns
    #[arg(long)]
    straight: bool,
    #[command(flatten)]
    map: MapFile,
    #[command(flatten)]
    octile: Octile,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Json<P> {
    distance: Option<Distance>,
    length: Option<f64>,
    path: Option<P>,
    #[serde(flatten)]
    world: Option<json::InMetres>,
}

impl Path {
    pub(super) fn run(self) -> Result<Outcome> {
        let rules = &self.map.rules;
        let mut map = self.map.load(self.octile, self.sources.markers_with(&self.goals))?;
        let search = self.limit.apply(self.sources.search(&mut map, rules)?, &map)?;
        if self.closest {
            self.goals.mark(&mut map)
        } else {
            self.goals.mark_open(&mut map, rules).map_err(|error| match error.is::<WallError>() {
                true => anyhow!("{error:#}; --closest gets as near as it can"),
                false => error,
            })
        }?;
        ensure!(!map.goals.is_empty(), "no goal: give --to ROW,COL, or mark one with E on the map");
        let (grid, mut goals) = (&map.grid, gridwave_bfs::Goals::new(&map.goals));
        if self.closest {
            goals = goals.or_closest();
        }
        if self.straight {
            goals = goals.straight();
        }
        let path = search.path(grid, goals)?;
        let cells = path.as_ref().map_or(&[][..], |path| path.cells());
        let distance = path.as_ref().map(|path| Distance::on(grid, path.distance()));
        let has_arrived = cells.last().is_some_and(|end| map.goals.contains(end));
        let length = path.as_ref().map(|path| path.length(grid));
        let metres = map
            .frame
            .zip(length)
            .map(|(frame, length)| format!(", {:.2} m", length * frame.resolution()));
        let searched = path.iter().fold(search, |search, path| search.max(path.distance()));
        let wave = self.output.for_colour(|| searched.distances(grid))?;
        let scene = Scene::new(grid).path(cells).sources(&map.sources).goals(&map.goals);
        self.output.print(Report {
            json: Json {
                distance,
                length,
                world: map
                    .frame
                    .map(|frame| json::InMetres::new(frame, length.map(|length| (length, cells)))),
                path: path.as_ref().map(|_| json::cells(grid.shape(), cells)),
            },
            array: Array::of_path(grid.shape(), cells),
            words: distance.map_or("No route.".into(), |distance| {
                let start = if has_arrived {
                    "Distance"
                } else {
                    "No route. The closest cell is at distance"
                };
                let (steps, first, last) =
                    (count(cells.len() - 1, "step"), cells[0], cells[cells.len() - 1]);
                format!(
                    "{start} {distance}: {steps} from {first} to {last}{}.",
                    metres.unwrap_or_default()
                )
            }),
            scene: Some(wave.as_ref().map_or(scene, |wave| scene.distances(wave.as_slice()))),
        })?;
        Ok(has_arrived.into())
    }
}
