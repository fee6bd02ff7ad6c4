//! Shortest paths.

use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, DistanceMap, Error, Grid};

use super::within::WAY_OUT;
use crate::base::{Output, Path, Query};
use crate::engine::Overlay;
use crate::kernel::derive::straight;
use crate::kernel::derive::trace::trace_values;
use crate::kernel::graph::Graph;
use crate::{Goals, Scratch, Search};

impl Search {
    /// A shortest path from any source to any of `goals`, or `None` if there is none. The search
    /// stops at the goal. `goals` is one cell, many, or [`Goals`] with options.
    ///
    /// The path is the same on every run and processor, but which of the shortest paths it is may
    /// change between releases. Fails if a goal is a wall or lies outside the grid.
    pub fn path<'g>(
        &self,
        grid: &Grid,
        goals: impl Into<Goals<'g>>,
    ) -> Result<Option<Path>, Error> {
        self.path_with(grid, goals, &mut Scratch::new())
    }

    /// [`path`](Self::path) with working memory that is used again.
    pub fn path_with<'g>(
        &self,
        grid: &Grid,
        goals: impl Into<Goals<'g>>,
        scratch: &mut Scratch,
    ) -> Result<Option<Path>, Error> {
        self.path_to(grid, &goals.into(), scratch)
    }

    /// It is not generic, so it is compiled once, and not in every crate that asks for a path.
    fn path_to(
        &self,
        grid: &Grid,
        goals: &Goals<'_>,
        scratch: &mut Scratch,
    ) -> Result<Option<Path>, Error> {
        let Scratch { engine, map, overlay, reach, .. } = scratch;
        let query = self.query(grid, overlay).map_err(|error| error.advising(WAY_OUT))?;
        goals.check(grid)?;
        let query = Query { goals: goals.ends(grid, reach)?, ..query };
        if !goals.is_straight {
            let path = engine.route(grid, query, map)?;
            if path.is_some() || !goals.is_closest {
                return Ok(path);
            }
        }
        let found = engine.search(query, Output::of(map, grid)?)?;
        let ends = match found {
            Some((_, distance)) => {
                let tied = map
                    .reached()
                    .filter(|&(cell, at)| at == distance && query.goals.contains(cell));
                memory::collect(tied.map(|(cell, _)| cell))?
            }
            None => {
                query.check_overflow(map.as_slice())?;
                goals.closest(grid, map)?
            }
        };
        match ends.first() {
            None => Ok(None),
            Some(_) if goals.is_straight => straight::straightest(query, map, &ends),
            Some(&end) => trace_map(query, map, end),
        }
    }

    /// Reads the path to `goal` from the distances that this search gave on this grid; `None` if
    /// it was not reached.
    ///
    /// Walking back from the goal, each cell was entered by the first of the grid's moves that lies
    /// on a shortest path. Steps that cost nothing are taken only where no other will do, and as
    /// few as possible. Fails if `goal` lies outside the grid, or the map is not this search's.
    ///
    /// ```
    /// use gridwave_bfs::{Grid, Search};
    ///
    /// let (grid, search) = (Grid::open((2, 2))?, Search::new((0, 0)));
    /// let map = search.distances(&grid)?;
    /// let path = search.trace(&grid, &map, (1, 1))?.unwrap();
    /// assert_eq!(path.cells(), [(0, 0), (0, 1), (1, 1)]);
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn trace(
        &self,
        grid: &Grid,
        map: &DistanceMap,
        goal: impl Into<Cell>,
    ) -> Result<Option<Path>, Error> {
        grid.shape().require_same(map.shape())?;
        trace_map(
            self.query(grid, &mut Overlay::default())?,
            map,
            grid.shape().require(goal.into())?,
        )
    }
}

fn trace_map(query: Query<'_>, map: &DistanceMap, goal: Cell) -> Result<Option<Path>, Error> {
    map.get(goal)
        .map(|_| trace_values(&Graph::new(query), query.sources, goal, map.as_slice()))
        .transpose()
}
