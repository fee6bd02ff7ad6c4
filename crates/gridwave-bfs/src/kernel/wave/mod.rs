//! The wave: breadth-first search on bits, a thousand cells at a time.
//!
//! Keep one bit for each cell that has been reached. The next level is then a few shifts: move the
//! bits one cell each way, OR them together, and AND with the open cells.
//!
//! ```text
//!   reached     moved each way    AND open
//!   . . . .        . o . .         . # . .
//!   . o . .        o o o .         o o o .
//!   . . . .        . o . .         . o . .
//! ```
//!
//! The grid is cut into tiles, and only those that the front is crossing are *awake*. A *visit*
//! loads a tile with a halo of 4 cells into registers and takes 4 levels there. Whatever is beyond
//! the halo cannot reach the tile that soon, so the tile's own cells come out exact. A *round*
//! visits every awake tile.
//!
//! ```text
//!   + - - - - - - - - +
//!   :   +---------+   :    Bits that a visit gains just outside its tile wake the tile they
//!   :   |  tile o o o :    belong to, which is then visited in the same round. A tile goes to
//!   :   |     o o | o :    sleep when the front has left it.
//!   :   +---------+   :
//!   + - - halo  - - - +
//! ```
//! A [`front`] holds that much, on a [`sheet`] of either kind: in rows, or as a [`chequer`]. There
//! is one vector loop for all jobs, the [`visit`], which keeps the crate quick to compile. A job
//! is ordinary code that looks at the front between rounds.

mod account;
mod board;
mod chequer;
mod distances;
mod episode;
mod escape;
mod flood;
mod front;
mod links;
mod marks;
mod meet;
mod residues;
mod sheet;
mod stencil;
mod survey;
mod visit;

use gridwave_grid::{Cell, Error, Grid};

pub(crate) use self::escape::Exits;
use self::front::Front;
use self::stencil::Stencil;
pub(crate) use self::survey::{Anchors, Survey};
use crate::layout::Prepared;
use crate::layout::strips::{HALO, TILE, Tiling, WINDOW};
use crate::simd::{Backend, Plane, Rows, Window};

/// The levels in a round.
const ROUND: u32 = HALO as u32;

/// The tile's own cells in its window.
const INSIDE: Plane = {
    let mut rows = [0; WINDOW];
    let mut row = HALO;
    while row < HALO + TILE {
        rows[row] = ((1 << TILE) - 1) << HALO;
        row += 1;
    }
    Plane(rows)
};

/// The wave's buffers. After an error they may be in any state, and must be dropped.
#[derive(Default)]
pub(crate) struct Wave {
    front: Front,
    /// The hazard's, or the goals'.
    rival: Front,
    chequer: Front<chequer::Squares>,
    /// The exits, or the cells that have links.
    marks: marks::Marks,
    /// For `front` and `rival`.
    links: [links::Links; 2],
    flood: flood::Buffers,
}

/// What a wave runs on.
#[derive(Clone, Copy)]
struct Ground<'a> {
    backend: Backend,
    grid: &'a Grid,
    tiling: Tiling,
    stencil: Stencil,
    /// The strips of each of the stencil's [planes](Stencil::planes), one after another.
    open: &'a [u32],
}

impl<'a> Ground<'a> {
    fn new(backend: Backend, grid: &'a Grid, is_backward: bool) -> Result<Self, Error> {
        let stencil = Stencil::of(grid);
        let strips =
            if stencil.is_masked() { grid.entries(is_backward)?.strips() } else { grid.strips()? };
        Ok(Self { backend, grid, tiling: strips.tiling(), stencil, open: strips.words() })
    }

    /// Gives the commonest stencil a copy of `run` that is compiled for it alone. The others share
    /// one, which is slower for choosing among them but keeps the build short.
    #[inline(always)]
    fn with_known_stencil<T>(&self, run: impl FnOnce(&Self) -> T) -> T {
        match self.stencil {
            Stencil::Four if cfg!(optimised) => run(&Self { stencil: Stencil::Four, ..*self }),
            _ => run(self),
        }
    }

    /// A tile's window in one of the stencil's planes.
    #[inline(always)]
    fn open(&self, plane: usize, tile: usize) -> &'a Rows {
        window(self.open, plane * self.tiling.tiles + tile)
    }

    /// Some cells of a tile's window, and those one step away from them.
    #[inline(always)]
    fn grow<W: Window>(&self, tile: usize, cells: W) -> W {
        self.stencil.grow(
            cells,
            #[inline(always)]
            |plane| W::load(self.open(plane, tile)),
        )
    }
}

/// The rows of a tile's window in strips of bits.
#[inline(always)]
fn window(words: &[u32], tile: usize) -> &Rows {
    words[tile * TILE..].first_chunk().expect("a window lies inside its strips")
}

#[inline(always)]
fn window_mut(words: &mut [u32], tile: usize) -> &mut Rows {
    words[tile * TILE..].first_chunk_mut().expect("a window lies inside its strips")
}

/// The places of the set bits, rising.
#[inline(always)]
fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(place)
    })
}

/// The cells that are set in a tile's window, in row-major order. The halo is left out.
fn cells_of(tiling: Tiling, tile: usize, rows: Rows) -> impl Iterator<Item = Cell> {
    let corner = tiling.corner_of(tile);
    let mut row = 0;
    let mut bits = 0_u32;
    std::iter::from_fn(move || {
        while bits == 0 {
            bits = (rows[HALO..HALO + TILE].get(row)? & INSIDE.0[HALO]) >> HALO;
            row += 1;
        }
        let col = bits.trailing_zeros() as usize;
        bits &= bits - 1;
        Some(Cell::new(corner.row + row - 1, corner.col + col))
    })
}
