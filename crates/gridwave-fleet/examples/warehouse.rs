//! A running warehouse: each of 500 robots gets a new order as soon as it has reached a pick face.

use gridwave_bfs::{Cell, Grid};
use gridwave_fleet::{Error, Fleet};
use oorandom::Rand32;

const ROBOTS: usize = 500;
const TICKS: usize = 1000;

/// How many orders each robot has picked.
fn shift() -> Result<[usize; ROBOTS], Error> {
    let is_shelf = |cell: Cell| cell.row % 4 >= 2 && cell.col % 12 >= 2;
    let floor = Grid::from_fn((82, 122), |cell| !is_shelf(cell))?;
    let faces = Vec::from_iter(floor.open_cells().filter(|at| at.row % 4 == 1 && at.col % 3 == 2));
    let mut random = Rand32::new(1);
    let mut order = || faces[random.rand_range(0..faces.len() as u32) as usize];

    let starts = Vec::from_iter(floor.open_cells().step_by(11).take(ROBOTS));
    let mut fleet = Fleet::new(&floor, starts, [(); ROBOTS].map(|()| order()))?;
    let mut picked = [0; ROBOTS];
    for _ in 0..TICKS {
        fleet.step()?;
        for (robot, count) in picked.iter_mut().enumerate() {
            if fleet.cells()[robot] == fleet.goals()[robot] {
                *count += 1;
                fleet.set_goal(robot, order())?;
            }
        }
    }
    Ok(picked)
}

fn main() -> Result<(), Error> {
    let picked = shift()?;
    let (all, fewest) = (picked.iter().sum::<usize>(), picked.iter().min().unwrap_or(&0));
    println!("{all} orders in {TICKS} ticks, and at least {fewest} for every robot");
    Ok(())
}

#[test]
fn no_robot_is_held_up() {
    assert!(shift().unwrap().iter().all(|&count| count >= 5));
}
