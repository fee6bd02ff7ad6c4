//! Costs that depend on a step's direction.

use gridwave_bfs::Slope;
use gridwave_grid::raw::memory;
use numpy::{PyReadonlyArrayDyn, PyUntypedArrayMethods};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyString;

use super::Surface;
use crate::arguments::{contiguous, numbers, numpy, reals};
use crate::threads::released;
use crate::{Any, Optional, arrays, raise};

#[pymethods]
impl Surface {
    /// A surface on which each step's cost is multiplied by a factor.
    ///
    /// `factors` is broadcast to (moves, rows, cols): the moves are in the order of `moves`, and the
    /// cell is the one that the step leaves. An infinite, NaN or masked factor forbids the step.
    pub(super) fn with_step_factors(&self, factors: &Any<'_>) -> PyResult<Self> {
        let sides = arrays::sides(self.size());
        let moves = [self.0.grid().moves().as_slice().len()];
        let values = broadcast(factors, "factors", &moves, &sides)?;
        let slices: Vec<_> = values.as_slice()?.chunks(values.len() / values.shape()[0]).collect();
        released(factors.py(), || self.0.clone().with_step_factors(&slices)).map(Self)
    }

    /// A surface on which each step's cost is multiplied by a factor for its slope.
    ///
    /// A slope is the step's rise over its length on the map, so `heights` are in the unit of
    /// `spacing`. A height that is NaN, infinite or masked is a wall. The default `slope` is "tobler",
    /// a walker's seconds for each metre. It may be a table `(slopes, factors)`, whose points are
    /// joined by straight lines; a slope outside it is forbidden.
    #[pyo3(signature = (heights, slope=None))]
    pub(super) fn with_slope(&self, heights: &Any<'_>, slope: Optional<'_, '_>) -> PyResult<Self> {
        let slope = slope.map_or(Ok(Slope::TOBLER), rule)?;
        let values = reals(heights, "heights", &arrays::sides(self.size()))?;
        let values = values.as_slice()?;
        let make = || self.0.clone().with_slope(memory::collect(values.iter().copied())?, slope);
        released(heights.py(), make).map(Self)
    }

    /// A surface on which a spread from one cell is an ellipse. A cell's cost is the pace downwind.
    ///
    /// The wind blows `towards` so many degrees clockwise from up. `ratio` is the ellipse's length
    /// over its breadth, from 1. Each is a number, or an array that is broadcast to the surface.
    pub(super) fn with_wind(&self, towards: &Any<'_>, ratio: &Any<'_>) -> PyResult<Self> {
        let (py, sides) = (towards.py(), arrays::sides(self.size()));
        let towards = broadcast(towards, "towards", &[], &sides)?;
        let ratio = broadcast(ratio, "ratio", &[], &sides)?;
        let (towards, ratio) = (towards.as_slice()?, ratio.as_slice()?);
        released(py, || self.0.clone().with_wind(towards, ratio)).map(Self)
    }
}

fn rule(slope: &Any<'_>) -> PyResult<Slope> {
    if slope.is_instance_of::<PyString>() {
        let named = slope.str()?.to_cow()?.parse();
        return named.map_err(|error| PyValueError::new_err(format!("slope: {error}")));
    } else if slope.len().ok() != Some(2) {
        return Err(PyTypeError::new_err(r#"slope is "tobler", or a pair (slopes, factors)"#));
    }
    let slopes = numbers(&slope.get_item(0)?, "slope's slopes", b"biuf")?;
    let sides = [slopes.len()];
    let slopes = reals(&slopes, "slope's slopes", &sides)?;
    let factors = reals(&slope.get_item(1)?, "slope's factors", &sides)?;
    Slope::table(slopes.as_slice()?, factors.as_slice()?).map_err(raise)
}

/// Numbers that NumPy would broadcast to the `outer` sides followed by the surface's, with NaN for
/// each masked one. To save memory, an outer side of 1 stays so, and so does one value for all cells.
fn broadcast<'py>(
    value: &Any<'py>,
    name: &str,
    outer: &[usize],
    sides: &[usize],
) -> PyResult<PyReadonlyArrayDyn<'py, f64>> {
    let array = numbers(value, name, b"biuf")?;
    let (found, full) = (array.shape(), [outer, sides].concat());
    let mut own = [&vec![1; full.len().saturating_sub(found.len())], found].concat();
    if own.len() > full.len() || own.iter().zip(&full).any(|(own, full)| ![1, *full].contains(own))
    {
        let message =
            format!("{name} must broadcast to the shape {full:?}, which {found:?} does not");
        return Err(PyValueError::new_err(message));
    }
    if own[outer.len()..].iter().any(|&side| side > 1) {
        own[outer.len()..].copy_from_slice(sides);
    }
    let values = reals(&array, name, found)?;
    contiguous(&numpy(value.py())?.call_method1("broadcast_to", (values.as_any(), own))?)
}
