use std::fmt;

use gridwave_bfs::Cell;

use crate::graph::Vertex;

/// Where each unit is at each tick, from the starts at tick 0 until all are on their goals. A
/// [`Planner`](crate::Planner) makes it.
///
/// ```
/// use gridwave_bfs::Grid;
/// use gridwave_fleet::Planner;
///
/// let plan = Planner::new([(0, 0), (0, 1)], [(0, 1), (0, 3)]).plan(&Grid::open((1, 4))?)?.unwrap();
/// assert_eq!((plan.ticks(), plan.sum_of_costs()), (2, 3));
/// assert_eq!(plan.cells(1).collect::<Vec<_>>(), [(0, 1), (0, 2)]);
/// # Ok::<(), gridwave_fleet::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Plan {
    pub(crate) paths: Vec<Vec<Vertex>>,
    pub(crate) lower_bound: u64,
}

impl Plan {
    /// The number of units.
    pub fn units(&self) -> usize {
        self.paths.len()
    }

    /// The tick from which every unit stays on its goal, also called the makespan.
    pub fn ticks(&self) -> usize {
        self.paths.iter().map(|path| path.len() - 1).max().unwrap_or(0)
    }

    /// The sum of the units' costs. A unit's cost is the tick from which it stays on its goal.
    pub fn sum_of_costs(&self) -> u64 {
        self.paths.iter().map(|path| path.len() as u64 - 1).sum()
    }

    /// The sum of the fewest ticks that each unit would need alone. No plan costs less.
    pub fn lower_bound(&self) -> u64 {
        self.lower_bound
    }

    /// Every unit's cell at a tick. After the last tick they stay on their goals.
    pub fn cells(&self, tick: usize) -> impl ExactSizeIterator<Item = Cell> {
        self.paths.iter().map(move |path| path[tick.min(path.len() - 1)].cell())
    }

    /// For each unit, its cell at each tick up to the one from which it stays on its goal.
    pub fn paths(&self) -> impl ExactSizeIterator<Item = impl ExactSizeIterator<Item = Cell>> {
        self.paths.iter().map(|path| path.iter().map(|vertex| vertex.cell()))
    }
}

impl fmt::Debug for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (units, ticks, sum) = (self.units(), self.ticks(), self.sum_of_costs());
        write!(f, "Plan({units} units, {ticks} ticks, sum of costs {sum})")
    }
}
