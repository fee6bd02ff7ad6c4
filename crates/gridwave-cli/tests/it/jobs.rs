use insta_cmd::assert_cmd_snapshot;

use crate::gridwave;

const MAZE: &str = "S..#.\n.#.#.\n.#..E\n";
const FIRE: &str = "######\n#*.@.#\n####.#\n";

#[test]
fn dist() {
    assert_cmd_snapshot!(gridwave("dist").pass_stdin(MAZE), @"
    success: true
    exit_code: 0
    ----- stdout -----
    0 1 2 # 8
    1 # 3 # 7
    2 # 4 5 6

    Reached 11 of 11 open cells; the farthest is at 8.

    ----- stderr -----
    ");
    assert_cmd_snapshot!(gridwave("dist --from x=2,y=0 --from 0,0=1 --json").pass_stdin("...#.\n"), @r#"
    success: true
    exit_code: 0
    ----- stdout -----
    {"rows":1,"cols":5,"reached":3,"max":1,"sum":2,"distances":[[1,1,0,null,null]]}

    ----- stderr -----
    "#);
    assert_cmd_snapshot!(gridwave("dist --json --summary").pass_stdin(MAZE), @r#"
    success: true
    exit_code: 0
    ----- stdout -----
    {"rows":3,"cols":5,"reached":11,"max":8,"sum":39}

    ----- stderr -----
    "#);
}

#[test]
fn path() {
    assert_cmd_snapshot!(gridwave("path").pass_stdin(MAZE), @"
    success: true
    exit_code: 0
    ----- stdout -----
    S o o # .
    . # o # .
    . # o o E

    Distance 6: 6 steps from 0,0 to 2,4.

    ----- stderr -----
    ");
    assert_cmd_snapshot!(gridwave("path --to 1,2 --json").pass_stdin(MAZE), @r#"
    success: true
    exit_code: 0
    ----- stdout -----
    {"distance":3,"length":3.0,"path":[[0,0],[0,1],[0,2],[1,2]]}

    ----- stderr -----
    "#);
    assert_cmd_snapshot!(gridwave("path --json").pass_stdin("S#E"), @r#"
    success: false
    exit_code: 1
    ----- stdout -----
    {"distance":null,"length":null,"path":null}

    ----- stderr -----
    "#);
}

#[test]
fn flow() {
    assert_cmd_snapshot!(gridwave("flow --blocked 0,4").pass_stdin(MAZE), @"
    success: true
    exit_code: 0
    ----- stdout -----
    > > v # B
    ^ # v # v
    ^ # > > E

    There is a way from 11 of 11 open cells; the farthest is at 8.

    ----- stderr -----
    ");
}

#[test]
fn fill() {
    assert_cmd_snapshot!(gridwave("fill --order").pass_stdin("S.#.\n..#."), @"
    success: true
    exit_code: 0
    ----- stdout -----
    S o # .
    o o # .

    Reached 4 of 6 open cells.
    Order: 0,0 1,0 0,1 1,1

    ----- stderr -----
    ");
    assert_cmd_snapshot!(gridwave("fill --order --json").pass_stdin("S.#."), @r#"
    success: true
    exit_code: 0
    ----- stdout -----
    {"reached":2,"order":[[0,0],[0,1]]}

    ----- stderr -----
    "#);
}

#[test]
fn regions() {
    assert_cmd_snapshot!(gridwave("regions").pass_stdin("..#.\n#.#."), @"
    success: true
    exit_code: 0
    ----- stdout -----
    1 1 # 2
    # 1 # 2

    2 regions; the largest has 3 cells.

    ----- stderr -----
    ");
    assert_cmd_snapshot!(gridwave("regions --json").pass_stdin("..#.\n#.#."), @r#"
    success: true
    exit_code: 0
    ----- stdout -----
    {"count":2,"largest":3,"areas":[3,2],"boxes":[[0,0,1,1],[0,3,1,3]],"centroids":[[0.3333333333333333,0.6666666666666666],[0.5,3.0]],"perimeters":[8,6],"labels":[[1,1,0,2],[0,1,0,2]]}

    ----- stderr -----
    "#);
}

#[test]
fn escape() {
    assert_cmd_snapshot!(gridwave("escape").pass_stdin(FIRE), @"
    success: true
    exit_code: 0
    ----- stdout -----
    Tick 0:
    # # # # # #
    # * . @ . #
    # # # # . #

    Tick 1:
    # # # # # #
    # * * S @ #
    # # # # . #

    Tick 2:
    # # # # # #
    # * * S o #
    # # # # @ #

    * fire   S start   @ walker   o its way

    Out in 3 ticks.

    ----- stderr -----
    ");
    assert_cmd_snapshot!(gridwave("escape --fire 2,4 --json").pass_stdin(FIRE), @r#"
    success: false
    exit_code: 1
    ----- stdout -----
    {"ticks":null,"path":null}

    ----- stderr -----
    "#);
}

#[test]
fn solve() {
    assert_cmd_snapshot!(gridwave("solve boj-5427").pass_stdin(format!("1\n6 3\n{FIRE}")), @"
    success: true
    exit_code: 0
    ----- stdout -----
    3

    ----- stderr -----
    ");
}

#[test]
fn matrix() {
    assert_cmd_snapshot!(gridwave("matrix").pass_stdin("S.S#S"), @"
    success: true
    exit_code: 0
    ----- stdout -----
                    0,0       0,2       0,4
          0,0         0         2      none
          0,2         2         0      none
          0,4      none      none         0

    ----- stderr -----
    ");
    assert_cmd_snapshot!(gridwave("matrix --octile --json").pass_stdin("S.E\nSE."), @r#"
    success: true
    exit_code: 0
    ----- stdout -----
    {"from":[[0,0],[1,0]],"to":[[0,2],[1,1]],"distances":[[2.0,1.414213],[2.414213,1.0]]}

    ----- stderr -----
    "#);
}
