//! The fronts that a search keeps, from which its route is read back.

use std::ops::Range;

use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, Error};

use super::front::Front;
use super::strips::Strips;
use crate::base::{Node, Phases, Query, Source};
use crate::kernel::layers::retrace::Past;
use crate::layout::shifts::{Bit, Shifts};

/// Copies of the front at some ticks. A larger front is copied less often, which balances the time
/// to copy it against the time to retrace the ticks between.
#[derive(Default)]
pub(super) struct Checkpoints {
    /// Each checkpoint's tick, and where its runs begin.
    ticks: Vec<(u32, usize)>,
    runs: Vec<Run>,
    words: Vec<usize>,
}

/// A run of a front, and where the copies of its words begin.
type Run = (Range<usize>, usize);

impl Checkpoints {
    pub(super) fn clear(&mut self) {
        self.ticks.clear();
        self.runs.clear();
        self.words.clear();
    }

    pub(super) fn offer(&mut self, tick: u32, front: &Front) -> Result<(), Error> {
        let gap = (front.active_words() / 96).isqrt().min(16) as u32;
        // The ticks that a search skips must lie between an empty checkpoint and the next.
        let is_recent =
            |&(last, first): &(u32, usize)| first < self.runs.len() && tick - last < gap;
        if self.ticks.last().is_some_and(is_recent) {
            return Ok(());
        }
        memory::push(&mut self.ticks, (tick, self.runs.len()))?;
        for run in &front.runs {
            memory::push(&mut self.runs, (run.clone(), self.words.len()))?;
            memory::reserve(&mut self.words, run.len())?;
            self.words.extend_from_slice(&front.words[run.clone()]);
        }
        Ok(())
    }

    /// The tick and the runs of the last checkpoint that is not after `tick`, unless it is empty.
    fn up_to(&self, tick: u32) -> Option<(u32, &[Run])> {
        let next = self.ticks.partition_point(|&(kept, _)| kept <= tick);
        let (kept, first) = self.ticks[next.checked_sub(1)?];
        let end = self.ticks.get(next).map_or(self.runs.len(), |&(_, first)| first);
        (first < end).then(|| (kept, &self.runs[first..end]))
    }

    fn holds(&self, runs: &[Run], Bit { word, mask }: Bit) -> bool {
        let found = runs.get(runs.partition_point(|(run, _)| run.end <= word));
        found.is_some_and(|(run, first)| {
            run.start <= word && self.words[first + word - run.start] & mask != 0
        })
    }
}

/// All that tells where the walker can have been at an earlier tick.
pub(super) struct History<'a> {
    pub(super) query: Query<'a>,
    pub(super) shifts: &'a Shifts,
    pub(super) strips: &'a Strips,
    pub(super) phases: &'a dyn Phases,
    pub(super) walkers: &'a [Source],
    pub(super) checkpoints: &'a Checkpoints,
}

impl Past for History<'_> {
    fn is_start(&self, node: Node) -> bool {
        let key = |walker: &Source| (walker.start, walker.cell);
        self.walkers.binary_search_by_key(&(node.distance, node.cell), key).is_ok()
    }

    fn add_before(&mut self, node: Node, nodes: &mut Vec<Node>) -> Result<(), Error> {
        let Query { grid, gate, .. } = self.query;
        let Some(tick) = node.distance.checked_sub(1) else { return Ok(()) };
        let Some((kept, runs)) = self.checkpoints.up_to(tick) else { return Ok(()) };
        let blocked = self.phases.at(tick)?;
        let is_possible = |cell: Cell| {
            if kept == tick {
                self.checkpoints.holds(runs, self.strips.bit(cell))
            } else {
                !blocked.contains(cell) && gate.admit(grid.shape().index(cell), tick) == tick
            }
        };
        let mut offer = |cell: Cell| {
            let before = Node { cell, state: 0, distance: tick };
            if is_possible(cell) { memory::push(nodes, before) } else { Ok(()) }
        };
        if self.shifts.links.is_empty() {
            self.shifts.before(grid, node.cell).try_for_each(|(cell, _)| offer(cell))?;
        } else {
            grid.steps_into(node.cell).try_for_each(|step| offer(step.cell))?;
        }
        // The last one is tried first, so a walker waits and does not pace about.
        offer(node.cell)
    }
}
