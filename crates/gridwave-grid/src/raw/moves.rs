//! What kind of moves and edges a grid has.

use crate::{Corners, Move, Moves, Wrap};

/// The offsets of some moves, whatever they cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "each is named after its constant in `Moves`")]
pub enum Family {
    Four,
    Eight(Corners),
    Sixteen,
    Knight,
    Hex,
    Six,
    Eighteen(Corners),
    TwentySix(Corners),
    Custom,
}

#[doc(hidden)]
impl Move {
    #[inline]
    pub const fn is_diagonal(self) -> bool {
        self.rows() != 0 && self.cols() != 0
    }

    /// The number of axes along which it moves.
    #[inline]
    pub const fn axes(self) -> usize {
        (self.layers() != 0) as usize + (self.rows() != 0) as usize + (self.cols() != 0) as usize
    }

    /// Whether it goes past the cells that touch its start.
    #[inline]
    pub const fn is_long(self) -> bool {
        self.layers().unsigned_abs() | self.rows().unsigned_abs() | self.cols().unsigned_abs() > 1
    }

    /// For a knight's move, the offsets of the two cells that its line crosses, in order.
    #[inline]
    pub const fn crossed(self) -> [Self; 2] {
        let (rows, cols) = (self.rows() / 2, self.cols() / 2);
        [Self::new(rows, cols), Self::new(self.rows() - rows, self.cols() - cols)]
    }

    /// For a knight's move, the three straight ones that lead along its line.
    pub(crate) const fn legs(self) -> [Self; 3] {
        let [first, _] = self.crossed();
        [first, Self::new(self.rows() % 2, self.cols() % 2), first]
    }

    /// Each way to take one axis of a move first: that straight move, and what is left.
    pub(crate) fn splits(self) -> impl Iterator<Item = (Self, Self)> {
        let (layers, rows, cols) = (self.layers(), self.rows(), self.cols());
        let splits = [
            (Self::new_3d(layers, 0, 0), Self::new(rows, cols)),
            (Self::new(rows, 0), Self::new_3d(layers, 0, cols)),
            (Self::new(0, cols), Self::new_3d(layers, rows, 0)),
        ];
        splits.into_iter().filter(|(first, _)| first.axes() == 1)
    }

    /// The number that a move across a face has among the 4, 8, 6, 18 and 26 moves.
    #[inline]
    pub(crate) fn straight_number(self) -> Option<usize> {
        Moves::SIX.as_slice().iter().position(|&step| step == self)
    }
}

#[doc(hidden)]
impl Moves {
    #[inline]
    pub fn family(&self) -> Family {
        self.family
    }

    /// The corner rule of moves whose diagonals stand for straight steps, and are no jumps.
    #[inline]
    pub fn corner_rule(&self) -> Option<Corners> {
        match self.family {
            Family::Eight(rule) | Family::Eighteen(rule) | Family::TwentySix(rule) => Some(rule),
            Family::Sixteen => Some(Corners::NoSqueeze),
            _ => None,
        }
    }

    /// Whether a wall can shut a diagonal that passes it.
    #[inline]
    pub fn mind_corners(&self) -> bool {
        self.corner_rule().is_some_and(|rule| rule != Corners::Any)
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
        matches!(self, Self::Vertical | Self::Both | Self::All)
    }

    #[inline]
    pub fn joins_cols(self) -> bool {
        matches!(self, Self::Horizontal | Self::Both | Self::All)
    }

    #[inline]
    pub fn joins_layers(self) -> bool {
        self == Self::All
    }
}
