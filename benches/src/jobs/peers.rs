//! Other libraries, each used as its docs show.

use anyhow::{Result, ensure};
use bracket_pathfinding::prelude::{BaseMap, DijkstraMap, SmallVec};
use gridwave_bfs::{Cell, DistanceMap, Regions, Scratch, Search, UNREACHED};
use image::{GrayImage, Luma};
use imageproc::region_labelling::{Connectivity, connected_components};
use pathfinding::prelude::bfs_reach;

use crate::bench::{Contest, OURS};
use crate::maps::Map;

struct Tiles {
    cols: usize,
    open: Vec<bool>,
}

impl Tiles {
    fn exits(&self, index: usize) -> impl Iterator<Item = usize> {
        let (cols, col) = (self.cols, index % self.cols);
        let near = [
            (true, index + cols),
            (col + 1 < cols, index + 1),
            (true, index.wrapping_sub(cols)),
            (col > 0, index.wrapping_sub(1)),
        ];
        near.into_iter()
            .filter(|&(is_inside, next)| is_inside && self.open.get(next) == Some(&true))
            .map(|(_, next)| next)
    }
}

impl BaseMap for Tiles {
    fn get_available_exits(&self, index: usize) -> SmallVec<[(usize, f32); 10]> {
        let mut exits = SmallVec::new();
        self.exits(index).for_each(|next| exits.push((next, 1.0)));
        exits
    }
}

pub(super) fn distances(contest: &mut Contest<'_>, map: &Map) -> Result<usize> {
    let (grid, shape, sources) = (&map.grid, map.grid.shape(), map.picks(2, 1).concat());
    let tiles =
        Tiles { cols: shape.cols(), open: shape.cells().map(|cell| grid.is_open(cell)).collect() };
    let mut depths = DijkstraMap::new_empty(shape.cols(), shape.rows(), f32::MAX);
    let bracket = |depths: &mut DijkstraMap, source: Cell| {
        DijkstraMap::clear(depths);
        DijkstraMap::build(depths, &[shape.index(source)], &tiles);
        depths.map[shape.index(source)] = 0.0;
    };
    // `bfs_reach` gives the order of the cells, and the successors note their distances.
    let mut values = vec![UNREACHED; shape.cell_count()];
    let reach = |values: &mut [u32], source: Cell| {
        values.fill(UNREACHED);
        values[shape.index(source)] = 0;
        let successors = |&index: &usize| {
            tiles.exits(index).for_each(|next| values[next] = values[next].min(values[index] + 1));
            tiles.exits(index)
        };
        bfs_reach(shape.index(source), successors).count()
    };
    let (mut scratch, mut found) = (Scratch::new(), DistanceMap::new());
    for &source in &sources {
        Search::new(source).distances_into(grid, &mut scratch, &mut found)?;
        bracket(&mut depths, source);
        reach(&mut values, source);
        ensure!(
            values == found.as_slice()
                && depths.map.iter().map(|&depth| depth as u32).eq(values.iter().copied())
        );
    }
    contest.time(OURS, &sources, |&source| {
        Search::new(source).distances_into(grid, &mut scratch, &mut found)
    });
    contest.time("bracket-pathfinding", &sources, |&source| bracket(&mut depths, source));
    contest.time("pathfinding", &sources, |&source| reach(&mut values, source));
    Ok(sources.len() * map.region.len())
}

/// Ours gives areas and boxes too. Both allocate their result.
pub(super) fn regions(contest: &mut Contest<'_>, map: &Map) -> Result<usize> {
    let (grid, shape) = (&map.grid, map.grid.shape());
    let pixel = |x: u32, y: u32| Luma([u8::from(grid.is_open((y as usize, x as usize)))]);
    let image = GrayImage::from_fn(shape.cols() as u32, shape.rows() as u32, pixel);
    let theirs = |image: &&GrayImage| connected_components(*image, Connectivity::Four, Luma([0]));
    let found: Regions = gridwave_bfs::regions(grid)?;
    ensure!(theirs(&&image).as_raw() == found.labels());
    contest.time(OURS, &[grid], |grid| gridwave_bfs::regions(grid));
    contest.time("imageproc", &[&image], theirs);
    Ok(shape.cell_count())
}
