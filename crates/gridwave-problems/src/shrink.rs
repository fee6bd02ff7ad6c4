//! From a failing input to a small one: cut something out, and keep the cut if it still fails.

use std::ops::{ControlFlow, Range};

use gridwave_bfs::{Cell, Shape};

use crate::Sample;
use crate::board::Board;

/// Above this, single cells are not worth a run each.
const FEW_CELLS: usize = 400;

#[derive(Clone)]
enum Cut {
    Cases(Range<usize>),
    /// A case's layers, rows and columns.
    Slices(usize, [Range<usize>; 3]),
    Breaks(usize),
    /// A case's cell becomes plain floor.
    Symbol(usize, usize),
}

impl Sample<'_> {
    /// A smaller valid input for which `fails` still holds. `fails` may break to end the search,
    /// when time is up.
    pub fn shrink(mut self, mut fails: impl FnMut(&Self) -> ControlFlow<(), bool>) -> Self {
        // The list is walked round and round, so that a cut that failed is not the first retried.
        let (mut cuts, mut next, mut misses) = (self.cuts(), 0, 0);
        while misses < cuts.len() {
            let smaller = self.with(&cuts[next % cuts.len()]);
            match smaller.as_ref().map_or(ControlFlow::Continue(false), &mut fails) {
                ControlFlow::Break(()) => break,
                ControlFlow::Continue(false) => (next, misses) = (next + 1, misses + 1),
                ControlFlow::Continue(true) => {
                    self = smaller.unwrap_or(self);
                    (cuts, misses) = (self.cuts(), 0);
                }
            }
        }
        self
    }

    /// The largest cuts first.
    fn cuts(&self) -> Vec<Cut> {
        let mut cuts = Vec::new();
        for parts in [2, 4, 8, 16, 32] {
            cuts.extend(spans(self.boards.len(), parts).map(Cut::Cases));
            for (case, shape) in
                self.boards.iter().map(|board| board.shape).enumerate().take(parts / 2)
            {
                let slices = |layers, rows, cols| Cut::Slices(case, [layers, rows, cols]);
                cuts.extend(spans(shape.layers(), parts).map(|span| slices(span, 0..0, 0..0)));
                cuts.extend(spans(shape.rows(), parts).map(|span| slices(0..0, span, 0..0)));
                cuts.extend(spans(shape.cols(), parts).map(|span| slices(0..0, 0..0, span)));
                if shape.rows() == shape.cols() {
                    cuts.extend(
                        spans(shape.rows(), parts).map(|span| slices(0..0, span.clone(), span)),
                    );
                }
            }
        }
        for (case, board) in self.boards.iter().enumerate() {
            cuts.extend((board.breaks > 1).then_some(Cut::Breaks(case)));
            let cells = (0..board.symbols.len())
                .filter(|&i| board.symbols[i] != self.problem.format.floor());
            cuts.extend(
                cells
                    .take_while(|_| board.symbols.len() <= FEW_CELLS)
                    .map(|i| Cut::Symbol(case, i)),
            );
        }
        cuts
    }

    fn with(&self, cut: &Cut) -> Option<Self> {
        let mut boards = self.boards.clone();
        let case = match cut.clone() {
            Cut::Cases(span) => {
                boards.drain(span);
                0
            }
            Cut::Slices(case, spans) => {
                boards[case] = without_slices(&boards[case], spans);
                case
            }
            Cut::Breaks(case) => {
                boards[case].breaks -= 1;
                case
            }
            Cut::Symbol(case, index) => {
                boards[case].symbols[index] = self.problem.format.floor();
                case
            }
        };
        self.problem.allows(&boards[case]).then_some(Self { boards, ..*self })
    }
}

/// `len` in about so many parts; none if that has been done with fewer.
fn spans(len: usize, parts: usize) -> impl Iterator<Item = Range<usize>> {
    let step = len.div_ceil(parts);
    let is_new = step < len.div_ceil(parts / 2);
    (0..len).step_by(step).filter(move |_| is_new).map(move |start| start..len.min(start + step))
}

fn without_slices(board: &Board, [layers, rows, cols]: [Range<usize>; 3]) -> Board {
    let old = board.shape;
    let (height, width) = (old.rows() - rows.len(), old.cols() - cols.len());
    let shape = if old.is_3d() {
        Shape::new_3d(old.layers() - layers.len(), height, width)
    } else {
        Shape::new(height, width)
    };
    let past = |at: usize, cut: &Range<usize>| if at < cut.start { at } else { at + cut.len() };
    let symbol = |cell: Cell| {
        board.at(Cell::new_3d(
            past(cell.layer, &layers),
            past(cell.row, &rows),
            past(cell.col, &cols),
        ))
    };
    Board { breaks: board.breaks, ..Board::from_fn(shape, symbol) }
}
