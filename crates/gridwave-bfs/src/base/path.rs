use std::ops::Deref;

use gridwave_grid::{Cell, Grid, IntoCells};

/// A walk from a source to a goal, both ends included. On a [`Surface`](crate::Surface) its
/// distance is an `f64`. It can be used as a slice of its cells.
///
/// ```
/// let grid = ".#.\n...".parse()?;
/// let path = gridwave_bfs::path(&grid, (0, 0), (0, 2))?.unwrap();
/// assert_eq!(path.cells(), [(0, 0), (1, 0), (1, 1), (1, 2), (0, 2)]);
/// assert_eq!(path.distance(), 4);
/// # Ok::<(), gridwave_bfs::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Path<D = u32> {
    pub(crate) cells: Vec<Cell>,
    pub(crate) distance: D,
}

impl<D: Copy> Path<D> {
    /// The cells from the source to the goal. There is at least one.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The cells, without a copy.
    pub fn into_cells(self) -> Vec<Cell> {
        self.cells
    }

    /// The goal's distance: the source's start value plus the cost of every step.
    pub fn distance(&self) -> D {
        self.distance
    }

    /// The length of the line through the cells' centres, in cells, whatever the steps cost.
    /// See [`Grid::path_length`].
    pub fn length(&self, grid: &Grid) -> f64 {
        grid.path_length(&self.cells)
    }
}

impl<D> Deref for Path<D> {
    type Target = [Cell];

    fn deref(&self) -> &[Cell] {
        &self.cells
    }
}

impl<D> AsRef<[Cell]> for Path<D> {
    fn as_ref(&self) -> &[Cell] {
        &self.cells
    }
}

impl<D> From<Path<D>> for Vec<Cell> {
    fn from(path: Path<D>) -> Self {
        path.cells
    }
}

impl<D> IntoIterator for Path<D> {
    type Item = Cell;
    type IntoIter = std::vec::IntoIter<Cell>;

    fn into_iter(self) -> Self::IntoIter {
        self.cells.into_iter()
    }
}

impl<'a, D> IntoIterator for &'a Path<D> {
    type Item = &'a Cell;
    type IntoIter = std::slice::Iter<'a, Cell>;

    fn into_iter(self) -> Self::IntoIter {
        self.cells.iter()
    }
}

impl<D> IntoCells for &Path<D> {
    fn into_cells(self) -> impl Iterator<Item = Cell> {
        self.cells.iter().copied()
    }
}
