//! Escapes from the wave.
//!
//! A hazard is a second front. The walker gets out by an exit just if it is nearer to that exit
//! than the hazard is, and then any shortest path is safe. So the fronts need not be exact about
//! each other. Each only drops what the other had reached before the round, to save work, and a
//! close race for an exit is replayed level by level. The hazard runs one level ahead, so that it
//! also wins the ties.

use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, Error};

use super::account::Account;
use super::front::{Front, Record, beside};
use super::marks::Marks;
use super::sheet::join;
use super::visit::Reach;
use super::{Ground, ROUND, Wave, cells_of, window};
use crate::base::{Path, Query, Source};
use crate::kernel::Attempt;
use crate::layout::strips::Tiling;
use crate::simd::{Backend, Rows, Task, Window};

/// Where a walk may end.
#[derive(Clone, Copy)]
pub(crate) enum Exits<'a> {
    /// Sorted cells of the grid.
    Cells(&'a [Cell]),
    Edge,
}

impl Wave {
    /// A shortest path to the first of the nearest exits that the walker reaches before any of
    /// `hazards`. All sources and hazards share one start value, nothing overflows, every step can
    /// be undone, and there are no links.
    pub(crate) fn escape(
        &mut self,
        backend: Backend,
        query: Query<'_>,
        exits: Exits<'_>,
        hazards: &[Source],
        may_give_up: bool,
    ) -> Result<Attempt<Option<Path>>, Error> {
        let Self { front: walker, rival: hazard, marks, .. } = self;
        let ground = Ground::new(backend, query.grid, false)?;
        let start = query.sources[0].start;
        mark_exits(marks, &ground, exits)?;
        hazard.start(ground.tiling, Record::Nothing)?;
        hazards.iter().for_each(|source| hazard.seed(source.cell));
        let sources = query.sources.iter().map(|source| source.cell);
        let unharmed = sources.filter(|&cell| !ground.tiling.has(&hazard.reached[0], cell));
        if let Some(exit) = unharmed.clone().filter(|&cell| marks.contains(cell)).min() {
            return Ok(Attempt::Done(Some(Path { cells: vec![exit], distance: start })));
        }
        walker.start(ground.tiling, Record::Residues)?;
        unharmed.for_each(|cell| walker.seed_residue(cell));

        hazard.advance(&ground, Reach::HeadStart)?;
        hazard.commit()?;
        let most = query.max - start;
        let mut best = None;
        let mut account = Account::for_route();
        while best.is_none() && !walker.is_spent() && walker.round * ROUND < most {
            if may_give_up && account.favours_restart(&ground) {
                return Ok(Attempt::GaveUp);
            }
            walker.advance(&ground, Reach::Except(&hazard.reached[0]))?;
            best = first_out(walker, hazard, marks, &ground);
            hazard.advance(&ground, Reach::Except(&walker.reached[0]))?;
            account.audit(walker, &ground);
            if !hazard.is_spent() {
                account.audit(hazard, &ground);
            }
            hazard.commit()?;
            walker.commit()?;
        }

        let Some((steps, exit)) = best.filter(|&(steps, _)| steps <= most) else {
            return Ok(Attempt::Done(None));
        };
        let mut cells = memory::filled(steps as usize + 1, exit)?;
        walker.trace(query.grid, exit, &mut cells[1..])?;
        cells.reverse();
        Ok(Attempt::Done(Some(Path { cells, distance: start + steps })))
    }
}

fn mark_exits(marks: &mut Marks, ground: &Ground<'_>, exits: Exits<'_>) -> Result<(), Error> {
    marks.reset(ground.tiling);
    match exits {
        Exits::Cells(cells) => cells.iter().try_for_each(|&cell| marks.add(cell)),
        Exits::Edge => {
            marks.add_top_and_bottom(ground.grid.shape())?;
            marks.add_sides(ground.grid.shape())
        }
    }
}

/// The first exit that the walker has gained in this round ahead of the hazard, and its steps.
fn first_out(
    walker: &Front,
    hazard: &Front,
    exits: &Marks,
    ground: &Ground<'_>,
) -> Option<(u32, Cell)> {
    let mut best = None;
    for tile in walker.awake_tiles() {
        let Some(gained) = exits.in_tile(tile).and_then(|exits| walker.gained(tile, exits)) else {
            continue;
        };
        let held = ground.backend.run(Replay { front: hazard, ground, tile });
        for exit in cells_of(ground.tiling, tile, gained) {
            let level = walker.residue(exit);
            let (row, bit) = Tiling::place_of(exit);
            if held[level as usize][row] >> bit & 1 == 0 {
                let found = (walker.round * ROUND + level + 1, exit);
                best = Some(best.map_or(found, |best| found.min(best)));
            }
        }
    }
    best
}

/// The cells of a tile that a front holds before each level of the coming round.
struct Replay<'a> {
    front: &'a Front,
    ground: &'a Ground<'a>,
    tile: usize,
}

impl Task for Replay<'_> {
    type Output = [Rows; ROUND as usize];

    #[inline(always)]
    fn run<W: Window>(self) -> Self::Output {
        let Self { front, ground, tile } = self;
        let [.., left, right] = beside(tile, ground.tiling);
        let words = &front.reached[0];
        let start: W = join(window(words, left), window(words, tile), window(words, right));
        let mut held = [start.rows(); ROUND as usize];
        for level in 1..held.len() {
            held[level] = ground.grow(tile, W::load(&held[level - 1])).rows();
        }
        held
    }
}
