use gridwave_grid::{Cell, CellSet, Grid, Shape, UNREACHED};

/// A grid with a result laid over it, ready to be drawn. It prints as text.
///
/// It shows one field of values and one path; a later call replaces an earlier one.
///
/// ```
/// use gridwave_grid::{Cell, Grid};
/// use gridwave_io::Scene;
///
/// let grid: Grid = "...#".parse()?;
/// let path = [Cell::new(0, 0), Cell::new(0, 1)];
/// assert_eq!(Scene::new(&grid).path(&path).sources(&path[..1]).to_string(), "S o . #\n");
/// # Ok::<(), gridwave_grid::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Scene<'a> {
    pub(super) grid: &'a Grid,
    pub(super) field: Field<'a>,
    pub(super) path: &'a [Cell],
    pub(super) sources: &'a [Cell],
    pub(super) goals: &'a [Cell],
    pub(super) hazards: &'a [Cell],
    /// When each cell of the field appears in an animation, if not by its own value.
    pub(super) times: Option<&'a [u32]>,
    /// The hazard's ticks, and the tick at which the path starts.
    pub(super) race: Option<(&'a [u32], u32)>,
}

/// What a scene shows on each open cell.
#[derive(Clone, Copy, Debug)]
pub(super) enum Field<'a> {
    Empty,
    Cells(&'a CellSet),
    Distances(&'a [u32]),
    Labels(&'a [u32]),
    Territories(&'a [u32]),
    Safety(&'a [Option<u32>]),
}

impl<'a> Scene<'a> {
    /// The walls and the floor alone.
    pub fn new(grid: &'a Grid) -> Self {
        Self {
            grid,
            field: Field::Empty,
            path: &[],
            sources: &[],
            goals: &[],
            hazards: &[],
            times: None,
            race: None,
        }
    }

    /// Shows row-major distances, with [`UNREACHED`] where there is none.
    pub fn distances(self, values: &'a [u32]) -> Self {
        Self { field: Field::Distances(values), ..self }
    }

    /// Shows row-major labels, such as regions, with 0 where there is none.
    pub fn labels(self, values: &'a [u32]) -> Self {
        Self { field: Field::Labels(values), ..self }
    }

    /// Shows each cell's nearest source, in row-major order, with [`UNREACHED`] where there is none.
    pub fn territories(self, sources: &'a [u32]) -> Self {
        Self { field: Field::Territories(sources), ..self }
    }

    /// Shows each cell's last safe tick, as `Safety::to_vec` gives them. `u32::MAX` stands for always.
    pub fn safety(self, ticks: &'a [Option<u32>]) -> Self {
        Self { field: Field::Safety(ticks), ..self }
    }

    /// Shows a set of cells.
    pub fn cells(self, cells: &'a CellSet) -> Self {
        Self { field: Field::Cells(cells), ..self }
    }

    /// Lets an animation reveal the cells in the order of these row-major distances.
    pub fn spreading(self, distances: &'a [u32]) -> Self {
        Self { times: Some(distances), ..self }
    }

    /// Shows a hazard by the row-major ticks at which it arrives, up to the end of the path. The
    /// path takes a step a tick from `start` on.
    pub fn race(self, hazard_ticks: &'a [u32], start: u32) -> Self {
        Self { race: Some((hazard_ticks, start)), ..self }
    }

    /// Draws a path.
    pub fn path(self, path: &'a [Cell]) -> Self {
        Self { path, ..self }
    }

    /// Marks sources.
    pub fn sources(self, sources: &'a [Cell]) -> Self {
        Self { sources, ..self }
    }

    /// Marks goals.
    pub fn goals(self, goals: &'a [Cell]) -> Self {
        Self { goals, ..self }
    }

    /// Marks where hazards start.
    pub fn hazards(self, hazards: &'a [Cell]) -> Self {
        Self { hazards, ..self }
    }

    /// The size of the grid.
    pub fn shape(&self) -> Shape {
        self.grid.shape()
    }

    /// Fails unless each array has a value for each cell.
    #[cfg(feature = "pictures")]
    pub(super) fn check(&self) -> Result<(), gridwave_grid::Error> {
        let (shape, hazard) = (self.shape(), self.race.map(|(ticks, _)| ticks));
        [self.times, hazard]
            .into_iter()
            .flatten()
            .try_for_each(|values| shape.require_len(values.len()))?;
        match self.field {
            Field::Empty => Ok(()),
            Field::Cells(cells) => shape.require_same(cells.shape()),
            Field::Safety(ticks) => shape.require_len(ticks.len()),
            Field::Distances(values) | Field::Labels(values) | Field::Territories(values) => {
                shape.require_len(values.len())
            }
        }
    }

    /// The field's value on `cell`, if it has one.
    pub(super) fn value(&self, cell: Cell) -> Option<u32> {
        let index = self.grid.shape().index_of(cell)?;
        match self.field {
            Field::Empty => None,
            Field::Cells(cells) => cells.contains(cell).then_some(1),
            Field::Safety(ticks) => *ticks.get(index)?,
            Field::Distances(values) | Field::Territories(values) => {
                values.get(index).copied().filter(|&v| v != UNREACHED)
            }
            Field::Labels(values) => values.get(index).copied().filter(|&v| v != 0),
        }
    }
}
