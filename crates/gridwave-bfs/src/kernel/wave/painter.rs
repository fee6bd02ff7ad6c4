//! Writes the distances of each tile at the end of its episode, which lasts while it is awake.

#![allow(unsafe_code)]

use gridwave_grid::{Cell, Shape};

use super::episode::{self, Episode};
use super::front::{Awake, Recorder};
use super::sheet::Sheet;
use super::{ROUND, cells_of, chequer};
use crate::base::Source;
use crate::layout::strips::{HALO, TILE, Tiling};
use crate::simd::{PLANES, Patch, Plane, Rows, Window};

pub(super) struct Painter<'a> {
    pub(super) episodes: &'a mut Vec<Episode<Plane>>,
    pub(super) values: &'a mut [u32],
    pub(super) shape: Shape,
    pub(super) tiling: Tiling,
    pub(super) start: u32,
}

impl Painter<'_> {
    /// Lists those of a window's cells that are `steps` from the start.
    pub(super) fn list_level(&self, tile: usize, cells: Rows, steps: u32, level: &mut Vec<Source>) {
        let start = self.start + steps;
        let cells = cells_of(cells).map(|(row, col)| self.tiling.cell_at(tile, row, col));
        level.extend(
            cells
                .filter(|&cell| self.values[self.shape.index(cell)] == start)
                .map(|cell| Source { cell, start }),
        );
    }
}

impl<W: Sheet> Recorder<W> for Painter<'_> {
    const LONGEST: u32 = episode::ROUNDS;

    #[inline(always)]
    fn reserve(&mut self, slots: usize) {
        if slots > self.episodes.len() {
            self.episodes.resize(slots, Episode::new(Plane::default()));
        }
    }

    #[inline(always)]
    fn visit(&mut self, awake: Awake, round: u32, levels: &[W; 5]) {
        // SAFETY: the front reserves every slot before it visits.
        let episode = unsafe { self.episodes.get_unchecked_mut(awake.slot as usize) };
        episode.note(round - awake.since, levels);
    }

    #[inline(always)]
    fn settle(&mut self, awake: Awake, reached: W) {
        let (cells, levels) = self.episodes[awake.slot as usize].end(reached & W::inside());
        if cells.is_empty() {
            return;
        }
        let cells = cells.left(HALO as u32).in_rows();
        // On a chequer the lowest plane is not kept, since it is the dark cells.
        let (rows, mut planes) = (cells.occupied_rows(), [chequer::dark(); PLANES]);
        for bit in W::IS_CHEQUERED.into()..PLANES {
            planes[bit] = levels[bit].left(HALO as u32).in_rows();
        }
        let rows = (rows.trailing_zeros() & !1) as usize..rows.ilog2() as usize + 1;
        let corner = self.tiling.corner_of(awake.tile as usize);
        let first = self.shape.index(Cell { row: corner.row + rows.start - HALO, ..corner });
        let patch = Patch {
            values: &mut self.values[first..],
            stride: self.shape.cols(),
            rows,
            base: self.start + awake.since * ROUND + 1,
        };
        // SAFETY: only open cells are reached, and there is a value for each cell of the grid.
        unsafe { Window::paint::<TILE>(&planes, cells, patch) };
    }
}
