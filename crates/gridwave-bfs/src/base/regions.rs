use gridwave_grid::{Cell, Shape};

/// A grid's connected regions, labelled from 1 in row-major order of their first cells.
/// The region with label `n` is at index `n - 1` of [`areas`](Self::areas) and
/// [`boxes`](Self::boxes).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Regions {
    pub(crate) shape: Shape,
    pub(crate) labels: Vec<u32>,
    pub(crate) areas: Vec<usize>,
    pub(crate) boxes: Vec<Bounds>,
}

/// The smallest box that holds a region. Both corners belong to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bounds {
    /// The top left corner, in the first layer.
    pub min: Cell,
    /// The bottom right corner, in the last layer.
    pub max: Cell,
}

impl Bounds {
    #[inline]
    pub(crate) fn include(&mut self, cell: Cell) {
        let Self { min, max } = *self;
        self.min =
            Cell::new_3d(min.layer.min(cell.layer), min.row.min(cell.row), min.col.min(cell.col));
        self.max =
            Cell::new_3d(max.layer.max(cell.layer), max.row.max(cell.row), max.col.max(cell.col));
    }
}

impl Regions {
    /// The size of the grid.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The number of regions.
    pub fn count(&self) -> usize {
        self.areas.len()
    }

    /// The number of cells in each region.
    pub fn areas(&self) -> &[usize] {
        &self.areas
    }

    /// The area of the largest region, or 0 if there is none.
    pub fn largest(&self) -> usize {
        self.areas.iter().copied().max().unwrap_or(0)
    }

    /// The box round each region.
    pub fn boxes(&self) -> &[Bounds] {
        &self.boxes
    }

    /// The label of `cell`; `None` for a wall or outside the grid.
    pub fn label(&self, cell: impl Into<Cell>) -> Option<u32> {
        Some(self.labels[self.shape.index_of(cell)?]).filter(|&label| label != 0)
    }

    /// Every cell's label in row-major order, with 0 for a wall.
    pub fn labels(&self) -> &[u32] {
        &self.labels
    }

    /// The [`labels`](Self::labels), without a copy.
    pub fn into_labels(self) -> Vec<u32> {
        self.labels
    }
}

/// No regions, on a grid with no cells.
impl Default for Regions {
    fn default() -> Self {
        Self { shape: Shape::new(0, 0), labels: Vec::new(), areas: Vec::new(), boxes: Vec::new() }
    }
}
