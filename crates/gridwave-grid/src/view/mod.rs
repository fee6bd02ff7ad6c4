//! Fields of view, by symmetric shadowcasting.
//!
//! Each of four quadrants is scanned outwards, a *row* at a time: the cells at one `depth` from the
//! viewer, told apart by their `offset` from the quadrant's axis. What is still lit is a list of
//! sectors. A wall casts the shadow of the line across its middle, and is seen if any of that line
//! is lit. An open cell is seen if its centre is, which makes seeing mutual.

mod quadrant;
mod sector;
mod thin_walls;

use std::fmt;
use std::ops::Range;

use self::quadrant::Quadrant;
use self::sector::Sector;
use crate::pack::{self, WORD};
use crate::{Cell, CellSet, Error, Grid, IntoCells};

/// Keeps a radius such as the root of 2, whose square is rounded, from missing a cell.
const TOLERANCE: f64 = 1e-9;

/// The cells that can be seen from somewhere: see [`Grid::field_of_view`].
///
/// A view remembers which part of the grid it covers. Using it again, and reading it, cost time for
/// that part alone.
#[derive(Clone, Default)]
pub struct View {
    cells: CellSet,
    /// No member lies outside these rows and columns.
    rows: Range<usize>,
    cols: Range<usize>,
    /// The sectors that are yet to be scanned.
    pending: Vec<Sector>,
}

impl Grid {
    /// The cells that can be seen from `cell`, with their centres no farther than `radius` cells.
    ///
    /// Walls that face the viewer are seen, and among open cells seeing is mutual. Thin walls hide
    /// what is behind them, and a clearance hides nothing. The viewer may stand on a wall. A
    /// [wide unit](Self::with_agent) looks from every cell that it stands on. Sight never wraps.
    ///
    /// Sight passes the corners of walls, where [`line_of_sight`](Self::line_of_sight) stops.
    ///
    /// Fails if `cell` lies outside, the radius is negative, or the grid is 3-D or of hexagons.
    ///
    /// ```
    /// let grid: gridwave_grid::Grid = "..#.\n....".parse()?;
    /// let view = grid.field_of_view((0, 0), None)?;
    /// assert!(view.contains((0, 2)) && !view.contains((0, 3)));
    /// assert_eq!(grid.field_of_view((0, 0), Some(1.0))?.len(), 3);
    /// # Ok::<(), gridwave_grid::Error>(())
    /// ```
    pub fn field_of_view(&self, cell: impl Into<Cell>, radius: Option<f64>) -> Result<View, Error> {
        let mut view = View::default();
        self.field_of_view_into(cell, radius, &mut view)?;
        Ok(view)
    }

    /// [`field_of_view`](Self::field_of_view) into a view that is used again.
    pub fn field_of_view_into(
        &self,
        cell: impl Into<Cell>,
        radius: Option<f64>,
        view: &mut View,
    ) -> Result<(), Error> {
        view.look(self, cell.into(), radius)
    }
}

impl View {
    fn look(&mut self, grid: &Grid, place: Cell, radius: Option<f64>) -> Result<(), Error> {
        grid.require_squares()?;
        grid.shape.require(place)?;
        let radius = radius.unwrap_or(f64::INFINITY);
        if grid.shape.is_3d() {
            return Err(Error::unsupported("a field of view needs a 2-D grid"));
        } else if radius.is_nan() || radius < 0.0 {
            return Err(Error::unsupported("a radius is a number from 0"));
        }
        let squared_radius = (radius + TOLERANCE).powi(2) as i64;
        self.clear_for(grid, place)?;
        for viewer in grid.cells_at(place) {
            self.cover(viewer);
            self.cells.mark(viewer);
            for direction in [-1, 1] {
                Quadrant::<true>::new(grid, viewer, direction, squared_radius).scan(self)?;
                Quadrant::<false>::new(grid, viewer, direction, squared_radius).scan(self)?;
            }
        }
        Ok(())
    }

    fn clear_for(&mut self, grid: &Grid, place: Cell) -> Result<(), Error> {
        if self.cells.shape == grid.shape {
            for words in self.stretches() {
                self.cells.bits.as_mut_slice()[words].fill(0);
            }
        } else {
            self.cells = CellSet::empty(grid)?;
        }
        (self.rows, self.cols) = (place.row..place.row, place.col..place.col);
        self.pending.clear();
        Ok(())
    }

    #[inline]
    fn cover(&mut self, Cell { row, col, .. }: Cell) {
        self.rows = self.rows.start.min(row)..self.rows.end.max(row + 1);
        self.cols = self.cols.start.min(col)..self.cols.end.max(col + 1);
    }

    /// For each row that is covered, the words that may hold members.
    fn stretches(&self) -> impl Iterator<Item = Range<usize>> + use<> {
        let stride = pack::stride(self.cells.shape);
        let (start, end) = (self.cols.start / WORD, self.cols.end.div_ceil(WORD));
        self.rows.clone().map(move |row| row * stride + start..row * stride + end)
    }

    /// The words that hold members, each with the cell of its lowest bit.
    fn words(&self) -> impl Iterator<Item = (Cell, usize)> {
        let first = self.cols.start / WORD * WORD;
        self.rows.clone().zip(self.stretches()).flat_map(move |(row, words)| {
            let cells = (first..).step_by(WORD).map(move |col| Cell::new(row, col));
            cells.zip(self.cells.words()[words].iter().copied()).filter(|&(_, word)| word != 0)
        })
    }

    /// Whether `cell` is seen.
    #[inline]
    pub fn contains(&self, cell: impl Into<Cell>) -> bool {
        self.cells.contains(cell)
    }

    /// The cells that are seen, in row-major order.
    pub fn iter(&self) -> impl Iterator<Item = Cell> {
        self.words().flat_map(|(first, word)| {
            pack::ones(word).map(move |bit| Cell { col: first.col + bit, ..first })
        })
    }

    /// The number of cells that are seen.
    pub fn len(&self) -> usize {
        self.words().map(|(_, word)| word.count_ones() as usize).sum()
    }

    /// Whether this is a new view, from which nobody has looked yet.
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// The cells as a set, to join to what was seen before, say.
    pub fn as_set(&self) -> &CellSet {
        &self.cells
    }

    /// Sets to 1 the flags of the cells that are seen, in a row-major slice with one for each cell.
    #[doc(hidden)]
    pub fn mark(&self, flags: &mut [u8]) {
        let shape = self.cells.shape;
        self.words().for_each(|(first, word)| {
            let len = WORD.min(shape.cols() - first.col);
            pack::unpack_word(word, &mut flags[shape.index(first)..][..len]);
        });
    }
}

impl IntoCells for &View {
    fn into_cells(self) -> impl Iterator<Item = Cell> {
        self.iter()
    }
}

impl From<View> for CellSet {
    fn from(view: View) -> Self {
        view.cells
    }
}

impl PartialEq for View {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Eq for View {}

/// A picture, with `o` for a cell that is seen.
impl fmt::Display for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cells.fmt(f)
    }
}

impl fmt::Debug for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
