//! Baekjoon 14442: cross a maze, breaking a few walls.

use gridwave_bfs::{Error, Grid, Layered, Search, Shape};

use crate::board::{Board, corners};
use crate::format::{Format, Number};
use crate::problem::or;
use crate::promise::Promise;
use crate::{Problem, explain};

/// The cells on a shortest path from the top left to the bottom right, both ends counted, that
/// enters at most `breaks` walls.
pub fn solve(maze: &Grid, breaks: usize) -> Result<Option<u32>, Error> {
    let (shape, (start, goal)) = (maze.shape(), corners(maze.shape()));
    // A straight path has no more steps than this, so more breaks are of no use.
    let breaks = breaks.min(shape.rows() + shape.cols());
    Ok(Search::new(start).distance_through_walls(maze, goal, breaks)?.map(|steps| steps + 1))
}

/// The same search with a route.
fn drawing(board: &Board) -> Result<String, Error> {
    let (most, (start, goal)) = (board.breaks.min(board.count(b'1')), corners(board.shape));
    let found = Layered::through_walls(&board.without(b'1')?, most)?.path(start, goal)?;
    let drawing = explain::path(board, found.as_ref().map(|found| found.path()));
    Ok(if found.is_some() { explain::counting_cells(drawing) } else { drawing })
}

pub(crate) const PROBLEM: Problem = Problem {
    names: &["boj-14442"],
    rule: "Count the cells on a shortest path of 0s from corner to corner, through at most K walls",
    format: Format {
        header: &[Number::Rows, Number::Cols, Number::Breaks],
        symbols: b"01",
        ..Format::USUAL
    },
    largest: Shape::new(1000, 1000),
    promise: Promise::OpenCorners,
    answer: |board| Ok(or(solve(&board.without(b'1')?, board.breaks)?, "-1")),
    drawing,
    replay: None,
};
