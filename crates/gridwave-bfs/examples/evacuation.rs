//! An evacuation study: how long may people stay in each place once a fire has started?

use gridwave_bfs::{Error, Grid, Race};

const FLOOR: &str = "
    ##############
    #*..#....#...#
    #...#....#...#
    ##.####.###.##
    #............E
    #####.########
    #.......######
    ##############";

fn main() -> Result<(), Error> {
    let floor: Grid = FLOOR.parse()?;
    // Smoke takes two ticks for each cell.
    let fire = Race::default().hazards((1, 1)).hazard_pace(1, 2).exits((4, 13));
    println!("The last tick at which to leave:\n{}", fire.safety(&floor)?);

    for alarm in [4, 12] {
        match fire.clone().walker((6, 1), alarm).escape(&floor)? {
            Some(escape) => {
                println!("Alarm at tick {alarm}: the basement is out at {}.", escape.ticks())
            }
            None => println!("Alarm at tick {alarm}: the basement is cut off."),
        }
    }
    Ok(())
}
