use std::collections::VecDeque;

use gridwave_grid::raw::Step;
use gridwave_grid::{Cell, CellSet, DistanceMap, Error, Grid, UNREACHED};

use crate::base::{Canvas, FARTHEST, Query, Source};
use crate::layout::Prepared;
use crate::{Scratch, Search};

/// A flow field: from every cell, the next step of a shortest walk to a source.
///
/// Where several moves are as good, the first in the grid's list is taken; a step that costs
/// nothing only if no other will do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flow {
    distances: DistanceMap,
    /// Row-major indices. A cell at which walks end holds its own.
    next: Vec<u32>,
}

impl Flow {
    /// Where to step from `cell`; `None` at the end of the walk, or where there is no walk.
    pub fn next_step(&self, cell: impl Into<Cell>) -> Option<Cell> {
        let shape = self.distances.shape();
        let index = shape.index_of(cell)?;
        shape.cell_at(self.next[index] as usize).filter(|_| self.next[index] as usize != index)
    }

    /// The walk from `cell` on, both ends included. It is empty if there is none.
    pub fn walk(&self, cell: impl Into<Cell>) -> impl Iterator<Item = Cell> {
        let first = Some(cell.into()).filter(|&cell| self.distances.get(cell).is_some());
        std::iter::successors(first, |&cell| self.next_step(cell))
    }

    /// The distance from each cell to the sources. With costs or one-way moves, that is not the
    /// distance from the sources. In a flow that [flees](Search::flee) these are scores: the lower,
    /// the safer.
    pub fn distances(&self) -> &DistanceMap {
        &self.distances
    }

    fn new(query: Query<'_>, distances: DistanceMap) -> Self {
        let (grid, shape, values) = (query.grid, query.grid.shape(), distances.as_slice());
        let (padded, costs) = (grid.padded(), grid.entry_costs());
        let mut next = vec![UNREACHED; values.len()];
        for source in
            query.sources.iter().filter(|source| distances.get(source.cell) == Some(source.start))
        {
            next[shape.index(source.cell)] = shape.index(source.cell) as u32;
        }
        let mut is_complete = true;
        for (cell, distance) in distances.reached() {
            let mut first = None;
            padded.for_each_step(grid, padded.node(shape, cell), |to, cost, _| {
                let cost = u64::from(cost) * u64::from(costs.map_or(1, |costs| costs[to.index()]));
                if cost > 0 && u64::from(values[to.index()]) + cost == u64::from(distance) {
                    first = first.or(Some(to.index() as u32));
                }
            });
            if first.is_none() && !grid.portals().is_empty() {
                let is_tight = |step: &Step| {
                    let after = values[shape.index(step.cell)];
                    step.cost > 0 && u64::from(after) + step.cost == u64::from(distance)
                };
                first =
                    grid.steps_from(cell).find(is_tight).map(|step| shape.index(step.cell) as u32);
            }
            let next = &mut next[shape.index(cell)];
            *next = first.unwrap_or(*next);
            is_complete &= *next != UNREACHED;
        }
        // Free steps could go round in circles, so they are handed out from the cells that have a way.
        let mut queue = VecDeque::new();
        if !is_complete {
            queue.extend(shape.cells().filter(|&cell| next[shape.index(cell)] != UNREACHED));
        }
        while let Some(cell) = queue.pop_front() {
            for step in grid.steps_into(cell).filter(|step| step.cost == 0) {
                let (from, to) = (shape.index(step.cell), shape.index(cell));
                if next[from] == UNREACHED && values[from] == values[to] {
                    next[from] = to as u32;
                    queue.push_back(step.cell);
                }
            }
        }
        Self { distances, next }
    }

    /// Gives a way to those who stand on cells that the query closed. Each comes with the value of
    /// staying there, if that ends a walk.
    fn step_off(
        &mut self,
        query: Query<'_>,
        occupied: impl Iterator<Item = (Cell, Option<u32>)>,
    ) -> Result<(), Error> {
        let best = |(cell, stay): (Cell, Option<u32>)| {
            let steps = query.grid.steps_from(cell).filter_map(|step| {
                Some((u64::from(self.distances.get(step.cell)?) + step.cost, step.cell))
            });
            let offers = steps.chain(stay.map(|stay| (stay.into(), cell)));
            let (distance, next) = offers.min_by_key(|&(distance, _)| distance)?;
            Some((cell, distance, next))
        };
        // All are chosen first, so that none leads through another.
        for (cell, distance, next) in Vec::from_iter(occupied.filter_map(best)) {
            let shape = query.grid.shape();
            if distance <= query.max.into() {
                self.distances.values_mut()[shape.index(cell)] = distance as u32;
                self.next[shape.index(cell)] = shape.index(next) as u32;
            } else if !query.is_limited {
                return Err(Error::Overflow);
            }
        }
        Ok(())
    }
}

impl Search {
    /// The flow that leads every cell to its nearest source. It never enters a
    /// [`blocked`](Self::blocked) cell but does lead off it, and [`Flow::advance`] moves a
    /// crowd along it.
    ///
    /// ```
    /// use gridwave_bfs::{Grid, Search};
    ///
    /// let grid: Grid = ".#.\n...".parse()?;
    /// let chase = Search::new((0, 0)).flow(&grid)?;
    /// assert_eq!(chase.next_step((0, 2)).unwrap(), (1, 2));
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn flow(&self, grid: &Grid) -> Result<Flow, Error> {
        self.flow_off(grid, &self.blocked, |_| None)
    }

    /// The flow that leads away from the sources, and past dead ends.
    ///
    /// Every cell that the sources reach is a place to hide, and each 5 steps farther from them
    /// are worth walking 6 for. So the flow gives up a near corner for a far hall, even if the way
    /// there first leads closer. A [`max`](Self::max) is how far the threat counts: there is no
    /// flow beyond it. No step enters a source or a [`blocked`](Self::blocked) cell, though the
    /// threat is taken to pass those.
    ///
    /// ```
    /// use gridwave_bfs::{Grid, Search};
    ///
    /// let flee = Search::new((0, 1)).flee(&Grid::open((1, 5))?)?;
    /// assert_eq!(flee.walk((0, 2)).last().unwrap(), (0, 4));
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn flee(&self, grid: &Grid) -> Result<Flow, Error> {
        let threat = Self { blocked: Vec::new(), ..self.clone() }.distances(grid)?;
        let farthest = threat.max().unwrap_or(0);
        let nearest = threat.reached().map(|(_, distance)| distance).min().unwrap_or(0);
        if u64::from(farthest - nearest) * 6 / 5 > u64::from(FARTHEST) {
            return Err(Error::Overflow);
        }
        let score = |cell| Some((u64::from(farthest - threat.get(cell)?) * 6 / 5) as u32);
        let is_beyond = |cell: &Cell| self.max.is_some() && threat.get(*cell).is_none();

        let mut closed = CellSet::from_cells(grid, &self.blocked)?;
        self.sources.iter().for_each(|source| _ = closed.mark(source.cell));
        let occupied = Vec::from_iter(closed.iter().filter(|cell| !is_beyond(cell)));
        let refuges = grid.open_cells().filter(|&cell| !closed.contains(cell));
        let sources =
            refuges.filter_map(|cell| Some(Source { cell, start: score(cell)? })).collect();
        let blocked = closed.iter().chain(grid.open_cells().filter(is_beyond)).collect();
        Self { sources, max: None, blocked }.flow_off(grid, &occupied, score)
    }

    /// The flow, with a way off those of the blocked cells that are `occupied`.
    fn flow_off(
        &self,
        grid: &Grid,
        occupied: &[Cell],
        stay: impl Fn(Cell) -> Option<u32>,
    ) -> Result<Flow, Error> {
        let mut scratch = Scratch::new();
        let distances = self.distances_to_sources(grid, &mut scratch)?;
        let query = self.query(grid, &mut scratch.overlay)?;
        let mut flow = Flow::new(query, distances);
        let occupied =
            occupied.iter().filter(|&cell| grid.is_open(cell) && !query.grid.is_open(cell));
        flow.step_off(query, occupied.map(|&cell| (cell, stay(cell))))?;
        Ok(flow)
    }

    pub(crate) fn distances_to_sources(
        &self,
        grid: &Grid,
        scratch: &mut Scratch,
    ) -> Result<DistanceMap, Error> {
        let (query, mut map) =
            (self.query(grid, &mut scratch.overlay)?.backward(), DistanceMap::new());
        scratch.engine.search(query, Canvas::of(&mut map, grid)?)?;
        query.check_overflow(map.as_slice()).map(|()| map)
    }
}
