use std::cmp::Ordering;
use std::fmt;
use std::ops::ControlFlow;

use gridwave_grid::raw::{Family, Features, Step, memory};
use gridwave_grid::{Cell, DistanceMap, Error, Grid, IntoCells, Wrap};

use super::batch::Threads;
use crate::Scratch;
use crate::base::{Canvas, Path, Query, Source};
use crate::engine::Engine;
use crate::kernel::wave::{Anchors, Survey};
use crate::simd::Backend;

/// The way from every cell to each of many goals, in far less memory than their distance maps.
///
/// It keeps each distance modulo 4, which tells in constant time which neighbour is nearer. An
/// exact distance takes a short walk, to one of the cells whose distance is kept whole.
///
/// It needs a 2-D grid with 4, 8 or hex moves, no costs of cells or moves, and no joined edges.
/// With one-way steps or portals it saves no memory, since neighbours' distances may then differ
/// by any amount.
///
/// With the feature `rayon`, goals are searched in parallel, on the current thread pool. Goals
/// are numbered from 0; asking about a number that there is not gives `None`.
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
    store: Store,
    backend: Backend,
}

/// What a table keeps for each goal.
#[derive(Clone)]
enum Store {
    Packed(Packed),
    /// The distance from each cell to the goal.
    Whole(Vec<DistanceMap>),
}

#[derive(Clone)]
struct Packed {
    surveys: Vec<Survey>,
    anchors: Anchors,
    /// A search from all the anchors, which leads any cell to one.
    to_anchors: Survey,
}

impl Packed {
    /// The survey of a goal that can be reached from an open cell.
    fn reaching(&self, grid: &Grid, goal: usize, cell: Cell) -> Option<&Survey> {
        self.surveys.get(goal).filter(|survey| survey.reaches(grid, cell))
    }

    fn distance(&self, grid: &Grid, goal: usize, mut cell: Cell) -> Option<u32> {
        let survey = self.reaching(grid, goal, cell)?;
        // In a region with no anchor, the walk goes to the goal itself.
        let guide = if self.to_anchors.reaches(grid, cell) { &self.to_anchors } else { survey };
        let mut climbed = 0_i64;
        for _ in 0..grid.shape().cell_count() {
            let Some(next) = guide.descend(grid, cell) else { break };
            climbed += i64::from(survey.rise(cell, next));
            cell = next;
        }
        let rest = self.anchors.tile_of(cell).map_or(0, |tile| survey.distance(tile, cell));
        Some((i64::from(rest) - climbed) as u32)
    }
}

/// The first step from an open cell that lies on a shortest path to the map's goal.
fn step_down(grid: &Grid, map: &DistanceMap, cell: Cell) -> Option<Cell> {
    let distance = u64::from(map.get(cell)?);
    let is_tight = |step: &Step| {
        map.get(step.cell).is_some_and(|rest| u64::from(rest) + step.cost == distance)
    };
    grid.steps_from(cell).find(is_tight).map(|step| step.cell)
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
        let Features { family, wrap, has_move_costs, has_cell_costs, .. } = grid.features();
        let is_planar = matches!(family, Family::Four | Family::Eight(_) | Family::Hex);
        if !is_planar || has_move_costs || has_cell_costs || wrap != Wrap::None {
            return Err(Error::unsupported(
                "a table needs a 2-D grid with 4, 8 or hex moves, no costs and no wrapping",
            ));
        }
        if grid.portals().iter().any(|portal| portal.cost() == 0) {
            return Err(Error::unsupported(
                "a table needs portals that cost at least 1, so that every step gets nearer",
            ));
        }
        // The searches prepare a copy, so that neither the caller's grid nor the table keeps that.
        let prepared = grid.try_clone()?;
        let store = if Engine::can_survey(grid) {
            let (anchors, cells) = Anchors::new(&prepared)?;
            let to_anchors = Engine::default().survey(backend, &prepared, &cells, &anchors)?;
            Store::Packed(Packed { surveys: Vec::new(), anchors, to_anchors })
        } else {
            Store::Whole(Vec::new())
        };
        let mut table = Self { grid: grid.without_cache(), goals: Vec::new(), store, backend };
        table.search(&prepared, goals, Threads::All(&|_| ControlFlow::Continue(())))?;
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
        self.search(&self.grid.try_clone()?, goals, Threads::All(&progress))
    }

    /// [`add_goals`](Self::add_goals) on this thread alone, with working memory that is used again.
    pub fn add_goals_with(
        &mut self,
        goals: impl IntoCells,
        scratch: &mut Scratch,
    ) -> Result<(), Error> {
        self.search(&self.grid.try_clone()?, goals, Threads::This(scratch))
    }

    fn search(
        &mut self,
        grid: &Grid,
        goals: impl IntoCells,
        threads: Threads<'_>,
    ) -> Result<(), Error> {
        let goals = memory::collect(goals.into_cells())?;
        goals.iter().try_for_each(|&goal| self.grid.require_open(goal))?;
        memory::require_room(goals.len(), self.bytes_each())?;
        memory::reserve(&mut self.goals, goals.len())?;
        let backend = self.backend;
        match &mut self.store {
            Store::Packed(Packed { surveys, anchors, .. }) => {
                let found = threads.run(&goals, |&goal, scratch| {
                    scratch.engine.survey(backend, grid, &[goal], anchors)
                })?;
                memory::extend(surveys, found)?;
            }
            Store::Whole(maps) => {
                let found = threads.run(&goals, |&cell, scratch| {
                    let sources = [Source { cell, start: 0 }];
                    let query = Query::new(grid, &sources, None)?.backward();
                    let mut map = DistanceMap::new();
                    scratch.engine.backend = backend;
                    scratch.engine.search(query, Canvas::of(&mut map, grid)?)?;
                    query.check_overflow(map.as_slice()).map(|()| map)
                })?;
                memory::extend(maps, found)?;
            }
        }
        self.goals.extend(goals);
        Ok(())
    }

    /// The goals, in order.
    pub fn goals(&self) -> &[Cell] {
        &self.goals
    }

    /// The memory that the table holds, but for the steps and portals that it shares with the grid.
    pub fn bytes(&self) -> usize {
        let shared = match &self.store {
            Store::Packed(Packed { surveys, anchors, .. }) => {
                size_of::<Survey>() * (surveys.capacity() - surveys.len())
                    + anchors.bytes()
                    + self.bytes_each()
            }
            Store::Whole(maps) => size_of::<DistanceMap>() * (maps.capacity() - maps.len()),
        };
        let goals =
            size_of::<Cell>() * self.goals.capacity() + self.bytes_each() * self.goals.len();
        size_of::<Self>() + size_of_val(self.grid.words()) + shared + goals
    }

    fn bytes_each(&self) -> usize {
        match self.store {
            Store::Packed(_) => Survey::bytes(&self.grid),
            Store::Whole(_) => {
                size_of::<DistanceMap>() + size_of::<u32>() * self.grid.shape().cell_count()
            }
        }
    }

    /// The first neighbour of `cell`, in the order of the moves, that is on a shortest path to a
    /// goal; `None` on the goal, or if it cannot be reached. Portals come after the moves.
    #[inline]
    pub fn next_step(&self, goal: usize, cell: impl Into<Cell>) -> Option<Cell> {
        let cell = Some(cell.into()).filter(|&cell| self.grid.is_open(cell))?;
        match &self.store {
            Store::Packed(packed) => packed.surveys.get(goal)?.next_step(&self.grid, cell),
            Store::Whole(maps) => step_down(&self.grid, maps.get(goal)?, cell),
        }
    }

    /// Whether `neighbour` is nearer to a goal than `cell` is (`Less`), as near, or farther; `None`
    /// if it is not one step away, or the goal cannot be reached from both.
    ///
    /// ```
    /// use std::cmp::Ordering;
    ///
    /// use gridwave_bfs::{Grid, Table};
    ///
    /// let table = Table::new(&Grid::open((9, 9))?, (0, 0))?;
    /// assert_eq!(table.compare(0, (4, 4), (3, 4)), Some(Ordering::Less));
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn compare(
        &self,
        goal: usize,
        cell: impl Into<Cell>,
        neighbour: impl Into<Cell>,
    ) -> Option<Ordering> {
        let cell = cell.into();
        let neighbour = neighbour.into();
        self.grid.neighbours(cell).find(|&near| near == neighbour)?;
        Some(match &self.store {
            Store::Packed(packed) => {
                packed.reaching(&self.grid, goal, cell)?.rise(cell, neighbour).cmp(&0)
            }
            Store::Whole(maps) => maps.get(goal)?.get(neighbour)?.cmp(&maps[goal].get(cell)?),
        })
    }

    /// The exact distance from `cell` to a goal, or `None` if it cannot be reached.
    pub fn distance(&self, goal: usize, cell: impl Into<Cell>) -> Option<u32> {
        let cell = Some(cell.into()).filter(|&cell| self.grid.is_open(cell))?;
        match &self.store {
            Store::Packed(packed) => packed.distance(&self.grid, goal, cell),
            Store::Whole(maps) => maps.get(goal)?.get(cell),
        }
    }

    /// The path of [`next_step`](Self::next_step)s from `cell` to a goal.
    pub fn path(&self, goal: usize, cell: impl Into<Cell>) -> Option<Path> {
        let first = cell.into();
        let distance = self.distance(goal, first)?;
        let walk = std::iter::successors(Some(first), |&cell| self.next_step(goal, cell));
        Some(Path { cells: walk.take(distance as usize + 1).collect(), distance })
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
