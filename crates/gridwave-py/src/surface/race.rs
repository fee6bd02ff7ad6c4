//! The race against a raster of arrival times.

use gridwave_bfs::{SurfaceRace, UNREACHED};
use numpy::{PyArrayDescrMethods, PyReadonlyArrayDyn, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyType;

use super::Surface;
use crate::arguments::{contiguous, numbers, numpy, reals};
use crate::threads::released;
use crate::{Any, arrays};

impl Surface {
    /// A grid's distances may be the times, and then [`UNREACHED`] means never.
    fn arrival<'py>(&self, value: &Any<'py>) -> PyResult<PyReadonlyArrayDyn<'py, f64>> {
        let py = value.py();
        let array = numbers(value, "arrival", b"iuf")?;
        let times = reals(&array, "arrival", &arrays::sides(self.size()))?;
        if !array.dtype().is_equiv_to(&numpy::dtype::<u32>(py)) {
            return Ok(times);
        }
        let is_never = times.call_method1("__eq__", (UNREACHED,))?;
        contiguous(&numpy(py)?.call_method1("where", (is_never, f64::INFINITY, times.as_any()))?)
    }
}

#[pymethods]
impl Surface {
    /// The last time at which one may be on each cell and still get to an exit.
    ///
    /// `arrival` has the time at which the hazard gets to each cell; inf, NaN or a masked value means
    /// never. One may be on a cell until its `arrival - margin`. The result is inf where it is always
    /// safe and -inf with no way out. It is negative where one would have had to leave before time 0.
    ///
    /// Along moves, only the two cells that a step joins must be safe, so a diagonal passes between
    /// two burnt cells and a knight's move over one. With the moves "any", or "4", no way crosses a
    /// burnt strip.
    #[pyo3(signature = (arrival, exits, margin=0.0))]
    fn safety<'py>(&self, arrival: &Any<'py>, exits: &Any<'py>, margin: f64) -> PyResult<Any<'py>> {
        let py = arrival.py();
        let (arrival, exits) = (self.arrival(arrival)?, self.open_cells(exits)?);
        let arrival = arrival.as_slice()?;
        let safety =
            released(py, || SurfaceRace::new(arrival, &exits).margin(margin).safety(&self.0))?;
        arrays::map(py, safety, self.size())
    }

    /// The quickest way to an exit for a walker who sets out from `start` at the time `leave`, or
    /// None. The other arguments are those of `safety`.
    #[pyo3(signature = (start, arrival, exits, margin=0.0, leave=0.0))]
    fn escape(
        &self,
        py: Python<'_>,
        start: &Any<'_>,
        arrival: &Any<'_>,
        exits: &Any<'_>,
        margin: f64,
        leave: f64,
    ) -> PyResult<Option<SurfaceEscape>> {
        let (starts, exits) = (self.open_cells(start)?, self.open_cells(exits)?);
        let arrival = self.arrival(arrival)?;
        let arrival = arrival.as_slice()?;
        let way = released(py, || {
            SurfaceRace::new(arrival, &exits).margin(margin).leave(leave).escape(&self.0, &starts)
        })?;
        let Some(way) = way else { return Ok(None) };
        let time = way.distance();
        let path = arrays::cells(py, way.into_cells(), self.size())?.unbind();
        Ok(Some(SurfaceEscape { time, path }))
    }
}

/// A quickest way out over a surface.
#[pyclass(frozen, module = "gridwave")]
pub(crate) struct SurfaceEscape {
    /// The time at which the walker gets to the exit, on the hazard's clock.
    #[pyo3(get)]
    time: f64,
    /// A row for each cell, with both ends.
    #[pyo3(get)]
    path: Py<PyAny>,
}

#[pymethods]
impl SurfaceEscape {
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        let state = (self.time, &self.path);
        Ok((py.get_type::<Self>().getattr("_restore")?, state).into_pyobject(py)?.into_any())
    }

    #[classmethod]
    fn _restore(_class: &Bound<'_, PyType>, time: f64, path: Py<PyAny>) -> Self {
        Self { time, path }
    }

    fn __repr__(&self) -> String {
        format!("<SurfaceEscape time={}>", self.time)
    }
}
