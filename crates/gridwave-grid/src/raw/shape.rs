//! Indices, for cells that are known to lie inside, and the checks that they do.

use crate::{Cell, Error, Shape};

#[doc(hidden)]
impl Shape {
    /// `index_of` for a cell known to lie inside.
    #[inline]
    pub fn index(self, cell: Cell) -> usize {
        self.line(cell) * self.cols() + cell.col
    }

    /// `cell_at` for an index known to lie inside.
    #[inline]
    pub fn cell(self, index: usize) -> Cell {
        // An index fits 32 bits, where many processors divide faster.
        let (index, cols) = (index as u32, self.cols() as u32);
        self.cell_in_line((index / cols) as usize, (index % cols) as usize)
    }

    /// Rows counted through all layers are called lines.
    #[inline]
    pub fn lines(self) -> usize {
        self.layers() * self.rows()
    }

    #[inline]
    pub fn line(self, cell: Cell) -> usize {
        cell.layer * self.rows() + cell.row
    }

    #[inline]
    pub fn cell_in_line(self, line: usize, col: usize) -> Cell {
        if line < self.rows() {
            Cell::new(line, col)
        } else {
            Cell::new_3d(line / self.rows(), line % self.rows(), col)
        }
    }

    #[inline]
    pub fn require(self, cell: Cell) -> Result<Cell, Error> {
        if self.contains(cell) { Ok(cell) } else { Err(Error::Outside { cell, shape: self }) }
    }

    #[inline]
    pub fn require_len(self, len: usize) -> Result<(), Error> {
        if len == self.cell_count() { Ok(()) } else { Err(Error::WrongLength { len, shape: self }) }
    }

    pub fn require_same(self, found: Shape) -> Result<(), Error> {
        if found == self { Ok(()) } else { Err(Error::WrongShape { found, expected: self }) }
    }
}
