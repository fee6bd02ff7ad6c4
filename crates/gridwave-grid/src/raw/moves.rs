//! What kind of moves and edges a grid has.

use crate::{Corners, Move, Moves, Wrap};

/// The offsets of some moves, whatever they cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "each is named after its constant in `Moves`")]
pub enum Family {
    Four,
    Eight(Corners),
    Knight,
    Hex,
    Six,
    TwentySix,
    Custom,
}

#[doc(hidden)]
impl Move {
    #[inline]
    pub const fn is_diagonal(self) -> bool {
        self.rows() != 0 && self.cols() != 0
    }
}

#[doc(hidden)]
impl Moves {
    #[inline]
    pub fn family(&self) -> Family {
        self.family
    }

    #[inline]
    pub fn is_four(&self) -> bool {
        self.family == Family::Four
    }

    #[inline]
    pub fn is_hex(&self) -> bool {
        self.family == Family::Hex
    }

    /// Whether every move can be undone by another at the same cost.
    pub fn is_symmetric(&self) -> bool {
        self.as_slice()
            .iter()
            .all(|&step| self.undoing(step).any(|back| back.cost() == step.cost()))
    }

    #[inline]
    pub fn has_unit_costs(&self) -> bool {
        self.has_unit_costs
    }
}

#[doc(hidden)]
impl Wrap {
    #[inline]
    pub fn joins_rows(self) -> bool {
        matches!(self, Self::Vertical | Self::Both)
    }

    #[inline]
    pub fn joins_cols(self) -> bool {
        matches!(self, Self::Horizontal | Self::Both)
    }
}
