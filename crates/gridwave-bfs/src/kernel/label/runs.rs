//! Regions by runs. A run is a stretch of open cells in a row. Runs are read off the bits a word
//! at a time, and those that touch are joined in a union-find forest.
//!
//! ```text
//!   row above   0 0 0 . 1 1 . 2
//!   this row    . . 3 3 3 . . 4
//!   both open   . . o . o . . o     Each stretch joins two runs: 0-3, 1-3 and 2-4. A run's
//!                                   number is the count of the runs that start before it.
//! ```

use gridwave_grid::raw::{Family, WORD, memory};
use gridwave_grid::{Cell, Corners, Error, Grid};

use crate::base::{Bounds, Regions};
use crate::simd::{Task, Window};

/// Labels are written this many at a time; the next stretch writes over the excess.
const CHUNK: usize = 16;

#[derive(Default)]
pub(crate) struct Runs {
    /// For each word, the cells that start a run, and the number of runs that start before it.
    starts: Vec<(usize, u32)>,
    /// For each run, an earlier run of its region, or itself. In the end, its label.
    parents: Vec<u32>,
    /// One row's columns at which a run starts or has ended.
    edges: Vec<u32>,
}

pub(crate) struct Label<'a> {
    pub(crate) runs: &'a mut Runs,
    pub(crate) grid: &'a Grid,
    pub(crate) regions: &'a mut Regions,
}

/// It is a task for the sake of the back end's bit counting and wide stores.
impl Task for Label<'_> {
    type Output = Result<(), Error>;

    #[inline(always)]
    fn run<W: Window>(self) -> Self::Output {
        self.runs.join(self.grid)?;
        self.runs.label(self.grid, self.regions)
    }
}

/// Each cell's left neighbour, in word `i` of a row.
#[inline(always)]
fn from_left(row: &[usize], i: usize) -> usize {
    row[i] << 1 | if i > 0 { row[i - 1] >> (WORD - 1) } else { 0 }
}

impl Runs {
    #[inline(always)]
    fn join(&mut self, grid: &Grid) -> Result<(), Error> {
        let (shape, stride, moves) = (grid.shape(), grid.stride(), grid.moves());
        self.starts.clear();
        memory::reserve(&mut self.starts, grid.words().len())?;
        let mut count = 0;
        for row in grid.words().chunks_exact(stride) {
            for i in 0..stride {
                let starts = row[i] & !from_left(row, i);
                self.starts.push((starts, count));
                count += starts.count_ones();
            }
        }
        self.parents.clear();
        memory::extend(&mut self.parents, 0..count)?;

        // A diagonal that needs an open side joins nothing that two straight moves do not.
        let is_full = moves.family() == Family::TwentySix;
        let is_diagonal = is_full || moves.corners() == Some(Corners::Any);
        for line in 0..shape.lines() {
            let Cell { layer, row, .. } = shape.cell_in_line(line, 0);
            let (is_inner, behind) = (layer > 0, line.wrapping_sub(shape.rows()));
            let earlier = [
                (row > 0, line.wrapping_sub(1)),
                (is_inner, behind),
                (is_inner && is_full && row > 0, behind.wrapping_sub(1)),
                (is_inner && is_full && row + 1 < shape.rows(), behind.wrapping_add(1)),
            ];
            let slants = [0, 1].map(|parity| is_diagonal || moves.is_hex() && row % 2 == parity);
            for (exists, other) in earlier {
                if exists {
                    self.join_rows(grid.words(), stride, [line * stride, other * stride], slants);
                }
            }
        }
        Ok(())
    }

    /// `slants` says whether a cell touches the other row to its left, and to its right.
    #[inline(always)]
    fn join_rows(
        &mut self,
        words: &[usize],
        stride: usize,
        [own, other]: [usize; 2],
        slants: [bool; 2],
    ) {
        let (ours, theirs, parents) =
            (&words[own..][..stride], &words[other..][..stride], &mut self.parents[..]);
        for i in 0..stride {
            let (our_left, their_left) = (from_left(ours, i), from_left(theirs, i));
            // In each case, the runs that touch are the last to start at or before the marked cell.
            let mut contacts = ours[i] & theirs[i] & !(our_left & their_left);
            if slants[0] {
                contacts |= ours[i] & their_left & !theirs[i] & !our_left;
            }
            if slants[1] {
                contacts |= theirs[i] & our_left & !ours[i] & !their_left;
            }
            let starts = [self.starts[own + i], self.starts[other + i]];
            while contacts != 0 {
                let up_to = contacts ^ (contacts - 1);
                contacts &= contacts - 1;
                let run =
                    |(starts, before): (usize, u32)| before + (starts & up_to).count_ones() - 1;
                let (a, b) = (root(parents, run(starts[0])), root(parents, run(starts[1])));
                parents[a.max(b) as usize] = a.min(b);
            }
        }
    }

    #[inline(always)]
    fn label(&mut self, grid: &Grid, regions: &mut Regions) -> Result<(), Error> {
        let (shape, cols) = (grid.shape(), grid.shape().cols());
        let Regions { labels, areas, boxes, .. } = regions;
        memory::resize(labels, shape.cell_count(), 0)?;
        memory::grow(&mut self.edges, cols + 2, 0)?;
        let (parents, mut run) = (&mut self.parents[..], 0);
        for (line, row) in grid.words().chunks_exact(grid.stride()).enumerate() {
            self.edges.clear();
            for i in 0..row.len() {
                let mut edges = row[i] ^ from_left(row, i);
                self.edges.extend((0..edges.count_ones()).map(|_| {
                    let col = (i * WORD) as u32 + edges.trailing_zeros();
                    edges &= edges - 1;
                    col
                }));
            }
            self.edges.push(cols as u32);

            let (out, first, mut written) =
                (&mut labels[line * cols..], shape.cell_in_line(line, 0), 0);
            for &[start, end] in self.edges.as_chunks::<2>().0 {
                let (start, end, parent) = (start as usize, end as usize, parents[run] as usize);
                let (min, max) = (Cell { col: start, ..first }, Cell { col: end - 1, ..first });
                if parent == run {
                    memory::push(areas, 0)?;
                    memory::push(boxes, Bounds { min, max })?;
                }
                let label = if parent == run { areas.len() as u32 } else { parents[parent] };
                (parents[run], run) = (label, run + 1);
                areas[label as usize - 1] += end - start;
                let bounds = &mut boxes[label as usize - 1];
                (bounds.min.col, bounds.max.col) =
                    (bounds.min.col.min(start), bounds.max.col.max(max.col));
                (bounds.min.row, bounds.max.row) =
                    (bounds.min.row.min(min.row), bounds.max.row.max(max.row));
                bounds.max.layer = max.layer;
                fill(out, written, start, 0);
                fill(out, start, end, label);
                written = end;
            }
            fill(out, written, cols, 0);
        }
        Ok(())
    }
}

#[inline(always)]
fn root(parents: &mut [u32], run: u32) -> u32 {
    // Most runs are within two steps of their root, so those are taken without asking.
    let mut root = parents[parents[run as usize] as usize];
    while parents[root as usize] != root {
        let grandparent = parents[parents[root as usize] as usize];
        parents[root as usize] = grandparent;
        root = grandparent;
    }
    parents[run as usize] = root;
    root
}

#[inline(always)]
fn fill(out: &mut [u32], mut start: usize, end: usize, label: u32) {
    loop {
        match out[start..].first_chunk_mut::<CHUNK>() {
            Some(chunk) => *chunk = [label; CHUNK],
            None => return out[start..end].fill(label),
        }
        start += CHUNK;
        if start >= end {
            return;
        }
    }
}
