use gridwave_io::{Error, read_scenario, run_scenario};
use insta::assert_snapshot;

use crate::{error, read};

const HEADER: &str = "type octile\nheight 2\nwidth 4\nmap\n";

#[test]
fn no_letter_is_a_marker() {
    let clean = format!("{HEADER}.GSE\n@OTW\n");
    let map = read(&clean);
    assert_eq!(map.grid.to_string(), "....\n####\n");
    assert!(map.sources.is_empty() && map.goals.is_empty());
    assert_eq!(read(clean.trim_end().replace('\n', "\r\n")), map);
}

#[test]
fn errors_name_the_place() {
    assert_snapshot!(error(format!("{HEADER}....\n")), @"line 5: the map ends after 1 of 2 rows");
    assert_snapshot!(error(format!("{HEADER}....\n....\n....")), @"line 7: the header gives 2 rows, but there are more");
    assert_snapshot!(error("type octile\nheight two"), @"line 2: expected a size");
    assert_snapshot!(
        error("type octile\nheight 99999\nwidth 99999\nmap\n"),
        @"a 99999x99999 grid is over the limit of 268435456 cells"
    );
}

#[test]
fn voxels_are_column_row_and_layer() {
    assert_eq!(read("voxel 3 1 2\r\n2 0 0\r\n0 0 1\r\n").grid.to_string(), "..#\n\n#..\n");
    assert_snapshot!(error("voxel 3 1 2\n0 1 0"), @"line 2: voxel 0 1 0 is outside the size 3 1 2");
    assert!(error("voxel 9999 9999 9999").contains("limit"));
    let rows = read_scenario("version 1\nmy map.3dmap\n1 2 3 4 5 6 5.19 1.0\n".as_bytes()).unwrap();
    assert_eq!((&rows[0].map[..], rows[0].length), ("my map.3dmap", 5.19));
    assert_eq!([rows[0].start, rows[0].goal], [(3, 2, 1), (6, 5, 4)]);
}

#[test]
fn water_leads_only_to_water() {
    let rows =
        ["0 0 1 0", "0 1 3 1", "0 0 0 1", "2 0 2 0"].map(|ends| format!("0 a 4 2 {ends} 1\n"));
    let rows = read_scenario(format!("version 1\n{}", rows.concat()).as_bytes()).unwrap();
    let open_cells = run_scenario::<_, Error>(
        &rows,
        |_| Ok(read(format!("{HEADER}WW@W\n....\n"))),
        |map, pairs| Ok(vec![Some(map.grid.open_count()); pairs.len()]),
    );
    assert_eq!(open_cells.unwrap(), [Some(3), Some(4), None, None]);
}

#[test]
fn a_file_from_a_spreadsheet_is_read_or_its_commas_are_named() {
    let read = |text: &str| gridwave_io::read_scenario(text.as_bytes());
    let rows = read("version 1\t\t\n0\t\"a.map\"\t4\t2\t3\t0\t0\t1\t3,41").unwrap();
    assert_eq!((rows[0].map.as_str(), rows[0].length), ("a.map", 3.41));
    let mut errors = vec![read("version 1,,,,,,,,\n0,a.map,4,2,3,0,0,1,3.41").unwrap_err()];
    for text in ["voxel;2;2;2\n0;0;0;", "ncols,2,\nnrows,1,"] {
        errors.push(gridwave_io::Reader::new().parse(text).unwrap_err());
    }
    assert!(errors.iter().all(|error| error.to_string().contains("not commas")), "{errors:?}");
}
