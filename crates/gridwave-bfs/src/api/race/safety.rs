use std::fmt;

use gridwave_grid::raw::{framed, memory};
use gridwave_grid::{Cell, Error, Grid, Shape, UNREACHED};

use super::Race;
use super::course::Course;
use crate::Scratch;
use crate::base::{Gate, Output, Query, Source};

/// For each cell, the last tick at which one may stand there and still get out.
///
/// It prints as a picture, with `.` for never and `+` for always.
///
/// ```
/// use gridwave_bfs::{Grid, Race};
///
/// // The fire gets to the exit at tick 4, so one must be there by tick 3.
/// let race = Race::new((0, 1)).exits((0, 0)).hazards((0, 4));
/// let safety = race.safety(&Grid::open((1, 5))?)?;
/// assert_eq!(safety.to_vec(), [Some(3), Some(2), Some(1), Some(0), None]);
/// # Ok::<(), gridwave_bfs::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Safety {
    shape: Shape,
    /// The first tick that is too late, or [`UNREACHED`] if none is.
    deadlines: Vec<u32>,
}

impl Safety {
    /// The last tick of a cell from which one can always get out.
    pub const ALWAYS: u32 = u32::MAX;

    /// The size of the grid.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The last tick for `cell`, which may be [`ALWAYS`](Self::ALWAYS); `None` if there is none.
    pub fn get(&self, cell: impl Into<Cell>) -> Option<u32> {
        tick_before(self.deadlines[self.shape.index_of(cell)?])
    }

    /// Every cell's last tick, in row-major order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Option<u32>> {
        self.deadlines.iter().map(|&deadline| tick_before(deadline))
    }

    /// What [`iter`](Self::iter) gives, as a list.
    pub fn to_vec(&self) -> Vec<Option<u32>> {
        self.iter().collect()
    }
}

fn tick_before(deadline: u32) -> Option<u32> {
    if deadline == UNREACHED { Some(UNREACHED) } else { deadline.checked_sub(1) }
}

impl Race {
    /// How long one may stay on each cell. The walker's starts play no part.
    ///
    /// Fails with moving obstacles, since a cell may then be safe again after it was not.
    ///
    /// ```
    /// use gridwave_bfs::{Grid, Race};
    ///
    /// let safety = Race::default().hazards((0, 0)).exits((0, 4)).safety(&Grid::open((1, 5))?)?;
    /// assert_eq!((safety.get((0, 0)), safety.get((0, 3))), (None, Some(2)));
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn safety(&self, grid: &Grid) -> Result<Safety, Error> {
        self.safety_with(grid, &mut Scratch::new())
    }

    /// [`safety`](Self::safety) with working memory that is used again.
    pub fn safety_with(&self, grid: &Grid, scratch: &mut Scratch) -> Result<Safety, Error> {
        if self.obstacles.is_some() {
            return Err(Error::unsupported(
                "with moving obstacles a cell has no one last safe tick",
            ));
        }
        let course = Course::new(self, grid)?;
        let deadlines = course.last_chances(&course.ways_out()?, scratch)?;
        Ok(Safety { shape: grid.shape(), deadlines })
    }
}

impl Course<'_> {
    /// For each cell, the first tick at which it is too late to get out from there.
    ///
    /// A cell must be left a step's cost before the next one's deadline, and before the hazard comes.
    /// With the clock run backwards from the hazard's last tick, that is a search from the ways out
    /// in which no cell can be entered until the hazard has left it.
    pub(super) fn last_chances(
        &self,
        ways_out: &[Cell],
        scratch: &mut Scratch,
    ) -> Result<Vec<u32>, Error> {
        self.find_deadlines(scratch)?;
        let Scratch { engine, map: havens, hazard, .. } = scratch;
        let floor = &*self.floor;
        let shape = floor.shape();
        let burns = |cell: Cell| hazard.get(cell).is_some();

        // The havens are the cells with a way out that the hazard never touches.
        let cold_exits = ways_out.iter().filter(|&&cell| !burns(cell));
        let sources = memory::collect(cold_exits.map(|&cell| Source { cell, start: 0 }))?;
        let has_havens = !sources.is_empty();
        if has_havens {
            let shut = |&tick| if tick == UNREACHED { UNREACHED } else { 0 };
            let deadlines = memory::collect(hazard.as_slice().iter().map(shut))?;
            let query = Query::new(floor, &sources, None)?.backward();
            let query = Query { gate: Gate::Before(&deadlines), ..query };
            engine.search(query, Output::of(havens, floor)?)?;
            query.check_overflow(havens.as_slice())?;
        }
        let havens = || has_havens.then(|| havens.reached()).into_iter().flatten();

        let end = hazard.max().unwrap_or(0);
        let floors = memory::collect(hazard.as_slice().iter().map(|&at| end.saturating_sub(at)))?;
        // From a cell beside a haven there is no hurry either, until the hazard comes.
        let doorsteps = havens().flat_map(|(cell, _)| floor.steps_into(cell)).map(|step| step.cell);
        let starts = ways_out.iter().copied().chain(doorsteps).filter(|&cell| burns(cell));
        let sources =
            memory::collect(starts.map(|cell| Source { cell, start: floors[shape.index(cell)] }))?;
        let query = Query::new(floor, &sources, Some(end))?.backward();
        let mut deadlines = memory::zeroed(shape.cell_count())?;
        let query = Query { gate: Gate::NotBefore(&floors), ..query };
        engine.search(query, Output::over(&mut deadlines))?;

        deadlines.iter_mut().for_each(|value| *value = end.saturating_sub(*value));
        havens().for_each(|(cell, _)| deadlines[shape.index(cell)] = UNREACHED);
        Ok(deadlines)
    }
}

impl fmt::Display for Safety {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        framed(f, self.shape, |cell| match self.get(cell) {
            None => ".".to_owned(),
            Some(Self::ALWAYS) => "+".to_owned(),
            Some(tick) => tick.to_string(),
        })
    }
}
