use std::fs;
use std::path::Path;

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::{answer, gridwave, refuses};

const OBLONG: &str = "ncols 3 nrows 2 xllcorner 100 yllcorner 0 dx 40 dy 30\n2 2 2\n2 2 2";
const DEGREES: &str = r#"GEOGCS["G",DATUM["D",SPHEROID["S",6378137,298.257223563]],UNIT["Degree",0.0174532925199433]]"#;

/// What a command prints with `--json` in a folder, or else its message.
pub(crate) fn run_in(folder: impl AsRef<Path>, arguments: &str) -> Value {
    let output = gridwave(&format!("{arguments} --json")).current_dir(folder).output().unwrap();
    let message = || String::from_utf8(output.stderr).unwrap().trim().into();
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| message())
}

pub(crate) fn folder_with(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

#[test]
fn oblong_cells_have_their_true_shape() {
    for (flags, distance, metres) in [
        ("", 2.0, 70.0),
        ("--moves 8", 1.0, 50.0),
        ("--octile", 1.666_667, 50.0),
        ("--metres", 70.0, 70.0),
        ("--metres --moves 8 --cost values", 100.0, 50.0),
    ] {
        let found = answer(&format!("path --from 120m,45m --to 1,1 {flags}"), OBLONG);
        assert_eq!([&found["distance"], &found["length_m"]], [distance, metres], "{flags}");
    }
    refuses("path --from 0,0 --to 0,1 --clearance 5m", OBLONG, "not square");
    refuses("escape --from 0,0 --speed 1", OBLONG, "needs square cells");
    refuses("escape --from 0,0 --metres", OBLONG, "--speed gives seconds");
    refuses("dist --metres", "S.", "--metres: metres need");
    refuses("dist --from 0,0 --band 2", OBLONG, "no band 2");
}

#[test]
fn in_degrees_a_route_bends_towards_the_pole() {
    let raster =
        format!("ncols 19 nrows 4 xllcorner 0 yllcorner 50 cellsize 10 {}", "1 ".repeat(76));
    let folder = folder_with(&[("a.asc", &raster), ("a.prj", DEGREES)]);
    let found = run_in(&folder, "path a.asc --from 5deg,55deg --to 185deg,55deg --metres --smooth");
    assert_eq!(found["path_deg"][3], json!([5.0, 85.0]));
    // Up 30 degrees, half round the pole at 85 north, and down again.
    for key in ["distance", "length_m"] {
        assert!((found[key].as_f64().unwrap() / 8_444_000.0 - 1.0).abs() < 1e-3, "{found}");
    }
    assert!(found["smooth_length_m"].as_f64().unwrap() <= found["length_m"].as_f64().unwrap());
    assert_snapshot!(
        run_in(&folder, "dist a.asc --from 5m,55m"),
        @r#""error: --from: m is not the unit of the map, which lies from 0deg,50deg to 190deg,90deg""#
    );
}

#[test]
fn feet_are_converted() {
    let prj = r#"LOCAL_CS["Yard",UNIT["foot",0.3048]]"#;
    let folder = folder_with(&[("a.asc", OBLONG), ("a.prj", prj)]);
    let found = run_in(&folder, "path a.asc --from 100ft,0ft --to 48.768m,1m");
    assert_eq!(found["length_m"], 12.192);
    assert_eq!(found["path_ft"], json!([[120.0, 15.0], [160.0, 15.0]]));
    assert_eq!(found["path_m"], json!([[36.576, 4.572], [48.768, 4.572]]));
}

#[test]
fn results_are_written_in_place() {
    let folder =
        folder_with(&[("a.asc", &OBLONG.replace("2\n2 2", "2\n-9999 2")), ("a.prj", DEGREES)]);
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    run_in(&folder, "dist a.asc --from 0,0 -o b.TIFF");
    run_in(&folder, "dist b.TIFF --from 0,0 --cost values -o c.asc");
    assert_snapshot!(read("c.asc"), @r"
    ncols 3
    nrows 2
    xllcorner 100
    yllcorner 0
    dx 40
    dy 30
    NODATA_value -9999
    0 1 3
    -9999 3 6
    ");
    assert_eq!(read("c.prj"), DEGREES);
    run_in(&folder, "path a.asc --from 0,0 --to 1,1 -o c.asc");
    assert!(read("c.asc").ends_with("\n0 1 -9999\n-9999 2 -9999\n"));
    assert_snapshot!(
        run_in(&folder, "matrix a.asc --from 0,0 -o d.tif"),
        @r#""error: cannot write d.tif: a raster needs a value for each cell of a map""#
    );
    assert!(!folder.path().join("d.tif").exists());
}

#[test]
fn scenarios_of_voxels_and_on_water() {
    let folder = folder_with(&[
        ("v.3dmap", "voxel 3 2 2\n1 0 0\n"),
        ("v.3dscen", "version 1\nv.3dmap\n0 0 0 1 1 1 2.41421356 1.4\n0 0 0 2 0 0 4 2\n"),
        ("w.map", "type octile\nheight 2\nwidth 3\nmap\nW.W\nWWW\n"),
        ("w.scen", "version 1\n0 w.map 3 2 0 0 2 0 4\n0 w.map 3 2 0 0 1 0 0\n"),
    ]);
    for name in ["v.3dscen", "w.scen"] {
        let found = run_in(&folder, &format!("scen {name} --octile"));
        assert_eq!([&found["count"], &found["mismatches"]], [2, 0], "{found}");
    }
}

#[test]
fn a_picture_takes_a_top_and_contours() {
    let folder = folder_with(&[("a.asc", OBLONG)]);
    let pictures = ["", "--top 1", "--contours 1"].map(|flags| {
        run_in(&folder, &format!("dist a.asc --from 0,0 -o a.png {flags}"));
        fs::read(folder.path().join("a.png")).unwrap()
    });
    assert_eq!(std::collections::BTreeSet::from(pictures).len(), 3);
    refuses("dist --top 0", "S.", "above 0");
}
