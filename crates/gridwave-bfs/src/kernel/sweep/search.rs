//! The order of the visits.

use std::hint::select_unpredictable;
use std::marker::PhantomData;

use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, Corners, Error};

use super::steps::Form;
use super::terms::Terms;
use super::visit::{self, Findings};
use super::{Sweep, Width, block};
use crate::base::{Budget, Cancellation, Distance, Gate, Source, Targets, ones, sort_by_key};
use crate::kernel::Attempt;
use crate::layout::Prepared;
use crate::layout::tiles::TILE;
use crate::simd::{Lane, Task, Vector};

/// In an entry of the open list, this bit tells an arrival's place from a tile.
const ARRIVAL: u32 = 1 << 31;

/// A distance that is offered to one cell.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    row: u32,
    col: u32,
    rank: u64,
}

pub(super) struct Search<'a, D> {
    sweep: &'a mut Sweep,
    terms: &'a Terms<'a, D>,
    values: &'a mut [D],
    /// The base for what is due now, where the heuristic is 0.
    floor: u32,
    /// The last bucket that can matter. In a race, that is the last with anything of the walker's.
    horizon: u64,
    budget: Budget,
}

/// A kind of distance that has lanes.
#[allow(private_interfaces)]
pub(crate) trait Swept: Distance {
    /// Runs the [`Bucket`] that is compiled for the search's lane.
    fn empty_bucket(search: &mut Search<'_, Self>, due: &[u32]) -> Result<(), Error>;
}

#[allow(private_interfaces)]
impl Swept for u32 {
    #[inline(always)]
    fn empty_bucket(search: &mut Search<'_, Self>, due: &[u32]) -> Result<(), Error> {
        let Terms { backend, lane, form, graph, .. } = *search.terms;
        let is = |common: usize| form == Form::COMMON[common] && matches!(graph.gate, Gate::Open);
        match lane {
            Width::U8 if is(0) => backend.run(Bucket::<u8, 0>(search, due, PhantomData)),
            Width::U8 if is(1) => backend.run(Bucket::<u8, 1>(search, due, PhantomData)),
            Width::U8 if is(2) => backend.run(Bucket::<u8, 2>(search, due, PhantomData)),
            Width::U8 => backend.run(Bucket::<u8>(search, due, PhantomData)),
            Width::U16 => backend.run(Bucket::<u16>(search, due, PhantomData)),
            _ => backend.run(Bucket::<u32>(search, due, PhantomData)),
        }
    }
}

#[allow(private_interfaces)]
impl Swept for f64 {
    #[inline(always)]
    fn empty_bucket(search: &mut Search<'_, Self>, due: &[u32]) -> Result<(), Error> {
        if search.terms.graph.is_irregular {
            return due.iter().try_for_each(|&entry| search.take_on_terrain(entry));
        }
        search.terms.backend.run(Bucket::<f64>(search, due, PhantomData))
    }
}

impl Search<'_, f64> {
    /// The work on one entry of the current bucket, with the visit to a [block].
    fn take_on_terrain(&mut self, entry: u32) -> Result<(), Error> {
        let (Terms { graph, tiling, backend, .. }, tile) = (self.terms, entry as usize);
        let Sweep { store, open_list, prices, .. } = self.sweep;
        if entry & ARRIVAL != 0 {
            return self.arrive((entry ^ ARRIVAL) as usize);
        } else if store.heads[tile].due != open_list.current() + 1 {
            return Ok(());
        }
        store.heads[tile].due = 0;
        let successors = (!graph.is_any_angle())
            .then(|| graph.grid.own_successors(graph.is_backward))
            .transpose()?;
        memory::grow(prices, successors.map_or(0, |all| all.offsets().len()), [[0.0; _]; _])?;
        let corner = tiling.corner_of(tile);
        let fallen =
            backend.run(block::Visit { graph, successors, corner, values: self.values, prices });
        for (place, &least) in fallen.as_flattened().iter().enumerate() {
            let near = tile + place / 3 * tiling.across + place % 3 - tiling.across - 1;
            if near != tile && least < f64::INFINITY {
                self.queue(near, 0, self.bucket(least, || [corner; 2]))?;
            }
        }
        self.follow_links_and_goals(tile)
    }
}

/// The work on the entries of the current bucket.
struct Bucket<'s, 'a, L: Lane, const COMMON: usize = { usize::MAX }>(
    &'s mut Search<'a, L::Distance>,
    &'s [u32],
    PhantomData<L>,
);

impl<L: Lane<Distance: Swept>, const COMMON: usize> Task for Bucket<'_, '_, L, COMMON> {
    type Output = Result<(), Error>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let Self(search, due, _) = self;
        let number = search.sweep.open_list.current();
        for &entry in due {
            let tile = entry as usize;
            if entry & ARRIVAL != 0 {
                search.arrive((entry ^ ARRIVAL) as usize)?;
            } else if search.sweep.store.heads[tile].due == number + 1 {
                search.raise_base(tile, size_of::<L>() == 1)?;
                let Sweep { store, buffer, .. } = search.sweep;
                let findings =
                    visit::visit::<V, L, COMMON>(search.terms, store, buffer, search.values, tile);
                search.follow_up(tile, &findings)?;
            }
        }
        Ok(())
    }
}

impl<'a, D: Swept> Search<'a, D> {
    pub(super) fn new(
        sweep: &'a mut Sweep,
        terms: &'a Terms<'a, D>,
        values: &'a mut [D],
        budget: Budget,
    ) -> Result<Self, Error> {
        sweep.open_list.start(terms.scale.bucket, terms.graph.is_signed());
        sweep.arrivals.clear();
        sweep.candidates.clear();
        sweep.goals.clear();
        if let Targets::Listed(goals) = terms.graph.goals {
            let tiled = goals.iter().map(|&goal| (terms.tiling.tile_of(goal), goal));
            memory::extend(&mut sweep.goals, tiled)?;
            sort_by_key(&mut sweep.goals, |goal| goal.0);
        }
        visit::make_room(&mut sweep.buffer, terms.lane)?;
        let horizon = if terms.graph.is_race { 0 } else { u64::MAX };
        Ok(Self { sweep, terms, values, floor: 0, horizon, budget })
    }

    pub(super) fn run(mut self, sources: &[Source<D>]) -> Result<Attempt<Option<Cell>>, Error> {
        for &Source { cell, start } in sources {
            self.offer(cell, start, self.terms.graph.is_any_angle())?;
        }
        if self.terms.graph.is_any_angle() {
            let Terms { graph, tiling, .. } = self.terms;
            for &source in sources {
                block::start_exactly(graph, source, |cell, distance| {
                    self.offer(cell, distance, true).map(|()| self.values[tiling.shape.index(cell)])
                })?;
            }
        }
        let mut due = std::mem::take(&mut self.sweep.due);
        let mut cancellation = Cancellation::default();
        let attempt = loop {
            let next = self.sweep.open_list.next();
            let goal = self.settled_goal(next.unwrap_or(u64::MAX));
            let Some(number) = next.filter(|&next| goal.is_none() && next <= self.horizon) else {
                break Attempt::Done(goal);
            };
            self.sweep.open_list.take(number, &mut due)?;
            if self.budget.is_spent() {
                break Attempt::GaveUp;
            }
            self.floor = self.terms.base_for(self.sweep.open_list.now());
            D::empty_bucket(&mut self, &due)?;
            cancellation.check(due.len() * TILE * TILE)?;
            // Only corridors come back to so many tiles so much later, and the pages take room.
            if self.sweep.store.retired.len() > 3 * self.terms.tiling.len() / 2 {
                self.budget.exhaust();
            }
        };
        self.sweep.due = due;
        Ok(attempt)
    }

    /// The bucket for a distance in the box with these corners.
    #[inline(always)]
    fn bucket(&self, distance: D, corners: impl FnOnce() -> [Cell; 2]) -> u64 {
        let open_list = &self.sweep.open_list;
        let number = match &self.terms.heuristic {
            None => open_list.number(distance),
            Some(heuristic) => open_list.number(distance.into() + heuristic.estimate(corners())),
        };
        number.max(open_list.current())
    }

    fn corners_of(&self, tile: usize) -> [Cell; 2] {
        let first = self.terms.tiling.corner_of(tile);
        [first, Cell::new(first.row + TILE - 1, first.col + TILE - 1)]
    }

    /// Queues a tile, unless it is due as soon.
    #[inline(always)]
    fn queue(&mut self, tile: usize, axis: usize, number: u64) -> Result<(), Error> {
        let Sweep { store, open_list, .. } = self.sweep;
        if number >= store.heads[tile].due.wrapping_sub(1) {
            return Ok(());
        }
        store.heads[tile].due = number + 1;
        store.touch(tile, axis);
        open_list.push(number, tile as u32)
    }

    /// Gives a cell a distance, if that helps: at once if its page can hold it, or else when due.
    #[inline(never)]
    fn offer(&mut self, cell: Cell, offer: D, is_due: bool) -> Result<(), Error> {
        let Terms { graph, tiling, .. } = self.terms;
        let distance = graph.admit(tiling.shape.index(cell), offer);
        if distance >= self.sweep.store.get(*tiling, self.values, cell) {
            return Ok(());
        }
        let (tile, number) = (tiling.tile_of(cell), self.bucket(distance, || [cell; 2]));
        if distance.rank() & 1 != 0 {
            self.horizon = self.horizon.max(number);
        }
        if is_due || self.sweep.store.is_paged() {
            self.sweep.store.touch(tile, 0);
            // Until its next visit, a tile without a page keeps the base that its edges have.
            if self.sweep.store.is_paged() {
                self.raise_base(tile, true)?;
            }
            if self.sweep.store.lower(*tiling, self.values, cell, distance) {
                return self.queue(tile, 0, number);
            }
        }
        let Sweep { arrivals, open_list, .. } = self.sweep;
        let entry = u32::try_from(arrivals.len()).ok().filter(|&place| place < ARRIVAL);
        open_list.push(number, entry.ok_or(Error::out_of_memory(usize::MAX))? | ARRIVAL)?;
        let (row, col) = (cell.row as u32, cell.col as u32);
        memory::push(arrivals, Arrival { row, col, rank: distance.rank() })
    }

    #[inline(never)]
    fn arrive(&mut self, place: usize) -> Result<(), Error> {
        let Arrival { row, col, rank } = self.sweep.arrivals[place];
        self.offer(Cell::new(row as usize, col as usize), D::from_rank(rank), true)
    }

    #[inline(always)]
    fn raise_base(&mut self, tile: usize, is_paged: bool) -> Result<(), Error> {
        let floor = match &self.terms.heuristic {
            None => self.floor,
            Some(heuristic) => {
                let rest = heuristic.estimate(self.corners_of(tile));
                self.terms.base_for(self.sweep.open_list.now() - rest)
            }
        };
        self.sweep.store.raise_base(tile, floor, is_paged)
    }

    /// Passes on what a visit found.
    #[inline(always)]
    fn follow_up(&mut self, tile: usize, findings: &Findings<D>) -> Result<(), Error> {
        let terms = self.terms;
        let head = &mut self.sweep.store.heads[tile];
        // A tile's first visit is credited with all of its cells, which saves counting them.
        let cells = select_unpredictable(head.is_visited, 0, terms.masks.counts[tile]);
        self.budget.record((usize::from(findings.passes) + 4) * terms.pass_cost, cells.into());
        let (base, has_news) = (head.base, head.has_news | findings.has_changed);
        (head.due, head.is_begun, head.has_news) = (0, true, false);
        (head.is_visited, head.is_nearly_full) = (true, findings.is_nearly_full);
        if findings.is_nearly_full {
            self.come_back(tile, base, terms.lane)?;
        }
        // Without news, its offers were made before, and may have been refused.
        if !has_news {
            return Ok(());
        }
        self.wake_neighbours(tile, findings)?;
        if findings.crossings != 0 {
            self.cross_corners(tile, findings.crossings)?;
        }
        self.follow_links_and_goals(tile)
    }

    #[inline(always)]
    fn follow_links_and_goals(&mut self, tile: usize) -> Result<(), Error> {
        let terms = self.terms;
        if !terms.masks.links.in_tile(tile).is_empty() {
            self.follow_links(tile)?;
        }
        if !matches!(terms.graph.goals, Targets::None) {
            self.note_goals(tile)?;
        }
        Ok(())
    }

    /// Queues a tile for the first distance that its lanes could not hold.
    #[cold]
    fn come_back(&mut self, tile: usize, base: u32, lane: Width) -> Result<(), Error> {
        let lost = D::from(base.saturating_add(lane.full()));
        if lost > self.terms.graph.max {
            return Ok(());
        }
        let number = self.bucket(lost, || self.corners_of(tile));
        self.horizon = self.horizon.max(number);
        self.queue(tile, 0, number)
    }

    #[inline(always)]
    fn wake_neighbours(&mut self, tile: usize, findings: &Findings<D>) -> Result<(), Error> {
        let mut sides = 0;
        for (side, &offer) in findings.offers.iter().enumerate() {
            sides |= u32::from(offer <= self.terms.graph.max) << side;
        }
        let mut last = 0;
        for side in ones(sides).map(|side| side % 4) {
            let (axis, end) = (side % 2, side / 2);
            let gap = if axis == 0 { self.terms.tiling.across } else { 1 };
            let near = if end == 0 { tile - gap } else { tile + gap };
            let number = self.bucket(findings.offers[side], || {
                // The offers are for the edge that faces this tile.
                let corners = self.corners_of(near);
                let facing = corners[1 - end];
                corners.map(|corner| match axis {
                    0 => Cell { row: facing.row, ..corner },
                    _ => Cell { col: facing.col, ..corner },
                })
            });
            last = last.max(number);
            self.queue(near, axis, number)?;
        }
        if findings.has_odd_offer {
            self.horizon = self.horizon.max(last);
        }
        Ok(())
    }

    /// Takes the diagonals to the four tiles that share only a corner with this one.
    #[inline(never)]
    fn cross_corners(&mut self, tile: usize, crossings: u8) -> Result<(), Error> {
        let Terms { graph, tiling, weights, form, masks, .. } = self.terms;
        let corners = self.corners_of(tile);
        for corner in ones(crossings.into()) {
            let (below, right) = (corner / 2 % 2, corner % 2);
            let from = Cell::new(corners[below].row, corners[right].col);
            let to = Cell::new(from.row + 2 * below - 1, from.col + 2 * right - 1);
            let is_open = |row, col| u8::from(graph.grid.is_open((row, col)));
            let is_legal = match form.corners {
                _ if form.has_masks => masks.has_step(from, to),
                Some(Corners::Any) => true,
                rule => {
                    is_open(from.row, to.col) + is_open(to.row, from.col)
                        > u8::from(rule == Some(Corners::NoCut))
                }
            };
            if !is_legal {
                continue;
            }
            let [from_index, to_index] = [from, to].map(|cell| tiling.shape.index(cell));
            let distance = self.sweep.store.get(*tiling, self.values, from);
            self.offer(to, graph.after(distance, weights[2], from_index, to_index), false)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn follow_links(&mut self, tile: usize) -> Result<(), Error> {
        let Terms { graph, tiling, masks, .. } = self.terms;
        for &from in masks.links.in_tile(tile) {
            let distance = self.sweep.store.get(*tiling, self.values, from);
            if distance == D::UNREACHED {
                continue;
            }
            for step in graph.links_from(from) {
                self.offer(step.cell, graph.along(distance, from, step), false)?;
            }
        }
        Ok(())
    }

    /// Makes the nearest goal in a tile a candidate.
    #[inline(never)]
    fn note_goals(&mut self, tile: usize) -> Result<(), Error> {
        let Terms { graph, tiling, .. } = self.terms;
        let Sweep { store, goals, candidates, open_list, .. } = self.sweep;
        let mut best = (D::UNREACHED.rank(), Cell::new(0, 0));
        let mut try_goal = |goal: Cell| {
            let distance = store.get(*tiling, self.values, goal);
            if graph.counts(distance) {
                best = best.min((distance.rank(), goal));
            }
        };
        if let Targets::Border(shape) = graph.goals {
            let corner = tiling.corner_of(tile);
            let (rows, cols) = tiling.size_at(corner);
            let (rows, cols) = (corner.row..corner.row + rows, corner.col..corner.col + cols);
            for row in [0, shape.rows() - 1].into_iter().filter(|row| rows.contains(row)) {
                cols.clone().for_each(|col| try_goal(Cell::new(row, col)));
            }
            for col in [0, shape.cols() - 1].into_iter().filter(|col| cols.contains(col)) {
                rows.clone().for_each(|row| try_goal(Cell::new(row, col)));
            }
        } else {
            let first = goals.partition_point(|goal| goal.0 < tile);
            let inside = goals[first..].iter().take_while(|goal| goal.0 == tile);
            inside.for_each(|goal| try_goal(goal.1));
        }
        if best.0 == D::UNREACHED.rank() {
            return Ok(());
        }
        self.horizon = self.horizon.max(open_list.number(D::from_rank(best.0)));
        candidates.push(best)
    }

    /// The nearest goal, if nothing from bucket `next` on can bring any nearer.
    #[inline(always)]
    fn settled_goal(&mut self, next: u64) -> Option<Cell> {
        let Sweep { store, candidates, open_list, .. } = self.sweep;
        while let Some((rank, goal)) = candidates.peek() {
            let distance = D::from_rank(rank);
            // A real estimate may be too high by its rounding.
            if open_list.number(distance.into() * (1.0 + 1e-12)) >= next {
                break;
            } else if store.get(self.terms.tiling, self.values, goal) == distance {
                return Some(goal);
            }
            candidates.pop();
        }
        None
    }
}
