//! The race against a hazard: a picture in, a picture out.

use gridwave_bfs::{CellSet, Grid, Race, Wrap};
use insta::assert_snapshot;

use crate::picture::Picture;

const HALL: &str = "
    #########
    #*......#
    #.###.#.#
    #...@.#..
    #########";

fn ticks(text: &'static str) -> Option<u32> {
    let picture = Picture::new(text);
    picture.race().escape(&picture.grid).unwrap().map(|escape| escape.ticks())
}

#[test]
fn hazard_and_walker_times() {
    let hall = Picture::new(HALL);
    assert_snapshot!(hall.race().hazard_ticks(&hall.grid).unwrap().on(&hall.grid), @"
    +-------------------+
    | # # # # # # # # # |
    | # 0 1 2 3 4 5 6 # |
    | # 1 # # # 5 # 7 # |
    | # 2 3 4 5 6 # 8 9 |
    | # # # # # # # # # |
    +-------------------+
    ");
    assert_snapshot!(hall.race().walker_ticks(&hall.grid).unwrap().on(&hall.grid), @"
    +-------------------+
    | # # # # # # # # # |
    | # . . . . 3 4 5 # |
    | # . # # # 2 # 6 # |
    | # . 2 1 0 1 # 7 8 |
    | # # # # # # # # # |
    +-------------------+
    ");
}

#[test]
fn the_route_ends_on_the_edge_and_leaving_costs_a_tick() {
    let hall = Picture::new(HALL);
    let escape = hall.race().escape(&hall.grid).unwrap().unwrap();
    assert_eq!(escape.ticks(), 9);
    assert_snapshot!(hall.with_route(escape.cells()), @"
    #########
    #*...ooo#
    #.###o#o#
    #...@o#oo
    #########
    ");
    assert_eq!(ticks("@"), Some(1));

    let late = Race::default().walker((3, 4), 20).escape(&hall.grid).unwrap().unwrap();
    assert_eq!((escape.start(), late.start(), late.ticks()), (0, 20, 29));
}

#[test]
fn the_walker_loses_a_tie() {
    assert_eq!(ticks("@.E.*"), None);
    assert_eq!(ticks("@.E..*"), Some(2));
}

#[test]
fn the_walker_may_leave_a_cell_as_the_hazard_enters() {
    assert_eq!(ticks("*@..E"), Some(3));
}

/// If the hazard took a step for each cell that the walker's queue gives up, it would win here.
#[test]
fn the_whole_frontier_advances_each_tick() {
    let room = "
        ############
        #.....######
        #.....######
        #..@........
        #.....####.#
        #.....####.#
        ###*.......#
        ############";
    assert_eq!(ticks(room), Some(9));
}

#[test]
fn fire_at_the_edge_is_no_escape() {
    assert_eq!(ticks("#####\n#@.*.\n#####"), None);
    assert_eq!(ticks("###*\n#@#.\n###."), None);
}

#[test]
fn exits_close_the_edge() {
    assert_eq!(ticks("@.#E"), None);
}

#[test]
fn a_slow_hazard_and_a_late_one() {
    let hall = Picture::new(HALL);
    let race = hall.race().hazard_pace(1, 3).hazard((3, 8), 10);
    assert_snapshot!(race.hazard_ticks(&hall.grid).unwrap().on(&hall.grid), @"
    +----------------------------+
    |  #  #  #  #  #  #  #  #  # |
    |  #  0  3  6  9 12 15 18  # |
    |  #  3  #  #  # 15  # 16  # |
    |  #  6  9 12 15 18  # 13 10 |
    |  #  #  #  #  #  #  #  #  # |
    +----------------------------+
    ");
}

#[test]
fn safety() {
    let house = Picture::new("*...E#E.\n.#.###..");
    assert_snapshot!(house.race().safety(&house.grid).unwrap(), @"
    +-----------------+
    | . 0 1 2 3 . + + |
    | . . 0 . . . + + |
    +-----------------+
    ");
}

#[test]
fn a_wide_walker_burns_anywhere_on_its_body() {
    let hall = Picture::new("@.....\n......\n###.##\n###.##\n###*##");
    assert_snapshot!(hall.race().agent(2).walker_ticks(&hall.grid).unwrap().on(&hall.grid), @"
    +-------------+
    | 0 1 2 . . . |
    | . . . . . . |
    | # # # . # # |
    | # # # . # # |
    | # # # . # # |
    +-------------+
    ");
}

#[test]
fn a_patrol_is_waited_out_and_a_hopeless_search_ends() {
    let corridor = Picture::new("@...E");
    let guard = |cols: &[usize]| {
        let phase = |&col| {
            let mut cells = CellSet::new(&corridor.grid);
            cells.insert((0, col)).map(|_| cells).unwrap()
        };
        corridor.race().obstacles(Vec::from_iter(cols.iter().map(phase)))
    };
    assert_snapshot!(guard(&[2, 2, 2, 2, 4]).walker_ticks(&corridor.grid).unwrap(), @"
    +-----------+
    | 0 1 4 5 6 |
    +-----------+
    ");
    assert_eq!(guard(&[2, 2]).escape(&corridor.grid), Ok(None));
}

#[test]
fn options_that_cannot_work_say_why() {
    let hall = Picture::new(HALL);
    let why =
        |race: Race, grid: Result<Grid, _>| race.escape(&grid.unwrap()).unwrap_err().to_string();
    let reasons = [
        why(hall.race(), hall.grid.clone().with_wrap(Wrap::Both)),
        why(
            hall.race().obstacles([CellSet::new(&hall.grid)]),
            hall.grid.clone().with_costs([2; 45]),
        ),
        why(hall.race().hazard_pace(0, 1), Ok(hall.grid.clone())),
        why(hall.race().obstacles([]), Ok(hall.grid.clone())),
        why(hall.race().hazard_grid(Grid::open((1, 1)).unwrap()), Ok(hall.grid.clone())),
    ];
    assert_snapshot!(reasons.join("\n"), @"
    a grid that wraps both ways has no edge to step off, so it needs an exit
    among moving obstacles each step takes one tick, so the grid cannot have costs
    a hazard's pace needs at least 1 step and 1 tick
    a search needs at least one state or phase
    expected a size of 5x9, found 1x1
    ");
}
