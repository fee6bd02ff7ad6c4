//! Baekjoon 3055: reach the den before the flood.

use gridwave_bfs::{Cell, Error, Grid, IntoCells, Race, Shape};

use crate::format::Format;
use crate::problem::or;
use crate::promise::Promise;
use crate::{Problem, explain};

/// The ticks that `walker` needs to reach `den`, which the water neither enters nor crosses.
pub fn solve(
    forest: &Grid,
    walker: Cell,
    den: Cell,
    water: impl IntoCells,
) -> Result<Option<u32>, Error> {
    Ok(race(forest, walker, den, water)?.escape(forest)?.map(|escape| escape.ticks()))
}

fn race(forest: &Grid, walker: Cell, den: Cell, water: impl IntoCells) -> Result<Race, Error> {
    let mut for_water = forest.clone();
    for_water.set_open(den, false)?;
    Ok(Race::new(walker).exits(den).hazards(water).hazard_grid(for_water))
}

pub(crate) const PROBLEM: Problem = Problem {
    names: &["boj-3055"],
    rule: "Get from S to the den D before the water *, which stays out of the den",
    format: Format { symbols: b".XS*D", unique: b"SD", ..Format::USUAL },
    largest: Shape::new(50, 50),
    promise: Promise::Nothing,
    answer: |board| {
        Ok(or(
            solve(&board.without(b'X')?, board.the(b'S'), board.the(b'D'), board.all(b'*'))?,
            "KAKTUS",
        ))
    },
    drawing: |board| {
        let forest = board.without(b'X')?;
        explain::race(
            board,
            &forest,
            race(&forest, board.the(b'S'), board.the(b'D'), board.all(b'*'))?,
        )
    },
    replay: None,
};
