//! Flood fill on bits, a [tile](crate::layout::strips) at a time. With no distances to keep, bits
//! slide down a whole open run at once, by shifts that double.
//!
//! ```text
//!   open    o o o o o o # o
//!   start   o . . . . . . .
//!   by 1    o o . . . . . .
//!   by 2    o o o o . . . .     A bit jumps only where all the cells
//!   by 4    o o o o o o . .     that it passes are open.
//! ```
//!
//! A visit floods a tile to the end. Bits that it gains just outside the tile queue the tile that
//! they belong to.

mod stencil;

use std::collections::VecDeque;

use gridwave_grid::raw::{WORD, memory};
use gridwave_grid::{Cell, Error, Grid};

use self::stencil::Stencil;
use super::graph::Graph;
use crate::base::{Cancellation, Source, Zeroed, ones};
use crate::layout::Prepared;
use crate::layout::strips::{HALO, Strips, TILE, Tiling};
use crate::simd::{Backend, Plane, Rows, Task, Vector, WINDOW, Window};

const QUEUED: u8 = 1;
/// Set once the tile has been queued.
const TOUCHED: u8 = 2;

/// The tile's own columns in a row of its window.
const COLUMNS: u32 = ((1 << TILE) - 1) << HALO;

/// A window with these bits in the rows from `first` to `last`.
const fn block(bits: u32, first: usize, last: usize) -> Plane {
    let mut rows = [0; WINDOW];
    let mut row = first;
    while row <= last {
        rows[row] = bits;
        row += 1;
    }
    Plane(rows)
}

const INSIDE: Plane = block(COLUMNS, HALO, HALO + TILE - 1);

/// The cells just above a tile, below it, to its left and to its right. With diagonals, a corner
/// queues the tile to its side, which sees it and queues the one that owns it.
const fn borders(corners: usize) -> [Plane; 4] {
    let (before, after) = (HALO - 1, HALO + TILE);
    let (first, last) = (HALO - corners, after - 1 + corners);
    [
        block(COLUMNS, before, before),
        block(COLUMNS, after, after),
        block(1 << before, first, last),
        block(1 << after, first, last),
    ]
}

/// The kernel's buffers, which are empty or all zero between fills.
#[derive(Default)]
pub(crate) struct Fill {
    reached: Zeroed<u32>,
    states: Vec<u8>,
    /// It holds no tile twice, and has room for them all, as has `touched`.
    queue: VecDeque<u32>,
    touched: Vec<u32>,
    /// Reached cells whose links are still to be taken.
    linked: Vec<Cell>,
}

impl Fill {
    /// Sets the reached cells in `words`, which are laid out as the grid's.
    pub(crate) fn run(
        &mut self,
        backend: Backend,
        graph: &Graph<'_, u32>,
        sources: &[Source],
        words: &mut [usize],
    ) -> Result<(), Error> {
        let strips = graph.grid.strips(graph.is_backward)?;
        self.make_room(strips.tiling)?;
        sources.iter().try_for_each(|source| self.reach(strips, source.cell))?;
        backend.run(Flood { fill: self, graph, strips })?;
        self.drain_into(words, graph.grid, strips.tiling);
        Ok(())
    }

    fn make_room(&mut self, tiling: Tiling) -> Result<(), Error> {
        if self.states.len() < tiling.tiles {
            let mut queue = Vec::new();
            memory::reserve(&mut queue, tiling.tiles)?;
            memory::reserve(&mut self.touched, tiling.tiles)?;
            self.queue = queue.into();
            self.reached = Zeroed::new(tiling.words())?;
            self.states = memory::zeroed(tiling.tiles)?;
        }
        Ok(())
    }

    fn reach(&mut self, strips: &Strips, cell: Cell) -> Result<(), Error> {
        let (tile, (word, bit)) = (strips.tiling.tile_of(cell), strips.tiling.locate(cell));
        if self.reached[word] >> bit & 1 != 0 {
            return Ok(());
        }
        self.reached[word] |= 1 << bit;
        self.push(tile);
        if strips.links.in_tile(tile).is_empty() {
            Ok(())
        } else {
            memory::push(&mut self.linked, cell)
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

    /// Takes the links of the cells that a visit has `gained` in a tile, and any that wait.
    #[inline(never)]
    fn take_links(
        &mut self,
        graph: &Graph<'_, u32>,
        strips: &Strips,
        tile: usize,
        gained: &Rows,
    ) -> Result<(), Error> {
        let is_gained =
            |cell: &Cell| gained[cell.row % TILE + HALO] >> (cell.col % TILE + HALO) & 1 != 0;
        memory::extend(
            &mut self.linked,
            strips.links.in_tile(tile).iter().copied().filter(is_gained),
        )?;
        while let Some(from) = self.linked.pop() {
            graph.links_from(from).try_for_each(|step| self.reach(strips, step.cell))?;
        }
        Ok(())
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

/// A tile's window in strips of bits.
#[inline(always)]
fn window<V: Vector>(words: &[u32], tile: usize) -> Window<V> {
    Window::load(words[tile * TILE..].first_chunk().expect("a window lies inside its strips"))
}

struct Flood<'a> {
    fill: &'a mut Fill,
    graph: &'a Graph<'a, u32>,
    strips: &'a Strips,
}

impl Task for Flood<'_> {
    type Output = Result<(), Error>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        static BORDERS: [[Plane; 4]; 2] = [borders(0), borders(1)];
        let Self { fill, graph, strips } = self;
        let (stencil, across) =
            (Stencil::new(graph.grid, strips.has_masks()), strips.tiling.across);
        let mut cancellation = Cancellation::default();
        while let Some(tile) = fill.queue.pop_front().map(|tile| tile as usize) {
            fill.states[tile] = TOUCHED;
            let near @ [.., left, right] = [tile - 1, tile + 1, tile - across, tile + across];
            let words = &fill.reached[..];
            let start = window::<V>(words, tile)
                | window(words, left).left(TILE as u32)
                | window(words, right).right(TILE as u32);
            // The commonest stencil gets a copy of the loop that is compiled for it alone.
            let cells = match stencil {
                Stencil::Four if cfg!(optimised) => flood(Stencil::Four, strips, tile, start),
                _ => flood(stencil, strips, tile, start),
            };
            // A halo cell that was stored here would look known to a third tile, yet never queue its own.
            let own = (cells & Window::splat(COLUMNS)).rows();
            fill.reached[tile * TILE + HALO..][..TILE].copy_from_slice(&own[HALO..HALO + TILE]);
            let (gained, mut sides) = (cells ^ start, 0);
            for (side, border) in BORDERS[usize::from(stencil.is_diagonal())].iter().enumerate() {
                let is_crossed = !(gained & Window::load(&border.0)).is_empty();
                sides |= u32::from(is_crossed & (fill.states[near[side]] & QUEUED == 0)) << side;
            }
            ones(sides).for_each(|side| fill.push(near[side % 4]));
            if !strips.links.in_tile(tile).is_empty() {
                fill.take_links(graph, strips, tile, &gained.rows())?;
            }
            cancellation.check(2 * TILE)?;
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
fn flood<V: Vector>(
    stencil: Stencil,
    strips: &Strips,
    tile: usize,
    mut cells: Window<V>,
) -> Window<V> {
    // Without masks, one plane of open cells serves every direction.
    let gap = usize::from(stencil.is_masked()) * strips.tiling.tiles;
    let words = &strips.words[..];
    let (down, right) = (window(words, tile), window(words, tile + gap));
    let (up, left) = (window(words, tile + 2 * gap), window(words, tile + 3 * gap));
    loop {
        cells = slide_right(cells, right);
        slide!(cells, down, |bits| bits.down::<BY>());
        slide!(cells, left, |bits| bits.left(BY as u32));
        slide!(cells, up, |bits| bits.up::<BY>());
        let slid = slide_right(cells, right);
        cells = stencil.grow(
            slid,
            #[inline(always)]
            |plane| window(words, tile + plane * gap),
        );
        if ((cells ^ slid) & Window::load(&INSIDE.0)).is_empty() {
            return cells;
        }
    }
}

/// To the right it is quicker: the carry of an addition runs through the open cells.
#[inline(always)]
fn slide_right<V: Vector>(cells: Window<V>, open: Window<V>) -> Window<V> {
    let run = open | cells;
    cells | (run.plus(cells) ^ run) & open
}
