use std::collections::BinaryHeap;
use std::fmt;

use gridwave_grid::raw::framed;
use gridwave_grid::{Cell, Error, Grid, Shape, UNREACHED};

use super::Race;
use super::course::Course;
use crate::Scratch;

/// For each cell, the last tick at which one may stand there and still get out.
///
/// It prints as a picture, with `.` for never and `+` for always.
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
    pub fn to_vec(&self) -> Vec<Option<u32>> {
        self.deadlines.iter().map(|&deadline| tick_before(deadline)).collect()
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
        if self.obstacles.is_some() {
            return Err(Error::unsupported(
                "with moving obstacles a cell has no one last safe tick",
            ));
        }
        let (course, mut scratch, shape) = (Course::new(self, grid)?, Scratch::new(), grid.shape());
        course.require_way_out()?;
        course.find_deadlines(&mut scratch)?;
        let (hazard, mut deadlines) = (scratch.hazard.as_slice(), vec![0; shape.cell_count()]);

        // Back from the ways out, the latest first: each step back must be taken a tick earlier.
        let mut latest = BinaryHeap::new();
        for index in course
            .floor
            .open_cells()
            .filter(|&cell| course.is_way_out(cell))
            .map(|cell| shape.index(cell))
        {
            deadlines[index] = hazard[index];
            latest.push((hazard[index], index as u32));
        }
        while let Some((deadline, index)) = latest.pop() {
            for step in course.floor.steps_into(shape.cell(index as usize)) {
                let index = shape.index(step.cell);
                let offer = tick_before(deadline).unwrap_or(0).min(hazard[index]);
                if offer > deadlines[index] {
                    deadlines[index] = offer;
                    latest.push((offer, index as u32));
                }
            }
        }
        Ok(Safety { shape, deadlines })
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
