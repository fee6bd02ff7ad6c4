//! Distances in a volume, a brick of 8x8x8 cells at a time.
//!
//! A level visits the bricks in and beside those that gained cells in the level before, spreads
//! what has been reached into them, and notes each new cell's level in eight planes of bits. When
//! the planes are full, or the search ends, they are turned into distances.

#![allow(unsafe_code)]

use std::array::from_fn;
use std::ops::Range;

use gridwave_grid::raw::{WORD, memory};
use gridwave_grid::{Cell, Error, Shape};

use crate::base::{Canvas, Pace, Query, Source, Targets};
use crate::layout::Prepared;
use crate::layout::bricks::{Brick, Bricks, SIDE};
use crate::layout::shifts::{reach_of, shifted};
use crate::simd::{Backend, Task, Window};

/// The visits that a search may waste before it gives up. A queue takes a cell in about the time
/// of one visit.
const PATIENCE: usize = 2048;
/// The new cells are counted once in so many levels.
const CENSUS: usize = 8;

/// Plane `k` holds bit `k` of a byte for each cell: its level, counted from 1, or 0 if it has none.
type Planes = [Brick; 8];

/// The kernel's buffers. Between searches, all bits are 0.
#[derive(Default)]
pub(crate) struct Mason {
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
    unpainted: Vec<usize>,
    touched: Vec<usize>,
    /// From a brick to each that a move can lead to.
    neighbours: Vec<i64>,
}

impl Mason {
    /// Writes distances for 6, 18 or 26 unit moves from sources that start together, and returns
    /// the nearest of any listed goals. If it may, it gives up and leaves its front in `unfinished`.
    pub(crate) fn search(
        &mut self,
        backend: Backend,
        query: Query<'_>,
        canvas: &mut Canvas<'_>,
        mut unfinished: Option<&mut Vec<Source>>,
    ) -> Result<Option<(Cell, u32)>, Error> {
        let shape = query.grid.shape();
        let bricks = query.grid.bricks()?;
        let goals = if let Targets::Listed(goals) = query.goals { goals } else { &[] };
        self.begin(query, bricks)?;
        let mut distance = query.sources[0].start;
        let mut level = 1;
        let mut credit = PATIENCE;
        let mut pace = Pace::default();
        let goal = loop {
            let visits = backend.run(Level { mason: self, bricks, level });
            let goal = self.find(bricks, goals);
            if goal.is_some() || self.found == 0 || distance == query.max {
                break goal;
            }
            if level == u8::MAX {
                backend.run(Paint {
                    mason: self,
                    bricks,
                    shape,
                    canvas,
                    base: distance.wrapping_sub(level.into()),
                });
                level = 0;
            }
            distance += 1;
            level += 1;

            if usize::from(level) % CENSUS == 0 {
                let words = self.gains[..self.found].iter().flat_map(|gain| gain.0);
                let cells: usize = words.map(|word| word.count_ones() as usize).sum();
                // Savings pay for a thin end of the search, up to what it takes to set up a queue.
                credit = (credit + cells * CENSUS).min(PATIENCE + shape.cell_count() / 4);
            }
            credit = credit.saturating_sub(visits);
            if let Some(unfinished) = unfinished.as_mut().filter(|_| credit == 0) {
                for (gain, &place) in self.gains.iter().zip(&self.places[..self.found]) {
                    let cells = gain.cells(bricks.corner(place as usize));
                    memory::extend(unfinished, cells.map(|cell| Source { cell, start: distance }))?;
                }
                backend.run(Level { mason: self, bricks, level });
                break self.find(bricks, goals);
            }
            pace.spend(visits)?;
        };
        backend.run(Paint {
            mason: self,
            bricks,
            shape,
            canvas,
            base: distance.wrapping_sub(level.into()),
        });
        drain(&mut self.touched, |place| self.reached[place] = Brick::default());
        Ok(goal.map(|goal| (goal, distance)))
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
        for set in [&mut self.due, &mut self.unpainted, &mut self.touched] {
            memory::resize(set, words, 0)?;
        }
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
            let add = |brick: &mut Brick| brick.0 = from_fn(|z| brick.0[z] | gain.0[z]);
            add(&mut self.reached[place]);
            let planes = &mut self.planes[place];
            let mut bits = level;
            while bits != 0 {
                add(&mut planes[bits.trailing_zeros() as usize]);
                bits &= bits - 1;
            }
        }
    }

    /// Marks as due the bricks that gained cells and their neighbours, and returns the words that
    /// hold their bits.
    #[inline(always)]
    fn call_neighbours(&mut self, bricks: &Bricks) -> Range<usize> {
        let margin = margin(bricks);
        let places = &self.places[..self.found];
        let (Some(&first), Some(&last)) = (places.first(), places.last()) else { return 0..0 };
        for &place in places {
            self.gained[margin + place as usize / WORD] |= 1 << (place as usize % WORD);
        }
        let start = (first as usize / WORD).saturating_sub(margin);
        let end = (last as usize / WORD + margin + 1).min(bricks.in_use.len());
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
        for (gained, unpainted) in
            self.gained[margin..][start..end].iter_mut().zip(&mut self.unpainted[start..])
        {
            *unpainted |= std::mem::take(gained);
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
                found += usize::from(gain.0.iter().fold(0, |any, word| any | word) != 0);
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
    const FIRST_ROW: u64 = 0x0101_0101_0101_0101;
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
struct Level<'a> {
    mason: &'a mut Mason,
    bricks: &'a Bricks,
    level: u8,
}

impl Task for Level<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<W: Window>(self) -> usize {
        let Self { mason, bricks, level } = self;
        mason.note(level);
        let words = mason.call_neighbours(bricks);
        match mason.neighbours.len() {
            6 => mason.visit::<6>(bricks, words),
            18 => mason.visit::<18>(bricks, words),
            _ => mason.visit::<26>(bricks, words),
        }
    }
}

/// Writes `base` plus its level for each cell in the planes, and empties them.
struct Paint<'a, 'c> {
    mason: &'a mut Mason,
    bricks: &'a Bricks,
    shape: Shape,
    canvas: &'a mut Canvas<'c>,
    base: u32,
}

impl Task for Paint<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<W: Window>(self) {
        let Self { mason, bricks, shape, canvas, base } = self;
        canvas.touch_all();
        for (touched, unpainted) in mason.touched.iter_mut().zip(&mason.unpainted) {
            *touched |= unpainted;
        }
        for layer in (0..shape.layers()).step_by(SIDE) {
            for row in (0..shape.rows()).step_by(SIDE) {
                // A whole row of bricks at once, so that the output is written in long runs.
                let place = |col| bricks.place(Cell::new_3d(layer, row, col));
                let is_unpainted = |&col: &usize| {
                    mason.unpainted[place(col) / WORD] >> (place(col) % WORD) & 1 != 0
                };
                let mut cols = (0..shape.cols()).step_by(SIDE).filter(is_unpainted);
                let Some(first) = cols.next() else { continue };
                let last = cols.next_back().unwrap_or(first);
                let row_of_bytes = &mut mason.bytes[..=(last - first) / SIDE];
                for (bytes, planes) in row_of_bytes
                    .iter_mut()
                    .zip(mason.planes[place(first)..].iter_mut().step_by(bricks.col_step))
                {
                    *bytes = to_rows(std::mem::take(planes));
                }
                paint(row_of_bytes, shape, Cell::new_3d(layer, row, first), base, canvas.values);
            }
        }
        mason.unpainted.fill(0);
    }
}

/// Swaps bits between the planes until each holds whole bytes: those of one row in every layer.
#[inline(always)]
fn to_rows(mut planes: Planes) -> Planes {
    for (gap, mask) in [(4, 0x0f), (2, 0x33), (1, 0x55)] {
        let mask = u64::from_ne_bytes([mask; 8]);
        for low in 0..8 {
            if low & gap == 0 {
                let (a, b) = (planes[low].0, planes[low + gap].0);
                planes[low].0 = from_fn(|z| a[z] & mask | b[z] << gap & !mask);
                planes[low + gap].0 = from_fn(|z| a[z] >> gap & mask | b[z] & !mask);
            }
        }
    }
    planes
}

/// Writes a row of bricks, of which the first begins at `corner`.
#[inline(always)]
fn paint(bricks: &[Planes], shape: Shape, corner: Cell, base: u32, values: &mut [u32]) {
    let new =
        |value: u32, level: u8| if level == 0 { value } else { base.wrapping_add(level.into()) };
    let len = (bricks.len() * SIDE).min(shape.cols() - corner.col);
    for z in 0..SIDE.min(shape.layers() - corner.layer) {
        for y in 0..SIDE.min(shape.rows() - corner.row) {
            let first = shape.index(Cell::new_3d(corner.layer + z, corner.row + y, corner.col));
            let (eights, rest) = values[first..][..len].as_chunks_mut::<SIDE>();
            let levels = |brick: usize| bricks[brick][y].0[z].to_le_bytes();
            for (brick, values) in eights.iter_mut().enumerate() {
                let levels = levels(brick);
                *values = from_fn(|x| new(values[x], levels[x]));
            }
            for (value, level) in rest.iter_mut().zip(levels(bricks.len() - 1)) {
                *value = new(*value, level);
            }
        }
    }
}
