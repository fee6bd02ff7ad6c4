//! A race among obstacles that move with a period.

use std::cell::OnceCell;

use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, CellSet, DistanceMap, Error, Grid};

use super::course::Course;
use crate::Scratch;
use crate::base::{Canvas, Gate, Path, Phases, Query};

pub(super) struct Timetable<'a> {
    course: &'a Course<'a>,
    phases: &'a [CellSet],
    /// For a walker of more than one cell: each phase, once a search has come to it.
    widened: Vec<OnceCell<CellSet>>,
}

impl<'a> Timetable<'a> {
    /// `None` if the race has no obstacles.
    pub(super) fn new(course: &'a Course<'a>) -> Result<Option<Self>, Error> {
        let Some(phases) = course.race.obstacles.as_deref() else { return Ok(None) };
        let is_wide = course.side > 1;
        let widened = memory::filled(if is_wide { phases.len() } else { 0 }, OnceCell::new())?;
        Ok(Some(Self { course, phases, widened }))
    }

    /// A quickest route to one of `ways_out`, with a cell for each tick. The deadlines are in
    /// `scratch.hazard`.
    pub(super) fn path(
        &self,
        query: Query<'_>,
        ways_out: &[Cell],
        scratch: &mut Scratch,
    ) -> Result<Option<Path>, Error> {
        let query = self.in_time(query, &scratch.hazard);
        scratch.engine.timed_route(query, self, ways_out)?.as_deref().map(Path::along).transpose()
    }

    /// The first tick on each cell. The deadlines are in `scratch.hazard`.
    pub(super) fn first_ticks(
        &self,
        query: Query<'_>,
        scratch: &mut Scratch,
    ) -> Result<DistanceMap, Error> {
        let query = self.in_time(query, &scratch.hazard);
        let mut ticks = DistanceMap::new();
        scratch.engine.first_ticks(query, self, Canvas::of(&mut ticks, query.grid)?)?;
        Ok(ticks)
    }

    fn in_time<'q>(&self, query: Query<'q>, deadlines: &'q DistanceMap) -> Query<'q> {
        let is_safe = self.course.race.hazards.sources.is_empty();
        Query {
            gate: if is_safe { Gate::Open } else { Gate::Before(deadlines.as_slice()) },
            ..query
        }
    }
}

impl Phases for Timetable<'_> {
    fn period(&self) -> usize {
        self.phases.len()
    }

    fn at(&self, tick: u32) -> Result<&CellSet, Error> {
        let phase = tick as usize % self.period();
        let Some(slot) = self.widened.get(phase) else {
            return Ok(&self.phases[phase]);
        };
        if let Some(wide) = slot.get() {
            return Ok(wide);
        }
        let wide = widen(&self.phases[phase], &self.course.grid, self.course.side)?;
        Ok(slot.get_or_init(|| wide))
    }
}

/// The places at which a square of this side would touch an obstacle.
fn widen(phase: &CellSet, grid: &Grid, side: usize) -> Result<CellSet, Error> {
    let shape = grid.shape();
    let mut is_free = memory::filled(shape.cell_count(), true)?;
    phase.iter().for_each(|cell| is_free[shape.index(cell)] = false);
    grid.least_under_agent(side, &mut is_free, true)?;
    CellSet::from_slice(grid, &is_free, |is_free| !is_free)
}
