use std::fmt;

use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, CellSet, DistanceMap, Error, Grid, IntoCells};

use crate::base::{Output, Query};
use crate::engine::Overlay;
use crate::kernel::edges::Edges;
use crate::kernel::graph::Graph;
use crate::kernel::queue::repair::{Damage, Repair};
use crate::layout::Prepared;
use crate::{Scratch, Search};

/// A repair writes a cell in about the time in which a fresh search reaches this many, with
/// unit steps and with costs.
const REPAIR_COSTS: [usize; 2] = [96, 32];

/// A distance map that mends itself when its grid or its sources change. It always equals a fresh
/// search, and falls back on one when the damage is large. For a [wide unit](Grid::with_agent),
/// walls and costs are those of the map under it.
///
/// ```
/// use gridwave_bfs::{Grid, LiveMap};
///
/// let mut live = LiveMap::new(Grid::open((2, 3))?, (0, 0))?;
/// live.set_open((0, 1), false)?;
/// assert_eq!(live.distances().get((0, 2)), Some(4));
/// assert!(live.changed().eq([(0, 1), (0, 2)]));
/// assert!(live.would_cut_off((1, 1), (0, 2))?);
/// # Ok::<(), gridwave_bfs::Error>(())
/// ```
pub struct LiveMap {
    grid: Grid,
    sources: CellSet,
    map: DistanceMap,
    /// After a fresh search, the map before it. After a repair, its log tells what changed.
    previous: DistanceMap,
    is_fresh: bool,
    repair: Repair,
    budget: usize,
    scratch: Scratch,
}

/// A change to a [`LiveMap`]. A source moves by being removed and added in one batch.
///
/// ```
/// use gridwave_bfs::{Cell, Edit, Grid, LiveMap};
///
/// let mut live = LiveMap::new(Grid::open((1, 4))?, (0, 0))?;
/// live.apply([Edit::RemoveSource(Cell::new(0, 0)), Edit::AddSource(Cell::new(0, 3))])?;
/// assert_eq!(live.distances().as_slice(), [3, 2, 1, 0]);
/// # Ok::<(), gridwave_bfs::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edit {
    /// The cell becomes floor.
    Open(Cell),
    /// The cell becomes a wall.
    Close(Cell),
    /// The cell becomes a source.
    AddSource(Cell),
    /// The cell is a source no longer.
    RemoveSource(Cell),
    /// The cell gets this cost.
    SetCost(Cell, u32),
    /// A thin wall between two neighbours goes up, or down.
    SetThinWall(Cell, Cell, bool),
    /// The step from one cell to its neighbour is allowed, or removed.
    SetStep(Cell, Cell, bool),
}

impl Edit {
    fn cells(self) -> impl Iterator<Item = Cell> {
        let (first, second) = match self {
            Self::Open(cell) | Self::Close(cell) | Self::SetCost(cell, _) => (cell, None),
            Self::AddSource(cell) | Self::RemoveSource(cell) => (cell, None),
            Self::SetThinWall(a, b, _) | Self::SetStep(a, b, _) => (a, Some(b)),
        };
        second.into_iter().chain([first])
    }
}

/// What takes an edit back.
#[derive(Clone, Copy)]
struct Undo {
    edit: Edit,
    /// Whether it removes a step that heights had removed, and so shuts no diagonal.
    is_steep: bool,
}

impl LiveMap {
    /// Searches `grid` from `sources`.
    ///
    /// Fails if a source is a wall or lies outside the grid, or a distance does not fit.
    pub fn new(grid: Grid, sources: impl IntoCells) -> Result<Self, Error> {
        let set = CellSet::from_cells(&grid, sources)?;
        let mut scratch = Scratch::new();
        let mut map = DistanceMap::new();
        Search::try_new(&set)?.distances_into(&grid, &mut scratch, &mut map)?;
        // Paid for now, so that no edit is slower for being the first.
        let mut previous = DistanceMap::new();
        Output::of(&mut previous, &grid)?.clear();
        grid.successors(true).and(grid.successors(false))?;
        let budget = 64 + grid.open_count() / REPAIR_COSTS[usize::from(!grid.has_unit_steps())];
        Ok(Self {
            grid,
            sources: set,
            map,
            previous,
            is_fresh: false,
            repair: Repair::default(),
            budget,
            scratch,
        })
    }

    /// The grid as it is now.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The sources as they are now.
    pub fn sources(&self) -> &CellSet {
        &self.sources
    }

    /// The distances as they are now.
    pub fn distances(&self) -> &DistanceMap {
        &self.map
    }

    /// Opens a cell or makes it a wall.
    pub fn set_open(&mut self, cell: impl Into<Cell>, open: bool) -> Result<(), Error> {
        self.apply([if open { Edit::Open } else { Edit::Close }(cell.into())])
    }

    /// Changes the cost of entering a cell.
    ///
    /// ```
    /// use gridwave_bfs::{Grid, LiveMap};
    ///
    /// let mut live = LiveMap::new(Grid::open((1, 3))?, (0, 0))?;
    /// live.set_cost((0, 1), 5)?;
    /// assert_eq!(live.distances().as_slice(), [0, 5, 6]);
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn set_cost(&mut self, cell: impl Into<Cell>, cost: u32) -> Result<(), Error> {
        self.apply([Edit::SetCost(cell.into(), cost)])
    }

    /// Makes a cell a source, or no longer one.
    pub fn set_source(&mut self, cell: impl Into<Cell>, source: bool) -> Result<(), Error> {
        self.apply([if source { Edit::AddSource } else { Edit::RemoveSource }(cell.into())])
    }

    /// Makes the edits in order, and mends the distances once.
    ///
    /// Fails, and changes nothing, if a cell lies outside the grid, a source would end on a wall or
    /// a distance would not fit.
    pub fn apply(&mut self, edits: impl IntoIterator<Item = Edit>) -> Result<(), Error> {
        let mut undo = Vec::new();
        let made = edits.into_iter().try_for_each(|edit| {
            memory::reserve(&mut undo, 1)?;
            undo.push(self.make(edit)?);
            Ok(())
        });
        let mended = made.and_then(|()| self.mend(&undo));
        if mended.is_err() {
            undo.into_iter().rev().try_for_each(|undo| match undo {
                Undo { edit: Edit::SetStep(a, b, _), is_steep: true } => self.grid.set_steep(a, b),
                Undo { edit, .. } => self.make(edit).map(drop),
            })?;
        }
        mended
    }

    /// If it fails, the distances are as they were.
    fn mend(&mut self, edits: &[Undo]) -> Result<(), Error> {
        let Self { grid, sources, map, repair, .. } = self;
        let cells = Overlay::places_over(grid, edits.iter().flat_map(|undo| undo.edit.cells()))?;
        if let Some(&cell) =
            cells.iter().find(|&cell| sources.contains(cell) && !grid.is_open(cell))
        {
            return Err(Error::source_on_wall(cell, grid.shape()));
        }
        let graph = Graph::new(Query::new(grid, &[], None)?);
        let (forward, backward) = (&Edges::new(graph)?, &Edges::new(graph.reversed())?);
        let values = map.values_mut();
        let is_mended =
            repair.run(Damage { forward, backward, sources, values, budget: self.budget }, &cells);
        let log = &mut repair.log;
        self.is_fresh = false;
        // The sort below takes working memory, and cannot report that there is none.
        if is_mended == Ok(true)
            && memory::require_room(log.len(), size_of::<(usize, u32)>()).is_ok()
        {
            // A cell's first entry has the value from before the edits.
            log.sort_by_key(|&(index, _)| index);
            log.dedup_by_key(|&mut (index, _)| index);
            log.retain(|&(index, old)| values[index] != old);
            return Ok(());
        }
        log.drain(..).rev().for_each(|(index, old)| values[index] = old);
        Search::try_new(&*sources)?.distances_into(grid, &mut self.scratch, &mut self.previous)?;
        std::mem::swap(map, &mut self.previous);
        self.is_fresh = true;
        Ok(())
    }

    fn make(&mut self, edit: Edit) -> Result<Undo, Error> {
        let Self { grid, sources, .. } = self;
        edit.cells().try_for_each(|cell| grid.shape().require(cell).map(drop))?;
        let map = grid.cells_under();
        let is_steep = matches!(edit, Edit::SetStep(a, b, _) if grid.is_steep(a, b));
        let undo = match edit {
            Edit::Open(cell) | Edit::Close(cell) if map.is_open(cell) => Edit::Open(cell),
            Edit::Open(cell) | Edit::Close(cell) => Edit::Close(cell),
            Edit::AddSource(cell) | Edit::RemoveSource(cell) if sources.contains(cell) => {
                Edit::AddSource(cell)
            }
            Edit::AddSource(cell) | Edit::RemoveSource(cell) => Edit::RemoveSource(cell),
            Edit::SetCost(cell, _) => Edit::SetCost(cell, map.cost(cell).unwrap_or(1)),
            Edit::SetThinWall(a, b, _) => Edit::SetThinWall(a, b, grid.has_thin_wall(a, b)),
            Edit::SetStep(a, b, _) => Edit::SetStep(a, b, !grid.is_step_removed(a, b)),
        };
        match edit {
            Edit::Open(cell) => grid.set_open(cell, true)?,
            Edit::Close(cell) => grid.set_open(cell, false)?,
            Edit::AddSource(cell) => _ = sources.insert(cell)?,
            Edit::RemoveSource(cell) => _ = sources.remove(cell),
            Edit::SetCost(cell, cost) => grid.set_cost(cell, cost)?,
            Edit::SetThinWall(a, b, is_up) => grid.set_thin_wall(a, b, is_up)?,
            Edit::SetStep(a, b, is_allowed) => grid.set_step(a, b, is_allowed)?,
        }
        Ok(Undo { edit: undo, is_steep })
    }

    /// The cells whose distance the last edit or batch changed, in row-major order.
    pub fn changed(&self) -> impl Iterator<Item = Cell> {
        let (old, new) =
            (if self.is_fresh { self.previous.as_slice() } else { &[] }, self.map.as_slice());
        let differing = (0..old.len()).filter(|&index| old[index] != new[index]);
        differing
            .chain(self.repair.log.iter().map(|&(index, _)| index))
            .map(|index| self.grid.shape().cell(index))
    }

    /// Whether closing `cell` would leave any of `targets` that is reached now out of reach.
    ///
    /// Fails if a cell lies outside the grid, or a source stands on `cell`.
    pub fn would_cut_off(
        &self,
        cell: impl Into<Cell>,
        targets: impl IntoCells,
    ) -> Result<bool, Error> {
        let (shape, cell) = (self.grid.shape(), self.grid.shape().require(cell.into())?);
        if let Some(source) = self.grid.places_over(cell).find(|place| self.sources.contains(place))
        {
            return Err(Error::source_on_wall(source, shape));
        }
        let mut targets = memory::collect(targets.into_cells())?;
        targets.iter().try_for_each(|&target| shape.require(target).map(drop))?;
        // Only a cell that is as far can depend on this one, unless a diagonal needs it beside it.
        let nearest = self.grid.places_over(cell).filter_map(|place| self.map.get(place)).min();
        let least = if self.grid.moves().mind_corners() { Some(0) } else { nearest };
        targets.retain(|&target| least.is_some() && self.map.get(target) >= least);
        if targets.is_empty() {
            return Ok(false);
        }
        let reached = Search::try_new(&self.sources)?.blocked(cell).fill(&self.grid)?;
        Ok(!targets.iter().all(|&target| reached.contains(target)))
    }
}

impl Clone for LiveMap {
    fn clone(&self) -> Self {
        Self {
            grid: self.grid.clone(),
            sources: self.sources.clone(),
            map: self.map.clone(),
            previous: self.previous.clone(),
            repair: self.repair.with_log_alone(),
            scratch: Scratch::new(),
            ..*self
        }
    }
}

impl fmt::Debug for LiveMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LiveMap")
            .field("sources", &self.sources)
            .field("distances", &self.map)
            .finish_non_exhaustive()
    }
}
