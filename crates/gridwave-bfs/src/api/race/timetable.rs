//! A race among obstacles that move with a period.

use std::borrow::Cow;

use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, CellSet, DistanceMap, Error, Grid};

use super::Race;
use crate::base::{Path, Query, Source};
use crate::kernel::queue::states::{Rule, States};

/// The state is the obstacles' phase. The hazard only grows, so of two visits to a cell in the same
/// phase the later is no use, and a hopeless search ends.
pub(super) struct Timetable<'a> {
    phases: Cow<'a, [CellSet]>,
    deadlines: &'a DistanceMap,
}

impl<'a> Timetable<'a> {
    /// `None` if the race has no obstacles.
    pub(super) fn new(
        race: &'a Race,
        grid: &Grid,
        deadlines: &'a DistanceMap,
    ) -> Result<Option<Self>, Error> {
        let Some(phases) = race.obstacles.as_deref() else { return Ok(None) };
        let phases = match race.agent {
            Some(side @ 2..) => {
                phases.iter().map(|phase| widen(phase, grid, side)).collect::<Result<_, _>>()?
            }
            _ => Cow::Borrowed(phases),
        };
        Ok(Some(Self { phases, deadlines }))
    }

    /// A quickest route to one of the query's goals, with a cell for each tick.
    pub(super) fn path(&self, query: Query<'_>) -> Result<Option<Path>, Error> {
        let mut states = States::new(query, self, true)?;
        let end = states.search(|visit| query.goals.contains(visit.cell))?;
        Ok(end.map(|end| Path { cells: states.path(end).0, distance: end.distance }))
    }

    pub(super) fn distances(&self, query: Query<'_>) -> Result<DistanceMap, Error> {
        States::new(query, self, false)?.distances()
    }

    #[inline(always)]
    fn admit(&self, phase: usize, cell: Cell, tick: u64) -> Option<usize> {
        let is_in_time = self.deadlines.get(cell).is_none_or(|deadline| tick < deadline.into());
        (!self.phases[phase].contains(cell) & is_in_time).then_some(phase)
    }
}

/// The places at which a square of this side would touch an obstacle.
fn widen(phase: &CellSet, grid: &Grid, side: usize) -> Result<CellSet, Error> {
    let shape = grid.shape();
    let mut is_free = memory::collect(shape.cells().map(|cell| !phase.contains(cell)))?;
    grid.least_under_agent(side, &mut is_free, true)?;
    let mut wide = CellSet::empty(grid)?;
    for (cell, _) in shape.cells().zip(is_free).filter(|(_, is_free)| !is_free) {
        wide.mark(cell);
    }
    Ok(wide)
}

impl Rule for Timetable<'_> {
    const MAY_WAIT: bool = true;

    fn count(&self) -> usize {
        self.phases.len()
    }

    fn is_lower_better(&self) -> bool {
        false
    }

    fn begin(&self, Source { cell, start }: Source) -> Option<usize> {
        self.admit(start as usize % self.count(), cell, start.into())
    }

    #[inline(always)]
    fn enter(&self, phase: usize, _: Cell, to: Cell, tick: u64) -> Option<usize> {
        self.admit(if phase + 1 == self.count() { 0 } else { phase + 1 }, to, tick)
    }
}
