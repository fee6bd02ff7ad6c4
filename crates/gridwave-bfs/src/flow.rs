use std::collections::VecDeque;

use gridwave_grid::{Cell, DistanceMap, Error, Grid, UNREACHED};

use crate::kernel::{Canvas, Query, Source};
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
    /// distance from the sources.
    pub fn distances(&self) -> &DistanceMap {
        &self.distances
    }

    fn new(query: Query<'_>, distances: DistanceMap) -> Self {
        let (grid, shape, values) = (query.grid, query.grid.shape(), distances.as_slice());
        let (padded, costs) = (grid.padded(), grid.costs());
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
}

impl Search {
    /// The flow that leads every cell to its nearest source.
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
        let mut scratch = Scratch::new();
        let distances = self.distances_to_sources(grid, &mut scratch)?;
        Ok(Flow::new(self.query(grid, &mut scratch.overlay)?, distances))
    }

    /// The flow that leads away from the sources, and past dead ends.
    ///
    /// Every cell that the sources reach is a place to hide, and each 5 steps farther from them
    /// are worth walking 6 for. So the flow gives up a near corner for a far hall, even if the way
    /// there first leads closer. A [`max`](Self::max) is how far the threat counts: there is no
    /// flow beyond it.
    ///
    /// ```
    /// use gridwave_bfs::{Grid, Search};
    ///
    /// let flee = Search::new((0, 1)).flee(&Grid::open((1, 5))?)?;
    /// assert_eq!(flee.walk((0, 2)).last().unwrap(), (0, 4));
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn flee(&self, grid: &Grid) -> Result<Flow, Error> {
        let mut scratch = Scratch::new();
        let mut threat = DistanceMap::new();
        self.distances_into(grid, &mut scratch, &mut threat)?;
        let farthest = threat.max().unwrap_or(0);
        let refuge = |(cell, distance): (Cell, u32)| {
            let start = u64::from(farthest - distance) * 6 / 5;
            Ok(Source { cell, start: start.try_into().map_err(|_| Error::Overflow)? })
        };
        let sources = threat.reached().map(refuge).collect::<Result<_, _>>()?;
        let beyond =
            grid.open_cells().filter(|&cell| self.max.is_some() && threat.get(cell).is_none());
        Self { sources, max: None, blocked: self.blocked.iter().copied().chain(beyond).collect() }
            .flow(grid)
    }

    pub(crate) fn distances_to_sources(
        &self,
        grid: &Grid,
        scratch: &mut Scratch,
    ) -> Result<DistanceMap, Error> {
        let (query, mut map) =
            (self.query(grid, &mut scratch.overlay)?.backward(), DistanceMap::new());
        scratch.kernels.distances(query, Canvas::of(&mut map, grid));
        query.check_overflow(map.as_slice()).map(|()| map)
    }
}
