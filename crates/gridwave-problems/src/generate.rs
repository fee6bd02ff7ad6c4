//! Seeded input. The same arguments give the same bytes on every platform.

use gridwave_bfs::{Grid, Shape};
use gridwave_grid::generate;
use oorandom::Rand32;

use crate::board::Board;
use crate::format::{Cases, MAX_CELLS, Number};
use crate::promise::{MOST_BREAKS, Promise};
use crate::{Error, Problem, Sample};

/// How large a made input is.
///
/// ```
/// use gridwave_problems::{Size, find};
///
/// let sample = find("boj-2178")?.sample(Size::Largest, 1, 0)?;
/// assert!(sample.to_string().starts_with("100 100\n"));
/// # Ok::<(), gridwave_problems::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Size {
    /// Small enough to work out on paper.
    Small,
    /// The judge's largest, at random.
    Largest,
    /// The judge's largest, built to be slow. Five seeds in a row give each kind: open ground, a
    /// maze, a spiral, thin scattered walls, and a crowd of markers.
    Adversarial,
    /// This size, which may be beyond the judge's.
    Exactly(Shape),
}

const ADVERSARIES: u64 = 5;
/// Random boards that are tried before a size counts as impossible.
const ATTEMPTS: u64 = 200;

impl Problem {
    /// An input with this many cases, which keeps the judge's promises.
    ///
    /// ```
    /// use gridwave_problems::{Size, find};
    ///
    /// let sample = find("boj-2178")?.sample(Size::Exactly((2, 3).into()), 1, 7)?;
    /// assert!(sample.to_string().starts_with("2 3\n1"));
    /// # Ok::<(), gridwave_problems::Error>(())
    /// ```
    pub fn sample(&self, size: Size, cases: usize, seed: u64) -> Result<Sample<'_>, Error> {
        let shape = if let Size::Exactly(shape) = size { shape } else { self.largest };
        let stacked =
            Shape::new_3d(cases.saturating_mul(shape.layers()), shape.rows(), shape.cols());
        let reason = if cases == 0 || cases > 1 && self.format.cases == Cases::One {
            format!("{} cannot have {cases} cases", self.name())
        } else if shape.is_3d() != self.largest.is_3d() {
            format!("{} takes a size such as {}, not {shape}", self.name(), self.largest)
        } else {
            if size == Size::Small { Shape::new(cases, 64) } else { stacked }
                .within_limit(MAX_CELLS)?;
            let boards =
                (0..cases as u64).map(|case| self.board(size, seed.wrapping_add(case << 32)));
            match boards.collect::<Result<Option<_>, _>>()? {
                Some(boards) => return Ok(Sample { problem: self, boards }),
                None => format!("{} has no valid input of size {shape}", self.name()),
            }
        };
        Err(Error::Size { reason })
    }

    /// Inputs to test a solution on: corner cases, then `runs` random ones that grow, then the
    /// largest. Returns their number too.
    pub fn trials(
        &self,
        runs: usize,
        seed: u64,
    ) -> (usize, impl Iterator<Item = Result<Sample<'_>, Error>>) {
        let (corners, has_many) = (self.corner_cases(), self.format.cases != Cases::One);
        let mut fixed: Vec<Vec<Board>> = corners.iter().map(|board| vec![board.clone()]).collect();
        if has_many {
            // All in one input, both ways, for what a case leaves behind for the next.
            fixed.extend([corners.clone(), corners.into_iter().rev().collect()]);
        }
        let random = (0..runs).map(move |run| {
            let (seed, side) =
                (seed.wrapping_mul(1 << 20).wrapping_add(run as u64), 4 + 24 * run / runs);
            let shape = self.random_shape(side, &mut Rand32::new(seed));
            let cases = if has_many { 1 + run % 8 } else { 1 };
            let size = if run % 2 == 0 || shape.cell_count() < 4 {
                Size::Small
            } else {
                Size::Exactly(shape)
            };
            self.sample(size, cases, seed)
        });
        let sizes = [(Size::Largest, seed)]
            .into_iter()
            .chain((0..ADVERSARIES).map(|kind| (Size::Adversarial, kind)));
        let count = (fixed.len() + 1 + ADVERSARIES as usize).saturating_add(runs);
        let fixed = fixed.into_iter().map(|boards| Ok(Sample { problem: self, boards }));
        (count, fixed.chain(random).chain(sizes.map(|(size, seed)| self.sample(size, 1, seed))))
    }

    fn random_shape(&self, most: usize, random: &mut Rand32) -> Shape {
        let mut side = |least: usize, most: usize| {
            random.rand_range(least as u32..most.max(least) as u32 + 1) as usize
        };
        let (rows, cols) = (side(self.least_side(), most), side(self.least_side(), most));
        match self.promise {
            Promise::Chessboard => Shape::new(rows, rows),
            _ if self.largest.is_3d() => Shape::new_3d(side(1, most / 2), rows, cols),
            _ => Shape::new(rows, cols),
        }
    }

    fn board(&self, size: Size, seed: u64) -> Result<Option<Board>, Error> {
        let random = &mut Rand32::new(seed);
        for attempt in 0..ATTEMPTS {
            let shape = match size {
                Size::Small => self.random_shape(7, random),
                Size::Largest | Size::Adversarial => self.largest,
                Size::Exactly(shape) => shape,
            };
            if shape.rows().min(shape.cols()) < self.least_side()
                || self.promise == Promise::Chessboard && shape.rows() != shape.cols()
            {
                break;
            }
            let mut board = match size {
                Size::Adversarial if attempt == 0 => self.adversary(seed % ADVERSARIES, random)?,
                _ => self.random_board(shape, random)?,
            };
            if self.format.header.contains(&Number::Breaks) {
                let is_random = matches!(size, Size::Small | Size::Exactly(_));
                board.breaks =
                    if is_random { pick(random, &[1, 1, 2, 3, MOST_BREAKS]) } else { MOST_BREAKS };
            }
            self.mend(&mut board, random);
            if self.allows(&board) {
                return Ok(Some(board));
            } else if self.promise == Promise::Valley {
                // One whose period is over the limit would fail every time.
                (self.answer)(&board)?;
            }
        }
        Ok(None)
    }

    fn random_board(&self, shape: Shape, random: &mut Rand32) -> Result<Board, Error> {
        let (flat, seed) = (Shape::new(shape.lines(), shape.cols()), random.rand_u32().into());
        let mut board = self.with_walls(
            shape,
            match pick(random, &[0, 10, 20, 30, 30, 40, 60, 100]) {
                100 => generate::maze(flat, 1, seed)?,
                percent => generate::random(flat, percent, seed)?,
            },
        );
        let cells = shape.cell_count();
        let crowds = [0, 1, 1, 2, 3, cells / 8, cells / 3];
        let count = pick(random, if self.markers().len() > 1 { &crowds[3..] } else { &crowds });
        self.scatter(&mut board, count, random);
        for &symbol in self.format.unique {
            board.symbols[random.rand_range(0..cells as u32) as usize] = symbol;
        }
        Ok(board)
    }

    fn adversary(&self, kind: u64, random: &mut Rand32) -> Result<Board, Error> {
        let (shape, seed) = (self.largest, random.rand_u32().into());
        let flat = Shape::new(shape.lines(), shape.cols());
        let mut board = self.with_walls(
            shape,
            match kind {
                1 => generate::maze(flat, 1, seed)?,
                2 => generate::spiral(flat)?,
                3 => generate::random(flat, 20, seed)?,
                _ => Grid::open(flat)?,
            },
        );
        if kind == 4 {
            self.scatter(&mut board, 2 * shape.cell_count(), random);
        }
        // The start goes in the middle and the rest in the corners, so that the search lasts.
        let places =
            [flat.index((flat.rows() / 2, flat.cols() / 2).into()), 0, flat.cell_count() - 1];
        places
            .into_iter()
            .zip(&self.format.symbols[2..])
            .for_each(|(place, &symbol)| board.symbols[place] = symbol);
        Ok(board)
    }

    fn with_walls(&self, shape: Shape, flat: Grid) -> Board {
        let symbol = |is_open| if is_open { self.format.floor() } else { self.format.wall() };
        Board::from_fn(shape, |cell| symbol(flat.is_open((shape.line(cell), cell.col))))
    }

    /// The symbols of which there may be any number.
    fn markers(&self) -> Vec<u8> {
        self.format.symbols[2..]
            .iter()
            .copied()
            .filter(|symbol| !self.format.unique.contains(symbol))
            .collect()
    }

    fn scatter(&self, board: &mut Board, count: usize, random: &mut Rand32) {
        // A few kinds at a time, so that keys and their doors come together.
        let mut markers = self.markers();
        markers.truncate(pick(random, &[4, 5, 7, 13]));
        for _ in 0..if markers.is_empty() { 0 } else { count } {
            let place = random.rand_range(0..board.symbols.len() as u32) as usize;
            board.symbols[place] = pick(random, &markers);
        }
    }
}

fn pick<T: Copy>(random: &mut Rand32, choices: &[T]) -> T {
    choices[random.rand_range(0..choices.len() as u32) as usize]
}
