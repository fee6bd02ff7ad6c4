//! Baekjoon 1926: count the figures on a sheet, and measure the largest.

use gridwave_bfs::{Error, Grid, regions};

use crate::Problem;
use crate::format::Format;

/// The number of regions of open cells, and the area of the largest; 0 if there is none.
pub fn solve(sheet: &Grid) -> Result<(usize, usize), Error> {
    let figures = regions(sheet)?;
    Ok((figures.count(), figures.largest()))
}

pub(crate) const PROBLEM: Problem = Problem {
    names: &["boj-1926"],
    rule: "Count the regions of 1s, and give the largest area",
    format: Format { is_spaced: true, symbols: b"10", ..Format::USUAL },
    answer: |board| {
        let (count, largest) = solve(&board.without(b'0')?)?;
        Ok(format!("{count}\n{largest}"))
    },
};
