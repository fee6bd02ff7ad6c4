//! The scan of one quadrant, a run of open cells at a time.

use super::View;
use super::sector::Sector;
use crate::pack::WORD;
use crate::raw::{Pace, memory};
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
    /// The grid's size along the axis and across it.
    length: i64,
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
        Self { grid, clear, pitch, along, across, length, breadth, direction, squared_radius }
    }

    pub(super) fn scan(&self, view: &mut View) -> Result<(), Error> {
        if self.grid.masks.thin.any() {
            return self.scan_with_thin_walls(view);
        }
        let mut pace = Pace::default();
        memory::push(&mut view.pending, Sector::WHOLE)?;
        while let Some(sector) = view.pending.pop() {
            let Some((first, last)) = self.offsets(sector) else { continue };
            pace.spend((last - first + 1) as usize)?;
            let depth = sector.depth;
            // Only at the two ends can a cell be lit and its centre not.
            let is_hidden = |offset| !sector.lights_centre(offset) && self.is_clear(depth, offset);
            self.reveal(
                view,
                depth,
                first + i64::from(is_hidden(first)),
                last - i64::from(is_hidden(last)),
            );
            let mut start = self.find(true, depth, first, last);
            while start <= last {
                let wall = self.find(false, depth, start + 1, last);
                memory::push(&mut view.pending, sector.through(start, wall - 1))?;
                start = self.find(true, depth, wall + 1, last);
            }
        }
        Ok(())
    }

    /// The first and last lit cells that lie on the grid and within the radius. No ray to such a
    /// cell passes any other.
    #[inline]
    pub(super) fn offsets(&self, sector: Sector) -> Option<(i64, i64)> {
        let room = self.squared_radius - sector.depth * sector.depth;
        if room < 0 || !(0..self.length).contains(&(self.along + self.direction * sector.depth)) {
            return None;
        }
        let reach = if room < sector.depth.pow(2) { room.isqrt() } else { sector.depth };
        let (first, last) = sector.offsets();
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
        while offset <= last {
            let bit = self.bit(depth, offset);
            let word = if is_clear { self.clear[bit / WORD] } else { !self.clear[bit / WORD] };
            let ahead = word >> (bit % WORD);
            if IS_VERTICAL && ahead != 0 {
                return (offset + i64::from(ahead.trailing_zeros())).min(last + 1);
            } else if ahead & 1 != 0 {
                return offset;
            }
            offset += if IS_VERTICAL { (WORD - bit % WORD) as i64 } else { 1 };
        }
        last + 1
    }

    #[inline]
    pub(super) fn reveal(&self, view: &mut View, depth: i64, first: i64, last: i64) {
        if first > last {
            return;
        }
        view.cover(self.cell(depth, first));
        view.cover(self.cell(depth, last));
        let (start, end) = (self.bit(depth, first), self.bit(depth, last));
        let words = view.cells.bits.as_mut_slice();
        if IS_VERTICAL {
            let mut bits = usize::MAX << (start % WORD);
            for word in &mut words[start / WORD..end / WORD] {
                *word |= std::mem::replace(&mut bits, usize::MAX);
            }
            words[end / WORD] |= bits & usize::MAX >> (WORD - 1 - end % WORD);
        } else {
            let column = words[start / WORD..=end / WORD].iter_mut().step_by(self.pitch / WORD);
            column.for_each(|word| *word |= 1 << (start % WORD));
        }
    }
}
