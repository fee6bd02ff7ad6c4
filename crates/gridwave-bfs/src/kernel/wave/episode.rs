//! Distances from the wave, without a write for each cell and level.
//!
//! For up to 16 rounds (an *episode*) a window's distances are kept as bit planes, counted from
//! the episode's first level. Two planes hold the level within a round. The others hold the round
//! as a Gray code, in which each step flips one bit, so a round changes one plane: it flips there
//! all cells that are not reached yet.
//!
//! ```text
//!   round   flips     a row of cells, reached in rounds   0 1 2 3
//!     1     plane 0                             plane 0   0 1 1 1
//!     2     plane 1                             plane 1   0 0 1 1
//!     3     plane 0                             plane 0   0 1 1 0
//! ```
//!
//! At the episode's end the planes, still in cache, become `u32`s in one go.

use super::stencil::Levels;
use crate::simd::{Block, PLANES, Plane};

const ROUND_BITS: usize = PLANES - 2;
pub(super) const ROUNDS: u32 = 1 << ROUND_BITS;

/// Notes the level within the round, from 0 to 3, at which each cell was gained.
#[inline(always)]
pub(super) fn note_levels<B: Block>(planes: &mut [Plane; 2], levels: &Levels<B>) {
    let late = levels[4] ^ levels[2];
    if !B::IS_CHEQUERED {
        planes[0].flip(late ^ levels[3] ^ levels[1]);
    }
    planes[1].flip(late);
}

/// All zero between episodes.
#[derive(Clone, Copy, Default)]
pub(super) struct Episode {
    pub(super) level: [Plane; 2],
    /// The last plane is flipped by round 0 alone, so it holds the cells that were still to reach.
    round: [Plane; ROUND_BITS + 1],
}

impl Episode {
    /// Notes that `round` starts with `reached`.
    #[inline(always)]
    pub(super) fn note_round<B: Block>(&mut self, round: u32, reached: B) {
        self.round[(round | ROUNDS).trailing_zeros() as usize].flip(reached ^ B::splat(!0));
    }

    /// The cells gained in the episode, and the bits of their levels in it.
    #[inline(always)]
    pub(super) fn end<B: Block>(&mut self, reached: B) -> (B, [B; PLANES]) {
        let mut planes = [self.level[0].take(); PLANES];
        planes[1] = self.level[1].take();
        let mut binary = B::splat(0);
        for bit in (0..ROUND_BITS).rev() {
            binary = binary ^ self.round[bit].take();
            planes[2 + bit] = binary;
        }
        (reached & self.round[ROUND_BITS].take(), planes)
    }
}
