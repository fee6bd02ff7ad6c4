//! Which cells may share a region. Cells are named by their row-major indices.

use gridwave_grid::raw::{WORD, memory};
use gridwave_grid::{Cell, Error, Grid};

use crate::simd::runs::bits_where;

/// A method answers for a word's worth of cells from the given index on, with a bit for each. An
/// index may be -1, wrapped to `usize::MAX`. The bits of cells that do not exist mean nothing.
pub(crate) trait Classes: Copy {
    /// Whether all cells are alike, so that a wall lies between any two runs of a row.
    const IS_SINGLE: bool;

    /// The cells that are not background.
    fn foreground(self, first: usize) -> usize;
    /// The cells from `first` on that are of the same class as those from `other` on.
    fn alike(self, first: usize, other: usize) -> usize;
    /// A copy of `grid` with no step between two classes, or `None` if `grid` has none already.
    fn imposed_on(self, grid: &Grid) -> Result<Option<Grid>, Error>;
}

/// All open cells are alike.
#[derive(Clone, Copy)]
pub(crate) struct Single;

impl Classes for Single {
    const IS_SINGLE: bool = true;

    #[inline(always)]
    fn foreground(self, _: usize) -> usize {
        usize::MAX
    }

    #[inline(always)]
    fn alike(self, _: usize, _: usize) -> usize {
        usize::MAX
    }

    fn imposed_on(self, _: &Grid) -> Result<Option<Grid>, Error> {
        Ok(None)
    }
}

/// Cells of equal value are alike.
#[derive(Clone, Copy)]
pub(crate) struct Values<'a, T> {
    pub(crate) values: &'a [T],
    pub(crate) background: Option<T>,
}

impl<'a, T: Copy + PartialEq> Values<'a, T> {
    #[inline(always)]
    fn word(self, first: usize) -> Option<&'a [T; WORD]> {
        self.values.get(first..)?.first_chunk()
    }

    /// Compares cell by cell, for a word that reaches past an end of the values.
    #[cold]
    fn one_by_one(self, first: usize, other: impl Fn(usize) -> Option<T>) -> usize {
        let is_equal = |&i: &usize| self.values.get(first.wrapping_add(i)).copied() == other(i);
        (0..WORD).filter(is_equal).map(|i| 1 << i).sum()
    }
}

impl<T: Copy + PartialEq> Classes for Values<'_, T> {
    const IS_SINGLE: bool = false;

    #[inline(always)]
    fn foreground(self, first: usize) -> usize {
        let Some(background) = self.background else { return usize::MAX };
        match self.word(first) {
            Some(word) => !bits_where(|i| word[i] == background),
            None => !self.one_by_one(first, |_| self.background),
        }
    }

    #[inline(always)]
    fn alike(self, first: usize, other: usize) -> usize {
        match (self.word(first), self.word(other)) {
            (Some(ours), Some(theirs)) => bits_where(|i| ours[i] == theirs[i]),
            _ => self.one_by_one(first, |i| self.values.get(other.wrapping_add(i)).copied()),
        }
    }

    fn imposed_on(self, grid: &Grid) -> Result<Option<Grid>, Error> {
        let value = |cell| self.values[grid.shape().index(cell)];
        impose(grid, &|a, b| value(a) == value(b), &|cell| Some(value(cell)) == self.background)
            .map(Some)
    }
}

fn impose(
    grid: &Grid,
    are_alike: &dyn Fn(Cell, Cell) -> bool,
    is_background: &dyn Fn(Cell) -> bool,
) -> Result<Grid, Error> {
    // The corner rule takes cells of other values for walls.
    let clears_corners = |a: Cell, b: Cell| {
        let is_clear = |number| {
            grid.clears_corner(a, grid.moves().as_slice()[number], &|side| !are_alike(a, side))
        };
        !grid.moves().mind_corners() || grid.moves_between(a, b).any(is_clear)
    };
    let portals = grid.portals().iter().filter(|portal| are_alike(portal.from(), portal.to()));
    let portals = memory::collect(portals.copied())?;
    let mut imposed = grid.without_portals()?.with_portals_anywhere(&portals)?;
    for cell in grid.open_cells().filter(|&cell| is_background(cell)) {
        imposed.set_open(cell, false)?;
    }
    imposed.with_steps_kept(|a, b| are_alike(a, b) && clears_corners(a, b))
}
