//! Distance maps from the wave. A tile's episode lasts while it is awake.
//!
//! In corridors one cell wide a visit gains only a few cells, and a queue is faster. So the wave
//! keeps an account of what it has lost to a queue, and gives up once that would pay for the change.

#![allow(unsafe_code)]

use gridwave_grid::raw::{HALO, TILE, Tiling};
use gridwave_grid::{Cell, Shape, UNREACHED};

use super::chequer::{self, Chequer, Squares};
use super::episode::{self, Episode};
use super::front::{Awake, Front, Recorder};
use super::sheet::{InRows, Layout, Sheet};
use super::stencil::Stencil;
use super::{Job, ROUND, Wave, board, cells_of};
use crate::kernel::simd::{Backend, Bits, PLANES, Patch, Plane, Quartered, Rows, Task, Window};
use crate::kernel::{Canvas, Query, Source};

/// The rounds from one look at the account to the next.
const AUDIT: u32 = 16;

impl Wave {
    /// The sources share one start value, and a round past the farthest cell does not overflow.
    /// If the wave gives up, it leaves the cells of its last level in `unfinished`.
    #[inline]
    pub(in crate::kernel) fn distances(
        &mut self,
        backend: Backend,
        query: Query<'_>,
        canvas: &mut Canvas<'_>,
        unfinished: Option<&mut Vec<Source>>,
    ) {
        let (shape, start) = (query.grid.shape(), query.sources[0].start);
        assert_eq!(canvas.values.len(), shape.cell_count());
        for source in query.sources {
            canvas.values[shape.index(source.cell)] = start;
        }
        if board::fits(shape) {
            board::distances(backend, query, canvas.values);
            canvas.touch_all();
        } else {
            let (grid, sources) = (query.grid, query.sources.iter().map(|source| source.cell));
            let (tiling, head_start) = (
                Tiling::new(shape),
                chequer::head_start(grid, sources.clone()).filter(|_| !backend.is_wide()),
            );
            let painter = Painter {
                episodes: &mut self.episodes,
                values: canvas.values,
                shape,
                tiling,
                start: start + head_start.unwrap_or(0),
            };
            if head_start.is_some() {
                let seeds = sources.flat_map(|source| chequer::seeds(grid, source));
                self.chequer.start(
                    tiling,
                    seeds.map(|(cell, steps)| {
                        painter.values[shape.index(cell)] = start + steps;
                        cell
                    }),
                );
                backend.run(Paint { front: &mut self.chequer, painter, query, unfinished });
                touch(&self.chequer.touched, tiling, shape, canvas);
            } else {
                self.front.start(tiling, sources);
                super::run(
                    backend,
                    grid,
                    Paint { front: &mut self.front, painter, query, unfinished },
                );
                touch(&self.front.touched, tiling, shape, canvas);
            }
        }
        if query.is_limited {
            // The last round may have gone too far.
            canvas.change(|value| if value > query.max { UNREACHED } else { value });
        }
    }
}

/// Tells the canvas of the box round the tiles, or of the tiles if they fill little of that.
fn touch(tiles: &[u32], tiling: Tiling, shape: Shape, canvas: &mut Canvas<'_>) {
    let mut touch_box = |top_left: Cell, last: Cell| {
        for row in top_left.row..shape.rows().min(last.row + TILE) {
            canvas.touch(
                row * shape.cols() + top_left.col
                    ..row * shape.cols() + shape.cols().min(last.col + TILE),
            );
        }
    };
    let corners = tiles.iter().map(|&tile| tiling.corner_of(tile as usize));
    let (min, max) = corners.clone().fold(
        (Cell::new(usize::MAX, usize::MAX), Cell::default()),
        |(min, max), at| {
            (
                Cell::new(min.row.min(at.row), min.col.min(at.col)),
                Cell::new(max.row.max(at.row), max.col.max(at.col)),
            )
        },
    );
    let area = (max.row - min.row + TILE) * (max.col - min.col + TILE);
    if area > 4 * tiles.len() * TILE * TILE {
        corners.for_each(|corner| touch_box(corner, corner));
    } else if 2 * area < shape.cell_count() {
        touch_box(min, max);
    } else {
        canvas.touch_all();
    }
}

struct Paint<'a, L> {
    front: &'a mut Front<L>,
    painter: Painter<'a>,
    query: Query<'a>,
    unfinished: Option<&'a mut Vec<Source>>,
}

impl Job for Paint<'_, InRows> {
    type Output = ();

    #[inline(always)]
    fn run<W: Window, S: Stencil>(self) {
        self.spread::<W, S>();
    }
}

impl Task for Paint<'_, Squares> {
    type Output = ();

    #[inline(always)]
    fn run<W: Window>(self) {
        self.spread::<Quartered<W>, Chequer>();
    }
}

impl<L: Layout> Paint<'_, L> {
    #[inline(always)]
    fn spread<W: Sheet<Layout = L>, S: Stencil>(self) {
        let Self { front, mut painter, query, unfinished } = self;
        let rounds = query.max.saturating_sub(painter.start).div_ceil(ROUND).max(1);
        // Both in the time that a queue takes for a cell with 4 moves.
        let (mut loss, bearable) = (0_usize, painter.values.len() / 64);
        while !front.awake().is_empty() && front.round < rounds && loss <= bearable {
            front.advance::<W, S>(query.grid, &mut painter);
            if unfinished.is_some() && front.round % AUDIT == AUDIT - 1 {
                let (mut gained, mut words) = (0, Rows::default());
                for awake in front.awake() {
                    front.gained::<W>(awake.tile as usize).store(&mut words);
                    gained += words.iter().map(|word| word.count_ones()).sum::<u32>() as usize;
                }
                let cost = (front.awake().len() + 2) * W::VISIT_COST;
                loss = (loss + cost * AUDIT as usize)
                    .saturating_sub(gained * S::CELL_COST * AUDIT as usize);
            }
            if front.round + 1 == rounds || loss > bearable {
                front.settle_all();
            }
            front.commit::<W>(&mut painter);
        }
        if let Some(unfinished) = unfinished.filter(|_| front.round < rounds) {
            for tile in front.awake().iter().map(|awake| awake.tile as usize) {
                let cells = (front.before::<W>(tile) & W::inside()).in_rows().rows();
                painter.list_level(tile, cells, front.round * ROUND, unfinished);
            }
        }
    }
}

struct Painter<'a> {
    episodes: &'a mut Vec<Episode<Plane>>,
    values: &'a mut [u32],
    shape: Shape,
    tiling: Tiling,
    start: u32,
}

impl Painter<'_> {
    /// Lists those of a window's cells that are `steps` from the start.
    fn list_level(&self, tile: usize, cells: Rows, steps: u32, level: &mut Vec<Source>) {
        let start = self.start + steps;
        let cells = cells_of(cells).map(|(row, col)| self.tiling.cell_at(tile, row, col));
        level.extend(
            cells
                .filter(|&cell| self.values[self.shape.index(cell)] == start)
                .map(|cell| Source { cell, start }),
        );
    }
}

impl<W: Sheet> Recorder<W> for Painter<'_> {
    const LONGEST: u32 = episode::ROUNDS;

    #[inline(always)]
    fn reserve(&mut self, slots: usize) {
        if slots > self.episodes.len() {
            self.episodes.resize(slots, Episode::new(Plane::default()));
        }
    }

    #[inline(always)]
    fn visit(&mut self, awake: Awake, round: u32, levels: &[W; 5]) {
        // SAFETY: the front reserves every slot before it visits.
        let episode = unsafe { self.episodes.get_unchecked_mut(awake.slot as usize) };
        episode.note(round - awake.since, levels);
    }

    #[inline(always)]
    fn settle(&mut self, awake: Awake, reached: W) {
        let (cells, levels) = self.episodes[awake.slot as usize].end(reached & W::inside());
        if cells.is_empty() {
            return;
        }
        let cells = cells.left(HALO as u32).in_rows();
        let (rows, mut planes) =
            (cells.occupied_rows(), [Bits::stripes(0x5555_5555, 0xaaaa_aaaa); PLANES]);
        for bit in W::IS_CHEQUERED.into()..PLANES {
            planes[bit] = levels[bit].left(HALO as u32).in_rows();
        }
        let rows = (rows.trailing_zeros() & !1) as usize..rows.ilog2() as usize + 1;
        let corner = self.tiling.corner_of(awake.tile as usize);
        let first = self.shape.index(Cell { row: corner.row + rows.start - HALO, ..corner });
        let patch = Patch {
            values: &mut self.values[first..],
            stride: self.shape.cols(),
            rows,
            base: self.start + awake.since * ROUND + 1,
        };
        // SAFETY: only open cells are reached, and there is a value for each cell of the grid.
        unsafe { Window::paint::<TILE>(&planes, cells, patch) };
    }
}
