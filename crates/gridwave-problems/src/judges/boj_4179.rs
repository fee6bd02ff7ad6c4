//! Baekjoon 4179: leave a burning maze. The rule is that of [`boj_5427`](crate::boj_5427).

use gridwave_bfs::{Race, Shape};

pub use crate::boj_5427::solve;
use crate::format::Format;
use crate::problem::or;
use crate::promise::Promise;
use crate::{Problem, explain};

pub(crate) const PROBLEM: Problem = Problem {
    names: &["boj-4179", "kattis-fire3"],
    rule: "Step off the map from J before the fire F gets you",
    format: Format { symbols: b".#JF", unique: b"J", ..Format::USUAL },
    largest: Shape::new(1000, 1000),
    promise: Promise::Nothing,
    answer: |board| {
        Ok(or(solve(&board.without(b'#')?, board.the(b'J'), board.all(b'F'))?, "IMPOSSIBLE"))
    },
    drawing: |board| {
        explain::race(
            board,
            &board.without(b'#')?,
            Race::new(board.the(b'J')).hazards(board.all(b'F')),
        )
    },
    replay: None,
};
