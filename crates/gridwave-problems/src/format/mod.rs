//! How a judge lays out its input.

mod read;
mod write;

/// The most cells that are read for one case.
pub(crate) const MAX_CELLS: usize = 1 << 28;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Format {
    pub(crate) cases: Cases,
    pub(crate) header: &'static [Number],
    pub(crate) body: Body,
    /// The plain floor, the wall, and then the start, the hazard or goal, and any others.
    pub(crate) symbols: &'static [u8],
    /// The symbols that each case holds exactly once.
    pub(crate) unique: &'static [u8],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cases {
    One,
    /// Their number comes first.
    Counted,
    /// A header of zeros ends them.
    UntilZeros,
}

/// A number in a case's header.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Number {
    Layers,
    Rows,
    Cols,
    /// Rows and columns alike.
    Side,
    Breaks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Body {
    Packed,
    Spaced,
    /// Only a start and a target, kept as `S` and `E`. If they are the same cell, there is no `E`.
    TwoCells,
    /// Packed rows to the end of the input, in a frame with a gap at the top and the bottom.
    Framed,
}

impl Format {
    /// One case: `rows cols`, then packed rows of `.` and `#`.
    pub(crate) const USUAL: Self = Self {
        cases: Cases::One,
        header: &[Number::Rows, Number::Cols],
        body: Body::Packed,
        symbols: b".#",
        unique: b"",
    };

    pub(crate) fn floor(&self) -> u8 {
        self.symbols[0]
    }

    pub(crate) fn wall(&self) -> u8 {
        self.symbols[1]
    }
}
