//! A game level with a ledge, a door and a teleporter. One flow leads every unit to the treasure.

use gridwave_bfs::{Cell, Error, Grid, Search};

const LEVEL: &str = "
    ......#...
    ......#...
    ..........
    ......#...";

const TREASURE: Cell = Cell::new(0, 9);
const DOOR: [Cell; 2] = [Cell::new(2, 6), Cell::new(2, 7)];
const TELEPORTER: [Cell; 2] = [Cell::new(0, 5), Cell::new(3, 9)];

fn main() -> Result<(), Error> {
    // The top two rows are a terrace. One can jump down anywhere, but climb only at the stairs.
    let ledge = (1..6).map(|col| ((2, col), (1, col)));
    let mut level = LEVEL.parse::<Grid>()?.without_steps(ledge)?.with_portals([(
        TELEPORTER[0],
        TELEPORTER[1],
        6,
    )])?;
    let guard = Cell::new(1, 4);
    let thief = Cell::new(3, 4);

    let flow = Search::new(TREASURE).flow(&level)?;
    println!("With the door open:\n{}", flow.distances().on(&level));
    assert!(flow.walk(guard).any(|cell| cell == DOOR[0]), "the guard jumps down");

    level.set_thin_wall(DOOR[0], DOOR[1], true)?;
    let flow = Search::new(TREASURE).flow(&level)?;
    println!("With the door shut:\n{}", flow.distances().on(&level));
    let way: Vec<Cell> = flow.walk(thief).collect();
    println!("The thief goes {way:?}");
    assert!(way.contains(&Cell::new(1, 0)), "the thief takes the stairs");
    assert!(way.windows(2).any(|step| step == TELEPORTER), "and then the teleporter");
    Ok(())
}

#[test]
fn runs() -> Result<(), Error> {
    main()
}
