//! A race on one grid.

use std::borrow::Cow;

use gridwave_grid::raw::{Family, Features, memory};
use gridwave_grid::{Cell, DistanceMap, Error, Grid, UNREACHED, Wrap};

use super::hazard::{self, within_range};
use super::timetable::{Obstacles, Timetable};
use super::{Escape, Race};
use crate::Scratch;
use crate::base::{Gate, Output, Path, Query, Targets};
use crate::kernel::Attempt;

pub(super) struct Course<'a> {
    pub(super) race: &'a Race,
    /// The map, for a unit of one cell.
    pub(super) grid: Cow<'a, Grid>,
    /// The walker's side.
    pub(super) side: usize,
    /// Where the walker fits.
    pub(super) floor: Cow<'a, Grid>,
    pub(super) obstacles: Option<Obstacles<'a>>,
}

/// The grid or, if it is for a wide unit, the map under that.
pub(super) fn map_of(grid: &Grid) -> Result<Cow<'_, Grid>, Error> {
    Ok(if grid.agent() == 1 { Cow::Borrowed(grid) } else { Cow::Owned(grid.map_under()?) })
}

impl<'a> Course<'a> {
    pub(super) fn new(race: &'a Race, grid: &'a Grid) -> Result<Self, Error> {
        Self::among(race, grid, race.obstacles.as_deref().map(Obstacles::Sets))
    }

    pub(super) fn among(
        race: &'a Race,
        grid: &'a Grid,
        obstacles: Option<Obstacles<'a>>,
    ) -> Result<Self, Error> {
        if obstacles.is_some() && (!grid.has_unit_steps() || grid.parts() > 1) {
            return Err(Error::unsupported(
                "among moving obstacles each step takes one tick, so the grid cannot have costs",
            ));
        }
        let floor = match race.agent {
            None | Some(1) => Cow::Borrowed(grid),
            Some(side) => Cow::Owned(grid.try_clone()?.with_agent(side)?),
        };
        race.exits.iter().flatten().try_for_each(|&exit| floor.require_open(exit))?;
        if let Some(Obstacles::Sets(phases)) = obstacles {
            grid.shape().require_layers(phases.len())?;
            phases.iter().try_for_each(|phase| grid.shape().require_same(phase.shape()))?;
        }
        Ok(Self { race, grid: map_of(grid)?, side: floor.agent(), floor, obstacles })
    }

    pub(super) fn escape(&self, scratch: &mut Scratch) -> Result<Option<Escape>, Error> {
        self.require_way_out()?;
        let query = self.walkers()?;
        let mut attempt = Attempt::GaveUp;
        if self.is_even() {
            let Scratch { engine, map, .. } = scratch;
            let hazards = Query::new(&self.grid, &self.race.hazards.sources, None)?.sources;
            attempt = self.with_goals(query, |query| engine.race(query, hazards, map))?;
        }
        let path = match attempt {
            Attempt::Done(path) => path,
            Attempt::GaveUp => self.path_in_time(query, scratch)?,
        };
        path.map(|path| self.timed(path)).transpose()
    }

    /// Lets the hazard spread first, and then searches the cells that the walker gets to in time.
    fn path_in_time(&self, query: Query<'_>, scratch: &mut Scratch) -> Result<Option<Path>, Error> {
        self.find_deadlines(scratch)?;
        if let Some(timetable) = Timetable::new(self)? {
            return timetable.path(query, &self.ways_out()?, scratch);
        }
        let Scratch { engine, map, hazard, .. } = scratch;
        let query = Query { gate: Gate::Before(hazard.as_slice()), ..query };
        self.with_goals(query, |query| engine.path(query, map))
    }

    /// Whether hazard and walker move alike.
    fn is_even(&self) -> bool {
        let Race { pace, hazard_grid, .. } = self.race;
        matches!((hazard_grid, self.obstacles, self.side, self.grid.parts()), (None, None, 1, 1))
            && self.grid.uncleared().is_none()
            && self.grid.entry_costs().is_none()
            && pace.is_none_or(|(steps, ticks)| steps == ticks && steps > 0)
    }

    /// Works back from the tick on a route's last cell to that on each of the others.
    fn timed(&self, Path { cells, distance }: Path) -> Result<Escape, Error> {
        let ticks = self.tick_out(distance)?;
        if self.floor.has_unit_steps() {
            let start = distance - (cells.len() as u32 - 1);
            return Ok(Escape { start, ticks, cells, arrivals: Vec::new() });
        }
        let mut arrivals = memory::filled(cells.len(), distance)?;
        for (number, pair) in cells.windows(2).enumerate().rev() {
            let steps = self.floor.steps_from(pair[0]).filter(|step| step.cell == pair[1]);
            let cost = steps.map(|step| step.cost).min().unwrap_or(0);
            arrivals[number] = arrivals[number + 1] - cost as u32;
        }
        Ok(Escape { start: arrivals[0], ticks, cells, arrivals })
    }

    /// When a walker is out that stands on a way out at `tick`.
    pub(super) fn tick_out(&self, tick: u32) -> Result<u32, Error> {
        let costs = self.grid.moves().as_slice().iter().map(|step| step.cost());
        let off_the_edge = if self.race.exits.is_none() { costs.min().unwrap_or(1) } else { 0 };
        within_range(u64::from(tick) + u64::from(off_the_edge) * u64::from(self.grid.parts()))
    }

    pub(super) fn walker_ticks(&self, scratch: &mut Scratch) -> Result<DistanceMap, Error> {
        let query = self.walkers()?;
        self.find_deadlines(scratch)?;
        if let Some(timetable) = Timetable::new(self)? {
            return timetable.first_ticks(query, scratch);
        }
        let query = Query { gate: Gate::Before(scratch.hazard.as_slice()), ..query };
        let mut ticks = DistanceMap::new();
        scratch.engine.search(query, Output::of(&mut ticks, &self.grid)?)?;
        query.check_overflow(ticks.as_slice()).map(|()| ticks)
    }

    pub(super) fn walkers(&self) -> Result<Query<'_>, Error> {
        Query::new(&self.floor, &self.race.walkers.sources, None)
    }

    /// Runs a search for the ways out.
    pub(super) fn with_goals<T>(&self, query: Query<'_>, search: impl FnOnce(Query<'_>) -> T) -> T {
        let is_on_edge = |cell| self.is_on_edge(cell);
        let Features { shape, family, wrap, .. } = self.grid.features();
        let is_planar = matches!(family, Family::Four | Family::Eight(_) | Family::Hex);
        let goals = match self.race.exits.as_deref() {
            Some(exits) => Targets::Listed(exits),
            None if is_planar && wrap == Wrap::None && self.side == 1 => Targets::Border(shape),
            None => Targets::Matching(&is_on_edge),
        };
        search(Query { goals, ..query })
    }

    /// Puts in `scratch.hazard` the tick from which the walker may not stand on each cell.
    pub(super) fn find_deadlines(&self, scratch: &mut Scratch) -> Result<(), Error> {
        hazard::spread(self.race, &self.grid, scratch)?;
        if self.side > 1 {
            self.grid.least_under_agent(self.side, scratch.hazard.values_mut(), UNREACHED)?;
        }
        Ok(())
    }

    pub(super) fn require_way_out(&self) -> Result<(), Error> {
        let wrap = self.grid.wrap();
        if self.race.exits.is_none()
            && wrap.joins_rows()
            && wrap.joins_cols()
            && (wrap.joins_layers() || !self.grid.shape().is_3d())
        {
            return Err(Error::unsupported(
                "a grid that wraps both ways has no edge to step off, so it needs an exit",
            ));
        }
        Ok(())
    }

    /// The exits, or else the cells from which one can step off the edge; sorted.
    pub(super) fn ways_out(&self) -> Result<Cow<'_, [Cell]>, Error> {
        self.require_way_out()?;
        if let Some(exits) = &self.race.exits {
            return Ok(exits.into());
        }
        let shape = self.grid.shape();
        let mut cells = Vec::new();
        for line in 0..shape.lines() {
            // The cells on the edge are a run from each end of a line, or all of it.
            let at = |col| shape.cell_in_line(line, col);
            let is_inner = |&col: &usize| !self.is_on_edge(at(col));
            let first = (0..shape.cols()).find(is_inner).unwrap_or(shape.cols());
            let end = (first..shape.cols()).rfind(is_inner).map_or(first, |last| last + 1);
            let on_edge = (0..first).chain(end..shape.cols()).map(at);
            memory::extend(&mut cells, on_edge.filter(|&cell| self.floor.is_open(cell)))?;
        }
        Ok(cells.into())
    }

    #[inline]
    fn is_on_edge(&self, cell: Cell) -> bool {
        let leaves = |cell| {
            self.grid.moves().as_slice().iter().any(|&step| self.grid.landing(cell, step).is_none())
        };
        let far_corner = Some(self.side).filter(|&side| side > 1).map(|side| Cell {
            layer: if self.grid.shape().is_3d() { cell.layer.saturating_add(side - 1) } else { 0 },
            row: cell.row.saturating_add(side - 1),
            col: cell.col.saturating_add(side - 1),
        });
        leaves(cell) || far_corner.is_some_and(leaves)
    }
}
