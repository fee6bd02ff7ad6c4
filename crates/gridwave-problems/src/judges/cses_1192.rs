//! CSES 1192: count the rooms of a building.

use gridwave_bfs::{Error, Grid, Shape, regions};

use crate::format::Format;
use crate::promise::Promise;
use crate::{Problem, explain};

/// The number of regions of open cells.
pub fn solve(building: &Grid) -> Result<usize, Error> {
    Ok(regions(building)?.count())
}

pub(crate) const PROBLEM: Problem = Problem {
    names: &["cses-1192"],
    rule: "Count the regions of floor",
    format: Format::USUAL,
    largest: Shape::new(1000, 1000),
    promise: Promise::Nothing,
    answer: |board| Ok(solve(&board.without(b'#')?)?.to_string()),
    drawing: |board| explain::regions(&board.without(b'#')?),
    replay: None,
};
