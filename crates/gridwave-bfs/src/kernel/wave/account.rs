//! In corridors one cell wide a visit gains only a few cells, and a queue is faster. So a job keeps
//! an account of what it has lost to a queue, and gives up once that would pay for the change.

use super::Ground;
use super::front::Front;
use super::sheet::{Layout, Sheet};
use super::stencil::Stencil;
use crate::simd::{Block, Rows, Task, Window};

/// The rounds from one look at the account to the next.
const AUDIT: u32 = 16;

/// Times are counted in the cells that a queue with 4 moves works through.
#[derive(Default)]
pub(super) struct Account {
    /// How much longer than a queue the wave has taken, since it was last ahead.
    pub(super) loss: usize,
    /// How long a queue would have taken so far.
    work: usize,
    /// The cost of a visit, if it is not the back end's own.
    visit_cost: Option<usize>,
}

impl Account {
    /// An account that reads the same on every processor, so that each gives the same route.
    pub(super) fn for_route() -> Self {
        Self { visit_cost: Some(13), ..Self::default() }
    }

    /// Enters a sample that stands for [`AUDIT`] like it.
    #[inline]
    fn enter(&mut self, cost: usize, gained: usize, stencil: Stencil) {
        let work = gained * cell_cost(stencil) * AUDIT as usize;
        self.loss = self.loss.saturating_add(cost * AUDIT as usize).saturating_sub(work);
        self.work = self.work.saturating_add(work);
    }

    /// Whether a queue should run the job again from its start.
    #[inline]
    pub(super) fn favours_restart(&self, ground: &Ground<'_>) -> bool {
        self.loss > self.work / 2 + ground.grid.shape().cell_count() / 32
    }

    /// Looks at a front between its advance and its commit.
    #[inline]
    pub(super) fn audit<L: Layout>(&mut self, front: &Front<L>, ground: &Ground<'_>) {
        if front.round % AUDIT == AUDIT - 1 {
            let (cost, gained) = ground.backend.run(Sample(front, self.visit_cost));
            self.enter(cost, gained, ground.stencil);
        }
    }
}

/// About how long the flat queue takes for a cell.
fn cell_cost(stencil: Stencil) -> usize {
    match stencil {
        Stencil::Four | Stencil::MaskedFour => 1,
        _ => 2,
    }
}

/// The time that a round took, and the cells that it gained.
struct Sample<'a, L>(&'a Front<L>, Option<usize>);

impl<L: Layout> Task for Sample<'_, L> {
    type Output = (usize, usize);

    #[inline(always)]
    fn run<W: Window>(self) -> Self::Output {
        let Self(front, visit_cost) = self;
        let visit_cost = visit_cost.unwrap_or(W::VISIT_COST);
        let mut gained = 0;
        let mut words = Rows::default();
        for tile in front.awake_tiles() {
            let before = L::Sheet::<W>::of_tile(&front.reached[0], front.tiling, tile);
            let after = L::Sheet::<W>::of_tile(&front.reached[1], front.tiling, tile);
            (before ^ after).store(&mut words);
            gained += words.iter().map(|word| word.count_ones()).sum::<u32>() as usize;
        }
        // The work between rounds counts as two visits.
        ((front.awake_count + 2) * visit_cost * L::THIRDS / 3, gained)
    }
}
