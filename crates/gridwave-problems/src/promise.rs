//! What a judge promises of its input. Made input must keep it, or a right solution is accused.

use gridwave_bfs::{Cell, Shape};
use oorandom::Rand32;

use crate::board::{Board, corners, is_on_border};
use crate::{Problem, aoc_2022_24, boj_2178};

/// The most walls that any judge lets one break.
pub(crate) const MOST_BREAKS: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Promise {
    Nothing,
    /// The top left and the bottom right are floor.
    OpenCorners,
    /// Sides of 2 or more, and a path between those corners.
    Path,
    /// Sides of 2 or more, and a cell that is no wall.
    NotEmpty,
    /// This symbol, once or more.
    Some(u8),
    /// An empty square with a side of 4 or more.
    Chessboard,
    /// Gaps beside the corners, no wind along their columns, and a way across.
    Valley,
}

impl Problem {
    /// The least rows, and the least columns.
    pub(crate) fn least_side(&self) -> usize {
        match self.promise {
            Promise::Path | Promise::NotEmpty => 2,
            Promise::Valley => 3,
            Promise::Chessboard => 4,
            _ => 1,
        }
    }

    pub(crate) fn allows(&self, board: &Board) -> bool {
        let (shape, floor, wall) = (board.shape, self.format.floor(), self.format.wall());
        let is_usual = shape.rows().min(shape.cols()) >= self.least_side()
            && shape.layers() > 0
            && self.format.unique.iter().all(|&symbol| board.count(symbol) == 1);
        is_usual
            && match self.promise {
                Promise::Nothing => true,
                Promise::OpenCorners => {
                    board.at(corners(shape).0) == floor && board.at(corners(shape).1) == floor
                }
                Promise::Path => matches!(
                    board.without(wall).and_then(|maze| boj_2178::solve(&maze)),
                    Ok(Some(_))
                ),
                Promise::NotEmpty => board.count(wall) < shape.cell_count(),
                Promise::Some(symbol) => board.count(symbol) > 0,
                Promise::Chessboard => {
                    shape.rows() == shape.cols() && board.count(wall) == 0 && board.count(b'E') <= 1
                }
                Promise::Valley => {
                    shape
                        .cells()
                        .all(|cell| board.at(cell) == in_valley(shape, cell, board.at(cell)))
                        && matches!(aoc_2022_24::on_board(board), Ok((_, Some(_))))
                }
            }
    }

    /// Makes it likely that a random board is allowed.
    pub(crate) fn mend(&self, board: &mut Board, random: &mut Rand32) {
        let (shape, floor) = (board.shape, self.format.floor());
        let (first, last) = corners(shape);
        match self.promise {
            Promise::OpenCorners => {
                [first, last].into_iter().for_each(|cell| board.symbols[shape.index(cell)] = floor)
            }
            Promise::Path if !self.allows(board) => {
                let mut cell = first;
                board.symbols[0] = floor;
                while cell != last {
                    let (down, right) = (last.row - cell.row, last.col - cell.col);
                    let goes_down = (random.rand_range(0..(down + right) as u32) as usize) < down;
                    cell = Cell::new(
                        cell.row + usize::from(goes_down),
                        cell.col + usize::from(!goes_down),
                    );
                    board.symbols[shape.index(cell)] = floor;
                }
            }
            Promise::Chessboard => {
                let (start, target) = (board.find(b'S'), board.find(b'E'));
                board.symbols.fill(floor);
                for (cell, symbol) in [(target, b'E'), (start, b'S')] {
                    board.symbols[shape.index(cell.unwrap_or(last))] = symbol;
                }
            }
            Promise::Valley => {
                *board = Board::from_fn(shape, |cell| in_valley(shape, cell, board.at(cell)))
            }
            _ => {}
        }
    }
}

/// What stands on `cell` of a valley as the judge makes them, if `symbol` is wished for.
fn in_valley(shape: Shape, cell: Cell, symbol: u8) -> u8 {
    let gaps = [Cell::new(0, 1), Cell::new(shape.rows() - 1, shape.cols() - 2)];
    match symbol {
        _ if gaps.contains(&cell) => b'.',
        _ if is_on_border(shape, cell) => b'#',
        b'^' | b'v' if gaps.iter().any(|gap| gap.col == cell.col) => b'.',
        b'#' => b'.',
        _ => symbol,
    }
}

/// What keeps a board from being a frame with one gap at the top and one at the bottom.
pub(crate) fn frame_fault(board: &Board) -> Option<String> {
    let (rows, cols) = (board.shape.rows(), board.shape.cols());
    if rows.min(cols) < 3 {
        return Some(format!(
            "a frame needs 3 rows and 3 columns, but the input has {rows} and {cols}"
        ));
    }
    (1..).zip(board.symbols.chunks(cols)).find_map(|(row, symbols)| {
        let inner = &symbols[1..cols - 1];
        let count = |symbol| inner.iter().filter(|&&inner| inner == symbol).count();
        let fault = if symbols[0] != b'#' || symbols[cols - 1] != b'#' {
            "must start and end with #"
        } else if row == 1 || row == rows {
            ((count(b'.'), count(b'#')) != (1, cols - 3))
                .then_some("must be all # but for one gap")?
        } else {
            (count(b'#') > 0).then_some("has a # inside the frame")?
        };
        Some(format!("row {row} {fault}"))
    })
}
