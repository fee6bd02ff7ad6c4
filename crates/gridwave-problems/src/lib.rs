//! Solutions to the grid problems of online judges: a judge's input in, its output out.
//!
//! ```
//! let mut output = Vec::new();
//! gridwave_problems::find("boj-2178")?.solve("2 3\n110\n011\n".as_bytes(), &mut output)?;
//! assert_eq!(output, b"4\n");
//! # Ok::<(), gridwave_problems::Error>(())
//! ```
//!
//! Each problem also has a module, whose `solve` takes typed input.

#![forbid(unsafe_code)]

mod board;
mod error;
mod format;
mod input;
mod problem;

pub use crate::error::Error;
pub use crate::problem::Problem;

/// Declares each problem's module, and lists them.
macro_rules! register {
    ($($module:ident),* $(,)?) => {
        mod judges { $(pub mod $module;)* }
        pub use judges::{$($module),*};

        /// Every problem.
        pub fn all() -> &'static [Problem] {
            &[$($module::PROBLEM),*]
        }
    };
}

register![boj_1926, boj_2178, boj_5427];

/// The problem with this name or alias.
pub fn find(name: &str) -> Result<&'static Problem, Error> {
    let found = all().iter().find(|problem| problem.names.contains(&name));
    found.ok_or_else(|| Error::UnknownProblem { name: name.to_owned() })
}
