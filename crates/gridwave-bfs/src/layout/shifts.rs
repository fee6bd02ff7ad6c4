//! A grid's moves as shifts of its bits, in the grid's own word layout.

use gridwave_grid::raw::{Family, WORD, memory};
use gridwave_grid::{Cell, Error, Grid, Wrap};

/// The steps of one move that have one offset. A slanted hex move has two offsets.
pub(crate) struct Shift {
    /// The move's place in the grid's list.
    pub(crate) number: usize,
    /// The change of layer, row and column.
    pub(crate) offset: [i64; 3],
    /// The cells that these steps enter.
    pub(crate) entered: Vec<usize>,
}

/// Every legal step of a grid.
pub(crate) struct Shifts {
    pub(crate) shifts: Vec<Shift>,
    /// Both ends of each step that is no shift: across a joined edge, or a portal.
    pub(crate) links: Vec<[Cell; 2]>,
    /// Whether the shifts are exactly the steps between open cells that share a side.
    pub(crate) is_cross: bool,
}

/// A cell's place among the grid's words.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bit {
    pub(crate) word: usize,
    pub(crate) mask: usize,
}

impl Bit {
    #[inline]
    pub(crate) fn of(grid: &Grid, cell: Cell) -> Self {
        let word = grid.shape().line(cell) * grid.stride() + cell.col / WORD;
        Self { word, mask: 1 << (cell.col % WORD) }
    }

    #[inline]
    pub(crate) fn is_in(self, words: &[usize]) -> bool {
        words[self.word] & self.mask != 0
    }
}

impl Shifts {
    pub(crate) fn new(grid: &Grid) -> Result<Self, Error> {
        let is_cross = grid.moves().family() == Family::Four && !grid.features().has_step_masks;
        let mut all = Self { shifts: Vec::new(), links: Vec::new(), is_cross };
        let mut planes = Vec::new();
        for (number, &step) in grid.moves().as_slice().iter().enumerate() {
            let legal = grid.legal_steps(number)?;
            let [even, odd] = [0, 1].map(|row| grid.offset_from(row, step));
            if even == odd {
                all.add(grid, number, even, &legal)?;
            } else {
                all.add(grid, number, even, &every_other_row(grid, &legal, 0)?)?;
                all.add(grid, number, odd, &every_other_row(grid, &legal, 1)?)?;
            }
            memory::push(&mut planes, legal)?;
        }
        if grid.wrap() != Wrap::None || grid.features().has_portals {
            for cell in grid.open_cells() {
                let from = Bit::of(grid, cell);
                let is_link =
                    |number| planes.get(number).is_none_or(|legal: &Vec<_>| !from.is_in(legal));
                let links = grid.steps_from(cell).filter(|step| is_link(step.number));
                memory::extend(&mut all.links, links.map(|step| [cell, step.cell]))?;
            }
        }
        Ok(all)
    }

    /// The cells from which a shift enters `cell`, each with the move's number.
    #[inline]
    pub(crate) fn before(&self, grid: &Grid, cell: Cell) -> impl Iterator<Item = (Cell, usize)> {
        let bit = Bit::of(grid, cell);
        self.shifts.iter().filter(move |shift| bit.is_in(&shift.entered)).map(move |shift| {
            let back = |at: usize, axis: usize| (at as i64 - shift.offset[axis]) as usize;
            (Cell::new_3d(back(cell.layer, 0), back(cell.row, 1), back(cell.col, 2)), shift.number)
        })
    }

    fn add(
        &mut self,
        grid: &Grid,
        number: usize,
        offset: [i64; 3],
        legal: &[usize],
    ) -> Result<(), Error> {
        // This also leaves out any move that is longer than the grid.
        if legal.iter().all(|&word| word == 0) {
            return Ok(());
        }
        let [layers, rows, cols] = offset;
        let lines = layers * grid.shape().rows() as i64 + rows;
        let bits = lines * (grid.stride() * WORD) as i64 + cols;
        let reach = reach_of(bits);
        let mut padded = memory::zeroed(legal.len() + 2 * reach)?;
        padded[reach..][..legal.len()].copy_from_slice(legal);
        let entered = memory::collect(shifted(&padded, reach, legal.len(), bits))?;
        memory::push(&mut self.shifts, Shift { number, offset, entered })
    }
}

fn every_other_row(grid: &Grid, words: &[usize], parity: usize) -> Result<Vec<usize>, Error> {
    let stride = grid.stride();
    let kept = |(i, &word): (usize, &usize)| if i / stride % 2 == parity { word } else { 0 };
    memory::collect(words.iter().enumerate().map(kept))
}

/// The margin, in words, that [`shifted`] needs on both sides.
pub(crate) fn reach_of(bits: i64) -> usize {
    (bits.unsigned_abs() / WORD as u64) as usize + 1
}

/// `len` words from `first` on, after every bit has moved up by `bits` places.
#[inline(always)]
pub(crate) fn shifted(
    words: &[usize],
    first: usize,
    len: usize,
    bits: i64,
) -> impl Iterator<Item = usize> {
    let from = (first as i64 - bits.div_euclid(WORD as i64)) as usize;
    let up = bits.rem_euclid(WORD as i64) as usize;
    let pairs = words[from..][..len].iter().zip(&words[from - 1..][..len]);
    // The carry takes two shifts, since one by a whole word is not defined.
    pairs.map(move |(&word, &before)| word << up | before >> 1 >> (WORD - 1 - up))
}
