//! The race against a hazard: its options here, and how it is run in `course`.

pub(crate) mod clock;
mod course;
mod each;
mod hazard;
mod safety;
mod timetable;

use std::sync::Arc;

use gridwave_grid::{Cell, CellSet, DistanceMap, Error, Grid, IntoCells};

use self::course::Course;
pub use self::safety::Safety;
use crate::base::{Source, sort_by_key};
use crate::{Scratch, Search};

/// A walker's race against a hazard that spreads, such as fire.
///
/// Both start at tick 0 and make one of the grid's moves a tick. The walker may enter a cell only
/// if the hazard gets there later, so it loses a tie; it may leave a cell as the hazard enters. It
/// is out when it stands on an exit or, if none is given, when it has stepped off the edge.
///
/// On a grid with costs a step takes the walker as many ticks as it costs, and it must have paid for
/// the step before the hazard gets to the step's end. The hazard pays for its moves but ignores the
/// costs of cells. With octile moves, both take [`Moves::unit`](crate::Moves::unit) ticks for a
/// cell's length. The step off the edge takes as long as the cheapest move.
///
/// On a grid [for a wide unit](Grid::with_agent), the race is on the map under it, with that
/// [`agent`](Self::agent): the hazard stays small. Nor does it keep the walker's
/// [clearance](Grid::with_clearance).
///
/// Every method that runs it fails if a walker, hazard or exit is a wall or lies outside the grid,
/// or if a tick that it needs would pass `u32::MAX - 1`.
///
/// ```
/// use gridwave_bfs::{Grid, Race};
///
/// let grid: Grid = "*.@.E".parse()?;
/// let escape = Race::new((0, 2)).hazards((0, 0)).exits((0, 4)).escape(&grid)?.unwrap();
/// assert_eq!(escape.ticks(), 2);
/// assert_eq!(escape.cells(), [(0, 2), (0, 3), (0, 4)]);
/// # Ok::<(), gridwave_bfs::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Race {
    walkers: Search,
    hazards: Search,
    /// Sorted. `None` stands for the edge.
    exits: Option<Vec<Cell>>,
    /// The hazard's steps, and the ticks that they take.
    pace: Option<(u32, u32)>,
    hazard_grid: Option<Arc<Grid>>,
    agent: Option<usize>,
    obstacles: Option<Arc<[CellSet]>>,
}

/// A quickest way out of a [`Race`].
///
/// ```
/// use gridwave_bfs::{Grid, Race};
///
/// let escape = Race::new((0, 0)).exits((0, 2)).escape(&Grid::open((1, 3))?)?.unwrap();
/// assert_eq!(escape.cells(), [(0, 0), (0, 1), (0, 2)]);
/// assert_eq!(escape.ticks(), 2);
/// # Ok::<(), gridwave_bfs::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Escape {
    start: u32,
    ticks: u32,
    cells: Vec<Cell>,
    /// Empty if each step takes one tick.
    arrivals: Vec<u32>,
}

impl Escape {
    /// The tick at which the walker stands on the first cell.
    pub fn start(&self) -> u32 {
        self.start
    }

    /// The tick at which the walker is out.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// The walker's route, up to the exit or its last cell on the grid. Without costs there is a
    /// cell for each tick from its start.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The tick at which the walker gets to each of the [`cells`](Self::cells).
    ///
    /// ```
    /// use gridwave_bfs::{Grid, Race};
    ///
    /// let rubble = Grid::open((1, 3))?.with_costs([1, 5, 1])?;
    /// let escape = Race::new((0, 0)).exits((0, 2)).escape(&rubble)?.unwrap();
    /// assert!(escape.arrivals().eq([0, 5, 6]));
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn arrivals(&self) -> impl ExactSizeIterator<Item = u32> {
        let given = |steps: usize| self.arrivals.get(steps).copied();
        (0..self.cells.len())
            .map(move |steps| given(steps).unwrap_or_else(|| self.start + steps as u32))
    }

    /// The [`cells`](Self::cells), without a copy.
    pub fn into_cells(self) -> Vec<Cell> {
        self.cells
    }
}

impl Race {
    /// A race in which the walker may start on any of `starts`. [`Race::default`] has no start yet.
    ///
    /// There is one walker. To learn who of a crowd gets out, use [`each`](Self::each).
    pub fn new(starts: impl IntoCells) -> Self {
        Self { walkers: Search::new(starts), ..Self::default() }
    }

    /// Adds a cell on which the walker may start at `tick`.
    pub fn walker(self, cell: impl Into<Cell>, tick: u32) -> Self {
        Self { walkers: self.walkers.source(cell, tick), ..self }
    }

    /// Adds cells that the hazard holds at tick 0.
    pub fn hazards(mut self, cells: impl IntoCells) -> Self {
        self.hazards.sources.extend(cells.into_cells().map(|cell| Source { cell, start: 0 }));
        self
    }

    /// Adds a cell that ignites at `tick`.
    ///
    /// ```
    /// use gridwave_bfs::{Grid, Race};
    ///
    /// let race = Race::default().hazard((0, 0), 5);
    /// assert_eq!(race.hazard_ticks(&Grid::open((1, 3))?)?.as_slice(), [5, 6, 7]);
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn hazard(self, cell: impl Into<Cell>, tick: u32) -> Self {
        Self { hazards: self.hazards.source(cell, tick), ..self }
    }

    /// Lets the hazard take `steps` in every `ticks`, both at least 1. It holds a cell from the
    /// first whole tick at or after its arrival.
    ///
    /// ```
    /// use gridwave_bfs::{Grid, Race};
    ///
    /// let (grid, race) = (Grid::open((1, 5))?, Race::default().hazards((0, 0)));
    /// assert_eq!(race.clone().hazard_pace(1, 3).hazard_ticks(&grid)?.as_slice(), [0, 3, 6, 9, 12]);
    /// assert_eq!(race.hazard_pace(2, 1).hazard_ticks(&grid)?.as_slice(), [0, 1, 1, 2, 2]);
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn hazard_pace(self, steps: u32, ticks: u32) -> Self {
        Self { pace: Some((steps, ticks)), ..self }
    }

    /// Spreads the hazard on a grid of its own, of the same size: water that stops at a door, or
    /// fire that crosses a pit. On that grid it does pay the costs of cells. If only one of the
    /// two grids is octile, the hazard's times are converted to the walker's [unit](Grid::unit).
    ///
    /// ```
    /// use gridwave_bfs::{Grid, Race};
    ///
    /// let (hall, for_water): (Grid, Grid) = ("@..E*".parse()?, "...#.".parse()?);
    /// let race = Race::new((0, 0)).hazards((0, 4)).exits((0, 3)).hazard_grid(for_water);
    /// assert_eq!(race.escape(&hall)?.unwrap().ticks(), 3);
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn hazard_grid(self, grid: impl Into<Arc<Grid>>) -> Self {
        Self { hazard_grid: Some(grid.into()), ..self }
    }

    /// Makes the walker a square, as [`Grid::with_agent`] does, while the hazard stays small. The
    /// hazard must touch no part of it, and it is off the edge when any part is.
    ///
    /// ```
    /// use gridwave_bfs::{Grid, Race};
    ///
    /// let grid: Grid = "#.###\n#@...\n#....\n#####".parse()?;
    /// assert_eq!(Race::new((1, 1)).agent(2).escape(&grid)?.unwrap().ticks(), 3);
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn agent(self, side: usize) -> Self {
        Self { agent: Some(side), ..self }
    }

    /// Adds exits, which closes the edge.
    pub fn exits(mut self, cells: impl IntoCells) -> Self {
        let exits = self.exits.get_or_insert_default();
        exits.extend(cells.into_cells());
        sort_by_key(exits, |&cell| cell);
        self
    }

    /// Sets obstacles that move with a period: at tick `t` the walker may not stand on a cell of
    /// `phases[t % phases.len()]`. It may then also wait. The hazard passes through them. The
    /// walker's grid can then have no costs.
    ///
    /// ```
    /// use gridwave_bfs::{CellSet, Grid, Race};
    ///
    /// let grid = Grid::open((1, 3))?;
    /// let phases = [CellSet::new(&grid), CellSet::from_cells(&grid, (0, 1))?];
    /// let escape = Race::new((0, 0)).exits((0, 2)).obstacles(phases).escape(&grid)?.unwrap();
    /// assert_eq!(escape.cells(), [(0, 0), (0, 0), (0, 1), (0, 2)]);
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn obstacles(self, phases: impl Into<Arc<[CellSet]>>) -> Self {
        Self { obstacles: Some(phases.into()), ..self }
    }

    /// A quickest way out, or `None` if there is none.
    pub fn escape(&self, grid: &Grid) -> Result<Option<Escape>, Error> {
        self.escape_with(grid, &mut Scratch::new())
    }

    /// [`escape`](Self::escape) with working memory that is used again.
    pub fn escape_with(&self, grid: &Grid, scratch: &mut Scratch) -> Result<Option<Escape>, Error> {
        Course::new(self, grid)?.escape(scratch)
    }

    /// [`escape_with`](Self::escape_with) among obstacles that are given as a byte for each cell of
    /// each phase. Only the phases that the search comes to are read.
    #[doc(hidden)]
    pub fn escape_among(
        &self,
        grid: &Grid,
        masks: &[u8],
        scratch: &mut Scratch,
    ) -> Result<Option<Escape>, Error> {
        grid.shape().require_layers(masks.len() / grid.shape().cell_count())?;
        Course::among(self, grid, Some(timetable::Obstacles::Masks(masks)))?.escape(scratch)
    }

    /// The tick at which the hazard reaches each cell.
    pub fn hazard_ticks(&self, grid: &Grid) -> Result<DistanceMap, Error> {
        self.hazard_ticks_with(grid, &mut Scratch::new())
    }

    /// [`hazard_ticks`](Self::hazard_ticks) with working memory that is used again.
    pub fn hazard_ticks_with(
        &self,
        grid: &Grid,
        scratch: &mut Scratch,
    ) -> Result<DistanceMap, Error> {
        hazard::spread(self, &*course::map_of(grid)?, scratch)?;
        Ok(std::mem::take(&mut scratch.hazard))
    }

    /// The first tick at which the walker can stand on each cell, unharmed.
    pub fn walker_ticks(&self, grid: &Grid) -> Result<DistanceMap, Error> {
        self.walker_ticks_with(grid, &mut Scratch::new())
    }

    /// [`walker_ticks`](Self::walker_ticks) with working memory that is used again.
    pub fn walker_ticks_with(
        &self,
        grid: &Grid,
        scratch: &mut Scratch,
    ) -> Result<DistanceMap, Error> {
        Course::new(self, grid)?.walker_ticks(scratch)
    }
}
