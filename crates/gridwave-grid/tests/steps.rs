//! Thin walls, removed steps, heights and portals.

use gridwave_grid::raw::WORD;
use gridwave_grid::{Cell, Grid, Move, Moves, Shape, Wrap};
use insta::assert_snapshot;

/// Looks random, and is the same every time.
fn noise(a: Cell, b: Cell, salt: usize) -> u64 {
    let mix = |hash: u64, part: usize| {
        (hash ^ part as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
    };
    [salt, a.layer, a.row, a.col, b.layer, b.row, b.col].into_iter().fold(1, mix) >> 8
}

/// Grids of all moves and wrappings, with walls.
fn grids() -> Vec<Grid> {
    let flat = [(1, 1), (2, 2), (4, 1), (4, 5), (2, 64), (4, 67), (2, 130)].map(Shape::from);
    let solid = [(1, 2, 2), (2, 2, 3), (3, 3, 66)].map(Shape::from);
    let named = [
        "4",
        "8",
        "8-no-squeeze",
        "8-no-cut",
        "16",
        "knight",
        "hex",
        "6",
        "18",
        "26",
        "18-no-cut",
        "18-no-squeeze",
        "26-no-cut",
        "26-no-squeeze",
    ];
    let mut moves = Vec::from_iter(named.map(|name| name.parse::<Moves>().unwrap()));
    moves.push(Moves::custom([(0, 65), (1, -64), (0, -65), (1, 1), (1, 1), (0, i32::MIN)]));
    moves.push(Moves::EIGHT_NO_SQUEEZE.octile().unwrap());
    let mut grids = Vec::new();
    for shape in flat.into_iter().chain(solid) {
        for moves in &moves {
            for wrap in [Wrap::None, Wrap::Horizontal, Wrap::All] {
                let grid =
                    Grid::from_fn(shape, |cell| !noise(cell, cell, grids.len()).is_multiple_of(5));
                grids.extend(
                    grid.unwrap().with_moves(moves.clone()).and_then(|grid| grid.with_wrap(wrap)),
                );
            }
        }
    }
    grids
}

/// About one in `rarity` of the pairs that a move joins.
fn some_pairs(grid: &Grid, rarity: u64) -> Vec<(Cell, Cell)> {
    let moves = grid.moves().as_slice();
    let pairs =
        |from| moves.iter().filter_map(move |&step| Some((from, grid.landing(from, step)?)));
    grid.shape()
        .cells()
        .flat_map(pairs)
        .filter(|&(a, b)| noise(a, b, 0).is_multiple_of(rarity))
        .collect()
}

fn masked(grid: &Grid) -> Grid {
    let walled = grid.clone().with_thin_walls(some_pairs(grid, 7)).unwrap();
    walled.without_steps(some_pairs(grid, 11)).unwrap()
}

#[test]
fn planes_hold_the_steps_that_cross_no_edge() {
    for grid in grids().iter().flat_map(|grid| [masked(grid), grid.clone()]) {
        let shape = grid.shape();
        let unjoined = Grid::open(shape).unwrap().with_moves(grid.moves().clone()).unwrap();
        for number in 0..grid.moves().as_slice().len() {
            let mut expected = vec![0; grid.words().len()];
            for cell in grid.open_cells() {
                let is_legal =
                    grid.step_from(cell, number).and(unjoined.step_from(cell, number)).is_some();
                expected[shape.line(cell) * grid.stride() + cell.col / WORD] |=
                    usize::from(is_legal) << (cell.col % WORD);
            }
            assert_eq!(grid.legal_steps(number).unwrap(), expected, "move {number} on {grid:?}");
        }
    }
}

#[test]
fn every_step_is_seen_from_both_ends() {
    for grid in grids() {
        let open = Vec::from_iter(grid.open_cells().take(4));
        let portals =
            open.iter().flat_map(|&from| open.iter().step_by(2).map(move |&to| (from, to, 3)));
        let grid = masked(&grid).with_portals(portals).unwrap();
        let mut leaving = Vec::new();
        let mut entering = Vec::new();
        for cell in grid.open_cells() {
            leaving.extend(
                grid.steps_from(cell).map(|step| (cell, step.cell, step.number, step.cost)),
            );
            entering.extend(
                grid.steps_into(cell).map(|step| (step.cell, cell, step.number, step.cost)),
            );
        }
        leaving.sort();
        entering.sort();
        assert_eq!(leaving, entering);
    }
}

#[test]
fn the_listings_restore_a_grid_and_undo_it() {
    for bare in grids() {
        let grid = masked(&bare);
        let restored = bare.clone().with_thin_walls(grid.thin_walls()).unwrap();
        assert_eq!(restored.without_steps(grid.removed_steps()).unwrap(), grid);

        let mut undone = grid.clone();
        for (a, b) in grid.thin_walls() {
            assert!(undone.has_thin_wall(b, a), "each is listed once");
            undone.set_thin_wall(b, a, false).unwrap();
        }
        grid.removed_steps().for_each(|(from, to)| undone.set_step(from, to, true).unwrap());
        assert_eq!(undone, bare);
        assert!(!undone.features().has_step_masks && !undone.features().has_one_way_steps);
    }
}

#[test]
fn many_edits_of_portals_equal_one_list() {
    let empty = Grid::open((6, 6)).unwrap();
    let (mut grid, mut expected) = (empty.clone(), std::collections::BTreeMap::new());
    for edit in 0..5000 {
        let drawn = noise(Cell::new(edit, 1), Cell::new(2, edit), edit) as usize;
        let [from, to] = [drawn % 36, drawn / 36 % 7].map(|index| empty.shape().cell(index));
        let cost = Some((drawn / 252 % 4) as u32).filter(|&cost| cost > 0);
        let before = (edit % 700 == 0).then(|| (grid.clone(), expected.clone()));
        grid.set_portal(from, to, cost).unwrap();
        expected.insert((from, to), cost);
        for (grid, expected) in before
            .iter()
            .map(|(a, b)| (a, b))
            .chain((edit % 499 == 0).then_some((&grid, &expected)))
        {
            let list = expected.iter().filter_map(|(&(from, to), &cost)| Some((from, to, cost?)));
            assert_eq!(*grid, empty.clone().with_portals(list).unwrap());
        }
    }
}

#[test]
fn a_rule_is_asked_once_for_each_step() {
    for grid in grids() {
        let mut asked = Vec::new();
        let rule = |from, to| {
            asked.push((from, to));
            !noise(from, to, 0).is_multiple_of(3)
        };
        let ruled = grid.clone().with_step_rule(rule).unwrap();
        assert_eq!(ruled, grid.clone().without_steps(some_pairs(&grid, 3)).unwrap());

        let mut all = some_pairs(&grid, 1);
        all.sort();
        all.dedup();
        asked.sort();
        assert_eq!(asked, all);
    }
}

#[test]
fn heights_remove_steep_steps() {
    let heights = [0.0, 1.0, 3.0, f64::NAN];
    let slope = |up, down| Grid::open((1, 4)).unwrap().with_heights(&heights, up, down);
    assert_snapshot!(format!("{:?}", slope(Some(1.0), Some(0.5)).unwrap()), @"
    Grid(1x4, moves: 4, wrap: none)
    ...#
    no step 0,1:0,2
    no step 0,1:0,0
    no step 0,2:0,1
    ");
    assert!(!slope(Some(1.0), Some(1.0)).unwrap().features().has_one_way_steps);
    assert!(slope(Some(1.0), None).unwrap().features().has_one_way_steps);
    assert!(slope(Some(-1.0), None).is_err() && slope(None, Some(f64::NAN)).is_err());
}

#[test]
fn thin_walls_outlast_a_change_of_moves() {
    let walls = [((0, 0), (0, 1)), ((1, 0), (1, 1))];
    let open = || Grid::open((2, 2)).unwrap();
    let grid = open().with_thin_walls(walls).unwrap().with_moves(Moves::EIGHT).unwrap();
    assert_eq!(grid, open().with_moves(Moves::EIGHT).unwrap().with_thin_walls(walls).unwrap());
    assert!(grid.neighbours((0, 0)).eq([(1, 0)]));
    assert!(
        grid.without_steps([((0, 0), (1, 0))])
            .unwrap()
            .with_moves(Moves::EIGHT_NO_CUT.octile().unwrap())
            .is_ok()
    );
}

#[test]
fn the_cheapest_portal_counts_while_its_ends_are_open() {
    let grid: Grid = ".#.".parse().unwrap();
    let mut grid = grid.with_portals([((0, 0), (0, 2), 7), ((0, 0), (0, 2), 4)]).unwrap();
    assert!(grid.steps_from(Cell::new(0, 0)).map(|step| step.cost).eq([4]));
    assert_eq!(grid.step_cost_bounds(), (1, 4));
    assert!(!grid.has_unit_steps() && grid.clone().without_costs().has_unit_steps());
    grid.set_open((0, 2), false).unwrap();
    assert_eq!(grid.neighbours((0, 0)).count(), 0);
}

#[test]
fn errors_name_the_cells() {
    let grid = || "..#\n...".parse::<Grid>().unwrap();
    let ledge = || grid().without_steps([((0, 0), (0, 1))]).unwrap();
    let errors = [
        grid().with_thin_walls([((0, 0), (1, 1))]).err(),
        grid().without_steps([((0, 0), (0, 0))]).err(),
        grid().without_steps([((1, 2), (1, 3))]).err(),
        grid().with_portals([((0, 0), (2, 0))]).err(),
        grid().with_portals([((0, 2), (0, 0))]).err(),
        grid().with_heights(&[1, 2], None, None).err(),
        ledge().require_two_way().err(),
        ledge().with_moves(Moves::EIGHT).err(),
        ledge().with_agent(2).err(),
    ];
    assert_snapshot!(errors.map(|error| error.unwrap().to_string()).join("\n"), @"
    cells 0,0 and 1,1 are not neighbours
    cells 0,0 and 0,0 are not neighbours
    cell 1,3 is outside the 2x3 grid
    cell 2,0 is outside the 2x3 grid
    cell 0,2 is a wall
    a 2x3 grid needs 6 values, not 2
    regions need steps that can be undone, but the step from 0,1 to 0,0 goes one way only
    set the moves and the wrapping before heights, a step rule or one-way steps, which say nothing of new steps
    an agent wider than a cell cannot be combined with thin walls or removed steps, since it would stand across them
    ");
}

#[test]
fn octile_moves_have_true_lengths_in_3d() {
    let moves = Moves::TWENTY_SIX.octile().unwrap();
    let error = |step: &Move| {
        f64::from(step.cost()) / f64::from(moves.unit()) / (step.axes() as f64).sqrt() - 1.0
    };
    assert!(moves.as_slice().iter().all(|step| error(step).abs() < 1e-6));
    assert_eq!(Moves::EIGHTEEN.octile().unwrap().as_slice(), &moves.as_slice()[..18]);
    assert!(Moves::EIGHTEEN.as_slice().iter().all(|step| step.axes() < 3));
}

#[test]
fn wall_distances_are_exact() {
    for (seed, grid) in
        grids().into_iter().enumerate().filter(|(_, grid)| grid.moves().as_slice().len() == 6)
    {
        let (shape, wrap) = (grid.shape(), grid.wrap());
        let is_hex = grid.moves().is_hex();
        let sparse =
            Grid::from_fn(shape, |cell| !noise(cell, cell, seed).is_multiple_of(40)).unwrap();
        let sparse = sparse.with_moves(grid.moves().clone()).unwrap().with_wrap(wrap).unwrap();
        let square = |a: f64, b: f64, len: usize, wraps: bool| {
            let gap = (a - b).abs();
            if wraps { gap.min(len as f64 - gap).powi(2) } else { gap * gap }
        };
        let x =
            |cell: Cell| cell.col as f64 + if is_hex { (cell.row % 2) as f64 / 2.0 } else { 0.0 };
        let between = |a: Cell, b: Cell| {
            let layers =
                square(a.layer as f64, b.layer as f64, shape.layers(), wrap.joins_layers());
            let rows = square(a.row as f64, b.row as f64, shape.rows(), wrap.joins_rows());
            let cols = square(x(a), x(b), shape.cols(), wrap.joins_cols());
            (layers + rows * if is_hex { 0.75 } else { 1.0 } + cols).sqrt()
        };
        for grid in [grid, sparse] {
            let walls = Vec::from_iter(shape.cells().filter(|&cell| !grid.is_open(cell)));
            let nearest =
                |cell| walls.iter().map(|&wall| between(cell, wall)).fold(f64::INFINITY, f64::min);
            assert_eq!(
                grid.wall_distance().unwrap(),
                Vec::from_iter(shape.cells().map(nearest)),
                "{grid:?}"
            );
        }
    }
}
