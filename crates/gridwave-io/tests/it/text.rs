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
    for saved in
        ["S.#\r\n..E\r\n", "\u{feff}S.#\n..E", "\nS.#  \n..E\n\n", "2 3\nS.#\n..E", "3 2\nS.#\n..E"]
    {
        assert_eq!(read(saved), read("S.#\n..E\n"), "{saved:?}");
    }
}

#[test]
fn the_user_may_name_walls_and_open_cells() {
    let grid = |reader: Reader, text: &str| reader.read(text.as_bytes()).unwrap().grid.to_string();
    assert_eq!(grid(Reader::new().walls("1"), "01#x"), ".#..\n");
    assert_eq!(grid(Reader::new().open("~#"), "~#0"), "..#\n");
}

#[test]
fn errors_name_the_place() {
    assert_snapshot!(error("...\n..\n"), @"line 2 has 2 cells, but the first row has 3");
    assert_snapshot!(error("...\n.x.\n"), @"line 2, column 2: unknown character 'x'");
    assert_snapshot!(error("\n"), @"the grid is empty");
}
