use anyhow::Result;
use gridwave_io::{Array, Element, Scene};
use serde::Serialize;

use super::Outcome;
use crate::distance::Distance;
use crate::json;
use crate::map::{MapFile, Octile};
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
        let search = self.limit.apply(self.sources.search(&mut map, &self.map.rules)?, &map)?;
        let (grid, shape) = (&map.grid, map.grid.shape());
        let (found, nearest) = if self.nearest {
            search
                .nearest(grid)
                .map(|nearest| nearest.into_parts())
                .map(|(found, sources)| (found, Some(sources)))?
        } else {
            (search.distances(grid)?, None)
        };
        let (values, nearest) = (found.as_slice(), nearest.as_deref());
        let (reached, max) =
            (found.reached_count(), found.max().map(|max| Distance::on(grid, max)));
        let distance = |i| json::reached(values[i]).map(|value| Distance::on(grid, value));
        let farthest = max.map(|max| format!("; the farthest is at {max}")).unwrap_or_default();
        let scene = Scene::new(grid);
        // A picture needs its sources marked, but as text their start values say more.
        let marked = self.output.for_colour(|| anyhow::Ok(&map.sources[..]))?.unwrap_or_default();
        self.output.print(Report {
            json: Json {
                layers: shape.is_3d().then_some(shape.layers()),
                rows: shape.rows(),
                cols: shape.cols(),
                reached,
                max,
                sum: Distance::on(grid, found.sum()),
                distances: self.output.detail(json::map(shape, distance)),
                nearest: nearest.and_then(|sources| {
                    self.output.detail(json::map(shape, move |i| json::reached(sources[i])))
                }),
            },
            array: match nearest {
                Some(sources) => Array::of_cells(shape, Element::U32, |i| {
                    json::reached(sources[i]).map(f64::from)
                }),
                None => Array::of_cells(shape, Distance::element(grid.moves().unit()), |i| {
                    distance(i).map(Distance::in_cells)
                }),
            },
            words: format!(
                "Reached {reached} of {}{farthest}.",
                count(grid.open_count(), "open cell")
            ),
            scene: Some(nearest.map_or(scene.distances(values).sources(marked), |nearest| {
                scene.territories(nearest).spreading(values).sources(&map.sources)
            })),
        })?;
        Ok(Outcome::Yes)
    }
}
