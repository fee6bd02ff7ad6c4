use gridwave_grid::{Cell, MAX_CELLS, Shape};

use crate::Error;

/// Where a map lies in the world: x grows to the right and y upwards, in metres.
///
/// ```
/// let raster = "ncols 2 nrows 1 xllcorner 100 yllcorner 0 cellsize 30\n7 7";
/// let frame = gridwave_io::Reader::new().parse(raster)?.frame.unwrap();
/// assert_eq!(frame.centre((0, 1)), (145.0, 15.0));
/// assert_eq!(frame.cell_at(145.0, 15.0).unwrap(), (0, 1));
/// # Ok::<(), gridwave_io::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    pub(super) shape: Shape,
    pub(super) resolution: f64,
    /// The bottom left corner.
    pub(super) origin: (f64, f64),
}

impl Frame {
    /// The frame of a map whose cells are `resolution` metres wide, and whose bottom left corner
    /// lies at `origin`. Row 0 is the top one, unlike in a ROS `OccupancyGrid`.
    ///
    /// Fails unless the numbers are finite, and the resolution is above 0.
    ///
    /// ```
    /// let frame = gridwave_io::Frame::new((4, 6), 0.5, (-1.0, 0.0))?;
    /// assert_eq!(frame.cell_at(0.2, 0.2).unwrap(), (3, 2));
    /// assert!(gridwave_io::Frame::new((4, 6), 0.0, (0.0, 0.0)).is_err());
    /// # Ok::<(), gridwave_io::Error>(())
    /// ```
    pub fn new(
        shape: impl Into<Shape>,
        resolution: f64,
        origin: (f64, f64),
    ) -> Result<Self, Error> {
        if !(resolution > 0.0 && [resolution, origin.0, origin.1].into_iter().all(f64::is_finite)) {
            let reason = "a frame needs a finite origin, and a finite resolution above 0";
            return Err(gridwave_grid::Error::unsupported(reason).into());
        }
        Ok(Self { shape: shape.into().within_limit(MAX_CELLS)?, resolution, origin })
    }

    /// A cell's side, in metres.
    pub fn resolution(&self) -> f64 {
        self.resolution
    }

    /// The x and y of the map's bottom left corner.
    pub fn origin(&self) -> (f64, f64) {
        self.origin
    }

    /// The cell that holds a point, or `None` if that lies outside the map.
    pub fn cell_at(&self, x: f64, y: f64) -> Option<Cell> {
        let along = |metres: f64, len: usize| {
            Some((metres / self.resolution).floor())
                .filter(|at| (0.0..len as f64).contains(at))
                .map(|at| at as usize)
        };
        let (rows, cols) = (self.shape.rows(), self.shape.cols());
        Some(Cell::new(rows - 1 - along(y - self.origin.1, rows)?, along(x - self.origin.0, cols)?))
    }

    /// The x and y of a cell's centre.
    pub fn centre(&self, cell: impl Into<Cell>) -> (f64, f64) {
        let cell = cell.into();
        let (right, up) = (cell.col as f64 + 0.5, self.shape.rows() as f64 - cell.row as f64 - 0.5);
        (self.origin.0 + right * self.resolution, self.origin.1 + up * self.resolution)
    }
}
