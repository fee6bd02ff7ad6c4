//! Grids that a folder of maps lacks: tiny ones and huge ones.

use anyhow::{Result, ensure};
use gridwave_benches::costs::Costs;
use gridwave_benches::maps::Map;
use gridwave_bfs::{Cell, DistanceMap, Error, Grid, Search, Shape};
use gridwave_grid::generate;

use crate::baselines::a_star::AStar;
use crate::baselines::tuned::{FORMS, Tuned};
use crate::bench::{Contest, OURS, TUNED};

/// Many boards with 20% walls, so that no processor learns their branches by heart.
pub(super) fn boards(contest: &mut Contest, side: usize) -> Result<usize> {
    let boards = (0..256).map(|seed| Map::new("", generate::random((side, side), 20, seed)?));
    let boards: Vec<Map> = boards.collect::<Result<_>>()?;
    let queries: Vec<(usize, Cell)> =
        boards.iter().map(|board| board.picks(1, 1)[0][0]).enumerate().collect();
    let (mut scratch, mut found) = (contest.scratch(), DistanceMap::new());
    let mut tuned = Tuned::new(&boards[0].grid);
    let walls: Vec<Vec<u8>> =
        boards.iter().map(|board| Tuned::new(&board.grid).into_open()).collect();
    for &(i, source) in &queries {
        Search::new(source).distances_into(&boards[i].grid, &mut scratch, &mut found)?;
        ensure!(
            FORMS
                .iter()
                .all(|&form| tuned.distances_on(form, &walls[i], source).values()
                    == found.as_slice())
        );
    }
    contest.time(OURS, &queries, |&(i, source)| {
        Search::new(source).distances_into(&boards[i].grid, &mut scratch, &mut found)
    });
    for form in FORMS {
        contest.time(TUNED, &queries, |&(i, source)| {
            std::ptr::from_ref(tuned.distances_on(form, &walls[i], source))
        });
    }
    Ok(boards.iter().map(|board| board.region.len()).sum())
}

/// A short-range search, read through its reached cells, on a large grid and on a small one.
pub(super) fn limited(contest: &mut Contest) -> Result<usize> {
    let mut cells = Vec::new();
    for (name, side) in [(OURS, 4096), ("itself on 256x256", 256)] {
        let map = Map::new("", generate::random((side, side), 20, 1)?)?;
        let (sources, mut scratch, mut found) =
            (map.picks(64, 1).concat(), contest.scratch(), DistanceMap::new());
        let mut reached = |&source: &Cell| {
            Search::new(source).max(20).distances_into(&map.grid, &mut scratch, &mut found)?;
            Ok::<_, Error>(found.reached().map(std::hint::black_box).count())
        };
        let mut tuned = Tuned::new(&map.grid);
        let near = tuned
            .distances(FORMS[0], &sources[..1])
            .values()
            .into_iter()
            .filter(|&distance| distance <= 20);
        ensure!(reached(&sources[0])? == near.count());
        cells.push(sources.iter().map(&mut reached).sum::<Result<usize, _>>()?);
        contest.time(name, &sources, reached);
    }
    Ok(cells[0])
}

/// Octile paths of up to 30 cells on a small map, and on a large one that repeats it.
pub(super) fn short_paths(contest: &mut Contest, walls: u32, costs: Costs) -> Result<usize> {
    const COPIES: usize = 16;
    let small = Map::new("", generate::random((256, 256), walls, 1)?)?;
    let small = small.octile()?.with_costs(costs)?;
    let side = small.grid.shape().rows();
    let shape = Shape::new(COPIES * side, COPIES * side);
    let within = |cell: Cell| Cell::new(cell.row % side, cell.col % side);
    let costs = shape.cells().filter_map(|cell| small.grid.cost(within(cell)));
    let large = Grid::from_fn(shape, |cell| small.grid.is_open(within(cell)))?
        .with_moves(small.grid.moves().clone())?
        .with_costs(Vec::from_iter(costs))?;

    let mut pairs = Vec::new();
    let mut cells = 0;
    let is_near = |ends: &Vec<Cell>| {
        ends[0].row.abs_diff(ends[1].row).max(ends[0].col.abs_diff(ends[1].col)) < 30
    };
    for ends in small.picks(4000, 2).into_iter().filter(is_near) {
        let path = Search::new(ends[0]).path(&small.grid, ends[1]);
        if let Some(path) = path?.filter(|path| path.cells().len() <= 30) {
            pairs.push([ends[0], ends[1]]);
            cells += path.cells().len();
        }
    }
    let spread = |(nth, ends): (usize, &[Cell; 2])| {
        let (top, left) = (nth / COPIES % COPIES * side, nth % COPIES * side);
        ends.map(|end| Cell::new(top + end.row, left + end.col))
    };
    let far_pairs = pairs.iter().enumerate().map(spread).collect();
    for (name, grid, pairs) in
        [(OURS, &large, far_pairs), ("itself on 256x256", &small.grid, pairs)]
    {
        let mut scratch = contest.scratch();
        let mut path =
            |&[from, to]: &[Cell; 2]| Search::new(from).path_with(grid, to, &mut scratch);
        let mut a_star = AStar::new(grid);
        for ends in &pairs {
            ensure!(path(ends)?.map(|path| path.distance()) == a_star.distance(ends[0], ends[1]));
        }
        contest.time(name, &pairs, path);
    }
    Ok(cells)
}
