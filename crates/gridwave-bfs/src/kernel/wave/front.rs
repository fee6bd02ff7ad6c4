//! A front that crosses the tiles, a round at a time: which tiles are awake, and what is kept of
//! each. A round is an [`advance`](Front::advance) and then a [`commit`](Front::commit).

use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, Error};

use super::episode::Episode;
use super::sheet::{InRows, Layout};
use super::{INSIDE, window};
use crate::base::Pace;
use crate::layout::strips::{Aligned, HALO, TILE, Tiling};
use crate::simd::{Plane, Rows};

/// The low four bits of a tile's state say which of its neighbours are awake, in the order of
/// [`beside`].
pub(super) const SIDES: u8 = 15;
const AWAKE: u8 = 1 << 4;
/// Set once the tile has been awake.
const TOUCHED: u8 = 1 << 5;

/// What a front keeps besides its reached cells.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Record {
    #[default]
    Nothing,
    /// Each distance modulo 4.
    Residues,
    /// The distances of each awake tile, which must be painted when it settles.
    Episodes,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Awake {
    pub(super) tile: u32,
    /// The first round of its episode.
    pub(super) since: u32,
    /// Where its episode is kept.
    pub(super) slot: u32,
    /// Whether the round's last level gained any of its cells.
    pub(super) has_front: bool,
}

/// Only [inner](Tiling::is_inner) tiles wake, and `reached`, `states` and any `residues` have room
/// for the whole tiling. A visit relies on both.
#[derive(Default)]
pub(super) struct Front<L = InRows> {
    pub(super) layout: L,
    pub(super) tiling: Tiling,
    pub(super) record: Record,
    pub(super) round: u32,
    /// The reached cells before the round, and after it. The two agree on sleeping tiles.
    pub(super) reached: [Aligned; 2],
    pub(super) states: Vec<u8>,
    /// The first `awake_count` are awake. The rest hold the free slots.
    pub(super) awake: Vec<Awake>,
    pub(super) awake_count: usize,
    /// For each awake tile, its place in `awake`.
    places: Vec<u32>,
    /// How many awake tiles the layout has prepared, and how many this round has visited.
    pub(super) prepared: usize,
    pub(super) visited: usize,
    /// What each visit of a batch gained of its sleeping neighbours.
    pub(super) spills: Vec<Plane>,
    /// The places in `awake` of the tiles whose episodes end with this round, rising.
    pub(super) settling: Vec<u32>,
    /// The tiles that have been awake, which are the only ones to clear.
    pub(super) touched: Vec<u32>,
    /// One for each tile.
    pub(super) residues: Vec<[Plane; 2]>,
    /// One for each slot.
    pub(super) episodes: Vec<Episode>,
    pace: Pace,
}

impl<L: Layout> Front<L> {
    /// Begins a search with no cell reached.
    pub(super) fn start(&mut self, tiling: Tiling, record: Record) -> Result<(), Error> {
        self.clear();
        if self.states.len() < tiling.tiles {
            self.reached[0] = Aligned::new(tiling.tiles * L::WORDS)?;
            self.reached[1] = Aligned::new(tiling.tiles * L::WORDS)?;
            self.layout = L::new(tiling)?;
            self.places = memory::zeroed(tiling.tiles)?;
            // No list of tiles need ever grow during a round.
            memory::reserve(&mut self.awake, tiling.tiles)?;
            memory::reserve(&mut self.settling, tiling.tiles)?;
            memory::reserve(&mut self.touched, tiling.tiles)?;
            self.states = memory::zeroed(tiling.tiles)?;
        }
        if record == Record::Residues {
            memory::grow(&mut self.residues, tiling.tiles, Default::default())?;
        }
        self.tiling = tiling;
        self.record = record;
        Ok(())
    }

    fn clear(&mut self) {
        let Self { tiling, touched, states, reached, residues, .. } = self;
        if self.record == Record::Residues {
            touched.iter().for_each(|&tile| residues[tile as usize] = Default::default());
        }
        if 4 * touched.len() > tiling.tiles {
            states[..tiling.tiles].fill(0);
            reached.iter_mut().for_each(|words| words[..tiling.tiles * L::WORDS].fill(0));
        } else {
            for tile in touched.iter().map(|&tile| tile as usize) {
                states[tile] = 0;
                beside(tile, *tiling).into_iter().for_each(|near| states[near] = 0);
                reached.iter_mut().for_each(|words| L::clear(words, *tiling, tile));
            }
        }
        touched.clear();
        self.settling.clear();
        self.round = 0;
        self.awake_count = 0;
        self.prepared = 0;
        self.visited = 0;
    }

    /// Counts an open cell as reached before the first round.
    #[inline]
    pub(super) fn seed(&mut self, cell: Cell) {
        let (word, mask) = L::locate(self.tiling, cell);
        self.reached[0][word] |= mask;
        self.wake(self.tiling.tile_of(cell));
    }

    #[inline(always)]
    pub(super) fn is_spent(&self) -> bool {
        self.awake_count == 0
    }

    #[inline(always)]
    pub(super) fn awake_tiles(&self) -> impl Iterator<Item = usize> {
        self.awake[..self.awake_count].iter().map(|awake| awake.tile as usize)
    }

    /// A tile's place in `awake`, if it is awake.
    #[inline(always)]
    pub(super) fn place_of(&self, tile: usize) -> Option<usize> {
        (self.states[tile] & AWAKE != 0).then(|| self.places[tile] as usize)
    }

    #[inline(always)]
    pub(super) fn has_touched(&self, tile: usize) -> bool {
        self.states[tile] & TOUCHED != 0
    }

    #[inline(always)]
    pub(super) fn wake(&mut self, tile: usize) {
        let state = self.states[tile];
        if state & AWAKE != 0 {
            return;
        }
        if state & TOUCHED == 0 {
            assert!(self.tiling.is_inner(tile));
            self.touched.push(tile as u32);
        }
        if self.awake_count == self.awake.len() {
            self.add_slot();
        }
        let awake = &mut self.awake[self.awake_count];
        awake.tile = tile as u32;
        awake.since = self.round;
        self.places[tile] = self.awake_count as u32;
        self.awake_count += 1;
        self.states[tile] |= TOUCHED;
        self.toggle(tile);
    }

    #[cold]
    fn add_slot(&mut self) {
        self.awake.push(Awake { slot: self.awake.len() as u32, ..Awake::default() });
    }

    /// Marks a tile as awake or asleep, and tells its neighbours.
    #[inline(always)]
    fn toggle(&mut self, tile: usize) {
        let states = &mut self.states[..];
        states[tile] ^= AWAKE;
        for (side, near) in beside(tile, self.tiling).into_iter().enumerate() {
            states[near] ^= 1 << (side ^ 1);
        }
    }

    /// Ends the episode of every awake tile with this round.
    pub(super) fn settle_all(&mut self) {
        self.settling.clear();
        self.settling.extend(0..self.awake_count as u32);
    }

    /// Ends the round: what it reached counts as before, and tiles go to sleep.
    pub(super) fn commit(&mut self) -> Result<(), Error> {
        self.reached.swap(0, 1);
        self.round += 1;
        while let Some(place) = self.settling.pop().map(|place| place as usize) {
            let awake = &mut self.awake[place];
            if awake.has_front {
                awake.since = self.round;
                continue;
            }
            let tile = awake.tile as usize;
            let [latest, other] = &mut self.reached;
            L::copy(latest, other, self.tiling, tile);
            self.toggle(tile);
            self.awake_count -= 1;
            self.awake.swap(place, self.awake_count);
            self.places[self.awake[place].tile as usize] = place as u32;
        }
        self.prepared = self.awake_count;
        // A visit gains about two rows' worth of cells.
        self.pace.spend(std::mem::take(&mut self.visited) * 2 * TILE)
    }
}

impl Front {
    /// Those of `among` that this round has gained in a tile, before the commit.
    #[inline]
    pub(super) fn gained(&self, tile: usize, among: &Rows) -> Option<Rows> {
        let before = window(&self.reached[0], tile);
        let after = window(&self.reached[1], tile);
        let mut gained = Rows::default();
        let mut any = 0;
        for row in HALO..HALO + TILE {
            gained[row] = (before[row] ^ after[row]) & among[row] & INSIDE.0[HALO];
            any |= gained[row];
        }
        (any != 0).then_some(gained)
    }
}

/// The tiles above, below, left and right.
#[inline(always)]
pub(super) fn beside(tile: usize, tiling: Tiling) -> [usize; 4] {
    [tile - 1, tile + 1, tile - tiling.across, tile + tiling.across]
}
