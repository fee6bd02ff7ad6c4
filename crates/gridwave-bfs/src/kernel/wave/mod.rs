//! The wave: breadth-first search on bits, a thousand cells at a time.
//!
//! Keep one bit for each cell that has been reached. The next level is then a few shifts: move the
//! bits one cell each way, OR them together, and AND with the open cells.
//!
//! ```text
//!   reached     moved each way    AND open
//!   . . . .        . o . .         . # . .
//!   . o . .        o o o .         o o o .
//!   . . . .        . o . .         . o . .
//! ```
//!
//! The grid is cut into tiles, and only those that the front is crossing are *awake*. A *visit*
//! loads a tile with a halo of 4 cells into registers and takes 4 levels there. Whatever is beyond
//! the halo cannot reach the tile that soon, so the tile's own cells come out exact. A *round*
//! visits every awake tile.
//!
//! ```text
//!   + - - - - - - - - +
//!   :   +---------+   :    Bits that a visit gains in the halo wake the tile they belong to,
//!   :   |  tile o o o :    which is then visited in the same round. A tile that gains nothing
//!   :   |     o o | o :    goes to sleep.
//!   :   +---------+   :
//!   + - - halo  - - - +
//! ```
//!
//! What is kept of each visit is up to a [`Recorder`].

#![allow(unsafe_code)]

mod distances;
mod stencil;

use gridwave_grid::raw::{HALO, Strips, TILE, Tiling, WINDOW};
use gridwave_grid::{Cell, Wrap};

pub(super) use self::distances::{Episodes, distances};
use self::stencil::Stencil;
use super::Query;
use super::simd::{Rows, Window};

/// The levels in a round.
const ROUND: u32 = HALO as u32;
/// A window's first and last rows, or columns, and those of the tile between them.
const NEAR_HALO: u32 = (1 << HALO) - 1;
const FAR_HALO: u32 = NEAR_HALO << (HALO + TILE);
const INSIDE: u32 = !(NEAR_HALO | FAR_HALO);

/// Whether the wave can run this search.
pub(super) fn fits(query: Query<'_>) -> bool {
    let grid = query.grid;
    grid.moves().is_four()
        && grid.has_unit_steps()
        && grid.wrap() == Wrap::None
        // A thinner grid would be mostly padding.
        && grid.shape().rows().min(grid.shape().cols()) >= HALO
        && query.common_start().is_some()
}

/// An awake tile.
#[derive(Clone, Copy)]
struct Awake {
    tile: u32,
    /// The round in which it woke.
    since: u32,
    /// A small number that no other awake tile has, for a recorder to find its notes by.
    slot: u32,
    has_gained: bool,
}

/// Keeps what a job needs from the wave.
trait Recorder<W: Window> {
    /// The most rounds that a tile may stay awake before it is reported as settled.
    const LONGEST: u32;

    /// Makes room for slots below `slots`.
    fn reserve(&mut self, slots: usize);
    /// Sees the reached cells before the round and after each of its levels.
    fn visit(&mut self, awake: Awake, round: u32, levels: &[W; 5]);
    /// Sees the reached cells of a tile that goes to sleep, or has been awake for too long.
    fn settle(&mut self, awake: Awake, round: u32, reached: W);
}

#[derive(Default)]
pub(super) struct Wave {
    tiling: Tiling,
    /// The reached cells before the round, and after it. The two agree on sleeping tiles.
    reached: [Vec<u32>; 2],
    round: u32,
    /// The first `awake_count` are awake. The rest hold the free slots.
    awake: Vec<Awake>,
    awake_count: usize,
    /// No slot from here on has ever been in use.
    slots: usize,
    is_awake: Vec<bool>,
    /// The places in `awake` of the tiles to settle after this round.
    settling: Vec<u32>,
    /// The tiles that have been awake, which are the only ones to clear.
    touched: Vec<u32>,
    is_touched: Vec<bool>,
}

impl Wave {
    fn start(&mut self, tiling: Tiling, sources: impl Iterator<Item = Cell>) {
        self.clear();
        self.tiling = tiling;
        if self.is_awake.len() < tiling.tiles {
            self.reached = [vec![0; tiling.words()], vec![0; tiling.words()]];
            (self.is_awake, self.is_touched) =
                (vec![false; tiling.tiles], vec![false; tiling.tiles]);
        }
        for cell in sources {
            let (tile, (word, bit)) = (tiling.tile_of(cell), tiling.locate(cell));
            self.reached[0][word] |= 1 << bit;
            if !std::mem::replace(&mut self.is_awake[tile], true) {
                self.reserve(self.awake_count + 1);
                let awake = &mut self.awake[self.awake_count];
                (awake.tile, awake.since) = (tile as u32, 0);
                self.awake_count += 1;
            }
        }
    }

    fn clear(&mut self) {
        let awake = self.awake[..self.awake_count].iter().map(|awake| awake.tile);
        for tile in self.touched.drain(..).chain(awake).map(|tile| tile as usize) {
            (self.is_awake[tile], self.is_touched[tile]) = (false, false);
            for reached in &mut self.reached {
                reached[tile * TILE + HALO..][..TILE].fill(0);
            }
        }
        (self.awake_count, self.round) = (0, 0);
    }

    #[inline]
    fn reserve(&mut self, count: usize) {
        if count > self.awake.len() {
            let slots = self.awake.len() as u32..count as u32;
            self.awake.extend(slots.map(|slot| Awake {
                tile: 0,
                since: 0,
                slot,
                has_gained: false,
            }));
            self.settling.resize(count, 0);
        }
    }

    /// Advances by `levels`, which is [`ROUND`] unless this round is the last.
    #[inline(always)]
    fn advance<W: Window, S: Stencil, R: Recorder<W>>(
        &mut self,
        strips: &Strips,
        levels: u32,
        recorder: &mut R,
    ) {
        assert_eq!(strips.tiling(), self.tiling);
        let (mut visited, mut settling) = (0, 0);
        while visited < self.awake_count {
            let batch = visited..self.awake_count;
            visited = batch.end;
            self.reserve((batch.end + 4 * batch.len()).min(self.tiling.tiles) + 1);
            self.slots = self.slots.max(batch.end);
            recorder.reserve(self.slots);
            settling = self.visit::<W, S, R>(strips.words(), batch, settling, levels, recorder);
        }
        self.reached.swap(0, 1);
        for place in (0..settling).rev() {
            let place = self.settling[place] as usize;
            let awake = self.awake[place];
            self.settle(awake, recorder);
            if awake.has_gained {
                self.awake[place].since = self.round + 1;
            } else {
                self.is_awake[awake.tile as usize] = false;
                self.awake_count -= 1;
                self.awake.swap(place, self.awake_count);
            }
        }
        self.round += 1;
    }

    /// Visits a range of the awake tiles, and wakes more. The loop has no branch that depends on
    /// the bits, so the processor overlaps several visits.
    #[inline(always)]
    fn visit<W: Window, S: Stencil, R: Recorder<W>>(
        &mut self,
        open: &[u32],
        batch: std::ops::Range<usize>,
        mut settling_count: usize,
        levels: u32,
        recorder: &mut R,
    ) -> usize {
        let [before, after] = &mut self.reached;
        let (before, after) = (before.as_slice(), after.as_mut_slice());
        let (list, is_awake, settling) =
            (&mut self.awake[..], &mut self.is_awake[..], &mut self.settling[..]);
        let (across, round, mut count) = (self.tiling.across, self.round, self.awake_count);
        for place in batch {
            // SAFETY: `advance` reserved room in both lists for all that this batch can add. Only
            // tiles with an open cell ever wake, and the tiling gives each of those four
            // neighbours, whose windows lie inside every layer of bits.
            unsafe {
                let awake = *list.get_unchecked(place);
                let tile = awake.tile as usize;
                let open = W::load(window(open, tile));
                let start = W::load(window(before, tile))
                    | W::load(window(before, tile - across)).left(TILE as u32)
                    | W::load(window(before, tile + across)).right(TILE as u32);

                let mut reached = [start; 5];
                for level in 0..ROUND as usize {
                    let last = reached[level];
                    reached[level + 1] =
                        if level < levels as usize { last | S::spread(last, open) } else { last };
                }
                reached[4].store_tile(window_mut(after, tile));
                recorder.visit(awake, round, &reached);

                let gained = reached[4] ^ start;
                let rows = gained.rows_with(INSIDE);
                let has_gained = rows & INSIDE != 0;
                list.get_unchecked_mut(place).has_gained = has_gained;
                *settling.get_unchecked_mut(settling_count) = place as u32;
                settling_count +=
                    usize::from(!has_gained | (round - awake.since + 1 == R::LONGEST));

                let spills = [
                    (tile - 1, rows & NEAR_HALO != 0),
                    (tile + 1, rows & FAR_HALO != 0),
                    (tile - across, gained.any(NEAR_HALO)),
                    (tile + across, gained.any(FAR_HALO)),
                ];
                for (next, spills) in spills {
                    let was_awake = *is_awake.get_unchecked(next);
                    *is_awake.get_unchecked_mut(next) = was_awake | spills;
                    let entry = list.get_unchecked_mut(count);
                    (entry.tile, entry.since) = (next as u32, round);
                    count += usize::from(spills & !was_awake);
                }
            }
        }
        self.awake_count = count;
        settling_count
    }

    #[inline(always)]
    fn settle<W: Window>(&mut self, awake: Awake, recorder: &mut impl Recorder<W>) {
        let tile = awake.tile as usize;
        let rows =
            self.reached[0][tile * TILE..].first_chunk().expect("a window lies inside its layer");
        recorder.settle(awake, self.round, W::load(rows));
        if !std::mem::replace(&mut self.is_touched[tile], true) {
            self.touched.push(awake.tile);
        }
    }

    /// Settles the tiles that are still awake.
    #[inline(always)]
    fn finish<W: Window>(&mut self, recorder: &mut impl Recorder<W>) {
        for place in 0..self.awake_count {
            let awake = self.awake[place];
            recorder.reserve(awake.slot as usize + 1);
            self.settle(awake, recorder);
        }
    }
}

/// # Safety
/// The window of `tile` must lie inside `words`.
#[inline(always)]
unsafe fn window(words: &[u32], tile: usize) -> &Rows {
    debug_assert!(tile * TILE + WINDOW <= words.len());
    // SAFETY: the caller's promise.
    unsafe { &*words.as_ptr().add(tile * TILE).cast() }
}

/// # Safety
/// The window of `tile` must lie inside `words`.
#[inline(always)]
unsafe fn window_mut(words: &mut [u32], tile: usize) -> &mut Rows {
    debug_assert!(tile * TILE + WINDOW <= words.len());
    // SAFETY: the caller's promise.
    unsafe { &mut *words.as_mut_ptr().add(tile * TILE).cast() }
}
