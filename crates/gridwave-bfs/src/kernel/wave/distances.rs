//! Distance maps from the wave. A tile's episode lasts while it is awake.
//!
//! In corridors one cell wide a visit gains only a few cells, and a queue is faster. So the wave
//! keeps an account of what it has lost to a queue, and gives up once that would pay for the change.

#![allow(unsafe_code)]

use gridwave_grid::raw::{HALO, TILE, Tiling};
use gridwave_grid::{Cell, Shape, UNREACHED};

use super::episode::{self, Episode};
use super::front::{Awake, Front, Recorder};
use super::stencil::Stencil;
use super::{INSIDE, Job, ROUND, Wave, board, cells_of, window};
use crate::kernel::simd::{Backend, Patch, Plane, Window};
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
            let tiling = query.grid.strips().tiling();
            self.front.start(tiling, query.sources.iter().map(|source| source.cell));
            let painter = Painter {
                episodes: &mut self.episodes,
                values: canvas.values,
                shape,
                tiling,
                start,
            };
            let may_give_up = unfinished.is_some();
            if super::run(
                backend,
                query.grid,
                Paint { front: &mut self.front, painter, query, may_give_up },
            ) {
                let last = start + self.front.round * ROUND;
                let cells = awake_cells(&self.front, tiling)
                    .filter(|&cell| canvas.values[shape.index(cell)] == last);
                unfinished.into_iter().zip([cells]).for_each(|(sources, cells)| {
                    sources.extend(cells.map(|cell| Source { cell, start: last }))
                });
            }
            touch(&self.front.touched, tiling, shape, canvas);
        }
        if query.is_limited {
            // The last round may have gone too far.
            canvas.change(|value| if value > query.max { UNREACHED } else { value });
        }
    }
}

fn awake_cells(front: &Front, tiling: Tiling) -> impl Iterator<Item = Cell> {
    front.awake().iter().flat_map(move |awake| {
        let (rows, corner) =
            (window(&front.reached[0], awake.tile as usize), tiling.corner_of(awake.tile as usize));
        let inside = cells_of(std::array::from_fn(|row| rows[row] & INSIDE.0[row]));
        inside.map(move |(row, col)| Cell::new(corner.row + row - HALO, corner.col + col - HALO))
    })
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

struct Paint<'a> {
    front: &'a mut Front,
    painter: Painter<'a>,
    query: Query<'a>,
    may_give_up: bool,
}

impl Job for Paint<'_> {
    /// Whether it gave up.
    type Output = bool;

    #[inline(always)]
    fn run<W: Window, S: Stencil>(self) -> bool {
        let Self { front, mut painter, query, may_give_up } = self;
        let (strips, rounds) =
            (query.grid.strips(), (query.max - painter.start).div_ceil(ROUND).max(1));
        // Both in the time that a queue takes for a cell with 4 moves.
        let (mut loss, bearable) = (0_usize, painter.values.len() / 64);
        while !front.awake().is_empty() {
            front.advance::<W, S>(strips, &mut painter);
            if may_give_up && front.round % AUDIT == AUDIT - 1 {
                let mut gained = 0;
                for awake in front.awake() {
                    let rows = front.gained::<W>(awake.tile as usize).rows();
                    gained += rows.iter().map(|row| row.count_ones()).sum::<u32>() as usize;
                }
                let cost = (front.awake().len() + 2) * W::VISIT_COST;
                loss = (loss + cost * AUDIT as usize)
                    .saturating_sub(gained * S::CELL_COST * AUDIT as usize);
            }
            let is_last = front.round + 1 == rounds;
            if is_last || loss > bearable {
                front.settle_all();
            }
            front.commit::<W>(&mut painter);
            if is_last || loss > bearable {
                return !is_last;
            }
        }
        false
    }
}

struct Painter<'a> {
    episodes: &'a mut Vec<Episode<Plane>>,
    values: &'a mut [u32],
    shape: Shape,
    tiling: Tiling,
    start: u32,
}

impl<W: Window> Recorder<W> for Painter<'_> {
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
        let (cells, mut planes) =
            self.episodes[awake.slot as usize].end(reached & W::load(&INSIDE.0));
        let rows = cells.occupied_rows();
        if rows == 0 {
            return;
        }
        for plane in &mut planes {
            *plane = plane.left(HALO as u32);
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
        unsafe { W::paint::<TILE>(&planes, cells.left(HALO as u32), patch) };
    }
}
