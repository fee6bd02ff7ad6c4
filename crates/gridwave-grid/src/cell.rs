use std::collections::{BTreeSet, HashSet};
use std::fmt;

/// A place on a grid, counted from 0 at the top left.
///
/// Wherever a cell is asked for, `(row, col)` or `(layer, row, col)` will do.
/// Cells sort in row-major order.
///
/// ```
/// use gridwave_grid::Cell;
///
/// let door = Cell::from((2, 5));
/// assert_eq!((door.row, door.col), (2, 5));
/// assert_eq!(door.to_string(), "2,5");
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Cell {
    /// Always 0 on a 2-D grid.
    pub layer: usize,
    /// Grows downwards.
    pub row: usize,
    /// Grows to the right.
    pub col: usize,
}

impl Cell {
    /// A cell of a 2-D grid.
    #[inline]
    pub const fn new(row: usize, col: usize) -> Self {
        Self { layer: 0, row, col }
    }

    /// A cell of a 3-D grid.
    #[inline]
    pub const fn new_3d(layer: usize, row: usize, col: usize) -> Self {
        Self { layer, row, col }
    }
}

impl From<(usize, usize)> for Cell {
    #[inline]
    fn from((row, col): (usize, usize)) -> Self {
        Self::new(row, col)
    }
}

impl From<(usize, usize, usize)> for Cell {
    #[inline]
    fn from((layer, row, col): (usize, usize, usize)) -> Self {
        Self::new_3d(layer, row, col)
    }
}

impl From<&Self> for Cell {
    #[inline]
    fn from(cell: &Self) -> Self {
        *cell
    }
}

impl PartialEq<(usize, usize)> for Cell {
    fn eq(&self, other: &(usize, usize)) -> bool {
        *self == Self::from(*other)
    }
}

impl PartialEq<(usize, usize, usize)> for Cell {
    fn eq(&self, other: &(usize, usize, usize)) -> bool {
        *self == Self::from(*other)
    }
}

/// `row,col`, with the layer in front when it is not 0 or with `{:#}`.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.layer != 0 || f.alternate() {
            write!(f, "{},", self.layer)?;
        }
        write!(f, "{},{}", self.row, self.col)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({self})")
    }
}

/// One cell or many: a [`Cell`], a tuple, an array, slice, `Vec` or borrowed set of either, or a
/// [`&CellSet`](crate::CellSet). Collect an iterator first. Your own position type counts as a cell
/// once it converts into one.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is neither a cell nor a list of cells",
    note = "a cell is `(row, col)` as `usize`; collect an iterator into a `Vec` first"
)]
///
/// ```
/// use gridwave_grid::IntoCells;
///
/// assert_eq!((2, 5).into_cells().count(), 1);
/// assert_eq!([(0, 0), (2, 5)].into_cells().count(), 2);
/// ```
pub trait IntoCells {
    /// The cells, in the order given.
    fn into_cells(self) -> impl Iterator<Item = Cell>;
}

#[diagnostic::do_not_recommend]
impl<C: Into<Cell>> IntoCells for C {
    fn into_cells(self) -> impl Iterator<Item = Cell> {
        std::iter::once(self.into())
    }
}

impl<C: Into<Cell>, const N: usize> IntoCells for [C; N] {
    fn into_cells(self) -> impl Iterator<Item = Cell> {
        self.into_iter().map(Into::into)
    }
}

impl<C: Into<Cell>> IntoCells for Vec<C> {
    fn into_cells(self) -> impl Iterator<Item = Cell> {
        self.into_iter().map(Into::into)
    }
}

impl<C: Into<Cell> + Copy> IntoCells for &[C] {
    fn into_cells(self) -> impl Iterator<Item = Cell> {
        self.iter().map(|&cell| cell.into())
    }
}

impl<C: Into<Cell> + Copy, const N: usize> IntoCells for &[C; N] {
    fn into_cells(self) -> impl Iterator<Item = Cell> {
        self.as_slice().into_cells()
    }
}

impl<C: Into<Cell> + Copy> IntoCells for &Vec<C> {
    fn into_cells(self) -> impl Iterator<Item = Cell> {
        self.as_slice().into_cells()
    }
}

impl<C: Into<Cell> + Copy, S> IntoCells for &HashSet<C, S> {
    fn into_cells(self) -> impl Iterator<Item = Cell> {
        self.iter().map(|&cell| cell.into())
    }
}

impl<C: Into<Cell> + Copy> IntoCells for &BTreeSet<C> {
    fn into_cells(self) -> impl Iterator<Item = Cell> {
        self.iter().map(|&cell| cell.into())
    }
}
