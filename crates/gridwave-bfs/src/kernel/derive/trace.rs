//! From distances back to a path. A step is *tight* if it lies on a shortest path: the distance
//! before it plus its cost is the distance after it.

use std::collections::HashSet;

use gridwave_grid::raw::{Step, memory};
use gridwave_grid::{Cell, DistanceMap, Error, Grid};

use crate::base::{Distance, Path, Query};
use crate::kernel::graph::Graph;

pub(crate) fn trace(
    query: Query<'_>,
    map: &DistanceMap,
    goal: Cell,
) -> Result<Option<Path>, Error> {
    let Some(distance) = map.get(goal) else { return Ok(None) };
    let tight = |cell, number| {
        tight_step(query.grid, map, cell, number).map(|step| (step.cell, step.cost > 0))
    };
    let origins = query.sources.iter().filter(|source| map.get(source.cell) == Some(source.start));
    let cells = walk_back(query.grid, goal, |_| None, tight, origins.map(|source| source.cell))?;
    Ok(Some(Path { cells, distance }))
}

/// The cells that [`trace`] would give, read more quickly off the graph that was searched.
pub(crate) fn trace_graph<D: Distance>(
    graph: &Graph<'_, D>,
    values: &[D],
    sources: impl Iterator<Item = (Cell, D)>,
    goal: Cell,
) -> Result<Path<D>, Error> {
    let shape = graph.grid.shape();
    let paid_hop = |cell: Cell| {
        let to = Some(shape.index(cell)).filter(|&to| !graph.ways.is_linked(to))?;
        let (_, hop) = graph.ways.hops().iter().enumerate().find(|&(bit, hop)| {
            let from = to.wrapping_add_signed(hop.offset.wrapping_neg());
            values.get(from).is_some_and(|&before| {
                (before < values[to]) & (graph.after(before, bit, from, to) <= values[to])
                    && graph.ways.mask(from) >> bit & 1 != 0
            })
        })?;
        let back = |at: usize, axis: usize| (at as i64 - hop.change[axis]) as usize;
        Some(Cell::new_3d(back(cell.layer, 0), back(cell.row, 1), back(cell.col, 2)))
    };
    let tight = |cell, number| {
        let step = graph.grid.step_into(cell, number)?;
        let from = shape.index(step.cell);
        let to = shape.index(cell);
        (graph.along(values[from], step, from, to) <= values[to])
            .then_some((step.cell, values[from] < values[to]))
    };
    let origins = sources.filter(|&(cell, start)| values[shape.index(cell)] == start);
    let cells = walk_back(graph.grid, goal, paid_hop, tight, origins.map(|(cell, _)| cell))?;
    Ok(Path { cells, distance: values[shape.index(goal)] })
}

/// The cells from one of `origins` to `goal`. `tight(cell, number)` is where that step into the
/// cell comes from if it is tight, and whether it lowers the distance. `guess` may give the first
/// that does both.
fn walk_back(
    grid: &Grid,
    goal: Cell,
    guess: impl Fn(Cell) -> Option<Cell>,
    tight: impl Fn(Cell, usize) -> Option<(Cell, bool)>,
    origins: impl Iterator<Item = Cell>,
) -> Result<Vec<Cell>, Error> {
    let mut origins = memory::collect(origins)?;
    origins.sort_unstable();
    let is_origin = |cell| origins.binary_search(&cell).is_ok();
    let tight = &tight;
    let steps = |cell| grid.step_numbers_into(cell).filter_map(move |number| tight(cell, number));
    let paid_step = |cell| steps(cell).find(|&(_, is_paid)| is_paid);
    let mut cells = vec![goal];
    loop {
        let here = cells[cells.len() - 1];
        if let Some(before) = guess(here).or_else(|| Some(paid_step(here)?.0)) {
            memory::push(&mut cells, before)?;
        } else if is_origin(here) {
            cells.reverse();
            return Ok(cells);
        } else {
            let is_end = |cell| is_origin(cell) || paid_step(cell).is_some();
            let free_steps = |cell| Vec::from_iter(steps(cell).map(|(before, _)| before));
            memory::extend(&mut cells, across_plateau(here, &free_steps, &is_end)?)?;
        }
    }
}

/// The sources that no other one reaches sooner.
pub(crate) fn origins(query: Query<'_>, map: &DistanceMap) -> HashSet<Cell> {
    let kept = query.sources.iter().filter(|source| map.get(source.cell) == Some(source.start));
    kept.map(|source| source.cell).collect()
}

/// The step into `cell` by move `number`, if there is one and it is tight.
#[inline]
pub(crate) fn tight_step(
    grid: &Grid,
    map: &DistanceMap,
    cell: Cell,
    number: usize,
) -> Option<Step> {
    let step = grid.step_into(cell, number)?;
    (u64::from(map.get(step.cell)?) + step.cost == u64::from(map.get(cell)?)).then_some(step)
}

/// Free steps can go round in circles, so they are searched: returns the cells after `start`.
fn across_plateau(
    start: Cell,
    steps: &dyn Fn(Cell) -> Vec<Cell>,
    is_end: &dyn Fn(Cell) -> bool,
) -> Result<Vec<Cell>, Error> {
    let mut seen = HashSet::from([start]);
    // Each cell with the place of the one that it was found from.
    let mut queue = vec![(start, 0)];
    let mut head = 0;
    while let Some(&(cell, _)) = queue.get(head) {
        if is_end(cell) {
            let places = std::iter::successors(Some(head), |&place| Some(queue[place].1));
            let mut cells =
                memory::collect(places.take_while(|&place| place > 0).map(|place| queue[place].0))?;
            cells.reverse();
            return Ok(cells);
        }
        for before in steps(cell) {
            seen.try_reserve(1).map_err(|_| Error::out_of_memory(size_of_val(&queue[..])))?;
            if seen.insert(before) {
                memory::push(&mut queue, (before, head))?;
            }
        }
        head += 1;
    }
    Err(Error::unsupported("these distances are not from this search on this grid"))
}
