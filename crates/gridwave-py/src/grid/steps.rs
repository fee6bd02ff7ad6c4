//! Steps between cells: thin walls, ledges, heights and portals.

use gridwave_bfs::{Cell, Portal};
use gridwave_grid::raw::memory;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::Grid;
use crate::arguments::{cell, pairs, reals, whole};
use crate::{Any, arrays, raise};

impl Grid {
    fn portal(&self, value: &Any<'_>) -> PyResult<(Cell, Cell, u32)> {
        let cost = match value.len() {
            Ok(2) => self.unit(),
            Ok(3) => whole(&value.get_item(2)?, "a portal's cost")?,
            _ => {
                let message = format!("a portal is (a, b) or (a, b, cost), not {value}");
                return Err(PyValueError::new_err(message));
            }
        };
        Ok((cell(&value.get_item(0)?, self.size())?, cell(&value.get_item(1)?, self.size())?, cost))
    }
}

#[pymethods]
impl Grid {
    /// The grid with no step, either way, between the two neighbours of each pair.
    fn with_thin_walls(&self, py: Python<'_>, pairs: &Any<'_>) -> PyResult<Self> {
        let pairs = self::pairs(pairs, self.size())?;
        self.derive(py, |grid| grid.with_thin_walls(pairs))
    }

    /// The grid without the step from a to b, for each pair (a, b). The step back stays.
    /// No diagonal goes round a straight step that is gone.
    fn without_steps(&self, py: Python<'_>, pairs: &Any<'_>) -> PyResult<Self> {
        let pairs = self::pairs(pairs, self.size())?;
        self.derive(py, |grid| grid.without_steps(pairs))
    }

    /// The grid on which a step rises by at most `up` and falls by at most `down`; None is no limit.
    /// A cell whose height is NaN, infinite or masked becomes a wall.
    #[pyo3(signature = (values, up=None, down=None))]
    fn with_heights(&self, values: &Any<'_>, up: Option<f64>, down: Option<f64>) -> PyResult<Self> {
        let heights = reals(values, "heights", &arrays::sides(self.size()))?;
        let heights = heights.as_slice()?;
        self.derive(values.py(), |grid| grid.with_heights(heights, up, down))
    }

    /// The grid with one more step, one way, for each (a, b, cost) between open cells.
    ///
    /// The cost is the whole step's, counted like a distance. Without one it is `unit`.
    fn with_portals(&self, py: Python<'_>, portals: &Any<'_>) -> PyResult<Self> {
        let mut all = Vec::new();
        for portal in portals.try_iter()? {
            memory::push(&mut all, self.portal(&portal?)?).map_err(raise)?;
        }
        self.derive(py, |grid| grid.with_portals(all))
    }

    /// The pairs of cells that a thin wall parts.
    #[getter]
    fn thin_walls<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        arrays::pairs(py, self.now().thin_walls(), self.size())
    }

    /// The steps that `without_steps` and `with_heights` took away, each a pair of cells.
    #[getter]
    fn removed_steps<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        arrays::pairs(py, self.now().removed_steps(), self.size())
    }

    /// Each portal as (a, b, cost).
    #[getter]
    fn portals<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        let grid = self.now();
        let portals = grid.portals();
        // Python's own calls raise MemoryError where PyO3's tuples and numbers would panic.
        let builtins = py.import("builtins")?;
        let ends = |end: fn(&Portal) -> Cell| {
            let rows = arrays::cells(py, portals.iter().map(end), grid.shape())?;
            builtins.call_method1("map", (py.get_type::<PyTuple>(), rows.call_method0("tolist")?))
        };
        let costs =
            arrays::gathered(py, portals.iter().map(|portal| portal.cost()), &[portals.len()])?;
        let columns = (
            ends(|portal| portal.from())?,
            ends(|portal| portal.to())?,
            costs.call_method0("tolist")?,
        );
        builtins.call_method1("list", (builtins.call_method1("zip", columns)?,))
    }
}
