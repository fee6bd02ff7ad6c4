//! The sweep: shortest distances on a 2-D grid, a tile of 16x16 cells at a time.
//!
//! A [*visit*](visit) lowers each row of a tile from the rows beside it, then does the same with
//! the columns, and goes on until a *pass* changes nothing.
//!
//! ```text
//!   0 . . .      0 . . .      0 1 2 3
//!   . # # .      1 # # .      1 # # .      A path takes one pass
//!   . . . .      2 . . .      2 3 4 5      for each of its bends.
//!    start       by rows     by columns
//! ```
//!
//! If a step over the tile's edge would help, the tile beyond is queued by the least distance that
//! it would get. That is Dijkstra's search on tiles, or with a goal A*, so most tiles are visited
//! once or twice. What is no step between tiles side by side waits in the same queue, as an
//! *arrival* on one cell: a source, a portal, a joined edge, or a diagonal across a tile's corner.
//!
//! During a visit, distances are counted from a *base* just below those that are due. So they fit
//! a narrow [lane](crate::simd::Lane), often a byte, and a vector holds many. Two rules keep the
//! result exact:
//!
//! - A distance below the base counts as the base. That is too high, which is harmless, since all
//!   steps from that cell have been taken and the search only ever lowers.
//! - A tile with a lane that is nearly full may hide more. It is queued again, for a higher base.
//!
//! Terrain has [a visit of its own](block), in the same order.

mod block;
mod heuristic;
mod output;
mod pass;
mod rows;
mod search;
mod steps;
mod store;
mod terms;
mod visit;

use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, Error, Shape};

pub(crate) use self::search::Swept;
use self::search::{Arrival, Search};
pub(crate) use self::store::Pages;
use self::store::Store;
use self::terms::Terms;
#[cfg_attr(not(feature = "_force"), allow(unreachable_pub))]
pub use self::terms::Width;
pub(crate) use self::terms::narrowest_lane;
use super::Attempt;
use super::graph::Graph;
use crate::base::{Budget, Gate, Heap, Output, Ring, Source};
use crate::layout::tiles::Tiling;
use crate::simd::{Backend, Bytes};

/// The sweep's buffers, which also hold the result of its last search.
#[derive(Default)]
pub(crate) struct Sweep {
    store: Store,
    /// The tiles and arrivals that wait.
    open_list: Ring,
    due: Vec<u32>,
    arrivals: Vec<Arrival>,
    /// The listed goals, each after its tile. Sorted.
    goals: Vec<(usize, Cell)>,
    /// Goals that have been reached, each after the rank of a distance that may still fall.
    candidates: Heap<(u64, Cell)>,
    /// The room for a visit's work.
    buffer: Vec<Bytes>,
    prices: Vec<block::Tile>,
}

/// How to run a search.
#[derive(Clone, Copy)]
pub(crate) struct Setting {
    pub(crate) backend: Backend,
    /// No narrower than the graph's [`narrowest_lane`].
    pub(crate) lane: Width,
    pub(crate) budget: Budget,
}

impl Sweep {
    /// Searches from `sources`, and returns the nearest goal: the first in row-major order, if
    /// several tie. With goals, only the cells on shortest paths to those need be exact.
    ///
    /// The distances may not be in the output yet: read the [`pages`](Self::pages), or
    /// [`write`](Self::write) them. If the sweep gives up, [`hand_over`](Self::hand_over).
    pub(crate) fn search<D: Swept>(
        &mut self,
        setting: Setting,
        graph: &Graph<'_, D>,
        sources: &[Source<D>],
        output: &mut Output<'_, D>,
    ) -> Result<Attempt<Option<Cell>>, Error> {
        let terms = Terms::new(graph, setting)?;
        self.store.start(terms.tiling, setting.lane)?;
        if !self.store.is_paged() {
            output.clear();
        }
        let attempt = Search::new(self, &terms, output.values, setting.budget)?.run(sources);
        if !self.store.is_paged() {
            self.touch(terms.tiling, output)?;
        }
        attempt
    }

    /// The distances of the last search, if it kept them in pages.
    #[inline]
    pub(crate) fn pages(&self, shape: Shape) -> Option<Pages<'_>> {
        self.store.is_paged().then(|| self.store.pages(Tiling::new(shape)))
    }

    /// Leaves in the output only the distances that are final, and lists in `seeds` those cells
    /// from which a queue must go on. It must also start from the sources again.
    pub(crate) fn hand_over<D: Swept>(
        &mut self,
        backend: Backend,
        graph: &Graph<'_, D>,
        output: &mut Output<'_, D>,
        seeds: &mut Vec<u32>,
    ) -> Result<(), Error> {
        self.write(backend, graph, output)?;
        let tiling = Tiling::new(graph.grid.shape());
        // With a heuristic, a short distance may be no more final than a long one.
        let now = if heuristic::is_used(graph) { 0.0 } else { self.open_list.now() };
        // A floor may lift a cell's neighbour by any amount.
        let rise = if matches!(graph.gate, Gate::NotBefore(_)) {
            f64::INFINITY
        } else {
            graph.step_bounds.1
        };
        for tile in self.store.touched.iter().map(|&tile| tile as usize) {
            for index in tiling.cells(tile).map(|cell| tiling.shape.index(cell)) {
                let value: f64 = output.values[index].into();
                if value >= now {
                    output.values[index] = D::UNREACHED;
                } else if value + rise >= now {
                    memory::push(seeds, index as u32)?;
                }
            }
        }
        Ok(())
    }
}
