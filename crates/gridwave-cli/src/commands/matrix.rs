use anyhow::Result;
use gridwave_bfs::Cell;
use gridwave_io::Array;
use serde::Serialize;

use super::Outcome;
use crate::distance::Distance;
use crate::map::Octile;
use crate::marks::Goals;
use crate::output::{Output, Report, count};
use crate::search::Search;
use crate::{json, terminal};

/// The distance from each source to each goal; with no goal, between the sources
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  gridwave matrix depot.txt --from 0,0 --from 4,7 --from 9,2 -o trips.csv"
)]
pub(crate) struct Matrix {
    #[command(flatten)]
    search: Search,
    #[command(flatten)]
    goals: Goals,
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
        let (mut map, query) = self.search.load(self.octile, &self.goals.to)?;
        self.goals.mark_open(&mut map, self.search.rules())?;
        let shape = map.grid.shape();
        let from = &map.sources;
        let to = if map.goals.is_empty() { from } else { &map.goals };
        let bar = terminal::progress("Searching", from.len());
        let matrix = self.search.ground(&map).matrix(&query, to, &bar)?;
        drop(bar);

        let distance = |index| matrix.get(index);
        let words = if self.output.detail(()).is_some() && from.len().max(to.len()) <= 16 {
            tabulate(from, to, distance)
        } else {
            format!("{} by {}.", count(from.len(), "source"), count(to.len(), "goal"))
        };
        self.output.print(Report {
            json: Json {
                from: json::cells(shape, from),
                to: json::cells(shape, to),
                distances: self.output.detail(json::map((from.len(), to.len()).into(), distance)),
            },
            array: Array::new(&[from.len(), to.len()], matrix.element(), |i| matrix.number(i)),
            words,
            map: None,
            scene: None,
        })?;
        Ok(Outcome::Yes)
    }
}

/// A line for each source and a column for each goal, from the distance at each row-major index.
fn tabulate(from: &[Cell], to: &[Cell], distance: impl Fn(usize) -> Option<Distance>) -> String {
    let line = |label: String, entries: Vec<String>| {
        entries.iter().fold(format!("{label:>9}"), |line, entry| format!("{line} {entry:>9}"))
    };
    let entry = |i| distance(i).map_or("none".into(), |distance| distance.to_string());
    let mut lines = vec![line(String::new(), to.iter().map(Cell::to_string).collect())];
    for (row, source) in from.iter().enumerate() {
        lines
            .push(line(source.to_string(), (row * to.len()..).take(to.len()).map(entry).collect()));
    }
    lines.join("\n")
}
