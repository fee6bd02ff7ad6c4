use std::cmp::Ordering;
use std::fmt;
use std::ops::ControlFlow;

use gridwave_grid::raw::{Family, Features, memory};
use gridwave_grid::{Cell, Error, Grid, IntoCells, Wrap};

use super::batch::Threads;
use crate::Scratch;
use crate::base::{Path, Query, Source};
use crate::kernel::derive::residues::{Code, Residues};
use crate::simd::Backend;

/// The way from every cell to each of many goals, in far less memory than their distance maps.
///
/// It keeps only the low bits of each distance, which tell in constant time which neighbour is
/// nearer. An exact distance takes a short walk, to one of the cells whose distance is kept whole.
///
/// | The dearest step costs | Bits for each cell and goal |
/// |---|---|
/// | 1, with 4 moves | 1 |
/// | 1 | 2 |
/// | up to 7 | 4 |
/// | up to 127 | 8 |
/// | up to 32,767, as with octile moves | 16 |
///
/// It needs a 2-D grid with 4, 8 or hex moves and no joined edges, on which no step is free.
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
    code: Code,
    /// For each goal, the distances to it.
    maps: Vec<Residues>,
    /// The distances to the anchors, which lead any cell to one.
    guide: Option<Residues>,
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
        let Features { family, wrap, .. } = grid.features();
        if !matches!(family, Family::Four | Family::Eight(_) | Family::Hex) || wrap != Wrap::None {
            return Err(Error::unsupported(
                "a table needs a 2-D grid with 4, 8 or hex moves and no wrapping",
            ));
        } else if grid.step_cost_bounds().0 == 0 {
            return Err(Error::unsupported(
                "a table needs cells, moves and portals that cost at least 1, so that every step gets nearer",
            ));
        }
        grid.require_room_for_copy()?;
        let (grid, code) = (grid.without_cache(), Code::new(grid)?);
        let anchors = memory::collect(code.anchors().map(|cell| Source { cell, start: 0 }))?;
        let mut table =
            Self { grid, goals: Vec::new(), code, maps: Vec::new(), guide: None, backend };
        if !anchors.is_empty() {
            table.guide = Some(table.search(&anchors, &mut Scratch::new())?);
        }
        table.add_goals(goals)?;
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
        self.add(goals, Threads::All(&progress))
    }

    /// [`add_goals`](Self::add_goals) on this thread alone, with working memory that is used again.
    pub fn add_goals_with(
        &mut self,
        goals: impl IntoCells,
        scratch: &mut Scratch,
    ) -> Result<(), Error> {
        self.add(goals, Threads::This(scratch))
    }

    fn add(&mut self, goals: impl IntoCells, threads: Threads<'_>) -> Result<(), Error> {
        let goals = memory::collect(goals.into_cells())?;
        goals.iter().try_for_each(|&goal| self.grid.require_open(goal))?;
        memory::require_room(goals.len(), self.code.bytes_each())?;
        memory::reserve(&mut self.goals, goals.len())?;
        let maps = threads
            .run(&goals, |&cell, scratch| self.search(&[Source { cell, start: 0 }], scratch))?;
        memory::extend(&mut self.maps, maps)?;
        self.goals.extend(goals);
        Ok(())
    }

    /// Replaces a goal. If it fails, the table is as it was.
    ///
    /// ```
    /// use gridwave_bfs::{Grid, Table};
    ///
    /// let mut table = Table::new(&Grid::open((1, 9))?, (0, 0))?;
    /// table.set_goal(0, (0, 8))?;
    /// assert_eq!(table.distance(0, (0, 5)), Some(3));
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn set_goal(&mut self, goal: usize, cell: impl Into<Cell>) -> Result<(), Error> {
        self.set_goal_with(goal, cell, &mut Scratch::new())
    }

    /// [`set_goal`](Self::set_goal) with working memory that is used again.
    pub fn set_goal_with(
        &mut self,
        goal: usize,
        cell: impl Into<Cell>,
        scratch: &mut Scratch,
    ) -> Result<(), Error> {
        let cell = cell.into();
        if goal >= self.goals.len() {
            return Err(Error::unsupported("the table has no goal with that number"));
        }
        self.maps[goal] = self.search(&[Source { cell, start: 0 }], scratch)?;
        self.goals[goal] = cell;
        Ok(())
    }

    /// Removes a goal and returns its cell, if there is one. The last goal takes its number.
    pub fn swap_remove_goal(&mut self, goal: usize) -> Option<Cell> {
        self.goals.get(goal)?;
        self.maps.swap_remove(goal);
        Some(self.goals.swap_remove(goal))
    }

    /// The distances to some sources, of which there is at least one.
    fn search(&self, sources: &[Source], scratch: &mut Scratch) -> Result<Residues, Error> {
        let Scratch { engine, map, overlay, .. } = scratch;
        // The search prepares the scratch's copy of the grid, so the table does not keep that.
        let grid = overlay.close(&self.grid, [], &[])?;
        let query = Query::new(grid, sources, None)?.backward();
        engine.backend = self.backend;
        engine.residues(query, &self.code, map)
    }

    /// The grid, as it was when the table was made.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The goals, in order.
    pub fn goals(&self) -> &[Cell] {
        &self.goals
    }

    /// The memory that the table holds, but for the costs, steps and portals that it shares with the grid.
    pub fn bytes(&self) -> usize {
        let spare = size_of::<Residues>() * (self.maps.capacity() - self.maps.len());
        let maps = self.code.bytes_each() * (self.maps.len() + self.guide.iter().len());
        let goals = size_of::<Cell>() * self.goals.capacity();
        size_of::<Self>()
            + size_of_val(self.grid.words())
            + self.code.bytes()
            + spare
            + maps
            + goals
    }

    /// The first neighbour of `cell`, in the order of the moves, that is on a shortest path to a
    /// goal; `None` on the goal, or if it cannot be reached. Portals come after the moves.
    #[inline]
    pub fn next_step(&self, goal: usize, cell: impl Into<Cell>) -> Option<Cell> {
        let cell = Some(cell.into()).filter(|&cell| self.grid.is_open(cell))?;
        self.code.next_step(self.maps.get(goal)?, &self.grid, cell)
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
        let map = self.maps.get(goal).filter(|map| self.code.reaches(map, &self.grid, cell))?;
        Some(self.code.rise(map, cell, neighbour)?.cmp(&0))
    }

    /// How much farther from a goal `neighbour` is than `cell`, in a few nanoseconds.
    ///
    /// Unlike [`compare`](Self::compare), it does not check that one step joins the two, or that
    /// the goal can be reached from `cell`; if not, the answer means nothing. It is `None` if
    /// `neighbour` lies beyond a one-way step from which the goal cannot be reached.
    #[doc(hidden)]
    #[inline(always)]
    pub fn rise(
        &self,
        goal: usize,
        cell: impl Into<Cell>,
        neighbour: impl Into<Cell>,
    ) -> Option<i64> {
        let (shape, cell, neighbour) = (self.grid.shape(), cell.into(), neighbour.into());
        let map =
            self.maps.get(goal).filter(|_| shape.contains(cell) && shape.contains(neighbour))?;
        self.code.rise(map, cell, neighbour)
    }

    /// The exact distance from `cell` to a goal, or `None` if it cannot be reached.
    pub fn distance(&self, goal: usize, cell: impl Into<Cell>) -> Option<u32> {
        let cell = Some(cell.into()).filter(|&cell| self.grid.is_open(cell))?;
        self.code.distance(self.maps.get(goal)?, self.guide.as_ref(), &self.grid, cell)
    }

    /// The path of [`next_step`](Self::next_step)s from `cell` to a goal.
    pub fn path(&self, goal: usize, cell: impl Into<Cell>) -> Option<Path> {
        let first = cell.into();
        let distance = self.distance(goal, first)?;
        let walk = std::iter::successors(Some(first), |&cell| self.next_step(goal, cell));
        Some(Path { cells: walk.collect(), distance })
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
