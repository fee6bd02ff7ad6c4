//! Shortest paths.

mod goals;
mod straight;
pub(crate) mod trace;

use gridwave_grid::{Cell, DistanceMap, Error, Grid, Move};

pub use self::goals::Goals;
use crate::kernel::Canvas;
use crate::overlay::Overlay;
use crate::{Scratch, Search};

/// A walk from a source to a goal, both ends included.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path {
    pub(crate) cells: Vec<Cell>,
    pub(crate) distance: u32,
}

impl Path {
    /// The cells from the source to the goal. There is at least one.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The cells, without a copy.
    pub fn into_cells(self) -> Vec<Cell> {
        self.cells
    }

    /// The goal's distance: the source's start value plus the cost of every step.
    pub fn distance(&self) -> u32 {
        self.distance
    }

    /// The length of the line through the cells' centres, in cells, whatever the steps cost.
    /// Neighbouring hexagons are 1 apart.
    pub fn length(&self, grid: &Grid) -> f64 {
        let length = |step: &Move| {
            let squares =
                [step.layers(), step.rows(), step.cols()].map(|change| f64::from(change).powi(2));
            if grid.moves().is_hex() { 1.0 } else { squares.iter().sum::<f64>().sqrt() }
        };
        let steps = self.cells.windows(2).filter_map(|pair| {
            let moves = grid.moves().as_slice().iter();
            moves
                .filter(|&&step| grid.landing(pair[0], step) == Some(pair[1]))
                .map(length)
                .reduce(f64::min)
        });
        steps.fold(0.0, |sum, length| sum + length)
    }
}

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
        let (goals, Scratch { kernels, map, overlay, .. }) = (goals.into(), scratch);
        let query = self.query(grid, overlay)?;
        goals.check(grid)?;
        if let Some(cells) = goals.listed().filter(|_| kernels.can_wave(query)) {
            let path = kernels.path(query, cells);
            if path.is_some() || !goals.is_closest {
                return Ok(path);
            }
        }
        let ends = match kernels.search(
            query,
            Canvas::of(map, grid),
            |_, _| true,
            |cell| goals.contains(cell),
        ) {
            Some((_, distance)) if goals.is_straight => {
                let tied =
                    map.reached().filter(|&(cell, at)| at == distance && goals.contains(cell));
                tied.map(|(cell, _)| cell).collect()
            }
            Some((goal, _)) => return trace::trace(query, map, goal),
            None => {
                query.check_overflow(map.as_slice())?;
                goals.closest(grid, map)?
            }
        };
        match ends.first() {
            None => Ok(None),
            Some(_) if goals.is_straight => Ok(straight::straightest(query, map, &ends)),
            Some(&end) => trace::trace(query, map, end),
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
        trace::trace(
            self.query(grid, &mut Overlay::default())?,
            map,
            grid.shape().require(goal.into())?,
        )
    }
}
