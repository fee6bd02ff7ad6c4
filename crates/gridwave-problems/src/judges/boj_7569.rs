//! Baekjoon 7569: [`boj_7576`] with stacked boxes.

use gridwave_bfs::Shape;

pub use crate::boj_7576::solve;
use crate::format::{Format, Number};
use crate::{Problem, boj_7576};

pub(crate) const PROBLEM: Problem = Problem {
    names: &["boj-7569"],
    rule: "Count the days until every 0 has ripened, spreading from every 1, in 3-D",
    format: Format {
        header: &[Number::Cols, Number::Rows, Number::Layers],
        ..boj_7576::PROBLEM.format
    },
    largest: Shape::new_3d(100, 100, 100),
    ..boj_7576::PROBLEM
};
