//! When the hazard gets to each cell.

use gridwave_grid::raw::memory;
use gridwave_grid::{DistanceMap, Error, Grid, UNREACHED};

use super::Race;
use crate::base::{FARTHEST, Output, Query, Source, sort_by_key};
use crate::{Scratch, Search};

/// Puts in `scratch.hazard` the tick at which the hazard reaches each cell.
pub(super) fn spread(race: &Race, grid: &Grid, scratch: &mut Scratch) -> Result<(), Error> {
    let Scratch { engine, hazard, without_costs, .. } = scratch;
    let ground = match race.hazard_grid.as_deref() {
        Some(own) => grid.shape().require_same(own.shape()).map(|()| own)?,
        None => plain_map(grid, without_costs)?,
    };
    let query = Query::new(ground, &race.hazards.sources, None)?;
    let mut search = |query: Query<'_>, map: &mut DistanceMap| {
        engine.search(query, Output::of(map, ground)?)?;
        query.check_overflow(map.as_slice())
    };
    let (steps, ticks) = race.pace.unwrap_or((1, 1));
    if steps == 0 || ticks == 0 {
        return Err(Error::unsupported("a hazard's pace needs at least 1 step and 1 tick"));
    }
    // The hazard's distances count in its own grid's unit, and ticks in the walker's.
    let steps = u128::from(steps) * u128::from(ground.unit());
    let ticks = u128::from(ticks) * u128::from(grid.unit());
    if steps == ticks {
        return search(query, hazard);
    }

    // The grid is searched as it is, in steps, and the distances are then turned into ticks.
    let earliest = query.sources.iter().map(|source| source.start).min().unwrap_or(0);
    let parts = Parts { earliest, steps, ticks };
    let (rests, sources) = parts.ignitions(query.sources)?;
    if rests.iter().all(|&rest| rest == 0) {
        search(Query { sources: &sources, ..query }, hazard)?;
        return parts.convert(hazard.values_mut(), |_| 0);
    }
    // A tie in whole steps goes to the source that is given first, which has the least rest.
    let nearest = Search { sources: sources.into(), ..Search::default() }.nearest(ground)?;
    let (distances, owners) = nearest.into_parts();
    *hazard = distances;
    parts.convert(hazard.values_mut(), |index| rests[owners[index] as usize])
}

/// The grid without its clearance and its cells' costs. It is kept until the grid changes.
fn plain_map<'a>(grid: &'a Grid, kept: &'a mut Option<(u64, Grid)>) -> Result<&'a Grid, Error> {
    if grid.entry_costs().is_none() && grid.parts() == 1 && grid.uncleared().is_none() {
        return Ok(grid);
    }
    let current = kept.take().filter(|(revision, _)| *revision == grid.revision());
    let plain = match current {
        Some((_, plain)) => plain,
        None => grid.without_cell_costs()?.without_clearance()?,
    };
    Ok(&kept.insert((grid.revision(), plain)).1)
}

/// Counts time exactly, in parts: a tick has `steps` of them, and the hazard's step takes `ticks`.
struct Parts {
    /// The tick from which the parts are counted.
    earliest: u32,
    steps: u128,
    ticks: u128,
}

impl Parts {
    /// Each source's start in whole steps, and the parts that are left over, in rising order of those.
    fn ignitions(&self, sources: &[Source]) -> Result<(Vec<u128>, Vec<Source>), Error> {
        let parts = |source: &Source| u128::from(source.start - self.earliest) * self.steps;
        let mut sources = memory::collect(sources.iter().copied())?;
        sort_by_key(&mut sources, |source| parts(source) % self.ticks);
        let rests = memory::collect(sources.iter().map(|source| parts(source) % self.ticks))?;
        for source in &mut sources {
            source.start = within_range(parts(source) / self.ticks)?;
        }
        Ok((rests, sources))
    }

    /// Turns each distance, plus the cell's rest, into the first whole tick at or after it.
    fn convert(&self, values: &mut [u32], rest: impl Fn(usize) -> u128) -> Result<(), Error> {
        for (index, value) in values.iter_mut().enumerate().filter(|(_, v)| **v != UNREACHED) {
            let parts = u128::from(*value) * self.ticks + rest(index);
            *value = within_range(u128::from(self.earliest) + parts.div_ceil(self.steps))?;
        }
        Ok(())
    }
}

pub(super) fn within_range(tick: impl TryInto<u32>) -> Result<u32, Error> {
    tick.try_into().ok().filter(|&tick| tick <= FARTHEST).ok_or(Error::Overflow)
}
