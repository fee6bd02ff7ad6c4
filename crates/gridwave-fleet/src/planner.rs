use std::collections::HashMap;
use std::time::{Duration, Instant};

use gridwave_bfs::{Cell, Grid, IntoCells, Scratch, Search};
use gridwave_grid::raw::memory;

use crate::deadline::{CELLS_PER_WORK, Deadline};
use crate::pibt::Pibt;
use crate::{Error, Plan, lacam, lns};

/// Finds a whole [`Plan`] that takes each unit from its start to its goal.
///
/// Given time, it finds a plan whenever there is one. The same seed gives the same first plan on
/// every processor.
///
/// ```
/// use std::time::Duration;
///
/// use gridwave_bfs::Grid;
/// use gridwave_fleet::Planner;
///
/// let swap = Planner::new([(0, 0), (0, 2)], [(0, 2), (0, 0)]);
/// assert_eq!(swap.plan(&Grid::open((1, 3))?)?, None);
///
/// let careful = swap.improve(true).time_limit(Duration::from_secs(2));
/// assert_eq!(careful.plan(&Grid::open((2, 3))?)?.unwrap().sum_of_costs(), 6);
/// # Ok::<(), gridwave_fleet::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Planner {
    starts: Vec<Cell>,
    goals: Vec<Cell>,
    time_limit: Duration,
    improves: bool,
    seed: u64,
}

impl Planner {
    /// One unit for each start, with the goal at the same place in `goals`.
    pub fn new(starts: impl IntoCells, goals: impl IntoCells) -> Self {
        Self {
            starts: starts.into_cells().collect(),
            goals: goals.into_cells().collect(),
            time_limit: Duration::from_secs(10),
            improves: false,
            seed: 0,
        }
    }

    /// How long [`plan`](Self::plan) may take. The default is ten seconds.
    pub fn time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// Whether to spend the rest of the time on lowering the first plan's sum of costs. That ends
    /// early if nothing more seems to be gained.
    pub fn improve(self, improves: bool) -> Self {
        Self { improves, ..self }
    }

    /// Seeds the choice among equally good steps. The default is 0.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// A plan, or `None` if there is none.
    ///
    /// Fails with [`Error::TimedOut`] if it cannot tell in time. It also fails if the grid is of
    /// the wrong kind, a start or goal is a wall or is shared, or a goal is out of reach.
    pub fn plan(&self, grid: &Grid) -> Result<Option<Plan>, Error> {
        let start = Instant::now();
        self.plan_until(grid, || start.elapsed() >= self.time_limit)
    }

    /// [`plan`](Self::plan), which keeps asking `is_over` in place of the clock. Use it to stop on
    /// request, or in WebAssembly, where the standard library has no clock.
    pub fn plan_until(
        &self,
        grid: &Grid,
        mut is_over: impl FnMut() -> bool,
    ) -> Result<Option<Plan>, Error> {
        self.run(grid, &mut Deadline::new(&mut is_over))
    }

    fn run(&self, grid: &Grid, deadline: &mut Deadline<'_>) -> Result<Option<Plan>, Error> {
        self.check_goals_differ(grid)?;
        let (ends, scratch) = ((&self.starts[..], &self.goals[..]), &mut Scratch::new());
        let mut pibt = Pibt::new(grid, ends, self.seed, scratch, deadline)?;
        let lower_bound = self.lower_bound(&pibt, scratch, deadline)?;
        let Some(mut paths) = lacam::solve(&mut pibt, deadline)? else { return Ok(None) };
        if self.improves {
            match lns::improve(&pibt.world, &mut paths, pibt.random, deadline) {
                Ok(()) | Err(Error::TimedOut) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(Some(Plan { paths, lower_bound }))
    }

    fn check_goals_differ(&self, grid: &Grid) -> Result<(), Error> {
        let mut owners = HashMap::new();
        memory::reserve_entries(&mut owners, self.goals.len())?;
        // A goal that is not open gets a better message later.
        for (unit, &cell) in self.goals.iter().enumerate().filter(|(_, cell)| grid.is_open(*cell)) {
            if let Some(other) = owners.insert(cell, unit) {
                return Err(Error::SharedGoal { units: [other, unit], cell });
            }
        }
        Ok(())
    }

    /// The sum of the fewest steps, which the table knows unless steps have costs.
    fn lower_bound(
        &self,
        pibt: &Pibt,
        scratch: &mut Scratch,
        deadline: &mut Deadline<'_>,
    ) -> Result<u64, Error> {
        let world = &pibt.world;
        if world.graph.grid().has_unit_steps() {
            let distance = |unit| world.distance(unit, pibt.at(unit)).map(u64::from);
            return (0..pibt.len()).map(distance).sum();
        }
        let plain = world.graph.grid().try_clone()?.without_costs();
        let steps = |(&start, &goal): (&Cell, &Cell)| {
            deadline.spend(plain.shape().cell_count() / CELLS_PER_WORK)?;
            let path = Search::new(start).path_with(&plain, goal, scratch)?;
            Ok(path.map_or(0, |path| u64::from(path.distance())))
        };
        self.starts.iter().zip(&self.goals).map(steps).sum()
    }
}
