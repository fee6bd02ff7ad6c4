//! Grids whose shapes are hard on some kernel.

use anyhow::Result;
use gridwave_benches::maps::Map;
use gridwave_bfs::{Error, Grid};
use gridwave_grid::generate;

use crate::bench::Contest;
use crate::jobs::distances::against_tuned;

type Make = fn() -> Result<Grid, Error>;

/// The spirals' distances pass 65,535. A shape in two sizes shows whether its cost is linear.
pub(super) const ALL: &[(&str, Make)] = &[
    ("spiral 500", || generate::spiral((500, 500))),
    ("spiral 512", || generate::spiral((512, 512))),
    ("spiral 2048", || generate::spiral((2048, 2048))),
    ("comb 512", || comb(512)),
    ("comb 2048", || comb(2048)),
    ("diagonals 512", || diagonals(512)),
    ("diagonals 2048", || diagonals(2048)),
    ("strip 1x1000000", || Grid::open((1, 1_000_000))),
    ("40% walls 1024", || generate::random((1024, 1024), 40, 1)),
    ("10% walls 8192", || generate::random((8192, 8192), 10, 1)),
];

fn comb(side: usize) -> Result<Grid, Error> {
    Grid::from_fn((side, side), |cell| cell.row == 0 || cell.col % 2 == 0)
}

/// Staircases, joined along the top and the left.
fn diagonals(side: usize) -> Result<Grid, Error> {
    Grid::from_fn((side, side), |cell| {
        cell.row.min(cell.col) == 0 || (cell.row + 3 * cell.col) % 4 < 2
    })
}

pub(super) fn distances(contest: &mut Contest, grid: Grid) -> Result<usize> {
    let map = Map::new("", grid)?;
    against_tuned(contest, &map.grid, &map.picks(1, 1))?;
    Ok(map.region.len())
}
