use anyhow::{Result, ensure};
use gridwave_io::Scene;
use serde::Serialize;

use super::Outcome;
use crate::distance::Distance;
use crate::json;
use crate::map::{MapFile, Octile};
use crate::marks::{Goals, Limit, Sources};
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
}

impl Path {
    pub(super) fn run(self) -> Result<Outcome> {
        let (mut map, rules) = (self.map.load(self.octile)?, &self.map.rules);
        let search = self.limit.apply(self.sources.search(&mut map, rules)?, &map)?;
        if self.closest {
            self.goals.mark(&mut map)
        } else {
            self.goals.mark_open(&mut map, rules)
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
        self.output.print(Report {
            json: Json {
                distance,
                length: path.as_ref().map(|path| path.length(grid)),
                path: path.as_ref().map(|_| json::cells(grid.shape(), cells)),
            },
            words: distance.map_or("No route.".into(), |distance| {
                let start = if has_arrived {
                    "Distance"
                } else {
                    "No route. The closest cell is at distance"
                };
                let (steps, first, last) =
                    (count(cells.len() - 1, "step"), cells[0], cells[cells.len() - 1]);
                format!("{start} {distance}: {steps} from {first} to {last}.")
            }),
            scene: Some(Scene::new(grid).route(cells).sources(&map.sources).goals(&map.goals)),
        })?;
        Ok(has_arrived.into())
    }
}
