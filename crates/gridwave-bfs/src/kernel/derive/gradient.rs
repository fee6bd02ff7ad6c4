//! From distances at any angle to the way that the front came by.

use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, Error, UNREACHED};

use super::trace::trace_values;
use crate::base::{Cancellation, Source, moved};
use crate::kernel::graph::Graph;
use crate::kernel::triangle::{Triangle, is_alike, shares, sides};

/// How far from its cell's centre a line may run beside a border. So it never touches a wall.
const INSIDE: f64 = 0.49;

#[derive(Clone, Copy)]
pub(crate) struct Gradient<'a> {
    /// In the direction of the search.
    pub(crate) graph: &'a Graph<'a, f64>,
    pub(crate) values: &'a [f64],
}

/// Where the front came from into a cell.
#[derive(Clone, Copy)]
struct Upwind {
    /// The changes of row and column to the cell straight behind, and to the one behind and aside.
    offsets: [[i64; 2]; 2],
    /// How far it was from the first towards the second. A cell with any share is lower.
    share: f64,
}

/// A way down to a source: the points of a line, and the cells that it crosses.
pub(crate) struct Descent {
    pub(crate) points: Vec<[f64; 2]>,
    pub(crate) cells: Vec<Cell>,
}

fn beside(cell: Cell, [rows, cols]: [i64; 2]) -> Cell {
    moved(cell, [0, rows, cols])
}

impl Gradient<'_> {
    /// A cell's distance, and its cost, which is NaN for a wall.
    #[inline]
    fn get(self, cell: Cell) -> (f64, f64) {
        let found = self.graph.grid.shape().index_of(cell).zip(self.graph.costs);
        found.map_or((f64::INFINITY, f64::NAN), |(index, costs)| (self.values[index], costs[index]))
    }

    /// The best of the offers that a cell has from lower ones.
    fn upwind(self, cell: Cell) -> Option<Upwind> {
        let ((own, own_cost), shares) = (self.get(cell), shares(self.graph));
        let [height, width] = sides(self.graph, cell.row);
        let triangles = [Triangle::new(height, width), Triangle::new(width, height)];
        let mut best = (f64::INFINITY, None);
        for back in [[1, 0], [0, 1], [-1, 0], [0, -1]] {
            let (straight, cost) = self.get(beside(cell, back));
            let by_straight = shares[0] * own_cost + shares[1] * cost;
            let triangle = triangles[usize::from(back[0] == 0)];
            for side in [1, -1].into_iter().filter(|_| !cost.is_nan()) {
                let offsets = [back, [back[0] + side * back[1], back[1] + side * back[0]]];
                let (aside, cost) = self.get(beside(cell, offsets[1]));
                let by_aside = shares[0] * own_cost + shares[1] * cost;
                let mut offer = |distance: f64, share: f64| {
                    if distance < best.0 {
                        best = (distance, Some(Upwind { offsets, share }));
                    }
                };
                if straight < own {
                    offer(straight + triangle.along * by_straight, 0.0);
                }
                if aside < own {
                    offer(aside + triangle.diagonal * by_aside, 1.0);
                }
                if aside < straight && straight < own {
                    let (distance, [lead, rest]) =
                        triangle.cross(straight, aside, by_straight.max(by_aside));
                    offer(distance, (lead / rest * triangle.along * triangle.per_across).min(1.0));
                }
            }
        }
        best.1.filter(|_| own < f64::INFINITY)
    }

    /// The unit vector on the map along which a cell's distance falls, unless it is on a plateau.
    pub(crate) fn direction(self, cell: Cell) -> Option<[f64; 2]> {
        let (Upwind { offsets: [straight, aside], share }, sides) =
            (self.upwind(cell)?, sides(self.graph, cell.row));
        let unit = |vector: [f64; 2]| vector.map(|part| part / vector[0].hypot(vector[1]));
        let rough = unit([0, 1].map(|axis| {
            (straight[axis] as f64 + share * (aside[axis] - straight[axis]) as f64) * sides[axis]
        }));
        // Differences across the cell are finer, but mislead at a wall, a change of cost or a ridge.
        let fine = unit([([-1, 0], [1, 0], sides[0]), ([0, -1], [0, 1], sides[1])].map(
            |(before, after, side)| {
                (self.get(beside(cell, before)).0 - self.get(beside(cell, after)).0) / side
            },
        ));
        let is_even = (0..9).all(|place| {
            is_alike(self.get(beside(cell, [place / 3 - 1, place % 3 - 1])).1, self.get(cell).1)
        });
        Some(if is_even && fine[0] * rough[0] + fine[1] * rough[1] > 0.98 { fine } else { rough })
    }

    /// Points each cell at the neighbour that lies nearest to its direction, if it has one.
    pub(crate) fn steer(self, next: &mut [u32]) -> Result<(), Error> {
        let (shape, mut cancellation) = (self.graph.grid.shape(), Cancellation::default());
        for (cell, next) in shape.cells().zip(next).filter(|(_, next)| **next != UNREACHED) {
            if let Some(Upwind { offsets, share }) = self.upwind(cell) {
                *next = shape.index(beside(cell, offsets[usize::from(share > 0.5)])) as u32;
            }
            cancellation.check(1)?;
        }
        Ok(())
    }

    /// Writes the number of each cell's nearest source. `next` is the flow to them.
    ///
    /// A flow has only eight directions, so it strays over the borders between sources. Instead, a
    /// cell takes a vote of the two that its front came from, each weighted by how sure its own was.
    pub(crate) fn claim(
        self,
        sources: &[Source<f64>],
        next: &[u32],
        owners: &mut Vec<u32>,
    ) -> Result<(), Error> {
        let (shape, mut cancellation) = (self.graph.grid.shape(), Cancellation::default());
        let (mut votes, mut waiting) = (memory::filled(next.len(), 1.0_f32)?, Vec::new());
        owners.clear();
        memory::resize(owners, next.len(), UNREACHED)?;
        for (number, source) in sources.iter().enumerate().rev() {
            if self.get(source.cell).0 == source.start {
                owners[shape.index(source.cell)] = number as u32;
            }
        }
        for first in (0..next.len()).filter(|&index| next[index] != UNREACHED) {
            memory::push(&mut waiting, first)?;
            while let Some(index) = waiting.pop() {
                if owners[index] != UNREACHED {
                    continue;
                }
                cancellation.check(1)?;
                let cell = shape.cell(index);
                let (voters, share) = self.upwind(cell).map_or(
                    ([next[index] as usize; 2], 0.0),
                    |Upwind { offsets, share }| {
                        let voting =
                            [offsets[usize::from(share >= 1.0)], offsets[usize::from(share > 0.0)]];
                        (voting.map(|offset| shape.index(beside(cell, offset))), share as f32)
                    },
                );
                let [own, other] = voters.map(|voter| owners[voter]);
                if own == UNREACHED || other == UNREACHED {
                    memory::extend(&mut waiting, [index, voters[0], voters[1]])?;
                    continue;
                }
                let support = if own == other { votes[voters[1]] } else { 1.0 - votes[voters[1]] };
                let vote = (1.0 - share) * votes[voters[0]] + share * support;
                (owners[index], votes[index]) =
                    if vote >= 0.5 { (own, vote) } else { (other, 1.0 - vote) };
            }
        }
        Ok(())
    }

    /// Follows the directions from a reached cell to a source. The line goes only into lower cells,
    /// and slides along the border of any other.
    pub(crate) fn descend(self, sources: &[Source<f64>], mut cell: Cell) -> Result<Descent, Error> {
        let kept = sources.iter().filter(|source| self.get(source.cell).0 == source.start);
        let mut origins = memory::collect(kept.map(|source| source.cell))?;
        origins.sort_unstable();
        let point = |cell: Cell, at: [f64; 2]| [cell.row as f64 + at[0], cell.col as f64 + at[1]];
        let mut at = [0.0; 2];
        let (mut points, mut cells) = (vec![point(cell, at)], vec![cell]);
        // What is left of a way over level ground, from its end.
        let mut level = Vec::new();
        while origins.binary_search(&cell).is_err() {
            let upwind = self.upwind(cell).filter(|_| level.is_empty());
            let offset = match (upwind, upwind.and_then(|_| self.leave(cell, at))) {
                (_, Some((offset, exit))) => {
                    at = exit;
                    offset
                }
                (Some(Upwind { offsets, share }), None) => offsets[usize::from(share > 0.5)],
                (None, None) => {
                    if level.is_empty() {
                        level = trace_values(&self.graph.free(), sources, cell, self.values)?.cells;
                        let lower =
                            level.iter().rposition(|&other| self.get(other).0 < self.get(cell).0);
                        level.drain(..lower.unwrap_or(0));
                        level.pop();
                    }
                    let next = level.pop().expect("a cell that is no source has a step");
                    [next.row as i64 - cell.row as i64, next.col as i64 - cell.col as i64]
                }
            };
            if offset[0] != 0 && offset[1] != 0 {
                // A diagonal goes just round the corner, on an open side.
                let first = usize::from(self.get(beside(cell, [offset[0], 0])).1.is_nan());
                at = [0, 1]
                    .map(|axis| offset[axis] as f64 * if axis == first { 0.5 } else { INSIDE });
                memory::push(&mut points, point(cell, at))?;
                at = [0, 1].map(|axis| {
                    offset[axis] as f64 * if axis == first { 1.0 - INSIDE } else { 0.5 }
                });
            } else {
                at = [0, 1].map(|axis| {
                    if offset[axis] == 0 {
                        at[axis].clamp(-INSIDE, INSIDE)
                    } else {
                        offset[axis] as f64 / 2.0
                    }
                });
            }
            memory::push(&mut points, point(cell, at))?;
            (cell, at) = (beside(cell, offset), [0, 1].map(|axis| at[axis] - offset[axis] as f64));
            // Two steps round a corner are one diagonal.
            if let [.., before, _] = cells[..]
                && before.row.abs_diff(cell.row) == 1
                && before.col.abs_diff(cell.col) == 1
                && cells.last().is_some_and(|last| {
                    last.row.abs_diff(before.row) + last.col.abs_diff(before.col) == 1
                        && last.row.abs_diff(cell.row) + last.col.abs_diff(cell.col) == 1
                })
            {
                cells.pop();
            }
            memory::push(&mut cells, cell)?;
        }
        if cells.len() > 1 {
            memory::push(&mut points, point(cell, [0.0; 2]))?;
        }
        Ok(Descent { points, cells })
    }

    /// The first lower cell whose border a line from `at` comes to, and the point there.
    fn leave(self, cell: Cell, at: [f64; 2]) -> Option<([i64; 2], [f64; 2])> {
        let (direction, sides) = (self.direction(cell)?, sides(self.graph, cell.row));
        let speeds = [0, 1].map(|axis| direction[axis] / sides[axis]);
        let exits = [0, 1].into_iter().filter(|&axis| speeds[axis] != 0.0).map(|axis| {
            let mut offset = [0; 2];
            offset[axis] = speeds[axis].signum() as i64;
            ((0.5_f64.copysign(speeds[axis]) - at[axis]) / speeds[axis], offset)
        });
        let lower =
            exits.filter(|&(_, offset)| self.get(beside(cell, offset)).0 < self.get(cell).0);
        let (time, offset) = lower.min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some((offset, [0, 1].map(|axis| at[axis] + time * speeds[axis])))
    }
}
