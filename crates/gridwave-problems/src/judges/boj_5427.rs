//! Baekjoon 5427: leave a burning building.

use gridwave_bfs::{Cell, Error, Grid, IntoCells, Race, Shape, escape};

use crate::format::{Cases, Format, Number};
use crate::problem::or;
use crate::promise::Promise;
use crate::{Problem, explain};

/// The ticks that `walker` needs to step off the map, ahead of `fires`.
pub fn solve(building: &Grid, walker: Cell, fires: impl IntoCells) -> Result<Option<u32>, Error> {
    Ok(escape(building, walker, fires)?.map(|escape| escape.ticks()))
}

pub(crate) const PROBLEM: Problem = Problem {
    names: &["boj-5427", "kattis-fire2"],
    rule: "Step off the map from @ before the fire * gets you; many cases",
    format: Format {
        cases: Cases::Counted,
        header: &[Number::Cols, Number::Rows],
        symbols: b".#@*",
        unique: b"@",
        ..Format::USUAL
    },
    largest: Shape::new(1000, 1000),
    promise: Promise::Nothing,
    answer: |board| {
        Ok(or(solve(&board.without(b'#')?, board.the(b'@'), board.all(b'*'))?, "IMPOSSIBLE"))
    },
    drawing: |board| {
        explain::race(
            board,
            &board.without(b'#')?,
            Race::new(board.the(b'@')).hazards(board.all(b'*')),
        )
    },
    replay: None,
};
