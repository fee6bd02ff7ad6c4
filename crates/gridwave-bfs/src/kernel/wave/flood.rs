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

use gridwave_grid::Cell;
use gridwave_grid::raw::WORD;

use super::front::beside;
use super::sheet::{borders, join};
use super::stencil::Stencil;
use super::{INSIDE, Job, Wave, ones, window, window_mut};
use crate::base::Query;
use crate::layout::Prepared;
use crate::layout::strips::{Aligned, HALO, Strips, TILE};
use crate::simd::{Backend, Window};

const QUEUED: u8 = 1;
const TOUCHED: u8 = 2;

/// All zero between floods.
#[derive(Default)]
pub(super) struct Buffers {
    reached: Aligned,
    states: Vec<u8>,
    /// Every tile that was queued, in order.
    queue: Vec<u32>,
}

impl Wave {
    /// Sets the reached cells in `words`, which are laid out as the grid's.
    pub(crate) fn fill(&mut self, backend: Backend, query: Query<'_>, words: &mut [usize]) {
        let (buffers, strips) = (&mut self.flood, query.grid.strips());
        let tiling = strips.tiling();
        if buffers.states.len() < tiling.tiles {
            (buffers.reached, buffers.states) =
                (Aligned::new(tiling.words()), vec![0; tiling.tiles]);
        }
        for source in query.sources {
            let (word, bit) = tiling.locate(source.cell);
            buffers.reached[word] |= 1 << bit;
            buffers.push(tiling.tile_of(source.cell));
        }
        super::run(backend, query.grid, Flood { buffers, strips });

        let stride = query.grid.stride();
        for tile in buffers.queue.drain(..).map(|tile| tile as usize) {
            if std::mem::take(&mut buffers.states[tile]) == 0 {
                continue;
            }
            let (Cell { row, col, .. }, rows) =
                (tiling.corner_of(tile), &mut buffers.reached[tile * TILE + HALO..][..TILE]);
            let (word, bit) = (col / WORD, col % WORD);
            let inside: [u32; TILE] = std::array::from_fn(|i| (rows[i] & INSIDE.0[HALO]) >> HALO);
            let out = &mut words[row * stride + word..];
            merge(out, stride, &inside, |bits| bits << bit);
            if bit + TILE > WORD && word + 1 < stride {
                merge(&mut out[1..], stride, &inside, |bits| bits >> (WORD - bit));
            }
            rows.fill(0);
        }
    }
}

/// ORs a tile's rows into every `stride`th word.
#[inline(always)]
fn merge(out: &mut [usize], stride: usize, rows: &[u32; TILE], shift: impl Fn(usize) -> usize) {
    for (i, &bits) in rows.iter().enumerate() {
        let Some(word) = out.get_mut(i * stride) else { return };
        *word |= shift(bits as usize);
    }
}

impl Buffers {
    #[inline(always)]
    fn push(&mut self, tile: usize) {
        if std::mem::replace(&mut self.states[tile], QUEUED) != QUEUED {
            self.queue.push(tile as u32);
        }
    }
}

struct Flood<'a> {
    buffers: &'a mut Buffers,
    strips: &'a Strips,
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

impl Job for Flood<'_> {
    type Output = ();

    #[inline(always)]
    fn run<W: Window, S: Stencil>(self) {
        let (Self { buffers, strips }, borders) = (self, const { &borders(S::IS_DIAGONAL) });
        let mut head = 0;
        while let Some(tile) = buffers.queue.get(head).map(|&tile| tile as usize) {
            head += 1;
            buffers.states[tile] = TOUCHED;
            let (words, near) = (&buffers.reached[..], beside(tile, strips.tiling()));
            let open = W::load(window(strips.words(), tile));
            let start: W =
                join(window(words, near[2]), window(words, tile), window(words, near[3]));
            let mut cells = start;
            loop {
                cells = slide_right(cells, open);
                slide!(cells, open, |bits| bits.down_by::<BY>());
                slide!(cells, open, |bits| bits.left(BY as u32));
                slide!(cells, open, |bits| bits.up_by::<BY>());
                let slid = slide_right(cells, open);
                cells = S::grow(slid, open);
                if ((cells ^ slid) & W::load(&INSIDE.0)).is_empty() {
                    break;
                }
            }
            // A halo cell that was stored here would look known to a third tile, yet never wake its own.
            (cells & W::load(&INSIDE.0)).store_tile(window_mut(&mut buffers.reached, tile));
            let mut sides = 0;
            for (side, near) in near.into_iter().enumerate() {
                let has_spilt = !((cells ^ start) & W::load(&borders[15 ^ 1 << side].0)).is_empty();
                sides |= u64::from(has_spilt & (buffers.states[near] != QUEUED)) << side;
            }
            for side in ones(sides) {
                buffers.push(near[side % 4]);
            }
        }
    }
}

/// To the right it is quicker: the carry of an addition runs through the open cells.
#[inline(always)]
fn slide_right<W: Window>(cells: W, open: W) -> W {
    cells | (open.plus(cells) ^ open) & open
}
