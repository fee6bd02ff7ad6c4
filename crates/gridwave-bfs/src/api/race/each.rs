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
use crate::base::{Canvas, Gate, Query, Source};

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
        let mut left = 0;
        for place in 0..group.len() {
            let (number, walker) = group[place];
            ticks[number] = self.follow(walker, &scratch.map);
            if ticks[number].is_none() {
                group.swap(left, place);
                left += 1;
            }
        }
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
            scratch.engine.search(query, Canvas::of(&mut scratch.map, query.grid)?)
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
        engine.search(self.in_time(&walkers)?, Canvas::of(map, floor)?)?;
        let shut = |&tick| if tick == UNREACHED { 0 } else { UNREACHED };
        let deadlines = memory::collect(map.as_slice().iter().map(shut))?;
        let exits = self.ways_out.iter().filter(|&&cell| map.get(cell).is_some());
        let exits = memory::collect(exits.map(|&cell| Source { cell, start: 0 }))?;
        let query = Query::new(floor, &exits, None)?.backward();
        let query = Query { gate: Gate::Before(&deadlines), ..query };
        engine.search(query, Canvas::of(map, floor)?).map(drop)
    }

    /// The tick at the end of a shortest route, unless the hazard may cut that off. Where routes
    /// part, it takes the one with the most time to spare.
    fn follow(&self, walker: Source, to_go: &DistanceMap) -> Option<u32> {
        let floor = &*self.course.floor;
        let end = walker.start.checked_add(to_go.get(walker.cell)?)?;
        let mut here = walker.cell;
        while let left @ 1.. = to_go.get(here)? {
            let onward = floor.steps_from(here).filter_map(|step| {
                // A step that costs nothing could go round in circles.
                let rest = to_go.get(step.cell).filter(|&rest| rest < left)?;
                let deadline = self.deadlines[floor.shape().index(step.cell)];
                let spare = deadline.saturating_sub(end - rest);
                (u64::from(rest) + step.cost == left.into() && spare > 0)
                    .then_some((spare, step.cell))
            });
            here = onward.max()?.1;
        }
        // Only free steps can be left, and those too may be cut off.
        self.ways_out.binary_search(&here).is_ok().then_some(end)
    }
}

/// Splits a group across its longer side, since neighbours lose the same ways out.
fn halves(group: &mut [Walker]) -> (&mut [Walker], &mut [Walker]) {
    let span = |axis: fn(&Walker) -> usize| {
        group.iter().map(axis).max().unwrap_or(0) - group.iter().map(axis).min().unwrap_or(0)
    };
    let is_wide = span(|walker| walker.1.cell.col) > span(|walker| walker.1.cell.row);
    group.sort_unstable_by_key(
        |(_, walker)| if is_wide { walker.cell.col } else { walker.cell.row },
    );
    group.split_at_mut(group.len() / 2)
}
