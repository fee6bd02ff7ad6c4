//! Baekjoon 1194: leave a maze of locked doors.

use gridwave_bfs::{Cell, Error, Grid, Search, Shape, StateSearch};

use crate::board::Board;
use crate::format::Format;
use crate::problem::or;
use crate::promise::Promise;
use crate::{Problem, explain};

/// What lies on an open cell. A key opens every door with its number, from 0 to 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tile {
    /// Nothing.
    Floor,
    /// A way out.
    Exit,
    /// A key, which is kept once it is stepped on.
    Key(u8),
    /// A door, which only the holder of its key may enter.
    Door(u8),
}

/// The moves from `start` to the nearest exit.
pub fn solve(maze: &Grid, start: Cell, tile: impl Fn(Cell) -> Tile) -> Result<Option<u32>, Error> {
    collector(start, &tile).distance(maze, |cell, _| tile(cell) == Tile::Exit)
}

/// The state has a bit for each key that is held.
fn collector(
    start: Cell,
    tile: impl Fn(Cell) -> Tile,
) -> StateSearch<impl Fn(usize, Cell, Cell) -> Option<usize>> {
    let bit = |number: u8| 1 << number.min(6);
    Search::new(start).with_states(1 << 6, move |keys, _, to| match tile(to) {
        Tile::Key(number) => Some(keys | bit(number)),
        Tile::Door(number) => (keys & bit(number) != 0).then_some(keys),
        Tile::Floor | Tile::Exit => Some(keys),
    })
}

fn tile(board: &Board, cell: Cell) -> Tile {
    match board.at(cell) {
        b'1' => Tile::Exit,
        key @ b'a'..=b'f' => Tile::Key(key - b'a'),
        door @ b'A'..=b'F' => Tile::Door(door - b'A'),
        _ => Tile::Floor,
    }
}

pub(crate) const PROBLEM: Problem = Problem {
    names: &["boj-1194"],
    rule: "Count the moves from 0 to the nearest 1, with keys a-f for doors A-F",
    format: Format { symbols: b".#01aAbBcCdDeEfF", unique: b"0", ..Format::USUAL },
    largest: Shape::new(50, 50),
    promise: Promise::Some(b'1'),
    answer: |board| {
        Ok(or(solve(&board.without(b'#')?, board.the(b'0'), |cell| tile(board, cell))?, "-1"))
    },
    drawing: |board| {
        let search = collector(board.the(b'0'), |cell| tile(board, cell));
        let found =
            search.path(&board.without(b'#')?, |cell, _| tile(board, cell) == Tile::Exit)?;
        Ok(explain::path(board, found.as_ref().map(|found| found.path())))
    },
    replay: None,
};
