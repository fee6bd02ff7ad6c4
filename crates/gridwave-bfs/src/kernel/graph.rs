//! A search's grid as a weighted graph, in the direction that the search spreads. Whole and real
//! distances share it, and so share the kernels that take it.

use gridwave_grid::raw::Step;
use gridwave_grid::{Cell, Grid};

use crate::base::{Canvas, Distance, FARTHEST, Gate, Query, Targets, moved};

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
    /// For real distances, the length of each move. Where rows differ in width, those from row 0
    /// come first, then those from row 1, and so on.
    pub(crate) lengths: &'a [f64],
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
            lengths: &[],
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
        lengths: &'a [f64],
        takes_mean: bool,
    ) -> Self {
        let Query { grid, is_backward, goals, .. } = query;
        let unit = f64::from(grid.unit());
        let portals = grid.portals().iter().map(|portal| f64::from(portal.cost()) / unit);
        let steps =
            lengths.iter().flat_map(|length| [length * bounds.0, length * bounds.1]).chain(portals);
        Self {
            grid,
            is_backward,
            lengths,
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
        }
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
        D::IS_REAL && self.lengths.len() > self.grid.moves().as_slice().len()
    }

    /// What a move multiplies a cell's cost by.
    #[inline(always)]
    pub(crate) fn weight(&self, number: usize) -> D {
        if D::IS_REAL {
            D::from_real(self.lengths[number] * if self.charge == Charge::Both { 0.5 } else { 1.0 })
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

    /// Whether a move's cost follows from its [weight](Self::weight) and its two cells alone.
    #[inline(always)]
    pub(crate) fn is_regular(&self, number: usize) -> bool {
        !self.has_row_lengths() && !self.is_line(number)
    }

    /// Whether a move pays for all the cells that it crosses.
    #[inline(always)]
    fn is_line(&self, number: usize) -> bool {
        D::IS_REAL && self.charge == Charge::Both && self.grid.moves().as_slice()[number].is_long()
    }

    /// `distance` plus the cost of any step from a cell; unreached, if a wall is in a line's way.
    #[inline]
    pub(crate) fn along(&self, distance: D, from: Cell, step: Step) -> D {
        let (shape, moves) = (self.grid.shape(), self.grid.moves().as_slice());
        let Some(&own) = moves.get(step.number) else {
            return distance.plus(self.portal_cost(step.cost), 1.into());
        };
        let start = if self.is_backward { step.cell } else { from };
        let first = if self.has_row_lengths() { start.row * moves.len() } else { 0 };
        let weight = self.weight(first + step.number);
        let Some(costs) = self.costs.filter(|_| self.is_line(step.number)) else {
            return self.after(distance, weight, shape.index(from), shape.index(step.cell));
        };
        let mean = self.grid.mean_along(start, own, |cell| costs[shape.index(cell)].into());
        // With the mean, a weight is half of the move's length.
        mean.map_or(D::UNREACHED, |mean| distance.plus(weight, D::from_real(2.0 * mean)))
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
    pub(crate) fn offer(&self, canvas: &mut Canvas<'_, D>, index: usize, offer: D) -> bool {
        let admitted = self.admit(index, offer);
        let is_better = admitted < canvas.values[index];
        if is_better {
            canvas.set(index, admitted);
        }
        is_better
    }
}
