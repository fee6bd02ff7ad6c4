//! Mazes that are drawn with thin walls.

use gridwave_io::{Cell, Grid, Reader};

use crate::{error, read};

#[test]
fn every_style_gives_the_same_cells() {
    let walls = [((0, 0), (0, 1)), ((0, 1), (1, 1))];
    let expected = Grid::open((2, 3)).unwrap().with_thin_walls(walls).unwrap();
    for drawing in [
        "+--+--+--+\n|S |   E |\n+  +--+  +\n|\n+--+--+--+",
        "o---o---o---o\r\n| S |     G |\r\no   o---o   o\r\n|            \r\no---o---o---o\r\n",
        "\n  +-+-+-+\n  |S|  E|\n  + +-+ +\n  |\n  +-+-+-+\n\n",
        "+--------+\n|S |   E |\n|  +--+  |\n|\n+--------+",
        "+--+--+--+\n|S |     |\n|  |   E |\n+  +--+  +\n|\n|\n+--+--+--+",
    ] {
        let map = Reader::new().parse(drawing).unwrap();
        assert_eq!(map.grid, expected, "{drawing}");
        assert_eq!([map.sources, map.goals], [[(0, 0)], [(0, 2)]]);
        assert_eq!(map.gaps, Some(vec![Cell::new(1, 2)]));
    }
}

#[test]
fn a_cell_may_be_filled_or_hold_a_number() {
    assert_eq!(read("+--+--+\n|##|  |\n+--+--+").grid.open_count(), 1);
    let map = Reader::new().costs_from_values().parse("+--+--+\n|11  7|\n+--+--+").unwrap();
    assert_eq!(map.grid.costs(), Some(&[11, 7][..]));
}

#[test]
fn naming_the_walls_makes_each_character_a_cell() {
    let map = Reader::new().wall_chars("+-|").parse("+--+\n|S |\n+--+").unwrap();
    assert_eq!(map.grid.to_string(), "####\n#..#\n####\n");
}

#[test]
fn a_drawing_that_is_no_even_maze_is_refused() {
    for (drawing, reason) in [
        ("+--+--+\n|   | |\n+--+--+", "line 2: the posts and walls are not evenly spaced"),
        ("+--+\n|  |\n+--+\n|  |", "line 4: the last line must be its bottom wall"),
        ("+--+", "line 1: the last line must be its bottom wall"),
        ("+--+\n|  |  |\n+--+", "line 2: this line is longer"),
        (" +--+\n|   |\n +--+", "line 2: this line starts before"),
        ("+--+--+\n|  #  |\n+--+--+", "line 2: expected | or a space, found '#'"),
        ("+---+\n|S  |\n|  E|\n+---+", "line 3: a cell holds one character"),
        ("+---+\n|S.E|\n+---+", "line 2, column 1: \"S.E\""),
        ("+--+\n|é |\n+--+", "line 2: every character must be ASCII"),
        ("┌───┐\n│ ╷ │\n└─┴─┘", "thin walls"),
    ] {
        assert!(error(drawing).contains(reason), "{drawing}\n{}", error(drawing));
    }
}
