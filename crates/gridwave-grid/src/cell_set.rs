use std::fmt;

use fixedbitset::FixedBitSet;

use crate::pack::{self, WORD};
use crate::raw::framed;
use crate::{Cell, Error, Grid, IntoCells, Shape};

/// A set of a grid's cells, at one bit each: those that a search visited, say.
///
/// It prints as a picture, with `o` for a member. The operators `|`, `&`, `-` and `^` give the union,
/// the intersection and the two differences. A union grows to hold the shapes of both sets.
///
/// ```
/// use gridwave_grid::{CellSet, Grid};
///
/// let mut seen = CellSet::new(&Grid::open((2, 3))?);
/// assert!(seen.insert((1, 2))?);
/// assert!(!seen.insert((1, 2))?, "it is there already");
/// assert!(seen.iter().eq([(1, 2)]));
/// # Ok::<(), gridwave_grid::Error>(())
/// ```
#[derive(Clone)]
pub struct CellSet {
    pub(crate) shape: Shape,
    pub(crate) bits: FixedBitSet,
}

impl CellSet {
    /// An empty set, for cells of `grid`.
    pub fn new(grid: &Grid) -> Self {
        let bits = FixedBitSet::with_capacity(grid.words().len() * WORD);
        Self { shape: grid.shape(), bits }
    }

    /// A set of these cells. Fails if one lies outside `grid`.
    ///
    /// ```
    /// use gridwave_grid::{CellSet, Grid};
    ///
    /// let guards = CellSet::from_cells(&Grid::open((3, 3))?, [(0, 1), (2, 2)])?;
    /// assert!(guards.contains((2, 2)));
    /// # Ok::<(), gridwave_grid::Error>(())
    /// ```
    pub fn from_cells(grid: &Grid, cells: impl IntoCells) -> Result<Self, Error> {
        let mut set = Self::empty(grid)?;
        cells.into_cells().try_for_each(|cell| set.insert(cell).map(drop))?;
        Ok(set)
    }

    /// Asks `is_member` about each value of a row-major slice. The quickest way to build a set.
    ///
    /// ```
    /// use gridwave_grid::{CellSet, Grid};
    ///
    /// let guards = CellSet::from_slice(&Grid::open((2, 2))?, b".g..", |&cell| cell == b'g')?;
    /// assert!(guards.contains((0, 1)));
    /// # Ok::<(), gridwave_grid::Error>(())
    /// ```
    pub fn from_slice<T>(
        grid: &Grid,
        values: &[T],
        is_member: impl FnMut(&T) -> bool,
    ) -> Result<Self, Error> {
        let members = Grid::from_slice(grid.shape(), values, is_member)?;
        let mut set = Self::empty(grid)?;
        set.bits.as_mut_slice().copy_from_slice(members.words());
        Ok(set)
    }

    /// The size of the grid that the cells belong to.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Whether `cell` is a member.
    #[inline]
    pub fn contains(&self, cell: impl Into<Cell>) -> bool {
        let cell = cell.into();
        self.shape.contains(cell) && self.bits.contains(self.bit(cell))
    }

    /// Adds `cell`, and tells whether it is new.
    #[inline]
    pub fn insert(&mut self, cell: impl Into<Cell>) -> Result<bool, Error> {
        Ok(self.mark(self.shape.require(cell.into())?))
    }

    /// Takes `cell` out, and tells whether it was a member.
    pub fn remove(&mut self, cell: impl Into<Cell>) -> bool {
        let cell = cell.into();
        let was_member = self.contains(cell);
        if was_member {
            self.bits.remove(self.bit(cell));
        }
        was_member
    }

    /// The number of members.
    pub fn len(&self) -> usize {
        self.bits.count_ones(..)
    }

    /// Whether there are no members.
    pub fn is_empty(&self) -> bool {
        self.bits.is_clear()
    }

    /// The members, in row-major order.
    pub fn iter(&self) -> impl Iterator<Item = Cell> {
        pack::cells(self.shape, self.bits.as_slice())
    }

    #[inline]
    pub(crate) fn bit(&self, cell: Cell) -> usize {
        let (word, bit) = pack::locate(self.shape, cell);
        word * WORD + bit
    }
}

/// A set with no cells, to be filled by a search.
impl Default for CellSet {
    fn default() -> Self {
        Self { shape: Shape::new(0, 0), bits: FixedBitSet::new() }
    }
}

impl IntoCells for &CellSet {
    fn into_cells(self) -> impl Iterator<Item = Cell> {
        self.iter()
    }
}

impl fmt::Display for CellSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        framed(f, self.shape, |cell| if self.contains(cell) { 'o' } else { '.' })
    }
}

impl fmt::Debug for CellSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
