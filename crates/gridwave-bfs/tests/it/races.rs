//! The race against a hazard: a picture in, a picture out.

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
