//! A module for each problem, and the list of them.

pub mod aoc_2022_24;
pub mod boj_1194;
pub mod boj_1261;
pub mod boj_14442;
pub mod boj_1926;
pub mod boj_2178;
pub mod boj_2206;
pub mod boj_3055;
pub mod boj_4179;
pub mod boj_5427;
pub mod boj_6593;
pub mod boj_7562;
pub mod boj_7569;
pub mod boj_7576;
pub mod cses_1192;
pub mod cses_1193;
pub mod cses_1194;
pub mod uva_11624;

pub(crate) const ALL: &[crate::Problem] = &[
    aoc_2022_24::PROBLEM,
    boj_1194::PROBLEM,
    boj_1261::PROBLEM,
    boj_1926::PROBLEM,
    boj_2178::PROBLEM,
    boj_2206::PROBLEM,
    boj_3055::PROBLEM,
    boj_4179::PROBLEM,
    boj_5427::PROBLEM,
    boj_6593::PROBLEM,
    boj_7562::PROBLEM,
    boj_7569::PROBLEM,
    boj_7576::PROBLEM,
    boj_14442::PROBLEM,
    cses_1192::PROBLEM,
    cses_1193::PROBLEM,
    cses_1194::PROBLEM,
    uva_11624::PROBLEM,
];
