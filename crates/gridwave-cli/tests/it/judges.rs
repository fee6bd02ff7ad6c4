use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

use insta_cmd::assert_cmd_snapshot;
use serde_json::Value;

use crate::{gridwave, refuses, transcript};

/// The example is built here, since cargo does not tell a test where examples are.
static LEARNER: LazyLock<PathBuf> = LazyLock::new(|| {
    let binary = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("learner");
    let arguments = ["--edition", "2024", "-O", "examples/learner.rs", "-o"];
    assert!(Command::new("rustc").args(arguments).arg(&binary).status().unwrap().success());
    binary
});

fn report(mut command: Command) -> Value {
    let output = command.output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(i32::from(report["passed"] == false)));
    report
}

fn learner(options: &str, mistake: &str) -> Command {
    let mut command = gridwave(&format!("check boj-5427 {options} --"));
    command.arg(&*LEARNER).arg(mistake);
    command
}

#[test]
fn a_right_solution_passes() {
    assert_eq!(report(learner("--json --runs 30", "none"))["verdict"], "passed");
}

#[test]
fn a_won_tie_is_shown_small() {
    assert_cmd_snapshot!(learner("", "tie"), @"
    success: false
    exit_code: 1
    ----- stdout -----
    Wrong answer: expected IMPOSSIBLE, got 3.

    Input:
    1
    4 3
    .#..
    #@.*
    .#..

    Expected:
    IMPOSSIBLE

    Got:
    3

    Case 1. The tick at which the hazard arrives:
    +---------+
    | . # 2 1 |
    | # 2 1 0 |
    | . # 2 1 |
    +---------+
    The tick at which the walker can, if that is sooner:
    +---------+
    | . # . . |
    | # 0 . . |
    | . # . . |
    +---------+
    There is no route.

    ----- stderr -----
    ");
}

#[test]
fn each_usual_mistake_is_caught() {
    for mistake in ["swap", "one-cell", "first-fire", "no-reset"] {
        let report = report(learner("--json", mistake));
        assert_eq!(report["verdict"], "wrong-answer", "{mistake}");
        assert!(report["input"].as_str().unwrap().len() < 80, "{mistake}: {report}");
    }
}

#[test]
fn marking_at_dequeue_times_out() {
    let output = learner("--runs 0 --timeout 0.5", "dequeue").output().unwrap();
    let words = String::from_utf8(output.stdout).unwrap();
    assert!(words.starts_with("Time-out") && words.contains("Mark it when it goes in"), "{words}");
}

#[test]
fn a_drawing_says_why_the_answer_is_one_more() {
    for (problem, input, words) in [
        ("boj-2178", "2 3\n110\n011", "counts a path's cells"),
        ("boj-2206", "2 3\n001\n100", "counts a path's cells"),
        ("boj-4179", "1 1\nJ", "takes one more tick"),
    ] {
        assert!(transcript(&format!("solve {problem} --explain"), input).contains(words));
    }
    assert!(!transcript("solve boj-3055 --explain", "1 2\nSD").contains("one more"));
}

#[test]
fn an_unknown_problem_points_to_the_list() {
    for arguments in ["solve fire", "check fire -- true", "gen fire"] {
        refuses(arguments, "", "solve --list");
    }
}

#[cfg(unix)]
#[test]
fn unruly_programs_are_told_apart() {
    let verdict = |script: &str| {
        let mut command = gridwave("check cses-1192 --json --timeout 0.3 -- sh -c");
        command.arg(script);
        report(command)["verdict"].clone()
    };
    assert_eq!(verdict("true"), "wrong-answer");
    assert_eq!(verdict("kill -SEGV $$"), "crash");
    assert_eq!(verdict("sleep 60"), "time-out");
    assert_eq!(verdict("head -c 20000000 /dev/zero; sleep 60"), "output-limit");
    assert_cmd_snapshot!(gridwave("check cses-1192 -- ./no-such-program"), @"
    success: false
    exit_code: 2
    ----- stdout -----

    ----- stderr -----
    error: could not start ./no-such-program: No such file or directory (os error 2)
    ");
}

#[cfg(target_os = "linux")]
#[test]
fn no_child_is_left_running() {
    let pids = tempfile::NamedTempFile::new().unwrap();
    let mut command = gridwave("check cses-1192 --json -- sh -c");
    command
        .arg(r#"sleep 60 & echo $! >> "$0"; setsid sleep 60 & echo $! >> "$0"; sleep 0.1"#)
        .arg(pids.path());
    report(command);
    let pids = std::fs::read_to_string(pids.path()).unwrap();
    assert!(
        pids.lines().count() >= 2
            && pids.lines().all(|pid| !PathBuf::from("/proc").join(pid).exists())
    );
}

#[test]
fn solve_lists_suggests_and_explains() {
    assert_cmd_snapshot!(gridwave("solve --list"), @"
    success: true
    exit_code: 0
    ----- stdout -----
    aoc-2022-24  Cross a valley of moving winds; then there, back and there again
    boj-1194     Count the moves from 0 to the nearest 1, with keys a-f for doors A-F
    boj-1261     Count the fewest walls to break from corner to corner
    boj-1926     Count the regions of 1s, and give the largest area
    boj-2178     Count the cells on a shortest path of 1s from corner to corner
    boj-2206     Count the cells on a shortest path of 0s from corner to corner, through at most one wall
    boj-3055     Get from S to the den D before the water *, which stays out of the den
    boj-4179     Step off the map from J before the fire F gets you (also kattis-fire3)
    boj-5427     Step off the map from @ before the fire * gets you; many cases (also kattis-fire2)
    boj-6593     Count the steps from S to E in 3-D; many cases
    boj-7562     Count the fewest knight's moves between two squares; many cases
    boj-7569     Count the days until every 0 has ripened, spreading from every 1, in 3-D
    boj-7576     Count the days until every 0 has ripened, spreading from every 1
    boj-14442    Count the cells on a shortest path of 0s from corner to corner, through at most K walls
    cses-1192    Count the regions of floor
    cses-1193    Spell a shortest path from A to B
    cses-1194    Spell a path from A to the border on which no monster M can catch you
    uva-11624    Step off the map from J before the fire F gets you; many cases

    ----- stderr -----
    ");
    assert_cmd_snapshot!(gridwave("solve boj5472"), @r#"
    success: false
    exit_code: 2
    ----- stdout -----

    ----- stderr -----
    error: unknown problem "boj5472"; the nearest name is boj-5427, and `gridwave solve --list` gives them all
    "#);
    assert_cmd_snapshot!(gridwave("solve boj-2206 --explain").pass_stdin("2 3\n010\n110\n"), @"
    success: true
    exit_code: 0
    ----- stdout -----
    4

    ----- stderr -----
    A best route, with its steps in brackets:
    +----------------+
    | (0)0 (1)1 (2)0 |
    |    1    1 (3)0 |
    +----------------+
    This judge counts a path's cells, the first one too, so its answer is the steps plus 1.
    ");
}

#[test]
fn a_seed_gives_the_same_bytes() {
    assert_cmd_snapshot!(gridwave("gen maze --size 5x9 --seed 3"), @"
    success: true
    exit_code: 0
    ----- stdout -----
    .#...#...
    .#.#.###.
    ...#...#.
    ######.#.
    .........

    ----- stderr -----
    ");
    assert_cmd_snapshot!(gridwave("gen boj-6593 --size 2x2x4 --cases 2"), @"
    success: true
    exit_code: 0
    ----- stdout -----
    2 2 4
    #...
    ...S

    ...E
    ....

    2 2 4
    ...S
    ....

    ....
    ..E.

    0 0 0

    ----- stderr -----
    ");
    assert_cmd_snapshot!(gridwave("gen aoc-2022-24 --size 5x8 --seed 2"), @"
    success: true
    exit_code: 0
    ----- stdout -----
    #.######
    #......#
    #>...v.#
    #.^..v.#
    ######.#

    ----- stderr -----
    ");
    assert_cmd_snapshot!(gridwave("gen boj-7562 --size 4x5"), @"
    success: false
    exit_code: 2
    ----- stdout -----

    ----- stderr -----
    error: boj-7562 has no valid input of size 4x5
    ");
}
