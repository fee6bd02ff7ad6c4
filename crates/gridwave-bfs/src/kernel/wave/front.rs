//! A front that crosses the tiles, a round at a time.

#![allow(unsafe_code)]

use std::ops::Range;

use gridwave_grid::{Cell, Grid};

use super::ones;
use super::sheet::{InRows, Layout, Sheet};
use super::stencil::Stencil;
use crate::layout::strips::{Aligned, Tiling};
use crate::simd::Plane;

/// A tile's state has a bit for each side on which the neighbour is awake: above, below, left and
/// right. These follow.
const AWAKE: u8 = 1 << 4;
const TOUCHED: u8 = 1 << 5;

/// The most visits in a row. What comes of each is a bit of a `u64`.
const BATCH: usize = 64;

#[derive(Clone, Copy, Default)]
pub(super) struct Awake {
    pub(super) tile: u32,
    /// The round in which it woke.
    pub(super) since: u32,
    /// A small number that no other awake tile has, for a recorder to find its notes by.
    pub(super) slot: u32,
    has_front: bool,
}

/// Keeps what a job needs from the visits.
pub(super) trait Recorder<W: Sheet> {
    /// The most rounds that a tile may stay awake before it is reported as settled.
    const LONGEST: u32 = u32::MAX;
    /// Whether a cell that is passable in a halo is passable in its own tile too.
    const IS_HALO_EXACT: bool = true;

    /// Makes room for slots below `slots`.
    #[inline(always)]
    fn reserve(&mut self, _slots: usize) {}

    /// The cells of a tile's window that the front may enter.
    #[inline(always)]
    fn passable(&self, _tile: usize, open: W) -> W {
        open
    }

    /// Sees the layer from before the round, as a tile is visited.
    #[inline(always)]
    fn peek(&mut self, _tile: usize, _round: u32, _before: &[u32]) {}

    /// Sees the reached cells before the round and after each of its levels.
    #[inline(always)]
    fn visit(&mut self, _awake: Awake, _round: u32, _levels: &[W; 5]) {}

    /// Sees the reached cells of a tile that goes to sleep, or has been awake for too long.
    #[inline(always)]
    fn settle(&mut self, _awake: Awake, _reached: W) {}
}

impl<W: Sheet> Recorder<W> for () {}

#[derive(Default)]
pub(super) struct Front<L = InRows> {
    layout: L,
    tiling: Tiling,
    /// The reached cells before the round, and after it. The two agree on sleeping tiles.
    pub(super) reached: [Aligned; 2],
    pub(super) round: u32,
    states: Vec<u8>,
    /// The first `awake_count` are awake. The rest hold the free slots.
    awake: Vec<Awake>,
    awake_count: usize,
    /// What each visit of a batch gained of its sleeping neighbours.
    spills: Vec<Plane>,
    /// The places in `awake` of the tiles to settle, rising.
    settling: Vec<u32>,
    /// The tiles that have been awake, which are the only ones to clear.
    pub(super) touched: Vec<u32>,
}

impl<L: Layout> Front<L> {
    /// The sources must lie inside the grid.
    pub(super) fn start(&mut self, tiling: Tiling, sources: impl Iterator<Item = Cell>) {
        self.clear();
        (self.tiling, self.awake_count, self.round) = (tiling, 0, 0);
        self.settling.clear();
        if self.states.len() < tiling.tiles {
            self.reached = [(); 2].map(|()| Aligned::new(tiling.tiles * L::WORDS));
            self.states = vec![0; tiling.tiles];
            self.layout = L::new(tiling);
        }
        for cell in sources {
            let (word, mask) = L::locate(tiling, cell);
            self.reached[0][word] |= mask;
            self.wake(tiling.tile_of(cell));
        }
    }

    fn clear(&mut self) {
        let (tiling, Self { touched, states, reached, .. }) = (self.tiling, self);
        if 4 * touched.len() > tiling.tiles {
            states[..tiling.tiles].fill(0);
            reached.iter_mut().for_each(|words| words[..tiling.tiles * L::WORDS].fill(0));
        } else {
            for tile in touched.iter().map(|&tile| tile as usize) {
                beside(tile, tiling).into_iter().chain([tile]).for_each(|near| states[near] = 0);
                reached.iter_mut().for_each(|words| L::clear(words, tiling, tile));
            }
        }
        touched.clear();
    }

    #[inline(always)]
    pub(super) fn awake(&self) -> &[Awake] {
        &self.awake[..self.awake_count]
    }

    #[inline(always)]
    fn wake(&mut self, tile: usize) {
        let state = self.states[tile];
        if state & AWAKE != 0 {
            return;
        }
        if state & TOUCHED == 0 {
            self.touched.push(tile as u32);
        }
        if self.awake_count == self.awake.len() {
            self.add_slot();
        }
        let awake = &mut self.awake[self.awake_count];
        (awake.tile, awake.since) = (tile as u32, self.round);
        self.awake_count += 1;
        self.states[tile] |= TOUCHED;
        self.toggle(tile);
    }

    #[cold]
    fn add_slot(&mut self) {
        self.awake.push(Awake { slot: self.awake.len() as u32, ..Awake::default() });
        self.spills.resize(BATCH, Plane::default());
    }

    /// Marks a tile as awake or asleep, and tells its neighbours.
    #[inline(always)]
    fn toggle(&mut self, tile: usize) {
        self.states[tile] ^= AWAKE;
        for (side, near) in beside(tile, self.tiling).into_iter().enumerate() {
            self.states[near] ^= 1 << (side ^ 1);
        }
    }

    #[inline(always)]
    pub(super) fn has_touched(&self, tile: usize) -> bool {
        self.states[tile] & TOUCHED != 0
    }

    /// A tile's window of the cells that were reached before this round.
    #[inline(always)]
    pub(super) fn before<W: Sheet<Layout = L>>(&self, tile: usize) -> W {
        assert!(self.tiling.is_inner(tile));
        // SAFETY: the tile is an inner one, and `start` made room for the tiling.
        unsafe { W::joined(&self.reached[0], self.tiling, tile) }
    }

    /// Takes a round: visits the awake tiles, and those that they wake. [`commit`](Self::commit)
    /// must follow.
    #[inline(always)]
    pub(super) fn advance<W: Sheet<Layout = L>, S: Stencil>(
        &mut self,
        grid: &Grid,
        recorder: &mut impl Recorder<W>,
    ) {
        assert_eq!(Tiling::new(grid.shape()), self.tiling);
        if self.round == 0 {
            for awake in &self.awake[..self.awake_count] {
                W::prepare(&mut self.layout, grid, awake.tile as usize);
            }
        }
        let mut visited = 0;
        while visited < self.awake_count {
            recorder.reserve(self.awake.len());
            let batch = visited..self.awake_count.min(visited + BATCH);
            let (settling, spilling) = self.visit::<W, S, _>(grid, batch.clone(), recorder);
            for i in ones(settling) {
                self.settling.push((visited + i) as u32);
            }
            for i in ones(spilling) {
                let (tile, mut sides) = (self.awake[visited + i].tile as usize, 0);
                for side in 0..4 {
                    sides |= u64::from(W::has_spilt::<S>(&self.spills[i], side)) << side;
                }
                for side in ones(sides & !u64::from(self.states[tile])) {
                    let near = beside(tile, self.tiling)[side % 4];
                    self.wake(near);
                    W::prepare(&mut self.layout, grid, near);
                }
            }
            visited = batch.end;
        }
    }

    /// Visits a range of the awake tiles. Returns a bit for each that is to settle, and for each
    /// that has spilt. No branch depends on the cells, so the processor overlaps visits.
    #[inline(always)]
    fn visit<W: Sheet<Layout = L>, S: Stencil, R: Recorder<W>>(
        &mut self,
        grid: &Grid,
        batch: Range<usize>,
        recorder: &mut R,
    ) -> (u64, u64) {
        let ([before, after], tiling, round) = (&mut self.reached, self.tiling, self.round);
        let (before, after) = (&before[..], &mut after[..]);
        let open = self.layout.open(grid);
        let (states, mut settling, mut spilling) = (&self.states[..], 0, 0);
        for (i, (awake, spill)) in self.awake[batch].iter_mut().zip(&mut self.spills).enumerate() {
            // SAFETY: only tiles with a cell ever wake, which are inner ones, and everything has
            // room for the tiling.
            unsafe {
                let tile = awake.tile as usize;
                recorder.peek(tile, round, before);
                let start = W::joined(before, tiling, tile);
                let levels = S::round(start, recorder.passable(tile, W::open(open, tile)));
                (if R::IS_HALO_EXACT { levels[4] } else { levels[4] & W::inside() })
                    .keep(after, tiling, tile);
                recorder.visit(*awake, round, &levels);

                awake.has_front = !((levels[4] ^ levels[3]) & W::inside()).is_empty();
                let is_overdue = R::LONGEST < u32::MAX && round - awake.since == R::LONGEST - 1;
                settling |= u64::from(!awake.has_front | is_overdue) << i;

                let awake_sides = usize::from(*states.get_unchecked(tile) & 15);
                spilling |= u64::from((levels[4] ^ start).spill::<S>(awake_sides, spill)) << i;
            }
        }
        (settling, spilling)
    }

    /// Ends the round: what it reached counts as before, and tiles go to sleep.
    #[inline(always)]
    pub(super) fn commit<W: Sheet<Layout = L>>(&mut self, recorder: &mut impl Recorder<W>) {
        self.reached.swap(0, 1);
        self.round += 1;
        while let Some(place) = self.settling.pop().map(|place| place as usize) {
            let (awake, tile) = (self.awake[place], self.awake[place].tile as usize);
            // SAFETY: as in a visit.
            let reached = unsafe { W::own(&self.reached[0], self.tiling, tile) };
            recorder.settle(awake, reached);
            if awake.has_front {
                self.awake[place].since = self.round;
            } else {
                // SAFETY: as in a visit.
                unsafe { reached.keep(&mut self.reached[1], self.tiling, tile) };
                self.toggle(tile);
                self.awake_count -= 1;
                self.awake.swap(place, self.awake_count);
            }
        }
    }

    /// Has every awake tile settled in the coming commit.
    pub(super) fn settle_all(&mut self) {
        self.settling.clear();
        self.settling.extend(0..self.awake_count as u32);
    }

    /// The cells of a tile that this round has gained, before the commit.
    #[inline(always)]
    pub(super) fn gained<W: Sheet<Layout = L>>(&self, tile: usize) -> W {
        assert!(self.tiling.is_inner(tile));
        let ([before, after], tiling) = (&self.reached, self.tiling);
        // SAFETY: the tile is an inner one, and `start` made room for the tiling.
        unsafe { (W::own(before, tiling, tile) ^ W::own(after, tiling, tile)) & W::inside() }
    }
}

#[inline(always)]
pub(super) fn beside(tile: usize, tiling: Tiling) -> [usize; 4] {
    [tile - 1, tile + 1, tile - tiling.across, tile + tiling.across]
}
