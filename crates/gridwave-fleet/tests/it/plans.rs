use gridwave_bfs::{Cell, Grid};
use gridwave_fleet::{Error, Planner};
use gridwave_grid::generate;
use oorandom::Rand32;

use crate::cases::{self, below, looks};
use crate::{joint, replay};

#[test]
fn a_plan_is_found_exactly_when_the_joint_search_finds_one() {
    let mut counts = [0; 2];
    for seed in 0..600 {
        let random = &mut Rand32::new(seed);
        let grid = cases::grid(random, 4);
        let count = if grid.open_count() > 7 { 2 } else { 2 + below(random, 3) };
        let (starts, goals) = cases::units(random, &grid, count);
        let fewest = joint::fewest_ticks(&grid, &starts, &goals);
        let planner = Planner::new(&starts, &goals).seed(seed).improve(seed % 4 == 0);
        let plan = planner.plan_until(&grid, || false).unwrap();
        assert_eq!(plan.is_some(), fewest.is_some(), "{starts:?} to {goals:?} on {grid:?}");
        counts[usize::from(plan.is_some())] += 1;
        if let Some(plan) = plan {
            replay::check(&grid, &starts, &goals, &plan);
            assert!(Some(plan.ticks()) >= fewest);
        }
    }
    assert!(counts[0] > 50 && counts[1] > 300, "{counts:?}");
}

#[test]
fn crowded_plans_replay_and_improvement_never_loses() {
    let (mut solved, mut improved) = (0, 0);
    for seed in 0..80 {
        let random = &mut Rand32::new(seed);
        let grid = cases::grid(random, 14);
        let (starts, goals) = cases::units(random, &grid, grid.open_count() / 3);
        let planner = Planner::new(&starts, &goals).seed(seed);
        let first = match planner.plan_until(&grid, looks(4)) {
            Ok(None) | Err(Error::TimedOut) => continue,
            found => found.unwrap().unwrap(),
        };
        let better = planner.improve(true).plan_until(&grid, looks(8)).unwrap().unwrap();
        replay::check(&grid, &starts, &goals, &first);
        replay::check(&grid, &starts, &goals, &better);
        assert!(better.sum_of_costs() <= first.sum_of_costs());
        solved += 1;
        improved += usize::from(better.sum_of_costs() < first.sum_of_costs());
    }
    assert!(solved > 60 && improved > 30, "{solved} solved, {improved} improved");
}

#[test]
fn improvement_comes_close_to_the_lower_bound() {
    let grid = generate::random((32, 32), 10, 1).unwrap();
    let (starts, goals) = cases::units(&mut Rand32::new(1), &grid, 80);
    let planner = Planner::new(&starts, &goals).improve(true);
    let plan = planner.plan_until(&grid, looks(100)).unwrap().unwrap();
    replay::check(&grid, &starts, &goals, &plan);
    assert!(plan.sum_of_costs() * 100 < plan.lower_bound() * 105, "{plan:?}");
}

#[test]
fn a_seed_gives_the_same_plan_on_every_processor() {
    let grid = generate::rooms((24, 24), 6, 1).unwrap();
    let (starts, goals) = cases::units(&mut Rand32::new(1), &grid, 100);
    let plan = |seed| Planner::new(&starts, &goals).seed(seed).plan_until(&grid, || false);
    let [first, again, other] = [1, 1, 2].map(|seed| plan(seed).unwrap().unwrap());
    replay::check(&grid, &starts, &goals, &first);
    assert!(first == again && first != other);
    assert_eq!((first.ticks(), first.sum_of_costs()), (56, 3931));
}

#[test]
fn no_units_and_units_that_have_arrived_take_no_tick() {
    let grid = Grid::open((2, 2)).unwrap();
    for cells in [vec![], vec![Cell::new(0, 1), Cell::new(1, 1)]] {
        let plan = Planner::new(&cells, &cells).improve(true).plan(&grid).unwrap().unwrap();
        replay::check(&grid, &cells, &cells, &plan);
        assert_eq!((plan.units(), plan.ticks()), (cells.len(), 0));
    }
}

#[test]
fn a_search_that_cannot_tell_times_out() {
    // Two units cannot pass in the corridor, and the room has too many positions to try.
    let grid = Grid::from_fn((12, 12), |cell| cell.row != 1).unwrap();
    let mut starts = Vec::from_iter((0..12).map(|col| Cell::new(5, col)));
    let mut goals = starts.clone();
    starts.extend([Cell::new(0, 0), Cell::new(0, 5)]);
    goals.extend([Cell::new(0, 5), Cell::new(0, 0)]);
    assert_eq!(Planner::new(starts, goals).plan_until(&grid, looks(5)), Err(Error::TimedOut));
}

#[test]
fn units_go_round_a_marsh_in_a_first_plan_and_in_a_better_one() {
    let is_marsh = |cell: Cell| cell.row < 4 && (3..6).contains(&cell.col);
    let grid = Grid::open((7, 9)).unwrap();
    let costs =
        Vec::from_iter(grid.shape().cells().map(|cell| if is_marsh(cell) { 20 } else { 1 }));
    let grid = grid.with_costs(costs).unwrap();
    let starts = [(0, 0), (1, 0), (2, 8), (3, 8)].map(Cell::from);
    let goals = starts.map(|cell| Cell::new(cell.row, 8 - cell.col));
    for improves in [false, true] {
        let planner = Planner::new(starts, goals).improve(improves);
        let plan = planner.plan_until(&grid, looks(20)).unwrap().unwrap();
        replay::check(&grid, &starts, &goals, &plan);
        assert!(!plan.paths().flatten().any(is_marsh));
    }
}
