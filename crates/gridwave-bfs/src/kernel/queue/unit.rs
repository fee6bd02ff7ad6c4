//! The queue for unit steps, on row-major indices and for any moves.
//!
//! It holds steps and not cells. A step that comes out claims its end if that is new, and then
//! queues all legal steps from there at once, from a table, apart from those that lead back.
//!
//! ```text
//!   # # a #
//!   > > x b      The step into x queues those to a and b.
//!   # # # #
//! ```
//!
//! So a cell in a corridor takes one turn of the loop, and no wall is ever looked at.

#![allow(unsafe_code)]

use std::ops::Range;

use gridwave_grid::Error;
use gridwave_grid::raw::memory;

use crate::base::{Cancellation, Distance, Gate, Output, Targets, sort_by_key};
use crate::kernel::graph::Graph;
use crate::layout::Prepared;
use crate::layout::successors::{Fan, Successors};

/// The most steps that are taken out between two looks at the goals.
const BATCH: usize = 1024;

/// For each step: its end, the distance there, and the offsets that are worth taking from there.
/// The distances never fall. The lists have one length, with room to spare.
#[derive(Default)]
pub(crate) struct UnitQueue {
    cells: Vec<u32>,
    distances: Vec<u32>,
    onward: Vec<u8>,
}

impl UnitQueue {
    /// As the bucket queue's `search`, for whole distances, seeds that differ only in their tags,
    /// and no floors.
    pub(crate) fn search<D: Distance>(
        &mut self,
        graph: &Graph<'_, D>,
        output: &mut Output<'_, D>,
        seeds: &[u32],
    ) -> Result<Option<usize>, Error> {
        let successors = graph.grid.successors(graph.is_backward)?;
        self.start(graph, output.values, seeds)?;
        let mut queued = 0..seeds.len();
        let (mut goal, mut cancellation) = (None, Cancellation::default());
        let mut len = if matches!(graph.goals, Targets::None) { BATCH } else { BATCH / 16 };
        // A goal's level must be finished, since a cell that comes later in it may win the tie.
        let last = |goal: Option<(u32, usize)>| goal.map_or(graph.max.rank() as u32, |goal| goal.0);
        while !queued.is_empty() && self.distances[queued.start] <= last(goal) {
            if queued.start > queued.len().max(BATCH) {
                self.cells.copy_within(queued.clone(), 0);
                self.distances.copy_within(queued.clone(), 0);
                self.onward.copy_within(queued.clone(), 0);
                queued = 0..queued.len();
            }
            let first = queued.start;
            queued = Batch { graph, successors, len, last: last(goal) }.run(
                self,
                output.values,
                queued,
            )?;
            let taken = &self.cells[first..queued.start];
            output.touch_each(taken.iter().copied());
            goal = nearest_goal(graph, output.values, taken, goal);
            if graph.is_race
                && self.distances[queued.clone()].iter().all(|distance| distance & 1 == 0)
            {
                break;
            }
            cancellation.check(len)?;
            len = BATCH.min(2 * len);
        }
        Ok(goal.map(|(_, index)| index))
    }

    /// Takes the seeds off the output, and queues a step to each.
    fn start<D: Distance>(
        &mut self,
        graph: &Graph<'_, D>,
        values: &mut [D],
        seeds: &[u32],
    ) -> Result<(), Error> {
        self.make_room(seeds.len())?;
        let cells = &mut self.cells[..seeds.len()];
        cells.copy_from_slice(seeds);
        if graph.tag_bits > 0 {
            sort_by_key(cells, |&index| values[index as usize].rank());
        }
        for (place, &index) in cells.iter().enumerate() {
            (self.distances[place], self.onward[place]) =
                (values[index as usize].rank() as u32, u8::MAX);
        }
        cells.iter().for_each(|&index| values[index as usize] = D::UNREACHED);
        Ok(())
    }

    #[inline]
    fn make_room(&mut self, len: usize) -> Result<(), Error> {
        memory::grow(&mut self.cells, len, 0)?;
        memory::grow(&mut self.distances, len, 0)?;
        memory::grow(&mut self.onward, len, 0)
    }

    fn pointers(&mut self) -> (*mut u32, *mut u32, *mut u8) {
        (self.cells.as_mut_ptr(), self.distances.as_mut_ptr(), self.onward.as_mut_ptr())
    }
}

/// The better of `best` and the goals among some cells that have just been `taken` out.
#[inline(always)]
fn nearest_goal<D: Distance>(
    graph: &Graph<'_, D>,
    values: &[D],
    taken: &[u32],
    mut best: Option<(u32, usize)>,
) -> Option<(u32, usize)> {
    let shape = graph.grid.shape();
    let mut offer = |index: usize| {
        let found = (values[index].rank() as u32, index);
        let is_better = graph.counts(values[index]) && best.is_none_or(|best| found < best);
        if is_better && graph.goals.contains(shape.cell(index)) {
            best = Some(found);
        }
    };
    let taken = taken.iter().map(|&index| index as usize);
    match graph.goals {
        Targets::None => {}
        Targets::Listed(goals) if goals.len() <= taken.len() => {
            goals.iter().for_each(|&goal| offer(shape.index(goal)))
        }
        Targets::Border(_) => {
            // An index is a multiple of the width just if its product with this is less than this.
            let (cols, inverse) = (shape.cols(), (u64::MAX / shape.cols() as u64).wrapping_add(1));
            let starts_row =
                |index: usize| (index as u64).wrapping_mul(inverse) <= inverse.wrapping_sub(1);
            for index in taken {
                if starts_row(index)
                    | starts_row(index + 1)
                    | (index < cols)
                    | (index + cols >= values.len())
                {
                    offer(index);
                }
            }
        }
        _ => taken.for_each(offer),
    }
    best
}

/// Takes out at most `len` steps, of which none goes farther than `last`.
struct Batch<'a, D> {
    graph: &'a Graph<'a, D>,
    successors: &'a Successors,
    len: usize,
    last: u32,
}

impl<D: Distance> Batch<'_, D> {
    /// Returns what is then queued.
    #[inline]
    fn run(
        &self,
        queue: &mut UnitQueue,
        values: &mut [D],
        queued: Range<usize>,
    ) -> Result<Range<usize>, Error> {
        queue.make_room(queued.end + self.room())?;
        let is_plain = self.successors.linked().is_none() && matches!(self.graph.gate, Gate::Open);
        match (self.successors.fans().len(), queued.len()) {
            (1 | 2, ..=2) if is_plain => self.take::<2, true>(queue, values, queued),
            (1, _) if is_plain => self.take::<1, false>(queue, values, queued),
            (2, _) if is_plain => self.take::<2, false>(queue, values, queued),
            _ => self.take::<0, false>(queue, values, queued),
        }
    }

    /// The most that a batch can write, apart from links.
    fn room(&self) -> usize {
        self.len * 4 * self.successors.fans().len()
    }

    /// `GROUPS` is the number of groups of four offsets, or 0 for any number, links and a gate.
    /// In a corridor with no forks, `BRANCHES` are quicker than the table, since they are predicted.
    /// It calls few functions, so that it is quick even in a build that is not optimised.
    #[inline(never)]
    fn take<const GROUPS: usize, const BRANCHES: bool>(
        &self,
        queue: &mut UnitQueue,
        values: &mut [D],
        Range { start: mut head, end: mut tail }: Range<usize>,
    ) -> Result<Range<usize>, Error> {
        let Self { graph, successors, last, .. } = *self;
        let (step, end) = (1 << graph.tag_bits, head + self.len);
        let fans = &successors.fans()
            [..if GROUPS == 0 || BRANCHES { successors.fans().len() } else { GROUPS }];
        let masks = &successors.bytes(0)[..values.len()];
        let (mut cells, mut distances, mut onward) = queue.pointers();
        while head < tail && head < end {
            // SAFETY: the lists have room for all before the tail.
            let (cell, distance, ways) =
                unsafe { (*cells.add(head), *distances.add(head), *onward.add(head)) };
            if distance > last {
                break;
            }
            head += 1;
            let index = cell as usize;
            let offer = if GROUPS == 0 {
                graph.gate.admit(index, distance.into())
            } else {
                distance.into()
            };
            if offer >= values[index] {
                continue;
            }
            values[index] = offer;
            let next = distance.saturating_add(step);
            let mut mask = if GROUPS == 0 {
                successors.mask(index) & (u32::from(ways) | !0xff)
            } else {
                (masks[index] & ways) as u32
            };
            let mut bit = 0;
            while BRANCHES && bit < 8 && mask >> bit != 0 {
                bit += 1;
                if mask >> (bit - 1) & 1 == 0 {
                    continue;
                }
                let Fan { deltas: [delta, ..], onward: [ways, ..], .. } =
                    fans[(bit - 1) / 4][1 << ((bit - 1) % 4)];
                // SAFETY: as below.
                unsafe {
                    (*cells.add(tail), *distances.add(tail), *onward.add(tail)) =
                        (cell.wrapping_add(delta), next, ways);
                }
                tail += 1;
            }
            let mut group = 0;
            while !BRANCHES && group < fans.len() {
                let Fan { deltas: [a, b, c, d], onward: ways, len } =
                    fans[group][mask as usize % 16];
                let ends = [
                    cell.wrapping_add(a),
                    cell.wrapping_add(b),
                    cell.wrapping_add(c),
                    cell.wrapping_add(d),
                ];
                // SAFETY: `run` and `take_links` have made room for four steps for each group and
                // each turn of the outer loop, and a fan has no more than four.
                unsafe {
                    *(cells.add(tail) as *mut [u32; 4]) = ends;
                    *(distances.add(tail) as *mut [u32; 4]) = [next; 4];
                    *(onward.add(tail) as *mut [u8; 4]) = ways;
                }
                tail += len as usize;
                mask >>= 4;
                group += 1;
            }
            if GROUPS == 0 && successors.is_linked(index) {
                tail = self.take_links(queue, index, next, tail)?;
                (cells, distances, onward) = queue.pointers();
            }
        }
        Ok(head..tail)
    }

    #[inline(never)]
    fn take_links(
        &self,
        queue: &mut UnitQueue,
        from: usize,
        next: u32,
        mut tail: usize,
    ) -> Result<usize, Error> {
        let (graph, shape) = (self.graph, self.graph.grid.shape());
        let cell = shape.cell(from);
        for step in graph
            .grid
            .step_numbers(cell, graph.is_backward)
            .filter_map(|number| graph.step(cell, number))
        {
            queue.make_room(tail + 1 + self.room())?;
            (queue.cells[tail], queue.distances[tail], queue.onward[tail]) =
                (shape.index(step.cell) as u32, next, u8::MAX);
            tail += 1;
        }
        Ok(tail)
    }
}
