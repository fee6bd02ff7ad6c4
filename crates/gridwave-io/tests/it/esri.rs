use std::fs;

use gridwave_grid::{Moves, Wrap};
use gridwave_io::Frame;

use crate::read;

const HEADER: &str = "ncols 3\nnrows 1\nxllcorner 10\nyllcorner 59.9995\ncellsize 0.001\n";

#[test]
fn no_data_is_compared_as_gdal_does() {
    for (no_data, cell, beside) in [
        ("1e+20", "1.0000000200408773427e+20", "1.1e20"),
        ("-9999.9", "-9999.900390625", "-9999"),
        ("-3.40282e+38", "-3.4028234663852885981e+38", "0"),
        ("null", "null", "0"),
        ("-1.#IND", "-1.#IND", "-1"),
        ("nan", "-nan(ind)", "-9999"),
        ("2147483647", "2147483647", "2147483646"),
        ("0", "0.0", "1e-60"),
    ] {
        let map = read(format!("{HEADER}NODATA_value {no_data}\n1.5 {cell} {beside}"));
        assert_eq!(map.grid.to_string(), ".#.\n", "{no_data}");
    }
}

#[test]
fn the_prj_file_names_the_unit() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.asc");
    fs::write(&path, format!("{HEADER}1 1 1")).unwrap();
    assert!(gridwave_io::load(&path).unwrap().warnings[0].contains("needs a .prj"));
    let globe = r#"GEOGCS["G",DATUM["D",SPHEROID["S, too",6378137.0,298.257223563]],UNIT["Degree",0.0174532925199433]]"#;
    let heights = r#"VERTCS["H",UNIT["Meter",1.0]]"#;
    for (prj, width) in [
        (globe.to_owned(), 55.8),
        (format!("{globe},{heights}"), 55.8),
        (globe.replace("6378137.0,298.257223563", "1737400,0"), 15.1617),
        (format!(r#"PROJCS["P",{globe},UNIT["Foot",0.3048]],{heights}"#), 0.000_304_8),
        (r#"GEOGCRS["G",CS[ellipsoidal,2],ANGLEUNIT["degree",0.0174532925199433]]"#.into(), 55.8),
        ("Projection GEOGRAPHIC\r\nZunits METERS\r\nUnits DD\r\n".into(), 55.8),
    ] {
        fs::write(path.with_extension("prj"), &prj).unwrap();
        let found = gridwave_io::load(&path).unwrap().frame.unwrap().width(0);
        assert!((found / width - 1.0).abs() < 1e-5, "{found} for {prj}");
    }
    let mercator = r#"PROJCS["WGS_1984_Web_Mercator_Auxiliary_Sphere",UNIT["Meter",1.0]]"#;
    fs::write(path.with_extension("prj"), mercator).unwrap();
    fs::write(&path, "ncols 1 nrows 1 xllcorner 0 yllcorner 8399738 cellsize 1 7").unwrap();
    assert!(gridwave_io::load(&path).unwrap().warnings[0].contains("2.00 times too long"));
    fs::write(path.with_extension("prj"), "a note").unwrap();
    assert!(gridwave_io::load(&path).unwrap_err().to_string().contains(".prj file beside it"));
}

#[test]
fn a_border_belongs_to_the_cell_that_starts_there() {
    for (origin, side) in [(0_i64, 5), (-1230, 5), (50_000_000, 10), (410_000_001, 30)] {
        let metres = |cells: usize| (origin + side * cells as i64) as f64 / 100.0;
        let frame = Frame::new((500, 500), side as f64 / 100.0, (metres(0), metres(0))).unwrap();
        for at in 0..500 {
            assert_eq!(frame.cell_at(metres(at), metres(at)).unwrap(), (499 - at, at));
            assert_eq!(frame.cell_at(metres(at + 1) - 1e-6, metres(0)).unwrap(), (499, at));
        }
        assert_eq!(frame.cell_at(metres(500), metres(0)), None);
    }
}

#[test]
fn oblong_cells_keep_their_shape_across_a_joined_edge() {
    let map =
        read(format!("ncols 5 nrows 2 xllcorner 0 yllcorner 0 dx 4 dy 3 {}", "1 ".repeat(10)));
    let grid = map.grid.with_moves(Moves::EIGHT).unwrap().with_wrap(Wrap::Horizontal).unwrap();
    assert_eq!(map.frame.unwrap().path_length(&grid, &[(0, 0), (1, 4), (1, 3), (0, 3)]), 12.0);
}

#[test]
fn a_comma_is_read_as_the_other_numbers_show() {
    let read = |values: &str| {
        let text = format!("ncols 2 nrows 1 xllcorner 0.5 yllcorner 0 cellsize 1\n{values}");
        let values = gridwave_io::Reader::new().keep_values().parse(&text)?.values.unwrap();
        Ok::<Vec<_>, gridwave_io::Error>(values.iter().filter_map(|value| value.number()).collect())
    };
    assert_eq!(read("1,200 2.5").unwrap(), [1200.0, 2.5]);
    assert_eq!(read("1,200.5 nan").unwrap()[0], 1200.5);
    assert_eq!(read("1,200 2,5").unwrap(), [1.2, 2.5]);
    assert!(read("1,200 1.250").unwrap_err().to_string().contains("decimals or thousands"));
}

#[test]
fn an_empty_file_beside_a_raster_gets_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("site.asc");
    std::fs::write(&path, "ncols 1 nrows 1 xllcorner 0 yllcorner 0 cellsize 10\n7").unwrap();
    std::fs::write(path.with_extension("prj"), "\n").unwrap();
    let warnings = gridwave_io::load(path).unwrap().warnings;
    assert_eq!(warnings, ["the .prj file beside it is empty, and ignored"]);
}
