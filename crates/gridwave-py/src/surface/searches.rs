//! Distances and paths on a surface.

use gridwave_bfs::{Cell, Nearest, SurfaceSearch};
use gridwave_grid::raw::memory;
use pyo3::prelude::*;

use super::Surface;
use crate::arguments::{Given, cells, given, open_cells, reals, require_room_for, without_walls};
use crate::out::written;
use crate::threads::{on_pool, released, with_scratch};
use crate::{Any, Optional, arrays, raise};

impl Surface {
    /// Each source with its start value. A mask's walls are left out, as on a grid.
    pub(super) fn sources(
        &self,
        sources: &Any<'_>,
        starts: Optional<'_, '_>,
    ) -> PyResult<Vec<(Cell, f64)>> {
        let Given { cells, is_mask } = given(sources, self.size())?;
        let mut sources = with_starts(cells, starts)?;
        if is_mask {
            without_walls(&mut sources, self.0.grid());
        }
        Ok(sources)
    }

    /// Cells for a call that lists them once more. A mask's walls are left out.
    pub(super) fn open_cells(&self, cells: &Any<'_>) -> PyResult<Vec<Cell>> {
        let cells = open_cells(cells, self.0.grid())?;
        require_room_for(cells.len())?;
        Ok(cells)
    }
}

fn with_starts(cells: Vec<Cell>, starts: Optional<'_, '_>) -> PyResult<Vec<(Cell, f64)>> {
    let starts = starts.map(|starts| reals(starts, "starts", &[cells.len()])).transpose()?;
    let starts = starts.as_ref().map_or(Ok(&[][..]), |starts| starts.as_slice())?;
    let starts = starts.iter().copied().chain(std::iter::repeat(0.0));
    memory::collect(cells.into_iter().zip(starts)).map_err(raise)
}

pub(super) fn search(sources: &[(Cell, f64)], max: Option<f64>) -> PyResult<SurfaceSearch> {
    require_room_for(sources.len())?;
    let search = max.into_iter().fold(SurfaceSearch::default(), SurfaceSearch::max);
    Ok(sources.iter().fold(search, |search, &(cell, start)| search.source(cell, start)))
}

#[pymethods]
impl Surface {
    /// Each cell's distance from the nearest source, with inf where there is none.
    ///
    /// No cell beyond `max` is reached. `starts` has a start value for each source. The result is
    /// written to `out` if that is given. With `reverse`, a distance is that of the way to the sources.
    #[pyo3(signature = (sources, max=None, out=None, *, starts=None, reverse=false))]
    fn distances<'py>(
        &self,
        sources: &Any<'py>,
        max: Option<f64>,
        out: Optional<'_, 'py>,
        starts: Optional<'_, 'py>,
        reverse: bool,
    ) -> PyResult<Any<'py>> {
        let search = search(&self.sources(sources, starts)?, max)?;
        let search = if reverse { search.reverse() } else { search };
        written(sources.py(), out, self.size(), |scratch, values| {
            search.distances_into_slice(&self.0, scratch, values)
        })
    }

    /// A cheapest path from any start to any goal, a row for each cell with both ends, or None.
    #[pyo3(signature = (start, goal, *, max=None, starts=None))]
    fn path<'py>(
        &self,
        py: Python<'py>,
        start: &Any<'py>,
        goal: &Any<'py>,
        max: Option<f64>,
        starts: Optional<'_, 'py>,
    ) -> PyResult<Option<Any<'py>>> {
        let search = search(&self.sources(start, starts)?, max)?;
        let goals = open_cells(goal, self.0.grid())?;
        let path = with_scratch(py, |scratch| search.path_with(&self.0, goals, scratch))?;
        path.map(|path| arrays::cells(py, path.into_cells(), self.size())).transpose()
    }

    /// The sum of a path's steps. A step that is not legal is an error.
    fn path_cost(&self, path: &Any<'_>) -> PyResult<f64> {
        self.0.path_cost(&cells(path, self.size())?).map_err(raise)
    }

    /// Some of a path's cells, each in sight of the next. The straight lines are never dearer.
    fn smooth<'py>(&self, py: Python<'py>, path: &Any<'py>) -> PyResult<Any<'py>> {
        let path = cells(path, self.size())?;
        arrays::cells(py, released(py, || self.0.smooth(&path))?, self.size())
    }

    /// The distances, and the number of each cell's nearest source. A tie goes to the first.
    #[pyo3(signature = (sources, max=None, *, starts=None, reverse=false))]
    fn nearest<'py>(
        &self,
        py: Python<'py>,
        sources: &Any<'py>,
        max: Option<f64>,
        starts: Optional<'_, 'py>,
        reverse: bool,
    ) -> PyResult<(Any<'py>, Any<'py>)> {
        let search = search(&with_starts(cells(sources, self.size())?, starts)?, max)?;
        let search = if reverse { search.reverse() } else { search };
        let mut nearest = Nearest::default();
        with_scratch(py, |scratch| search.nearest_into(&self.0, scratch, &mut nearest))?;
        let (distances, sources) = nearest.into_parts();
        Ok((
            arrays::map(py, distances.into_vec(), self.size())?,
            arrays::map(py, sources, self.size())?,
        ))
    }

    /// A cheapest line from any start to any goal, or None. It has a row of two floats for each
    /// point, and a cell's centre lies at whole numbers.
    ///
    /// With the moves "any" it runs at any angle, and never enters a wall. With others, it joins the
    /// centres of a path's cells.
    fn trace<'py>(&self, start: &Any<'py>, goal: &Any<'py>) -> PyResult<Option<Any<'py>>> {
        let py = start.py();
        let (starts, goals) = (self.open_cells(start)?, self.open_cells(goal)?);
        let line = released(py, || self.0.trace(&starts, &goals))?;
        let array = |line: Vec<[f64; 2]>| {
            let sides = [line.len(), 2];
            arrays::shaped(py, line.into_flattened(), &sides)
        };
        line.map(array).transpose()
    }

    /// For each cell, the cost of the cheapest way from `a` to `b` that passes it, or inf.
    fn corridor<'py>(&self, a: &Any<'py>, b: &Any<'py>) -> PyResult<Any<'py>> {
        let (from, to) = (self.open_cells(a)?, self.open_cells(b)?);
        let corridor = released(a.py(), || self.0.corridor(&from, &to))?;
        arrays::map(a.py(), corridor.into_vec(), self.size())
    }

    /// The distance from each source to each goal, with a row for each source and inf for no way.
    ///
    /// Without `goals`, it is that between the sources. It is found on `threads` threads, or on all
    /// cores.
    #[pyo3(signature = (sources, goals=None, threads=None, *, max=None))]
    fn matrix<'py>(
        &self,
        py: Python<'py>,
        sources: &Any<'py>,
        goals: Optional<'_, 'py>,
        threads: Optional<'_, 'py>,
        max: Option<f64>,
    ) -> PyResult<Any<'py>> {
        let sources = cells(sources, self.size())?;
        let search = search(&with_starts(sources.clone(), None)?, max)?;
        let goals = goals.map_or_else(|| Ok(sources.clone()), |goals| cells(goals, self.size()))?;
        let matrix = on_pool(py, threads, |progress| {
            search.matrix_with_progress(&self.0, &goals, progress)
        })?;
        arrays::shaped(py, matrix.into_vec(), &[sources.len(), goals.len()])
    }
}
