//! The flat queue: the plain queue on padded bytes, for any moves that cost 1. It runs what the
//! wave cannot, and takes over from it in narrow corridors.
//!
//! A byte says whether a cell is open and not yet queued. Whether a neighbour is new is a coin toss
//! that a processor cannot predict, so each is written to the queue regardless, and the queue's
//! end moves on by its byte.
//!
//! ```text
//!   neighbour   a  b  c  d
//!   its byte    1  0  0  1      queue:  a  d      b and c were written over
//! ```

#![allow(unsafe_code)]

use std::cmp::Reverse;
use std::ops::Range;

use gridwave_grid::{Cell, Grid, Moves, UNREACHED};

use crate::base::{Canvas, Query, Source};
use crate::layout::Prepared;
use crate::layout::padded::{Hop, Node};

/// A level this small is a corridor's, in which branches are predicted.
const NARROW: usize = 2;
/// The queue's least length: it stays in cache, yet seldom fills.
const ROOMY: usize = 2048;

/// A source's start value and row-major index. There may be a million, so it is kept small.
type Waiting = (u32, u32);

#[derive(Default)]
pub(crate) struct Flat {
    free: Vec<u8>,
    /// The grid that `free` stands for, once `taken` is given back; 0 if none.
    revision: u64,
    taken: Vec<Node>,
    /// Levels one after another. When it is full, the last moves to its start.
    queue: Vec<Node>,
    /// The latest first.
    waiting: Vec<Waiting>,
}

impl Flat {
    /// As the plain queue's `search`. `may_enter` must not allow later what it refused.
    pub(crate) fn search(
        &mut self,
        query: Query<'_>,
        canvas: &mut Canvas<'_>,
        may_enter: impl Fn(Cell, u32) -> bool,
        is_goal: impl Fn(Cell) -> bool,
    ) -> Option<(Cell, u32)> {
        self.prepare(query.grid, query.sources);
        self.run(query, canvas, may_enter, is_goal)
    }

    /// Goes on from `level`, the last that another kernel wrote. The moves must be reversible.
    pub(crate) fn resume(&mut self, query: Query<'_>, level: &[Source], canvas: &mut Canvas<'_>) {
        let (grid, padded) = (query.grid, query.grid.padded());
        self.prepare(grid, level);
        // With the level before it closed, there is no way back.
        for &Source { cell, start: distance } in level {
            let node = padded.node(grid.shape(), cell);
            padded.for_each_step(grid, node, |near, _, _| {
                self.free[near.place()] &= u8::from(canvas.values[near.index()] >= distance)
            });
        }
        canvas.touch_all();
        self.run(query, canvas, |_, _| true, |_| false);
    }

    fn prepare(&mut self, grid: &Grid, sources: &[Source]) {
        if std::mem::take(&mut self.revision) == grid.revision() {
            self.taken.iter().for_each(|node| self.free[node.place()] = 1);
        } else {
            grid.padded().bytes().clone_into(&mut self.free);
        }
        self.taken.clear();
        self.waiting.clear();
        self.waiting.extend(
            sources.iter().map(|source| (source.start, grid.shape().index(source.cell) as u32)),
        );
        self.waiting.sort_unstable_by_key(|&(start, _)| Reverse(start));
    }

    #[inline(always)]
    fn run(
        &mut self,
        query: Query<'_>,
        canvas: &mut Canvas<'_>,
        may_enter: impl Fn(Cell, u32) -> bool,
        is_goal: impl Fn(Cell) -> bool,
    ) -> Option<(Cell, u32)> {
        let (grid, bytes) = (query.grid, query.grid.padded().bytes());
        let hops = grid.padded().hops().expect("the caller checked that the flat queue fits");
        // With the offsets in an array, the loop is unrolled and they stay in registers.
        let straight = |offset: u64| (offset, offset as i32 as isize, true);
        let found = if grid.moves().is_four() {
            let (down, width, _) = straight(hops[0][0].offset);
            self.levels(query, canvas, may_enter, is_goal, move |_| {
                [
                    (down, width, true),
                    straight(Hop::RIGHT),
                    (down.wrapping_neg(), -width, true),
                    straight(Hop::RIGHT.wrapping_neg()),
                ]
                .into_iter()
            })
        } else if *grid.moves() == Moves::SIX {
            let six: [u64; 6] = std::array::from_fn(|i| hops[0][i].offset);
            self.levels(query, canvas, may_enter, is_goal, move |_| six.into_iter().map(straight))
        } else {
            let any = |from: Node| {
                hops[from.parity()].iter().map(move |hop| {
                    (hop.offset, hop.offset as i32 as isize, hop.has_room(bytes, from))
                })
            };
            self.levels(query, canvas, may_enter, is_goal, any)
        };
        self.revision = if canvas.is_all_touched() { 0 } else { grid.revision() };
        found
    }

    /// `hops` gives what each move adds to a node and to its place, and whether it has room.
    #[inline(never)]
    fn levels<H: Iterator<Item = (u64, isize, bool)>>(
        &mut self,
        query: Query<'_>,
        canvas: &mut Canvas<'_>,
        may_enter: impl Fn(Cell, u32) -> bool,
        is_goal: impl Fn(Cell) -> bool,
        hops: impl Fn(Node) -> H,
    ) -> Option<(Cell, u32)> {
        let (shape, moves) = (query.grid.shape(), query.grid.moves().as_slice().len());
        let Self { free, taken, queue, waiting, .. } = self;
        assert_eq!(
            (free.len(), canvas.values.len()),
            (query.grid.padded().bytes().len(), shape.cell_count())
        );
        let (free, mut level, mut distance, mut found) =
            (&mut free[..], 0..0, 0, None::<(Cell, u32)>);
        loop {
            if level.is_empty() && found.is_none() {
                distance = waiting.last()?.0;
            }
            while let Some((_, index)) = waiting.pop_if(|&mut (start, _)| start == distance) {
                let node = query.grid.padded().node(shape, shape.cell(index as usize));
                make_room(queue, &mut level, 1);
                queue[level.end] = node;
                level.end += usize::from(std::mem::take(&mut free[node.place()]));
            }
            let is_over = distance > query.max || found.is_some();
            if !is_over && !canvas.is_all_touched() {
                queue[level.clone()]
                    .iter()
                    .for_each(|node| canvas.touch(node.index()..node.index() + 1));
            }
            let is_noting = !canvas.is_all_touched();
            if is_noting {
                taken.extend(&queue[level.clone()]);
            }
            if is_over {
                return found;
            }
            let room = |level: &Range<usize>| {
                level.len().saturating_mul(moves).min(shape.cell_count()) + 1
            };
            let needed = room(&level);
            make_room(queue, &mut level, needed);

            // The levels until something else needs doing.
            let last = if is_noting {
                distance
            } else {
                waiting.last().map_or(UNREACHED, |source| source.0).min(query.max + 1) - 1
            };
            let (values, queue) = (&mut *canvas.values, &mut queue[..]);
            let len = queue.len();
            let mut visit = std::convert::identity(
                #[inline(always)]
                |head: usize,
                 end: &mut usize,
                 distance: u32,
                 found: &mut Option<(Cell, u32)>,
                 is_narrow: bool| {
                    // SAFETY: only open cells are queued, so their indices are the grid's and their
                    // hops land inside the padded bytes. `queue` has room for every new cell.
                    unsafe {
                        let node = *queue.get_unchecked(head);
                        let cell = shape.cell(node.index());
                        if !may_enter(cell, distance) {
                            return;
                        } else if is_goal(cell) && found.is_none_or(|(best, _)| cell < best) {
                            *found = Some((cell, distance));
                        }
                        *values.get_unchecked_mut(node.index()) = distance;
                        for (offset, shift, has_room) in hops(node) {
                            let is_free =
                                free.get_unchecked_mut(node.place().wrapping_add_signed(shift));
                            let is_new = *is_free & if has_room { !0 } else { 0 };
                            if !is_narrow || is_new != 0 {
                                *is_free = if has_room { 0 } else { *is_free };
                                *queue.get_unchecked_mut(*end) = node.plus(offset);
                                *end += if is_narrow { 1 } else { usize::from(is_new) };
                            }
                        }
                    }
                },
            );
            while distance <= last
                && !level.is_empty()
                && found.is_none()
                && level.end + room(&level) <= len
            {
                let (mut head, mut end) = (level.start, level.end);
                if level.len() > NARROW {
                    level
                        .clone()
                        .for_each(|head| visit(head, &mut end, distance, &mut found, false));
                    (level, distance) = (level.end..end, distance + 1);
                    continue;
                }
                // Here the work between levels counts, so room for many is checked at once.
                let more = ((len - end) / (NARROW * moves + 1)).saturating_sub(1);
                let last = last.min(distance.saturating_add(more as u32));
                loop {
                    let level_end = end;
                    visit(head, &mut end, distance, &mut found, true);
                    if head + 1 < level_end {
                        visit(head + 1, &mut end, distance, &mut found, true);
                    }
                    (head, distance) = (level_end, distance + 1);
                    if distance > last || !(1..=NARROW).contains(&(end - head)) || found.is_some() {
                        break;
                    }
                }
                level = head..end;
            }
        }
    }
}

/// Leaves `room` after the level.
#[inline]
fn make_room(queue: &mut Vec<Node>, level: &mut Range<usize>, room: usize) {
    if level.end + room > queue.len() {
        if level.start > 0 {
            queue.copy_within(level.clone(), 0);
            *level = 0..level.len();
        }
        queue.resize(queue.len().max(level.end + room + ROOMY), Node::default());
    }
}
