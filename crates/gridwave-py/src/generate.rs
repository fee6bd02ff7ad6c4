//! Seeded maps.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::arguments::{seed_of, shape_with, whole};
use crate::grid::Grid;
use crate::threads::released;
use crate::{Any, Optional};

/// Makes a map of the kind "maze", "rooms", "caves", "spiral" or "random". Only the last may be 3-D.
///
/// `width` is that of a maze's corridors, 1 by default, or of the rooms, 7 by default. `walls` is the
/// percentage of walls in a random map, 25 by default. A `seed` gives the same map on every system,
/// and in the command's `gen`. The other arguments are those of `Grid`.
#[pyfunction]
#[pyo3(signature = (kind, shape, moves=None, wrap=None, octile=false, *, width=None, walls=None, seed=0))]
pub(crate) fn generate(
    kind: &str,
    shape: &Any<'_>,
    moves: Optional<'_, '_>,
    wrap: Option<&str>,
    octile: bool,
    width: Optional<'_, '_>,
    walls: Optional<'_, '_>,
    #[pyo3(from_py_with = seed_of)] seed: u64,
) -> PyResult<Grid> {
    let py = shape.py();
    let sides = shape.try_iter().map_err(|_| PyTypeError::new_err("shape is (rows, cols)"))?;
    let sides = sides.map(|side| Ok(whole(&side?, "each side of shape")? as usize));
    let shape = shape_with(&sides.collect::<PyResult<Vec<_>>>()?)?;
    let width = width.map(|width| whole(width, "width")).transpose()?.map(|width| width as usize);
    let walls = walls.map(|walls| whole(walls, "walls")).transpose()?;
    let grid = released(py, || gridwave_grid::generate::named(kind, shape, width, walls, seed))?;
    Grid::with_rules(grid, moves, wrap, octile)
}
