//! The prepared form of a grid for searches by row-major index: for each cell, a bit for each
//! *hop* that may leave it. A hop is a move as one fixed offset, so a step is one addition.
//!
//! ```text
//!   . . #      hops:  down  right  up  left
//!   . . .      0,1:    1      0     0    1
//! ```
//!
//! A step across a joined edge or through a portal has no fixed offset. The cells that may have
//! one are *linked*, and a search asks the grid itself for their steps.

use fixedbitset::FixedBitSet;
use gridwave_grid::raw::{WORD, memory};
use gridwave_grid::{Cell, Error, Grid, Move};

/// With more moves than this, every cell is linked instead.
pub(crate) const MOST_HOPS: usize = 32;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Hop {
    /// The change of layer, row and column.
    pub(crate) change: [i64; 3],
    /// The change of index.
    pub(crate) offset: isize,
    /// The move's place in the grid's list.
    pub(crate) number: usize,
    /// The bits of the hops that do not undo it.
    pub(crate) onward: u32,
    /// Between rows of hexagons, a move is one hop from even rows and another from odd ones.
    parity: Option<usize>,
}

pub(crate) struct Ways {
    hops: Vec<Hop>,
    /// For each eight hops, a byte for each cell.
    bytes: Vec<u8>,
    cells: usize,
    linked: Option<FixedBitSet>,
    /// Whether the hops go against the steps.
    is_backward: bool,
}

impl Ways {
    pub(super) fn new(grid: &Grid, is_backward: bool) -> Result<Self, Error> {
        let hops = hops(grid, is_backward);
        let cells = grid.shape().cell_count();
        let bytes = memory::zeroed(cells.saturating_mul(hops.len().div_ceil(8).max(1)))?;
        let mut ways = Self { hops, bytes, cells, linked: linked(grid)?, is_backward };
        for bit in 0..ways.hops.len() {
            ways.add(grid, bit)?;
            assert!(ways.stays_inside(bit), "a legal step leaves the grid");
        }
        Ok(ways)
    }

    /// Whether a hop lands on an index of the grid from every cell that has it. Unchecked loops
    /// rely on that, and `refresh_cell` keeps it so.
    fn stays_inside(&self, bit: usize) -> bool {
        let (bytes, offset) = (self.bytes(bit), self.hops[bit].offset);
        let margin = offset.unsigned_abs().min(self.cells);
        let leaving = if offset < 0 { &bytes[..margin] } else { &bytes[self.cells - margin..] };
        leaving.iter().all(|byte| byte >> (bit % 8) & 1 == 0)
    }

    /// Sets one hop's bit in every cell that it may leave.
    fn add(&mut self, grid: &Grid, bit: usize) -> Result<(), Error> {
        let shape = grid.shape();
        let hop = self.hops[bit];
        let legal = grid.legal_steps(hop.number)?;
        let bytes = &mut self.bytes[bit / 8 * self.cells..][..self.cells];
        for (line, words) in legal.chunks(grid.stride()).enumerate() {
            if hop.parity.is_some_and(|parity| line % 2 != parity) {
                continue;
            }
            let shift = if self.is_backward { -hop.offset } else { 0 };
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

    /// Asks the grid again about the steps that an edit of `cell` can bear on.
    pub(super) fn refresh(&mut self, grid: &Grid, cell: Cell) {
        self.refresh_cell(grid, cell);
        for bit in 0..self.hops.len() {
            let hop = self.hops[bit];
            let is_undone = hop.onward != u32::MAX;
            for sign in [-1, 1].into_iter().take(if is_undone { 1 } else { 2 }) {
                if let Some(near) = shifted(grid, cell, hop.change.map(|change| sign * change)) {
                    self.refresh_cell(grid, near);
                }
            }
        }
    }

    fn refresh_cell(&mut self, grid: &Grid, cell: Cell) {
        let mut mask = 0_u32;
        for (bit, hop) in self.hops.iter().enumerate().filter(|_| grid.is_open(cell)) {
            let Some(end) = shifted(grid, cell, hop.change) else { continue };
            let (from, to) = if self.is_backward { (end, cell) } else { (cell, end) };
            let is_legal = hop.parity.is_none_or(|parity| from.row % 2 == parity)
                && grid.is_open(end)
                && grid.step_from(from, hop.number).is_some_and(|step| step.cell == to);
            mask |= u32::from(is_legal) << bit;
        }
        let bytes = self.bytes[grid.shape().index(cell)..].iter_mut().step_by(self.cells);
        bytes.zip(mask.to_le_bytes()).for_each(|(byte, new)| *byte = new);
    }

    /// In the order of the moves.
    #[inline(always)]
    pub(crate) fn hops(&self) -> &[Hop] {
        &self.hops
    }

    /// For each cell, the byte that holds a hop's bit, at `bit % 8`.
    #[inline(always)]
    pub(crate) fn bytes(&self, bit: usize) -> &[u8] {
        &self.bytes[bit / 8 * self.cells..][..self.cells]
    }

    /// The hops that may leave a cell. Each of them lands inside the grid.
    #[inline(always)]
    pub(crate) fn mask(&self, index: usize) -> u32 {
        let mut mask = u32::from(self.bytes[index]);
        let mut group = 1;
        while 8 * group < self.hops.len() {
            mask |= u32::from(self.bytes[group * self.cells + index]) << (8 * group);
            group += 1;
        }
        mask
    }

    /// The cells that may have steps besides their hops, if there are any.
    #[inline(always)]
    pub(crate) fn linked(&self) -> Option<&FixedBitSet> {
        self.linked.as_ref()
    }

    #[inline(always)]
    pub(crate) fn is_linked(&self, index: usize) -> bool {
        self.linked.as_ref().is_some_and(|linked| linked.contains(index))
    }
}

fn hops(grid: &Grid, is_backward: bool) -> Vec<Hop> {
    let shape = grid.shape();
    let moves = grid.moves().as_slice();
    let mut hops = Vec::new();
    for (number, &step) in moves.iter().enumerate().filter(|_| moves.len() <= MOST_HOPS) {
        let is_staggered = grid.moves().is_hex() && step.rows() != 0;
        for row in 0..=usize::from(is_staggered) {
            let change = grid.offset_from(row, step).map(|by| if is_backward { -by } else { by });
            // A move that overflows here is too long to be legal anywhere.
            let lines = (change[0] * shape.rows() as i64).wrapping_add(change[1]);
            let offset = lines.wrapping_mul(shape.cols() as i64).wrapping_add(change[2]) as isize;
            let parity = is_staggered.then_some(row);
            hops.push(Hop { change, offset, number, onward: u32::MAX, parity });
        }
    }
    for bit in 0..hops.len() {
        let undoing = hops[bit].change.map(|by| -by);
        hops.iter_mut().filter(|hop| hop.change == undoing).for_each(|hop| hop.onward ^= 1 << bit);
    }
    hops
}

/// The cells near a joined edge, and both ends of every portal.
fn linked(grid: &Grid) -> Result<Option<FixedBitSet>, Error> {
    let shape = grid.shape();
    let wrap = grid.wrap();
    let moves = grid.moves().as_slice();
    let reach = |is_joined: bool, axis: fn(Move) -> i32| {
        let lengths = moves.iter().map(|&step| axis(step).unsigned_abs() as usize);
        lengths.max().filter(|_| is_joined).unwrap_or(0)
    };
    let layers = reach(wrap.joins_layers(), Move::layers);
    let rows = reach(wrap.joins_rows(), Move::rows);
    let cols =
        if moves.len() > MOST_HOPS { usize::MAX } else { reach(wrap.joins_cols(), Move::cols) };
    if layers | rows | cols == 0 && grid.portals().is_empty() {
        return Ok(None);
    }
    memory::require_room(shape.cell_count() / 8, 1)?;
    let mut linked = FixedBitSet::with_capacity(shape.cell_count());
    let is_near_end = |at: usize, len: usize, reach: usize| at.min(len - 1 - at) < reach;
    for line in 0..shape.lines() {
        let cell = shape.cell_in_line(line, 0);
        let is_whole = is_near_end(cell.layer, shape.layers(), layers)
            || is_near_end(cell.row, shape.rows(), rows);
        let len = if is_whole { shape.cols() } else { cols.min(shape.cols()) };
        let start = line * shape.cols();
        linked.insert_range(start..start + len);
        linked.insert_range(start + shape.cols() - len..start + shape.cols());
    }
    let ends = grid.portals().iter().flat_map(|portal| [portal.from(), portal.to()]);
    ends.for_each(|cell| linked.insert(shape.index(cell)));
    Ok(Some(linked))
}

/// The cell at an offset, without crossing a joined edge.
fn shifted(grid: &Grid, cell: Cell, change: [i64; 3]) -> Option<Cell> {
    let along = |at: usize, by: i64| usize::try_from(at as i64 + by).ok();
    let moved = Cell::new_3d(
        along(cell.layer, change[0])?,
        along(cell.row, change[1])?,
        along(cell.col, change[2])?,
    );
    grid.shape().contains(moved).then_some(moved)
}

/// Sets `bit` in the byte of each of a word's cells, eight at a time.
#[inline]
fn spread(mut word: usize, bit: usize, mut bytes: &mut [u8]) {
    const ONES: u64 = 0x0101_0101_0101_0101;
    while word != 0 {
        let kept = (word as u8 as u64 * ONES) & 0x8040_2010_0804_0201;
        let flags = ((kept + 0x7f * ONES) >> 7 & ONES) << bit;
        if bytes.len() < 8 {
            return bytes
                .iter_mut()
                .zip(flags.to_le_bytes())
                .for_each(|(byte, flag)| *byte |= flag);
        }
        let (eight, rest) = bytes.split_first_chunk_mut().expect("eight bytes are left");
        *eight = (u64::from_le_bytes(*eight) | flags).to_le_bytes();
        bytes = rest;
        word >>= 8;
    }
}
