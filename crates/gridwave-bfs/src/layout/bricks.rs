//! A volume as bricks of 8x8x8 cells, each of which fits one wide vector.

use gridwave_grid::raw::{WORD, memory};
use gridwave_grid::{Cell, Error, Grid};

/// The cells along a brick's edge.
pub(crate) const SIDE: usize = 8;
/// In a word of a brick, the cells of the first row.
pub(crate) const FIRST_ROW: u64 = 0x0101_0101_0101_0101;

/// A word for each layer, a byte of it for each column, and a bit of that for each row.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub(crate) struct Brick(pub(crate) [u64; SIDE]);

impl Brick {
    /// The bit of the cell in its layer's word.
    #[inline]
    fn bit(cell: Cell) -> u64 {
        1 << (cell.col % SIDE * SIDE + cell.row % SIDE)
    }

    #[inline]
    pub(crate) fn contains(&self, cell: Cell) -> bool {
        self.0[cell.layer % SIDE] & Self::bit(cell) != 0
    }

    #[inline]
    pub(crate) fn insert(&mut self, cell: Cell) {
        self.0[cell.layer % SIDE] |= Self::bit(cell);
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, other: &Self) {
        self.0 = std::array::from_fn(|layer| self.0[layer] | other.0[layer]);
    }

    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// The members, for a brick whose first cell is `corner`.
    pub(crate) fn cells(self, corner: Cell) -> impl Iterator<Item = Cell> {
        let bits = (0..SIDE.pow(3)).filter(move |bit| self.0[bit / 64] >> (bit % 64) & 1 != 0);
        bits.map(move |bit| {
            Cell::new_3d(
                corner.layer + bit / 64,
                corner.row + bit % SIDE,
                corner.col + bit / SIDE % SIDE,
            )
        })
    }
}

/// The open cells. Bricks follow each other through the layers, then the columns, then the rows,
/// and each has all 26 neighbours, empty ones if need be.
pub(crate) struct Bricks {
    pub(crate) open: Vec<Brick>,
    /// A bit for each brick that may hold an open cell.
    pub(crate) in_use: Vec<usize>,
    /// From a brick to the next one along a row, and along a column.
    pub(crate) col_step: usize,
    pub(crate) row_step: usize,
}

impl Bricks {
    pub(crate) fn new(grid: &Grid) -> Result<Self, Error> {
        let shape = grid.shape();
        let col_step = shape.layers().div_ceil(SIDE) + 1;
        let row_step = (shape.cols().div_ceil(SIDE) + 1) * col_step;
        let len = (shape.rows().div_ceil(SIDE) + 2) * row_step + col_step + 2;
        let open = memory::filled(len, Brick::default())?;
        let mut bricks =
            Self { open, in_use: memory::zeroed(len.div_ceil(WORD))?, col_step, row_step };
        let stride = grid.stride();
        for (layer, words) in grid.words().chunks(shape.rows() * stride).enumerate() {
            for (band, words) in words.chunks(SIDE * stride).enumerate() {
                for col in (0..shape.cols()).step_by(SIDE) {
                    let mut rows = [0; SIDE];
                    for (row, words) in rows.iter_mut().zip(words.chunks(stride)) {
                        *row = (words[col / WORD] >> (col % WORD)) as u8;
                    }
                    bricks.add(
                        Cell::new_3d(layer, band * SIDE, col),
                        transposed(u64::from_le_bytes(rows)),
                    );
                }
            }
        }
        Ok(bricks)
    }

    pub(crate) fn set(&mut self, cell: Cell, is_open: bool) {
        let place = self.place(cell);
        self.open[place].0[cell.layer % SIDE] &= !Brick::bit(cell);
        self.add(cell, if is_open { Brick::bit(cell) } else { 0 });
    }

    /// Opens `cells` in the word that holds `cell`.
    fn add(&mut self, cell: Cell, cells: u64) {
        let place = self.place(cell);
        self.open[place].0[cell.layer % SIDE] |= cells;
        self.in_use[place / WORD] |= usize::from(cells != 0) << (place % WORD);
    }

    /// The brick that holds `cell`.
    #[inline]
    pub(crate) fn place(&self, cell: Cell) -> usize {
        (cell.row / SIDE + 1) * self.row_step
            + (cell.col / SIDE + 1) * self.col_step
            + cell.layer / SIDE
            + 1
    }

    /// The first cell of a brick that is in use.
    #[inline]
    pub(crate) fn corner(&self, place: usize) -> Cell {
        let place = place - self.place(Cell::new(0, 0));
        let (band, rest) = (place / self.row_step, place % self.row_step);
        Cell::new_3d(rest % self.col_step * SIDE, band * SIDE, rest / self.col_step * SIDE)
    }
}

/// Mirrors 8x8 bits in their diagonal, by swapping ever larger blocks across it.
fn transposed(mut square: u64) -> u64 {
    for (gap, mask) in [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0xf0f0_f0f0)]
    {
        let differ = (square ^ square >> gap) & mask;
        square ^= differ ^ differ << gap;
    }
    square
}
