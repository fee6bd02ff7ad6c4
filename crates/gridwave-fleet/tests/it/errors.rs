use gridwave_bfs::{Grid, Moves, Wrap};
use gridwave_fleet::{Fleet, Planner};

type Cells<'a> = &'a [(usize, usize)];

/// The planner's message, which a fleet must share unless it takes the units.
fn refusal(grid: &Grid, starts: Cells<'_>, goals: Cells<'_>) -> String {
    let error = Planner::new(starts, goals).plan(grid).unwrap_err();
    assert!(Fleet::new(grid, starts, goals).err().is_none_or(|theirs| theirs == error));
    error.to_string()
}

#[test]
fn a_bad_unit_is_named() {
    let grid: Grid = "...#.".parse().unwrap();
    let second = |start, goal| refusal(&grid, &[(0, 0), start], &[(0, 1), goal]);
    assert_eq!(second((0, 0), (0, 2)), "unit 0 and unit 1 both start on cell 0,0");
    assert_eq!(second((0, 2), (0, 1)), "unit 0 and unit 1 both have cell 0,1 as their goal");
    assert_eq!(second((0, 3), (0, 2)), "the start of unit 1: cell 0,3 is a wall");
    assert_eq!(second((0, 2), (0, 3)), "the goal of unit 1: cell 0,3 is a wall");
    assert_eq!(second((0, 2), (1, 0)), "the goal of unit 1: cell 1,0 is outside the 1x5 grid");
    assert_eq!(second((0, 2), (0, 4)), "unit 1 cannot reach its goal 0,4 from cell 0,2");
    assert!(refusal(&grid, &[(0, 0)], &[]).contains("one start and one goal"));
}

#[test]
fn a_grid_of_the_wrong_kind_is_refused() {
    let open = || Grid::open((2, 2)).unwrap();
    for (grid, cause) in [
        (open().with_moves(Moves::KNIGHT), "4, 8 or hex moves"),
        (open().with_wrap(Wrap::All), "no wrapping"),
        (Grid::open((2, 2, 2)), "2-D"),
        (open().with_agent(2), "units of one cell"),
        (open().with_costs([1, 0, 1, 1]), "more than 0"),
    ] {
        assert!(refusal(&grid.unwrap(), &[(0, 0)], &[(0, 0)]).contains(cause));
    }
}
