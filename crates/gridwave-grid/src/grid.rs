use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use bitvec::vec::BitVec;

use crate::pack::{self, WORD};
use crate::padded::Padded;
use crate::strips::Strips;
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
    shape: Shape,
    open: BitVec,
    moves: Moves,
    wrap: Wrap,
    costs: Option<Costs>,
    /// The wave's copy of `open`, made by the first search that wants it.
    strips: OnceLock<Strips>,
    /// The queues' copy, likewise.
    padded: OnceLock<Padded>,
    /// Two grids with the same revision are equal, which lets a search keep what it derived.
    revision: u64,
}

#[derive(Clone)]
struct Costs {
    values: Arc<Vec<u32>>,
    /// No value lies outside these bounds. Edits only ever widen them.
    bounds: (u32, u32),
}

impl Grid {
    /// A grid with no walls.
    pub fn open(shape: impl Into<Shape>) -> Result<Self, Error> {
        let shape = shape.into().within_limit(MAX_CELLS)?;
        let mut row = vec![usize::MAX; pack::stride(shape)];
        row[pack::stride(shape) - 1] >>= shape.cols().wrapping_neg() % WORD;
        Ok(Self::from_words(shape, row.repeat(shape.lines())))
    }

    /// Asks `is_open` about each cell, in row-major order.
    pub fn from_fn(
        shape: impl Into<Shape>,
        mut is_open: impl FnMut(Cell) -> bool,
    ) -> Result<Self, Error> {
        let shape = shape.into().within_limit(MAX_CELLS)?;
        let mut words = Vec::with_capacity(shape.lines() * pack::stride(shape));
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
    pub fn from_slice<T>(
        shape: impl Into<Shape>,
        values: &[T],
        mut is_open: impl FnMut(&T) -> bool,
    ) -> Result<Self, Error> {
        let shape = shape.into().within_limit(MAX_CELLS)?;
        shape.require_len(values.len())?;
        let mut words = Vec::with_capacity(shape.lines() * pack::stride(shape));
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
            strips: OnceLock::new(),
            padded: OnceLock::new(),
            revision: next_revision(),
        }
    }

    /// Changes how one moves from cell to cell.
    ///
    /// Fails if the moves are for another number of dimensions.
    pub fn with_moves(self, moves: Moves) -> Result<Self, Error> {
        moves.check_fits(self.shape, self.wrap)?;
        Ok(Self { moves, padded: OnceLock::new(), revision: next_revision(), ..self })
    }

    /// Joins opposite edges.
    ///
    /// Fails on a hex grid that would wrap an odd number of rows.
    pub fn with_wrap(self, wrap: Wrap) -> Result<Self, Error> {
        self.moves.check_fits(self.shape, wrap)?;
        Ok(Self { wrap, padded: OnceLock::new(), revision: next_revision(), ..self })
    }

    /// Gives each cell, in row-major order, the cost of entering it. 0 is allowed.
    /// A step costs its move's cost times that.
    pub fn with_costs(self, costs: impl Into<Vec<u32>>) -> Result<Self, Error> {
        let values = costs.into();
        self.shape.require_len(values.len())?;
        let bounds = values.iter().fold((u32::MAX, 0), |(low, high), &v| (low.min(v), high.max(v)));
        let costs = (bounds != (1, 1)).then(|| Costs { values: Arc::new(values), bounds });
        Ok(Self { costs, revision: next_revision(), ..self })
    }

    /// The same rules on other open cells.
    pub(crate) fn with_open(self, open: &[bool]) -> Result<Self, Error> {
        let Self { shape, moves, wrap, costs, .. } = self;
        Ok(Self { moves, wrap, costs, ..Self::from_slice(shape, open, |&open| open)? })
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
        let (word, bit) = pack::locate(self.shape, cell);
        self.open.set(word * WORD + bit, open);
        if let Some(strips) = self.strips.get_mut() {
            strips.set(cell, open);
        }
        if let Some(padded) = self.padded.get_mut() {
            padded.set(cell, open);
        }
        self.revision = next_revision();
        Ok(())
    }

    /// Changes the cost of entering a cell.
    pub fn set_cost(&mut self, cell: impl Into<Cell>, cost: u32) -> Result<(), Error> {
        let index = self.shape.index(self.shape.require(cell.into())?);
        let costs = self.costs.get_or_insert_with(|| Costs {
            values: Arc::new(vec![1; self.shape.cell_count()]),
            bounds: (1, 1),
        });
        Arc::make_mut(&mut costs.values)[index] = cost;
        costs.bounds = (costs.bounds.0.min(cost), costs.bounds.1.max(cost));
        self.revision = next_revision();
        Ok(())
    }
}

#[doc(hidden)]
impl Grid {
    /// The open bits; each row starts on a new word.
    #[inline]
    pub fn words(&self) -> &[usize] {
        self.open.as_raw_slice()
    }

    /// A copy without the prepared forms.
    pub fn without_caches(&self) -> Self {
        Self { strips: OnceLock::new(), padded: OnceLock::new(), ..self.clone() }
    }

    /// Words per row.
    #[inline]
    pub fn stride(&self) -> usize {
        pack::stride(self.shape)
    }

    /// Only for 2-D grids.
    #[inline]
    pub fn strips(&self) -> &Strips {
        self.strips.get_or_init(|| Strips::new(self))
    }

    #[inline]
    pub fn padded(&self) -> &Padded {
        self.padded.get_or_init(|| Padded::new(self))
    }

    #[inline]
    pub fn costs(&self) -> Option<&[u32]> {
        self.costs.as_ref().map(|costs| costs.values.as_slice())
    }

    /// No step costs less than the first or more than the second.
    pub fn step_cost_bounds(&self) -> (u64, u64) {
        let (low, high) = self.costs.as_ref().map_or((1, 1), |costs| costs.bounds);
        let moves = || self.moves.as_slice().iter().map(|step| u64::from(step.cost()));
        (moves().min().unwrap_or(1) * u64::from(low), moves().max().unwrap_or(1) * u64::from(high))
    }

    #[inline]
    pub fn has_unit_steps(&self) -> bool {
        self.costs.is_none() && self.moves.has_unit_costs()
    }

    #[inline]
    pub fn revision(&self) -> u64 {
        self.revision
    }

    #[inline]
    pub fn require_open(&self, cell: Cell) -> Result<(), Error> {
        self.shape.require(cell)?;
        if self.is_open_inside(cell) {
            Ok(())
        } else {
            Err(Error::OnWall { cell, shape: self.shape })
        }
    }
}

fn next_revision() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        let same_costs = match (self.costs(), other.costs()) {
            (Some(costs), None) | (None, Some(costs)) => costs.iter().all(|&cost| cost == 1),
            (ours, theirs) => ours == theirs,
        };
        (self.shape, self.wrap, &self.moves) == (other.shape, other.wrap, &other.moves)
            && self.words() == other.words()
            && same_costs
    }
}

impl Eq for Grid {}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({}, moves: {}, wrap: {})", self.shape, self.moves, self.wrap)?;
        if self.shape.cell_count() <= 128 * 128 {
            write!(f, "\n{self}")?;
        }
        Ok(())
    }
}
