//! Baekjoon 14442: cross a maze, breaking a few walls.

use gridwave_bfs::{Cell, Error, Grid, Search, Shape, StateSearch};

use crate::board::corners;
use crate::format::{Format, Number};
use crate::problem::or;
use crate::{Problem, explain};
use crate::promise::Promise;


/// The cells on a shortest path from the top left to the bottom right, both ends counted, that
/// enters at most `breaks` walls.
pub fn solve(maze: &Grid, breaks: usize) -> Result<Option<u32>, Error> {
    let (ground, goal) = (Grid::open(maze.shape())?, corners(maze.shape()).1);
    Ok(breaker(maze, breaks).distance(&ground, |cell, _| cell == goal)?.map(|steps| steps + 1))
}

/// The state is the number of walls broken.
fn breaker(maze: &Grid, breaks: usize) -> StateSearch<impl Fn(usize, Cell, Cell) -> Option<usize>> {
    // A straight path has no more steps than this, so more breaks are of no use.
    let breaks = breaks.min(maze.shape().rows() + maze.shape().cols());
    let rule = move |broken, _, to| Some(broken + usize::from(!maze.is_open(to))).filter(|&broken| broken <= breaks);
    Search::new((0, 0)).with_states(breaks + 1, rule).lower_is_better()
}

pub(crate) const PROBLEM: Problem = Problem {
    names: &["boj-14442"],
    rule: "Count the cells on a shortest path of 0s from corner to corner, through at most K walls",
    format: Format { header: &[Number::Rows, Number::Cols, Number::Breaks], symbols: b"01", ..Format::USUAL },
    largest: Shape::new(1000, 1000),
    promise: Promise::OpenCorners,
    answer: |board| Ok(or(solve(&board.without(b'1')?, board.breaks)?, "-1")),
    drawing: |board| {
        let (maze, goal) = (board.without(b'1')?, corners(board.shape).1);
        let found = breaker(&maze, board.breaks).path(&Grid::open(board.shape)?, |cell, _| cell == goal)?;
        Ok(explain::path(board, found.as_ref().map(|found| found.path())))
    },
    replay: None,
};
