//! The sweep and the queues against the reference, with their options drawn in combination.

use gridwave_bfs::{
    Backend, Cell, DistanceMap, Error, Flow, Goals, Grid, Kernel, Moves, Nearest, Race, Scratch,
    Search, Wrap,
};
use gridwave_grid::generate;
use proptest::prelude::*;
use proptest::sample::select;

use crate::cases::{any_grid, open_cells, picks, reference, seeded};
use crate::steps::with_steps;

/// Sides on and beside the edges of tiles.
const SIDES: &[usize] = &[16, 17, 18, 29, 30, 31, 32, 33, 46, 47, 61];

/// Grids that the sweep can search, with no costs on their cells yet.
pub(crate) fn swept_grid() -> impl Strategy<Value = Grid> {
    let names = select(vec!["4", "4", "8", "8-no-squeeze", "8-no-cut", "hex"]);
    let wraps = prop_oneof![5 => Just(Wrap::None), 1 => Just(Wrap::Both)];
    let grids = (select(SIDES), select(SIDES), 0..6_usize, any::<u64>(), names, 0..4, wraps)
        .prop_map(|(rows, cols, kind, seed, name, pricing, wrap)| {
            let grid = match kind {
                0..4 => generate::random((rows, cols), [0, 10, 25, 38][kind], seed),
                4 => generate::maze((rows, cols), 1, seed),
                _ => generate::rooms((rows, cols), 7, seed),
            };
            let moves: Moves = name.parse().unwrap();
            let is_square = moves.corners().is_some();
            let moves = match pricing {
                0 => moves.clone().octile().unwrap_or(moves),
                // Diagonals that are cheaper than one straight step, or dearer than two.
                1 => moves.with_costs(|step| match is_square && step.rows() * step.cols() != 0 {
                    true => [1, 9][seed as usize % 2],
                    false => 3,
                }),
                _ => moves,
            };
            let grid = grid.unwrap().with_moves(moves).unwrap();
            grid.clone().with_wrap(wrap).unwrap_or(grid)
        });
    with_steps(grids)
}

/// A number for each cell that looks random.
pub(crate) fn noise(index: usize, seed: u64) -> u32 {
    let mixed = (index as u64 ^ seed).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32) as u32
}

fn priced_grid() -> impl Strategy<Value = Grid> {
    (swept_grid(), 0..7, any::<u64>()).prop_map(|(grid, kind, seed)| {
        let shape = grid.shape();
        let cost = |(index, cell): (usize, Cell)| match kind {
            0 | 1 => 1,
            2 => 1 + noise(cell.row / 7 * 99 + cell.col / 9, seed) % 9,
            3 => 1 + noise(index, seed) % 9,
            4 => noise(index, seed) % 3,
            5 => 1 + noise(index, seed) % 20_000,
            // Near the end of the range, on some maps past it.
            _ => noise(index, seed) % (200_000_000 / grid.moves().unit()),
        };
        let costs = Vec::from_iter(shape.cells().enumerate().map(cost));
        grid.with_costs(costs).unwrap()
    })
}

/// The sweep on each back end, the buckets, and the plan's own choice.
fn kernels() -> Vec<(Option<Kernel>, Scratch)> {
    let sweeps = Backend::available().map(|backend| (Some(Kernel::Sweep), backend));
    let others = [Some(Kernel::BucketQueue), None].map(|kernel| (kernel, Backend::default()));
    sweeps
        .chain(others)
        .map(|(kernel, backend)| {
            (
                kernel,
                kernel.map_or_else(Scratch::new, |kernel| Scratch::preferring(kernel, backend)),
            )
        })
        .collect()
}

/// Sources with start values, blocked cells, and perhaps a maximum that is some cell's distance.
fn searches() -> impl Strategy<Value = (Grid, Search, Vec<Cell>)> {
    let max = prop::option::weighted(0.3, picks(1));
    (priced_grid(), picks(4), [0..40_u32, 0..3, 0..3, 0..900], picks(9), max, picks(3)).prop_map(
        |(grid, sources, starts, blocked, max, goals)| {
            let sources = open_cells(&grid, &sources).into_iter().zip(starts);
            let search =
                sources.fold(Search::default(), |search, (cell, start)| search.source(cell, start));
            let search = search.blocked(open_cells(&grid, &blocked[1..]));
            let far =
                max.and_then(|max| search.distances(&grid).ok()?.get(open_cells(&grid, &max)[0]));
            let goals = open_cells(&grid, &goals);
            (grid, search.max(far.unwrap_or(u32::MAX)), goals)
        },
    )
}

type Answers =
    (Result<DistanceMap, Error>, Result<Flow, Error>, Result<Flow, Error>, Result<Nearest, Error>);

fn answers(grid: &Grid, search: &Search, scratch: &mut Scratch, map: &mut DistanceMap) -> Answers {
    let mut flow = Flow::default();
    let mut flee = Flow::default();
    let mut nearest = Nearest::default();
    (
        search.distances_into(grid, scratch, map).map(|()| map.clone()),
        search.flow_into(grid, scratch, &mut flow).map(|()| flow),
        search.flee_into(grid, scratch, &mut flee).map(|()| flee),
        search.nearest_into(grid, scratch, &mut nearest).map(|()| nearest),
    )
}

proptest! {
    #![proptest_config(seeded(120))]

    /// Two searches in turn, so that whatever one leaves in the buffers shows.
    #[test]
    fn maps_and_what_is_read_from_them(searches in [searches(), searches()]) {
        let mut kernels = kernels();
        let mut map = DistanceMap::new();
        for (grid, search, _) in &searches {
            let expected = answers(grid, search, &mut reference(), &mut DistanceMap::new());
            for (kernel, scratch) in &mut kernels {
                prop_assert_eq!(&answers(grid, search, scratch, &mut map), &expected, "{:?}", kernel);
                prop_assert!(expected.0.iter().all(|expected| map.reached().eq(expected.reached())));
                // No lane holds 16 of the very dearest steps.
                let ran = scratch.take_kernels();
                prop_assert!(!ran.contains(&Kernel::Reference) && kernel.is_none_or(|kernel| ran.contains(&kernel) || grid.step_cost_bounds().1 > 1 << 26));
            }
        }
    }

    #[test]
    fn flows_take_the_first_step_down((grid, search, _) in searches()) {
        let search = Search::new(Vec::from_iter(search.order(&grid).into_iter().flatten().take(2)));
        let Ok(flow) = search.flow(&grid) else { return Ok(()) };
        for (cell, distance) in flow.distances().reached() {
            let rest = |cell| flow.distances().get(cell).map(u64::from);
            let down = grid.steps_from(cell).find(|step| step.cost > 0 && rest(step.cell).is_some_and(|rest| rest + step.cost == u64::from(distance)));
            prop_assert!(down.is_none_or(|step| flow.next_step(cell) == Some(step.cell)));
            prop_assert_eq!(flow.walk(cell).last().and_then(rest), Some(0));
        }
    }

    #[test]
    fn paths_are_those_of_the_reference((grid, search, goals) in searches(), is_straight: bool) {
        let goals = || if is_straight { Goals::new(&goals).straight() } else { Goals::new(&goals) };
        let expected = search.path_with(&grid, goals(), &mut reference());
        for (kernel, mut scratch) in kernels().into_iter().filter(|(kernel, _)| kernel.is_some()) {
            prop_assert_eq!(&search.path_with(&grid, goals(), &mut scratch), &expected, "{:?}", kernel);
        }
    }

    #[test]
    fn deadlines_and_floors(grid in priced_grid(), cells in picks(6), pace in (1..4_u32, 1..9_u32)) {
        let cells = open_cells(&grid, &cells);
        let race = Race::new(cells[0]).exits(&cells[1..]).hazards(&cells[cells.len() / 2 + 1..]).hazard_pace(pace.0, pace.1);
        let race = race.hazard(cells[cells.len() - 1], 40 * grid.moves().unit());
        let both = |scratch: &mut Scratch| (race.walker_ticks_with(&grid, scratch), race.safety_with(&grid, scratch));
        let expected = both(&mut reference());
        for (kernel, mut scratch) in kernels() {
            prop_assert_eq!(&both(&mut scratch), &expected, "{:?}", kernel);
        }
    }

    /// The prepared forms follow edits of walls, costs and steps.
    #[test]
    fn edits(mut grid in prop_oneof![priced_grid(), any_grid()], edits in picks(30), sources in picks(2)) {
        let cells = Vec::from_iter(grid.shape().cells());
        let mut scratch = Scratch::preferring(Kernel::Sweep, Backend::default());
        let mut map = DistanceMap::new();
        for edits in [&edits[..], &[]] {
            let search = Search::new(open_cells(&grid, &sources));
            let expected = answers(&grid.without_cache(), &search, &mut reference(), &mut map);
            prop_assert_eq!(answers(&grid, &search, &mut scratch, &mut map), expected);
            for (number, &cell) in edits.iter().map(|pick| pick.get(&cells)).enumerate() {
                let near = grid.moves().as_slice().iter().cycle().nth(number).and_then(|&step| grid.landing(cell, step));
                match (number % 4, near) {
                    (0, Some(near)) => grid.set_thin_wall(cell, near, true)?,
                    (1, Some(near)) if edits.len() % 2 == 0 => grid.set_step(cell, near, false)?,
                    (2, _) => grid.set_cost(cell, 4)?,
                    _ => grid.set_open(cell, !grid.is_open(cell))?,
                }
            }
        }
    }

    #[test]
    fn four_moves_with_a_weight(
        (rows, cols, walls, seed) in (1..40_usize, 1..40_usize, 0..45_u32, any::<u64>()),
        dearest in select(vec![2, 9, 255]),
        weight in select(vec![1, 1, 7, 3_000_000]),
        (sources, blocked) in (picks(3), picks(4)),
        (start, max) in (0..9_u32, prop::option::of(0..300_u32)),
    ) {
        let costs = Vec::from_iter((0..rows * cols).map(|index| 1 + noise(index, seed) % dearest));
        let grid = generate::random((rows, cols), walls as _, seed)?.with_costs(costs)?;
        let grid = grid.with_moves(Moves::FOUR.with_costs(|_| weight))?;
        let sources = open_cells(&grid, &sources);
        let search = sources.iter().fold(Search::default(), |search, &cell| search.source(cell, start));
        let search = search.blocked(open_cells(&grid, &blocked).into_iter().skip(1).collect::<Vec<_>>());
        let search = max.into_iter().fold(search, |search, max| search.max(max.saturating_mul(weight)));
        let expected = answers(&grid, &search, &mut reference(), &mut DistanceMap::new());
        for mut scratch in [Scratch::preferring(Kernel::Sweep, Backend::default()), Scratch::preferring(Kernel::BucketQueue, Backend::default())] {
            prop_assert_eq!(&answers(&grid, &search, &mut scratch, &mut DistanceMap::new()), &expected);
        }
    }

    #[test]
    fn queues_on_any_grid(grid in any_grid(), sources in picks(3), max in 0..200_u32) {
        let search = Search::new(open_cells(&grid, &sources)).max(max * max);
        let mut expected = DistanceMap::new();
        let mut map = DistanceMap::new();
        search.distances_into(&grid, &mut reference(), &mut expected)?;
        for kernel in [Kernel::UnitQueue, Kernel::BucketQueue] {
            let found = search.distances_into(&grid, &mut Scratch::forcing(Some(kernel), Backend::default()), &mut map);
            prop_assert_eq!(found.is_ok(), kernel == Kernel::BucketQueue || grid.has_unit_steps() && expected.max().is_some());
            prop_assert!(found.is_err() || map == expected && map.reached().eq(expected.reached()), "{:?}", kernel);
        }
    }
}

#[test]
fn corridors_go_to_the_buckets_and_open_ground_does_not() {
    let kernels = |grid: Result<Grid, Error>| {
        let grid = grid.unwrap().with_moves(Moves::EIGHT_NO_CUT.octile().unwrap()).unwrap();
        let mut scratch = Scratch::new();
        let mut map = DistanceMap::new();
        let mut expected = DistanceMap::new();
        Search::new((0, 0)).distances_into(&grid, &mut scratch, &mut map).unwrap();
        Search::new((0, 0)).distances_into(&grid, &mut reference(), &mut expected).unwrap();
        assert!(map == expected);
        scratch.take_kernels()
    };
    assert_eq!(kernels(generate::maze((301, 301), 1, 1)), [Kernel::Sweep, Kernel::BucketQueue]);
    assert_eq!(kernels(generate::rooms((301, 301), 40, 1)), [Kernel::Sweep]);
}

#[test]
fn corridors_with_small_costs_go_to_the_buckets() {
    let costs = Vec::from_iter((0..301 * 301).map(|index| 1 + noise(index, 1) % 9));
    let maze = generate::maze((301, 301), 1, 1).unwrap().with_costs(costs).unwrap();
    let search = Search::new([(0, 0), (150, 150)]);
    let mut scratch = Scratch::new();
    let found = answers(&maze, &search, &mut scratch, &mut DistanceMap::new());
    assert!(found == answers(&maze, &search, &mut reference(), &mut DistanceMap::new()));
    assert_eq!(scratch.take_kernels(), [Kernel::Sweep, Kernel::BucketQueue]);
}

#[test]
fn a_cost_of_one_or_under_a_wall_keeps_unit_steps() {
    let mut grid = Grid::from_fn((9, 9), |cell| cell != (4, 4)).unwrap();
    for (cell, cost) in [((0, 1), 7), ((4, 4), 0), ((0, 1), 1)] {
        grid.set_cost(cell, cost).unwrap();
    }
    let mut scratch = Scratch::forcing(Some(Kernel::UnitQueue), Backend::default());
    assert_eq!(
        Search::new((0, 0)).distances_into(&grid, &mut scratch, &mut DistanceMap::new()),
        Ok(())
    );
    assert!(gridwave_bfs::Table::new(&grid, (0, 0)).is_ok());
}
