use std::path::PathBuf;

use gridwave_grid::{Cell, CellSet, Grid};

use super::convention::Role;
use super::{Crs, Frame, Values};
use crate::Error;

/// A grid, and what else its file holds.
///
/// ```
/// let map = gridwave_io::Reader::new().goal("X").read("S.#\n..X".as_bytes())?;
/// assert_eq!(map.grid.open_count(), 5);
/// assert_eq!(map.sources, [(0, 0)]);
/// assert_eq!(map.goals, [(1, 2)]);
/// # Ok::<(), gridwave_io::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Map {
    /// The open cells and walls.
    pub grid: Grid,
    /// The cells marked `S` or `@` in a text map, in row-major order; or those that
    /// [`Reader::source`](super::Reader::source) names.
    pub sources: Vec<Cell>,
    /// The cells marked `E` or `G`, or named as goals.
    pub goals: Vec<Cell>,
    /// The cells marked `*` or `F`, or named as hazards.
    pub hazards: Vec<Cell>,
    /// Where a ROS map or a raster lies in the world.
    pub frame: Option<Frame>,
    /// A raster's coordinate system, if it names one.
    pub crs: Option<Crs>,
    /// The picture that a ROS map's YAML names.
    pub picture: Option<PathBuf>,
    /// The unknown cells of a ROS map, or those of a raster that hold no data.
    pub unknown: Option<CellSet>,
    /// The water of a Moving AI map, which is a wall to all but those who start in it.
    pub water: Option<CellSet>,
    /// The cells of a drawn maze that lie at a gap in its outer wall, which the grid does not hold.
    pub gaps: Option<Vec<Cell>>,
    /// What each cell holds, after [`Reader::keep_values`](super::Reader::keep_values).
    pub values: Option<Values>,
    /// Each cell's cost in row-major order, if one of them is no `u32`. The grid then has no
    /// costs, and these are for a `Surface`. A wall has 1.
    pub real_costs: Option<Vec<f64>>,
    /// What the user should know about how the file was read. The words may change.
    pub warnings: Vec<String>,
    pub(super) named: Vec<(String, Vec<Cell>)>,
}

impl Map {
    /// The cells of one name that the reader was given as a source, goal or hazard.
    ///
    /// ```
    /// let map = gridwave_io::Reader::new().goal("a").goal("b").read("b.a".as_bytes())?;
    /// assert_eq!(map.cells_named("a"), [(0, 2)]);
    /// # Ok::<(), gridwave_io::Error>(())
    /// ```
    pub fn cells_named(&self, name: &str) -> &[Cell] {
        self.named.iter().find(|(word, _)| word == name).map_or(&[], |(_, cells)| cells)
    }

    /// Fails unless each cell of `other` lies on the same cell of this map, and says how they
    /// differ. Nothing is reprojected. Of a map without a frame, only the size counts.
    ///
    /// ```
    /// let at = |x| format!("ncols 1 nrows 1 xllcorner {x} yllcorner 0 cellsize 30\n7");
    /// let reader = gridwave_io::Reader::new();
    /// let error = reader.parse(&at(0))?.require_aligned(&reader.parse(&at(15))?).unwrap_err();
    /// assert!(error.to_string().ends_with("lies at 0,30, and of the other at 15,30"));
    /// # Ok::<(), gridwave_io::Error>(())
    /// ```
    pub fn require_aligned(&self, other: &Self) -> Result<(), Error> {
        let (shape, other_shape) = (self.grid.shape(), other.grid.shape());
        let systems = self.crs.as_ref().zip(other.crs.as_ref());
        let difference = if let Some((a, b)) = systems.filter(|(a, b)| a.differs_from(b)) {
            Some(format!("one is in {a}, and the other in {b}"))
        } else if shape != other_shape {
            Some(format!("one has {shape} cells, and the other {other_shape}"))
        } else {
            self.frame.zip(other.frame).and_then(|(a, b)| a.difference(&b))
        };
        difference
            .map_or(Ok(()), |how| Err(Error::of("rasters", format!("they do not line up: {how}"))))
    }

    pub(super) fn markers(&mut self, role: Role) -> &mut Vec<Cell> {
        match role {
            Role::Source => &mut self.sources,
            Role::Goal => &mut self.goals,
            Role::Hazard => &mut self.hazards,
        }
    }

    /// Puts the warnings about a file's form before those about its cells.
    pub(super) fn warned(mut self, warnings: impl IntoIterator<Item = String>) -> Self {
        self.warnings.splice(..0, warnings);
        self
    }
}

impl From<Grid> for Map {
    fn from(grid: Grid) -> Self {
        Self {
            grid,
            sources: Vec::new(),
            goals: Vec::new(),
            hazards: Vec::new(),
            frame: None,
            crs: None,
            picture: None,
            unknown: None,
            water: None,
            gaps: None,
            values: None,
            real_costs: None,
            warnings: Vec::new(),
            named: Vec::new(),
        }
    }
}
