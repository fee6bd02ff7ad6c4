//! Moves that are not allowed from some cells: thin walls, and steps that were removed.

use crate::pack::{self, WORD};
use crate::planes::Planes;
use crate::raw::{Change, memory};
use crate::{Cell, Error, Grid};

/// Where several moves lead from one cell to another, as on a tiny torus, their bits agree.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Masks {
    /// The moves that cross a thin wall, from either side.
    pub(crate) thin: Planes,
    pub(crate) removed: Planes,
    /// The number of removed moves whose way back is not removed.
    pub(crate) one_way: usize,
}

impl Masks {
    #[inline]
    pub(crate) fn any(&self) -> bool {
        self.thin.any() || self.removed.any()
    }
}

impl Grid {
    /// Puts a thin wall between each pair of neighbours. No step crosses it, either way.
    ///
    /// A diagonal has two ways round its corner. With [`EIGHT_NO_CUT`](crate::Moves::EIGHT_NO_CUT)
    /// both must be free of thin walls. Otherwise one must be, which with
    /// [`EIGHT_NO_SQUEEZE`](crate::Moves::EIGHT_NO_SQUEEZE) has to lead over an open cell.
    /// In 3-D, too, a diagonal needs one free way by straight moves.
    ///
    /// Fails if a pair are not neighbours.
    ///
    /// ```
    /// let grid = gridwave_grid::Grid::open((2, 2))?.with_thin_walls([((0, 0), (0, 1))])?;
    /// assert!(grid.neighbours((0, 1)).eq([(1, 1)]));
    /// # Ok::<(), gridwave_grid::Error>(())
    /// ```
    pub fn with_thin_walls(
        mut self,
        pairs: impl IntoIterator<Item = (impl Into<Cell>, impl Into<Cell>)>,
    ) -> Result<Self, Error> {
        self.announce(Change::Rules);
        pairs.into_iter().try_for_each(|(a, b)| self.set_thin_wall(a, b, true))?;
        Ok(self)
    }

    /// Removes the step from the first cell of each pair to the second, and no other. The step
    /// back stays, as on a ledge. Set the moves and the wrapping first.
    ///
    /// Fails if a pair are not neighbours.
    ///
    /// ```
    /// let grid = gridwave_grid::Grid::open((1, 2))?.without_steps([((0, 1), (0, 0))])?;
    /// assert_eq!(grid.neighbours((0, 0)).count(), 1);
    /// assert_eq!(grid.neighbours((0, 1)).count(), 0);
    /// # Ok::<(), gridwave_grid::Error>(())
    /// ```
    pub fn without_steps(
        mut self,
        pairs: impl IntoIterator<Item = (impl Into<Cell>, impl Into<Cell>)>,
    ) -> Result<Self, Error> {
        self.announce(Change::Rules);
        pairs.into_iter().try_for_each(|(from, to)| self.set_step(from, to, false))?;
        Ok(self)
    }

    /// Removes the steps that rise by more than `up` or fall by more than `down`; `None` is no
    /// limit. There is a height for each cell, in row-major order. A cell whose height is not
    /// finite becomes a wall. Set the moves and the wrapping first.
    ///
    /// ```
    /// let grid = gridwave_grid::Grid::open((1, 3))?.with_heights(&[0, 1, 5], Some(1.0), None)?;
    /// assert!(grid.neighbours((0, 1)).eq([(0, 0)]));
    /// assert!(grid.neighbours((0, 2)).eq([(0, 1)]));
    /// # Ok::<(), gridwave_grid::Error>(())
    /// ```
    pub fn with_heights<T: Copy + Into<f64>>(
        mut self,
        heights: &[T],
        up: Option<f64>,
        down: Option<f64>,
    ) -> Result<Self, Error> {
        let shape = self.shape;
        shape.require_len(heights.len())?;
        let [up, down] = [up, down].map(|limit| limit.unwrap_or(f64::INFINITY));
        if !(up >= 0.0 && down >= 0.0) {
            return Err(Error::unsupported(
                "the most that a step rises or falls is a number from 0",
            ));
        }
        self.announce(Change::Rules);
        for (index, &height) in heights.iter().enumerate() {
            if !height.into().is_finite() {
                self.set_open(shape.cell(index), false)?;
            }
        }
        self.with_step_rule(|from, to| {
            let rise = heights[shape.index(to)].into() - heights[shape.index(from)].into();
            let is_steep = (rise > up) | (-rise > down);
            !is_steep
        })
    }

    /// Removes the steps for which `is_allowed(from, to)` is false. Set the moves and the wrapping
    /// first.
    ///
    /// The rule is asked once for each step, now, and never during a search. It is asked about
    /// walls too, since they may be opened later.
    ///
    /// ```
    /// // Row 1 is a conveyor belt that runs to the right.
    /// let grid = gridwave_grid::Grid::open((2, 3))?
    ///     .with_step_rule(|from, to| from.row != 1 || to.col >= from.col)?;
    /// assert!(grid.neighbours((1, 1)).eq([(1, 2), (0, 1)]));
    /// # Ok::<(), gridwave_grid::Error>(())
    /// ```
    pub fn with_step_rule(
        mut self,
        mut is_allowed: impl FnMut(Cell, Cell) -> bool,
    ) -> Result<Self, Error> {
        let mut refused = memory::zeroed(self.words().len())?;
        for number in 0..self.moves.as_slice().len() {
            refused.fill(0);
            for (line, words) in refused.chunks_mut(self.stride()).enumerate() {
                self.refuse_in_line(line, number, words, &mut is_allowed);
            }
            self.masks.removed.include(number, &refused)?;
        }
        self.masks.one_way = self.count_one_way()?;
        self.announce(Change::Rules);
        Ok(self)
    }

    /// Sets the bits of a line's cells from which the rule refuses a move.
    fn refuse_in_line(
        &self,
        line: usize,
        number: usize,
        words: &mut [usize],
        is_allowed: &mut impl FnMut(Cell, Cell) -> bool,
    ) {
        let first = self.shape.cell_in_line(line, 0);
        for (cols, landing) in self.stretches(first, self.moves.as_slice()[number]) {
            let start = Cell { col: cols.start, ..first };
            // An earlier move between the same cells has had its answer.
            let twin = self.moves_between(start, landing).next().filter(|&twin| twin < number);
            for (col, to_col) in cols.zip(landing.col..) {
                let from = Cell { col, ..first };
                let is_refused = match twin {
                    Some(twin) => self.masks.removed.get(twin, pack::locate(self.shape, from)),
                    None => !is_allowed(from, Cell { col: to_col, ..landing }),
                };
                words[col / WORD] |= usize::from(is_refused) << (col % WORD);
            }
        }
    }

    /// Puts up or takes down the thin wall between two neighbours, in constant time: a door.
    ///
    /// ```
    /// let mut grid = gridwave_grid::Grid::open((1, 2))?;
    /// grid.set_thin_wall((0, 0), (0, 1), true)?;
    /// assert!(grid.has_thin_wall((0, 1), (0, 0)));
    /// # Ok::<(), gridwave_grid::Error>(())
    /// ```
    pub fn set_thin_wall(
        &mut self,
        a: impl Into<Cell>,
        b: impl Into<Cell>,
        is_present: bool,
    ) -> Result<(), Error> {
        let (a, b) = self.require_neighbours(a.into(), b.into())?;
        if self.has_thin_wall(a, b) != is_present {
            let both_ways = [(a, b), (b, a)];
            self.flip(|masks| &mut masks.thin, &both_ways[usize::from(a == b)..])?;
            self.announce(Change::Step(a, b));
        }
        Ok(())
    }

    /// Removes the step from a cell to its neighbour, or gives it back, in constant time.
    /// A thin wall or a portal between the two stays as it is.
    pub fn set_step(
        &mut self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
        is_allowed: bool,
    ) -> Result<(), Error> {
        let (from, to) = self.require_neighbours(from.into(), to.into())?;
        if self.is_step_removed(from, to) == is_allowed {
            let before = self.one_way_between(from, to);
            self.flip(|masks| &mut masks.removed, &[(from, to)])?;
            self.masks.one_way = self.masks.one_way - before + self.one_way_between(from, to);
            self.announce(Change::Step(from, to));
        }
        Ok(())
    }

    /// Whether a thin wall stands between two cells.
    pub fn has_thin_wall(&self, a: impl Into<Cell>, b: impl Into<Cell>) -> bool {
        let (a, b) = (a.into(), b.into());
        self.is_marked(&self.masks.thin, a, b) || self.is_marked(&self.masks.thin, b, a)
    }

    /// The two cells beside each thin wall.
    pub fn thin_walls(&self) -> impl Iterator<Item = (Cell, Cell)> {
        let pairs = self.masks.thin.pairs(self);
        pairs.filter(|&(a, b)| a <= b || self.moves_between(b, a).next().is_none())
    }

    /// The start and the end of each step that was removed, by name, by heights or by a rule.
    pub fn removed_steps(&self) -> impl Iterator<Item = (Cell, Cell)> {
        self.masks.removed.pairs(self)
    }

    /// Takes over the masks of `old`, which may have other moves or another wrapping.
    pub(crate) fn with_masks_of(self, old: Self) -> Result<Self, Error> {
        if self.wrap == old.wrap && self.moves.has_offsets_of(&old.moves) {
            return Ok(Self { masks: old.masks, ..self });
        }
        if old.masks.removed.any() {
            return Err(Error::unsupported(
                "set the moves and the wrapping before heights, a step rule or one-way steps, \
                 which say nothing of new steps",
            ));
        }
        self.with_thin_walls(old.thin_walls())
    }

    pub(crate) fn is_marked(&self, planes: &Planes, from: Cell, to: Cell) -> bool {
        let is_set = |number| planes.get(number, pack::locate(self.shape, from));
        planes.any() && self.shape.contains(from) && self.moves_between(from, to).any(is_set)
    }

    fn require_neighbours(&self, a: Cell, b: Cell) -> Result<(Cell, Cell), Error> {
        self.shape.require(a)?;
        self.shape.require(b)?;
        match self.moves_between(a, b).chain(self.moves_between(b, a)).next() {
            Some(_) => Ok((a, b)),
            None => Err(Error::NotNeighbours { cells: [a, b], shape: self.shape }),
        }
    }

    /// Changes the bit of every move from the first cell of a pair to the second, or of none.
    fn flip(
        &mut self,
        planes: fn(&mut Masks) -> &mut Planes,
        pairs: &[(Cell, Cell)],
    ) -> Result<(), Error> {
        let mut masks = std::mem::take(&mut self.masks);
        let planes = planes(&mut masks);
        let moves = || {
            pairs.iter().flat_map(|&(from, to)| {
                self.moves_between(from, to).map(move |number| (number, from))
            })
        };
        let len = self.words().len();
        let outcome = moves().try_for_each(|(number, _)| planes.prepare(number, len));
        if outcome.is_ok() {
            for (number, from) in moves() {
                planes.flip(number, pack::locate(self.shape, from));
            }
        }
        self.masks = masks;
        outcome
    }

    /// What the moves between two cells add to [`Masks::one_way`].
    fn one_way_between(&self, a: Cell, b: Cell) -> usize {
        let (from, to) = match (self.is_step_removed(a, b), self.is_step_removed(b, a)) {
            (true, false) => (a, b),
            (false, true) => (b, a),
            _ => return 0,
        };
        self.moves_between(from, to).filter(|&number| self.moves.back(number).is_some()).count()
    }

    fn count_one_way(&self) -> Result<usize, Error> {
        let removed = &self.masks.removed;
        let ones = |words: &[usize]| words.iter().map(|word| word.count_ones() as usize).sum();
        let mut count = 0;
        for (number, &step) in self.moves.as_slice().iter().enumerate() {
            let Some((plane, back)) = removed.plane(number).zip(self.moves.back(number)) else {
                continue;
            };
            let all: usize = ones(plane);
            count += all;
            if let Some(back) = removed.plane(back) {
                let mut both_ways = memory::collect(plane.iter().copied())?;
                self.keep_landing_on(&mut both_ways, back, step, self.wrap);
                count -= ones(&both_ways);
            }
        }
        Ok(count)
    }
}
