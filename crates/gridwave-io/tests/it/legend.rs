//! Naming values: numbers, characters and markers.

use gridwave_io::{Map, Reader, Value};
use insta::assert_snapshot;
use proptest::prelude::*;

use crate::npy::npy;
use crate::{error, read};

fn with(reader: Reader, text: &str) -> Map {
    reader.read(text.as_bytes()).unwrap()
}

fn walls(names: &str, text: &str) -> String {
    with(Reader::new().wall_chars(names), text).grid.to_string()
}

#[test]
fn a_number_names_one_value() {
    assert_eq!(walls("255", "0,255,2\n5,25,0"), ".#.\n...\n");
    assert_eq!(walls("-9999", "9 -9999 3"), ".#.\n");
    assert_eq!(walls("12,13", "1,12,13\n2,3,1"), ".##\n...\n");
    assert_eq!(walls("100", "[[100.0, 1, 0]]"), "#..\n");
    assert_eq!(walls("#255", "#,255,2,5"), "##..\n");
    assert_eq!(walls("0.5", "0,5;1;0"), "#..\n");
    assert_eq!(walls("255", "S 255 12"), ".#.\n");
}

#[test]
fn among_single_digits_each_digit_names_itself() {
    assert_eq!(walls("12", "3,1,2"), ".##\n");
    assert_eq!(walls("1,2", "3,1,2"), ".##\n");
    assert_eq!(walls("1.0", "0,1,0"), ".#.\n");
    assert_eq!(walls("-9", "9,1,0"), "...\n");
    assert_eq!(walls("-9", "9-0"), "##.\n");
    assert_eq!(walls(",", "a,b"), ".#.\n");
}

#[test]
fn a_value_that_the_map_lacks_gets_a_warning() {
    let map = with(Reader::new().wall_chars("255,12"), "0,12,0");
    assert_eq!(map.warnings, [r#""255" is named, but no cell of the map holds it"#]);
}

#[test]
fn what_is_not_finite_is_a_wall() {
    assert_eq!(read("1,nan,inf,-inf").grid.to_string(), ".###\n");
    assert_eq!(walls("7", "0 NaN 7"), ".##\n");
}

#[test]
fn a_named_marker_is_open_and_replaces_the_usual_ones() {
    let map = with(Reader::new().goal("F").source("#"), "S#FE*");
    assert_eq!(map.grid.open_count(), 5);
    assert_eq!(map.sources, [(0, 1)]);
    assert_eq!(map.goals, [(0, 2)]);
    assert_eq!(map.hazards, [(0, 4)]);
    assert_eq!(
        with(Reader::new().source("A").goal("B"), "A #\n# B").grid.to_string(),
        "..#\n#..\n"
    );
    let refusal = |name| Reader::new().goal(name).read("S.E".as_bytes()).unwrap_err().to_string();
    assert_snapshot!(refusal("Q"), @r#"options: no cell of the map is "Q""#);
    assert_snapshot!(refusal("red"), @r#"options: a marker on this map is one character, not "red""#);
}

#[test]
fn costs_are_whole_if_they_can_be() {
    let map = with(Reader::new().costs_from_values().wall_chars("0"), "S,25,0,-1");
    assert_eq!(map.grid.to_string(), "..##\n");
    assert_eq!([0, 1, 2].map(|col| map.grid.cost((0, col))), [Some(1), Some(25), Some(1)]);
    assert_eq!(map.real_costs, None);
    assert_eq!(with(Reader::new().cost_of("~", 0.5), ".~#").real_costs.unwrap(), [1.0, 0.5, 1.0]);
    assert!(Reader::new().cost_of("~", -1.0).read("~".as_bytes()).is_err());
    let free = with(Reader::new().costs_from_values(), "102");
    assert_eq!(free.warnings, ["the cells with 0 are open, and cost nothing"]);
}

#[test]
fn headers_are_no_rows_and_rows_are_no_titles() {
    for header in ["A,B,C", "x1,x2,x3", "west,mid,east"] {
        let map = with(Reader::new().wall_chars("1"), &format!("{header}\n0,1,0\n0,0,0"));
        assert_eq!(map.grid.to_string(), ".#.\n...\n");
        assert_eq!(map.warnings, ["line 1 is taken for the names of the columns, and skipped"]);
    }
    assert_eq!(walls("X", "a,X,b\nc,d,X"), ".#.\n..#\n");
    for terrain in ["~~~~~\nS.#.E", "~~~\n~~~\nS.E", "~,~,~\n1,0,1", "~ ~ ~\n1 0 1"] {
        assert!(error(terrain).starts_with("line 1, column 1: \"~\""), "{terrain}");
    }
    assert!(error("0,1,2\n1,0,1").contains("may be a header"));
    assert!(
        with(Reader::new().wall_chars("1"), "0,1,2\n1,0,1").warnings[0].contains("may be a header")
    );
}

#[test]
fn a_symbol_is_one_cell() {
    assert_eq!(walls("⬛\u{fe0f}", "⬜\u{fe0f}⬛\u{fe0f}⬜\n⬜⬛⬜"), ".#.\n.#.\n");
    assert_eq!(walls("🧱", "👩🏽\u{200d}🚒🧱.\n..🧱"), ".#.\n..#\n");
}

#[test]
fn short_rows_can_be_filled_up() {
    for text in ["..\n....\n.", "1,1\n1,1,1,1\n1,,,", "1 1\n1 1 1 1\n1", "[[1,1],[1,1,1,1],[1]]"] {
        assert_eq!(
            with(Reader::new().pad(), text).grid.to_string(),
            "..##\n....\n.###\n",
            "{text}"
        );
    }
    assert_eq!(with(Reader::new().pad().wall_chars("X"), "oo\noXo").grid.to_string(), "..#\n.#.\n");
    assert!(Reader::new().pad().max_cells(11).read(".\n.\n....".as_bytes()).is_err());
}

#[test]
fn walls_of_stars_get_a_warning() {
    assert_eq!(
        read("***\n*S*\n***").warnings,
        ["the 8 cells with * are open, and read as hazards"]
    );
    assert!(read("*..*\n.S#.\n*..E").warnings.is_empty());
}

#[test]
fn tiled_maps_are_refused_by_name() {
    for text in [r#"<?xml?><map orientation="orthogonal">"#, r#"{"layers":[[1]],"tilewidth":8}"#] {
        assert_eq!(error(text), "Tiled map: it is not read; in Tiled, export a layer as CSV");
    }
}

#[test]
fn an_esri_raster_has_metres_and_cells_without_data() {
    let header = "NCOLS 3\nnrows 2\nxllcenter 11\nyllcorner 20\ncellsize 2\nNODATA_value -1\n";
    let map = read(format!("{header}0 -1 4 4\n17.5 4\n"));
    assert_eq!(map.grid.to_string(), ".#.\n...\n");
    assert_eq!(Vec::from_iter(map.unknown.unwrap().iter()), [(0, 1)]);
    assert_eq!(map.frame.unwrap().centre((0, 0)), (11.0, 23.0));
    let faults =
        ["1 2 3", "1 2 3 4 5 6 7", "1 2 x"].map(|values| error(format!("{header}{values}")));
    assert_snapshot!(faults.join("\n"), @r#"
    Esri raster: the file ends after 3 of 2x3 values
    line 7: the header gives 2x3 values, but there are more
    line 7: expected a number, found "x"
    "#);
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(24))]

    /// The spread takes the number of different values past what a byte can tell apart.
    #[test]
    fn every_format_of_numbers_reads_alike(
        numbers in prop_oneof![Just(12), Just(2000)].prop_flat_map(|spread| prop::collection::vec(-spread..spread, 400)),
        wall in 0..400_usize,
    ) {
        let rows = |gap: &str| {
            let row = |row: &[i32]| Vec::from_iter(row.iter().map(i32::to_string)).join(gap) + "\n";
            String::from_iter(numbers.chunks(20).map(row))
        };
        let esri = "ncols 20\nnrows 20\nxllcorner 0\nyllcorner 0\ncellsize 1\n".to_owned() + &rows(" ");
        let bytes = Vec::from_iter(numbers.iter().flat_map(|number| number.to_be_bytes()));
        let reader = Reader::new().wall_chars(&numbers[wall].to_string()).keep_values();
        for file in [rows(",").into(), rows(" ").into(), esri.into(), npy("'>i4'", "False", "(20, 20)", &bytes)] {
            let map = reader.read(&file[..]).unwrap();
            let values = map.values.unwrap();
            prop_assert!(values.iter().eq(numbers.iter().map(|&number| Value::Number(number.into()))));
            let open = values.shape().cells().map(|cell| map.grid.is_open(cell));
            prop_assert!(open.eq(numbers.iter().map(|&number| number != numbers[wall])));
        }
    }
}
