//! Baekjoon 2206: [`boj_14442`] with one wall to break.

use gridwave_bfs::{Error, Grid};

use crate::format::Format;
use crate::{Problem, boj_14442};

/// The cells on a shortest path from the top left to the bottom right, both ends counted, that
/// enters at most one wall.
pub fn solve(maze: &Grid) -> Result<Option<u32>, Error> {
    boj_14442::solve(maze, 1)
}

pub(crate) const PROBLEM: Problem = Problem {
    names: &["boj-2206"],
    rule: "Count the cells on a shortest path of 0s from corner to corner, through at most one wall",
    // With no K in the header, a board allows one break.
    format: Format { symbols: b"01", ..Format::USUAL },
    ..boj_14442::PROBLEM
};
