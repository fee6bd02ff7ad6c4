use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Index;

use crate::raw::{DirtyRanges, framed, framed_with_steps};
use crate::{Cell, CellSet, Grid, Shape};

/// The raw value of a cell that a search did not reach.
pub const UNREACHED: u32 = u32::MAX;

/// Each cell's distance from the nearest source.
///
/// A map remembers which part of it the last search wrote. Reusing it, and reading
/// [`reached`](Self::reached), cost time for that part alone, however large the grid.
///
/// It prints as an aligned picture, with `.` for a cell that was not reached.
///
/// ```
/// // The searches of `gridwave-bfs` fill a map in, and size it to their grid.
/// let map = gridwave_grid::DistanceMap::new();
/// assert_eq!((map.get((0, 0)), map.max()), (None, None));
/// ```
#[derive(Clone)]
pub struct DistanceMap {
    pub(crate) shape: Shape,
    pub(crate) values: Vec<u32>,
    pub(crate) dirty: DirtyRanges,
}

impl DistanceMap {
    /// A map with no cells, to be filled by a search.
    pub fn new() -> Self {
        Self { shape: Shape::new(0, 0), values: Vec::new(), dirty: Vec::new() }
    }

    /// The size of the grid that was searched.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The distance of `cell`; `None` if it was not reached, or lies outside the grid.
    #[inline]
    pub fn get(&self, cell: impl Into<Cell>) -> Option<u32> {
        Some(self.values[self.shape.index_of(cell)?]).filter(|&value| value != UNREACHED)
    }

    /// The reached cells with their distances, in row-major order.
    pub fn reached(&self) -> impl Iterator<Item = (Cell, u32)> {
        let (shape, cols) = (self.shape, self.shape.cols());
        self.dirty.iter().flat_map(move |range| {
            (range.start / cols..range.end.div_ceil(cols)).flat_map(move |line| {
                let indices = range.start.max(line * cols)..range.end.min((line + 1) * cols);
                let first = shape.cell_in_line(line, indices.start - line * cols);
                (first.col..)
                    .zip(&self.values[indices])
                    .filter(|(_, value)| **value != UNREACHED)
                    .map(move |(col, &value)| (Cell { col, ..first }, value))
            })
        })
    }

    /// The number of reached cells.
    pub fn reached_count(&self) -> usize {
        self.distances().count()
    }

    /// The largest distance, or `None` if nothing was reached.
    pub fn max(&self) -> Option<u32> {
        self.distances().max()
    }

    /// The sum of all distances.
    pub fn sum(&self) -> u64 {
        self.distances().map(u64::from).sum()
    }

    fn distances(&self) -> impl Iterator<Item = u32> {
        let values = self.dirty.iter().flat_map(|range| &self.values[range.clone()]);
        values.copied().filter(|&value| value != UNREACHED)
    }

    /// Every cell's value in row-major order, with [`UNREACHED`] where there is none.
    #[inline]
    pub fn as_slice(&self) -> &[u32] {
        &self.values
    }

    /// The values of [`as_slice`](Self::as_slice), without a copy.
    pub fn into_vec(self) -> Vec<u32> {
        self.values
    }

    /// The map's picture with the walls of `grid` drawn as `#`. Between two cells of a row or a
    /// column, `|` or `-` shows that there is no step, and an arrow that it goes one way. Portals
    /// are listed below.
    pub fn on<'a>(&'a self, grid: &'a Grid) -> impl fmt::Display + 'a {
        fmt::from_fn(move |f| {
            framed_with_steps(f, self.shape, Some(grid), &|cell| {
                self.label(cell, if grid.is_open(cell) { "." } else { "#" })
            })
        })
    }

    fn label(&self, cell: Cell, unreached: &str) -> String {
        self.get(cell).map_or_else(|| unreached.to_owned(), |value| value.to_string())
    }
}

impl Default for DistanceMap {
    fn default() -> Self {
        Self::new()
    }
}

impl PartialEq for DistanceMap {
    fn eq(&self, other: &Self) -> bool {
        self.shape == other.shape && self.values == other.values
    }
}

impl Eq for DistanceMap {}

impl Hash for DistanceMap {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.shape, &self.values).hash(state);
    }
}

/// The cell's distance, or [`UNREACHED`]. Panics if the cell lies outside the grid.
impl<C: Into<Cell>> Index<C> for DistanceMap {
    type Output = u32;

    #[inline]
    #[track_caller]
    fn index(&self, cell: C) -> &u32 {
        match self.shape.require(cell.into()) {
            Ok(cell) => &self.values[self.shape.index(cell)],
            Err(error) => panic!("{error}"),
        }
    }
}

impl AsRef<[u32]> for DistanceMap {
    fn as_ref(&self) -> &[u32] {
        &self.values
    }
}

impl From<DistanceMap> for Vec<u32> {
    fn from(map: DistanceMap) -> Self {
        map.values
    }
}

/// As [`DistanceMap::reached`].
impl<'a> IntoIterator for &'a DistanceMap {
    type Item = (Cell, u32);
    type IntoIter = Box<dyn Iterator<Item = (Cell, u32)> + Send + 'a>;

    fn into_iter(self) -> Self::IntoIter {
        Box::new(self.reached())
    }
}

/// The cells that were reached.
impl From<&DistanceMap> for CellSet {
    fn from(map: &DistanceMap) -> Self {
        let mut set = Self::default().reshaped(map.shape);
        map.reached().for_each(|(cell, _)| _ = set.mark(cell));
        set
    }
}

impl fmt::Display for DistanceMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        framed(f, self.shape, |cell| self.label(cell, "."))
    }
}

impl fmt::Debug for DistanceMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "DistanceMap({}, {} reached)", self.shape, self.reached_count())?;
        if self.values.len() <= 128 * 128 {
            write!(f, "\n{self}")?;
        }
        Ok(())
    }
}
