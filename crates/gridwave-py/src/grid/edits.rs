//! Edits of a grid in place.

use gridwave_bfs::{Cell, Error};
use pyo3::prelude::*;

use super::Grid;
use crate::arguments::{cell, cells, costs_for, whole};
use crate::{Any, Optional, raise};

impl Grid {
    fn edit(
        &self,
        change: impl FnOnce(&mut gridwave_bfs::Grid) -> Result<(), Error>,
    ) -> PyResult<()> {
        self.current.edit(change).map_err(raise)
    }

    fn ends(&self, a: &Any<'_>, b: &Any<'_>) -> PyResult<(Cell, Cell)> {
        Ok((cell(a, self.size())?, cell(b, self.size())?))
    }
}

#[pymethods]
impl Grid {
    /// Opens cells, or makes them walls, in place. Results from before stay as they are.
    fn set_open(&self, cell: &Any<'_>, open: &Any<'_>) -> PyResult<()> {
        let cells = cells(cell, self.size())?;
        let open = open.is_truthy()?;
        self.edit(|grid| cells.into_iter().try_for_each(|cell| grid.set_open(cell, open)))
    }

    /// Sets the cost of entering cells, in place: one cost for all, or one for each.
    fn set_cost(&self, cell: &Any<'_>, cost: &Any<'_>) -> PyResult<()> {
        let costs = costs_for(cells(cell, self.size())?, cost, self.size())?;
        self.edit(|grid| costs.into_iter().try_for_each(|(cell, cost)| grid.set_cost(cell, cost)))
    }

    /// Puts up or takes down the thin wall between two neighbours, in place.
    fn set_thin_wall(&self, a: &Any<'_>, b: &Any<'_>, present: &Any<'_>) -> PyResult<()> {
        let (a, b) = self.ends(a, b)?;
        let present = present.is_truthy()?;
        self.edit(|grid| grid.set_thin_wall(a, b, present))
    }

    /// Allows or removes the step from `a` to its neighbour `b`, in place.
    fn set_step(&self, a: &Any<'_>, b: &Any<'_>, allowed: &Any<'_>) -> PyResult<()> {
        let (a, b) = self.ends(a, b)?;
        let allowed = allowed.is_truthy()?;
        self.edit(|grid| grid.set_step(a, b, allowed))
    }

    /// Sets the cost of the portal from `a` to `b`, in place. A cost of None removes it.
    #[pyo3(signature = (a, b, cost))]
    fn set_portal(&self, a: &Any<'_>, b: &Any<'_>, cost: Optional<'_, '_>) -> PyResult<()> {
        let (a, b) = self.ends(a, b)?;
        let cost = cost.map(|cost| whole(cost, "a portal's cost")).transpose()?;
        self.edit(|grid| grid.set_portal(a, b, cost))
    }
}
