//! The steps of `steps.rs` for all cells at once, as planes of bits in the grid's layout.

use std::ops::Range;

use super::memory;
use crate::pack::WORD;
use crate::{Cell, Corners, Error, Grid, Move, Wrap};

#[doc(hidden)]
impl Grid {
    /// The cells from which a move is a legal step that crosses no joined edge.
    pub fn legal_steps(&self, number: usize) -> Result<Vec<usize>, Error> {
        let step = self.moves.as_slice()[number];
        let mut legal = self.clear_ways(step)?;
        combine(&mut legal, self.words(), |legal, open| legal & open);
        self.keep_landing_on(&mut legal, self.words(), step, Wrap::None);
        for planes in [&self.masks.thin, &self.masks.removed] {
            combine(&mut legal, planes.plane(number).unwrap_or(&[]), |legal, shut| legal & !shut);
        }
        Ok(legal)
    }

    /// The cells from which the corner rule lets a move pass. Other bits may be set where the
    /// move leaves the grid.
    fn clear_ways(&self, step: Move) -> Result<Vec<usize>, Error> {
        let len = self.words().len();
        if !self.has_ways_round(step) || !self.masks.any_fence() && self.sides_needed(step) == 0 {
            return memory::filled(len, usize::MAX);
        }
        if step.is_long() {
            let [first, second, last] = step.legs();
            let mut onward = self.free_of_fences(last)?;
            for leg in [second, first] {
                combine(&mut onward, self.words(), |onward, open| onward & open);
                let mut way = self.free_of_fences(leg)?;
                self.keep_landing_on(&mut way, &onward, leg, Wrap::None);
                onward = way;
            }
            return Ok(onward);
        }
        let needs_all = self.moves.corner_rule() == Some(Corners::NoCut);
        let mut clear = memory::filled(len, if needs_all { usize::MAX } else { 0 })?;
        for (first, rest) in step.splits() {
            let mut onward = self.free_of_fences(rest)?;
            if self.sides_needed(step) > 0 {
                combine(&mut onward, self.words(), |onward, open| onward & open);
            }
            let mut way = self.free_of_fences(first)?;
            self.keep_landing_on(&mut way, &onward, first, Wrap::None);
            combine(
                &mut clear,
                &way,
                |clear, way| if needs_all { clear & way } else { clear | way },
            );
        }
        Ok(clear)
    }

    /// The cells from which a part of a diagonal has a way that no thin wall or ledge bars.
    fn free_of_fences(&self, part: Move) -> Result<Vec<usize>, Error> {
        let mut free = self.clear_ways(part)?;
        for planes in [&self.masks.thin, &self.masks.ledges] {
            let shut = part.straight_number().and_then(|number| planes.plane(number));
            combine(&mut free, shut.unwrap_or(&[]), |free, shut| free & !shut);
        }
        Ok(free)
    }

    /// Keeps those of `cells` from which a move lands on one of `targets`.
    pub(crate) fn keep_landing_on(
        &self,
        cells: &mut [usize],
        targets: &[usize],
        step: Move,
        wrap: Wrap,
    ) {
        let stride = self.stride();
        let cols = self.shape.cols() as i64;
        for (line, words) in cells.chunks_mut(stride).enumerate() {
            let first = self.shape.cell_in_line(line, 0);
            let [layers, rows, shift] = self.offset_from(first.row, step);
            let Some(landing) = self.shifted(first, [layers, rows, 0], wrap) else {
                words.fill(0);
                continue;
            };
            let row = &targets[self.shape.line(landing) * stride..][..stride];
            let shift = if wrap.joins_cols() { shift.rem_euclid(cols) } else { shift };
            for (col, word) in (0..).step_by(WORD).zip(words) {
                let wrapped = if wrap.joins_cols() { word_at(row, col + shift - cols) } else { 0 };
                *word &= word_at(row, col + shift) | wrapped;
            }
        }
    }

    /// The columns of the line that starts at `first` from which a move stays on the grid, in at
    /// most two stretches, each with the cell on which its first column lands.
    pub fn stretches(&self, first: Cell, step: Move) -> impl Iterator<Item = (Range<usize>, Cell)> {
        let cols = self.shape.cols() as i64;
        let shift = self.offset_from(first.row, step)[2];
        let ends = match (self.wrap.joins_cols(), shift.rem_euclid(cols)) {
            (true, shift) => [(0, cols - shift), (cols - shift, cols)],
            (false, _) => [((-shift).max(0), cols.min(cols - shift)), (0, 0)],
        };
        ends.into_iter().filter(|(start, end)| start < end).filter_map(move |(start, end)| {
            let landing = self.landing(Cell { col: start as usize, ..first }, step)?;
            Some((start as usize..end as usize, landing))
        })
    }
}

/// The bits of a row from column `col` on, with zeros outside the row.
#[inline]
fn word_at(row: &[usize], col: i64) -> usize {
    let word = |index: i64| usize::try_from(index).ok().and_then(|i| row.get(i)).map_or(0, |&w| w);
    let index = col.div_euclid(WORD as i64);
    let bit = col.rem_euclid(WORD as i64);
    word(index) >> bit | word(index + 1) << 1 << (WORD as i64 - 1 - bit)
}

fn combine(words: &mut [usize], others: &[usize], both: impl Fn(usize, usize) -> usize) {
    for (word, &other) in words.iter_mut().zip(others) {
        *word = both(*word, other);
    }
}
