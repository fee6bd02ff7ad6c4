use anyhow::{Result, ensure};
use gridwave_bfs::{Bounds, regions, regions_by_value};
use gridwave_io::{Array, Element, Keys};
use serde::Serialize;

use super::Outcome;
use crate::json;
use crate::map::{self, MapFile, Octile};
use crate::marks::Markers;
use crate::output::{Output, Report, count};

/// The connected regions, with their areas, boxes, centroids and perimeters
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridwave regions islands.txt --json --summary")]
pub(crate) struct Regions {
    /// Find regions of equal character, number or colour; only what --wall names is a wall
    #[arg(long)]
    by_value: bool,
    #[command(flatten)]
    map: MapFile,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Json<'a, B, V, C, L> {
    count: usize,
    largest: usize,
    areas: &'a [usize],
    boxes: B,
    #[serde(skip_serializing_if = "Option::is_none")]
    values: Option<V>,
    centroids: C,
    perimeters: Vec<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    labels: Option<L>,
}

impl Regions {
    pub(super) fn run(mut self) -> Result<Outcome> {
        ensure!(
            !self.map.rules.terrain.has_factors(),
            "regions have no direction, so they take no --slope or --wind; fill does"
        );
        self.map.rules.is_all_open = self.by_value;
        let mut map = self.map.load(Octile::default(), Markers::default())?;
        let values = map.values.take().filter(|_| self.by_value);
        let regions = match values.as_ref().map(|values| values.keys()).transpose()? {
            Some(Keys::Bytes(keys)) => regions_by_value(&map.grid, &keys),
            Some(Keys::Words(keys)) => regions_by_value(&map.grid, &keys),
            None => regions(&map.grid),
        }?;

        let shape = regions.shape();
        let labels = regions.labels();
        let corners = |&Bounds { min, max }| {
            json::array(json::coordinates(shape, min).chain(json::coordinates(shape, max)))
        };
        let boxes = self.output.for_json(|| anyhow::Ok(regions.boxes()))?.unwrap_or_default();
        let centroids = self.output.for_json(|| regions.centroids())?.unwrap_or_default();
        let firsts = values.as_ref().map(|_| self.output.for_json(|| regions.first_cells()));
        let firsts = firsts.transpose()?.flatten().unwrap_or_default();
        let skipped_axes = usize::from(!shape.is_3d());
        self.output.print(Report {
            json: Json {
                count: regions.count(),
                largest: regions.largest(),
                areas: regions.areas(),
                boxes: json::array(boxes.iter().map(corners)),
                values: values.as_ref().map(|values| {
                    json::array(firsts.iter().map(|&cell| values.get(cell).map(json::value)))
                }),
                centroids: json::array(centroids.iter().map(|axes| &axes[skipped_axes..])),
                perimeters: self.output.for_json(|| regions.perimeters())?.unwrap_or_default(),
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
            map: Some(&map),
            scene: Some(map::scene(&map).labels(labels)),
        })?;
        Ok(Outcome::Yes)
    }
}
