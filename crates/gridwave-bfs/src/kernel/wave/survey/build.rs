//! The search that makes a survey.

use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, Error, Grid};

use super::{Anchors, Survey};
use crate::kernel::wave::chequer::{self, Squares};
use crate::kernel::wave::front::{Front, Record};
use crate::kernel::wave::sheet::{Layout, Sheet};
use crate::kernel::wave::visit::Reach;
use crate::kernel::wave::{Ground, Wave};
use crate::simd::{Backend, Block, Quartered, Task, Window};

impl Wave {
    /// Every step can be undone, and there are no links. On a chequer, the sources must be of one
    /// colour.
    pub(crate) fn survey(
        &mut self,
        backend: Backend,
        grid: &Grid,
        sources: &[Cell],
        anchors: &Anchors,
    ) -> Result<Survey, Error> {
        let ground = Ground::new(backend, grid, false)?;
        let mut survey = Survey {
            rows: grid.shape().rows(),
            planes: Survey::planes(grid),
            head_start: chequer::head_start(grid, sources.iter().copied()).unwrap_or(0),
            bits: memory::zeroed(Survey::bits_len(grid))?,
            rounds: memory::zeroed(ground.tiling.tiles)?,
        };
        if survey.planes == 1 {
            let front = &mut self.chequer;
            front.start(ground.tiling, Record::Residues)?;
            for &source in sources {
                chequer::for_each_seed(grid, source, |cell, _| front.seed(cell));
            }
            spread(front, &ground, anchors, &mut survey.rounds)?;
            backend.run(Weave { front, survey: &mut survey });
            for &source in sources {
                chequer::for_each_seed(grid, source, |cell, _| {
                    let place = survey.place(cell, 0);
                    survey.bits[place / 8] |= 1 << (place % 8);
                });
            }
        } else {
            let front = &mut self.front;
            front.start(ground.tiling, Record::Residues)?;
            sources.iter().for_each(|&source| front.seed_residue(source));
            spread(front, &ground, anchors, &mut survey.rounds)?;
            for tile in front.touched.iter().map(|&tile| tile as usize) {
                let [low, high] = &front.residues[tile];
                survey.keep(ground.tiling.corner_of(tile), [&high.0, &low.0]);
            }
        }
        Ok(survey)
    }
}

/// Runs a front to its end, and notes the round in which it reaches each anchor.
fn spread<L: Layout>(
    front: &mut Front<L>,
    ground: &Ground<'_>,
    anchors: &Anchors,
    rounds: &mut [u32],
) -> Result<(), Error> {
    let anchors = &anchors.bits[..rounds.len()];
    while !front.is_spent() {
        front.advance(ground, Reach::Full)?;
        let before = &front.reached[0][..];
        for tile in front.awake_tiles() {
            let (word, mask) = anchors[tile];
            let was_reached = before[word] & mask != 0;
            rounds[tile] =
                std::hint::select_unpredictable(was_reached, rounds[tile], front.round + 1);
        }
        front.commit()?;
    }
    Ok(())
}

/// Puts a chequer's high bits in rows, and keeps them.
struct Weave<'a> {
    front: &'a Front<Squares>,
    survey: &'a mut Survey,
}

impl Task for Weave<'_> {
    type Output = ();

    #[inline(always)]
    fn run<W: Window>(self) {
        let Self { front, survey } = self;
        for tile in front.touched.iter().map(|&tile| tile as usize) {
            let high = Quartered::<W>::load(&front.residues[tile][1].0);
            survey.keep(front.tiling.corner_of(tile), [&high.in_rows().rows()]);
        }
    }
}
