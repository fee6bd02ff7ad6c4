use gridwave_grid::{Cell, Grid};

/// A walk from a source to a goal, both ends included. On a [`Surface`](crate::Surface) its
/// distance is an `f64`.
///
/// ```
/// let grid = ".#.\n...".parse()?;
/// let path = gridwave_bfs::path(&grid, (0, 0), (0, 2))?.unwrap();
/// assert_eq!(path.cells(), [(0, 0), (1, 0), (1, 1), (1, 2), (0, 2)]);
/// assert_eq!(path.distance(), 4);
/// # Ok::<(), gridwave_bfs::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path<D = u32> {
    pub(crate) cells: Vec<Cell>,
    pub(crate) distance: D,
}

impl<D: Copy> Path<D> {
    /// The cells from the source to the goal. There is at least one.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The cells, without a copy.
    pub fn into_cells(self) -> Vec<Cell> {
        self.cells
    }

    /// The goal's distance: the source's start value plus the cost of every step.
    pub fn distance(&self) -> D {
        self.distance
    }

    /// The length of the line through the cells' centres, in cells, whatever the steps cost.
    /// See [`Grid::path_length`].
    pub fn length(&self, grid: &Grid) -> f64 {
        grid.path_length(&self.cells)
    }
}
