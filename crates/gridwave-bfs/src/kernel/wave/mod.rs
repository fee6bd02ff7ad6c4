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
//!
//! [`front`] holds that much, for a [`sheet`] of either kind: in rows, or as a [`chequer`]. The other
//! modules are the jobs built on it, or on its windows.

mod board;
mod chequer;
mod distances;
mod episode;
mod escape;
mod flood;
mod front;
mod group;
mod meet;
mod painter;
mod residues;
mod sheet;
mod stencil;
mod survey;

use std::marker::PhantomData;

use gridwave_grid::{Corners, Grid};

pub(crate) use self::escape::Exits;
use self::stencil::Stencil;
pub(crate) use self::survey::{Anchors, Survey};
use crate::layout::strips::{HALO, TILE};
use crate::simd::{Backend, Plane, Rows, Task, Window};

/// The levels in a round.
const ROUND: u32 = HALO as u32;

/// The tile's own cells in its window.
const INSIDE: Plane = {
    let (mut rows, mut row) = ([0; 32], HALO);
    while row < HALO + TILE {
        rows[row] = ((1 << TILE) - 1) << HALO;
        row += 1;
    }
    Plane(rows)
};

/// The wave's buffers.
#[derive(Default)]
pub(crate) struct Wave {
    front: front::Front,
    /// The hazard's, or the goals'.
    rival: front::Front,
    chequer: front::Front<chequer::Squares>,
    episodes: Vec<episode::Episode<Plane>>,
    residues: [residues::Residues; 2],
    late: survey::Late,
    exits: escape::Buffers,
    flood: flood::Buffers,
}

/// Work that can run on any back end, with any moves that fit.
trait Job {
    type Output;

    /// Implementations must be `#[inline(always)]`.
    fn run<W: Window, S: Stencil>(self) -> Self::Output;
}

#[inline]
fn run<J: Job>(backend: Backend, grid: &Grid, job: J) -> J::Output {
    struct With<S, J>(J, PhantomData<S>);

    impl<S: Stencil, J: Job> Task for With<S, J> {
        type Output = J::Output;

        #[inline(always)]
        fn run<W: Window>(self) -> J::Output {
            self.0.run::<W, S>()
        }
    }

    match grid.moves().corners() {
        None if grid.moves().is_hex() => backend.run(With(job, PhantomData::<stencil::Hex>)),
        None => backend.run(With(job, PhantomData::<stencil::Four>)),
        Some(Corners::NoCut) => backend.run(With(job, PhantomData::<stencil::NoCut>)),
        Some(Corners::NoSqueeze) => backend.run(With(job, PhantomData::<stencil::NoSqueeze>)),
        Some(_) => backend.run(With(job, PhantomData::<stencil::Eight>)),
    }
}

/// The rows of a tile's window in a layer of bits.
#[inline(always)]
fn window(words: &[u32], tile: usize) -> &Rows {
    words[tile * TILE..].first_chunk().expect("a window lies inside its layer")
}

#[inline(always)]
fn window_mut(words: &mut [u32], tile: usize) -> &mut Rows {
    words[tile * TILE..].first_chunk_mut().expect("a window lies inside its layer")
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

/// The row and column of each cell of a window, in row-major order.
fn cells_of(rows: Rows) -> impl Iterator<Item = (usize, usize)> {
    rows.into_iter()
        .enumerate()
        .flat_map(|(row, bits)| ones(bits.into()).map(move |col| (row, col)))
}
