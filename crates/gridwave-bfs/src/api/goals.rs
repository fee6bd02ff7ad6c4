use std::fmt;
use std::rc::Rc;
use std::sync::Arc;

use gridwave_grid::raw::{Reach, memory};
use gridwave_grid::{Cell, DistanceMap, Error, Grid, IntoCells, UNREACHED};
use smallvec::SmallVec;

use super::search::within::BESIDE;
use crate::base::{Targets, sort_by_key};
use crate::{Scratch, Search};

/// Where a path may end, and which path is wanted. One cell or many convert into it. It may hold
/// any closure, so it stays on its thread; [`SendGoals`] does not.
///
/// ```
/// use gridwave_bfs::{Goals, Grid, path};
///
/// let grid: Grid = "...#.".parse()?;
/// let goals = Goals::new((0, 4)).or_closest();
/// assert_eq!(path(&grid, (0, 0), goals)?.unwrap().cells().last().unwrap(), &(0, 2));
/// # Ok::<(), gridwave_bfs::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Goals<'a> {
    /// Sorted.
    cells: SmallVec<[Cell; 1]>,
    predicate: Option<Rc<dyn Fn(Cell) -> bool + 'a>>,
    pub(crate) is_closest: bool,
    pub(super) is_straight: bool,
    within: Option<u32>,
}

impl<'a> Goals<'a> {
    /// Any of these cells.
    pub fn new(cells: impl IntoCells) -> Self {
        let mut cells: SmallVec<_> = cells.into_cells().collect();
        sort_by_key(&mut cells, |&cell| cell);
        Self { cells, predicate: None, is_closest: false, is_straight: false, within: None }
    }

    /// Any cell that `is_goal` accepts. It is asked about cells as the search reaches them.
    ///
    /// ```
    /// use gridwave_bfs::{Goals, Grid, path};
    ///
    /// let to_the_river = Goals::matching(|cell| cell.row + cell.col >= 7);
    /// assert_eq!(path(&Grid::open((9, 9))?, (1, 1), to_the_river)?.unwrap().distance(), 5);
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn matching(is_goal: impl Fn(Cell) -> bool + 'a) -> Self {
        Self { predicate: Some(Rc::new(is_goal)), ..Self::new(Vec::<Cell>::new()) }
    }

    /// If no goal can be reached, ends as near to one as possible, counting moves on a grid with
    /// no walls. A tie goes to the shorter walk. A goal may then be a wall.
    ///
    /// ```
    /// use gridwave_bfs::{Goals, path};
    ///
    /// let grid = "..#.".parse()?;
    /// let near = path(&grid, (0, 0), Goals::new((0, 3)).or_closest())?.unwrap();
    /// assert_eq!(near.cells(), [(0, 0), (0, 1)]);
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn or_closest(self) -> Self {
        Self { is_closest: true, ..self }
    }

    /// Of all shortest paths, asks for one with the fewest turns.
    ///
    /// ```
    /// use gridwave_bfs::{Goals, Grid, path};
    ///
    /// let grid: Grid = "..#\n...\n...".parse()?;
    /// let one_turn = path(&grid, (0, 0), Goals::new((2, 2)).straight())?.unwrap();
    /// assert_eq!(one_turn.cells(), [(0, 0), (1, 0), (2, 0), (2, 1), (2, 2)]);
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn straight(self) -> Self {
        Self { is_straight: true, ..self }
    }

    /// Ends on the nearest cell that is at most so many moves from a goal, counting moves on a grid
    /// with no walls and no portals. A goal may then be a wall, or blocked. A
    /// [wide unit](Grid::with_agent) is within reach if any cell that it stands on is.
    ///
    /// ```
    /// use gridwave_bfs::{Goals, path};
    ///
    /// let grid = "...#.".parse()?;
    /// let to_the_tree = path(&grid, (0, 0), Goals::new((0, 3)).within(1))?.unwrap();
    /// assert_eq!(to_the_tree.cells(), [(0, 0), (0, 1), (0, 2)]);
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn within(self, moves: u32) -> Self {
        Self { within: Some(moves), ..self }
    }

    /// The cells on which a path may end: the goals, or the places within reach of them.
    pub(super) fn ends<'s>(
        &'s self,
        grid: &Grid,
        reach: &'s mut Reach,
    ) -> Result<Targets<'s>, Error> {
        let Some(moves) = self.within else { return Ok(self.targets()) };
        let matching = self
            .predicate
            .iter()
            .flat_map(|is_goal| grid.shape().cells().filter(|&cell| is_goal(cell)));
        let places = reach.find(grid, &mut self.cells.iter().copied().chain(matching), moves)?;
        sort_by_key(places, |&cell| cell);
        Ok(Targets::Listed(places))
    }

    fn targets(&self) -> Targets<'_> {
        self.predicate.as_deref().map_or(Targets::Listed(&self.cells), Targets::Matching)
    }

    #[inline]
    fn contains(&self, cell: Cell) -> bool {
        self.targets().contains(cell)
    }

    pub(super) fn check(&self, grid: &Grid) -> Result<(), Error> {
        self.cells.iter().try_for_each(|&goal| {
            if self.is_closest || self.within.is_some() {
                grid.shape().require(goal).map(drop)
            } else {
                grid.require_open(goal).map_err(|error| error.advising(BESIDE))
            }
        })
    }

    /// The reached cells that tie for closest, in row-major order; none unless that was asked for.
    pub(super) fn closest(&self, grid: &Grid, map: &DistanceMap) -> Result<Vec<Cell>, Error> {
        if !self.is_closest {
            return Ok(Vec::new());
        }
        let goals = memory::collect(grid.shape().cells().filter(|&cell| self.contains(cell)))?;
        let goals = Search::try_new(&goals)?;
        if goals.sources.is_empty() {
            return Ok(Vec::new());
        }
        let moves = grid.moves().clone().with_costs(|_| 1);
        let empty = Grid::open(grid.shape())?.with_moves(moves)?.with_wrap(grid.wrap())?;
        let gaps = goals.distances_to_sources(&empty, &mut Scratch::new())?;
        let rank = |(cell, walk)| (gaps.get(cell).unwrap_or(UNREACHED), walk);
        let best = map.reached().map(rank).min();
        let tied = map.reached().filter(|&reached| Some(rank(reached)) == best);
        memory::collect(tied.map(|(cell, _)| cell))
    }
}

impl<C: IntoCells> From<C> for Goals<'_> {
    fn from(cells: C) -> Self {
        Self::new(cells)
    }
}

impl fmt::Debug for Goals<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Goals").field("cells", &self.cells).finish_non_exhaustive()
    }
}

/// [`Goals`] that threads can share or hand on, such as a unit's orders. A search takes them by
/// value or by reference.
///
/// ```
/// use gridwave_bfs::{Grid, SendGoals, path};
///
/// let grid: Grid = "...#.".parse()?;
/// let orders = SendGoals::new((0, 4)).or_closest();
/// let worker = std::thread::spawn(move || path(&grid, (0, 0), &orders));
/// assert_eq!(worker.join().unwrap()?.unwrap().distance(), 2);
/// # Ok::<(), gridwave_bfs::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct SendGoals<'a> {
    /// Sorted.
    cells: SmallVec<[Cell; 1]>,
    predicate: Option<Arc<dyn Fn(Cell) -> bool + Send + Sync + 'a>>,
    is_closest: bool,
    is_straight: bool,
    within: Option<u32>,
}

impl<'a> SendGoals<'a> {
    /// As [`Goals::new`].
    pub fn new(cells: impl IntoCells) -> Self {
        let Goals { cells, is_closest, is_straight, within, .. } = Goals::new(cells);
        Self { cells, predicate: None, is_closest, is_straight, within }
    }

    /// As [`Goals::matching`].
    pub fn matching(is_goal: impl Fn(Cell) -> bool + Send + Sync + 'a) -> Self {
        Self { predicate: Some(Arc::new(is_goal)), ..Self::new(Vec::<Cell>::new()) }
    }

    /// As [`Goals::or_closest`].
    pub fn or_closest(self) -> Self {
        Self { is_closest: true, ..self }
    }

    /// As [`Goals::within`].
    pub fn within(self, moves: u32) -> Self {
        Self { within: Some(moves), ..self }
    }

    /// As [`Goals::straight`].
    pub fn straight(self) -> Self {
        Self { is_straight: true, ..self }
    }
}

impl<'a> From<SendGoals<'a>> for Goals<'a> {
    fn from(goals: SendGoals<'a>) -> Self {
        let SendGoals { cells, predicate, is_closest, is_straight, within } = goals;
        let predicate = predicate.map(|is_goal| Rc::new(move |cell| is_goal(cell)) as Rc<_>);
        Self { cells, predicate, is_closest, is_straight, within }
    }
}

impl<'a> From<&SendGoals<'a>> for Goals<'a> {
    fn from(goals: &SendGoals<'a>) -> Self {
        goals.clone().into()
    }
}

impl fmt::Debug for SendGoals<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SendGoals").field("cells", &self.cells).finish_non_exhaustive()
    }
}
