//! One path: jump points against the reference, the hand-overs, and many units.

use gridwave_bfs::{
    Backend, Cell, Error, Grid, Kernel, Moves, Path, Scratch, Search, SendGoals, Surface,
    SurfaceSearch, Wrap, paths,
};
use gridwave_grid::generate;
use proptest::prelude::*;
use proptest::sample::select;

use crate::cases::{any_grid, maps, open_cells, picks, reference, seeded};
use crate::steps::with_steps;

const CORNER_RULES: [Moves; 3] = [Moves::EIGHT, Moves::EIGHT_NO_SQUEEZE, Moves::EIGHT_NO_CUT];

/// Eight moves with lengths, including those at which detours nearly tie.
fn with_lengths(grids: impl Strategy<Value = Grid>) -> impl Strategy<Value = Grid> {
    let lengths =
        select(vec![(985, 1393), (985, 1393), (2, 3), (100, 101), (100, 199), (70_000, 99_000)]);
    (grids, select(CORNER_RULES.to_vec()), lengths).prop_map(
        |(grid, moves, (straight, diagonal))| {
            let moves =
                moves.with_costs(|step| if step.is_diagonal() { diagonal } else { straight });
            grid.with_moves(moves).unwrap()
        },
    )
}

/// Maps with room for long jumps.
fn long_maps() -> impl Strategy<Value = Grid> {
    (select(vec![(5, 700), (600, 9), (150, 260)]), any::<u64>()).prop_map(|(shape, seed)| {
        let few = [1, 2].map(|nth| generate::random(shape, 4, seed ^ nth).unwrap());
        Grid::from_fn(shape, |cell| few.iter().any(|grid| grid.is_open(cell))).unwrap()
    })
}

fn octile(grid: Result<Grid, Error>) -> Grid {
    grid.unwrap().with_moves(Moves::EIGHT_NO_CUT.octile().unwrap()).unwrap()
}

fn distance(path: &Option<Path>) -> Option<u32> {
    path.as_ref().map(Path::distance)
}

proptest! {
    #![proptest_config(seeded(400))]

    /// The grid is edited between searches, and `max` is the distance itself or just short of it.
    #[test]
    fn jump_points(
        mut grid in with_lengths(prop_oneof![9 => maps(), 1 => long_maps()]),
        ends in [(picks(1), picks(1)), (picks(3), picks(3)), (picks(1), picks(9))],
        starts in prop::collection::vec(select(vec![0, 0, 0, 1, 2000, 900_000]), 3),
        blocked in prop::option::of(picks(30)),
        edits in picks(40),
    ) {
        let cells = Vec::from_iter(grid.shape().cells());
        let on_each = |kernel| Vec::from_iter(Backend::available().map(|backend| Scratch::forcing(kernel, backend)));
        let mut contenders = [on_each(Some(Kernel::Jump)), on_each(None)];
        for (from, to) in &ends {
            let sources = Vec::from_iter(open_cells(&grid, from).into_iter().zip(starts.iter().copied()));
            let goals = open_cells(&grid, to);
            let blocked = open_cells(&grid, blocked.as_deref().unwrap_or_default());
            let search = sources.iter().fold(Search::default(), |search, &(cell, start)| search.source(cell, start));
            let search = search.blocked(&blocked);
            let expected = distance(&search.path_with(&grid, &goals, &mut reference())?);
            let mut walled = grid.clone();
            for &cell in blocked.iter().filter(|&&cell| sources.iter().all(|source| source.0 != cell)) {
                walled.set_open(cell, false)?;
            }
            for scratches in &mut contenders {
                let found = search.path_with(&grid, &goals, &mut scratches[0])?;
                prop_assert_eq!(distance(&found), expected);
                for scratch in &mut scratches[1..] {
                    prop_assert_eq!(&search.path_with(&grid, &goals, scratch)?, &found);
                }
                let Some(path) = found else { continue };
                let start = path.distance() - walled.path_cost(path.cells())?;
                prop_assert!(sources.contains(&(path.cells()[0], start)));
                prop_assert!(goals.contains(path.cells().last().unwrap()));
                for max in [path.distance(), path.distance().saturating_sub(1)] {
                    let within = search.clone().max(max).path_with(&grid, &goals, &mut scratches[0])?;
                    prop_assert_eq!(distance(&within), expected.filter(|&expected| expected <= max));
                }
            }
            prop_assert_eq!(contenders[0][0].take_kernels(), [Kernel::Jump]);
            for &cell in edits.iter().map(|pick| pick.get(&cells)) {
                grid.set_open(cell, !grid.is_open(cell))?;
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    /// So many pairs that a grid in several parts is labelled on the way, and then edited.
    #[test]
    fn many_pairs(mut grid in any_grid(), ends in picks(24), edits in [picks(3), picks(3), picks(3)]) {
        let cells = Vec::from_iter(grid.shape().cells());
        for edits in &edits {
            let starts = open_cells(&grid, &ends);
            let goals = Vec::from_iter(starts.iter().rev().copied());
            let found = paths(&grid, &starts, &goals)?;
            prop_assert_eq!(found.len(), starts.len());
            for ((&start, &goal), path) in starts.iter().zip(&goals).zip(&found) {
                let expected = Search::new(start).path_with(&grid, goal, &mut reference())?;
                prop_assert_eq!(distance(path), distance(&expected));
                prop_assert_eq!(path.as_ref().map(|path| grid.path_cost(path.cells())).transpose()?, distance(path));
            }
            for &cell in edits.iter().map(|pick| pick.get(&cells)) {
                grid.set_open(cell, !grid.is_open(cell))?;
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    /// On open ground, with most cells at the least cost, the sweep's estimate is nearly exact. So
    /// one that overlooked a portal or a joined edge would miss the short cut.
    #[test]
    fn the_sweep_is_steered_past_no_short_cut(
        grid in with_steps((
            select(vec![(20, 130), (130, 20), (70, 70)]),
            select(vec![Moves::FOUR, Moves::HEX, Moves::EIGHT, Moves::EIGHT_NO_CUT.octile().unwrap()]),
            select(vec![Wrap::None, Wrap::Horizontal, Wrap::Vertical, Wrap::Both]),
        ).prop_map(|(shape, moves, wrap)| {
            let grid = Grid::open(shape).unwrap().with_moves(moves).unwrap().with_wrap(wrap).unwrap();
            let costs = grid.shape().cells().map(|cell| 2 + u32::from(cell.row * cell.col % 11 == 3));
            grid.clone().with_costs(Vec::from_iter(costs)).unwrap()
        })),
        from in picks(1),
        to in picks(2),
    ) {
        let search = Search::new(open_cells(&grid, &from));
        let goals = open_cells(&grid, &to);
        let expected = search.path_with(&grid, &goals, &mut reference())?;
        for backend in Backend::available() {
            let mut scratch = Scratch::forcing(Some(Kernel::Sweep), backend);
            prop_assert_eq!(&search.path_with(&grid, &goals, &mut scratch)?, &expected);
        }
    }

    /// No stretch of a path could be replaced by a straight line of as many steps.
    #[test]
    fn no_needless_diagonals(
        grid in with_steps((maps(), select(CORNER_RULES.to_vec())).prop_map(|(grid, moves)| grid.with_moves(moves).unwrap())),
        ends in [picks(1), picks(1)],
    ) {
        let [from, to] = ends.map(|end| open_cells(&grid, &end));
        let Some(path) = Search::new(from).path(&grid, &to)? else { return Ok(()) };
        let cells = path.cells();
        prop_assert_eq!(grid.path_cost(cells)?, path.distance());
        for (i, &a) in cells.iter().enumerate().filter(|_| grid.portals().is_empty() && !grid.features().has_one_way_steps) {
            for (steps, &b) in cells[i..].iter().enumerate() {
                if (a.row == b.row || a.col == b.col) && a.row.abs_diff(b.row) + a.col.abs_diff(b.col) == steps {
                    let rows = a.row.min(b.row)..=a.row.max(b.row);
                    let cols = a.col.min(b.col)..=a.col.max(b.col);
                    let line = Vec::from_iter(rows.flat_map(|row| cols.clone().map(move |col| Cell::new(row, col))));
                    let is_taken = cells[i..=i + steps].iter().all(|cell| line.contains(cell));
                    prop_assert!(is_taken || grid.path_cost(&line).is_err(), "from {a} to {b}");
                }
            }
        }
    }
}

#[test]
fn a_path_on_an_empty_floor_has_the_fewest_diagonals() -> Result<(), Error> {
    let grid = Grid::open((60, 70))?.with_moves(Moves::EIGHT)?;
    let from = Cell::new(31, 29);
    for to in grid.shape().cells().step_by(7) {
        let path = gridwave_bfs::path(&grid, from, to)?.unwrap();
        let is_diagonal = |step: &&[Cell]| step[0].row != step[1].row && step[0].col != step[1].col;
        let diagonals = path.cells().windows(2).filter(is_diagonal).count();
        assert_eq!(diagonals, from.row.abs_diff(to.row).min(from.col.abs_diff(to.col)), "{to}");
    }
    Ok(())
}

/// The distance between two cells, and the kernels that found it.
fn ask(grid: &Grid, from: impl Into<Cell>, to: impl Into<Cell>) -> (Option<u32>, Vec<Kernel>) {
    let mut scratch = Scratch::new();
    let path = Search::new(from.into()).path_with(grid, to.into(), &mut scratch).unwrap();
    (distance(&path), scratch.take_kernels())
}

#[test]
fn the_ground_picks_the_kernel() {
    let across = |grid: Grid| {
        let largest =
            gridwave_bfs::fill(&grid, grid.open_cells().nth(grid.open_count() / 2).unwrap())
                .unwrap();
        let (from, to) = (largest.iter().next().unwrap(), largest.iter().last().unwrap());
        let (found, kernels) = ask(&grid, from, to);
        assert_eq!(
            found,
            distance(&Search::new(from).path_with(&grid, to, &mut reference()).unwrap())
        );
        kernels
    };
    assert_eq!(across(octile(generate::maze((200, 200), 12, 1))), [Kernel::Jump]);
    assert_eq!(across(octile(generate::maze((200, 200), 1, 1))), [Kernel::Jump]);
    assert_eq!(
        across(octile(generate::random((200, 200), 10, 1)))[..2],
        [Kernel::Jump, Kernel::Sweep]
    );
}

#[test]
fn a_goal_in_another_region_soon_needs_no_search() -> Result<(), Error> {
    for moves in [Moves::FOUR, Moves::EIGHT_NO_CUT.octile()?] {
        let mut grid = Grid::from_fn((40, 41), |cell| cell.col != 20)?.with_moves(moves)?;
        let searches = |grid: &Grid, goal| {
            [(); 4].map(|()| {
                let (found, kernels) = ask(grid, (0, 0), goal);
                assert_eq!(found, None);
                !kernels.is_empty()
            })
        };
        assert_eq!(searches(&grid, (0, 40)), [true, true, false, false]);

        // New walls leave the labels true, until they are known to be too coarse.
        (0..20).try_for_each(|col| grid.set_open((9, col), false))?;
        assert_eq!(searches(&grid, (0, 40)), [false; 4]);
        assert_eq!(searches(&grid, (39, 0)), [true, true, false, false]);

        grid.set_open((0, 20), true)?;
        assert_eq!(ask(&grid, (0, 0), (0, 40)).0, Some(40 * grid.moves().unit()));
    }
    Ok(())
}

#[test]
fn a_surface_learns_its_regions_too() -> Result<(), Error> {
    let surface = Surface::new((1, 3), [1.0, f64::NAN, 1.0])?;
    let mut scratch = Scratch::new();
    for searches in [true, true, false] {
        assert_eq!(SurfaceSearch::new((0, 0)).path_with(&surface, (0, 2), &mut scratch)?, None);
        assert_eq!(!scratch.take_kernels().is_empty(), searches);
    }
    Ok(())
}

#[test]
fn a_path_too_long_to_count_is_an_error() -> Result<(), Error> {
    let grid = octile(Grid::open((30, 30)));
    let reach = |start| Search::default().source((0, 0), start).path(&grid, (0, 2));
    assert_eq!(distance(&reach(u32::MAX - 1 - 2 * 985)?), Some(u32::MAX - 1));
    assert_eq!(reach(u32::MAX - 2 * 985), Err(Error::Overflow));
    Ok(())
}

#[test]
fn bad_pairs_are_refused_in_order() {
    let grid: Grid = ".#.#".parse().unwrap();
    let said = |starts: &[(usize, usize)], goals: &[(usize, usize)]| {
        paths(&grid, starts, goals).unwrap_err().to_string()
    };
    assert_eq!(said(&[(0, 0)], &[]), "there must be exactly one goal for each start");
    assert_eq!(said(&[(0, 0), (0, 1)], &[(0, 3), (0, 2)]), "cell 0,3 is a wall");
}

#[test]
fn threads_share_goals() {
    let grid = Grid::open((5, 5)).unwrap();
    let goals = SendGoals::matching(|cell| cell.row == 4).straight();
    let found = std::thread::scope(|scope| {
        scope.spawn(|| gridwave_bfs::path(&grid, (1, 2), &goals)).join().unwrap()
    });
    assert_eq!(found.unwrap().unwrap().cells(), [(1, 2), (2, 2), (3, 2), (4, 2)]);
}
