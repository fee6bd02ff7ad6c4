//! Connected regions, and their measures.

use std::sync::Arc;

use gridwave_bfs::{Bounds, Shape, Wrap};
use gridwave_grid::raw::memory;
use gridwave_io::Scene;
use numpy::{Element, PyArrayDescr, PyArrayDescrMethods, PyUntypedArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyType;

use crate::arguments::{Array, array, contiguous, hidden, nonzero, numbers, numpy, shape_of};
use crate::grid::Grid;
use crate::picture::{Look, draw};
use crate::threads::{released, with_scratch};
use crate::{Any, Optional, arrays, raise};

/// Connected regions, labelled from 1 in row-major order of their first cells. In each measure, the
/// region with label n is at index n - 1. A measure is taken when it is first read.
#[pyclass(frozen, module = "gridwave")]
pub(crate) struct Regions {
    /// The number of regions.
    #[pyo3(get)]
    count: usize,
    /// Each cell's label, with 0 for a wall or the background.
    #[pyo3(get)]
    labels: Py<PyAny>,
    /// The value that each region holds. On a grid that is True.
    #[pyo3(get)]
    values: Py<PyAny>,
    shape: Shape,
    /// What was labelled, if that was a grid: it is measured in place of `labels`, which may be edited.
    grid: Option<Arc<gridwave_bfs::Grid>>,
    is_hex: bool,
    extents: PyOnceLock<[Py<PyAny>; 2]>,
    outlines: PyOnceLock<[Py<PyAny>; 2]>,
}

#[pymethods]
impl Grid {
    /// The connected regions of the open cells.
    fn regions(&self, py: Python<'_>) -> PyResult<Regions> {
        let grid = self.now();
        let found = open_regions(py, &grid)?;
        let values = arrays::gathered(py, (0..found.count()).map(|_| true), &[found.count()])?;
        Regions::new(found, values, Some(grid))
    }
}

fn open_regions(py: Python<'_>, grid: &gridwave_bfs::Grid) -> PyResult<gridwave_bfs::Regions> {
    let mut found = gridwave_bfs::Regions::default();
    with_scratch(py, |scratch| found.relabel(grid, scratch))?;
    Ok(found)
}

/// The value whose cells belong to no region. Readers of rasters give it as a float, whatever the
/// raster's type, and a float cannot hold every integer.
#[derive(Clone, Copy, FromPyObject)]
pub(crate) enum Background {
    Whole(i128),
    Real(f64),
}

impl Background {
    fn whole(self) -> Option<i128> {
        match self {
            Self::Whole(value) => Some(value),
            Self::Real(value) => (value.fract() == 0.0).then_some(value as i128),
        }
    }

    /// As an array of floats holds it, which may be only roughly.
    fn rounded(self, dtype: &Bound<'_, PyArrayDescr>) -> PyResult<f64> {
        let value = match self {
            Self::Whole(value) => value as f64,
            Self::Real(value) => value,
        };
        match dtype.itemsize() {
            // NumPy warns of a number that is too large for 16 bits.
            2 if value.abs() < 65520.0 => dtype.typeobj().call1((value,))?.extract(),
            4 => Ok(f64::from(value as f32)),
            _ => Ok(value),
        }
    }
}

/// The connected regions of equal value in a 2-D or 3-D array, with `moves` as for `Grid`.
///
/// Cells that hold `background` belong to none, and nor do NaN, infinities and masked cells. With a
/// background of None, 0 is a value like any other. Read the measures before you edit `labels`.
#[pyfunction]
#[pyo3(signature = (values, moves=None, background=Some(Background::Whole(0))))]
#[pyo3(text_signature = "(values, moves=None, background=0)")]
pub(crate) fn label(
    values: &Any<'_>,
    moves: Optional<'_, '_>,
    background: Option<Background>,
) -> PyResult<Regions> {
    let py = values.py();
    let array = numbers(values, "values", b"biuf")?;
    let dtype = array.dtype();
    let whole = background.and_then(Background::whole);
    if dtype.kind() == b'b' && whole == Some(0) {
        return Grid::with_rules(nonzero(&array)?, moves, None, false)?.regions(py);
    }
    let grid = Grid::with_rules(cells_with_values(&array)?, moves, None, false)?.now();
    let native = dtype.call_method1("newbyteorder", ("=",))?;
    let array = numpy(py)?.call_method1("require", (array, &native, "CAE"))?;
    let (found, classes) = if dtype.kind() == b'f' {
        let background = background.map(|value| value.rounded(&dtype)).transpose()?;
        let (found, classes) = by_value(&grid, &array, background)?;
        (found, classes.call_method1("astype", (native,))?)
    } else {
        // Equal integers have equal bits, so one routine for each width serves signed ones too.
        let bits = 8 * dtype.itemsize();
        let least = if dtype.kind() == b'i' { -(1 << (bits - 1)) } else { 0 };
        let background = whole.filter(|value| (least..least + (1 << bits)).contains(value));
        let mut unsigned = array.call_method1("view", (format!("uint{bits}"),))?;
        if dtype.kind() == b'b' {
            // Any byte but 0 is true, and Pillow's is 255.
            unsigned = unsigned.call_method1("__ne__", (0,))?.call_method1("view", ("uint8",))?;
        }
        let (found, classes) = match bits {
            8 => by_value(&grid, &unsigned, background.map(|value| value as u8)),
            16 => by_value(&grid, &unsigned, background.map(|value| value as u16)),
            32 => by_value(&grid, &unsigned, background.map(|value| value as u32)),
            _ => by_value(&grid, &unsigned, background.map(|value| value as u64)),
        }?;
        (found, classes.call_method1("view", (native,))?)
    };
    Regions::new(found, classes, None)
}

/// The grid whose walls are the cells that are masked or not finite.
fn cells_with_values(array: &Array<'_>) -> PyResult<gridwave_bfs::Grid> {
    let shape = shape_of(array)?;
    if array.dtype().kind() == b'f' || hidden(array)?.is_some() {
        nonzero(&numpy(array.py())?.call_method1("isfinite", (array,))?)
    } else {
        gridwave_bfs::Grid::open(shape).map_err(raise)
    }
}

/// The regions, and the value of each.
fn by_value<'py, T: Element + Copy + PartialEq>(
    grid: &gridwave_bfs::Grid,
    array: &Any<'py>,
    background: Option<T>,
) -> PyResult<(gridwave_bfs::Regions, Any<'py>)> {
    let values = contiguous::<T>(array)?;
    let values = values.as_slice()?;
    let mut found = gridwave_bfs::Regions::default();
    let classes = with_scratch(array.py(), |scratch| {
        found.relabel_by_value(grid, values, background, scratch)?;
        found.values(values)
    })?;
    let classes = arrays::shaped(array.py(), classes, &[found.count()])?;
    Ok((found, classes))
}

impl Regions {
    fn new(
        found: gridwave_bfs::Regions,
        values: Any<'_>,
        grid: Option<Arc<gridwave_bfs::Grid>>,
    ) -> PyResult<Self> {
        let shape = found.shape();
        Ok(Self {
            count: found.count(),
            is_hex: found.edges().1,
            labels: arrays::map(values.py(), found.into_labels(), shape)?.unbind(),
            values: values.unbind(),
            shape,
            grid,
            extents: PyOnceLock::new(),
            outlines: PyOnceLock::new(),
        })
    }

    /// The regions once more, since NumPy has taken over their labels.
    fn again(&self, py: Python<'_>) -> PyResult<gridwave_bfs::Regions> {
        if let Some(grid) = &self.grid {
            return open_regions(py, grid);
        }
        let labels = contiguous::<u32>(self.labels.bind(py))?;
        let labels = memory::collect(labels.as_slice()?.iter().copied()).map_err(raise)?;
        match gridwave_bfs::Regions::from_labels(self.shape, labels, Wrap::None, self.is_hex) {
            Ok(found) if found.count() == self.count => Ok(found),
            Err(error @ gridwave_bfs::Error::OutOfMemory { .. }) => Err(raise(error)),
            _ => Err(PyValueError::new_err("the labels were edited before they were measured")),
        }
    }

    /// The areas and the boxes.
    fn extents(&self, py: Python<'_>) -> PyResult<&[Py<PyAny>; 2]> {
        self.extents.get_or_try_init(py, || {
            let found = self.again(py)?;
            let (areas, boxes) = py.detach(|| (found.areas(), found.boxes()));
            let corners = boxes.iter().flat_map(|&Bounds { min, max }| [min, max]);
            let corners = corners.flat_map(|corner| arrays::coordinates(self.shape, corner));
            Ok([
                arrays::gathered(py, areas.iter().map(|&area| area as i64), &[self.count])?
                    .unbind(),
                arrays::gathered(py, corners, &[self.count, 2 * arrays::axes(self.shape)])?
                    .unbind(),
            ])
        })
    }

    /// The centroids and the perimeters.
    fn outlines(&self, py: Python<'_>) -> PyResult<&[Py<PyAny>; 2]> {
        self.outlines.get_or_try_init(py, || {
            let found = self.again(py)?;
            let centroids = released(py, || found.centroids())?;
            let sides = released(py, || found.perimeters())?;
            let axes = arrays::axes(self.shape);
            let centroids = centroids.iter().flat_map(|centroid| &centroid[3 - axes..]).copied();
            Ok([
                arrays::gathered(py, centroids, &[self.count, axes])?.unbind(),
                arrays::gathered(py, sides.iter().map(|&sides| sides as i64), &[self.count])?
                    .unbind(),
            ])
        })
    }
}

#[pymethods]
impl Regions {
    /// The cells in each.
    #[getter]
    fn areas(&self, py: Python<'_>) -> PyResult<&Py<PyAny>> {
        Ok(&self.extents(py)?[0])
    }

    /// A row of top, left, bottom and right for each, inclusive. In 3-D each corner has a layer too.
    #[getter]
    fn boxes(&self, py: Python<'_>) -> PyResult<&Py<PyAny>> {
        Ok(&self.extents(py)?[1])
    }

    /// The mean of each one's cells, a row for each.
    #[getter]
    fn centroids(&self, py: Python<'_>) -> PyResult<&Py<PyAny>> {
        Ok(&self.outlines(py)?[0])
    }

    /// How many sides of each one's cells face another region, a wall or the edge.
    #[getter]
    fn perimeters(&self, py: Python<'_>) -> PyResult<&Py<PyAny>> {
        Ok(&self.outlines(py)?[1])
    }

    /// A picture with a colour for each region. The options are those of `Grid.picture`.
    #[pyo3(signature = (*, title="", cell_size=None, bare=false))]
    fn picture<'py>(
        &self,
        py: Python<'py>,
        title: &str,
        cell_size: Option<f64>,
        bare: bool,
    ) -> PyResult<Any<'py>> {
        let labels = self.labels.bind(py);
        let grid = self.grid.clone().map_or_else(|| nonzero(labels).map(Arc::new), Ok)?;
        let labels = contiguous::<u32>(labels)?;
        let look = Look { title, cell_size, bare, animated: false };
        draw(py, Scene::new(&grid).labels(labels.as_slice()?), look)
    }

    fn _repr_png_<'py>(slf: &Bound<'py, Self>) -> PyResult<Any<'py>> {
        slf.call_method0("picture")
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        let grid = self.grid.clone().map(Grid::of);
        let state = (self.count, &self.labels, &self.values, grid, self.is_hex);
        Ok((py.get_type::<Self>().getattr("_restore")?, state).into_pyobject(py)?.into_any())
    }

    #[classmethod]
    fn _restore(
        _class: &Bound<'_, PyType>,
        count: usize,
        labels: Any<'_>,
        values: Py<PyAny>,
        grid: Option<&Grid>,
        is_hex: bool,
    ) -> PyResult<Self> {
        // Stored labels may join cells by a diagonal that the grid's removed steps shut.
        if let Some(grid) = grid.filter(|grid| grid.now().features().has_step_masks) {
            let found = grid.regions(labels.py())?;
            if found.count != count {
                return Ok(found);
            }
        }
        Ok(Self {
            count,
            shape: shape_of(&array(&labels)?)?,
            labels: labels.unbind(),
            values,
            grid: grid.map(Grid::now),
            is_hex,
            extents: PyOnceLock::new(),
            outlines: PyOnceLock::new(),
        })
    }

    fn __repr__(&self) -> String {
        format!("<Regions count={}>", self.count)
    }
}
