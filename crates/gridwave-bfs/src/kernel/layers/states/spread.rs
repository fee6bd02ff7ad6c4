//! The loops that run on vectors.

#![allow(unsafe_code)]

use gridwave_grid::Error;
use gridwave_grid::raw::memory;

use super::kinds::{SIDE, Tiles};
use super::stack::{ASLEEP, Pull, Stack};
use super::{Arrival, Arrivals, DEAREST, ROUND};
use crate::simd::{Plane, Task, Vector, Window};

/// A bit for a tile and for each of its neighbours, as [`Stack::wake`] takes them.
pub(super) type Pattern = u16;

/// The first and the last rows or columns, from which a front can leave a tile within a round.
const NEAR: u32 = (1 << ROUND) - 1;
const FAR: u32 = NEAR.reverse_bits();

/// The tiles that a front can come to within a round, from the rows that it holds: in all columns,
/// in the near ones and in the far ones.
#[inline(always)]
const fn pattern(rows: u32, near: u32, far: u32) -> Pattern {
    /// The tile above, the one below, and the tile itself.
    #[inline(always)]
    const fn column(rows: u32) -> Pattern {
        (rows & NEAR != 0) as Pattern
            | ((rows & FAR != 0) as Pattern) << 1
            | ((rows != 0) as Pattern) << 2
    }
    column(near) | column(far) << 3 | column(rows) << 6
}

/// The [`pattern`] of these cells.
pub(super) fn pattern_of(cells: &[u32; SIDE]) -> Pattern {
    let any = |rows: &[u32]| rows.iter().fold(0, |any, row| any | row);
    pattern_from([any(&cells[..ROUND as usize]), any(cells), any(&cells[SIDE - ROUND as usize..])])
}

/// The [`pattern`] of cells with this [summary](Window::summary).
#[inline(always)]
fn pattern_from([top, all, bottom]: [u32; 3]) -> Pattern {
    let rows = |cols: u32| {
        u32::from(top & cols != 0)
            | u32::from(all & cols != 0) << ROUND
            | u32::from(bottom & cols != 0) << 31
    };
    pattern(rows(u32::MAX), rows(NEAR), rows(FAR))
}

/// For each pattern of tiles that may be asleep, the cells from which a front could come to one.
/// The last stands for every pattern with the tile itself.
static WAKING: [Plane; ASLEEP as usize + 1] = {
    let mut alarms = [Plane([0; SIDE]); ASLEEP as usize + 1];
    let mut i = 0;
    while i < alarms.len() * SIDE {
        let (asleep, row) = ((i / SIDE) as Pattern, 1 << (i % SIDE));
        alarms[i / SIDE].0[i % SIDE] = if pattern(row, 0, 0) & asleep != 0 {
            u32::MAX
        } else {
            let near = if pattern(0, row, 0) & asleep != 0 { NEAR } else { 0 };
            near | if pattern(0, 0, row) & asleep != 0 { FAR } else { 0 }
        };
        i += 1;
    }
    alarms
};

/// Whether a front on `cells` could come to a tile that is `asleep`.
#[inline(always)]
fn may_wake<V: Vector>(cells: Window<V>, asleep: Pattern) -> bool {
    !(cells & Window::<V>::load(&WAKING[usize::from(asleep.min(ASLEEP))].0)).is_empty()
}

/// Takes one step from all that is reached, in every slot that is awake. The steps of cost 1 end
/// at `distance`.
pub(super) struct Spread<'a> {
    pub(super) stack: &'a mut Stack,
    pub(super) arrivals: &'a mut Arrivals,
    pub(super) tiles: &'a Tiles,
    pub(super) distance: u32,
}

impl Task for Spread<'_> {
    type Output = Result<(), Error>;

    #[inline(always)]
    fn run<V: Vector>(mut self) -> Self::Output {
        self.pull::<V, true>()?;
        self.pull::<V, false>()
    }
}

impl Spread<'_> {
    #[inline(always)]
    fn pull<V: Vector, const IS_CROSS: bool>(&mut self) -> Result<(), Error> {
        let Stack { reached, next, asleep, crosses, others, pushes, masks, .. } = &mut *self.stack;
        let (reached, next, asleep, pushes, masks) =
            (&reached[..], &mut next[..], &asleep[..], &pushes[..], &masks[..]);
        let stride = self.tiles.stride;
        for pull in if IS_CROSS { &crosses[..] } else { &others[..] } {
            let slot = pull.slot as usize;
            debug_assert!(stride < slot && slot + stride + 1 < reached.len().min(next.len()));
            // SAFETY: `Stack::compile` checks that the slot has all its neighbours, and takes every
            // other index from the length of a list. No list shrinks during a search.
            unsafe {
                let around = Neighbourhood::new(reached, slot, stride);
                let spread: Window<V> =
                    if IS_CROSS { around.cross() } else { around.shifted(self.tiles, pull) };
                let own = around.load::<V>(0, 0)
                    | spread & Window::<V>::load(&masks.get_unchecked(pull.stay as usize).0);
                let rows = &mut next.get_unchecked_mut(slot).0;
                *rows = (own | Window::load(rows)).rows();
                for push in pushes.get_unchecked(pull.first_push as usize..pull.end_push as usize) {
                    let rows = &mut next.get_unchecked_mut(push.target as usize).0;
                    let known = Window::<V>::load(rows);
                    let fresh = (spread
                        & Window::<V>::load(&masks.get_unchecked(push.mask as usize).0))
                    .and_not(known);
                    // Cells that are due later must wait wherever they are, as if the tile slept.
                    let asleep = asleep.get_unchecked(push.target as usize) | (push.delay * ASLEEP);
                    if !may_wake(fresh, asleep) {
                        *rows = (known | fresh).rows();
                    } else {
                        let due = self.distance.wrapping_add(push.delay.into());
                        postpone(
                            self.arrivals,
                            due,
                            Arrival { slot: push.target, cells: fresh.rows() },
                        )?;
                    }
                }
            }
        }
        Ok(())
    }
}

#[cold]
#[inline(never)]
fn postpone(arrivals: &mut Arrivals, due: u32, arrival: Arrival) -> Result<(), Error> {
    memory::push(&mut arrivals[(due % DEAREST) as usize], arrival)
}

/// A tile and its neighbours, all of which can be read.
#[derive(Clone, Copy)]
struct Neighbourhood {
    middle: *const Plane,
    stride: isize,
}

impl Neighbourhood {
    /// # Safety
    /// The slot's eight neighbours must lie in `planes`, which must outlive the result.
    #[inline(always)]
    unsafe fn new(planes: &[Plane], slot: usize, stride: usize) -> Self {
        Self { middle: planes.as_ptr().wrapping_add(slot), stride: stride as isize }
    }

    #[inline(always)]
    fn load<V: Vector>(self, down: isize, right: isize) -> Window<V> {
        // Every caller passes constants, so the check costs nothing.
        assert!(down.abs() <= 1 && right.abs() <= 1);
        // SAFETY: `new` requires that the neighbours can be read.
        Window::<V>::load(unsafe { &(*self.middle.offset(down * self.stride + right)).0 })
    }

    /// What moves into the middle of one row of tiles by a step of `cols`.
    #[inline(always)]
    fn sideways<V: Vector>(self, down: isize, cols: i64) -> Window<V> {
        let middle: Window<V> = self.load(down, 0);
        match cols {
            0 => middle,
            1 => middle.right(1) | self.load::<V>(down, -1).left(SIDE as u32 - 1),
            _ => middle.left(1) | self.load::<V>(down, 1).right(SIDE as u32 - 1),
        }
    }

    /// What moves into the tile by a step of `rows` and `cols`.
    #[inline(always)]
    fn moved<V: Vector>(self, rows: i64, cols: i64) -> Window<V> {
        let middle: Window<V> = self.sideways(0, cols);
        match rows {
            0 => middle,
            1 => middle.down_from::<1>(self.sideways(-1, cols)),
            _ => middle.up_from::<1>(self.sideways(1, cols)),
        }
    }

    #[inline(always)]
    fn cross<V: Vector>(self) -> Window<V> {
        self.moved::<V>(1, 0) | self.moved(-1, 0) | self.moved(0, 1) | self.moved(0, -1)
    }

    #[inline(always)]
    fn shifted<V: Vector>(self, tiles: &Tiles, pull: &Pull) -> Window<V> {
        let mut cells = Window::<V>::splat(0);
        let mut chosen = pull.shifts;
        while chosen != 0 {
            let shift = &tiles.shifts[chosen.trailing_zeros() as usize];
            cells = cells
                | self.moved::<V>(shift.rows, shift.cols)
                    & Window::<V>::load(&shift.entered[pull.tile as usize].0);
            chosen &= chosen - 1;
        }
        cells
    }
}

/// Lists in `live` the slots whose front is near a tile that may be asleep, with its pattern.
pub(super) struct FindFronts<'a> {
    pub(super) stack: &'a Stack,
    /// With room for each slot that is awake.
    pub(super) live: &'a mut Vec<(u32, Pattern)>,
    /// Whether to list every front instead, and to give the number of their cells.
    pub(super) takes_all: bool,
}

impl Task for FindFronts<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<V: Vector>(self) -> usize {
        let Self { stack, live, takes_all } = self;
        let mut cells = 0;
        for &slot in &stack.awake {
            let front = Window::<V>::load(&stack.reached[slot as usize].0)
                ^ Window::<V>::load(&stack.next[slot as usize].0);
            if may_wake(front, if takes_all { ASLEEP } else { stack.asleep[slot as usize] }) {
                live.push((slot, pattern_from(front.summary())));
                if takes_all {
                    let words: [u64; SIDE / 2] = bytemuck::cast(front.rows());
                    cells += words.iter().map(|word| word.count_ones() as usize).sum::<usize>();
                }
            }
        }
        cells
    }
}
