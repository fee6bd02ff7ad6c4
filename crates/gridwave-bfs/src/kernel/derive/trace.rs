//! From distances back to a path. A step is *tight* if it lies on a shortest path: the distance
//! before it plus its cost is the distance after it.

use gridwave_grid::raw::{Step, memory};
use gridwave_grid::{Cell, Error, Wrap};

use crate::base::{Distance, Path, Source, moved};
use crate::kernel::graph::Graph;

/// The path to a reached `goal`, where `get` gives each cell's distance. Walking back, it takes the
/// first tight step that costs something, or else the fewest free steps that lead to one.
pub(crate) fn trace<D: Distance>(
    graph: &Graph<'_, D>,
    sources: &[Source<D>],
    goal: Cell,
    get: impl Fn(Cell) -> D,
) -> Result<Path<D>, Error> {
    let tracer = Tracer::new(graph, &get);
    let kept = sources.iter().filter(|source| get(source.cell) == source.start);
    let mut origins = memory::collect(kept.map(|source| source.cell))?;
    origins.sort_unstable();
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
            here = Tracer::new(graph, &get as &dyn Fn(Cell) -> D).cross_plateau(
                &origins,
                &mut successors,
                &mut cells,
            )?;
        }
    }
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
            && grid.portals().is_empty()
            && (0..moves.as_slice().len()).all(|number| graph.is_regular(number));
        Self {
            graph,
            get,
            has_offsets,
            has_rules: moves.mind_corners() || grid.features().has_step_masks,
        }
    }

    /// Shows `stop` the start of each tight step into a cell, with its distance, until it agrees.
    #[inline(always)]
    fn find(
        &self,
        cell: Cell,
        distance: D,
        mut stop: impl FnMut(Cell, D) -> bool,
    ) -> Option<(Cell, D)> {
        if !self.has_offsets {
            return self.ask_grid(cell, distance, &mut stop);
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
            if is_tight(offer, distance)
                && if self.has_rules {
                    graph.grid.step_into(cell, number).is_some()
                } else {
                    graph.grid.is_open(from)
                }
                && stop(from, before)
            {
                return Some((from, before));
            }
        }
        None
    }

    #[inline(never)]
    fn ask_grid(
        &self,
        cell: Cell,
        distance: D,
        stop: &mut dyn FnMut(Cell, D) -> bool,
    ) -> Option<(Cell, D)> {
        self.graph.grid.steps_into(cell).find_map(|step| {
            let before = (self.get)(step.cell);
            let offer = self.graph.along(before, step.cell, Step { cell, ..step });
            (is_tight(offer, distance) && stop(step.cell, before)).then_some((step.cell, before))
        })
    }

    #[inline(always)]
    fn paid_step(&self, cell: Cell, distance: D) -> Option<(Cell, D)> {
        self.find(cell, distance, |_, before| before < distance)
    }

    /// Adds to `cells` the fewest free steps back from the last of them to an origin, or to a cell
    /// with a paid step, and returns that. Free steps can go round in circles, so they are searched.
    ///
    /// For each cell that is seen, `successors` gets 1 more than the index that it was found from.
    /// No later plateau has the same distance, so they need never be cleared.
    #[cold]
    fn cross_plateau(
        &self,
        origins: &[Cell],
        successors: &mut Vec<u32>,
        cells: &mut Vec<Cell>,
    ) -> Result<Cell, Error> {
        let shape = self.graph.grid.shape();
        if successors.is_empty() {
            *successors = memory::zeroed(shape.cell_count())?;
        }
        let start = cells[cells.len() - 1];
        let distance = (self.get)(start);
        successors[shape.index(start)] = u32::MAX;
        let (mut level, mut next) = (Vec::new(), vec![start]);
        while !next.is_empty() {
            std::mem::swap(&mut level, &mut next);
            next.clear();
            for &cell in &level {
                let mut result = Ok(());
                let paid = self.find(cell, distance, |from, before| {
                    if before == distance && successors[shape.index(from)] == 0 && result.is_ok() {
                        successors[shape.index(from)] = shape.index(cell) as u32 + 1;
                        result = memory::push(&mut next, from);
                    }
                    before < distance
                });
                result?;
                if paid.is_some() || origins.binary_search(&cell).is_ok() {
                    let (first, mut here) = (cells.len(), cell);
                    while here != start {
                        memory::push(cells, here)?;
                        here = shape.cell(successors[shape.index(here)] as usize - 1);
                    }
                    cells[first..].reverse();
                    return Ok(cell);
                }
            }
        }
        Err(Error::unsupported("these distances are not from this search on this grid"))
    }
}

/// A real distance may be too high by its rounding.
#[inline(always)]
fn is_tight<D: Distance>(offer: D, distance: D) -> bool {
    if D::IS_REAL { offer <= distance } else { offer == distance }
}
