use anyhow::Result;
use gridwave_io::{Array, Element};
use serde::Serialize;

use super::Outcome;
use crate::distance::Overview;
use crate::json;
use crate::map::{self, Octile};
use crate::output::{Output, Report, count};
use crate::search::Search;

/// The distance from the nearest source to every cell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridwave dist maze.txt --from 0,0 --from 4,7=2 --max 20")]
pub(crate) struct Dist {
    #[command(flatten)]
    search: Search,
    /// Add each cell's nearest source, counted from 0; a tie goes to the one listed first
    #[arg(long)]
    nearest: bool,
    /// Measure the way from every cell to the sources
    #[arg(long)]
    reverse: bool,
    #[command(flatten)]
    octile: Octile,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Json<D, N> {
    #[serde(flatten)]
    overview: Overview,
    #[serde(skip_serializing_if = "Option::is_none")]
    distances: Option<D>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nearest: Option<N>,
}

impl Dist {
    pub(super) fn run(self) -> Result<Outcome> {
        let (map, mut query) = self.search.load(self.octile, &[])?;
        query.is_reversed = self.reverse;
        let ground = self.search.ground(&map);
        let (found, nearest) = match self.nearest {
            true => ground.nearest(&query).map(|(found, sources)| (found, Some(sources)))?,
            false => (ground.distances(&query)?, None),
        };
        let nearest = nearest.as_deref();

        let shape = map.grid.shape();
        let overview = found.overview(shape);
        let times =
            nearest.map(|_| self.output.for_colour(|| found.times())).transpose()?.flatten();
        // A picture needs its sources marked, but as text their start values say more.
        let marked = self.output.for_colour(|| anyhow::Ok(&map.sources[..]))?.unwrap_or_default();
        let scene = match nearest {
            Some(nearest) => map::scene(&map).territories(nearest).sources(&map.sources),
            None => found.lay_on(map::scene(&map)).sources(marked),
        };
        let scene = scene.blocked(&query.blocked);
        self.output.print(Report {
            json: Json {
                overview,
                distances: self.output.detail(json::map(shape, |i| found.get(i))),
                nearest: nearest.and_then(|sources| {
                    self.output.detail(json::map(shape, move |i| json::reached(sources[i])))
                }),
            },
            array: match nearest {
                Some(sources) => Array::of_cells(shape, Element::U32, |i| {
                    json::reached(sources[i]).map(f64::from)
                }),
                None => Array::of_cells(shape, found.element(), |i| found.number(i)),
            },
            words: format!(
                "Reached {} of {}{}.",
                overview.reached,
                count(map.grid.open_count(), "open cell"),
                overview.farthest()
            ),
            map: Some(&map),
            scene: Some(times.iter().fold(scene, |scene, times| times.lay_on(scene))),
        })?;
        Ok(Outcome::Yes)
    }
}
