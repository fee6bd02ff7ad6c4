//! What the steps of an [irregular](Graph::is_irregular) surface cost.

use gridwave_grid::raw::Family;
use gridwave_grid::{Cell, Grid, Move};

use super::graph::{Charge, Graph};
use crate::base::{Distance, Strides, Terrain, window};

#[derive(Clone, Copy)]
pub(crate) struct Prices<'a> {
    terrain: &'a Terrain,
    costs: &'a [f64],
    moves: &'a [Move],
    takes_mean: bool,
    has_knights: bool,
}

impl<'a> Prices<'a> {
    #[inline(always)]
    pub(crate) fn of<D: Distance>(graph: &Graph<'a, D>) -> Self {
        Self {
            terrain: graph.terrain.expect("an irregular graph is a surface's"),
            costs: bytemuck::cast_slice(graph.costs.unwrap_or_default()),
            moves: graph.grid.moves().as_slice(),
            takes_mean: graph.charge == Charge::Both,
            has_knights: graph.grid.moves().family() == Family::Sixteen,
        }
    }

    /// The steps by a move that start in `row`.
    #[inline(always)]
    fn strides(&self, number: usize, row: usize, [from, to]: [usize; 2]) -> Strides {
        // One row may stand for all, and any for one outside the grid, which has no legal step.
        let last = self.terrain.lengths.len() - self.moves.len();
        Strides { number, place: row.saturating_mul(self.moves.len()).min(last) + number, from, to }
    }

    /// The costs of `N` steps by a move, from cells side by side in `row`. The indices are those of
    /// the first step's start, of the cells that it crosses if it is a knight's, and of its end.
    #[inline(always)]
    pub(crate) fn of_steps<const N: usize>(
        &self,
        number: usize,
        row: usize,
        [from, near, far, to]: [usize; 4],
    ) -> [f64; N] {
        let (left, mut means) = (window::<N>(self.costs, from), window::<N>(self.costs, to));
        if self.has_knights && self.moves[number].is_long() {
            let (first, second) = (window::<N>(self.costs, near), window::<N>(self.costs, far));
            let (share, share_left) = if self.takes_mean { (0.25, 0.25) } else { (1.0 / 3.0, 0.0) };
            for i in 0..N {
                means[i] =
                    (share_left * left[i] + share * means[i]) + share * (first[i] + second[i]);
            }
        } else if self.takes_mean {
            for i in 0..N {
                means[i] = 0.5 * (left[i] + means[i]);
            }
        }
        self.terrain.prices(self.strides(number, row, [from, to]), means)
    }

    /// The cost of the step by a move from one cell to another.
    #[inline(never)]
    pub(crate) fn of_step(&self, grid: &Grid, number: usize, [from, to]: [Cell; 2]) -> f64 {
        let (shape, step) = (grid.shape(), self.moves[number]);
        let (start, end) = (shape.index(from), shape.index(to));
        let [price] = if !step.is_long() || !self.takes_mean && !self.has_knights {
            self.of_steps(number, from.row, [start, start, end, end])
        } else if !self.has_knights {
            let mean = grid.mean_along(from, step, |cell| self.costs[shape.index(cell)]);
            self.terrain
                .prices(self.strides(number, from.row, [start, end]), [mean.unwrap_or(f64::NAN)])
        } else {
            let [near, far] = step
                .crossed()
                .map(|by| grid.landing(from, by).map_or(start, |cell| shape.index(cell)));
            self.of_steps(number, from.row, [start, near, far, end])
        };
        price
    }
}
