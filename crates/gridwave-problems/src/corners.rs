//! Small boards on which the usual mistakes show.

use gridwave_bfs::{Cell, Shape};

use crate::Problem;
use crate::board::Board;

/// The characters of the pictures, which stand for a problem's symbols in their order.
const ROLES: &[u8] = b".#@*E";

/// Each problem takes those that keep its promises. `/` ends a row.
const PICTURES: &[&str] = &[
    // A tie, and the same race won by a tick.
    "#####/#@.*#/##.##",
    "######/#@..*#/##.###",
    "@.*/#E#",
    "@..*/#E##",
    // The smallest sizes, with a start on the border.
    "@",
    ".",
    "#",
    "..",
    "@*",
    "*@",
    "@E",
    "../..",
    "@./..",
    "@@/@@",
    "##/#.",
    ".#/..",
    "@#/#.",
    // No hazard, and no square.
    "#####/#@.../#####",
    "@....E",
    "...../####./.....",
    // Many hazards, of which only the last matters.
    "*####/#@.*#/##.##",
    "*#@.*/###E#",
    // The hazard gets out, and the walker does not.
    "#####/#@.*./#####",
    "###*/#@#./###.",
    // The walker leaves as the hazard enters.
    "#####/#*@../#####",
    "*@..E",
    // A wide room, where a walker that moves one queued cell a tick falls behind.
    "#########/#...#####/#.@....../#...###.#/#...###.#/###*....#/#########",
    // The hazard is walled in, or stopped by the den.
    "#######/#*#@.../#######",
    "@...E*",
    "@..../###E./###*#",
    // Cut off; touching by a corner; a way that doubles back.
    "###/#@#/###",
    "@#*",
    "@#E",
    ".#/#.",
    ".#.#./#.#.#/.#.#.",
    ".#.../.#.#./...#.",
    ".##./.##./.##.",
    // The first wall is tempting, but only the second must be broken.
    ".#..../.#.###/...##.",
    "@.../..../..../...*",
    "@.../.*../..../....",
    "@.../..../..../....",
    // Valleys: calm, and with winds that meet.
    "#.#/#.#/#.#",
    "#.###/#@.*#/#...#/###.#",
];

impl Problem {
    /// Each picture as drawn, and turned on its side.
    pub(crate) fn corner_cases(&self) -> Vec<Board> {
        let mut boards = Vec::new();
        for picture in PICTURES {
            let rows: Vec<&[u8]> = picture.split('/').map(str::as_bytes).collect();
            let symbol = |role| {
                self.format.symbols.get(ROLES.iter().position(|&known| known == role)?).copied()
            };
            for is_turned in [false, true] {
                let (height, width) = if is_turned {
                    (rows[0].len(), rows.len())
                } else {
                    (rows.len(), rows[0].len())
                };
                let shape = if self.largest.is_3d() {
                    Shape::new_3d(1, height, width)
                } else {
                    Shape::new(height, width)
                };
                let role =
                    |Cell { row, col, .. }| if is_turned { rows[col][row] } else { rows[row][col] };
                let symbols: Option<_> = shape.cells().map(|cell| symbol(role(cell))).collect();
                let board = symbols.map(|symbols| Board { shape, symbols, breaks: 1 });
                boards.extend(board.filter(|board| self.allows(board) && !boards.contains(board)));
            }
        }
        boards
    }
}
