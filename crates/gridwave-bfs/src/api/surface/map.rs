use std::fmt;
use std::ops::Index;

use gridwave_grid::raw::{DirtyRanges, framed, memory};
use gridwave_grid::{Cell, Error, Shape};

use crate::base::Output;

/// Each cell's distance on a [`Surface`](crate::Surface).
///
/// It prints as an aligned picture, with `.` for a cell that was not reached.
///
/// ```
/// let map = gridwave_bfs::Surface::new((1, 3), [1.0, 2.0, -1.0])?.distances((0, 0))?;
/// assert_eq!((map.get((0, 1)), map.get((0, 2))), (Some(1.5), None));
/// assert_eq!(map[(0, 2)], f64::INFINITY);
/// assert_eq!(format!("{map:.1}"), "+-------------+\n| 0.0 1.5   . |\n+-------------+\n");
/// # Ok::<(), gridwave_bfs::Error>(())
/// ```
#[derive(Clone)]
pub struct SurfaceMap {
    shape: Shape,
    values: Vec<f64>,
    dirty: DirtyRanges,
}

impl SurfaceMap {
    /// The size of the surface that was searched.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The distance of `cell`; `None` if it was not reached, or lies outside.
    pub fn get(&self, cell: impl Into<Cell>) -> Option<f64> {
        Some(self.values[self.shape.index_of(cell)?]).filter(|value| value.is_finite())
    }

    /// Every cell's distance in row-major order, with infinity where there is none.
    pub fn as_slice(&self) -> &[f64] {
        &self.values
    }

    /// The values of [`as_slice`](Self::as_slice), without a copy.
    pub fn into_vec(self) -> Vec<f64> {
        self.values
    }

    /// Takes any row-major values.
    #[doc(hidden)]
    pub fn from_values(shape: Shape, values: Vec<f64>) -> Result<Self, Error> {
        shape.require_len(values.len())?;
        Ok(Self { shape, dirty: std::iter::once(0..values.len()).collect(), values })
    }

    pub(super) fn output(&mut self, shape: Shape) -> Result<Output<'_, f64>, Error> {
        if self.shape != shape {
            *self = Self::default();
            *self = Self::from_values(shape, memory::zeroed(shape.cell_count())?)?;
        }
        Ok(Output::new(&mut self.values, Some(&mut self.dirty)))
    }
}

/// A map with no cells, to be filled by a search.
impl Default for SurfaceMap {
    fn default() -> Self {
        Self { shape: Shape::new(0, 0), values: Vec::new(), dirty: Vec::new() }
    }
}

impl PartialEq for SurfaceMap {
    fn eq(&self, other: &Self) -> bool {
        self.shape == other.shape && self.values == other.values
    }
}

/// The cell's distance, or infinity. Panics if the cell lies outside the surface.
impl<C: Into<Cell>> Index<C> for SurfaceMap {
    type Output = f64;

    #[track_caller]
    fn index(&self, cell: C) -> &f64 {
        match self.shape.require(cell.into()) {
            Ok(cell) => &self.values[self.shape.index(cell)],
            Err(error) => panic!("{error}"),
        }
    }
}

impl AsRef<[f64]> for SurfaceMap {
    fn as_ref(&self) -> &[f64] {
        &self.values
    }
}

impl From<SurfaceMap> for Vec<f64> {
    fn from(map: SurfaceMap) -> Self {
        map.values
    }
}

/// With two decimals, unless a precision is given.
impl fmt::Display for SurfaceMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decimals = f.precision().unwrap_or(2);
        framed(f, self.shape, |cell| {
            self.get(cell).map_or(".".into(), |value| format!("{value:.decimals$}"))
        })
    }
}

impl fmt::Debug for SurfaceMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SurfaceMap({})", self.shape)?;
        if self.values.len() <= 128 * 128 {
            write!(f, "\n{self}")?;
        }
        Ok(())
    }
}
