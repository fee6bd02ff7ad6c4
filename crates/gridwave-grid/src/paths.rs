//! What a grid can say of a path that it is given: its cost, its length, and a smoother line.

use crate::raw::{Cancellation, Step, memory};
use crate::sight::{Crossing, crossings};
use crate::{Cell, Error, Grid, UNREACHED};

/// Two lines whose costs differ by no more than rounding count as equally dear.
const ROUNDING: f64 = 1.0 + 1e-9;

impl Grid {
    /// What the steps of a path add up to, counted as a search counts distances. Use it to see
    /// whether a path is still good after an edit.
    ///
    /// Fails if a cell is a wall or lies outside the grid, or a step is not legal.
    ///
    /// ```
    /// use gridwave_grid::Grid;
    ///
    /// let grid = Grid::open((1, 3))?.with_costs([1, 5, 2])?;
    /// assert_eq!(grid.path_cost(&[(0, 0), (0, 1), (0, 2)])?, 7);
    /// assert!(grid.path_cost(&[(0, 0), (0, 2)]).is_err());
    /// # Ok::<(), gridwave_grid::Error>(())
    /// ```
    pub fn path_cost(&self, path: &[impl Into<Cell> + Copy]) -> Result<u32, Error> {
        path.iter().try_for_each(|&cell| self.require_open(cell.into()))?;
        let mut sum = 0_u64;
        for (index, pair) in path.windows(2).enumerate() {
            let (from, to) = (pair[0].into(), pair[1].into());
            let illegal = Error::IllegalStep { index, from, to, shape: self.shape };
            sum = sum.saturating_add(self.cheapest_step(from, to).ok_or(illegal)?.cost);
        }
        u32::try_from(sum).ok().filter(|&sum| sum != UNREACHED).ok_or(Error::Overflow)
    }

    /// The length in cells of the line through the centres of a path's cells or waypoints,
    /// whatever it costs. A step across a joined edge is as long as its move, a step through a
    /// portal has no length, and neighbouring hexagons are 1 apart.
    ///
    /// ```
    /// let grid = gridwave_grid::Grid::open((4, 5))?;
    /// assert_eq!(grid.path_length(&[(0, 0), (3, 4), (3, 0)]), 9.0);
    /// # Ok::<(), gridwave_grid::Error>(())
    /// ```
    pub fn path_length(&self, path: &[impl Into<Cell> + Copy]) -> f64 {
        let legs = path.windows(2).map(|pair| self.leg_length(pair[0].into(), pair[1].into()));
        legs.fold(0.0, |sum, length| sum + length)
    }

    /// Waypoints for a unit that can walk at any angle: some of the path's cells, each in
    /// [sight](Self::line_of_sight) of the next, with none that could be left out.
    ///
    /// A line is taken only if it crosses no removed step and is no dearer than what it replaces;
    /// it costs its length in each cell times that cell's cost. A step through a portal or across
    /// a joined edge is kept, and so is one that cannot be seen along or past.
    ///
    /// Fails if a cell is a wall or lies outside the grid, if it is neither a legal step from the
    /// one before nor in sight of it, or if the cells are hexagons.
    ///
    /// ```
    /// use gridwave_grid::Grid;
    ///
    /// let grid: Grid = "...\n...\n##.".parse()?;
    /// let path = [(0, 0), (0, 1), (1, 1), (1, 2), (2, 2)];
    /// assert_eq!(grid.smooth(&path)?, [(0, 0), (1, 2), (2, 2)]);
    /// # Ok::<(), gridwave_grid::Error>(())
    /// ```
    pub fn smooth(&self, path: &[impl Into<Cell> + Copy]) -> Result<Vec<Cell>, Error> {
        let path = memory::collect(path.iter().map(|&cell| cell.into()))?;
        let costs = self.entry_costs();
        let cost = |cell| costs.map_or(1.0, |costs| f64::from(costs[self.shape.index(cell)]));
        self.smooth_over(&path, &cost, [1.0; 3], None, true)
    }

    /// [`smooth`](Self::smooth) with other costs, and a size for a layer, a row and a column.
    /// Each row may have its own width. Unless `moves_jump`, a long move pays for the cells that it crosses.
    #[doc(hidden)]
    pub fn smooth_over(
        &self,
        path: &[Cell],
        cost: &dyn Fn(Cell) -> f64,
        spacing: [f64; 3],
        widths: Option<&[f64]>,
        moves_jump: bool,
    ) -> Result<Vec<Cell>, Error> {
        self.require_squares()?;
        path.iter().try_for_each(|&cell| self.require_open(cell))?;
        let mut ground = Ground {
            grid: self,
            cost,
            spacing,
            widths,
            moves_jump,
            cancellation: Cancellation::default(),
        };
        for (index, pair) in path.windows(2).enumerate() {
            let (from, to) = (pair[0], pair[1]);
            ground.spend(from, to)?;
            if self.cheapest_step(from, to).is_none() && !self.sees(from, to) {
                return Err(Error::IllegalStep { index, from, to, shape: self.shape });
            }
        }
        let mut waypoints = Vec::new();
        for stretch in path.chunk_by(|&from, &to| !self.is_leap(from, to)) {
            let stops = ground.smooth(stretch)?;
            memory::extend(&mut waypoints, stops.iter().map(|stop| stop.cell))?;
        }
        Ok(waypoints)
    }

    /// Of equally cheap steps, a move comes before a portal.
    fn cheapest_step(&self, from: Cell, to: Cell) -> Option<Step> {
        self.steps_from(from).filter(|step| step.cell == to).min_by_key(|step| step.cost)
    }

    /// Whether a step goes through a portal or across a joined edge.
    fn is_leap(&self, from: Cell, to: Cell) -> bool {
        self.cheapest_step(from, to).is_some_and(|step| {
            let moved = self.moves.as_slice().get(step.number);
            moved.is_none_or(|&moved| self.offset_from(from.row, moved) != offset(from, to))
        })
    }

    fn leg_length(&self, from: Cell, to: Cell) -> f64 {
        let moves = self.moves.as_slice();
        let is_portal = |step: Step| step.number >= moves.len();
        if !self.portals().is_empty()
            && self.is_open(from)
            && self.cheapest_step(from, to).is_some_and(is_portal)
        {
            return 0.0;
        }
        let by_moves = self.moves_between(from, to).map(|number| {
            let step = moves[number];
            let offset = [step.layers(), step.rows(), step.cols()].map(i64::from);
            if self.moves.is_hex() { 1.0 } else { length(offset, [1.0; 3]) }
        });
        by_moves.reduce(f64::min).unwrap_or_else(|| length(offset(from, to), [1.0; 3]))
    }
}

fn offset(from: Cell, to: Cell) -> [i64; 3] {
    [(from.layer, to.layer), (from.row, to.row), (from.col, to.col)]
        .map(|(from, to)| to.wrapping_sub(from) as isize as i64)
}

fn length(offset: [i64; 3], spacing: [f64; 3]) -> f64 {
    (0..3).map(|axis| (offset[axis] as f64 * spacing[axis]).powi(2)).sum::<f64>().sqrt()
}

/// A grid as a unit that walks at any angle finds it.
struct Ground<'a> {
    grid: &'a Grid,
    cost: &'a dyn Fn(Cell) -> f64,
    spacing: [f64; 3],
    widths: Option<&'a [f64]>,
    moves_jump: bool,
    cancellation: Cancellation,
}

/// A cell of a line, and what the leg that ends there costs.
#[derive(Clone, Copy)]
struct Stop {
    cell: Cell,
    cost: f64,
}

impl Ground<'_> {
    /// Counts the work of following a line, in which a cell takes as long as several in a search.
    fn spend(&mut self, from: Cell, to: Cell) -> Result<(), Error> {
        let cells: u64 = offset(from, to).iter().map(|change| change.unsigned_abs()).sum();
        self.cancellation.check(4 * (cells.min(1 << 20) as usize + 1))
    }

    /// `path` is not empty and has no leap.
    fn smooth(&mut self, path: &[Cell]) -> Result<Vec<Stop>, Error> {
        let mut steps = Vec::new();
        for pair in path.windows(2) {
            self.spend(pair[0], pair[1])?;
            memory::push(&mut steps, self.step(pair[0], pair[1]))?;
        }
        let mut stops = vec![Stop { cell: path[0], cost: 0.0 }];
        let mut done = 0;
        if let Some(whole) = self.shortcut(path[0], &steps)? {
            stops.push(whole);
            done = steps.len();
        }
        while done < steps.len() {
            let (count, mut stop) = self.long_leg(path[done], &steps[done..])?;
            done += count;
            while let [.., before, last] = stops[..]
                && let Some(direct) = self.shortcut(before.cell, &[last, stop])?
            {
                stops.pop();
                stop = direct;
            }
            memory::push(&mut stops, stop)?;
        }
        Ok(stops)
    }

    /// One leg that replaces some of the first steps, and their number. That is found by doubling
    /// and halving, since trying each would take quadratic time on a straight path.
    fn long_leg(&mut self, from: Cell, steps: &[Stop]) -> Result<(usize, Stop), Error> {
        let mut best = (1, steps[0]);
        let mut too_many = steps.len() + 1;
        while best.0 + 1 < too_many {
            let count = (2 * best.0).min(best.0.midpoint(too_many));
            match self.shortcut(from, &steps[..count])? {
                Some(stop) => best = (count, stop),
                None => too_many = count,
            }
        }
        Ok(best)
    }

    /// The straight line in place of `legs`, if it can be walked and is no dearer.
    fn shortcut(&mut self, from: Cell, legs: &[Stop]) -> Result<Option<Stop>, Error> {
        let Some(&Stop { cell, .. }) = legs.last() else { return Ok(None) };
        self.spend(from, cell)?;
        let is_no_dearer =
            |&cost: &f64| cost <= legs.iter().map(|leg| leg.cost).sum::<f64>() * ROUNDING;
        Ok(self.line_cost(from, cell).filter(is_no_dearer).map(|cost| Stop { cell, cost }))
    }

    /// What a line would cost if every cell that it crosses were like a given one.
    fn price(&self, from: Cell, to: Cell) -> impl Fn(Cell) -> f64 {
        let (offset, [depth, height, _]) = (offset(from, to), self.spacing);
        let usual = length(offset, self.spacing);
        move |cell| {
            let in_row = |widths: &[f64]| length(offset, [depth, height, widths[cell.row]]);
            (self.cost)(cell) * self.widths.map_or(usual, in_row)
        }
    }

    /// A move that jumps over what lies between pays for its two ends alone.
    fn step(&self, from: Cell, to: Cell) -> Stop {
        let (grid, price) = (self.grid, self.price(from, to));
        let cost = match grid.moves_between(from, to).next() {
            None => self.line_cost(from, to),
            Some(_) if self.moves_jump => None,
            Some(number) => grid.mean_along(from, grid.moves.as_slice()[number], &price),
        };
        Stop { cell: to, cost: cost.unwrap_or(price(from).midpoint(price(to))) }
    }

    fn line_cost(&self, from: Cell, to: Cell) -> Option<f64> {
        let price = self.price(from, to);
        let mut mean = 0.0;
        let mut share = 0.0;
        for crossing in crossings(from, to) {
            if !self.grid.sees_through(crossing) || self.is_barred(crossing) {
                return None;
            }
            mean += price(crossing.from) * (crossing.share - share);
            share = crossing.share;
        }
        Some(mean + price(to) * (1.0 - share))
    }

    /// Whether a removed step may be in the way. Where the moves do not tell, it counts as so.
    fn is_barred(&self, crossing: Crossing) -> bool {
        let grid = self.grid;
        let is_allowed = |(from, to)| {
            grid.moves_between(from, to).next().map(|_| !grid.is_step_removed(from, to))
        };
        let by_sides = || crossing.sides().all(|side| is_allowed(side) == Some(true));
        let is_ledge = |(from, to)| grid.is_marked(&grid.masks.ledges, from, to);
        grid.masks.removed.any()
            && (crossing.sides().any(is_ledge)
                || !is_allowed((crossing.from, crossing.to)).unwrap_or_else(by_sides))
    }
}
