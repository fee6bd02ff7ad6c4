//! Reading maps. `load` and `read` are written in Python, on top of this.

use std::path::PathBuf;

use gridwave_grid::raw::memory;
use gridwave_io::{Error, Reader, Value, Values};
use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

use crate::arguments::{numpy, whole};
use crate::frame::Frame;
use crate::grid::Grid;
use crate::{Any, Optional, arrays, raise};

/// The options of `read`, with every value named by text.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Options<'py> {
    open: String,
    wall: Option<String>,
    source: Option<String>,
    goal: Option<String>,
    hazard: Option<String>,
    costs: Vec<(String, f64)>,
    costs_are_values: bool,
    unknown_open: bool,
    pad: bool,
    max_cells: Option<Any<'py>>,
    band: Option<Any<'py>>,
    keep_values: bool,
}

impl Options<'_> {
    fn reader(&self) -> PyResult<Reader> {
        let mut reader = Reader::new().open_chars(&self.open);
        reader = self.wall.as_deref().into_iter().fold(reader, Reader::wall_chars);
        reader = self.source.as_deref().into_iter().fold(reader, Reader::source);
        reader = self.goal.as_deref().into_iter().fold(reader, Reader::goal);
        reader = self.hazard.as_deref().into_iter().fold(reader, Reader::hazard);
        reader = self.costs.iter().fold(reader, |reader, (name, cost)| reader.cost_of(name, *cost));
        let wanted = [self.costs_are_values, self.unknown_open, self.pad, self.keep_values];
        let switches =
            [Reader::costs_from_values, Reader::unknown_open, Reader::pad, Reader::keep_values];
        for (switch, _) in switches.into_iter().zip(wanted).filter(|&(_, is_on)| is_on) {
            reader = switch(reader);
        }
        if let Some(limit) = &self.max_cells {
            reader = reader.max_cells(whole(limit, "max_cells")? as usize);
        }
        if let Some(band) = &self.band {
            reader = reader.band(whole(band, "band")? as usize);
        }
        Ok(reader)
    }
}

/// The parts of the map in `content`, or else in the file at `path`.
#[pyfunction]
pub(crate) fn read_map<'py>(
    py: Python<'py>,
    path: PathBuf,
    content: Option<&[u8]>,
    moves: Optional<'_, 'py>,
    wrap: Option<&str>,
    octile: bool,
    options: Options<'py>,
) -> PyResult<Bound<'py, PyDict>> {
    let reader = options.reader()?;
    let read = py.detach(|| content.map_or_else(|| reader.load(&path), |bytes| reader.read(bytes)));
    let map = read.map_err(|error| {
        let message = format!("{}: {error}", path.display());
        match error {
            Error::Io(error) => std::io::Error::new(error.kind(), message).into(),
            Error::Grid(gridwave_bfs::Error::OutOfMemory { .. }) => PyMemoryError::new_err(message),
            Error::Bands { .. } => PyValueError::new_err(message + "; choose one, as in band=1"),
            _ => PyValueError::new_err(message),
        }
    })?;
    if map.real_costs.is_some() {
        return Err(PyValueError::new_err(format!(
            "{}: a Grid's costs are whole numbers; for real ones, make a Surface from read(path).values",
            path.display()
        )));
    }
    let shape = map.grid.shape();
    let parts = PyDict::new(py);
    parts.set_item("grid", Grid::with_rules(map.grid, moves, wrap, octile)?)?;
    parts.set_item("warnings", map.warnings)?;
    let Some(values) = &map.values else { return Ok(parts) };
    parts.set_item("values", array_of(py, values)?)?;
    parts.set_item("unknown", arrays::mask(py, map.unknown.unwrap_or_default().words(), shape)?)?;
    parts.set_item("sources", arrays::cells(py, map.sources, shape)?)?;
    parts.set_item("goals", arrays::cells(py, map.goals, shape)?)?;
    parts.set_item("hazards", arrays::cells(py, map.hazards, shape)?)?;
    let gaps = map.gaps.map(|gaps| arrays::cells(py, gaps, shape));
    parts.set_item("gaps", gaps.transpose()?)?;
    let squares = map.frame.filter(|frame| frame.has_square_cells());
    parts.set_item("resolution", squares.map(|frame| frame.resolution()))?;
    parts.set_item("origin", map.frame.map(|frame| frame.origin()))?;
    let place = Frame { shape, frame: map.frame, crs: map.crs };
    parts.set_item("_place", Some(place).filter(Frame::is_rich))?;
    Ok(parts)
}

/// Numbers as float64, colours as RGBA bytes along one more axis, and anything else as text.
fn array_of<'py>(py: Python<'py>, values: &Values) -> PyResult<Any<'py>> {
    let sides = arrays::sides(values.shape());
    let colour = |value| if let Value::Colour(colour) = value { Some(colour) } else { None };
    let character = |value| match value {
        Value::Character(character) => Some(u32::from(character)),
        Value::Number(digit @ 0.0..=9.0) if digit.fract() == 0.0 => {
            Some(u32::from(b'0' + digit as u8))
        }
        // A cell that padding added has no text.
        Value::Number(number) if number.is_nan() => Some(0),
        _ => None,
    };
    if values.are_numbers() {
        let mut numbers = memory::zeroed(values.shape().cell_count()).map_err(raise)?;
        py.detach(|| values.copy_numbers_to(&mut numbers));
        arrays::shaped(py, numbers, &sides)
    } else if values.iter().any(|value| colour(value).is_some()) {
        let bytes = values.iter().flat_map(|value| colour(value).unwrap_or_default());
        arrays::gathered(py, bytes, &[sides, vec![4]].concat())
    } else if values.iter().all(|value| character(value).is_some()) {
        arrays::gathered(py, values.iter().filter_map(character), &sides)?
            .call_method1("view", ("U1",))
    } else {
        let words = PyList::new(py, values.iter().map(|value| value.to_string()))?;
        numpy(py)?.call_method1("reshape", (words, sides))
    }
}
