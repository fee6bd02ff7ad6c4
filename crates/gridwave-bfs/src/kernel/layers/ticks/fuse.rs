//! Closes cells as their deadlines pass, at a cost for each cell and not for each tick.

use gridwave_grid::raw::memory;
use gridwave_grid::{Error, Grid};

use crate::layout::shifts::Bit;

/// Ends a list.
const NONE: u32 = u32::MAX;

/// For each of the coming ticks, a linked list of the cells that close then.
#[derive(Default)]
pub(super) struct Fuse {
    /// The tick of the first list.
    first: u32,
    heads: Vec<u32>,
    links: Vec<u32>,
    /// The lists before this one are spent.
    burnt: usize,
}

impl Fuse {
    pub(super) fn clear(&mut self) {
        self.heads.clear();
    }

    /// Takes out of `ground` the cells whose deadline is `tick` or earlier. Ticks must not fall.
    pub(super) fn burn(
        &mut self,
        grid: &Grid,
        deadlines: &[u32],
        tick: u32,
        ground: &mut [usize],
    ) -> Result<(), Error> {
        if self.heads.is_empty() || (tick - self.first) as usize >= self.heads.len() {
            self.lay(deadlines, tick)?;
        }
        let due = (tick - self.first) as usize + 1;
        for &head in &self.heads[self.burnt..due] {
            let mut index = head;
            while index != NONE {
                let bit = Bit::of(grid, grid.shape().cell(index as usize));
                ground[bit.word] &= !bit.mask;
                index = self.links[index as usize];
            }
        }
        self.burnt = due;
        Ok(())
    }

    /// Lists enough ticks from `first` on to pay for the pass over all cells.
    fn lay(&mut self, deadlines: &[u32], first: u32) -> Result<(), Error> {
        self.first = first;
        self.burnt = 0;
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
