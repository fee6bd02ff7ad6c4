//! A race on one grid.

use std::borrow::Cow;

use gridwave_grid::{Cell, CellSet, DistanceMap, Error, Grid, UNREACHED};

use super::{Escape, Race};
use crate::base::{Canvas, FARTHEST, Gate, Query, Source, Targets};
use crate::kernel::queue::states::{Rule, States};
use crate::kernel::wave::Exits;
use crate::{Scratch, Search};

pub(super) struct Course<'a> {
    pub(super) race: &'a Race,
    grid: &'a Grid,
    /// Where the walker fits.
    pub(super) floor: Cow<'a, Grid>,
}

impl<'a> Course<'a> {
    pub(super) fn new(race: &'a Race, grid: &'a Grid) -> Result<Self, Error> {
        if !grid.has_unit_steps() {
            return Err(Error::unsupported(
                "in a race the walker takes one step a tick, so its grid cannot have costs",
            ));
        }
        let floor = match race.agent {
            None | Some(1) => Cow::Borrowed(grid),
            Some(side) => Cow::Owned(grid.clone().with_agent(side)?),
        };
        race.exits.iter().flatten().try_for_each(|&exit| floor.require_open(exit))?;
        for phase in race.obstacles.as_deref().unwrap_or_default() {
            grid.shape().require_same(phase.shape())?;
        }
        Ok(Self { race, grid, floor })
    }

    pub(super) fn escape(&self, scratch: &mut Scratch) -> Result<Option<Escape>, Error> {
        self.require_way_out()?;
        let query = self.walkers()?;
        let found = if self.is_even(query) && scratch.engine.races_abreast(query)? {
            let hazards = Query::new(self.grid, &self.race.hazards.sources, None)?.sources;
            let exits = self.race.exits.as_deref().map_or(Exits::Edge, Exits::Cells);
            scratch.engine.escape(query, exits, hazards)?.map(|path| (path.cells, path.distance))
        } else {
            self.path_by_deadlines(query, scratch)?
        };
        let Some((cells, tick)) = found else { return Ok(None) };
        let (start, ticks) =
            (tick + 1 - cells.len() as u32, tick + u32::from(self.race.exits.is_none()));
        if ticks > FARTHEST {
            Err(Error::Overflow)
        } else {
            Ok(Some(Escape { start, ticks, cells }))
        }
    }

    /// Whether hazard and walker start together and move alike.
    fn is_even(&self, walkers: Query<'_>) -> bool {
        let Race { hazards, pace, hazard_grid, agent, obstacles, .. } = self.race;
        let start = walkers.sources.first().map(|walker| walker.start);
        matches!(
            (pace, hazard_grid, agent, obstacles),
            (None | Some((1, 1)), None, None | Some(1), None)
        ) && hazards.sources.iter().all(|hazard| Some(hazard.start) == start)
    }

    /// The cells of a quickest route, and the tick on the last.
    fn path_by_deadlines(
        &self,
        query: Query<'_>,
        scratch: &mut Scratch,
    ) -> Result<Option<(Vec<Cell>, u32)>, Error> {
        self.find_deadlines(scratch)?;
        let Scratch { engine, map, hazard, .. } = scratch;
        let found = if let Some(timetable) = self.timetable(hazard)? {
            let mut states = States::new(query, &timetable, true)?;
            states
                .search(|visit| self.is_way_out(visit.cell))?
                .map(|end| (states.path(end).0, end.distance))
        } else {
            let is_way_out = |cell| self.is_way_out(cell);
            let goals =
                self.race.exits.as_deref().map_or(Targets::Matching(&is_way_out), Targets::Listed);
            let query = Query { goals, gate: Gate::Before(hazard.as_slice()), ..query };
            engine.path(query, map)?.map(|path| (path.cells, path.distance))
        };
        Ok(found)
    }

    pub(super) fn walker_ticks(&self) -> Result<DistanceMap, Error> {
        let (query, mut scratch) = (self.walkers()?, Scratch::new());
        self.find_deadlines(&mut scratch)?;
        let Scratch { mut engine, mut map, hazard, .. } = scratch;
        if let Some(timetable) = self.timetable(&hazard)? {
            return States::new(query, &timetable, false)?.distances();
        }
        let query = Query { gate: Gate::Before(hazard.as_slice()), ..query };
        engine.search(query, Canvas::of(&mut map, self.grid)?)?;
        query.check_overflow(map.as_slice()).map(|()| map)
    }

    fn walkers(&self) -> Result<Query<'_>, Error> {
        Query::new(&self.floor, &self.race.walkers.sources, None)
    }

    /// Puts in `scratch.hazard` the tick from which the walker may not stand on each cell.
    pub(super) fn find_deadlines(&self, scratch: &mut Scratch) -> Result<(), Error> {
        spread_hazard(self.race, self.grid, scratch)?;
        if let Some(side @ 2..) = self.race.agent {
            let mut ticks = std::mem::take(&mut scratch.hazard).into_vec();
            self.grid.least_under_agent(side, &mut ticks, UNREACHED)?;
            scratch.hazard = DistanceMap::from_values(self.grid.shape(), ticks);
        }
        Ok(())
    }

    fn timetable<'b>(&'b self, deadlines: &'b DistanceMap) -> Result<Option<Timetable<'b>>, Error> {
        let Some(phases) = self.race.obstacles.as_deref() else { return Ok(None) };
        let Some(side @ 2..) = self.race.agent else {
            return Ok(Some(Timetable { phases: Cow::Borrowed(phases), deadlines }));
        };
        let shape = self.grid.shape();
        let widen = |phase: &CellSet| {
            let mut is_free: Vec<bool> = shape.cells().map(|cell| !phase.contains(cell)).collect();
            self.grid.least_under_agent(side, &mut is_free, true)?;
            let mut wide = CellSet::empty(self.grid)?;
            shape
                .cells()
                .zip(is_free)
                .filter(|(_, is_free)| !is_free)
                .for_each(|(cell, _)| _ = wide.mark(cell));
            Ok(wide)
        };
        Ok(Some(Timetable {
            phases: phases.iter().map(widen).collect::<Result<_, Error>>()?,
            deadlines,
        }))
    }

    pub(super) fn require_way_out(&self) -> Result<(), Error> {
        let wrap = self.grid.wrap();
        if self.race.exits.is_none()
            && wrap.joins_rows()
            && wrap.joins_cols()
            && !self.grid.shape().is_3d()
        {
            return Err(Error::unsupported(
                "a grid that wraps both ways has no edge to step off, so it needs an exit",
            ));
        }
        Ok(())
    }

    #[inline]
    pub(super) fn is_way_out(&self, cell: Cell) -> bool {
        if let Some(exits) = &self.race.exits {
            return exits.binary_search(&cell).is_ok();
        }
        let leaves = |cell| {
            self.grid.moves().as_slice().iter().any(|&step| self.grid.landing(cell, step).is_none())
        };
        let far_corner = self.race.agent.filter(|&side| side > 1).map(|side| Cell {
            layer: if self.grid.shape().is_3d() { cell.layer + side - 1 } else { 0 },
            row: cell.row.saturating_add(side - 1),
            col: cell.col.saturating_add(side - 1),
        });
        leaves(cell) || far_corner.is_some_and(leaves)
    }
}

/// Puts in `scratch.hazard` the tick at which the hazard reaches each cell.
pub(super) fn spread_hazard(race: &Race, grid: &Grid, scratch: &mut Scratch) -> Result<(), Error> {
    let own = race.hazard_grid.as_deref().unwrap_or(grid);
    grid.shape().require_same(own.shape())?;
    let mut ticks = std::mem::take(&mut scratch.hazard);
    match race.pace.unwrap_or((1, 1)) {
        (0, _) | (_, 0) => {
            return Err(Error::unsupported("a hazard's pace needs at least 1 step and 1 tick"));
        }
        (1, 1) => race.hazards.distances_into(own, scratch, &mut ticks)?,
        (steps, per) => {
            // Time is counted in parts of a tick, `steps` to each, so that a step takes `per` parts.
            let times = |value: u32, by| value.checked_mul(by).ok_or(Error::Overflow);
            own.moves().as_slice().iter().try_for_each(|step| times(step.cost(), per).map(drop))?;
            let paced =
                own.clone().with_moves(own.moves().clone().with_costs(|step| step.cost() * per))?;
            let ignite =
                |source: &Source| Ok(Source { start: times(source.start, steps)?, ..*source });
            let sources = race.hazards.sources.iter().map(ignite).collect::<Result<_, Error>>()?;
            let mut parts = Search { sources, ..Search::default() }.distances(&paced)?.into_vec();
            parts
                .iter_mut()
                .filter(|part| **part != UNREACHED)
                .for_each(|part| *part = part.div_ceil(steps));
            ticks = DistanceMap::from_values(grid.shape(), parts);
        }
    }
    scratch.hazard = ticks;
    Ok(())
}

#[inline]
fn is_before(deadlines: &DistanceMap, cell: Cell, tick: u64) -> bool {
    deadlines.get(cell).is_none_or(|deadline| tick < deadline.into())
}

/// The state is the obstacles' phase. The hazard only grows, so of two visits to a cell in the same
/// phase the later is no use, and a hopeless search ends.
struct Timetable<'a> {
    phases: Cow<'a, [CellSet]>,
    deadlines: &'a DistanceMap,
}

impl Timetable<'_> {
    #[inline(always)]
    fn admit(&self, phase: usize, cell: Cell, tick: u64) -> Option<usize> {
        (!self.phases[phase].contains(cell) & is_before(self.deadlines, cell, tick))
            .then_some(phase)
    }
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
