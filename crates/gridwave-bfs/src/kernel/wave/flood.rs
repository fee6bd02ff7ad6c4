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
use gridwave_grid::raw::{HALO, Layer, Strips, TILE, WORD};

use super::front::{beside, borders, join};
use super::stencil::Stencil;
use super::{INSIDE, Job, Wave, window, window_mut};
use crate::kernel::Query;
use crate::kernel::simd::{Backend, Window};

const QUEUED: u8 = 1;
const TOUCHED: u8 = 2;

/// All zero between floods.
#[derive(Default)]
pub(super) struct Buffers {
    reached: Layer,
    states: Vec<u8>,
    /// Every tile that was queued, in order.
    queue: Vec<u32>,
}

impl Wave {
    /// Sets the reached cells in `words`, which are laid out as the grid's.
    pub(in crate::kernel) fn fill(
        &mut self,
        backend: Backend,
        query: Query<'_>,
        words: &mut [usize],
    ) {
        let (buffers, strips) = (&mut self.flood, query.grid.strips());
        let tiling = strips.tiling();
        if buffers.states.len() < tiling.tiles {
            (buffers.reached, buffers.states) = (Layer::new(tiling.words()), vec![0; tiling.tiles]);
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
            let straddles = bit + TILE > WORD && word + 1 < stride;
            for (&bits, out) in rows.iter().zip(words[row * stride..].chunks_exact_mut(stride)) {
                let bits = ((bits & INSIDE.0[HALO]) >> HALO) as usize;
                out[word] |= bits << bit;
                if straddles {
                    out[word + 1] |= bits >> (WORD - bit);
                }
            }
            rows.fill(0);
        }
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

/// Slides `$cells` one way as far as `$open` goes; `$shift` moves `$bits` by `$by`.
macro_rules! slide {
    ($cells:ident, $open:ident, |$bits:ident, $by:ident| $shift:expr) => {
        let mut clear = $open;
        for $by in [1, 2, 4, 8, 16] {
            $cells = $cells
                | clear & {
                    let $bits = $cells;
                    $shift
                };
            clear = clear & {
                let $bits = clear;
                $shift
            };
        }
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
                let grown = S::grow(cells, open);
                if (grown ^ cells).is_empty() {
                    break;
                }
                cells = grown;
                slide!(cells, open, |bits, by| bits.right(by));
                slide!(cells, open, |bits, by| bits.down_by(by));
                slide!(cells, open, |bits, by| bits.left(by));
                slide!(cells, open, |bits, by| bits.up_by(by));
            }
            let gained = cells ^ start;
            cells.store_tile(window_mut(&mut buffers.reached, tile));
            for (side, near) in near.into_iter().enumerate() {
                if !(gained & W::load(&borders[15 ^ 1 << side].0)).is_empty() {
                    buffers.push(near);
                }
            }
        }
    }
}
