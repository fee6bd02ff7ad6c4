use std::fmt;

use gridwave_grid::{Cell, DistanceMap, Error, Grid};

use crate::base::Source;
use crate::engine::Overlay;
use crate::engine::plan::{Choice, Facts, Job, Kernel, plan};
use crate::kernel::queue::breaks;
use crate::kernel::queue::states::{Rule, States};
use crate::{Path, Search};

/// A [`Search`] in which the walker has a state, such as the keys that it holds. Made by
/// [`Search::with_states`].
///
/// It takes one bit for each cell and state, and a few more for a path. Its methods fail as the
/// search's do, if cells times states pass [`MAX_CELLS`](crate::MAX_CELLS), or if the rule gives a
/// state that is too large.
#[derive(Clone)]
#[must_use]
pub struct StateSearch<R> {
    search: Search,
    count: usize,
    rule: R,
    is_lower_better: bool,
}

/// A path, and the walker's state along it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StatePath {
    path: Path,
    states: Vec<usize>,
}

impl StatePath {
    /// The cells and the distance. A cell may come more than once, in different states.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The state on each cell of the path.
    pub fn states(&self) -> &[usize] {
        &self.states
    }
}

impl Search {
    /// Gives the walker one of `count` states; it starts in state 0. `rule(state, from, to)` is the
    /// state after a step, or `None` to forbid it. The rule sees only steps that the grid allows.
    ///
    /// To break through at most one wall, search an open grid and count the walls entered:
    ///
    /// ```
    /// use gridwave_bfs::{Grid, Search};
    ///
    /// let walls: Grid = ".#.#.\n...#.".parse()?;
    /// let breaker = Search::new((0, 0)).with_states(2, |broken, _, to| {
    ///     Some(broken + usize::from(!walls.is_open(to))).filter(|&broken| broken <= 1)
    /// });
    /// assert_eq!(breaker.distance(&Grid::open(walls.shape())?, |cell, _| cell == (0, 4))?, Some(6));
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    ///
    /// To fetch a key for a door:
    ///
    /// ```
    /// use gridwave_bfs::{Grid, Search};
    ///
    /// let hall = b"k.@DE";
    /// let thief = Search::new((0, 2)).with_states(2, |keys, _, to| match hall[to.col] {
    ///     b'k' => Some(1),
    ///     b'D' if keys == 0 => None,
    ///     _ => Some(keys),
    /// });
    /// let found = thief.path(&Grid::open((1, 5))?, |cell, _| hall[cell.col] == b'E')?.unwrap();
    /// assert_eq!(found.states(), [0, 0, 1, 1, 1, 1, 1]);
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn with_states<R>(self, count: usize, rule: R) -> StateSearch<R>
    where
        R: Fn(usize, Cell, Cell) -> Option<usize>,
    {
        StateSearch { search: self, count, rule, is_lower_better: false }
    }
}

impl Search {
    /// The distance to `goal` for a walker that may enter up to `most` walls. Sources and the goal
    /// may be walls too, but [`blocked`](Self::blocked) cells stay closed.
    ///
    /// It is a few times faster than the same rule in [`with_states`](Self::with_states).
    ///
    /// ```
    /// use gridwave_bfs::{Grid, Search};
    ///
    /// let (grid, search): (Grid, _) = (".#.#.".parse()?, Search::new((0, 0)));
    /// assert_eq!(search.distance_through_walls(&grid, (0, 4), 1)?, None);
    /// assert_eq!(search.distance_through_walls(&grid, (0, 4), 2)?, Some(4));
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn distance_through_walls(
        &self,
        grid: &Grid,
        goal: impl Into<Cell>,
        most: usize,
    ) -> Result<Option<u32>, Error> {
        let (shape, mut overlay) = (grid.shape(), Overlay::default());
        let (goal, most) =
            (shape.require(goal.into())?, most.min(shape.cell_count() - grid.open_count()));
        let ground = grid.without_walls()?;
        let query = self.query(&ground, &mut overlay)?;
        if plan(Facts::new(Job::ThroughWalls(most), query), Choice::Auto)? == Kernel::Breaks {
            return Ok(breaks::distance(query, grid, most, goal));
        }
        let rule = |broken, _, to| {
            Some(broken + usize::from(!grid.is_open(to))).filter(|&broken| broken <= most)
        };
        self.clone()
            .with_states(most + 1, rule)
            .lower_is_better()
            .distance(&ground, |cell, _| cell == goal)
    }
}

impl<R: Fn(usize, Cell, Cell) -> Option<usize>> StateSearch<R> {
    /// Promises that whatever the walker can do in one state, it can do in any lower one, as with
    /// a budget that is being spent. Far fewer visits are then needed.
    pub fn lower_is_better(self) -> Self {
        Self { is_lower_better: true, ..self }
    }

    /// Each cell's least distance, in any state.
    pub fn distances(&self, grid: &Grid) -> Result<DistanceMap, Error> {
        States::new(self.search.query(grid, &mut Overlay::default())?, self, false)?.distances()
    }

    /// The distance of the nearest cell and state that `is_goal` accepts.
    pub fn distance(
        &self,
        grid: &Grid,
        is_goal: impl Fn(Cell, usize) -> bool,
    ) -> Result<Option<u32>, Error> {
        let mut overlay = Overlay::default();
        let mut states = States::new(self.search.query(grid, &mut overlay)?, self, false)?;
        Ok(states.search(|visit| is_goal(visit.cell, visit.state))?.map(|end| end.distance))
    }

    /// A shortest path to a cell and state that `is_goal` accepts.
    pub fn path(
        &self,
        grid: &Grid,
        is_goal: impl Fn(Cell, usize) -> bool,
    ) -> Result<Option<StatePath>, Error> {
        let mut overlay = Overlay::default();
        let mut states = States::new(self.search.query(grid, &mut overlay)?, self, true)?;
        Ok(states.search(|visit| is_goal(visit.cell, visit.state))?.map(|end| {
            let (cells, states) = states.path(end);
            StatePath { path: Path { cells, distance: end.distance }, states }
        }))
    }
}

impl<R: Fn(usize, Cell, Cell) -> Option<usize>> Rule for StateSearch<R> {
    const MAY_WAIT: bool = false;

    fn count(&self) -> usize {
        self.count
    }

    fn is_lower_better(&self) -> bool {
        self.is_lower_better
    }

    fn begin(&self, _: Source) -> Option<usize> {
        Some(0)
    }

    #[inline(always)]
    fn enter(&self, state: usize, from: Cell, to: Cell, _: u64) -> Option<usize> {
        (self.rule)(state, from, to)
    }
}

impl<R> fmt::Debug for StateSearch<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("StateSearch");
        fields.field("search", &self.search).field("count", &self.count).finish_non_exhaustive()
    }
}
