//! UVa 11624: many cases of [`boj_4179`].

pub use crate::boj_4179::solve;
use crate::format::{Cases, Format};
use crate::{Problem, boj_4179};

pub(crate) const PROBLEM: Problem = Problem {
    names: &["uva-11624"],
    rule: "Step off the map from J before the fire F gets you; many cases",
    format: Format { cases: Cases::Counted, ..boj_4179::PROBLEM.format },
    ..boj_4179::PROBLEM
};
