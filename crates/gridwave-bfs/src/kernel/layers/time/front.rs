//! The cells at one tick. Only the *active* runs of the strips are spread: those that the front
//! can come to before they are next listed.

use std::ops::Range;

use gridwave_grid::Error;
use gridwave_grid::raw::{WORD, memory};

use super::strips::{StripMove, Strips};
use crate::layout::shifts::Bit;

/// The most ticks for which a list of active runs is used.
const RENEWAL: usize = 12;
/// The words of a strip that are made active together.
const GROUP: usize = 8;

#[derive(Default)]
pub(super) struct Front {
    pub(super) words: Vec<usize>,
    /// The words of the tick before.
    pub(super) last: Vec<usize>,
    /// The active runs, in rising order. Each lies in one strip. All other words are 0.
    pub(super) runs: Vec<Range<usize>>,
    /// The ends of the next runs, before those that overlap are merged.
    pieces: Vec<(usize, usize)>,
    /// The ticks for which the runs have been used.
    age: usize,
}

impl Front {
    pub(super) fn reset(&mut self, len: usize) -> Result<(), Error> {
        self.runs.clear();
        self.pieces.clear();
        for plane in [&mut self.words, &mut self.last] {
            plane.clear();
            memory::resize(plane, len, 0)?;
        }
        Ok(())
    }

    pub(super) fn active_words(&self) -> usize {
        self.runs.iter().map(Range::len).sum()
    }

    pub(super) fn cell_count(&self) -> usize {
        let count = |words: &[usize]| words.iter().map(|word| word.count_ones() as usize).sum();
        self.runs.iter().map(|run| -> usize { count(&self.words[run.clone()]) }).sum()
    }

    /// One tick of waiting, and of every move that is a shift. `blocked` has the grid's own layout.
    pub(super) fn spread(&mut self, strips: &Strips, open: &[usize], blocked: &[usize]) {
        std::mem::swap(&mut self.words, &mut self.last);
        self.age += 1;
        for run in &self.runs {
            let (words, open) = (&mut self.words[run.clone()], &open[run.clone()]);
            let len = words.len();
            let from = |by: isize| &self.last[run.start.wrapping_add_signed(-by)..][..len];
            let (own, pitch) = (from(0), strips.pitch as isize);
            if let Some(moves) = &strips.moves {
                words.copy_from_slice(own);
                for StripMove { words: by, bits, entered } in moves {
                    let (moved, before, entered) =
                        (from(*by), from(by + pitch), &entered[run.clone()]);
                    for i in 0..len {
                        // The carry takes two shifts, since one by a whole word is not defined.
                        let carried = before[i] >> 1 >> (WORD - 1 - bits);
                        words[i] |= (moved[i] << bits | carried) & entered[i];
                    }
                }
                words.iter_mut().zip(open).for_each(|(word, open)| *word &= open);
            } else {
                let (above, below, left, right) = (from(1), from(-1), from(pitch), from(-pitch));
                for i in 0..len {
                    let carried = left[i] >> (WORD - 1) | right[i] << (WORD - 1);
                    let sideways = own[i] << 1 | own[i] >> 1 | carried;
                    words[i] = (own[i] | sideways | above[i] | below[i]) & open[i];
                }
            }
            let (strip, line) = strips.locate(run.start);
            let rows = blocked[line * strips.stride..].chunks_exact(strips.stride);
            words.iter_mut().zip(rows).for_each(|(word, row)| *word &= !row[strip]);
        }
    }

    /// Adds a cell. [`renew`](Self::renew) must follow.
    pub(super) fn insert(&mut self, bit: Bit) -> Result<(), Error> {
        if !bit.is_in(&self.words) {
            self.words[bit.word] |= bit.mask;
            self.age = RENEWAL;
            memory::push(&mut self.runs, bit.word..bit.word + 1)?;
        }
        Ok(())
    }

    /// Lists the active runs anew, if the front could leave them in the next tick.
    pub(super) fn renew(&mut self, strips: &Strips) -> Result<(), Error> {
        if self.age < RENEWAL {
            return Ok(());
        }
        self.age = 0;
        let [lines, cols] = strips.reach.map(|reach| reach.saturating_mul(RENEWAL));
        // Only a cell near a side of its strip can get into the strips on that side.
        let far = cols.div_ceil(WORD);
        let inner = WORD.saturating_sub(cols);
        for run in self.runs.drain(..) {
            self.last[run.clone()].fill(0);
            let (strip, first) = strips.locate(run.start);
            for (line, group) in (first..).step_by(GROUP).zip(self.words[run].chunks(GROUP)) {
                let any = group.iter().fold(0, |any, word| any | word);
                if any == 0 {
                    continue;
                }
                let left = if any << inner != 0 { strip.saturating_sub(far) } else { strip };
                let right = if any >> inner != 0 { strip + far } else { strip };
                let top = line.saturating_sub(lines);
                let bottom = (line + group.len()).saturating_add(lines).min(strips.lines);
                for strip in left..strips.stride.min(right + 1) {
                    let start = strips.origin + strip * strips.pitch;
                    memory::push(&mut self.pieces, (start + top, start + bottom))?;
                }
            }
        }
        self.pieces.sort_unstable();
        for (start, end) in self.pieces.drain(..) {
            match self.runs.last_mut() {
                Some(run) if start <= run.end => run.end = run.end.max(end),
                _ => memory::push(&mut self.runs, start..end)?,
            }
        }
        Ok(())
    }

    pub(super) fn meets(&self, cells: &[usize]) -> bool {
        self.runs.iter().any(|run| {
            let pairs = self.words[run.clone()].iter().zip(&cells[run.clone()]);
            pairs.fold(0, |any, (own, other)| any | own & other) != 0
        })
    }

    /// Visits the cells that are not in `marked`, and adds them to it.
    pub(super) fn mark_new(&self, marked: &mut [usize], mut visit: impl FnMut(Bit)) {
        for word in self.runs.iter().flat_map(Range::clone) {
            let mut new = self.words[word] & !marked[word];
            marked[word] |= new;
            while new != 0 {
                visit(Bit { word, mask: new & new.wrapping_neg() });
                new &= new - 1;
            }
        }
    }

    /// Drops the cells that are in `seen`, and adds the others to it.
    pub(super) fn drop_seen(&mut self, seen: &mut [usize]) {
        for run in &self.runs {
            for (word, seen) in self.words[run.clone()].iter_mut().zip(&mut seen[run.clone()]) {
                *word &= !*seen;
                *seen |= *word;
            }
        }
    }
}
