//! A grid's words, column by column. A *strip* is one word wide and runs through all rows.
//!
//! A thin front that slants across the grid touches every row, but only a short run of each strip.
//! Empty words surround the strips, so that no move needs a test for the edge.

use gridwave_grid::raw::{WORD, memory};
use gridwave_grid::{Cell, Error, Grid};

use crate::layout::shifts::{Bit, Shifts};

#[derive(Default)]
pub(super) struct Strips {
    revision: u64,
    rows: usize,
    /// The grid's words in a row, and its rows in all layers.
    pub(super) stride: usize,
    pub(super) lines: usize,
    /// The words from one strip to the next, and before the first.
    pub(super) pitch: usize,
    pub(super) origin: usize,
    /// The most rows, and the most columns, that a move crosses.
    pub(super) reach: [usize; 2],
    pub(super) open: Vec<usize>,
    /// `None` where the steps are exactly those between open cells that share a side.
    pub(super) moves: Option<Vec<StripMove>>,
}

/// The steps that have one offset.
pub(super) struct StripMove {
    /// The change of a cell's word, and the bits by which it then moves up.
    pub(super) words: isize,
    pub(super) bits: usize,
    /// The cells that these steps enter.
    pub(super) entered: Vec<usize>,
}

impl Strips {
    /// Lays out `grid`, unless that was the last one.
    pub(super) fn follow(&mut self, grid: &Grid, shifts: &Shifts) -> Result<(), Error> {
        if std::mem::take(&mut self.revision) != grid.revision() {
            let offset =
                |[layers, rows, cols]: [i64; 3]| [layers * grid.shape().rows() as i64 + rows, cols];
            let offsets = || shifts.shifts.iter().map(|shift| offset(shift.offset));
            let farthest = |axis: usize| offsets().fold(1, |most, by| by[axis].abs().max(most));
            self.reach = [farthest(0) as usize, farthest(1) as usize];
            (self.rows, self.lines, self.stride) =
                (grid.shape().rows(), grid.shape().lines(), grid.stride());
            self.pitch = self.lines + self.reach[0];
            self.origin = (self.reach[1] / WORD + 1) * self.pitch + self.reach[0];
            self.open = self.transposed(grid.words())?;
            let mut moves = Vec::new();
            for (shift, [lines, cols]) in
                shifts.shifts.iter().zip(offsets()).filter(|_| !shifts.is_cross)
            {
                let words = (cols.div_euclid(WORD as i64) * self.pitch as i64 + lines) as isize;
                let bits = cols.rem_euclid(WORD as i64) as usize;
                moves.push(StripMove { words, bits, entered: self.transposed(&shift.entered)? });
            }
            self.moves = (!shifts.is_cross).then_some(moves);
        }
        self.revision = grid.revision();
        Ok(())
    }

    /// The strip and the row of a word.
    #[inline]
    pub(super) fn locate(&self, word: usize) -> (usize, usize) {
        ((word - self.origin) / self.pitch, (word - self.origin) % self.pitch)
    }

    #[inline]
    pub(super) fn bit(&self, cell: Cell) -> Bit {
        let line = cell.layer * self.rows + cell.row;
        Bit {
            word: self.origin + cell.col / WORD * self.pitch + line,
            mask: 1 << (cell.col % WORD),
        }
    }

    #[inline]
    pub(super) fn cell(&self, Bit { word, mask }: Bit) -> Cell {
        let (strip, line) = self.locate(word);
        Cell::new_3d(
            line / self.rows,
            line % self.rows,
            strip * WORD + mask.trailing_zeros() as usize,
        )
    }

    fn transposed(&self, words: &[usize]) -> Result<Vec<usize>, Error> {
        let mut strips = memory::zeroed(2 * self.origin + self.stride * self.pitch)?;
        for (line, row) in words.chunks(self.stride).enumerate() {
            let places = strips[self.origin + line..].iter_mut().step_by(self.pitch);
            places.zip(row).for_each(|(place, &word)| *place = word);
        }
        Ok(strips)
    }
}
