use std::fmt;

use gridwave_grid::{Cell, CellSet, DistanceMap, Error, Grid, IntoCells};

use crate::kernel::queue::repair::Repair;
use crate::layout::Prepared;
use crate::{Scratch, Search};

/// A repair writes a cell in about the time in which a fresh search reaches this many.
const REPAIR_COST: usize = 96;

/// A distance map that mends itself when its grid or its sources change. It always equals a fresh
/// search, and falls back on one when the damage is large.
///
/// It needs moves that can be undone, and no costs.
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
}

impl Edit {
    fn cell(self) -> Cell {
        let (Self::Open(cell)
        | Self::Close(cell)
        | Self::AddSource(cell)
        | Self::RemoveSource(cell)) = self;
        cell
    }
}

impl LiveMap {
    /// Searches `grid` from `sources`.
    ///
    /// Fails if the grid is of another kind, or a source is a wall or lies outside it.
    pub fn new(grid: Grid, sources: impl IntoCells) -> Result<Self, Error> {
        let features = grid.features();
        if features.has_one_way_steps || features.has_portals {
            return Err(Error::unsupported("a live map takes no one-way steps or portals"));
        }
        if !grid.has_unit_steps() || !grid.moves().is_reversible() {
            return Err(Error::unsupported(
                "a live map needs moves that can be undone, and no costs",
            ));
        }
        let (set, mut scratch, mut map) =
            (CellSet::from_cells(&grid, sources)?, Scratch::new(), DistanceMap::new());
        Search::new(&set).distances_into(&grid, &mut scratch, &mut map)?;
        // Paid for now, so that no edit is slower for being the first.
        let (previous, _) = (map.clone(), grid.try_padded()?);
        let budget = 64 + grid.open_count() / REPAIR_COST;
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

    /// Makes a cell a source, or no longer one.
    pub fn set_source(&mut self, cell: impl Into<Cell>, source: bool) -> Result<(), Error> {
        self.apply([if source { Edit::AddSource } else { Edit::RemoveSource }(cell.into())])
    }

    /// Makes the edits in order, and mends the distances once.
    ///
    /// Fails, and changes nothing, if a cell lies outside the grid or a source would end on a wall.
    pub fn apply(&mut self, edits: impl IntoIterator<Item = Edit>) -> Result<(), Error> {
        let edits: Vec<Edit> = edits.into_iter().collect();
        let cells = edits
            .iter()
            .map(|edit| self.grid.shape().require(edit.cell()))
            .collect::<Result<Vec<_>, _>>()?;
        let undo = edits.iter().map(|&edit| self.make(edit)).collect::<Result<Vec<_>, _>>()?;
        if let Some(&cell) =
            cells.iter().find(|&&cell| self.sources.contains(cell) && !self.grid.is_open(cell))
        {
            undo.into_iter().rev().try_for_each(|edit| self.make(edit).map(drop))?;
            return Err(Error::source_on_wall(cell, self.grid.shape()));
        }

        let (values, log) = (self.map.values_mut(), &mut self.repair);
        self.is_fresh = !log.run(&self.grid, &self.sources, &cells, values, self.budget);
        let log = &mut log.log;
        if self.is_fresh {
            log.drain(..).rev().for_each(|(index, old)| values[index] = old);
            std::mem::swap(&mut self.map, &mut self.previous);
            return Search::new(&self.sources).distances_into(
                &self.grid,
                &mut self.scratch,
                &mut self.map,
            );
        }
        // A cell's first entry has the value from before the edits.
        log.sort_by_key(|&(index, _)| index);
        log.dedup_by_key(|&mut (index, _)| index);
        log.retain(|&(index, old)| values[index] != old);
        Ok(())
    }

    /// Returns the edit that undoes it.
    fn make(&mut self, edit: Edit) -> Result<Edit, Error> {
        let (cell, was_open) = (edit.cell(), self.grid.is_open(edit.cell()));
        let was_source = match edit {
            Edit::AddSource(_) => !self.sources.insert(cell)?,
            Edit::RemoveSource(_) => self.sources.remove(cell),
            Edit::Open(_) | Edit::Close(_) => {
                self.grid.set_open(cell, edit == Edit::Open(cell))?;
                return Ok(if was_open { Edit::Open(cell) } else { Edit::Close(cell) });
            }
        };
        Ok(if was_source { Edit::AddSource(cell) } else { Edit::RemoveSource(cell) })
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
    /// Fails if a cell lies outside the grid, or `cell` is a source.
    pub fn would_cut_off(
        &self,
        cell: impl Into<Cell>,
        targets: impl IntoCells,
    ) -> Result<bool, Error> {
        let (shape, cell) = (self.grid.shape(), self.grid.shape().require(cell.into())?);
        if self.sources.contains(cell) {
            return Err(Error::source_on_wall(cell, shape));
        }
        let mut targets = targets
            .into_cells()
            .map(|target| shape.require(target))
            .collect::<Result<Vec<_>, _>>()?;
        // Only a cell that is as far can depend on this one.
        targets.retain(|&target| {
            self.map.get(cell).is_some() && self.map.get(target) >= self.map.get(cell)
        });
        if targets.is_empty() {
            return Ok(false);
        }
        let reached = Search::new(&self.sources).blocked(cell).fill(&self.grid)?;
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
            repair: self.repair.clone(),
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
