//! Baekjoon 7562: a knight's shortest trip.

use gridwave_bfs::{Cell, Error, Grid, Moves, Shape, path};

use crate::format::{Body, Cases, Format, Number};
use crate::problem::or;
use crate::promise::Promise;
use crate::{Problem, explain};

/// The fewest knight's moves from `start` to `target`, on an empty square board.
pub fn solve(side: usize, start: Cell, target: Cell) -> Result<Option<u32>, Error> {
    Ok(path(&chessboard(side)?, start, target)?.map(|path| path.distance()))
}

fn chessboard(side: usize) -> Result<Grid, Error> {
    Grid::open((side, side))?.with_moves(Moves::KNIGHT)
}

pub(crate) const PROBLEM: Problem = Problem {
    names: &["boj-7562"],
    rule: "Count the fewest knight's moves between two squares; many cases",
    format: Format {
        cases: Cases::Counted,
        header: &[Number::Side],
        body: Body::TwoCells,
        symbols: b".#SE",
        unique: b"S",
    },
    largest: Shape::new(300, 300),
    promise: Promise::Chessboard,
    answer: |board| {
        let start = board.the(b'S');
        Ok(or(solve(board.shape.rows(), start, board.find(b'E').unwrap_or(start))?, "-1"))
    },
    drawing: |board| explain::distances(&chessboard(board.shape.rows())?, board.the(b'S')),
    replay: None,
};
