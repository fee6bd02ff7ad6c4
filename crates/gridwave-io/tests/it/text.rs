use gridwave_io::Reader;
use insta::assert_snapshot;

use crate::{error, read};

#[test]
fn markers_are_open_cells() {
    let map = read("S.#*\n@GFE\n");
    assert_eq!(map.grid.to_string(), "..#.\n....\n");
    assert_eq!(map.sources, [(0, 0), (1, 0)]);
    assert_eq!(map.goals, [(1, 1), (1, 3)]);
    assert_eq!(map.hazards, [(0, 3), (1, 2)]);
}

#[test]
fn a_saved_file_reads_as_a_clean_one() {
    let saved = [
        "110\r\n011\r\n",
        "110\r011\r\u{1a}",
        "\u{feff}110\n011",
        "\n110  \n\n011\t\n\n",
        "2 3\n110\n011",
        "3,2,\n1,1,0\n0,1,1",
        " 1  1  0\n 0  1  1",
        ". . #\n# . .",
        "1, 1, 0\n0, 1, 1",
        ";;;\n;1,0;1,0;0,0;\n;;;\n;0,0;1,0;1,0;\n;;;",
        "\"1\"\t\"1\"\t\"0\"\n\"0\"\t\"1\"\t\"1\"",
        "TRUE,TRUE,FALSE\nFALSE,TRUE,TRUE",
        "1.0e+00 1.0e+00 0.0e+00\n0.0e+00 1.0e+00 1.0e+00",
        "[[1, 1, 0],\n [0, 1, 1],\n]",
        "[[1. 1. 0.]\n [0. 1. 1.]]",
        "[1, 1, 0],\n[0, 1, 1]",
        "grid = np.array([[True, True, False], [False, True, True]], dtype=bool)",
        "[\n  \"..#\",\n  \"#..\"\n]",
        "[['.', ' ', '#'], ['#', '.', '.']]",
    ];
    for saved in saved {
        assert_eq!(read(saved), read("..#\n#..\n"), "{saved:?}");
    }
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        for text in ["\u{feff}..█\r\n█..", "\u{feff}..#\n#.."] {
            assert_eq!(read(Vec::from_iter(text.encode_utf16().flat_map(unit))), read("..#\n#.."));
        }
    }
}

#[test]
fn a_title_is_skipped_with_a_warning() {
    for saved in [
        &b"Level 1\n..#\n#.."[..],
        b"Cave \xe9,,\nnorth wing,,\n,,\n1,1,0\n0,1,1",
        b"# saved by NumPy\n1 1 0\n0 1 1",
    ] {
        let map = read(saved);
        assert_eq!(map.grid.to_string(), "..#\n#..\n");
        assert_eq!(map.warnings[0], "line 1 is taken for a title, and skipped");
    }
    assert!(error("about 1,1,0\n0,1,1").starts_with("line 1, column 1"));
    let map = Reader::new().wall_chars("X").read("ooo\noXo".as_bytes()).unwrap();
    assert_eq!((map.grid.to_string().as_str(), map.warnings.len()), ("...\n.#.\n", 0));
}

#[test]
fn spaces_are_floor_unless_they_separate() {
    assert_eq!(read("###\n# #\n   \n#    \n").grid.to_string(), "###\n#.#\n...\n#..\n");
    assert_eq!(read("S   E").grid.to_string(), ".....\n");
    assert_eq!(read("1 1\n0 1").grid.to_string(), "..\n#.\n");
    let sheet = Reader::new().open_chars(" ").read("#,,#\n,,\n#,,S".as_bytes()).unwrap();
    assert_eq!(sheet.grid.to_string(), "#.#\n...\n#..\n");
}

#[test]
fn three_levels_of_lists_are_layers() {
    assert_eq!(read("[[[1, 0]], [[0, 1]]]").grid.to_string(), ".#\n\n#.\n");
}

#[test]
fn the_user_may_name_walls_and_open_cells() {
    let grid = |reader: Reader, text: &str| reader.read(text.as_bytes()).unwrap().grid.to_string();
    assert_eq!(grid(Reader::new().wall_chars("1"), "01#x"), ".#..\n");
    assert_eq!(grid(Reader::new().open_chars("~#"), "~#0"), "..#\n");
}

#[test]
fn errors_name_the_place() {
    assert_snapshot!(error("...\n..\n"), @"line 2 has 2 cells, but the first row has 3");
    let texts = [
        "...\n.x.\n",
        "1,0\n0,255",
        "#,#,#\n#,,#",
        "5 5\n...\n...",
        "[[1, 0],\n[1]]",
        "[[1, 0],\n",
        "###\n#\n###",
        "version 1\n",
    ];
    assert_snapshot!(texts.map(error).join("\n"), @r#"
    line 2, column 2: "x" stands for no kind of cell
    line 2, column 2: "255" stands for no kind of cell
    line 2, column 2: an empty cell stands for no kind of cell
    line 1: the header gives 5 by 5, but the rows below make 2x3; if the line is a row, it lacks cells
    line 2 has 1 cells, but the first row has 2
    line 1: a list is not closed
    line 2 has 1 cells, but the first row has 3
    Moving AI: this is a scenario, not a map
    "#);
    assert_snapshot!(error("\n"), @"the grid is empty");
}

#[test]
fn a_comma_that_may_part_thousands_gets_a_warning() {
    let read = |text| Reader::new().costs_from_values().parse(text).unwrap();
    let doubtful = read("0,125\t2,5\t7\n1,250\t3\t7");
    assert_eq!(doubtful.real_costs.unwrap(), [0.125, 2.5, 7.0, 1.25, 3.0, 7.0]);
    assert_eq!(doubtful.warnings, ["line 2: the comma in \"1,250\" is read as a decimal point"]);
}

fn numbers(text: &str) -> Vec<f64> {
    let values = Reader::new().numbers_open().keep_values().parse(text).unwrap().values.unwrap();
    values.iter().filter_map(|value| value.number()).collect()
}

#[test]
fn the_other_mark_groups_thousands() {
    for text in ["1200;2,5\n1.200;3", "1.200,0\t2,5\n1.200\t3", "1,200;2.5\n1200;3"] {
        assert_eq!(numbers(text), [1200.0, 2.5, 1200.0, 3.0], "{text:?}");
    }
    assert_eq!(numbers("1.200;2.5\n1;3"), [1.2, 2.5, 1.0, 3.0]);
    assert_eq!(numbers("1.000.000;2,500\n1;3"), [1e6, 2.5, 1.0, 3.0]);
    assert!(
        error("1.200;2,500\n1;1").starts_with("line 1: \"1.200\" may have decimals or thousands")
    );
}

#[test]
fn the_names_of_rows_are_skipped() {
    for text in [
        "\"\",\"V1\",\"V2\"\n\"1\",5,12\n\"2\",4,9\n",
        "\"\";\"V1\";\"V2\"\n\"north; far\";5,0;12\n\"south\";4;9\n",
        "\"V1\" \"V2\"\n\"1\" 5 12\n\"2\" 4 9\n",
        "V1\tV2\n1\t5\t12\n2\t4\t9\n",
        ",V1,V2,\n1,5,12,\n2,4,9,\n",
        ",0,1\n0,5,12\n1,4,9\n",
        "Costs of the valley\n\n,west,east\na,5,12\nb,4,9\n",
        "\"\",\"x\"\n\"1\",5\n\"2\",12\n\"3\",4\n\"4\",9\n",
    ] {
        assert_eq!(numbers(text), [5.0, 12.0, 4.0, 9.0], "{text:?}");
    }
    assert!(error("V1,V2,\"\"\n1,1,1\n0,1,2").contains("column 3 alone has no name"));
    assert_eq!(numbers("My map\n1 5 12\n7 4 9").len(), 6);
}

#[test]
fn what_r_lacks_is_a_wall() {
    assert_eq!(read("\"\",\"V1\",\"V2\"\n\"1\",NA,NA\n\"2\",1,NA").grid, read("##\n.#").grid);
}

#[test]
fn a_row_that_lacks_its_first_cell_is_no_header() {
    let error = Reader::new().numbers_open().parse(",2,3\n4,5,6\n7,8,9").unwrap_err();
    assert!(error.to_string().starts_with("line 1, column 1: an empty cell"), "{error}");
    assert_eq!(numbers(",2,3\n,4,5,6\n,7,8,9").len(), 6);
}

#[test]
fn other_programs_files_are_refused_by_name() {
    assert!(error(r#"{"__header__": {"app": "LDtk"}, "levels": []}"#).starts_with("LDtk project"));
    let unmarked = Vec::from_iter("..#\n#..".encode_utf16().flat_map(u16::to_le_bytes));
    assert!(error(unmarked).ends_with("save it as UTF-8"));
}

#[test]
fn a_number_in_quotes_may_hold_commas() {
    assert_eq!(numbers("\"1,200.5\",7\n3,\"2,000\""), [1200.5, 7.0, 3.0, 2000.0]);
    assert_eq!(numbers("\"1,200,000\",7\n3,\"2,000\""), [1.2e6, 7.0, 3.0, 2000.0]);
    assert_eq!(numbers("\"2,5\",7\n3,\"-1,250\""), [2.5, 7.0, 3.0, -1.25]);
    assert_eq!(numbers("west,east\n\"1,200.5\",7\n3,4"), [1200.5, 7.0, 3.0, 4.0]);
    assert_eq!(numbers(",west,east\na,\"1,200.5\",7\nb,3,4"), [1200.5, 7.0, 3.0, 4.0]);
    let read = |text| Reader::new().numbers_open().parse(text).unwrap_err().to_string();
    assert!(
        read("5,7\n\"1,200\",4").starts_with("line 2: \"1,200\" may have decimals or thousands")
    );
    assert!(read("\"1,0\"\n\"0,1\"").contains("no kind of cell"));
}
