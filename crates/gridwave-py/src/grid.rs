//! Making a grid. Its searches are in `searches`.

use std::ffi::CString;
use std::path::PathBuf;

use gridwave_bfs::{Move, Moves, Shape};
use gridwave_io::Reader;
use pyo3::exceptions::{PyTypeError, PyUserWarning, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use crate::arguments::{nonzero, released, whole, wholes};
use crate::{Any, arrays, raise};

/// Open cells and walls, and how one moves between them. It never changes, so threads can share it.
///
/// A nonzero value of `array` is open. `moves` is "4", "8", "8-no-squeeze", "8-no-cut", "knight",
/// "hex", in 3-D "6" or "26", or a list of offsets; the default is "4", or "6" in 3-D. `wrap` is
/// "horizontal", "vertical" or "both". `costs` has a whole number for entering each cell. With
/// `octile` a diagonal costs the root of 2, the default moves are "8-no-cut", and distances count
/// `unit` to a cell.
#[pyclass(frozen, module = "gridwave")]
pub(crate) struct Grid(pub(crate) gridwave_bfs::Grid);

impl Grid {
    fn with_rules(
        grid: gridwave_bfs::Grid,
        moves: Option<&Any<'_>>,
        wrap: Option<&str>,
        octile: bool,
    ) -> PyResult<Self> {
        let usual = if octile { Moves::EIGHT_NO_CUT } else { grid.moves().clone() };
        let moves = moves.map_or(Ok(usual), self::moves)?;
        let moves = if octile { moves.octile() } else { Ok(moves) };
        let ruled = || grid.with_moves(moves?)?.with_wrap(wrap.unwrap_or("none").parse()?);
        ruled().map(Self).map_err(raise)
    }

    pub(crate) fn size(&self) -> Shape {
        self.0.shape()
    }
}

fn moves(value: &Any<'_>) -> PyResult<Moves> {
    if value.is_instance_of::<PyString>() || value.extract::<i64>().is_ok() {
        return value.str()?.to_cow()?.parse().map_err(raise);
    }
    let step = |offset: &Vec<i32>| match offset[..] {
        [rows, cols] => Some(Move::new(rows, cols)),
        [layers, rows, cols] => Some(Move::new_3d(layers, rows, cols)),
        _ => None,
    };
    let steps: Option<Vec<Move>> = value
        .extract::<Vec<Vec<i32>>>()
        .ok()
        .and_then(|offsets| offsets.iter().map(step).collect());
    steps.map(Moves::custom).ok_or_else(|| {
        PyTypeError::new_err("moves is a name, or a list of offsets of 2 or 3 integers")
    })
}

#[pymethods]
impl Grid {
    #[new]
    #[pyo3(signature = (array, moves=None, wrap=None, costs=None, octile=false))]
    fn new(
        array: &Any<'_>,
        moves: Option<&Any<'_>>,
        wrap: Option<&str>,
        costs: Option<&Any<'_>>,
        octile: bool,
    ) -> PyResult<Self> {
        let mut grid = nonzero(array)?;
        if let Some(costs) = costs {
            let costs = wholes(costs, "costs", &arrays::sides(grid.shape()))?;
            grid = grid.with_costs(costs).map_err(raise)?;
        }
        Self::with_rules(grid, moves, wrap, octile)
    }

    /// The sides, as NumPy gives them.
    #[getter]
    fn shape<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, arrays::sides(self.size()))
    }

    /// The distance that stands for one cell: 985 with `octile`, else 1.
    #[getter]
    fn unit(&self) -> u32 {
        self.0.moves().unit()
    }

    /// True for each open cell.
    fn to_array<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        arrays::map(py, arrays::mask(self.0.open_cells(), self.size()), self.size())
    }

    /// The grid without the cells whose centre is within `radius` cells of a wall's.
    fn with_clearance(&self, py: Python<'_>, radius: f64) -> PyResult<Self> {
        released(py, || self.0.clone().with_clearance(radius)).map(Self)
    }

    /// The grid for a square `side` cells wide, placed by its top left cell.
    fn with_agent(&self, py: Python<'_>, side: &Any<'_>) -> PyResult<Self> {
        let side = whole(side, "side")? as usize;
        released(py, || self.0.clone().with_agent(side)).map(Self)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        let (grid, name) = (&self.0, self.0.moves().to_string());
        let offset = |step: &Move| {
            [step.layers(), step.rows(), step.cols()][usize::from(!grid.shape().is_3d())..].to_vec()
        };
        let offsets: Vec<_> = grid.moves().as_slice().iter().map(offset).collect();
        let moves = if name == "custom" {
            offsets.into_pyobject(py)?
        } else {
            PyString::new(py, &name).into_any()
        };
        let costs =
            grid.costs().map(|costs| arrays::map(py, costs.to_vec(), self.size())).transpose()?;
        let arguments =
            (self.to_array(py)?, moves, grid.wrap().to_string(), costs, self.unit() > 1);
        Ok((py.get_type::<Self>(), arguments).into_pyobject(py)?.into_any())
    }

    fn __repr__(&self) -> String {
        let (grid, octile) = (&self.0, if self.unit() > 1 { ", octile" } else { "" });
        let costs = if grid.costs().is_some() { ", with costs" } else { "" };
        format!(
            "<Grid {}, {} open, moves {}{octile}, wrap {}{costs}>",
            grid.shape(),
            grid.open_count(),
            grid.moves(),
            grid.wrap()
        )
    }
}

/// Reads a grid from text, a Moving AI map, a picture, a ROS map's YAML or a .npy file.
///
/// `open` makes characters open, and `wall` makes exactly those walls. `unknown_open` opens a ROS
/// map's unknown cells. More than `max_cells` are refused; the default is 2**28.
#[pyfunction]
#[pyo3(signature = (path, moves=None, wrap=None, octile=false, *, open="", wall=None, unknown_open=false, max_cells=None))]
pub(crate) fn load(
    py: Python<'_>,
    path: PathBuf,
    moves: Option<&Any<'_>>,
    wrap: Option<&str>,
    octile: bool,
    open: &str,
    wall: Option<&str>,
    unknown_open: bool,
    max_cells: Option<&Any<'_>>,
) -> PyResult<Grid> {
    let mut reader = wall.into_iter().fold(Reader::new().open_chars(open), Reader::wall_chars);
    if unknown_open {
        reader = reader.unknown_open();
    }
    if let Some(limit) = max_cells {
        reader = reader.max_cells(whole(limit, "max_cells")? as usize);
    }
    let map = py.detach(|| reader.load(&path)).map_err(|error| match error {
        gridwave_io::Error::Io(error) => {
            std::io::Error::new(error.kind(), format!("{}: {error}", path.display())).into()
        }
        _ => PyValueError::new_err(format!("{}: {error}", path.display())),
    })?;
    for warning in map.warnings {
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(warning)?, 1)?;
    }
    Grid::with_rules(map.grid, moves, wrap, octile)
}
