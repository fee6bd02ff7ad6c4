//! Extra steps between any two cells.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use crate::raw::{Change, memory};
use crate::{Cell, Error, Grid};

/// One more step, one way, between any two cells: a teleporter, a ladder or a lift.
///
/// `(from, to, cost)` converts into one, and so does `(from, to)`, at a cost of 1.
///
/// ```
/// use gridwave_grid::{Grid, Portal};
///
/// let grid = Grid::open((9, 9))?.with_portals([((0, 0), (8, 8), 5)])?;
/// assert_eq!(grid.portals(), [Portal::new((0, 0), (8, 8), 5)]);
/// # Ok::<(), gridwave_grid::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Portal {
    from: Cell,
    to: Cell,
    cost: u32,
}

impl Portal {
    /// A portal whose whole step costs `cost`, whatever the cell that it enters costs. 0 is
    /// allowed. With octile moves, one cell's length is [`Moves::unit`](crate::Moves::unit).
    pub fn new(from: impl Into<Cell>, to: impl Into<Cell>, cost: u32) -> Self {
        Self { from: from.into(), to: to.into(), cost }
    }

    /// The entrance.
    #[inline]
    pub fn from(self) -> Cell {
        self.from
    }

    /// The exit.
    #[inline]
    pub fn to(self) -> Cell {
        self.to
    }

    /// The cost of the step.
    #[inline]
    pub fn cost(self) -> u32 {
        self.cost
    }
}

impl<A: Into<Cell>, B: Into<Cell>> From<(A, B, u32)> for Portal {
    fn from((from, to, cost): (A, B, u32)) -> Self {
        Self::new(from, to, cost)
    }
}

impl<A: Into<Cell>, B: Into<Cell>> From<(A, B)> for Portal {
    fn from((from, to): (A, B)) -> Self {
        Self::new(from, to, 1)
    }
}

/// `FROM:TO=COST`.
impl fmt::Display for Portal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}={}", self.from, self.to, self.cost)
    }
}

/// At least one portal, and at most one from any cell to any other.
#[derive(Clone, PartialEq)]
pub(crate) struct Portals {
    /// Sorted by entrance.
    list: Vec<Portal>,
    /// Places in the list, sorted by exit.
    by_exit: Vec<usize>,
    pub(crate) least_cost: u32,
    pub(crate) most_cost: u32,
    /// Whether each has a portal back at the same cost.
    pub(crate) are_paired: bool,
}

impl Portals {
    fn new(mut list: Vec<Portal>) -> Result<Option<Arc<Self>>, Error> {
        list.sort_unstable();
        list.dedup_by_key(|portal| (portal.from, portal.to));
        let costs = || list.iter().map(|portal| portal.cost);
        let Some((least_cost, most_cost)) = costs().min().zip(costs().max()) else {
            return Ok(None);
        };
        let mut by_exit = memory::collect(0..list.len())?;
        by_exit.sort_unstable_by_key(|&index| (list[index].to, index));
        let are_paired = are_paired(&list);
        Ok(Some(Arc::new(Self { list, by_exit, least_cost, most_cost, are_paired })))
    }

    /// The places in the list of the portals that leave `cell`.
    pub(crate) fn leaving(&self, cell: Cell) -> Range<usize> {
        let start = self.list.partition_point(|portal| portal.from < cell);
        start..start + self.list[start..].iter().take_while(|portal| portal.from == cell).count()
    }

    /// The places in the list of the portals that enter `cell`.
    pub(crate) fn entering(&self, cell: Cell) -> &[usize] {
        let start = self.by_exit.partition_point(|&index| self.list[index].to < cell);
        let rest = &self.by_exit[start..];
        &rest[..rest.iter().take_while(|&&index| self.list[index].to == cell).count()]
    }

    pub(crate) fn level_costs(&mut self) {
        self.list.iter_mut().for_each(|portal| portal.cost = 1);
        self.least_cost = 1;
        self.most_cost = 1;
        self.are_paired = are_paired(&self.list);
    }
}

fn are_paired(sorted: &[Portal]) -> bool {
    let back = |portal: &Portal| Portal::new(portal.to, portal.from, portal.cost);
    sorted.iter().all(|portal| sorted.binary_search(&back(portal)).is_ok())
}

impl Grid {
    /// Adds [`Portal`]s. Of several from one cell to another, the cheapest counts. A portal does
    /// nothing while one of its ends is closed.
    ///
    /// Fails if an end is a wall or lies outside the grid.
    ///
    /// ```
    /// let grid: gridwave_grid::Grid = ".#.".parse()?;
    /// let grid = grid.with_portals([((0, 0), (0, 2))])?;
    /// assert!(grid.neighbours((0, 0)).eq([(0, 2)]));
    /// # Ok::<(), gridwave_grid::Error>(())
    /// ```
    pub fn with_portals(
        self,
        portals: impl IntoIterator<Item = impl Into<Portal>>,
    ) -> Result<Self, Error> {
        let portals = memory::collect(portals.into_iter().map(Into::into))?;
        portals.iter().try_for_each(|&portal| self.require_open_ends(portal))?;
        self.with_portals_anywhere(&portals)
    }

    /// `with_portals`, where an end may be a wall: what restores a grid that was saved.
    #[doc(hidden)]
    pub fn with_portals_anywhere(mut self, portals: &[Portal]) -> Result<Self, Error> {
        for portal in portals {
            self.shape.require(portal.from)?;
            self.shape.require(portal.to)?;
        }
        let list = memory::collect(self.portals().iter().chain(portals).copied())?;
        self.portals = Portals::new(list)?;
        self.announce(Change::Rules);
        Ok(self)
    }

    /// Gives the portal from one cell to another a cost, adding it if need be, or with `None`
    /// takes it away. The next search prepares the grid anew.
    ///
    /// ```
    /// let mut grid = gridwave_grid::Grid::open((9, 9))?;
    /// grid.set_portal((0, 0), (8, 8), Some(3))?;
    /// grid.set_portal((0, 0), (8, 8), None)?;
    /// assert!(grid.portals().is_empty());
    /// # Ok::<(), gridwave_grid::Error>(())
    /// ```
    pub fn set_portal(
        &mut self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
        cost: Option<u32>,
    ) -> Result<(), Error> {
        let from = self.shape.require(from.into())?;
        let to = self.shape.require(to.into())?;
        let new = cost.map(|cost| Portal { from, to, cost });
        new.map_or(Ok(()), |portal| self.require_open_ends(portal))?;
        let others = self.portals().iter().filter(|old| (old.from, old.to) != (from, to));
        self.portals = Portals::new(memory::collect(others.copied().chain(new))?)?;
        self.announce(Change::Rules);
        Ok(())
    }

    /// The portals, in row-major order of their entrances and then of their exits.
    #[inline]
    pub fn portals(&self) -> &[Portal] {
        self.portals.as_ref().map_or(&[], |portals| &portals.list)
    }

    fn require_open_ends(&self, portal: Portal) -> Result<(), Error> {
        self.require_open(portal.from)?;
        self.require_open(portal.to)
    }
}
