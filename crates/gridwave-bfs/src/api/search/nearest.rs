use gridwave_grid::{Cell, DistanceMap, Error, Grid, UNREACHED};

use crate::base::Canvas;
use crate::layout::Prepared;
use crate::layout::padded::Node;
use crate::{Scratch, Search};

/// Each cell's nearest source, round the walls, and its distance from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Nearest {
    distances: DistanceMap,
    sources: Vec<u32>,
}

impl Nearest {
    /// The number of the source nearest to `cell`, counted from 0 in the order they were given.
    pub fn source(&self, cell: impl Into<Cell>) -> Option<usize> {
        let source = self.sources[self.distances.shape().index_of(cell)?];
        (source != UNREACHED).then_some(source as usize)
    }

    /// Every cell's source in row-major order, with [`UNREACHED`] where there is none.
    pub fn sources(&self) -> &[u32] {
        &self.sources
    }

    /// Every cell's distance from its source.
    pub fn distances(&self) -> &DistanceMap {
        &self.distances
    }

    /// The [`distances`](Self::distances) and the [`sources`](Self::sources), without a copy.
    pub fn into_parts(self) -> (DistanceMap, Vec<u32>) {
        (self.distances, self.sources)
    }
}

impl Search {
    /// Shares the grid out among the sources. A tie goes to the source that was given first.
    ///
    /// ```
    /// use gridwave_bfs::{Grid, Search};
    ///
    /// let nearest = Search::new([(0, 4), (0, 0)]).nearest(&Grid::open((1, 5))?)?;
    /// assert_eq!(nearest.sources(), [1, 1, 0, 0, 0]);
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn nearest(&self, grid: &Grid) -> Result<Nearest, Error> {
        let (mut distances, Scratch { mut engine, mut overlay, .. }) = Default::default();
        let query = self.query(grid, &mut overlay)?;
        engine.search(query, Canvas::of(&mut distances, grid)?)?;
        let values = distances.as_slice();
        query.check_overflow(values)?;

        // Each source in turn takes the cells that its shortest paths lead to.
        let (grid, padded, costs) =
            (query.grid, query.grid.try_padded()?, query.grid.entry_costs());
        let (mut sources, mut stack) = (vec![UNREACHED; values.len()], Vec::new());
        for (number, source) in (0..).zip(query.sources) {
            let node = padded.node(grid.shape(), source.cell);
            if values[node.index()] == source.start && sources[node.index()] == UNREACHED {
                sources[node.index()] = number;
                stack.push(node);
            }
            while let Some(node) = stack.pop() {
                let mut offer = |next: Node, cost: u64| {
                    let index = next.index();
                    let is_tight =
                        u64::from(values[node.index()]) + cost == u64::from(values[index]);
                    if is_tight && values[index] != UNREACHED && sources[index] == UNREACHED {
                        sources[index] = number;
                        stack.push(next);
                    }
                };
                if grid.portals().is_empty() {
                    padded.for_each_step(grid, node, |next, cost, _| {
                        let entry = costs.map_or(1, |costs| costs[next.index()]);
                        offer(next, u64::from(cost) * u64::from(entry));
                    });
                } else {
                    for step in grid.steps_from(grid.shape().cell(node.index())) {
                        offer(padded.node(grid.shape(), step.cell), step.cost);
                    }
                }
            }
        }
        Ok(Nearest { distances, sources })
    }
}
