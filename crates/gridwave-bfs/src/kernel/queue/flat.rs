//! The flat queue: the plain queue on row-major indices, for any moves that cost 1.
//!
//! Whether a neighbour is new is a coin toss that a processor cannot predict, so each is written
//! to the queue regardless, and the queue's end moves on only if it was.
//!
//! ```text
//!   neighbour   a  b  c  d
//!   is new      1  0  0  1      queue:  a  d      b and c were written over
//! ```

#![allow(unsafe_code)]

use gridwave_grid::Error;
use gridwave_grid::raw::memory;

use super::crawl::crawl;
use crate::base::{Canvas, Gate, Pace, Targets};
use crate::kernel::graph::Graph;

#[derive(Default)]
pub(crate) struct Flat {
    /// Each has room to spare after its level.
    levels: [Vec<u32>; 2],
}

impl Flat {
    /// As the buckets' `search`, for seeds of one distance, and with no floors.
    pub(crate) fn search(
        &mut self,
        graph: &Graph<'_, u32>,
        canvas: &mut Canvas<'_>,
        seeds: &[u32],
    ) -> Result<Option<usize>, Error> {
        let shape = graph.grid.shape();
        assert_eq!(canvas.values.len(), graph.ways.bytes(0).len());
        let [level, next] = &mut self.levels;
        memory::grow(level, seeds.len(), 0)?;
        level[..seeds.len()].copy_from_slice(seeds);
        let mut len = seeds.len();
        let mut pace = Pace::default();
        let may_crawl = matches!((graph.goals, graph.gate), (Targets::None, Gate::Open));
        while len > 0 {
            let cells = &level[..len];
            if !matches!(graph.goals, Targets::None) {
                let indices = cells.iter().map(|&index| index as usize);
                let goal = indices.filter(|&index| graph.goals.contains(shape.cell(index))).min();
                if goal.is_some() {
                    return Ok(goal);
                }
            }
            let distance = canvas.values[cells[0] as usize];
            if distance >= graph.max {
                break;
            }
            if may_crawl
                && canvas.is_all_touched()
                && let Some(reach) =
                    crawl(graph.ways, canvas.values, (cells, distance), graph.max, drop)
            {
                len = reach.cells().len();
                memory::grow(level, len, 0)?;
                level[..len].copy_from_slice(reach.cells());
                pace.spend((reach.distance - distance) as usize)?;
                continue;
            }
            pace.spend(len)?;
            let room = len.saturating_mul(graph.ways.hops().len()).min(shape.cell_count()) + 1;
            memory::grow(next, room, 0)?;
            // SAFETY: the lengths were compared above. A cell is new only once, and each of `cells`
            // finds at most one for each hop.
            len = unsafe { spread(graph, canvas.values, cells, distance + 1, &mut next[..room]) };
            if graph.ways.linked().is_some() {
                len = follow_links(graph, canvas.values, cells, next, len)?;
            }
            canvas.touch_each(next[..len].iter().copied());
            std::mem::swap(level, next);
        }
        Ok(None)
    }
}

/// Gives `distance` to the new cells one hop from `cells`, lists them, and returns their number.
///
/// # Safety
/// `values` must have a value for each cell of the graph's ways, and `next` must be longer than the
/// number of new cells.
unsafe fn spread(
    graph: &Graph<'_, u32>,
    values: &mut [u32],
    cells: &[u32],
    distance: u32,
    next: &mut [u32],
) -> usize {
    let mut len = 0;
    for (group, hops) in graph.ways.hops().chunks(8).enumerate() {
        let masks = graph.ways.bytes(8 * group);
        let mut offsets = [0; 8];
        offsets.iter_mut().zip(hops).for_each(|(offset, hop)| *offset = hop.offset);
        let level = Level { masks, offsets, cells, distance };
        // SAFETY: `Ways::new` checks that each hop in a mask lands on a cell of the ways, and this
        // function's caller upholds the lengths of `values` and `next`.
        len += unsafe {
            match (graph.gate, hops.len()) {
                (Gate::Before(deadlines), _) => {
                    level.spread::<8, true>(deadlines, values, &mut next[len..])
                }
                (_, ..=4) => level.spread::<4, false>(&[], values, &mut next[len..]),
                (_, ..=6) => level.spread::<6, false>(&[], values, &mut next[len..]),
                _ => level.spread::<8, false>(&[], values, &mut next[len..]),
            }
        };
    }
    len
}

/// A level, and up to eight of the hops from it.
struct Level<'a> {
    masks: &'a [u8],
    offsets: [isize; 8],
    cells: &'a [u32],
    distance: u32,
}

impl Level<'_> {
    /// It calls no function, so that it is quick even in a build that is not optimised.
    ///
    /// # Safety
    /// Each hop in a mask must land inside `values`, which has a value for each mask, and `next`
    /// must be longer than the number of new cells.
    unsafe fn spread<const HOPS: usize, const HAS_DEADLINES: bool>(
        &self,
        deadlines: &[u32],
        values: &mut [u32],
        next: &mut [u32],
    ) -> usize {
        let Self { masks, offsets, cells, distance } = *self;
        let values: *mut [u32] = values;
        let next: *mut [u32] = next;
        let mut len = 0;
        let mut head = 0;
        while head < cells.len() {
            let from = cells[head] as isize;
            let mask = masks[from as usize] as isize;
            let mut hop = 0;
            while hop < HOPS {
                // A hop that is not legal stays on its cell, which is not new.
                let to = (from + (offsets[hop] & -(mask >> hop & 1))) as usize;
                let offer =
                    if HAS_DEADLINES && deadlines[to] <= distance { u32::MAX } else { distance };
                // SAFETY: `to` is the end of a hop in a mask, or the cell itself, and `len` counts the
                // new cells. This function's contract covers both.
                unsafe {
                    let value = (values as *mut u32).add(to);
                    let is_new = offer < *value;
                    *value = if is_new { offer } else { *value };
                    *(next as *mut u32).add(len) = to as u32;
                    len += is_new as usize;
                }
                hop += 1;
            }
            head += 1;
        }
        len
    }
}

/// Adds the new cells that only a link leads to, after the first `len` of `next`.
fn follow_links(
    graph: &Graph<'_, u32>,
    values: &mut [u32],
    cells: &[u32],
    next: &mut Vec<u32>,
    len: usize,
) -> Result<usize, Error> {
    let mut result = Ok(());
    next.truncate(len);
    for from in
        cells.iter().map(|&index| index as usize).filter(|&index| graph.ways.is_linked(index))
    {
        graph.for_each_link(from, values[from], &mut |to, offer| {
            if result.is_ok() && graph.admit(to, offer) < values[to] {
                values[to] = offer;
                result = memory::push(next, to as u32);
            }
        });
    }
    result.map(|()| next.len())
}
