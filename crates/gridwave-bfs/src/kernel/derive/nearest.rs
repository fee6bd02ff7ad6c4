//! Which source each cell's distance comes from.

use gridwave_grid::raw::memory;
use gridwave_grid::{Error, UNREACHED};

use crate::base::{Distance, Pace};
use crate::kernel::graph::Graph;
use crate::simd::{Task, Window};

/// Each source in turn, given by its index and start value, takes the cells that its shortest
/// paths lead to.
pub(crate) fn claim<D: Distance>(
    graph: &Graph<'_, D>,
    sources: impl Iterator<Item = (usize, D)>,
    values: &[D],
    owners: &mut Vec<u32>,
) -> Result<(), Error> {
    owners.clear();
    memory::resize(owners, values.len(), UNREACHED)?;
    // Each cell is put on it once at most, and a page that is never used costs nothing.
    let mut stack = Vec::new();
    memory::reserve(&mut stack, values.len())?;
    let mut pace = Pace::default();
    for (number, (index, start)) in (0..).zip(sources) {
        if values[index] == start && owners[index] == UNREACHED {
            owners[index] = number;
            stack.push(index as u32);
        }
        while let Some(from) = stack.pop().map(|index| index as usize) {
            pace.spend(1)?;
            graph.for_each_step(from, values[from], |to, offer| {
                if (offer == values[to]) & (offer < D::UNREACHED) & (owners[to] == UNREACHED) {
                    owners[to] = number;
                    stack.push(to as u32);
                }
            });
        }
    }
    Ok(())
}

/// Takes apart distances that carry their source's number in the lowest bits. Gives the largest
/// value that there was.
pub(crate) struct Split<'a> {
    pub(crate) bits: u32,
    pub(crate) values: &'a mut [u32],
    /// Empty, with room for a number for each value.
    pub(crate) owners: &'a mut Vec<u32>,
}

impl Task for Split<'_> {
    type Output = u32;

    #[inline(always)]
    fn run<W: Window>(self) -> u32 {
        let mut most = 0;
        let mut stretch = [0; 1024];
        for values in self.values.chunks_mut(stretch.len()) {
            for (value, owner) in values.iter_mut().zip(&mut stretch) {
                let unreached = if *value == UNREACHED { UNREACHED } else { 0 };
                most = most.max(*value ^ unreached);
                *owner = *value & ((1 << self.bits) - 1) | unreached;
                *value = *value >> self.bits | unreached;
            }
            self.owners.extend_from_slice(&stretch[..values.len()]);
        }
        most
    }
}
