//! The prepared form of a 2-D grid for the sweep: its legal steps, in *panes* of 16x16 cells.
//!
//! Neighbouring panes share a row or a column, so every step lies inside one. The last pane of
//! each row and column is moved back to end with the grid.

use std::ops::RangeInclusive;

use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, Error, Shape};

use super::ways::Ways;

/// A pane's side.
pub(crate) const PANE: usize = 16;
/// From one pane to the next.
const PITCH: usize = PANE - 1;

/// A bit for each cell of a pane, row by row.
pub(crate) type Cells = [u16; PANE];

#[derive(Clone, Copy, Default)]
pub(crate) struct Pane {
    /// The cells that a step enters. The first index says whether it comes from the same place in
    /// the next line, from the place before or from the place after. The second says whether the
    /// lines are rows or columns, and the third whether it comes from the line before or after.
    pub(crate) entered: [[[Cells; 2]; 2]; 3],
    /// The cells from which a step leaves the pane at its top, bottom, left and right.
    pub(crate) exits: [u16; 4],
    pub(crate) has_links: bool,
    /// Of the cells that a step leaves, the share that three or more do, in 255ths.
    pub(crate) forks: u8,
}

pub(crate) struct Panes {
    shape: Shape,
    /// The panes in a row of them.
    across: usize,
    panes: Vec<Pane>,
}

impl Panes {
    /// The grid is at least as large as a pane, and its moves reach only the cells around.
    pub(super) fn new(shape: Shape, ways: &Ways) -> Result<Self, Error> {
        let across = (shape.cols() - 1).div_ceil(PITCH);
        let count = (shape.rows() - 1).div_ceil(PITCH) * across;
        let mut panes = Self { shape, across, panes: Vec::new() };
        panes.panes = memory::collect((0..count).map(|number| panes.cut(ways, number)))?;
        Ok(panes)
    }

    /// Follows the ways after an edit of `cell`, which changed those of the cells around it.
    pub(super) fn refresh(&mut self, ways: &Ways, cell: Cell) {
        self.near(cell).for_each(|number| self.panes[number] = self.cut(ways, number));
    }

    /// At least the panes that hold `cell` or a cell around it.
    pub(super) fn near(&self, cell: Cell) -> impl Iterator<Item = usize> + use<> {
        let holding = |at: usize, len: usize| {
            let last = if at + 1 + PANE >= len { len - 2 } else { at + 1 };
            at.saturating_sub(2) / PITCH..=last / PITCH
        };
        self.block(holding(cell.row, self.shape.rows()), holding(cell.col, self.shape.cols()))
    }

    fn block(
        &self,
        rows: RangeInclusive<usize>,
        cols: RangeInclusive<usize>,
    ) -> impl Iterator<Item = usize> + use<> {
        let across = self.across;
        rows.flat_map(move |row| cols.clone().map(move |col| row * across + col))
    }

    pub(super) fn shape(&self) -> Shape {
        self.shape
    }

    fn cut(&self, ways: &Ways, number: usize) -> Pane {
        let first = self.shape.index(self.corner(number));
        let start = |row: usize| first + row * self.shape.cols();
        let mut pane = Pane::default();
        // The cells with at least one, two and three steps.
        let mut tallies = [[0; PANE]; 3];

        for (bit, hop) in ways.hops().iter().enumerate() {
            let bytes = ways.bytes(bit);
            let left: Cells = std::array::from_fn(|row| gather(&bytes[start(row)..], bit % 8));

            for row in 0..PANE {
                tallies[2][row] |= tallies[1][row] & left[row];
                tallies[1][row] |= tallies[0][row] & left[row];
                tallies[0][row] |= left[row];
            }

            let [_, rows, cols] = hop.change;
            if rows != 0 {
                pane.add(0, &left, rows, cols);
            }
            if cols != 0 {
                pane.add(1, &transposed(left), cols, rows);
            }
        }

        let count = |cells: Cells| bytemuck::must_cast::<_, [u64; 4]>(cells).map(u64::count_ones);
        let [open, forks] = [0, 2].map(|tally| count(tallies[tally]).iter().sum::<u32>());
        pane.forks = (255 * forks / open.max(1)) as u8;
        pane.has_links = ways.linked().is_some_and(|linked| {
            (0..PANE).any(|row| linked.contains_any_in_range(start(row)..start(row) + PANE))
        });
        pane
    }

    #[inline(always)]
    pub(crate) fn as_slice(&self) -> &[Pane] {
        &self.panes
    }

    #[inline(always)]
    pub(crate) fn across(&self) -> usize {
        self.across
    }

    /// A pane's top left cell.
    #[inline(always)]
    pub(crate) fn corner(&self, number: usize) -> Cell {
        let row = number as u32 / self.across as u32;
        let col = number as u32 % self.across as u32;
        Cell::new(
            (row as usize * PITCH).min(self.shape.rows() - PANE),
            (col as usize * PITCH).min(self.shape.cols() - PANE),
        )
    }

    /// Up to four panes that between them hold every step of `cell`.
    #[inline]
    pub(crate) fn around(&self, cell: Cell) -> impl Iterator<Item = usize> + use<> {
        let span = |at: usize, len: usize| at.saturating_sub(1) / PITCH..=at.min(len - 2) / PITCH;
        self.block(span(cell.row, self.shape.rows()), span(cell.col, self.shape.cols()))
    }
}

impl Pane {
    /// Adds the steps that leave the cells `left`, and go by `lines` and along a line by `places`.
    fn add(&mut self, axis: usize, left: &Cells, lines: i64, places: i64) {
        let is_back = lines < 0;
        let (kind, turn) = match places {
            0 => (0, 1),
            1 => (1, 2),
            _ => (2, 0),
        };
        let entered = &mut self.entered[kind][axis][usize::from(is_back)];
        let (entered, inner) =
            if is_back { (&mut entered[..], &left[1..]) } else { (&mut entered[1..], &left[..]) };
        for (entered, &left) in entered.iter_mut().zip(inner) {
            *entered |= (u32::from(left) << turn >> 1) as u16;
        }
        self.exits[2 * axis + usize::from(!is_back)] |= left[if is_back { 0 } else { PITCH }];
    }
}

/// One bit of each of the first 16 bytes.
#[inline]
fn gather(bytes: &[u8], bit: usize) -> u16 {
    // The product has the low bits of eight bytes in its top byte.
    let eight = |half: &[u8; 8]| {
        let flags = u64::from_le_bytes(*half) >> bit & 0x0101_0101_0101_0101;
        (flags.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u16
    };
    let halves = bytes[..PANE].as_chunks().0;
    eight(&halves[0]) | eight(&halves[1]) << 8
}

/// Swaps the off-diagonal blocks, in sizes that halve.
fn transposed(mut cells: Cells) -> Cells {
    for (gap, mask) in [(8, 0x00ff), (4, 0x0f0f), (2, 0x3333), (1, 0x5555)] {
        for low in 0..PANE {
            if low & gap == 0 {
                let differ = (cells[low] >> gap ^ cells[low + gap]) & mask;
                cells[low] ^= differ << gap;
                cells[low + gap] ^= differ;
            }
        }
    }
    cells
}
