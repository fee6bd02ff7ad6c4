use anyhow::Result;
use gridwave_io::Scene;
use serde::Serialize;

use super::Outcome;
use crate::json;
use crate::map::{MapOptions, Sources};
use crate::output::{Output, Report, count};

/// The distance from the nearest source to every cell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridwave dist maze.txt --from 0,0 --from 4,7=2")]
pub(crate) struct Dist {
    #[command(flatten)]
    sources: Sources,
    #[command(flatten)]
    map: MapOptions,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Json<D> {
    rows: usize,
    cols: usize,
    reached: usize,
    max: Option<u32>,
    sum: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    distances: Option<D>,
}

impl Dist {
    pub(super) fn run(self) -> Result<Outcome> {
        let mut map = self.map.load()?;
        let found = self.sources.search(&mut map)?.distances(&map.grid)?;
        let (shape, values) = (found.shape(), found.as_slice());
        let (reached, max) = (found.reached_count(), found.max());
        let farthest = max.map(|max| format!("; the farthest is at {max}")).unwrap_or_default();
        self.output.print(Report {
            json: Json {
                rows: shape.rows(),
                cols: shape.cols(),
                reached,
                max,
                sum: found.sum(),
                distances: self.output.detail(json::map(shape, |i| json::reached(values[i]))),
            },
            words: format!(
                "Reached {reached} of {}{farthest}.",
                count(map.grid.open_count(), "open cell")
            ),
            scene: Scene::new(&map.grid).distances(values),
        })?;
        Ok(Outcome::Yes)
    }
}
