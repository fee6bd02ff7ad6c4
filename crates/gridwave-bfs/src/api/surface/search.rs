use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, Error, IntoCells};

use super::{Surface, SurfaceMap};
use crate::base::{Output, Query, Source, Targets};
use crate::kernel::derive::gradient::{Descent, Gradient};
use crate::kernel::graph::Graph;
use crate::layout::Prepared;
use crate::{Flow, Nearest, Path, Scratch};

/// What a [`Search`](crate::Search) is to a grid, for a [`Surface`]: where a search starts, and
/// its options.
///
/// Every method that runs it fails if a source is a wall or lies outside the surface, or if a start
/// value or the maximum is negative or NaN.
///
/// ```
/// use gridwave_bfs::{Surface, SurfaceSearch};
///
/// let road = Surface::new((1, 5), [0.5; 5])?;
/// let map = SurfaceSearch::new((0, 0)).source((0, 4), 0.25).max(0.9).distances(&road)?;
/// assert_eq!(map.as_slice(), [0.0, 0.5, f64::INFINITY, 0.75, 0.25]);
/// # Ok::<(), gridwave_bfs::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct SurfaceSearch {
    pub(super) sources: Vec<Source<f64>>,
    pub(super) max: Option<f64>,
    pub(super) is_reversed: bool,
}

/// A path, and its line if it is at any angle.
type Way = (Path<f64>, Option<Vec<[f64; 2]>>);

impl SurfaceSearch {
    /// A search from one cell or many, each at distance 0. The default has no source yet.
    pub fn new(sources: impl IntoCells) -> Self {
        Self {
            sources: sources.into_cells().map(|cell| Source { cell, start: 0.0 }).collect(),
            ..Self::default()
        }
    }

    /// Adds a source whose distance starts at `start`.
    pub fn source(mut self, cell: impl Into<Cell>, start: f64) -> Self {
        // The sum turns a negative zero into the other.
        self.sources.push(Source { cell: cell.into(), start: start + 0.0 });
        self
    }

    /// Reaches no cell farther than `max`.
    pub fn max(self, max: f64) -> Self {
        Self { max: Some(max), ..self }
    }

    /// Measures the ways *to* the sources, which with a slope or a wind cost other than the ways
    /// from them. A path then leads from a goal to a source. A flow does so in any case.
    pub fn reverse(self) -> Self {
        Self { is_reversed: true, ..self }
    }

    /// The distance from the nearest source to every cell.
    pub fn distances(&self, surface: &Surface) -> Result<SurfaceMap, Error> {
        let mut map = SurfaceMap::default();
        self.distances_into(surface, &mut Scratch::new(), &mut map)?;
        Ok(map)
    }

    /// [`distances`](Self::distances) into a map that is used again.
    pub fn distances_into(
        &self,
        surface: &Surface,
        scratch: &mut Scratch,
        map: &mut SurfaceMap,
    ) -> Result<(), Error> {
        self.write(surface, scratch, map.output(surface.grid.shape())?)
    }

    /// [`distances`](Self::distances) into a row-major slice with one value for each cell.
    pub fn distances_into_slice(
        &self,
        surface: &Surface,
        scratch: &mut Scratch,
        values: &mut [f64],
    ) -> Result<(), Error> {
        surface.grid.shape().require_len(values.len())?;
        self.write(surface, scratch, Output::over(values))
    }

    fn write(
        &self,
        surface: &Surface,
        scratch: &mut Scratch,
        mut output: Output<'_, f64>,
    ) -> Result<(), Error> {
        let graph = self.graph(surface, self.query(surface)?)?;
        scratch.engine.search_graph(&graph, &self.sources, &mut output).map(drop)
    }

    /// A cheapest path from any source to any of `goals`, or `None` if there is none.
    pub fn path(
        &self,
        surface: &Surface,
        goals: impl IntoCells,
    ) -> Result<Option<Path<f64>>, Error> {
        self.path_with(surface, goals, &mut Scratch::new())
    }

    /// [`path`](Self::path) with working memory that is used again.
    pub fn path_with(
        &self,
        surface: &Surface,
        goals: impl IntoCells,
        scratch: &mut Scratch,
    ) -> Result<Option<Path<f64>>, Error> {
        let way = self.way(surface, memory::collect(goals.into_cells())?, scratch)?;
        Ok(way.map(|(path, _)| path))
    }

    pub(super) fn way(
        &self,
        surface: &Surface,
        mut goals: Vec<Cell>,
        scratch: &mut Scratch,
    ) -> Result<Option<Way>, Error> {
        let grid = &surface.grid;
        let shape = grid.shape();
        goals.iter().try_for_each(|&goal| grid.require_open(goal))?;
        goals.sort_unstable();
        let query = Query { goals: Targets::Listed(&goals), ..self.query(surface)? };
        let graph = self.graph(surface, query)?;
        let Scratch { engine, real: map, .. } = scratch;
        if grid.layouts().components.keep_apart(
            shape,
            self.sources.iter().map(|source| source.cell),
            &goals,
        ) {
            return Ok(None);
        }
        let mut output = map.output(shape)?;
        let mut way = None;
        if !graph.is_any_angle() {
            way =
                engine.path_in_graph(&graph, &self.sources, &mut output)?.map(|path| (path, None));
        } else if let Some(goal) = engine.search_graph(&graph, &self.sources, &mut output)? {
            let gradient = Gradient { graph: &graph, values: output.values };
            let Descent { mut points, mut cells } = gradient.descend(&self.sources, goal)?;
            points.reverse();
            cells.reverse();
            way = Some((Path { cells, distance: output.values[shape.index(goal)] }, Some(points)));
        }
        match &mut way {
            Some((path, _)) if self.is_reversed => path.cells.reverse(),
            None if self.max.is_none() => engine.note_failure(grid)?,
            _ => {}
        }
        Ok(way)
    }

    /// Shares the surface out among the sources. A tie goes to the source that was given first.
    pub fn nearest(&self, surface: &Surface) -> Result<Nearest<SurfaceMap>, Error> {
        let mut nearest = Nearest::default();
        self.nearest_into(surface, &mut Scratch::new(), &mut nearest)?;
        Ok(nearest)
    }

    /// [`nearest`](Self::nearest) into a result that is used again. A failure leaves it empty.
    pub fn nearest_into(
        &self,
        surface: &Surface,
        scratch: &mut Scratch,
        nearest: &mut Nearest<SurfaceMap>,
    ) -> Result<(), Error> {
        let Nearest { mut distances, mut sources, .. } = std::mem::take(nearest);
        let shape = surface.grid.shape();
        self.distances_into(surface, scratch, &mut distances)?;
        let graph = self.graph(surface, self.query(surface)?)?;
        scratch.engine.surface_claim(graph, &self.sources, distances.as_slice(), &mut sources)?;
        *nearest = Nearest { shape, distances, sources };
        Ok(())
    }

    /// The flow that leads every cell to its nearest source.
    ///
    /// ```
    /// use gridwave_bfs::{Surface, SurfaceSearch};
    ///
    /// let marsh = Surface::new((2, 3), [1.0, 9.0, 1.0, 1.0, 1.0, 1.0])?;
    /// let home = SurfaceSearch::new((0, 0)).flow(&marsh)?;
    /// assert!(home.walk((0, 2)).eq([(0, 2), (1, 1), (0, 0)]));
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn flow(&self, surface: &Surface) -> Result<Flow<SurfaceMap>, Error> {
        let mut flow = Flow::default();
        self.flow_into(surface, &mut Scratch::new(), &mut flow)?;
        Ok(flow)
    }

    /// [`flow`](Self::flow) into one that is used again. A failure leaves it empty.
    pub fn flow_into(
        &self,
        surface: &Surface,
        scratch: &mut Scratch,
        flow: &mut Flow<SurfaceMap>,
    ) -> Result<(), Error> {
        let Flow::<SurfaceMap> { mut distances, mut next, .. } = std::mem::take(flow);
        let shape = surface.grid.shape();
        let graph = self.graph(surface, Query { is_backward: false, ..self.query(surface)? })?;
        scratch.engine.search_graph(
            &graph.reversed(),
            &self.sources,
            &mut distances.output(shape)?,
        )?;
        scratch.engine.surface_flow(graph, distances.as_slice(), &self.sources, &mut next)?;
        *flow = Flow { shape, distances, next };
        Ok(())
    }

    /// Checks the search. The sources stay out of the query, whose distances are whole.
    pub(super) fn query<'a>(&self, surface: &'a Surface) -> Result<Query<'a>, Error> {
        self.sources.iter().try_for_each(|source| surface.grid.require_open(source.cell))?;
        if !self.sources.iter().all(|source| (0.0..1e300).contains(&source.start)) {
            return Err(Error::unsupported("a start value is a finite number from 0"));
        } else if self.max.is_some_and(|max| max.is_nan() || max < 0.0) {
            return Err(Error::unsupported("a maximum is a number from 0"));
        }
        Ok(Query { is_backward: self.is_reversed, ..Query::new(&surface.grid, &[], None)? })
    }

    fn graph<'a>(&self, surface: &'a Surface, query: Query<'a>) -> Result<Graph<'a, f64>, Error> {
        let graph = surface.graph(query)?;
        Ok(Graph { max: self.max.map_or(graph.max, |max| max.abs().min(graph.max)), ..graph })
    }
}
