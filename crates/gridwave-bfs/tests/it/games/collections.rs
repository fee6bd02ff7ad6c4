//! Results as Rust's own collections, and positions as other crates' types.

use std::collections::{BTreeSet, HashSet};

use gridwave_bfs::{Cell, CellSet, Grid, Origin, UNREACHED, distances, path};
use insta::assert_snapshot;
use proptest::prelude::*;

use crate::cases::seeded;

fn cells() -> impl Strategy<Value = BTreeSet<Cell>> {
    let col = prop_oneof![0..3_usize, 63..65_usize];
    prop::collection::btree_set((0..2_usize, 0..3_usize, col).prop_map(Cell::from), 0..8)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn sets_of_any_shapes_behave_as_the_standard_ones(a in cells(), b in cells()) {
        let grid = Grid::open((2, 3, 70))?;
        let forms = |cells| [CellSet::from_iter(cells), CellSet::from_cells(&grid, cells).unwrap()];
        prop_assert_eq!(HashSet::from(forms(&a)).len(), 1);
        for ours in forms(&a) {
            for theirs in forms(&b) {
                prop_assert!((&ours | &theirs).into_iter().eq(&a | &b));
                prop_assert!((&ours & &theirs).into_iter().eq(&a & &b));
                prop_assert!((&ours - &theirs).into_iter().eq(&a - &b));
                prop_assert!((&ours ^ &theirs).into_iter().eq(&a ^ &b));
                prop_assert_eq!(
                    [ours == theirs, ours.is_subset(&theirs), ours.is_superset(&theirs), ours.is_disjoint(&theirs)],
                    [a == b, a.is_subset(&b), a.is_superset(&b), a.is_disjoint(&b)]
                );
                let mut set = ours.clone();
                set.extend(&theirs);
                set.retain(|cell| !ours[cell]);
                prop_assert!(set.iter().eq(&b - &a));
            }
        }
    }
}

#[test]
fn maps_and_paths_are_indexed_and_iterated() {
    let grid: Grid = "..#.".parse().unwrap();
    let map = distances(&grid, (0, 0)).unwrap();
    assert_eq!([map[(0, 1)], map[Cell::new(0, 3)]], [1, UNREACHED]);
    assert!((&map).into_iter().eq(map.reached()));
    let route = path(&grid, (0, 0), (0, 1)).unwrap().unwrap();
    assert_eq!((route.len(), route[1]), (2, Cell::new(0, 1)));
    assert_eq!(CellSet::from_cells(&grid, &route).unwrap(), CellSet::from(&map));
    assert_eq!(CellSet::from_iter(route), CellSet::from(&map));
}

#[test]
fn positions_go_both_ways() {
    let grid = Grid::open((3, 4)).unwrap();
    for least in [[-2, 7], [i32::MIN, i32::MAX - 2]] {
        let down = Origin::new(grid.shape(), least).unwrap();
        assert_eq!(
            (down.cell(least), down.y_up().cell(least)),
            (Ok((0, 0).into()), Ok((2, 0).into()))
        );
        for (origin, cell) in grid.shape().cells().flat_map(|c| [(down, c), (down.y_up(), c)]) {
            assert_eq!(origin.cell(origin.position::<(i32, i32)>(cell).unwrap()), Ok(cell));
        }
    }
    let origin = Origin::new(grid.shape(), (-2, 7)).unwrap();
    assert_snapshot!(origin.cell((2, 7)).unwrap_err(), @"x = 2, y = 7 is outside the grid, where x is from -2 to 1 and y from 7 to 9");
    assert!(origin.cell((i32::MAX, i32::MIN)).is_err());
    assert!(Origin::new(grid.shape(), (0, i32::MAX - 1)).is_err());
}

#[test]
#[cfg(feature = "mint")]
fn points_of_mint_are_cells() {
    let grid = Grid::open((2, 5)).unwrap();
    let goal = mint::Point2 { x: 4_u32, y: 1 };
    let route = path(&grid, mint::Vector2 { x: 0_u32, y: 0 }, goal).unwrap().unwrap();
    assert_eq!((route[5], route[5].into()), (Cell::new(1, 4), goal));
    assert_eq!(Cell::from(mint::Point3 { x: 1_u32, y: 2, z: 3 }), (3, 2, 1));
    let origin = Origin::new(grid.shape(), mint::Point2 { x: -4, y: 0 }).unwrap();
    assert_eq!(origin.position(goal), Ok(mint::Point2 { x: 0, y: 1 }));
}

#[test]
#[cfg(feature = "ndarray")]
fn arrays_go_in_and_out() {
    let open = ndarray::array![[true, true], [false, true], [true, true]];
    let grid = Grid::from_array(&open.t(), |&open| open).unwrap();
    assert_eq!(grid.to_string(), ".#.\n...\n");
    assert_eq!(grid.to_array(), open.t().into_dyn());
    let map = distances(&grid, (0, 0)).unwrap();
    assert_eq!(CellSet::from(&map).to_array(), grid.to_array());
    assert_eq!(map.as_array()[[0, 2]], 4);
    assert_eq!(map.into_array().shape(), [2, 3]);
    assert!(Grid::from_array(&ndarray::array![1], |_| true).is_err());
}
