//! Baekjoon 7576: ripe tomatoes ripen their neighbours.

use gridwave_bfs::{Error, Grid, IntoCells, Shape, distances};

use crate::format::{Body, Format, Number};
use crate::problem::or;
use crate::promise::Promise;
use crate::{Problem, explain};

/// The days until every tomato, an open cell, is ripe; `None` if one never ripens.
pub fn solve(tomatoes: &Grid, ripe: impl IntoCells) -> Result<Option<u32>, Error> {
    let days = distances(tomatoes, ripe)?;
    Ok((days.reached_count() == tomatoes.open_count()).then(|| days.max().unwrap_or(0)))
}

pub(crate) const PROBLEM: Problem = Problem {
    names: &["boj-7576"],
    rule: "Count the days until every 0 has ripened, spreading from every 1",
    format: Format {
        header: &[Number::Cols, Number::Rows],
        body: Body::Spaced,
        symbols: b"0-1",
        ..Format::USUAL
    },
    largest: Shape::new(1000, 1000),
    promise: Promise::NotEmpty,
    answer: |board| Ok(or(solve(&board.without(b'-')?, board.all(b'1'))?, "-1")),
    drawing: |board| explain::distances(&board.without(b'-')?, board.all(b'1')),
    replay: None,
};
