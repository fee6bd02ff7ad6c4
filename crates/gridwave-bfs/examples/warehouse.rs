//! Warehouse robots: one table knows the way to every pick face, and each robot takes the best free
//! step.

use gridwave_bfs::{Cell, Error, Grid, Table};

fn main() -> Result<(), Error> {
    let is_shelf = |cell: Cell| cell.row % 4 >= 2 && cell.col % 12 >= 2;
    let floor = Grid::from_fn((82, 122), |cell| !is_shelf(cell))?;
    let faces: Vec<Cell> =
        floor.open_cells().filter(|cell| cell.row % 4 == 1 && cell.col % 3 == 2).collect();
    let table = Table::new(&floor, &faces)?;
    println!("{} goals in {} KiB", faces.len(), table.bytes() / 1024);

    let mut robots = [(Cell::new(0, 0), 700), (Cell::new(0, 1), 413), (Cell::new(81, 121), 5)];
    for tick in 0..400 {
        for robot in 0..robots.len() {
            let (here, goal) = robots[robot];
            let is_free = |cell: &Cell| robots.iter().all(|other| other.0 != *cell);
            // The nearest free neighbour, even if that is a step aside for another robot.
            let best = floor
                .neighbours(here)
                .filter(is_free)
                .min_by_key(|&near| table.compare(goal, here, near));
            if let Some(next) = best.filter(|_| here != faces[goal]) {
                robots[robot].0 = next;
                if next == faces[goal] {
                    println!("tick {tick}: robot {robot} is at {next}");
                }
            }
        }
    }
    Ok(())
}
