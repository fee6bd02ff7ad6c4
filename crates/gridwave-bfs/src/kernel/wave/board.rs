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

use gridwave_grid::Shape;
use gridwave_grid::raw::WORD;

use super::episode::{self, Episode};
use super::group::Group;
use super::stencil::Stencil;
use super::{Job, ROUND};
use crate::base::Query;
use crate::layout::strips::WINDOW;
use crate::simd::{Backend, Bits, Patch, Plane, Window};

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

        let (open, mut reached) = (Group::<W, N>::load(&open), Group::<W, N>::load(&reached));
        let (mut episode, mut level, mut is_over) =
            (Episode::new(Group::splat(0)), query.sources[0].start, false);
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
                let Some(last) = cells.0[i].occupied_rows().checked_ilog2() else { continue };
                let ((top, left), planes) = (corner(i), planes.map(|plane| plane.0[i]));
                let (values, rows) =
                    (&mut values[top * shape.cols() + left..], 0..last as usize + 1);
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
