//! The wave on a board of up to 32x32, which is one window. With no tiles there is nothing to wake,
//! and no halo.

use gridwave_grid::{Grid, Wrap};

use super::ROUND;
use super::episode::{self, Episode, note_levels};
use super::stencil::Stencil;
use crate::base::Query;
use crate::layout::strips::WINDOW;
use crate::simd::{Backend, Patch, Plane, Task, Window};

#[inline]
pub(super) fn fits(grid: &Grid) -> bool {
    let features = grid.features();
    let is_plain = features.wrap == Wrap::None && !features.has_step_masks && !features.has_portals;
    is_plain && grid.shape().rows().max(grid.shape().cols()) <= WINDOW
}

/// The last round may pass the query's maximum.
#[inline]
pub(super) fn distances(backend: Backend, query: Query<'_>, values: &mut [u32]) {
    backend.run(Board { query: &query, values });
}

struct Board<'a> {
    query: &'a Query<'a>,
    values: &'a mut [u32],
}

impl Task for Board<'_> {
    type Output = ();

    #[inline(always)]
    fn run<W: Window>(self) {
        let Self { query, values } = self;
        let stencil = Stencil::unmasked(query.grid);
        let stride = query.grid.shape().cols();
        let mut open = Plane::default();
        // Each row of so narrow a grid is one word.
        open.0.iter_mut().zip(query.grid.words()).for_each(|(bits, &row)| *bits = row as u32);
        let mut sources = Plane::default();
        query.sources.iter().for_each(|source| sources.0[source.cell.row] |= 1 << source.cell.col);

        let open = W::load(&open.0);
        let mut reached = W::load(&sources.0);
        let mut episode = Episode::default();
        let mut level = query.sources[0].start;
        let mut is_over = false;
        while !is_over {
            let base = level + 1;
            for round in 0..episode::ROUNDS {
                let levels = stencil.round(reached, |_| open);
                episode.note_round(round, reached);
                note_levels(&mut episode.level, &levels);
                reached = levels[4];
                level += ROUND;
                is_over = (levels[4] ^ levels[3]).is_empty() || level >= query.max;
                if is_over {
                    break;
                }
            }
            let (cells, planes) = episode.end(reached);
            let Some(last) = cells.occupied_rows().checked_ilog2() else { continue };
            let patch = Patch { values, stride, rows: 0..last as usize + 1, base };
            if stride <= 16 {
                W::paint::<16>(&planes, cells, patch);
            } else {
                W::paint::<WINDOW>(&planes, cells, patch);
            }
        }
    }
}
