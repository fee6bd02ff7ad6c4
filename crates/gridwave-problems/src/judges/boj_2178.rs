//! Baekjoon 2178: cross a maze from corner to corner.

use gridwave_bfs::{Error, Grid, path};

use crate::Problem;
use crate::format::Format;

/// The cells on a shortest path from the top left to the bottom right, both ends counted.
pub fn solve(maze: &Grid) -> Result<Option<usize>, Error> {
    let (start, goal) = ((0, 0), (maze.shape().rows() - 1, maze.shape().cols() - 1));
    if !maze.is_open(start) || !maze.is_open(goal) {
        return Ok(None);
    }
    Ok(path(maze, start, goal)?.map(|path| path.cells().len()))
}

pub(crate) const PROBLEM: Problem = Problem {
    names: &["boj-2178"],
    rule: "Count the cells on a shortest path of 1s from corner to corner",
    format: Format { symbols: b"10", ..Format::USUAL },
    answer: |board| Ok(solve(&board.without(b'0')?)?.map_or("-1".into(), |cells| cells.to_string())),
};
