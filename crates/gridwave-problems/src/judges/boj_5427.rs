//! Baekjoon 5427: leave a burning building.

use gridwave_bfs::{Cell, Error, Grid, escape};

use crate::Problem;
use crate::format::{Cases, Format, Number};

/// The ticks that `walker` needs to step off the map, ahead of `fires`.
pub fn solve(building: &Grid, walker: Cell, fires: &[Cell]) -> Result<Option<u32>, Error> {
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
    answer: |board| {
        let ticks = solve(&board.without(b'#')?, board.the(b'@'), &board.all(b'*'))?;
        Ok(ticks.map_or("IMPOSSIBLE".into(), |ticks| ticks.to_string()))
    },
};
