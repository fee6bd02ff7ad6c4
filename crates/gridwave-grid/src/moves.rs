use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use crate::error::look_up;
use crate::raw::Family;
use crate::{Error, Shape, Wrap};

/// One way to step from a cell: an offset, and what it costs.
///
/// ```
/// use gridwave_grid::{Move, Moves};
///
/// let climb = Move::new(-1, 0).with_cost(3);
/// let moves = Moves::custom([climb, Move::new(1, 0)]);
/// assert_eq!(moves.as_slice()[0].cost(), 3);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    layers: i32,
    rows: i32,
    cols: i32,
    cost: u32,
}

impl Move {
    /// A move by `rows` down and `cols` to the right, at a cost of 1.
    pub const fn new(rows: i32, cols: i32) -> Self {
        Self::new_3d(0, rows, cols)
    }

    /// A move that may change layer too.
    pub const fn new_3d(layers: i32, rows: i32, cols: i32) -> Self {
        Self { layers, rows, cols, cost: 1 }
    }

    /// The same offset at another cost. 0 is allowed.
    pub const fn with_cost(self, cost: u32) -> Self {
        Self { cost, ..self }
    }

    /// The change of layer.
    #[inline]
    pub const fn layers(self) -> i32 {
        self.layers
    }

    /// The change of row: down is positive.
    #[inline]
    pub const fn rows(self) -> i32 {
        self.rows
    }

    /// The change of column: right is positive.
    #[inline]
    pub const fn cols(self) -> i32 {
        self.cols
    }

    /// The move's own cost.
    #[inline]
    pub const fn cost(self) -> u32 {
        self.cost
    }
}

impl From<(i32, i32)> for Move {
    fn from((rows, cols): (i32, i32)) -> Self {
        Self::new(rows, cols)
    }
}

impl From<(i32, i32, i32)> for Move {
    fn from((layers, rows, cols): (i32, i32, i32)) -> Self {
        Self::new_3d(layers, rows, cols)
    }
}

/// When a diagonal move may pass the cells beside it: two in 2-D, and up to six in 3-D.
///
/// ```
/// use gridwave_grid::{Corners, Moves};
///
/// assert_eq!(Moves::EIGHT_NO_CUT.corners(), Some(Corners::NoCut));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Corners {
    /// Always, even between two walls.
    Any,
    /// When straight steps lead round it over open cells, one way at least.
    NoSqueeze,
    /// When all are open.
    NoCut,
}

/// The neighbourhood of a cell: a list of [`Move`]s. Their order breaks ties between routes.
///
/// The named ones parse from, and print as, `4`, `8`, `8-no-squeeze`, `8-no-cut`, `16`, `knight`,
/// `hex`, `6`, `18`, `18-no-squeeze`, `18-no-cut`, `26`, `26-no-squeeze` and `26-no-cut`. A name
/// says nothing of costs.
///
/// ```
/// use gridwave_grid::{Grid, Moves};
///
/// let board = Grid::open((8, 8))?.with_moves("knight".parse()?)?;
/// assert_eq!(*board.moves(), Moves::KNIGHT);
/// assert_eq!(board.neighbours((0, 0)).count(), 2);
/// # Ok::<(), gridwave_grid::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Moves {
    list: Cow<'static, [Move]>,
    pub(crate) family: Family,
    pub(crate) has_unit_costs: bool,
    /// The cost that stands for one cell's length.
    unit: u32,
}

const NAMED: &[(&str, Moves)] = &[
    ("4", Moves::FOUR),
    ("8", Moves::EIGHT),
    ("8-no-squeeze", Moves::EIGHT_NO_SQUEEZE),
    ("8-no-cut", Moves::EIGHT_NO_CUT),
    ("16", Moves::SIXTEEN),
    ("knight", Moves::KNIGHT),
    ("hex", Moves::HEX),
    ("6", Moves::SIX),
    ("18", Moves::EIGHTEEN),
    ("18-no-squeeze", Moves::EIGHTEEN_NO_SQUEEZE),
    ("18-no-cut", Moves::EIGHTEEN_NO_CUT),
    ("26", Moves::TWENTY_SIX),
    ("26-no-squeeze", Moves::TWENTY_SIX_NO_SQUEEZE),
    ("26-no-cut", Moves::TWENTY_SIX_NO_CUT),
];

macro_rules! moves {
    ($(($rows:expr, $cols:expr)),*) => { &const { [$(Move::new($rows, $cols)),*] } };
}

/// The king's moves, and then the knight's.
#[rustfmt::skip]
const PLANE: &[Move] = moves![
    (1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1),
    (2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2), (1, -2), (2, -1)
];
const KING: &[Move] = PLANE.split_at(8).0;

/// The 26 moves in 3-D: across faces first, then edges, then corners.
const CUBE: &[Move] = &{
    let mut list = [Move::new(0, 0); 26];
    (list[0], list[1], list[2], list[3]) = (KING[0], KING[1], KING[2], KING[3]);
    (list[4], list[5]) = (Move::new_3d(1, 0, 0), Move::new_3d(-1, 0, 0));
    let (mut len, mut i) = (6, 0_i32);
    while len < 26 {
        let step = Move::new_3d(1 - i / 9 % 3, 1 - i / 3 % 3, 1 - i % 3);
        if step.layers.abs() + step.rows.abs() + step.cols.abs() == 2 + i / 27 {
            list[len] = step;
            len += 1;
        }
        i += 1;
    }
    list
};

impl Moves {
    /// Down, right, up, left.
    pub const FOUR: Self = Self::named(Family::Four, KING.split_at(4).0);
    /// [`FOUR`](Self::FOUR), then the diagonals, which may pass between walls.
    pub const EIGHT: Self = Self::named(Family::Eight(Corners::Any), KING);
    /// Eight moves; a diagonal needs one of the two cells beside it open.
    pub const EIGHT_NO_SQUEEZE: Self = Self::named(Family::Eight(Corners::NoSqueeze), KING);
    /// Eight moves; a diagonal needs both cells beside it open.
    pub const EIGHT_NO_CUT: Self = Self::named(Family::Eight(Corners::NoCut), KING);
    /// [`EIGHT_NO_SQUEEZE`](Self::EIGHT_NO_SQUEEZE), then the knight's, which need the two cells that
    /// they cross open. On a surface, a way along them is under 3% longer than a straight line.
    pub const SIXTEEN: Self = Self::named(Family::Sixteen, PLANE);
    /// The chess knight's, which jump over walls.
    pub const KNIGHT: Self = Self::named(Family::Knight, PLANE.split_at(8).1);
    /// Hexagons, with odd rows shifted half a cell to the right.
    ///
    /// The offsets are those from an even row; from an odd one, a move to another row lands one
    /// column further right.
    pub const HEX: Self =
        Self::named(Family::Hex, moves![(1, 0), (0, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)]);
    /// In 3-D: [`FOUR`](Self::FOUR), then the next layer and the one before.
    pub const SIX: Self = Self::named(Family::Six, CUBE.split_at(6).0);
    /// In 3-D: every cell that shares a face or an edge.
    pub const EIGHTEEN: Self = Self::named(Family::Eighteen(Corners::Any), CUBE.split_at(18).0);
    /// 18 moves; a diagonal needs one of the two cells beside it open.
    pub const EIGHTEEN_NO_SQUEEZE: Self =
        Self::named(Family::Eighteen(Corners::NoSqueeze), CUBE.split_at(18).0);
    /// 18 moves; a diagonal needs both cells beside it open.
    pub const EIGHTEEN_NO_CUT: Self =
        Self::named(Family::Eighteen(Corners::NoCut), CUBE.split_at(18).0);
    /// In 3-D: every cell that shares a face, an edge or a corner.
    pub const TWENTY_SIX: Self = Self::named(Family::TwentySix(Corners::Any), CUBE);
    /// 26 moves; a diagonal needs one way through the box that it spans, by straight steps over
    /// open cells.
    pub const TWENTY_SIX_NO_SQUEEZE: Self =
        Self::named(Family::TwentySix(Corners::NoSqueeze), CUBE);
    /// 26 moves; a diagonal needs every cell of the box that it spans open.
    pub const TWENTY_SIX_NO_CUT: Self = Self::named(Family::TwentySix(Corners::NoCut), CUBE);

    const fn named(family: Family, list: &'static [Move]) -> Self {
        Self { list: Cow::Borrowed(list), family, has_unit_costs: true, unit: 1 }
    }

    fn listed(family: Family, list: Vec<Move>) -> Self {
        let has_unit_costs = list.iter().all(|step| step.cost == 1);
        Self { list: Cow::Owned(list), family, has_unit_costs, unit: 1 }
    }

    /// Any list of moves. They jump over walls, and need not be reversible.
    ///
    /// ```
    /// use gridwave_grid::Moves;
    ///
    /// let down_or_right = Moves::custom([(1, 0), (0, 1)]);
    /// assert!(!down_or_right.is_reversible());
    /// ```
    pub fn custom(moves: impl IntoIterator<Item = impl Into<Move>>) -> Self {
        Self::listed(Family::Custom, moves.into_iter().map(Into::into).collect())
    }

    /// The same moves, each at the cost that `cost` gives it. The [`unit`](Self::unit) stays.
    ///
    /// ```
    /// use gridwave_grid::Moves;
    ///
    /// let uphill_is_hard = Moves::FOUR.with_costs(|step| if step.rows() < 0 { 3 } else { 1 });
    /// assert_eq!(uphill_is_hard.as_slice()[2].cost(), 3);
    /// ```
    pub fn with_costs(self, mut cost: impl FnMut(Move) -> u32) -> Self {
        let list = self.list.iter().map(|&step| step.with_cost(cost(step))).collect();
        Self { unit: self.unit, ..Self::listed(self.family, list) }
    }

    /// The same 8, 18 or 26 moves, each costing its true length.
    ///
    /// Distances stay exact integers. In 2-D a straight step costs 985 and a diagonal 1393. In 3-D
    /// the costs are 4109, 5811 and 7117. The ratios are within a millionth of the roots of 2 and
    /// 3. [`Grid::to_cells`](crate::Grid::to_cells) turns a distance into cells.
    ///
    /// ```
    /// let moves = gridwave_grid::Moves::EIGHT_NO_CUT.octile()?;
    /// let diagonal = f64::from(moves.as_slice()[4].cost()) / f64::from(moves.unit());
    /// assert!((diagonal - 2_f64.sqrt()).abs() < 1e-6);
    /// # Ok::<(), gridwave_grid::Error>(())
    /// ```
    pub fn octile(self) -> Result<Self, Error> {
        let lengths: &[u32] = match self.family {
            Family::Eight(_) => &[985, 1393],
            Family::Eighteen(_) | Family::TwentySix(_) => &[4109, 5811, 7117],
            _ => {
                return Err(Error::unsupported(
                    "octile lengths need diagonals: use 8, 8-no-squeeze or 8-no-cut moves, \
                     or 18 or 26 in 3-D",
                ));
            }
        };
        Ok(Self { unit: lengths[0], ..self.with_costs(|step| lengths[step.axes() - 1]) })
    }

    /// The distance that stands for one cell: 1, unless the moves are [`octile`](Self::octile).
    pub fn unit(&self) -> u32 {
        self.unit
    }

    /// The same offsets at a cost of 1, for a grid whose portals count in the unit of `other`.
    #[doc(hidden)]
    pub fn levelled_for(self, other: &Self) -> Self {
        Self { unit: other.unit, ..self.with_costs(|_| 1) }
    }

    /// The moves, in order.
    #[inline]
    pub fn as_slice(&self) -> &[Move] {
        &self.list
    }

    /// The corner rule of 8 and 16 moves, and of 18 or 26 that may not cut or squeeze; otherwise `None`.
    #[inline]
    pub fn corners(&self) -> Option<Corners> {
        let is_flat = matches!(self.family, Family::Eight(_));
        self.corner_rule().filter(|&corners| is_flat || corners != Corners::Any)
    }

    /// Whether every move can be undone by another, at whatever cost.
    pub fn is_reversible(&self) -> bool {
        self.family != Family::Custom
            || self.list.iter().all(|&step| self.undoing(step).next().is_some())
    }

    #[doc(hidden)]
    pub fn undoing(&self, step: Move) -> impl Iterator<Item = &Move> {
        // One of two hex moves between rows starts in an odd row, and lands a column further right.
        let stagger = i64::from(self.is_hex() && step.rows != 0);
        let sum = |a: i32, b: i32| i64::from(a) + i64::from(b);
        self.list.iter().filter(move |back| {
            [
                sum(step.layers, back.layers),
                sum(step.rows, back.rows),
                sum(step.cols, back.cols) + stagger,
            ] == [0; 3]
        })
    }

    /// The number of the first move that undoes this one.
    pub(crate) fn back(&self, number: usize) -> Option<usize> {
        let back = self.undoing(self.list[number]).next()?;
        self.list.iter().position(|step| step == back)
    }

    pub(crate) fn has_offsets_of(&self, other: &Self) -> bool {
        let offset = |step: &Move| step.with_cost(1);
        self.is_hex() == other.is_hex()
            && self.list.iter().map(offset).eq(other.list.iter().map(offset))
    }

    pub(crate) fn check_fits(&self, shape: Shape, wrap: Wrap) -> Result<(), Error> {
        let changes_layer = self.list.iter().any(|step| step.layers != 0);
        let reason = if changes_layer && !shape.is_3d() {
            "these moves change layer, but the grid is 2-D"
        } else if !changes_layer && shape.is_3d() && self.family != Family::Custom {
            "these moves are for a 2-D grid; a 3-D grid takes 6, 18 or 26"
        } else if self.is_hex() && wrap.joins_rows() && shape.rows() % 2 == 1 {
            "a hex grid wraps vertically only with an even number of rows"
        } else {
            return Ok(());
        };
        Err(Error::Unsupported { reason })
    }
}

impl FromStr for Moves {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        look_up(name, NAMED)
    }
}

impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let named = NAMED.iter().find(|(_, moves)| moves.family == self.family);
        f.write_str(named.map_or("custom", |(name, _)| name))
    }
}
