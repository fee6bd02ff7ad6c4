use insta_cmd::assert_cmd_snapshot;

use crate::gridwave;

const YARD: &str = "S.~.\n.#~.\n...E\n";

#[test]
fn moves_and_costs() {
    assert_cmd_snapshot!(gridwave("dist --cost ~=5 --moves hex").pass_stdin(YARD), @"
    success: true
    exit_code: 0
    ----- stdout -----
    0 1 6 6
     1 # 8 5
    2 2 3 4

    Reached 11 of 11 open cells; the farthest is at 8.

    ----- stderr -----
    ");
    assert_cmd_snapshot!(gridwave("dist --open ~ --octile --max 3.5").pass_stdin(YARD), @"
    success: true
    exit_code: 0
    ----- stdout -----
    0.0 1.0 2.0 3.0
    1.0   # 3.0 3.4
    2.0 3.0   .   .

    Reached 9 of 11 open cells; the farthest is at 3.41.

    ----- stderr -----
    ");
    assert_cmd_snapshot!(gridwave("path --open ~ --octile --moves 8 --json").pass_stdin(YARD), @r#"
    success: true
    exit_code: 0
    ----- stdout -----
    {"distance":3.828426,"length":3.82842712474619,"path":[[0,0],[0,1],[1,2],[2,3]]}

    ----- stderr -----
    "#);
    assert_cmd_snapshot!(gridwave("regions --wall #~ --wrap horizontal").pass_stdin("..~.\n.#~.\n"), @"
    success: true
    exit_code: 0
    ----- stdout -----
    1 1 # 1
    1 # # 1

    1 region; the largest has 5 cells.

    ----- stderr -----
    ");
    assert_cmd_snapshot!(gridwave("dist --open ~ --octile --moves knight").pass_stdin(YARD), @"
    success: false
    exit_code: 2
    ----- stdout -----

    ----- stderr -----
    error: octile lengths need diagonals: use 8, 8-no-squeeze or 8-no-cut moves, or 18 or 26 in 3-D
    ");
}

#[test]
fn nearest_and_closest() {
    assert_cmd_snapshot!(gridwave("dist --nearest --json").pass_stdin("S...S#."), @r#"
    success: true
    exit_code: 0
    ----- stdout -----
    {"rows":1,"cols":7,"reached":5,"max":2,"sum":4,"distances":[[0,1,2,1,0,null,null]],"nearest":[[0,0,0,1,1,null,null]]}

    ----- stderr -----
    "#);
    assert_cmd_snapshot!(gridwave("path --closest --straight").pass_stdin("S..#E"), @"
    success: false
    exit_code: 1
    ----- stdout -----
    S o o # E

    No route. The closest cell is at distance 2: 2 steps from 0,0 to 0,2.

    ----- stderr -----
    ");
}

#[test]
fn escapes() {
    assert_cmd_snapshot!(gridwave("escape --fire-every 2 --safety").pass_stdin("*.S..E#.E"), @"
    success: true
    exit_code: 0
    ----- stdout -----
    * 1 3 5 7 E # + E

    Out in 3 ticks.

    ----- stderr -----
    ");
    assert_cmd_snapshot!(gridwave("escape --from 0,2=3 --fire 0,0=2 --json").pass_stdin("....E"), @r#"
    success: true
    exit_code: 0
    ----- stdout -----
    {"ticks":5,"path":[[0,2],[0,3],[0,4]]}

    ----- stderr -----
    "#);
    assert_cmd_snapshot!(gridwave("escape --clearance 1").pass_stdin("#*..S.E"), @"
    success: true
    exit_code: 0
    ----- stdout -----
    Tick 0:
    # * . . @ . E

    Tick 1:
    # * * . S @ E

    Tick 2:
    # * * * S o @

    * fire   S start   @ walker   o its way   E exit

    Out in 2 ticks.

    ----- stderr -----
    ");
}

#[test]
fn scenarios() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.map"), "type octile\nheight 2\nwidth 3\nmap\n..@\n...\n")
        .unwrap();
    let scen = |options: &str| {
        let mut command = gridwave(&format!("scen {options}"));
        command.current_dir(folder.path());
        command
    };
    let rows =
        "version 1\n0\tmaps/a.map\t3\t2\t0\t0\t2\t1\t2.41421\n\n0 maps/a.map 3 2 0 0 2 0 2\n";
    assert_cmd_snapshot!(scen("--json").pass_stdin(rows), @r#"
    success: true
    exit_code: 0
    ----- stdout -----
    {"count":2,"sum":3,"max":3,"lengths":[3,null]}

    ----- stderr -----
    warning: line 4: no route from 0,0 to 0,2
    "#);
    assert_cmd_snapshot!(scen("--octile --first 1").pass_stdin(rows), @"
    success: true
    exit_code: 0
    ----- stdout -----
    2.41
    1 row, 2.41 in all; the longest is 2.41; 0 off the published length.

    ----- stderr -----
    ");
    assert_cmd_snapshot!(scen("--octile --summary").pass_stdin("version 1\n0 a.map 3 2 0 0 1 0 7"), @"
    success: false
    exit_code: 1
    ----- stdout -----
    1 row, 1.00 in all; the longest is 1.00; 1 off the published length.

    ----- stderr -----
    warning: line 2: the length is 1.00, not 7
    ");
    assert_cmd_snapshot!(scen("").pass_stdin("version 1\n0 a.map 3 2 0 0 0 2 1"), @"
    success: false
    exit_code: 2
    ----- stdout -----

    ----- stderr -----
    error: standard input: line 2: cell 2,0 is outside the 2x3 grid
    ");
}
