//! `escape` for a crowd, on slow floors, and in seconds.

use insta_cmd::{Spawn, SpawnExt};
use serde_json::{Value, json};

use crate::gridwave;

/// The exit status, and what was printed: the answer, or else the error.
fn escape(arguments: &str, map: &str) -> (i32, String) {
    let mut command = gridwave(&format!("escape {arguments}"));
    let output = command.pass_stdin(map).spawn_with_info(None).1;
    let text = if output.stdout.is_empty() { output.stderr } else { output.stdout };
    (output.status.code().unwrap(), String::from_utf8(text).unwrap())
}

fn answer(arguments: &str, map: &str) -> (i32, Value) {
    let (status, text) = escape(&format!("{arguments} --json"), map);
    (status, serde_json::from_str(&text).expect(&text))
}

#[test]
fn each_walker_has_its_own_time() {
    let corridor = "@*.@.@E";
    let expected = json!({
        "ticks": 1, "path": [[0, 5], [0, 6]],
        "walkers": [[0, 0], [0, 3], [0, 5]], "each": [null, 3, 1], "trapped": 1,
    });
    assert_eq!(answer("--each", corridor), (1, expected));
    insta::assert_snapshot!(escape("--each", corridor).1, @"
    Tick 0:
    X * . @ . S E

    Tick 1:
    X * * S @ S E

    Tick 3:
    X * * S o S @

    * fire   S start   @ walker   o its way   E exit   X trapped   + within reach

    2 of 3 walkers out, the last in 3 ticks; 1 trapped.
      0,0: trapped
      0,3: 3 ticks
      0,5: 1 tick
    ");
    assert_eq!(answer("--each --from 0,5=2 --from 0,3", corridor).0, 0);
}

#[test]
fn a_walker_pays_for_a_slow_floor_and_the_fire_does_not() {
    assert_eq!(answer("--cost ~=2", "*.@~E").1["ticks"], 3);
    assert_eq!(answer("--cost ~=3", "*.@~E").1["ticks"], Value::Null);
    // With a clearance the fire has a grid of its own, which must have no costs either.
    let hall = "*~~~@.E\n.~~~...\n#######";
    assert_eq!(answer("--cost ~=9 --clearance 1 --from 0,4=4", hall).1["ticks"], Value::Null);
    assert_eq!(answer("--cost ~=9 --clearance 1 --from 0,4=3", hall).1["ticks"], 5);
}

#[test]
fn a_floor_may_be_slower_by_a_decimal() {
    // The fire is at the rubble after 3 ticks, and the walker after its cost.
    assert_eq!(answer("--cost ~=2.99", "*.@~E").1["ticks"], 3.99);
    assert_eq!(answer("--cost ~=3.01", "*.@~E").1["ticks"], Value::Null);
    let (_, off_the_edge) = answer("--cost ~=1.5 --each", "####\n#@~.\n####");
    assert_eq!((&off_the_edge["ticks"], &off_the_edge["each"]), (&json!(3.5), &json!([3.5])));
    assert_eq!(answer("--cost ~=1.5 --portal 0,1:0,3=2", "@~#E").1["ticks"], 3.5);
    // The fire takes a portal at its cost too, and is at the exit after 2 ticks.
    assert_eq!(answer("--cost ~=0.5 --portal 0,0:0,4=2", "*#@~E").1["ticks"], 1.5);
    assert_eq!(answer("--cost ~=1.5 --portal 0,0:0,4=2", "*#@~E").1["ticks"], Value::Null);
    crate::refuses("escape --cost ~=1.001", "@~E", "cell 0,1 costs 1.001");
}

#[test]
fn a_drawn_maze_is_not_left_through_its_outer_wall() {
    crate::refuses("escape", "+--+--+\n|S     \n+--+--+", "as in --to 0,1");
    crate::refuses("escape", "+--+--+\n|S    |\n+--+--+", "no gap");
}

#[test]
fn the_fire_has_any_pace() {
    // The walker is at the exit after 2 ticks, and the fire after 5 steps.
    for (every, status) in [("0.4", 1), ("0.41", 0), ("800000000", 0)] {
        assert_eq!(answer(&format!("--fire-every {every}"), "*..@.E").0, status, "{every}");
    }
    for (speed, status) in [("3.25", 1), ("3.249", 0)] {
        let arguments = format!("--cell-size 0.25m --speed 1.3 --fire-speed {speed}");
        assert_eq!(answer(&arguments, "*..@.E").0, status, "{speed}");
    }
}

#[test]
fn speeds_give_seconds() {
    let arguments = "--cell-size 0.5m --speed 2 --fire-speed 1 --from 0,2 --each --safety";
    let (_, found) = answer(arguments, "*...E#E");
    assert_eq!((&found["ticks"], &found["seconds"]), (&json!(2), &json!(0.5)));
    assert_eq!(found["each"], json!([0.5]));
    assert_eq!(found["safety"], json!([[null, 0.25, 0.75, 1.25, 1.75, null, u32::MAX]]));
    assert_eq!(answer("--cell-size 0.5 --speed 2 --from 0,0=30", "..E").1["seconds"], 30.5);
    let diagonal = escape("--octile --cell-size 2m --speed 1 --summary", "@.\n.E");
    assert_eq!(diagonal, (0, "Out in 2.83 s.\n".into()));
    assert_eq!(answer("--octile --fire 0,0=5 --from 0,0=4", "..\n.E").1["ticks"], 5.414213);
}

#[test]
fn safety_needs_no_walker() {
    let expected = json!({"ticks": null, "path": null, "safety": [[null, 0, 1, 2]]});
    assert_eq!(answer("--safety", "*..E"), (0, expected));
    let words = escape("--safety --summary", "*.E#E").1;
    assert_eq!(words, "4 open cells: 1 with no way out, 1 always safe.\n");
}

#[test]
fn times_that_cannot_work_say_why() {
    for (arguments, reason) in [
        ("--speed 1", "--speed needs --cell-size"),
        ("--fire-speed 1", "--speed <N>"),
        ("--cell-size 1m --speed 1 --fire-speed 1 --fire-every 2", "cannot be used with"),
        ("--cell-size 0m", "metres above 0"),
        ("--cell-size 1m --speed nan", "a number above 0"),
        ("--cell-size 1e300m --speed 1e-300", "--speed: at this speed"),
        ("--fire-every 1e-30", "--fire-every: the ticks"),
        ("--octile --from 0,0=4000000000", "overflow"),
    ] {
        let (status, text) = escape(arguments, "@.E");
        assert!(status == 2 && text.contains(reason), "{arguments}: {text}");
    }
}

#[test]
fn a_crowds_times_and_a_bare_picture_go_to_files() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = gridwave("escape --each --octile --bare -o times.csv -o bare.png");
    command.current_dir(&folder).pass_stdin("@#@.\n##.E").spawn_with_info(None);
    let read = |name| std::fs::read(folder.path().join(name)).unwrap();
    assert_eq!(String::from_utf8(read("times.csv")).unwrap(), "0,0,\n0,2,1.414213\n");
    // A PNG's width and height follow its first 16 bytes.
    assert_eq!(read("bare.png")[16..24], [0, 0, 0, 4, 0, 0, 0, 2]);
}
