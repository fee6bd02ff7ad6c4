//! Drawings of why an answer is what it is.

use std::collections::HashMap;
use std::fmt;

use gridwave_bfs::{Cell, Error, Grid, IntoCells, Path, Race};
use gridwave_grid::raw::framed;

use crate::Problem;
use crate::board::Board;
use crate::format::Cases;

/// The most rows, and columns, that are drawn.
const DRAWN: usize = 64;

pub(crate) fn case(problem: &Problem, number: usize, board: &Board) -> Result<String, Error> {
    let title =
        if problem.format.cases == Cases::One { String::new() } else { format!("Case {number}. ") };
    if board.shape.lines().max(board.shape.cols()) > DRAWN {
        return Ok(format!("{title}The {} board is too large to draw.\n", board.shape));
    }
    Ok(title + &(problem.drawing)(board)?)
}

/// Adds why the answer is one more than the drawing shows.
pub(crate) fn counting_cells(drawing: String) -> String {
    drawing
        + "This judge counts a path's cells, the first one too, so its answer is the steps plus 1.\n"
}

pub(crate) fn regions(grid: &Grid) -> Result<String, Error> {
    let regions = gridwave_bfs::regions(grid)?;
    let label = |cell| regions.label(cell).map_or("#".into(), |label| label.to_string());
    Ok(format!("Each cell's region:\n{}", fmt::from_fn(|f| framed(f, grid.shape(), label))))
}

pub(crate) fn distances(grid: &Grid, sources: impl IntoCells) -> Result<String, Error> {
    let map = gridwave_bfs::distances(grid, sources)?;
    Ok(format!(
        "Each cell's distance from the start; # is a wall and . is out of reach:\n{}",
        map.on(grid)
    ))
}

pub(crate) fn race(board: &Board, grid: &Grid, race: Race) -> Result<String, Error> {
    let (hazard, walker) = (race.hazard_ticks(grid)?, race.walker_ticks(grid)?);
    let escape = race.escape(grid)?;
    let steps_off = escape.as_ref().is_some_and(|out| out.ticks() as usize == out.cells().len());
    Ok(format!(
        "The tick at which the hazard arrives:\n{}The tick at which the walker can, if that is sooner:\n{}{}{}",
        hazard.on(grid),
        walker.on(grid),
        walk(board, escape.as_ref().map(|escape| escape.cells())),
        if steps_off { "Stepping off the map takes one more tick.\n" } else { "" },
    ))
}

pub(crate) fn path(board: &Board, path: Option<&Path>) -> String {
    walk(board, path.map(Path::cells))
}

/// The board, with the step at which the route is last on each of its cells.
pub(crate) fn walk(board: &Board, cells: Option<&[Cell]>) -> String {
    let Some(cells) = cells else { return "There is no route.\n".into() };
    let steps: HashMap<Cell, usize> = cells.iter().copied().zip(0..).collect();
    let label = |cell| {
        let step = steps.get(&cell).map(|step| format!("({step})")).unwrap_or_default();
        format!("{step}{}", char::from(board.at(cell)))
    };
    format!(
        "A best route, with its steps in brackets:\n{}",
        fmt::from_fn(|f| framed(f, board.shape, label))
    )
}
