//! Searches in which the walker has a state.

use gridwave_bfs::{LayeredSearch, Shape};
use gridwave_grid::raw::memory;
use numpy::PyUntypedArrayMethods;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::arguments::{
    Question, contiguous, numbers, numpy, open_cells, reals, unmasked, whole, wholes,
};
use crate::arrays::{self, name_of};
use crate::grid::Grid;
use crate::threads::{released, with_scratch};
use crate::{Any, Optional, raise};

/// How a walker's state changes, as integer arrays of the shape (states, moves, kinds).
///
/// A move into a cell of some kind leads to the state in `after`, or is forbidden if that is
/// negative. It costs the grid's step plus `cost`, which is counted like a distance. Moves are in
/// the order of `Grid.moves`; if that axis has the length 1, it serves all moves.
#[pyclass(frozen, module = "gridwave")]
pub(crate) struct Rules(gridwave_bfs::Rules);

impl Rules {
    fn table<'py>(
        &self,
        py: Python<'py>,
        entry: impl Fn(usize, usize, usize) -> i64,
    ) -> PyResult<Any<'py>> {
        let sides @ [states, moves, kinds] = self.sides();
        let entries = (0..states * moves * kinds)
            .map(|index| entry(index / kinds / moves, index / kinds % moves, index % kinds));
        arrays::gathered(py, entries, &sides)
    }

    fn sides(&self) -> [usize; 3] {
        [self.0.state_count(), self.0.move_count().unwrap_or(1), self.0.kind_count()]
    }
}

fn count(value: &Any<'_>, name: &str) -> PyResult<usize> {
    Ok(whole(value, name)? as usize)
}

#[pymethods]
impl Rules {
    #[new]
    #[pyo3(signature = (after, cost=None))]
    fn new(after: &Any<'_>, cost: Optional<'_, '_>) -> PyResult<Self> {
        let numpy = numpy(after.py())?;
        let after = unmasked(numbers(after, "after", b"iu")?, "after")?;
        let &[states, moves, kinds] = after.shape() else {
            return Err(PyValueError::new_err(format!(
                "after must have the shape (states, moves, kinds), not {:?}",
                after.shape()
            )));
        };
        if after.len() > MOST_RULES {
            let message = format!("{} rules are over the limit of {MOST_RULES}", after.len());
            return Err(PyValueError::new_err(message));
        }
        // The cast saturates, so a state that is too large stays too large.
        let table = contiguous::<f64>(&after)?;
        let table = memory::collect(table.as_slice()?.iter().map(|&state| state as i32));
        let table = table.map_err(raise)?;
        let rules = gridwave_bfs::Rules::new(states, (moves != 1).then_some(moves), kinds, &table);
        let rules = rules.map_err(raise)?;
        let Some(cost) = cost else { return Ok(Self(rules)) };
        let cost = reals(cost, "cost", after.shape())?;
        let allowed =
            numpy.call_method1("where", (after.call_method1("__ge__", (0,))?, cost.as_any(), 0))?;
        rules.with_costs(&wholes(&allowed, "cost", after.shape())?).map(Self).map_err(raise)
    }

    /// Keys that open doors. Kind 0 is floor, kind `1 + i` holds key i, and kind `1 + keys + i` is
    /// its door. The state has bit i set while key i is held.
    #[staticmethod]
    fn keys_and_doors(keys: &Any<'_>) -> PyResult<Self> {
        gridwave_bfs::Rules::keys_and_doors(count(keys, "keys")?).map(Self).map_err(raise)
    }

    /// Up to `most` cells of kind 1 may be entered, and the state counts them. They must be open
    /// cells of the grid; `Grid.through_walls` does this to its own walls.
    #[staticmethod]
    fn breaking_walls(most: &Any<'_>) -> PyResult<Self> {
        gridwave_bfs::Rules::breaking_walls(count(most, "most")?).map(Self).map_err(raise)
    }

    /// Every change of direction on `grid` adds `cost`. In state 0 the walker faces no way yet; in
    /// state `1 + m` it faces the way of move m.
    #[staticmethod]
    fn turning(grid: &Grid, cost: &Any<'_>) -> PyResult<Self> {
        gridwave_bfs::Rules::turning(grid.now().moves(), whole(cost, "cost")?)
            .map(Self)
            .map_err(raise)
    }

    /// The walker on `grid` goes straight for `least` to `most` steps, then turns; it never turns back.
    ///
    /// With n moves, a run of `length` steps by move m is state `1 + (length - 1) * n + m`. So for a
    /// last run that is long enough too, the goal states are those from `1 + (least - 1) * n` on.
    #[staticmethod]
    fn straight_runs(grid: &Grid, least: &Any<'_>, most: &Any<'_>) -> PyResult<Self> {
        let least = count(least, "least")?;
        let most = count(most, "most")?;
        gridwave_bfs::Rules::straight_runs(grid.now().moves(), least, most).map(Self).map_err(raise)
    }

    /// A copy of the table of next states, with -1 for a forbidden move.
    #[getter]
    fn after<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        self.table(py, |state, step, kind| {
            self.0.after(state, step, kind).map_or(-1, |after| after as i64)
        })
    }

    /// A copy of the table of added costs.
    #[getter]
    fn cost<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        self.table(py, |state, step, kind| self.0.cost(state, step, kind).map_or(0, i64::from))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        Ok((py.get_type::<Self>(), (self.after(py)?, self.cost(py)?)).into_pyobject(py)?.into_any())
    }

    fn __repr__(&self) -> String {
        let [states, _, kinds] = self.sides();
        let moves = self.0.move_count().map_or("any".to_owned(), |moves| moves.to_string());
        format!("<Rules {states} states, {moves} moves, {kinds} kinds>")
    }
}

/// The limit of `gridwave_bfs::Rules`, held here before a table is converted.
const MOST_RULES: usize = 1 << 26;

#[pymethods]
impl Grid {
    /// The grid on which the walker has a state that follows `rules`. `kinds` has an integer from 0
    /// to 255 for each open cell; without it, all are of kind 0.
    #[pyo3(signature = (rules, kinds=None))]
    fn with_states(
        &self,
        py: Python<'_>,
        rules: &Rules,
        kinds: Optional<'_, '_>,
    ) -> PyResult<Layered> {
        let grid = self.now();
        grid.shape().require_layers(rules.0.state_count()).map_err(raise)?;
        let kinds = kinds.map(|kinds| kinds_of(&grid, kinds)).transpose()?;
        released(py, || gridwave_bfs::Layered::new(grid, rules.0.clone(), kinds.as_deref()))
            .map(Layered)
    }

    /// The grid for a walker that may enter up to `most` of the walls. Its state counts them.
    fn through_walls(&self, py: Python<'_>, most: &Any<'_>) -> PyResult<Layered> {
        let grid = self.now();
        let most = count(most, "most")?;
        released(py, || gridwave_bfs::Layered::through_walls(&grid, most)).map(Layered)
    }
}

/// A wall's kind may be anything.
fn kinds_of(grid: &gridwave_bfs::Grid, value: &Any<'_>) -> PyResult<Vec<u8>> {
    let shape = grid.shape();
    let kinds = reals(value, "kinds", &arrays::sides(shape))?;
    let kinds = kinds.as_slice()?;
    let is_bad = |kind: f64| f64::from(kind as u8) != kind;
    let mut bad = (0..kinds.len()).filter(|&index| is_bad(kinds[index]));
    if let Some(index) = bad.find(|&index| grid.is_open(shape.cell(index))) {
        return Err(PyValueError::new_err(format!(
            "the kind of cell {} must be a whole number from 0 to 255, not {}",
            name_of(shape.cell(index), shape),
            kinds[index]
        )));
    }
    memory::collect(kinds.iter().map(|&kind| kind as u8)).map_err(raise)
}

/// A grid on which the walker has a state: in effect, a layer of the grid for each state.
///
/// The walker starts in `state`, and its first cell does nothing to it. A goal counts in any state,
/// unless `goal_states` lists some. `max` and `blocked` are as for `Grid.distances`.
#[pyclass(frozen, module = "gridwave")]
pub(crate) struct Layered(gridwave_bfs::Layered);

impl Layered {
    fn size(&self) -> Shape {
        self.0.grid().shape()
    }

    fn search(
        &self,
        start: &Any<'_>,
        state: Optional<'_, '_>,
        goal_states: Optional<'_, '_>,
        max: Optional<'_, '_>,
        blocked: Optional<'_, '_>,
    ) -> PyResult<LayeredSearch> {
        let state = state.map_or(Ok(0), |state| count(state, "state"))?;
        let search =
            Question::new(self.0.grid(), start, max, None, blocked)?.search()?.in_state(state);
        let Some(states) = goal_states else { return Ok(search) };
        Ok(search.goal_states(states_of(states)?))
    }
}

/// One goal state, or many.
fn states_of(value: &Any<'_>) -> PyResult<Vec<usize>> {
    match value.try_iter() {
        Ok(states) => states.map(|state| count(&state?, "a goal state")).collect(),
        Err(_) => count(value, "a goal state").map(|state| vec![state]),
    }
}

#[pymethods]
impl Layered {
    /// The distance from any start to any goal, or None if there is no way.
    #[pyo3(signature = (start, goal, state=None, goal_states=None, *, max=None, blocked=None))]
    #[pyo3(
        text_signature = "($self, start, goal, state=0, goal_states=None, *, max=None, blocked=None)"
    )]
    fn distance(
        &self,
        start: &Any<'_>,
        goal: &Any<'_>,
        state: Optional<'_, '_>,
        goal_states: Optional<'_, '_>,
        max: Optional<'_, '_>,
        blocked: Optional<'_, '_>,
    ) -> PyResult<Option<u32>> {
        let search = self.search(start, state, goal_states, max, blocked)?;
        let goals = open_cells(goal, self.0.grid())?;
        with_scratch(start.py(), |scratch| search.distance_with(&self.0, goals, scratch))
    }

    /// A shortest path, or None. Each row has a cell, and then the walker's state on it.
    #[pyo3(signature = (start, goal, state=None, goal_states=None, *, max=None, blocked=None))]
    #[pyo3(
        text_signature = "($self, start, goal, state=0, goal_states=None, *, max=None, blocked=None)"
    )]
    fn path<'py>(
        &self,
        start: &Any<'py>,
        goal: &Any<'py>,
        state: Optional<'_, 'py>,
        goal_states: Optional<'_, 'py>,
        max: Optional<'_, 'py>,
        blocked: Optional<'_, 'py>,
    ) -> PyResult<Option<Any<'py>>> {
        let search = self.search(start, state, goal_states, max, blocked)?;
        let goals = open_cells(goal, self.0.grid())?;
        let found = with_scratch(start.py(), |scratch| search.path_with(&self.0, goals, scratch))?;
        let Some(found) = found else { return Ok(None) };
        let rows = found.path().cells().iter().zip(found.states()).flat_map(|(&cell, &state)| {
            arrays::coordinates(self.size(), cell).chain([state as i64])
        });
        let sides = [found.states().len(), arrays::axes(self.size()) + 1];
        arrays::gathered(start.py(), rows, &sides).map(Some)
    }

    /// Each cell's least distance in any state, as uint32, with UNREACHED where there is none.
    #[pyo3(signature = (sources, state=None, *, max=None, blocked=None))]
    #[pyo3(text_signature = "($self, sources, state=0, *, max=None, blocked=None)")]
    fn distances<'py>(
        &self,
        sources: &Any<'py>,
        state: Optional<'_, 'py>,
        max: Optional<'_, 'py>,
        blocked: Optional<'_, 'py>,
    ) -> PyResult<Any<'py>> {
        let search = self.search(sources, state, None, max, blocked)?;
        let map = with_scratch(sources.py(), |scratch| search.distances_with(&self.0, scratch))?;
        arrays::map(sources.py(), map.into_vec(), self.size())
    }

    /// The distance to the nearest goal from each state and cell, as uint32 of the shape
    /// (states, rows, cols), with UNREACHED where there is none.
    #[pyo3(signature = (goal, goal_states=None))]
    fn distances_to<'py>(
        &self,
        goal: &Any<'py>,
        goal_states: Optional<'_, 'py>,
    ) -> PyResult<Any<'py>> {
        let goals = open_cells(goal, self.0.grid())?;
        let states = goal_states.map(states_of).transpose()?;
        let map = released(goal.py(), || self.0.distances_to(goals, states.as_deref()))?;
        let sides = [vec![self.0.rules().state_count()], arrays::sides(self.size())].concat();
        arrays::shaped(goal.py(), map.into_vec(), &sides)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        let grid = Grid::of(self.0.grid().try_clone().map_err(raise)?);
        let kinds = self.0.kinds().map(|kinds| arrays::copy(py, kinds, self.size())).transpose()?;
        let make = Bound::new(py, grid)?.getattr("with_states")?;
        Ok((make, (Rules(self.0.rules().clone()), kinds)).into_pyobject(py)?.into_any())
    }

    fn __repr__(&self) -> String {
        format!("<Layered {}, {} states>", self.size(), self.0.rules().state_count())
    }
}
