use anyhow::Result;
use gridwave_grid::raw::memory;
use gridwave_io::{Array, Element, Scene};
use serde::Serialize;

use super::Outcome;
use crate::json;
use crate::map::{MapFile, Octile};
use crate::marks::{Limit, Sources};
use crate::output::{Output, Report, count};

/// The cells that can be reached from the sources
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridwave fill maze.txt --from 0,0 --order")]
pub(crate) struct Fill {
    #[command(flatten)]
    sources: Sources,
    #[command(flatten)]
    limit: Limit,
    /// List the cells as a queue visits them, trying down, right, up, left
    #[arg(long)]
    order: bool,
    #[command(flatten)]
    map: MapFile,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Json<O> {
    reached: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    order: Option<O>,
}

impl Fill {
    pub(super) fn run(self) -> Result<Outcome> {
        let mut map = self.map.load(Octile::default(), self.sources.markers())?;
        let search = self.limit.apply(self.sources.search(&mut map, &self.map.rules)?, &map)?;
        let cells = search.fill(&map.grid)?;
        let order = self.output.detail(&search).filter(|_| self.order);
        let order = order.map(|search| memory::collect(search.order(&map.grid)?)).transpose()?;
        let (shape, times) =
            (cells.shape(), self.output.for_colour(|| search.distances(&map.grid))?);
        let scene = Scene::new(&map.grid).cells(&cells).sources(&map.sources);
        let mut words =
            format!("Reached {} of {}.", cells.len(), count(map.grid.open_count(), "open cell"));
        if let Some(order) = &order {
            // The text of a cell is shorter than the cell, and grows by doubling.
            memory::require_room(order.len(), 2 * size_of::<gridwave_bfs::Cell>())?;
            words += "\nOrder:";
            words.extend(order.iter().map(|cell| format!(" {cell}")));
        }
        self.output.print(Report {
            json: Json {
                reached: cells.len(),
                order: order.as_deref().map(|order| json::cells(shape, order)),
            },
            array: order.as_deref().map_or_else(
                || {
                    Array::of_cells(shape, Element::Bool, |i| {
                        Some(u8::from(cells.contains(shape.cell(i))).into())
                    })
                },
                |order| Array::of_path(shape, order),
            ),
            words,
            scene: Some(times.as_ref().map_or(scene, |times| scene.spreading(times.as_slice()))),
        })?;
        Ok(Outcome::Yes)
    }
}
