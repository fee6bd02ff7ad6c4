//! Baekjoon 6593: find the way out of a building with many floors.

use gridwave_bfs::{Cell, Error, Grid, Shape, path};

use crate::format::{Cases, Format, Number};
use crate::promise::Promise;
use crate::{Problem, explain};

/// The minutes from `start` to `exit`, at one a step.
pub fn solve(building: &Grid, start: Cell, exit: Cell) -> Result<Option<u32>, Error> {
    Ok(path(building, start, exit)?.map(|path| path.distance()))
}

pub(crate) const PROBLEM: Problem = Problem {
    names: &["boj-6593"],
    rule: "Count the steps from S to E in 3-D; many cases",
    format: Format {
        cases: Cases::UntilZeros,
        header: &[Number::Layers, Number::Rows, Number::Cols],
        symbols: b".#SE",
        unique: b"SE",
        ..Format::USUAL
    },
    largest: Shape::new_3d(30, 30, 30),
    promise: Promise::Nothing,
    answer: |board| {
        let minutes = solve(&board.without(b'#')?, board.the(b'S'), board.the(b'E'))?;
        Ok(minutes.map_or("Trapped!".into(), |minutes| format!("Escaped in {minutes} minute(s).")))
    },
    drawing: |board| explain::distances(&board.without(b'#')?, board.the(b'S')),
    replay: None,
};
