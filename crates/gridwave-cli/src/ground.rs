//! What is searched: the map's grid, or a surface where whole numbers will not do.

use std::ops::ControlFlow;

use anyhow::{Context, Result, anyhow, ensure};
use gridwave_bfs::{
    Cell, Error, Goals, Grid, Path, Search, StepCost, Surface, SurfaceSearch, UNREACHED,
};
use gridwave_grid::raw::memory;
use gridwave_io::{Frame, Map};
use indicatif::ProgressBar;

use crate::distance::{Distance, Distances};
use crate::map::Rules;
use crate::place::name;

/// The sources with their start values, and how far to search, in the user's units.
pub(crate) struct Query {
    pub(crate) starts: Vec<(Cell, u32)>,
    pub(crate) blocked: Vec<Cell>,
    pub(crate) max: Option<f64>,
    /// Whether a distance is that of the way to the sources.
    pub(crate) is_reversed: bool,
}

impl Query {
    pub(crate) fn on_grid(&self, grid: &Grid) -> Result<Search, Error> {
        self.require_room()?;
        let mut search = Search::default().blocked(&self.blocked);
        for &(cell, start) in &self.starts {
            search = search.source(cell, grid.from_cells(start.into())?);
        }
        let max = self.max.map(|max| grid.limit(max)).transpose()?;
        Ok(max.into_iter().fold(search, Search::max))
    }

    fn on_surface(&self) -> Result<SurfaceSearch> {
        ensure!(self.blocked.is_empty(), "--blocked {NEEDS_A_GRID}");
        self.require_room()?;
        let add =
            |search: SurfaceSearch, &(cell, start): &(_, u32)| search.source(cell, start.into());
        let search = self.starts.iter().fold(SurfaceSearch::default(), add);
        let search = if self.is_reversed { search.reverse() } else { search };
        // The nudge lets a distance that was printed, and so rounded, be given back as the limit.
        let max = self.max.map(|max| max + (max * 5e-4).min(5e-7) + max * 1e-12);
        Ok(max.into_iter().fold(search, SurfaceSearch::max))
    }

    /// A colour may make millions of sources, and a search's list of them grows by doubling.
    fn require_room(&self) -> Result<(), Error> {
        memory::require_room(self.starts.len() + self.blocked.len(), 3 * size_of::<(Cell, f64)>())
    }
}

/// How a path is chosen.
#[derive(clap::Args, Clone, Copy)]
pub(crate) struct Preferences {
    /// If no goal can be reached, end as near to one as possible; the exit status is still 1
    #[arg(long)]
    pub(crate) closest: bool,
    /// Of the shortest paths, take one with the fewest turns
    #[arg(long)]
    straight: bool,
    #[command(flatten)]
    pub(crate) reach: Reach,
}

#[derive(clap::Args, Clone, Copy)]
pub(crate) struct Reach {
    /// End at most N moves from a goal, counted as if there were no walls. The goal may then be a wall, or blocked
    #[arg(long, value_name = "N")]
    pub(crate) within: Option<u32>,
}

/// A path's distance and cells.
pub(crate) type Route = (Distance, Vec<Cell>);

#[derive(Clone, Copy)]
pub(crate) struct Ground<'a> {
    pub(crate) map: &'a Map,
    pub(crate) rules: &'a Rules,
}

impl Ground<'_> {
    pub(crate) fn distances(self, query: &Query) -> Result<Distances> {
        if query.is_reversed {
            return Ok(self.flow(query, Reach { within: None })?.0);
        }
        self.either(
            Some(query),
            |grid| Ok(self.whole(query.on_grid(grid)?.distances(grid)?.into_vec())),
            |surface| Ok(Distances::Surface(query.on_surface()?.distances(surface)?.into_vec())),
        )
    }

    /// Each cell's distance to the query's sources, and the index of its next cell.
    pub(crate) fn flow(self, query: &Query, reach: Reach) -> Result<(Distances, Vec<u32>)> {
        let on_grid = |grid: &Grid| {
            let search = query.on_grid(grid)?;
            let flow = match reach.within {
                Some(moves) => search.flow_within(grid, moves),
                None => search.flow(grid),
            }?;
            Ok((self.whole(copy(flow.distances().as_slice())?), copy(flow.next_indices())?))
        };
        self.either(Some(query), on_grid, |surface| {
            ensure!(reach.within.is_none(), "--within {NEEDS_A_GRID}");
            let flow = query.on_surface()?.flow(surface)?;
            Ok((Distances::Surface(copy(flow.distances().as_slice())?), copy(flow.next_indices())?))
        })
    }

    /// The distances, and the index of each cell's nearest source.
    pub(crate) fn nearest(self, query: &Query) -> Result<(Distances, Vec<u32>)> {
        let on_grid = |grid: &Grid| {
            let (distances, sources) = query.on_grid(grid)?.nearest(grid)?.into_parts();
            Ok((self.whole(distances.into_vec()), sources))
        };
        let on_surface = |surface: &Surface| {
            let (distances, sources) = query.on_surface()?.nearest(surface)?.into_parts();
            Ok((Distances::Surface(distances.into_vec()), sources))
        };
        if query.is_reversed {
            ensure!(query.blocked.is_empty(), "--nearest with --reverse takes no --blocked");
            return on_surface(&self.surface()?);
        }
        self.either(Some(query), on_grid, on_surface)
    }

    /// A path to one of the map's goals.
    pub(crate) fn path(
        self,
        query: &Query,
        Preferences { closest, straight, reach }: Preferences,
    ) -> Result<Option<Route>> {
        memory::require_room(self.map.goals.len(), 2 * size_of::<Cell>())?;
        let on_grid = |grid: &Grid| {
            let goals = reach.within.into_iter().fold(Goals::new(&self.map.goals), Goals::within);
            let goals = if closest { goals.or_closest() } else { goals };
            let goals = if straight { goals.straight() } else { goals };
            let path = query.on_grid(grid)?.path(grid, goals)?;
            Ok(path.map(|path| (Distance::new(path.distance(), grid.unit()), path.into_cells())))
        };
        self.either(Some(query), on_grid, |surface| {
            ensure!(!closest, "--closest {NEEDS_A_GRID}");
            ensure!(!straight, "--straight {NEEDS_A_GRID}");
            ensure!(reach.within.is_none(), "--within {NEEDS_A_GRID}");
            let path = query.on_surface()?.path(surface, &self.map.goals)?;
            Ok(path.map(|path| (Distance::Decimal(path.distance()), path.into_cells())))
        })
    }

    /// A row of distances for each source. The bar counts the rows.
    pub(crate) fn matrix(
        self,
        query: &Query,
        goals: &[Cell],
        bar: &ProgressBar,
    ) -> Result<Distances> {
        let on_grid = |grid: &Grid| {
            let matrix = query.on_grid(grid)?.matrix_with_progress(grid, goals, advance(bar))?;
            Ok(self.whole(matrix.into_vec()))
        };
        self.either(Some(query), on_grid, |surface| {
            let matrix = query.on_surface()?.matrix_with_progress(surface, goals, advance(bar))?;
            Ok(Distances::Surface(matrix.into_vec()))
        })
    }

    /// The distance between the cells of each pair. The bar counts the pairs.
    pub(crate) fn between(self, pairs: &[(Cell, Cell)], bar: &ProgressBar) -> Result<Distances> {
        let on_grid = |grid: &Grid| {
            let paths = |starts: &[Cell], goals: &[Cell]| {
                Search::new(starts).paths_with_progress(grid, goals, advance(bar))
            };
            Ok(self.whole(lengths(pairs, UNREACHED, paths)?))
        };
        self.either(None, on_grid, |surface| {
            let paths = |starts: &[Cell], goals: &[Cell]| {
                SurfaceSearch::new(starts).paths_with_progress(surface, goals, advance(bar))
            };
            Ok(Distances::Surface(lengths(pairs, f64::INFINITY, paths)?))
        })
    }

    pub(crate) fn smooth(self, path: &[Cell]) -> Result<Vec<Cell>> {
        let grid = &self.map.grid;
        Ok(if self.is_surface() { self.surface()?.smooth(path) } else { grid.smooth(path) }?)
    }

    /// With `--moves any`, the line between the ends of a path.
    pub(crate) fn trace(self, path: &[Cell]) -> Result<Option<Vec<[f64; 2]>>> {
        match path.first().zip(path.last()).filter(|_| self.rules.is_any_angle()) {
            Some((&start, &goal)) => Ok(self.surface()?.trace(start, goal)?),
            None => Ok(None),
        }
    }

    /// Whether the costs, or the rule for a step, are beyond a grid.
    pub(crate) fn is_surface(self) -> bool {
        self.map.real_costs.is_some()
            || self.rules.mean_cost
            || self.rules.has_terrain()
            || self.true_frame().is_some()
    }

    /// The map's frame, if the lengths of steps follow it.
    fn true_frame(self) -> Option<Frame> {
        let has_lengths = self.map.grid.moves().unit() > 1 || self.rules.has_terrain();
        self.map
            .frame
            .filter(|frame| self.rules.is_in_metres() || has_lengths && !frame.has_square_cells())
    }

    /// A raster's numbers are not the user's choice, so sums that outgrow a grid move to a surface.
    fn either<T>(
        self,
        query: Option<&Query>,
        on_grid: impl FnOnce(&Grid) -> Result<T, Error>,
        on_surface: impl FnOnce(&Surface) -> Result<T>,
    ) -> Result<T> {
        if !self.is_surface() {
            match on_grid(&self.map.grid) {
                Err(Error::Overflow) if self.rules.has_costs_from_values() => {}
                Err(Error::Overflow) => return Err(self.overflow(query)),
                result => return Ok(result?),
            }
        }
        on_surface(&self.surface()?)
    }

    fn overflow(self, query: Option<&Query>) -> anyhow::Error {
        let grid = &self.map.grid;
        match query.and_then(|query| query.on_grid(grid).ok()?.first_overflow(grid)) {
            Some(cell) => anyhow!(
                "overflow: the distance at cell {} would pass the limit of {}; with a decimal \
                 cost, such as 2.5, the search runs on a Surface, which has no such limit",
                name(grid.shape(), cell),
                u32::MAX - 1
            ),
            None => Error::Overflow.into(),
        }
    }

    fn whole(self, values: Vec<u32>) -> Distances {
        Distances::Grid { values, unit: self.map.grid.unit() }
    }

    pub(crate) fn surface(self) -> Result<Surface> {
        let mut surface = Surface::from_grid(&self.map.grid, self.map.real_costs.as_deref())?;
        if let Some(frame) = self.true_frame() {
            let unit = if self.rules.is_in_metres() { 1.0 } else { frame.resolution() };
            surface = surface.with_spacing([frame.resolution() / unit, frame.width(0) / unit])?;
            if frame.is_in_degrees() {
                let rows = 0..self.map.grid.shape().rows();
                surface = surface
                    .with_widths(memory::collect(rows.map(|row| frame.width(row) / unit))?)?;
            }
        } else if self.rules.has_terrain() {
            let axes = surface.spacing().len();
            surface = surface.with_spacing(vec![1.0; axes])?;
        }
        if self.rules.mean_cost || self.rules.has_terrain() {
            surface = surface.with_step(StepCost::Mean);
        }
        surface = self.rules.terrain.lay_on(surface)?;
        if self.rules.is_any_angle() {
            surface = surface.with_any_angle().context("--moves any")?;
        }
        Ok(surface)
    }
}

/// The distance of each pair's path, or `none`. Only a batch of paths is held at once.
fn lengths<D: Copy>(
    pairs: &[(Cell, Cell)],
    none: D,
    paths: impl Fn(&[Cell], &[Cell]) -> Result<Vec<Option<Path<D>>>, Error>,
) -> Result<Vec<D>, Error> {
    let mut values = Vec::new();
    for batch in pairs.chunks(1024) {
        let (starts, goals): (Vec<_>, Vec<_>) = batch.iter().copied().unzip();
        let found = paths(&starts, &goals)?.into_iter();
        memory::extend(&mut values, found.map(|path| path.map_or(none, |path| path.distance())))?;
    }
    Ok(values)
}

fn copy<T: Copy>(values: &[T]) -> Result<Vec<T>, Error> {
    memory::collect(values.iter().copied())
}

const NEEDS_A_GRID: &str = "needs whole costs with sums below 2^32, no --mean-cost, --metres, --slope or --wind, other moves than 16 or any, and with --octile square cells";

fn advance(bar: &ProgressBar) -> impl Fn(usize) -> ControlFlow<()> + Sync {
    |_| {
        bar.inc(1);
        ControlFlow::Continue(())
    }
}
