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

use crate::simd::{Bits, Block, PLANES, Plane};

const ROUND_BITS: usize = PLANES - 2;
pub(super) const ROUNDS: u32 = 1 << ROUND_BITS;

/// Where a plane is kept: in memory, or as the bits themselves.
pub(super) trait Store<B> {
    fn flip(&mut self, cells: B);
    fn take(&mut self) -> B;
}

impl<W: Block> Store<W> for Plane {
    #[inline(always)]
    fn flip(&mut self, cells: W) {
        (W::load(&self.0) ^ cells).store(&mut self.0);
    }

    #[inline(always)]
    fn take(&mut self) -> W {
        let cells = W::load(&self.0);
        W::splat(0).store(&mut self.0);
        cells
    }
}

impl<B: Bits> Store<B> for B {
    #[inline(always)]
    fn flip(&mut self, cells: B) {
        *self = *self ^ cells;
    }

    #[inline(always)]
    fn take(&mut self) -> B {
        std::mem::replace(self, B::splat(0))
    }
}

/// Notes the level within the round, from 0 to 3, at which each cell was gained.
#[inline(always)]
pub(super) fn note_levels<B: Bits>(planes: &mut [impl Store<B>; 2], levels: &[B; 5]) {
    let late = levels[4] ^ levels[2];
    if !B::IS_CHEQUERED {
        planes[0].flip(late ^ levels[3] ^ levels[1]);
    }
    planes[1].flip(late);
}

/// All zero between episodes.
#[derive(Clone, Copy)]
pub(super) struct Episode<P> {
    level: [P; 2],
    /// The last plane is flipped by round 0 alone, so it holds the cells that were still to reach.
    round: [P; ROUND_BITS + 1],
}

impl<P: Copy> Episode<P> {
    #[inline(always)]
    pub(super) fn new(zero: P) -> Self {
        Self { level: [zero; 2], round: [zero; ROUND_BITS + 1] }
    }

    #[inline(always)]
    pub(super) fn note<B: Bits>(&mut self, round: u32, levels: &[B; 5])
    where
        P: Store<B>,
    {
        note_levels(&mut self.level, levels);
        self.round[(round | ROUNDS).trailing_zeros() as usize].flip(levels[0] ^ B::splat(!0));
    }

    /// The cells gained in the episode, and the bits of their levels in it.
    #[inline(always)]
    pub(super) fn end<B: Bits>(&mut self, reached: B) -> (B, [B; PLANES])
    where
        P: Store<B>,
    {
        let (mut planes, mut binary) = ([self.level[0].take(); PLANES], B::splat(0));
        planes[1] = self.level[1].take();
        for bit in (0..ROUND_BITS).rev() {
            binary = binary ^ self.round[bit].take();
            planes[2 + bit] = binary;
        }
        (reached & self.round[ROUND_BITS].take(), planes)
    }
}
