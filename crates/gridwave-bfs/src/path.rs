use gridwave_grid::{Cell, Error, Grid, IntoCells};
use smallvec::SmallVec;

use crate::kernel::Canvas;
use crate::{Scratch, Search};

/// A walk from a source to a goal, both ends included.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path {
    cells: Vec<Cell>,
    distance: u32,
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

    /// Walks back from `goal`, taking the first move that can have led to each cell on a shortest
    /// path, until there is none.
    pub(crate) fn trace(
        grid: &Grid,
        goal: Cell,
        distance: u32,
        get: impl Fn(Cell) -> Option<u32>,
    ) -> Self {
        let mut cells = vec![goal];
        let mut here = (goal, u64::from(distance));
        while let Some(step) = grid.steps_into(here.0).find(|step| {
            get(step.cell).is_some_and(|before| u64::from(before) + step.cost == here.1)
        }) {
            here = (step.cell, here.1 - step.cost);
            cells.push(step.cell);
        }
        cells.reverse();
        Self { cells, distance }
    }
}

impl Search {
    /// A shortest path from any source to any of `goals`, or `None` if there is none. The search
    /// stops at the goal.
    ///
    /// The path is the same on every run and processor, but which of the shortest paths it is may
    /// change between releases. Fails if a goal is a wall or lies outside the grid.
    pub fn path(&self, grid: &Grid, goals: impl IntoCells) -> Result<Option<Path>, Error> {
        self.path_with(grid, goals, &mut Scratch::new())
    }

    /// [`path`](Self::path) with working memory that is used again.
    pub fn path_with(
        &self,
        grid: &Grid,
        goals: impl IntoCells,
        scratch: &mut Scratch,
    ) -> Result<Option<Path>, Error> {
        let query = self.query(grid)?;
        let mut goals: SmallVec<[Cell; 1]> = goals.into_cells().collect();
        goals.iter().try_for_each(|&goal| grid.require_open(goal))?;
        goals.sort_unstable();
        let Scratch { kernels, map, .. } = scratch;
        let is_goal = |cell| goals.binary_search(&cell).is_ok();
        match kernels.queue.search(query, Canvas::of(map, grid), |_, _| true, is_goal) {
            Some((goal, distance)) => {
                Ok(Some(Path::trace(grid, goal, distance, |cell| map.get(cell))))
            }
            None => self.check_overflow(query, map.as_slice()).map(|()| None),
        }
    }
}
