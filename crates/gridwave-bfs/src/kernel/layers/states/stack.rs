//! The layers of the states that a search has come to, and which of their tiles are awake.
//!
//! A tile of one layer is a *slot*. When a slot first wakes, the rules that bear on it are compiled
//! into a few [`Pull`]s, so that a level need not look at the table.

use std::ops::Range;

use gridwave_grid::Error;
use gridwave_grid::raw::memory;

use super::Problem;
use super::kinds::Tiles;
use super::spread::Pattern;
use crate::base::Outcome;
use crate::simd::Plane;

/// In a pattern, the tile itself.
pub(super) const ASLEEP: Pattern = 1 << 8;
const ALL_ASLEEP: Pattern = 2 * ASLEEP - 1;

/// One spread into a slot, by moves that all do the same in its state.
#[derive(Clone, Copy)]
pub(super) struct Pull {
    pub(super) slot: u32,
    pub(super) tile: u32,
    /// A bit for each of [`Tiles::shifts`].
    pub(super) shifts: u32,
    /// The mask of the cells that keep the state, at a cost of 1.
    pub(super) stay: u32,
    pub(super) first_push: u32,
    pub(super) end_push: u32,
}

/// Where the part of a spread that falls on one kind of cell goes.
#[derive(Clone, Copy)]
pub(super) struct Push {
    pub(super) mask: u32,
    pub(super) target: u32,
    /// What the step costs beyond 1.
    pub(super) delay: u16,
}

#[derive(Default)]
pub(super) struct Stack {
    /// Each layer's state, and each state's layer plus 1, or 0.
    pub(super) states: Vec<u32>,
    layers: Vec<u32>,
    /// For each slot, what has been reached; and the same one level earlier, which the next level
    /// is written over. They are equal in a slot that sleeps.
    pub(super) reached: Vec<Plane>,
    pub(super) next: Vec<Plane>,
    /// For each slot, the pattern of those round it that may be asleep. A tile with no open cell
    /// has 0, so nothing wakes it.
    pub(super) asleep: Vec<Pattern>,
    /// For each slot, its part of `pulls`; empty until it first wakes.
    programs: Vec<Range<u32>>,
    pulls: Vec<Pull>,
    pub(super) pushes: Vec<Push>,
    /// An empty mask, those of the tiles, and some unions of them.
    pub(super) masks: Vec<Plane>,
    /// From a slot to the one for each bit of a pattern.
    offsets: [i32; 9],
    pub(super) awake: Vec<u32>,
    /// The pulls of the first `enlisted` slots that are awake: those by all 4 moves, and the rest.
    pub(super) crosses: Vec<Pull>,
    pub(super) others: Vec<Pull>,
    enlisted: usize,
}

impl Stack {
    pub(super) fn reset(&mut self, Problem { ruled, tiles, .. }: Problem<'_>) -> Result<(), Error> {
        self.put_to_sleep();
        self.states.drain(..).for_each(|state| self.layers[state as usize] = 0);
        if self.layers.len() < ruled.rules.state_count() {
            self.layers = memory::zeroed(ruled.rules.state_count())?;
        }
        self.reached.clear();
        self.next.clear();
        self.asleep.clear();
        self.programs.clear();
        self.pulls.clear();
        self.pushes.clear();
        self.masks.clear();
        self.masks.push(Plane::default());
        let stride = tiles.stride as i32;
        self.offsets =
            std::array::from_fn(|bit| [-1, 1, 0][bit / 3] + [-stride, stride, 0][bit % 3]);
        memory::extend(&mut self.masks, tiles.masks.iter().copied())
    }

    /// A tile of a state, unless the state has no layer yet.
    #[inline]
    pub(super) fn find(&self, tiles: &Tiles, state: usize, tile: usize) -> Option<usize> {
        Some(self.layers[state].checked_sub(1)? as usize * tiles.len() + tile)
    }

    /// A tile of a state, which gets a layer if it has none.
    pub(super) fn slot(&mut self, tiles: &Tiles, state: usize, tile: usize) -> Result<u32, Error> {
        if let Some(slot) = self.find(tiles, state, tile) {
            return Ok(slot as u32);
        }
        let first = self.reached.len();
        let len = first + tiles.len();
        memory::resize(&mut self.reached, len, Plane::default())?;
        memory::resize(&mut self.next, len, Plane::default())?;
        memory::resize(&mut self.programs, len, 0..0)?;
        let asleep =
            tiles.patches.iter().map(|patches| if patches.is_empty() { 0 } else { ALL_ASLEEP });
        memory::extend(&mut self.asleep, asleep)?;
        // Waking then needs no more room.
        let more = len - self.awake.len();
        memory::reserve(&mut self.awake, more)?;
        memory::push(&mut self.states, state as u32)?;
        self.layers[state] = self.states.len() as u32;
        index(first + tile)
    }

    /// Wakes the slots in a pattern round `slot`.
    #[inline]
    pub(super) fn wake(&mut self, slot: u32, pattern: Pattern) {
        let mut rest = pattern & self.asleep[slot as usize];
        self.asleep[slot as usize] &= !pattern | ASLEEP;
        while rest != 0 {
            let near = slot.wrapping_add_signed(self.offsets[rest.trailing_zeros() as usize]);
            rest &= rest - 1;
            let asleep = &mut self.asleep[near as usize];
            if *asleep & ASLEEP != 0 {
                *asleep ^= ASLEEP;
                self.awake.push(near);
            }
        }
    }

    pub(super) fn put_to_sleep(&mut self) {
        self.awake.drain(..).for_each(|slot| self.asleep[slot as usize] = ALL_ASLEEP);
        self.crosses.clear();
        self.others.clear();
        self.enlisted = 0;
    }

    /// Lists the pulls of the slots that have woken since the last call, and returns their places in `awake`.
    pub(super) fn enlist(&mut self, problem: Problem<'_>) -> Result<Range<usize>, Error> {
        let first = std::mem::replace(&mut self.enlisted, self.awake.len());
        let cross =
            if problem.tiles.is_cross { (1 << problem.tiles.shifts.len()) - 1 } else { u32::MAX };
        for i in first..self.enlisted {
            let slot = self.awake[i] as usize;
            if self.programs[slot].is_empty() {
                self.compile(problem, slot)?;
            }
            for pull in self.programs[slot].clone() {
                let pull = self.pulls[pull as usize];
                memory::push(
                    if pull.shifts == cross { &mut self.crosses } else { &mut self.others },
                    pull,
                )?;
            }
        }
        Ok(first..self.enlisted)
    }

    /// Gives a slot a pull for each group of moves, and one at least, since a pull also carries
    /// over what is reached.
    #[inline(never)]
    fn compile(&mut self, problem: Problem<'_>, slot: usize) -> Result<(), Error> {
        let Problem { query, ruled, tiles, .. } = problem;
        assert!(tiles.stride < slot && slot + tiles.stride + 1 < self.reached.len());
        let state = self.states[slot / tiles.len()] as usize;
        let does = |shift: usize| {
            let number = tiles.shifts[shift].number;
            (ruled.rules.row(state, number), query.grid.moves().as_slice()[number].cost())
        };
        let first = index(self.pulls.len())?;
        let mut rest: u32 = (1 << tiles.shifts.len()) - 1;
        if rest == 0 {
            self.add_pull(tiles, slot, 0, (&[], 0))?;
        }
        while rest != 0 {
            let effect = does(rest.trailing_zeros() as usize);
            let alike = (0..tiles.shifts.len()).filter(|&shift| does(shift) == effect);
            let shifts = alike.fold(0, |shifts, shift| shifts | 1 << shift);
            rest &= !shifts;
            self.add_pull(tiles, slot, shifts, effect)?;
        }
        self.programs[slot] = first..index(self.pulls.len())?;
        Ok(())
    }

    /// `outcomes` has one for each kind, and `cost` is the moves' own.
    fn add_pull(
        &mut self,
        tiles: &Tiles,
        slot: usize,
        shifts: u32,
        (outcomes, cost): (&[Outcome], u32),
    ) -> Result<(), Error> {
        let tile = slot % tiles.len();
        let first_push = index(self.pushes.len())?;
        let mut stay = 0;
        for patch in tiles.patches[tile].clone() {
            let outcome = outcomes.get(usize::from(tiles.kinds[patch as usize]));
            let Some(outcome) = outcome.filter(|outcome| outcome.is_allowed()) else { continue };
            let target = self.slot(tiles, outcome.after as usize, tile)?;
            let push = Push { mask: patch + 1, target, delay: (cost + outcome.cost - 1) as u16 };
            if target as usize == slot && push.delay == 0 {
                stay = self.unite(tiles, stay, push.mask)?;
            } else {
                memory::push(&mut self.pushes, push)?;
            }
        }
        let end_push = index(self.pushes.len())?;
        memory::push(
            &mut self.pulls,
            Pull { slot: slot as u32, tile: tile as u32, shifts, stay, first_push, end_push },
        )
    }

    /// A mask with the cells of both. If the first is a union already, it is used again.
    fn unite(&mut self, tiles: &Tiles, first: u32, second: u32) -> Result<u32, Error> {
        if first == 0 {
            return Ok(second);
        }
        let [a, b] = [first, second].map(|mask| self.masks[mask as usize].0);
        if first as usize > tiles.masks.len() {
            self.masks.pop();
        }
        memory::push(&mut self.masks, Plane(std::array::from_fn(|row| a[row] | b[row])))?;
        index(self.masks.len() - 1)
    }
}

/// Indices take 32 bits. A list that outgrows them would take hundreds of gigabytes.
pub(super) fn index(len: usize) -> Result<u32, Error> {
    u32::try_from(len).ok().filter(|&len| len < 1 << 31).ok_or(Error::out_of_memory(usize::MAX))
}
