//! Solutions to the grid problems of online judges: a judge's input in, its output out.
//!
//! ```
//! let mut output = Vec::new();
//! gridwave_problems::find("boj-2178")?.solve("2 3\n110\n011\n".as_bytes(), &mut output)?;
//! assert_eq!(output, b"4\n");
//! # Ok::<(), gridwave_problems::Error>(())
//! ```
//!
//! Each problem also has a module, whose `solve` takes typed input. To test another solution, give
//! it to [`Problem::check`], and [`shrink`](Failure::shrink) the input that it gets wrong.

#![forbid(unsafe_code)]

mod board;
mod check;
mod corners;
mod error;
mod explain;
mod format;
mod generate;
mod input;
mod judges;
mod letters;
mod problem;
mod promise;
mod sample;
mod shrink;

pub use gridwave_bfs::{Cell, Grid, Move, Shape};

pub use crate::check::{Failure, Reply, Verdict};
pub use crate::error::Error;
pub use crate::generate::Size;
pub use crate::judges::*;
pub use crate::problem::Problem;
pub use crate::sample::Sample;

/// Every problem.
pub fn all() -> &'static [Problem] {
    judges::ALL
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
