//! Closes cells as their deadlines pass, at a cost for each cell and not for each tick.

use gridwave_grid::Error;
use gridwave_grid::raw::memory;

/// Ends a list.
const NONE: u32 = u32::MAX;

/// A bucket for each of the coming ticks, with a linked list of the cells that close then.
#[derive(Default)]
pub(super) struct ExpiryBuckets {
    /// The tick of the first bucket.
    first: u32,
    heads: Vec<u32>,
    links: Vec<u32>,
    /// The cells of the buckets before this one are closed.
    done: usize,
}

impl ExpiryBuckets {
    pub(super) fn clear(&mut self) {
        self.heads.clear();
    }

    /// Closes, by their indices, the cells whose deadline is `tick` or earlier. Ticks must not fall.
    pub(super) fn expire(
        &mut self,
        deadlines: &[u32],
        tick: u32,
        mut close: impl FnMut(usize),
    ) -> Result<(), Error> {
        if self.heads.is_empty() || (tick - self.first) as usize >= self.heads.len() {
            self.refill(deadlines, tick)?;
        }
        let due = (tick - self.first) as usize + 1;
        for &head in &self.heads[self.done..due] {
            let mut index = head;
            while index != NONE {
                close(index as usize);
                index = self.links[index as usize];
            }
        }
        self.done = due;
        Ok(())
    }

    /// Fills the buckets from `first` on. There are enough of them to pay for this pass over all cells.
    fn refill(&mut self, deadlines: &[u32], first: u32) -> Result<(), Error> {
        self.first = first;
        self.done = 0;
        self.heads.clear();
        memory::resize(&mut self.heads, deadlines.len() / 8 + 8, NONE)?;
        memory::grow(&mut self.links, deadlines.len(), NONE)?;
        for (index, (&deadline, link)) in deadlines.iter().zip(&mut self.links).enumerate() {
            if let Some(head) = self.heads.get_mut(deadline.saturating_sub(first) as usize) {
                *link = std::mem::replace(head, index as u32);
            }
        }
        Ok(())
    }
}
