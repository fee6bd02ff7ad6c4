//! The wave on a board of up to 64x64, held whole in registers. With no tiles there is nothing to
//! wake, and no halo.
//!
//! ```text
//!   +---+      +---+---+
//!   | 0 |      | 0 | 1 |     One window, or four, between which
//!   +---+      +---+---+     the shifts carry their bits.
//!              | 2 | 3 |
//!              +---+---+
//! ```

#![allow(unsafe_code)]

use std::ops::{BitAnd, BitOr, BitXor};

use gridwave_grid::Shape;
use gridwave_grid::raw::{WINDOW, WORD};

use super::episode::{self, Episode};
use super::stencil::Stencil;
use super::{Job, ROUND};
use crate::kernel::Query;
use crate::kernel::simd::{Backend, Bits, Patch, Plane, Window};

#[inline]
pub(super) fn fits(shape: Shape) -> bool {
    shape.rows().max(shape.cols()) <= 2 * WINDOW
}

/// There must be a value for each cell. The last round may pass the query's maximum.
#[inline]
pub(super) fn distances(backend: Backend, query: Query<'_>, values: &mut [u32]) {
    let shape = query.grid.shape();
    if shape.rows().max(shape.cols()) <= WINDOW {
        super::run(backend, query.grid, Paint::<1> { query, values });
    } else {
        super::run(backend, query.grid, Paint::<4> { query, values });
    }
}

struct Paint<'a, const N: usize> {
    query: Query<'a>,
    values: &'a mut [u32],
}

impl<const N: usize> Job for Paint<'_, N> {
    type Output = ();

    #[inline(always)]
    fn run<W: Window, S: Stencil>(self) {
        let Self { query, values } = self;
        let (grid, shape) = (query.grid, query.grid.shape());
        let corner = |i: usize| (i / 2 * WINDOW, i % 2 * WINDOW);
        let (mut open, mut reached) = ([Plane::default(); N], [Plane::default(); N]);
        for (i, open) in open.iter_mut().enumerate() {
            let (top, left) = corner(i);
            let rows =
                grid.words().chunks_exact(grid.stride()).skip(top).filter(|_| left < shape.cols());
            open.0
                .iter_mut()
                .zip(rows)
                .for_each(|(bits, row)| *bits = (row[left / WORD] >> (left % WORD)) as u32);
        }
        for cell in query.sources.iter().map(|source| source.cell) {
            reached[cell.row / WINDOW * 2 + cell.col / WINDOW].0[cell.row % WINDOW] |=
                1 << (cell.col % WINDOW);
        }

        let (open, mut reached) = (Board::<W, N>::load(&open), Board::<W, N>::load(&reached));
        let (mut episode, mut level, mut is_over) =
            (Episode::new(Board::splat(0)), query.sources[0].start, false);
        while !is_over {
            let base = level + 1;
            for round in 0..episode::ROUNDS {
                let levels = S::round(reached, open);
                episode.note(round, &levels);
                (reached, level) = (levels[4], level + ROUND);
                is_over = (levels[4] ^ levels[3]).is_empty() || level >= query.max;
                if is_over {
                    break;
                }
            }
            let (cells, planes) = episode.end(reached);
            for i in 0..N {
                if cells.0[i].is_empty() {
                    continue;
                }
                let ((top, left), planes) = (corner(i), planes.map(|plane| plane.0[i]));
                let (values, rows) =
                    (&mut values[top * shape.cols() + left..], 0..WINDOW.min(shape.rows() - top));
                let patch = Patch { values, stride: shape.cols(), rows, base };
                // SAFETY: only open cells are reached, and there is a value for each cell.
                unsafe {
                    if N == 1 && shape.cols() <= 16 {
                        W::paint::<16>(&planes, cells.0[i], patch);
                    } else {
                        W::paint::<WINDOW>(&planes, cells.0[i], patch);
                    }
                }
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Board<W, const N: usize>([W; N]);

/// Builds a board from an expression for its `i`th window.
macro_rules! each {
    ($i:ident => $window:expr) => {{
        let mut windows = [W::splat(0); N];
        for ($i, window) in windows.iter_mut().enumerate() {
            *window = $window;
        }
        Board(windows)
    }};
}

macro_rules! operator {
    ($operator:ident, $method:ident) => {
        impl<W: Window, const N: usize> $operator for Board<W, N> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                each!(i => self.0[i].$method(other.0[i]))
            }
        }
    };
}

operator!(BitAnd, bitand);
operator!(BitOr, bitor);
operator!(BitXor, bitxor);

impl<W: Window, const N: usize> Board<W, N> {
    #[inline(always)]
    fn load(planes: &[Plane; N]) -> Self {
        each!(i => W::load(&planes[i].0))
    }

    /// The window across the seam `bit` from `i`, if `i` is on the side given.
    #[inline(always)]
    fn across(self, i: usize, bit: usize, side: usize) -> W {
        if N > 1 && i & bit == side { self.0[(i ^ bit) % N] } else { W::splat(0) }
    }
}

impl<W: Window, const N: usize> Bits for Board<W, N> {
    #[inline(always)]
    fn stripes(even: u32, odd: u32) -> Self {
        Self([W::stripes(even, odd); N])
    }

    #[inline(always)]
    fn right(self, cols: u32) -> Self {
        each!(i => self.0[i].right(cols) | self.across(i, 1, 1).left(32 - cols))
    }

    #[inline(always)]
    fn left(self, cols: u32) -> Self {
        each!(i => self.0[i].left(cols) | self.across(i, 1, 0).right(32 - cols))
    }

    #[inline(always)]
    fn down(self) -> Self {
        each!(i => self.0[i].down_from(self.across(i, 2, 2)))
    }

    #[inline(always)]
    fn up(self) -> Self {
        each!(i => self.0[i].up_from(self.across(i, 2, 0)))
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        let mut all = W::splat(0);
        for window in self.0 {
            all = all | window;
        }
        all.is_empty()
    }
}
