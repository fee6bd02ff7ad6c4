//! Moves that are not allowed from some cells: thin walls, and steps that were removed.

use crate::pack::{self, WORD};
use crate::planes::Planes;
use crate::raw::{Change, memory};
use crate::{Cell, Error, Grid};

/// Where several moves lead from one cell to another, as on a tiny torus, their bits agree.
#[derive(Clone, Default)]
pub(crate) struct Masks {
    /// The moves that cross a thin wall, from either side.
    pub(crate) thin: Planes,
    pub(crate) removed: Planes,
    /// The removed moves that also bar the way round a corner: all but those of heights.
    pub(crate) ledges: Planes,
    /// The number of bits of `removed`, and of `ledges`, whose way back has none.
    pub(crate) one_way: usize,
}

/// Picks one kind of mask.
type Choose = fn(&mut Masks) -> &mut Planes;

impl Masks {
    #[inline]
    pub(crate) fn any(&self) -> bool {
        self.thin.any() || self.removed.any()
    }

    /// Whether some straight step may bar the diagonals that pass it.
    #[inline]
    pub(crate) fn any_fence(&self) -> bool {
        self.thin.any() || self.ledges.any()
    }

    #[inline]
    pub(crate) fn is_fenced(&self, number: usize, place: (usize, usize)) -> bool {
        self.thin.get(number, place) || self.ledges.get(number, place)
    }
}

impl Grid {
    /// Puts a thin wall between each pair of neighbours. No step crosses it, either way.
    ///
    /// A diagonal has two ways round its corner. With [`EIGHT_NO_CUT`](crate::Moves::EIGHT_NO_CUT)
    /// both must be free of thin walls. Otherwise one must be, which with
    /// [`EIGHT_NO_SQUEEZE`](crate::Moves::EIGHT_NO_SQUEEZE) has to lead over an open cell.
    /// The same holds in 3-D, where a diagonal has up to six ways.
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

    /// Removes the step from the first cell of each pair to the second. The step back stays, as on
    /// a ledge. Set the moves and the wrapping first.
    ///
    /// A straight step that is removed shuts diagonals as a [thin wall](Self::with_thin_walls)
    /// does, but in its own direction only.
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
    /// A diagonal is judged by its own two ends, whatever lies beside it.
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
        self.require_narrow()?;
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
        self.with_steps_kept(|from, to| {
            let rise = heights[shape.index(to)].into() - heights[shape.index(from)].into();
            let is_steep = (rise > up) | (-rise > down);
            !is_steep
        })
    }

    /// Removes the steps for which `is_allowed(from, to)` is false, as
    /// [`without_steps`](Self::without_steps) does. Set the moves and the wrapping first.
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
    pub fn with_step_rule(self, is_allowed: impl FnMut(Cell, Cell) -> bool) -> Result<Self, Error> {
        self.with_refusals(true, is_allowed)
    }

    /// [`with_step_rule`](Self::with_step_rule), where a step that is removed shuts no diagonal.
    #[doc(hidden)]
    pub fn with_steps_kept(self, is_kept: impl FnMut(Cell, Cell) -> bool) -> Result<Self, Error> {
        self.with_refusals(false, is_kept)
    }

    fn with_refusals(
        mut self,
        are_ledges: bool,
        mut is_allowed: impl FnMut(Cell, Cell) -> bool,
    ) -> Result<Self, Error> {
        self.require_narrow()?;
        let mut refused = memory::zeroed(self.words().len())?;
        for number in 0..self.moves.as_slice().len() {
            refused.fill(0);
            for (line, words) in refused.chunks_mut(self.stride()).enumerate() {
                let earlier = if are_ledges { &self.masks.ledges } else { &self.masks.removed };
                self.refuse_in_line(line, number, earlier, words, &mut is_allowed);
            }
            if are_ledges {
                self.masks.ledges.include(number, &refused)?;
            }
            self.masks.removed.include(number, &refused)?;
        }
        self.masks.one_way =
            self.count_one_way(&self.masks.removed)? + self.count_one_way(&self.masks.ledges)?;
        self.announce(Change::Rules);
        Ok(self)
    }

    /// Sets the bits of a line's cells from which the rule refuses a move.
    fn refuse_in_line(
        &self,
        line: usize,
        number: usize,
        earlier: &Planes,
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
                    Some(twin) => earlier.get(twin, pack::locate(self.shape, from)),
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
            self.require_narrow()?;
            let both_ways = &[(a, b), (b, a)][usize::from(a == b)..];
            self.prepare(|masks| &mut masks.thin, both_ways)?;
            self.flip(|masks| &mut masks.thin, both_ways);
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
        self.mark_step(from.into(), to.into(), [!is_allowed; 2])
    }

    /// Sets whether a step is removed, and whether it is a ledge.
    fn mark_step(&mut self, from: Cell, to: Cell, marks: [bool; 2]) -> Result<(), Error> {
        let pair = [self.require_neighbours(from, to)?];
        let old = [&self.masks.removed, &self.masks.ledges]
            .map(|planes| self.is_marked(planes, from, to));
        if old == marks {
            return Ok(());
        }
        self.require_narrow()?;
        let both: [Choose; 2] = [|masks| &mut masks.removed, |masks| &mut masks.ledges];
        let changed = || (0..2).filter(|&kind| old[kind] != marks[kind]).map(|kind| both[kind]);
        changed().try_for_each(|planes| self.prepare(planes, &pair))?;
        let before = self.one_way_between(from, to);
        changed().for_each(|planes| self.flip(planes, &pair));
        self.masks.one_way = self.masks.one_way - before + self.one_way_between(from, to);
        self.announce(Change::Step(from, to));
        Ok(())
    }

    /// Removes a step as heights do, so that it shuts no diagonal.
    #[doc(hidden)]
    pub fn set_steep(&mut self, from: Cell, to: Cell) -> Result<(), Error> {
        self.mark_step(from, to, [true, false])
    }

    /// [`set_steep`](Self::set_steep) for each pair: what restores a grid that was saved.
    #[doc(hidden)]
    pub fn with_steep_steps(
        mut self,
        pairs: impl IntoIterator<Item = (Cell, Cell)>,
    ) -> Result<Self, Error> {
        self.announce(Change::Rules);
        pairs.into_iter().try_for_each(|(from, to)| self.set_steep(from, to))?;
        Ok(self)
    }

    /// Whether a step was removed by heights alone.
    #[doc(hidden)]
    pub fn is_steep(&self, from: Cell, to: Cell) -> bool {
        self.is_step_removed(from, to) && !self.is_marked(&self.masks.ledges, from, to)
    }

    /// The steps that were removed by heights alone.
    #[doc(hidden)]
    pub fn steep_steps(&self) -> impl Iterator<Item = (Cell, Cell)> {
        self.removed_steps().filter(|&(from, to)| self.is_steep(from, to))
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

    /// Allocates all that [`flip`](Self::flip) needs, so that no edit fails halfway.
    fn prepare(&mut self, planes: Choose, pairs: &[(Cell, Cell)]) -> Result<(), Error> {
        let mut masks = std::mem::take(&mut self.masks);
        let mut numbers = pairs.iter().flat_map(|&(from, to)| self.moves_between(from, to));
        let outcome =
            numbers.try_for_each(|number| planes(&mut masks).prepare(number, self.words().len()));
        drop(numbers);
        self.masks = masks;
        outcome
    }

    /// Changes the bit of every move from the first cell of a pair to the second.
    fn flip(&mut self, planes: Choose, pairs: &[(Cell, Cell)]) {
        let mut masks = std::mem::take(&mut self.masks);
        for &(from, to) in pairs {
            for number in self.moves_between(from, to) {
                planes(&mut masks).flip(number, pack::locate(self.shape, from));
            }
        }
        self.masks = masks;
    }

    /// What the moves between two cells add to [`Masks::one_way`].
    fn one_way_between(&self, a: Cell, b: Cell) -> usize {
        let count = |planes| {
            let (from, to) = match (self.is_marked(planes, a, b), self.is_marked(planes, b, a)) {
                (true, false) => (a, b),
                (false, true) => (b, a),
                _ => return 0,
            };
            self.moves_between(from, to).filter(|&number| self.moves.back(number).is_some()).count()
        };
        count(&self.masks.removed) + count(&self.masks.ledges)
    }

    fn count_one_way(&self, removed: &Planes) -> Result<usize, Error> {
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
