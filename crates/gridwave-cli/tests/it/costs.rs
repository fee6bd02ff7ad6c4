//! Costs from a map's numbers, decimal costs, and smoothed paths.

use serde_json::{Value, json};

use crate::{answer, refuses, transcript};

#[test]
fn a_cells_number_is_its_cost() {
    let distance =
        |flags, map| answer(&format!("path --cost values {flags}"), map)["distance"].take();
    assert_eq!(distance("--from 0,0 --to 0,2", "191\n111"), 4);
    assert_eq!(distance("--from 0,0 --to 0,2", "1,nan,1\n0.25,0.5,-1"), Value::Null);
    assert_eq!(distance("--from 0,0 --to 0,2 --mean-cost", "255,1,1"), 129.0);
    assert_eq!(distance("--from 0,2 --to 0,0 --mean-cost", "255,1,1"), 129.0);
    assert_eq!(distance("--from 0,0 --to 1,1 --octile", "1,1\n1,0.25"), 0.353553);
    assert_eq!(distance("--from 0,0 --to 0,2", "1,1e-9,2e-9"), 3e-9);
    assert_eq!(distance("--from 0,0 --to 0,2", "1,4000000000,4000000000"), 8e9);
}

/// Halves each number under the keys that hold distances.
fn halved(value: &Value, is_distance: bool) -> Value {
    let holds_distances = |key| ["distance", "distances", "max", "sum"].contains(&key);
    match value {
        Value::Object(keys) => {
            keys.iter().map(|(key, value)| (key, halved(value, holds_distances(key)))).collect()
        }
        Value::Array(items) => items.iter().map(|item| halved(item, is_distance)).collect(),
        Value::Number(number) if is_distance => json!(number.as_f64().unwrap() / 2.0),
        other => other.clone(),
    }
}

#[test]
fn decimal_costs_change_nothing_but_the_numbers() {
    let map = "aab#aa\nbab#ba\naaaaba\nab#aaa";
    let commands =
        ["dist --nearest", "dist --max", "matrix", "fill --order --max", "path --to 0,5"];
    let flags = ["--moves 4", "--moves 8", "--moves 8-no-cut", "--moves knight", "--moves hex"];
    let flags = flags.into_iter().chain(["--wrap both --one-way 0,1:0,0 --portal 1,1:0,4=0"]);
    for (command, flags) in flags.flat_map(|flags| commands.map(|command| (command, flags))) {
        let run = |max, costs| {
            let command = command.replace("--max", max);
            let mut found =
                answer(&format!("{command} --from 0,0 --from 3,0 {flags} {costs}"), map);
            // Of equally cheap paths, or equally far cells, either may come first.
            found
                .as_object_mut()
                .unwrap()
                .retain(|key, _| !["path", "length", "order"].contains(&&**key));
            found
        };
        let whole = run("--max 7", "--cost a=1 --cost b=5");
        let halves = run("--max 3.5", "--cost a=0.5 --cost b=2.5");
        assert_eq!(halves, halved(&whole, false), "{command} {flags}");
    }
}

#[test]
fn a_portal_costs_cells_on_a_grid_and_on_a_surface() {
    for (cost, distance) in [("~=2", 5.0), ("~=0.5", 3.5)] {
        let arguments = format!("path --octile --portal 0,1:0,3=3 --cost {cost}");
        assert_eq!(answer(&arguments, "S~#E")["distance"], distance);
    }
}

#[test]
fn a_surface_fills_in_the_order_of_distance() {
    let order = json!([[0, 1], [0, 2], [0, 0]]);
    assert_eq!(answer("fill --order --cost ~=0.5", ".S~")["order"], order);
}

#[test]
fn a_printed_distance_is_a_limit_that_reaches_its_cell() {
    for cost in ["~=1", "~=0.7"] {
        let arguments = format!("path --octile --cost {cost}");
        let map = "S...\n.~..\n..~.\n...E";
        let distance = answer(&arguments, map)["distance"].take();
        assert_eq!(answer(&format!("{arguments} --max {distance}"), map)["distance"], distance);
    }
}

#[test]
fn a_scenario_may_have_decimal_costs() {
    let folder = tempfile::tempdir().unwrap();
    let map = folder.path().join("a");
    std::fs::write(&map, ".~.#.").unwrap();
    let rows = "version 1\n0 a 5 1 0 0 2 0 2\n0 a 5 1 0 0 4 0 0";
    let found = answer(&format!("scen --cost ~=0.5 --map {}", map.display()), rows);
    assert_eq!(found["lengths"], json!([1.5, null]));
}

#[test]
fn costs_that_cannot_work_say_why() {
    refuses("path --cost ~=-1", "S~E", "a cost from 0");
    refuses("path --cost values", "S.E", "no numbers");
    refuses("path --cost ~=0.5 --straight", "S~E", "needs whole costs");
    refuses("dist --cost ~=3000000000", "S~~", "at cell 0,2");
    refuses("escape --mean-cost", "S.E", "no --mean-cost");
}

#[test]
fn a_smoothed_path_has_waypoints() {
    let open = "S....\n.....\n.....\n....E";
    let found = answer("path --smooth", open);
    assert_eq!(found["waypoints"], json!([[0, 0], [3, 4]]));
    assert_eq!(found["smooth_length"], 5.0);
    insta::assert_snapshot!(transcript("path --smooth --summary", open), @"
    Distance 7: 7 steps from 0,0 to 3,4.
    Smoothed to 2 waypoints: 5.00 cells.
    ");
    assert_eq!(answer("path --smooth", "S#E").get("waypoints"), Some(&Value::Null));
    let round_the_mud = answer("path --smooth --cost ~=9.5", "S~E\n...");
    assert_eq!(round_the_mud["waypoints"], json!([[0, 0], [1, 1], [0, 2]]));
    refuses("path --smooth --moves hex", open, "--smooth");
}

#[test]
fn waypoints_on_a_raster_are_in_metres_too() {
    let raster = "ncols 3 nrows 1 xllcorner 10 yllcorner 20 cellsize 2\n7 7 7";
    let found = answer("path --smooth --from 0,0 --to 15m,21m", raster);
    assert_eq!(found["waypoints_m"], json!([[11.0, 21.0], [15.0, 21.0]]));
    assert_eq!(found["smooth_length_m"], 4.0);
}
