use anyhow::Result;
use gridwave_io::{Array, Element};
use serde::Serialize;

use super::Outcome;
use crate::distance::{Distance, Totals};
use crate::ground::{Ground, Query};
use crate::json;
use crate::map::{self, MapFile, Octile};
use crate::marks::{Limit, Sources};
use crate::output::{Output, Report, count};

/// The distance from the nearest source to every cell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridwave dist maze.txt --from 0,0 --from 4,7=2 --max 20")]
pub(crate) struct Dist {
    #[command(flatten)]
    sources: Sources,
    #[command(flatten)]
    limit: Limit,
    /// Add each cell's nearest source, counted from 0; a tie goes to the one listed first
    #[arg(long)]
    nearest: bool,
    /// Measure the way from every cell to the sources
    #[arg(long)]
    reverse: bool,
    #[command(flatten)]
    map: MapFile,
    #[command(flatten)]
    octile: Octile,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Json<D, N> {
    #[serde(skip_serializing_if = "Option::is_none")]
    layers: Option<usize>,
    rows: usize,
    cols: usize,
    reached: usize,
    max: Option<Distance>,
    sum: Distance,
    #[serde(skip_serializing_if = "Option::is_none")]
    distances: Option<D>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nearest: Option<N>,
}

impl Dist {
    pub(super) fn run(self) -> Result<Outcome> {
        let mut map = self.map.load(self.octile, self.sources.markers())?;
        let starts = self.sources.starts(&mut map, &self.map.rules)?;
        let query = Query { is_reversed: self.reverse, ..self.limit.query(&starts)? };
        let ground = Ground { map: &map, rules: &self.map.rules };
        let (found, nearest) = match self.nearest {
            true => ground.nearest(query).map(|(found, sources)| (found, Some(sources)))?,
            false => (ground.distances(query)?, None),
        };
        let nearest = nearest.as_deref();
        let Totals { count: reached, max, sum } = found.totals();

        let shape = map.grid.shape();
        let farthest = max.map(|max| format!("; the farthest is at {max}")).unwrap_or_default();
        let times =
            nearest.map(|_| self.output.for_colour(|| found.times())).transpose()?.flatten();
        // A picture needs its sources marked, but as text their start values say more.
        let marked = self.output.for_colour(|| anyhow::Ok(&map.sources[..]))?.unwrap_or_default();
        let scene = match nearest {
            Some(nearest) => map::scene(&map).territories(nearest).sources(&map.sources),
            None => found.lay_on(map::scene(&map)).sources(marked),
        };
        self.output.print(Report {
            json: Json {
                layers: shape.is_3d().then_some(shape.layers()),
                rows: shape.rows(),
                cols: shape.cols(),
                reached,
                max,
                sum,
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
                "Reached {reached} of {}{farthest}.",
                count(map.grid.open_count(), "open cell")
            ),
            map: Some(&map),
            scene: Some(times.iter().fold(scene, |scene, times| times.lay_on(scene))),
        })?;
        Ok(Outcome::Yes)
    }
}
