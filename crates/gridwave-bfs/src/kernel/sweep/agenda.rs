use gridwave_grid::Error;
use gridwave_grid::raw::memory;

use crate::base::Heap;

/// A pane's state has a bit for each axis along which a step may help, and this bit as well once
/// it has been visited.
const VISITED: u8 = 1 << 2;
pub(super) const BOTH_AXES: u8 = 3;

/// The panes that wait for a visit.
#[derive(Default)]
pub(super) struct Agenda {
    /// A key above a pane's number. An entry counts only while that is still the pane's key.
    heap: Heap<u64>,
    /// For each pane, its key and its state. All zero between searches.
    pub(super) panes: Vec<(u32, u8)>,
    /// Those that are not zero.
    pub(super) touched: Vec<u32>,
}

impl Agenda {
    pub(super) fn start(&mut self, panes: usize) -> Result<(), Error> {
        self.heap.clear();
        self.touched.drain(..).for_each(|number| self.panes[number as usize] = (0, 0));
        memory::grow(&mut self.panes, panes, (0, 0))?;
        memory::reserve(&mut self.touched, panes)
    }

    #[inline]
    pub(super) fn push(&mut self, number: usize, key: u32, axes: u8) -> Result<(), Error> {
        let (known, state) = &mut self.panes[number];
        if *state == 0 {
            self.touched.push(number as u32);
        }
        let is_sooner = *state & BOTH_AXES == 0 || key < *known;
        *state |= axes;
        if is_sooner {
            *known = key;
            self.heap.push(u64::from(key) << 32 | number as u64)?;
        }
        Ok(())
    }

    /// The pane that is likely to be the next.
    #[inline]
    pub(super) fn peek(&self) -> Option<usize> {
        self.heap.peek().map(|entry| entry as u32 as usize)
    }

    /// The next pane, unless its key is past `last`, and its axes.
    #[inline]
    pub(super) fn pop(&mut self, last: u32) -> Option<(usize, u8)> {
        loop {
            let entry = self.heap.pop().filter(|entry| entry >> 32 <= last.into())?;
            let number = entry as u32 as usize;
            let (key, state) = &mut self.panes[number];
            if *state & BOTH_AXES != 0 && u64::from(*key) == entry >> 32 {
                return Some((number, std::mem::replace(state, VISITED) & BOTH_AXES));
            }
        }
    }
}
