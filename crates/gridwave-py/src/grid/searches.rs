//! The searches of a grid whose results are plain arrays.

use gridwave_bfs::{CellSet, Goals, Nearest, Search};
use pyo3::prelude::*;
use pyo3::types::PyList;

use super::Grid;
use crate::arguments::{Question, cell, cells, explain, open_cells, require_room_for, whole};
use crate::out::written;
use crate::threads::{on_pool, released, with_scratch};
use crate::{Any, Optional, arrays, raise};

#[pymethods]
impl Grid {
    /// Each cell's distance from the nearest source, as uint32, with UNREACHED where there is none.
    ///
    /// No cell beyond `max` is reached. `starts` has a start value for each source, and `blocked`
    /// cells are walls for this search alone. The result is written to `out` if that is given.
    #[pyo3(signature = (sources, max=None, out=None, *, starts=None, blocked=None))]
    fn distances<'py>(
        &self,
        py: Python<'py>,
        sources: &Any<'py>,
        max: Optional<'_, 'py>,
        out: Optional<'_, 'py>,
        starts: Optional<'_, 'py>,
        blocked: Optional<'_, 'py>,
    ) -> PyResult<Any<'py>> {
        let grid = self.now();
        let search = Question::new(&grid, sources, max, starts, blocked)?.search()?;
        written(py, out, grid.shape(), |scratch, values| {
            let found = search.distances_into_slice(&grid, scratch, values);
            found.map_err(|error| explain(error, &search, &grid))
        })
    }

    /// The distances, and the number of each cell's nearest source. A tie goes to the first.
    #[pyo3(signature = (sources, max=None, *, starts=None, blocked=None))]
    fn nearest<'py>(
        &self,
        py: Python<'py>,
        sources: &Any<'py>,
        max: Optional<'_, 'py>,
        starts: Optional<'_, 'py>,
        blocked: Optional<'_, 'py>,
    ) -> PyResult<(Any<'py>, Any<'py>)> {
        let grid = self.now();
        let sources = cells(sources, grid.shape())?;
        let search = Question::numbered(&grid, sources, max, starts, blocked)?.search()?;
        let mut nearest = Nearest::default();
        with_scratch(py, |scratch| {
            let found = search.nearest_into(&grid, scratch, &mut nearest);
            found.map_err(|error| explain(error, &search, &grid))
        })?;
        let (distances, sources) = nearest.into_parts();
        Ok((
            arrays::map(py, distances.into_vec(), grid.shape())?,
            arrays::map(py, sources, grid.shape())?,
        ))
    }

    /// A shortest path from any start to any goal, a row for each cell with both ends, or None.
    ///
    /// With `closest` it ends as near a goal as it can. With `straight` it has the fewest turns.
    /// With `within` it ends at most so many moves from a goal, walls aside, and a goal may be a
    /// wall or blocked.
    #[pyo3(signature = (start, goal, *, max=None, starts=None, blocked=None, closest=false, straight=false, within=None))]
    fn path<'py>(
        &self,
        py: Python<'py>,
        start: &Any<'py>,
        goal: &Any<'py>,
        max: Optional<'_, 'py>,
        starts: Optional<'_, 'py>,
        blocked: Optional<'_, 'py>,
        closest: bool,
        straight: bool,
        within: Optional<'_, 'py>,
    ) -> PyResult<Option<Any<'py>>> {
        let grid = self.now();
        let search = Question::new(&grid, start, max, starts, blocked)?.search()?;
        let within = within.map(|moves| whole(moves, "within")).transpose()?;
        let takes_walls = closest || within.is_some();
        let goals = if takes_walls { cells(goal, grid.shape()) } else { open_cells(goal, &grid) }?;
        require_room_for(goals.len())?;
        let path = with_scratch(py, |scratch| {
            let goals = if closest { Goals::new(goals).or_closest() } else { Goals::new(goals) };
            let goals = if straight { goals.straight() } else { goals };
            let goals = within.into_iter().fold(goals, Goals::within);
            search.path_with(&grid, goals, scratch).map_err(|error| explain(error, &search, &grid))
        })?;
        path.map(|path| arrays::cells(py, path.into_cells(), grid.shape())).transpose()
    }

    /// The way from inside a wall or a clearance to an open cell, with both ends, or None. It
    /// crosses as few walls as it can, and is then the shortest.
    fn way_out<'py>(&self, py: Python<'py>, cell: &Any<'py>) -> PyResult<Option<Any<'py>>> {
        let grid = self.now();
        let cell = self::cell(cell, grid.shape())?;
        let path = released(py, || gridwave_bfs::way_out(&grid, cell))?;
        path.map(|path| arrays::cells(py, path, grid.shape())).transpose()
    }

    /// True for each cell that the sources reach.
    #[pyo3(signature = (sources, max=None, *, blocked=None))]
    fn fill<'py>(
        &self,
        py: Python<'py>,
        sources: &Any<'py>,
        max: Optional<'_, 'py>,
        blocked: Optional<'_, 'py>,
    ) -> PyResult<Any<'py>> {
        let grid = self.now();
        let search = Question::new(&grid, sources, max, None, blocked)?.search()?;
        let mut reached = CellSet::default();
        with_scratch(py, |scratch| search.fill_into(&grid, scratch, &mut reached))?;
        arrays::mask(py, reached.words(), grid.shape())
    }

    /// The distance from each source, a row, to each goal; with no goals, between the sources.
    #[pyo3(signature = (sources, goals=None, threads=None))]
    fn matrix<'py>(
        &self,
        py: Python<'py>,
        sources: &Any<'py>,
        goals: Optional<'_, 'py>,
        threads: Optional<'_, 'py>,
    ) -> PyResult<Any<'py>> {
        let grid = self.now();
        let sources = cells(sources, grid.shape())?;
        require_room_for(sources.len())?;
        let goals = goals.map_or_else(|| Ok(sources.clone()), |goals| cells(goals, self.size()))?;
        let matrix = on_pool(py, threads, |progress| {
            Search::new(&sources).matrix_with_progress(&grid, &goals, progress)
        })?;
        arrays::shaped(py, matrix.into_vec(), &[sources.len(), goals.len()])
    }

    /// A list with a shortest path, or None, from each start to its own goal, found on `threads`
    /// threads or on all cores.
    #[pyo3(signature = (starts, goals, threads=None, *, max=None, blocked=None))]
    fn paths<'py>(
        &self,
        py: Python<'py>,
        starts: &Any<'py>,
        goals: &Any<'py>,
        threads: Optional<'_, 'py>,
        max: Optional<'_, 'py>,
        blocked: Optional<'_, 'py>,
    ) -> PyResult<Bound<'py, PyList>> {
        let grid = self.now();
        let starts = cells(starts, grid.shape())?;
        let search = Question::numbered(&grid, starts, max, None, blocked)?.search()?;
        let goals = cells(goals, grid.shape())?;
        let paths =
            on_pool(py, threads, |progress| search.paths_with_progress(&grid, goals, progress))?;
        let list = PyList::empty(py);
        for path in paths {
            let rows = path.map(|path| arrays::cells(py, path.into_cells(), grid.shape()));
            list.append(rows.transpose()?)?;
        }
        Ok(list)
    }

    /// Whether the segment between the centres of two cells meets no wall, not even at a corner.
    fn line_of_sight(&self, a: &Any<'_>, b: &Any<'_>) -> PyResult<bool> {
        let grid = self.now();
        grid.line_of_sight(cell(a, grid.shape())?, cell(b, grid.shape())?).map_err(raise)
    }

    /// Some of a path's cells, each in sight of the next, with none that could be left out. With
    /// costs, the straight lines are never dearer than the path.
    fn smooth<'py>(&self, py: Python<'py>, path: &Any<'py>) -> PyResult<Any<'py>> {
        let grid = self.now();
        let path = cells(path, grid.shape())?;
        arrays::cells(py, released(py, || grid.smooth(&path))?, grid.shape())
    }

    /// The sum of a path's steps, counted like a distance. A step that is not legal is an error.
    fn path_cost(&self, path: &Any<'_>) -> PyResult<u32> {
        let grid = self.now();
        grid.path_cost(&cells(path, grid.shape())?).map_err(raise)
    }

    /// The length in cells of the straight lines through a path's cells or waypoints.
    fn path_length(&self, path: &Any<'_>) -> PyResult<f64> {
        let grid = self.now();
        Ok(grid.path_length(&cells(path, grid.shape())?))
    }
}
