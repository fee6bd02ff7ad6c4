//! Paths from the wave: one front from the sources, one from the goals, until they meet.
//!
//! ```text
//!   S o o o o .             Each round goes to the front with fewer awake tiles. Two small
//!     . o o x x x .         fronts cover less ground than one large one, and a goal that is
//!           . x x x E       walled in is found out at once.
//! ```

use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, Error};

use super::front::{Front, Record};
use super::visit::Reach;
use super::{Ground, ROUND, Wave, cells_of, links, window};
use crate::base::{Path, Query};
use crate::simd::Backend;

/// A cell that both fronts have reached. The least is on a shortest path.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Meeting {
    steps: u32,
    cell: Cell,
    /// The steps from a source to the cell.
    before: u32,
}

impl Wave {
    /// The sources share one start value, nothing overflows, every step can be undone, and the
    /// goals are sorted.
    pub(crate) fn path(
        &mut self,
        backend: Backend,
        query: Query<'_>,
        goals: &[Cell],
    ) -> Result<Option<Path>, Error> {
        let grid = query.grid;
        let start = query.sources[0].start;
        let sources = query.sources.iter().map(|source| source.cell);
        if let Some(goal) = sources.clone().filter(|cell| goals.binary_search(cell).is_ok()).min() {
            return Ok(Some(Path { cells: vec![goal], distance: start }));
        }
        let Self { front, rival, marks, links, .. } = self;
        let ground = Ground::new(backend, grid, false)?;
        let goals = goals.iter().copied().filter(|&goal| grid.is_open(goal));
        front.start(ground.tiling, Record::Residues)?;
        rival.start(ground.tiling, Record::Residues)?;
        sources.clone().for_each(|cell| front.seed_residue(cell));
        goals.clone().for_each(|cell| rival.seed_residue(cell));
        links::mark_ends(marks, &ground, query)?;
        links[0].start(marks, query, sources)?;
        links[1].start(marks, query, goals)?;

        let fronts = [front, rival];
        let most = query.max - start;
        let mut best = None;
        while best.is_none() && (fronts[0].round + fronts[1].round) * ROUND < most {
            let side = usize::from(fronts[1].awake_count < fronts[0].awake_count);
            if fronts[side].is_spent() {
                break;
            }
            fronts[side].advance(&ground, Reach::Full)?;
            links[side].follow(fronts[side], marks, &ground, query)?;
            best = meeting([fronts[0], fronts[1]], side);
            fronts[side].commit()?;
        }

        let Some(best) = best.filter(|best| best.steps <= most) else { return Ok(None) };
        let mut cells = memory::filled(best.steps as usize + 1, best.cell)?;
        let (before, rest) = cells.split_at_mut(best.before as usize);
        fronts[0].trace(grid, best.cell, before)?;
        before.reverse();
        fronts[1].trace(grid, best.cell, &mut rest[1..])?;
        Ok(Some(Path { cells, distance: start + best.steps }))
    }
}

/// The best cell that the front on `side` has just gained of the other's.
fn meeting(fronts: [&Front; 2], side: usize) -> Option<Meeting> {
    let own = fronts[side];
    let other = fronts[1 - side];
    let mut best = None;
    for tile in own.awake_tiles().filter(|&tile| other.has_touched(tile)) {
        let Some(shared) = own.gained(tile, window(&other.reached[0], tile)) else { continue };
        for cell in cells_of(own.tiling, tile, shared) {
            // They had not met before, so each front reached the cell in its latest round.
            let [before, after] = [0, 1].map(|i| {
                let rounds = fronts[i].round + u32::from(i == side);
                rounds * ROUND + fronts[i].residue(cell) + 1 - ROUND
            });
            let found = Meeting { steps: before + after, cell, before };
            best = Some(best.map_or(found, |best| found.min(best)));
        }
    }
    best
}
