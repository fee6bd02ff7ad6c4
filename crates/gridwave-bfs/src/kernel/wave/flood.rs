//! Reachable cells. With no distances to keep, a tile is flooded to the end in one visit, and bits
//! slide down a whole open run at once, by shifts that double.
//!
//! ```text
//!   open    o o o o o o # o
//!   start   o . . . . . . .
//!   by 1    o o . . . . . .
//!   by 2    o o o o . . . .     A bit jumps only where all the cells
//!   by 4    o o o o o o . .     that it passes are open.
//! ```

use std::collections::VecDeque;

use gridwave_grid::raw::{WORD, memory};
use gridwave_grid::{Cell, Error, Grid};

use super::front::beside;
use super::marks::Marks;
use super::sheet::{join, sides_of};
use super::{Ground, INSIDE, Wave, cells_of, links, ones, window, window_mut};
use crate::base::{Pace, Query};
use crate::layout::strips::{Aligned, HALO, TILE, Tiling};
use crate::simd::{Backend, Rows, Task, Window};

const QUEUED: u8 = 1;
/// Set once the tile has been queued.
const TOUCHED: u8 = 2;

/// Empty or all zero between floods.
#[derive(Default)]
pub(super) struct Buffers {
    reached: Aligned,
    states: Vec<u8>,
    /// It holds no tile twice, and has room for them all, as has `touched`.
    queue: VecDeque<u32>,
    touched: Vec<u32>,
}

impl Wave {
    /// Sets the reached cells in `words`, which are laid out as the grid's.
    pub(crate) fn fill(
        &mut self,
        backend: Backend,
        query: Query<'_>,
        words: &mut [usize],
    ) -> Result<(), Error> {
        let Self { flood: buffers, marks: ends, .. } = self;
        let ground = Ground::new(backend, query.grid, query.is_backward)?;
        buffers.make_room(ground.tiling)?;
        query.sources.iter().for_each(|source| buffers.reach(ground.tiling, source.cell));
        links::mark_ends(ends, &ground, query)?;
        backend.run(Flood { buffers, ground: &ground, ends, query })?;
        buffers.drain_into(words, query.grid, ground.tiling);
        Ok(())
    }
}

impl Buffers {
    fn make_room(&mut self, tiling: Tiling) -> Result<(), Error> {
        if self.states.len() < tiling.tiles {
            let mut queue = Vec::new();
            memory::reserve(&mut queue, tiling.tiles)?;
            memory::reserve(&mut self.touched, tiling.tiles)?;
            self.queue = queue.into();
            self.reached = Aligned::new(tiling.words())?;
            self.states = memory::zeroed(tiling.tiles)?;
        }
        Ok(())
    }

    fn reach(&mut self, tiling: Tiling, cell: Cell) {
        let (word, bit) = tiling.locate(cell);
        if self.reached[word] >> bit & 1 == 0 {
            self.reached[word] |= 1 << bit;
            self.push(tiling.tile_of(cell));
        }
    }

    #[inline(always)]
    fn push(&mut self, tile: usize) {
        let state = std::mem::replace(&mut self.states[tile], QUEUED | TOUCHED);
        if state & QUEUED == 0 {
            self.queue.push_back(tile as u32);
        }
        if state & TOUCHED == 0 {
            self.touched.push(tile as u32);
        }
    }

    /// Takes the links from those of a tile's `ends` that have been reached, and unmarks them.
    #[inline(never)]
    fn take_links(&mut self, query: Query<'_>, tiling: Tiling, tile: usize, ends: &mut Rows) {
        let mut due = *window(&self.reached, tile);
        for row in HALO..HALO + TILE {
            due[row] &= ends[row];
            ends[row] ^= due[row];
        }
        for end in cells_of(tiling, tile, due) {
            query.steps(end).for_each(|step| self.reach(tiling, step.cell));
        }
    }

    fn drain_into(&mut self, words: &mut [usize], grid: &Grid, tiling: Tiling) {
        let stride = grid.stride();
        for tile in self.touched.drain(..).map(|tile| tile as usize) {
            self.states[tile] = 0;
            let Cell { row, col, .. } = tiling.corner_of(tile);
            let rows = &mut self.reached[tile * TILE + HALO..][..TILE];
            let word = col / WORD;
            let bit = col % WORD;
            let out = &mut words[row * stride + word..];
            let inside = &rows[..TILE.min(grid.shape().rows() - row)];
            merge(out, stride, inside, |bits| bits << bit);
            if bit + TILE > WORD && word + 1 < stride {
                merge(&mut out[1..], stride, inside, |bits| bits >> (WORD - bit));
            }
            rows.fill(0);
        }
    }
}

/// ORs a tile's rows into every `stride`th word.
#[inline(always)]
fn merge(out: &mut [usize], stride: usize, rows: &[u32], shift: impl Fn(usize) -> usize) {
    for (i, &bits) in rows.iter().enumerate() {
        out[i * stride] |= shift((bits >> HALO) as usize);
    }
}

struct Flood<'a> {
    buffers: &'a mut Buffers,
    ground: &'a Ground<'a>,
    ends: &'a mut Marks,
    query: Query<'a>,
}

impl Task for Flood<'_> {
    type Output = Result<(), Error>;

    #[inline(always)]
    fn run<W: Window>(self) -> Self::Output {
        let Self { buffers, ground, ends, query } = self;
        let mut pace = Pace::default();
        while let Some(tile) = buffers.queue.pop_front().map(|tile| tile as usize) {
            buffers.states[tile] = TOUCHED;
            let near @ [.., left, right] = beside(tile, ground.tiling);
            let words = &buffers.reached[..];
            let start: W = join(window(words, left), window(words, tile), window(words, right));
            let cells = ground.with_known_stencil(
                #[inline(always)]
                |ground| flood(ground, tile, start),
            );
            // A halo cell that was stored here would look known to a third tile, yet never wake its own.
            (cells & W::load(&INSIDE.0)).store_tile(window_mut(&mut buffers.reached, tile));
            let mut sides = sides_of(cells ^ start, ground.stencil);
            for (side, near) in near.into_iter().enumerate() {
                sides &= !((buffers.states[near] & QUEUED) << side);
            }
            for side in ones(sides.into()) {
                buffers.push(near[side % 4]);
            }
            if let Some(ends) = ends.in_tile_mut(tile) {
                buffers.take_links(query, ground.tiling, tile, ends);
            }
            pace.spend(2 * TILE)?;
        }
        Ok(())
    }
}

/// Slides `$cells` one way as far as `$open` goes; `$shift` moves `$bits` by `BY` cells.
macro_rules! slide {
    ($cells:ident, $open:ident, |$bits:ident| $shift:expr) => {
        let mut clear = $open;
        slide!($cells, clear, |$bits| $shift; 1 2 4 8 16);
    };
    ($cells:ident, $clear:ident, |$bits:ident| $shift:expr; $($by:literal)*) => {$({
        const BY: usize = $by;
        $cells = $cells | $clear & { let $bits = $cells; $shift };
        $clear = $clear & { let $bits = $clear; $shift };
    })*
        let _ = $clear;
    };
}

/// Floods a window until its tile gains no more.
#[cfg_attr(optimised, inline(always))]
fn flood<W: Window>(ground: &Ground<'_>, tile: usize, mut cells: W) -> W {
    // Without masks, one plane of open cells serves every direction.
    let gap = usize::from(ground.stencil.is_masked());
    let down = W::load(ground.open(0, tile));
    let right = W::load(ground.open(gap, tile));
    let up = W::load(ground.open(2 * gap, tile));
    let left = W::load(ground.open(3 * gap, tile));
    loop {
        cells = slide_right(cells, right);
        slide!(cells, down, |bits| bits.down_by::<BY>());
        slide!(cells, left, |bits| bits.left(BY as u32));
        slide!(cells, up, |bits| bits.up_by::<BY>());
        let slid = slide_right(cells, right);
        cells = ground.grow(tile, slid);
        if ((cells ^ slid) & W::load(&INSIDE.0)).is_empty() {
            return cells;
        }
    }
}

/// To the right it is quicker: the carry of an addition runs through the open cells.
#[inline(always)]
fn slide_right<W: Window>(cells: W, open: W) -> W {
    let run = open | cells;
    cells | (run.plus(cells) ^ run) & open
}
