//! From pages to row-major distances.

use std::hint::select_unpredictable;

use bytemuck::{cast_slice, must_cast};
use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, Error};

use super::store::{BLANK, Page, Store};
use super::{Sweep, rows};
use crate::base::{Distance, FARTHEST, Output, sort_by_key};
use crate::kernel::graph::Graph;
use crate::layout::tiles::{TILE, Tiling, fold};
use crate::simd::{Backend, Lane, Task, Vector, prefetch};

impl Sweep {
    /// Puts the distances of the last search in the output, unless they are there.
    pub(crate) fn write<D: Distance>(
        &mut self,
        backend: Backend,
        graph: &Graph<'_, D>,
        output: &mut Output<'_, D>,
    ) -> Result<(), Error> {
        if D::IS_REAL || !self.store.is_paged() {
            return Ok(());
        }
        let tiling = Tiling::new(graph.grid.shape());
        let is_whole = self.covers_much(tiling);
        if is_whole {
            output.overwrite();
        } else {
            output.clear();
            self.touch(tiling, output)?;
        }
        if graph.max.rank() < FARTHEST.into() {
            self.store.clip(graph.max.rank() as u32);
        }
        let values = bytemuck::cast_slice_mut(output.values);
        backend.run(Write { store: &self.store, tiling, values, is_whole });
        Ok(())
    }

    /// Whether a pass over the whole map is quicker than one over the touched tiles.
    fn covers_much(&self, tiling: Tiling) -> bool {
        4 * TILE * TILE * self.store.touched.len() > tiling.shape.cell_count()
    }

    /// Tells the output of the stretches of touched tiles.
    pub(super) fn touch<D: Distance>(
        &mut self,
        tiling: Tiling,
        output: &mut Output<'_, D>,
    ) -> Result<(), Error> {
        if self.covers_much(tiling) {
            output.touch_all();
            return Ok(());
        }
        let tiles = &mut self.due;
        tiles.clear();
        memory::extend(tiles, self.store.touched.iter().copied())?;
        sort_by_key(tiles, |&tile| tile);
        let across = tiling.across as u32;
        // The output has nothing to sort if it hears of them in order.
        for band in tiles.chunk_by(|a, b| a / across == b / across) {
            let corner = tiling.corner_of(band[0] as usize);
            for row in corner.row..corner.row + tiling.size_at(corner).0 {
                for stretch in band.chunk_by(|a, b| b - a == 1) {
                    let col = corner.col + TILE * (stretch[0] - band[0]) as usize;
                    let len = (TILE * stretch.len()).min(tiling.shape.cols() - col);
                    let first = row * tiling.shape.cols() + col;
                    output.touch(first..first + len);
                }
            }
        }
        Ok(())
    }
}

struct Write<'a> {
    store: &'a Store,
    tiling: Tiling,
    values: &'a mut [u32],
    /// Whether to write every value. If not, they are all unreached.
    is_whole: bool,
}

impl Task for Write<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(mut self) {
        let store = self.store;
        if self.is_whole {
            self.write_all::<V>();
        }
        let current = store.touched.iter().take_while(|_| !self.is_whole).map(|&tile| {
            (store.page(tile as usize), tile as usize, store.heads[tile as usize].base)
        });
        let retired = store.retired.iter().map(|old| (&old.page, old.tile as usize, old.base));
        for (page, tile, base) in current.chain(retired) {
            let square = &cast_slice(page)[0];
            rows::merge::<V, u8>(self.tiling, self.values, tile, (base, u8::FULL), square);
        }
    }
}

impl Write<'_> {
    /// Each value is written once, two rows at a time, and nearly in the order of memory.
    #[inline(always)]
    fn write_all<V: Vector>(&mut self) {
        let Self { store, tiling, .. } = *self;
        let cols = tiling.shape.cols();
        // If the compiler knew this value, it would compare bytes and widen twice.
        let full = V::splat(std::hint::black_box(u32::from(u8::FULL).repeated()));
        for (row, values) in (0..).step_by(2).zip(self.values.chunks_mut(2 * cols)) {
            let first = tiling.tile_of(Cell::new(row, 0));
            let tiles = store.heads[first..].iter().zip(&store.pages[first..]);
            let mut tiles = tiles
                .map(|(head, page)| (select_unpredictable(head.is_begun, page, &BLANK), head.base));
            let (upper, lower) = values.split_at_mut(cols);
            let mut done = 0;
            for ((upper, lower), tile) in
                upper.as_chunks_mut().0.iter_mut().zip(lower.as_chunks_mut().0).zip(&mut tiles)
            {
                prefetch(std::ptr::from_ref(upper).wrapping_add(8));
                prefetch(std::ptr::from_ref(lower).wrapping_add(8));
                (*upper, *lower) = (widen(tile, row, full), widen(tile, row + 1, full));
                done += TILE;
            }
            // What is left is the end of both rows, or a last row on its own.
            for (col, tile) in (done..cols).step_by(TILE).zip(tiles) {
                for (row, values) in (row..).zip(values.chunks_mut(cols)) {
                    let len = TILE.min(cols - col);
                    values[col..][..len].copy_from_slice(&widen(tile, row, full)[..len]);
                }
            }
        }
    }
}

/// The distances in one row of a page with its base.
#[inline(always)]
fn widen<V: Vector>((page, base): (&Page, u32), row: usize, full: V) -> [u32; TILE] {
    let ((pair, half), base) = (fold(row), must_cast::<_, V>([base; 8]));
    let [low, high] = V::widen(&page[pair].0[half]);
    must_cast([low.add_32(base).or(low.eq_32(full)), high.add_32(base).or(high.eq_32(full))])
}
