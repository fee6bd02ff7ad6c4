//! A front that crosses the tiles, a round at a time.

#![allow(unsafe_code)]

use std::ops::Range;

use gridwave_grid::Cell;
use gridwave_grid::raw::{HALO, Layer, Strips, TILE, Tiling, WINDOW};

use super::stencil::Stencil;
use super::{INSIDE, ones, window, window_mut};
use crate::kernel::simd::{Plane, Rows, Window};

/// A tile's state has a bit for each side on which the neighbour is awake: above, below, left and
/// right. These follow.
const AWAKE: u8 = 1 << 4;
const TOUCHED: u8 = 1 << 5;

/// The most visits in a row. What comes of each is a bit of a `u64`.
const BATCH: usize = 64;

/// For each set of sides, the cells just outside the tile on all the other sides.
pub(super) const fn borders(is_diagonal: bool) -> [Plane; 16] {
    let (mut planes, mut i) = ([Plane([0; WINDOW]); 16], 0);
    while i < 16 * WINDOW {
        let (sides, row) = (i / WINDOW, i % WINDOW);
        let (is_above, is_below) = (row == HALO - 1, row == HALO + TILE);
        if is_above && sides & 1 == 0 || is_below && sides & 2 == 0 {
            planes[sides].0[row] = INSIDE.0[HALO];
        }
        // A corner wakes the tile to its side, which sees it and wakes the one that owns it.
        if INSIDE.0[row] != 0 || is_diagonal && (is_above || is_below) {
            planes[sides].0[row] |=
                (!sides as u32 >> 2 & 1) << (HALO - 1) | (!sides as u32 >> 3 & 1) << (HALO + TILE);
        }
        i += 1;
    }
    planes
}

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
pub(super) trait Recorder<W: Window> {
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

    /// Sees the reached cells before the round and after each of its levels.
    #[inline(always)]
    fn visit(&mut self, _awake: Awake, _round: u32, _levels: &[W; 5]) {}

    /// Sees the reached cells of a tile that goes to sleep, or has been awake for too long.
    #[inline(always)]
    fn settle(&mut self, _awake: Awake, _reached: W) {}
}

impl<W: Window> Recorder<W> for () {}

#[derive(Default)]
pub(super) struct Front {
    tiling: Tiling,
    /// The reached cells before the round, and after it. The two agree on sleeping tiles.
    pub(super) reached: [Layer; 2],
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

impl Front {
    /// The sources must lie inside the grid.
    pub(super) fn start(&mut self, tiling: Tiling, sources: impl Iterator<Item = Cell>) {
        for tile in self.touched.drain(..).map(|tile| tile as usize) {
            for near in beside(tile, self.tiling).into_iter().chain([tile]) {
                self.states[near] = 0;
            }
            for reached in &mut self.reached {
                reached[tile * TILE + HALO..][..TILE].fill(0);
            }
        }
        (self.tiling, self.awake_count, self.round) = (tiling, 0, 0);
        self.settling.clear();
        if self.states.len() < tiling.tiles {
            self.reached = [Layer::new(tiling.words()), Layer::new(tiling.words())];
            self.states = vec![0; tiling.tiles];
        }
        for cell in sources {
            let (word, bit) = tiling.locate(cell);
            self.reached[0][word] |= 1 << bit;
            self.wake(tiling.tile_of(cell));
        }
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
    pub(super) fn before<W: Window>(&self, tile: usize) -> W {
        let (words, across) = (&self.reached[0], self.tiling.across);
        join(window(words, tile - across), window(words, tile), window(words, tile + across))
    }

    /// Takes a round: visits the awake tiles, and those that they wake. [`commit`](Self::commit)
    /// must follow.
    #[inline(always)]
    pub(super) fn advance<W: Window, S: Stencil>(
        &mut self,
        strips: &Strips,
        recorder: &mut impl Recorder<W>,
    ) {
        assert_eq!(strips.tiling(), self.tiling);
        let borders = const { &borders(S::IS_DIAGONAL) };
        let mut visited = 0;
        while visited < self.awake_count {
            recorder.reserve(self.awake.len());
            let batch = visited..self.awake_count.min(visited + BATCH);
            let (settling, spilling) =
                self.visit::<W, S, _>(strips.words(), borders, batch.clone(), recorder);
            for i in ones(settling) {
                self.settling.push((visited + i) as u32);
            }
            for i in ones(spilling) {
                let (spill, tile) =
                    (W::load(&self.spills[i].0), self.awake[visited + i].tile as usize);
                let mut sides = 0;
                for side in 0..4 {
                    sides |= u64::from(!(spill & W::load(&borders[15 ^ 1 << side].0)).is_empty())
                        << side;
                }
                for side in ones(sides & !u64::from(self.states[tile])) {
                    self.wake(beside(tile, self.tiling)[side % 4]);
                }
            }
            visited = batch.end;
        }
    }

    /// Visits a range of the awake tiles. Returns a bit for each that is to settle, and for each
    /// that has spilt. No branch depends on the cells, so the processor overlaps visits.
    #[inline(always)]
    fn visit<W: Window, S: Stencil, R: Recorder<W>>(
        &mut self,
        open: &[u32],
        borders: &[Plane; 16],
        batch: Range<usize>,
        recorder: &mut R,
    ) -> (u64, u64) {
        let [before, after] = &mut self.reached;
        let (before, after, open) = (before.as_ptr(), after.as_mut_ptr(), open.as_ptr());
        let (strip, round, inside) = (self.tiling.across * TILE, self.round, W::load(&INSIDE.0));
        let (states, mut settling, mut spilling) = (&self.states[..], 0, 0);
        for (i, (awake, spill)) in self.awake[batch].iter_mut().zip(&mut self.spills).enumerate() {
            // SAFETY: only tiles with a cell of the grid ever wake, and the tiling gives each of
            // those a neighbour on both sides, whose window lies inside every layer.
            unsafe {
                let (tile, first) = (awake.tile as usize, awake.tile as usize * TILE);
                let rows = |words: *const u32, first| &*words.add(first).cast::<Rows>();
                let start: W = join(
                    rows(before, first - strip),
                    rows(before, first),
                    rows(before, first + strip),
                );
                let levels = S::round(start, recorder.passable(tile, W::load(rows(open, first))));
                let kept = if R::IS_HALO_EXACT { levels[4] } else { levels[4] & inside };
                kept.store_tile(&mut *after.add(first).cast());
                recorder.visit(*awake, round, &levels);

                awake.has_front = !((levels[4] ^ levels[3]) & inside).is_empty();
                let is_overdue = R::LONGEST < u32::MAX && round - awake.since == R::LONGEST - 1;
                settling |= u64::from(!awake.has_front | is_overdue) << i;

                let sleeping = W::load(&borders[usize::from(*states.get_unchecked(tile) & 15)].0);
                let spilt = (levels[4] ^ start) & sleeping;
                spilt.store(&mut spill.0);
                spilling |= u64::from(!spilt.is_empty()) << i;
            }
        }
        (settling, spilling)
    }

    /// Ends the round: what it reached counts as before, and tiles go to sleep.
    #[inline(always)]
    pub(super) fn commit<W: Window>(&mut self, recorder: &mut impl Recorder<W>) {
        self.reached.swap(0, 1);
        self.round += 1;
        while let Some(place) = self.settling.pop().map(|place| place as usize) {
            let (awake, tile) = (self.awake[place], self.awake[place].tile as usize);
            let reached = W::load(window(&self.reached[0], tile));
            recorder.settle(awake, reached);
            if awake.has_front {
                self.awake[place].since = self.round;
            } else {
                reached.store_tile(window_mut(&mut self.reached[1], tile));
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
    pub(super) fn gained<W: Window>(&self, tile: usize) -> W {
        (W::load(window(&self.reached[0], tile)) ^ W::load(window(&self.reached[1], tile)))
            & W::load(&INSIDE.0)
    }
}

#[inline(always)]
pub(super) fn beside(tile: usize, tiling: Tiling) -> [usize; 4] {
    [tile - 1, tile + 1, tile - tiling.across, tile + tiling.across]
}

/// A window with what the strips on each side know of its halo.
#[inline(always)]
pub(super) fn join<W: Window>(left: &Rows, own: &Rows, right: &Rows) -> W {
    W::load(own) | W::load(left).left(TILE as u32) | W::load(right).right(TILE as u32)
}
