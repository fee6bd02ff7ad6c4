//! A graph's steps by row-major index, for the kernels that take one cell at a time.

use gridwave_grid::Error;
use gridwave_grid::raw::Step;

use super::graph::Graph;
use crate::base::{Distance, ones};
use crate::layout::Prepared;
use crate::layout::successors::{MOST_OFFSETS, Successors};

pub(crate) struct Edges<'a, D> {
    pub(crate) graph: Graph<'a, D>,
    pub(crate) successors: &'a Successors,
    /// For each offset, its move's [weight](Graph::weight).
    pub(crate) weights: [D; MOST_OFFSETS],
}

impl<'a, D: Distance> Edges<'a, D> {
    pub(crate) fn new(graph: Graph<'a, D>) -> Result<Self, Error> {
        let successors = match D::IS_REAL && graph.is_irregular {
            true => graph.grid.own_successors(graph.is_backward)?,
            false => graph.grid.successors(graph.is_backward)?,
        };
        let mut edges = Self { graph, successors, weights: [D::default(); _] };
        for (bit, offset) in successors.offsets().iter().enumerate() {
            edges.weights[bit] = graph.weight(offset.number);
        }
        Ok(edges)
    }

    /// Whether the cost of each step by an offset fits a distance, and depends on its two ends alone.
    pub(crate) fn has_plain_costs(&self) -> bool {
        self.graph.step_bounds.1 < D::UNREACHED.into() && !self.graph.is_irregular
    }

    /// `distance` plus the cost of a step by an offset.
    #[inline(always)]
    pub(crate) fn after(&self, distance: D, bit: usize, from: usize, to: usize) -> D {
        let bit = bit % MOST_OFFSETS;
        if D::IS_REAL && self.graph.is_irregular {
            return self.after_irregular(distance, bit, from, to);
        }
        self.graph.after(distance, self.weights[bit], from, to)
    }

    #[inline(never)]
    fn after_irregular(&self, distance: D, bit: usize, from: usize, to: usize) -> D {
        let shape = self.graph.grid.shape();
        let number = self.successors.offsets()[bit].number;
        self.graph.along(distance, shape.cell(from), Step { cell: shape.cell(to), cost: 0, number })
    }

    /// Calls `step` with the end of each step that leaves a cell, in order, and the distance there.
    #[inline(always)]
    pub(crate) fn for_each_step(&self, from: usize, distance: D, step: impl FnMut(usize, D)) {
        self.for_some_steps(from, distance, |_| true, step);
    }

    /// The same, but it need not price a step whose end is not wanted.
    #[inline(always)]
    pub(crate) fn for_some_steps(
        &self,
        from: usize,
        distance: D,
        is_wanted: impl Fn(usize) -> bool,
        mut step: impl FnMut(usize, D),
    ) {
        if self.successors.is_linked(from) {
            return self.ask_grid(from, distance, &mut step);
        }
        for bit in ones(self.successors.mask(from)) {
            let to = from.wrapping_add_signed(self.successors.offsets()[bit].delta);
            if is_wanted(to) {
                step(to, self.after(distance, bit, from, to));
            }
        }
    }

    /// [`for_each_step`](Self::for_each_step), as the grid itself has them.
    pub(crate) fn ask_grid(&self, from: usize, distance: D, each: &mut dyn FnMut(usize, D)) {
        let graph = &self.graph;
        let shape = graph.grid.shape();
        let cell = shape.cell(from);
        let numbers = graph.grid.step_numbers(cell, graph.is_backward);
        for step in numbers
            .filter(|_| graph.grid.is_open(cell))
            .filter_map(|number| graph.step(cell, number))
        {
            each(shape.index(step.cell), graph.along(distance, cell, step));
        }
    }
}
