//! Results with more than one part.

use gridwave_bfs::{Bounds, Shape};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arguments::cell;
use crate::{Any, arrays};

/// Connected regions, labelled from 1 in row-major order of their first cells.
#[pyclass(frozen, get_all, module = "gridwave")]
pub(crate) struct Regions {
    /// The number of regions.
    count: usize,
    /// The cells in each; the region with label n is at index n - 1.
    areas: Py<PyAny>,
    /// A row of top, left, bottom and right for each, inclusive. In 3-D each corner has a layer too.
    boxes: Py<PyAny>,
    /// Each cell's label, with 0 for a wall.
    labels: Py<PyAny>,
}

impl Regions {
    pub(crate) fn new(py: Python<'_>, regions: gridwave_bfs::Regions) -> PyResult<Self> {
        let (shape, count) = (regions.shape(), regions.count());
        let corners = regions.boxes().iter().flat_map(|&Bounds { min, max }| [min, max]);
        let corners = corners.flat_map(|corner| arrays::coordinates(shape, corner)).collect();
        Ok(Self {
            count,
            areas: arrays::shaped(
                py,
                regions.areas().iter().map(|&area| area as i64).collect(),
                &[count],
            )?
            .unbind(),
            boxes: arrays::shaped(py, corners, &[count, 2 * arrays::sides(shape).len()])?.unbind(),
            labels: arrays::map(py, regions.into_labels(), shape)?.unbind(),
        })
    }
}

#[pymethods]
impl Regions {
    fn __repr__(&self) -> String {
        format!("<Regions count={}>", self.count)
    }
}

/// A quickest way out.
#[pyclass(frozen, get_all, module = "gridwave")]
pub(crate) struct Escape {
    /// The tick at which the walker is out.
    ticks: u32,
    /// Where it stands at each tick.
    path: Py<PyAny>,
}

impl Escape {
    pub(crate) fn new(
        py: Python<'_>,
        escape: &gridwave_bfs::Escape,
        shape: Shape,
    ) -> PyResult<Self> {
        Ok(Self {
            ticks: escape.ticks(),
            path: arrays::cells(py, escape.cells().iter().copied(), shape)?.unbind(),
        })
    }
}

#[pymethods]
impl Escape {
    fn __repr__(&self) -> String {
        format!("<Escape ticks={}>", self.ticks)
    }
}

/// A flow field: from every cell, the next step.
#[pyclass(frozen, module = "gridwave")]
pub(crate) struct Flow(pub(crate) gridwave_bfs::Flow);

impl Flow {
    fn size(&self) -> Shape {
        self.0.distances().shape()
    }
}

#[pymethods]
impl Flow {
    /// Where to step from a cell; None at the end of the walk, or where there is none.
    fn next_step<'py>(
        &self,
        py: Python<'py>,
        cell: &Any<'py>,
    ) -> PyResult<Option<Bound<'py, PyTuple>>> {
        arrays::tuple(py, self.0.next_step(self::cell(cell, self.size())?), self.size())
    }

    /// The walk from a cell on, with both ends; empty if there is none.
    fn walk<'py>(&self, py: Python<'py>, cell: &Any<'py>) -> PyResult<Any<'py>> {
        arrays::cells(py, self.0.walk(self::cell(cell, self.size())?), self.size())
    }

    /// The next cell for every cell, along one more axis. A cell with no step holds itself.
    fn next_steps<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        let (shape, mut sides) = (self.size(), arrays::sides(self.size()));
        sides.push(sides.len());
        let next = shape
            .cells()
            .flat_map(|cell| arrays::coordinates(shape, self.0.next_step(cell).unwrap_or(cell)));
        arrays::shaped(py, next.collect(), &sides)
    }

    /// Each cell's distance to the end of its walk, start value included. When fleeing, a score:
    /// the lower, the safer.
    fn distances<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        arrays::map(py, self.0.distances().as_slice().to_vec(), self.size())
    }

    fn __repr__(&self) -> String {
        format!("<Flow {}, {} reached>", self.size(), self.0.distances().reached_count())
    }
}
