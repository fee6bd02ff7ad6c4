//! The prepared form of a grid for queues: for each cell, a *successor mask* with a bit for each
//! offset by which a step may leave it. So a step is one addition to a row-major index.
//!
//! ```text
//!   . . #      offsets:   down  right  up  left
//!   . . .      cell 0,1:   1      0     0    1
//! ```
//!
//! For a [linked](super::links) cell, a search asks the grid itself.

use fixedbitset::FixedBitSet;
use gridwave_grid::raw::{WORD, memory};
use gridwave_grid::{Cell, Error, Grid};

use super::Masks;
use super::links::linked_cells;
use crate::base::moved;

/// With more moves than this, every cell is linked instead.
pub(crate) const MOST_OFFSETS: usize = 32;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Offset {
    /// The change of layer, row and column.
    pub(crate) change: [i64; 3],
    /// The change of index.
    pub(crate) delta: isize,
    /// The move's place in the grid's list.
    pub(crate) number: usize,
    /// The bits of the offsets that do not undo it.
    pub(crate) onward: u32,
    /// Between rows of hexagons, a move is one offset from even rows and another from odd ones.
    parity: Option<usize>,
}

/// Up to four offsets, side by side so that they are queued in one go.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(crate) struct Fan {
    /// The changes of index, modulo 2³².
    pub(crate) deltas: [u32; 4],
    /// For each, which of the first eight offsets may lead on to a cell that no single step reaches.
    pub(crate) onward: [u8; 4],
    /// At most 4. An unchecked loop relies on that.
    pub(crate) len: u8,
}

pub(crate) struct Successors {
    offsets: Vec<Offset>,
    fans: Vec<[Fan; 16]>,
    /// Whether the fans count on every step to an open cell being legal.
    is_pruned: bool,
    /// For each eight offsets, a byte for each cell.
    bytes: Vec<u8>,
    cells: usize,
    linked: Option<FixedBitSet>,
    /// Whether the offsets go against the steps.
    is_backward: bool,
}

impl Successors {
    pub(super) fn new(grid: &Grid, is_backward: bool) -> Result<Self, Error> {
        let offsets = offsets(grid, is_backward);
        let cells = grid.shape().cell_count();
        let bytes = memory::zeroed(cells.saturating_mul(offsets.len().div_ceil(8).max(1)))?;
        let moves = grid.moves();
        let is_pruned = !(moves.mind_corners() || moves.is_hex() || grid.features().has_step_masks);
        let fans = offsets.chunks(4).map(|four| fans(four, &offsets, is_pruned)).collect();
        let mut successors =
            Self { offsets, fans, is_pruned, bytes, cells, linked: linked(grid)?, is_backward };
        for bit in 0..successors.offsets.len() {
            successors.add(grid, bit)?;
        }
        Ok(successors)
    }

    /// Sets one offset's bit in every cell that it may leave.
    fn add(&mut self, grid: &Grid, bit: usize) -> Result<(), Error> {
        let shape = grid.shape();
        let offset = self.offsets[bit];
        let legal = grid.legal_steps(offset.number)?;
        let bytes = &mut self.bytes[bit / 8 * self.cells..][..self.cells];
        for (line, words) in legal.chunks(grid.stride()).enumerate() {
            if offset.parity.is_some_and(|parity| line % 2 != parity) {
                continue;
            }
            let shift = if self.is_backward { -offset.delta } else { 0 };
            let first = ((line * shape.cols()) as isize).wrapping_add(shift);
            for (i, &word) in words.iter().enumerate().filter(|(_, word)| **word != 0) {
                // A word's first cell may land outside the grid, but its first legal step cannot.
                let skipped = word.trailing_zeros() as usize;
                let start = (i * WORD + skipped).wrapping_add_signed(first);
                spread(word >> skipped, bit % 8, &mut bytes[start..]);
            }
        }
        Ok(())
    }

    fn refresh_cell(&mut self, grid: &Grid, cell: Cell) {
        let mut mask = 0_u32;
        for (bit, offset) in self.offsets.iter().enumerate().filter(|_| grid.is_open(cell)) {
            let Some(end) = shifted(grid, cell, offset.change) else { continue };
            let (from, to) = if self.is_backward { (end, cell) } else { (cell, end) };
            let is_legal = offset.parity.is_none_or(|parity| from.row % 2 == parity)
                && grid.is_open(end)
                && grid.step_from(from, offset.number).is_some_and(|step| step.cell == to);
            mask |= u32::from(is_legal) << bit;
        }
        let bytes = self.bytes[grid.shape().index(cell)..].iter_mut().step_by(self.cells);
        bytes.zip(mask.to_le_bytes()).for_each(|(byte, new)| *byte = new);
    }

    /// In the order of the moves.
    #[inline(always)]
    pub(crate) fn offsets(&self) -> &[Offset] {
        &self.offsets
    }

    /// For each four offsets, and each set of them as bits, its fan.
    #[inline(always)]
    pub(crate) fn fans(&self) -> &[[Fan; 16]] {
        &self.fans
    }

    /// For each cell, the byte that holds an offset's bit, at `bit % 8`.
    #[inline(always)]
    pub(crate) fn bytes(&self, bit: usize) -> &[u8] {
        &self.bytes[bit / 8 * self.cells..][..self.cells]
    }

    /// The offsets that may leave a cell. Each of them lands inside the grid.
    #[inline(always)]
    pub(crate) fn mask(&self, index: usize) -> u32 {
        let mut mask = u32::from(self.bytes[index]);
        let mut group = 1;
        while 8 * group < self.offsets.len() {
            mask |= u32::from(self.bytes[group * self.cells + index]) << (8 * group);
            group += 1;
        }
        mask
    }

    /// The cells that may have steps besides their offsets, if there are any.
    #[inline(always)]
    pub(crate) fn linked(&self) -> Option<&FixedBitSet> {
        self.linked.as_ref()
    }

    #[inline(always)]
    pub(crate) fn is_linked(&self, index: usize) -> bool {
        self.linked.as_ref().is_some_and(|linked| linked.contains(index))
    }
}

impl Masks for Successors {
    fn follow_cell(&mut self, grid: &Grid, cell: Cell) {
        self.follow_steps(grid, cell);
    }

    fn follow_steps(&mut self, grid: &Grid, cell: Cell) -> bool {
        self.refresh_cell(grid, cell);
        for bit in 0..self.offsets.len() {
            let offset = self.offsets[bit];
            let is_undone = offset.onward != u32::MAX;
            for sign in [-1, 1].into_iter().take(if is_undone { 1 } else { 2 }) {
                if let Some(near) = shifted(grid, cell, offset.change.map(|change| sign * change)) {
                    self.refresh_cell(grid, near);
                }
            }
        }
        !(self.is_pruned && grid.features().has_step_masks)
    }
}

fn offsets(grid: &Grid, is_backward: bool) -> Vec<Offset> {
    let shape = grid.shape();
    let moves = grid.moves().as_slice();
    let mut offsets = Vec::new();
    for (number, &step) in moves.iter().enumerate().filter(|_| moves.len() <= MOST_OFFSETS) {
        let is_staggered = grid.moves().is_hex() && step.rows() != 0;
        for row in 0..=usize::from(is_staggered) {
            let change = grid.offset_from(row, step).map(|by| if is_backward { -by } else { by });
            // A move that overflows here is too long to be legal anywhere.
            let lines = (change[0] * shape.rows() as i64).wrapping_add(change[1]);
            let delta = lines.wrapping_mul(shape.cols() as i64).wrapping_add(change[2]) as isize;
            let parity = is_staggered.then_some(row);
            offsets.push(Offset { change, delta, number, onward: u32::MAX, parity });
        }
    }
    for bit in 0..offsets.len() {
        let undoing = offsets[bit].change.map(|by| -by);
        offsets
            .iter_mut()
            .filter(|offset| offset.change == undoing)
            .for_each(|offset| offset.onward ^= 1 << bit);
    }
    offsets
}

fn linked(grid: &Grid) -> Result<Option<FixedBitSet>, Error> {
    let shape = grid.shape();
    let has_too_many = grid.moves().as_slice().len() > MOST_OFFSETS;
    if !has_too_many && linked_cells(grid).next().is_none() {
        return Ok(None);
    }
    memory::require_room(shape.cell_count() / 8, 1)?;
    let mut linked = FixedBitSet::with_capacity(shape.cell_count());
    linked.set_range(.., has_too_many);
    linked_cells(grid).for_each(|cell| linked.insert(shape.index(cell)));
    Ok(Some(linked))
}

/// The cell at an offset, without crossing a joined edge.
fn shifted(grid: &Grid, cell: Cell, change: [i64; 3]) -> Option<Cell> {
    Some(moved(cell, change)).filter(|&near| grid.shape().contains(near))
}

fn fans(four: &[Offset], all: &[Offset], is_pruned: bool) -> [Fan; 16] {
    let mut fans = [Fan::default(); 16];
    for (bit, first) in four.iter().enumerate() {
        let mut onward = first.onward as u8;
        for (place, second) in all.iter().enumerate().take(if is_pruned { 8 } else { 0 }) {
            let both: [i64; 3] =
                std::array::from_fn(|axis| first.change[axis] + second.change[axis]);
            onward &= !(u8::from(all.iter().any(|single| single.change == both)) << place);
        }
        for set in (0..16).filter(|set| set >> bit & 1 != 0) {
            let fan = &mut fans[set];
            let place = usize::from(fan.len);
            (fan.deltas[place], fan.onward[place], fan.len) =
                (first.delta as u32, onward, fan.len + 1);
        }
    }
    fans
}

/// For each eight bits, eight bytes that are 0 or 1.
static SPREAD: [u64; 256] = {
    let mut table = [0; 256];
    let mut bits = 1;
    while bits < 256 {
        table[bits] = table[bits / 2] << 8 | bits as u64 & 1;
        bits += 1;
    }
    table
};

/// Sets `bit` in the byte of each of a word's cells.
#[inline]
fn spread(word: usize, bit: usize, bytes: &mut [u8]) {
    let Some(bytes) = bytes.first_chunk_mut::<WORD>() else {
        let places = bytes.iter_mut().enumerate();
        return places.for_each(|(place, byte)| *byte |= ((word >> place & 1) << bit) as u8);
    };
    for (eight, bits) in bytes.as_chunks_mut().0.iter_mut().zip(word.to_le_bytes()) {
        *eight = (u64::from_le_bytes(*eight) | SPREAD[usize::from(bits)] << bit).to_le_bytes();
    }
}
