//! Escapes from the wave.
//!
//! A hazard is a second front. The walker gets out by an exit just if it is nearer to that exit
//! than the hazard is, and then any shortest path is safe. So the fronts need not be exact about
//! each other. Each only keeps out of what the other had reached before the round, to save work,
//! and a close race for an exit is replayed level by level. The hazard runs one level ahead, so
//! that it also wins the ties.

use gridwave_grid::{Cell, Grid};

use super::front::{Awake, Front, Recorder};
use super::residues::Residues;
use super::stencil::{Once, Stencil};
use super::{Job, ROUND, Wave, cells_of, window};
use crate::base::Path;
use crate::base::{Query, Source};
use crate::layout::Prepared;
use crate::layout::strips::{TILE, Tiling};
use crate::simd::{Backend, Plane, Window};

/// Where a walk may end.
#[derive(Clone, Copy)]
pub(crate) enum Exits<'a> {
    /// Sorted cells of the grid.
    Cells(&'a [Cell]),
    Edge,
}

#[derive(Default)]
pub(super) struct Buffers {
    /// For each tile, 0 or its place in `exits` plus 1. All zero between searches.
    places: Vec<u32>,
    exits: Vec<(usize, Plane)>,
}

impl Wave {
    /// A shortest path to the first of the nearest exits that the walker reaches before any of
    /// `hazards`. All sources and hazards share one start value, and nothing overflows.
    pub(crate) fn escape(
        &mut self,
        backend: Backend,
        query: Query<'_>,
        exits: Exits<'_>,
        hazards: &[Source],
    ) -> Option<Path> {
        let (grid, shape, start) = (query.grid, query.grid.shape(), query.sources[0].start);
        let (Self { front, rival, exits: buffers, residues: [residues, _], .. }, tiling) =
            (self, grid.strips().tiling());
        let is_exit = |cell: &Cell| match exits {
            Exits::Cells(cells) => cells.binary_search(cell).is_ok(),
            Exits::Edge => {
                cell.row.min(cell.col) == 0
                    || cell.row + 1 == shape.rows()
                    || cell.col + 1 == shape.cols()
            }
        };
        rival.start(tiling, hazards.iter().map(|hazard| hazard.cell));
        let walkers = query
            .sources
            .iter()
            .map(|source| source.cell)
            .filter(|&cell| !tiling.has(&rival.reached[0], cell));
        if let Some(exit) = walkers.clone().filter(is_exit).min() {
            return Some(Path { cells: vec![exit], distance: start });
        }
        residues.start(front, tiling, walkers);

        buffers.prepare(grid, exits);
        let found = super::run(backend, grid, Run { front, rival, buffers, residues, query });
        residues.finish(front);
        let path = found.map(|(steps, exit)| {
            let mut cells = vec![exit; steps as usize + 1];
            residues.trace(grid, &front.reached[1], exit, cells[..steps as usize].iter_mut().rev());
            Path { cells, distance: start + steps }
        });
        buffers.exits.drain(..).for_each(|(tile, _)| buffers.places[tile] = 0);
        path
    }
}

impl Buffers {
    fn prepare(&mut self, grid: &Grid, exits: Exits<'_>) {
        let (tiling, rows, cols) =
            (grid.strips().tiling(), grid.shape().rows(), grid.shape().cols());
        if self.places.len() < tiling.tiles {
            self.places.resize(tiling.tiles, 0);
        }
        // Marks a block of cells within one tile.
        let mut mark = |cell: Cell, height: usize, width: usize| {
            let (tile, (row, bit)) = (tiling.tile_of(cell), Tiling::place_of(cell));
            if self.places[tile] == 0 {
                self.exits.push((tile, Plane::default()));
                self.places[tile] = self.exits.len() as u32;
            }
            let plane = &mut self.exits[self.places[tile] as usize - 1].1;
            plane.0[row..row + height]
                .iter_mut()
                .for_each(|bits| *bits |= ((1 << width) - 1) << bit);
        };
        match exits {
            Exits::Cells(cells) => cells.iter().for_each(|&cell| mark(cell, 1, 1)),
            Exits::Edge => {
                for col in (0..cols).step_by(TILE) {
                    [0, rows - 1].into_iter().for_each(|row| mark(Cell::new(row, col), 1, TILE));
                }
                for row in (0..rows).step_by(TILE) {
                    [0, cols - 1].into_iter().for_each(|col| mark(Cell::new(row, col), TILE, 1));
                }
            }
        }
    }
}

struct Run<'a> {
    front: &'a mut Front,
    rival: &'a mut Front,
    buffers: &'a Buffers,
    residues: &'a mut Residues,
    query: Query<'a>,
}

impl Job for Run<'_> {
    /// The steps to the exit, and the exit. The last round is left uncommitted.
    type Output = Option<(u32, Cell)>;

    #[inline(always)]
    fn run<W: Window, S: Stencil>(self) -> Self::Output {
        let Self { front, rival, buffers, residues, query } = self;
        let (strips, most) = (query.grid.strips(), query.max - query.sources[0].start);
        rival.advance::<W, Once<S>>(query.grid, &mut ());
        rival.commit::<W>(&mut ());
        while !front.awake().is_empty() && front.round * ROUND < most {
            rival.advance::<W, S>(query.grid, &mut Hazard { walker: &front.reached[0] });
            front.advance::<W, S>(query.grid, &mut Walker { hazard: &rival.reached[0], residues });

            let mut best = None;
            for tile in front.awake().iter().map(|awake| awake.tile as usize) {
                let Some(place) = buffers.places[tile].checked_sub(1) else { continue };
                let exits = front.gained::<W>(tile) & W::load(&buffers.exits[place as usize].1.0);
                if exits.is_empty() {
                    continue;
                }
                let open = W::load(window(strips.words(), tile));
                let hazard = S::round(rival.before::<W>(tile), open);
                let walker = S::round(front.before::<W>(tile), open);
                for level in 1..=ROUND as usize {
                    if let Some((row, col)) =
                        cells_of((exits & walker[level]).and_not(hazard[level - 1]).rows()).next()
                    {
                        let found = (
                            front.round * ROUND + level as u32,
                            strips.tiling().cell_at(tile, row, col),
                        );
                        best = Some(best.map_or(found, |best| found.min(best)));
                    }
                }
            }
            if best.is_some() {
                return best.filter(|&(steps, _)| steps <= most);
            }
            rival.commit::<W>(&mut ());
            front.commit::<W>(&mut ());
        }
        None
    }
}

struct Hazard<'a> {
    walker: &'a [u32],
}

impl<W: Window> Recorder<W> for Hazard<'_> {
    const IS_HALO_EXACT: bool = false;

    #[inline(always)]
    fn passable(&self, tile: usize, open: W) -> W {
        open.and_not(W::load(window(self.walker, tile)))
    }
}

struct Walker<'a> {
    hazard: &'a [u32],
    residues: &'a mut Residues,
}

impl<W: Window> Recorder<W> for Walker<'_> {
    const IS_HALO_EXACT: bool = false;

    #[inline(always)]
    fn passable(&self, tile: usize, open: W) -> W {
        open.and_not(W::load(window(self.hazard, tile)))
    }

    #[inline(always)]
    fn visit(&mut self, awake: Awake, round: u32, levels: &[W; 5]) {
        self.residues.visit(awake, round, levels);
    }
}
