use std::fmt;

use gridwave_bfs::{Cell, Grid, IntoCells, Scratch};
use gridwave_grid::raw::memory;
use oorandom::Rand32;

use crate::Error;
use crate::deadline::Deadline;
use crate::graph::{FREE_STEPS, Vertex};
use crate::pibt::Pibt;
use crate::world::{World, check_goal, check_start};

/// Units that move a tick at a time, each towards its own goal.
///
/// Between ticks, goals may change, units may come and go, and cells may open and shut. A unit on
/// its goal stays there, but steps aside for others. Units may share a goal, and then take turns
/// on it. A call that fails changes nothing.
///
/// A fleet looks only one tick ahead, and works its way out of a jam by chance. In a crowded maze
/// that can take long; a [`Planner`](crate::Planner) finds the way out beforehand.
///
/// ```
/// use gridwave_fleet::Fleet;
///
/// let corridor = ".....\n###.#".parse()?;
/// let mut fleet = Fleet::new(&corridor, [(0, 0), (0, 4)], [(0, 4), (0, 0)])?;
/// while fleet.cells() != fleet.goals() {
///     fleet.step()?;
/// }
/// assert_eq!(fleet.cells(), [(0, 4), (0, 0)]);
/// # Ok::<(), gridwave_fleet::Error>(())
/// ```
pub struct Fleet {
    pibt: Pibt,
    cells: Vec<Cell>,
    goals: Vec<Cell>,
    /// The grid, if cells have opened or shut since the goals were searched from.
    edited: Option<Grid>,
    scratch: Scratch,
}

impl Fleet {
    /// One unit for each start, with the goal at the same place in `goals`.
    ///
    /// Fails if the grid is of the wrong kind, a start or goal is a wall, two units start on one
    /// cell, or a goal is out of reach.
    pub fn new(grid: &Grid, starts: impl IntoCells, goals: impl IntoCells) -> Result<Self, Error> {
        let cells = memory::collect(starts.into_cells())?;
        let goals = memory::collect(goals.into_cells())?;
        let mut scratch = Scratch::new();
        let pibt =
            Pibt::new(grid, (&cells, &goals), 0, &mut scratch, &mut Deadline::new(&mut || false))?;
        Ok(Self { pibt, cells, goals, edited: None, scratch })
    }

    /// Seeds the choice among equally good steps. The default is 0.
    #[must_use]
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.pibt.random = Rand32::new(seed);
        self
    }

    /// Runs one tick, and gives every unit's cell.
    ///
    /// Fails only if memory runs out, or if cells have opened or shut and the new searches overflow.
    pub fn step(&mut self) -> Result<&[Cell], Error> {
        self.follow_edits()?;
        self.pibt.reserve(0)?;
        self.pibt.tick();
        for (unit, cell) in self.cells.iter_mut().enumerate() {
            *cell = self.pibt.at(unit).cell();
        }
        Ok(&self.cells)
    }

    /// Every unit's cell.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Every unit's goal.
    pub fn goals(&self) -> &[Cell] {
        &self.goals
    }

    /// The number of units.
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// Whether there is no unit.
    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    /// The fleet's own copy of the grid, with the cells that were opened and shut.
    pub fn grid(&self) -> &Grid {
        self.edited.as_ref().unwrap_or(self.pibt.world.graph.grid())
    }

    /// The memory that the ways to the goals take. Units with one goal share one way, which is
    /// dropped when the last of them no longer needs it.
    pub fn table_bytes(&self) -> usize {
        self.pibt.world.table_bytes()
    }

    /// Sends a unit to another goal, which must be open and within its reach.
    pub fn set_goal(&mut self, unit: usize, goal: impl Into<Cell>) -> Result<(), Error> {
        self.check_unit(unit)?;
        let goal = check_goal(self.grid(), unit, goal.into())?;
        self.follow_edits()?;
        self.pibt.set_goal(unit, goal, &mut self.scratch)?;
        self.goals[unit] = goal.cell();
        Ok(())
    }

    /// Adds a unit after the others, and gives its number. It fails as [`new`](Self::new) does.
    pub fn add(&mut self, start: impl Into<Cell>, goal: impl Into<Cell>) -> Result<usize, Error> {
        let unit = self.len();
        let start = check_start(self.grid(), unit, start.into())?;
        let goal = check_goal(self.grid(), unit, goal.into())?;
        if let Some(other) = self.pibt.unit_at(start) {
            return Err(Error::SharedStart { units: [other, unit], cell: start.cell() });
        }
        self.follow_edits()?;
        memory::reserve(&mut self.cells, 1)?;
        memory::reserve(&mut self.goals, 1)?;
        self.pibt.add(start, goal, &mut self.scratch)?;
        self.cells.push(start.cell());
        self.goals.push(goal.cell());
        Ok(unit)
    }

    /// Removes a unit. As in a `Vec`, the number of each later unit falls by one.
    pub fn remove(&mut self, unit: usize) -> Result<(), Error> {
        self.check_unit(unit)?;
        self.pibt.remove(unit);
        self.cells.remove(unit);
        self.goals.remove(unit);
        Ok(())
    }

    /// Opens or shuts cells. A unit that this cuts off from its goal waits until there is a way.
    ///
    /// The fleet searches again from every goal when it next needs to, so make all of a tick's
    /// edits together. Fails if a unit stands on a cell that is to be shut, or has it as its goal.
    pub fn set_open(&mut self, cells: impl IntoCells, open: bool) -> Result<(), Error> {
        let mut changed = Vec::new();
        for cell in cells.into_cells() {
            if self.grid().is_open(self.grid().shape().require(cell)?) == open {
                continue;
            }
            let users = [self.pibt.unit_at(Vertex::of(cell)), self.pibt.world.unit_with_goal(cell)];
            if let Some(unit) = users.into_iter().flatten().next() {
                return Err(Error::InUse { unit, cell });
            } else if open && self.grid().cost(cell) == Some(0) {
                return Err(gridwave_bfs::Error::unsupported(FREE_STEPS).into());
            }
            memory::push(&mut changed, cell)?;
        }
        for cell in changed {
            let grid = match &mut self.edited {
                Some(grid) => grid,
                none => none.insert(self.pibt.world.graph.grid().try_clone()?),
            };
            grid.set_open(cell, open)?;
        }
        Ok(())
    }

    fn follow_edits(&mut self) -> Result<(), Error> {
        if let Some(grid) = &self.edited {
            let (goals, never) = (self.pibt.world.goals(), &mut || false);
            let world = World::new(grid, goals, &mut self.scratch, &mut Deadline::new(never))?;
            self.pibt.set_world(world);
            self.edited = None;
        }
        Ok(())
    }

    fn check_unit(&self, unit: usize) -> Result<(), Error> {
        let count = self.len();
        if unit < count { Ok(()) } else { Err(Error::NoSuchUnit { unit, count }) }
    }
}

impl Clone for Fleet {
    fn clone(&self) -> Self {
        Self {
            pibt: self.pibt.clone(),
            cells: self.cells.clone(),
            goals: self.goals.clone(),
            edited: self.edited.clone(),
            scratch: Scratch::new(),
        }
    }
}

impl fmt::Debug for Fleet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (shape, away) = (self.grid().shape(), self.pibt.order().len());
        write!(f, "Fleet({shape}, {} units, {away} under way)", self.len())
    }
}
