//! Other libraries, each used as its docs show.

use anyhow::{Context, Result, ensure};
use bracket_pathfinding::prelude::{BaseMap, DijkstraMap, SmallVec};
use gridwave_benches::maps::Map;
use gridwave_bfs::{Cell, DistanceMap, Regions, Search, UNREACHED};
use image::{GrayImage, Luma};
use imageproc::region_labelling::{Connectivity, connected_components};
use pathfinding::prelude::{astar, bfs_reach};

use crate::bench::{Contest, OURS};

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

pub(super) fn distances(contest: &mut Contest, map: &Map) -> Result<usize> {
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
    let (mut scratch, mut found) = (contest.scratch(), DistanceMap::new());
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

/// One octile path, with every cell of it.
pub(super) fn path(contest: &mut Contest, map: &Map) -> Result<usize> {
    let map = map.octile()?;
    let grid = &map.grid;
    let shape = grid.shape();
    let pairs = map.picks(8, 2);
    let open: Vec<bool> = shape.cells().map(|cell| grid.is_open(cell)).collect();
    let is_open = |row: i32, col: i32| {
        (0..shape.rows() as i32).contains(&row)
            && (0..shape.cols() as i32).contains(&col)
            && open[row as usize * shape.cols() + col as usize]
    };
    let successors = |&(row, col): &(i32, i32)| {
        grid.moves().as_slice().iter().filter_map(move |step| {
            let next @ (next_row, next_col) = (row + step.rows(), col + step.cols());
            (is_open(next_row, next_col) && is_open(row, next_col) && is_open(next_row, col))
                .then_some((next, step.cost()))
        })
    };
    let theirs = |ends: &Vec<Cell>| {
        let [source, goal] = [ends[0], ends[1]].map(|cell| (cell.row as i32, cell.col as i32));
        let estimate = |&(row, col): &(i32, i32)| {
            let rows = row.abs_diff(goal.0);
            let cols = col.abs_diff(goal.1);
            rows.abs_diff(cols) * 985 + rows.min(cols) * 1393
        };
        astar(&source, successors, estimate, |&cell| cell == goal)
    };
    let mut scratch = contest.scratch();
    let mut ours = |ends: &Vec<Cell>| Search::new(ends[0]).path_with(grid, ends[1], &mut scratch);
    let mut cells = 0;
    for ends in &pairs {
        let path = ours(ends)?.context("no path")?;
        ensure!(theirs(ends).map(|(_, distance)| distance) == Some(path.distance()));
        cells += path.cells().len();
    }
    contest.time(OURS, &pairs, ours);
    contest.time("pathfinding", &pairs, theirs);
    Ok(cells)
}

/// Ours gives areas and boxes too. Both allocate their result.
pub(super) fn regions(contest: &mut Contest, map: &Map) -> Result<usize> {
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
