//! Advent of Code 2022, day 24: cross a valley of winds, go back, and cross again.

use std::sync::Arc;

use gridwave_bfs::{Cell, CellSet, Error, Escape, Grid, IntoCells, Move, Race, Shape};

use crate::board::Board;
use crate::format::{Body, Format, MAX_CELLS};
use crate::problem::or;
use crate::promise::Promise;
use crate::{Problem, explain};

/// The ticks from the first gap to the second; and the ticks there, back and there again.
///
/// Each wind makes its move every tick, and wraps round inside the valley's outermost cells.
pub fn solve(
    valley: &Grid,
    gaps: [Cell; 2],
    winds: &[(Cell, Move)],
) -> Result<(Option<u32>, Option<u32>), Error> {
    let trips = trips(valley, gaps, winds)?;
    Ok((trips.first().map(Escape::ticks), trips.get(2).map(Escape::ticks)))
}

/// As many of the three trips as can be made. A gap is safe to wait in, so sooner is never worse.
fn trips(
    valley: &Grid,
    [top, bottom]: [Cell; 2],
    winds: &[(Cell, Move)],
) -> Result<Vec<Escape>, Error> {
    let (phases, mut trips) = (phases(valley, winds)?, Vec::new());
    for (from, to) in [(top, bottom), (bottom, top), (top, bottom)] {
        let race = Race::default().walker(from, trips.last().map_or(0, Escape::ticks)).exits(to);
        let Some(trip) = race.obstacles(phases.clone()).escape(valley)? else { break };
        trips.push(trip);
    }
    Ok(trips)
}

/// Where the winds are at each tick, until they are all back where they began.
fn phases(valley: &Grid, winds: &[(Cell, Move)]) -> Result<Arc<[CellSet]>, Error> {
    // Each half repeats far sooner than both do together.
    let (across, others): (Vec<_>, Vec<_>) = winds.iter().partition(|(_, step)| step.rows() == 0);
    let count = period(valley.shape(), winds)?;
    let (across, others) = (blow(valley, across)?, blow(valley, others)?);
    let mut phases = vec![CellSet::default(); count];
    for (phase, (a, b)) in phases.iter_mut().zip(across.iter().cycle().zip(others.iter().cycle())) {
        for (word, (a, b)) in phase.reset(valley)?.iter_mut().zip(a.words().iter().zip(b.words())) {
            *word = a | b;
        }
    }
    Ok(phases.into())
}

/// The cells along a side of the valley, without its frame.
fn inner(len: usize) -> usize {
    len.max(3) - 2
}

/// The ticks after which all winds are back where they began.
fn period(shape: Shape, winds: &[(Cell, Move)]) -> Result<usize, Error> {
    let lap = |len, axis: fn(Move) -> i32| {
        if winds.iter().any(|wind| axis(wind.1) != 0) { inner(len) } else { 1 }
    };
    let (rows, cols) = (lap(shape.rows(), Move::rows), lap(shape.cols(), Move::cols));
    let period =
        (1..=cols).map(|times| times * rows).find(|period| period % cols == 0).unwrap_or(1);
    Shape::new_3d(period, shape.rows(), shape.cols()).within_limit(MAX_CELLS)?;
    Ok(period)
}

/// The cells of these winds at each tick of their own period.
fn blow(valley: &Grid, mut winds: Vec<(Cell, Move)>) -> Result<Vec<CellSet>, Error> {
    let shape = valley.shape();
    let along = |at: usize, by: i32, len: usize| match at as i64 + i64::from(by) {
        moved if by == 0 || (1..=inner(len) as i64).contains(&moved) => moved as usize,
        moved => (moved - 1).rem_euclid(inner(len) as i64) as usize + 1,
    };
    let count = period(shape, &winds)?;
    let tick = |_| {
        let phase = CellSet::from_cells(valley, Vec::from_iter(winds.iter().map(|wind| wind.0)));
        for (cell, step) in &mut winds {
            *cell = Cell::new(
                along(cell.row, step.rows(), shape.rows()),
                along(cell.col, step.cols(), shape.cols()),
            );
        }
        phase
    };
    (0..count).map(tick).collect()
}

fn parts(board: &Board) -> ([Cell; 2], Vec<(Cell, Move)>) {
    let top = board.the(b'.');
    let kinds = [(b'^', (-1, 0)), (b'v', (1, 0)), (b'<', (0, -1)), (b'>', (0, 1))].into_iter();
    let winds = kinds.flat_map(|(symbol, step)| {
        board.all(symbol).into_cells().map(move |cell| (cell, step.into()))
    });
    ([top, board.all(b'.').into_cells().last().unwrap_or(top)], winds.collect())
}

pub(crate) fn on_board(board: &Board) -> Result<(Option<u32>, Option<u32>), Error> {
    let (gaps, winds) = parts(board);
    solve(&board.without(b'#')?, gaps, &winds)
}

pub(crate) const PROBLEM: Problem = Problem {
    names: &["aoc-2022-24"],
    rule: "Cross a valley of moving winds; then there, back and there again",
    format: Format { header: &[], body: Body::Framed, symbols: b".#><^v", ..Format::USUAL },
    largest: Shape::new(37, 122),
    promise: Promise::Valley,
    answer: |board| {
        on_board(board).map(|(there, thrice)| format!("{}\n{}", or(there, "-1"), or(thrice, "-1")))
    },
    drawing: |board| {
        let (gaps, winds) = parts(board);
        let trips = trips(&board.without(b'#')?, gaps, &winds)?;
        let trip = |i: usize| {
            format!("Trip {}. {}", i + 1, explain::walk(board, trips.get(i).map(Escape::cells)))
        };
        Ok((0..3.min(trips.len() + 1)).map(trip).collect())
    },
    replay: None,
};
