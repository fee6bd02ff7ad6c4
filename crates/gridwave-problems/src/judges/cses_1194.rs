//! CSES 1194: reach the border before any monster can catch you.

use gridwave_bfs::{Cell, Error, Escape, Grid, IntoCells, Race, Shape, distances, escape};

use crate::board::{Board, is_on_border};
use crate::format::Format;
use crate::promise::Promise;
use crate::{Problem, explain, letters};

/// The cells of a shortest safe path from `walker` to the border.
pub fn solve(
    labyrinth: &Grid,
    walker: Cell,
    monsters: impl IntoCells,
) -> Result<Option<Vec<Cell>>, Error> {
    Ok(escape(labyrinth, walker, monsters)?.map(Escape::into_cells))
}

/// The judge takes any safe path with no more steps than there are cells.
fn replay(board: &Board, words: &[&str]) -> Result<Option<String>, Error> {
    let labyrinth = board.without(b'#')?;
    let cells = match letters::replay(&labyrinth, board.the(b'A'), words) {
        Ok(cells) => cells,
        Err(fault) => return Ok(Some(fault)),
    };
    let monsters = distances(&labyrinth, board.all(b'M'))?;
    let caught = (0..)
        .zip(&cells)
        .find(|&(tick, &cell)| monsters.get(cell).is_some_and(|arrival| arrival <= tick));
    Ok(match caught {
        Some((tick, cell)) => Some(format!("a monster can be on {cell} by step {tick}")),
        None if cells.len() - 1 > board.shape.cell_count() => {
            Some("the path has more steps than the map has cells".into())
        }
        None => (!is_on_border(board.shape, cells[cells.len() - 1]))
            .then(|| "the path does not end on the border".into()),
    })
}

pub(crate) const PROBLEM: Problem = Problem {
    names: &["cses-1194"],
    rule: "Spell a path from A to the border on which no monster M can catch you",
    format: Format { symbols: b".#AM", unique: b"A", ..Format::USUAL },
    largest: Shape::new(1000, 1000),
    promise: Promise::Nothing,
    answer: |board| {
        Ok(letters::write(
            solve(&board.without(b'#')?, board.the(b'A'), board.all(b'M'))?.as_deref(),
        ))
    },
    drawing: |board| {
        explain::race(
            board,
            &board.without(b'#')?,
            Race::new(board.the(b'A')).hazards(board.all(b'M')),
        )
    },
    replay: Some(replay),
};
