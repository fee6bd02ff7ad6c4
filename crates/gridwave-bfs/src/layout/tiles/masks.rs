//! The open cells of each tile, as bits. With hexagons or missing steps, also for each direction the
//! cells that a search can enter by going that way.
//!
//! A mask is *sliced*. Byte `j` of its first half holds place `j` of lines 0 to 7, and the second
//! half has lines 8 to 15. So one AND and one comparison turn a pair of lines into lanes.

use gridwave_grid::raw::{Family, WORD, memory};
use gridwave_grid::{Cell, Error, Grid};

use super::{TILE, Tiling};
use crate::layout::links::Links;
use crate::layout::{Masks, for_each_step_near};
use crate::simd::Bytes;

/// Gives a row's bits, and how far to move them to the right.
type Rows<'a, 'w> = &'a dyn Fn(usize) -> Option<(&'w [usize], i64)>;

pub(crate) struct TileMasks {
    tiling: Tiling,
    /// Whether the search goes against the steps.
    is_backward: bool,
    /// For each tile, along both axes.
    pub(crate) open: Vec<[Bytes; 2]>,
    /// For each tile, the number of those.
    pub(crate) counts: Vec<u16>,
    /// The kinds of step that have masks: none, the straight ones, or all three.
    kinds: usize,
    entered: Vec<Bytes>,
    pub(crate) links: Links,
}

impl TileMasks {
    /// The grid has 4, 8, 16 or hex moves. The steps of 16 get no masks, since no visit reads them.
    pub(crate) fn new(grid: &Grid, is_backward: bool) -> Result<Self, Error> {
        let tiling = Tiling::new(grid.shape());
        let kinds = match (grid.moves().family(), grid.features().has_step_masks) {
            (Family::Four | Family::Eight(_), false) | (Family::Sixteen, _) => 0,
            (Family::Four, true) => 1,
            _ => 3,
        };
        let links = Links::new(grid, tiling.len(), |cell| tiling.tile_of(cell))?;
        let mut open = memory::zeroed(tiling.len())?;
        cut(tiling, &|row| Some((row_of(grid, grid.words(), row)?, 0)), |tile, both| {
            open[tile] = both
        });
        let counts = memory::collect(open.iter().map(count))?;
        let entered = memory::zeroed(tiling.len() * 4 * kinds)?;
        let mut all = Self { tiling, is_backward, open, counts, kinds, entered, links };
        let sign = if is_backward { -1 } else { 1 };
        for (number, &step) in grid.moves().as_slice().iter().enumerate().filter(|_| kinds > 0) {
            let legal = grid.legal_steps(number)?;
            // A slanted hex move has one direction from even rows, and another from odd ones.
            let parities = if grid.moves().is_hex() { 2 } else { 1 };
            for parity in 0..parities {
                let [_, rows, cols] = grid.offset_from(parity, step);
                all.add([sign * rows, sign * cols], &|row| {
                    let from =
                        row.checked_sub_signed(if is_backward { 0 } else { rows as isize })?;
                    let words = row_of(grid, &legal, from).filter(|_| from % parities == parity)?;
                    Some((words, if is_backward { 0 } else { cols }))
                });
            }
        }
        Ok(all)
    }

    /// Adds cells to the masks of a direction.
    fn add(&mut self, change: [i64; 2], row: Rows<'_, '_>) {
        cut(self.tiling, row, |tile, both| {
            for (axis, more) in both.into_iter().enumerate() {
                let Some(place) = self.place_of(tile, axis, change) else { continue };
                let bytes = self.entered[place].0.as_flattened_mut();
                bytes.iter_mut().zip(more.0.as_flattened()).for_each(|(own, more)| *own |= more);
            }
        });
    }

    fn set(&mut self, change: [i64; 2], cell: Cell, value: bool) {
        for axis in 0..2 {
            if let Some(place) = self.place_of(self.tiling.tile_of(cell), axis, change) {
                set(&mut self.entered[place], axis, cell, value);
            }
        }
    }

    #[inline(always)]
    fn place(&self, tile: usize, axis: usize, kind: usize, is_back: bool) -> usize {
        4 * (tile * self.kinds + kind) + 2 * axis + usize::from(is_back)
    }

    /// The place of a direction's mask along an axis, unless it stays in its line there.
    fn place_of(&self, tile: usize, axis: usize, change: [i64; 2]) -> Option<usize> {
        let kind = (change[1 - axis] + 3) as usize % 3;
        (change[axis] != 0).then(|| self.place(tile, axis, kind, change[axis] < 0))
    }

    #[inline(always)]
    pub(crate) fn kinds(&self) -> usize {
        self.kinds
    }

    /// The cells of a tile that a step enters from the line before, or `is_back` from the line
    /// after. Its `kind` is 0 if it keeps its place in the line, 1 if it goes up one, and 2 if down.
    #[inline(always)]
    pub(crate) fn entered(&self, tile: usize, axis: usize, kind: usize, is_back: bool) -> &Bytes {
        &self.entered[self.place(tile, axis, kind, is_back)]
    }

    /// Whether the masks have the diagonal between two cells.
    pub(crate) fn has_step(&self, from: Cell, to: Cell) -> bool {
        let kind = 1 + usize::from(to.col < from.col);
        let mask = self.entered(self.tiling.tile_of(to), 0, kind, to.row < from.row);
        mask.0[to.row % TILE / 8][to.col % TILE] >> (to.row % 8) & 1 != 0
    }
}

impl Masks for TileMasks {
    fn follow_cell(&mut self, grid: &Grid, cell: Cell) {
        let tile = self.tiling.tile_of(cell);
        for (axis, mask) in self.open[tile].iter_mut().enumerate() {
            set(mask, axis, cell, grid.is_open(cell));
        }
        self.counts[tile] = count(&self.open[tile]);
        self.follow_steps(grid, cell);
    }

    fn follow_steps(&mut self, grid: &Grid, cell: Cell) -> bool {
        if self.kinds > 0 {
            for_each_step_near(grid, cell, self.is_backward, |change, to, is_legal| {
                self.set(change, to, is_legal)
            });
        }
        self.kinds > 0
    }
}

/// Shows `each` every tile, with its mask along both axes.
fn cut(tiling: Tiling, row: Rows<'_, '_>, mut each: impl FnMut(usize, [Bytes; 2])) {
    let mut band = [None; TILE];
    for corner in tiling.corners() {
        if corner.col == 0 {
            band = std::array::from_fn(|line| row(corner.row + line));
        }
        let mut columns = Bytes::default();
        for (line, row) in band.iter().enumerate() {
            let bits = row.map_or(0, |(words, right)| sixteen(words, corner.col, right));
            [columns.0[0][line], columns.0[1][line]] = bits.to_le_bytes();
        }
        each(tiling.tile_of(corner), [transposed(columns), columns]);
    }
}

fn count([mask, _]: &[Bytes; 2]) -> u16 {
    bytemuck::must_cast::<_, [u64; 4]>(*mask).iter().map(|word| word.count_ones() as u16).sum()
}

fn set(mask: &mut Bytes, axis: usize, cell: Cell, value: bool) {
    let (line, place) = if axis == 0 { (cell.row, cell.col) } else { (cell.col, cell.row) };
    let byte = &mut mask.0[line % TILE / 8][place % TILE];
    *byte = *byte & !(1 << (line % 8)) | u8::from(value) << (line % 8);
}

fn row_of<'a>(grid: &Grid, words: &'a [usize], row: usize) -> Option<&'a [usize]> {
    words.get(row * grid.stride()..(row + 1) * grid.stride())
}

/// The 16 bits of a row from `col` on, after they have moved at most one cell to the right or left.
#[inline(always)]
fn sixteen(words: &[usize], col: usize, right: i64) -> u16 {
    let from = |col: usize| words.get(col / WORD).map_or(0, |word| (word >> (col % WORD)) as u16);
    match right {
        0 => from(col),
        1 => from(col) << 1 | from(col.wrapping_sub(1)) & 1,
        _ => from(col) >> 1 | from(col + TILE) << (TILE - 1),
    }
}

/// Swaps the lines and the places of a mask. Each of its words is a square of 8x8 bits.
fn transposed(mask: Bytes) -> Bytes {
    let [a, b, c, d] = bytemuck::must_cast(mask);
    bytemuck::must_cast([a, c, b, d].map(|square: [u8; 8]| {
        let mut bits = u64::from_le_bytes(square);
        for (gap, mask) in [(7, 0xaa_00aa_00aa_00aa), (14, 0xcccc_0000_cccc), (28, 0xf0f0_f0f0)] {
            let differ = (bits ^ bits >> gap) & mask;
            bits ^= differ | differ << gap;
        }
        bits.to_le_bytes()
    }))
}
