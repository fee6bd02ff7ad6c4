//! A search's grid as a weighted graph, in the direction that the search spreads. Whole and real
//! distances share it, and so share the kernels that take it.

use gridwave_grid::raw::{Family, Step};
use gridwave_grid::{Cell, Grid, Move};

use super::prices::Prices;
use crate::base::{Distance, FARTHEST, Gate, Output, Query, Targets, Terrain, moved};

/// Whose cost a move's weight multiplies, seen along the search.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Charge {
    Entered,
    Left,
    Both,
}

#[derive(Clone, Copy)]
pub(crate) struct Graph<'a, D> {
    pub(crate) grid: &'a Grid,
    pub(crate) is_backward: bool,
    /// For real distances.
    pub(crate) terrain: Option<&'a Terrain>,
    /// Whether steps have [`Prices`]. If not, a step's cost follows from its move's
    /// [weight](Self::weight) and its two cells alone.
    pub(crate) is_irregular: bool,
    /// For whole distances, the low bits that no step changes. They *tag* a distance with the
    /// source that it comes from, and a tie goes to the lowest tag.
    pub(crate) tag_bits: u32,
    /// Whether a goal counts only for a distance whose tag is 1, which is the walker's.
    pub(crate) is_race: bool,
    /// For each cell. Without them, a move costs its weight.
    pub(crate) costs: Option<&'a [D]>,
    pub(crate) charge: Charge,
    /// No open cell costs less, and none more.
    pub(crate) least_cost: f64,
    pub(crate) most_cost: f64,
    /// No step costs less than the first or more than the second.
    pub(crate) step_bounds: (f64, f64),
    pub(crate) max: D,
    pub(crate) goals: Targets<'a>,
    pub(crate) gate: Gate<'a, D>,
    /// Whether the gate also holds for the cells that a diagonal or a knight's move passes.
    pub(crate) gates_passed_cells: bool,
}

impl<'a> Graph<'a, u32> {
    #[inline]
    pub(crate) fn new(query: Query<'a>) -> Self {
        let Query { grid, is_backward, max, goals, gate, .. } = query;
        let (cheapest, dearest) = grid.step_cost_bounds();
        let (least_cost, most_cost) = grid.entry_cost_bounds();
        Self {
            grid,
            is_backward,
            terrain: None,
            is_irregular: false,
            tag_bits: 0,
            is_race: false,
            costs: grid.entry_costs(),
            charge: if is_backward { Charge::Left } else { Charge::Entered },
            least_cost: least_cost.into(),
            most_cost: most_cost.into(),
            step_bounds: (cheapest as f64, dearest as f64),
            max,
            goals,
            gate,
            gates_passed_cells: false,
        }
    }

    /// Makes room for tags. Every step must still cost less than the largest distance.
    pub(crate) fn tagged(self, tag_bits: u32) -> Self {
        let (cheapest, dearest) = self.step_bounds;
        let scale = f64::from(1 << tag_bits);
        let max = ((u64::from(self.max) + 1) << tag_bits) - 1;
        Self {
            tag_bits,
            step_bounds: (cheapest * scale, dearest * scale),
            max: max.min(FARTHEST.into()) as u32,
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
        terrain: &'a Terrain,
        takes_mean: bool,
    ) -> Self {
        let Query { grid, is_backward, goals, .. } = query;
        let unit = f64::from(grid.unit());
        let portals = grid.portals().iter().map(|portal| f64::from(portal.cost()) / unit);
        let least = terrain
            .least_factors
            .iter()
            .fold(bounds.0, |least, factor| f64::MAX.min(least * factor));
        let most = if terrain.factors.is_empty() { bounds.1 } else { f64::MAX };
        let steps = terrain
            .lengths
            .iter()
            .flat_map(|length| [length * least, length * most])
            .chain(portals);
        let moves = grid.moves();
        let pays_for_lines = takes_mean || moves.family() == Family::Sixteen;
        Self {
            grid,
            is_backward,
            terrain: Some(terrain),
            is_irregular: terrain.is_any_angle
                || !terrain.factors.is_empty()
                || terrain.lengths.len() > moves.as_slice().len()
                || pays_for_lines && moves.as_slice().iter().any(|step| step.is_long()),
            tag_bits: 0,
            is_race: false,
            costs: Some(costs),
            charge: match (takes_mean, is_backward) {
                (true, _) => Charge::Both,
                (false, true) => Charge::Left,
                (false, false) => Charge::Entered,
            },
            least_cost: bounds.0,
            most_cost: bounds.1,
            step_bounds: (steps.clone().fold(f64::MAX, f64::min), steps.fold(0.0, f64::max)),
            max: f64::MAX,
            goals,
            gate: Gate::Open,
            gates_passed_cells: false,
        }
    }

    /// The same steps, with times at which the cells may be entered.
    pub(crate) fn gated(self, gate: Gate<'a, f64>) -> Self {
        Self { gate, is_irregular: true, ..self }
    }

    /// The same steps at no cost, so that any that does not lead up lies on a shortest path.
    pub(crate) fn free(&self) -> Self {
        Self { terrain: None, is_irregular: false, step_bounds: (0.0, 0.0), ..*self }
    }
}

impl<D: Distance> Graph<'_, D> {
    /// The same steps, taken the other way.
    pub(crate) fn reversed(&self) -> Self {
        let charge = match self.charge {
            Charge::Entered => Charge::Left,
            Charge::Left => Charge::Entered,
            Charge::Both => Charge::Both,
        };
        Self { is_backward: !self.is_backward, charge, ..*self }
    }

    /// Whether a move's length depends on the row that it leaves.
    #[inline(always)]
    pub(crate) fn has_row_lengths(&self) -> bool {
        self.terrain
            .is_some_and(|terrain| terrain.lengths.len() > self.grid.moves().as_slice().len())
    }

    /// Whether a search solves the eikonal equation, and takes no steps.
    #[inline(always)]
    pub(crate) fn is_any_angle(&self) -> bool {
        D::IS_REAL && self.terrain.is_some_and(|terrain| terrain.is_any_angle)
    }

    /// Whether distances may be negative.
    pub(crate) fn is_signed(&self) -> bool {
        D::IS_REAL && matches!(self.gate, Gate::NotBefore(_))
    }

    /// One of the [`Terrain::lengths`].
    #[inline(always)]
    pub(crate) fn length(&self, place: usize) -> f64 {
        self.terrain.map_or(0.0, |terrain| terrain.lengths[place])
    }

    /// What a move multiplies a cell's cost by.
    #[inline(always)]
    pub(crate) fn weight(&self, number: usize) -> D {
        if D::IS_REAL {
            D::from_real(self.length(number) * if self.charge == Charge::Both { 0.5 } else { 1.0 })
        } else {
            (self.grid.moves().as_slice()[number].cost() << self.tag_bits).into()
        }
    }

    /// For 4, 8 or hex moves: the weight of a step to the next row, to the next column, and to
    /// both if there is one.
    #[inline]
    pub(crate) fn planar_weights(&self) -> ([D; 2], Option<D>) {
        let moves = self.grid.moves();
        let diagonal = if moves.is_hex() { 0 } else { 4 };
        ([self.weight(0), self.weight(1)], (!moves.is_four()).then(|| self.weight(diagonal)))
    }

    /// What a portal adds to a distance. On a surface, that counts cells.
    pub(crate) fn portal_cost(&self, cost: u64) -> D {
        let unit = if D::IS_REAL { self.grid.unit() } else { 1 };
        D::from_real((cost << self.tag_bits) as f64 / f64::from(unit))
    }

    /// `distance` plus the cost of a step of this weight between two neighbours.
    #[inline(always)]
    pub(crate) fn after(&self, distance: D, weight: D, from: usize, to: usize) -> D {
        match (self.costs, self.charge) {
            (None, _) => distance.plus(weight, 1.into()),
            (Some(costs), Charge::Both) if D::IS_REAL => {
                distance.plus(weight, costs[from]).plus(weight, costs[to])
            }
            (Some(costs), charge) => {
                distance.plus(weight, costs[if charge == Charge::Left { from } else { to }])
            }
        }
    }

    /// `distance` plus the cost of any step from a cell; unreached, if its price forbids it.
    #[inline]
    pub(crate) fn along(&self, distance: D, from: Cell, step: Step) -> D {
        let (shape, Step { cell: to, number, .. }) = (self.grid.shape(), step);
        let price = if number >= self.grid.moves().as_slice().len() {
            self.portal_cost(step.cost)
        } else if D::IS_REAL && self.is_irregular {
            let ends = if self.is_backward { [to, from] } else { [from, to] };
            let price = D::from_real(Prices::of(self).of_step(self.grid, number, ends));
            if self.gates_passed_cells {
                return self.past_gates(distance, price, ends[0], number);
            }
            price
        } else {
            return self.after(distance, self.weight(number), shape.index(from), shape.index(to));
        };
        // Minus infinity plus infinity is NaN.
        D::UNREACHED.least(distance.plus(price, 1.into()))
    }

    /// `distance` plus the price of one of the 16 moves, which the walker takes from `start`. Until
    /// it ends, the gates of both cells that a knight crosses must be open, or that of one open cell
    /// beside a diagonal.
    fn past_gates(&self, distance: D, price: D, start: Cell, number: usize) -> D {
        let sum = |distance: D| D::UNREACHED.least(distance.plus(price, 1.into()));
        let past = |by: Move| {
            let cell = self.grid.landing(start, by).filter(|&cell| self.grid.is_open(cell));
            match cell.map(|cell| self.grid.shape().index(cell)) {
                None => D::UNREACHED,
                Some(index) if self.is_backward => sum(self.gate.admit(index, distance)),
                Some(index) => self.gate.admit(index, sum(distance)),
            }
        };
        let step = self.grid.moves().as_slice()[number];
        if step.is_long() {
            let [near, far] = step.crossed().map(past);
            if near < far { far } else { near }
        } else if step.rows() != 0 && step.cols() != 0 {
            past(Move::new(step.rows(), 0)).least(past(Move::new(0, step.cols())))
        } else {
            sum(distance)
        }
    }

    /// A step from an open cell, if it is legal.
    #[inline(always)]
    pub(crate) fn step(&self, from: Cell, number: usize) -> Option<Step> {
        match self.is_backward {
            false => self.grid.step_from(from, number),
            true => self.grid.step_into(from, number),
        }
    }

    /// The steps from an open cell that go through a portal or across a joined edge.
    #[inline]
    pub(crate) fn links_from(&self, from: Cell) -> impl Iterator<Item = Step> {
        let is_link = move |&number: &usize| {
            let Some(&step) = self.grid.moves().as_slice().get(number) else { return true };
            // The row that a slanted hex move came from has the other parity.
            let change = self.grid.offset_from(from.row ^ usize::from(self.is_backward), step);
            let change = change.map(|by| if self.is_backward { -by } else { by });
            !self.grid.shape().contains(moved(from, change))
        };
        let numbers = self.grid.step_numbers(from, self.is_backward).filter(is_link);
        numbers.filter_map(move |number| self.step(from, number))
    }

    /// The distance that a cell gets for an offer: unreached, if it may not be entered then.
    #[inline(always)]
    pub(crate) fn admit(&self, index: usize, offer: D) -> D {
        let admitted = self.gate.admit(index, offer);
        if admitted <= self.max { admitted } else { D::UNREACHED }
    }

    /// Whether a goal with this distance is reached.
    #[inline(always)]
    pub(crate) fn counts(&self, distance: D) -> bool {
        (distance <= self.max) & (!self.is_race | (distance.rank() & 1 != 0))
    }

    /// Lowers a cell's distance if the offer is better, and tells whether it was.
    #[inline(always)]
    pub(crate) fn offer(&self, output: &mut Output<'_, D>, index: usize, offer: D) -> bool {
        let admitted = self.admit(index, offer);
        let is_better = admitted < output.values[index];
        if is_better {
            output.set(index, admitted);
        }
        is_better
    }
}
