//! CSES 1193: spell a shortest path through a labyrinth.

use gridwave_bfs::{Cell, Error, Grid, Path, Shape, path};

use crate::board::Board;
use crate::format::Format;
use crate::promise::Promise;
use crate::{Problem, explain, letters};

/// The cells of a shortest path from `start` to `goal`.
pub fn solve(labyrinth: &Grid, start: Cell, goal: Cell) -> Result<Option<Vec<Cell>>, Error> {
    Ok(path(labyrinth, start, goal)?.map(Path::into_cells))
}

fn on_board(board: &Board) -> Result<Option<Vec<Cell>>, Error> {
    solve(&board.without(b'#')?, board.the(b'A'), board.the(b'B'))
}

fn replay(board: &Board, words: &[&str]) -> Result<Option<String>, Error> {
    let shortest = on_board(board)?.map_or(0, |cells| cells.len() - 1);
    Ok(match letters::replay(&board.without(b'#')?, board.the(b'A'), words) {
        Err(fault) => Some(fault),
        Ok(cells) if cells.last() != Some(&board.the(b'B')) => {
            Some("the path does not end on B".into())
        }
        Ok(cells) => (cells.len() - 1 > shortest)
            .then(|| format!("the shortest path has {shortest} steps, not {}", cells.len() - 1)),
    })
}

pub(crate) const PROBLEM: Problem = Problem {
    names: &["cses-1193"],
    rule: "Spell a shortest path from A to B",
    format: Format { symbols: b".#AB", unique: b"AB", ..Format::USUAL },
    largest: Shape::new(1000, 1000),
    promise: Promise::Nothing,
    answer: |board| Ok(letters::write(on_board(board)?.as_deref())),
    drawing: |board| explain::distances(&board.without(b'#')?, board.the(b'A')),
    replay: Some(replay),
};
