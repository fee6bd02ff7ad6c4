//! From distances back to a path. A step is *tight* if it lies on a shortest path: the distance
//! before it plus its cost is the distance after it.

use gridwave_grid::raw::{Step, memory};
use gridwave_grid::{Cell, Error, Wrap};

use crate::base::{Distance, Path, Source, moved, sort_by_key};
use crate::kernel::edges::Edges;
use crate::kernel::graph::Graph;

/// The path to a reached `goal`, where `get` gives each cell's distance. If some steps are free,
/// `values` must hold the distances too.
///
/// Walking back, it takes the first tight step that costs something, or else the fewest free steps
/// that lead to one.
pub(crate) fn trace<D: Distance>(
    graph: &Graph<'_, D>,
    sources: &[Source<D>],
    goal: Cell,
    values: &[D],
    get: impl Fn(Cell) -> D,
) -> Result<Path<D>, Error> {
    let tracer = Tracer::new(graph, &get);
    let kept = sources.iter().filter(|source| get(source.cell) == source.start);
    let mut origins = memory::collect(kept.map(|source| source.cell))?;
    sort_by_key(&mut origins, |&cell| cell);
    let mut cells = vec![goal];
    let (mut here, mut distance) = (goal, get(goal));
    let mut successors = Vec::new();
    loop {
        if let Some(before) = tracer.paid_step(here, distance) {
            (here, distance) = before;
            memory::push(&mut cells, here)?;
        } else if origins.binary_search(&here).is_ok() {
            cells.reverse();
            return Ok(Path { cells, distance: get(goal) });
        } else {
            let is_end = |cell, has_lower| {
                origins.binary_search(&cell).is_ok()
                    || has_lower && tracer.ask_grid(cell, distance).is_some()
            };
            here = cross_plateau(graph, values, &is_end, &mut successors, &mut cells)?;
        }
    }
}

/// [`trace`], on row-major distances.
pub(crate) fn trace_values<D: Distance>(
    graph: &Graph<'_, D>,
    sources: &[Source<D>],
    goal: Cell,
    values: &[D],
) -> Result<Path<D>, Error> {
    let shape = graph.grid.shape();
    trace(graph, sources, goal, values, |cell| values[shape.index(cell)])
}

struct Tracer<'a, D, G> {
    graph: &'a Graph<'a, D>,
    get: G,
    /// Whether each step has a fixed offset and a regular cost.
    has_offsets: bool,
    /// Whether such a step between two open cells may yet be illegal.
    has_rules: bool,
}

impl<'a, D: Distance, G: Fn(Cell) -> D> Tracer<'a, D, G> {
    fn new(graph: &'a Graph<'a, D>, get: G) -> Self {
        let (grid, moves) = (graph.grid, graph.grid.moves());
        let has_offsets = grid.wrap() == Wrap::None
            && !moves.is_hex()
            && !graph.is_backward
            && grid.portals().is_empty()
            && !graph.is_irregular;
        Self {
            graph,
            get,
            has_offsets,
            has_rules: moves.mind_corners() || grid.features().has_step_masks,
        }
    }

    /// The start of the first tight step into a cell that costs something, and the distance there.
    #[inline(always)]
    fn paid_step(&self, cell: Cell, distance: D) -> Option<(Cell, D)> {
        if !self.has_offsets {
            return self.ask_grid(cell, distance);
        }
        let Self { graph, get, .. } = self;
        let shape = graph.grid.shape();
        for (number, step) in graph.grid.moves().as_slice().iter().enumerate() {
            let from =
                moved(cell, [step.layers(), step.rows(), step.cols()].map(|by| -i64::from(by)));
            if !shape.contains(from) {
                continue;
            }
            let before = get(from);
            let offer =
                graph.after(before, graph.weight(number), shape.index(from), shape.index(cell));
            if is_tight(offer, distance) & (before < distance)
                && if self.has_rules {
                    graph.grid.step_into(cell, number).is_some()
                } else {
                    graph.grid.is_open(from)
                }
            {
                return Some((from, before));
            }
        }
        None
    }

    #[inline(never)]
    fn ask_grid(&self, cell: Cell, distance: D) -> Option<(Cell, D)> {
        let against = self.graph.reversed();
        let numbers = against.grid.step_numbers(cell, against.is_backward);
        numbers.filter_map(|number| against.step(cell, number)).find_map(|step| {
            let before = (self.get)(step.cell);
            let offer = self.graph.along(before, step.cell, Step { cell, ..step });
            (is_tight(offer, distance) && before < distance).then_some((step.cell, before))
        })
    }
}

/// Adds to `cells` the fewest free steps back from the last of them to an end, and returns that.
/// `is_end` also hears whether a step into the cell comes from a lower one. Free steps can go round
/// in circles, so they are searched.
///
/// For each cell that is seen, `successors` gets 1 more than the index that it was found from. No
/// later plateau has the same distance, so they need never be cleared.
#[inline(never)]
fn cross_plateau<D: Distance>(
    graph: &Graph<'_, D>,
    values: &[D],
    is_end: &dyn Fn(Cell, bool) -> bool,
    successors: &mut Vec<u32>,
    cells: &mut Vec<Cell>,
) -> Result<Cell, Error> {
    let (shape, backward) = (graph.grid.shape(), Edges::new(graph.reversed())?);
    if successors.is_empty() {
        *successors = memory::zeroed(values.len())?;
    }
    let start = shape.index(cells[cells.len() - 1]);
    let distance = values[start];
    successors[start] = u32::MAX;
    let (mut level, mut next) = (Vec::new(), vec![start as u32]);
    while !next.is_empty() {
        std::mem::swap(&mut level, &mut next);
        next.clear();
        for mut index in level.iter().map(|&index| index as usize) {
            let (mut has_lower, mut result) = (false, Ok(()));
            backward.for_each_step(index, distance, |from, offer| {
                has_lower |= values[from] < distance;
                if (offer == distance) & (values[from] == distance) & (successors[from] == 0)
                    && result.is_ok()
                {
                    successors[from] = index as u32 + 1;
                    result = memory::push(&mut next, from as u32);
                }
            });
            result?;
            let (end, first) = (shape.cell(index), cells.len());
            if is_end(end, has_lower) {
                while index != start {
                    memory::push(cells, shape.cell(index))?;
                    index = successors[index] as usize - 1;
                }
                cells[first..].reverse();
                return Ok(end);
            }
        }
    }
    Err(Error::unsupported("these distances are not from this search on this grid"))
}

/// A real distance may be too high by its rounding.
#[inline(always)]
fn is_tight<D: Distance>(offer: D, distance: D) -> bool {
    if D::IS_REAL { offer <= distance } else { offer == distance }
}
