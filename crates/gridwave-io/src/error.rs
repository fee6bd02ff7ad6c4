use std::fmt::Display;
use std::io;

/// Why a file could not be read.
///
/// ```
/// use gridwave_io::{Error, Reader};
///
/// let error = Reader::new().parse("..\n.?").unwrap_err();
/// assert!(matches!(error, Error::UnknownCell { line: 2, column: 2, .. }));
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The operating system refused.
    #[error(transparent)]
    Io(#[from] io::Error),

    /// The cells make no grid: it is empty, ragged or too large, say.
    #[error(transparent)]
    Grid(#[from] gridwave_grid::Error),

    /// A line of text breaks its format.
    #[error("line {line}: {reason}")]
    #[non_exhaustive]
    Line {
        /// Counted from 1.
        line: usize,
        /// What is wrong. The words may change.
        reason: String,
    },

    /// A cell holds something that stands for neither floor nor wall.
    #[error("line {line}, column {column}: {} stands for no kind of cell", quoted(text))]
    #[non_exhaustive]
    UnknownCell {
        /// Counted from 1.
        line: usize,
        /// Counted from 1, in cells.
        column: usize,
        /// The start of what it holds.
        text: String,
    },

    /// A file breaks its format as a whole.
    #[error("{format}: {reason}")]
    #[non_exhaustive]
    File {
        /// What the file was taken for.
        format: &'static str,
        /// What is wrong. The words may change.
        reason: String,
    },

    /// A raster has several bands, and [`Reader::band`](crate::Reader::band) has chosen none.
    #[error("the raster has {count} bands, and none is chosen")]
    #[non_exhaustive]
    Bands {
        /// How many it has.
        count: usize,
    },
}

fn quoted(text: &str) -> String {
    if text.is_empty() { "an empty cell".into() } else { format!("{text:?}") }
}

impl Error {
    pub(crate) fn at(line: usize, reason: impl Into<String>) -> Self {
        Self::Line { line, reason: reason.into() }
    }

    pub(crate) fn unknown_cell(line: usize, column: usize, text: &str) -> Self {
        Self::UnknownCell { line, column, text: format!("{text:.24}") }
    }

    pub(crate) fn of(format: &'static str, reason: impl Display) -> Self {
        Self::File { format, reason: reason.to_string() }
    }
}
