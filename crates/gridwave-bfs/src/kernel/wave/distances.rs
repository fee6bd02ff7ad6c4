//! Distance maps from the wave.
//!
//! In corridors one cell wide a visit gains only a few cells, and a queue is faster. So the wave
//! keeps an account of what it has lost to a queue, and gives up once that would pay for the change.

use gridwave_grid::{Cell, Shape, UNREACHED};

use super::chequer::{self, Chequer, Squares};
use super::front::Front;
use super::painter::Painter;
use super::sheet::{InRows, Layout, Sheet};
use super::stencil::Stencil;
use super::{Job, ROUND, Wave, board};
use crate::base::{Canvas, Query, Source};
use crate::layout::strips::{TILE, Tiling};
use crate::simd::{Backend, Quartered, Rows, Task, Window};

/// The rounds from one look at the account to the next.
const AUDIT: u32 = 16;

impl Wave {
    /// The sources share one start value, and a round past the farthest cell does not overflow.
    /// If the wave gives up, it leaves the cells of its last level in `unfinished`.
    #[inline]
    pub(crate) fn distances(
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
            self.paint_tiles(backend, query, canvas, unfinished);
        }
        if query.is_limited {
            // The last round may have gone too far.
            canvas.change(|value| if value > query.max { UNREACHED } else { value });
        }
    }

    fn paint_tiles(
        &mut self,
        backend: Backend,
        query: Query<'_>,
        canvas: &mut Canvas<'_>,
        unfinished: Option<&mut Vec<Source>>,
    ) {
        let (grid, shape, start) = (query.grid, query.grid.shape(), query.sources[0].start);
        let (tiling, sources) =
            (Tiling::new(shape), query.sources.iter().map(|source| source.cell));
        let Self { front, chequer, episodes, .. } = self;
        let mut painter = Painter { episodes, values: canvas.values, shape, tiling, start };
        let head_start = chequer::head_start(grid, sources.clone()).filter(|_| !backend.is_wide());
        let touched = if let Some(head_start) = head_start {
            let seeds = sources.flat_map(|source| chequer::seeds(grid, source));
            let write = |&(cell, steps): &_| painter.values[shape.index(cell)] = start + steps;
            chequer.start(tiling, seeds.inspect(write).map(|(cell, _)| cell));
            painter.start += head_start;
            backend.run(Paint { front: chequer, painter, query, unfinished });
            &chequer.touched
        } else {
            front.start(tiling, sources);
            super::run(backend, grid, Paint { front, painter, query, unfinished });
            &front.touched
        };
        touch(touched, tiling, shape, canvas);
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
