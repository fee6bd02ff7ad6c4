//! The marks that keep a cell from being visited twice in one state.

use bytemuck::Zeroable;
use gridwave_grid::Error;
use gridwave_grid::raw::{WORD, memory};

use super::Visit;

/// What has been visited.
pub(super) enum Marks<'a> {
    /// For each state, a bit for each of so many cells.
    Each(&'a mut [usize], usize),
    /// For each cell, the lowest state so far, with every bit flipped.
    Lowest(&'a mut [u32]),
}

impl Marks<'_> {
    /// Marks some visits, moves the new ones to the front, and returns their number.
    #[inline(never)]
    pub(super) fn keep_new(&mut self, visits: &mut [Visit]) -> usize {
        let mut len = 0;
        for place in 0..visits.len() {
            let visit = visits[place];
            visits[len] = visit;
            len += usize::from(self.claim(visit));
        }
        len
    }

    /// Marks a visit, and tells whether it is new.
    #[inline(always)]
    pub(super) fn claim(&mut self, Visit { cell, state, .. }: Visit) -> bool {
        match self {
            Self::Each(words, cells) => {
                let bit = state as usize * *cells + cell as usize;
                let before = words[bit / WORD];
                words[bit / WORD] = before | 1 << (bit % WORD);
                before >> (bit % WORD) & 1 == 0
            }
            Self::Lowest(lowest) => {
                let before = lowest[cell as usize];
                lowest[cell as usize] = before.max(!state);
                !state > before
            }
        }
    }
}

/// `len` zeros. Many are asked for anew, since fresh pages cost nothing until they are touched.
pub(super) fn blank<T: Zeroable + Copy>(marks: &mut Vec<T>, len: usize) -> Result<&mut [T], Error> {
    if len <= marks.len().min(1 << 18) {
        marks[..len].fill(T::zeroed());
    } else {
        *marks = memory::zeroed(len)?;
    }
    Ok(&mut marks[..len])
}
