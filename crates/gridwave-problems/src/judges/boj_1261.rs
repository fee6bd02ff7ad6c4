//! Baekjoon 1261: cross a maze, breaking as few walls as possible.

use gridwave_bfs::{Error, Grid, Path, Shape, path};

use crate::board::corners;
use crate::format::{Format, Number};
use crate::promise::Promise;
use crate::{Problem, explain};

/// The fewest walls entered on the way from the top left to the bottom right.
pub fn solve(maze: &Grid) -> Result<u32, Error> {
    Ok(cheapest(maze)?.map_or(0, |path| path.distance()))
}

/// A wall costs 1 and the floor nothing, so there is always a path.
fn cheapest(maze: &Grid) -> Result<Option<Path>, Error> {
    let (shape, (start, goal)) = (maze.shape(), corners(maze.shape()));
    let costs: Vec<u32> = shape.cells().map(|cell| u32::from(!maze.is_open(cell))).collect();
    path(&Grid::open(shape)?.with_costs(costs)?, start, goal)
}

pub(crate) const PROBLEM: Problem = Problem {
    names: &["boj-1261"],
    rule: "Count the fewest walls to break from corner to corner",
    format: Format { header: &[Number::Cols, Number::Rows], symbols: b"01", ..Format::USUAL },
    largest: Shape::new(100, 100),
    promise: Promise::OpenCorners,
    answer: |board| Ok(solve(&board.without(b'1')?)?.to_string()),
    drawing: |board| Ok(explain::path(board, cheapest(&board.without(b'1')?)?.as_ref())),
    replay: None,
};
