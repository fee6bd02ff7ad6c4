//! A race among obstacles that move with a period.

use std::cell::OnceCell;

use gridwave_grid::raw::{WORD, memory};
use gridwave_grid::{Cell, CellSet, DistanceMap, Error, Grid};

use super::course::Course;
use crate::Scratch;
use crate::base::{Gate, Output, Path, Phases, Query};
use crate::simd::runs::bits_where;

/// The cells that are blocked in each phase.
#[derive(Clone, Copy)]
pub(super) enum Obstacles<'a> {
    Sets(&'a [CellSet]),
    /// For each phase, a byte for each cell, which is 0 where the cell is free.
    Masks(&'a [u8]),
}

pub(super) struct Timetable<'a> {
    course: &'a Course<'a>,
    obstacles: Obstacles<'a>,
    /// Each phase that had to be packed or widened, once a search has come to it.
    prepared: Vec<OnceCell<CellSet>>,
}

impl<'a> Timetable<'a> {
    /// `None` if the race has no obstacles.
    pub(super) fn new(course: &'a Course<'a>) -> Result<Option<Self>, Error> {
        let Some(obstacles) = course.obstacles else { return Ok(None) };
        let count = match obstacles {
            Obstacles::Sets(sets) => sets.len() * usize::from(course.side > 1),
            Obstacles::Masks(masks) => masks.len() / course.grid.shape().cell_count(),
        };
        Ok(Some(Self { course, obstacles, prepared: memory::filled(count, OnceCell::new())? }))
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
        scratch.engine.first_ticks(query, self, Output::of(&mut ticks, query.grid)?)?;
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
        if let Obstacles::Sets(sets) = self.obstacles { sets.len() } else { self.prepared.len() }
    }

    fn at(&self, tick: u32) -> Result<&CellSet, Error> {
        let (phase, Course { grid, side, .. }) = (tick as usize % self.period(), self.course);
        if let Some(set) = self.prepared.get(phase).and_then(OnceCell::get) {
            return Ok(set);
        }
        let set = match (self.obstacles, *side) {
            (Obstacles::Sets(sets), 1) => return Ok(&sets[phase]),
            (Obstacles::Sets(sets), side) => widen(&sets[phase], grid, side)?,
            (Obstacles::Masks(masks), 1) => pack(masks, phase, grid)?,
            (Obstacles::Masks(masks), side) => widen(&pack(masks, phase, grid)?, grid, side)?,
        };
        Ok(self.prepared[phase].get_or_init(|| set))
    }
}

/// One phase of some masks. It reads whole words' worth of bytes, even past the end of a row.
fn pack(masks: &[u8], phase: usize, grid: &Grid) -> Result<CellSet, Error> {
    let (cols, mut set) = (grid.shape().cols(), CellSet::default());
    let masks = &masks[phase * grid.shape().cell_count()..];
    for (line, row) in set.reset(grid)?.chunks_exact_mut(grid.stride()).enumerate() {
        for (i, word) in row.iter_mut().enumerate() {
            let bytes = &masks[line * cols + i * WORD..];
            *word = match bytes.first_chunk::<WORD>() {
                Some(bytes) => !bits_where(|place| bytes[place] == 0),
                None => bytes.iter().rfold(0, |word, &byte| word << 1 | usize::from(byte != 0)),
            };
        }
        row[grid.stride() - 1] &= usize::MAX >> (cols.wrapping_neg() % WORD);
    }
    Ok(set)
}

/// The places at which a square of this side would touch an obstacle.
fn widen(phase: &CellSet, grid: &Grid, side: usize) -> Result<CellSet, Error> {
    let shape = grid.shape();
    let mut is_free = memory::filled(shape.cell_count(), true)?;
    phase.iter().for_each(|cell| is_free[shape.index(cell)] = false);
    grid.least_under_agent(side, &mut is_free, true)?;
    CellSet::from_slice(grid, &is_free, |is_free| !is_free)
}
