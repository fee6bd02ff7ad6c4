//! A roguelike's monsters: a pack of wolves closes in on the player, and the rabbits flee.

use gridwave_bfs::{Cell, Error, Grid, Moves, Search};

const DUNGEON: &str = "
    ....#...........
    ....#..####..#..
    .......#.....#..
    ....#..#..####..
    ....#...........";

fn main() -> Result<(), Error> {
    let grid = DUNGEON.parse::<Grid>()?.with_moves(Moves::EIGHT_NO_CUT)?;
    let player = Cell::new(2, 3);
    // The player is listed with the pack, so that no wolf steps onto that cell.
    let mut pack = [player, Cell::new(0, 9), Cell::new(0, 10), Cell::new(0, 11), Cell::new(4, 9)];
    let mut rabbits = [Cell::new(1, 2), Cell::new(3, 1)];

    // One flow serves any number of units, for as long as the player stands still.
    let chase = Search::new(player).flow(&grid)?;
    let away = Search::new(player).flee(&grid)?;
    for turn in 1..=8 {
        chase.advance(&mut pack)?;
        away.advance(&mut rabbits)?;
        println!("turn {turn}: wolves at {:?}, rabbits at {rabbits:?}", &pack[1..]);
    }
    assert!(pack.contains(&Cell::new(2, 4)), "the first wolf is in the doorway");
    Ok(())
}

#[test]
fn runs() -> Result<(), Error> {
    main()
}
