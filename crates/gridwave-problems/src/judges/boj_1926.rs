//! Baekjoon 1926: count the figures on a sheet, and measure the largest.

use gridwave_bfs::{Error, Grid, Shape, regions};

use crate::format::{Body, Format};
use crate::promise::Promise;
use crate::{Problem, explain};

/// The number of regions of open cells, and the area of the largest; 0 if there is none.
pub fn solve(sheet: &Grid) -> Result<(usize, usize), Error> {
    let figures = regions(sheet)?;
    Ok((figures.count(), figures.largest()))
}

pub(crate) const PROBLEM: Problem = Problem {
    names: &["boj-1926"],
    rule: "Count the regions of 1s, and give the largest area",
    format: Format { body: Body::Spaced, symbols: b"10", ..Format::USUAL },
    largest: Shape::new(500, 500),
    promise: Promise::Nothing,
    answer: |board| {
        solve(&board.without(b'0')?).map(|(count, largest)| format!("{count}\n{largest}"))
    },
    drawing: |board| explain::regions(&board.without(b'0')?),
    replay: None,
};
