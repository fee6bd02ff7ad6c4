use std::fmt;

use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, DistanceMap, Error, Grid, Shape};

use crate::base::{Node, Outcome, Output};
use crate::kernel::queue::states::{Rule, States};
use crate::{Layered, Path, Scratch, Search};

/// A [`Search`] in which the walker has a state, such as the keys that it holds. Made by
/// [`Search::with_states`].
///
/// It takes one bit for each cell and state, and for a path 12 bytes for each that it visits.
/// Where a rule fits a table, a [`Layered`] grid is several times faster.
///
/// Its methods fail as the search's do, if cells times states pass
/// [`MAX_CELLS`](crate::MAX_CELLS), or if the rule gives a state that is too large.
///
/// ```
/// use gridwave_bfs::{Grid, Search};
///
/// // The state is the steps taken, and the battery lasts for three.
/// let robot = Search::new((0, 0)).with_states(4, |steps, _, _| (steps < 3).then_some(steps + 1));
/// let range = robot.lower_is_better().distances(&Grid::open((1, 9))?)?;
/// assert_eq!(range.max(), Some(3));
/// # Ok::<(), gridwave_bfs::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct StateSearch<R> {
    search: Search,
    count: usize,
    rule: R,
    is_lower_better: bool,
}

/// A path, and the walker's state along it.
///
/// ```
/// use gridwave_bfs::{Grid, Layered};
///
/// let digger = Layered::through_walls(&".#.".parse::<Grid>()?, 1)?;
/// let found = digger.path((0, 0), (0, 2))?.unwrap();
/// assert_eq!(found.path().cells(), [(0, 0), (0, 1), (0, 2)]);
/// assert_eq!(found.states(), [0, 1, 1]);
/// # Ok::<(), gridwave_bfs::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StatePath {
    path: Path,
    states: Vec<usize>,
}

impl StatePath {
    pub(crate) fn along(route: &[Node]) -> Result<Self, Error> {
        Ok(Self {
            path: Path::along(route)?,
            states: memory::collect(route.iter().map(|node| node.state))?,
        })
    }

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
    /// To the grid's corner rule, a cell is a wall while the rule forbids every step into it.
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
    /// For the path, or for many searches on one grid, use [`Layered::through_walls`].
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
        let walls = grid.shape().cell_count() - grid.open_count();
        self.clone().in_state(0).distance(&Layered::breaking(grid, most.min(walls))?, goal.into())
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
        self.distances_with(grid, &mut Scratch::new())
    }

    /// [`distances`](Self::distances) with working memory that is used again.
    pub fn distances_with(&self, grid: &Grid, scratch: &mut Scratch) -> Result<DistanceMap, Error> {
        let states = self.begin(grid, scratch, false)?;
        let mut map = DistanceMap::new();
        states.distances(&mut Output::of(&mut map, grid)?)?;
        Ok(map)
    }

    /// The distance of the nearest cell and state that `is_goal` accepts.
    pub fn distance(
        &self,
        grid: &Grid,
        is_goal: impl Fn(Cell, usize) -> bool,
    ) -> Result<Option<u32>, Error> {
        self.distance_with(grid, is_goal, &mut Scratch::new())
    }

    /// [`distance`](Self::distance) with working memory that is used again.
    pub fn distance_with(
        &self,
        grid: &Grid,
        is_goal: impl Fn(Cell, usize) -> bool,
        scratch: &mut Scratch,
    ) -> Result<Option<u32>, Error> {
        let route = self.route(grid, is_goal, scratch, false)?;
        Ok(route.and_then(|route| Some(route.last()?.distance)))
    }

    /// A shortest path to a cell and state that `is_goal` accepts.
    pub fn path(
        &self,
        grid: &Grid,
        is_goal: impl Fn(Cell, usize) -> bool,
    ) -> Result<Option<StatePath>, Error> {
        self.path_with(grid, is_goal, &mut Scratch::new())
    }

    /// [`path`](Self::path) with working memory that is used again.
    pub fn path_with(
        &self,
        grid: &Grid,
        is_goal: impl Fn(Cell, usize) -> bool,
        scratch: &mut Scratch,
    ) -> Result<Option<StatePath>, Error> {
        self.route(grid, is_goal, scratch, true)?.as_deref().map(StatePath::along).transpose()
    }

    fn route(
        &self,
        grid: &Grid,
        is_goal: impl Fn(Cell, usize) -> bool,
        scratch: &mut Scratch,
        keeps_route: bool,
    ) -> Result<Option<Vec<Node>>, Error> {
        let shape = grid.shape();
        self.begin(grid, scratch, keeps_route)?
            .route(|cell, state| is_goal(shape.cell(cell), state))
    }

    fn begin<'a>(
        &'a self,
        grid: &'a Grid,
        scratch: &'a mut Scratch,
        keeps_route: bool,
    ) -> Result<States<'a, Asked<'a, R>>, Error> {
        let query = self.search.query(grid, &mut scratch.overlay)?;
        grid.shape().require_layers(self.count)?;
        scratch.engine.states(query, Asked { search: self, shape: grid.shape() }, keeps_route)
    }
}

/// A closure as the queue's rule.
struct Asked<'a, R> {
    search: &'a StateSearch<R>,
    shape: Shape,
}

impl<R: Fn(usize, Cell, Cell) -> Option<usize>> Rule for Asked<'_, R> {
    fn count(&self) -> usize {
        self.search.count
    }

    fn is_lower_better(&self) -> bool {
        self.search.is_lower_better
    }

    fn begin(&mut self, _: usize, _: u32) -> Result<Option<usize>, Error> {
        Ok(Some(0))
    }

    #[inline(always)]
    fn step(&self, state: usize, from: usize, to: usize, _: usize) -> Outcome {
        let after = (self.search.rule)(state, self.shape.cell(from), self.shape.cell(to));
        // A state that is too large stays so, for the queue to refuse.
        after.map_or(Outcome::FORBIDDEN, |after| Outcome {
            after: after.min(self.count()) as u32,
            cost: 0,
        })
    }

    fn may_shut_corners(&self) -> bool {
        true
    }

    fn shuts_corner(&self, state: usize, cell: Cell, grid: &Grid) -> bool {
        let mut steps = grid.steps_into(cell).peekable();
        steps.peek().is_some()
            && steps.all(|step| (self.search.rule)(state, step.cell, cell).is_none())
    }
}

impl<R> fmt::Debug for StateSearch<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("StateSearch");
        fields.field("search", &self.search).field("count", &self.count).finish_non_exhaustive()
    }
}
