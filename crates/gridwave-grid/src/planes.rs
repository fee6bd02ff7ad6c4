//! A bit for each cell and move: one plane for each move, laid out as the grid's open bits.

use std::sync::Arc;

use crate::raw::memory;
use crate::{Cell, Error, Grid, pack};

/// A plane takes no memory until one of its bits is set, and clones share it until it is edited.
#[derive(Clone, Default)]
pub(crate) struct Planes {
    planes: Vec<Option<Arc<Vec<usize>>>>,
    ones: usize,
}

impl Planes {
    #[inline]
    pub(crate) fn any(&self) -> bool {
        self.ones > 0
    }

    #[inline]
    pub(crate) fn plane(&self, number: usize) -> Option<&[usize]> {
        Some(self.planes.get(number)?.as_ref()?)
    }

    #[inline]
    pub(crate) fn get(&self, number: usize, (word, bit): (usize, usize)) -> bool {
        self.plane(number).is_some_and(|plane| plane[word] >> bit & 1 != 0)
    }

    /// Gives a plane `len` words of its own. Doing that first keeps an edit from failing halfway.
    pub(crate) fn prepare(&mut self, number: usize, len: usize) -> Result<(), Error> {
        memory::grow(&mut self.planes, number + 1, None)?;
        let slot = &mut self.planes[number];
        match slot {
            None => *slot = Some(Arc::new(memory::zeroed(len)?)),
            Some(plane) if Arc::strong_count(plane) > 1 => {
                *plane = Arc::new(memory::collect(plane.iter().copied())?);
            }
            Some(_) => {}
        }
        Ok(())
    }

    /// Changes a bit of a prepared plane.
    pub(crate) fn flip(&mut self, number: usize, (word, bit): (usize, usize)) {
        let word = &mut self.words_mut(number)[word];
        *word ^= 1 << bit;
        let is_set = *word >> bit & 1 != 0;
        self.ones = if is_set { self.ones + 1 } else { self.ones - 1 };
    }

    /// Sets the bits of a plane that are set in `more`.
    pub(crate) fn include(&mut self, number: usize, more: &[usize]) -> Result<(), Error> {
        if more.iter().any(|&word| word != 0) {
            self.prepare(number, more.len())?;
            let mut added = 0;
            for (word, more) in self.words_mut(number).iter_mut().zip(more) {
                added += (more & !*word).count_ones() as usize;
                *word |= more;
            }
            self.ones += added;
        }
        Ok(())
    }

    fn words_mut(&mut self, number: usize) -> &mut [usize] {
        let plane = self.planes[number].as_mut().and_then(Arc::get_mut);
        plane.expect("the plane has been prepared")
    }

    /// The ends of the moves whose bits are set. Two moves with the same ends count as one.
    pub(crate) fn pairs(&self, grid: &Grid) -> impl Iterator<Item = (Cell, Cell)> {
        (0..self.planes.len()).flat_map(move |number| {
            let step = grid.moves.as_slice()[number];
            pack::cells(grid.shape, self.plane(number).unwrap_or(&[])).filter_map(move |from| {
                let to = grid.landing(from, step)?;
                (grid.moves_between(from, to).next() == Some(number)).then_some((from, to))
            })
        })
    }
}

impl PartialEq for Planes {
    fn eq(&self, other: &Self) -> bool {
        // With as many bits set in both, it is enough that the other has all of ours.
        let is_matched = |number| match (self.plane(number), other.plane(number)) {
            (Some(ours), None) => ours.iter().all(|&word| word == 0),
            (ours, theirs) => ours.is_none() || ours == theirs,
        };
        self.ones == other.ones && (0..self.planes.len()).all(is_matched)
    }
}
