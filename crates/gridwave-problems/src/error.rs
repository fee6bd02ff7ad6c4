/// Why a problem could not be solved.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No problem has this name.
    #[error("unknown problem {name:?}")]
    #[non_exhaustive]
    UnknownProblem {
        /// The name given.
        name: String,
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

    /// The input could not be read, or the output written.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}
