//! Dial's queue, for four moves of one weight over small costs.
//!
//! Every step into a cell then costs the same, so the first to reach it is the best, and no
//! distance need be read. A byte for each cell holds its cost until it is reached, and then 0.
//! Walls are 0 from the start, and so is a border, which lets every cell look at four neighbours.
//!
//! ```text
//!              0 0 0 0
//!   1 5 #      1 5 0 0      The byte after a row is also the one before the next.
//!   2 1 1      2 1 1 0
//!              0 0 0 0
//! ```

#![allow(unsafe_code)]

use gridwave_grid::Error;
use gridwave_grid::raw::memory;

use crate::base::{Canvas, Pace};
use crate::kernel::graph::{Charge, Graph};

/// More rounds than the dearest cell takes.
const RING: usize = 256;

#[derive(Default)]
pub(crate) struct Dial {
    unpaid: Vec<u8>,
    /// For each round, the places in `unpaid` of the cells that are paid for in it.
    ring: Vec<Vec<u32>>,
    /// The places that a round has reached, each above its cost.
    reached: Vec<u64>,
}

impl Dial {
    /// Writes the distance of each cell that the sources reach, whatever the canvas held there.
    /// The graph has costs from 1 to 255, and nothing but walls to keep a move from being a step.
    pub(crate) fn search(
        &mut self,
        graph: &Graph<'_, u32>,
        canvas: &mut Canvas<'_>,
        sources: impl Iterator<Item = usize>,
        start: u32,
    ) -> Result<(), Error> {
        self.lay_out(graph)?;
        let Self { unpaid, ring, reached } = self;
        let ring = &mut ring[..RING];
        let cols = graph.grid.shape().cols();
        let width = cols + 1;
        // A product with this takes the place of a division by the width.
        let reciprocal = u128::from(u64::MAX / width as u64 + 1);
        let index_of =
            |place: u32| place as usize - ((u128::from(place) * reciprocal) >> 64) as usize - cols;
        canvas.touch_all();
        let values = &mut *canvas.values;

        // A search that runs backwards pays for a cell after its distance is set, as it leaves.
        let pays_late = graph.charge == Charge::Left;
        let mut waiting = 0;
        for source in sources.filter(|_| start <= graph.max) {
            let place = source + source / cols + width;
            let cost = std::mem::take(&mut unpaid[place]);
            values[source] = start;
            if cost != 0 {
                memory::push(&mut ring[if pays_late { cost.into() } else { 0 }], place as u32)?;
                waiting += 1;
            }
        }

        let mut pace = Pace::default();
        let mut round = 0_u8;
        let mut now = start;
        while waiting > 0 && now <= graph.max {
            let due = &mut ring[usize::from(round)];
            if !due.is_empty() {
                pace.spend(due.len())?;
                memory::grow(reached, due.len().saturating_mul(4), 0)?;
                // SAFETY: only places whose byte was not 0 are queued, and the border's are.
                let count = unsafe { reach(due, width, unpaid, reached) };
                let reached = reached[..count].iter().map(|&both| ((both >> 8) as u32, both as u8));
                if pays_late {
                    reached.clone().for_each(|(place, _)| values[index_of(place)] = now);
                } else {
                    due.iter().for_each(|&place| values[index_of(place)] = now);
                }
                waiting = waiting + count - due.len();
                due.clear();
                for (place, cost) in reached {
                    memory::push(&mut ring[usize::from(round.wrapping_add(cost))], place)?;
                }
            }
            round = round.wrapping_add(1);
            now = now.saturating_add(graph.weights[0]);
        }
        Ok(())
    }

    fn lay_out(&mut self, graph: &Graph<'_, u32>) -> Result<(), Error> {
        self.ring.resize_with(RING, Vec::new);
        self.ring.iter_mut().for_each(Vec::clear);
        let shape = graph.grid.shape();
        let width = shape.cols() + 1;
        self.unpaid.clear();
        memory::resize(&mut self.unpaid, (shape.rows() + 2) * width, 0)?;
        let costs = graph.costs.unwrap_or_default().chunks(shape.cols());
        let masks = graph.ways.bytes(0).chunks(shape.cols());
        let rows = self.unpaid.chunks_mut(width).skip(1).take(shape.rows());
        for (row, (costs, masks)) in rows.zip(costs.zip(masks)) {
            for (byte, (&cost, &mask)) in row.iter_mut().zip(costs.iter().zip(masks)) {
                // No step enters a cell that none leaves. The sign tells which, with no branch.
                *byte = cost as u8 & (mask.wrapping_neg() as i8 >> 7) as u8;
            }
        }
        Ok(())
    }
}

/// Lists the unpaid neighbours of the places that are due, with no branch, and returns their number.
///
/// # Safety
/// No place may lie on the border of `unpaid`, and `reached` must have room for four for each.
#[inline(always)]
unsafe fn reach(due: &[u32], width: usize, unpaid: &mut [u8], reached: &mut [u64]) -> usize {
    let mut count = 0;
    for from in due.iter().map(|&place| place as usize) {
        for to in [from - width, from - 1, from + 1, from + width] {
            // SAFETY: the caller answers for both places.
            unsafe {
                let cost = std::mem::take(unpaid.get_unchecked_mut(to));
                *reached.get_unchecked_mut(count) = (to as u64) << 8 | u64::from(cost);
                count += usize::from(cost != 0);
            }
        }
    }
    count
}
