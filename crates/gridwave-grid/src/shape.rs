use std::fmt;

use crate::{Cell, Error};

/// The most cells that a grid can hold.
pub const MAX_CELLS: usize = 1 << 31;

/// The size of a grid. `(rows, cols)` or `(layers, rows, cols)` converts into one.
///
/// ```
/// let shape = gridwave_grid::Shape::new(2, 3);
/// assert_eq!(shape.index_of((1, 0)), Some(3));
/// assert_eq!(shape.cell_at(5).unwrap(), (1, 2));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    layers: usize,
    rows: usize,
    cols: usize,
    is_3d: bool,
}

impl Shape {
    /// A 2-D shape.
    pub const fn new(rows: usize, cols: usize) -> Self {
        Self { layers: 1, rows, cols, is_3d: false }
    }

    /// A 3-D shape.
    pub const fn new_3d(layers: usize, rows: usize, cols: usize) -> Self {
        Self { layers, rows, cols, is_3d: true }
    }

    /// The number of layers: 1 in 2-D.
    #[inline]
    pub const fn layers(self) -> usize {
        self.layers
    }

    /// The height.
    #[inline]
    pub const fn rows(self) -> usize {
        self.rows
    }

    /// The width.
    #[inline]
    pub const fn cols(self) -> usize {
        self.cols
    }

    /// Whether there is a layer axis, even one of length 1.
    #[inline]
    pub const fn is_3d(self) -> bool {
        self.is_3d
    }

    /// The number of cells, or `usize::MAX` if there are more than that.
    #[inline]
    pub const fn cell_count(self) -> usize {
        self.layers.saturating_mul(self.rows).saturating_mul(self.cols)
    }

    /// Whether `cell` lies inside.
    #[inline]
    pub fn contains(self, cell: impl Into<Cell>) -> bool {
        let cell = cell.into();
        cell.layer < self.layers && cell.row < self.rows && cell.col < self.cols
    }

    /// The place of `cell` in a row-major slice, or `None` if it lies outside.
    #[inline]
    pub fn index_of(self, cell: impl Into<Cell>) -> Option<usize> {
        let cell = cell.into();
        self.contains(cell).then(|| self.index(cell))
    }

    /// The cell at `index` in a row-major slice, or `None` past its end.
    #[inline]
    pub fn cell_at(self, index: usize) -> Option<Cell> {
        (index < self.cell_count()).then(|| self.cell(index))
    }

    /// Every cell, in row-major order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.layers).flat_map(move |layer| {
            (0..self.rows)
                .flat_map(move |row| (0..self.cols).map(move |col| Cell { layer, row, col }))
        })
    }

    /// Checks that a search may have `count` states, or phases of moving obstacles, on a grid of
    /// this size: at least one, and no more than [`MAX_CELLS`] cells in all. Call it before
    /// building the phases.
    pub fn require_layers(self, count: usize) -> Result<(), Error> {
        if count == 0 {
            return Err(Error::unsupported("a search needs at least one state or phase"));
        }
        let stack = Self::new_3d(count.saturating_mul(self.layers()), self.rows(), self.cols());
        stack.within_limit(MAX_CELLS).map(drop)
    }

    /// Checks that there is a cell, and no more than `limit` or [`MAX_CELLS`] of them.
    /// Call it before allocating for a size that came from a file.
    pub fn within_limit(self, limit: usize) -> Result<Self, Error> {
        let limit = limit.min(MAX_CELLS);
        match self.cell_count() {
            0 => Err(Error::Empty),
            cells if cells > limit => Err(Error::TooLarge { shape: self, limit }),
            _ => Ok(self),
        }
    }
}

impl From<(usize, usize)> for Shape {
    fn from((rows, cols): (usize, usize)) -> Self {
        Self::new(rows, cols)
    }
}

impl From<(usize, usize, usize)> for Shape {
    fn from((layers, rows, cols): (usize, usize, usize)) -> Self {
        Self::new_3d(layers, rows, cols)
    }
}

/// `ROWSxCOLS` or `LAYERSxROWSxCOLS`.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_3d {
            write!(f, "{}x", self.layers)?;
        }
        write!(f, "{}x{}", self.rows, self.cols)
    }
}
