//! The scanline fill, with 4 moves. It takes a whole run of a row at a time, and stacks only the
//! stretches of the rows above and below that are still to be scanned. It has a border of walls and
//! no bounds checks, and its result is the marks that it leaves.

#![allow(unsafe_code)]

use gridwave_bfs::{Cell, Grid};

/// The cells that are open and not yet filled. Bytes suit short runs and bits long ones, so both
/// are timed.
///
/// # Safety
/// Each method must be given only cells of the padded grid.
pub(crate) trait Marks: Clone {
    fn new(is_open: Vec<u8>) -> Self;
    /// The first free cell from `start` on, or else any cell from `end` on.
    unsafe fn next_free(&self, start: usize, end: usize) -> usize;
    /// Fills the run of a free cell. Returns its first cell, and the one after its last.
    unsafe fn take_run(&mut self, cell: usize) -> (usize, usize);
}

pub(crate) type Bytes = Vec<u8>;
pub(crate) type Bits = Vec<u64>;

pub(crate) struct Scanline<M> {
    width: usize,
    open: M,
    free: M,
    /// A stretch of cells, and the offset that led to it from a filled run.
    stack: Vec<(u32, u32, i32)>,
}

impl<M: Marks> Scanline<M> {
    pub(crate) fn new(grid: &Grid) -> Self {
        let width = grid.shape().cols() + 1;
        let mut is_open = vec![0; (grid.shape().rows() + 2) * width + 1];
        grid.open_cells().for_each(|cell| is_open[index(cell, width)] = 1);
        let open = M::new(is_open);
        Self { width, free: open.clone(), open, stack: Vec::new() }
    }

    /// The number of cells reached from an open cell.
    pub(crate) fn fill(&mut self, source: Cell) -> usize {
        let Self { width, open, free, stack } = self;
        free.clone_from(open);
        let (source, down) = (index(source, *width) as u32, *width as i32);
        stack.push((source - down as u32, source - down as u32 + 1, -down));
        let (mut next, mut count) = (Some((source, source + 1, down)), 0);
        while let Some((start, end, offset)) = next.take().or_else(|| stack.pop()) {
            let moved = |first: usize, last: usize, by: i32| {
                ((first as u32).wrapping_add_signed(by), (last as u32).wrapping_add_signed(by), by)
            };
            let (start, end) = (start as usize, end as usize);
            // SAFETY: a stretch lies one row from open cells, and the border ends every run.
            unsafe {
                let mut cell = free.next_free(start, end);
                while cell < end {
                    let (left, right) = free.take_run(cell);
                    count += right - left;
                    stack.extend(next.replace(moved(left, right, offset)));
                    // Going back is needed only where the run overhangs the one that it came from.
                    if left < start {
                        stack.push(moved(left, start, -offset));
                    }
                    if right > end {
                        stack.push(moved(end, right, -offset));
                    }
                    cell = if right < end { free.next_free(right, end) } else { end };
                }
            }
        }
        count
    }
}

fn index(cell: Cell, width: usize) -> usize {
    (cell.row + 1) * width + cell.col + 1
}

impl Marks for Bytes {
    fn new(is_open: Vec<u8>) -> Self {
        is_open
    }

    #[inline(always)]
    unsafe fn next_free(&self, start: usize, end: usize) -> usize {
        // SAFETY: the caller gives cells of the padded grid.
        (start..end).find(|&cell| unsafe { *self.get_unchecked(cell) } != 0).unwrap_or(end)
    }

    #[inline(always)]
    unsafe fn take_run(&mut self, cell: usize) -> (usize, usize) {
        // SAFETY: the run ends at the border, if not before.
        let mut take = |cell: usize| unsafe { std::mem::take(self.get_unchecked_mut(cell)) != 0 };
        let (mut left, mut right) = (cell, cell);
        while take(right) {
            right += 1;
        }
        while take(left - 1) {
            left -= 1;
        }
        (left, right)
    }
}

impl Marks for Bits {
    fn new(is_open: Vec<u8>) -> Self {
        let word = |cells: &[u8]| cells.iter().rfold(0, |word, &bit| word << 1 | u64::from(bit));
        is_open.chunks(64).map(word).collect()
    }

    #[inline(always)]
    unsafe fn next_free(&self, mut start: usize, end: usize) -> usize {
        while start < end {
            // SAFETY: the caller gives cells of the padded grid.
            let ahead = unsafe { *self.get_unchecked(start / 64) } >> (start % 64);
            if ahead != 0 {
                return start + ahead.trailing_zeros() as usize;
            }
            start = (start | 63) + 1;
        }
        end
    }

    #[inline(always)]
    unsafe fn take_run(&mut self, cell: usize) -> (usize, usize) {
        // SAFETY: the run ends at the border, if not before.
        unsafe {
            let mut at = cell / 64;
            let mut walls = !*self.get_unchecked(at) & !(u64::MAX << (cell % 64));
            while walls == 0 {
                at -= 1;
                walls = !*self.get_unchecked(at);
            }
            let left = 64 * (at + 1) - walls.leading_zeros() as usize;
            // Adding its first bit carries through the run, and stops at the wall after it.
            let (mut at, mut carry) = (left / 64, 1 << (left % 64));
            loop {
                let word = self.get_unchecked_mut(at);
                let (old, (sum, goes_on)) = (*word, word.overflowing_add(carry));
                *word &= sum;
                if !goes_on {
                    return (left, 64 * at + (sum & !old).trailing_zeros() as usize);
                }
                (at, carry) = (at + 1, 1);
            }
        }
    }
}
