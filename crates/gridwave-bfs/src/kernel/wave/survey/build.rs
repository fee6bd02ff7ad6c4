//! The search that makes a survey.

use gridwave_grid::{Cell, Error, Grid};

use super::{Anchors, Survey};
use crate::kernel::wave::chequer::{self, Chequer, Squares};
use crate::kernel::wave::episode::Store;
use crate::kernel::wave::front::{Awake, Front, Recorder};
use crate::kernel::wave::residues::Residues;
use crate::kernel::wave::sheet::{InRows, Layout, Sheet};
use crate::kernel::wave::stencil::Stencil;
use crate::kernel::wave::{self, Job, Wave};
use crate::layout::strips::Tiling;
use crate::simd::{Backend, Plane, Quartered, Task, Window};

impl Wave {
    /// With 4 moves, the sources must be of one colour.
    pub(crate) fn survey(
        &mut self,
        backend: Backend,
        grid: &Grid,
        sources: &[Cell],
        anchors: &Anchors,
    ) -> Result<Survey, Error> {
        let ((planes, bytes, tiles), tiling) = (Survey::lens(grid), Tiling::new(grid.shape()));
        let (sources, rows) = (sources.iter().copied(), grid.shape().rows());
        let head_start = chequer::head_start(grid, sources.clone()).unwrap_or(0);
        let mut found =
            Survey { rows, planes, head_start, bits: zeros(bytes)?, rounds: zeros(tiles)? };
        let survey = &mut found;
        if planes == 1 {
            let Self { chequer: front, late: recorder, .. } = self;
            recorder.0.resize(recorder.0.len().max(tiles), Plane::default());
            let seeds = || {
                sources
                    .clone()
                    .flat_map(|source| chequer::seeds(grid, source))
                    .map(|(cell, _)| cell)
            };
            front.start(tiling, seeds());
            backend.run(Spread { front, recorder, grid, anchors, survey });
            for cell in seeds() {
                let place = survey.place(cell, 0);
                survey.bits[place / 8] |= 1 << (place % 8);
            }
        } else {
            let Self { front, residues: [recorder, _], .. } = self;
            recorder.start(front, tiling, sources);
            wave::run(backend, grid, Spread { front, recorder, grid, anchors, survey });
        }
        Ok(found)
    }
}

fn zeros<T: Clone + Default>(len: usize) -> Result<Vec<T>, Error> {
    let mut values = Vec::new();
    values.try_reserve_exact(len).map_err(|_| Error::out_of_memory(len * size_of::<T>()))?;
    values.resize(len, T::default());
    Ok(values)
}

/// For each tile, its cells that were reached in the second half of a round. All zero between searches.
#[derive(Default)]
pub(in crate::kernel::wave) struct Late(Vec<Plane>);

impl<W: Sheet> Recorder<W> for Late {
    #[inline(always)]
    fn visit(&mut self, awake: Awake, _: u32, levels: &[W; 5]) {
        self.0[awake.tile as usize].flip(levels[4] ^ levels[2]);
    }
}

struct Spread<'a, L, R> {
    front: &'a mut Front<L>,
    recorder: &'a mut R,
    grid: &'a Grid,
    anchors: &'a Anchors,
    survey: &'a mut Survey,
}

impl<L: Layout, R> Spread<'_, L, R> {
    #[inline(always)]
    fn spread<W: Sheet<Layout = L>, S: Stencil>(&mut self)
    where
        R: Recorder<W>,
    {
        let Self { front, recorder, grid, anchors, survey } = self;
        let (anchors, rounds) = (&anchors.bits[..], &mut survey.rounds[..anchors.bits.len()]);
        let mut recorder = Anchored { recorder: *recorder, anchors, rounds };
        while !front.awake().is_empty() {
            front.advance::<W, S>(grid, &mut recorder);
            front.commit::<W>(&mut ());
        }
    }
}

/// A recorder that also notes the anchors' rounds.
struct Anchored<'a, R> {
    recorder: &'a mut R,
    anchors: &'a [(usize, u32)],
    rounds: &'a mut [u32],
}

impl<W: Sheet, R: Recorder<W>> Recorder<W> for Anchored<'_, R> {
    #[inline(always)]
    fn peek(&mut self, tile: usize, round: u32, before: &[u32]) {
        let (word, mask) = self.anchors[tile];
        let was_reached = before[word] & mask != 0;
        self.rounds[tile] =
            std::hint::select_unpredictable(was_reached, self.rounds[tile], round + 1);
    }

    #[inline(always)]
    fn visit(&mut self, awake: Awake, round: u32, levels: &[W; 5]) {
        self.recorder.visit(awake, round, levels);
    }
}

impl Job for Spread<'_, InRows, Residues> {
    type Output = ();

    #[inline(always)]
    fn run<W: Window, S: Stencil>(mut self) {
        self.spread::<W, S>();
        self.recorder.finish(self.front);
        let tiling = Tiling::new(self.grid.shape());
        for tile in self.front.touched.iter().map(|&tile| tile as usize) {
            let [low, high] = self.recorder.planes(tile);
            self.survey.keep(tiling.corner_of(tile), [&high.0, &low.0]);
        }
    }
}

impl Task for Spread<'_, Squares, Late> {
    type Output = ();

    #[inline(always)]
    fn run<W: Window>(mut self) {
        self.spread::<Quartered<W>, Chequer>();
        let tiling = Tiling::new(self.grid.shape());
        for tile in self.front.touched.iter().map(|&tile| tile as usize) {
            let late: Quartered<W> = self.recorder.0[tile].take();
            self.survey.keep(tiling.corner_of(tile), [&late.in_rows().rows()]);
        }
    }
}
