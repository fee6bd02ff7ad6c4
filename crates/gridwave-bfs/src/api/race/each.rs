//! Each walker's own time.
//!
//! A search for each walker would be right, but slow for a crowd. Two things spare most of them.
//! The last safe ticks say at once who is trapped. And one search back from the ways out gives a
//! whole group its shortest routes: whoever can follow that route in time has no quicker one. Those
//! who cannot are split into smaller groups, down to a few, who then search for themselves.

use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, DistanceMap, Error, Grid, UNREACHED};

use super::Race;
use super::course::Course;
use super::timetable::Timetable;
use crate::Scratch;
use crate::base::{Gate, Output, Query, Source, sort_by_key};

/// A group of no more walkers is not worth its two searches of the whole grid.
const FEW: usize = 6;

impl Race {
    /// The tick at which each walker is out, in the order in which they were given; `None` for one
    /// that is trapped. Each start is a walker of its own here, and none is in another's way.
    ///
    /// ```
    /// use gridwave_bfs::{Grid, Race};
    ///
    /// let corridor: Grid = "@*.@.E".parse()?;
    /// let race = Race::new([(0, 0), (0, 3)]).hazards((0, 1)).exits((0, 5));
    /// assert_eq!(race.each(&corridor)?, [None, Some(2)]);
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn each(&self, grid: &Grid) -> Result<Vec<Option<u32>>, Error> {
        self.each_with(grid, &mut Scratch::new())
    }

    /// [`each`](Self::each) with working memory that is used again.
    pub fn each_with(&self, grid: &Grid, scratch: &mut Scratch) -> Result<Vec<Option<u32>>, Error> {
        let course = Course::new(self, grid)?;
        let ways_out = course.ways_out()?;
        let query = course.walkers()?;
        let mut ticks = memory::filled(query.sources.len(), None)?;
        if let Some(timetable) = Timetable::new(&course)? {
            course.find_deadlines(scratch)?;
            for (tick, sources) in ticks.iter_mut().zip(query.sources.chunks(1)) {
                let path = timetable.path(Query { sources, ..query }, &ways_out, scratch)?;
                *tick = path.map(|path| path.distance);
            }
        } else {
            let deadlines = course.last_chances(&ways_out, scratch)?;
            let is_in_time =
                |walker: &Source| walker.start < deadlines[grid.shape().index(walker.cell)];
            let walkers = query.sources.iter().copied().enumerate();
            let mut group = memory::collect(walkers.filter(|(_, walker)| is_in_time(walker)))?;
            let crowd = Crowd { course: &course, ways_out: &ways_out, deadlines: &deadlines };
            crowd.settle(&mut group, scratch, &mut ticks)?;
        }
        for tick in ticks.iter_mut().flatten() {
            *tick = course.tick_out(*tick)?;
        }
        Ok(ticks)
    }
}

/// A walker, with its place in the race's list.
type Walker = (usize, Source);

struct Crowd<'a> {
    course: &'a Course<'a>,
    ways_out: &'a [Cell],
    /// The first tick at which it is too late to get out from each cell.
    deadlines: &'a [u32],
}

impl Crowd<'_> {
    /// Finds when each of `group`, of whom none is trapped, stands on a way out.
    fn settle(
        &self,
        group: &mut [Walker],
        scratch: &mut Scratch,
        ticks: &mut [Option<u32>],
    ) -> Result<(), Error> {
        if group.len() <= FEW {
            for &(number, walker) in &*group {
                ticks[number] = Some(self.alone(walker, scratch)?);
            }
            return Ok(());
        }
        self.search_back(group, scratch)?;
        let mut routes = Routes::new(self, &scratch.map)?;
        let mut left = 0;
        for place in 0..group.len() {
            let (number, walker) = group[place];
            ticks[number] = routes.follow(walker)?;
            if ticks[number].is_none() {
                group.swap(left, place);
                left += 1;
            }
        }
        drop(routes);
        let (first, second) = halves(&mut group[..left]);
        self.settle(first, scratch, ticks)?;
        self.settle(second, scratch, ticks)
    }

    fn in_time<'a>(&'a self, sources: &'a [Source]) -> Result<Query<'a>, Error> {
        let query = Query::new(&self.course.floor, sources, None)?;
        Ok(Query { gate: Gate::Before(self.deadlines), ..query })
    }

    fn alone(&self, walker: Source, scratch: &mut Scratch) -> Result<u32, Error> {
        let found = self.course.with_goals(self.in_time(&[walker])?, |query| {
            scratch.engine.search(query, Output::of(&mut scratch.map, query.grid)?)
        })?;
        // It has a way out, so it can only have run out of ticks.
        found.map(|(_, tick)| tick).ok_or(Error::Overflow)
    }

    /// Puts in `scratch.map` the distance to a way out, over the cells that someone in the group can
    /// get to in time. That leaves out the exits and the passages that are lost to all of them.
    fn search_back(&self, group: &[Walker], scratch: &mut Scratch) -> Result<(), Error> {
        let Scratch { engine, map, .. } = scratch;
        let floor = &*self.course.floor;
        let walkers = memory::collect(group.iter().map(|&(_, walker)| walker))?;
        engine.search(self.in_time(&walkers)?, Output::of(map, floor)?)?;
        let shut = |&tick| if tick == UNREACHED { 0 } else { UNREACHED };
        let deadlines = memory::collect(map.as_slice().iter().map(shut))?;
        let exits = self.ways_out.iter().filter(|&&cell| map.get(cell).is_some());
        let exits = memory::collect(exits.map(|&cell| Source { cell, start: 0 }))?;
        let query = Query::new(floor, &exits, None)?.backward();
        let query = Query { gate: Gate::Before(&deadlines), ..query };
        engine.search(query, Output::of(map, floor)?).map(drop)
    }
}

/// A shortest route from each cell to a way out. Routes merge, so each cell is followed only once.
struct Routes<'a> {
    crowd: &'a Crowd<'a>,
    to_go: &'a DistanceMap,
    /// For each cell that was followed: a walker is in time all along if it is out before this.
    limits: Vec<Option<u32>>,
    trail: Vec<Cell>,
}

impl<'a> Routes<'a> {
    fn new(crowd: &'a Crowd<'a>, to_go: &'a DistanceMap) -> Result<Self, Error> {
        let limits = memory::filled(to_go.as_slice().len(), None)?;
        Ok(Self { crowd, to_go, limits, trail: Vec::new() })
    }

    /// The tick at the end of a walker's route, unless the hazard may cut that off.
    fn follow(&mut self, walker: Source) -> Result<Option<u32>, Error> {
        let end = self.to_go.get(walker.cell).and_then(|left| walker.start.checked_add(left));
        let limit = self.limit(walker.cell)?;
        Ok(end.filter(|&end| end < limit))
    }

    fn limit(&mut self, start: Cell) -> Result<u32, Error> {
        let shape = self.to_go.shape();
        let mut here = start;
        let mut limit = loop {
            if let Some(limit) = self.limits[shape.index(here)] {
                break limit;
            }
            memory::push(&mut self.trail, here)?;
            match self.next(here) {
                Some(next) => here = next,
                None if self.crowd.ways_out.binary_search(&here).is_ok() => break UNREACHED,
                // Only free steps can be left, and those too may be cut off.
                None => break 0,
            }
        };
        while let Some(cell) = self.trail.pop() {
            limit = limit.min(self.own_limit(cell));
            self.limits[shape.index(cell)] = Some(limit);
        }
        Ok(limit)
    }

    fn own_limit(&self, cell: Cell) -> u32 {
        let index = self.to_go.shape().index(cell);
        self.crowd.deadlines[index].saturating_add(self.to_go.as_slice()[index])
    }

    /// Where routes part, this is the one with the most time to spare.
    fn next(&self, here: Cell) -> Option<Cell> {
        let left = self.to_go.get(here)?;
        let onward = self.crowd.course.floor.steps_from(here).filter(|step| {
            // A step that costs nothing could go round in circles.
            let rest = self.to_go.get(step.cell).filter(|&rest| rest < left);
            rest.is_some_and(|rest| u64::from(rest) + step.cost == left.into())
        });
        onward.map(|step| step.cell).max_by_key(|&cell| self.own_limit(cell))
    }
}

/// Splits a group across its longer side, since neighbours lose the same ways out.
fn halves(group: &mut [Walker]) -> (&mut [Walker], &mut [Walker]) {
    let span = |axis: fn(&Walker) -> usize| {
        group.iter().map(axis).max().unwrap_or(0) - group.iter().map(axis).min().unwrap_or(0)
    };
    let is_wide = span(|walker| walker.1.cell.col) > span(|walker| walker.1.cell.row);
    sort_by_key(group, |(_, walker)| if is_wide { walker.cell.col } else { walker.cell.row });
    group.split_at_mut(group.len() / 2)
}
