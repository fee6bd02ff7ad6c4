use anyhow::Result;
use gridwave_bfs::Bounds;
use gridwave_io::{Array, Element, Scene};
use serde::Serialize;

use super::Outcome;
use crate::json;
use crate::map::{MapFile, Octile};
use crate::marks::Markers;
use crate::output::{Output, Report, count};

/// The connected regions, with their areas and boxes
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridwave regions islands.txt --json --summary")]
pub(crate) struct Regions {
    #[command(flatten)]
    map: MapFile,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Json<'a, B, L> {
    count: usize,
    largest: usize,
    areas: &'a [usize],
    boxes: B,
    #[serde(skip_serializing_if = "Option::is_none")]
    labels: Option<L>,
}

impl Regions {
    pub(super) fn run(self) -> Result<Outcome> {
        let grid = self.map.load(Octile::default(), Markers::default())?.grid;
        let regions = gridwave_bfs::regions(&grid)?;
        let (shape, labels) = (regions.shape(), regions.labels());
        let corners = |&Bounds { min, max }| {
            json::array(json::coordinates(shape, min).chain(json::coordinates(shape, max)))
        };
        self.output.print(Report {
            json: Json {
                count: regions.count(),
                largest: regions.largest(),
                areas: regions.areas(),
                boxes: json::array(regions.boxes().iter().map(corners)),
                labels: self.output.detail(json::map(shape, |i| labels[i])),
            },
            array: Array::of_cells(shape, Element::U32, |i| Some(labels[i].into())),
            words: match regions.count() {
                0 => "No open cell, so no region.".into(),
                n => format!(
                    "{}; the largest has {}.",
                    count(n, "region"),
                    count(regions.largest(), "cell")
                ),
            },
            scene: Some(Scene::new(&grid).labels(labels)),
        })?;
        Ok(Outcome::Yes)
    }
}
