use anyhow::Result;
use gridwave_bfs::{Cell, CellSet};
use gridwave_grid::raw::memory;
use gridwave_io::{Array, Element};
use serde::Serialize;

use super::Outcome;
use crate::distance::Distances;
use crate::ground::{Ground, Query};
use crate::json;
use crate::map::{self, Octile};
use crate::output::{Output, Report, count};
use crate::search::Search;

/// The cells that can be reached from the sources
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridwave fill maze.txt --from 0,0 --order")]
pub(crate) struct Fill {
    #[command(flatten)]
    search: Search,
    /// List the cells as a queue visits them, trying down, right, up, left
    #[arg(long)]
    order: bool,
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
        let (map, query) = self.search.load(Octile::default(), &[])?;
        let ground = self.search.ground(&map);
        let (cells, order) = fill(ground, &query, self.order && self.output.detail(()).is_some())?;

        let shape = cells.shape();
        let distances = self.output.for_colour(|| ground.distances(&query))?;
        let times = distances.as_ref().map(Distances::times).transpose()?;
        let scene = map::scene(&map).cells(&cells).sources(&map.sources).blocked(&query.blocked);
        let mut words =
            format!("Reached {} of {}.", cells.len(), count(map.grid.open_count(), "open cell"));
        if let Some(order) = &order {
            // The text of a cell is shorter than the cell, and grows by doubling.
            memory::require_room(order.len(), 2 * size_of::<Cell>())?;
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
            map: Some(&map),
            scene: Some(times.as_ref().map_or(scene, |times| times.lay_on(scene))),
        })?;
        Ok(Outcome::Yes)
    }
}

/// The cells that are reached, and if asked their order.
fn fill(
    ground: Ground<'_>,
    query: &Query,
    is_ordered: bool,
) -> Result<(CellSet, Option<Vec<Cell>>)> {
    let grid = &ground.map.grid;
    if !ground.is_surface() && !ground.rules.has_costs_from_values() {
        let search = query.on_grid(grid)?;
        let mut order = Vec::new();
        if is_ordered {
            search.try_levels(grid)?.try_for_each(|level| memory::extend(&mut order, level?.1))?;
        }
        return Ok((search.fill(grid)?, is_ordered.then_some(order)));
    }
    let distances = ground.distances(query)?;
    let distance = |cell| distances.number(grid.shape().index(cell)).unwrap_or(f64::INFINITY);
    let mut order = memory::collect(grid.open_cells().filter(|&cell| distance(cell).is_finite()))?;
    if is_ordered {
        order.sort_unstable_by(|&a, &b| distance(a).total_cmp(&distance(b)).then(a.cmp(&b)));
    }
    Ok((CellSet::from_cells(grid, &order)?, is_ordered.then_some(order)))
}
