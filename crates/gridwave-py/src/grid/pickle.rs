//! A grid's pickle: the arguments that make its map, and a state for whatever they cannot say.

use gridwave_bfs::Cell;
use gridwave_grid::raw::memory;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::Grid;
use crate::arguments::{nonzero, pairs, wholes};
use crate::threads::released;
use crate::{Any, arrays};

/// A state holds its version, the thin walls, the removed steps, the portals' ends and their costs.
/// Version 2 adds the removed steps that were too steep, the side of the unit, and the cells that
/// were open before a clearance. Version 3 adds the cost that stands for 1.
const VERSION: u32 = 3;

/// Version 1 does not say why a step is gone. Heights judge the diagonals one by one, while those
/// who name steps name the straight ones, so a list with a diagonal in it is taken as complete.
fn steep_in_version_1(removed: Vec<(Cell, Cell)>) -> Vec<(Cell, Cell)> {
    let is_diagonal = |(a, b): &(Cell, Cell)| {
        u8::from(a.layer != b.layer) + u8::from(a.row != b.row) + u8::from(a.col != b.col) > 1
    };
    if removed.iter().any(is_diagonal) { removed } else { Vec::new() }
}

#[pymethods]
impl Grid {
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        let mut grid = self.now();
        if let Some(link) = &self.link {
            return link.reduce(py, Self::of(grid));
        }
        let side = grid.agent();
        if side > 1 {
            grid = released(py, || grid.map_under())?.into();
        }
        let shape = grid.shape();
        let arguments = (
            arrays::mask(py, grid.words(), shape)?,
            arrays::moves(py, grid.moves(), shape)?,
            grid.wrap().to_string(),
            grid.costs().map(|costs| arrays::copy(py, costs, shape)).transpose()?,
            grid.moves().unit() > 1,
        );
        let features = grid.features();
        let uncleared = grid.uncleared();
        let mut state = None;
        let has_steps = features.has_step_masks || features.has_portals;
        if has_steps || side > 1 || uncleared.is_some() || grid.parts() > 1 {
            let portals = grid.portals().iter();
            let ends = portals.clone().map(|portal| (portal.from(), portal.to()));
            state = Some((
                VERSION,
                arrays::pairs(py, grid.thin_walls(), shape)?,
                arrays::pairs(py, grid.removed_steps(), shape)?,
                arrays::pairs(py, ends, shape)?,
                arrays::gathered(py, portals.map(|portal| portal.cost()), &[grid.portals().len()])?,
                arrays::pairs(py, grid.steep_steps(), shape)?,
                side,
                uncleared.map(|cells| arrays::mask(py, cells.words(), shape)).transpose()?,
                grid.parts(),
            ));
        }
        Ok((py.get_type::<Self>(), arguments, state).into_pyobject(py)?.into_any())
    }

    fn __setstate__(&self, state: &Any<'_>) -> PyResult<()> {
        let pairs_at = |index: usize| pairs(&state.get_item(index)?, self.size());
        let version: u32 = state.get_item(0)?.extract()?;
        let (steep, side, uncleared) = match version {
            1 => (steep_in_version_1(pairs_at(2)?), 1, None),
            2..=VERSION => {
                (pairs_at(5)?, state.get_item(6)?.extract()?, state.get_item(7)?.extract()?)
            }
            _ => return Err(PyValueError::new_err("this Grid was pickled by a later gridwave")),
        };
        let uncleared = Option::<Any<'_>>::as_ref(&uncleared).map(nonzero).transpose()?;
        let parts = if version < 3 { 1 } else { state.get_item(8)?.extract()? };
        let thin_walls = pairs_at(1)?;
        let removed = pairs_at(2)?;
        let ends = pairs_at(3)?;
        let costs = wholes(&state.get_item(4)?, "costs", &[ends.len()])?;
        let portals = ends.into_iter().zip(costs).map(|((a, b), cost)| (a, b, cost).into());
        let restored = self.derive(state.py(), |grid| {
            let grid =
                grid.with_parts(parts)?.with_thin_walls(thin_walls)?.without_steps(removed)?;
            let grid = grid.with_steep_steps(steep)?;
            let mut map = grid.with_portals_anywhere(&memory::collect(portals)?)?;
            if let Some(cells) = uncleared {
                map = map.with_uncleared(cells)?;
            }
            if side > 1 { map.with_agent(side) } else { Ok(map) }
        })?;
        *self.lock() = restored.now();
        Ok(())
    }
}
