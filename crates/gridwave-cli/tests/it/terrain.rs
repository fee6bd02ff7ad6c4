use serde_json::{Value, json};

use crate::rasters::{folder_with, run_in};
use crate::{answer, gridwave, refuses};

/// A row of cells of 100 metres.
fn raster(values: &str) -> String {
    let cols = values.split(' ').count();
    format!("ncols {cols} nrows 1 xllcorner 0 yllcorner 0 cellsize 100 nodata_value -9\n{values}")
}

fn is_near(found: &Value, expected: f64) -> bool {
    found.as_f64().is_some_and(|found| (found - expected).abs() < 1e-5)
}

#[test]
fn a_slope_gives_seconds_each_way() {
    let (dem, cover) = (raster("0 20 -9"), raster("1 3 1"));
    let folder = folder_with(&[("dem.asc", &dem), ("cover.asc", &cover), ("plain.txt", "...")]);
    let [up, down] = [0.25, 0.15].map(|slope: f64| 60.0 * (3.5 * slope).exp());
    for (arguments, seconds) in [
        ("dem.asc --slope tobler", up),
        ("dem.asc --slope tobler --metres --octile --mean-cost", up),
        ("dem.asc --slope tobler --reverse", down),
        ("dem.asc --slope -0.4:5,0:1,0.4:2", 150.0),
        ("plain.txt --heights dem.asc --slope tobler", up),
        ("cover.asc --cost values --heights dem.asc --slope tobler --moves 16", 2.0 * up),
    ] {
        let found = run_in(&folder, &format!("dist --from 0,0 {arguments}"));
        let row = &found["distances"][0];
        assert!(is_near(&row[1], seconds) && row[2].is_null(), "{arguments}: {found}");
    }
}

#[test]
fn bad_terrain_is_named() {
    let (dem, short) = (raster("0 20 -9"), raster("1 1"));
    let folder = folder_with(&[("dem.asc", &dem), ("short.asc", &short), ("plain.txt", "...")]);
    for (arguments, reason) in [
        ("dist short.asc --heights dem.asc --slope tobler", "--heights: dem.asc: "),
        ("dist dem.asc --heights plain.txt --slope tobler", "0,0 holds \".\", which is no number"),
        ("dist plain.txt --heights dem.asc --slope tobler --from 0,2", "it has no height"),
        ("dist plain.txt --heights dem.asc --slope tobler -o dem.asc", "is an input"),
        ("dist plain.txt --heights dem.asc", "--slope"),
        ("dist plain.txt --slope tobler", "needs --heights"),
        ("dist dem.asc --slope tobler --cost values", "needs --heights"),
        ("dist dem.asc --slope 1:1,0:1", "each above the one before"),
        ("dist dem.asc --slope tobler --moves any", "16 moves"),
        ("dist plain.txt --wind 90,0.5", "--wind: a wind's ratio"),
        ("dist plain.txt --wind 90", "as in 90,3"),
        ("escape plain.txt --moves 16", "--arrival"),
        ("escape plain.txt --wind 90,2", "--arrival"),
        ("escape plain.txt --margin 3", "--arrival"),
        ("escape plain.txt --arrival dem.asc", "no exit"),
        ("escape plain.txt --arrival dem.asc --speed 2", "cannot be used with"),
        ("escape plain.txt --arrival short.asc --to 0,1", "do not line up"),
    ] {
        let found = run_in(&folder, &format!("{arguments} --from 0,0"));
        assert!(found.as_str().is_some_and(|text| text.contains(reason)), "{arguments}: {found}");
    }
}

#[test]
fn steps_have_their_true_lengths() {
    let field = "S....\n.....\n.....\n....E";
    let [two, five] = [2_f64.sqrt(), 5_f64.sqrt()];
    for (flags, distance) in [
        ("--moves 16", five + 2.0 * two),
        ("--moves 16 --octile", five + 2.0 * two),
        ("--moves any", 5.0),
        ("--wind 0,1", 1.0 + 3.0 * two),
    ] {
        let found = answer(&format!("path {flags}"), field);
        assert!(is_near(&found["distance"], distance), "{flags}: {found}");
    }
    let line = &answer("path --moves any", field)["line"];
    let line = line.as_array().unwrap();
    assert_eq!([&line[0], &line[line.len() - 1]], [&json!([0.0, 0.0]), &json!([3.0, 4.0])]);
    assert_eq!(answer("dist --wind -90,1.25", ".S.")["distances"], json!([[1.0, 0.0, 4.0]]));
    refuses("regions --wind 0,2", field, "no direction");
    refuses("dist --moves 17", field, "any");
}

#[test]
fn reverse_and_corridor_follow_one_way_steps() {
    let back = answer("dist --reverse --one-way 0,1:0,2 --cost ~=5", "~S.");
    assert_eq!(back["distances"], json!([[1, 0, null]]));
    let found = answer("corridor --one-way 0,3:0,4", ".S.E.");
    assert_eq!(found, json!({"distance": 2.0, "corridor": [[4.0, 2.0, 2.0, 2.0, null]]}));
    assert_eq!(answer("corridor --summary", "S#E"), json!({"distance": null}));
}

#[test]
fn an_escape_races_a_raster_of_times() {
    let (road, fire) = (raster("1 1 1 1 1"), raster("-9 500 260 20 -9"));
    let folder = folder_with(&[("road.asc", &road), ("fire.asc", &fire)]);
    let run = |flags: &str| {
        let race = "escape road.asc --metres --arrival fire.asc --margin 50 --to 0,0";
        run_in(&folder, &format!("{race} {flags}"))
    };
    let last = json!([[u32::MAX, 450.0, 210.0, -30.0, -130.0]]);
    assert_eq!(run("--safety -o last.tif"), json!({"time": null, "path": null, "safety": last}));
    let stored = gridwave_io::Reader::new().keep_values().load(folder.path().join("last.tif"));
    let stored = stored.unwrap().values.unwrap();
    let stored: Vec<_> = stored.iter().filter_map(gridwave_io::Value::number).collect();
    assert_eq!(stored, [u32::MAX.into(), 450.0, 210.0, -30.0, -130.0]);

    assert_eq!(run("--from 0,2=210"), json!({"time": 410.0, "path": [[0, 2], [0, 1], [0, 0]]}));
    let crowd = run("--from 0,1=300 --from 0,2 --from 0,2=211 --each");
    assert_eq!(crowd["each"], json!([400.0, 200.0, null]));
    assert_eq!([&crowd["time"], &crowd["trapped"]], [&json!(200.0), &json!(1)]);
}

#[test]
fn a_raster_from_dist_can_be_the_arrival() {
    let folder = folder_with(&[("fuel.txt", "..#."), ("road.txt", "...E")]);
    for file in ["fire.npy", "fire.tif", "fire.asc", "fire.csv"] {
        run_in(&folder, &format!("dist fuel.txt --from 0,0 -o {file}"));
        let found = run_in(&folder, &format!("escape road.txt --safety --arrival {file}"));
        assert_eq!(found["safety"], json!([[0.0, 1.0, u32::MAX, u32::MAX]]), "{file}: {found}");
    }
}

#[test]
fn an_empty_cell_of_the_arrival_is_never() {
    let folder = folder_with(&[("road.txt", "EEE\nEEE\nEEE")]);
    let run = |times: &str| {
        std::fs::write(folder.path().join("fire.csv"), times).unwrap();
        run_in(&folder, "escape road.txt --safety --arrival fire.csv")
    };
    let never = u32::MAX;
    let middle = json!([[never, never, never], [never, 5.0, never], [never, never, never]]);
    for times in [",,\n,5,\n,,\n", ";;\r\n;5,0;\r\n;;\r\n\r\n", "\t\t\n\t5\t\n\t\t"] {
        assert_eq!(run(times)["safety"], middle, "{times:?}");
    }
    let cross = json!([[1.0, never, 2.0], [never, never, never], [3.0, never, 4.0]]);
    for times in ["1,,2\n,,\n3,,4", "a,b,c\n1,,2\n,,\n3,,4", ",,,\n,1,,2\n,,,\n,3,,4\n,,,"] {
        assert_eq!(run(times)["safety"], cross, "{times:?}");
    }
    assert!(run(",,\n,5,\n").as_str().unwrap().contains("do not line up"));
    assert!(
        run("1,2,3\n4,n/a,6\n7,8,9").as_str().unwrap().contains("column 2: \"n/a\" is no number")
    );
}

#[test]
fn a_negative_arrival_gets_a_warning() {
    let folder = folder_with(&[("road.txt", "#.E"), ("fire.txt", "-1\t-1\t4")]);
    let mut command = gridwave("escape road.txt --safety --arrival fire.txt");
    let warning = String::from_utf8(command.current_dir(&folder).output().unwrap().stderr).unwrap();
    assert!(warning.contains("cell 0,1 holds -1"), "{warning}");
}

#[test]
fn at_any_angle_a_length_is_that_of_the_line() {
    let header = "ncols 5 nrows 4 xllcorner 0 yllcorner 0";
    let field = format!("{header} dx 10 dy 20\n{}", "1 1 1 1 1\n".repeat(4));
    let found = answer("path --moves any --from 0,0 --to 3,4", &field);
    let line: Vec<[f64; 2]> = serde_json::from_value(found["line"].clone()).unwrap();
    for (key, height, width) in [("length", 1.0, 1.0), ("length_m", 20.0, 10.0)] {
        let legs = line.iter().zip(&line[1..]);
        let length = legs.map(|(a, b)| (height * (b[0] - a[0])).hypot(width * (b[1] - a[1]))).sum();
        assert!(is_near(&found[key], length), "{found}");
    }
    // The path through the cells is 1 + 3 * 1.41 long.
    assert!(found["length"].as_f64().unwrap() < 5.2);
}
