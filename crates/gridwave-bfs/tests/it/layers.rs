//! Time, state and volumes: each kernel on bits against a queue, and the queue against brute force.

use gridwave_bfs::{
    Backend, Cell, CellSet, DistanceMap, Escape, Grid, Kernel, Layered, LayeredSearch, Moves, Race,
    Rules, Scratch, Search, StatePath, Wrap,
};
use gridwave_grid::generate;
use insta::assert_snapshot;
use oorandom::Rand32;
use proptest::prelude::*;
use proptest::sample::select;

use crate::cases::{any_grid, open_cells, picks, plain, seeded, small_grid};
use crate::oracle;

fn queue() -> Scratch {
    Scratch::preferring(Kernel::States, Backend::default())
}

/// `kernel` on each back end, and then whatever the plan picks.
fn contenders(kernel: Kernel) -> Vec<Scratch> {
    Backend::available()
        .map(|backend| Scratch::preferring(kernel, backend))
        .chain([Scratch::new()])
        .collect()
}

fn below(random: &mut Rand32, end: usize) -> usize {
    random.rand_range(0..end as u32) as usize
}

/// Ready-made rules or any table, with kinds that are common or rare.
fn layered(grid: &Grid, random: &mut Rand32) -> Layered {
    let moves = grid.moves();
    let count =
        Some(moves.as_slice().len()).filter(|&count| count > 0 && grid.portals().is_empty());
    let rules = match below(random, 7) {
        0 => Rules::keys_and_doors(1 + below(random, 3)),
        1 => Rules::breaking_walls(below(random, 5)),
        2 if count.is_some() => Rules::turning(moves, [0, 1, 4, 31, 32][below(random, 5)]),
        3 if count.is_some() => Rules::straight_runs(moves, below(random, 3), 2),
        _ => {
            let (states, kinds) = (1 + below(random, 4), 1 + below(random, 3));
            let costs = [1, 1, 2, 7][below(random, 4)];
            let count = count.filter(|_| below(random, 2) == 0);
            Rules::from_fn(states, count, kinds, |state, _, kind| {
                let after = if kind == 0 && below(random, 4) > 0 {
                    state
                } else {
                    below(random, states + 1)
                };
                (after < states).then(|| (after, below(random, costs) as u32))
            })
        }
    };
    let rules = rules.unwrap();
    let rarity = [1, 3, 40, 400][below(random, 4)];
    let mut kind =
        || if below(random, rarity) == 0 { below(random, rules.kind_count()) as u8 } else { 0 };
    let kinds = Vec::from_iter(grid.shape().cells().map(|_| kind()));
    Layered::new(grid.clone(), rules, Some(&kinds)).unwrap()
}

/// A search's inputs, kept in the open to check its answers.
struct Trip {
    sources: Vec<(Cell, u32)>,
    state: usize,
    goal_states: Option<Vec<usize>>,
    max: Option<u32>,
}

impl Trip {
    fn new(layered: &Layered, cells: &[Cell], random: &mut Rand32) -> Self {
        let states = layered.rules().state_count();
        let spread = [1, 1, 9, 500][below(random, 4)];
        Self {
            sources: cells.iter().map(|&cell| (cell, below(random, spread) as u32)).collect(),
            state: below(random, states) * below(random, 2),
            goal_states: (below(random, 2) == 0)
                .then(|| vec![below(random, states), below(random, states)]),
            max: (below(random, 4) == 0).then(|| below(random, 80) as u32),
        }
    }

    fn search(&self, blocked: &[Cell]) -> LayeredSearch {
        let search = self
            .sources
            .iter()
            .fold(Search::default(), |search, &(cell, start)| search.source(cell, start));
        let search =
            self.max.into_iter().fold(search, Search::max).blocked(blocked).in_state(self.state);
        self.goal_states.clone().into_iter().fold(search, LayeredSearch::goal_states)
    }

    fn may_end_in(&self, state: usize) -> bool {
        self.goal_states.as_ref().is_none_or(|states| states.contains(&state))
    }

    /// Whether the path leads from a source to a goal by the rules, and costs what it says.
    fn is_walked_by(&self, layered: &Layered, goals: &[Cell], found: &StatePath) -> bool {
        let stands = Vec::from_iter(
            found.path().cells().iter().copied().zip(found.states().iter().copied()),
        );
        let step = |pair: &[(Cell, usize)]| {
            steps(layered, pair[0])
                .into_iter()
                .filter(|&(to, _)| to == pair[1])
                .map(|(_, cost)| cost)
                .min()
        };
        let Some(cost) = stands.windows(2).map(step).sum::<Option<u64>>() else { return false };
        let (first, last) = (stands[0], stands[stands.len() - 1]);
        let is_start = |&(cell, start): &(Cell, u32)| {
            (cell, self.state) == first && u64::from(start) + cost == found.path().distance().into()
        };
        self.sources.iter().any(is_start) && goals.contains(&last.0) && self.may_end_in(last.1)
    }
}

/// Where each step leads, and what it costs.
fn steps(layered: &Layered, (cell, state): (Cell, usize)) -> Vec<((Cell, usize), u64)> {
    let (grid, rules) = (layered.grid(), layered.rules());
    let ruled = grid.steps_from(cell).filter_map(|step| {
        let kind = layered.kinds()?[grid.shape().index_of(step.cell)?].into();
        let cost = step.cost + u64::from(rules.cost(state, step.number, kind)?);
        Some(((step.cell, rules.after(state, step.number, kind)?), cost))
    });
    ruled.collect()
}

/// Whether the walker takes legal steps or waits, and stays clear of everything.
fn is_survived(grid: &Grid, phases: &[CellSet], hazard: &DistanceMap, escape: &Escape) -> bool {
    let is_step =
        |pair: &[Cell]| pair[0] == pair[1] || grid.neighbours(pair[0]).any(|cell| cell == pair[1]);
    let is_clear = |(&cell, tick): (&Cell, u32)| {
        !phases[tick as usize % phases.len()].contains(cell)
            && hazard.get(cell).is_none_or(|deadline| tick < deadline)
    };
    escape.cells().windows(2).all(is_step)
        && escape.cells().iter().zip(escape.start()..).all(is_clear)
}

fn phases(grid: &Grid, period: usize, percent: u32, seed: u64) -> Vec<CellSet> {
    let phase = |phase| {
        let free =
            generate::random(grid.shape(), 100 - percent, seed.wrapping_add(phase as u64)).unwrap();
        CellSet::from_cells(grid, Vec::from_iter(free.open_cells())).unwrap()
    };
    (0..period).map(phase).collect()
}

fn volumes() -> impl Strategy<Value = Grid> {
    let side = || select(vec![1, 2, 7, 8, 9, 16, 17, 30]);
    let shapes = prop_oneof![4 => (side(), side(), side()), 1 => select(vec![(3, 2, 600), (2, 530, 3), (700, 3, 2)])];
    let moves = select(vec![Moves::SIX, Moves::EIGHTEEN, Moves::TWENTY_SIX]);
    let wraps = prop_oneof![
        Just(Wrap::None),
        select(vec![Wrap::Horizontal, Wrap::Vertical, Wrap::Both, Wrap::All, Wrap::All])
    ];
    (shapes, select(vec![0, 10, 40, 65, 85]), any::<u64>(), moves, wraps).prop_map(
        |(shape, walls, seed, moves, wrap)| {
            let grid = generate::random(shape, walls, seed).unwrap();
            grid.with_moves(moves).unwrap().with_wrap(wrap).unwrap()
        },
    )
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn the_queue_follows_the_rules(grid in small_grid(), starts in picks(2), ends in picks(2), seed: u64) {
        let mut random = Rand32::new(seed);
        let (layered, goals) = (layered(&grid, &mut random), open_cells(&grid, &ends));
        let trip = Trip::new(&layered, &open_cells(&grid, &starts), &mut random);
        let offers = trip.sources.iter().map(|&(cell, start)| ((cell, trip.state), u64::from(start))).collect();
        let mut best = oracle::relax(offers, |stand, distance| {
            steps(&layered, stand).into_iter().map(|(to, cost)| (to, distance + cost)).collect()
        });
        best.retain(|_, distance| trip.max.is_none_or(|max| *distance <= max.into()));
        let least = |is_wanted: &dyn Fn(Cell, usize) -> bool| {
            best.iter().filter(|&(&(cell, state), _)| is_wanted(cell, state)).map(|(_, &distance)| distance as u32).min()
        };

        let found = trip.search(&[]).path_with(&layered, &goals, &mut queue())?;
        let nearest = least(&|cell, state| goals.contains(&cell) && trip.may_end_in(state));
        prop_assert_eq!(found.as_ref().map(|found| found.path().distance()), nearest);
        prop_assert!(found.is_none_or(|found| trip.is_walked_by(&layered, &goals, &found)));
        let map = trip.search(&[]).distances(&layered)?;
        for cell in grid.open_cells() {
            prop_assert_eq!(map.get(cell), least(&|other, _| other == cell));
        }
    }

    #[test]
    fn tiles_equal_the_queue(grid in any_grid(), starts in picks(3), ends in picks(2), units in picks(9), seed: u64) {
        let mut random = Rand32::new(seed);
        let layered = layered(&grid, &mut random);
        let blocked = open_cells(&grid, &units[..if seed % 5 == 0 { units.len() } else { 0 }]);
        let is_plain = ["4", "8", "8-no-cut", "8-no-squeeze", "hex"].contains(&&*grid.moves().to_string())
            && grid.has_unit_steps() && grid.portals().is_empty() && grid.wrap() == Default::default()
            && layered.rules().cost(1, 1, 0) < Some(32);
        let mut contenders = contenders(Kernel::Tiles);
        for end in ends {
            let goals = open_cells(&grid, &[end, starts[0]][..1 + usize::from(below(&mut random, 8) == 0)]);
            let trip = Trip::new(&layered, &open_cells(&grid, &starts), &mut random);
            let search = trip.search(&blocked);
            let expected = search.distance_with(&layered, &goals, &mut queue())?;
            for scratch in &mut contenders {
                prop_assert_eq!(search.distance_with(&layered, &goals, scratch)?, expected);
                let found = search.path_with(&layered, &goals, scratch)?;
                prop_assert_eq!(found.as_ref().map(|found| found.path().distance()), expected);
                prop_assert!(found.is_none_or(|found| trip.is_walked_by(&layered, &goals, &found)));
            }
        }
        prop_assert!(!is_plain || contenders[0].take_kernels() == [Kernel::Tiles]);
    }

    #[test]
    fn ticks_equal_the_queue(
        grid in any_grid(), starts in picks(3), ends in picks(2), fires in picks(2),
        period in 1..7_usize, percent in select(vec![0, 10, 40, 60]), seed: u64,
    ) {
        let grid = grid.without_costs();
        let mut random = Rand32::new(seed);
        let phases = phases(&grid, period, percent, seed);
        let spread = [1, 9, 4_000_000_000][below(&mut random, 3)];
        let walkers = Vec::from_iter(open_cells(&grid, &starts).into_iter().map(|cell| (cell, random.rand_range(0..spread))));
        let mut race = walkers.iter().fold(Race::default(), |race, &(cell, tick)| race.walker(cell, tick)).obstacles(phases.clone());
        if below(&mut random, 2) == 0 {
            let light = |race: Race, cell| race.hazard(cell, walkers[0].1 + random.rand_range(0..40));
            race = open_cells(&grid, &fires).into_iter().fold(race, light).hazard_pace(1, 1 + (seed % 3) as u32);
        }
        let exits = open_cells(&grid, &ends);
        let has_exits = seed % 4 > 0 || grid.wrap() != Default::default();
        if has_exits {
            race = race.exits(&exits);
        }
        let hazard = race.hazard_ticks(&grid)?;
        let expected = race.escape_with(&grid, &mut queue())?.map(|escape| escape.ticks());
        let first_ticks = race.walker_ticks_with(&grid, &mut queue())?;
        let mut contenders = contenders(Kernel::Ticks);
        for scratch in &mut contenders {
            let found = race.escape_with(&grid, scratch)?;
            prop_assert_eq!(found.as_ref().map(Escape::ticks), expected);
            if let Some(escape) = found {
                prop_assert!(walkers.contains(&(escape.cells()[0], escape.start())));
                prop_assert!(!has_exits || exits.contains(escape.cells().last().unwrap()));
                prop_assert!(is_survived(&grid, &phases, &hazard, &escape));
            }
            prop_assert!(race.walker_ticks_with(&grid, scratch)? == first_ticks);
        }
        let ran = contenders[0].take_kernels();
        prop_assert!(ran.contains(&Kernel::Ticks) && !ran.contains(&Kernel::States));
    }

    #[test]
    fn bricks_equal_the_plain_queue(mut grid in volumes(), starts in picks(3), ends in picks(2), start in 0..300_u32, max in 0..1500_u32) {
        let mut contenders = contenders(Kernel::Bricks);
        let (mut expected, mut found) = (DistanceMap::new(), DistanceMap::new());
        for _ in 0..2 {
            let (sources, goals) = (open_cells(&grid, &starts), open_cells(&grid, &ends));
            let Some(&first) = sources.first() else { break };
            let search = sources.iter().fold(Search::default(), |search, &cell| search.source(cell, start));
            let search = search.max(if max < 600 { start + max * max / 600 } else { u32::MAX });
            search.distances_into(&grid, &mut plain(), &mut expected)?;
            let nearest = goals.iter().filter_map(|&goal| expected.get(goal)).min();
            for scratch in &mut contenders {
                search.distances_into(&grid, scratch, &mut found)?;
                prop_assert!(found == expected);
                let path = search.path_with(&grid, &goals, scratch)?;
                prop_assert_eq!(path.map(|path| path.distance()), nearest);
            }
            prop_assert_eq!(contenders[0].take_kernels(), [Kernel::Bricks]);
            // The bricks must follow an edit.
            grid.set_open(first, false)?;
            grid.set_open(Cell::new(0, 0), true)?;
        }
    }
}

#[test]
fn a_route_is_retraced_between_the_ticks_that_were_kept() {
    let grid = generate::random((400, 130), 5, 1).unwrap();
    let cells = Vec::from_iter(grid.open_cells());
    let (start, exit) = (cells[cells.len() / 2], cells[cells.len() - 1]);
    let phases = phases(&grid, 5, 30, 2);
    let race = (0..5).fold(Race::default(), |race, tick| race.walker(start, tick));
    let race = race.hazard(cells[0], 20).exits(exit).obstacles(phases.clone());
    let mut scratch = Scratch::new();
    let escape = race.escape_with(&grid, &mut scratch).unwrap().unwrap();
    assert!(!scratch.take_kernels().contains(&Kernel::States));
    assert_eq!(escape.ticks(), race.escape_with(&grid, &mut queue()).unwrap().unwrap().ticks());
    assert!(is_survived(&grid, &phases, &race.hazard_ticks(&grid).unwrap(), &escape));
}

#[test]
fn in_a_long_corridor_each_kernel_hands_over() {
    let mut scratch = Scratch::new();
    let spiral = generate::spiral((201, 201)).unwrap();
    let start = spiral.open_cells().next().unwrap();
    let (end, length) = gridwave_bfs::distances(&spiral, start)
        .unwrap()
        .reached()
        .max_by_key(|&(_, distance)| distance)
        .unwrap();

    let race = Race::new(start).exits(end).obstacles([CellSet::new(&spiral)]);
    assert_eq!(race.escape_with(&spiral, &mut scratch).unwrap().unwrap().ticks(), length);
    assert!(scratch.take_kernels().ends_with(&[Kernel::States]));
    assert_eq!(race.walker_ticks_with(&spiral, &mut scratch).unwrap().get(end), Some(length));
    scratch.take_kernels();

    let layered = Layered::new(spiral.clone(), Rules::keys_and_doors(1).unwrap(), None).unwrap();
    assert_eq!(
        Search::new(start).in_state(0).distance_with(&layered, end, &mut scratch),
        Ok(Some(length))
    );
    assert_eq!(scratch.take_kernels(), [Kernel::Tiles, Kernel::States]);

    let volume = Grid::from_fn((8, 201, 201), |cell| {
        cell.layer == 0 && spiral.is_open((cell.row, cell.col))
    })
    .unwrap();
    let mut map = DistanceMap::new();
    Search::new(start).distances_into(&volume, &mut scratch, &mut map).unwrap();
    assert_eq!(scratch.take_kernels(), [Kernel::Bricks, Kernel::Flat]);
    assert_eq!(gridwave_bfs::path(&volume, start, end).unwrap().unwrap().distance(), length);
    assert!(map.reached().eq(gridwave_bfs::distances(&spiral, start).unwrap().reached()));
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn walls_are_counted_as_on_the_queue_over_states(
        walls in any_grid(),
        ends in any::<[prop::sample::Index; 4]>(),
        most in prop_oneof![8 => 0..6_usize, 1 => 253..257_usize],
        (start, spent, slack) in (0..3_u32, 0..2_usize, 0..3_u32),
    ) {
        let cells = Vec::from_iter(walls.shape().cells());
        let [source, other, goal, blocked] = ends.map(|pick| *pick.get(&cells));
        let layered = Layered::through_walls(&walls, most).unwrap();
        let search = Search::new(Vec::<Cell>::new()).source(source, start).source(other, start)
            .blocked(Vec::from_iter((blocked != source && blocked != other).then_some(blocked)));
        let ask = |search: &Search, scratch: &mut Scratch| {
            search.clone().in_state(spent.min(most)).distance_with(&layered, goal, scratch)
        };
        let mut breaks = Scratch::preferring(Kernel::Breaks, Backend::default());
        let expected = ask(&search, &mut queue());
        prop_assert_eq!(&ask(&search, &mut breaks), &expected);
        let is_plain = Grid::from_fn(walls.shape(), |cell| walls.is_open(cell)).unwrap() == walls;
        prop_assert!(!is_plain || most > 254 || breaks.take_kernels() == [Kernel::Breaks]);
        // A limit just under, on or over the answer.
        if let Ok(Some(distance)) = expected {
            let limited = search.max((distance + slack).saturating_sub(1));
            prop_assert_eq!(ask(&limited, &mut breaks), ask(&limited, &mut queue()));
        }
    }
}

#[test]
fn in_a_corridor_the_count_of_walls_takes_over_from_the_tiles() {
    let layered = Layered::through_walls(&generate::spiral((201, 201)).unwrap(), 1).unwrap();
    let search = Search::new((0, 0)).in_state(0);
    let mut scratch = Scratch::new();
    let found = search.distance_with(&layered, (100, 100), &mut scratch).unwrap();
    assert_eq!(scratch.take_kernels(), [Kernel::Tiles, Kernel::Breaks]);
    assert_eq!(found, search.path(&layered, (100, 100)).unwrap().map(|way| way.path().distance()));
}

#[test]
fn memory_follows_the_ticks_and_not_the_phases() {
    let grid = Grid::open((128, 128)).unwrap();
    let race = Race::new((60, 60)).exits((63, 63)).obstacles(vec![CellSet::new(&grid); 2000]);
    let used =
        allocation_counter::measure(|| assert_eq!(race.escape(&grid).unwrap().unwrap().ticks(), 6));
    // The phases take 4 MB.
    assert!(used.bytes_max < 400_000, "{used:?}");
}

#[test]
fn too_many_layers_are_refused_before_anything_is_allocated() {
    let grid = Grid::open((1024, 1024)).unwrap();
    let race = Race::new((0, 0)).obstacles(vec![CellSet::default(); 100_000]);
    let rules = Rules::keys_and_doors(12).unwrap();
    let (shared, mut errors) = (std::sync::Arc::new(grid), Vec::with_capacity(3));
    let used = allocation_counter::measure(|| {
        errors.extend(race.escape(&shared).err());
        errors.extend(Layered::new(shared.clone(), rules, None).err());
        errors.extend(Layered::through_walls(&shared, 5000).err());
    });
    assert_eq!((errors.len(), used.count_total), (3, 0));
    assert_snapshot!(errors[0], @"a 100000x1024x1024 grid is over the limit of 2147483648 cells");
}

#[test]
fn bad_rules_are_refused_with_the_reason() {
    let hall =
        |rules: Rules, kinds: &[u8]| Layered::new(Grid::open((1, 3)).unwrap(), rules, Some(kinds));
    let key = Rules::keys_and_doors(1).unwrap();
    let errors = [
        Rules::new(2, Some(4), 1, &[0; 7]).err(),
        Rules::new(2, None, 2, &[0, -1, 2, 0]).err(),
        Rules::new(0, None, 1, &[]).err(),
        Rules::new(1, None, 300, &[0; 300]).err(),
        Rules::keys_and_doors(usize::MAX).err(),
        Rules::straight_runs(&Moves::FOUR, 3, 2).err(),
        key.clone().with_costs(&[1]).err(),
        hall(Rules::turning(&Moves::EIGHT, 1).unwrap(), &[0; 3]).err(),
        hall(key.clone(), &[0, 3, 0]).err(),
        hall(key.clone(), &[0]).err(),
        Search::new((0, 0)).in_state(2).distance(&hall(key, &[0; 3]).unwrap(), (0, 2)).err(),
    ];
    assert_snapshot!(errors.map(|error| error.unwrap().to_string()).join("\n"), @r"
    the table of states needs 8 entries, one for each state, move and kind, not 7
    the rule for state 1, move 0 and kind 0 leads to state 2, but the last state is 1
    rules need at least one state, one move and one kind
    300 kinds of cell are over the limit of 256
    the table of rules is over the limit of 67108864 entries
    no straight run has at least 3 steps and at most 2
    the table of costs needs 6 entries, one for each state, move and kind, not 1
    the rules are for 8 moves, but the grid has 4
    cell 0,1 is of kind 3, but the rules' last kind is 2
    a 1x3 grid needs 3 values, not 1
    there is no state 2: the rules' last state is 1
    ");
}

#[test]
fn a_straight_run_has_its_least_length_and_never_turns_back() {
    let yard = |shape| {
        Layered::new(
            Grid::open(shape).unwrap(),
            Rules::straight_runs(&Moves::FOUR, 3, 4).unwrap(),
            None,
        )
        .unwrap()
    };
    let in_full = Search::new((0, 0)).in_state(0).goal_states(9..17);
    assert_eq!(yard((1, 9)).distance((0, 0), (0, 1)), Ok(Some(1)));
    assert_eq!(yard((1, 9)).distance((0, 0), (0, 5)), Ok(None));
    assert_eq!(in_full.distance(&yard((1, 9)), (0, 1)), Ok(None));
    assert_eq!(in_full.distance(&yard((9, 9)), (0, 1)), Ok(Some(13)));
}

#[test]
fn a_distance_past_the_limit_is_an_overflow() {
    let grid = Grid::open((9, 9)).unwrap();
    let late = u32::MAX - 5;
    let layered = Layered::through_walls(&grid, 1).unwrap();
    let search = Search::default().source((0, 0), late).in_state(0);
    assert_eq!(search.distance(&layered, (0, 4)), Ok(Some(late + 4)));
    assert_eq!(search.distance(&layered, (0, 5)), Err(gridwave_bfs::Error::Overflow));
    let race = |exit| {
        Race::default()
            .walker((0, 0), late)
            .exits(exit)
            .obstacles([CellSet::new(&grid)])
            .escape(&grid)
    };
    assert_eq!(race((0, 4)).unwrap().unwrap().ticks(), late + 4);
    assert_eq!(race((0, 5)), Err(gridwave_bfs::Error::Overflow));
}

#[test]
fn a_closure_uses_one_scratch_for_unlike_searches() {
    let mut scratch = Scratch::new();
    for (side, most) in [(30, 3), (9, 1), (30, 0), (30, 3)] {
        let walls = generate::random((side, side), 45, 1).unwrap();
        let floor = Grid::open(walls.shape()).unwrap();
        let goal = Cell::new(side - 1, side - 1);
        let rule = |broken, _, to| {
            Some(broken + usize::from(!walls.is_open(to))).filter(|&broken| broken <= most)
        };
        let layered = Layered::through_walls(&walls, most).unwrap();
        let distance = layered.distance((0, 0), goal).unwrap();
        let map = Search::new((0, 0)).in_state(0).distances(&layered);
        let search = Search::new((0, 0)).with_states(most + 1, rule);
        for search in [search.clone(), search.lower_is_better()] {
            let found = search.path_with(&floor, |cell, _| cell == goal, &mut scratch).unwrap();
            assert_eq!(found.map(|found| found.path().distance()), distance);
            assert_eq!(
                search.distance_with(&floor, |cell, _| cell == goal, &mut scratch),
                Ok(distance)
            );
            assert_eq!(search.distances_with(&floor, &mut scratch), map);
        }
    }
}
