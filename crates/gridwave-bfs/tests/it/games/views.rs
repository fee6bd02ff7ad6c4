//! Fields of view, against rays that are tried one by one.

use gridwave_bfs::{Cell, Grid, Moves, View, Wrap};
use gridwave_grid::generate;
use insta::assert_snapshot;
use proptest::prelude::*;
use proptest::sample::select;

use crate::cases::{maps, open_cells, picks, seeded};
use crate::costs::noise;

type Point = [f64; 2];

fn centre(cell: Cell) -> Point {
    [cell.row as f64, cell.col as f64]
}

fn cross([a, b]: [Point; 2], [c, d]: [Point; 2]) -> bool {
    let turn = |p: Point, q: Point, r: Point| {
        (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0])
    };
    turn(a, b, c) * turn(a, b, d) < 0.0 && turn(c, d, a) * turn(c, d, b) < 0.0
}

/// Whether some ray that runs mainly along `axis` gets to the cell.
fn is_lit(grid: &Grid, from: Cell, to: Cell, axis: usize) -> bool {
    let (a, b, other) = (centre(from), centre(to), 1 - axis);
    let aside = |mut point: Point, by: f64| {
        point[other] += by;
        point
    };
    let mut segments = Vec::from_iter(grid.thin_walls().map(|(p, q)| {
        let (p, q) = (centre(p), centre(q));
        [0.5, -0.5].map(|by| [0, 1].map(|i| (p[i] + q[i]) / 2.0 + by * (p[1 - i] - q[1 - i])))
    }));
    let corners = segments.concat();
    for wall in grid.shape().cells().filter(|&cell| !grid.is_open(cell)).map(centre) {
        if wall[axis] != b[axis] {
            segments.push([aside(wall, -0.5), aside(wall, 0.5)]);
        }
        if wall[axis] != b[axis] || grid.is_open(to) {
            let touches = |corner: &&Point| (0..2).all(|i| (corner[i] - wall[i]).abs() == 0.5);
            segments.extend(corners.iter().filter(touches).map(|&corner| [wall, corner]));
        }
    }
    let shifts = match grid.is_open(to) {
        true => vec![-1e-6, 1e-6],
        false => Vec::from_iter((0..101).map(|i| (f64::from(i) + 0.4321) / 101.0 - 0.5)),
    };
    shifts.into_iter().map(|by| aside(b, by)).any(|end| {
        (end[other] - a[other]).abs() < (end[axis] - a[axis]).abs()
            && !segments.iter().any(|&segment| cross([a, end], segment))
    })
}

fn rooms() -> impl Strategy<Value = Grid> {
    let moves = select(vec![Moves::FOUR, Moves::EIGHT, Moves::custom([(-1, 0), (0, 1)])]);
    ((1..10_usize, 1..10_usize), 0..40_u32, select(vec![0, 5, 20]), moves, any::<u64>()).prop_map(
        |(shape, percent, thin, moves, seed)| {
            let grid = generate::random(shape, percent, seed).unwrap().with_moves(moves).unwrap();
            let sides = grid
                .shape()
                .cells()
                .flat_map(|a| [(a, Cell::new(a.row + 1, a.col)), (a, Cell::new(a.row, a.col + 1))]);
            let inside = sides.filter(|&(_, b)| grid.shape().contains(b)).enumerate();
            let walls = Vec::from_iter(inside.filter(|&(i, _)| noise(i, seed) % 100 < thin));
            grid.with_thin_walls(walls.into_iter().map(|(_, pair)| pair)).unwrap()
        },
    )
}

fn radii() -> impl Strategy<Value = Option<f64>> {
    select(vec![None, None, None, Some(0.0), Some(2_f64.sqrt()), Some(5.0), Some(6.5), Some(70.0)])
}

fn is_near(a: Cell, b: Cell, radius: Option<f64>) -> bool {
    let (a, b) = (centre(a), centre(b));
    radius.is_none_or(|radius| (a[0] - b[0]).hypot(a[1] - b[1]) <= radius + 1e-12)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_view_holds_the_cells_that_a_ray_reaches(grid in rooms(), picks in picks(2), radius in radii()) {
        for from in open_cells(&grid, &picks) {
            let is_seen = |&to: &Cell| {
                to == from || is_near(from, to, radius) && (0..2).any(|axis| is_lit(&grid, from, to, axis))
            };
            let expected = Vec::from_iter(grid.shape().cells().filter(is_seen));
            let found = Vec::from_iter(grid.field_of_view(from, radius)?.iter());
            prop_assert_eq!(found, expected, "from {}", from);
        }
    }

    #[test]
    fn seeing_is_mutual_and_passes_no_barrier(grid in rooms(), radius in radii()) {
        let views = Vec::from_iter(grid.open_cells().map(|a| (a, grid.field_of_view(a, radius).unwrap())));
        let loose = grid.clone().with_moves(Moves::EIGHT)?;
        for (a, from_a) in &views {
            let reached = gridwave_bfs::fill(&loose, a)?;
            for (b, from_b) in &views {
                prop_assert_eq!(from_a.contains(b), from_b.contains(a), "{} and {}", a, b);
                prop_assert!(reached.contains(b) || !from_a.contains(b), "{} and {}", a, b);
            }
        }
    }

    #[test]
    fn words_and_cells_agree_in_a_view_that_is_used_again(grid in maps(), picks in picks(3), radius in radii()) {
        // A thin wall on a joined edge hides nothing, but has the grid scanned cell by cell.
        let cols = grid.shape().cols();
        prop_assume!(cols > 2);
        let by_cells = grid.clone().with_wrap(Wrap::Horizontal)?.with_thin_walls([((0, 0), (0, cols - 1))])?;
        let mut view = Grid::open((3, 3))?.field_of_view((1, 1), None)?;
        for from in open_cells(&grid, &picks) {
            grid.field_of_view_into(from, radius, &mut view)?;
            let expected = by_cells.field_of_view(from, radius)?;
            prop_assert_eq!(view.as_set(), expected.as_set());
            prop_assert!(view.iter().eq(view.as_set()) && view.len() == view.as_set().len());
            let mut flags = vec![0; grid.shape().cell_count()];
            view.mark(&mut flags);
            prop_assert!(grid.shape().cells().map(|cell| u8::from(view.contains(cell))).eq(flags));
        }
    }
}

#[test]
fn nobody_sees_round_a_shut_door() {
    let wall: Grid = ".......\n.......\n###.###\n.......\n.......".parse().unwrap();
    let shut = wall.with_thin_walls([((1, 3), (2, 3))]).unwrap();
    for from in shut.open_cells().filter(|cell| cell.row >= 2) {
        assert!(shut.field_of_view(from, None).unwrap().iter().all(|cell| cell.row >= 2), "{from}");
    }
}

#[test]
fn only_the_walls_of_the_map_hide_anything() {
    let map: Grid = ".....\n.....\n..#..\n.....".parse().unwrap();
    let from = |grid: &Grid, cell| grid.field_of_view(cell, None).unwrap();
    assert_eq!(from(&map.clone().with_clearance(1.0).unwrap(), (0, 2)), from(&map, (0, 2)));
    assert_eq!(from(&map, (2, 2)).len(), 20);
    let each = [(0, 1), (0, 2), (1, 1), (1, 2)].map(|cell| from(&map, cell));
    let wide = from(&map.with_agent(2).unwrap(), (0, 1));
    assert_eq!(*wide.as_set(), each.iter().flat_map(View::iter).collect());
}

#[test]
fn refusals() {
    let flat = Grid::open((2, 2)).unwrap();
    let said = |grid: &Grid, cell, radius| grid.field_of_view(cell, radius).unwrap_err();
    assert_snapshot!(said(&flat, (2, 0), None), @"cell 2,0 is outside the 2x2 grid");
    assert_snapshot!(said(&flat, (0, 0), Some(f64::NAN)), @"a radius is a number from 0");
    assert_snapshot!(said(&Grid::open((2, 2, 2)).unwrap(), (0, 0), None), @"a field of view needs a 2-D grid");
    assert_snapshot!(said(&flat.with_moves(Moves::HEX).unwrap(), (0, 0), None), @"sight and smoothing need square cells, not hexagons");
}
