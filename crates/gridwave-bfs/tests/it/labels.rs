//! Regions of equal value, and the measures of regions.

use gridwave_bfs::{
    Backend, Bounds, Cell, Grid, Kernel, Moves, Regions, Scratch, Shape, Wrap, label, regions,
    regions_by_value,
};
use gridwave_grid::generate;
use proptest::prelude::*;
use proptest::sample::select;

use crate::cases::{reference, seeded, small_grid};
use crate::oracle;

/// Up to `count` values, in patches about `side` cells wide.
fn patches(shape: Shape, count: u64, side: usize, seed: u64) -> Vec<u8> {
    let mix = |hash: u64, part: usize| {
        (hash ^ part as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(31)
    };
    let patch = |cell: Cell| [cell.layer / side, cell.row / side, (cell.col + cell.row) / side, 0];
    shape.cells().map(|cell| (patch(cell).into_iter().fold(seed, mix) % count) as u8).collect()
}

/// Grids that the runs can label, with rows that end on and beside the edges of words.
fn wide_grids() -> impl Strategy<Value = Grid> {
    let names =
        select(vec!["4", "8", "8", "8-no-squeeze", "8-no-cut", "hex", "6", "18", "18", "26", "26"]);
    let cols = select(vec![1, 2, 7, 8, 9, 63, 64, 65, 128, 131]);
    let wraps = select(vec![
        Wrap::None,
        Wrap::None,
        Wrap::None,
        Wrap::Horizontal,
        Wrap::Vertical,
        Wrap::All,
    ]);
    (names, 1..4_usize, 1..6_usize, cols, wraps, select(vec![0, 0, 10, 50, 80]), any::<u64>())
        .prop_map(|(name, layers, rows, cols, wrap, walls, seed)| {
            let is_3d = ["6", "18", "26"].contains(&name);
            let shape =
                if is_3d { Shape::new_3d(layers, rows, cols) } else { Shape::new(rows, cols) };
            let grid = generate::random(shape, walls, seed).unwrap();
            let grid = grid.with_moves(name.parse().unwrap()).unwrap();
            let grid = grid.clone().with_wrap(wrap).unwrap_or(grid);
            let ends =
                grid.open_cells().next().zip(grid.open_cells().last()).filter(|_| seed % 4 == 0);
            grid.with_portals(ends.into_iter().flat_map(|(a, b)| [(a, b), (b, a)])).unwrap()
        })
}

fn assert_runs_agree<T: Copy + PartialEq>(
    grid: &Grid,
    values: &[T],
    background: Option<T>,
    expected: &Regions,
) {
    let mut found = regions(&Grid::open((3, 70)).unwrap()).unwrap();
    for backend in Backend::available() {
        assert!(!found.areas().contains(&0));
        let mut scratch = Scratch::forcing(Some(Kernel::Label), backend);
        found.relabel_by_value(grid, values, background, &mut scratch).unwrap();
        assert_eq!((&found, found.areas()), (expected, expected.areas()), "{}", backend.name());
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn runs_equal_the_queue(grid in wide_grids(), count in 1..7_u64, side in select(vec![1, 1, 2, 3, 70]), seed: u64, background in prop::option::of(0..2_u8)) {
        let values = patches(grid.shape(), count, side, seed);
        let mut expected = Regions::default();
        expected.relabel_by_value(&grid, &values, background, &mut reference())?;
        assert_runs_agree(&grid, &values, background, &expected);
        // Values that differ only in their highest bits.
        let widen = |value: u8| i64::from(value) << 61;
        assert_runs_agree(&grid, &Vec::from_iter(values.iter().map(|&value| widen(value))), background.map(widen), &expected);

        let mut found = Regions::default();
        expected.relabel(&grid, &mut reference())?;
        for backend in Backend::available() {
            found.relabel(&grid, &mut Scratch::forcing(Some(Kernel::Label), backend))?;
            prop_assert_eq!(&found, &expected, "{}", backend.name());
        }
    }

    #[test]
    fn other_values_are_walls(grid in small_grid(), count in 1..4_u64, seed: u64) {
        let values = patches(grid.shape(), count, 1, seed);
        let found = regions_by_value(&grid, &values);
        prop_assert_eq!(found.is_ok(), oracle::is_two_way(&grid));
        let Ok(found) = found else { return Ok(()) };
        let value = |cell| values[grid.shape().index(cell)];
        let mut total = 0;
        for (region, first) in (1..).zip(found.first_cells()?) {
            let mut own = grid.clone();
            grid.open_cells().filter(|&cell| value(cell) != value(first)).try_for_each(|cell| own.set_open(cell, false))?;
            let reached = oracle::distances(&oracle::edges(&own), &[(first, 0)]);
            total += reached.len();
            prop_assert!(grid.shape().cells().filter(|&cell| found.label(cell) == Some(region)).eq(reached.into_keys()));
        }
        prop_assert_eq!(total, grid.open_count());
    }

    #[test]
    fn measures(grid in wide_grids(), count in 1..4_u64, side in select(vec![1, 3, 70]), seed: u64) {
        let shape = grid.shape();
        let values = patches(shape, count, side, seed);
        let found = regions_by_value(&grid, &values)?;
        let mut members = vec![Vec::new(); found.count()];
        grid.open_cells().for_each(|cell| members[found.label(cell).unwrap() as usize - 1].push(cell));
        let mut tiling = Grid::open(shape)?;
        if grid.moves() == &Moves::HEX {
            tiling = tiling.with_moves(Moves::HEX)?;
        }
        let tiling = tiling.with_wrap(grid.wrap())?;
        let axes: [fn(&Cell) -> usize; 3] = [|cell| cell.layer, |cell| cell.row, |cell| cell.col];
        let corner = |[layer, row, col]: [Option<usize>; 3]| Cell::new_3d(layer.unwrap(), row.unwrap(), col.unwrap());
        let bounds = |cells: &Vec<Cell>| Bounds {
            min: corner(axes.map(|axis| cells.iter().map(axis).min())),
            max: corner(axes.map(|axis| cells.iter().map(axis).max())),
        };
        let centroid = |cells: &Vec<Cell>| axes.map(|axis| cells.iter().map(axis).sum::<usize>() as f64 / cells.len() as f64);
        let outer_sides = |&cell: &Cell| {
            let across = oracle::landings(&tiling, cell).into_iter().map(|near| found.label(near?));
            across.filter(|&label| label != found.label(cell)).count() as u64
        };
        prop_assert!(members.is_sorted());
        prop_assert_eq!(found.areas(), Vec::from_iter(members.iter().map(Vec::len)));
        prop_assert_eq!(found.boxes(), Vec::from_iter(members.iter().map(bounds)));
        prop_assert_eq!(found.centroids()?, Vec::from_iter(members.iter().map(centroid)));
        prop_assert_eq!(found.values(&values)?, Vec::from_iter(members.iter().map(|cells| values[shape.index(cells[0])])));
        prop_assert_eq!(found.perimeters()?, Vec::from_iter(members.iter().map(|cells| cells.iter().map(outer_sides).sum::<u64>())));
    }
}

#[test]
fn bad_input_is_an_error() {
    assert!(label((2, 2), &[1, 2, 3], &Moves::FOUR, None).is_err());
    assert!(label((1, 1, 1), &[1], &Moves::FOUR, None).is_err());
    assert!(label((1, 2), &[1, 1], &Moves::FOUR, None).unwrap().values(&[1]).is_err());
    assert!(Regions::from_labels(Shape::new(1, 2), vec![2, 1], Wrap::None, false).is_err());
    assert_eq!(Regions::default().perimeters(), Ok(Vec::new()));
}
