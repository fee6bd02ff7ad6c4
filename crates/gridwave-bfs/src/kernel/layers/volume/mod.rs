//! Distances in a volume, a brick of 8x8x8 cells at a time.
//!
//! A level visits the bricks in and beside those that gained cells in the level before, spreads
//! what has been reached into them, and notes each new cell's level in eight planes of bits. When
//! the planes are full, or the search ends, they are turned into distances.

#![allow(unsafe_code)]

mod decode;
mod ghosts;

use std::ops::Range;

use gridwave_grid::raw::{WORD, memory};
use gridwave_grid::{Cell, Error};

use self::decode::Decode;
use self::ghosts::Joints;
use crate::base::{Budget, Cancellation, Output, Query, Targets};
use crate::kernel::Attempt;
use crate::layout::Prepared;
use crate::layout::bricks::{Brick, Bricks, FIRST_ROW, SIDE};
use crate::layout::shifts::{reach_of, shifted};
use crate::simd::{Backend, Task, Vector};

/// The new cells are counted once in so many levels.
const SAMPLING: usize = 8;

/// Plane `k` holds bit `k` of a byte for each cell: its level, counted from 1, or 0 if it has none.
type Planes = [Brick; 8];

/// The kernel's buffers. Between searches, all bits are 0.
#[derive(Default)]
pub(crate) struct Volume {
    reached: Vec<Brick>,
    planes: Vec<Planes>,
    /// The planes of one row of bricks, after [`to_rows`].
    bytes: Vec<Planes>,
    /// The cells that the latest level found, and their bricks, in rising order. `found` of them count.
    gains: Vec<Brick>,
    places: Vec<u32>,
    found: usize,
    /// A bit for each brick that has just gained cells, with a margin on both sides for shifts.
    gained: Vec<usize>,
    /// A bit for each brick that the next level visits.
    due: Vec<usize>,
    /// A bit for each brick with something in its planes, and for each with any cell reached.
    undecoded: Vec<usize>,
    touched: Vec<usize>,
    /// From a brick to each that a move can lead to.
    neighbours: Vec<i64>,
    joints: Option<Joints>,
}

impl Volume {
    /// Writes distances for 6, 18 or 26 unit moves from sources that start together, and returns
    /// the nearest of any listed goals. If it gives up, it adds the indices of its front to `seeds`.
    pub(crate) fn search(
        &mut self,
        backend: Backend,
        query: Query<'_>,
        output: &mut Output<'_>,
        mut budget: Budget,
        seeds: &mut Vec<u32>,
    ) -> Result<Attempt<Option<Cell>>, Error> {
        let shape = query.grid.shape();
        let bricks = query.grid.bricks()?;
        let goals = if let Targets::Listed(goals) = query.goals { goals } else { &[] };
        self.begin(query, bricks)?;
        let mut distance = query.sources[0].start;
        let mut level = 1;
        let mut cancellation = Cancellation::default();
        let goal = loop {
            let visits = backend.run(Spread { volume: self, bricks, level });
            let goal = self.find(bricks, goals);
            if goal.is_some() || self.found == 0 || distance == query.max {
                break goal;
            }
            if level == u8::MAX {
                backend.run(Decode {
                    volume: self,
                    bricks,
                    shape,
                    output,
                    base: distance.wrapping_sub(level.into()),
                });
                level = 0;
            }
            distance += 1;
            level += 1;

            if usize::from(level) % SAMPLING == 0 {
                let words = self.gains[..self.found].iter().flat_map(|gain| gain.0);
                let cells: usize = words.map(|word| word.count_ones() as usize).sum();
                budget.record(0, cells * SAMPLING);
            }
            // A queue takes a cell in about the time of one visit.
            budget.record(visits, 0);
            if budget.is_spent() {
                for (gain, &place) in self.gains.iter().zip(&self.places[..self.found]) {
                    let cells = gain.cells(bricks.corner(place as usize));
                    memory::extend(seeds, cells.map(|cell| shape.index(cell) as u32))?;
                }
                backend.run(Spread { volume: self, bricks, level });
                break self.find(bricks, goals);
            }
            cancellation.check(visits)?;
        };
        backend.run(Decode {
            volume: self,
            bricks,
            shape,
            output,
            base: distance.wrapping_sub(level.into()),
        });
        drain(&mut self.touched, |place| self.reached[place] = Brick::default());
        Ok(if goal.is_none() && !seeds.is_empty() { Attempt::GaveUp } else { Attempt::Done(goal) })
    }

    /// The first of `goals` that has been reached.
    fn find(&self, bricks: &Bricks, goals: &[Cell]) -> Option<Cell> {
        goals.iter().copied().find(|&goal| self.reached[bricks.place(goal)].contains(goal))
    }

    /// Makes room, and takes the sources as the first gains.
    fn begin(&mut self, query: Query<'_>, bricks: &Bricks) -> Result<(), Error> {
        let len = bricks.open.len();
        memory::grow(&mut self.reached, len, Brick::default())?;
        memory::grow(&mut self.planes, len, Planes::default())?;
        memory::grow(&mut self.bytes, query.grid.shape().cols().div_ceil(SIDE), Planes::default())?;
        memory::grow(&mut self.gains, len, Brick::default())?;
        memory::grow(&mut self.places, len, 0)?;
        let words = bricks.in_use.len();
        memory::grow(&mut self.gained, words + 2 * margin(bricks), 0)?;
        for set in [&mut self.due, &mut self.undecoded, &mut self.touched] {
            memory::resize(set, words, 0)?;
        }
        self.joints = Joints::of(query.grid);
        self.neighbours.clear();
        self.neighbours.extend(query.grid.moves().as_slice().iter().map(|step| {
            let across = i64::from(step.rows()) * bricks.row_step as i64
                + i64::from(step.cols()) * bricks.col_step as i64;
            across + i64::from(step.layers())
        }));

        for source in query.sources {
            let place = bricks.place(source.cell);
            self.reached[place].insert(source.cell);
            self.due[place / WORD] |= 1 << (place % WORD);
        }
        self.found = 0;
        drain(&mut self.due, |place| {
            self.gains[self.found] = self.reached[place];
            self.places[self.found] = place as u32;
            self.found += 1;
        });
        Ok(())
    }

    /// Takes the gains as reached at `level`.
    #[inline(always)]
    fn note(&mut self, level: u8) {
        for (gain, &place) in self.gains.iter().zip(&self.places[..self.found]) {
            let (gain, place) = (*gain, place as usize);
            self.reached[place].add(&gain);
            let planes = &mut self.planes[place];
            let mut bits = level;
            while bits != 0 {
                planes[bits.trailing_zeros() as usize].add(&gain);
                bits &= bits - 1;
            }
        }
    }

    /// Marks as due the bricks that gained cells and their neighbours, and returns the words that
    /// hold their bits.
    #[inline(always)]
    fn mark_neighbours(&mut self, bricks: &Bricks) -> Range<usize> {
        let margin = margin(bricks);
        let places = &self.places[..self.found];
        let (Some(&first), Some(&last)) = (places.first(), places.last()) else { return 0..0 };
        for &place in places {
            self.gained[margin + place as usize / WORD] |= 1 << (place as usize % WORD);
        }
        // Across a joined face, a neighbour may be anywhere.
        let reach = if self.joints.is_some() { bricks.in_use.len() } else { margin };
        let start = (first as usize / WORD).saturating_sub(reach);
        let end = (last as usize / WORD + reach + 1).min(bricks.in_use.len());
        let due = &mut self.due[start..end];
        due.copy_from_slice(&self.gained[margin..][start..end]);
        for &offset in &self.neighbours {
            for (due, moved) in
                due.iter_mut().zip(shifted(&self.gained, margin + start, end - start, offset))
            {
                *due |= moved;
            }
        }
        for (due, in_use) in due.iter_mut().zip(&bricks.in_use[start..end]) {
            *due &= in_use;
        }
        for (gained, undecoded) in
            self.gained[margin..][start..end].iter_mut().zip(&mut self.undecoded[start..])
        {
            *undecoded |= std::mem::take(gained);
        }
        start..end
    }

    /// Finds the gains of the bricks that are due. Returns the number of visits.
    #[inline(always)]
    fn visit<const MOVES: usize>(&mut self, bricks: &Bricks, words: Range<usize>) -> usize {
        let reached = &self.reached[..bricks.open.len()];
        let mut visits = words.len() / 8;
        let mut found = 0;
        for i in words {
            let mut due = std::mem::take(&mut self.due[i]);
            visits += due.count_ones() as usize;
            while due != 0 {
                let place = i * WORD + due.trailing_zeros() as usize;
                due &= due - 1;
                let gain = gain::<MOVES>(bricks, reached, place);
                self.gains[found] = gain;
                self.places[found] = place as u32;
                found += usize::from(!gain.is_empty());
            }
        }
        self.found = found;
        visits
    }
}

/// The words by which the bit of a brick and that of its neighbour may be apart.
fn margin(bricks: &Bricks) -> usize {
    reach_of((bricks.row_step + bricks.col_step + 1) as i64)
}

/// Empties a set of bricks, in rising order.
#[inline(always)]
fn drain(set: &mut [usize], mut each: impl FnMut(usize)) {
    for (i, word) in set.iter_mut().enumerate() {
        while *word != 0 {
            each(i * WORD + word.trailing_zeros() as usize);
            *word &= *word - 1;
        }
    }
}

/// The open cells of a brick that are not reached, but one move from a cell that is.
#[inline(always)]
fn gain<const MOVES: usize>(bricks: &Bricks, reached: &[Brick], place: usize) -> Brick {
    const LAST_ROW: u64 = FIRST_ROW << 7;
    // SAFETY: a brick is nothing but its words.
    let words =
        unsafe { std::slice::from_raw_parts(reached.as_ptr().cast::<u64>(), reached.len() * SIDE) };
    let (row_step, col_step) = (bricks.row_step * SIDE, bricks.col_step * SIDE);
    let first = place * SIDE;
    let around = row_step + col_step + 1;
    assert!(around <= first && first + SIDE + around <= words.len());
    let open = &bricks.open[place];

    // Each of these spreads one word along one axis, and takes in the edges of its neighbours.
    // SAFETY: no spread reads further than `around` from the brick, which was checked above.
    let word = |at: usize| unsafe { *words.get_unchecked(at) };
    let layers = |at: usize| word(at - 1) | word(at) | word(at + 1);
    macro_rules! cols {
        ($word:expr) => {
            #[inline(always)]
            |at: usize| {
                let own = $word(at);
                own | own << 8 | own >> 8 | $word(at - col_step) >> 56 | $word(at + col_step) << 56
            }
        };
    }
    macro_rules! rows {
        ($word:expr) => {
            #[inline(always)]
            |at: usize| {
                let own = $word(at);
                let from_above = own << 1 & !FIRST_ROW | $word(at - row_step) >> 7 & FIRST_ROW;
                let from_below = own >> 1 & !LAST_ROW | $word(at + row_step) << 7 & LAST_ROW;
                own | from_above | from_below
            }
        };
    }
    let (cols_of_word, cols_of_layers) = (cols!(word), cols!(layers));
    let (rows_of_word, rows_of_layers) = (rows!(word), rows!(layers));
    let (square, cube) = (rows!(cols_of_word), rows!(cols_of_layers));
    let mut gain = Brick::default();
    for z in 0..SIDE {
        let at = first + z;
        let spread = match MOVES {
            6 => layers(at) | cols_of_word(at) | rows_of_word(at),
            18 => square(at) | cols_of_layers(at) | rows_of_layers(at),
            _ => cube(at),
        };
        gain.0[z] = spread & open.0[z] & !word(at);
    }
    gain
}

/// Notes one level's gains and finds those of the next. Gives the number of visits.
struct Spread<'a> {
    volume: &'a mut Volume,
    bricks: &'a Bricks,
    level: u8,
}

impl Task for Spread<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<V: Vector>(self) -> usize {
        let Self { volume, bricks, level } = self;
        volume.note(level);
        if let Some(joints) = volume.joints {
            volume.add_ghosts(bricks, joints);
        }
        let words = volume.mark_neighbours(bricks);
        match volume.neighbours.len() {
            6 => volume.visit::<6>(bricks, words),
            18 => volume.visit::<18>(bricks, words),
            _ => volume.visit::<26>(bricks, words),
        }
    }
}
