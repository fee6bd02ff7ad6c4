//! Distances from the wave, without a write for each cell and level.
//!
//! While a tile is awake (an *episode*) its distances are kept as bit planes, counted from the
//! level at which it woke. Two planes hold the level within a round. The others hold the round as
//! a Gray code, in which each step flips one bit, so a round changes one plane: it flips there all
//! cells that are not reached yet.
//!
//! ```text
//!   round   flips     a row of cells, reached in rounds   0 1 2 3
//!     1     plane 0                             plane 0   0 1 1 1
//!     2     plane 1                             plane 1   0 0 1 1
//!     3     plane 0                             plane 0   0 1 1 0
//! ```
//!
//! When the tile goes to sleep the planes, still in cache, become `u32`s in one go.

use gridwave_grid::raw::{TILE, Tiling};

use super::stencil::Four;
use super::{Awake, ROUND, Recorder, Wave};
use crate::kernel::simd::{Backend, Patch, Plane, Task, Window};
use crate::kernel::{Canvas, Query};

const ROUND_BITS: usize = 5;

/// All zero between episodes.
#[derive(Clone, Copy, Default)]
struct Episode {
    level: [Plane; 2],
    /// The last plane is flipped by round 0 alone, so it holds the cells that were still to reach.
    round: [Plane; ROUND_BITS + 1],
}

#[derive(Default)]
pub(in crate::kernel) struct Episodes(Vec<Episode>);

pub(in crate::kernel) fn distances(
    backend: Backend,
    wave: &mut Wave,
    episodes: &mut Episodes,
    query: Query<'_>,
    mut canvas: Canvas<'_>,
) {
    let (shape, tiling) = (query.grid.shape(), query.grid.strips().tiling());
    let start = query.sources[0].start;
    for source in query.sources {
        canvas.values[shape.index(source.cell)] = start;
    }
    wave.start(tiling, query.sources.iter().map(|source| source.cell));
    let painter = Painter {
        episodes: &mut episodes.0,
        values: canvas.values,
        cols: shape.cols(),
        tiling,
        start,
    };
    backend.run(Paint { wave, painter, query });

    for &tile in &wave.touched {
        if canvas.is_all_touched() {
            break;
        }
        let corner = tiling.corner_of(tile as usize);
        let width = TILE.min(shape.cols() - corner.col);
        for row in corner.row..shape.rows().min(corner.row + TILE) {
            let first = row * shape.cols() + corner.col;
            canvas.touch(first..first + width);
        }
    }
}

struct Paint<'a> {
    wave: &'a mut Wave,
    painter: Painter<'a>,
    query: Query<'a>,
}

impl Task for Paint<'_> {
    type Output = ();

    #[inline(always)]
    fn run<W: Window>(self) {
        let Self { wave, mut painter, query } = self;
        let strips = query.grid.strips();
        let mut levels_left = query.max - painter.start;
        while wave.awake_count > 0 && levels_left > 0 {
            let levels = levels_left.min(ROUND);
            wave.advance::<W, Four, _>(strips, levels, &mut painter);
            levels_left -= levels;
        }
        wave.finish::<W>(&mut painter);
    }
}

struct Painter<'a> {
    episodes: &'a mut Vec<Episode>,
    values: &'a mut [u32],
    cols: usize,
    tiling: Tiling,
    start: u32,
}

impl<W: Window> Recorder<W> for Painter<'_> {
    const LONGEST: u32 = 1 << ROUND_BITS;

    #[inline(always)]
    fn reserve(&mut self, slots: usize) {
        if slots > self.episodes.len() {
            self.episodes.resize(slots, Episode::default());
        }
    }

    #[inline(always)]
    fn visit(&mut self, awake: Awake, round: u32, levels: &[W; 5]) {
        let episode = &mut self.episodes[awake.slot as usize];
        let late = levels[4] ^ levels[2];
        flip(&mut episode.level[0], late ^ levels[3] ^ levels[1]);
        flip(&mut episode.level[1], late);
        let bit = ((round - awake.since) | 1 << ROUND_BITS).trailing_zeros();
        flip(&mut episode.round[bit as usize], levels[0] ^ W::splat(!0));
    }

    #[inline(always)]
    fn settle(&mut self, awake: Awake, _round: u32, reached: W) {
        let episode = &mut self.episodes[awake.slot as usize];
        let cells = reached & take(&mut episode.round[ROUND_BITS]);
        let mut planes = [cells; 7];
        planes[0] = take(&mut episode.level[0]);
        planes[1] = take(&mut episode.level[1]);
        let mut binary = W::splat(0);
        for bit in (0..ROUND_BITS).rev() {
            binary = binary ^ take(&mut episode.round[bit]);
            planes[2 + bit] = binary;
        }
        let corner = self.tiling.corner_of(awake.tile as usize);
        let values = &mut self.values[corner.row * self.cols + corner.col..];
        let base = self.start.wrapping_add(awake.since * ROUND + 1);
        W::paint(&planes, cells, Patch { values, stride: self.cols, base });
    }
}

#[inline(always)]
fn flip<W: Window>(plane: &mut Plane, cells: W) {
    (W::load(&plane.0) ^ cells).store(&mut plane.0);
}

#[inline(always)]
fn take<W: Window>(plane: &mut Plane) -> W {
    let cells = W::load(&plane.0);
    W::splat(0).store(&mut plane.0);
    cells
}
