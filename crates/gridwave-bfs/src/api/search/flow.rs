use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, DistanceMap, Error, Grid, Shape, UNREACHED};

use super::within::BESIDE;
use crate::base::{Output, Query};
use crate::engine::Engine;
use crate::kernel::graph::Graph;
use crate::{Scratch, Search};

/// A flow field: from every cell, the next step of a shortest walk to a source.
///
/// Where several moves are as good, the first in the grid's list is taken; a step that costs
/// nothing only if no other will do. On a [`Surface`](crate::Surface) the distances are a
/// [`SurfaceMap`](crate::SurfaceMap).
///
/// ```
/// use gridwave_bfs::{Grid, Search};
///
/// let home = Search::new((0, 0)).flow(&".#.\n...".parse::<Grid>()?)?;
/// assert!(home.walk((1, 1)).eq([(1, 1), (1, 0), (0, 0)]));
/// assert_eq!(home.distances().get((0, 2)), Some(4));
/// # Ok::<(), gridwave_bfs::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flow<M = DistanceMap> {
    pub(crate) shape: Shape,
    pub(crate) distances: M,
    /// Row-major indices. A cell at which walks end holds its own.
    pub(crate) next: Vec<u32>,
}

/// No cells yet, to be filled by a search.
impl<M: Default> Default for Flow<M> {
    fn default() -> Self {
        Self { shape: Shape::new(0, 0), distances: M::default(), next: Vec::new() }
    }
}

impl<M> Flow<M> {
    /// Where to step from `cell`; `None` at the end of the walk, or where there is no walk.
    pub fn next_step(&self, cell: impl Into<Cell>) -> Option<Cell> {
        let index = self.shape.index_of(cell)?;
        self.shape.cell_at(self.next[index] as usize).filter(|_| self.next[index] as usize != index)
    }

    /// The walk from `cell` on, both ends included. It is empty if there is none.
    pub fn walk(&self, cell: impl Into<Cell>) -> impl Iterator<Item = Cell> {
        let has_walk = |&cell: &Cell| {
            self.shape.index_of(cell).is_some_and(|index| self.next[index] != UNREACHED)
        };
        let first = Some(cell.into()).filter(has_walk);
        std::iter::successors(first, |&cell| self.next_step(cell))
    }

    /// The distance from each cell to the sources. With costs or one-way moves, that is not the
    /// distance from the sources. In a flow that [flees](Search::flee) these are scores: the lower,
    /// the safer.
    pub fn distances(&self) -> &M {
        &self.distances
    }
}

#[doc(hidden)]
impl<M> Flow<M> {
    /// Each cell's next by row-major index: its own at the end of a walk, else [`UNREACHED`].
    pub fn next_indices(&self) -> &[u32] {
        &self.next
    }
}

impl Flow {
    /// Searches towards the query's sources, and finds each cell's step.
    pub(super) fn follow(&mut self, query: Query<'_>, engine: &mut Engine) -> Result<(), Error> {
        let backward = query.backward();
        engine.search(backward, Output::of(&mut self.distances, query.grid)?)?;
        let values = self.distances.as_slice();
        backward.check_overflow(values)?;
        self.shape = query.grid.shape();
        engine.flow(Graph::new(query), values, query.sources, &mut self.next)
    }

    /// Gives a way to those who stand on cells that the query closed. Each comes with the value of
    /// staying there, if that ends a walk.
    pub(super) fn step_off(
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
        for (cell, distance, next) in memory::collect(occupied.filter_map(best))? {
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
        let mut flow = Flow::default();
        self.flow_into(grid, &mut Scratch::new(), &mut flow)?;
        Ok(flow)
    }

    /// [`flow`](Self::flow) into one that is used again. A failure leaves it empty.
    ///
    /// ```
    /// use gridwave_bfs::{Flow, Grid, Scratch, Search};
    ///
    /// let grid = Grid::open((1, 9))?;
    /// let (mut scratch, mut chase) = (Scratch::new(), Flow::default());
    /// for hero in 1..9 {
    ///     Search::new((0, hero)).flow_into(&grid, &mut scratch, &mut chase)?;
    ///     assert_eq!(chase.walk((0, 0)).count(), hero + 1);
    /// }
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn flow_into(
        &self,
        grid: &Grid,
        scratch: &mut Scratch,
        flow: &mut Flow,
    ) -> Result<(), Error> {
        let mut new = std::mem::take(flow);
        let query =
            self.query(grid, &mut scratch.overlay).map_err(|error| error.advising(BESIDE))?;
        new.follow(query, &mut scratch.engine)?;
        let places = self.blocked.iter().flat_map(|&cell| grid.places_over(cell));
        let occupied = places.filter(|&cell| grid.is_open(cell) && !query.grid.is_open(cell));
        new.step_off(query, occupied.map(|cell| (cell, None)))?;
        *flow = new;
        Ok(())
    }

    pub(crate) fn distances_to_sources(
        &self,
        grid: &Grid,
        scratch: &mut Scratch,
    ) -> Result<DistanceMap, Error> {
        let (query, mut map) =
            (self.query(grid, &mut scratch.overlay)?.backward(), DistanceMap::new());
        scratch.engine.search(query, Output::of(&mut map, grid)?)?;
        query.check_overflow(map.as_slice()).map(|()| map)
    }
}
