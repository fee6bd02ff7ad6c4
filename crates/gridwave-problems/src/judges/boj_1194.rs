//! Baekjoon 1194: leave a maze of locked doors.

use gridwave_bfs::{Cell, Error, Grid, Layered, Rules, Shape};
use gridwave_grid::raw::memory;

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

const KEYS: u8 = 6;

/// The moves from `start` to the nearest exit.
pub fn solve(maze: &Grid, start: Cell, tile: impl Fn(Cell) -> Tile) -> Result<Option<u32>, Error> {
    let (dungeon, exits) = dungeon(maze, tile)?;
    dungeon.distance(start, exits)
}

/// The maze with its keys and doors, and its exits.
fn dungeon(maze: &Grid, tile: impl Fn(Cell) -> Tile) -> Result<(Layered, Vec<Cell>), Error> {
    let shape = maze.shape();
    let mut kinds = memory::zeroed(shape.cell_count())?;
    let mut exits = Vec::new();
    for cell in maze.open_cells() {
        match tile(cell) {
            Tile::Floor => {}
            Tile::Exit => memory::push(&mut exits, cell)?,
            Tile::Key(KEYS..) | Tile::Door(KEYS..) => {
                return Err(Error::unsupported("keys and doors are numbered from 0 to 5"));
            }
            Tile::Key(number) => kinds[shape.index(cell)] = 1 + number,
            Tile::Door(number) => kinds[shape.index(cell)] = 1 + KEYS + number,
        }
    }
    Ok((Layered::new(maze.try_clone()?, Rules::keys_and_doors(KEYS.into())?, Some(&kinds))?, exits))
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
        let (dungeon, exits) = dungeon(&board.without(b'#')?, |cell| tile(board, cell))?;
        let found = dungeon.path(board.the(b'0'), exits)?;
        Ok(explain::path(board, found.as_ref().map(|found| found.path())))
    },
    replay: None,
};
