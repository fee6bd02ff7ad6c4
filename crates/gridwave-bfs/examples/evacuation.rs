//! An evacuation study: who gets out once a fire has started, and how long may people stay?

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
    let mut floor: Grid = FLOOR.parse()?;
    // The basement's stairs take four ticks to climb, and smoke takes two for any cell.
    floor.set_cost((5, 5), 4)?;
    let fire = Race::default().hazards((1, 1)).hazard_pace(1, 2).exits((4, 13));
    println!("The last tick at which to leave:\n{}", fire.safety(&floor)?);

    // The basement hears the alarm six ticks after the offices.
    let people = fire.walker((1, 6), 0).walker((1, 11), 0).walker((6, 1), 6);
    assert_eq!(people.each(&floor)?, [Some(10), Some(5), None]);
    Ok(())
}

#[test]
fn runs() -> Result<(), Error> {
    main()
}
