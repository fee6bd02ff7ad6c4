use gridwave_bfs::{Cell, Edit, Shape};
use pyo3::prelude::*;

use crate::arguments::{self, cells, released};
use crate::{Any, arrays};

/// A distance map that mends itself when cells open or close, or sources come or go.
#[pyclass(module = "gridwave")]
pub(crate) struct LiveMap(pub(crate) gridwave_bfs::LiveMap);

impl LiveMap {
    fn size(&self) -> Shape {
        self.0.grid().shape()
    }
}

#[pymethods]
impl LiveMap {
    /// Opens cells, or makes them walls. A source cannot be closed.
    fn set_open(&mut self, py: Python<'_>, cell: &Any<'_>, open: &Any<'_>) -> PyResult<()> {
        let open = open.is_truthy()?;
        self.apply(py, open.then_some(cell), (!open).then_some(cell), None, None)
    }

    /// Makes cells sources, or no longer so.
    fn set_source(&mut self, py: Python<'_>, cell: &Any<'_>, source: &Any<'_>) -> PyResult<()> {
        let source = source.is_truthy()?;
        self.apply(py, None, None, source.then_some(cell), (!source).then_some(cell))
    }

    /// Makes many edits, and mends the distances once. After an error nothing has changed.
    #[pyo3(signature = (*, open=None, close=None, add_sources=None, remove_sources=None))]
    fn apply(
        &mut self,
        py: Python<'_>,
        open: Option<&Any<'_>>,
        close: Option<&Any<'_>>,
        add_sources: Option<&Any<'_>>,
        remove_sources: Option<&Any<'_>>,
    ) -> PyResult<()> {
        let kinds: [fn(Cell) -> Edit; 4] =
            [Edit::RemoveSource, Edit::Close, Edit::Open, Edit::AddSource];
        let mut edits = Vec::new();
        for (kind, given) in kinds.into_iter().zip([remove_sources, close, open, add_sources]) {
            edits.extend(
                given
                    .map_or(Ok(Vec::new()), |given| cells(given, self.size()))?
                    .into_iter()
                    .map(kind),
            );
        }
        released(py, || self.0.apply(edits))
    }

    /// A copy of the distances as they are now.
    fn distances<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        arrays::map(py, self.0.distances().as_slice().to_vec(), self.size())
    }

    /// One cell's distance, or None.
    fn distance(&self, cell: &Any<'_>) -> PyResult<Option<u32>> {
        Ok(self.0.distances().get(arguments::cell(cell, self.size())?))
    }

    /// The cells whose distance the last edit changed, a row for each.
    fn changed<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        arrays::cells(py, self.0.changed(), self.size())
    }

    /// Whether closing the cell would put any target that is reached now out of reach.
    fn would_cut_off(&self, py: Python<'_>, cell: &Any<'_>, targets: &Any<'_>) -> PyResult<bool> {
        let (cell, targets) = (arguments::cell(cell, self.size())?, cells(targets, self.size())?);
        released(py, || self.0.would_cut_off(cell, targets))
    }

    fn __repr__(&self) -> String {
        format!(
            "<LiveMap {}, {} sources, {} reached>",
            self.size(),
            self.0.sources().len(),
            self.0.distances().reached_count()
        )
    }
}
