//! Pictures of grids and results.

use std::io;
use std::path::PathBuf;

use gridwave_bfs::UNREACHED;
use gridwave_grid::raw::memory;
use gridwave_io::{Scene, replace_file};
use numpy::{PyArrayDescrMethods, PyUntypedArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::arguments::{cells, contiguous, hidden, numbers, reals, require_sides, wholes};
use crate::grid::Grid;
use crate::{Any, Optional, arrays, raise};

/// The options that every picture has.
pub(crate) struct Look<'a> {
    pub(crate) title: &'a str,
    pub(crate) cell_size: Option<f64>,
    pub(crate) bare: bool,
    pub(crate) animated: bool,
}

fn positive(number: Option<f64>, name: &str) -> PyResult<impl Iterator<Item = f64>> {
    match number.filter(|number| !(number.is_finite() && *number > 0.0)) {
        Some(bad) => Err(PyValueError::new_err(format!("{name} must be above 0, not {bad}"))),
        None => Ok(number.into_iter()),
    }
}

/// Gives a scene's distances the top of their colours, and their contours.
pub(crate) fn scaled(
    scene: Scene<'_>,
    top: Option<f64>,
    contours: Option<f64>,
) -> PyResult<Scene<'_>> {
    let scene = positive(top, "top")?.fold(scene, Scene::top);
    Ok(positive(contours, "contours")?.fold(scene, Scene::contours))
}

/// A file in memory, which reports that there is no room where a `Vec` would abort.
struct Bytes(Vec<u8>);

impl io::Write for Bytes {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.try_reserve(bytes.len())?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The scene as a `gridwave.Picture`.
pub(crate) fn draw<'py>(py: Python<'py>, scene: Scene<'_>, look: Look<'_>) -> PyResult<Any<'py>> {
    let scene =
        positive(look.cell_size, "cell_size")?.fold(scene, Scene::cell_size).title(look.title);
    let scene = if look.bare { scene.bare() } else { scene.with_legend() };
    let mut file = Bytes(Vec::new());
    py.detach(
        || if look.animated { scene.write_gif(&mut file) } else { scene.write_png(&mut file) },
    )?;
    let bytes = PyBytes::new_with(py, file.0.len(), |bytes| {
        bytes.copy_from_slice(&file.0);
        Ok(())
    })?;
    py.import("gridwave")?.call_method1("Picture", (bytes,))
}

/// Writes a file. After a failure, any old one is as it was.
#[pyfunction]
pub(crate) fn save(py: Python<'_>, path: PathBuf, content: &[u8]) -> io::Result<()> {
    py.detach(|| replace_file(&path, |file| file.write_all(content))).map_err(|error| {
        io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display()))
    })
}

#[pymethods]
impl Grid {
    /// A picture of the grid, with a legend. It shows itself in a notebook, and has `save`.
    ///
    /// It can show `distances`, whole or real, or else `labels` or `safety`; a `path`; the straight
    /// lines through `waypoints`; and marks on `sources` and `goals`. `cell_size` gives the scale in
    /// metres. A `bare` picture has a pixel for each cell and nothing else. An `animated` one is a GIF.
    ///
    /// The colours of distances end at `top`; by default, real ones end before any few that lie
    /// far beyond the rest. `contours` draws a line at each multiple of that distance. Both count
    /// as the legend does, so in cells on an octile grid.
    #[pyo3(signature = (distances=None, *, labels=None, safety=None, path=None, waypoints=None, sources=None, goals=None, title="", cell_size=None, bare=false, animated=false, top=None, contours=None))]
    pub(crate) fn picture<'py>(
        &self,
        py: Python<'py>,
        distances: Optional<'_, 'py>,
        labels: Optional<'_, 'py>,
        safety: Optional<'_, 'py>,
        path: Optional<'_, 'py>,
        waypoints: Optional<'_, 'py>,
        sources: Optional<'_, 'py>,
        goals: Optional<'_, 'py>,
        title: &str,
        cell_size: Option<f64>,
        bare: bool,
        animated: bool,
        top: Option<f64>,
        contours: Option<f64>,
    ) -> PyResult<Any<'py>> {
        let grid = self.now();
        let sides = arrays::sides(grid.shape());
        let [path, waypoints, sources, goals] = [path, waypoints, sources, goals]
            .map(|given| given.map_or(Ok(Vec::new()), |given| cells(given, grid.shape())));
        let [path, waypoints, sources, goals] = [path?, waypoints?, sources?, goals?];
        let scene =
            Scene::new(&grid).path(&path).smoothed(&waypoints).sources(&sources).goals(&goals);
        let scene = scaled(scene, top, contours)?;
        let look = Look { title, cell_size, bare, animated };
        match (distances, labels, safety) {
            (None, None, None) => draw(py, scene, look),
            (None, None, Some(safety)) => {
                let array = numbers(safety, "safety", b"iuf")?;
                let times = reals(&array, "safety", &sides)?;
                if array.dtype().kind() == b'f' {
                    return draw(py, scene.real_safety(times.as_slice()?), look);
                }
                let ticks = times.as_slice()?.iter().map(|&at| (at >= 0.0).then_some(at as u32));
                draw(py, scene.safety(&memory::collect(ticks).map_err(raise)?), look)
            }
            (None, Some(labels), None) => {
                draw(py, scene.labels(&wholes(labels, "labels", &sides)?), look)
            }
            (Some(distances), None, None) => {
                let array = numbers(distances, "distances", b"iuf")?;
                require_sides(&array, "distances", &sides)?;
                if array.dtype().is_equiv_to(&numpy::dtype::<u32>(py)) {
                    let distances = match hidden(&array)? {
                        Some(_) => contiguous(&array.call_method1("filled", (UNREACHED,))?)?,
                        None => contiguous(&array)?,
                    };
                    draw(py, scene.distances(distances.as_slice()?), look)
                } else {
                    let distances = reals(&array, "distances", &sides)?;
                    draw(py, scene.real_distances(distances.as_slice()?), look)
                }
            }
            _ => Err(PyValueError::new_err(
                "a picture shows only one of distances, labels and safety",
            )),
        }
    }

    fn _repr_png_<'py>(slf: &Bound<'py, Self>) -> PyResult<Any<'py>> {
        slf.call_method0("picture")
    }
}
