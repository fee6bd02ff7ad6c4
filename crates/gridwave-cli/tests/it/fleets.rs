//! `gridwave fleet`.

use std::fs;

use serde_json::json;
use tempfile::TempDir;

use crate::{answer, refuses, transcript};

/// Two units that must change ends, and one that starts on the first's cell.
const ROWS: &str = "version 1\n0 a 5 2 0 0 4 0 4\n0 a 5 2 4 0 0 0 4\n0 a 5 2 0 0 2 0 2\n";

/// The command for a map, and the folder that holds it.
fn on(map: &str) -> (String, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map.txt");
    fs::write(&path, map).unwrap();
    (format!("fleet --map {}", path.display()), folder)
}

#[test]
fn two_units_pass_at_a_bay() {
    let (fleet, folder) = on(".....\n##.##");
    let plan = answer(&format!("{fleet} --units 2 --improve"), ROWS);
    assert_eq!([&plan["ticks"], &plan["sum_of_costs"], &plan["lower_bound"]], [6, 11, 8]);
    assert_eq!([&plan["paths"][0][0], &plan["paths"][1][6]], [&json!([0, 0]); 2]);

    let [gif, csv] = ["plan.gif", "plan.csv"].map(|name| folder.path().join(name));
    let files = format!("{fleet} --units 1 --summary -o {} -o {}", gif.display(), csv.display());
    assert!(transcript(&files, ROWS).starts_with("1 unit in 4 ticks."));
    assert!(fs::read(gif).unwrap().starts_with(b"GIF"));
    let text = fs::read_to_string(csv).unwrap();
    assert!(text.split_whitespace().eq(["0,0", "0,1", "0,2", "0,3", "0,4"]), "{text}");
}

#[test]
fn there_may_be_no_plan() {
    let (fleet, _folder) = on(".....\n#####");
    let nothing = json!({"ticks": null, "sum_of_costs": null, "lower_bound": null, "paths": null});
    assert_eq!(answer(&format!("{fleet} --units 2"), ROWS), nothing);
}

#[test]
fn bad_rows_are_named() {
    let (fleet, _folder) = on(".....\n##.##");
    refuses(&fleet, ROWS, "line 4: unit 0 and unit 2 both start on cell 0,0");
    refuses(&format!("{fleet} --units 4"), ROWS, "it has 3 rows");
    refuses(&fleet, "version 1\n0 a 5 2 0 0 0 1 1", "line 2: the goal of unit 0");
    refuses(&fleet, "version 1\n0 a 9 2 0 0 1 0 1", "line 2: the row is for a 2x9 map");
    refuses("fleet", "version 1\n0 a 5 2 0 0 1 0 1\n0 b 5 2 1 0 0 0 1", "line 3: all units");
}
