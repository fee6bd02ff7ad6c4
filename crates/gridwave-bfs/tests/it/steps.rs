//! Thin walls, one-way steps and portals.

use gridwave_bfs::{Cell, Error, Grid};
use insta::assert_snapshot;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::cases::open_cells;
use crate::oracle::landings;
use crate::picture::Picture;

/// Adds thin walls, removed steps and portals to grids, alone and in combination.
pub(crate) fn with_steps(grids: impl Strategy<Value = Grid>) -> impl Strategy<Value = Grid> {
    let percent = || select(vec![0, 0, 3, 20]);
    let portal = (any::<[Index; 2]>(), select(vec![1, 1, 1, 1, 0, 2, 40]));
    let portals = prop_oneof![Just(Vec::new()), prop::collection::vec(portal, 1..5)];
    (grids, percent(), percent(), portals, any::<bool>(), any::<u64>()).prop_map(
        |(grid, thin, removed, portals, is_two_way, seed)| {
            let both_ways = |(a, b)| [(a, b), (b, a)].into_iter().take(1 + usize::from(is_two_way));
            let walls = some_steps(&grid, thin, seed);
            let removed = some_steps(&grid, removed, !seed).into_iter().flat_map(both_ways);
            let mut links = Vec::new();
            for (ends, cost) in portals {
                if let [a, b] = open_cells(&grid, &ends)[..] {
                    links.extend(both_ways((a, b)).map(|(from, to)| (from, to, cost)));
                }
            }
            let grid = grid.with_thin_walls(walls).unwrap().without_steps(removed).unwrap();
            grid.with_portals(links).unwrap()
        },
    )
}

/// About `percent` in 100 of the pairs of cells that a move joins.
fn some_steps(grid: &Grid, percent: u64, mut seed: u64) -> Vec<(Cell, Cell)> {
    let steps = |from| landings(grid, from).into_iter().flatten().map(move |to| (from, to));
    let is_chosen = |_: &_| {
        seed = seed.wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(1);
        (seed >> 32) % 100 < percent
    };
    grid.shape().cells().filter(|_| percent > 0).flat_map(steps).filter(is_chosen).collect()
}

#[test]
fn a_picture_draws_them() -> Result<(), Error> {
    let mut picture = Picture::new(
        "S...
         ...#
         ....",
    );
    picture.grid = picture
        .grid
        .with_thin_walls([((0, 0), (0, 1)), ((1, 1), (2, 1)), ((1, 2), (1, 3))])?
        .without_steps([((1, 1), (1, 0)), ((0, 1), (0, 2)), ((1, 0), (0, 0)), ((1, 2), (2, 2))])?
        .with_portals([((2, 0), (0, 3), 0)])?;
    assert_snapshot!(picture.distances(picture.search()), @"
    +---------+
    | 0|3<3 2 |
    | v       |
    | 1>2 3 # |
    |   - ^   |
    | 2 3 4 5 |
    +---------+
    portal 2,0:0,3=0
    ");
    Ok(())
}
