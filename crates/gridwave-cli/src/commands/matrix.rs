use std::ops::ControlFlow;

use anyhow::Result;
use gridwave_io::Array;
use serde::Serialize;

use super::Outcome;
use crate::distance::Distance;
use crate::map::{MapFile, Octile};
use crate::marks::{Goals, Limit, Sources};
use crate::output::{Output, Report, count};
use crate::{json, terminal};

/// The distance from each source to each goal; with no goal, between the sources
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  gridwave matrix depot.txt --from 0,0 --from 4,7 --from 9,2 -o trips.csv"
)]
pub(crate) struct Matrix {
    #[command(flatten)]
    sources: Sources,
    #[command(flatten)]
    goals: Goals,
    #[command(flatten)]
    limit: Limit,
    #[command(flatten)]
    map: MapFile,
    #[command(flatten)]
    octile: Octile,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Json<C, D> {
    from: C,
    to: C,
    #[serde(skip_serializing_if = "Option::is_none")]
    distances: Option<D>,
}

impl Matrix {
    pub(super) fn run(self) -> Result<Outcome> {
        let (mut map, rules) = (self.map.load(self.octile)?, &self.map.rules);
        let search = self.limit.apply(self.sources.search(&mut map, rules)?, &map)?;
        self.goals.mark_open(&mut map, rules)?;
        let (grid, from, to) =
            (&map.grid, &map.sources, if map.goals.is_empty() { &map.sources } else { &map.goals });
        let bar = terminal::progress("Searching", from.len());
        let matrix = search.matrix_with_progress(grid, to, |_| {
            bar.inc(1);
            ControlFlow::Continue(())
        })?;
        drop(bar);

        let distance =
            |i: usize| json::reached(matrix.as_slice()[i]).map(|value| Distance::on(grid, value));
        let mut words = format!("{} by {}.", count(from.len(), "source"), count(to.len(), "goal"));
        if self.output.detail(()).is_some() && from.len().max(to.len()) <= 16 {
            let heading: String =
                to.iter().map(|goal| format!(" {:>9}", goal.to_string())).collect();
            let cell = |i| {
                format!(
                    " {:>9}",
                    distance(i).map_or("none".into(), |distance| distance.to_string())
                )
            };
            let line = |row: usize| {
                format!(
                    "\n{:>9}{}",
                    from[row].to_string(),
                    String::from_iter((row * to.len()..).take(to.len()).map(cell))
                )
            };
            words = format!("{:9}{heading}{}", "", String::from_iter((0..from.len()).map(line)));
        }
        self.output.print(Report {
            json: Json {
                from: json::cells(grid.shape(), from),
                to: json::cells(grid.shape(), to),
                distances: self.output.detail(json::map((from.len(), to.len()).into(), distance)),
            },
            array: Array::new(
                &[from.len(), to.len()],
                Distance::element(grid.moves().unit()),
                |i| distance(i).map(Distance::in_cells),
            ),
            words,
            scene: None,
        })?;
        Ok(Outcome::Yes)
    }
}
