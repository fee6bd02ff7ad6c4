use gridwave_grid::Cell;

/// A cell in one word, which is moved by one addition.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Point(pub(super) u32);

/// The most rows, and the most columns, of a grid whose cells are points.
pub(crate) const MAX_SIDE: usize = u16::MAX as usize;

impl Point {
    /// No cell.
    pub(super) const NOWHERE: Self = Self(u32::MAX);

    #[inline(always)]
    pub(super) fn new(cell: Cell) -> Self {
        Self((cell.row << 16 | cell.col) as u32)
    }

    #[inline(always)]
    pub(super) fn row(self) -> usize {
        (self.0 >> 16) as usize
    }

    #[inline(always)]
    pub(super) fn col(self) -> usize {
        (self.0 & 0xFFFF) as usize
    }

    #[inline(always)]
    pub(super) fn cell(self) -> Cell {
        Cell::new(self.row(), self.col())
    }

    #[inline(always)]
    pub(super) fn moved(self, [rows, cols]: [i32; 2], times: u32) -> Self {
        let step = ((rows << 16) + cols).cast_unsigned();
        Self(self.0.wrapping_add(step.wrapping_mul(times)))
    }

    /// The change of row and column from here to `other`.
    #[inline(always)]
    pub(super) fn offset_to(self, other: Self) -> [i32; 2] {
        [other.row() as i32 - self.row() as i32, other.col() as i32 - self.col() as i32]
    }
}
