use gridwave_grid::{Cell, Shape};

/// Where a map lies in the world: x grows to the right and y upwards, in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    pub(super) shape: Shape,
    pub(super) resolution: f64,
    /// The bottom left corner.
    pub(super) origin: (f64, f64),
}

impl Frame {
    /// A cell's side, in metres.
    pub fn resolution(&self) -> f64 {
        self.resolution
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
