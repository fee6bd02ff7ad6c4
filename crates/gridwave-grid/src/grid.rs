use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use bitvec::vec::BitVec;

use crate::agent::Agent;
use crate::costs::Costs;
use crate::masks::Masks;
use crate::pack::{self, WORD};
use crate::portals::Portals;
use crate::raw::{Change, Slot, memory};
use crate::{Cell, Error, MAX_CELLS, Moves, Shape, Wrap};

/// Open cells and walls, and the rules for moving between them.
///
/// A new grid moves in 4 directions (6 in 3-D), does not wrap, and every step costs 1.
/// Searches only read a grid, so threads can share one.
///
/// ```
/// use gridwave_grid::Grid;
///
/// let from_text: Grid = ".#.\n...".parse()?;
/// let from_closure = Grid::from_fn((2, 3), |cell| cell != (0, 1))?;
/// let from_slice = Grid::from_slice((2, 3), &[9, 0, 9, 9, 9, 9], |&height| height > 0)?;
/// assert_eq!(from_text, from_closure);
/// assert_eq!(from_text, from_slice);
/// # Ok::<(), gridwave_grid::Error>(())
/// ```
#[derive(Clone)]
pub struct Grid {
    pub(crate) shape: Shape,
    pub(crate) open: BitVec,
    pub(crate) moves: Moves,
    pub(crate) wrap: Wrap,
    pub(crate) costs: Option<Costs>,
    /// The cost that stands for 1.
    pub(crate) parts: u32,
    pub(crate) masks: Masks,
    pub(crate) portals: Option<Arc<Portals>>,
    pub(crate) agent: Option<Box<Agent>>,
    /// The cells that were open before a clearance closed some, with the edits since.
    pub(crate) uncleared: Option<Box<Self>>,
    pub(crate) cache: Slot,
    pub(crate) revision: u64,
}

impl Grid {
    /// A grid with no walls.
    pub fn open(shape: impl Into<Shape>) -> Result<Self, Error> {
        let shape = shape.into().within_limit(MAX_CELLS)?;
        let mut words = memory::filled(shape.lines() * pack::stride(shape), usize::MAX)?;
        for row in words.chunks_mut(pack::stride(shape)) {
            row[row.len() - 1] >>= shape.cols().wrapping_neg() % WORD;
        }
        Ok(Self::from_words(shape, words))
    }

    /// Asks `is_open` about each cell, in row-major order.
    ///
    /// ```
    /// let pond = gridwave_grid::Grid::from_fn((3, 3), |cell| cell != (1, 1))?;
    /// assert_eq!(pond.open_count(), 8);
    /// # Ok::<(), gridwave_grid::Error>(())
    /// ```
    pub fn from_fn(
        shape: impl Into<Shape>,
        mut is_open: impl FnMut(Cell) -> bool,
    ) -> Result<Self, Error> {
        let shape = shape.into().within_limit(MAX_CELLS)?;
        let mut words = Vec::new();
        memory::reserve(&mut words, shape.lines() * pack::stride(shape))?;
        for line in 0..shape.lines() {
            let first = shape.cell_in_line(line, 0);
            for start in (0..shape.cols()).step_by(WORD) {
                let cols = start..shape.cols().min(start + WORD);
                let bits =
                    cols.map(|col| usize::from(is_open(Cell { col, ..first })) << (col - start));
                words.push(bits.sum());
            }
        }
        Ok(Self::from_words(shape, words))
    }

    /// Asks `is_open` about each value of a row-major slice. The quickest way to build a grid.
    ///
    /// ```
    /// let tiles = [0, 7, 0, 0, 0, 7];
    /// let level = gridwave_grid::Grid::from_slice((2, 3), &tiles, |&tile| tile != 7)?;
    /// assert!(!level.is_open((0, 1)));
    /// # Ok::<(), gridwave_grid::Error>(())
    /// ```
    pub fn from_slice<T>(
        shape: impl Into<Shape>,
        values: &[T],
        mut is_open: impl FnMut(&T) -> bool,
    ) -> Result<Self, Error> {
        let shape = shape.into().within_limit(MAX_CELLS)?;
        shape.require_len(values.len())?;
        let mut words = Vec::new();
        memory::reserve(&mut words, shape.lines() * pack::stride(shape))?;
        for row in values.chunks(shape.cols()) {
            pack::pack_row(row, &mut is_open, &mut words);
        }
        Ok(Self::from_words(shape, words))
    }

    fn from_words(shape: Shape, words: Vec<usize>) -> Self {
        Self {
            shape,
            open: BitVec::from_vec(words),
            moves: if shape.is_3d() { Moves::SIX } else { Moves::FOUR },
            wrap: Wrap::None,
            costs: None,
            parts: 1,
            masks: Masks::default(),
            portals: None,
            agent: None,
            uncleared: None,
            cache: Slot::default(),
            revision: next_revision(),
        }
    }

    /// Changes how one moves from cell to cell.
    ///
    /// Fails if the moves are for another number of dimensions, if steps have been removed, or if
    /// the cells beside a thin wall would no longer be neighbours. Moves that differ only in their
    /// costs or their corner rule always fit.
    pub fn with_moves(self, moves: Moves) -> Result<Self, Error> {
        let wrap = self.wrap;
        self.with_neighbourhood(moves, wrap)
    }

    /// Joins opposite edges.
    ///
    /// Fails on a hex grid that would wrap an odd number of rows, if steps have been removed, or
    /// if the cells beside a thin wall would no longer be neighbours.
    pub fn with_wrap(self, wrap: Wrap) -> Result<Self, Error> {
        let moves = self.moves.clone();
        self.with_neighbourhood(moves, wrap)
    }

    fn with_neighbourhood(mut self, moves: Moves, wrap: Wrap) -> Result<Self, Error> {
        moves.check_fits(self.shape, wrap)?;
        if self.agent.is_some() && (wrap != self.wrap || moves.is_hex()) {
            return self.with_map_under(|map| map.with_neighbourhood(moves, wrap));
        }
        let old = self.masks.any().then(|| self.try_clone()).transpose()?;
        self.moves = moves;
        self.wrap = wrap;
        self.masks = Masks::default();
        if let Some(old) = old {
            self = self.with_masks_of(old)?;
        }
        self.announce(Change::Rules);
        Ok(self)
    }

    /// Gives each cell, in row-major order, the cost of entering it. 0 is allowed.
    /// A step costs its move's cost times that. A wall's cost counts only once it is opened.
    ///
    /// ```
    /// let marsh = gridwave_grid::Grid::open((1, 3))?.with_costs([1, 5, 1])?;
    /// assert_eq!(marsh.cost((0, 1)), Some(5));
    /// # Ok::<(), gridwave_grid::Error>(())
    /// ```
    pub fn with_costs(mut self, costs: impl Into<Vec<u32>>) -> Result<Self, Error> {
        let values: Vec<u32> = costs.into();
        if self.agent.is_some() {
            return self.with_map_under(|map| map.with_costs(values));
        }
        self.shape.require_len(values.len())?;
        let is_even = values.iter().all(|&cost| cost == 1);
        self.costs = (!is_even).then(|| Costs::new(&self, Arc::new(values)));
        self.announce(Change::Rules);
        Ok(self)
    }

    /// The same open cells, with the rules of a new grid.
    pub(crate) fn cells_alone(&self) -> Result<Self, Error> {
        Ok(Self::from_words(self.shape, memory::collect(self.words().iter().copied())?))
    }

    /// The same rules on other open cells.
    pub(crate) fn with_open(self, open: &[bool]) -> Result<Self, Error> {
        let cells = Self::from_slice(self.shape, open, |&open| open)?;
        Ok(self.with_open_cells_of(cells))
    }

    /// The result is for a unit of one cell, and has the clearance of `other`.
    pub(crate) fn with_open_cells_of(self, other: Self) -> Self {
        // The searches' unchecked loops rely on there being a bit for each cell.
        assert_eq!(self.shape, other.shape);
        let costs = self.costs.map(|costs| costs.under(&other));
        let (cache, revision) = (Slot::default(), next_revision());
        let Self { open, uncleared, .. } = other;
        Self { open, uncleared, agent: None, cache, revision, costs, ..self }
    }

    /// The grid's size.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// How one moves from cell to cell.
    #[inline]
    pub fn moves(&self) -> &Moves {
        &self.moves
    }

    /// Which edges are joined.
    #[inline]
    pub fn wrap(&self) -> Wrap {
        self.wrap
    }

    /// The cell in column `x` and row `y`, for a program whose positions are signed.
    ///
    /// Fails if that lies outside the grid. In 3-D, the cell is in the first layer.
    ///
    /// ```
    /// let grid = gridwave_grid::Grid::open((2, 5))?;
    /// assert_eq!(grid.cell_xy(4, 1)?, (1, 4));
    /// assert!(grid.cell_xy(-1, 1).is_err());
    /// # Ok::<(), gridwave_grid::Error>(())
    /// ```
    pub fn cell_xy(&self, x: impl Into<i64>, y: impl Into<i64>) -> Result<Cell, Error> {
        let (x, y) = (x.into(), y.into());
        let cell = usize::try_from(y).ok().zip(usize::try_from(x).ok()).map(Cell::from);
        let inside = cell.filter(|&cell| self.shape.contains(cell));
        inside.ok_or(Error::OutsideXy { x, y, shape: self.shape })
    }

    /// Whether `cell` is inside the grid and no wall.
    #[inline]
    pub fn is_open(&self, cell: impl Into<Cell>) -> bool {
        let cell = cell.into();
        self.shape.contains(cell) && self.is_open_inside(cell)
    }

    #[inline]
    pub(crate) fn is_open_inside(&self, cell: Cell) -> bool {
        let (word, bit) = pack::locate(self.shape, cell);
        self.words()[word] >> bit & 1 != 0
    }

    /// The cost of entering `cell`, or `None` outside the grid.
    #[inline]
    pub fn cost(&self, cell: impl Into<Cell>) -> Option<u32> {
        let index = self.shape.index_of(cell)?;
        Some(self.costs().map_or(1, |costs| costs[index]))
    }

    /// The open cells, in row-major order.
    pub fn open_cells(&self) -> impl Iterator<Item = Cell> {
        pack::cells(self.shape, self.words())
    }

    /// The number of open cells.
    pub fn open_count(&self) -> usize {
        self.open.count_ones()
    }

    /// Opens a cell or makes it a wall, in constant time.
    pub fn set_open(&mut self, cell: impl Into<Cell>, open: bool) -> Result<(), Error> {
        let cell = self.shape.require(cell.into())?;
        if let Some(outcome) = self.edit_under(|grid, agent| grid.set_open_under(agent, cell, open))
        {
            return outcome;
        }
        if let Some(uncleared) = self.uncleared.as_mut().filter(|map| map.is_open(cell) != open) {
            uncleared.set_open(cell, open)?;
            self.revision = uncleared.revision;
        }
        if self.is_open_inside(cell) != open {
            let (word, bit) = pack::locate(self.shape, cell);
            self.open.set(word * WORD + bit, open);
            if let Some(costs) = &mut self.costs {
                costs.count(self.shape.index(cell), open);
            }
            self.announce(Change::Open(cell));
        }
        Ok(())
    }

    /// Changes the cost of entering a cell.
    pub fn set_cost(&mut self, cell: impl Into<Cell>, cost: u32) -> Result<(), Error> {
        let cell = self.shape.require(cell.into())?;
        if let Some(outcome) = self.edit_under(|grid, agent| grid.set_cost_under(agent, cell, cost))
        {
            return outcome;
        }
        if self.cost(cell) != Some(cost) {
            let (index, is_open) = (self.shape.index(cell), self.is_open_inside(cell));
            self.own_costs()?.set(index, cost, is_open);
            self.announce(Change::Cost(cell));
        }
        Ok(())
    }

    /// Costs that no clone shares, so that an edit of them allocates nothing.
    pub(crate) fn own_costs(&mut self) -> Result<&mut Costs, Error> {
        let costs = match &mut self.costs {
            Some(costs) => costs,
            none => none.insert(Costs::even(self.shape.cell_count())?),
        };
        costs.unshare().map(|()| costs)
    }

    /// The open cells one step away from `cell`: in the order of the moves, then through portals.
    /// A wall, or a cell outside the grid, has none.
    pub fn neighbours(&self, cell: impl Into<Cell>) -> impl Iterator<Item = Cell> {
        let cell = cell.into();
        let steps = self.is_open(cell).then(|| self.steps_from(cell));
        steps.into_iter().flatten().map(|step| step.cell)
    }
}

pub(crate) fn next_revision() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// Equal grids give the same results. So the map under a wide unit or a clearance counts too.
impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        let same_costs = match (self.costs(), other.costs()) {
            (Some(costs), None) | (None, Some(costs)) => costs.iter().all(|&cost| cost == 1),
            (ours, theirs) => ours == theirs,
        };
        (self.shape, self.wrap, &self.moves) == (other.shape, other.wrap, &other.moves)
            && self.words() == other.words()
            && self.bare_map().words() == other.bare_map().words()
            && same_costs
            && (self.masks.thin == other.masks.thin && self.masks.removed == other.masks.removed)
            && (self.moves.corner_rule().is_none() || self.masks.ledges == other.masks.ledges)
            && self.portals() == other.portals()
            && (self.parts, &self.agent) == (other.parts, &other.agent)
    }
}

impl Eq for Grid {}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({}, moves: {}, wrap: {})", self.shape, self.moves, self.wrap)?;
        if self.shape.cell_count() <= 128 * 128 {
            write!(f, "\n{self}")?;
            self.thin_walls().try_for_each(|(a, b)| writeln!(f, "thin wall {a}:{b}"))?;
            self.removed_steps().try_for_each(|(a, b)| writeln!(f, "no step {a}:{b}"))?;
            self.portals().iter().try_for_each(|portal| writeln!(f, "portal {portal}"))?;
        }
        Ok(())
    }
}
