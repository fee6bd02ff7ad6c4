//! Extra steps between any two cells.

use std::cmp::Reverse;
use std::fmt;
use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use crate::raw::{Change, memory, sort_by_key};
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
    /// allowed. With octile moves, one cell's length is [`Grid::unit`].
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

/// A grid's portals. Edits are only noted, and the next reader sorts them all in at once.
#[derive(Default)]
pub(crate) struct Portals {
    sorted: OnceLock<Sorted>,
    /// While `sorted` is empty: the portals before the edits, with room for them, and the edits.
    draft: Mutex<(Sorted, Vec<PortalEdit>)>,
}

/// The two ends, the edit's number with the latest first, and the cost if the portal stays.
type PortalEdit = ((Cell, Cell), Reverse<usize>, Option<u32>);

impl Portals {
    fn new(list: Vec<Portal>) -> Result<Arc<Self>, Error> {
        let mut sorted = Sorted { list, ..Sorted::default() };
        memory::reserve(&mut sorted.by_exit, sorted.list.len())?;
        sorted.sort();
        Ok(Arc::new(Self { sorted: sorted.into(), ..Self::default() }))
    }

    /// It allocates nothing, and so cannot fail.
    #[inline]
    fn read(&self) -> &Sorted {
        self.sorted.get_or_init(|| self.apply_edits())
    }

    #[cold]
    #[inline(never)]
    fn apply_edits(&self) -> Sorted {
        let mut draft = self.draft.lock().unwrap_or_else(PoisonError::into_inner);
        let (mut sorted, mut edits) = std::mem::take(&mut *draft);
        sort_by_key(&mut edits, |&edit| edit);
        edits.dedup_by_key(|edit| edit.0);
        let is_kept =
            |old: &Portal| edits.binary_search_by_key(&(old.from, old.to), |edit| edit.0).is_err();
        sorted.list.retain(is_kept);
        let new = edits
            .iter()
            .filter_map(|&((from, to), _, cost)| Some(Portal { from, to, cost: cost? }));
        sorted.list.extend(new);
        sorted.sort();
        sorted
    }

    fn edit(&mut self, ends: (Cell, Cell), cost: Option<u32>) -> Result<(), Error> {
        let draft = self.draft.get_mut().unwrap_or_else(PoisonError::into_inner);
        if let Some(sorted) = self.sorted.take() {
            draft.0 = sorted;
        }
        let (sorted, edits) = draft;
        memory::reserve(&mut sorted.list, edits.len() + 1)?;
        memory::reserve(&mut sorted.by_exit, edits.len() + 1)?;
        memory::push(edits, (ends, Reverse(edits.len()), cost))?;
        // Edits that nobody reads must not pile up.
        if edits.len() > 64 + sorted.list.len() {
            self.read();
        }
        Ok(())
    }
}

/// At most one portal from any cell to any other.
#[derive(Default)]
pub(crate) struct Sorted {
    /// Sorted by entrance.
    list: Vec<Portal>,
    /// Places in the list, sorted by exit.
    by_exit: Vec<usize>,
    pub(crate) least_cost: u32,
    pub(crate) most_cost: u32,
    /// Whether each has a portal back at the same cost.
    pub(crate) are_paired: bool,
}

impl Sorted {
    /// Derives the rest from the list. `by_exit` has room for it.
    fn sort(&mut self) {
        let Self { list, by_exit, least_cost, most_cost, are_paired } = self;
        sort_by_key(list, |&portal| portal);
        list.dedup_by_key(|portal| (portal.from, portal.to));
        by_exit.clear();
        by_exit.extend(0..list.len());
        sort_by_key(by_exit, |&index| (list[index].to, index));
        let costs = || list.iter().map(|portal| portal.cost);
        (*least_cost, *most_cost) = costs().min().zip(costs().max()).unwrap_or_default();
        let back = |portal: &Portal| Portal::new(portal.to, portal.from, portal.cost);
        *are_paired = list.iter().all(|portal| list.binary_search(&back(portal)).is_ok());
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
        self.portals = Some(Portals::new(list)?);
        self.announce(Change::Rules);
        Ok(self)
    }

    /// Gives the portal from one cell to another a cost, adding it if need be, or with `None`
    /// takes it away. Many calls take little longer than one [`with_portals`](Self::with_portals),
    /// and the next search prepares the grid anew.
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
        if self.portals.as_mut().and_then(Arc::get_mut).is_none() {
            self.reprice_portals(Ok)?;
        }
        let portals = self.portals.as_mut().and_then(Arc::get_mut);
        portals.expect("the portals have been copied").edit((from, to), cost)?;
        self.announce(Change::Rules);
        Ok(())
    }

    /// The portals, in row-major order of their entrances and then of their exits.
    #[inline]
    pub fn portals(&self) -> &[Portal] {
        self.sorted_portals().map_or(&[], |portals| &portals.list)
    }

    /// `None` if there is no portal.
    #[inline]
    pub(crate) fn sorted_portals(&self) -> Option<&Sorted> {
        Some(self.portals.as_ref()?.read()).filter(|sorted| !sorted.list.is_empty())
    }

    /// Gives the grid portals of its own, at the costs that `price` makes of theirs.
    pub(crate) fn reprice_portals(
        &mut self,
        price: impl Fn(u32) -> Result<u32, Error>,
    ) -> Result<(), Error> {
        let mut list = memory::collect(self.portals().iter().copied())?;
        for portal in &mut list {
            portal.cost = price(portal.cost)?;
        }
        self.portals = Some(Portals::new(list)?);
        Ok(())
    }

    fn require_open_ends(&self, portal: Portal) -> Result<(), Error> {
        self.require_open(portal.from)?;
        self.require_open(portal.to)
    }
}
