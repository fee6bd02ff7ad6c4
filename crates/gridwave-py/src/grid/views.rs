//! Fields of view.

use std::cell::Cell;

use gridwave_bfs::View;
use gridwave_grid::raw::memory;
use numpy::{PyArrayDyn, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::prelude::*;

use super::Grid;
use crate::out::require_fit;
use crate::threads::released;
use crate::{Any, Optional, arguments, arrays, raise};

thread_local! {
    /// Using it again spares clearing a bit for each cell of the grid.
    static VIEW: Cell<View> = Cell::default();
}

impl Grid {
    fn look<'py>(
        &self,
        cell: &Any<'py>,
        radius: Option<f64>,
        read: impl FnOnce(&View) -> PyResult<Any<'py>>,
    ) -> PyResult<Any<'py>> {
        let grid = self.now();
        let viewer = arguments::cell(cell, grid.shape())?;
        let mut view = VIEW.take();
        released(cell.py(), || grid.field_of_view_into(viewer, radius, &mut view))?;
        let result = read(&view);
        VIEW.set(view);
        result
    }
}

#[pymethods]
impl Grid {
    /// True for each cell that can be seen from `cell`, no farther than `radius` cells.
    ///
    /// Walls that face the viewer are seen, and among open cells seeing is mutual. Thin walls hide
    /// what is behind them. The result is written to `out` if that is given.
    #[pyo3(signature = (cell, radius=None, out=None))]
    fn field_of_view<'py>(
        &self,
        cell: &Any<'py>,
        radius: Option<f64>,
        out: Optional<'_, 'py>,
    ) -> PyResult<Any<'py>> {
        let (py, shape) = (cell.py(), self.size());
        let out = out.map(|out| require_fit::<bool>(out, &arrays::sides(shape))).transpose()?;
        self.look(cell, radius, |view| {
            if let Some(out) = out.as_ref().filter(|out| out.is_c_contiguous()) {
                let bytes = out.call_method1("view", (numpy::dtype::<u8>(py),))?;
                let mut bytes = bytes.cast_into::<PyArrayDyn<u8>>()?.try_readwrite()?;
                let flags = bytes.as_slice_mut()?;
                flags.fill(0);
                view.mark(flags);
                return Ok(out.clone().into_any());
            }
            let mut flags = memory::zeroed(shape.cell_count()).map_err(raise)?;
            view.mark(&mut flags);
            let bytes = arrays::map(py, flags, shape)?;
            let seen = bytes.call_method1("view", (numpy::dtype::<bool>(py),))?;
            let Some(out) = out else { return Ok(seen) };
            out.set_item(py.Ellipsis(), seen)?;
            Ok(out.into_any())
        })
    }

    /// The cells of `field_of_view`, a row for each. Its time does not depend on the grid's size.
    #[pyo3(signature = (cell, radius=None))]
    fn visible_cells<'py>(&self, cell: &Any<'py>, radius: Option<f64>) -> PyResult<Any<'py>> {
        self.look(cell, radius, |view| arrays::cells(cell.py(), view.iter(), self.size()))
    }
}
