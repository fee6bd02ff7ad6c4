//! A surface is stored as the arguments that made it, and the kind and arguments of each factor.
//! What was stored must open in every later release.

use gridwave_bfs::raw::Factor;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyType};

use super::{ANY_ANGLE, Surface};
use crate::{Any, arrays};

const GIVEN: &str = "step factors";
const SLOPE: &str = "slope";
const WIND: &str = "wind";

pub(super) fn kind(factor: &Factor) -> &'static str {
    match factor {
        Factor::Given(_) => GIVEN,
        Factor::Slope { .. } => SLOPE,
        Factor::Wind { .. } => WIND,
    }
}

impl Surface {
    /// The sides of a list that has a value for each cell, or one for all.
    fn sides_of(&self, values: &[f64]) -> Vec<usize> {
        let sides = arrays::sides(self.size());
        if values.len() == 1 { vec![1; sides.len()] } else { sides }
    }

    fn arguments_of<'py>(&self, py: Python<'py>, factor: &Factor) -> PyResult<Vec<Any<'py>>> {
        let array =
            |values: &[f64]| arrays::gathered(py, values.iter().copied(), &self.sides_of(values));
        Ok(match factor {
            Factor::Given(fields) => {
                let sides = [vec![fields.len()], self.sides_of(&fields[0])].concat();
                let values = fields.iter().flat_map(|field| field.iter().copied());
                vec![arrays::gathered(py, values, &sides)?]
            }
            Factor::Slope { heights, slope } => {
                let rule = match slope.points() {
                    Some(points) => points.into_pyobject(py)?.into_any(),
                    None => PyString::new(py, "tobler").into_any(),
                };
                vec![array(heights)?, rule]
            }
            Factor::Wind { towards, ratio, .. } => vec![array(towards)?, array(ratio)?],
        })
    }
}

#[pymethods]
impl Surface {
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        let moves = match self.0.is_any_angle() {
            true => PyString::new(py, ANY_ANGLE).into_any(),
            false => arrays::moves(py, self.0.grid().moves(), self.size())?,
        };
        let spacing = match self.0.widths() {
            Some(widths) => (self.0.spacing()[0], widths).into_pyobject(py)?.into_any(),
            None => self.0.spacing().into_pyobject(py)?,
        };
        let class = py.get_type::<Self>();
        let arguments = (self.costs(py)?, moves, spacing, self.0.step().to_string());
        if self.0.factors().is_empty() {
            return Ok((class, arguments).into_pyobject(py)?.into_any());
        }
        let stored = |factor| Ok((kind(factor), self.arguments_of(py, factor)?));
        let factors = self.0.factors().iter().map(stored).collect::<PyResult<Vec<_>>>()?;
        Ok((class.getattr("_restore")?, (arguments, factors)).into_pyobject(py)?.into_any())
    }

    #[classmethod]
    fn _restore<'py>(
        _class: &Bound<'py, PyType>,
        arguments: (Any<'py>, Any<'py>, Any<'py>, String),
        factors: Vec<(String, Vec<Any<'py>>)>,
    ) -> PyResult<Self> {
        let (costs, moves, spacing, step) = &arguments;
        let plain = Self::new(costs, Some(moves), Some(spacing), step)?;
        factors.iter().try_fold(plain, |surface, (kind, arguments)| {
            match (kind.as_str(), &arguments[..]) {
                (GIVEN, [factors]) => surface.with_step_factors(factors),
                (SLOPE, [heights, slope]) => surface.with_slope(heights, Some(slope)),
                (WIND, [towards, ratio]) => surface.with_wind(towards, ratio),
                _ => Err(PyValueError::new_err("this surface was stored by a later gridwave")),
            }
        })
    }
}
