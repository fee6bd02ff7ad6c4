use gridwave_bfs::{Cell, Grid};
use gridwave_fleet::{Error, Fleet, Planner};
use gridwave_grid::generate;
use oorandom::Rand32;

use crate::cases::{self, any_cell, below, looks};
use crate::replay::{fault, fewest_steps};

fn step(fleet: &mut Fleet) {
    let before = fleet.cells().to_vec();
    let after = fleet.step().unwrap().to_vec();
    assert_eq!(fault(fleet.grid(), &before, &after), None, "{before:?} to {after:?}");
}

/// Whether all are on their goals at once within so many ticks.
fn settles(fleet: &mut Fleet, ticks: usize) -> bool {
    (0..ticks).any(|_| {
        step(fleet);
        fleet.cells() == fleet.goals()
    })
}

#[test]
fn every_edit_is_taken_or_refused_as_a_plain_model_says() {
    for seed in 0..150 {
        let random = &mut Rand32::new(seed);
        let mut grid = cases::grid(random, 9);
        let (mut cells, mut goals) = cases::units(random, &grid, grid.open_count() / 2);
        let mut fleet = Fleet::new(&grid, &cells, &goals).unwrap().with_seed(seed);
        for _ in 0..120 {
            let [a, b] = [(); 2].map(|()| any_cell(random, &grid));
            let unit = below(random, cells.len() + 1);
            let reaches = |from, to| grid.is_open(from) && fewest_steps(&grid, from, to).is_some();
            match below(random, 10) {
                0 | 1 => {
                    let is_fine = cells.get(unit).is_some_and(|&cell| reaches(cell, a));
                    assert_eq!(fleet.set_goal(unit, a).is_ok(), is_fine);
                    is_fine.then(|| goals[unit] = a);
                }
                2 | 3 => {
                    let is_fine = !cells.contains(&a) && reaches(a, b);
                    assert_eq!(fleet.add(a, b).ok(), is_fine.then_some(cells.len()));
                    is_fine.then(|| (cells.push(a), goals.push(b)));
                }
                4 => {
                    assert_eq!(fleet.remove(unit).is_ok(), unit < cells.len());
                    (unit < cells.len()).then(|| (cells.remove(unit), goals.remove(unit)));
                }
                5 => {
                    let (open, is_fine) =
                        (!grid.is_open(a), !cells.contains(&a) && !goals.contains(&a));
                    assert_eq!(fleet.set_open(a, open).is_ok(), is_fine);
                    is_fine.then(|| grid.set_open(a, open).unwrap());
                }
                _ => {
                    step(&mut fleet);
                    for ((&from, &to), &goal) in cells.iter().zip(fleet.cells()).zip(&goals) {
                        assert_eq!(reaches(from, goal), reaches(to, goal), "a unit was trapped");
                    }
                    cells = fleet.cells().to_vec();
                }
            }
            assert_eq!((fleet.cells(), fleet.goals()), (&cells[..], &goals[..]));
            assert_eq!(*fleet.grid(), grid);
        }
        // Each goal still has its own way: alone, the last unit goes straight there.
        (1..cells.len()).for_each(|_| fleet.remove(0).unwrap());
        let ends = cells.last().zip(goals.last());
        if let Some(found) = ends.and_then(|(a, b)| gridwave_bfs::path(&grid, *a, *b).unwrap()) {
            let mut walk = fleet.cells().to_vec();
            while fleet.cells() != fleet.goals() && walk.len() <= grid.open_count() {
                walk.push(fleet.step().unwrap()[0]);
            }
            assert_eq!(grid.path_cost(&walk), Ok(found.distance()));
        }
    }
}

#[test]
fn two_units_pass_in_a_dead_end_without_delay() {
    let grid: Grid = "#.#######\n.........".parse().unwrap();
    for seed in 0..20 {
        let fleet = Fleet::new(&grid, [(1, 7), (1, 8)], [(1, 8), (1, 7)]).unwrap();
        assert!(settles(&mut fleet.with_seed(seed), 15));
    }
}

#[test]
fn crowds_in_mazes_settle_where_a_plan_exists() {
    let mut solvable = 0;
    for seed in 0..60 {
        let grid = generate::maze((13, 13), 1, seed).unwrap();
        let (starts, goals) = cases::units(&mut Rand32::new(seed), &grid, 9);
        if let Ok(Some(_)) = Planner::new(&starts, &goals).plan_until(&grid, looks(10)) {
            assert!(settles(&mut Fleet::new(&grid, starts, goals).unwrap(), 10_000), "seed {seed}");
            solvable += 1;
        }
    }
    assert!(solvable > 50);
}

#[test]
fn a_crowd_leaves_by_one_exit_with_one_table() {
    let grid = generate::rooms((20, 20), 6, 1).unwrap();
    let (starts, goals) = cases::units(&mut Rand32::new(1), &grid, 100);
    let mut fleet = Fleet::new(&grid, &starts, vec![goals[0]; 100]).unwrap();
    assert_eq!(fleet.table_bytes(), Fleet::new(&grid, starts[0], goals[0]).unwrap().table_bytes());
    for _ in 0..300 {
        if let Some(unit) = fleet.cells().iter().position(|&cell| cell == goals[0]) {
            fleet.remove(unit).unwrap();
        }
        step(&mut fleet);
    }
    assert!(fleet.is_empty(), "{fleet:?}");
}

#[test]
fn a_unit_that_waits_for_a_taken_niche_lets_others_by() {
    let grid: Grid = "##.##\n.....\n.....".parse().unwrap();
    let mut fleet = Fleet::new(&grid, [(0, 2), (1, 2)], [(0, 2), (0, 2)]).unwrap();
    let unit = fleet.add((1, 0), (1, 4)).unwrap();
    (0..12).for_each(|_| step(&mut fleet));
    assert_eq!(fleet.cells()[unit], (1, 4));
}

#[test]
fn goals_that_nobody_needs_are_dropped() {
    let grid = Grid::open((64, 64)).unwrap();
    let mut fleet = Fleet::new(&grid, (0, 0), (0, 1)).unwrap();
    let at_first = fleet.table_bytes();
    grid.open_cells().take(200).for_each(|goal| fleet.set_goal(0, goal).unwrap());
    assert!(fleet.table_bytes() < 2 * at_first);
}

#[test]
fn a_unit_waits_at_a_shut_door() -> Result<(), Error> {
    let mut fleet = Fleet::new(&Grid::open((1, 5))?, (0, 0), (0, 4))?;
    fleet.set_open((0, 2), false)?;
    assert!(!settles(&mut fleet, 100) && fleet.cells() == [(0, 0)]);
    fleet.set_open((0, 2), true)?;
    assert!(settles(&mut fleet, 4));
    Ok(())
}

#[test]
fn one_push_may_pass_through_every_unit() -> Result<(), Error> {
    let count = 100_000;
    let starts = Vec::from_iter((0..count).map(|col| Cell::new(0, col)));
    let mut fleet = Fleet::new(&Grid::open((1, count + 1))?, starts, vec![(0, count); count])?;
    assert_eq!(fleet.step()?[0], (0, 1));
    Ok(())
}
