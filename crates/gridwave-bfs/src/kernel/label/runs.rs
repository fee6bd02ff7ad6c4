//! Regions by runs. A run is a stretch of like cells in a row. Runs are read off the bits a word
//! at a time, and those that touch are joined in a union-find forest.
//!
//! ```text
//!   row above   1 1 1 . 2 2 . 3
//!   this row    . . 4 4 4 . . 5     Two runs first touch where one of them starts. Each such
//!   contacts    . . o . o . . o     contact joins two: 1-4, 2-4 and 3-5. A run's number is
//!                                   the count of the starts up to there.
//! ```

use gridwave_grid::raw::{Family, WORD, memory};
use gridwave_grid::{Cell, Corners, Error, Grid};

use super::classes::Classes;
use super::forest;
use crate::base::Cancellation;
use crate::simd::runs::{GROUP, RunWord};
use crate::simd::{Backend, Task, Vector};

#[derive(Default)]
pub(crate) struct Runs {
    words: Vec<RunWord>,
    /// For each run, an earlier run of its region, or itself. `number_sets` turns it into the label.
    parents: Vec<u32>,
}

/// An earlier line that a line touches.
#[derive(Clone, Copy)]
struct Border {
    line: usize,
    /// Whether a cell also touches that line one column to its left, and to its right.
    diagonals: [bool; 2],
    /// The lines between the two. If a cell is like its neighbour in one of those, that neighbour
    /// has already joined it to whatever it touches in `line`.
    between: [Option<usize>; 2],
}

impl Runs {
    /// Writes the labels, and returns the number of regions.
    pub(crate) fn label(
        &mut self,
        backend: Backend,
        grid: &Grid,
        classes: impl Classes,
        labels: &mut Vec<u32>,
    ) -> Result<usize, Error> {
        backend.run(Join { runs: self, grid, classes })?;
        self.join_links(grid, &|a, b| classes.alike(a, b) & 1 != 0);
        let count = forest::number_sets(&mut self.parents);
        memory::extend(&mut self.parents, [0; GROUP])?;
        backend.spread_runs(&self.words, grid.shape().cols(), &self.parents, labels)?;
        Ok(count)
    }

    /// Finds the runs of a line.
    #[inline(always)]
    fn read_line(&mut self, grid: &Grid, classes: impl Classes, line: usize) -> Result<(), Error> {
        let mut count = self.parents.len() as u32 - 1;
        let mut carry = 0;
        for (i, &open) in grid.words()[line * grid.stride()..][..grid.stride()].iter().enumerate() {
            let first = line * grid.shape().cols() + i * WORD;
            let open = open & classes.foreground(first);
            let starts =
                open & !((open << 1 | carry) & classes.alike(first, first.wrapping_sub(1)));
            self.words.push(RunWord { open, starts, before: count });
            count += starts.count_ones();
            carry = open >> (WORD - 1);
        }
        let known = self.parents.len() as u32;
        memory::reserve(&mut self.parents, (count + 1 - known) as usize)?;
        self.parents.extend(known..count + 1);
        Ok(())
    }

    /// Joins the runs of a line to those that they touch across a border.
    #[inline(always)]
    fn join_across<C: Classes>(&mut self, grid: &Grid, classes: C, line: usize, border: Border) {
        let stride = grid.stride();
        let cols = grid.shape().cols();
        let parents = &mut self.parents[..];
        let row = |line: usize| &self.words[line * stride..][..stride];
        let mut carries = [0; 2];
        for (i, (ours, theirs)) in row(line).iter().zip(row(border.line)).enumerate() {
            // The cells whose left neighbour is the last of a run.
            let our_ends = (ours.open << 1 | carries[0]) & (ours.starts | !ours.open);
            let their_ends = (theirs.open << 1 | carries[1]) & (theirs.starts | !theirs.open);
            carries = [ours.open >> (WORD - 1), theirs.open >> (WORD - 1)];

            let mut straight = ours.open & theirs.open & (ours.starts | theirs.starts);
            let mut left = if border.diagonals[0] { ours.starts & their_ends } else { 0 };
            let mut right = if border.diagonals[1] { theirs.starts & our_ends } else { 0 };
            if straight | left | right == 0 {
                continue;
            }
            let here = line * cols + i * WORD;
            let there = border.line * cols + i * WORD;
            for between in border.between {
                let Some(between) = between else { continue };
                let joined = row(between)[i].open & classes.alike(here, between * cols + i * WORD);
                straight &= !joined;
                left &= !joined;
                right &= !(joined << 1);
            }
            if C::IS_SINGLE {
                // No run starts where one ends, so one loop serves all three kinds of contact.
                join_at(parents, straight | left | right, [ours, theirs], [0, 0]);
                continue;
            }
            join_at(parents, straight & classes.alike(here, there), [ours, theirs], [0, 0]);
            if left != 0 {
                left &= classes.alike(here, there.wrapping_sub(1));
                join_at(parents, left, [ours, theirs], [0, 1]);
            }
            if right != 0 {
                right &= classes.alike(here.wrapping_sub(1), there);
                join_at(parents, right, [ours, theirs], [1, 0]);
            }
        }
    }

    /// Joins runs across joined edges and through portals.
    fn join_links(&mut self, grid: &Grid, are_alike: &dyn Fn(usize, usize) -> bool) {
        let shape = grid.shape();
        let run_at = |cell: Cell| {
            let word = self.words[shape.line(cell) * grid.stride() + cell.col / WORD];
            let up_to = usize::MAX >> (WORD - 1 - cell.col % WORD);
            (word.open >> (cell.col % WORD) & 1 != 0).then(|| run_up_to(&word, up_to))
        };
        let mut link = |from: Cell, to: Cell| {
            if let Some((a, b)) = run_at(from).zip(run_at(to))
                && are_alike(shape.index(from), shape.index(to))
            {
                forest::join(&mut self.parents, a, b);
            }
        };
        grid.portals().iter().for_each(|portal| link(portal.from(), portal.to()));

        // Every step across a joined edge has an end in the first layer, row or column.
        let wrap = grid.wrap();
        let moves = grid.moves().as_slice().iter().filter(|&&step| grid.sides_needed(step) == 0);
        for line in (0..shape.lines()).filter(|_| wrap.joins_rows() || wrap.joins_cols()) {
            let first = shape.cell_in_line(line, 0);
            let is_on_edge = wrap.joins_rows() && first.row == 0
                || wrap.joins_layers() && shape.is_3d() && first.layer == 0;
            for col in 0..if is_on_edge { shape.cols() } else { wrap.joins_cols().into() } {
                let from = Cell { col, ..first };
                moves
                    .clone()
                    .filter_map(|&step| grid.landing(from, step))
                    .for_each(|to| link(from, to));
            }
        }
    }
}

/// The first pass. As a task, it gets the back end's bit counts and wide comparisons.
struct Join<'a, C> {
    runs: &'a mut Runs,
    grid: &'a Grid,
    classes: C,
}

impl<C: Classes> Task for Join<'_, C> {
    type Output = Result<(), Error>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let Self { runs, grid, classes } = self;
        let shape = grid.shape();
        runs.words.clear();
        memory::reserve(&mut runs.words, grid.words().len())?;
        runs.parents.clear();
        memory::push(&mut runs.parents, 0)?;
        let mut cancellation = Cancellation::default();
        for layer in 0..shape.layers() {
            for row in 0..shape.rows() {
                let line = layer * shape.rows() + row;
                runs.read_line(grid, classes, line)?;
                for border in &borders(grid, layer, row) {
                    let Some(border) = *border else { continue };
                    runs.join_across(grid, classes, line, border);
                }
                cancellation.check(shape.cols())?;
            }
        }
        Ok(())
    }
}

#[inline(always)]
fn borders(grid: &Grid, layer: usize, row: usize) -> [Option<Border>; 4] {
    let rows = grid.shape().rows();
    let family = grid.moves().family();
    let has_corners = family == Family::TwentySix(Corners::Any);
    let has_edges = has_corners || family == Family::Eighteen(Corners::Any);
    // A diagonal that needs an open side joins nothing that two straight moves do not.
    let diagonals = match family {
        Family::Hex => [row.is_multiple_of(2), !row.is_multiple_of(2)],
        _ => [has_edges || family == Family::Eight(Corners::Any); 2],
    };
    let above = (row > 0).then(|| layer * rows + row - 1);
    let behind = (layer > 0).then(|| (layer - 1) * rows + row);
    let oblique = |line, between| Border { line, diagonals: [has_corners; 2], between };
    [
        above.map(|line| Border { line, diagonals, between: [None; 2] }),
        behind.map(|line| Border {
            line,
            diagonals,
            between: [above.filter(|_| has_corners), None],
        }),
        behind.filter(|_| has_edges && row > 0).map(|line| oblique(line - 1, [above, behind])),
        behind
            .filter(|_| has_edges && row + 1 < rows)
            .map(|line| oblique(line + 1, [behind, None])),
    ]
}

/// Joins two runs at each contact: in each word, the one that covers the cell `back` columns before.
#[inline(always)]
fn join_at(parents: &mut [u32], mut contacts: usize, words: [&RunWord; 2], back: [u32; 2]) {
    while contacts != 0 {
        let up_to = contacts ^ (contacts - 1);
        contacts &= contacts - 1;
        forest::join(
            parents,
            run_up_to(words[0], up_to >> back[0]),
            run_up_to(words[1], up_to >> back[1]),
        );
    }
}

/// The number of the last run that starts in or before `cells`, a mask of the word's low bits.
#[inline(always)]
fn run_up_to(word: &RunWord, cells: usize) -> u32 {
    word.before + (word.starts & cells).count_ones()
}
