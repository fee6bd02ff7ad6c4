//! Solutions to the grid problems of online judges: a judge's input in, its output out.
//!
//! ```
//! let mut output = Vec::new();
//! gridwave_problems::find("boj-2178")?.solve("2 3\n110\n011\n".as_bytes(), &mut output)?;
//! assert_eq!(output, b"4\n");
//! # Ok::<(), gridwave_problems::Error>(())
//! ```
//!
//! Each problem also has a module, whose `solve` takes typed input. To test another solution, feed
//! it [`Problem::trials`], and [`shrink`](Sample::shrink) the first that it gets wrong.

#![forbid(unsafe_code)]

mod board;
mod corners;
mod error;
mod explain;
mod format;
mod generate;
mod input;
mod letters;
mod problem;
mod promise;
mod sample;
mod shrink;

pub use gridwave_bfs::{Cell, Grid, Move, Shape};

pub use crate::error::Error;
pub use crate::generate::Size;
pub use crate::problem::Problem;
pub use crate::sample::Sample;

/// Declares each problem's module, and lists them.
macro_rules! register {
    ($($module:ident),* $(,)?) => {
        mod judges { $(pub mod $module;)* }
        pub use judges::{$($module),*};

        const ALL: &[Problem] = &[$($module::PROBLEM),*];
    };
}

register! {
    aoc_2022_24,
    boj_1194, boj_1261, boj_1926, boj_2178, boj_2206, boj_3055, boj_4179,
    boj_5427, boj_6593, boj_7562, boj_7569, boj_7576, boj_14442,
    cses_1192, cses_1193, cses_1194,
    uva_11624,
}

/// Every problem.
pub fn all() -> &'static [Problem] {
    ALL
}

/// The problem with this name or alias, in upper or lower case.
pub fn find(name: &str) -> Result<&'static Problem, Error> {
    let (wanted, mut nearest) = (name.to_lowercase(), (usize::MAX, ""));
    for problem in all() {
        for &known in problem.names {
            match strsim::damerau_levenshtein(&wanted, known) {
                0 => return Ok(problem),
                edits => nearest = nearest.min((edits, known)),
            }
        }
    }
    Err(Error::UnknownProblem { name: name.to_owned(), nearest: nearest.1 })
}
