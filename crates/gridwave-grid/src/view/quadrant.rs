//! The scan of one quadrant, a run of open cells at a time.

use super::View;
use super::sector::Sector;
use crate::pack::WORD;
use crate::raw::{Cancellation, memory};
use crate::{Cell, Error, Grid};

/// A vertical quadrant looks up or down, so that its rows are the grid's, and are read by the word.
pub(super) struct Quadrant<'a, const IS_VERTICAL: bool> {
    pub(super) grid: &'a Grid,
    /// The cells that light passes.
    clear: &'a [usize],
    /// The bits in a row of the grid.
    pitch: usize,
    /// The viewer's coordinates along the axis and across it.
    along: i64,
    across: i64,
    /// The last row on the grid and within the radius.
    deepest: i64,
    /// The grid's size across the axis.
    breadth: i64,
    direction: i64,
    squared_radius: i64,
}

impl<'a, const IS_VERTICAL: bool> Quadrant<'a, IS_VERTICAL> {
    pub(super) fn new(grid: &'a Grid, viewer: Cell, direction: i64, squared_radius: i64) -> Self {
        let turned = |rows: usize, cols: usize| match IS_VERTICAL {
            true => (rows as i64, cols as i64),
            false => (cols as i64, rows as i64),
        };
        let (along, across) = turned(viewer.row, viewer.col);
        let (length, breadth) = turned(grid.shape.rows(), grid.shape.cols());
        let (clear, pitch) = (grid.bare_map().words(), grid.stride() * WORD);
        let to_the_edge = if direction < 0 { along } else { length - 1 - along };
        let deepest = to_the_edge.min((squared_radius as f64).sqrt() as i64);
        Self { grid, clear, pitch, along, across, deepest, breadth, direction, squared_radius }
    }

    pub(super) fn scan(&self, view: &mut View) -> Result<(), Error> {
        if self.grid.masks.thin.any() {
            return self.scan_with_thin_walls(view);
        }
        let mut cancellation = Cancellation::default();
        let View { cells, pending, .. } = view;
        let seen = cells.bits.as_mut_slice();
        let (mut deepest, mut least, mut most) = (0, 0, 0);
        memory::push(pending, Sector::WHOLE)?;
        while let Some(mut sector) = pending.pop() {
            while let Some((first, last)) = self.offsets(sector) {
                cancellation.check((last - first + 1) as usize)?;
                let (depth, centres) = (sector.depth, sector.centres());
                (deepest, least, most) = (deepest.max(depth), least.min(first), most.max(last));
                self.reveal(seen, depth, first.max(centres.0), last.min(centres.1));
                // Most rows have no wall, and the last run of any other is followed at once too.
                let (mut start, mut wall) = (first, self.find(false, depth, first, last));
                while wall <= last {
                    if start < wall {
                        memory::push(pending, sector.narrowed(start, wall - 1).onward())?;
                    }
                    start = self.find(true, depth, wall + 1, last);
                    self.reveal(seen, depth, wall, start - 1);
                    wall = self.find(false, depth, start + 1, last);
                }
                if start > last {
                    break;
                } else if start > first {
                    sector = sector.narrowed(start, last);
                }
                sector = sector.onward();
            }
        }
        view.cover(self.cell(deepest, least));
        view.cover(self.cell(deepest, most));
        Ok(())
    }

    /// The first and last lit cells that lie on the grid and within the radius. No ray to such a
    /// cell passes any other.
    #[inline(always)]
    pub(super) fn offsets(&self, sector: Sector) -> Option<(i64, i64)> {
        let (depth, first, last) = (sector.depth, sector.start.offset, sector.end.offset);
        if depth > self.deepest {
            return None;
        }
        let room = self.squared_radius - depth * depth;
        // A float's root is exact for any radius below 60 million.
        let reach = if room < depth * depth { (room as f64).sqrt() as i64 } else { depth };
        let first = first.max(-reach).max(-self.across);
        let last = last.min(reach).min(self.breadth - 1 - self.across);
        (first <= last).then_some((first, last))
    }

    /// It may lie outside the grid.
    #[inline]
    pub(super) fn cell(&self, depth: i64, offset: i64) -> Cell {
        let index = |at: i64| at as usize;
        let (along, across) = (self.along + self.direction * depth, self.across + offset);
        match IS_VERTICAL {
            true => Cell::new(index(along), index(across)),
            false => Cell::new(index(across), index(along)),
        }
    }

    #[inline]
    fn bit(&self, depth: i64, offset: i64) -> usize {
        let cell = self.cell(depth, offset);
        cell.row * self.pitch + cell.col
    }

    #[inline]
    pub(super) fn is_clear(&self, depth: i64, offset: i64) -> bool {
        let bit = self.bit(depth, offset);
        self.clear[bit / WORD] >> (bit % WORD) & 1 != 0
    }

    /// The first offset from `offset` to `last` whose cell is clear, or is not; else `last + 1`.
    #[inline(always)]
    fn find(&self, is_clear: bool, depth: i64, mut offset: i64, last: i64) -> i64 {
        let mut bit = self.bit(depth, offset);
        while offset <= last {
            let word = if is_clear { self.clear[bit / WORD] } else { !self.clear[bit / WORD] };
            let ahead = word >> (bit % WORD);
            if IS_VERTICAL && ahead != 0 {
                return (offset + i64::from(ahead.trailing_zeros())).min(last + 1);
            } else if ahead & 1 != 0 {
                return offset;
            }
            let cells = if IS_VERTICAL { WORD - bit % WORD } else { 1 };
            offset += cells as i64;
            bit += if IS_VERTICAL { cells } else { self.pitch };
        }
        last + 1
    }

    #[inline(always)]
    fn reveal(&self, words: &mut [usize], depth: i64, first: i64, last: i64) {
        if first > last {
            return;
        }
        let (start, end) = (self.bit(depth, first), self.bit(depth, last));
        if IS_VERTICAL {
            let mut bits = usize::MAX << (start % WORD);
            for word in &mut words[start / WORD..end / WORD] {
                *word |= std::mem::replace(&mut bits, usize::MAX);
            }
            words[end / WORD] |= bits & usize::MAX >> (WORD - 1 - end % WORD);
        } else {
            let mut bit = start;
            while bit <= end {
                words[bit / WORD] |= 1 << (start % WORD);
                bit += self.pitch;
            }
        }
    }
}
