//! The race against anything whose times of arrival are known.

use std::borrow::Cow;

use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, Error, IntoCells, Moves};

use super::{Surface, SurfaceMap};
use crate::base::{Gate, Output, Query, Source, Targets};
use crate::kernel::graph::Graph;
use crate::{Path, Scratch};

/// Times that differ by less than this share of their size may differ by rounding alone.
const ROUNDING: f64 = 1e-10;

/// A race to some exits over a [`Surface`], against a raster of the times at which a fire or a flood
/// arrives. The walker's distances are times in the same unit.
///
/// One may be on a cell until its arrival less the margin. Along moves, that is asked only of the two
/// cells that a step joins. So a diagonal passes between two burnt cells, and a knight's move over one.
///
/// [At any angle](Surface::with_any_angle), no way crosses a burnt strip, however thin or slanted.
/// The race is run with 16 moves, so that each time is that of a real walk, and the cells that a
/// step passes must be safe until it ends: both under a knight's move, and one beside a diagonal.
///
/// ```
/// use gridwave_bfs::{Surface, SurfaceRace};
///
/// let road = Surface::new((1, 4), [2.0; 4])?;
/// let race = SurfaceRace::new(&[30.0, 20.0, 10.0, 0.0], (0, 0)).margin(5.0);
/// assert_eq!(race.safety(&road)?, [25.0, 15.0, 5.0, -5.0]);
/// assert_eq!(race.clone().leave(4.0).escape(&road, (0, 2))?.unwrap().distance(), 8.0);
/// assert_eq!(race.leave(6.0).escape(&road, (0, 2))?, None);
/// # Ok::<(), gridwave_bfs::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct SurfaceRace<'a> {
    arrival: &'a [f64],
    exits: Vec<Cell>,
    margin: f64,
    leave: f64,
}

impl<'a> SurfaceRace<'a> {
    /// `arrival` has a time for each cell in row-major order, with infinity or NaN for never.
    pub fn new(arrival: &'a [f64], exits: impl IntoCells) -> Self {
        let mut exits: Vec<Cell> = exits.into_cells().collect();
        exits.sort_unstable();
        Self { arrival, exits, margin: 0.0, leave: 0.0 }
    }

    /// Keeps the walker so much time ahead. It is 0 at first.
    pub fn margin(self, margin: f64) -> Self {
        Self { margin, ..self }
    }

    /// Sets the time at which an [`escape`](Self::escape) starts. It is 0 at first.
    pub fn leave(self, leave: f64) -> Self {
        Self { leave, ..self }
    }

    /// For each cell in row-major order, the last time at which one may be there and still get out.
    /// That may be negative. It is minus infinity with no way out, and infinity where one is never late.
    pub fn safety(&self, surface: &Surface) -> Result<Vec<f64>, Error> {
        let course = self.course(surface)?;
        let shape = surface.grid.shape();
        // With every time negated, the latest is the least, and no cell's is less than its floor.
        let floors = memory::collect(self.deadlines().map(|deadline| 0.0 - deadline))?;
        let exits =
            self.exits.iter().map(|&cell| Source { cell, start: floors[shape.index(cell)] });
        let graph = course.graph(Query::new(&course.grid, &[], None)?)?.reversed();
        let graph = Graph { gates_passed_cells: surface.is_any_angle(), ..graph };
        let mut times = memory::zeroed(floors.len())?;
        Scratch::new().engine.search_graph(
            &graph.gated(Gate::NotBefore(&floors)),
            &memory::collect(exits)?,
            &mut Output::over(&mut times),
        )?;
        times.iter_mut().for_each(|time| *time = 0.0 - *time);
        Ok(times)
    }

    /// The quickest safe way out from any of `starts`, or `None` if there is none. Its
    /// [`distance`](Path::distance) is the time at which it comes to the exit.
    pub fn escape(
        &self,
        surface: &Surface,
        starts: impl IntoCells,
    ) -> Result<Option<Path<f64>>, Error> {
        let starts = memory::collect(starts.into_cells().map(|cell| Source { cell, start: 0.0 }))?;
        self.escape_from(surface, &starts)
    }

    fn escape_from(
        &self,
        surface: &Surface,
        starts: &[Source<f64>],
    ) -> Result<Option<Path<f64>>, Error> {
        let course = self.course(surface)?;
        starts.iter().try_for_each(|start| surface.grid.require_open(start.cell))?;
        let shape = surface.grid.shape();
        let slack = |deadline: f64| ROUNDING * (deadline.abs().min(f64::MAX) + self.leave.abs());
        let ends =
            self.deadlines().map(|deadline| (deadline - self.leave + slack(deadline)).next_up());
        let ends = memory::collect(ends)?;
        let query =
            Query { goals: Targets::Listed(&self.exits), ..Query::new(&course.grid, &[], None)? };
        let graph = course.graph(query)?.gated(Gate::Before(&ends));
        let graph = Graph { gates_passed_cells: surface.is_any_angle(), ..graph };
        let mut map = SurfaceMap::default();
        let Some(path) =
            Scratch::new().engine.path_in_graph(&graph, starts, &mut map.output(shape)?)?
        else {
            return Ok(None);
        };
        // Sums from the exit round otherwise than sums from the start. So `safety` decides a close
        // call, and leaving at its last moment always works.
        let is_close = |&cell: &Cell| {
            let passed = course.grid.neighbours(cell).filter(|_| surface.is_any_angle());
            passed.chain([cell]).map(|gate| shape.index(gate)).any(|gate| {
                (ends[gate] - map.as_slice()[shape.index(cell)]).abs()
                    <= 2.0 * slack(self.arrival[gate] - self.margin)
            })
        };
        if path.cells.iter().any(is_close) {
            let safety = self.safety(surface)?;
            if starts.iter().all(|start| safety[shape.index(start.cell)] < self.leave) {
                return Ok(None);
            }
        }
        Ok(Some(Path { distance: self.leave + path.distance, ..path }))
    }

    /// The last time at which one may be on each cell.
    fn deadlines(&self) -> impl Iterator<Item = f64> {
        self.arrival
            .iter()
            .map(|time| if time.is_nan() { f64::INFINITY } else { time - self.margin })
    }

    /// Checks the race, and gives the surface to run it on.
    fn course<'s>(&self, surface: &'s Surface) -> Result<Cow<'s, Surface>, Error> {
        self.exits.iter().try_for_each(|&exit| surface.grid.require_open(exit))?;
        let reason = if self.arrival.len() != surface.grid.shape().cell_count() {
            "arrival must have a time for each cell of the surface"
        } else if !(0.0..f64::INFINITY).contains(&self.margin) {
            "a margin is a finite number from 0"
        } else if !self.leave.is_finite() {
            "the time to leave is a finite number"
        } else if surface.is_any_angle() {
            return surface.clone().with_moves(Moves::SIXTEEN).map(Cow::Owned);
        } else {
            return Ok(Cow::Borrowed(surface));
        };
        Err(Error::unsupported(reason))
    }
}
