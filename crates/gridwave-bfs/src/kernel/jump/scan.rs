//! Looks along rows, columns and diagonals, a word at a time. Checking these reads would add a
//! tenth to the time of a search, so they rely on the walls round the [`Rails`].

#![allow(unsafe_code)]

use super::onward::MOVES;
use super::point::Point;
use crate::layout::rails::{Rails, SPAN, SPAN_BITS};

/// A straight jump ends after this many cells, so that a far turn costs a near goal nothing.
const LONGEST_RUN: usize = 4 * SPAN;
/// The most steps of a [`Slant`].
pub(super) const LONGEST_SLANT: u32 = 30;

/// An open cell of a grid, as its rails see it.
#[derive(Clone, Copy)]
pub(super) struct Lookout<'a> {
    rails: &'a Rails,
    places: [usize; 4],
}

/// An open cell and a straight move, with a turn ahead before any wall.
#[derive(Clone, Copy)]
pub(super) struct Run<'a> {
    rails: &'a Rails,
    place: usize,
    pub(super) way: usize,
}

/// Steps along a diagonal that pass no wall. Its items are the runs that branch off it, each with
/// the number of steps before it.
pub(super) struct Slant<'a> {
    rails: &'a Rails,
    pub(super) steps: u32,
    /// The two straight moves that make up the diagonal, and for each, the start's place and the
    /// change of place with each step.
    ways: [usize; 2],
    starts: [usize; 2],
    strides: [isize; 2],
    /// A half for each of the two, in which bit `31 - n` stands for a run after `n` steps.
    runs: u64,
}

impl<'a> Lookout<'a> {
    /// Panics if `point` lies outside the grid.
    #[inline(always)]
    pub(super) fn new(rails: &'a Rails, point: Point) -> Self {
        assert!(rails.shape().contains(point.cell()));
        Self { rails, places: rails.places(point.row(), point.col()) }
    }

    /// Nine bits for the cell and its neighbours, in row-major order, set where they are open.
    #[inline(always)]
    pub(super) fn around(&self) -> usize {
        let left = self.places[1] - 1;
        let pitch = self.rails.pitch(1);
        // SAFETY: each byte is near the cell.
        let three = |byte| unsafe { word(self.rails.open(), byte) >> (left % 8) & 7 } as usize;
        three(left / 8 - pitch) | three(left / 8) << 3 | three(left / 8 + pitch) << 6
    }

    /// Whether the next `cells` cells are open.
    pub(super) fn is_clear(&self, way: usize, cells: usize) -> bool {
        (0..cells).step_by(SPAN).all(|done| {
            let place = self.places[way] + done + 1;
            // SAFETY: the place before was open, or `all` would have stopped.
            let open = unsafe { word(self.rails.open(), place / 8) } >> (place % 8);
            open.trailing_ones() as usize >= SPAN.min(cells - done)
        })
    }

    /// The run by a straight move, unless it would end at a wall.
    #[inline(always)]
    pub(super) fn run(&self, way: usize) -> Option<Run<'a>> {
        let mirror = self.places[way ^ 2];
        // SAFETY: it is the cell's own byte.
        let leads = unsafe { word(self.rails.leads(), mirror / 8) } >> (mirror % 8);
        (leads & 1 != 0).then_some(Run { rails: self.rails, place: self.places[way], way })
    }

    /// Follows a diagonal for at most `most` steps.
    #[inline(always)]
    pub(super) fn slant(&self, way: usize, most: u32) -> Slant<'a> {
        let rails = self.rails;
        let [rows, cols] = MOVES[way];
        let ways = [(1 - rows) as usize % 4, (2 - cols) as usize % 4];
        let starts = ways.map(|way| self.places[way]);
        let mirrors = ways.map(|way| self.places[way ^ 2]);
        let sideways = [0, 1].map(|axis| (rows * cols) as isize * rails.pitch(axis) as isize);

        // A step moves on by one rail and one bit. The words that are read stay level with the
        // start, and masks move through them, which gathers the diagonal's bits with no shifts.
        let mut byte = starts[0] / 8;
        let mut square = 3 << (starts[0] % 8);
        let mut lead_bytes = mirrors.map(|mirror| mirror / 8 - 7);
        let mut masks = mirrors.map(|mirror| 1_u64 << (56 + mirror % 8));
        let mut leads = [0; 2];
        let mut steps = 0;
        // SAFETY: it is the cell's own byte.
        let mut before = unsafe { word(rails.open(), byte) };
        while steps < most.min(LONGEST_SLANT) {
            byte = byte.wrapping_add_signed(sideways[0]);
            // SAFETY: the byte is in the rail beside an open cell, and at most 5 before that cell's.
            let after = unsafe { word(rails.open(), byte) };
            if before & after & square != square {
                break;
            }
            before = after;
            square <<= 1;
            steps += 1;
            for axis in 0..2 {
                lead_bytes[axis] = lead_bytes[axis].wrapping_add_signed(-sideways[axis]);
                masks[axis] >>= 1;
                // SAFETY: the word holds the bit of an open cell.
                leads[axis] |= unsafe { word(rails.leads(), lead_bytes[axis]) } & masks[axis];
            }
        }
        let halves = [0, 1].map(|axis| leads[axis] << (7 - mirrors[axis] % 8));
        let strides = sideways.map(|bytes| 8 * bytes + 1);
        Slant { rails, steps, ways, starts, strides, runs: halves[0] >> 32 | halves[1] }
    }
}

impl<'a> Iterator for Slant<'a> {
    type Item = (u32, Run<'a>);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let bit = self.runs.trailing_zeros();
        self.runs &= self.runs.checked_sub(1)?;
        let axis = bit as usize / 32 % 2;
        let steps = 31 - bit % 32;
        let place = self.starts[axis].wrapping_add_signed(steps as isize * self.strides[axis]);
        Some((steps, Run { rails: self.rails, place, way: self.ways[axis] }))
    }
}

impl Run<'_> {
    /// The steps to the turn, or part of the way to a far one.
    #[inline(always)]
    pub(super) fn steps(self) -> u32 {
        let pitch = self.rails.pitch(self.way);
        let wall_ends = |byte| {
            // SAFETY: the byte is beside the rail, and not beyond the turn.
            let beside = unsafe { word(self.rails.open(), byte) };
            beside >> 1 & !beside
        };
        let mut done = 0;
        loop {
            let from = self.place + done + self.rails.early();
            let ends = wall_ends(from / 8 - pitch) | wall_ends(from / 8 + pitch);
            let turns = ends >> (from % 8) & SPAN_BITS;
            if turns != 0 {
                return done as u32 + turns.trailing_zeros() + 1;
            }
            done += SPAN;
            if done == LONGEST_RUN {
                return done as u32;
            }
        }
    }
}

/// The word that starts at `byte`.
///
/// # Safety
/// `bits` belongs to some [`Rails`], and `byte` is within one rail and 16 bytes of a cell's place.
#[inline(always)]
unsafe fn word(bits: &[u8], byte: usize) -> u64 {
    debug_assert!(byte + 8 <= bits.len());
    // SAFETY: the margins of the rails are wider than that.
    u64::from_le(unsafe { bits.as_ptr().add(byte).cast::<u64>().read_unaligned() })
}
