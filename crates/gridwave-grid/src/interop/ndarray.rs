//! An array's axes are rows and columns, or layers, rows and columns.

use ndarray::{ArrayD, ArrayRef, ArrayViewD, Dimension};

use crate::raw::saved::{shape_with, sides_of};
use crate::{CellSet, DistanceMap, Error, Grid};

const ONE_FOR_EACH: &str = "there is a value for each cell";

impl Grid {
    /// Asks `is_open` about each value of an array, whatever its order in memory.
    ///
    /// Fails unless the array has 2 or 3 dimensions.
    ///
    /// ```
    /// let heights = ndarray::array![[1.0, 9.0], [2.0, 3.0]];
    /// let grid = gridwave_grid::Grid::from_array(&heights, |&height| height < 5.0)?;
    /// assert_eq!(grid.to_string(), ".#\n..\n");
    /// # Ok::<(), gridwave_grid::Error>(())
    /// ```
    pub fn from_array<T, D: Dimension>(
        array: &ArrayRef<T, D>,
        mut is_open: impl FnMut(&T) -> bool,
    ) -> Result<Self, Error> {
        let (shape, mut values) = (shape_with(array.shape())?, array.iter());
        match array.as_slice() {
            Some(values) => Self::from_slice(shape, values, is_open),
            None => Self::from_fn(shape, |_| values.next().is_some_and(&mut is_open)),
        }
    }

    /// `true` for each open cell.
    pub fn to_array(&self) -> ArrayD<bool> {
        let flags = self.shape.cells().map(|cell| self.is_open(cell));
        ArrayD::from_shape_vec(sides_of(self.shape), flags.collect()).expect(ONE_FOR_EACH)
    }
}

impl CellSet {
    /// `true` for each member.
    pub fn to_array(&self) -> ArrayD<bool> {
        let flags = self.shape.cells().map(|cell| self.contains(cell));
        ArrayD::from_shape_vec(sides_of(self.shape), flags.collect()).expect(ONE_FOR_EACH)
    }
}

impl DistanceMap {
    /// The values of [`as_slice`](Self::as_slice) as an array, without a copy.
    pub fn as_array(&self) -> ArrayViewD<'_, u32> {
        ArrayViewD::from_shape(sides_of(self.shape), &self.values).expect(ONE_FOR_EACH)
    }

    /// The values of [`into_vec`](Self::into_vec) as an array, without a copy.
    pub fn into_array(self) -> ArrayD<u32> {
        ArrayD::from_shape_vec(sides_of(self.shape), self.values).expect(ONE_FOR_EACH)
    }
}
