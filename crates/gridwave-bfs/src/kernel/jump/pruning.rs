//! The pruning rules: which moves a shortest path needs out of a cell, given the move that entered
//! it. Any other neighbour is reached as cheaply by a path that takes its diagonals sooner.

use std::sync::OnceLock;

use gridwave_grid::Corners;

/// Changes of row and column: the straight moves in the jump table's order, then the diagonals.
pub(super) const MOVES: [[i32; 2]; 8] =
    [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];

/// Stands for the move into a source.
pub(super) const NO_MOVE: usize = 8;

/// A bit for each move out, by the move in and the nine cells around.
pub(super) type Successors = [[u8; 512]; 9];

pub(super) fn table(corners: Corners) -> &'static Successors {
    static TABLES: [OnceLock<Successors>; 3] = [const { OnceLock::new() }; 3];
    let sides = sides_needed(corners);
    TABLES[sides as usize].get_or_init(|| {
        std::array::from_fn(|last_move| {
            std::array::from_fn(|around| {
                let is_open = |row: i32, col: i32| around >> (3 * row + col + 4) & 1 != 0;
                let bit =
                    |&out| u8::from(is_needed(MOVES.get(last_move).copied(), out, sides, is_open));
                MOVES.iter().rev().fold(0, |bits, out| bits << 1 | bit(out))
            })
        })
    })
}

/// How many of the two cells beside a diagonal must be open.
fn sides_needed(corners: Corners) -> u32 {
    match corners {
        Corners::NoCut => 2,
        Corners::NoSqueeze => 1,
        _ => 0,
    }
}

fn is_needed(
    last_move: Option<[i32; 2]>,
    out: [i32; 2],
    sides: u32,
    is_open: impl Fn(i32, i32) -> bool,
) -> bool {
    let [row, col] = out;
    let is_diagonal = row != 0 && col != 0;
    let open_sides = u32::from(is_open(row, 0)) + u32::from(is_open(0, col));
    if !is_open(row, col) || is_diagonal && open_sides < sides {
        return false;
    }
    let Some([last_row, last_col]) = last_move.filter(|&last_move| last_move != out) else {
        return true;
    };
    let forwards = last_row * row + last_col * col;
    let may_cut = sides < 2;
    if last_row == 0 || last_col == 0 {
        // A forced move goes round the end of a wall beside the line.
        let side = [row - forwards * last_row, col - forwards * last_col];
        if may_cut {
            forwards == 1 && !is_open(side[0], side[1])
        } else {
            forwards >= 0 && !is_open(side[0] - last_row, side[1] - last_col)
        }
    } else if is_diagonal {
        // A forced move goes round the corner that was just cut.
        may_cut && forwards == 0 && !is_open((row - last_row) / 2, (col - last_col) / 2)
    } else {
        forwards == 1
    }
}
