//! Searches under a table of rules.

mod ready;

use std::fmt;
use std::sync::Arc;

use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, DistanceMap, Error, Grid, IntoCells, Shape};

use crate::base::{Node, Output, Query, Ruled, Targets, sort_by_key};
use crate::kernel::layers::backward;
use crate::kernel::layers::states::Tiles;
use crate::layout::Lazy;
use crate::{Rules, Scratch, Search, StatePath};

/// A grid on which the walker has a state that follows [`Rules`]: in effect, a layer of the grid
/// for each state.
///
/// A step costs what the grid asks plus what the rules add. Nothing happens on the cell where the
/// walker starts, until it is entered again. [`Search::in_state`] has the options.
///
/// ```
/// use gridwave_bfs::{Grid, Layered, Rules};
///
/// // From the left: a key, floor, the start, the key's door, the goal.
/// let kinds = [1, 0, 0, 2, 0];
/// let hall = Layered::new(Grid::open((1, 5))?, Rules::keys_and_doors(1)?, Some(&kinds))?;
/// let found = hall.path((0, 2), (0, 4))?.unwrap();
/// assert_eq!(found.path().distance(), 6);
/// assert_eq!(found.states(), [0, 0, 1, 1, 1, 1, 1]);
/// # Ok::<(), gridwave_bfs::Error>(())
/// ```
#[derive(Clone)]
pub struct Layered {
    grid: Arc<Grid>,
    rules: Rules,
    kinds: Option<Arc<Vec<u8>>>,
    /// As [`Ruled::shut`].
    shut: Option<Arc<Vec<bool>>>,
    is_lower_better: bool,
    dearest: u32,
    tiles: Lazy<Tiles>,
}

impl Layered {
    /// Puts `rules` on `grid`. `kinds` has each cell's kind, in row-major order; without it, all
    /// are of kind 0.
    ///
    /// Fails if the rules are for another number of moves, if an open cell is of a kind that they
    /// lack, or if cells times states pass [`MAX_CELLS`](crate::MAX_CELLS). A portal is no move,
    /// so a grid with portals needs rules that serve any moves.
    pub fn new(
        grid: impl Into<Arc<Grid>>,
        rules: Rules,
        kinds: Option<&[u8]>,
    ) -> Result<Self, Error> {
        let grid = grid.into();
        grid.shape().require_layers(rules.state_count())?;
        require_moves(&grid, &rules)?;
        kinds.map(|kinds| require_kinds(&grid, &rules, kinds)).transpose()?;
        let kinds = kinds.map(|kinds| memory::collect(kinds.iter().copied())).transpose()?;
        Self::unchecked(grid, rules, kinds)
    }

    /// For a walker that may enter up to `most` of the grid's walls. Its state counts them. No
    /// diagonal passes a corner that it could not pass on the grid itself.
    ///
    /// ```
    /// use gridwave_bfs::Layered;
    ///
    /// let found = Layered::through_walls(&".#.#.".parse()?, 2)?.path((0, 0), (0, 4))?.unwrap();
    /// assert_eq!(found.states(), [0, 1, 1, 2, 2]);
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn through_walls(grid: &Grid, most: usize) -> Result<Self, Error> {
        grid.shape().require_layers(most.saturating_add(1))?;
        Self::breaking(grid, most)
    }

    /// [`through_walls`](Self::through_walls) with no limit, which a distance in any state does
    /// not need: it keeps only the fewest walls for each cell.
    pub(super) fn breaking(grid: &Grid, most: usize) -> Result<Self, Error> {
        let rules = Rules::breaking_walls(most)?;
        let mut kinds = memory::zeroed(grid.shape().cell_count())?;
        for (kinds, words) in
            kinds.chunks_mut(grid.shape().cols()).zip(grid.words().chunks(grid.stride()))
        {
            for (kinds, word) in kinds.chunks_mut(usize::BITS as usize).zip(words) {
                kinds
                    .iter_mut()
                    .enumerate()
                    .for_each(|(bit, kind)| *kind = (!word >> bit & 1) as u8);
            }
        }
        Self::unchecked(Arc::new(grid.without_walls()?), rules, Some(kinds))
    }

    fn unchecked(grid: Arc<Grid>, rules: Rules, kinds: Option<Vec<u8>>) -> Result<Self, Error> {
        let has_corners = grid.moves().mind_corners() && kinds.is_some();
        let shut = if has_corners { rules.shut_corners()? } else { None };
        let is_lower_better = rules.is_lower_better();
        let dearest = rules.dearest();
        Ok(Self {
            grid,
            rules,
            kinds: kinds.map(Arc::new),
            shut: shut.map(Arc::new),
            is_lower_better,
            dearest,
            tiles: Lazy::default(),
        })
    }

    /// The grid.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Each cell's kind, if they were given.
    pub fn kinds(&self) -> Option<&[u8]> {
        self.kinds.as_deref().map(Vec::as_slice)
    }

    /// The distance from any of `starts`, in state 0, to any of `goals`, in any state.
    pub fn distance(
        &self,
        starts: impl IntoCells,
        goals: impl IntoCells,
    ) -> Result<Option<u32>, Error> {
        Search::new(starts).in_state(0).distance(self, goals)
    }

    /// A shortest path from any of `starts`, in state 0, to any of `goals`, in any state.
    pub fn path(
        &self,
        starts: impl IntoCells,
        goals: impl IntoCells,
    ) -> Result<Option<StatePath>, Error> {
        Search::new(starts).in_state(0).path(self, goals)
    }

    /// The distance to the nearest of `goals` from every cell, in every state. The map has a layer
    /// for each state; for a volume, it has all of the volume's layers for each state in turn.
    ///
    /// A goal counts in `goal_states`, or with `None` in any state.
    ///
    /// ```
    /// use gridwave_bfs::{Grid, Layered, Moves, Rules};
    ///
    /// // A robot in state 1 faces down, and in state 2 to the right.
    /// let floor = Layered::new(Grid::open((9, 9))?, Rules::turning(&Moves::FOUR, 10)?, None)?;
    /// let map = floor.distances_to((0, 8), None)?;
    /// assert_eq!((map.get((1, 0, 0)), map.get((2, 0, 0))), (Some(18), Some(8)));
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn distances_to(
        &self,
        goals: impl IntoCells,
        goal_states: Option<&[usize]>,
    ) -> Result<DistanceMap, Error> {
        let goals = memory::collect(goals.into_cells())?;
        goals.iter().try_for_each(|&goal| self.grid.require_open(goal))?;
        let lists = goal_states.into_iter().map(|states| states.iter().copied());
        let search = lists.fold(Search::default().in_state(0), LayeredSearch::goal_states);
        let values = backward::distances_to(&self.grid, search.ruled(self)?, &goals)?;
        let shape = self.grid.shape();
        let layers = self.rules.state_count() * shape.layers();
        Ok(DistanceMap::from_values(Shape::new_3d(layers, shape.rows(), shape.cols()), values))
    }
}

impl fmt::Debug for Layered {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Layered")
            .field("shape", &self.grid.shape())
            .field("rules", &self.rules)
            .finish_non_exhaustive()
    }
}

fn require_moves(grid: &Grid, rules: &Rules) -> Result<(), Error> {
    let moves = grid.moves().as_slice().len();
    match rules.move_count() {
        Some(count) if count != moves => Err(Error::bad_rules(format!(
            "the rules are for {count} moves, but the grid has {moves}"
        ))),
        Some(_) if grid.features().has_portals => Err(Error::unsupported(
            "a portal is no move, so a grid with portals needs rules that serve any moves",
        )),
        _ => Ok(()),
    }
}

fn require_kinds(grid: &Grid, rules: &Rules, kinds: &[u8]) -> Result<(), Error> {
    let shape = grid.shape();
    shape.require_len(kinds.len())?;
    let last = rules.kind_count() - 1;
    if usize::from(kinds.iter().fold(0, |most, &kind| kind.max(most))) <= last {
        return Ok(());
    }
    let Some(cell) = grid.open_cells().find(|&cell| usize::from(kinds[shape.index(cell)]) > last)
    else {
        return Ok(());
    };
    let kind = kinds[shape.index(cell)];
    let cell = if shape.is_3d() { format!("{cell:#}") } else { cell.to_string() };
    Err(Error::bad_rules(format!(
        "cell {cell} is of kind {kind}, but the rules' last kind is {last}"
    )))
}

/// A [`Search`] on a [`Layered`] grid. Made by [`Search::in_state`].
///
/// Its methods fail as the search's do, if a goal is a wall or lies outside the grid, or if it
/// names a state that the rules lack.
///
/// ```
/// use gridwave_bfs::{Grid, Layered, Moves, Rules, Search};
///
/// // Start facing down, and end facing down again.
/// let floor = Layered::new(Grid::open((9, 9))?, Rules::turning(&Moves::FOUR, 10)?, None)?;
/// let search = Search::new((0, 0)).in_state(1).goal_states([1]);
/// assert_eq!(search.distance(&floor, (8, 8))?, Some(16 + 2 * 10));
/// # Ok::<(), gridwave_bfs::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct LayeredSearch {
    search: Search,
    state: usize,
    /// Sorted.
    goal_states: Option<Vec<usize>>,
}

impl Search {
    /// Starts the walker in `state`, for a search on a [`Layered`] grid.
    pub fn in_state(self, state: usize) -> LayeredSearch {
        LayeredSearch { search: self, state, goal_states: None }
    }
}

impl LayeredSearch {
    /// Adds states in which a goal counts. Without this call, it counts in all.
    pub fn goal_states(mut self, states: impl IntoIterator<Item = usize>) -> Self {
        let all = self.goal_states.get_or_insert_default();
        all.extend(states);
        sort_by_key(all, |&state| state);
        all.dedup();
        self
    }

    /// The distance of the nearest of `goals`, or `None` if there is no way.
    pub fn distance(&self, layered: &Layered, goals: impl IntoCells) -> Result<Option<u32>, Error> {
        self.distance_with(layered, goals, &mut Scratch::new())
    }

    /// [`distance`](Self::distance) with working memory that is used again.
    pub fn distance_with(
        &self,
        layered: &Layered,
        goals: impl IntoCells,
        scratch: &mut Scratch,
    ) -> Result<Option<u32>, Error> {
        let route = self.route(layered, memory::collect(goals.into_cells())?, scratch, false)?;
        Ok(route.and_then(|route| Some(route.last()?.distance)))
    }

    /// A shortest path to any of `goals`, or `None` if there is none.
    pub fn path(
        &self,
        layered: &Layered,
        goals: impl IntoCells,
    ) -> Result<Option<StatePath>, Error> {
        self.path_with(layered, goals, &mut Scratch::new())
    }

    /// [`path`](Self::path) with working memory that is used again.
    pub fn path_with(
        &self,
        layered: &Layered,
        goals: impl IntoCells,
        scratch: &mut Scratch,
    ) -> Result<Option<StatePath>, Error> {
        let route = self.route(layered, memory::collect(goals.into_cells())?, scratch, true)?;
        route.as_deref().map(StatePath::along).transpose()
    }

    /// Each cell's least distance, in any state. Goal states play no part.
    pub fn distances(&self, layered: &Layered) -> Result<DistanceMap, Error> {
        self.distances_with(layered, &mut Scratch::new())
    }

    /// [`distances`](Self::distances) with working memory that is used again.
    pub fn distances_with(
        &self,
        layered: &Layered,
        scratch: &mut Scratch,
    ) -> Result<DistanceMap, Error> {
        let ruled = self.ruled(layered)?;
        let query = self.search.query(&layered.grid, &mut scratch.overlay)?;
        let mut map = DistanceMap::new();
        scratch.engine.ruled_distances(query, ruled, Output::of(&mut map, query.grid)?)?;
        Ok(map)
    }

    fn route(
        &self,
        layered: &Layered,
        mut goals: Vec<Cell>,
        scratch: &mut Scratch,
        keeps_route: bool,
    ) -> Result<Option<Vec<Node>>, Error> {
        let ruled = self.ruled(layered)?;
        goals.iter().try_for_each(|&goal| layered.grid.require_open(goal))?;
        goals.sort_unstable();
        let query = self.search.query(&layered.grid, &mut scratch.overlay)?;
        let query = Query { goals: Targets::Listed(&goals), ..query };
        // Blocked cells make another grid, which needs tiles of its own.
        let own_tiles = Lazy::default();
        let tiles = if self.search.blocked.is_empty() { &layered.tiles } else { &own_tiles };
        scratch.engine.ruled_route(query, ruled, tiles, keeps_route)
    }

    fn ruled<'a>(&'a self, layered: &'a Layered) -> Result<Ruled<'a>, Error> {
        let goal_states = self.goal_states.as_deref();
        let highest_goal = goal_states.and_then(<[_]>::last).copied();
        let highest = highest_goal.unwrap_or(0).max(self.state);
        let last = layered.rules.state_count() - 1;
        if highest > last {
            return Err(Error::bad_rules(format!(
                "there is no state {highest}: the rules' last state is {last}"
            )));
        }
        // A lower state is better only if it may end the search wherever a higher one may.
        let has_lowest_goals =
            goal_states.is_none_or(|states| highest_goal == states.len().checked_sub(1));
        Ok(Ruled {
            rules: &layered.rules,
            kinds: layered.kinds(),
            shut: layered.shut.as_deref().map(Vec::as_slice),
            first_state: self.state,
            goal_states,
            is_lower_better: layered.is_lower_better && has_lowest_goals,
            dearest: layered.dearest,
        })
    }
}
