//! Scans rows, columns and diagonals, a word at a time. Bounds checks would add a tenth to the
//! time of a search, so the reads rely on the margins of the [`JumpTable`].

#![allow(unsafe_code)]

use super::point::Point;
use super::pruning::MOVES;
use crate::layout::jump_table::{JumpTable, SPAN, SPAN_BITS};

/// A straight jump ends after this many cells, so that a short search scans no long line.
const LONGEST_STRAIGHT: usize = 4 * SPAN;
/// The most steps of a [`DiagonalScan`].
pub(super) const LONGEST_DIAGONAL: u32 = 30;

/// Scans from an open cell, whose bits in the four directions are at `places`.
#[derive(Clone, Copy)]
pub(super) struct Scanner<'a> {
    table: &'a JumpTable,
    places: [usize; 4],
}

/// An open cell and a straight move that comes to a jump point before any wall.
#[derive(Clone, Copy)]
pub(super) struct StraightScan<'a> {
    table: &'a JumpTable,
    place: usize,
    pub(super) direction: usize,
}

/// Steps along a diagonal that pass no wall. Its items are the straight scans that branch off it,
/// each with the number of steps before it.
pub(super) struct DiagonalScan<'a> {
    table: &'a JumpTable,
    pub(super) steps: u32,
    /// The two straight moves that make up the diagonal, and for each, the start's place and the
    /// change of place with each step.
    directions: [usize; 2],
    starts: [usize; 2],
    strides: [isize; 2],
    /// A half for each of the two, in which bit `31 - n` stands for a straight scan after `n` steps.
    branches: u64,
}

impl<'a> Scanner<'a> {
    /// Panics if `point` lies outside the grid.
    #[inline(always)]
    pub(super) fn new(table: &'a JumpTable, point: Point) -> Self {
        assert!(table.shape().contains(point.cell()));
        Self { table, places: table.places(point.row(), point.col()) }
    }

    /// Nine bits for the cell and its neighbours, in row-major order, set where they are open.
    #[inline(always)]
    pub(super) fn around(&self) -> usize {
        let left = self.places[1] - 1;
        let pitch = self.table.pitch(1);
        // SAFETY: each byte is near the cell.
        let three = |byte| unsafe { word(self.table.open(), byte) >> (left % 8) & 7 } as usize;
        three(left / 8 - pitch) | three(left / 8) << 3 | three(left / 8 + pitch) << 6
    }

    /// Whether the next `cells` cells are open.
    pub(super) fn is_clear(&self, direction: usize, cells: usize) -> bool {
        (0..cells).step_by(SPAN).all(|done| {
            let place = self.places[direction] + done + 1;
            // SAFETY: the place before was open, or `all` would have stopped.
            let open = unsafe { word(self.table.open(), place / 8) } >> (place % 8);
            open.trailing_ones() as usize >= SPAN.min(cells - done)
        })
    }

    /// The scan in a straight direction, unless it would end at a wall.
    #[inline(always)]
    pub(super) fn scan_straight(&self, direction: usize) -> Option<StraightScan<'a>> {
        let mirror = self.places[direction ^ 2];
        // SAFETY: it is the cell's own byte.
        let jump_bits = unsafe { word(self.table.jump_bits(), mirror / 8) } >> (mirror % 8);
        (jump_bits & 1 != 0).then_some(StraightScan {
            table: self.table,
            place: self.places[direction],
            direction,
        })
    }

    /// Follows a diagonal for at most `max` steps.
    #[inline(always)]
    pub(super) fn scan_diagonal(&self, direction: usize, max: u32) -> DiagonalScan<'a> {
        let table = self.table;
        let [rows, cols] = MOVES[direction];
        let directions = [(1 - rows) as usize % 4, (2 - cols) as usize % 4];
        let starts = directions.map(|direction| self.places[direction]);
        let mirrors = directions.map(|direction| self.places[direction ^ 2]);
        let sideways = [0, 1].map(|axis| (rows * cols) as isize * table.pitch(axis) as isize);

        // A step moves on by one line and one bit. Each word is read at the same offset in its line
        // and a mask moves through it, so the diagonal's bits are gathered without shifting them.
        let mut byte = starts[0] / 8;
        let mut square = 3 << (starts[0] % 8);
        let mut jump_bytes = mirrors.map(|mirror| mirror / 8 - 7);
        let mut masks = mirrors.map(|mirror| 1_u64 << (56 + mirror % 8));
        let mut jump_bits = [0; 2];
        let mut steps = 0;
        // SAFETY: it is the cell's own byte.
        let mut before = unsafe { word(table.open(), byte) };
        while steps < max.min(LONGEST_DIAGONAL) {
            byte = byte.wrapping_add_signed(sideways[0]);
            // SAFETY: the byte is in the line beside an open cell, and at most 5 before that cell's.
            let after = unsafe { word(table.open(), byte) };
            if before & after & square != square {
                break;
            }
            before = after;
            square <<= 1;
            steps += 1;
            for axis in 0..2 {
                jump_bytes[axis] = jump_bytes[axis].wrapping_add_signed(-sideways[axis]);
                masks[axis] >>= 1;
                // SAFETY: the word holds the bit of an open cell.
                jump_bits[axis] |=
                    unsafe { word(table.jump_bits(), jump_bytes[axis]) } & masks[axis];
            }
        }
        let halves = [0, 1].map(|axis| jump_bits[axis] << (7 - mirrors[axis] % 8));
        let strides = sideways.map(|bytes| 8 * bytes + 1);
        DiagonalScan {
            table,
            steps,
            directions,
            starts,
            strides,
            branches: halves[0] >> 32 | halves[1],
        }
    }
}

impl<'a> Iterator for DiagonalScan<'a> {
    type Item = (u32, StraightScan<'a>);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let bit = self.branches.trailing_zeros();
        self.branches &= self.branches.checked_sub(1)?;
        let axis = bit as usize / 32 % 2;
        let steps = 31 - bit % 32;
        let place = self.starts[axis].wrapping_add_signed(steps as isize * self.strides[axis]);
        Some((steps, StraightScan { table: self.table, place, direction: self.directions[axis] }))
    }
}

impl StraightScan<'_> {
    /// The steps to the jump point, or [`LONGEST_STRAIGHT`] if it is farther.
    #[inline(always)]
    pub(super) fn steps(self) -> u32 {
        let pitch = self.table.pitch(self.direction);
        let wall_ends = |byte| {
            // SAFETY: the byte is in a neighbouring line, and not beyond the jump point.
            let beside = unsafe { word(self.table.open(), byte) };
            beside >> 1 & !beside
        };
        let mut done = 0;
        loop {
            let from = self.place + done + self.table.early();
            let ends = wall_ends(from / 8 - pitch) | wall_ends(from / 8 + pitch);
            let jump_points = ends >> (from % 8) & SPAN_BITS;
            if jump_points != 0 {
                return done as u32 + jump_points.trailing_zeros() + 1;
            }
            done += SPAN;
            if done == LONGEST_STRAIGHT {
                return done as u32;
            }
        }
    }
}

/// The word that starts at `byte`.
///
/// # Safety
/// `bits` belongs to a [`JumpTable`], and `byte` is within one line and 16 bytes of a cell's place.
#[inline(always)]
unsafe fn word(bits: &[u8], byte: usize) -> u64 {
    debug_assert!(byte + 8 <= bits.len());
    // SAFETY: the table's margins are wider than that.
    u64::from_le(unsafe { bits.as_ptr().add(byte).cast::<u64>().read_unaligned() })
}
