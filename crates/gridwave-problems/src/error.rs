/// Why a problem could not be solved, or its input made.
///
/// ```
/// use gridwave_problems::{Error, find};
///
/// assert!(matches!(find("boj-5472"), Err(Error::UnknownProblem { nearest: "boj-5427", .. })));
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No problem has this name.
    #[error("unknown problem {name:?}; the nearest name is {nearest}")]
    #[non_exhaustive]
    UnknownProblem {
        /// The name given.
        name: String,
        /// The known name that is most like it.
        nearest: &'static str,
    },

    /// The input breaks the problem's format.
    #[error("case {case}, line {line}: {reason}")]
    #[non_exhaustive]
    Input {
        /// Counted from 1.
        case: usize,
        /// Counted from 1.
        line: usize,
        /// What is wrong. The words may change.
        reason: String,
    },

    /// The problem has no input of the size asked for.
    #[error("{reason}")]
    #[non_exhaustive]
    Size {
        /// Why not. The words may change.
        reason: String,
    },

    /// A grid or a search failed.
    #[error(transparent)]
    Search(#[from] gridwave_bfs::Error),

    /// The input could not be read, or the output written.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}
