//! Where a map lies in the world, and writing results back there. `Site` is built on this.

use std::io;
use std::path::PathBuf;

use gridwave_bfs::{Grid, MAX_CELLS, Shape, UNREACHED};
use gridwave_io::{Array, Crs, Element, Map};
use numpy::PyUntypedArrayMethods;
use numpy::prelude::PyArrayDescrMethods;
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};

use crate::arguments::{self, numbers, reals, shape_with};
use crate::{Any, arrays, raise};

/// A map's size, with its transform and its coordinate system if it has them.
#[pyclass(frozen, module = "gridwave._native")]
pub(crate) struct Frame {
    pub(crate) shape: Shape,
    pub(crate) frame: Option<gridwave_io::Frame>,
    pub(crate) crs: Option<Crs>,
}

fn refused(error: gridwave_io::Error) -> PyErr {
    PyValueError::new_err(error.to_string())
}

impl Frame {
    /// Whether it says more than a resolution and an origin can.
    pub(crate) fn is_rich(&self) -> bool {
        let plain = |frame: gridwave_io::Frame| {
            gridwave_io::Frame::new(self.shape, frame.resolution(), frame.origin()).ok()
        };
        self.crs.is_some() || self.frame != self.frame.and_then(plain)
    }

    fn known(&self) -> PyResult<gridwave_io::Frame> {
        let reason = "this map has no metres; a ROS map, an Esri raster and a GeoTIFF have them";
        self.frame.ok_or_else(|| PyValueError::new_err(reason))
    }

    fn empty_map(&self) -> PyResult<Map> {
        let mut map = Map::from(Grid::open(self.shape).map_err(raise)?);
        (map.frame, map.crs) = (self.frame, self.crs.clone());
        Ok(map)
    }
}

#[pymethods]
impl Frame {
    #[new]
    fn new(
        shape: Vec<usize>,
        resolution: Option<f64>,
        origin: Option<(f64, f64)>,
    ) -> PyResult<Self> {
        let shape = shape_with(&shape)?.within_limit(MAX_CELLS).map_err(raise)?;
        let frame = |(resolution, origin)| gridwave_io::Frame::new(shape, resolution, origin);
        Ok(Self {
            shape,
            frame: resolution.zip(origin).map(frame).transpose().map_err(refused)?,
            crs: None,
        })
    }

    #[getter]
    fn transform(&self) -> Option<(f64, f64, f64, f64, f64, f64)> {
        self.frame.map(|frame| frame.transform().into())
    }

    /// Its EPSG code, or else its well-known text, or else its name.
    #[getter]
    fn crs(&self) -> Option<String> {
        let crs = self.crs.as_ref()?;
        Some(crs.wkt().filter(|_| crs.epsg().is_none()).map_or_else(|| crs.to_string(), Into::into))
    }

    #[getter]
    fn spacing<'py>(&self, py: Python<'py>) -> PyResult<Option<(f64, Any<'py>)>> {
        let Some(frame) = self.frame else { return Ok(None) };
        let rows = self.shape.rows();
        let width = match frame.is_in_degrees() {
            true => arrays::gathered(py, (0..rows).map(|row| frame.width(row)), &[rows])?,
            false => frame.width(0).into_pyobject(py)?.into_any(),
        };
        Ok(Some((frame.resolution(), width)))
    }

    fn to_cell<'py>(&self, py: Python<'py>, x: f64, y: f64) -> PyResult<Bound<'py, PyTuple>> {
        let frame = self.known()?;
        arrays::tuple(py, frame.cell_at(x, y), self.shape)?.ok_or_else(|| {
            let [(left, right), (bottom, top)] = frame.bounds();
            PyIndexError::new_err(format!(
                "the point {x},{y} is outside the map, which has x from {left:.3} to {right:.3} \
                 and y from {bottom:.3} to {top:.3}"
            ))
        })
    }

    fn to_world<'py>(&self, py: Python<'py>, cells: &Any<'py>) -> PyResult<Any<'py>> {
        let frame = self.known()?;
        let cells = arguments::cells(cells, self.shape)?;
        let points = cells.iter().flat_map(|&cell| <[f64; 2]>::from(frame.centre(cell)));
        arrays::gathered(py, points, &[cells.len(), 2])
    }

    fn require_aligned(&self, other: &Self) -> PyResult<()> {
        self.empty_map()?.require_aligned(&other.empty_map()?).map_err(refused)
    }

    fn write(&self, py: Python<'_>, path: PathBuf, array: &Any<'_>) -> PyResult<()> {
        let array = numbers(array, "the array", b"biuf")?;
        let element = match (array.dtype().kind(), array.dtype().itemsize()) {
            (b'b', _) => Element::Bool,
            (b'u', ..=4) => Element::U32,
            (b'i' | b'u', _) => Element::I64,
            _ => Element::Real,
        };
        let values = reals(&array, "the array", &arrays::sides(self.shape))?;
        let values = values.as_slice()?;
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        if !["tif", "tiff", "asc"].iter().any(|known| extension == *known) {
            let reason =
                format!("{}: the name of a raster must end in .tif or .asc", path.display());
            return Err(PyValueError::new_err(reason));
        }
        let written = py.detach(|| {
            let value =
                |index: usize| Some(values[index]).filter(|&value| value != f64::from(UNREACHED));
            let array =
                Array::of_cells(self.shape, element, value).placed(self.frame, self.crs.as_ref());
            match extension == "asc" {
                true => array.save_asc(&path),
                false => array.save_tiff(&path),
            }
        });
        written.map_err(|error| {
            let message = format!("cannot write {}: {error}", path.display());
            match error.kind() {
                io::ErrorKind::InvalidInput => PyValueError::new_err(message),
                kind => io::Error::new(kind, message).into(),
            }
        })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        let parts = self.frame.map(|frame| frame.parts());
        let state = (arrays::sides(self.shape), parts, self.crs.as_ref().map(Crs::to_keys));
        Ok((py.get_type::<Self>().getattr("_restore")?, state).into_pyobject(py)?.into_any())
    }

    #[classmethod]
    fn _restore(
        _class: &Bound<'_, PyType>,
        shape: Vec<usize>,
        parts: Option<([f64; 6], bool)>,
        keys: Option<(Vec<u16>, Vec<f64>, String)>,
    ) -> PyResult<Self> {
        let Self { shape, .. } = Self::new(shape, None, None)?;
        let crs = keys.map(|(keys, numbers, text)| Crs::from_keys(keys, numbers, text));
        let frame = |parts| gridwave_io::Frame::from_parts(shape, parts, crs.as_ref());
        Ok(Self { shape, frame: parts.map(frame).transpose().map_err(refused)?, crs })
    }
}
