use gridwave_grid::{Cell, DistanceMap, Error, Grid, IntoCells};

use crate::kernel::Canvas;
use crate::{Path, Scratch, Search};

/// A walker's race against a hazard that spreads, such as fire.
///
/// Both start at tick 0 and move one cell a tick. The walker may enter a cell only if the hazard
/// gets there later, so it loses a tie; it may leave a cell as the hazard enters. It is out when
/// it stands on an exit or, if none is given, when it has stepped off the edge of the grid.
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
}

/// A quickest way out of a [`Race`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Escape {
    ticks: u32,
    cells: Vec<Cell>,
}

impl Escape {
    /// The tick at which the walker is out.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// Where the walker stands at each tick, up to the exit or its last cell on the grid.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }
}

impl Race {
    /// A race in which the walker may start on any of `walkers`.
    pub fn new(walkers: impl IntoCells) -> Self {
        Self { walkers: Search::new(walkers), ..Self::default() }
    }

    /// Adds cells that the hazard holds at tick 0.
    pub fn hazards(mut self, cells: impl IntoCells) -> Self {
        self.hazards.sources.extend(Search::new(cells).sources);
        self
    }

    /// Adds exits, which closes the edge.
    pub fn exits(mut self, cells: impl IntoCells) -> Self {
        let exits = self.exits.get_or_insert_default();
        exits.extend(cells.into_cells());
        exits.sort_unstable();
        self
    }

    /// A quickest way out, or `None` if there is none.
    ///
    /// Fails if a walker, hazard or exit is a wall or lies outside the grid.
    pub fn escape(&self, grid: &Grid) -> Result<Option<Escape>, Error> {
        self.escape_with(grid, &mut Scratch::new())
    }

    /// [`escape`](Self::escape) with working memory that is used again.
    pub fn escape_with(&self, grid: &Grid, scratch: &mut Scratch) -> Result<Option<Escape>, Error> {
        self.exits.iter().flatten().try_for_each(|&exit| grid.require_open(exit))?;
        let Some((last, tick)) = self.run(grid, scratch, |cell| self.is_way_out(grid, cell))?
        else {
            return Ok(None);
        };
        let cells = Path::trace(grid, last, tick, |cell| scratch.map.get(cell)).into_cells();
        Ok(Some(Escape { ticks: tick + u32::from(self.exits.is_none()), cells }))
    }

    /// The tick at which the hazard reaches each cell.
    pub fn hazard_ticks(&self, grid: &Grid) -> Result<DistanceMap, Error> {
        self.hazards.distances(grid)
    }

    /// The first tick at which the walker can stand on each cell, unharmed.
    pub fn walker_ticks(&self, grid: &Grid) -> Result<DistanceMap, Error> {
        let mut scratch = Scratch::new();
        self.run(grid, &mut scratch, |_| false)?;
        Ok(scratch.map)
    }

    fn run(
        &self,
        grid: &Grid,
        scratch: &mut Scratch,
        is_goal: impl Fn(Cell) -> bool,
    ) -> Result<Option<(Cell, u32)>, Error> {
        let (walkers, hazards) = (self.walkers.query(grid)?, self.hazards.query(grid)?);
        let Scratch { kernels, map, hazard } = scratch;
        kernels.distances(hazards, Canvas::of(hazard, grid));
        let is_safe = |cell, tick| hazard.get(cell).is_none_or(|arrival| tick < arrival);
        Ok(kernels.queue.search(walkers, Canvas::of(map, grid), is_safe, is_goal))
    }

    fn is_way_out(&self, grid: &Grid, cell: Cell) -> bool {
        match &self.exits {
            Some(exits) => exits.binary_search(&cell).is_ok(),
            None => grid.moves().as_slice().iter().any(|&step| grid.landing(cell, step).is_none()),
        }
    }
}
