//! Baekjoon 2178: cross a maze from corner to corner.

use gridwave_bfs::{Error, Grid, Shape, path};

use crate::board::corners;
use crate::format::Format;
use crate::problem::or;
use crate::promise::Promise;
use crate::{Problem, explain};

/// The cells on a shortest path from the top left to the bottom right, both ends counted.
pub fn solve(maze: &Grid) -> Result<Option<usize>, Error> {
    let (start, goal) = corners(maze.shape());
    if !maze.is_open(start) || !maze.is_open(goal) {
        return Ok(None);
    }
    Ok(path(maze, start, goal)?.map(|path| path.cells().len()))
}

pub(crate) const PROBLEM: Problem = Problem {
    names: &["boj-2178"],
    rule: "Count the cells on a shortest path of 1s from corner to corner",
    format: Format { symbols: b"10", ..Format::USUAL },
    largest: Shape::new(100, 100),
    promise: Promise::Path,
    answer: |board| Ok(or(solve(&board.without(b'0')?)?, "-1")),
    drawing: |board| {
        let maze = board.without(b'0')?;
        explain::distances(&maze, Vec::from_iter(maze.is_open((0, 0)).then_some((0, 0))))
            .map(explain::counting_cells)
    },
    replay: None,
};
