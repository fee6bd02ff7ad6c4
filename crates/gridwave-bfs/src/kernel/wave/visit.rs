//! The wave's inner loop.

#![allow(unsafe_code)]

use std::ops::Range;

use gridwave_grid::Error;
use gridwave_grid::raw::memory;

use super::episode::{self, Episode, note_levels};
use super::front::{Front, Record, SIDES, beside};
use super::sheet::{Layout, Sheet};
use super::{Ground, ones};
use crate::simd::{Plane, Task, Window};

/// The most visits in a row. What comes of each is a bit of a `u64`.
const BATCH: usize = 64;

/// How far a round goes.
#[derive(Clone, Copy)]
pub(super) enum Reach<'a> {
    /// Four levels.
    Full,
    /// One level.
    HeadStart,
    /// Four levels, of which the cells that another front has reached are not kept. They are no
    /// walls, since a wall would also forbid the diagonals beside it.
    Except(&'a [u32]),
}

impl<L: Layout> Front<L> {
    /// Visits the awake tiles that this round has not visited yet, and those that they wake.
    #[inline]
    pub(super) fn advance(&mut self, ground: &Ground<'_>, reach: Reach<'_>) -> Result<(), Error> {
        ground.backend.run(Advance { front: self, ground, reach })
    }
}

struct Advance<'a, L> {
    front: &'a mut Front<L>,
    ground: &'a Ground<'a>,
    reach: Reach<'a>,
}

impl<L: Layout> Task for Advance<'_, L> {
    type Output = Result<(), Error>;

    #[inline(always)]
    fn run<W: Window>(self) -> Self::Output {
        let Self { front, ground, reach } = self;
        let tiling = front.tiling;
        assert!(ground.tiling == tiling);
        assert!(ground.open.len() >= ground.stencil.planes() * tiling.words());
        if let Reach::Except(rival) = reach {
            assert!(rival.len() >= tiling.tiles * L::WORDS);
        }
        while front.visited < front.awake_count {
            if front.prepared < front.awake_count {
                make_room(front)?;
                for awake in &front.awake[front.prepared..front.awake_count] {
                    L::Sheet::<W>::prepare(&mut front.layout, ground, awake.tile as usize);
                }
                front.prepared = front.awake_count;
            }
            let first = front.visited;
            front.visited = front.awake_count.min(first + BATCH);
            let batch = first..front.visited;
            // SAFETY: the lengths were checked above, and each slot has its episode.
            let (settling, spilling) = unsafe {
                ground.with_known_stencil(
                    #[inline(always)]
                    |ground| visit::<L::Sheet<W>>(front, ground, reach, batch),
                )
            };
            for i in ones(settling) {
                front.settling.push((first + i) as u32);
            }
            for i in ones(spilling) {
                let tile = front.awake[first + i].tile as usize;
                let sides = L::Sheet::<W>::sides_of(&front.spills[i], ground.stencil);
                for side in ones((sides & !front.states[tile]).into()) {
                    front.wake(beside(tile, tiling)[side % 4]);
                }
            }
        }
        Ok(())
    }
}

#[inline(always)]
fn make_room<L>(front: &mut Front<L>) -> Result<(), Error> {
    let slots = front.awake.len();
    let lacks_episodes = front.record == Record::Episodes && front.episodes.len() < slots;
    if lacks_episodes || front.spills.len() < slots.min(BATCH) { grow(front) } else { Ok(()) }
}

#[cold]
fn grow<L>(front: &mut Front<L>) -> Result<(), Error> {
    if front.record == Record::Episodes {
        memory::grow(&mut front.episodes, front.awake.len(), Episode::default())?;
    }
    memory::grow(&mut front.spills, front.awake.len().min(BATCH), Plane::default())
}

/// Visits a range of the awake tiles. Returns a bit for each that is to settle, and for each that
/// has spilt. No branch depends on the cells, so the processor overlaps visits.
///
/// # Safety
/// The ground and any rival must have words for the front's tiling. A front that records episodes
/// must have one for each slot.
#[inline(always)]
unsafe fn visit<S: Sheet>(
    front: &mut Front<S::Layout>,
    ground: &Ground<'_>,
    reach: Reach<'_>,
    batch: Range<usize>,
) -> (u64, u64) {
    let Front { tiling, record, round, .. } = *front;
    let [before, after] = &mut front.reached;
    let before = &before[..];
    let after = &mut after[..];
    let open = front.layout.open(ground);
    let stencil = ground.stencil;
    let states = &front.states[..];
    let residues = &mut front.residues[..];
    let episodes = &mut front.episodes[..];
    let mut settling = 0;
    let mut spilling = 0;
    for (i, (awake, spill)) in front.awake[batch].iter_mut().zip(&mut front.spills).enumerate() {
        let tile = awake.tile as usize;
        debug_assert!(tiling.is_inner(tile));
        // SAFETY: a front wakes only inner tiles, and has room for its tiling. The caller answers
        // for the rest.
        unsafe {
            let start = S::joined(before, tiling, tile);
            let mut levels = start.round(stencil, open, tiling, tile);
            let age = round - awake.since;
            let mut is_overdue = false;
            if record != Record::Nothing {
                let planes = if record == Record::Episodes {
                    let episode = episodes.get_unchecked_mut(awake.slot as usize);
                    episode.note_round(age, start);
                    is_overdue = age == episode::ROUNDS - 1;
                    &mut episode.level
                } else {
                    residues.get_unchecked_mut(tile)
                };
                note_levels(planes, &levels);
            }
            match reach {
                Reach::Full => {}
                Reach::HeadStart => levels = [start, start, start, start, levels[1]],
                Reach::Except(rival) => {
                    let taken = S::joined(rival, tiling, tile).and_not(start);
                    levels[3] = levels[3].and_not(taken);
                    levels[4] = levels[4].and_not(taken);
                }
            }
            levels[4].keep(after, tiling, tile);

            awake.has_front = !((levels[4] ^ levels[3]) & S::inside()).is_empty();
            settling |= u64::from(!awake.has_front | is_overdue) << i;
            let awake_sides = *states.get_unchecked(tile) & SIDES;
            spilling |= u64::from((levels[4] ^ start).spill(stencil, awake_sides, spill)) << i;
        }
    }
    (settling, spilling)
}
