//! Distance maps from the wave. A tile's distances are painted when its episode ends.

use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, Error, Shape, UNREACHED};

use super::account::Account;
use super::front::{Front, Record};
use super::sheet::{Layout, Sheet};
use super::visit::Reach;
use super::{Ground, ROUND, Wave, board, cells_of, chequer, links};
use crate::base::{Canvas, Query, Source};
use crate::layout::strips::{HALO, TILE, Tiling};
use crate::simd::{Backend, Bits, PLANES, Patch, Task, Window};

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
    ) -> Result<(), Error> {
        let shape = query.grid.shape();
        for source in query.sources {
            canvas.values[shape.index(source.cell)] = source.start;
        }
        if board::fits(query.grid) {
            board::distances(backend, query, canvas.values);
            canvas.touch_all();
        } else {
            self.paint_tiles(backend, query, canvas, unfinished)?;
        }
        if query.is_limited {
            // The last round may have gone too far.
            canvas.change(|value| if value > query.max { UNREACHED } else { value });
        }
        Ok(())
    }

    fn paint_tiles(
        &mut self,
        backend: Backend,
        query: Query<'_>,
        canvas: &mut Canvas<'_>,
        unfinished: Option<&mut Vec<Source>>,
    ) -> Result<(), Error> {
        let Self { front, chequer, marks, links: [links, _], .. } = self;
        let ground = Ground::new(backend, query.grid, query.is_backward)?;
        let shape = query.grid.shape();
        let start = query.sources[0].start;
        let sources = query.sources.iter().map(|source| source.cell);
        let mut spread =
            Spread { ground, values: canvas.values, start, max: query.max, unfinished };
        let head_start = chequer::head_start(query.grid, sources.clone());
        let touched = if let Some(head_start) = head_start.filter(|_| !backend.is_wide()) {
            chequer.start(ground.tiling, Record::Episodes)?;
            for source in sources {
                chequer::for_each_seed(query.grid, source, |cell, steps| {
                    spread.values[shape.index(cell)] = start + steps;
                    chequer.seed(cell);
                });
            }
            spread.start += head_start;
            spread.run(chequer, |_| Ok(()))?;
            &chequer.touched
        } else {
            front.start(ground.tiling, Record::Episodes)?;
            sources.clone().for_each(|cell| front.seed(cell));
            links::mark_ends(marks, &ground, query)?;
            links.start(marks, query, sources)?;
            spread.run(front, |front| links.follow(front, marks, &ground, query))?;
            &front.touched
        };
        touch(touched, ground.tiling, shape, canvas);
        Ok(())
    }
}

struct Spread<'a> {
    ground: Ground<'a>,
    values: &'a mut [u32],
    /// The distance of the level before the first round.
    start: u32,
    max: u32,
    unfinished: Option<&'a mut Vec<Source>>,
}

impl Spread<'_> {
    /// `complete` may add cells to each round.
    fn run<L: Layout>(
        &mut self,
        front: &mut Front<L>,
        mut complete: impl FnMut(&mut Front<L>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let rounds = self.max.saturating_sub(self.start).div_ceil(ROUND).max(1);
        let bearable = if self.unfinished.is_some() { self.values.len() / 64 } else { usize::MAX };
        let mut account = Account::default();
        while !front.is_spent() && front.round < rounds && account.loss <= bearable {
            front.advance(&self.ground, Reach::Full)?;
            complete(front)?;
            account.audit(front, &self.ground);
            if front.round + 1 == rounds || account.loss > bearable {
                front.settle_all();
            }
            if !front.settling.is_empty() {
                let shape = self.ground.grid.shape();
                let paint = Paint { front, values: self.values, shape, start: self.start };
                self.ground.backend.run(paint);
            }
            front.commit()?;
        }
        if front.round < rounds { self.list_last_level(front) } else { Ok(()) }
    }

    fn list_last_level<L: Layout>(&mut self, front: &Front<L>) -> Result<(), Error> {
        let Some(unfinished) = &mut self.unfinished else { return Ok(()) };
        let shape = self.ground.grid.shape();
        let start = self.start + front.round * ROUND;
        for tile in front.awake_tiles() {
            for cell in cells_of(front.tiling, tile, [!0; _]) {
                if shape.contains(cell) && self.values[shape.index(cell)] == start {
                    memory::push(unfinished, Source { cell, start })?;
                }
            }
        }
        Ok(())
    }
}

/// Writes the distances of the tiles that are settling.
struct Paint<'a, L> {
    front: &'a mut Front<L>,
    values: &'a mut [u32],
    shape: Shape,
    start: u32,
}

impl<L: Layout> Task for Paint<'_, L> {
    type Output = ();

    #[inline(always)]
    fn run<W: Window>(self) {
        let Self { front, values, shape, start } = self;
        for &place in &front.settling {
            let awake = front.awake[place as usize];
            let tile = awake.tile as usize;
            let reached = L::Sheet::<W>::of_tile(&front.reached[1], front.tiling, tile);
            let (cells, levels) = front.episodes[awake.slot as usize].end(reached);
            if cells.is_empty() {
                continue;
            }
            let cells = cells.left(HALO as u32).in_rows();
            // On a chequer the lowest plane is not kept, since it is the dark cells.
            let mut planes = [chequer::dark(); PLANES];
            for bit in L::Sheet::<W>::IS_CHEQUERED.into()..PLANES {
                planes[bit] = levels[bit].left(HALO as u32).in_rows();
            }
            let occupied = cells.occupied_rows();
            let rows = (occupied.trailing_zeros() & !1) as usize..occupied.ilog2() as usize + 1;
            let corner = front.tiling.corner_of(tile);
            let first = shape.index(Cell { row: corner.row + rows.start - HALO, ..corner });
            let base = start + awake.since * ROUND + 1;
            let patch = Patch { values: &mut values[first..], stride: shape.cols(), rows, base };
            W::paint::<TILE>(&planes, cells, patch);
        }
    }
}

/// Tells the canvas of the box round the tiles, or of the tiles if they fill little of that.
fn touch(tiles: &[u32], tiling: Tiling, shape: Shape, canvas: &mut Canvas<'_>) {
    let mut touch_box = |top_left: Cell, last: Cell| {
        let end = shape.cols().min(last.col + TILE);
        for row in top_left.row..shape.rows().min(last.row + TILE) {
            canvas.touch(row * shape.cols() + top_left.col..row * shape.cols() + end);
        }
    };
    let corners = tiles.iter().map(|&tile| tiling.corner_of(tile as usize));
    let mut min = Cell::new(usize::MAX, usize::MAX);
    let mut max = Cell::default();
    for corner in corners.clone() {
        min = Cell::new(min.row.min(corner.row), min.col.min(corner.col));
        max = Cell::new(max.row.max(corner.row), max.col.max(corner.col));
    }
    let area = (max.row - min.row + TILE) * (max.col - min.col + TILE);
    if area > 4 * tiles.len() * TILE * TILE {
        corners.for_each(|corner| touch_box(corner, corner));
    } else if 2 * area < shape.cell_count() {
        touch_box(min, max);
    } else {
        canvas.touch_all();
    }
}
