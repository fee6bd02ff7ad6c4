//! A search's grid as numbered cells and weighted hops, in the direction that it spreads. Whole
//! and real distances share it, and so share the kernels that take it.

use gridwave_grid::raw::Step;
use gridwave_grid::{Error, Grid, Move};

use crate::base::{Canvas, Distance, Gate, Query, Targets};
use crate::layout::Prepared;
use crate::layout::ways::{MOST_HOPS, Ways};

/// Whose cost a hop's weight multiplies, seen along the search.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Charge {
    Entered,
    Left,
    Both,
}

pub(crate) struct Graph<'a, D> {
    pub(crate) grid: &'a Grid,
    pub(crate) is_backward: bool,
    pub(crate) ways: &'a Ways,
    /// For each hop.
    pub(crate) weights: [D; MOST_HOPS],
    /// For each cell. Without them, a hop costs its weight.
    pub(crate) costs: Option<&'a [D]>,
    pub(crate) charge: Charge,
    /// What the grid's own cost of a step that is no hop is multiplied by.
    pub(crate) scale: D,
    /// What that cost is divided by first, so that on a surface it counts cells.
    pub(crate) unit: f64,
    /// A bit for each hop that pays for all the cells that it crosses, or whose length varies.
    pub(crate) lines: u32,
    /// Where rows differ in width, the length of each move from row 0, then from row 1, and so on.
    pub(crate) row_lengths: &'a [f64],
    /// No open cell costs less.
    pub(crate) least_cost: f64,
    /// No step costs less than the first or more than the second.
    pub(crate) step_bounds: (f64, f64),
    pub(crate) max: D,
    pub(crate) goals: Targets<'a>,
    pub(crate) gate: Gate<'a, D>,
}

impl<'a> Graph<'a, u32> {
    pub(crate) fn new(query: Query<'a>) -> Result<Self, Error> {
        let Query { grid, is_backward, max, goals, gate, .. } = query;
        let ways = grid.ways(is_backward)?;
        let mut weights = [0; MOST_HOPS];
        for (weight, hop) in weights.iter_mut().zip(ways.hops()) {
            *weight = grid.moves().as_slice()[hop.number].cost();
        }
        let (cheapest, dearest) = grid.step_cost_bounds();
        Ok(Self {
            grid,
            is_backward,
            ways,
            weights,
            costs: grid.entry_costs(),
            charge: if is_backward { Charge::Left } else { Charge::Entered },
            scale: 1,
            unit: 1.0,
            lines: 0,
            row_lengths: &[],
            least_cost: grid.entry_cost_bounds().0.into(),
            step_bounds: (cheapest as f64, dearest as f64),
            max,
            goals,
            gate,
        })
    }

    /// Multiplies every step's cost.
    pub(crate) fn scaled(self, scale: u32) -> Self {
        let (cheapest, dearest) = self.step_bounds;
        Self {
            weights: self.weights.map(|weight| weight.saturating_mul(scale)),
            step_bounds: (cheapest * f64::from(scale), dearest * f64::from(scale)),
            scale,
            ..self
        }
    }
}

impl<'a> Graph<'a, f64> {
    /// A step costs its move's length times the cost of the cell that it enters, or times the mean
    /// of its cells. No open cell's cost lies outside `bounds`.
    pub(crate) fn real(
        query: Query<'a>,
        costs: &'a [f64],
        bounds: (f64, f64),
        lengths: &[f64],
        takes_mean: bool,
    ) -> Result<Self, Error> {
        let Query { grid, is_backward, goals, .. } = query;
        let ways = grid.ways(is_backward)?;
        let mut weights = [0.0; MOST_HOPS];
        let mut lines = 0;
        for (bit, (weight, hop)) in weights.iter_mut().zip(ways.hops()).enumerate() {
            *weight = lengths[hop.number] / if takes_mean { 2.0 } else { 1.0 };
            lines |= u32::from(takes_mean && grid.moves().as_slice()[hop.number].is_long()) << bit;
        }
        let unit = f64::from(grid.unit());
        let portals = grid.portals().iter().map(|portal| f64::from(portal.cost()) / unit);
        let steps =
            lengths.iter().flat_map(|length| [length * bounds.0, length * bounds.1]).chain(portals);
        Ok(Self {
            grid,
            is_backward,
            ways,
            weights,
            costs: Some(costs),
            charge: match (takes_mean, is_backward) {
                (true, _) => Charge::Both,
                (false, true) => Charge::Left,
                (false, false) => Charge::Entered,
            },
            scale: 1.0,
            unit,
            lines,
            row_lengths: &[],
            least_cost: bounds.0,
            step_bounds: (steps.clone().fold(f64::MAX, f64::min), steps.fold(0.0, f64::max)),
            max: f64::MAX,
            goals,
            gate: Gate::Open,
        })
    }
}

impl<D: Distance> Graph<'_, D> {
    /// `distance` plus the cost of a hop between two cells.
    #[inline(always)]
    pub(crate) fn after(&self, distance: D, hop: usize, from: usize, to: usize) -> D {
        let weight = self.weights[hop % MOST_HOPS];
        match (self.costs, self.charge) {
            (None, _) => distance.plus(weight, 1.into()),
            (Some(costs), _) if self.is_line(hop) => {
                // Both directions may share their hops, so a hop's number need not be the step's.
                let sign = if self.is_backward { -1 } else { 1 };
                let [layers, rows, cols] =
                    self.ways.hops()[hop].change.map(|by| (sign * by) as i32);
                self.after_line(distance, hop, Move::new_3d(layers, rows, cols), [from, to], costs)
            }
            (Some(costs), Charge::Both) => {
                distance.plus(weight, costs[from]).plus(weight, costs[to])
            }
            (Some(costs), charge) => {
                distance.plus(weight, costs[if charge == Charge::Left { from } else { to }])
            }
        }
    }

    #[inline(always)]
    fn is_line(&self, hop: usize) -> bool {
        D::IS_REAL && self.lines >> (hop % MOST_HOPS) & 1 != 0
    }

    /// [`after`](Self::after) for a line, as the walker makes it, between two cells in the
    /// order of the search. It is unreached if a wall is in the way.
    #[inline(never)]
    fn after_line(&self, distance: D, hop: usize, step: Move, ends: [usize; 2], costs: &[D]) -> D {
        let shape = self.grid.shape();
        let [left, entered] = if self.is_backward { [ends[1], ends[0]] } else { ends };
        let start = shape.cell(left);
        let mut weight = self.weights[hop];
        if !self.row_lengths.is_empty() {
            let (moves, number) = (self.grid.moves().as_slice(), self.ways.hops()[hop].number);
            // If the hop's move is the step's opposite, it is as long from the step's other end.
            let row =
                if moves[number].rows() == step.rows() { start } else { shape.cell(entered) }.row;
            let length = self.row_lengths[row * moves.len() + number];
            if self.charge != Charge::Both {
                return distance.plus(D::from_real(length), costs[entered]);
            }
            weight = D::from_real(length / 2.0);
            if !step.is_long() {
                return distance.plus(weight, costs[left].wrapping_plus(costs[entered]));
            }
        }
        let mean = self.grid.mean_along(start, step, |cell| costs[shape.index(cell)].into());
        // With the mean, a weight is half of the move's length.
        mean.map_or(D::UNREACHED, |mean| distance.plus(weight, D::from_real(2.0 * mean)))
    }

    /// The distance that a cell gets for an offer: unreached, if it may not be entered then.
    #[inline(always)]
    pub(crate) fn admit(&self, index: usize, offer: D) -> D {
        let admitted = self.gate.admit(index, offer);
        if admitted <= self.max { admitted } else { D::UNREACHED }
    }

    /// Lowers a cell's distance if the offer is better, and tells whether it was.
    #[inline(always)]
    pub(crate) fn offer(&self, canvas: &mut Canvas<'_, D>, index: usize, offer: D) -> bool {
        let admitted = self.admit(index, offer);
        let is_better = admitted < canvas.values[index];
        if is_better {
            canvas.set(index, admitted);
        }
        is_better
    }

    /// Calls `step` with the end of each step that leaves a cell, in order, and the distance there.
    #[inline(always)]
    pub(crate) fn for_each_step(&self, from: usize, distance: D, mut step: impl FnMut(usize, D)) {
        if self.ways.is_linked(from) {
            return self.for_each_link(from, distance, &mut step);
        }
        let mut mask = self.ways.mask(from);
        while mask != 0 {
            let hop = mask.trailing_zeros() as usize;
            mask &= mask - 1;
            let to = from.wrapping_add_signed(self.ways.hops()[hop].offset);
            step(to, self.after(distance, hop, from, to));
        }
    }

    /// [`after`](Self::after), for a step as the grid has it.
    pub(crate) fn along(&self, distance: D, step: Step, from: usize, to: usize) -> D {
        match self.ways.hops().iter().position(|hop| hop.number == step.number) {
            Some(hop) if self.is_line(hop) => {
                let (moved, costs) =
                    (self.grid.moves().as_slice()[step.number], self.costs.unwrap_or(&[]));
                self.after_line(distance, hop, moved, [from, to], costs)
            }
            Some(hop) => self.after(distance, hop, from, to),
            None => distance.plus(self.scale, D::from_real(step.cost as f64 / self.unit)),
        }
    }

    /// What a search from the other side gives the cell that a step leaves, to the last bit.
    pub(crate) fn against(&self, distance: D, step: Step, from: usize, to: usize) -> D {
        match self.charge {
            // A surface has a hop for each move, unless it has hexagons, and so no lines.
            Charge::Both if step.number >= MOST_HOPS || !self.is_line(step.number) => {
                self.along(distance, step, to, from)
            }
            _ => self.along(distance, step, from, to),
        }
    }

    /// [`for_each_step`](Self::for_each_step), as the grid itself has them.
    pub(crate) fn for_each_link(&self, from: usize, distance: D, step: &mut dyn FnMut(usize, D)) {
        let shape = self.grid.shape();
        let cell = shape.cell(from);
        let take = |link: Step| {
            let to = shape.index(link.cell);
            step(to, self.along(distance, link, from, to));
        };
        match (self.grid.is_open(cell), self.is_backward) {
            (false, _) => {}
            (true, false) => self.grid.steps_from(cell).for_each(take),
            (true, true) => self.grid.steps_into(cell).for_each(take),
        }
    }
}
