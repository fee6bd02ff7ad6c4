/// Why a file could not be read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The operating system refused.
    #[error(transparent)]
    Io(#[from] std::io::Error),

    /// The cells make no grid: it is empty, ragged or too large, say.
    #[error(transparent)]
    Grid(#[from] gridwave_grid::Error),

    /// A line of text breaks its format.
    #[error("line {line}: {reason}")]
    Line {
        /// Counted from 1.
        line: usize,
        /// What is wrong. The words may change.
        reason: String,
    },
}

impl Error {
    pub(crate) fn at(line: usize, reason: impl Into<String>) -> Self {
        Self::Line { line, reason: reason.into() }
    }
}
