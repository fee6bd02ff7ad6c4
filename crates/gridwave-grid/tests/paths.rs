//! Sight, smoothing and the cost of a path.

use gridwave_grid::{Cell, Error, Grid, Moves, Shape, Wrap};

/// A number below `bound` that depends on `seed` alone.
fn draw(seed: usize, bound: usize) -> usize {
    let mixed = (seed as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    ((mixed ^ mixed >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 33) as usize % bound
}

fn scattered(shape: Shape, seed: usize) -> Grid {
    Grid::from_fn(shape, |cell| draw(seed * 1000 + shape.index(cell), 9) != 0).unwrap()
}

/// The part of the segment, from 0 to 1, that lies in a closed box.
fn part_in(a: Cell, b: Cell, centre: [f64; 3], reach: [f64; 3]) -> Option<f64> {
    let (mut enter, mut leave) = (0.0_f64, 1.0_f64);
    for axis in 0..3 {
        let start = place(a)[axis] - centre[axis];
        let span = place(b)[axis] - place(a)[axis];
        if span != 0.0 {
            let ends = [(-reach[axis] - start) / span, (reach[axis] - start) / span];
            enter = enter.max(ends[0].min(ends[1]));
            leave = leave.min(ends[0].max(ends[1]));
        } else if start.abs() > reach[axis] {
            return None;
        }
    }
    (enter <= leave).then_some(leave - enter)
}

fn place(cell: Cell) -> [f64; 3] {
    [cell.layer, cell.row, cell.col].map(|at| at as f64)
}

fn line_cost(grid: &Grid, line: &[Cell]) -> f64 {
    let leg = |pair: &[Cell]| {
        let paid = grid.shape().cells().filter_map(|cell| {
            Some(part_in(pair[0], pair[1], place(cell), [0.5; 3])? * f64::from(grid.cost(cell)?))
        });
        paid.sum::<f64>() * grid.path_length(pair)
    };
    line.windows(2).map(leg).sum()
}

#[test]
fn sight_is_blocked_by_whatever_the_segment_touches() {
    for (seed, shape) in [Shape::new(7, 8), Shape::new(6, 6), Shape::new_3d(3, 4, 4)]
        .into_iter()
        .cycle()
        .take(6)
        .enumerate()
    {
        let open = Grid::open(shape).unwrap();
        let sides = shape.cells().flat_map(|a| open.neighbours(a).map(move |b| (a, b)));
        let thin: Vec<_> = sides.step_by(31).take(seed / 3 * 6).collect();
        let grid = scattered(shape, seed).with_thin_walls(thin.clone()).unwrap();
        let walls = shape.cells().filter(|&cell| !grid.is_open(cell));
        let mut boxes: Vec<_> = walls.map(|cell| (place(cell), [0.5; 3])).collect();
        boxes.extend(thin.iter().map(|&(a, b)| {
            let centre = [0, 1, 2].map(|axis| place(a)[axis].midpoint(place(b)[axis]));
            (centre, centre.map(|at| 0.5 - at.fract()))
        }));
        for a in shape.cells() {
            for b in shape.cells() {
                let is_clear = boxes.iter().all(|&(at, reach)| part_in(a, b, at, reach).is_none());
                assert_eq!(grid.line_of_sight(a, b), Ok(is_clear), "{a} to {b} on {grid:?}");
            }
        }
    }
}

#[test]
fn waypoints_see_each_other_cost_no_more_and_are_all_needed() {
    for seed in 0..120 {
        let moves = [Moves::FOUR, Moves::EIGHT, Moves::EIGHT_NO_CUT][seed % 3].clone();
        let costs: Vec<_> =
            (0..100).map(|at| 1 + draw(seed + at / 4, 1 + seed % 4) as u32).collect();
        let grid = scattered(Shape::new(10, 10), seed).with_moves(moves).unwrap();
        let grid = grid.with_costs(costs).unwrap();
        let mut path = vec![grid.open_cells().nth(40).unwrap()];
        for turn in 0..30 {
            let near = grid.neighbours(path[path.len() - 1]).filter(|near| !path.contains(near));
            path.extend(near.min_by_key(|near| draw(seed + turn + near.row * 99 + near.col, 99)));
        }

        let line = grid.smooth(&path).unwrap();
        let mut rest = path.iter();
        assert!(line.iter().all(|stop| rest.any(|cell| cell == stop)));
        assert_eq!((line.first(), line.last()), (path.first(), path.last()));
        assert!(line_cost(&grid, &line) <= line_cost(&grid, &path) + 1e-6);
        let sees = |a, b| grid.line_of_sight(a, b).unwrap();
        for pair in line.windows(2) {
            assert!(sees(pair[0], pair[1]) || path.windows(2).any(|step| step == pair));
        }
        for three in line.windows(3) {
            let direct = [three[0], three[2]];
            let is_dearer = line_cost(&grid, &direct) > line_cost(&grid, three) + 1e-9;
            assert!(!sees(three[0], three[2]) || is_dearer, "{three:?} on {grid:?}");
        }
    }
}

#[test]
fn smoothing_keeps_leaps_and_goes_round_cliffs() -> Result<(), Error> {
    let ring = Grid::open((1, 9))?.with_wrap(Wrap::Horizontal)?;
    let round = [(0, 2), (0, 1), (0, 0), (0, 8), (0, 7)];
    assert_eq!(ring.smooth(&round)?, [(0, 2), (0, 0), (0, 8), (0, 7)]);
    assert_eq!(ring.path_length(&ring.smooth(&round)?), 4.0);

    let hall = Grid::open((1, 9))?.with_portals([((0, 1), (0, 7), 3)])?;
    let through = [(0, 0), (0, 1), (0, 7), (0, 8)];
    assert_eq!(hall.smooth(&through)?, through);
    assert_eq!((hall.path_cost(&through)?, hall.path_length(&through)), (5, 2.0));

    let cliff = Grid::open((2, 2))?.without_steps([((0, 0), (0, 1))])?;
    let detour = [(0, 0), (1, 0), (1, 1), (0, 1)];
    assert!(cliff.line_of_sight((0, 0), (0, 1))?);
    assert_eq!(cliff.smooth(&detour)?, detour);
    assert_eq!(cliff.smooth(&[(0, 1), (1, 1), (1, 0), (0, 0)])?, [(0, 1), (0, 0)]);
    Ok(())
}

#[test]
fn bad_paths_and_places_are_named() -> Result<(), Error> {
    let grid: Grid = ".#.\n...".parse()?;
    let said = [
        grid.path_cost(&[(0, 0), (1, 0), (1, 2)]).unwrap_err(),
        grid.path_cost(&[(0, 1)]).unwrap_err(),
        grid.smooth(&[(0, 0), (0, 2)]).unwrap_err(),
        grid.line_of_sight((0, 0), (0, -1_isize as usize)).unwrap_err(),
        grid.cell_xy(-1, 0).unwrap_err(),
        grid.cell_xy(0, 2).unwrap_err(),
    ];
    insta::assert_snapshot!(said.map(|error| error.to_string()).join("\n"), @r"
    step 2 of the path, from 1,0 to 1,2, is not legal
    cell 0,1 is a wall
    step 1 of the path, from 0,0 to 0,2, is not legal
    cell 0,-1 is outside the 2x3 grid
    x = -1, y = 0 is outside the grid, which is 3 wide and 2 high
    x = 0, y = 2 is outside the grid, which is 3 wide and 2 high
    ");
    let nowhere: [Cell; 0] = [];
    assert_eq!((grid.path_cost(&nowhere)?, grid.smooth(&nowhere)?), (0, Vec::new()));
    let dear = Grid::open((1, 3))?.with_costs([u32::MAX / 2 + 1; 3])?;
    assert_eq!(dear.path_cost(&[(0, 0), (0, 1), (0, 2)]), Err(Error::Overflow));
    Ok(())
}
