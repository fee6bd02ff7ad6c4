//! Searches that carry a state, such as keys held or walls broken.

use gridwave_bfs::{
    Cell, Grid, Kernel, Layered, LayeredSearch, Moves, Rules, Scratch, Search, StatePath,
};
use gridwave_grid::generate;
use insta::assert_snapshot;
use oorandom::Rand32;
use proptest::prelude::*;

use super::{below, contenders, queue};
use crate::cases::{any_grid, open_cells, picks, seeded, small_grid};
use crate::oracle;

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
            max: (below(random, 4) == 0).then(|| below(random, 80) as u32 * layered.grid().unit()),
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
            (cell, self.state) == first
                && u64::from(start) + cost == u64::from(found.path().distance())
        };
        self.sources.iter().any(is_start) && goals.contains(&last.0) && self.may_end_in(last.1)
    }
}

/// Where each step leads, and what it costs.
fn steps(layered: &Layered, (cell, state): (Cell, usize)) -> Vec<((Cell, usize), u64)> {
    let (grid, rules) = (layered.grid(), layered.rules());
    // To the corner rule, a cell that cannot be entered is a wall, and so is one that can be broken.
    let breaks_walls = Rules::breaking_walls(rules.state_count() - 1).as_ref() == Ok(rules);
    let is_shut = |side| {
        let kind = layered.kinds().unwrap()[grid.shape().index(side)].into();
        let mut moves = 0..grid.moves().as_slice().len();
        breaks_walls && kind == 1 || moves.all(|number| rules.after(state, number, kind).is_none())
    };
    let ruled = grid.steps_from(cell).filter_map(|step| {
        if grid
            .moves()
            .as_slice()
            .get(step.number)
            .is_some_and(|&by| !grid.clears_corner(cell, by, &is_shut))
        {
            return None;
        }
        let kind = layered.kinds()?[grid.shape().index_of(step.cell)?].into();
        let cost = step.cost + u64::from(rules.cost(state, step.number, kind)?);
        Some(((step.cell, rules.after(state, step.number, kind)?), cost))
    });
    ruled.collect()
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
    fn distances_to_equal_a_search_from_each_stand(grid in small_grid(), starts in picks(6), ends in picks(2), seed: u64) {
        let mut random = Rand32::new(seed);
        let (layered, goals) = (layered(&grid, &mut random), open_cells(&grid, &ends));
        let goal_states = Trip::new(&layered, &[], &mut random).goal_states;
        let map = layered.distances_to(&goals, goal_states.as_deref())?;
        for cell in open_cells(&grid, &starts) {
            for state in 0..layered.rules().state_count() {
                let trip = Trip { sources: vec![(cell, 0)], state, goal_states: goal_states.clone(), max: None };
                let layer = state * grid.shape().layers() + cell.layer;
                prop_assert_eq!(map.get(Cell { layer, ..cell }), trip.search(&[]).distance(&layered, &goals)?);
            }
        }
    }

    #[test]
    fn tiles_equal_the_queue(grid in any_grid(), starts in picks(3), ends in picks(2), units in picks(9), seed: u64) {
        let mut random = Rand32::new(seed);
        let layered = layered(&grid, &mut random);
        let blocked = open_cells(&grid, &units[..if seed % 5 == 0 { units.len() } else { 0 }]);
        let is_plain = ["4", "8", "hex"].contains(&&*grid.moves().to_string())
            && grid.has_unit_steps() && grid.portals().is_empty() && grid.wrap() == Default::default()
            && layered.rules().cost(1, 1, 0) < Some(32);
        let mut contenders = contenders(Kernel::States);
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
        prop_assert!(!is_plain || contenders[0].take_kernels() == [Kernel::States]);
    }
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
        let mut planned = Scratch::new();
        let expected = ask(&search, &mut queue());
        prop_assert_eq!(&ask(&search, &mut planned), &expected);
        // A limit just under, on or over the answer.
        if let Ok(Some(distance)) = expected {
            let limited = search.max((distance + slack).saturating_sub(1).next_multiple_of(walls.unit()));
            prop_assert_eq!(ask(&limited, &mut planned), ask(&limited, &mut queue()));
        }
    }
}

#[test]
fn in_a_corridor_a_queue_counts_the_walls() {
    let layered = Layered::through_walls(&generate::spiral((201, 201)).unwrap(), 1).unwrap();
    let search = Search::new((0, 0)).in_state(0);
    let mut scratch = Scratch::new();
    let found = search.distance_with(&layered, (100, 100), &mut scratch).unwrap();
    assert_eq!(scratch.take_kernels(), [Kernel::States, Kernel::StateQueue]);
    assert_eq!(found, search.path(&layered, (100, 100)).unwrap().map(|way| way.path().distance()));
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

#[test]
fn distances_to_overflow_only_where_no_way_fits() {
    let to_corner = |grid: Grid| {
        let grid = grid.with_costs([1, u32::MAX, 1, 1]).unwrap();
        Layered::new(grid, Rules::keys_and_doors(0).unwrap(), None)
            .unwrap()
            .distances_to((0, 0), None)
    };
    assert_eq!(to_corner(Grid::open((2, 2)).unwrap()).unwrap().as_slice(), [0, 1, 1, 2]);
    assert_eq!(to_corner(Grid::open((1, 4)).unwrap()).unwrap_err(), gridwave_bfs::Error::Overflow);
}
