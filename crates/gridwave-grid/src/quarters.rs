//! The prepared form of a 2-D grid with 4 moves: each window of its [`Strips`], dealt into four
//! *quarters* of 16x16 cells by whether the row and the column are odd.
//!
//! ```text
//!   0 1 0 1
//!   2 3 2 3      Quarters 0 and 3 are the dark squares of a chequerboard.
//!   0 1 0 1
//! ```

use crate::Cell;
use crate::strips::{HALO, Strips, TILE, Tiling, WINDOW};

/// A quarter in memory: one word a row, with the leftmost cell in the lowest bit.
pub type HalfRows = [u16; WINDOW / 2];

/// The quarters of one window, on cache lines of their own.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub struct Dealt(pub [HalfRows; 4]);

/// A grid's open bits, window by window.
#[derive(Clone, Debug)]
pub struct Quarters {
    tiling: Tiling,
    windows: Vec<Dealt>,
}

impl Quarters {
    pub(crate) fn new(strips: &Strips) -> Self {
        let deal = |rows: &[u32]| {
            let halves: [u32; WINDOW] = std::array::from_fn(|row| unzip(rows[row]));
            Dealt(std::array::from_fn(|quarter| {
                std::array::from_fn(|row| {
                    (halves[2 * row + quarter / 2] >> (quarter % 2 * 16)) as u16
                })
            }))
        };
        let (tiling, mut windows) = (strips.tiling(), Vec::with_capacity(strips.tiling().tiles));
        windows.extend(strips.words().windows(WINDOW).step_by(TILE).map(deal));
        windows.resize(tiling.tiles, Dealt::default());
        Self { tiling, windows }
    }

    /// A window for each tile.
    #[inline]
    pub fn windows(&self) -> &[Dealt] {
        &self.windows
    }

    pub(crate) fn set(&mut self, cell: Cell, open: bool) {
        // From the cell's own tile to each whose window holds it, and its place in that.
        let copies = |at: usize, stride: isize| {
            let at = at % TILE + HALO;
            let all = [(0, at), (-stride, at + TILE), (stride, at.wrapping_sub(TILE))];
            all.into_iter().filter(|&(_, at)| at < WINDOW)
        };
        for (sideways, col) in copies(cell.col, self.tiling.across as isize) {
            for (down, row) in copies(cell.row, 1) {
                let tile = self.tiling.tile_of(cell).wrapping_add_signed(sideways + down);
                if let Some(window) = self.windows.get_mut(tile) {
                    let word = &mut window.0[row % 2 * 2 + col % 2][row / 2];
                    *word = *word & !(1 << (col / 2)) | u16::from(open) << (col / 2);
                }
            }
        }
    }
}

/// Moves the even bits to the low half, and the odd bits to the high half.
#[inline(always)]
pub fn unzip(mut bits: u32) -> u32 {
    for (gap, mask) in [(1, 0x2222_2222), (2, 0x0c0c_0c0c), (4, 0x00f0_00f0), (8, 0x0000_ff00)] {
        let differ = (bits ^ bits >> gap) & mask;
        bits ^= differ | differ << gap;
    }
    bits
}
