//! Paths from the wave: one front from the sources, one from the goals, until they meet.
//!
//! ```text
//!   S o o o o .             Each round goes to the front with fewer awake tiles. Two small
//!     . o o x x x .         fronts cover less ground than one large one, and a goal that is
//!           . x x x E       walled in is found out at once.
//! ```

use gridwave_grid::{Cell, Grid};

use super::front::Front;
use super::residues::Residues;
use super::stencil::Stencil;
use super::{Job, ROUND, Wave, cells_of, window};
use crate::base::Path;
use crate::base::Query;
use crate::layout::Prepared;
use crate::simd::{Backend, Window};

impl Wave {
    /// The sources share one start value, nothing overflows, and the goals are sorted.
    pub(crate) fn path(
        &mut self,
        backend: Backend,
        query: Query<'_>,
        goals: &[Cell],
    ) -> Option<Path> {
        let (grid, start, strips) = (query.grid, query.sources[0].start, query.grid.strips());
        let sources = query.sources.iter().map(|source| source.cell);
        if let Some(goal) = sources.clone().filter(|cell| goals.binary_search(cell).is_ok()).min() {
            return Some(Path { cells: vec![goal], distance: start });
        }
        let Self { front, rival, residues, .. } = self;
        residues[0].start(front, strips.tiling(), sources);
        residues[1].start(
            rival,
            strips.tiling(),
            goals.iter().copied().filter(|&goal| grid.is_open(goal)),
        );
        let found = super::run(
            backend,
            grid,
            Meet { fronts: [front, rival], residues, grid, most: query.max - start },
        );
        residues[0].finish(front);
        residues[1].finish(rival);

        let (steps, middle, before) = found.filter(|&(steps, ..)| steps <= query.max - start)?;
        let mut cells = vec![middle; steps as usize + 1];
        residues[0].trace(
            grid,
            &front.reached[0],
            middle,
            cells[..before as usize].iter_mut().rev(),
        );
        residues[1].trace(grid, &rival.reached[0], middle, cells[before as usize + 1..].iter_mut());
        Some(Path { cells, distance: start + steps })
    }
}

struct Meet<'a> {
    fronts: [&'a mut Front; 2],
    residues: &'a mut [Residues; 2],
    grid: &'a Grid,
    most: u32,
}

impl Job for Meet<'_> {
    /// The steps of the path, a cell on it, and the steps before that cell.
    type Output = Option<(u32, Cell, u32)>;

    #[inline(always)]
    fn run<W: Window, S: Stencil>(self) -> Self::Output {
        let (Self { fronts, residues, grid, most }, mut best) = (self, None);
        while best.is_none() && (fronts[0].round + fronts[1].round) * ROUND < most {
            let side = usize::from(fronts[1].awake().len() < fronts[0].awake().len());
            if fronts[side].awake().is_empty() {
                break;
            }
            fronts[side].advance::<W, S>(grid, &mut residues[side]);
            let (own, other) = (&*fronts[side], &*fronts[1 - side]);
            for tile in own
                .awake()
                .iter()
                .map(|awake| awake.tile as usize)
                .filter(|&tile| other.has_touched(tile))
            {
                let shared = own.gained::<W>(tile) & W::load(window(&other.reached[0], tile));
                if shared.is_empty() {
                    continue;
                }
                for (row, col) in cells_of(shared.rows()) {
                    // They had not met before, so each front reached the cell in its latest round.
                    let cell = grid.strips().tiling().cell_at(tile, row, col);
                    let steps = [0, 1].map(|i| {
                        (fronts[i].round + u32::from(i == side)) * ROUND + residues[i].get(cell) + 1
                            - ROUND
                    });
                    let found = (steps[0] + steps[1], cell, steps[0]);
                    best = Some(best.map_or(found, |best| found.min(best)));
                }
            }
            fronts[side].commit::<W>(&mut ());
        }
        best
    }
}
