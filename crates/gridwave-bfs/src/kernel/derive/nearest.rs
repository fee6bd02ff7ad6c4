//! Which source each cell's distance comes from.

use gridwave_grid::raw::memory;
use gridwave_grid::{Error, UNREACHED};

use crate::base::{Distance, Pace, Source};
use crate::kernel::edges::Edges;
use crate::simd::{Task, Vector};

/// Each source in turn takes the cells that its shortest paths lead to. `queue` is working memory.
pub(crate) fn claim<D: Distance>(
    edges: &Edges<'_, D>,
    sources: &[Source<D>],
    values: &[D],
    owners: &mut Vec<u32>,
    queue: &mut Vec<u32>,
) -> Result<(), Error> {
    owners.clear();
    memory::resize(owners, values.len(), UNREACHED)?;
    // Each cell is queued once at most, and a page that is never used costs nothing.
    if queue.capacity() <= values.len() {
        *queue = memory::zeroed(values.len() + 1)?;
    }
    queue.resize(values.len() + 1, 0);
    let (owners, queue) = (&mut owners[..], &mut queue[..]);
    let mut pace = Pace::default();
    for (number, source) in (0..).zip(sources) {
        let index = edges.graph.grid.shape().index(source.cell);
        if values[index] != source.start || owners[index] != UNREACHED {
            continue;
        }
        (owners[index], queue[0]) = (number, index as u32);
        let (mut head, mut len) = (0, 1);
        while head < len {
            let from = queue[head] as usize;
            head += 1;
            pace.spend(1)?;
            // Whether a step is tight is a coin toss, so this takes no branch.
            edges.for_each_step(from, values[from], |to, offer| {
                let is_new =
                    (offer == values[to]) & (offer < D::UNREACHED) & (owners[to] == UNREACHED);
                owners[to] = std::hint::select_unpredictable(is_new, number, owners[to]);
                queue[len] = to as u32;
                len += usize::from(is_new);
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
    fn run<V: Vector>(self) -> u32 {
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
