//! Real-valued costs and distances.

mod factors;
mod flow;
mod pickle;
mod race;
mod searches;

use gridwave_bfs::Shape;
use gridwave_grid::raw::memory;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

pub(crate) use self::flow::SurfaceFlow;
pub(crate) use self::race::SurfaceEscape;
use crate::arguments::{self, numbers, reals, shape_of};
use crate::grid::Grid;
use crate::threads::released;
use crate::{Any, Optional, arrays, raise};

/// What stands in the place of moves for distances at any angle.
const ANY_ANGLE: &str = "any";

/// Ground with a real-valued cost in each cell, in 2-D or 3-D. Its distances are float64.
///
/// A step costs its length times the mean of its two cells' costs, or with `step="enter"` times the
/// cost of the cell that it enters. `spacing` is the distance between cells: one number, or one for
/// each axis. The second of two may be an array with each row's own width, as in a raster in degrees.
/// `moves` is as for `Grid`, but the default is "8-no-squeeze", or "26-no-squeeze" in 3-D;
/// scikit-image's are 8 and 26. With the mean, a longer move pays for each cell that it crosses. A
/// cost that is NaN, infinite, negative or masked is a wall. A surface never changes, so threads can
/// share it.
///
/// In 2-D, `moves=16` adds the knight's moves to the default. With `moves="any"`, distances are
/// measured at any angle. They are then a close estimate, and no sum of steps.
#[pyclass(frozen, module = "gridwave")]
pub(crate) struct Surface(gridwave_bfs::Surface);

impl Surface {
    fn size(&self) -> Shape {
        self.0.grid().shape()
    }
}

#[pymethods]
impl Surface {
    #[new]
    #[pyo3(signature = (costs, moves=None, spacing=None, step="mean"))]
    fn new(
        costs: &Any<'_>,
        moves: Optional<'_, '_>,
        spacing: Optional<'_, '_>,
        step: &str,
    ) -> PyResult<Self> {
        let costs = &numbers(costs, "costs", b"biuf")?;
        let shape = shape_of(costs)?;
        let axes = arrays::axes(shape);
        let is_any_angle = moves
            .is_some_and(|moves| moves.extract::<String>().is_ok_and(|name| name == ANY_ANGLE));
        let moves = moves.filter(|_| !is_any_angle).map(arguments::moves).transpose()?;
        let mut widths = None;
        let spacing = match spacing {
            Some(pair)
                if pair.len().is_ok_and(|len| len == 2)
                    && pair.get_item(1).is_ok_and(|last| last.len().is_ok()) =>
            {
                widths = Some(reals(&pair.get_item(1)?, "the widths in spacing", &[shape.rows()])?);
                vec![pair.get_item(0)?.extract()?; axes]
            }
            Some(lengths) if lengths.len().is_ok() => {
                reals(lengths, "spacing", &[axes])?.as_slice()?.to_vec()
            }
            Some(length) => vec![length.extract()?; axes],
            None => vec![1.0; axes],
        };
        let values = reals(costs, "costs", &arrays::sides(shape))?;
        let values = values.as_slice()?;
        let widths = widths.as_ref().map(|widths| widths.as_slice()).transpose()?;
        let make = || {
            let surface =
                gridwave_bfs::Surface::new(shape, memory::collect(values.iter().copied())?)?;
            let surface = moves.into_iter().try_fold(surface, gridwave_bfs::Surface::with_moves)?;
            let surface = surface.with_spacing(spacing)?.with_step(step.parse()?);
            let surface =
                widths.into_iter().try_fold(surface, gridwave_bfs::Surface::with_widths)?;
            if is_any_angle { surface.with_any_angle() } else { Ok(surface) }
        };
        released(costs.py(), make).map(Self)
    }

    /// The sides, as NumPy gives them.
    #[getter]
    fn shape<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, arrays::sides(self.size()))
    }

    /// The offset of each move, a row for each.
    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        arrays::offsets(py, self.0.grid().moves(), self.size())
    }

    /// A copy of the costs, with NaN for each wall.
    #[getter]
    fn costs<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        arrays::copy(py, self.0.costs(), self.size())
    }

    /// The grid that has this surface's walls and moves, and no costs.
    #[getter]
    fn grid(&self) -> PyResult<Grid> {
        self.0.grid().try_clone().map(Grid::of).map_err(raise)
    }

    /// A picture of the walls and of a result. The options are those of `Grid.picture`.
    #[pyo3(signature = (distances=None, **options))]
    fn picture<'py>(
        &self,
        py: Python<'py>,
        distances: Optional<'_, 'py>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Any<'py>> {
        Bound::new(py, self.grid()?)?.call_method("picture", (distances,), options)
    }

    fn __repr__(&self) -> String {
        let grid = self.0.grid();
        let moves = if self.0.is_any_angle() { ANY_ANGLE.into() } else { grid.moves().to_string() };
        let factors: String = self
            .0
            .factors()
            .iter()
            .map(|factor| format!(", with {}", pickle::kind(factor)))
            .collect();
        format!(
            "<Surface {}, {} open, moves {moves}, spacing {:?}, step {}{factors}>",
            grid.shape(),
            grid.open_count(),
            self.0.spacing(),
            self.0.step()
        )
    }
}
