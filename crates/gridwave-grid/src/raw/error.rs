//! The variants cannot be built outside this crate.

use crate::{Cell, Error, Shape};

#[doc(hidden)]
impl Error {
    pub fn ragged(line: usize, found: usize, expected: usize) -> Self {
        Self::Ragged { line, found, expected }
    }

    pub fn source_on_wall(cell: Cell, shape: Shape) -> Self {
        Self::SourceOnWall { cell, shape }
    }

    pub fn shared(cell: Cell, shape: Shape) -> Self {
        Self::Shared { cell, shape }
    }

    pub fn illegal_step(index: usize, from: Cell, to: Cell, shape: Shape) -> Self {
        Self::IllegalStep { index, from, to, shape }
    }

    pub fn out_of_memory(bytes: usize) -> Self {
        Self::OutOfMemory { bytes }
    }

    pub fn bad_rules(reason: String) -> Self {
        Self::BadRules { reason }
    }

    pub fn bad_tiles(reason: String) -> Self {
        Self::BadTiles { reason }
    }

    /// If a cell is a wall, names the option that allows that.
    pub fn advising(self, advice: &'static str) -> Self {
        match self {
            Self::OnWall { cell, shape, .. } => Self::OnWall { cell, shape, advice: Some(advice) },
            other => other,
        }
    }

    pub fn unsupported(reason: &'static str) -> Self {
        Self::Unsupported { reason }
    }
}
