//! A roguelike's monsters: wolves chase the player round each other, and a rabbit flees.

use gridwave_bfs::{Cell, Error, Goals, Grid, Moves, Search};

const DUNGEON: &str = "
    ....#...........
    ....#..####..#..
    .......#.....#..
    ....#..#..####..
    ....#...........";

fn main() -> Result<(), Error> {
    let grid = DUNGEON.parse::<Grid>()?.with_moves(Moves::EIGHT_NO_CUT)?;
    let (player, mut rabbit) = (Cell::new(2, 2), Cell::new(2, 5));
    let mut wolves = [Cell::new(0, 9), Cell::new(4, 9), Cell::new(2, 10)];

    // One flow serves any number of rabbits, for as long as the player stands still.
    let away = Search::new(player).flee(&grid)?;
    for turn in 1..=8 {
        rabbit = away.next_step(rabbit).unwrap_or(rabbit);
        for wolf in 0..wolves.len() {
            let search = Search::new(wolves[wolf]).blocked(wolves).blocked(rabbit);
            let path = search.path(&grid, Goals::new(player).or_closest())?;
            let step = path.and_then(|path| path.cells().get(1).copied());
            wolves[wolf] = step.filter(|&cell| cell != player).unwrap_or(wolves[wolf]);
        }
        println!("turn {turn}: wolves at {wolves:?}, rabbit at {rabbit:?}");
    }
    Ok(())
}
