//! Real-valued costs and distances.

mod angles;
mod batches;
mod factors;
mod lengths;
mod map;
mod race;
mod search;

use std::cmp::Reverse;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, Error, Grid, IntoCells, Move, Moves, Shape, Wrap};

pub use self::map::SurfaceMap;
pub use self::race::SurfaceRace;
pub use self::search::SurfaceSearch;
use crate::Path;
use crate::base::{Factor, Query, Terrain};
use crate::kernel::graph::Graph;
use crate::layout::successors::MOST_OFFSETS;

/// Ground with a real-valued cost in each cell, on which distances are `f64`.
///
/// A step costs its length times the mean of its two cells' costs, as in scikit-image's
/// `MCP_Geometric`. A cost that is negative, infinite or NaN is a wall. [`SurfaceSearch`] has the
/// options of a search.
///
/// ```
/// use gridwave_bfs::Surface;
///
/// let ground = Surface::new((2, 3), [1.0, f64::NAN, 1.0, 0.5, 0.5, 0.5])?;
/// let path = ground.path((0, 0), (0, 2))?.unwrap();
/// assert_eq!(path.cells(), [(0, 0), (1, 1), (0, 2)]);
/// assert!((path.distance() - 1.5 * 2_f64.sqrt()).abs() < 1e-12);
/// # Ok::<(), gridwave_bfs::Error>(())
/// ```
#[derive(Clone)]
pub struct Surface {
    grid: Grid,
    costs: Arc<Vec<f64>>,
    /// The least and the most that an open cell costs.
    bounds: (f64, f64),
    /// Between layers, rows and columns.
    spacing: [f64; 3],
    widths: Option<Arc<Vec<f64>>>,
    terrain: Arc<Terrain>,
    step: StepCost,
    has_equal_steps: bool,
}

/// Which cost a step's length is multiplied by. Parses from, and prints as, `mean` and `enter`.
///
/// ```
/// use gridwave_bfs::{StepCost, Surface};
///
/// let slope = Surface::new((1, 2), [1.0, 3.0])?;
/// assert_eq!(slope.distances((0, 0))?.get((0, 1)), Some(2.0));
/// assert_eq!(slope.with_step(StepCost::Enter).distances((0, 0))?.get((0, 1)), Some(3.0));
/// # Ok::<(), gridwave_bfs::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StepCost {
    /// The mean of its two cells', so that a path costs the same both ways. A longer move pays for
    /// its length in each cell that it crosses, and crosses no wall.
    #[default]
    Mean,
    /// That of the cell it enters, as on a [`Grid`]. A longer move jumps over what lies between, but one of
    /// [`Moves::SIXTEEN`] pays the mean of the three cells that it enters.
    Enter,
}

/// Past this, the sum of a path's steps could leave the range of `f64`.
const DEAREST: f64 = 1e200;
const LONGEST: f64 = 1e80;

impl Surface {
    /// Takes a cost for each cell, in row-major order. Every neighbour is a move: 8 of them in 2-D
    /// and 26 in 3-D. No diagonal squeezes between walls; for scikit-image's results, which do, set
    /// [`Moves::EIGHT`] or [`Moves::TWENTY_SIX`].
    pub fn new(shape: impl Into<Shape>, costs: impl Into<Vec<f64>>) -> Result<Self, Error> {
        let shape = shape.into();
        let moves =
            if shape.is_3d() { Moves::TWENTY_SIX_NO_SQUEEZE } else { Moves::EIGHT_NO_SQUEEZE };
        Self::on(Grid::open(shape)?.with_moves(moves)?, costs)
    }

    /// Lays costs on a grid, whose walls, moves, wrapping, thin walls and portals all count. Its
    /// own costs of cells and moves do not. A portal keeps its length in cells, whatever the
    /// grid's unit, and a [wide unit](Grid::with_agent) pays for the dearest cell under it.
    ///
    /// ```
    /// use gridwave_bfs::{Grid, Surface};
    ///
    /// let yard = Grid::open((2, 2))?.with_thin_walls([((0, 0), (0, 1))])?;
    /// let ground = Surface::on(yard, [0.5; 4])?;
    /// assert_eq!(ground.distances((0, 0))?.get((0, 1)), Some(1.5));
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn on(grid: Grid, costs: impl Into<Vec<f64>>) -> Result<Self, Error> {
        let mut costs: Vec<f64> = costs.into();
        let shape = grid.shape();
        shape.require_len(costs.len())?;
        if grid.agent() > 1 {
            costs = dearest_under_agent(&grid, costs)?;
        }
        let passable = Grid::from_slice(shape, &costs, |cost| (0.0..f64::INFINITY).contains(cost))?;
        let mut bounds = (f64::MAX, 0.0);
        for cost in &mut costs {
            // This also turns a negative zero into the other.
            *cost = if (0.0..f64::INFINITY).contains(cost) { *cost + 0.0 } else { f64::NAN };
            bounds.0 = if *cost < bounds.0 { *cost } else { bounds.0 };
            bounds.1 = if *cost > bounds.1 { *cost } else { bounds.1 };
        }
        if bounds.1 > DEAREST {
            return Err(Error::unsupported(
                "a cost is over the limit of 1e200; make a wall infinite",
            ));
        }
        let moves = grid.moves().clone();
        let grid = grid.with_walls_of(&passable)?.without_cell_costs()?;
        let surface = Self {
            grid,
            costs: Arc::new(costs),
            bounds,
            spacing: [1.0; 3],
            widths: None,
            terrain: Arc::default(),
            step: StepCost::Mean,
            has_equal_steps: false,
        };
        surface.with_moves(moves)
    }

    /// A surface on which each step is as long as on `grid` and pays for the cell that it enters, so
    /// that a search may move there when its sums outgrow whole numbers. Its distances count cells.
    /// The costs are the grid's own, unless real ones are given.
    #[doc(hidden)]
    pub fn from_grid(grid: &Grid, costs: Option<&[f64]>) -> Result<Self, Error> {
        let in_cells = |&cost: &u32| f64::from(cost) / f64::from(grid.parts());
        let costs = match (costs, grid.cells_under().costs()) {
            (Some(costs), _) => memory::collect(costs.iter().copied()),
            (None, Some(costs)) => memory::collect(costs.iter().map(in_cells)),
            (None, None) => memory::filled(grid.shape().cell_count(), in_cells(&1)),
        }?;
        let surface = Self::on(grid.try_clone()?, costs)?;
        Self { has_equal_steps: grid.moves().unit() == 1, step: StepCost::Enter, ..surface }
            .measured()
    }

    /// Changes which cells are neighbours. A move's own cost plays no part.
    pub fn with_moves(mut self, moves: Moves) -> Result<Self, Error> {
        if moves.as_slice().len() > MOST_OFFSETS {
            return Err(Error::unsupported("a surface takes at most 32 moves"));
        }
        let moves = moves.levelled_for(self.grid.moves());
        let is_by_move =
            |factor: &Factor| matches!(factor, Factor::Given(lists) if lists.len() != 1);
        if self.factors().iter().any(is_by_move) && moves.as_slice() != self.grid.moves().as_slice()
        {
            return Err(Error::unsupported(
                "set a surface's moves before the factors for each move",
            ));
        }
        Arc::make_mut(&mut self.terrain).is_any_angle = false;
        Self { grid: self.grid.with_moves(moves)?, ..self }.measured()
    }

    /// Sets the distance between cells along each axis: rows and columns, or layers, rows and
    /// columns. It is 1 at first.
    ///
    /// ```
    /// use gridwave_bfs::Surface;
    ///
    /// let field = Surface::new((2, 2), [1.0; 4])?.with_spacing([3.0, 4.0])?;
    /// assert_eq!(field.distances((0, 0))?.as_slice(), [0.0, 4.0, 3.0, 5.0]);
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn with_spacing(mut self, spacing: impl AsRef<[f64]>) -> Result<Self, Error> {
        let spacing = spacing.as_ref();
        if spacing.len() != self.spacing().len() {
            return Err(Error::unsupported("a spacing has one number for each axis"));
        }
        spacing.iter().try_for_each(|&length| require_length(length))?;
        self.spacing[3 - spacing.len()..].copy_from_slice(spacing);
        Self { widths: None, has_equal_steps: false, ..self }.measured()
    }

    /// Changes which cost a step's length is multiplied by.
    pub fn with_step(self, step: StepCost) -> Self {
        Self { step, ..self }
    }

    /// The walls and the moves.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Every cell's cost in row-major order, with NaN for each that made a wall.
    pub fn costs(&self) -> &[f64] {
        &self.costs
    }

    /// The distance between cells along each axis. Where rows differ in width, it has that of the
    /// middle one.
    pub fn spacing(&self) -> &[f64] {
        &self.spacing[usize::from(!self.grid.shape().is_3d())..]
    }

    /// Which cost a step's length is multiplied by.
    pub fn step(&self) -> StepCost {
        self.step
    }

    /// The distance from the nearest of `sources` to every cell.
    pub fn distances(&self, sources: impl IntoCells) -> Result<SurfaceMap, Error> {
        SurfaceSearch::new(sources).distances(self)
    }

    /// A cheapest path from any of `sources` to any of `goals`, or `None` if there is none.
    pub fn path(
        &self,
        sources: impl IntoCells,
        goals: impl IntoCells,
    ) -> Result<Option<Path<f64>>, Error> {
        SurfaceSearch::new(sources).path(self, goals)
    }

    /// For each cell, the cost of the cheapest way from any of `starts` to any of `goals` that
    /// passes it. The cells within some margin of the least make a corridor.
    ///
    /// ```
    /// let road = gridwave_bfs::Surface::new((1, 4), [1.0; 4])?;
    /// assert_eq!(road.corridor((0, 0), (0, 2))?.as_slice(), [2.0, 2.0, 2.0, 4.0]);
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn corridor(
        &self,
        starts: impl IntoCells,
        goals: impl IntoCells,
    ) -> Result<SurfaceMap, Error> {
        let onward = SurfaceSearch::new(goals).reverse().distances(self)?;
        let mut sums = self.distances(starts)?.into_vec();
        sums.iter_mut().zip(onward.as_slice()).for_each(|(sum, rest)| *sum += rest);
        SurfaceMap::from_values(self.grid.shape(), sums)
    }

    /// What the steps of a path add up to, counted as a search counts distances.
    ///
    /// Fails if a cell is a wall or lies outside the surface, or a step is not legal.
    ///
    /// ```
    /// let road = gridwave_bfs::Surface::new((1, 3), [1.0, 2.0, 4.0])?;
    /// assert_eq!(road.path_cost(&[(0, 0), (0, 1), (0, 2)])?, 1.5 + 3.0);
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn path_cost(&self, path: &[impl Into<Cell> + Copy]) -> Result<f64, Error> {
        let shape = self.grid.shape();
        let graph = self.graph(Query::new(&self.grid, &[], None)?)?;
        path.iter().try_for_each(|&cell| self.grid.require_open(cell.into()))?;
        path.windows(2).enumerate().try_fold(0.0, |sum, (index, pair)| {
            let [from, to] = [pair[0].into(), pair[1].into()];
            let steps = self.grid.steps_from(from).filter(|step| step.cell == to);
            let sums = steps.map(|step| graph.along(sum, from, step));
            sums.reduce(f64::min)
                .filter(|sum| sum.is_finite())
                .ok_or(Error::illegal_step(index, from, to, shape))
        })
    }

    /// Waypoints for a unit that can walk at any angle, as [`Grid::smooth`] finds them. A straight
    /// line is taken only where it is no dearer than what it replaces. Fails with step factors.
    ///
    /// ```
    /// let field = gridwave_bfs::Surface::new((2, 4), [1.0; 8])?;
    /// let path = field.path((0, 0), (1, 3))?.unwrap();
    /// assert_eq!(field.smooth(path.cells())?, [(0, 0), (1, 3)]);
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn smooth(&self, path: &[impl Into<Cell> + Copy]) -> Result<Vec<Cell>, Error> {
        let path = memory::collect(path.iter().map(|&cell| cell.into()))?;
        let cost = |cell| self.costs[self.grid.shape().index(cell)];
        if !self.factors().is_empty() {
            return Err(Error::unsupported(
                "a straight line has no slope, wind or step factor, so such a path cannot be smoothed; use 16 moves",
            ));
        }
        self.require_short_lines()?;
        self.grid.smooth_over(
            &path,
            &cost,
            self.spacing,
            self.widths(),
            self.step == StepCost::Enter,
        )
    }

    /// Makes the cost of every wall NaN, and not only of those that a cost made.
    fn with_walls_in_costs(mut self) -> Result<Self, Error> {
        if self.costs.iter().filter(|cost| !cost.is_nan()).count() != self.grid.open_count() {
            let cells = self.grid.shape().cells().zip(self.costs.iter());
            self.costs = Arc::new(memory::collect(
                cells.map(|(cell, &cost)| if self.grid.is_open(cell) { cost } else { f64::NAN }),
            )?);
        }
        Ok(self)
    }

    /// A line is followed cell by cell, which for one that winds round and round would never end.
    fn require_short_lines(&self) -> Result<(), Error> {
        let (shape, mut moves) = (self.grid.shape(), self.grid.moves().as_slice().iter());
        let winds = |step: &Move| {
            let axes = [
                (step.layers(), shape.layers()),
                (step.rows(), shape.rows()),
                (step.cols(), shape.cols()),
            ];
            axes.iter().any(|&(change, len)| change.unsigned_abs() as usize > len.max(64))
        };
        if self.step == StepCost::Mean && self.grid.wrap() != Wrap::None && moves.any(winds) {
            return Err(Error::unsupported(
                "on a surface that wraps, a move that is longer than the surface needs the step `enter`",
            ));
        }
        Ok(())
    }

    fn graph<'a>(&'a self, query: Query<'a>) -> Result<Graph<'a, f64>, Error> {
        self.require_short_lines()?;
        Ok(Graph::real(query, &self.costs, self.bounds, &self.terrain, self.step == StepCost::Mean))
    }
}

/// Gives each place the highest of the costs under the grid's unit. One that makes a wall is highest.
fn dearest_under_agent(grid: &Grid, costs: Vec<f64>) -> Result<Vec<f64>, Error> {
    // The bits of numbers that are not negative rise with them, and all walls' are above those.
    let mut ranks = memory::collect(costs.into_iter().map(|cost| Reverse((cost + 0.0).to_bits())))?;
    grid.least_under_agent(grid.agent(), &mut ranks, Reverse(0))?;
    memory::collect(ranks.into_iter().map(|rank| f64::from_bits(rank.0)))
}

fn require_length(length: f64) -> Result<(), Error> {
    match (LONGEST.recip()..=LONGEST).contains(&length) {
        true => Ok(()),
        false => Err(Error::unsupported("a spacing is a positive number, from 1e-80 to 1e80")),
    }
}

impl fmt::Debug for Surface {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let grid = &self.grid;
        write!(
            f,
            "Surface({}, moves: {}, spacing: {:?}, step: {})",
            grid.shape(),
            if self.is_any_angle() { &"any" as &dyn fmt::Display } else { grid.moves() },
            self.spacing(),
            self.step
        )
    }
}

impl FromStr for StepCost {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        gridwave_grid::raw::look_up(name, &[("mean", Self::Mean), ("enter", Self::Enter)])
    }
}

impl fmt::Display for StepCost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Mean { "mean" } else { "enter" })
    }
}
