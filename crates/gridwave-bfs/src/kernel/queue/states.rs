//! The queue over cells and states: keys held, walls broken, or the phase of moving obstacles.
//!
//! Think of a copy of the grid for each state, with a [`Rule`] that says in which copy a step
//! lands. A bit for each cell and state marks what was visited.
//!
//! ```text
//!   state 0   @ . k        Stepping on the key leads to state 1,
//!                 |        where the door is open.
//!   state 1   . . k D E
//! ```
//!
//! A route needs a few more bits each: the move and the state that it was reached by.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::select_unpredictable;

use bitvec::field::BitField;
use bitvec::vec::BitVec;
use fixedbitset::FixedBitSet;
use gridwave_grid::raw::WORD;
use gridwave_grid::{Cell, DistanceMap, Error, MAX_CELLS, Move, Shape, UNREACHED, Wrap};

use crate::base::{Query, Source};
use crate::layout::Prepared;
use crate::layout::padded::Node;

pub(crate) trait Rule {
    /// Whether staying on a cell is a step, at a cost of 1.
    const MAY_WAIT: bool;

    fn count(&self) -> usize;
    /// Whether a visit in one state makes later visits in all higher states needless.
    fn is_lower_better(&self) -> bool;
    /// The state in which a source starts, if it may.
    fn begin(&self, source: Source) -> Option<usize>;
    /// The state after a step that arrives at `distance`, if it is allowed.
    fn enter(&self, state: usize, from: Cell, to: Cell, distance: u64) -> Option<usize>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Visit {
    pub(crate) cell: Cell,
    pub(crate) state: usize,
    pub(crate) distance: u32,
}

pub(crate) struct States<'a, R> {
    query: Query<'a>,
    rule: &'a R,
    marks: Marks,
}

struct Marks {
    /// Bits for each cell: the number of states, rounded so that they straddle no word needlessly.
    stride: usize,
    /// The bits that a visit sets, from its own on: more than one if lower states are better.
    cover: usize,
    visited: FixedBitSet,
    /// `width` bits for each visit: 0 at a source, else see [`States::code`].
    codes: BitVec,
    width: usize,
}

impl Marks {
    /// Marks a visit if it `is_allowed`, and tells whether it is new. It has no branch.
    #[inline(always)]
    fn claim(&mut self, node: Node, state: usize, is_allowed: bool) -> bool {
        let bit = node.index() * self.stride + state;
        let word = &mut self.visited.as_mut_slice()[bit / WORD];
        let is_new = is_allowed & (*word >> (bit % WORD) & 1 == 0);
        let cover = (self.cover >> (state % WORD) | 1) << (bit % WORD);
        *word |= select_unpredictable(is_new, cover, 0);
        is_new
    }

    /// Whether a lower state has come to the cell since this one did.
    #[inline(always)]
    fn is_beaten(&self, node: Node, state: usize) -> bool {
        let lower = (node.index() * self.stride + state).saturating_sub(1);
        (self.cover > 1) & (state > 0) & self.visited.contains(lower)
    }

    #[inline(always)]
    fn note(&mut self, node: Node, state: usize, code: u64) {
        if self.width > 0 {
            let bit = node.index() * self.stride + state;
            self.codes[bit * self.width..][..self.width].store_le(code);
        }
    }
}

impl<'a, R: Rule> States<'a, R> {
    pub(crate) fn new(query: Query<'a>, rule: &'a R, keeps_routes: bool) -> Result<Self, Error> {
        let (shape, count) = (query.grid.shape(), rule.count());
        if query.grid.features().has_portals {
            return Err(Error::unsupported("a search with states or phases takes no portals"));
        }
        if count == 0 {
            return Err(Error::unsupported("a search needs at least one state or phase"));
        }
        let stacked =
            Shape::new_3d(count.saturating_mul(shape.layers()), shape.rows(), shape.cols());
        stacked.within_limit(MAX_CELLS)?;
        let stride =
            if count < WORD { count.next_power_of_two() } else { count.next_multiple_of(WORD) };
        let len = shape.cell_count() * stride;
        let codes = count as u64 * (query.grid.moves().as_slice().len() as u64 + 1);
        let width = if keeps_routes { codes.ilog2() as usize + 1 } else { 0 };
        let marks = Marks {
            stride,
            cover: if rule.is_lower_better() {
                usize::MAX >> WORD.saturating_sub(stride)
            } else {
                1
            },
            visited: FixedBitSet::with_capacity(len),
            codes: BitVec::repeat(false, len * width),
            width,
        };
        Ok(Self { query, rule, marks })
    }

    /// Shows `is_goal` each visit by rising distance, and stops at the first that it accepts.
    pub(crate) fn search(
        &mut self,
        mut is_goal: impl FnMut(Visit) -> bool,
    ) -> Result<Option<Visit>, Error> {
        let Self { query, rule, ref mut marks } = *self;
        let (grid, shape, padded, costs) =
            (query.grid, query.grid.shape(), query.grid.try_padded()?, query.grid.entry_costs());
        let (count, wait, has_unit_steps) =
            (rule.count(), grid.moves().as_slice().len(), grid.has_unit_steps());
        // Where a move is the same everywhere, adding it is quicker than dividing an index.
        let (moves, is_regular) =
            (grid.moves().as_slice(), grid.wrap() == Wrap::None && !grid.moves().is_hex());
        let begin = |&source: &Source| {
            Some(Reverse((
                u64::from(source.start),
                padded.node(shape, source.cell),
                rule.begin(source)?,
                0,
            )))
        };
        let mut waiting: BinaryHeap<_> = query.sources.iter().filter_map(begin).collect();
        let (mut level, mut next, mut distance) = (Vec::new(), Vec::new(), 0);
        let mut is_out_of_range = false;
        loop {
            match waiting.peek() {
                Some(entry) if level.is_empty() => distance = entry.0.0,
                None if level.is_empty() => return Ok(None),
                _ => {}
            }
            while let Some(&Reverse((due, node, state, code))) = waiting.peek()
                && due == distance
            {
                waiting.pop();
                level.extend(marks.claim(node, state, true).then_some((node, state, code)));
            }
            if distance > query.max.into() && !level.is_empty() {
                return if query.is_limited { Ok(None) } else { Err(Error::Overflow) };
            }
            let mut len = 0;
            for &(node, state, code) in &level {
                marks.note(node, state, code);
                let visit =
                    Visit { cell: shape.cell(node.index()), state, distance: distance as u32 };
                if is_goal(visit) {
                    return Ok(Some(visit));
                }
                if next.len() <= len + wait {
                    next.resize(2 * (len + wait) + 1, Default::default());
                }
                let mut step = std::convert::identity(
                    #[inline(always)]
                    |to: Node, cost: u32, number: usize| {
                        let due = distance
                            + u64::from(cost)
                                * u64::from(costs.map_or(1, |costs| costs[to.index()]));
                        let after = rule.enter(
                            state,
                            visit.cell,
                            if is_regular {
                                shifted(visit.cell, moves.get(number))
                            } else {
                                shape.cell(to.index())
                            },
                            due,
                        );
                        let (is_allowed, after) = (after.is_some(), after.unwrap_or(0));
                        let code = Self::code(count, state, number);
                        if after >= count {
                            is_out_of_range = true;
                        } else if has_unit_steps {
                            next[len] = (to, after, code);
                            len += usize::from(marks.claim(to, after, is_allowed));
                        } else if is_allowed {
                            waiting.push(Reverse((due, to, after, code)));
                        }
                    },
                );
                padded.for_each_step(grid, node, &mut step);
                if R::MAY_WAIT {
                    step(node, 1, wait);
                }
                if is_out_of_range {
                    return Err(Error::unsupported(
                        "the rule gave a state that is not below the number of states",
                    ));
                }
            }
            let mut kept = 0;
            for i in 0..len {
                next[kept] = next[i];
                kept += usize::from(!marks.is_beaten(next[i].0, next[i].1));
            }
            level.clear();
            level.extend_from_slice(&next[..kept]);
            distance += 1;
        }
    }

    /// Each cell's least distance, in any state.
    pub(crate) fn distances(&mut self) -> Result<DistanceMap, Error> {
        let shape = self.query.grid.shape();
        let mut values = vec![UNREACHED; shape.cell_count()];
        self.search(|visit| {
            let value = &mut values[shape.index(visit.cell)];
            *value = visit.distance.min(*value);
            false
        })?;
        Ok(DistanceMap::from_values(shape, values))
    }

    /// The state and the move that a visit came by. Waiting is the move after the last.
    #[inline(always)]
    fn code(count: usize, state: usize, number: usize) -> u64 {
        1 + number as u64 * count as u64 + state as u64
    }

    /// The cells and states from a source to `end`.
    pub(crate) fn path(&self, end: Visit) -> (Vec<Cell>, Vec<usize>) {
        let (grid, Marks { stride, codes, width, .. }) = (self.query.grid, &self.marks);
        let count = &self.rule.count();
        let before = |&(cell, state): &(Cell, usize)| {
            let bit = grid.shape().index(cell) * stride + state;
            let code = codes[bit * width..][..*width].load_le::<u64>().checked_sub(1)?;
            let (number, state) =
                ((code / *count as u64) as usize, (code % *count as u64) as usize);
            let has_waited = number == grid.moves().as_slice().len();
            Some((if has_waited { cell } else { grid.step_into(cell, number)?.cell }, state))
        };
        let backwards: Vec<_> =
            std::iter::successors(Some((end.cell, end.state)), before).collect();
        backwards.into_iter().rev().unzip()
    }
}

/// No move is waiting.
#[inline(always)]
fn shifted(cell: Cell, step: Option<&Move>) -> Cell {
    let along = |at: usize, change: i32| at.wrapping_add_signed(change as isize);
    step.map_or(cell, |step| {
        Cell::new_3d(
            along(cell.layer, step.layers()),
            along(cell.row, step.rows()),
            along(cell.col, step.cols()),
        )
    })
}
