use std::cmp::Ordering;
use std::fmt;
use std::ops::ControlFlow;

use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, Error, Grid, IntoCells};

use super::batch;
use crate::base::Path;
use crate::engine::Engine;
use crate::kernel::wave::{Anchors, Survey};
use crate::layout::Prepared;
use crate::simd::Backend;

/// The way from every cell to each of many goals, in little over 1 bit for each cell and goal
/// with 4 moves, or 2 bits with others.
///
/// It keeps each distance modulo 4, which tells in constant time which neighbour is nearer. An
/// exact distance takes a short walk, to one of the cells whose distance is kept whole.
///
/// It needs a 2-D grid with 4, 8 or hex moves, no costs and no joined edges. With the feature
/// `rayon`, goals are searched in parallel, on the current thread pool. Goals are numbered from 0;
/// asking about a number that there is not gives `None`.
///
/// ```
/// use gridwave_bfs::{Grid, Table};
///
/// let grid: Grid = ".#.\n...".parse()?;
/// let table = Table::new(&grid, [(0, 0), (0, 2)])?;
/// assert_eq!(table.next_step(1, (0, 0)).unwrap(), (1, 0));
/// assert_eq!(table.distance(1, (0, 0)), Some(4));
/// # Ok::<(), gridwave_bfs::Error>(())
/// ```
#[derive(Clone)]
pub struct Table {
    grid: Grid,
    goals: Vec<Cell>,
    surveys: Vec<Survey>,
    anchors: Anchors,
    /// A search from all the anchors, which leads any cell to one.
    to_anchors: Survey,
    backend: Backend,
}

impl Table {
    /// Searches from each of `goals`.
    ///
    /// Fails if the grid is of another kind, a goal is a wall or lies outside it, or the system
    /// has no room for the table.
    pub fn new(grid: &Grid, goals: impl IntoCells) -> Result<Self, Error> {
        Self::on(Backend::default(), grid, goals)
    }

    /// A table that is built on the given back end.
    #[cfg(feature = "_force")]
    #[doc(hidden)]
    pub fn forcing(backend: Backend, grid: &Grid, goals: impl IntoCells) -> Result<Self, Error> {
        Self::on(backend, grid, goals)
    }

    fn on(backend: Backend, grid: &Grid, goals: impl IntoCells) -> Result<Self, Error> {
        if !Engine::can_survey(grid) {
            return Err(Error::unsupported(
                "a table needs a 2-D grid with 4, 8 or hex moves, and no costs, wrapping, thin walls, removed steps or portals",
            ));
        }
        // The searches prepare a copy, so that neither the caller's grid nor the table keeps that.
        let prepared = grid.try_clone()?;
        prepared.try_strips()?;
        let (anchors, cells) = Anchors::new(&prepared);
        let to_anchors = Engine::default().survey(backend, &prepared, &cells, &anchors)?;
        let mut table = Self {
            grid: grid.without_cache(),
            goals: Vec::new(),
            surveys: Vec::new(),
            anchors,
            to_anchors,
            backend,
        };
        table.search(&prepared, goals, |_| ControlFlow::Continue(()))?;
        Ok(table)
    }

    /// Adds goals after those that there are. If it fails, the table is as it was.
    pub fn add_goals(&mut self, goals: impl IntoCells) -> Result<(), Error> {
        self.add_goals_with_progress(goals, |_| ControlFlow::Continue(()))
    }

    /// [`add_goals`](Self::add_goals), which tells `progress` how many are done. That may be called
    /// from any thread, and may break to get [`Error::Cancelled`].
    pub fn add_goals_with_progress(
        &mut self,
        goals: impl IntoCells,
        progress: impl Fn(usize) -> ControlFlow<()> + Sync,
    ) -> Result<(), Error> {
        self.search(&self.grid.clone(), goals, progress)
    }

    fn search(
        &mut self,
        grid: &Grid,
        goals: impl IntoCells,
        progress: impl Fn(usize) -> ControlFlow<()> + Sync,
    ) -> Result<(), Error> {
        let goals: Vec<Cell> = goals.into_cells().collect();
        goals.iter().try_for_each(|&goal| self.grid.require_open(goal))?;
        memory::require_room(goals.len(), Survey::bytes(&self.grid))?;
        self.surveys.extend(batch::run(&goals, progress, |&goal, scratch| {
            scratch.engine.survey(self.backend, grid, &[goal], &self.anchors)
        })?);
        self.goals.extend(goals);
        Ok(())
    }

    /// The goals, in order.
    pub fn goals(&self) -> &[Cell] {
        &self.goals
    }

    /// The memory that the table holds, all counted.
    pub fn bytes(&self) -> usize {
        let lists = self.goals.capacity() * size_of::<Cell>()
            + (self.surveys.capacity() - self.surveys.len()) * size_of::<Survey>();
        let shared = size_of::<Self>() + size_of_val(self.grid.words()) + self.anchors.bytes();
        lists + shared + (self.surveys.len() + 1) * Survey::bytes(&self.grid)
    }

    /// The first neighbour of `cell`, in the order of the moves, that is nearer to a goal; `None`
    /// on the goal, or if it cannot be reached.
    #[inline]
    pub fn next_step(&self, goal: usize, cell: impl Into<Cell>) -> Option<Cell> {
        let cell = Some(cell.into()).filter(|&cell| self.grid.is_open(cell))?;
        self.surveys.get(goal)?.next_step(&self.grid, cell)
    }

    /// Whether `neighbour` is nearer to a goal than `cell` is (`Less`), as near, or farther; `None`
    /// if it is not one move away, or the goal cannot be reached.
    pub fn compare(
        &self,
        goal: usize,
        cell: impl Into<Cell>,
        neighbour: impl Into<Cell>,
    ) -> Option<Ordering> {
        let (cell, neighbour) = (cell.into(), neighbour.into());
        let is_known =
            self.reaches(goal, cell) && self.grid.neighbours(cell).any(|near| near == neighbour);
        is_known.then(|| self.surveys[goal].rise(cell, neighbour).cmp(&0))
    }

    /// The exact distance from `cell` to a goal, or `None` if it cannot be reached.
    pub fn distance(&self, goal: usize, cell: impl Into<Cell>) -> Option<u32> {
        let mut cell = Some(cell.into()).filter(|&cell| self.reaches(goal, cell))?;
        let (survey, mut climbed) = (&self.surveys[goal], 0_i64);
        // In a region with no anchor, the walk goes to the goal itself.
        let guide =
            if self.to_anchors.reaches(&self.grid, cell) { &self.to_anchors } else { survey };
        while let Some(next) = guide.descend(&self.grid, cell) {
            climbed += i64::from(survey.rise(cell, next));
            cell = next;
        }
        let rest = self.anchors.tile_of(cell).map_or(0, |tile| survey.distance(tile, cell));
        Some((i64::from(rest) - climbed) as u32)
    }

    /// The path of [`next_step`](Self::next_step)s from `cell` to a goal.
    pub fn path(&self, goal: usize, cell: impl Into<Cell>) -> Option<Path> {
        let first = Some(cell.into()).filter(|&cell| self.reaches(goal, cell))?;
        let cells: Vec<Cell> =
            std::iter::successors(Some(first), |&cell| self.next_step(goal, cell)).collect();
        Some(Path { distance: cells.len() as u32 - 1, cells })
    }

    fn reaches(&self, goal: usize, cell: Cell) -> bool {
        let reaches = |survey: &Survey| survey.reaches(&self.grid, cell);
        self.grid.is_open(cell) && self.surveys.get(goal).is_some_and(reaches)
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Table({}, {} goals, {} bytes)",
            self.grid.shape(),
            self.goals.len(),
            self.bytes()
        )
    }
}
